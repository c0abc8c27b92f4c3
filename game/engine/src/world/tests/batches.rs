//! The contiguous path: runs, fates, and kinds that stay out of the spatial index.

use super::*;
use crate::Reflect;

/// One drifter in each row of the first column, with these speeds.
fn drifters<const N: usize>(speeds: [i32; N]) -> (Yard, [Handle; N]) {
    let (mut world, []) = yard([]);
    let drifter = kind(&world, "drifter");
    let all = std::array::from_fn(|y| {
        let speed = Fixed::from_int(speeds[y]);
        let made = world.create_from(drifter, at(0, y as i32), Drifter { speed });
        made.unwrap()
    });
    (world, all)
}

#[test]
fn a_batch_skips_those_that_left_the_group_and_the_index_follows_it() {
    let (mut world, all) = drifters([1, 1, 1]);
    world.set_group(all[1], Group::Updateable, false);
    world.tick();
    assert_eq!(all.map(|each| world.cell(each).unwrap().x), [1, 0, 1]);
    assert_eq!(world.in_cell(Cell::new(1, 2))[..], [all[2]]);
}

#[test]
fn each_unbroken_run_is_drawn_in_one_call() {
    let (mut world, all) = drifters([0; 4]);
    assert_eq!(drawn(&world), ["level"], "none has joined yet");
    world.tick();
    assert_eq!(drawn(&world), ["4 from 0", "level"]);
    world.set_group(all[1], Group::Renderable, false);
    assert_eq!(drawn(&world), ["1 from 0", "2 from 2", "level"]);
}

#[test]
fn an_entity_that_ends_in_a_batch_is_shut_down_once_and_pooled() {
    let (mut world, [_, quick, slow]) = drifters([0, 3, 1]);
    world.tick();
    assert_eq!(drawn(&world), ["1 from 0", "1 from 2", "level"]);
    world.remove(quick, Removal::Drop);
    assert_eq!(ticked(&mut world, 1, "shutdown"), ["drifter shutdown"]);
    assert!(!world.contains(quick));
    assert_eq!(world.cell(slow), Some(Cell::new(2, 2)));
    assert_eq!(world.statistics().groups, [2, 0, 2]);
    let next = world.create(kind(&world, "drifter"), at(0, 0)).unwrap();
    assert_eq!(next.index(), quick.index());
    assert_eq!(world.get::<Drifter>(next).unwrap().speed, Fixed::ONE);
}

#[test]
fn a_crowd_that_is_pooled_at_once_leaves_the_rest_whole_and_is_reused_in_the_same_memory() {
    let (mut world, all) = drifters([0; 1000]);
    world.tick();
    let bytes = world.statistics().kinds[0].bytes;
    let is_gone = |y: usize| y % 3 != 1;
    for y in (0..1000).map(|n| n * 7 % 1000).filter(|&y| is_gone(y)) {
        world.remove(all[y], Removal::Pool);
    }
    world.tick();
    for (y, entity) in all.into_iter().enumerate() {
        let place = (!is_gone(y)).then_some(at(0, y as i32));
        assert_eq!(world.position(entity), place);
        assert_eq!(world.in_cell(Cell::new(0, y as i32)).is_empty(), is_gone(y));
    }
    for _ in 0..667 {
        let made = world.create(kind(&world, "drifter"), at(0, 0)).unwrap();
        assert_eq!(world.get::<Drifter>(made).unwrap().speed, Fixed::ONE);
    }
    world.tick();
    assert_eq!(world.statistics().groups, [1000, 0, 1000]);
    assert_eq!(world.statistics().kinds[0].bytes, bytes);
}

#[test]
fn an_entity_that_falls_asleep_in_a_batch_stays_until_it_is_woken() {
    let (mut world, [sleeper, _]) = drifters([-2, 0]);
    (0..3).for_each(|_| world.tick());
    assert_eq!(world.in_cell(Cell::new(-2, 0))[..], [sleeper]);
    assert_eq!(world.statistics().groups, [1, 0, 1]);
    world.set_group(sleeper, Group::Updateable, true);
    world.tick();
    assert_eq!(world.cell(sleeper), Some(Cell::new(-4, 0)));
}

#[test]
fn init_sees_the_component_that_an_entity_is_created_from() {
    let (mut world, []) = yard([]);
    let probe = Probe {
        tag: "given".into(),
        ..Probe::default()
    };
    let made = world.create_from(kind(&world, "probe"), at(0, 0), probe);
    assert!(world.contains(made.unwrap()));
    assert_eq!(heard(&mut world, "init"), ["given init"]);
}

#[test]
fn no_query_finds_a_kind_that_is_not_indexed() {
    #[derive(Clone, Default)]
    struct Mote;

    impl Reflect for Mote {}

    impl Behaviour<Log> for Mote {
        const INDEXED: bool = false;
    }

    let mut kinds = Registry::default();
    let kind = kinds.add::<Mote>("test:mote");
    let mut world = World::load(kinds.into(), Log::default(), &[]).finish();
    let mote = world.create(kind, at(0, 0)).unwrap();
    world.place(mote, at(1, 0));
    assert_eq!(world.cell(mote), Some(Cell::new(1, 0)));
    assert!((0..=1).all(|x| world.in_cell(Cell::new(x, 0)).is_empty()));
}
