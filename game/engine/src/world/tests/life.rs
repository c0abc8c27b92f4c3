//! Storage, removal, the pool and look-ups.

use rstest::rstest;

use super::*;
use crate::world::life::MOST_ENTITIES;
use crate::{Area, Subtypes};

#[rstest]
fn shutdown_runs_once_and_the_handle_goes_stale(
    #[values(Removal::LeaveNode, Removal::Drop, Removal::Pool)] removal: Removal,
) {
    let (mut world, [a]) = yard(["a"]);
    world.set_name(a, "first");
    world.remove(a, removal);
    world.remove(a, Removal::Drop);
    assert_eq!(ticked(&mut world, 3, "a "), ["a shutdown"]);
    let next = create(&mut world, "next");
    assert!(world.get::<Probe>(a).is_none() && world.node(a).is_none());
    assert_eq!(world.named("first"), None);
    world.remove(a, Removal::Drop);
    world.tick();
    assert!(world.contains(next));
}

#[test]
fn an_entity_may_remove_itself() {
    let (mut world, [a, _]) = yard(["a", "b"]);
    plan(&mut world, a, "remove", a);
    assert_eq!(ticked(&mut world, 2, "a "), ["a update", "a shutdown"]);
}

#[test]
fn an_entity_removed_on_the_tick_of_its_creation_is_still_shut_down() {
    let (mut world, []) = yard([]);
    let brief = create(&mut world, "brief");
    world.remove(brief, Removal::Pool);
    let lines = ticked(&mut world, 2, "brief");
    assert_eq!(lines, ["brief init", "brief shutdown"]);
}

#[test]
fn a_node_that_is_left_keeps_its_place_and_look_and_is_never_undrawn() {
    let (mut world, [_, b]) = yard(["a", "b"]);
    world.remove(b, Removal::LeaveNode);
    assert_eq!(drawn(&world), ["a", "b", "level"]);
    world.tick();
    let node = world.in_cell(Cell::new(1, 0))[0];
    assert_eq!(world.kind(node), Some(Kind::ENTITY));
    assert_eq!(world.look(node), Some(kind(&world, "probe")));
    assert_eq!(world.statistics().groups, [1, 1, 2]);
}

#[test]
fn creation_takes_from_the_pool_and_resets_the_fields() {
    let (mut world, []) = yard([]);
    let gauge = kind(&world, "gauge");
    let old = world.create(gauge, at(4, 4)).unwrap();
    for path in ["heat", "level", "update_order", "transform.scale"] {
        world.set_path(old, path, &Value::Int(7)).unwrap();
    }
    world.tick();
    world.remove(old, Removal::Pool);
    world.tick();
    let pooled = |world: &Yard| world.statistics().kinds.iter().map(|k| k.pooled).sum();
    assert_eq!((pooled(&world), world.entities().count()), (1_usize, 0));
    let new = world.create(gauge, Point::ZERO).unwrap();
    assert_eq!((pooled(&world), new.index()), (0, old.index()));
    for field in world.registry().fields(gauge) {
        let default = world.registry().default_value(gauge, &field.path);
        assert_eq!(world.get_path(new, &field.path), default);
    }
    assert_eq!(heard(&mut world, "init").len(), 2);
}

#[test]
fn components_lie_side_by_side_and_the_last_fills_a_gap() {
    let mut loading = World::load(registry(), Log::default(), &[]);
    let probe = kind(loading.world(), "probe");
    loading.reserve(probe, 100);
    let first = loading.add(probe, at(0, 0)).unwrap();
    let address = |world: &Yard, entity| std::ptr::from_ref(world.get::<Probe>(entity).unwrap());
    let block = address(loading.world(), first);
    let last = (1..100).map(|x| loading.add(probe, at(x, 0)).unwrap());
    let last = last.max().unwrap();
    let mut world = loading.finish();
    assert_eq!(address(&world, last), block.wrapping_add(99));
    world.remove(first, Removal::Drop);
    world.tick();
    assert_eq!(address(&world, last), block);
    assert_eq!(world.cell(last), Some(Cell::new(99, 0)));
}

#[test]
fn ending_a_level_shuts_down_each_entity_and_then_the_level_once() {
    let (mut world, [a, _]) = yard(["a", "b"]);
    world.set_periodic(Callback::free("note"), 60, 0).unwrap();
    world.remove(a, Removal::Pool);
    world.shut_down();
    world.shut_down();
    let lines = ticked(&mut world, 1, "");
    assert_eq!(lines, ["a shutdown", "b shutdown", "level Shutdown"]);
    assert_eq!(world.statistics().tasks, 0);
}

#[test]
fn of_entities_with_one_name_the_last_wins() {
    let (mut world, [a, b]) = yard(["a", "b"]);
    world.set_name(a, "twin");
    world.set_name(b, "twin");
    assert_eq!(world.named("twin"), Some(b));
    world.remove(b, Removal::Drop);
    world.tick();
    assert_eq!(world.named("twin"), Some(a));
}

#[test]
fn entities_are_found_by_index_cell_area_and_type() {
    let (mut world, [a, b]) = yard(["a", "b"]);
    let gauge = world.create(kind(&world, "gauge"), at(9, 9)).unwrap();
    assert_eq!([1, 3].map(|at| world.at_index(at)), [Some(b), None]);
    world.place(a, at(9, 9));
    assert_eq!(world.in_cell(Cell::new(9, 9))[..], [a, gauge]);
    assert_eq!(world.within(&Area::square(at(0, 0), Fixed::ONE))[..], [b]);
    let probes = |subtypes| Vec::from_iter(world.of_kind(kind(&world, "probe"), subtypes));
    assert_eq!(probes(Subtypes::Excluded), [a, b]);
    assert_eq!(probes(Subtypes::Included), [a, b, gauge]);
}

#[test]
fn an_unknown_type_is_answered_with_the_nearest() {
    let problem = registry().require("test:prob").unwrap_err();
    assert!(problem.cause.contains("`test:probe`"), "{problem}");
}

#[test]
fn a_full_world_refuses_one_more() {
    let (mut world, []) = yard([]);
    let made = std::iter::from_fn(|| world.create(Kind::ENTITY, Point::ZERO).ok());
    assert_eq!(made.count(), MOST_ENTITIES);
}
