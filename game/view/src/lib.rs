//! Text, widgets, the stage, both views and the screens.

pub mod ease;
pub mod input;
pub mod paint;
pub mod strings;
pub mod text;
pub mod theme;
pub mod ui;
