//! The one place where devices become actions.
//!
//! The window, or a test, hands [`Event`]s to [`Controls`]; screens ask it about actions and never
//! see a device. An action that was pressed and released within one frame still counts as pressed.

mod controls;
mod event;
pub(crate) mod menu;
mod prompt;
#[cfg(test)]
mod tests;
mod typing;

pub use controls::Controls;
pub use event::{Axis, Device, Event, PadFamily};
pub use typing::Keystroke;
