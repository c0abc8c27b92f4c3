use std::path::Path;
use std::time::Duration;

use engine::{Cell, Fixed, Value};
use rstest::rstest;
use rules::{Animation, Colour, Floor, Grid, Key, Level, Outcome, Repeat, Setup, Thing};

use super::{floor, solved};
use crate::{Options, Reason, Verdict, Without, solve};

fn without(kind: &str) -> Options {
    Options::default().without(Without::Things(kind.into()))
}

#[test]
fn every_floor_of_known_verdict_gets_it() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/verdicts");
    let table = std::fs::read_to_string(folder.join("verdicts.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    assert_eq!(rows.len(), 12);
    for row in rows {
        let floor = Floor::parse(&std::fs::read_to_string(folder.join(row[0])).unwrap()).unwrap();
        assert_eq!(
            solved(&floor, &Options::default()).verdict.name(),
            row[1],
            "{}",
            row[0]
        );
        let unshifted = solved(&floor, &Options::default().without(Without::Shift));
        assert_eq!(unshifted.verdict.name(), row[2], "{} without shift", row[0]);
    }
}

#[rstest]
#[case::a_crate_is_a_step("base:crate", &["......G", "......X", ".S.c..X", "XXXXXXX"], 0)]
#[case::a_switch_opens_a_door("base:switch", &["sS.D.G"], 0)]
#[case::a_switch_is_thrown_in_mid_air("base:switch", &["s..X..", ".S.D.G"], 0)]
#[case::a_crate_holds_a_plate("base:crate", &["_c.S...D.G"], 0)]
#[case::a_net_leaves_a_fish_behind("base:net", &["Sfn..G"], 0)]
#[case::a_pike_eats_the_spare_fish("base:pike", &["pSfff.G"], 1)]
#[case::a_bell_calls_through_a_wall("base:bell", &["fXbS..G"], 1)]
#[case::a_fan_lifts_the_diver("base:fan", &["...G", "...X", "...X", "S.FX"], 0)]
fn a_floor_is_solved_with_its_thing_and_not_without(
    #[case] kind: &str,
    #[case] rows: &[&str],
    #[case] count: i64,
) {
    let floor = floor(rows, count);
    let way = solved(&floor, &Options::default()).solution.unwrap();
    let replayed = rules::replay(Level::load(&floor, &Setup::default()).unwrap(), &way.inputs);
    assert_eq!(replayed.outcome(), Outcome::Won);
    assert_eq!(solved(&floor, &without(kind)).verdict, Verdict::Unsolvable);
}

#[test]
fn the_diver_rides_a_lift() {
    let mut floor = floor(
        &[
            "............",
            "S..........G",
            "XL.........X",
            "X^^^^^^^^^^X",
        ],
        0,
    );
    let key = |time, value| Key {
        time: Fixed::from_int(time),
        value: Fixed::from_int(value),
        ..Key::default()
    };
    floor.animations.push(Animation {
        thing: "lift".into(),
        path: "transform.position.x".into(),
        keys: vec![key(0, 9), key(2, 1)],
        repeat: Repeat::PingPong,
        ..Animation::default()
    });
    let way = solved(&floor, &Options::default()).solution.unwrap();
    assert_eq!(way.tight_moves(), 0);
    assert_eq!(
        solved(&floor, &without("base:lift")).verdict,
        Verdict::Unsolvable
    );
}

#[rstest]
#[case::three(&[".......", ".S...G.", "XX^^^XX"], Verdict::Solved)]
#[case::four(&["........", "........", ".S....G.", "XX^^^^XX"], Verdict::Unsolvable)]
fn a_gap_of_three_is_an_easy_jump_and_four_is_none(
    #[case] rows: &[&str],
    #[case] verdict: Verdict,
) {
    let rows = [&rows[..1], rows].concat();
    let forgiving = Options {
        allow_tight: false,
        ..Options::default()
    };
    let options = if verdict == Verdict::Solved {
        forgiving
    } else {
        Options::default()
    };
    assert_eq!(solved(&floor(&rows, 0), &options).verdict, verdict);
}

#[test]
fn a_tight_move_is_used_only_when_nothing_else_wins() {
    // A gap of two under a low ceiling, which cuts the jump short.
    let floor = floor(&[".S..G.", "XX^^XX"], 0);
    assert!(
        solved(&floor, &Options::default())
            .solution
            .unwrap()
            .tight_moves()
            > 0
    );
    let forgiving = Options {
        allow_tight: false,
        ..Options::default()
    };
    assert_eq!(solved(&floor, &forgiving).verdict, Verdict::Unsolvable);
}

#[rstest]
#[case(&["S.X.G"], 0, Reason::GateOutOfReach)]
#[case(&["fS.f..G"], 3, Reason::Counts(vec![1, 2]))]
fn an_unsolvable_floor_says_what_is_known(
    #[case] rows: &[&str],
    #[case] count: i64,
    #[case] reason: Reason,
) {
    assert_eq!(
        solved(&floor(rows, count), &Options::default()).reason,
        Some(reason)
    );
}

#[test]
fn collecting_takes_the_long_way_or_says_that_there_is_none() {
    let collect = Options {
        collect: Some("base:pearl".into()),
        ..Options::default()
    };
    let reachable = floor(&["o..SG"], 0);
    let way = solved(&reachable, &collect).solution.unwrap();
    let level = rules::replay(
        Level::load(&reachable, &Setup::default()).unwrap(),
        &way.inputs,
    );
    assert_eq!((level.outcome(), level.pearls()), (Outcome::Won, (1, 1)));
    assert_eq!(
        solved(&floor(&["oX.SG"], 0), &collect).reason,
        Some(Reason::NothingCollected)
    );
}

#[test]
fn the_solution_has_the_fewest_shifts_even_if_it_is_longer() {
    // Under the wall is short, and takes two shifts. Up the far steps and over it takes none.
    let rows = [
        "..................",
        "..................",
        "....XXXXXXXXXXXX..",
        ".X.............X..",
        ".XX...........SXG.",
        "XXXXXXXXXXXXXX###X",
    ];
    let mut floor = floor(&rows, 0);
    let round = solved(&floor, &Options::default()).solution.unwrap();
    floor.grid.set(Cell::new(4, 0), Colour::Stone);
    floor.grid.set(Cell::new(4, 1), Colour::Stone);
    let under = solved(&floor, &Options::default()).solution.unwrap();
    assert_eq!((round.shifts, under.shifts), (0, 2));
    assert!(round.moves() > under.moves());
}

#[test]
fn a_cell_stood_in_with_another_down_is_another_state() {
    // With down east the diver walks up the wall, from a corner that it also stands in upright.
    let mut floor = floor(&["....G", ".....", ".....", ".....", "S...."], 0);
    let arrow = Thing::new("base:arrow", Cell::new(2, 4));
    floor.things.push(arrow.with("facing", Value::text("east")));
    let [fast, plain] = [true, false].map(|shortcuts| {
        solved(
            &floor,
            &Options {
                shortcuts,
                exhaustive: true,
                ..Options::default()
            },
        )
    });
    assert_eq!(
        (fast.verdict, &fast.footings),
        (Verdict::Solved, &plain.footings)
    );
    // Beside one for each cell, there are the start, the win, and the corner once more.
    assert!(fast.states >= fast.footings.len() + 3);
}

#[test]
fn level_ground_is_walked_and_not_hopped() {
    let way = solved(
        &floor(&["..........", "..........", "S...f....G"], 1),
        &Options::default(),
    )
    .solution
    .unwrap();
    assert!(
        way.inputs
            .inputs()
            .all(|input| !input.holds(rules::Control::Jump))
    );
}

#[test]
fn like_fish_are_interchangeable() {
    let floor = floor(&["......", "......", "fSf..G", "######"], 9);
    let folded = solved(&floor, &Options::default());
    let apart = solved(
        &floor,
        &Options {
            shortcuts: false,
            ..Options::default()
        },
    );
    assert_eq!(
        (&folded.reason, &folded.footings),
        (&apart.reason, &apart.footings)
    );
    assert!(folded.states < apart.states);
}

#[rstest]
#[case(&["..G"], "no start")]
#[case(&["S.."], "no gate")]
fn a_missing_start_or_gate_is_named(#[case] rows: &[&str], #[case] message: &str) {
    let problems = solve(&floor(rows, 0), &Setup::default(), &Options::default()).unwrap_err();
    assert!(problems[0].cause.contains(message), "{problems:?}");
}

#[rstest]
#[case(Options { time: Some(Duration::ZERO), ..Options::default() }, Reason::OutOfTime)]
#[case(Options { memory: 1, ..Options::default() }, Reason::OutOfMemory)]
#[case(Options { states: 3, ..Options::default() }, Reason::OutOfStates)]
fn running_out_is_unknown_and_never_unsolvable(#[case] options: Options, #[case] reason: Reason) {
    let grid = Grid::from_fn(1024, 1024, |cell| {
        if cell.y < 1000 {
            Colour::White
        } else {
            Colour::Black
        }
    });
    let gate = Thing::new("base:gate", Cell::new(1000, 999)).with("count", Value::Int(1));
    let things = vec![Thing::new("base:start", Cell::new(1, 999)), gate];
    let report = solved(
        &Floor {
            grid,
            things,
            ..Floor::default()
        },
        &options,
    );
    assert_eq!(
        (report.verdict, report.reason),
        (Verdict::Unknown, Some(reason))
    );
}
