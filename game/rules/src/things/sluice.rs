//! Sluices: doors that count fish.

use engine::{Area, Behaviour, Cell, CellRect, Direction, Fixed, Handle, Method, Point, Value};

use super::{door, gate};
use crate::level::{LevelState, Play};
use crate::{Colour, events};

engine::reflect! {
    pub struct Sluice {
        /// How many fish open it. Too many shut it too.
        #[field(Setting, 0..=100_000)]
        pub count: u32 = 1,
        /// How far it counts fish of either colour, in cells from the middle of its two cells.
        #[field(Setting, 0..=64)]
        pub reach: Fixed = Fixed::from_int(2),
        /// How many fish are in its reach now.
        #[field(Bookkeeping)]
        pub counted: u32 = 0,
        /// A shut sluice is like stone.
        #[field(Rule)]
        pub open: bool = true,
    }
}

impl Sluice {
    /// Two cells, one above the other as it faces. `at` is the top left one.
    pub fn cells(at: Cell, facing: Direction) -> CellRect {
        match facing {
            Direction::North | Direction::South => CellRect::sized(at, 1, 2),
            Direction::East | Direction::West => CellRect::sized(at, 2, 1),
        }
    }

    /// Where it counts.
    pub fn area(&self, cells: CellRect) -> Area {
        let ends = cells.min.centre() + cells.max.centre();
        Area::Sphere {
            centre: Point::new(ends.x / 2, ends.y / 2),
            radius: self.reach,
        }
    }
}

fn cells(play: &Play, me: Handle) -> Option<CellRect> {
    Some(Sluice::cells(play.cell(me)?, play.facing(me)?))
}

impl Behaviour<LevelState> for Sluice {
    const METHODS: &[(&str, Method<LevelState>)] = &[
        (events::REACT, |play, me, _| Self::update(play, me)),
        (events::COVER, cover),
    ];

    super::reshapes_level!(resurvey);

    fn update(play: &mut Play, me: Handle) {
        let (Some(cells), Some(mut sluice)) = (cells(play, me), play.get::<Self>(me).cloned())
        else {
            return;
        };
        sluice.counted = gate::count_fish(play, me, sluice.area(cells));
        sluice.open = door::swing(play, me, cells, sluice.open, sluice.counted == sluice.count);
        if let Some(stored) = play.get_mut::<Self>(me) {
            *stored = sluice;
        }
    }
}

fn cover(play: &mut Play, me: Handle, _: &[Value]) {
    if let Some(cells) = cells(play, me)
        && play.get::<Sluice>(me).is_some_and(|sluice| !sluice.open)
    {
        for cell in cells.cells() {
            play.state
                .terrain
                .mark(cell, |marks| marks.cover = Some(Colour::Stone));
        }
    }
}
