//! The framework under a game: entities, groups, the pool, the scheduler, events, reflection,
//! content, state machines and draw lists.
//!
//! It uses no other crate of this workspace, and knows nothing of the game that runs on it. A game
//! supplies its kinds of entity as [`Behaviour`]s, and all else that it keeps as one [`Shared`].
//!
//! Its goals, in order:
//!
//! 1. **A [`World`] is plain data.** Copy it and you have a saved moment; tick two copies alike and
//!    they stay equal, on any machine. Rewind, search and rollback all rest on this.
//! 2. **Hooks may do anything.** An entity can create, remove or regroup any other, or itself, at
//!    any moment.
//! 3. **Updates are loops over slices,** one loop for each kind and update order.
//!
//! ```
//! use engine::{Batch, Behaviour, Cell, Fate, Fixed, Groups, Registry, Shared, World};
//!
//! #[derive(Clone)]
//! struct Sky;
//!
//! impl Shared for Sky {
//!     type Canvas<'a> = ();
//! }
//!
//! engine::reflect! {
//!     struct Cloud {
//!         /// Cells a tick.
//!         #[field(Setting, 0..=4)]
//!         speed: Fixed = Fixed::ONE,
//!     }
//! }
//!
//! impl Behaviour<Sky> for Cloud {
//!     const GROUPS: Groups = Groups::UPDATEABLE;
//!     const BATCHED: bool = true;
//!
//!     fn advance(clouds: Batch<Self>, _: &Sky) {
//!         clouds.for_each(|cloud, node| {
//!             node.transform.position.x += cloud.speed;
//!             Fate::Stay
//!         });
//!     }
//! }
//!
//! let mut kinds = Registry::default();
//! let kind = kinds.add::<Cloud>("sky:cloud");
//! let mut loading = World::load(kinds.into(), Sky, &[]);
//! let cloud = loading.add(kind, Cell::new(0, 0).centre())?;
//! let mut world = loading.finish();
//! world.tick();
//! assert_eq!(world.cell(cloud), Some(Cell::new(1, 0)));
//! # Ok::<(), engine::Problem>(())
//! ```

mod action;
mod collection;
pub mod content;
mod cue;
pub mod draw;
mod layered;
pub mod machine;
mod problem;
mod random;
mod reflect;
mod snapshot;
mod space;
pub mod toml;
mod value;
mod world;

pub use action::{
    Action, Binding, Bindings, Button, DeclaredAction, Key, KeyCap, KeyboardLayout, MouseButton,
    POSITIONS, PadButton, Scope,
};
pub use collection::Collection;
pub use cue::{Clip, Cue};
pub use layered::layered;
pub use problem::{CallSite, Problem, nearest};
pub use random::Random;
pub use reflect::{Field, FieldError, FieldId, FieldType, Reflect, Role, StateKey};
pub use smol_str::format_smolstr as format_text;
pub use snapshot::{Reader, Writer};
pub use space::{Area, Cell, CellRect, Direction, Fixed, Point};
pub use value::{Text, Value};
pub use world::{
    Batch, Behaviour, CallError, Callback, Fate, FreeFunction, Group, Groups, Handle, Hits, Hook,
    Kind, KindStatistics, LAST_ORDER, Loading, Logic, MOST_ARGUMENTS, Method, Node, Phase,
    Profiler, Registry, Removal, Shared, Statistics, Subtypes, Transform, World, share,
};

/// The simulation's rate.
pub const TICKS_PER_SECOND: u32 = 60;
