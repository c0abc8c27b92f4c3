//! Text, widgets, the stage, both views and the screens.

pub mod art;
pub mod backdrop;
pub mod board;
pub mod curve;
pub mod ease;
pub mod figure;
pub mod icons;
pub mod input;
pub mod looks;
pub mod paint;
pub mod picture;
mod scatter;
pub mod screen;
pub mod screens;
pub mod session;
pub mod sketch;
pub mod stage;
pub mod strings;
pub mod text;
pub mod theme;
pub mod ui;
