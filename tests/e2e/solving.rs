//! The solver through the commands: solve, check and generate.

use rstest::rstest;

use crate::sandbox::{Ran, Sandbox, repository};

/// A sandbox with a solvable floor that needs shifting, and its unsolvable twin.
fn twins() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, fixture) in [("yes.floor", "1-00a"), ("no.floor", "1-00b")] {
        let fixture = repository(&format!("tests/fixtures/verdicts/{fixture}.floor"));
        sandbox.write(name, std::fs::read(fixture).unwrap());
    }
    sandbox
}

#[test]
fn a_written_solution_wins_its_replay() {
    let sandbox = twins();
    let solved = sandbox
        .run("solve yes.floor --out way.inputs --json")
        .exits(0)
        .json();
    let replayed = sandbox
        .run("replay yes.floor way.inputs --json")
        .exits(0)
        .json();
    assert_eq!(solved["verdict"], "solved");
    assert_eq!(solved["optimal"], true);
    assert!(solved["shifts"].as_u64() > Some(0));
    assert_eq!(solved["ticks"], replayed["ticks"]);
}

/// The first release called each of these unsolvable.
#[rstest]
#[case::enter_on_the_way_to_death("gate-over-spikes")]
#[case::enter_on_a_move_that_never_lands("gate-in-current")]
#[case::a_move_of_an_edited_machine("double-jump/wall")]
#[case::input_that_a_script_reads_in_the_air("dash/gap")]
fn a_floor_that_a_recording_wins_is_solved(#[case] name: &str) {
    let sandbox = Sandbox::new();
    let file = |extension| repository(&format!("tests/fixtures/winnable/{name}.{extension}"));
    let run = |args: &[&str]| Ran::of(sandbox.command(args).arg(file("floor"))).exits(0);
    Ran::of(
        sandbox
            .command(&["replay"])
            .args([file("floor"), file("inputs")]),
    )
    .exits(0);
    assert_eq!(
        run(&["solve", "--first", "--json"]).json()["verdict"],
        "solved"
    );
}

#[rstest]
fn a_busy_floor_has_a_first_win_that_is_not_called_optimal(
    #[values("crates-8", "fish-16", "fish-24", "lifts-2")] name: &str,
) {
    let sandbox = Sandbox::new();
    let floor = std::fs::read(repository(&format!("tests/fixtures/busy/{name}.floor")));
    sandbox.write("a.floor", floor.unwrap());
    let solved = sandbox
        .run("solve a.floor --first --out a.inputs --json")
        .exits(0)
        .json();
    assert_eq!(solved["optimal"], false);
    sandbox.run("replay a.floor a.inputs").exits(0);
}

#[rstest]
#[case("no.floor", "unsolvable")]
#[case("yes.floor --without shift", "unsolvable")]
#[case("yes.floor --without fish", "unsolvable")]
#[case("yes.floor --collect base:pearl", "unsolvable")]
#[case("yes.floor --seconds 0", "unknown")]
fn no_solution_is_a_clean_no_and_writes_nothing(#[case] arguments: &str, #[case] verdict: &str) {
    let sandbox = twins();
    let ran = sandbox.run(&format!("solve {arguments} --out way.inputs --json"));
    assert_eq!(ran.exits(1).json()["verdict"], verdict);
    assert!(!sandbox.path("way.inputs").exists());
}

#[rstest]
#[case("--without base:start", "no start")]
#[case("--without base:gate", "no gate")]
#[case("--without fsh", "base:fish")]
#[case("--seconds=-1", "0 or more")]
fn what_cannot_be_solved_for_is_bad_input(#[case] flag: &str, #[case] cause: &str) {
    twins()
        .run(&format!("solve yes.floor {flag}"))
        .exits(2)
        .says(cause);
}

#[test]
fn check_solves_each_floor_and_finds_fault_with_an_unsolvable_one() {
    let sandbox = twins();
    sandbox.write(
        "both.game",
        "format = 1\nname = \"Both\"\nfloors = [\"yes.floor\", \"no.floor\"]\n",
    );
    let checked = sandbox.run("check both.game --json").exits(1).json();
    assert!(checked["floors"][0]["moves"].as_u64() > Some(0));
    assert!(checked["floors"][1]["moves"].is_null());
    assert_eq!(checked["problems"].as_array().unwrap().len(), 1);
}

#[test]
fn generate_repeats_itself_and_spares_a_floor_that_was_edited() {
    let sandbox = Sandbox::new();
    let generate =
        || sandbox.run("generate --seed 3 --count 2 --size 10x6 --difficulty 1 --out made --json");
    let made = generate().exits(0).json();
    assert_eq!(made, generate().exits(0).json());
    let last = made["floors"][1].as_str().unwrap();
    sandbox.run(&format!("check {last}")).exits(0);

    let edited = sandbox.read(last) + "# mine\n";
    sandbox.write(last, &edited);
    generate().exits(2).says("already here");
    assert_eq!(sandbox.read(last), edited);
}
