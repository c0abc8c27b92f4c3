//! What play needs of the editor, which lives in a crate above this one.
//!
//! One editor lasts for as long as a game is open, so its history survives play-testing.

use std::path::PathBuf;

use engine::Cell;
use glam::Vec2;
use rules::{Floor, Level, Setup};
use store::{Game, Home};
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

/// What play hands to the editor.
pub struct Visit {
    pub game: Game,
    pub index: usize,
    pub setup: Setup,
    /// Where the cursor goes.
    pub diver: Option<Cell>,
    /// The diver's path in the run that was just left, in cells.
    pub trail: Vec<Vec2>,
    /// Whether that run was a play-test that reached the gate.
    pub won: bool,
}

pub enum Exit {
    Play(Box<PlayTest>),
    Leave,
}

/// What the editor hands back. If this is the floor that was running, its run resumes exactly.
pub struct PlayTest {
    pub game: Game,
    pub index: usize,
    pub floor: Floor,
    pub setup: Setup,
    /// Where the diver starts, in place of the floor's own start.
    pub from: Option<Cell>,
}
