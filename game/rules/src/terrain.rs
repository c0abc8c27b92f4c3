//! All that a diver's body can run into: the plain cells, what things have marked on them, and
//! solids that move. Physics reads this and nothing else, which lets the solver run it alone.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::{Cell, CellRect, Direction, Point, Reader, StateKey, Writer};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Colour, DiverMachine, Grid};

/// What things have done to one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// The colour of a block that hides the plain cell.
    pub cover: Option<Colour>,
    pub pushable: bool,
    /// Half the cell is stone. Facing north, it is the half at the bottom right.
    pub ramp: Option<Direction>,
    /// The way that they point.
    pub spikes: Option<Direction>,
    /// Down for whoever enters.
    pub arrow: Option<Direction>,
    pub current: Option<Direction>,
    /// By [`Direction`], the sides that become down when walked onto.
    pub gravity_sides: [bool; 4],
}

/// A stone box that moves freely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mover {
    pub centre: Point,
    pub half_size: Point,
    /// How far it came on this tick.
    pub moved: Point,
}

/// Every question that a diver's movement asks. The solver answers them through a view that notes
/// which were asked, and so knows where else the same movement would come to the same.
pub trait TerrainView: Copy {
    fn colour(&self, cell: Cell) -> Colour;
    /// To a diver that moves through `open`.
    fn is_solid(&self, cell: Cell, open: Colour) -> bool;
    fn marks(&self, cell: Cell) -> Option<&Marks>;
    fn movers(&self) -> &[Mover];
    /// The whole terrain, for what is no cell's own.
    fn whole(&self) -> &Terrain;
}

impl TerrainView for &Terrain {
    #[inline]
    fn colour(&self, cell: Cell) -> Colour {
        Terrain::colour(self, cell)
    }

    #[inline]
    fn is_solid(&self, cell: Cell, open: Colour) -> bool {
        Terrain::colour(self, cell) != open
    }

    #[inline]
    fn marks(&self, cell: Cell) -> Option<&Marks> {
        Terrain::marks(self, cell)
    }

    #[inline]
    fn movers(&self) -> &[Mover] {
        &self.movers
    }

    #[inline]
    fn whole(&self) -> &Terrain {
        self
    }
}

#[derive(Debug, Default)]
pub struct Terrain {
    grid: Grid,
    /// The cells of `grid` that ink or scripts have painted, each with the colour that the floor gave it.
    painted: Arc<BTreeMap<Cell, Colour>>,
    marks: Arc<BTreeMap<Cell, Marks>>,
    /// One bit for each cell of a 16 by 16 tile that repeats. A clear bit spares a look-up.
    maybe_marked: [u16; 16],
    has_ramps: bool,
    /// Whether any mark is one that a body feels from within its cell, as it does not a crate's.
    has_forces: bool,
    pub(crate) movers: SmallVec<[Mover; 1]>,
    /// What divers run on in place of the generated code. It is fixed when the level is loaded.
    pub(crate) machine: Option<Arc<DiverMachine>>,
}

impl Clone for Terrain {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        if !self.grid.is_shared_with(&source.grid) {
            self.grid = source.grid.clone();
        }
        engine::share(&mut self.painted, &source.painted);
        engine::share(&mut self.marks, &source.marks);
        self.maybe_marked = source.maybe_marked;
        self.has_ramps = source.has_ramps;
        self.has_forces = source.has_forces;
        self.movers.clone_from(&source.movers);
        match (&mut self.machine, &source.machine) {
            (Some(own), Some(other)) => engine::share(own, other),
            (own, other) => own.clone_from(other),
        }
    }
}

impl Terrain {
    pub(crate) fn new(grid: Grid) -> Self {
        Self {
            grid,
            ..Self::default()
        }
    }

    /// The plain cells: the floor's, with what ink or scripts have painted.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    #[inline]
    pub fn movers(&self) -> &[Mover] {
        &self.movers
    }

