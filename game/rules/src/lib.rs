//! The floor model, the diver, things, replay, rewind and progress.

mod floor;
mod grid;
mod model;
mod progress;
mod recording;

pub use floor::{
    Animation, Easing, Floor, Key, Label, Minimap, Origin, Region, Repeat, Source, Thing, Trigger,
};
pub use grid::{Colour, Grid};
pub use model::{Announcement, Block, GridModel, Subscriber};
pub use progress::{GameProgress, Progress, Record, Standing};
pub use recording::Recording;
