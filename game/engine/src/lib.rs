//! The framework: entities, groups, scheduler, events and reflection.

mod action;
mod cue;
pub mod draw;
mod handle;
mod input;
mod problem;
mod space;
pub mod toml;
mod value;

pub use action::{Action, Binding, Bindings, Button, Key, MouseButton, PadButton, Scope};
pub use cue::Cue;
pub use handle::Handle;
pub use input::{Control, Input};
pub use problem::{Problem, nearest};
pub use space::{Cell, CellRect, Direction, Fixed, Point};
pub use value::{Text, Value};

/// The simulation's rate.
pub const TICKS_PER_SECOND: u32 = 60;
