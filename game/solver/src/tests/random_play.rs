//! Holds the move set to account: whatever random play achieves, the solver must have foreseen.

use engine::{Cell, Fixed, Random, Value};
use rayon::prelude::*;
use rules::{Control, DiverState, Floor, Input, Level, Mover, Outcome, Recording, Setup};

use super::random_floors::{NEVER_PLACED, SETS, random_floor, random_grid, random_setup, scatter};
use super::solved;
use crate::{Options, Reason, Report, Verdict, solve};

fn exhaustive() -> Options {
    Options {
        exhaustive: true,
        ..Options::default()
    }
}

fn random_input(random: &mut Random) -> Input {
    let chances = [
        (Control::Jump, 2),
        (Control::Shift, 12),
        (Control::Enter, 4),
    ];
    let held = Input::toward(random.between(-1, 1));
    chances.into_iter().fold(held, |input, (control, odds)| {
        if random.one_in(odds) {
            input.with(control)
        } else {
            input
        }
    })
}

/// Whether the level has come to something that the report rules out.
fn contradicts(level: &Level, setup: &Setup, report: &Report) -> bool {
    let Some(diver) = level.diver(0) else {
        return false;
    };
    let terrain = level.terrain();
    // The foot of a ramp is in its cell, and the footing on it may be in the next.
    let is_level = terrain.marks(diver.cell).is_none_or(|it| it.ramp.is_none());
    let is_supported = is_level && terrain.colour(diver.cell.step(diver.down)) != diver.open;
    let stands = diver.state == DiverState::Standing && diver.is_at_rest() && is_supported;
    // A diver that walks against a current is still for one tick, and has no footing.
    let stands = stands && !crate::pilot::is_swept(&diver, diver.position, terrain);
    let is_near = |lift: &Mover| lift.centre.is_within(Fixed::from_int(4), diver.position);
    match level.outcome() {
        Outcome::Won => report.verdict == Verdict::Unsolvable,
        // Of an edited machine the solver rules nothing out, unless it says `unsolvable`.
        Outcome::Playing if setup.machine.is_some() && report.verdict != Verdict::Unsolvable => {
            false
        }
        // A lift may leave a cell free for less than the 20 ticks that a move ends on.
        Outcome::Playing if terrain.movers().iter().any(is_near) => false,
        Outcome::Playing => stands && !report.footings.contains_key(&diver.cell),
        Outcome::Died => false,
    }
}

/// What random play did that the solver said could not be done, if anything.
fn surprise(seed: u64, ticks: u32) -> Option<String> {
    let floor = random_floor(seed);
    let setup = random_setup(seed);
    // Blocks that overlap, or lie off the grid, make no floor.
    let start = Level::load(&floor, &setup).ok()?;
    // Of an edited machine it may rule nothing out, so there is no need to see every cell.
    let options = match setup.machine {
        Some(_) => Options {
            first: true,
            allow_tight: false,
            ..Options::default()
        },
        None => exhaustive(),
    };
    let report = solve(&floor, &setup, &options).unwrap();
    if report.reason == Some(Reason::TooManyFlights) {
        return None;
    } else if setup.machine.is_none() {
        assert_ne!(report.verdict, Verdict::Unknown, "floor {seed}");
    }
    let mut level = start.clone();
    let random = &mut Random::new(!seed);
    let mut input = Input::NONE;
    let mut held_for = 0;
    let mut recording = Recording::default();
    for _ in 0..ticks {
        if held_for == 0 {
            input = random_input(random);
            held_for = random.between(1, 14);
        }
        held_for -= 1;
        level.tick(&[input]);
        recording.push(input);
        if contradicts(&level, &setup, &report) {
            let outcome = level.outcome();
            let cell = level.diver(0)?.cell;
            let text = floor.to_text().unwrap();
            return Some(format!(
                "floor {seed}: {outcome:?} in {cell}\n{text}\n{recording}"
            ));
        }
        // Most floors have pits with no way out, so no life lasts long.
        if level.outcome() != Outcome::Playing || random.one_in(1000) {
            level.clone_from(&start);
            recording = Recording::default();
        }
    }
    None
}

/// The seeds of the floors that had a surprise.
fn surprises(seeds: impl IntoParallelIterator<Item = u64>, ticks: u32) -> Vec<u64> {
    let is_surprising = |seed: &u64| {
        surprise(*seed, ticks)
            .inspect(|it| eprintln!("{it}"))
            .is_some()
    };
    seeds.into_par_iter().filter(is_surprising).collect()
}

#[test]
fn random_play_does_nothing_that_the_solver_ruled_out() {
    // Random play wins floor 859, which a search with too few moves calls unsolvable.
    let seeds: Vec<_> = (0..70).chain([859]).collect();
    assert_eq!(surprises(seeds, 60_000), [0; 0]);
}

#[test]
fn the_random_floors_have_every_kind_of_thing() {
    let always = ["base:start", "base:gate", "base:fish"];
    let listed = [&SETS.concat(), NEVER_PLACED, &always].concat();
    let kinds = rules::base_kinds();
    let ids = kinds.kinds().map(|kind| kinds.id(kind).as_str());
    let missing: Vec<_> = ids
        .filter(|id| id.starts_with("base:") && !listed.contains(id))
        .collect();
    assert_eq!(missing, [""; 0]);
}

/// Fish, spikes and now and then a crate or a door.
fn sparse_floor(seed: u64) -> Floor {
    let random = &mut Random::new(seed);
    let grid = random_grid(random);
    let mut kinds = vec!["base:start", "base:gate"];
    kinds.extend(vec!["base:fish"; random.below(3) + 1]);
    kinds.extend(vec!["base:spikes"; random.below(3)]);
    match random.below(6) {
        0 => kinds.push("base:crate"),
        1 => kinds.extend(["base:switch", "base:door"]),
        _ => {}
    }
    let mut things = scatter(&kinds, &grid, random);
    things[1].set("count", Value::Int(random.between(0, 3).into()));
    Floor {
        grid,
        things,
        ..Floor::default()
    }
}

#[rstest::rstest]
#[case::a_shift_stops_a_crate_in_mid_fall(131, Cell::new(6, 4))]
#[case::the_same_with_down_north(483, Cell::new(5, 2))]
#[case::the_lowest_climb_passes_under_spikes(304, Cell::new(1, 5))]
fn the_solver_knows_the_rare_tricks_of_random_play(#[case] seed: u64, #[case] cell: Cell) {
    let report = solved(&sparse_floor(seed), &exhaustive());
    assert!(report.footings.contains_key(&cell));
}

#[test]
#[ignore = "takes over half an hour"]
fn random_play_on_a_thousand_floors_does_nothing_that_the_solver_ruled_out() {
    // On each of these, random play stands in a cell that the search misses.
    let known = [418, 427, 778, 903, 927, 939];
    assert_eq!(surprises(0..1000, 200_000), known);
}
