//! Menus, and the ways out of a level that they lead to.

use rstest::rstest;
use rules::{Exit, Outcome, Recording, Run};

use super::*;

fn project(menu: &str) -> Project {
    let logic = format!(
        "return {{ on_init = function() level:show_menu({menu}, 'chosen', 'own') end,
        chosen = function(_, item, own) note(tostring(item), own, level:has_menu(), level:ticks())
            if item == 3 then level:give_up(1) end end }}"
    );
    Project::new(&noting(&logic), &[], "")
}

#[rstest]
#[case("", "9\n1 button:101", "1 own false 0")]
#[case("pause = false,", "9\n1 button:101", "1 own false 10")]
#[case("", "1 button:102\n1 button:100\n1 button:104", "")]
#[case("cancel = true,", "1 button:100", "nil own false 0")]
fn only_what_is_offered_answers_a_menu(
    #[case] keys: &str,
    #[case] inputs: &str,
    #[case] noted: &str,
) {
    let menu = format!("{{ {keys} items = {{ 'a', {{ label = 'b', enabled = false }}, 3 }} }}");
    let level = project(&menu).load().unwrap();
    let level = rules::replay(level, &Recording::parse(inputs).unwrap());
    assert_eq!(notes(&level), noted);
    assert_eq!(level.menu().is_some(), noted.is_empty());
}

#[test]
fn giving_up_is_no_win_and_time_does_not_run_back() {
    let mut run = Run::new(project("{ items = { 1, 2, 3 } }").load().unwrap());
    let inputs = Recording::parse("50\n1 button:103\n100").unwrap();
    inputs.inputs().for_each(|input| run.tick(input));
    let level = run.level();
    assert_eq!(
        (level.outcome(), level.exit()),
        (Outcome::Died, Some(Exit::Floor(1)))
    );
    run.rewind_by(1);
    assert!(run.level().menu().is_some());
}

#[rstest]
#[case("{ itmes = { 'a' } }", "did you mean `items`?")]
#[case("{ title = 'a' }", "1 to 10 `items`")]
#[case("{ items = { true } }", "an item that is not text is a record")]
#[case("{ items = { 'a' }, cancel = 1 }", "`cancel` is true or false")]
fn a_mistake_in_a_menu_is_named(#[case] menu: &str, #[case] cause: &str) {
    let said = project(menu).failure();
    assert!(said.contains(cause), "{said}");
}
