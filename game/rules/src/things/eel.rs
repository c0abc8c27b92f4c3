//! Eels: bars of stone that the tide drives along their length.

use engine::{Behaviour, CellRect, Direction, Handle, Method, Value};

use crate::kind::answers;
use crate::{
    BuiltIn, Colour, Cover, Declare, LevelState, Material, Play, Role, ThingRef, cues, events,
};

engine::reflect! {
    pub struct Eel {
        /// How many cells it spans, from its own to the east, or to the south if it faces sideways.
        #[field(Setting, 1..=16)]
        pub length: u8 = 3,
        /// Whether its head is to the left of its top, and not to the right.
        #[field(Setting)]
        pub heads_left: bool = false,
    }
}

impl Eel {
    fn heading(&self, top: Direction) -> Direction {
        top.turned(if self.heads_left { -1 } else { 1 })
    }
}

impl BuiltIn for Eel {
    const ID: &str = "base:eel";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.footprint(|eel| [eel.length.into(), 1])
            .is(Role::FillsCells)
            .mirrored_by("heads_left")
            .blocks(|_| Cover {
                material: Material::STONE,
                is_in_place: true,
            })
    }
}

impl Behaviour<LevelState> for Eel {
    const METHODS: &[(&str, Method<LevelState>)] =
        &[(events::TIDE, advance), (events::COVER, answers::cover)];

    super::reshapes_level!(resurvey);
}

/// One cell on, or if that is taken it turns round where it is.
fn advance(play: &mut Play, me: Handle, _: &[Value]) {
    let (Some(thing), Some(eel), Some(top)) = (
        ThingRef::of_entity(play, me),
        play.get::<Eel>(me),
        play.facing(me),
    ) else {
        return;
    };
    let way = eel.heading(top);
    let body = thing.footprint();
    let ahead = match way {
        Direction::North | Direction::West => body.min.step(way),
        Direction::East | Direction::South => body.max.step(way),
    };
    let is_taken = play.state.terrain.colour(ahead) == Colour::Stone
        || answers::is_occupied(play, CellRect::sized(ahead, 1, 1));
    if !is_taken {
        play.place(me, body.min.step(way).centre());
        // At once, so that whatever the tide reaches next finds it there.
        play.state.resurvey();
        crate::level::survey(play);
    } else if let Some(eel) = play.get_mut::<Eel>(me) {
        eel.heads_left = !eel.heads_left;
    }
    cues::give(play, cues::EEL, me);
}
