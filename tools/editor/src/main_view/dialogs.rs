//! The dialogs that can open over any tab.

use engine::Problem;
use shell::{Context, Exit};
use ui::{Answer, Scroll, Ui};

use super::import::Importer;
use super::menu;
use super::saving::{AfterSave, SaveQuestion};
use super::view::MainView;
use crate::history::History;
use crate::project::{AbandonedDrafts, Project};
use crate::tab::Workspace;

pub enum Dialog {
    Menu,
    Shortcuts(Scroll),
    Surprise(super::generator::GeneratorDialog),
    Save(SaveQuestion, AfterSave),
    Recover(AbandonedDrafts),
    GameName,
    /// For a share code.
    Clipboard,
    Import(Importer),
    /// What an import left out.
    LeftOut(String),
}

/// Asks the question `editor.ask.KEY`, whose last answer is also what Back gives.
pub(super) fn question(
    ui: &mut Ui,
    key: &str,
    text: &dyn std::fmt::Display,
    answers: &[&str],
) -> Option<usize> {
    let title = ui.tr(&format!("editor.ask.{key}.title"));
    let body = ui.fill(&format!("editor.ask.{key}.body"), &[("text", text)]);
    let answers: Vec<_> = answers.iter().map(|key| ui.tr(key)).collect();
    ui.dialog(&title, &body, &answers)
}

impl MainView {
    /// Shows the open dialog, and acts on its answer.
    pub(super) fn ask(&mut self, ui: &mut Ui, cx: &mut Context) -> Option<Exit> {
        let mut dialog = self.dialog.take()?;
        let answered = self.answer(ui, cx, &mut dialog);
        if answered.is_none() {
            self.dialog = Some(dialog);
        }
        answered.flatten()
    }

    /// `None` until the dialog is answered.
    fn answer(
        &mut self,
        ui: &mut Ui,
        cx: &mut Context,
        dialog: &mut Dialog,
    ) -> Option<Option<Exit>> {
        match dialog {
            Dialog::Menu => {
                if let Answer::Given(action) = menu::menu(ui, self.tabs[self.shown].actions())? {
                    self.workspace.ask(action);
                }
            }
            Dialog::Clipboard => self.paste_code(ui)?,
            Dialog::Surprise(surprise) => {
                if let Answer::Given(floor) = surprise.dialog(ui, &self.workspace.palette)? {
                    self.add_floor(ui, floor);
                }
            }
            Dialog::Shortcuts(scroll) => menu::shortcuts(ui, scroll)?,
            Dialog::Save(asked, next) => return self.ask_about_saving(ui, cx, asked, *next),
            Dialog::Recover(drafts) => self.offer_drafts(ui, cx, drafts)?,
            Dialog::Import(importer) => {
                if let Answer::Given(import) =
                    importer.frame(ui, self.workspace.project.document().setup())?
                {
                    self.add_imported(ui, import);
                }
            }
            Dialog::LeftOut(text) => drop(question(ui, "left_out", text, &["ui.ok"])?),
            Dialog::GameName => {
                let name = ui.ask_text(
                    &ui.tr("editor.ask.game_name"),
                    &ui.tr("editor.game.new_game"),
                )?;
                if let Answer::Given(name) = name {
                    let first = ui.fill("editor.game.new_floor", &[("number", &1)]);
                    self.new_game(cx, name.trim(), first)
                        .unwrap_or_else(|problem| ui.warn(problem));
                }
            }
        }
        Some(None)
    }

    fn new_game(&mut self, cx: &Context, name: &str, first: String) -> Result<(), Problem> {
        let game = cx.home.new_game(name, &crate::starter::floor(first))?;
        self.take_up(cx, History::new(Project::open(game, 0, cx.setup.clone())?));
        Ok(())
    }

    /// Turns to another project. The clipboard comes along, for pasting between games.
    pub(super) fn take_up(&mut self, cx: &Context, project: History<Project>) {
        self.autosave.discard(&cx.home);
        let clipboard = self.workspace.clipboard.take();
        self.workspace = Workspace::new(project, cx);
        self.autosave = Default::default();

        self.workspace.clipboard = clipboard;
        self.tabs = crate::tabs();
        self.shown = 0;
    }
}
