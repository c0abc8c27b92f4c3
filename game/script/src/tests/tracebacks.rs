//! The calls that lead to an error.

use rstest::rstest;

use super::*;

#[rstest]
#[case("error('no')", "script error: no")]
#[case(
    "level:entity(1)",
    "type error: `name` of entity is text, but was given a whole number"
)]
#[case(
    "while true do end",
    "budget error: scripts ran too long in one tick; is there an endless loop?"
)]
fn a_traceback_runs_through_modules_and_other_scripts(#[case] line: &str, #[case] cause: &str) {
    let logic = "local function poke()\nlevel:entity('dot'):call('hit')\nend
        return { on_init = function()\npoke()\nend }";
    let dot = "local sums = require('./sums')\nreturn { hit = function()\nsums.fail()\nend }";
    let placed = "{ type = 'test:dot', at = [3, 0], name = 'dot' },";
    let project = Project::new(logic, &[("dot", dot)], placed);
    project.write(
        "sums.luau",
        &format!("return {{ fail = function()\n{line}\nend }}"),
    );
    let problem = &project.load().err().unwrap()[0];
    let folder = format!("{}/", project.0.path().display());
    let calls = [
        "sums.luau:2 in fail",
        "dot.luau:3 in hit",
        "logic.luau:2 in poke",
        "logic.luau:5 in on_init",
    ];
    assert_eq!(
        format!("{problem:#}").replace(&folder, ""),
        format!("sums.luau:2: {cause}\n  at {}", calls.join("\n  at "))
    );
}
