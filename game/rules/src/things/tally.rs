//! Tallies: switches that count fish.

use engine::{Area, Behaviour, Fixed, Handle, Method, Value};

use crate::kind::answers;
use crate::{BuiltIn, Counter, Declare, LevelState, Play, cues, events};

engine::reflect! {
    pub struct Tally {
        /// The channel that it powers while it is met.
        #[field(Setting, 1..=127)]
        pub channel: u8 = 1,
        /// The sum that it wants. More will not do.
        #[field(Setting, -100_000..=100_000)]
        pub count: i32 = 1,
        /// How far it counts fish of either colour, in cells from centre to centre.
        #[field(Setting, 0..=64)]
        pub reach: Fixed = Fixed::ratio(3, 2),
        /// The sum of the fish in its reach now.
        #[field(Bookkeeping)]
        pub counted: i32 = 0,
        /// Whether `counted` equals `count`.
        #[field(Bookkeeping)]
        pub met: bool = false,
    }
}

impl BuiltIn for Tally {
    const ID: &str = "base:tally";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.powers(|tally| tally.met.then_some(tally.channel))
            .counts(|tally| Counter {
                reach: tally.reach,
                count: tally.count,
                counted: tally.counted,
                open: tally.met,
            })
    }
}

impl Behaviour<LevelState> for Tally {
    const METHODS: &[(&str, Method<LevelState>)] = &[
        (events::FISH_MOVED, recount),
        (events::SENSE, answers::power),
    ];

    super::reshapes_level!(move_fish);
}

fn recount(play: &mut Play, me: Handle, _: &[Value]) {
    let (Some(centre), Some(tally)) = (play.position(me), play.get::<Tally>(me)) else {
        return;
    };
    let radius = tally.reach;
    let counted = answers::count_fish(play, me, Area::Sphere { centre, radius });
    let Some(tally) = play.get_mut::<Tally>(me) else {
        return;
    };
    tally.counted = counted;
    let is_met = counted == tally.count;
    if std::mem::replace(&mut tally.met, is_met) != is_met {
        cues::give(play, cues::TALLY, me);
    }
}
