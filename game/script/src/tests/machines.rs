use std::sync::Arc;

use engine::machine::Machine;
use rstest::rstest;

use super::*;

const CRAB: &str = r#"return {
    machine = "crab.machine",
    fields = { age = { type = "integer" } },
    on_update = function(self) self.age += 1 end,
    say = function(self) note(self.state, self.age) end,
}"#;
const MACHINE: &str = r#"parameters = [{ name = "age", type = "int" }]
actions = [{ name = "say" }]
states = [{ name = "young", enter = "say", exit = "say" }, { name = "old", enter = "say" }]
transitions = [{ from = "young", to = "old", when = "age >= 3" }]
"#;

fn crab(machine: &str) -> Project {
    let thing = "{ type = 'test:crab', at = [1, 1] }";
    let project = Project::new("return {}", &[("crab", &noting(CRAB))], thing);
    project.write("crab.machine", machine);
    project
}

#[test]
fn a_thing_runs_its_machine_on_its_fields_and_a_copy_of_the_level_keeps_its_state() {
    let mut level = crab(MACHINE).load().unwrap();
    run(&mut level, 2, Input::NONE);
    for mut level in [level.clone(), level] {
        run(&mut level, 9, Input::NONE);
        assert_eq!(notes(&level), "young 0 young 3 old 3");
    }
}

#[test]
fn a_draft_takes_the_place_of_the_file_which_is_watched() {
    let project = crab(MACHINE);
    let file = project.file("crab.machine");
    let floor = project.prepare().1;
    let draft = Machine::parse(&MACHINE.replace(">= 3", ">= 5")).unwrap();
    let base = Setup {
        draft_machines: Arc::new([(file.identity(), draft)].into()),
        ..Setup::default()
    };
    let prepared = crate::prepare(&base, &project.game(), 0, &floor);
    let mut level = prepared.load(&floor).unwrap();
    run(&mut level, 9, Input::NONE);
    assert!(notes(&level).ends_with("old 5") && prepared.files.contains(&file));
}

#[test]
fn a_machine_that_cannot_be_read_is_watched_until_it_is_mended() {
    let project = crab("states = [");
    let files = project.prepare().0.files;
    assert!(files.contains(&project.file("crab.machine")));
}

#[test]
fn the_machine_of_a_mods_type_is_watched_and_an_edit_to_it_noticed() {
    let project = crab(MACHINE);
    let mut kinds = rules::Kinds::clone(&rules::base_kinds());
    let kind = kinds.extend("shore:crab", engine::Kind::ENTITY).unwrap();
    crate::define(&mut kinds, kind, &project.file("crab.luau")).unwrap();
    let base = Setup {
        kinds: kinds.into(),
        ..Setup::default()
    };
    let mut game = project.game();
    game.types.clear();
    let files = crate::prepare(&base, &game, 1, &game.floor(1).unwrap()).files;
    assert!(files.contains(&project.file("crab.machine")));
    let watch = store::Watch::default();
    files.iter().for_each(|file| watch.add(file));
    watch.look();
    assert!(watch.take_changes().is_empty());
    project.write("crab.machine", &MACHINE.replace(">= 3", ">= 50"));
    watch.look();
    assert!(watch.take_changes().includes(&project.file("crab.machine")));
}

#[rstest]
#[case(
    "age",
    "aeg",
    "crab.machine:1: value error: test:crab has no field `aeg`"
)]
#[case(
    "say",
    "yell",
    "crab.machine:2: value error: test:crab has no function `yell`"
)]
#[case("age", "name", "crab.machine:1: type error: `name` is a whole number")]
#[case("to = \"old\"", "to = 'odl'", "crab.machine:4: unknown state `odl`")]
fn a_machine_that_does_not_fit_its_type_stops_the_launch(
    #[case] old: &str,
    #[case] new: &str,
    #[case] said: &str,
) {
    let failure = crab(&MACHINE.replace(old, new)).failure();
    assert!(failure.starts_with(said), "{failure}");
}
