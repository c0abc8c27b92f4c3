//! Holds the move set to account: whatever random play achieves, the solver must have foreseen.

use engine::{Cell, Random, Value};
use rayon::prelude::*;
use rules::{Colour, Control, Floor, Grid, Input, Level, Outcome, Setup, Thing};

use super::solved;
use crate::{Options, Verdict};

/// Patches of colour, with fish, spikes and now and then a crate or a door.
fn random_floor(seed: u64) -> Floor {
    let random = &mut Random::new(seed);
    let (width, height) = (random.between(8, 14), random.between(6, 9));
    let mut grid = Grid::from_fn(width, height, |cell| {
        if cell.y < height / 2 {
            Colour::White
        } else {
            Colour::Black
        }
    });
    let anywhere = |random: &mut Random| {
        Cell::new(random.between(0, width - 1), random.between(0, height - 1))
    };
    for _ in 0..random.between(10, 30) {
        let patch =
            engine::CellRect::sized(anywhere(random), random.between(1, 3), random.between(1, 2));
        let colour = Colour::ALL[random.below(5) % 3];
        patch.cells().for_each(|cell| grid.set(cell, colour));
    }
    let mut kinds = vec!["base:start", "base:gate"];
    kinds.extend(vec!["base:fish"; random.below(3) + 1]);
    kinds.extend(vec!["base:spikes"; random.below(3)]);
    kinds.extend_from_slice(
        [
            &["base:crate"][..],
            &["base:switch", "base:door"],
            &[],
            &[],
            &[],
            &[],
        ][random.below(6)],
    );
    let mut things: Vec<Thing> = Vec::new();
    for kind in kinds {
        let is_free = |cell: &Cell| {
            grid.get(*cell) != Colour::Stone && things.iter().all(|thing| thing.at != *cell)
        };
        let at = std::iter::repeat_with(|| anywhere(random))
            .find(is_free)
            .unwrap();
        things.push(Thing::new(kind, at));
    }
    things[1].set("count", Value::Int(random.between(0, 3).into()));
    Floor {
        grid,
        things,
        ..Floor::default()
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

/// What random play did that the solver said could not be done, if anything.
fn surprise(seed: u64, ticks: u32) -> Option<String> {
    let floor = random_floor(seed);
    let report = solved(
        &floor,
        &Options {
            exhaustive: true,
            ..Options::default()
        },
    );
    assert_ne!(report.verdict, Verdict::Unknown, "floor {seed}");
    let start = Level::load(&floor, &Setup::default()).unwrap();
    let (mut level, random) = (start.clone(), &mut Random::new(!seed));
    let (mut input, mut held_for) = (Input::NONE, 0);
    let mut recording = rules::Recording::default();
    for _ in 0..ticks {
        if held_for == 0 {
            (input, held_for) = (random_input(random), random.between(1, 14));
        }
        held_for -= 1;
        level.tick(&[input]);
        recording.push(input);
        let diver = level.diver(0)?;
        let is_supported =
            diver.grounded && level.terrain().colour(diver.cell.step(diver.down)) != diver.open;
        let is_surprise = match level.outcome() {
            Outcome::Won => report.verdict == Verdict::Unsolvable,
            // A shift into spikes ends in death, but only once it is over.
            Outcome::Playing if diver.state == rules::DiverState::Shifting => false,
            Outcome::Playing => is_supported && !report.footings.contains_key(&diver.cell),
            Outcome::Died => false,
        };
        if is_surprise {
            let (outcome, text) = (level.outcome(), floor.to_text().unwrap());
            return Some(format!(
                "floor {seed}: {outcome:?} in {}\n{text}\n{recording}",
                diver.cell
            ));
        }
        // Most floors have pits with no way out, so no life lasts long.
        if level.outcome() != Outcome::Playing || random.one_in(3000) {
            level.clone_from(&start);
            recording = rules::Recording::default();
        }
    }
    None
}

fn assert_no_surprises(floors: u64, ticks: u32) {
    let surprises: Vec<_> = (0..floors)
        .into_par_iter()
        .filter_map(|seed| surprise(seed, ticks))
        .collect();
    assert!(
        surprises.is_empty(),
        "{} floors\n{}",
        surprises.len(),
        surprises.join("\n")
    );
}

#[test]
fn random_play_does_nothing_that_the_solver_ruled_out() {
    assert_no_surprises(24, 100_000);
}

#[rstest::rstest]
#[case::a_shift_stops_a_crate_in_mid_fall(131, Cell::new(6, 4))]
#[case::the_same_with_down_north(483, Cell::new(5, 2))]
#[case::the_lowest_climb_passes_under_spikes(304, Cell::new(1, 5))]
fn the_solver_knows_the_rare_tricks_of_random_play(#[case] seed: u64, #[case] cell: Cell) {
    let report = solved(
        &random_floor(seed),
        &Options {
            exhaustive: true,
            ..Options::default()
        },
    );
    assert!(report.footings.contains_key(&cell));
}

#[test]
#[ignore = "takes minutes"]
fn a_billion_ticks_of_random_play_do_nothing_that_the_solver_ruled_out() {
    assert_no_surprises(500, 2_000_000);
}
