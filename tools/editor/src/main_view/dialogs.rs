//! Saving, and every question that stands between the author and a loss.

use engine::Problem;
use shell::{Context, Exit};
use store::Location;
use ui::{Answer, Scroll, Ui};

use super::import::Importer;
use super::menu;
use super::view::MainView;
use crate::history::History;
use crate::project::{AbandonedDrafts, Project, SaveFailure};
use crate::tab::Workspace;

pub enum Dialog {
    Menu,
    Shortcuts(Scroll),
    Surprise(super::generator::GeneratorDialog),
    Unsaved(AfterSave),
    ChangedOnDisk(Location, AfterSave),
    SaveFailed(Problem),
    Recover(AbandonedDrafts),
    GameName,
    /// For a share code, with the frames left to wait.
    Clipboard(u8),
    Import(Importer),
    /// What an import left out.
    LeftOut(String),
}

/// What the author was about to do when asked to save.
#[derive(Clone, Copy)]
pub enum AfterSave {
    Stay,
    Leave,
    NewGame,
}

/// Asks the question `editor.ask.KEY`, whose last answer is also what Back gives.
fn question(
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
    /// Goes on to `next`, by way of a question if that would lose work.
    pub(super) fn guard(&mut self, cx: &Context, next: AfterSave) -> Option<Exit> {
        if self.is_unsaved() {
            self.dialog = Some(Dialog::Unsaved(next));
            return None;
        }
        self.go_on(cx, next)
    }

    fn go_on(&mut self, cx: &Context, next: AfterSave) -> Option<Exit> {
        match next {
            AfterSave::Stay => {}
            AfterSave::NewGame => self.dialog = Some(Dialog::GameName),
            AfterSave::Leave => {
                self.autosave.discard(&cx.home);
                return Some(Exit::Leave);
            }
        }
        None
    }

    pub(super) fn save(
        &mut self,
        ui: &mut Ui,
        cx: &mut Context,
        next: AfterSave,
        overwrite: Option<&Location>,
    ) -> Option<Exit> {
        let was_unsaved = self.is_unsaved();
        let was_at = self.workspace.project.document().game().location().clone();
        let saved = self.workspace.project.save(&cx.home, overwrite);
        // Either there is nothing left to keep, or it matters more than ever that it is kept.
        self.autosave
            .now(&mut self.workspace.project, &cx.home)
            .ok();
        match saved {
            Err(SaveFailure::ChangedOnDisk(file)) => {
                self.dialog = Some(Dialog::ChangedOnDisk(file, next))
            }
            Err(SaveFailure::Failed(problem)) => self.dialog = Some(Dialog::SaveFailed(problem)),
            Ok(()) => {
                let now_at = self.workspace.project.document().game().location();
                let key = match was_at.disk_path() {
                    _ if !was_unsaved => "editor.told.unchanged",
                    _ if *now_at == was_at => "editor.told.saved",
                    Some(_) => "editor.told.saved_as",
                    None => "editor.told.saved_copy",
                };
                log::info!("saved: {now_at}");
                ui.toast(ui.fill(key, &[("text", &now_at.name())]));
                return self.go_on(cx, next);
            }
        }
        None
    }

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
            Dialog::Clipboard(frames_left) => self.paste_code(ui, frames_left)?,
            Dialog::Surprise(surprise) => {
                if let Answer::Given(floor) = surprise.dialog(ui, &self.workspace.palette)? {
                    self.add_floor(ui, floor);
                }
            }
            Dialog::Shortcuts(scroll) => menu::shortcuts(ui, scroll)?,
            Dialog::Unsaved(next) => {
                let name = &self.workspace.project.document().game().name;
                match question(
                    ui,
                    "unsaved",
                    name,
                    &["actions.editor.save", "editor.ask.discard", "ui.cancel"],
                )? {
                    0 => return Some(self.save(ui, cx, *next, None)),
                    1 => return Some(self.go_on(cx, *next)),
                    _ => {}
                }
            }
            Dialog::ChangedOnDisk(file, next) => {
                match question(
                    ui,
                    "changed",
                    file,
                    &["editor.ask.overwrite", "editor.ask.reload", "ui.cancel"],
                )? {
                    0 => return Some(self.save(ui, cx, *next, Some(file))),
                    1 => self
                        .workspace
                        .project
                        .revert(file)
                        .unwrap_or_else(|problem| ui.warn(problem)),
                    _ => {}
                }
            }
            Dialog::SaveFailed(problem) => drop(question(ui, "failed", problem, &["ui.ok"])?),
            Dialog::Recover(drafts) => {
                match question(
                    ui,
                    "recover",
                    &drafts.names(),
                    &[
                        "editor.ask.restore",
                        "editor.ask.discard",
                        "editor.ask.later",
                    ],
                )? {
                    0 => self
                        .restore(cx, drafts)
                        .unwrap_or_else(|problem| ui.warn(problem)),
                    1 => drafts.discard(),
                    _ => {}
                }
            }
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

    fn restore(&mut self, cx: &Context, drafts: &AbandonedDrafts) -> Result<(), Problem> {
        self.take_up(cx, drafts.restore(&cx.setup)?);
        self.autosave.now(&mut self.workspace.project, &cx.home)?;
        drafts.discard();
        Ok(())
    }

    fn new_game(&mut self, cx: &Context, name: &str, first: String) -> Result<(), Problem> {
        let game = cx.home.new_game(name, &crate::starter::floor(first))?;
        self.take_up(cx, History::new(Project::open(game, 0, cx.setup.clone())?));
        Ok(())
    }

    /// Turns to another project. The clipboard comes along, for pasting between games.
    fn take_up(&mut self, cx: &Context, project: History<Project>) {
        self.autosave.discard(&cx.home);
        let clipboard = self.workspace.clipboard.take();
        self.workspace = Workspace::new(project, cx);
        self.autosave = Default::default();

        self.workspace.clipboard = clipboard;
        self.tabs = crate::tabs();
        self.shown = 0;
    }
}
