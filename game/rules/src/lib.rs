//! The rules of Shoalshift: floors, the diver, things, replay, rewind and progress.
//!
//! A [`Floor`] is a document. A [`Level`] is that floor running, on the engine's world, and a
//! [`Run`] is a level with its past. Each kind of thing [declares](Declare) what it is, and all
//! other code asks a [`ThingRef`] for that, never for a kind by name.
//!
//! It may use only `engine`. Nothing here reads a clock or a file, or uses a float, so the same
//! floor and inputs give the same state on any machine.
//!
//! ```
//! use rules::{Floor, Level, Outcome, Recording, Setup};
//!
//! let floor = Floor::parse(
//!     r#"
//!     grid = "....\n####"
//!     things = [
//!       { type = "base:start", at = [0, 0] },
//!       { type = "base:fish", at = [1, 0] },
//!       { type = "base:gate", at = [3, 0], count = 1 },
//!     ]"#,
//! )?;
//! let mut level = Level::load(&floor, &Setup::default()).unwrap();
//! for input in Recording::parse("60 right\n1 enter")?.inputs() {
//!     level.tick(&[input]);
//! }
//! assert_eq!(level.outcome(), Outcome::Won);
//! # Ok::<(), engine::Problem>(())
//! ```

pub mod cues;
mod dimension;
mod diver;
pub mod events;
mod floor;
mod flow;
mod game_input;
mod grid;
pub mod ids;
mod input;
mod kind;
mod knowledge;
mod level;
mod model;
mod outfit;
mod progress;
mod recording;
mod run;
mod shoal;
mod snapshots;
mod standings;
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
pub use game_input::{GameControls, GameInput, Pointer, TickInput};
pub use grid::{Colour, Grid};
pub use input::{Control, Input};
pub use kind::{
    BuiltIn, Counter, Cover, Declare, Following, Kinds, Material, Role, ThingRef, Waypoint,
    scripted,
};
pub use knowledge::{Knowledge, Requirement};
pub use level::{
    Button, DelayedCall, DiverAt, DraftMachines, Exit, Fate, Forecast, Level, LevelState,
    MOST_DIVERS, Menu, MenuItem, Outcome, Parameters, Play, Settings, Setup, Shake, Shot, Split,
    Staging, Trial, Tween, add_button, call_after, portrait, show_menu, stand_upright, start_tween,
};
pub use model::{Announcement, Block, GridModel, Subscriber};
pub use outfit::{Fitted, Outfit};
pub use progress::{GameProgress, Progress, Record};
pub use recording::{Recording, replay};
pub use run::{Cheat, Intervention, Run};
pub use standings::{Branch, Standing, Stop};
pub use terrain::{Marks, Mover, Terrain, TerrainView};
pub use things::base_kinds;
pub use tracker::{Query, TrackerCounts};

use kind::{has_role, with_role};
