//! The diver among things: its hooks, and the events that its deeds set off.

use engine::{Area, Behaviour, Cell, Direction, Groups, Handle, Point, Value};

use super::{Controls, Deeds, Diver, DiverState};
use crate::kind::answers;
use crate::{BuiltIn, Colour, LevelState, Outcome, Play, Terrain, cues, events, shoal};

impl BuiltIn for Diver {
    const ID: &str = "base:diver";
}

impl Behaviour<LevelState> for Diver {
    const GROUPS: Groups = Groups::ALL;
    /// After the lifts and crates that it stands on.
    const ORDER: u8 = 2;

    fn update(play: &mut Play, me: Handle) {
        step(play, me, |diver, at, controls, terrain, deeds| {
            diver.act(at, controls, terrain, deeds)
        });
    }

    fn flush(play: &mut Play, me: Handle) {
        step(play, me, |diver, at, controls, terrain, deeds| {
            diver.travel(at, controls, terrain, deeds)
        });
    }

    /// A script has moved or turned it, so it may no longer stand on anything.
    fn changed(play: &mut Play, me: Handle) {
        if let Some(diver) = play.get_mut::<Self>(me) {
            diver.grounded = false;
        }
        play.state.stir();
    }
}

/// Runs one half of a tick, then tells the level what came of it.
#[inline(always)]
fn step(
    play: &mut Play,
    me: Handle,
    half: impl Fn(&mut Diver, &mut Point, Controls, &Terrain, &mut Deeds),
) {
    let Some(before) = play.position(me) else {
        return;
    };
    let Some((diver, state)) = play.with_state::<Diver>(me) else {
        return;
    };
    let mut at = before;
    let mut deeds = Deeds::default();
    let controls = state.controls(diver.player.into());
    half(diver, &mut at, controls, &state.terrain, &mut deeds);
    let left = Some(diver.cell).filter(|cell| *cell != at.cell());
    if at != before {
        play.place(me, at);
    }
    if left.is_some() || deeds != Deeds::default() {
        respond(play, me, left, deeds);
    }
}

fn respond(play: &mut Play, me: Handle, left: Option<Cell>, deeds: Deeds) {
    if deeds.shifted {
        shoal::leave_behind(play, me);
    }
    if let Some(left) = left {
        arrive(play, me, Some(left));
    }
    if deeds.shifted {
        events::tide(play, me);
    }
    let heard = [
        (deeds.jumped, cues::JUMP),
        (deeds.landed, cues::LAND),
        (deeds.shifted, cues::SHIFT),
        (deeds.bumped, cues::BUMP),
        (deeds.turned, cues::TURN),
    ];
    for (_, cue) in heard.into_iter().filter(|(happened, _)| *happened) {
        cues::give(play, cue, me);
    }
    if deeds.turned {
        play.state.stir();
    }
    if deeds.pushed {
        answers::push(play, me);
    }
    if deeds.used
        && let Some(cell) = play.cell(me)
    {
        events::in_cell(play, events::USE, cell, me);
    }
    if deeds.are_fatal(play.state.settings) {
        kill(play, me);
    }
}

/// Tells the things in and around the diver's cell that it has come.
fn arrive(play: &mut Play, me: Handle, left: Option<Cell>) {
    let (Some(cell), Some(diver)) = (play.cell(me), play.get::<Diver>(me).copied()) else {
        return;
    };
    if diver.shoal > 0 {
        events::in_cell(play, events::SHOAL_ENTERS, cell, me);
        shoal::bring(play, me, cell);
    }
    if let Some(diver) = play.get_mut::<Diver>(me) {
        diver.cell = cell;
    }
    shoal::meet(play, me, cell);
    if left.is_some() && play.has_subscribers(events::DIVER_BESIDE) {
        for way in Direction::ALL {
            events::in_cell(play, events::DIVER_BESIDE, cell.step(way), me);
        }
    }
    for (centre, near) in [(left, false), (Some(cell), true)] {
        if let Some(centre) = centre {
            let values = [Value::Entity(me), Value::Bool(near)];
            events::in_area(
                play,
                events::DIVER_NEAR,
                Area::square(centre.centre(), events::NEAR),
                &values,
            );
        }
    }
    if diver.grounded && left.is_some() {
        cues::give(play, cues::STEP, me);
    }
    play.state.stir();
}

/// Ends the level, unless a subscriber of [`events::DIVER_DIES`] brings the diver back.
pub fn kill(play: &mut Play, me: Handle) {
    if let Some(diver) = play.get_mut::<Diver>(me)
        && diver.state != DiverState::Dead
    {
        diver.state = DiverState::Dead;
        diver.velocity = Point::ZERO;
        cues::give(play, cues::DEATH, me);
        events::everywhere(play, events::DIVER_DIES, &[Value::Entity(me)]);
        // A subscriber may have brought it back.
        if play
            .get::<Diver>(me)
            .is_some_and(|diver| diver.state == DiverState::Dead)
        {
            play.state.end(Outcome::Died);
        }
    }
}

/// Sets the diver down in a cell, in that cell's colour. A shoal of the other colour stays behind.
pub fn carry_to(play: &mut Play, me: Handle, cell: Cell, down: Direction, state: DiverState) {
    let colour = play.state.terrain.colour(cell);
    if play
        .get::<Diver>(me)
        .is_some_and(|diver| diver.open != colour)
    {
        shoal::leave_behind(play, me);
    }
    let Some((diver, level)) = play.with_state::<Diver>(me) else {
        return;
    };
    if colour != Colour::Stone {
        diver.open = colour;
    }
    diver.down = down;
    diver.state = state;
    diver.jump_buffer = 0;
    diver.coyote = 0;
    let at = diver.stand_in(cell, &level.terrain);
    let left = diver.cell;
    diver.node = 0;
    diver.timer = 0;
    if let (DiverState::Dropping, Some(machine)) = (state, &level.terrain.machine) {
        machine.begin(diver);
    }
    if diver.state == DiverState::Dropping && diver.grounded {
        diver.state = DiverState::Standing;
    }
    play.place(me, at);
    arrive(play, me, Some(left).filter(|left| *left != cell));
}
