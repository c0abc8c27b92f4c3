//! The laws that rewind, search and rollback rest on.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Area;

/// What to do, to which entity, and a number to do it with.
type Step = (u8, usize, i32);

fn take(world: &mut Yard, steps: &[Step]) {
    for &(what, which, number) in steps {
        let entity = world.at_index(which).or(world.entities().next());
        let (0..=10, Some(entity)) = (what, entity) else {
            let name = ["probe", "gauge", "drifter"][which % 3];
            world.create(kind(world, name), at(number, 1)).unwrap();
            continue;
        };
        let choice = number as usize % 3;
        let hear = Callback::method(entity, "hear");
        match what {
            8 => world.remove(entity, Removal::Pool),
            0 => world.remove(
                entity,
                [Removal::LeaveNode, Removal::Drop, Removal::Pool][choice],
            ),
            1 => world.set_order(entity, choice as u8),
            2 => world.set_group(entity, Group::ALL[choice], number > 4),
            3 => world.place(entity, at(number, number / 2)),
            4 => world.set_name(entity, ["", "x", "y"][choice]),
            5 => _ = world.set_periodic(hear, 1 + 6 * number as u32, number),
            6 => _ = world.subscribe("bang", hear),
            7 => _ = world.set_path(entity, "level", &Value::Int(number.into())),
            _ => world.tick(),
        }
    }
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec((0..15_u8, 0..12_usize, 0..10), 0..80)
}

fn start() -> Yard {
    let (mut world, _) = yard(["a", "b", "c"]);
    world.create_event("bang");
    world
}

fn key(world: &Yard) -> u64 {
    world.key(&[]).finish()
}

/// All that can be told of a world after more steps.
fn future(mut world: Yard, steps: &[Step]) -> (u64, u64, Vec<String>) {
    world.state.0.clear();
    take(&mut world, steps);
    let area = Area::square(at(2, 1), Fixed::ONE);
    world.call_area_event("bang", area, &[]).unwrap();
    (world.hash(), key(&world), world.state.0)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..Default::default() })]

    #[test]
    fn a_copy_and_a_restored_moment_have_the_future_of_the_original(
        past in steps(), elsewhere in steps(), later in steps(),
    ) {
        let base = start();
        let mut world = base.clone();
        let mut copy = base.clone();
        take(&mut world, &past);
        take(&mut copy, &elsewhere);
        let mut restored = copy.clone();
        let mut bytes = Vec::new();
        copy.clone_from(&world);
        world.save(&base, &mut bytes);
        restored.restore(&base, &bytes);
        let expected = future(world, &later);
        prop_assert_eq!(&future(copy, &later), &expected);
        prop_assert_eq!(&future(restored, &later), &expected);
    }

    #[test]
    fn an_entity_from_the_pool_is_as_good_as_new(past in steps(), later in steps()) {
        let mut world = start();
        take(&mut world, &past);
        for name in ["probe", "gauge", "drifter"] {
            let kind = kind(&world, name);
            let new = world.create(kind, Point::ZERO).unwrap();
            prop_assert_eq!(world.kind(new), Some(kind));
            for field in world.registry().fields(kind) {
                let default = world.registry().default_value(kind, &field.path);
                prop_assert_eq!(world.get_path(new, &field.path), default);
            }
            take(&mut world, &later);
        }
    }

    #[test]
    fn the_index_and_the_group_counts_agree_with_a_scan(past in steps()) {
        let mut world = start();
        take(&mut world, &past);
        world.tick();
        let mut all: Vec<_> = world.entities().collect();
        all.sort();
        let by_index = Vec::from_iter((0..200).filter_map(|index| world.at_index(index)));
        prop_assert_eq!(&by_index, &all);
        for cell in all.iter().filter_map(|entity| world.cell(*entity)) {
            let scanned = all.iter().copied().filter(|each| world.cell(*each) == Some(cell));
            prop_assert_eq!(world.in_cell(cell).to_vec(), Vec::from_iter(scanned));
        }
        all.retain(|each| !world.is_leaving(*each));
        let members = |group| all.iter().filter(|each| world.is_in(**each, group)).count();
        prop_assert_eq!(world.statistics().groups, Group::ALL.map(members));
    }
}

#[test]
fn the_key_covers_rule_state_and_phase_and_the_hash_covers_everything() {
    let (world, [a]) = yard(["a"]);
    let after = |change: fn(&mut Probe)| {
        let mut changed = world.clone();
        change(changed.get_mut(a).unwrap());
        assert_ne!(changed.hash(), world.hash());
        key(&changed)
    };
    assert_ne!(after(|probe| probe.heat += 1), key(&world));
    assert_ne!(after(|probe| probe.beat += 1), key(&world));
    assert_eq!(after(|probe| probe.beat += 4), key(&world));
    assert_eq!(after(|probe| probe.changes += 1), key(&world));
}

#[test]
fn like_entities_are_interchangeable_in_the_key_until_one_is_named() {
    let (mut world, [a, b]) = yard(["twin", "twin"]);
    let swapped = |world: &Yard| {
        let mut world = world.clone();
        world.place(a, at(1, 0));
        world.place(b, at(0, 0));
        key(&world)
    };
    assert_eq!(swapped(&world), key(&world));
    world.set_name(a, "elder");
    assert_ne!(swapped(&world), key(&world));
}

#[test]
fn the_key_of_a_world_with_a_task_repeats_with_its_period() {
    let (mut world, []) = yard([]);
    world.set_periodic(Callback::free("note"), 20, 0).unwrap();
    let first = key(&world);
    let repeats = [(); 4].map(|()| {
        world.tick();
        key(&world) == first
    });
    assert_eq!(repeats, [false, false, true, false]);
}
