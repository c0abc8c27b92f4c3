//! What runs when: loading, the parts of a tick, groups and update orders.

use rstest::rstest;

use super::*;

#[test]
fn loading_sets_every_field_before_any_init_and_inits_the_level_last() {
    let mut loading = World::load(registry(), Log::default(), &[]);
    let probe = kind(loading.world(), "probe");
    let entities = [0, 1].map(|x| loading.add(probe, at(x, 0)).unwrap());
    for (entity, tag) in entities.into_iter().zip(["a", "b"]) {
        loading.set(entity, "tag", &Value::text(tag)).unwrap();
    }
    assert!(loading.world().state.0.is_empty());
    let mut world = loading.finish();
    assert_eq!(heard(&mut world, ""), ["a init", "b init", "level Init"]);
    assert_eq!(world.statistics().groups, [2, 2, 2]);
}

#[test]
fn a_tick_runs_tasks_removals_joins_updates_and_flushes_in_that_order() {
    let (mut world, [a, gone]) = yard(["a", "gone"]);
    let task = [Value::text("task")];
    let hear = Callback::method(a, "hear").with(&task);
    world.set_periodic(hear, 60, 0).unwrap();
    world.remove(gone, Removal::Drop);
    create(&mut world, "new");
    let expected = [
        "new init",
        "a task",
        "gone shutdown",
        "level PreUpdate",
        "a update",
        "new update",
        "level PostUpdate",
        "a flush",
        "new flush",
        "level Flush",
    ];
    assert_eq!(ticked(&mut world, 1, ""), expected);
    assert_eq!(drawn(&world), ["a", "new", "level"]);
}

#[test]
fn update_order_orders_update_flush_and_render() {
    let (mut world, [a, b, _]) = yard(["a", "b", "c"]);
    assert_eq!(world.order(a), Some(0));
    world.set_order(a, 200);
    world.set_path(b, "update_order", &Value::Int(5)).unwrap();
    assert_eq!(world.order(a), Some(crate::LAST_ORDER));
    let updates = ticked(&mut world, 1, "update");
    assert_eq!(updates, ["c update", "b update", "a update"]);
    let flushes = ticked(&mut world, 1, "flush");
    assert_eq!(flushes, ["c flush", "b flush", "a flush"]);
    assert_eq!(drawn(&world), ["c", "b", "a", "level"]);
}

#[rstest]
#[case::leaves_before_its_turn("sleep", &["a", "c"], &["a", "c"])]
#[case::removed_before_its_turn("remove", &["a", "c"], &["a", "c"])]
#[case::reordered_runs_once("delay", &["a", "b", "c"], &["a", "c", "b"])]
#[case::created_waits_a_tick("create", &["a", "b", "c"], &["a", "b", "c", "new"])]
fn a_group_may_change_in_the_middle_of_its_turn(
    #[case] deed: &str,
    #[case] this_tick: &[&str],
    #[case] next_tick: &[&str],
) {
    let (mut world, [a, b, _]) = yard(["a", "b", "c"]);
    plan(&mut world, a, deed, b);
    for tags in [this_tick, next_tick] {
        let expected: Vec<_> = tags.iter().map(|tag| format!("{tag} update")).collect();
        assert_eq!(ticked(&mut world, 1, "update"), expected);
    }
}

#[test]
fn an_entity_that_joins_before_its_turn_is_updated_on_that_tick() {
    let (mut world, [a, b]) = yard(["a", "b"]);
    world.set_group(b, Group::Updateable, false);
    plan(&mut world, a, "wake", b);
    assert_eq!(ticked(&mut world, 1, "update"), ["a update", "b update"]);
}

#[test]
fn the_three_groups_are_apart() {
    let (mut world, [a, b, c]) = yard(["a", "b", "c"]);
    for (entity, group) in [a, b, c].into_iter().zip(Group::ALL) {
        world.set_group(entity, group, false);
    }
    assert_eq!(ticked(&mut world, 1, "update"), ["b update", "c update"]);
    assert_eq!(ticked(&mut world, 1, "flush"), ["a flush", "c flush"]);
    assert_eq!(drawn(&world), ["a", "b", "level"]);
}

#[test]
fn a_table_that_appears_during_a_turn_makes_no_other_run_twice() {
    let (mut world, [late]) = yard(["late"]);
    let gauge = world.create(kind(&world, "gauge"), at(0, 0)).unwrap();
    world.remove(late, Removal::Drop);
    world.set_order(gauge, 3);
    plan(&mut world, gauge, "create", gauge);
    assert_eq!(ticked(&mut world, 1, "update"), [" update"]);
}
