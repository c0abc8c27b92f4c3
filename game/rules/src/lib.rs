//! The floor model, the diver, things, replay, rewind and progress.

mod floor;
mod grid;
mod model;

pub use floor::{Floor, Origin, Thing};
pub use grid::{Colour, Grid};
pub use model::{Announcement, Block, GridModel, Subscriber};
