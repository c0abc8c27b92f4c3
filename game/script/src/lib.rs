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
//! [`prepare`] is the way in: it gives the [`Setup`](rules::Setup) that one floor of a game needs.

mod api;
mod audit;
mod budget;
mod context;
mod declares;
mod fault;
mod machine;
mod prepare;
mod script;
mod system;
#[cfg(test)]
mod tests;
mod types;
mod vm;

pub use audit::audit;
pub use prepare::{Prepared, Preparer, check_launch, prepare};
pub use system::System;
pub use types::define;

/// The API's types, for editors' completion.
pub const DEFINITIONS: &str = include_str!("../../../assets/shoalshift.d.luau");
