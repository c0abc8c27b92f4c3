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

mod actions;
mod background;
mod canvas;
mod chart;
mod content_tab;
mod draft;
mod floor_tab;
mod game_tab;
pub mod generate;
pub mod history;
mod machine_tab;
mod minimap_tab;
mod naming;
mod palette;
mod panel;
mod phrase;
mod project;
mod review;
mod screen;
mod starter;
mod tab;
#[cfg(test)]
mod testing;

pub use actions::{EditorAction, SCOPES};
pub use draft::Draft;
pub use palette::Palette;
pub use phrase::Phrase;

/// The editor, with nothing open until it is entered.
pub fn open() -> Box<dyn shell::Editor> {
    Box::new(screen::Suite::default())
}

/// The tabs, from the left.
fn tabs() -> Vec<Box<dyn tab::Tab>> {
    vec![
        Box::new(floor_tab::FloorTab::default()),
        Box::new(minimap_tab::MinimapTab::default()),
        Box::new(machine_tab::MachineTab::default()),
        Box::new(content_tab::ContentTab::default()),
        Box::new(game_tab::GameTab::default()),
    ]
}
