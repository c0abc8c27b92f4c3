//! The races on our framework, through the calls that the stage and the level make.

use std::hint::black_box;

use engine::{
    Batch, Behaviour, Fate, Groups, Handle, Kind, Reflect, Registry, Removal, Shared, Value, World,
};
use glam::Vec2;

use crate::work::{Particle, WATER, Water};
use crate::{Rival, churning, place, shuffled};

impl Shared for Water {
    type Canvas<'a> = ();
}

/// On the contiguous path and out of the spatial index, as particles and swimmers are.
#[derive(Clone, Default)]
struct Batched(Particle);

impl Reflect for Batched {}

impl Behaviour<Water> for Batched {
    const GROUPS: Groups = Groups::UPDATEABLE;
    const BATCHED: bool = true;
    const INDEXED: bool = false;

    fn advance(particles: Batch<Self>, water: &Water) {
        particles.for_each(|particle, _| match particle.0.drift(water) {
            true => Fate::Pool,
            false => Fate::Stay,
        });
    }
}

/// Updated by handle and kept in the spatial index, as a level's things are.
#[derive(Clone, Default)]
struct Single(Particle);

impl Reflect for Single {}

impl Behaviour<Water> for Single {
    const GROUPS: Groups = Groups::UPDATEABLE;

    fn update(world: &mut World<Water>, me: Handle) {
        if let Some((this, water)) = world.with_state::<Self>(me)
            && this.0.drift(water)
        {
            world.remove(me, Removal::Pool);
        }
    }
}

/// A world with one kind, and `count` entities of it.
struct Crowd {
    world: World<Water>,
    kind: Kind,
    entities: Vec<Handle>,
}

impl Crowd {
    fn new<T: Behaviour<Water>>(count: usize, updates: bool, make: impl Fn(usize) -> T) -> Self {
        let mut kinds = Registry::default();
        let kind = kinds.add::<T>("bench:particle");
        for (group, member) in [("updateable", updates), ("renderable", true)] {
            let set = kinds.set_default(kind, group, &Value::Bool(member));
            set.expect("every kind has the field");
        }
        let mut world = World::load(kinds.into(), WATER, &[]).finish();
        let create = |number| world.create_from(kind, place(number), make(number));
        let entities: Result<_, _> = (0..count).map(create).collect();
        Self {
            entities: entities.expect("there is room"),
            world,
            kind,
        }
    }
}

/// A whole tick.
pub fn contiguous_update(count: usize) -> Rival {
    let mut crowd = Crowd::new(count, true, |number| Batched(Particle::lasting(number)));
    Rival::new("ours", move || crowd.world.tick())
}

/// A whole tick.
pub fn update_by_handle(count: usize) -> Rival {
    let mut crowd = Crowd::new(count, true, |number| Single(Particle::lasting(number)));
    Rival::new("ours", move || crowd.world.tick())
}

/// A whole tick, and then a new particle for each that has ended.
pub fn frame(count: usize) -> Rival {
    let mut crowd = Crowd::new(count, true, |number| Batched(Particle::brief(number)));
    let mut made = count;
    Rival::new("ours", move || {
        crowd.world.tick();
        let [updating, ..] = crowd.world.statistics().groups;
        for _ in updating..count {
            made += 1;
            let particle = Batched(Particle::brief(made));
            let created = crowd.world.create_from(crowd.kind, place(made), particle);
            created.expect("there is room");
        }
    })
}

pub fn churn(count: usize) -> Rival {
    churn_of("ours", count, Batched)
}

pub fn indexed_churn(count: usize) -> Rival {
    churn_of("ours, also in the spatial index", count, Single)
}

/// Includes the tick that shuts the old down and lets the new join. So that it does nothing else,
/// the kind is in no group but the renderable.
fn churn_of<T: Behaviour<Water>>(
    name: &'static str,
    count: usize,
    wrap: impl Fn(Particle) -> T + 'static,
) -> Rival {
    let make = move |number| wrap(Particle::lasting(number));
    let Crowd {
        mut world,
        kind,
        entities,
    } = Crowd::new(count, false, &make);
    let replace = move |batch: &mut [Handle]| {
        for entity in &*batch {
            world.remove(*entity, Removal::Pool);
        }
        world.tick();
        for (number, entity) in batch.iter_mut().enumerate() {
            let created = world.create_from(kind, place(number), make(number));
            *entity = created.expect("there is room");
        }
    };
    Rival::new(name, churning(entities, replace))
}

pub fn look_up(count: usize) -> Rival {
    let crowd = Crowd::new(count, true, |number| Batched(Particle::lasting(number)));
    let entities = shuffled(crowd.entities);
    Rival::new("ours", move || {
        let found = entities
            .iter()
            .filter_map(|it| crowd.world.get::<Batched>(*it));
        black_box(found.fold(Vec2::ZERO, |sum, particle| sum + particle.0.at));
    })
}
