//! What play needs of the editor, which lives in a crate above this one.
//!
//! One editor lasts for as long as a game is open, so its history survives play-testing.

use std::path::PathBuf;

use rules::Level;
use session::{PlayTest, Visit};
use store::Home;
use ui::Ui;

use crate::Context;

pub trait Editor {
    /// Shows a floor: the one that it showed last, or another of the same game.
    fn enter(&mut self, ui: &mut Ui, cx: &mut Context, visit: Visit);

    /// Takes this frame's input and draws the whole window.
    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Option<Exit>;

    fn is_unsaved(&self) -> bool;

    /// Asks what to do with unsaved work. Unless the player cancels, [`Exit::Leave`] follows.
    fn ask_to_leave(&mut self);

    /// After a panic: keeps whatever work is unsaved, and says where.
    fn rescue(&mut self, home: &Home) -> Option<PathBuf>;

    /// Draws over a play-test.
    fn draw_over_play(&mut self, _ui: &mut Ui, _level: &Level) {}
}

pub enum Exit {
    Play(Box<PlayTest>),
    Leave,
}
