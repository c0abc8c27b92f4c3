//! The rules of Shoalshift.
//!
//! A [`Floor`] is a document. A [`Level`] is that floor running, on the engine's world, and a
//! [`Run`] is a level with its past. Nothing here reads a clock or a file, or uses a float, so the
//! same floor and inputs give the same state on any machine.

pub mod cues;
mod dimension;
mod diver;
pub mod events;
mod floor;
mod flow;
mod grid;
mod input;
mod knowledge;
mod level;
mod model;
mod outfit;
mod progress;
mod recording;
mod run;
mod terrain;
#[cfg(test)]
mod tests;
pub mod things;
mod tracker;

pub use dimension::{Dimension, apply_loader, check_loaders};
pub use diver::{Controls, Deeds, Diver, DiverMachine, DiverState, carry_to, feel, kill};
pub use floor::{
    Animation, Easing, Floor, Key, Label, Minimap, Origin, Region, Repeat, Source, Thing, Trigger,
};
pub use flow::Flow;
pub use grid::{Colour, Grid};
pub use input::{Control, Input};
pub use knowledge::{Knowledge, Requirement};
pub use level::{
    Button, DiverAt, DraftMachines, Level, LevelState, MOST_DIVERS, Outcome, Parameters, Play,
    Settings, Setup, add_button, portrait, stand_upright,
};
pub use model::{Announcement, Block, GridModel, Subscriber};
pub use outfit::{Fitted, Outfit};
pub use progress::{GameProgress, Progress, Record, Standing};
pub use recording::{Recording, replay};
pub use run::{Cheat, Run};
pub use terrain::{Marks, Mover, Terrain};
pub use things::{Kinds, base_kinds, footprint};
pub use tracker::{Query, TrackerCounts};
