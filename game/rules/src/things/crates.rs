//! Crates: loose pieces of one colour.
//!
//! A crate is solid to a diver of its colour, who can push it and toward whose down it falls; with
//! several divers, that is the first. To a diver in the other colour it is a room, and holds still.

use engine::{Behaviour, CellRect, Direction, Fixed, Group, Handle, Method, Point, Value};
use serde::{Deserialize, Serialize};

use crate::kind::answers;
use crate::level::has_diver_in;
use crate::{
    BuiltIn, Colour, Cover, Declare, Diver, LevelState, Material, Play, Role, ThingRef, cues,
    events, shoal,
};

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
    /// In play it is never [`Material::Opposite`]: a crate keeps the colour that it began with.
    pub fn material(&self) -> Material {
        match self.colour {
            Paint::Opposite => Material::Opposite,
            Paint::White => Material::Plain(Colour::White),
            Paint::Black => Material::Plain(Colour::Black),
        }
    }
}

impl BuiltIn for Crate {
    const ID: &str = "base:crate";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.footprint(|piece| [piece.size, piece.size])
            .is(Role::FillsCells)
            .blocks(|piece| Cover {
                material: piece.material(),
                is_in_place: true,
            })
            .pushed(push)
    }
}

impl Behaviour<LevelState> for Crate {
    const ORDER: u8 = 1;
    const METHODS: &[(&str, Method<LevelState>)] =
        &[(events::REACT, loosen), (events::COVER, answers::cover)];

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
    let cells = CellRect::sized(play.cell(me)?, piece.size, piece.size);
    Some((cells, piece.material().over(Colour::White)))
}

fn stepped(cells: CellRect, way: Direction) -> CellRect {
    CellRect {
        min: cells.min.step(way),
        max: cells.max.step(way),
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

/// Whether a crate takes along a thing that it covers: one that is loose or began inside a crate,
/// unless it is following a diver.
fn is_carried(play: &Play, entity: Handle) -> bool {
    ThingRef::of_entity(play, entity).is_some_and(|thing| {
        let is_held = thing.is(Role::Loose) || play.state.is_packed(entity);
        is_held && (!thing.is(Role::Follower) || shoal::is_resting(play, entity))
    })
}

/// Moves the crate one cell with what it holds.
fn slide(play: &mut Play, me: Handle, cells: CellRect, way: Direction) {
    for thing in play.in_cells(cells) {
        if thing == me || is_carried(play, thing) {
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

/// It gives way if it has the room and is not falling.
fn push(play: &mut Play, me: Handle, pusher: Handle) {
    let (Some(diver), Some((cells, _))) = (play.get::<Diver>(pusher), shape(play, me)) else {
        return;
    };
    let way = diver.ahead();
    if fall(play, me).is_none()
        && has_room(play, cells, way, diver.open)
        && !has_diver_in(play, stepped(cells, way))
    {
        slide(play, me, cells, way);
        cues::give(play, cues::PUSH, me);
    }
}
