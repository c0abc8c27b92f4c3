//! `analyse`, and what `check` makes of an intended way.

use serde_json::{Value as Json, json};

use crate::sandbox::{Sandbox, repository};

/// The switch opens the door to the gate. The crate and the second fish are only decoration, and
/// the pit at the left cannot be climbed out of.
const DOOR: &str = r#"format = 1
features = ["base:switch"]
grid = """
.......X...
...........
.XXXXXXXXXX
.XXXXXXXXXX
"""
things = [
  { type = "base:start", at = [2, 1] },
  { type = "base:switch", at = [3, 1] },
  { type = "base:fish", at = [5, 1] },
  { type = "base:door", at = [7, 1] },
  { type = "base:gate", at = [8, 1], count = 1 },
  { type = "base:crate", at = [10, 1] },
]
"#;

/// The gate is round a wall that can be climbed, or passed under with two shifts.
const WALL: &str = r#"format = 1
grid = """
.......
.......
...X...
#######
"""
things = [
  { type = "base:start", at = [0, 2] },
  { type = "base:gate", at = [6, 2], count = 0 },
]
"#;
const UNDER_THE_WALL: &str = "intended = '5; 1 shift; 30; 90 left; 10; 1 shift; 30; 1 enter'\ngrid";

fn analysed(text: &str, flags: &str) -> Json {
    let sandbox = Sandbox::new();
    sandbox.write("a.floor", text);
    sandbox
        .run(&format!("analyse a.floor --json {flags}"))
        .json()
}

fn roles(analysis: &Json) -> Vec<String> {
    let things = analysis["things"].as_array().unwrap().iter();
    let word = |it: &Json| it.as_str().unwrap().to_owned();
    things
        .map(|it| word(&it["type"]) + " " + &word(&it["role"]))
        .collect()
}

#[test]
fn each_thing_but_start_and_gate_has_its_role() {
    let analysis = analysed(DOOR, "");
    let expected = [
        "base:switch needed",
        "base:fish needed",
        "base:door unused",
        "base:crate unused",
    ];
    assert_eq!(roles(&analysis), expected);
    assert_eq!(analysis["things"][0]["at"], json!([3, 1]));
    assert_eq!(analysis["solutions"], 1);
    assert_eq!(analysis["complete"], true);
}

#[test]
fn a_thing_that_changes_par_helps_or_hinders() {
    let high = WALL.replace(".......\n...X", "...X...\n...X");
    let step = high.replace("0 },\n]", "0 },\n{ type = 'base:crate', at = [2, 2] }]");
    assert_eq!(roles(&analysed(&step, "")), ["base:crate helps"]);
    let shut = WALL.replace(".......\n.......", "...X...\n.......");
    let shut = shut.replace("0 },\n]", "0 },\n{ type = 'base:door', at = [3, 1] }]");
    assert_eq!(roles(&analysed(&shut, "")), ["base:door hinders"]);
}

#[test]
fn dead_ends_are_found_where_they_begin() {
    let analysis = analysed(DOOR, "");
    let share = analysis["dead_ends"].as_f64().unwrap();
    assert!(0.0 < share && share < 1.0, "{share}");
    assert_eq!(analysis["losing_moves"][0]["cells"][0], json!([0, 3]));
    assert_eq!(analysed(WALL, "")["dead_ends"], 0.0);
    assert_eq!(
        analysed(&DOOR.replace("count = 1", "count = 2"), "")["dead_ends"],
        1.0
    );
}

#[test]
fn ways_differ_by_the_fish_that_they_fetch_and_not_by_their_steps() {
    let either = "grid = '''\n.............\nXXXXXXXXXXXXX\n'''\nthings = [
        { type = 'base:fish', at = [0, 0] }, { type = 'base:start', at = [5, 0] },
        { type = 'base:gate', at = [6, 0], count = 1 }, { type = 'base:fish', at = [12, 0] }]";
    assert_eq!(analysed(either, "")["solutions"], 2);
}

