//! The races on bevy_ecs, whose entities hold what ours do: a scene node and a particle.
//!
//! Its change detection is bypassed, since the others have none.

use std::hint::black_box;

use bevy_ecs::prelude::{Component, DetectChangesMut, Entity, QueryState, World};
use engine::Node;
use glam::Vec2;

use crate::work::{Particle, WATER};
use crate::{Rival, churning, node, shuffled};

const NAME: &str = "bevy_ecs";

#[derive(Component)]
struct SceneNode {
    _node: Node,
}

fn bundle(number: usize, make: fn(usize) -> Particle) -> (SceneNode, Particle) {
    let _node = node(number);
    (SceneNode { _node }, make(number))
}

fn world(count: usize, make: fn(usize) -> Particle) -> (World, Vec<Entity>) {
    let mut world = World::new();
    let bundles = (0..count).map(|number| bundle(number, make));
    let entities = world.spawn_batch(bundles).collect();
    (world, entities)
}

type Particles = QueryState<(Entity, &'static mut Particle)>;

/// Moves every particle, and notes those that have ended.
fn drift(world: &mut World, particles: &mut Particles, ended: &mut Vec<Entity>) {
    let water = black_box(WATER);
    particles
        .iter_mut(world)
        .for_each(|(entity, mut particle)| {
            if particle.bypass_change_detection().drift(&water) {
                ended.push(entity);
            }
        });
}

pub fn contiguous_update(count: usize) -> Rival {
    let (mut world, _) = world(count, Particle::lasting);
    let mut particles = world.query();
    let mut ended = Vec::new();
    Rival::new(NAME, move || drift(&mut world, &mut particles, &mut ended))
}

pub fn update_by_handle(count: usize) -> Rival {
    let (mut world, entities) = world(count, Particle::lasting);
    Rival::new(NAME, move || {
        let water = black_box(WATER);
        for &entity in &entities {
            let particle = world.get_mut::<Particle>(entity);
            if particle.is_some_and(|mut it| it.bypass_change_detection().drift(&water)) {
                world.despawn(entity);
            }
        }
    })
}

pub fn frame(count: usize) -> Rival {
    let (mut world, _) = world(count, Particle::brief);
    let mut particles = world.query();
    let mut ended = Vec::new();
    let mut made = count;
    Rival::new(NAME, move || {
        drift(&mut world, &mut particles, &mut ended);
        for entity in &ended {
            world.despawn(*entity);
        }
        for _ in ended.drain(..) {
            made += 1;
            world.spawn(bundle(made, Particle::brief));
        }
    })
}

pub fn churn(count: usize) -> Rival {
    let (mut world, entities) = world(count, Particle::lasting);
    let replace = move |batch: &mut [Entity]| {
        for entity in &*batch {
            world.despawn(*entity);
        }
        for (number, entity) in batch.iter_mut().enumerate() {
            *entity = world.spawn(bundle(number, Particle::lasting)).id();
        }
    };
    Rival::new(NAME, churning(entities, replace))
}

pub fn look_up(count: usize) -> Rival {
    let (world, entities) = world(count, Particle::lasting);
    let entities = shuffled(entities);
    Rival::new(NAME, move || {
        let found = entities.iter().filter_map(|it| world.get::<Particle>(*it));
        black_box(found.fold(Vec2::ZERO, |sum, particle| sum + particle.at));
    })
}
