//! What a game supplies: its entity types, its shared state, and logic written in scripts.

use std::any::Any;

use super::{Batch, Groups, Node, World};
use crate::snapshot::{Reader, Writer};
use crate::{Handle, Reflect, StateKey, Value};

/// An entity's function that tasks and events can call. It is given the arguments that were bound
/// to it, then those of the event.
pub type Method<S> = fn(&mut World<S>, Handle, &[Value]);

/// The same, for a function that belongs to no entity.
pub type FreeFunction<S> = fn(&mut World<S>, &[Value]);

/// A type of entity: its component, and the hooks that act on it.
///
/// A hook is handed the whole world and the entity's handle, so it may create, remove or regroup
/// any entity, its own included.
pub trait Behaviour<S: Shared>: Reflect + Clone + Default + Send + Sync + 'static {
    /// The groups that a new entity is in.
    const GROUPS: Groups = Groups::RENDERABLE;
    /// A new entity's update order.
    const ORDER: u8 = 0;
    /// Whether its update and render hooks are [`Self::advance`] and [`Self::render_batch`], which
    /// take runs of entities, in place of [`Self::update`] and [`Self::render`].
    const BATCHED: bool = false;
    /// Whether queries and area events find it by its place. What is never looked for stays out of
    /// the spatial index, and is cheaper to move, create and remove.
    const INDEXED: bool = true;
    const METHODS: &[(&str, Method<S>)] = &[];

    fn init(_world: &mut World<S>, _me: Handle) {}

    fn update(_world: &mut World<S>, _me: Handle) {}

    /// Updates a run of entities that need nothing but themselves, in one tight loop.
    fn advance(_batch: Batch<Self>, _state: &S) {}

    /// Called when a script or an animation has set one of its fields by path, after its init.
    fn changed(_world: &mut World<S>, _me: Handle) {}

    fn flush(_world: &mut World<S>, _me: Handle) {}

    fn render(_world: &World<S>, _me: Handle, _canvas: &mut S::Canvas<'_>) {}

    /// Draws a run of entities that lie side by side, each with the node of the same number.
    fn render_batch(_run: &[Self], _nodes: &[Node], _state: &S, _canvas: &mut S::Canvas<'_>) {}

    fn shutdown(_world: &mut World<S>, _me: Handle) {}
}

/// The part of a world that belongs to no entity, with the level's own hooks.
pub trait Shared: Clone + Send + Sync + 'static {
    /// What render hooks draw on.
    type Canvas<'a>;

    const FUNCTIONS: &[(&str, FreeFunction<Self>)] = &[];

    /// Never called with [`Hook::Update`], which is for entities.
    fn hook(_world: &mut World<Self>, _hook: Hook) {}

    /// Called after [`Behaviour::changed`], whatever the entity's kind.
    fn field_set(_world: &mut World<Self>, _entity: Handle) {}

    fn render(_world: &World<Self>, _canvas: &mut Self::Canvas<'_>) {}

    fn add_to_key(&self, _key: &mut StateKey) {}

    fn save(&self, _to: &mut Writer) {}

    fn restore(&mut self, _from: &mut Reader) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Init,
    /// The level only.
    PreUpdate,
    /// Entities only.
    Update,
    /// The level only.
    PostUpdate,
    Flush,
    Shutdown,
}

/// One script: the logic of a level, where `me` is `None`, or of a type of entity.
///
/// It runs after the built-in hook of the same name, and a subtype's after its parent's. It keeps
/// no state of its own, and reports errors through [`World::fail`].
pub trait Logic<S: Shared>: Any + Send + Sync {
    fn hook(&self, world: &mut World<S>, me: Option<Handle>, hook: Hook);

    fn render(&self, world: &World<S>, me: Option<Handle>, canvas: &mut S::Canvas<'_>);

    fn defines(&self, function: &str) -> bool;

    fn call(&self, world: &mut World<S>, me: Option<Handle>, function: &str, arguments: &[Value]);
}