#[test]
fn a_mods_thing_has_a_role_with_no_support_from_it() {
    let sandbox = Sandbox::new();
    let lever = "return { fields = { on = { default = false, role = 'rule' } },
        declares = { powers = { channel = 1, when = 'on' }, acts_on = { use = 'pull' } },
        pull = function(me) me.on = true end }";
    sandbox.write("lever.luau", lever);
    sandbox.write(
        "my.game",
        "floors = ['a.floor']\ntypes = { 'my:lever' = 'lever.luau' }",
    );
    sandbox.write("a.floor", DOOR.replace("base:switch", "my:lever"));
    let analysis = sandbox.run("analyse a.floor --json").exits(0).json();
    assert_eq!(roles(&analysis)[0], "my:lever needed");
}

#[test]
fn an_analysis_that_a_budget_cuts_short_says_so() {
    let busy = std::fs::read_to_string(repository("tests/fixtures/busy/fish-24.floor"));
    let analysis = analysed(&busy.unwrap(), "--memory 1");
    assert_eq!(analysis["complete"], false);
    assert_eq!(analysis["cut_short"], "memory ran out");
    assert_eq!(roles(&analysis).len(), 24);
}

#[test]
fn the_graph_is_drawn_as_a_picture() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.floor", DOOR)
        .run("analyse a.floor --out a.png")
        .exits(0);
    let file = std::fs::File::open(sandbox.path("a.png")).unwrap();
    let picture = png::Decoder::new(file).read_info().unwrap();
    assert!(picture.info().width >= 640);
}

#[test]
fn check_warns_of_a_way_that_is_shorter_than_the_intended_one() {
    let sandbox = Sandbox::new();
    let meant = WALL.replace("grid", UNDER_THE_WALL);
    sandbox.write("low.floor", &meant);
    sandbox.write(
        "high.floor",
        meant.replace(".......\n...X", "...X...\n...X"),
    );
    let warnings =
        |file| sandbox.run(&format!("check {file} --json")).exits(0).json()["warnings"].take();
    assert!(
        warnings("low.floor")
            .to_string()
            .contains("a shortcut takes 0 shifts")
    );
    assert_eq!(warnings("high.floor"), json!([]));
}

#[test]
fn check_warns_of_a_way_that_leaves_out_a_featured_thing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.floor", DOOR);
    let way = sandbox.run("analyse a.floor --json").json()["ways"][0]["inputs"].take();
    let open_above = DOOR
        .replace(".......X...\n", "...........\n...........\n")
        .replace(", 1]", ", 2]");
    sandbox.write(
        "a.floor",
        open_above.replace("grid", &format!("intended = {way}\ngrid")),
    );
    let checked = sandbox.run("check a.floor --json").exits(0).json();
    assert!(
        checked["warnings"]
            .to_string()
            .contains("leaves out base:switch"),
        "{checked}"
    );
}

#[test]
fn each_aim_has_edits_that_serve_it() {
    let best = |text: &str| {
        let found = analysed(text, "--suggest --seconds 600")["suggestions"].take();
        (
            found["aim"].as_str().unwrap().to_owned(),
            found["edits"][0].clone(),
        )
    };
    let (aim, edit) = best(&WALL.replace("count = 0", "count = 1"));
    assert_eq!(
        (&*aim, &edit["field"], &edit["value"]),
        ("solvable", &json!("count"), &json!(0))
    );
    let (aim, edit) = best(WALL);
    assert!(
        aim == "deeper" && edit["way"]["shifts"].as_u64() > Some(0),
        "{edit}"
    );
    let (aim, edit) = best(&WALL.replace("grid", UNDER_THE_WALL));
    assert_eq!(
        (&*aim, &edit["shortcuts_left"]),
        ("close_shortcut", &json!(0))
    );
}
