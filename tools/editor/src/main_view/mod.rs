//! The editor as a screen: the header, the tabs, and the actions that work in all of them.

mod dialogs;
#[cfg(test)]
pub mod driver;
mod generator;
mod import;
mod menu;
mod saving;
#[cfg(test)]
mod saving_tests;
mod sharing;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;

use engine::{Action, Problem};
use rules::Level;
use session::Visit;
use shell::{Context, Editor, Exit};
use store::Home;
use ui::{Ui, theme};

use crate::EditorAction;
use crate::history::History;
use crate::project::Project;
use view::MainView;

/// The prompts that every tab shows.
pub const PROMPTS: [(Action, &str); 4] = [
    (EditorAction::PLAY, "actions.editor.play"),
    (EditorAction::MENU, "actions.editor.menu"),
    (EditorAction::UNDO, "actions.editor.undo"),
    (EditorAction::REDO, "actions.editor.redo"),
];

pub fn action_name(ui: &Ui, action: Action) -> String {
    ui.tr(&format!("actions.{}", action.name())).into()
}

#[derive(Default)]
pub enum EditorScreen {
    #[default]
    NotEntered,
    Unreadable(Problem),
    Open(Box<MainView>),
}

impl EditorScreen {
    fn view(&mut self) -> Option<&mut MainView> {
        match self {
            Self::Open(view) => Some(view),
            Self::NotEntered | Self::Unreadable(_) => None,
        }
    }
}

impl Editor for EditorScreen {
    fn enter(&mut self, ui: &mut Ui, cx: &mut Context, visit: Visit) {
        if self.view().is_none() {
            *self = match Project::open(visit.game.clone(), visit.index, visit.setup.clone()) {
                Ok(project) => Self::Open(Box::new(MainView::new(History::new(project), cx))),
                Err(problem) => Self::Unreadable(problem),
            };
        }
        if let Some(view) = self.view() {
            view.enter(ui, cx, visit);
        }
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Option<Exit> {
        ui.paint.rect(ui.screen(), theme::WELL);
        match self {
            Self::NotEntered => Some(Exit::Leave),
            Self::Unreadable(problem) => {
                let title = ui.tr("editor.ask.unreadable");
                let back = ui.tr("ui.back");
                ui.dialog(&title, &problem.to_string(), &[back])
                    .map(|_| Exit::Leave)
            }
            Self::Open(view) => view.frame(ui, cx),
        }
    }

    fn is_unsaved(&self) -> bool {
        matches!(self, Self::Open(view) if view.is_unsaved())
    }

    fn ask_to_leave(&mut self) {
        if let Some(view) = self.view() {
            view.ask_to_leave();
        }
    }

    fn rescue(&mut self, home: &Home) -> Option<PathBuf> {
        self.view()?.rescue(home)
    }

    fn draw_over_play(&mut self, ui: &mut Ui, level: &Level) {
        if let Some(view) = self.view() {
            view.draw_over_play(ui, level);
        }
    }
}
