//! Fans.

use engine::{Behaviour, Handle, Method, Value};

use crate::{BuiltIn, LevelState, Play, events};

engine::reflect! {
    pub struct Fan {
        /// How many cells its current fills, its own included, unless something solid cuts it short.
        #[field(Setting, 1..=64)]
        pub length: u8 = 4,
        /// It blows only while this channel is powered; with 0, always.
        #[field(Setting, 0..=127)]
        pub channel: u8 = 0,
        /// Whether it blows now.
        #[field(Bookkeeping)]
        pub on: bool = false,
    }
}

impl BuiltIn for Fan {
    const ID: &str = "base:fan";
}

impl Behaviour<LevelState> for Fan {
    const METHODS: &[(&str, Method<LevelState>)] =
        &[(events::REACT, follow_channel), (events::MARK, blow)];

    super::reshapes_level!(resurvey);
}

fn follow_channel(play: &mut Play, me: Handle, _: &[Value]) {
    if let Some((fan, state)) = play.with_state::<Fan>(me) {
        let on = fan.channel == 0 || state.is_powered(fan.channel);
        if std::mem::replace(&mut fan.on, on) != on {
            state.resurvey();
        }
    }
}

fn blow(play: &mut Play, me: Handle, _: &[Value]) {
    let (Some(mut cell), Some(facing), Some(fan)) =
        (play.cell(me), play.facing(me), play.get::<Fan>(me))
    else {
        return;
    };
    let length = if fan.on { fan.length } else { 0 };
    let terrain = &mut play.state.terrain;
    let colour = terrain.grid().get(cell);
    for _ in 0..length {
        if terrain.colour(cell) != colour {
            break;
        }
        terrain.mark(cell, |marks| marks.current = Some(facing));
        cell = cell.step(facing);
    }
}
