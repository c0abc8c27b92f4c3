//! Gobies: shy fish, which dart away from a diver that comes beside them.

use std::iter::successors;

use engine::{Direction, Handle, Value};

use super::fish::{Fish, kind_of_fish};
use crate::{BuiltIn, Declare, Diver, Play, Role, cues, events, shoal};

kind_of_fish!(Goby, (events::DIVER_BESIDE, dart));

impl BuiltIn for Goby {
    const ID: &str = "base:goby";
    const PARENT: Option<&str> = Some(Fish::ID);

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        Self::declare_fish(kind).is(Role::Shy)
    }
}

fn dart(play: &mut Play, me: Handle, values: &[Value]) {
    let diver = events::diver(values).and_then(|diver| play.get::<Diver>(diver));
    let (Some(diver), Some(cell)) = (diver, play.cell(me)) else {
        return;
    };
    let mut ways = Direction::ALL.into_iter();
    let away = ways.find(|way| diver.cell.step(*way) == cell);
    let Some(away) = away.filter(|_| shoal::is_resting(play, me)) else {
        return;
    };
    let run = successors(Some(cell), |cell| Some(cell.step(away)));
    let open = run.take_while(|cell| play.state.terrain.colour(*cell) == diver.open);
    if let Some(refuge) = open.last().filter(|refuge| *refuge != cell) {
        cues::give(play, cues::GOBY, me);
        shoal::send(play, me, refuge);
    }
}
