//! Level logic and entity types written in Luau.
//!
//! Its goals, in order:
//!
//! 1. **State stays in the level.** A script is only text. Each thread has its own virtual machine,
//!    outside any level, so rewind, replay and the solver work on scripted floors unchanged.
//! 2. **A script cannot do harm.** It reaches no file, process or network, and running out of time,
//!    memory or stack is an error with a name, a file and a line.
//! 3. **Mistakes are found before play,** all at once.
//!
//! It uses `engine`, `rules` and `store`, and is the only crate that knows of `mlua`. It draws
//! nothing: a render hook gives shapes, which `scene` paints.
//!
//! [`prepare`] is the way in: it gives the [`Setup`](rules::Setup) that one floor of a game needs.
//!
//! ```
//! use store::{Game, Location};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! let file = folder.path().join("one.floor");
//! store::write_file(&file, b"script = 'one.luau'\ngrid = '.'")?;
//! let logic = "return { on_post_update = function(level) game.set('time', level:ticks()) end }";
//! store::write_file(&file.with_extension("luau"), logic.as_bytes())?;
//!
//! let game = Game::open(Location::disk(file))?;
//! let floor = game.floor(0)?;
//! let prepared = script::prepare(&rules::Setup::default(), &game, 0, &floor);
//! let mut level = prepared.load(&floor).expect("the script is sound");
//! level.tick(&[]);
//! assert_eq!(level.parameters()["time"].as_int(), Some(1));
//! # Ok::<(), engine::Problem>(())
//! ```

mod api;
mod audit;
mod budget;
mod code;
mod console;
mod context;
mod declares;
mod fault;
mod library;
mod loans;
mod machine;
mod own_files;
mod prepare;
mod script;
mod system;
#[cfg(test)]
mod tests;
mod types;
mod vm;
mod watch;
mod wiring;

pub use audit::Audit;
pub use console::run_line;
pub use prepare::{PreparedFloor, Preparer, check_launch, prepare};
pub use script::clips;
pub use system::SystemScript;
pub use types::define;
pub use wiring::ScriptedChannels;

/// The API's types, for editors' completion.
pub const DEFINITIONS: &str = include_str!("../../../assets/shoalshift.d.luau");
