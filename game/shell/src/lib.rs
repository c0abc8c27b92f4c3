//! The screens: the whole game less its window and its editor.
//!
//! It may use every crate in `game/` but `app`. Events go into a [`Shell`], and a draw list and
//! requests come out, so that any screen can be driven by a test. The editor lives above this
//! crate, and is handed to it as an [`Editor`].
//!
//! ```no_run
//! # fn editor() -> Box<dyn shell::Editor> { unreachable!() }
//! # fn run(launch: shell::Launch) -> Result<(), Vec<engine::Problem>> {
//! use ui::input::Event;
//! use ui::paint::vec2;
//!
//! let mut shell = shell::Shell::launch(launch, session::Pacing::ByFrame, editor)?;
//! shell.frame(vec2(1280.0, 720.0), 0.02, &[]);
//! shell.frame(vec2(1280.0, 720.0), 0.02, &Event::tap("Enter"));
//! assert_eq!(shell.screen_name(), "play");
//! # Ok(())
//! # }
//! ```

mod attention;
mod context;
mod deed_text;
mod editor;
pub mod language;
mod run_view;
pub mod screens;
mod shell;
pub mod sounds;
mod stack;
mod steering;
mod story_view;
mod system_script;
mod tower_view;

pub use attention::Activity;
pub use context::Context;
pub use deed_text::sentence;
pub use editor::{Editor, Exit};
pub use shell::{Launch, Shell, Start, scopes};
pub use stack::{Screen, Transition};
