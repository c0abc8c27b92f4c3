//! Makes `enter` work wherever the diver touches the gate's arch.
//!
//! The rules ask for the diver's centre in the gate's cell, and replays rely on that. So a press
//! at the arch's edge becomes the last few steps in, and then the press. They are ordinary inputs,
//! and are recorded as such.

use engine::Fixed;
use rules::{Control, Input, Level, Outcome, Role, ThingRef, events, feel};

/// Long enough to stop a diver that is running out of the arch, and bring it back.
const MOST_STEPS: usize = 20;
const ENTER: Input = Input::NONE.with(Control::Enter);

#[derive(Default)]
pub(crate) struct GateAssist {
    /// The inputs still to be played, last first, each with the tick that it is for.
    steps: Vec<(u32, Input)>,
}

impl GateAssist {
    /// The input to play in place of the player's. It differs only on the way to a win.
    pub fn steer(&mut self, level: &Level, input: Input) -> Input {
        let was_held = level.world().state.controls(0).held.holds(Control::Enter);
        let is_pressed = input.holds(Control::Enter) && !was_held;
        if is_pressed && self.steps.is_empty() && is_at_edge_of_arch(level) {
            let way = [1, -1, 0]
                .into_iter()
                .filter_map(|way| steps_in(level, way));
            self.steps = way.min_by_key(Vec::len).unwrap_or_default();
            self.steps.reverse();
        }
        match self.steps.pop() {
            Some((tick, step)) if tick == level.ticks() => step,
            // A rewind or a restart has come between.
            _ => {
                self.steps.clear();
                input
            }
        }
    }
}

/// Whether the diver touches an arch, from a cell in which `enter` means nothing.
fn is_at_edge_of_arch(level: &Level) -> bool {
    let Some(diver) = level.diver(0) else {
        return false;
    };
    let world = level.world();
    let touches = |goal: ThingRef| {
        let facing = goal.entity().and_then(|goal| world.facing(goal));
        let facing = facing.unwrap_or_default();
        let apart = (diver.position - goal.middle()).into_frame(facing);
        let body = diver.half_size().into_frame(facing);
        apart.x.abs() < feel::ARCH_HALF_WIDTH + body.x.abs()
            && apart.y.abs() < Fixed::HALF + body.y.abs()
    };
    let is_usable = |thing| world.is_subscribed(events::USE, thing);
    level.things(Role::Goal).any(touches) && !world.in_cell(diver.cell).into_iter().any(is_usable)
}

/// The inputs that win by going one way into a gate's cell and pressing `enter`, if they do.
fn steps_in(level: &Level, way: i32) -> Option<Vec<(u32, Input)>> {
    let mut level = level.clone();
    let mut steps = Vec::new();
    let is_inside = |level: &Level| {
        let cell = level.diver(0).map(|diver| diver.cell);
        level.things(Role::Goal).any(|it| Some(it.cell()) == cell)
    };
    for _ in 0..MOST_STEPS {
        let has_arrived = is_inside(&level);
        let input = if has_arrived {
            ENTER
        } else {
            Input::toward(way)
        };
        steps.push((level.ticks(), input));
        level.tick(&[input]);
        if has_arrived {
            break;
        }
    }
    (level.outcome() == Outcome::Won).then_some(steps)
}

#[cfg(test)]
mod tests {
    use engine::Point;
    use rules::{Floor, Setup};

    use super::*;
    use crate::Steering;
    use crate::running::Running;

    /// A diver that stands so many hundredths of a cell east of a gate's middle.
    fn beside_gate(hundredths: i32, gate: &str) -> Level {
        let text = format!(
            "grid = '''\n.....\n#####\n'''\nthings = [{{ type = 'base:start', at = [0, 0] }},
             {{ type = 'base:gate', at = [2, 0], {gate} }}]"
        );
        let mut level = Level::load(&Floor::parse(&text).unwrap(), &Setup::default()).unwrap();
        let diver = level.diver(0).unwrap();
        let at = Point::new(Fixed::ratio(200 + hundredths, 100), diver.position.y);
        level.world_mut().place(diver.handle, at);
        level.tick(&[]);
        level
    }

    fn press_enter(level: &Level) -> Running {
        let mut running = Running::new(level.clone());
        running.steer(Steering {
            pressed: ENTER,
            ..Steering::holding(Input::NONE)
        });
        (0..30).for_each(|_| running.tick());
        running
    }

    #[test]
    fn enter_wins_exactly_where_the_diver_touches_the_arch() {
        let touching = feel::ARCH_HALF_WIDTH + feel::HALF_WIDTH;
        for hundredths in -100..=100 {
            let start = beside_gate(hundredths, "count = 0");
            let run = press_enter(&start).run;
            let has_won = run.level().outcome() == Outcome::Won;
            let touches = Fixed::ratio(hundredths, 100).abs() < touching;
            assert_eq!(has_won, touches, "{hundredths}");

            let mut again = start;
            let recording = run.recording().unwrap();
            recording.inputs().for_each(|input| again.tick(&[input]));
            assert_eq!(again.hash(), run.level().hash());
        }
    }

    #[test]
    fn a_shut_gate_draws_nobody_in() {
        let start = beside_gate(-60, "count = 1");
        let place = |level: &Level| level.diver(0).unwrap().position;
        assert_eq!(place(press_enter(&start).run.level()), place(&start));
    }

    #[test]
    fn a_replay_that_presses_at_the_edge_still_does_not_win() {
        let mut running = Running::new(beside_gate(-60, "count = 0"));
        running.replay = Some([vec![ENTER.into()], vec![Default::default(); 29]].concat());
        (0..30).for_each(|_| running.tick());
        assert_eq!(running.run.level().outcome(), Outcome::Playing);
    }
}
