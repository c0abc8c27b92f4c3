//! How a match stands, read from the game parameters that its level logic sets.

use engine::{Point, Value, format_text};
use rules::{Level, Outcome, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Race,
    Tag,
    Roundup,
}

impl Mode {
    /// The value of the game parameter `mode`.
    pub const fn name(self) -> &'static str {
        ["race", "tag", "roundup"][self as usize]
    }

    pub(crate) fn of(level: &Level) -> Option<Self> {
        let name = level.parameters().get("mode")?.as_text()?;
        [Self::Race, Self::Tag, Self::Roundup]
            .into_iter()
            .find(|mode| mode.name() == name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Countdown,
    Playing,
    Over,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scores {
    pub phase: Phase,
    /// Ticks since the start, below zero in the countdown.
    pub clock: i64,
    /// The reading of the clock at which the match ends, once that is known.
    pub deadline: Option<i64>,
    pub laps: Option<i64>,
    /// The player who is it.
    pub it: Option<usize>,
    /// By player.
    pub players: Vec<Score>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// From 1. Players who tie share a place.
    pub place: i64,
    /// From 1.
    pub lap: Option<i64>,
    /// Ticks: spent as it, or taken to finish the race.
    pub time: Option<i64>,
    /// In a roundup.
    pub points: Option<i64>,
    /// Where its next checkpoint is, and that checkpoint's reach.
    pub goal: Option<(Point, engine::Fixed)>,
}

impl Scores {
    pub fn of(level: &Level) -> Self {
        let int = |name: &str| level.parameters().get(name).and_then(Value::as_int);
        let goal = |number: i64| {
            level.things(Role::Waypoint).find_map(|thing| {
                let waypoint = thing.waypoint()?;
                let is_next = i64::from(waypoint.number) == number;
                is_next.then(|| (thing.middle(), waypoint.reach))
            })
        };
        let score = |player: usize| {
            let own = |name: &str| int(&format_text!("{name}_{player}"));
            Score {
                place: own("place").unwrap_or(1),
                lap: own("lap"),
                time: own("time"),
                points: own("points"),
                goal: own("next").and_then(goal),
            }
        };
        let clock = i64::from(level.ticks()).saturating_sub(int("start").unwrap_or(0));
        // A diver that a script has removed keeps its number.
        let players: Vec<_> = (0..level.world().state.divers().len()).map(score).collect();
        let it = int("it").and_then(|it| usize::try_from(it).ok());
        Self {
            phase: match level.outcome() {
                Outcome::Playing if clock < 0 => Phase::Countdown,
                Outcome::Playing => Phase::Playing,
                Outcome::Won | Outcome::Died => Phase::Over,
            },
            clock,
            deadline: int("deadline"),
            laps: int("laps"),
            it: it.filter(|it| *it < players.len()),
            players,
        }
    }

    /// The players, best first.
    pub fn ranking(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.players.len()).collect();
        order.sort_by_key(|player| self.players[*player].place);
        order
    }
}
