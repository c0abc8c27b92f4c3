//! What a level looks like: the stage, both views, looks, figures and seas.
//!
//! It may use `engine`, `ui`, `rules` and `store`. It reads a level and never writes one, and it
//! knows no screen: whoever shows a level gives it a painter and a rectangle.
//!
//! ```
//! use rules::{Flow, Level, Setup};
//! use scene::stage::Stage;
//! use ui::paint::{Painter, vec2};
//!
//! let floor = store::Location::asset("editor/starter.floor").floor()?;
//! let level = Level::load(&floor, &Setup::default()).unwrap();
//! let mut stage = Stage::new(&level, 0);
//! stage.update(&level, &level, 0.0, 0.02, Flow::Forward);
//!
//! let mut painter = Painter::default();
//! painter.begin(vec2(1280.0, 720.0), 1.0);
//! let window = painter.screen();
//! stage.draw(&mut painter, window, &level, &str::to_owned);
//! assert!(stage.lens().is_some());
//! # Ok::<(), engine::Problem>(())
//! ```

pub mod art;
pub mod board;
pub mod colours;
pub mod curve;
mod diorama;
pub mod figure;
pub mod icons;
pub mod looks;
mod model;
pub mod picture;
mod scatter;
pub mod sea;
pub mod stage;
pub mod tower;
