//! Paths through the cells that matter.
//!
//! Flights are cached by the cells that could matter, and then told apart, in each state, by the
//! cells that do.

use engine::{Cell, StateKey};
use rules::Grid;
use rustc_hash::FxHashMap;

/// How much the things in a cell care about the diver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Interest {
    #[default]
    None,
    /// Passing through does nothing that lasts, as with a gate or a plate.
    Presence,
    /// The first entry counts, as with a fish.
    Touch,
    /// Every entry counts, and so does the cell that it came from, as with a net.
    Crossing,
}

/// An interest for every cell of a grid.
pub(crate) struct Interests {
    grid: Grid,
    cells: Vec<Interest>,
}

impl Interests {
    pub fn new(grid: &Grid) -> Self {
        let cells = vec![Interest::None; (grid.width() * grid.height()) as usize];
        Self {
            grid: grid.clone(),
            cells,
        }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Interest {
        self.grid
            .index(cell)
            .map_or(Interest::None, |at| self.cells[at])
    }

    pub fn set(&mut self, cell: Cell, interest: Interest) {
        if let Some(at) = self.grid.index(cell) {
            self.cells[at] = interest;
        }
    }

    /// Returns whether that was more than the cell had.
    pub fn raise(&mut self, cell: Cell, interest: Interest) -> bool {
        let raised = self.get(cell) < interest && self.grid.index(cell).is_some();
        if raised {
            self.set(cell, interest);
        }
        raised
    }
}

/// The diver's centre going from one cell into another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Crossing {
    pub from: Cell,
    pub into: Cell,
}

/// A path with only the crossings that someone cares about, as a digest.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Imprint {
    digest: StateKey,
    last: Option<Cell>,
}

impl Imprint {
    /// Adds a crossing, if its cell has at least the `least` interest.
    #[inline]
    pub fn then(mut self, crossing: Crossing, interests: &Interests, least: Interest) -> Self {
        let mut add = |cell: Cell| {
            self.digest
                .add((cell.x as u64) << 32 | u64::from(cell.y as u32))
        };
        match interests.get(crossing.into) {
            interest if interest < least => return self,
            Interest::Crossing => add(crossing.from),
            _ if self.last == Some(crossing.into) => return self,
            _ => {}
        }
        add(crossing.into);
        self.last = Some(crossing.into);
        self
    }

    pub fn is_empty(self) -> bool {
        self.last.is_none()
    }
}

/// A path, as its place in [`Paths`]. The default is the empty path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PathId(u32);

impl PathId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Paths that share their beginnings: each is an earlier one and one more crossing.
#[derive(Default)]
pub(crate) struct Paths {
    steps: Vec<(PathId, Crossing)>,
    known: FxHashMap<(PathId, Crossing), PathId>,
}

impl Paths {
    /// The path with one more crossing, if that could ever matter. `None` if it goes in circles.
    #[inline]
    pub fn extend(
        &mut self,
        path: PathId,
        mut crossing: Crossing,
        interests: &Interests,
    ) -> Option<PathId> {
        match interests.get(crossing.into) {
            Interest::None => return Some(path),
            Interest::Crossing => {}
            _ if self
                .backwards(path)
                .next()
                .is_some_and(|last| last.into == crossing.into) =>
            {
                return Some(path);
            }
            _ => crossing.from = crossing.into,
        }
        if let Some(known) = self.known.get(&(path, crossing)) {
            return Some(*known);
        }
        if self
            .backwards(path)
            .filter(|earlier| earlier.into == crossing.into)
            .count()
            >= 2
        {
            return None;
        }
        self.steps.push((path, crossing));
        let longer = PathId(self.steps.len() as u32);
        self.known.insert((path, crossing), longer);
        Some(longer)
    }

    /// Frees what only [`Self::extend`] needs.
    pub fn finish(&mut self) {
        self.known = FxHashMap::default();
        self.steps.shrink_to_fit();
    }

    pub fn backwards(&self, path: PathId) -> impl Iterator<Item = Crossing> + '_ {
        let step = |path: PathId| path.index().checked_sub(1).map(|at| self.steps[at]);
        std::iter::successors(step(path), move |(earlier, _)| step(*earlier))
            .map(|(_, crossing)| crossing)
    }

    /// Fills `imprints` with that of every path, by [`PathId::index`].
    pub fn imprint(&self, interests: &Interests, imprints: &mut Vec<Imprint>) {
        imprints.clear();
        imprints.push(Imprint::default());
        for (earlier, crossing) in &self.steps {
            imprints.push(imprints[earlier.index()].then(*crossing, interests, Interest::Presence));
        }
    }

    pub fn bytes(&self) -> usize {
        self.steps.capacity() * size_of::<(PathId, Crossing)>()
    }
}
