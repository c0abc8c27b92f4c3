//! The scheduler, named events and area events.

use rstest::rstest;

use super::*;
use crate::world::scheduler::MOST_TICKS_CAUGHT_UP;
use crate::{Area, CallError, Direction};

const WORD: &[Value] = &[Value::Text(Text::new_static("heard"))];

fn hear(entity: Handle) -> Callback<'static> {
    Callback::method(entity, "hear").with(WORD)
}

/// Probes that all subscribe to `bang`.
fn audience<const N: usize>(tags: [&str; N]) -> (Yard, [Handle; N]) {
    let (mut world, all) = yard(tags);
    assert!(world.create_event("bang"));
    for entity in all {
        world.subscribe("bang", hear(entity)).unwrap();
    }
    (world, all)
}

#[test]
fn a_task_runs_as_often_as_it_was_last_set_to() {
    let (mut world, [a]) = yard(["a"]);
    for frequency in 1..=60 {
        world.set_periodic(hear(a), frequency, 0).unwrap();
        assert_eq!(ticked(&mut world, 60, "heard").len(), frequency as usize);
    }
}

#[test]
fn a_task_is_refused_with_the_reason() {
    let (mut world, [a]) = yard(["a"]);
    let five = [const { Value::Nil }; 5];
    let mut refusal = |task, frequency| world.set_periodic(task, frequency, 0).unwrap_err();
    assert_eq!(refusal(hear(a), 0), CallError::Frequency(0));
    assert_eq!(refusal(hear(a), 61), CallError::Frequency(61));
    let too_many = refusal(hear(a).with(&five), 1);
    assert_eq!(too_many, CallError::TooManyArguments(5));
    let unknown = refusal(Callback::free("hear"), 1);
    assert_eq!(unknown, CallError::UnknownFunction("hear".into()));
}

#[test]
fn due_tasks_run_highest_priority_first_with_their_arguments() {
    let (mut world, [a, b]) = yard(["a", "b"]);
    let four = [
        WORD[0].clone(),
        Value::Int(2),
        Value::Bool(true),
        Value::Nil,
    ];
    let free = Callback::free("note").with(&four);
    for (task, priority) in [(hear(a), -1), (hear(b), 5), (free, 0)] {
        world.set_periodic(task, 60, priority).unwrap();
    }
    let lines = ticked(&mut world, 1, "heard");
    assert_eq!(lines, ["b heard", "level heard,2,true,nil", "a heard"]);
}

#[rstest]
fn tasks_of_one_frequency_are_spread_evenly(#[values(1, 2, 7, 10, 25, 45)] frequency: u32) {
    let (mut world, all) = yard([""; 120]);
    for entity in all {
        world.set_periodic(hear(entity), frequency, 0).unwrap();
    }
    for _ in 0..60 {
        assert_eq!(ticked(&mut world, 1, "heard").len(), 2 * frequency as usize);
    }
}

#[test]
fn a_task_may_remove_itself_and_one_that_is_still_due() {
    let (mut world, [a, b]) = yard(["a", "b"]);
    let victim = [Value::Entity(b)];
    let silence = Callback::method(a, "silence").with(&victim);
    world.set_periodic(hear(b), 60, 0).unwrap();
    world.set_periodic(silence, 60, 1).unwrap();
    world.tick();
    assert_eq!(world.statistics().tasks_run, 1);
    assert_eq!(world.statistics().tasks, 0);
}

#[rstest]
#[case(12, 6)]
#[case(100_000, MOST_TICKS_CAUGHT_UP / 2)]
fn tasks_catch_up_after_a_stall_within_the_bound(#[case] missed: u32, #[case] calls: u32) {
    let (mut world, [a]) = yard(["a"]);
    world.set_periodic(hear(a), 30, 0).unwrap();
    world.catch_up(missed);
    assert_eq!(heard(&mut world, "heard").len(), calls as usize);
}

