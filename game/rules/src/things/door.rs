//! Doors.

use engine::{Behaviour, CellRect, Handle, Method};

use crate::kind::answers;
use crate::{BuiltIn, Cover, Declare, LevelState, Material, Play, Role, events};

engine::reflect! {
    pub struct Door {
        /// It is open while anything powers this channel.
        #[field(Setting, 1..=127)]
        pub channel: u8 = 1,
        /// Whether it is the other way round: open until it is powered.
        #[field(Setting)]
        pub inverted: bool = false,
        /// A shut door is like stone.
        #[field(Rule)]
        pub open: bool = true,
    }
}

impl BuiltIn for Door {
    const ID: &str = "base:door";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.is(Role::FillsCells).blocks(|door| Cover {
            material: Material::STONE,
            is_in_place: !door.open,
        })
    }
}

impl Behaviour<LevelState> for Door {
    const METHODS: &[(&str, Method<LevelState>)] = &[
        (events::REACT, |play, me, _| Self::update(play, me)),
        (events::COVER, answers::cover),
    ];

    super::reshapes_level!(resurvey);

    fn update(play: &mut Play, me: Handle) {
        if let (Some(cell), Some(door)) = (play.cell(me), play.get::<Self>(me)) {
            let wanted = play.state.is_powered(door.channel) != door.inverted;
            let cells = CellRect::sized(cell, 1, 1);
            let open = answers::swing(play, me, cells, door.open, wanted);
            if let Some(door) = play.get_mut::<Self>(me) {
                door.open = open;
            }
        }
    }
}
