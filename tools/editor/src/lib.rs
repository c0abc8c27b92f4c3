//! The in-game editor: commands, history, generators and panels.
//!
//! Its goals, in order: lose no work; let a pad do all that a mouse can; stay as quick on the
//! largest floor as on the smallest.
//!
//! An edit passes through three stages. A tab turns input into a call of a *generator*, which reads
//! the document and holds all the logic. The generator answers with *commands*, which hold none.
//! A *history* runs them, and can take them back:
//!
//! ```text
//! history.perform(|draft| generate::flip(draft, &[cell]))?;
//! history.undo();
//! ```

mod draft;
pub mod generate;
pub mod history;
pub mod palette;
pub mod phrase;
#[cfg(test)]
mod testing;

pub use draft::Draft;
pub use palette::Palette;
pub use phrase::Phrase;