#[test]
fn tasks_and_subscriptions_go_with_their_entity() {
    let (mut world, [a]) = audience(["a"]);
    world.set_periodic(hear(a), 60, 0).unwrap();
    world.remove(a, Removal::Pool);
    assert_eq!(world.call_event("bang", &[]), Ok(0));
    world.tick();
    create(&mut world, "heir");
    assert_eq!(world.call_event("bang", &[]), Ok(0));
    assert!(ticked(&mut world, 2, "heard").is_empty());
    let left = world.statistics();
    assert_eq!((left.tasks, left.subscriptions), (0, 0));
}

#[test]
fn subscribers_get_their_own_arguments_and_then_the_events() {
    let (mut world, [a, _]) = audience(["a", "b"]);
    assert_eq!(world.call_event("bang", &[Value::Int(7)]), Ok(2));
    assert_eq!(heard(&mut world, ""), ["a heard,7", "b heard,7"]);
    assert_eq!(world.unsubscribe("bang", hear(a)), Ok(true));
    assert_eq!(world.unsubscribe("bang", hear(a)), Ok(false));
    assert_eq!(world.call_event("bang", &[]), Ok(1));
}

#[test]
fn a_disabled_event_keeps_its_subscribers_and_a_deleted_one_does_not() {
    let (mut world, _) = audience(["a"]);
    world.set_event_enabled("bang", false).unwrap();
    assert!(world.event_exists("bang") && !world.is_event_enabled("bang"));
    assert_eq!(world.call_event("bang", &[]), Ok(0));
    world.set_event_enabled("bang", true).unwrap();
    assert!(!world.create_event("bang"));
    assert_eq!(world.call_event("bang", &[]), Ok(1));
    world.delete_event("bang").unwrap();
    let unknown = Err(CallError::UnknownEvent("bang".into()));
    assert_eq!(world.call_event("bang", &[]), unknown);
    world.create_event("bang");
    assert_eq!(world.call_event("bang", &[]), Ok(0));
}

#[test]
fn a_handler_that_is_unsubscribed_before_its_turn_is_not_called() {
    let (mut world, [a]) = audience(["a"]);
    let late = create(&mut world, "late");
    let victim = [Value::Entity(late)];
    let silence = Callback::method(a, "silence").with(&victim);
    world.subscribe("bang", silence).unwrap();
    world.subscribe("bang", hear(late)).unwrap();
    world.call_event("bang", &[]).unwrap();
    assert_eq!(heard(&mut world, "heard"), ["a heard"]);
}

#[test]
fn an_event_that_sets_itself_off_stops_the_world() {
    let (mut world, [a]) = audience(["a"]);
    let echo = Callback::method(a, "echo");
    world.subscribe("bang", echo).unwrap();
    world.call_event("bang", &[]).unwrap();
    assert!(world.fault().unwrap().cause.starts_with("event flood"));
    assert!(ticked(&mut world, 1, "update").is_empty());
}

#[rstest]
#[case(Area::Box { min: at(1, -1), max: at(2, 0) }, "bc")]
#[case(Area::Sphere { centre: at(3, 1), radius: Fixed::ratio(3, 2) }, "cde")]
#[case(Area::Sphere { centre: at(3, 1), radius: Fixed::ONE }, "d")]
#[case(Area::sight(at(1, 2), Direction::North, Fixed::ONE, Fixed::ONE * 5, Fixed::HALF), "abc")]
#[case(Area::sight(at(1, 2), Direction::South, Fixed::ONE, Fixed::ONE * 5, Fixed::HALF), "")]
fn an_area_event_reaches_only_the_subscribers_in_it(#[case] area: Area, #[case] reached: &str) {
    let (mut world, _) = audience(["a", "b", "c", "d", "e"]);
    let deaf = create(&mut world, "deaf");
    world.place(deaf, at(2, 0));
    world.call_area_event("bang", area, &[]).unwrap();
    let tags = heard(&mut world, "heard").concat().replace(" heard", "");
    assert_eq!((tags.as_str(), world.areas()), (reached, &[area][..]));
}
