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
    let radius = bell.radius;
    let mut hearers = shoal::line_up(play, play.within(&Area::Sphere { centre, radius }));
    hearers.retain(|it| play.cell(*it).map(|at| play.state.terrain.colour(at)) == Some(colour));
    // The nearest get there first.
    hearers.sort_by_key(|hearer| {
        let apart = play.position(*hearer).unwrap_or(centre) - centre;
        apart.x * apart.x + apart.y * apart.y
    });
    for hearer in hearers {
        shoal::join(play, hearer, diver);
    }
    cues::give(play, cues::BELL, me);
}
