//! One match: a plan's level, running, on this machine alone or in step with others.

use std::sync::{Arc, OnceLock};

use engine::Cue;
use rules::{Input, Level, MOST_DIVERS, Outcome};

use crate::bot::{Bot, Chart};
use crate::rollback::{Break, INPUT_DELAY, Session};
use crate::{Driver, Phase, Plan, Scores, Trouble};

/// Cues that nobody takes are not kept beyond this many.
const MOST_CUES: usize = 256;

pub struct Contest {
    plan: Plan,
    level: Level,
    previous: Level,
    /// By player, on whose word each diver moves.
    hands: Vec<Hand>,
    /// Made on another thread, during the countdown.
    chart: Arc<OnceLock<Chart>>,
    pub(crate) session: Option<Session>,
    cues: Vec<Cue>,
    /// Calls of `tick` since one of them ran a tick.
    stalled: u32,
}

enum Hand {
    /// One of this machine's people, by their order here.
    Person(usize),
    Computer(Box<Bot>),
    Elsewhere,
}

impl Contest {
    /// `me` is this machine's number.
    pub fn new(plan: Plan, level: Level, me: u8) -> Result<Self, Trouble> {
        let is_shared = plan.seats.iter().any(|seat| seat.machine != me);
        let delay = if is_shared { INPUT_DELAY } else { 0 };
        let mut people = 0..;
        let hand = |(player, seat): (usize, &crate::Seat)| match seat.player.driver {
            _ if seat.machine != me => Hand::Elsewhere,
            Driver::Person => Hand::Person(people.next().unwrap_or_default()),
            Driver::Computer => Hand::Computer(Box::new(Bot::new(
                player,
                plan.rules.skill,
                plan.seed,
                delay,
            ))),
        };
        let hands: Vec<_> = plan.seats.iter().enumerate().map(hand).collect();
        let chart = Arc::<OnceLock<Chart>>::default();
        if hands.iter().any(|hand| matches!(hand, Hand::Computer(_))) {
            let chart = chart.clone();
            let level = level.clone();
            std::thread::spawn(move || drop(chart.set(Chart::survey(&level))));
        }
        Ok(Self {
            chart,
            session: is_shared.then(|| Session::new(&plan, me)).transpose()?,
            previous: level.clone(),
            cues: Vec::new(),
            stalled: 0,
            plan,
            level,
            hands,
        })
    }

    /// `person` gives the input of one of this machine's people.
    pub fn tick(&mut self, mut person: impl FnMut(usize) -> Input) -> Result<(), Trouble> {
        let is_alone = self.session.is_none();
        let Self {
            level,
            previous,
            hands,
            chart,
            ..
        } = self;
        let mut input = |player: usize, level: &Level| match hands.get_mut(player) {
            Some(Hand::Person(number)) => person(*number),
            Some(Hand::Computer(bot)) => {
                // Other machines cannot be kept waiting for the chart, so there it starts late.
                let waits = is_alone && Scores::of(level).phase != Phase::Countdown;
                let chart = if waits {
                    Some(chart.wait())
                } else {
                    chart.get()
                };
                chart.map_or(Input::NONE, |chart| bot.input(level, chart))
            }
            Some(Hand::Elsewhere) | None => Input::NONE,
        };
        let ran = match &mut self.session {
            Some(session) => session.advance(level, previous, input),
            None => {
                let inputs: [_; MOST_DIVERS] = std::array::from_fn(|player| input(player, level));
                previous.clone_from(level);
                level.tick(&inputs);
                Ok(true)
            }
        };
        if ran.map_err(|cause| self.explain(cause))? {
            // Only the newest tick is heard, so that a rollback repeats no sound.
            let room = MOST_CUES - self.cues.len();
            self.cues
                .extend(self.level.cues().iter().take(room).cloned());
            self.stalled = 0;
        } else {
            self.previous.clone_from(&self.level);
            self.stalled = self.stalled.saturating_add(1);
        }
        self.level
            .world()
            .fault()
            .map_or(Ok(()), |fault| Err(fault.clone().into()))
    }

    fn explain(&self, cause: Break) -> Trouble {
        match cause {
            Break::Desync(tick) => Trouble::Desync(tick),
            Break::Deaf(machine) => {
                let seat = self.plan.seats.iter().find(|seat| seat.machine == machine);
                Trouble::Left(
                    seat.map(|seat| seat.player.name.clone())
                        .unwrap_or_default(),
                )
            }
        }
    }

    /// The newest moment, which may rest on guesses at other machines' input.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The moment before.
    pub fn previous(&self) -> &Level {
        &self.previous
    }

    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }

    /// The players whom this machine's people play, in order.
    pub fn people(&self) -> Vec<usize> {
        let is_person = |player: &usize| matches!(self.hands[*player], Hand::Person(_));
        (0..self.hands.len()).filter(is_person).collect()
    }

    /// Whether the result is final.
    pub fn is_over(&self) -> bool {
        match &self.session {
            Some(session) => session.has_settled(&self.level),
            None => self.level.outcome() != Outcome::Playing,
        }
    }

    /// For how many ticks it has waited on another machine.
    pub fn stalled(&self) -> u32 {
        self.stalled
    }

    /// The longest round trip to another machine, in milliseconds.
    pub fn ping(&self) -> Option<u32> {
        self.session.as_ref()?.ping()
    }

    /// How often a guess at another machine's input was wrong.
    pub fn rollbacks(&self) -> u32 {
        self.session.as_ref().map_or(0, |session| session.rollbacks)
    }

    #[cfg(test)]
    pub(crate) fn level_mut(&mut self) -> &mut Level {
        &mut self.level
    }
}
