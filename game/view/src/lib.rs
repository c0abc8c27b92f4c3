//! Text, widgets, the stage, both views and the screens.

pub mod input;
pub mod strings;
