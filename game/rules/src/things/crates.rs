//! Crates: loose pieces of one colour.
//!
//! A crate is solid to a diver of its colour, who can push it and toward whose down it falls; with
//! several divers, that is the first. To a diver in the other colour it is a room, and holds still.

use engine::{Behaviour, Cell, CellRect, Direction, Fixed, Group, Handle, Method, Point, Value};
use serde::{Deserialize, Serialize};

use super::{Pearl, fish};
use crate::level::{LevelState, Play, has_diver_in};
use crate::{Colour, Diver, cues, events};

/// How long it takes to fall one cell.
const FALL_TICKS: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Paint {
    Opposite,
    White,
    Black,
}

impl Paint {
    const ALL: [Self; 3] = [Self::Opposite, Self::White, Self::Black];
    const NAMES: [&str; 3] = ["opposite", "white", "black"];
}

engine::choice!(Paint);

engine::reflect! {
    pub struct Crate {
        /// How many cells it is on a side.
        #[field(Setting, 1..=2)]
        pub size: i32 = 1,
        /// Its colour; `opposite` is the one that the cell behind it is not.
        #[field(Setting)]
        colour: Paint = Paint::Opposite,
        /// Ticks since it began to fall through this cell.
        #[field(Rule)]
        falling: u8 = 0,
    }
}

impl Crate {
    pub fn colour(&self) -> Colour {
        if self.colour == Paint::White {
            Colour::White
        } else {
            Colour::Black
        }
    }

    /// `at` is the top left cell.
    pub fn cells(&self, at: Cell) -> CellRect {
        CellRect::sized(at, self.size, self.size)
    }
}

impl Behaviour<LevelState> for Crate {
    const ORDER: u8 = 1;
    const METHODS: &[(&str, Method<LevelState>)] =
        &[(events::REACT, loosen), (events::COVER, cover)];

    fn init(play: &mut Play, me: Handle) {
        events::listen::<Self>(play, me);
        Self::changed(play, me);
        let Some((cells, _)) = shape(play, me) else {
            return;
        };
        for thing in play.in_cells(cells) {
            if play.get::<Self>(thing).is_none() && play.get::<Diver>(thing).is_none() {
                play.state.pack(thing);
            }
        }
    }

    fn changed(play: &mut Play, me: Handle) {
        if let (Some(cell), Some((piece, state))) = (play.cell(me), play.with_state::<Self>(me)) {
            if piece.colour == Paint::Opposite {
                let on_black = state.terrain.grid().get(cell) == Colour::Black;
                piece.colour = if on_black { Paint::White } else { Paint::Black };
            }
            state.resurvey();
        }
    }

    /// It updates only while it is unsupported. On a diver's head it waits.
    fn update(play: &mut Play, me: Handle) {
        let Some((cells, down)) = fall(play, me) else {
            set_falling(play, me, 0);
            play.set_group(me, Group::Updateable, false);
            return;
        };
        let ticks = play
            .get::<Self>(me)
            .map_or(0, |piece| piece.falling.saturating_add(1));
        if has_diver_in(play, stepped(cells, down)) {
            set_falling(play, me, 0);
        } else if ticks < FALL_TICKS {
            set_falling(play, me, ticks);
        } else {
            set_falling(play, me, 0);
            slide(play, me, cells, down);
            if fall(play, me).is_none() {
                cues::give(play, cues::CRATE_LAND, me);
            }
        }
    }

    fn shutdown(play: &mut Play, _me: Handle) {
        play.state.resurvey();
    }
}

fn set_falling(play: &mut Play, me: Handle, ticks: u8) {
    if let Some(piece) = play.get_mut::<Crate>(me) {
        piece.falling = ticks;
    }
}

fn shape(play: &Play, me: Handle) -> Option<(CellRect, Colour)> {
    let piece = play.get::<Crate>(me)?;
    Some((piece.cells(play.cell(me)?), piece.colour()))
}

fn stepped(cells: CellRect, way: Direction) -> CellRect {
    CellRect {
        min: cells.min.step(way),
        max: cells.max.step(way),
    }
}

fn cover(play: &mut Play, me: Handle, _: &[Value]) {
    let Some((cells, colour)) = shape(play, me) else {
        return;
    };
    for cell in cells.cells() {
        play.state.terrain.mark(cell, |marks| {
            marks.cover = Some(colour);
            marks.pushable = true;
        });
    }
}

fn loosen(play: &mut Play, me: Handle, _: &[Value]) {
    if fall(play, me).is_some() {
        play.set_group(me, Group::Updateable, true);
    }
}

/// Its cells and the way that it falls, if nothing but a diver holds it up.
fn fall(play: &Play, me: Handle) -> Option<(CellRect, Direction)> {
    let (cells, colour) = shape(play, me)?;
    let diver = play.get::<Diver>(*play.state.divers().first()?)?;
    let loose = diver.open != colour && has_room(play, cells, diver.down, diver.open);
    loose.then_some((cells, diver.down))
}

fn has_room(play: &Play, cells: CellRect, way: Direction, open: Colour) -> bool {
    let terrain = &play.state.terrain;
    let target = stepped(cells, way);
    let is_free = |cell| {
        let taken = terrain
            .marks(cell)
            .is_some_and(|marks| marks.pushable || marks.ramp.is_some());
        terrain.colour(cell) == open && !taken
    };
    let meets_lift = |lift: &crate::Mover| {
        crate::diver::cells_under(lift.centre, lift.half_size).overlaps(target)
    };
    target
        .cells()
        .all(|cell| cells.contains(cell) || is_free(cell))
        && !terrain.movers().iter().any(meets_lift)
}

/// Moves the crate one cell with what it holds: the things that began inside a crate, and any
/// resting fish or pearl that it has come over.
fn slide(play: &mut Play, me: Handle, cells: CellRect, way: Direction) {
    for thing in play.in_cells(cells) {
        let is_loose = fish::is_resting(play, thing) || play.get::<Pearl>(thing).is_some();
        if thing == me
            || is_loose
            || (play.state.is_packed(thing) && play.get::<super::Fish>(thing).is_none())
        {
            play.edit_node(thing, |node| {
                node.transform.position += Point::along(way, Fixed::ONE)
            });
        }
    }
    play.state.move_fish();
    // At once, so that no other crate takes the same cell on this tick.
    play.state.resurvey();
    crate::level::survey(play);
}

/// Pushes the crate that a diver leans on, if it has the room and is not falling.
pub(crate) fn push(play: &mut Play, pusher: Handle) {
    let Some(diver) = play.get::<Diver>(pusher).copied() else {
        return;
    };
    let way = diver.down.turned(-i32::from(diver.heading));
    let beside = diver.cell.step(way);
    let candidates = play.in_cells(CellRect::sized(beside.offset(-1, -1), 2, 2));
    let covers = |piece: Handle| {
        Some((
            piece,
            shape(play, piece)
                .filter(|(cells, _)| cells.contains(beside))?
                .0,
        ))
    };
    if let Some((piece, cells)) = candidates.into_iter().find_map(covers)
        && fall(play, piece).is_none()
        && has_room(play, cells, way, diver.open)
        && !has_diver_in(play, stepped(cells, way))
    {
        slide(play, piece, cells, way);
        cues::give(play, cues::PUSH, piece);
    }
}
