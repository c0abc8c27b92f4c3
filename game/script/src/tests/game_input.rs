//! The pointer and a game's own actions.

use rules::{Recording, Run};

use super::*;

const LOGIC: &str = "return { on_post_update = function()
    if level:pressed('click') then note(level:pointer()) note(level:pointer_on_screen('bottom')) end
    if level:held('sell') then note('sell', level:pressed('sell'), level:pointer() == nil) end
end }";
const INPUTS: &str = "130\n2 pointer:1.25:-2 screen:410:90:800:100 action:click\n2 action:sell\n";

fn project(controls: &str) -> Project {
    let project = Project::new(&noting(LOGIC), &[], "");
    project.write("my.game", &format!("floors = ['one.floor']\n{controls}"));
    project
}

#[test]
fn they_are_recorded_by_name_and_survive_a_rewind() {
    let start = project("pointer = true\nactions.sell = 'X'")
        .load()
        .unwrap();
    let controls = start.game_controls();
    let mut run = Run::new(start);
    let inputs = Recording::parse(INPUTS).unwrap();
    inputs
        .inputs_for(controls)
        .for_each(|input| run.tick(input));
    let whole = "1.25 -2 10 -10 sell true true sell false true";
    assert_eq!(notes(run.level()), whole);
    let kept = run.recording().unwrap();
    assert_eq!(kept.to_string(), format!("# format = 2\n{INPUTS}"));
    run.rewind_by(1);
    assert_eq!(notes(run.level()), "1.25 -2 10 -10 sell true true");

    let later = project("pointer = true\n[actions]\nbuy = 'B'\nsell = 'X'");
    assert_eq!(notes(&rules::replay(later.load().unwrap(), &kept)), whole);
}

#[test]
fn what_the_game_has_not_asked_for_is_named() {
    let said = project("pointer = true\nactions.sel = 'X'").failure();
    assert!(
        said.ends_with("unknown control `sell`; did you mean `sel`?"),
        "{said}"
    );
    let project = Project::new(&on_init("level:pointer()"), &[], "");
    assert!(project.failure().contains("write `pointer = true`"));
}
