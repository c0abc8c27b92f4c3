//! The editor as a screen: the header, the tabs, and the actions that work in all of them.

#[cfg(test)]
pub mod author;
mod dialogs;
mod import;
mod menu;
mod sharing;
mod surprise;
#[cfg(test)]
mod tests;
mod workshop;

use std::path::PathBuf;

use engine::{Action, Problem};
use rules::Level;
use shell::{Context, Editor, Exit, Visit};
use store::Home;
use ui::{Ui, theme};

use crate::EditorAction;
use crate::history::History;
use crate::project::Project;
use workshop::Workshop;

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
pub enum Suite {
    #[default]
    NotEntered,
    Unreadable(Problem),
    Open(Box<Workshop>),
}

impl Suite {
    fn workshop(&mut self) -> Option<&mut Workshop> {
        match self {
            Self::Open(workshop) => Some(workshop),
            Self::NotEntered | Self::Unreadable(_) => None,
        }
    }
}

impl Editor for Suite {
    fn enter(&mut self, ui: &mut Ui, cx: &mut Context, visit: Visit) {
        if self.workshop().is_none() {
            *self = match Project::open(visit.game.clone(), visit.index, visit.setup.clone()) {
                Ok(project) => Self::Open(Box::new(Workshop::new(History::new(project), cx))),
                Err(problem) => Self::Unreadable(problem),
            };
        }
        if let Some(workshop) = self.workshop() {
            workshop.enter(ui, cx, visit);
        }
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Option<Exit> {
        ui.paint.rect(ui.screen(), theme::WELL);
        match self {
            Self::NotEntered => Some(Exit::Leave),
            Self::Unreadable(problem) => {
                let (title, back) = (ui.tr("editor.ask.unreadable"), ui.tr("ui.back"));
                ui.dialog(&title, &problem.to_string(), &[back])
                    .map(|_| Exit::Leave)
            }
            Self::Open(workshop) => workshop.frame(ui, cx),
        }
    }

    fn is_unsaved(&self) -> bool {
        matches!(self, Self::Open(workshop) if workshop.is_unsaved())
    }

    fn ask_to_leave(&mut self) {
        if let Some(workshop) = self.workshop() {
            workshop.ask_to_leave();
        }
    }

    fn rescue(&mut self, home: &Home) -> Option<PathBuf> {
        self.workshop()?.rescue(home)
    }

    fn draw_over_play(&mut self, ui: &mut Ui, level: &Level) {
        if let Some(workshop) = self.workshop() {
            workshop.draw_over_play(ui, level);
        }
    }
}
