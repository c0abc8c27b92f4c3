//! The three races on our framework, through the calls that the game makes.

use std::hint::black_box;

use engine::{
    Behaviour, Groups, Handle, Kind, LAST_ORDER, Method, Node, Point, Registry, Removal, Shared,
    World,
};

use crate::{ENTITIES, Rival, VELOCITY, churning, place, shuffled};

#[derive(Clone, Default)]
pub struct Calls(pub usize);

impl Shared for Calls {
    type Canvas<'a> = ();
}

engine::reflect! {
    /// Moves on every tick, as bubbles do.
    pub struct Mote {
        #[field(Rule)]
        velocity: Point = VELOCITY,
    }
}

impl Behaviour<Calls> for Mote {
    const GROUPS: Groups = Groups::UPDATEABLE;
    const ROAMS: bool = true;

    fn advance(motes: &mut [Self], nodes: &mut [Node], _: &Calls) {
        for (mote, node) in motes.iter().zip(nodes) {
            node.transform.position += mote.velocity;
        }
    }
}

engine::reflect! {
    /// Stays where it is and is found through the spatial index, as fish are.
    pub struct Post {
        #[field(Rule)]
        velocity: Point = VELOCITY,
    }
}

impl Behaviour<Calls> for Post {
    const METHODS: &[(&str, Method<Calls>)] = &[("hear", |world, _, _| world.state.0 += 1)];
}

pub fn world<T: Behaviour<Calls>>(count: usize) -> (World<Calls>, Kind, Vec<Handle>) {
    let mut kinds = Registry::default();
    let kind = kinds.add::<T>("bench:thing");
    let mut loading = World::load(kinds.into(), Calls(0), &[]);
    loading.reserve(kind, count);
    let add = |number| loading.add(kind, place(number)).expect("there is room");
    let entities = (0..count).map(add).collect();
    (loading.finish(), kind, entities)
}

/// A whole tick, with the entities dealt over all the update orders.
pub fn movement() -> Rival {
    let (mut world, _, entities) = world::<Mote>(ENTITIES);
    for (entity, order) in entities.into_iter().zip((0..=LAST_ORDER).cycle()) {
        world.set_order(entity, order);
    }
    Rival::new("ours, in 17 update orders", move || world.tick())
}

/// Includes the tick that shuts the old down and lets the new join. So that it does nothing else,
/// the kind is in no group but the renderable.
pub fn churn<T: Behaviour<Calls>>(name: &'static str) -> Rival {
    let mut kinds = Registry::default();
    let kind = kinds.add::<T>("bench:thing");
    for (group, member) in [("updateable", false), ("renderable", true)] {
        let set = kinds.set_default(kind, group, &engine::Value::Bool(member));
        set.expect("every kind has the field");
    }
    let mut world = World::load(kinds.into(), Calls(0), &[]).finish();
    let create = move |world: &mut World<Calls>, number| {
        world.create(kind, place(number)).expect("there is room")
    };
    let entities = (0..ENTITIES).map(|at| create(&mut world, at)).collect();
    let replace = move |batch: &mut [Handle]| {
        for entity in &*batch {
            world.remove(*entity, Removal::Pool);
        }
        world.tick();
        for (number, entity) in batch.iter_mut().enumerate() {
            *entity = create(&mut world, number);
        }
    };
    Rival::new(name, churning(entities, replace))
}

pub fn look_up() -> Rival {
    let (world, _, entities) = world::<Mote>(ENTITIES);
    let entities = shuffled(entities);
    Rival::new("ours", move || {
        let found = entities.iter().filter_map(|it| world.get::<Mote>(*it));
        black_box(found.fold(Point::ZERO, |sum, mote| sum + mote.velocity));
    })
}
