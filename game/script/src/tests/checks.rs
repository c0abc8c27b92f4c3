//! What is found before a game is launched.

use rstest::rstest;

use super::*;

fn launch_problems(project: &Project) -> Vec<String> {
    let problems = crate::check_launch(&Setup::default(), &project.game());
    problems.iter().map(|each| project.says(each)).collect()
}

#[test]
fn every_problem_is_reported_at_once_with_its_file_and_line() {
    let types = [
        ("torn", "return {\n  fields = { size = 1 }\n  on_init = 3 }"),
        ("stray", "return {\n  extends = 'base:fsh' }"),
        ("lamp", "return { fields = { lit = false } }"),
    ];
    let things = "{ type = 'test:lamp', at = [1, 0], lit = 'yes' },
        { type = 'test:lmap', at = [1, 0] },
        { type = 'test:torn', at = [1, 0], size = 2 },";
    let project = Project::new("return {\n\n  on_inti = function() end }", &types, things);
    let problems = launch_problems(&project);
    let expected = [
        "torn.luau:3: syntax error: Expected ','",
        "stray.luau:2: value error: unknown type `base:fsh`; the nearest is `base:fish`",
        "logic.luau:3: value error: level logic has no hook `on_inti`; its hooks are on_init,",
        "one.floor:12: type error: `lit` is true or false, but was given text",
        "one.floor:13: unknown type `test:lmap`; the nearest is `test:lamp`",
    ];
    assert_eq!(problems.len(), expected.len(), "{problems:#?}");
    for (problem, start) in problems.iter().zip(expected) {
        assert!(problem.starts_with(start), "{problem}");
    }
    assert_eq!(project.load().err().unwrap().len(), expected.len());
}

#[rstest]
#[case(
    "fields = { a = { type = 'numbr' } }",
    "unknown field type `numbr`; did you mean `number`?"
)]
#[case(
    "fields = { a = { defualt = 1 } }",
    "unknown key `defualt`; did you mean `default`?"
)]
#[case(
    "fields = { a = { type = 'integer', default = 'x' } }",
    "type error: `a` is a whole number"
)]
#[case(
    "fields = { a = { default = 9, max = 3 } }",
    "`a` is a number from -100000 to 3, not `9`"
)]
#[case(
    "fields = { a = { min = 2, max = 1 } }",
    "`min` and then `max` lie between"
)]
#[case("fields = { a = { choices = {} } }", "a choice needs `choices`")]
#[case(
    "fields = { a = { period = 60, role = 'rule' } }",
    "`period` is 1 or more, on an integer with no `role`"
)]
#[case("fields = { facing = 1 }", "test:odd already has a field `facing`")]
#[case("fields = { remove = 1 }", "`remove` is taken")]
#[case("fields = { 'a' }", "`fields` is a table of names and their values")]
#[case("defaults = { facng = 'east' }", "the nearest is `facing`")]
#[case("extends = 'test:odd'", "test:odd extends itself")]
#[case(
    "on_update = true",
    "`on_update` is a function, but was given a boolean"
)]
#[case(
    "on_post_update = print",
    "an entity type has no hook `on_post_update`"
)]
#[case(
    "size = level:size()",
    "the level and the game can be reached only from a hook"
)]
fn a_bad_declaration_is_refused(#[case] entry: &str, #[case] says: &str) {
    let source = format!("return {{\n{entry},\n}}");
    let problems = launch_problems(&Project::new("return {}", &[("odd", &source)], ""));
    let is_it = |only: &String| only.starts_with("odd.luau:2: ") && only.contains(says);
    assert!(
        matches!(&problems[..], [only] if is_it(only)),
        "{problems:?}"
    );
}

#[test]
fn a_missing_script_is_blamed_on_the_line_that_names_it() {
    let project = Project::new("", &[("gone", "")], "");
    for name in ["logic.luau", "gone.luau"] {
        std::fs::remove_file(project.0.path().join(name)).unwrap();
    }
    let expected = [
        "my.game:4: the script gone.luau does not exist",
        "one.floor:2: the script logic.luau does not exist",
    ];
    assert_eq!(launch_problems(&project), expected);
}

#[rstest]
#[case::byte_order_mark_and_crlf("\u{feff}-- hello\r\nreturn {\r\n}\r\n")]
#[case::annotated("--!strict\nlocal logic: LevelLogic = { on_hit = function() end }\nreturn logic")]
fn a_script_as_people_save_it_is_accepted(#[case] source: &str) {
    assert_eq!(launch_problems(&Project::new(source, &[], "")), [""; 0]);
}

#[test]
fn preparing_again_reads_the_scripts_afresh_and_replaces_them() {
    let project = Project::new(&noting(&on_init("note(1)")), &[("lamp", "return {}")], "");
    let (first, floor) = project.prepare();
    assert!(first.files.contains(&project.file("lamp.luau")));
    project.write("logic.luau", &noting(&on_init("note(2)")));
    let again = crate::prepare(&first.setup, &project.game(), 0, &floor);
    assert_eq!(notes(&again.load(&floor).unwrap()), "2");
}

#[test]
fn a_floor_opened_by_itself_has_the_types_of_the_game_beside_it() {
    let things = "{ type = 'test:lamp', at = [1, 0] },";
    let project = Project::new("return {}", &[("lamp", "return {}")], things);
    let lone = Game::open(project.file("one.floor")).unwrap();
    assert_eq!(crate::check_launch(&Setup::default(), &lone), []);
    let setup = crate::prepare(&Setup::default(), &lone, 0, &lone.floor(0).unwrap()).setup;
    assert!(setup.kinds.kind("test:lamp").is_some());
}
