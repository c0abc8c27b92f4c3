//! Bells.

use engine::{Area, Behaviour, Fixed, Handle, Method, Value};

use crate::{BuiltIn, LevelState, Play, cues, events, shoal};

engine::reflect! {
    pub struct Bell {
        /// How far it calls resting fish of its colour, through walls, in cells.
        #[field(Setting, 0..=64)]
        pub radius: Fixed = Fixed::from_int(4),
    }
}

impl BuiltIn for Bell {
    const ID: &str = "base:bell";
}

impl Behaviour<LevelState> for Bell {
    const METHODS: &[(&str, Method<LevelState>)] = &[(events::USE, ring)];

    fn init(play: &mut Play, me: Handle) {
        events::listen::<Self>(play, me);
    }
}

fn ring(play: &mut Play, me: Handle, values: &[Value]) {
    let (Some(centre), Some(bell), Some(diver)) = (
        play.position(me),
        play.get::<Bell>(me),
        events::diver(values),
    ) else {
        return;
    };
    let colour = play.state.terrain.colour(centre.cell());
    for hearer in play.within(&Area::Sphere {
        centre,
        radius: bell.radius,
    }) {
        if play
            .cell(hearer)
            .is_some_and(|cell| play.state.terrain.colour(cell) == colour)
        {
            shoal::join(play, hearer, diver);
        }
    }
    cues::give(play, cues::BELL, me);
}