    /// Whether the two are copies that have not been marked afresh or painted since.
    #[inline]
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.marks, &other.marks) && Arc::ptr_eq(&self.painted, &other.painted)
    }

    /// Holds the cells that differ between two moments of one level, if any do.
    pub fn differences(&self, other: &Self) -> Option<CellRect> {
        let cells = [self, other].into_iter();
        let cells = cells.flat_map(|terrain| terrain.marks.keys().chain(terrain.painted.keys()));
        let look = |terrain: &Self, cell| (terrain.grid.get(cell), terrain.marks(cell).copied());
        let mut changed = cells.filter(|cell| look(self, **cell) != look(other, **cell));
        let first = CellRect::sized(*changed.next()?, 1, 1);
        Some(changed.fold(first, |all, cell| all.including(*cell)))
    }

    /// The cells that have another colour than at an earlier moment, each with the colour now.
    pub fn recoloured_since(&self, before: &Self) -> impl Iterator<Item = (Cell, Colour)> + use<> {
        let moments = [self, before].into_iter();
        let cells = moments.flat_map(|terrain| terrain.marks.keys().chain(terrain.painted.keys()));
        let changed = cells.filter(|cell| self.colour(**cell) != before.colour(**cell));
        BTreeMap::from_iter(changed.map(|cell| (*cell, self.colour(*cell)))).into_iter()
    }

    /// The colour that the cell has now: that of a crate or a shut door, if one is there.
    #[inline]
    pub fn colour(&self, cell: Cell) -> Colour {
        let cover = self.marks(cell).and_then(|marks| marks.cover);
        cover.unwrap_or_else(|| self.grid.get(cell))
    }

    #[inline]
    pub fn marks(&self, cell: Cell) -> Option<&Marks> {
        let maybe = self.maybe_marked[cell.y as usize % 16] >> (cell.x as usize % 16) & 1 == 1;
        if maybe { self.marks.get(&cell) } else { None }
    }

    /// Whether a block that can be pushed covers the cell.
    #[inline]
    pub fn is_pushable(&self, cell: Cell) -> bool {
        self.marks(cell).is_some_and(|marks| marks.pushable)
    }

    #[inline]
    pub fn has_ramps(&self) -> bool {
        self.has_ramps
    }

    #[inline]
    pub fn has_forces(&self) -> bool {
        self.has_forces
    }

    /// Equal for two moments of one level if a body inside `cells` could not tell them apart.
    pub fn key_within(&self, cells: CellRect) -> u64 {
        let mut key = StateKey::default();
        self.add_paint_to_key(&mut key);
        let columns = self.marks.range(cells.min..=cells.max);
        for (cell, marks) in columns.filter(|(cell, _)| cells.contains(**cell)) {
            let way = |way: Option<Direction>| way.map_or(4, |way| way as u8);
            key.add((cell.x as u64) << 32 | u64::from(cell.y as u32));
            key.add(u64::from_le_bytes([
                marks.cover.map_or(3, |colour| colour as u8),
                marks.pushable.into(),
                way(marks.ramp),
                way(marks.spikes),
                way(marks.arrow),
                way(marks.current),
                marks
                    .gravity_sides
                    .iter()
                    .fold(0, |bits, side| bits << 1 | u8::from(*side)),
                0,
            ]));
        }
        key.finish()
    }

    /// Changes a plain cell, for this level only. Cells off the grid stay stone.
    pub fn paint(&mut self, cell: Cell, colour: Colour) {
        let before = self.grid.get(cell);
        if self.grid.index(cell).is_some() && before != colour {
            self.grid.set(cell, colour);
            let painted = Arc::make_mut(&mut self.painted);
            if *painted.entry(cell).or_insert(before) == colour {
                painted.remove(&cell);
            }
        }
    }

    #[inline]
    fn paintwork(&self) -> impl Iterator<Item = (Cell, Colour)> {
        self.painted.keys().map(|at| (*at, self.grid.get(*at)))
    }

    #[inline]
    pub(crate) fn add_paint_to_key(&self, key: &mut StateKey) {
        for (cell, colour) in self.paintwork() {
            key.add((cell.x as u64) << 32 | (cell.y as u64) << 8 | colour as u64);
        }
    }

    #[inline]
    pub(crate) fn save_paint(&self, to: &mut Writer) {
        to.put(&self.paintwork().collect::<Vec<_>>());
    }

    #[inline]
    pub(crate) fn restore_paint(&mut self, from: &mut Reader) {
        let saved: Vec<(Cell, Colour)> = from.read();
        if !self.paintwork().eq(saved.iter().copied()) {
            for (cell, colour) in BTreeMap::clone(&self.painted).into_iter().chain(saved) {
                self.paint(cell, colour);
            }
        }
    }

    /// Cells off the grid stay plain stone.
    pub fn mark(&mut self, cell: Cell, change: impl FnOnce(&mut Marks)) {
        if self.grid.index(cell).is_some() {
            self.maybe_marked[cell.y as usize % 16] |= 1 << (cell.x as usize % 16);
            let marks = Arc::make_mut(&mut self.marks).entry(cell).or_default();
            change(marks);
            self.has_ramps |= marks.ramp.is_some();
            self.has_forces |= marks.spikes.or(marks.arrow).or(marks.current).is_some()
                || marks.gravity_sides.contains(&true);
        }
    }

    pub(crate) fn clear_marks(&mut self) {
        if !self.marks.is_empty() {
            (self.marks, self.maybe_marked) = Default::default();
            (self.has_ramps, self.has_forces) = Default::default();
        }
    }
}
