//! One match with no window, in which the computer plays this machine's diver.

use std::time::{Duration, Instant};

use engine::{Problem, TICKS_PER_SECOND};
use party::{Party, Place, Scores, Trouble};
use rules::Input;
use serde_json::json;
use shell::screens::party::name_of;
use ui::Strings;

use super::{Outcome, Report, refusal};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// Ticks for which a machine stays after it knows the outcome, so that the others hear of it.
const LINGER: u32 = 30;

/// A host first admits `guests`. It gives up if no match has begun in `wait` seconds.
pub fn play_one_match(mut party: Party, guests: usize, wait: u32, strings: &Strings) -> Outcome {
    let mut pace = Pace::default();
    let trouble =
        gather(&mut party, &mut pace, guests, wait)?.or_else(|| play(&mut party, &mut pace));
    let report = match &trouble {
        Some(trouble) => refusal(strings, trouble),
        None => result(strings, &mut party),
    };
    (0..LINGER).for_each(|_| pace.tick(&mut party));
    Ok(report)
}

fn gather(
    party: &mut Party,
    pace: &mut Pace,
    guests: usize,
    wait: u32,
) -> Result<Option<Trouble>, Problem> {
    for _ in 0..u64::from(wait) * u64::from(TICKS_PER_SECOND) {
        pace.tick(party);
        let mut knocks = party.knocks().into_iter();
        if let Some(knock) = knocks.next().filter(|_| party.guests() < guests) {
            eprintln!("admitted {} from {}", knock.name, knock.address);
            party.answer(&knock, true);
        }
        if party.leads() && party.guests() == guests {
            party.start();
        }
        let trouble = party
            .take_troubles()
            .into_iter()
            .rfind(|each| !matches!(each, Trouble::Left(_)));
        if trouble.is_some() || party.contest().is_some() {
            return Ok(trouble);
        }
    }
    Err(Problem::new(format!(
        "no match began within {wait} seconds"
    )))
}

/// Plays until every machine has the one result, or the match is broken off.
fn play(party: &mut Party, pace: &mut Pace) -> Option<Trouble> {
    while !party.is_agreed() {
        pace.tick(party);
        let trouble = party.take_troubles().pop();
        if party.contest().is_none() {
            return trouble.or(Some(Trouble::Closed));
        }
        if party.place() == Place::Parted {
            // The host left only after the result was final here.
            break;
        }
    }
    None
}

/// Keeps to sixty ticks a second.
pub struct Pace(Instant);

impl Default for Pace {
    fn default() -> Self {
        Self(Instant::now())
    }
}

impl Pace {
    pub fn tick(&mut self, party: &mut Party) {
        party.tick(|_| Input::NONE);
        let now = Instant::now();
        // After a stall, no more than a few ticks are made up.
        self.0 = (self.0 + TICK).max(now.checked_sub(8 * TICK).unwrap_or(now));
        std::thread::sleep(self.0.saturating_duration_since(now));
    }
}

fn result(strings: &Strings, party: &mut Party) -> Report {
    let plan = party.plan().clone();
    let venues = party.venues().clone();
    let (Some(contest), Some(venue)) = (party.contest(), venues.get(plan.rules.venue)) else {
        return refusal(strings, &Trouble::Closed);
    };
    let level = contest.level();
    let name = &venue.floor.name;
    let scores = Scores::of(level);
    let ticks = level.ticks();
    let hash = format!("{:016x}", level.hash());
    let mut text = format!("{name}: over after {ticks} ticks, hash {hash}\n");
    for player in scores.ranking() {
        let score = scores.players[player];
        let points = score.points.map_or("-".into(), |points| points.to_string());
        let time = score
            .time
            .map_or(points, |ticks| shell::screens::page::clock(ticks as u32));
        text += &format!(
            "{} {time:>7} {}\n",
            score.place,
            name_of(strings, &plan, player)
        );
    }
    let player = |(number, score): (usize, &party::Score)| json!({ "name": name_of(strings, &plan, number), "place": score.place, "ticks": score.time, "points": score.points });
    let players: Vec<_> = scores.players.iter().enumerate().map(player).collect();
    let json = json!({
        "finished": true, "level": name, "mode": venue.mode.name(), "ticks": ticks, "hash": hash,
        "rollbacks": contest.rollbacks(), "players": players,
    });
    Report::yes(text, json)
}
