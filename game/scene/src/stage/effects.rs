//! What each cue looks like.

use engine::{Cue, World};
use rules::cues;
use ui::paint::Vec2;
use ui::theme::{CORAL, DANGER, GOLD, TEAL};

use super::diver::DiverFigure;
use super::particle::{Burst, emit};
use super::state::StageState;
use crate::colours::{CURRENT, LILAC, MOON};

/// From a diver's centre to its soles, in cells.
const TO_FEET: f32 = 0.42;

#[derive(Clone, Copy, Default)]
struct Effect {
    around: [Option<Burst>; 2],
    /// Kicked up from under the diver that caused it.
    underfoot: Option<Burst>,
    /// How hard that diver is squashed, from 0 to 1.
    impact: f32,
}

fn effect_of(cue: &str) -> Option<Effect> {
    let around = |ripple: Burst, scatter: Option<Burst>| Effect {
        around: [Some(ripple), scatter],
        ..Effect::default()
    };
    let underfoot = |count: usize, impact: f32| Effect {
        underfoot: Some(Burst::dust(count)),
        impact,
        ..Effect::default()
    };
    Some(match cue {
        cues::STEP | cues::PUSH => underfoot(1, 0.0),
        cues::JUMP => underfoot(4, 0.0),
        cues::LAND => underfoot(7, 0.9),
        cues::CRATE_LAND => around(Burst::dust(10), None),
        cues::BUMP => Effect {
            around: [Some(Burst::ripple(DANGER, 0.7)), None],
            ..underfoot(3, 1.0)
        },
        cues::SHIFT => around(Burst::ripple(TEAL, 1.5), Some(Burst::bubbles(10, 3.0))),
        cues::FISH => around(
            Burst::ripple(CORAL, 0.7),
            Some(Burst::sparks(5, CORAL, 2.6)),
        ),
        cues::GATE_OPEN => around(Burst::ripple(GOLD, 2.2), Some(Burst::sparks(14, GOLD, 6.0))),
        cues::GATE_SHUT | cues::GATE_REFUSE => around(Burst::ripple(DANGER, 0.9), None),
        cues::WIN => around(
            Burst::ripple(GOLD, 4.0),
            Some(Burst::sparks(28, GOLD, 11.0)),
        ),
        cues::DEATH => around(
            Burst::sparks(10, DANGER, 4.5),
            Some(Burst::bubbles(12, 3.5)),
        ),
        cues::PEARL => around(
            Burst::ripple(LILAC, 1.2),
            Some(Burst::sparks(12, LILAC, 4.0)),
        ),
        cues::PORTAL => around(Burst::ripple(LILAC, 1.6), None),
        cues::TURN => around(Burst::ripple(CURRENT, 1.0), None),
        cues::GOBY => around(Burst::dust(6), Some(Burst::bubbles(3, 2.0))),
        cues::WHIRLPOOL => around(Burst::ripple(CURRENT, 1.2), Some(Burst::bubbles(8, 2.5))),
        cues::MOON => around(Burst::ripple(MOON, 1.1), None),
        cues::TALLY | cues::SIEVE | cues::SWITCH | cues::PLATE | cues::DOOR | cues::NET => {
            around(Burst::bubbles(4, 1.5), None)
        }
        cues::PIKE => around(Burst::sparks(5, DANGER, 2.5), Some(Burst::bubbles(6, 2.0))),
        _ => return None,
    })
}

pub(super) fn play(world: &mut World<StageState>, cue: &Cue) {
    let Some(effect) = effect_of(&cue.name) else {
        return;
    };
    let at = cue.at.to_vec2();
    for burst in effect.around.iter().flatten() {
        emit(world, burst, at, Vec2::ZERO);
    }
    let figures = world
        .all::<DiverFigure>()
        .map(|(me, _, figure)| (me, figure.body.at.distance(at)));
    let nearest = figures.min_by(|a, b| a.1.total_cmp(&b.1));
    if let Some(DiverFigure { body, .. }) = nearest.and_then(|(me, _)| world.get_mut(me)) {
        body.impact = body.impact.max(effect.impact);
        let up = Vec2::from_angle(body.angle).rotate(Vec2::NEG_Y);
        if let Some(dust) = &effect.underfoot {
            emit(world, dust, at - up * TO_FEET, up);
        }
    }
}
