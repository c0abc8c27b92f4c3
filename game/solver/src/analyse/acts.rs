//! What a move does, as against where it steps. A move with no act changes only the diver's place.

use engine::{Cell, Direction, Handle};
use rules::{Grid, Level, cues};
use smallvec::SmallVec;

use crate::deeds::{fixtures, is_echo};
use crate::{Edge, Graph, Happening};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Act {
    /// Into this patch of touching cells of one colour.
    Shift {
        patch: u32,
    },
    /// The shoal was left in the cell of this thing.
    LeaveOn(Handle),
    /// Fish that are alike change places in the search, so one is known by where it was.
    Gather {
        at: Cell,
        fish: Option<Handle>,
    },
    Use {
        at: Cell,
        thing: Option<Handle>,
    },
}

pub(super) struct Acts<'a> {
    graph: &'a Graph,
    /// For each cell of the grid, its patch.
    patches: Vec<u32>,
    /// The scripted things, which may act with no cue. Empty where time alone changes the level.
    scripted: Vec<(Handle, Cell)>,
}

impl<'a> Acts<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let start = &graph.start;
        let world = start.world();
        let scripted = |thing: Handle| {
            let is_scripted = world.registry().is_scripted(world.kind(thing)?);
            is_scripted.then_some((thing, world.cell(thing)?))
        };
        let keeps_time = start.has_phase() || start.is_animating();
        let things = world.entities().filter(|_| !keeps_time);
        Self {
            graph,
            patches: patches(start.terrain().grid()),
            scripted: things.filter_map(scripted).collect(),
        }
    }

    pub fn start(&self) -> &'a Level {
        &self.graph.start
    }

    pub fn of(&self, edge: &Edge) -> SmallVec<[Act; 2]> {
        let from = &self.graph.situations[edge.from];
        let to = &self.graph.situations[edge.to];
        let is_win = self.graph.won == Some(edge.to);
        let mut acts = SmallVec::new();
        if edge.cost.shifts > 0 {
            let inside = if is_win {
                from.cell.step(from.down)
            } else {
                to.cell
            };
            let index = self.start().terrain().grid().index(inside);
            let patch = index.map_or(0, |index| self.patches[index]);
            acts.push(Act::Shift { patch });
            let keeper = fixtures(self.start(), from.cell).find(|_| from.shoal > 0);
            acts.extend(keeper.map(Act::LeaveOn));
        }
        let telling = edge.happenings.iter().filter(|each| !is_echo(&each.cue));
        acts.extend(telling.map(|happening| self.act_of(happening, from.down)));
        let is_silent = acts.is_empty() && edge.happenings.is_empty() && !is_win;
        if is_silent && from.arrangement != to.arrangement {
            let apart = |a: Cell, b: Cell| a.x.abs_diff(b.x) + a.y.abs_diff(b.y);
            let nearest = (self.scripted.iter()).min_by_key(|(_, at)| apart(*at, to.cell));
            acts.extend(nearest.map(|&(thing, at)| Act::Use {
                at,
                thing: Some(thing),
            }));
        }
        acts
    }

    fn act_of(&self, happening: &Happening, down: Direction) -> Act {
        let at = happening.at;
        if happening.cue == cues::FISH {
            let fish = happening.source;
            return Act::Gather { at, fish };
        }
        let divers = self.start().world().state.divers();
        let source = happening.source.filter(|source| !divers.contains(source));
        let beside = || {
            let mut cells = [at, at.step(down)].into_iter();
            cells.find_map(|cell| fixtures(self.start(), cell).next())
        };
        let thing = source.or_else(beside);
        Act::Use { at, thing }
    }
}

/// Numbers the patches of touching cells of one colour, from 1.
fn patches(grid: &Grid) -> Vec<u32> {
    let mut patches = vec![0; (grid.width() * grid.height()) as usize];
    for (seed, number) in grid.bounds().cells().zip(1..) {
        let mut open = vec![seed];
        while let Some(cell) = open.pop() {
            let index = grid.index(cell).filter(|index| patches[*index] == 0);
            if let Some(index) = index.filter(|_| grid.get(cell) == grid.get(seed)) {
                patches[index] = number;
                open.extend(Direction::ALL.map(|way| cell.step(way)));
            }
        }
    }
    patches
}
