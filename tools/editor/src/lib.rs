//! The in-game editor: commands, history, generators and panels.
//!
//! It may use every crate in `game/` but `app`, and `convert`. The shell knows it only as the
//! [`shell::Editor`] that [`open`] returns. Its goals, in order: lose no work; let a pad do all
//! that a mouse can; stay as quick on the largest floor as on the smallest.
//!
//! An edit passes through three stages. A tab turns input into a call of a *generator*, which reads
//! the document and holds all the logic. The generator answers with *commands*, which hold none.
//! A [`History`] runs them, and can take them back:
//!
//! ```
//! use editor::{Draft, History, Timeline, generate};
//! use engine::Cell;
//! use rules::{Colour, Floor, Setup};
//!
//! let floor = Floor::parse("grid = '..#'").unwrap();
//! let mut history = History::new(Draft::new(floor, Setup::default()));
//! let cell = Cell::new(0, 0);
//!
//! history.perform(|draft| generate::flip(draft, &[cell])).unwrap();
//! assert_eq!(history.document().grid().get(cell), Colour::Black);
//! history.undo();
//! assert_eq!(history.document().grid().get(cell), Colour::White);
//! ```

mod actions;
mod analysis_tab;
mod background;
mod canvas;
mod content_tab;
mod draft;
mod floor_tab;
mod game_tab;
pub mod generate;
mod history;
mod machine_draft;
mod machine_tab;
mod main_view;
mod minimap_tab;
mod naming;
mod palette;
mod panel;
mod phrase;
mod project;
mod review;
mod scripts_tab;
mod share_tab;
mod starter;
mod tab;
#[cfg(test)]
mod testing;

pub use actions::{EditorAction, SCOPES};
pub use analysis_tab::picture as analysis_picture;
pub use draft::Draft;
pub use history::{Generated, History, Timeline};
pub use palette::Palette;
pub use phrase::Phrase;

/// The editor, with nothing open until it is entered.
pub fn open() -> Box<dyn shell::Editor> {
    Box::new(main_view::EditorScreen::default())
}

/// The tabs, from the left.
fn tabs() -> Vec<Box<dyn tab::Tab>> {
    vec![
        Box::new(floor_tab::FloorTab::default()),
        Box::new(minimap_tab::MinimapTab::default()),
        Box::new(machine_tab::MachineTab::default()),
        Box::new(content_tab::ContentTab::default()),
        Box::new(analysis_tab::AnalysisTab::default()),
        Box::new(game_tab::GameTab::default()),
        Box::new(scripts_tab::ScriptsTab::default()),
        Box::new(share_tab::ShareTab::default()),
    ]
}
