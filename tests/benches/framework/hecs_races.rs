//! The races on hecs, whose entities hold what ours do: a scene node and a particle.

use std::hint::black_box;

use glam::Vec2;
use hecs::{Entity, World};

use crate::work::{Particle, WATER};
use crate::{Rival, churning, node, shuffled};

const NAME: &str = "hecs";

fn world(count: usize, make: fn(usize) -> Particle) -> (World, Vec<Entity>) {
    let mut world = World::new();
    let bundles = (0..count).map(|number| (node(number), make(number)));
    let entities = world.spawn_batch(bundles).collect();
    (world, entities)
}

/// Moves every particle, and notes those that have ended.
fn drift(world: &mut World, ended: &mut Vec<Entity>) {
    let water = black_box(WATER);
    let all = world.query_mut::<(Entity, &mut Particle)>().into_iter();
    all.for_each(|(entity, particle)| {
        if particle.drift(&water) {
            ended.push(entity);
        }
    });
}

pub fn contiguous_update(count: usize) -> Rival {
    let (mut world, _) = world(count, Particle::lasting);
    let mut ended = Vec::new();
    Rival::new(NAME, move || drift(&mut world, &mut ended))
}

pub fn update_by_handle(count: usize) -> Rival {
    let (mut world, entities) = world(count, Particle::lasting);
    Rival::new(NAME, move || {
        let water = black_box(WATER);
        for &entity in &entities {
            let particle = world.query_one_mut::<&mut Particle>(entity);
            if particle.is_ok_and(|particle| particle.drift(&water)) {
                world.despawn(entity).expect("it is alive");
            }
        }
    })
}

pub fn frame(count: usize) -> Rival {
    let (mut world, _) = world(count, Particle::brief);
    let mut ended = Vec::new();
    let mut made = count;
    Rival::new(NAME, move || {
        drift(&mut world, &mut ended);
        for entity in ended.drain(..) {
            world.despawn(entity).expect("it is alive");
        }
        for _ in world.len() as usize..count {
            made += 1;
            world.spawn((node(made), Particle::brief(made)));
        }
    })
}

pub fn churn(count: usize) -> Rival {
    let (mut world, entities) = world(count, Particle::lasting);
    let replace = move |batch: &mut [Entity]| {
        for entity in &*batch {
            world.despawn(*entity).expect("it is alive");
        }
        for (number, entity) in batch.iter_mut().enumerate() {
            *entity = world.spawn((node(number), Particle::lasting(number)));
        }
    };
    Rival::new(NAME, churning(entities, replace))
}

pub fn look_up(count: usize) -> Rival {
    let (mut world, entities) = world(count, Particle::lasting);
    let entities = shuffled(entities);
    Rival::new(NAME, move || {
        let find = |it: &_| Some(world.query_one_mut::<&Particle>(*it).ok()?.at);
        let found = entities.iter().filter_map(find);
        black_box(found.fold(Vec2::ZERO, |sum, at| sum + at));
    })
}
