//! Saving, and every question that stands between the author and a loss.

use std::path::Path;

use engine::Problem;
use shell::{Context, Exit};
use store::Location;
use ui::{Answer, Ui};

use super::dialogs::{Dialog, question};
use super::view::MainView;
use crate::project::{AbandonedDrafts, Consent, SaveFailure};

/// What the author was about to do when asked to save.
#[derive(Clone, Copy)]
pub enum AfterSave {
    Stay,
    Leave,
    NewGame,
}

pub enum SaveQuestion {
    Unsaved,
    ChangedOnDisk(Location),
    /// With the folder that the game seems to have been renamed to.
    Gone(Option<Location>),
    WhichFolder,
    Failed(Problem),
}

impl MainView {
    /// Goes on to `next`, by way of a question if that would lose work.
    pub(super) fn guard(&mut self, cx: &Context, next: AfterSave) -> Option<Exit> {
        if self.is_unsaved() {
            return self.ask_first(SaveQuestion::Unsaved, next);
        }
        self.go_on(cx, next)
    }

    pub(super) fn ask_first(&mut self, question: SaveQuestion, next: AfterSave) -> Option<Exit> {
        self.dialog = Some(Dialog::Save(question, next));
        None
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

    fn game_file(&self) -> Location {
        self.workspace.project.document().game().location().clone()
    }

    pub(super) fn save(
        &mut self,
        ui: &mut Ui,
        cx: &Context,
        next: AfterSave,
        consent: Consent,
    ) -> Option<Exit> {
        let was_unsaved = self.is_unsaved();
        let was_at = self.game_file();
        if was_unsaved {
            self.workspace.project.follow_mods(&cx.mods);
        }
        let saved = self.workspace.project.save(&cx.home, consent);
        // Either there is nothing left to keep, or it matters more than ever that it is kept.
        self.autosave
            .now(&mut self.workspace.project, &cx.home)
            .ok();
        let project = self.workspace.project.document();
        if let Err(failure) = saved {
            let question = match failure {
                SaveFailure::ChangedOnDisk(file) => SaveQuestion::ChangedOnDisk(file),
                SaveFailure::Gone => SaveQuestion::Gone(project.renamed_folder()),
                SaveFailure::Failed(problem) => SaveQuestion::Failed(problem),
            };
            return self.ask_first(question, next);
        }
        let now_at = self.game_file();
        let key = match was_at.disk_path() {
            _ if matches!(consent, Consent::SaveIn(_)) => "editor.told.saved",
            _ if !was_unsaved => "editor.told.unchanged",
            _ if now_at == was_at => "editor.told.saved",
            Some(_) => "editor.told.saved_as",
            None => "editor.told.saved_copy",
        };
        log::info!("saved: {now_at}");
        ui.toast(ui.fill(key, &[("text", &now_at.name())]));
        if let Some(paths) = project.missing_floors() {
            ui.warn(ui.fill("editor.told.missing_floors", &[("text", &paths)]));
        }
        self.go_on(cx, next)
    }

    /// `None` until the question is answered.
    pub(super) fn ask_about_saving(
        &mut self,
        ui: &mut Ui,
        cx: &Context,
        asked: &SaveQuestion,
        next: AfterSave,
    ) -> Option<Option<Exit>> {
        let folder = self.game_file().folder();
        let exit = match asked {
            SaveQuestion::Unsaved => {
                let name = &self.workspace.project.document().game().name;
                let answers = ["actions.editor.save", "editor.ask.discard", "ui.cancel"];
                match question(ui, "unsaved", name, &answers)? {
                    0 => self.save(ui, cx, next, Consent::Nothing),
                    1 => self.go_on(cx, next),
                    _ => None,
                }
            }
            SaveQuestion::ChangedOnDisk(file) => self.ask_whose(ui, cx, file, next)?,
            SaveQuestion::Gone(renamed) => self.ask_where(ui, cx, renamed.as_ref(), next)?,
            SaveQuestion::WhichFolder => {
                match ui.ask_text(&ui.tr("editor.ask.which_folder"), &folder.to_string())? {
                    Answer::Given(typed) if !typed.trim().is_empty() => {
                        // A file manager copies a path with quotes around it.
                        let folder = Location::disk(Path::new(typed.trim().trim_matches('"')));
                        self.save(ui, cx, next, Consent::SaveIn(&folder))
                    }
                    _ => None,
                }
            }
            SaveQuestion::Failed(problem) => {
                question(ui, "failed", problem, &["ui.ok"])?;
                None
            }
        };
        Some(exit)
    }

    fn ask_whose(
        &mut self,
        ui: &mut Ui,
        cx: &Context,
        file: &Location,
        next: AfterSave,
    ) -> Option<Option<Exit>> {
        let answers = [
            "editor.ask.both",
            "editor.ask.overwrite",
            "editor.ask.reload",
            "ui.cancel",
        ];
        let project = &mut self.workspace.project;
        match question(ui, "changed", file, &answers)? {
            0 => match project.keep_both(file) {
                Ok(name) => {
                    ui.toast(ui.fill("editor.told.kept_both", &[("text", &name)]));
                    return Some(self.save(ui, cx, next, Consent::Nothing));
                }
                Err(reason) => ui.warn(reason.say(ui.strings)),
            },
            1 => return Some(self.save(ui, cx, next, Consent::Overwrite(file))),
            2 => project
                .revert(file)
                .unwrap_or_else(|problem| ui.warn(problem)),
            _ => {}
        }
        Some(None)
    }

    fn ask_where(
        &mut self,
        ui: &mut Ui,
        cx: &Context,
        renamed: Option<&Location>,
        next: AfterSave,
    ) -> Option<Option<Exit>> {
        let file = self.game_file();
        let answers = [
            "editor.ask.save_there",
            "editor.ask.put_back",
            "editor.ask.elsewhere",
            "ui.cancel",
        ];
        let answer = match renamed {
            Some(folder) => question(ui, "renamed", folder, &answers)?,
            None => 1 + question(ui, "gone", &file, &answers[1..])?,
        };
        Some(match (answer, renamed) {
            (0, Some(folder)) => self.save(ui, cx, next, Consent::SaveIn(folder)),
            (1, _) => self.save(ui, cx, next, Consent::SaveIn(&file.folder())),
            (2, _) => self.ask_first(SaveQuestion::WhichFolder, next),
            _ => None,
        })
    }

    /// `None` until the offer is answered.
    pub(super) fn offer_drafts(
        &mut self,
        ui: &mut Ui,
        cx: &Context,
        drafts: &AbandonedDrafts,
    ) -> Option<()> {
        let mut body = ui.fill("editor.ask.recover.body", &[("text", &drafts.names())]);
        if let Some(newer) = drafts.newer_names() {
            body += "\n\n";
            body += &ui.fill("editor.ask.recover.newer", &[("text", &newer)]);
        }
        let answers = [
            "editor.ask.restore",
            "editor.ask.discard",
            "editor.ask.later",
        ];
        let answers = answers.map(|key| ui.tr(key));
        match ui.dialog(&ui.tr("editor.ask.recover.title"), &body, &answers)? {
            0 => self
                .restore(cx, drafts)
                .unwrap_or_else(|problem| ui.warn(problem)),
            1 => drafts.discard(),
            _ => {}
        }
        Some(())
    }

    fn restore(&mut self, cx: &Context, drafts: &AbandonedDrafts) -> Result<(), Problem> {
        self.take_up(cx, drafts.restore(&cx.setup)?);
        self.autosave.now(&mut self.workspace.project, &cx.home)?;
        drafts.discard();
        Ok(())
    }
}
