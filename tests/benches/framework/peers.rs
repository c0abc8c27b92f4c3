//! The same races on hecs and bevy_ecs, whose entities hold what ours do: a node and a velocity.
//!
//! They also run the first race with a bare position in place of the node, which is less work.

use std::hint::black_box;

use bevy_ecs::component::Component;
use engine::{Node, Point};

use crate::{ENTITIES, Rival, VELOCITY, churning, node, place, shuffled};

#[derive(Component)]
struct SceneNode(Node);

#[derive(Component)]
struct Position(Point);

#[derive(Component)]
struct Velocity(Point);

fn bundle(number: usize) -> (SceneNode, Velocity) {
    (SceneNode(node(number)), Velocity(VELOCITY))
}

fn bare_bundle(number: usize) -> (Position, Velocity) {
    (Position(place(number)), Velocity(VELOCITY))
}

pub fn join([mut movement, mut churn, mut look_up]: [Vec<Rival>; 3]) -> [Vec<Rival>; 3] {
    movement.extend([
        hecs_movement(),
        bevy_movement(),
        hecs_bare_movement(),
        bevy_bare_movement(),
    ]);
    churn.extend([hecs_churn(), bevy_churn()]);
    look_up.extend([hecs_look_up(), bevy_look_up()]);
    [movement, churn, look_up]
}

fn hecs_world() -> (hecs::World, Vec<hecs::Entity>) {
    let mut world = hecs::World::new();
    let entities = world.spawn_batch((0..ENTITIES).map(bundle)).collect();
    (world, entities)
}

fn bevy_world() -> (bevy_ecs::world::World, Vec<bevy_ecs::entity::Entity>) {
    let mut world = bevy_ecs::world::World::new();
    let entities = world.spawn_batch((0..ENTITIES).map(bundle)).collect();
    (world, entities)
}

fn hecs_movement() -> Rival {
    let (mut world, _) = hecs_world();
    Rival::new("hecs", move || {
        let all = world.query_mut::<(&mut SceneNode, &Velocity)>().into_iter();
        all.for_each(|(node, velocity)| node.0.transform.position += velocity.0);
    })
}

fn bevy_movement() -> Rival {
    let (mut world, _) = bevy_world();
    let mut query = world.query::<(&mut SceneNode, &Velocity)>();
    Rival::new("bevy_ecs", move || {
        let all = query.iter_mut(&mut world);
        all.for_each(|(mut node, velocity)| node.0.transform.position += velocity.0);
    })
}

fn hecs_bare_movement() -> Rival {
    let mut world = hecs::World::new();
    world.spawn_batch((0..ENTITIES).map(bare_bundle));
    Rival::new("hecs, bare positions", move || {
        let all = world.query_mut::<(&mut Position, &Velocity)>().into_iter();
        all.for_each(|(position, velocity)| position.0 += velocity.0);
    })
}

fn bevy_bare_movement() -> Rival {
    let mut world = bevy_ecs::world::World::new();
    world.spawn_batch((0..ENTITIES).map(bare_bundle));
    let mut query = world.query::<(&mut Position, &Velocity)>();
    Rival::new("bevy_ecs, bare positions", move || {
        let all = query.iter_mut(&mut world);
        all.for_each(|(mut position, velocity)| position.0 += velocity.0);
    })
}

fn hecs_churn() -> Rival {
    let (mut world, entities) = hecs_world();
    let replace = move |batch: &mut [hecs::Entity]| {
        for entity in &*batch {
            world.despawn(*entity).expect("it is alive");
        }
        for (number, entity) in batch.iter_mut().enumerate() {
            *entity = world.spawn(bundle(number));
        }
    };
    Rival::new("hecs", churning(entities, replace))
}

fn bevy_churn() -> Rival {
    let (mut world, entities) = bevy_world();
    let replace = move |batch: &mut [bevy_ecs::entity::Entity]| {
        for entity in &*batch {
            world.despawn(*entity);
        }
        for (number, entity) in batch.iter_mut().enumerate() {
            *entity = world.spawn(bundle(number)).id();
        }
    };
    Rival::new("bevy_ecs", churning(entities, replace))
}

fn hecs_look_up() -> Rival {
    let (mut world, entities) = hecs_world();
    let entities = shuffled(entities);
    Rival::new("hecs", move || {
        let find = |it: &_| Some(world.query_one_mut::<&Velocity>(*it).ok()?.0);
        let found = entities.iter().filter_map(find);
        black_box(found.fold(Point::ZERO, |sum, velocity| sum + velocity));
    })
}

fn bevy_look_up() -> Rival {
    let (world, entities) = bevy_world();
    let entities = shuffled(entities);
    Rival::new("bevy_ecs", move || {
        let found = entities.iter().filter_map(|it| world.get::<Velocity>(*it));
        black_box(found.fold(Point::ZERO, |sum, velocity| sum + velocity.0));
    })
}
