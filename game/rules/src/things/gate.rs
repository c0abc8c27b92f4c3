//! The Fish Gate, which opens for exactly its number.

use engine::{Area, Behaviour, Fixed, Handle, Method, Value};

use crate::kind::answers;
use crate::{
    BuiltIn, Counter, Declare, LevelState, Outcome, Play, Role, ThingRef, cues, events, with_role,
};

/// The 3 by 3 cells around it.
const USUAL_REACH: Fixed = Fixed::ratio(3, 2);

engine::reflect! {
    pub struct Gate {
        /// The sum of fish that opens it. Too many shut it too.
        #[field(Setting, 0..=100_000)]
        pub count: i32 = 1,
        /// How far it counts fish of either colour, in cells from centre to centre.
        #[field(Setting, 0..=64)]
        pub reach: Fixed = USUAL_REACH,
        /// The sum of the fish in its reach now.
        #[field(Bookkeeping)]
        pub counted: i32 = 0,
        /// Whether `counted` equals `count`.
        #[field(Bookkeeping)]
        pub open: bool = false,
    }
}

impl BuiltIn for Gate {
    const ID: &str = "base:gate";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.is(Role::Goal).counts(|gate| Counter {
            reach: gate.reach,
            count: gate.count,
            counted: gate.counted,
            open: gate.open,
        })
    }
}

impl Behaviour<LevelState> for Gate {
    const METHODS: &[(&str, Method<LevelState>)] =
        &[(events::FISH_MOVED, recount), (events::USE, enter)];

    fn init(play: &mut Play, me: Handle) {
        events::listen::<Self>(play, me);
        play.state.move_fish();
    }

    fn changed(play: &mut Play, _me: Handle) {
        play.state.move_fish();
    }
}

fn recount(play: &mut Play, me: Handle, _: &[Value]) {
    let (Some(centre), Some(gate)) = (play.position(me), play.get::<Gate>(me)) else {
        return;
    };
    let radius = gate.reach;
    let counted = answers::count_fish(play, me, Area::Sphere { centre, radius });
    let settings = play.state.settings;
    let is_barred = settings.needs_pearls && has_prize_left(play);
    let Some(gate) = play.get_mut::<Gate>(me) else {
        return;
    };
    gate.counted = counted;
    let fits = counted == gate.count || (settings.lenient_gates && counted > gate.count);
    let open = fits && !is_barred;
    if std::mem::replace(&mut gate.open, open) != open {
        let cue = if open {
            cues::GATE_OPEN
        } else {
            cues::GATE_SHUT
        };
        cues::give(play, cue, me);
    }
}

fn has_prize_left(play: &Play) -> bool {
    let is_taken = |prize| ThingRef::of_entity(play, prize).is_some_and(ThingRef::is_taken);
    !with_role(play, Role::Prize).all(is_taken)
}

fn enter(play: &mut Play, me: Handle, _: &[Value]) {
    if play.get::<Gate>(me).is_some_and(|gate| gate.open) {
        cues::give(play, cues::WIN, me);
        play.state.end(Outcome::Won);
    } else {
        cues::give(play, cues::GATE_REFUSE, me);
    }
}
