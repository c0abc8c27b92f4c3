//! The editor with a project open.

use std::path::PathBuf;

use engine::{Action, Problem};
use rules::Level;
use session::{PlayTest, Visit};
use shell::{Context, Exit};
use store::Home;
use ui::Ui;
use ui::paint::Rect;
use ui::theme::{self, SIZE_LARGE, SPACE_L};

use super::dialogs::Dialog;
use super::saving::{AfterSave, SaveQuestion};
use crate::EditorAction;
use crate::history::History;
use crate::panel::{self, GUTTER, HEADER_HEIGHT};
use crate::project::{AbandonedDrafts, Autosave, Consent, Project, generate};
use crate::tab::{Tab, Workspace};

/// The shares of the header's width that the floor's name and the verdict take.
const TITLE_SHARE: f32 = 0.19;
const CHIP_SHARE: f32 = 0.29;

/// What would otherwise lose the text that is being typed, or the drag that is under way.
const COMMITTING: &[Action] = &[
    EditorAction::SAVE,
    EditorAction::PLAY,
    EditorAction::PLAY_FROM_CURSOR,
    EditorAction::PREVIOUS_TAB,
    EditorAction::NEXT_TAB,
    EditorAction::NEW_FLOOR,
    EditorAction::NEW_GAME,
    EditorAction::SURPRISE,
    EditorAction::IMPORT,
    EditorAction::COPY_CODE,
    EditorAction::SHORTCUTS,
    EditorAction::LEAVE,
];

pub struct MainView {
    pub(super) workspace: Workspace,
    pub(super) tabs: Vec<Box<dyn Tab>>,
    pub(super) shown: usize,
    pub(super) dialog: Option<Dialog>,
    pub(super) autosave: Autosave,
}

impl MainView {
    pub fn new(project: History<Project>, cx: &Context) -> Self {
        let drafts = AbandonedDrafts::find(&cx.home);
        if let Some(drafts) = &drafts {
            log::info!("drafts: offered {}", drafts.names());
            if let Some(newer) = drafts.newer_names() {
                log::info!("drafts: older than {newer}");
            }
        }
        Self {
            workspace: Workspace::new(project, cx),
            tabs: crate::tabs(),
            shown: 0,
            dialog: drafts.map(Dialog::Recover),
            autosave: Autosave::default(),
        }
    }

    pub fn enter(&mut self, ui: &mut Ui, cx: &Context, visit: Visit) {
        let project = self.workspace.project.document_mut();
        if let Err(problem) = project.turn_to(visit.index) {
            return ui.warn(problem);
        }
        // Play has already told of what changed while it ran.
        let followed = self.workspace.project.follow_files(cx);
        let reread = followed.and_then(|_| self.workspace.project.reread());
        self.show_reread(ui, cx, reread);
        self.workspace.renew_palette(cx);
        self.tabs[self.shown].return_from_play(ui, &mut self.workspace, &visit);
        self.workspace.floor().set_trail(visit.trail);
        if !self.tabs[self.shown].outlasts_play() {
            self.show(0);
        }
        if let Some(cell) = visit.diver {
            self.workspace.floor().history.look(|view| {
                view.cursor = cell;
                if let crate::draft::Zoom::Chosen { centre, .. } = &mut view.zoom {
                    *centre = scene::board::centre_of(cell);
                }
            });
        }
        if visit.won {
            ui.toast(ui.tr("editor.told.won"));
        }
    }

    pub fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Option<Exit> {
        self.workspace.begin_frame();
        let mut area = ui.screen();
        let header = area.cut_top(HEADER_HEIGHT);
        let reread = self.workspace.project.follow_files(cx);
        self.show_reread(ui, cx, reread);
        self.travel(ui);
        self.tabs[self.shown].frame(ui, cx, &mut self.workspace, area);
        self.workspace.project.document_mut().follow_machines();
        let floor = self.workspace.project.document_mut().floor_mut();
        floor.review(&self.workspace.palette, ui.seconds);
        ui.set_navigable(false);
        self.header(ui, header);
        self.tabs[self.shown].ask(ui, &mut self.workspace);
        let exit = self.take_input(ui, cx);
        let trouble = self
            .autosave
            .tick(&mut self.workspace.project, &cx.home, ui.seconds);
        warn_of_autosave(ui, trouble);
        let exit = exit.or_else(|| self.ask(ui, cx));
        if exit.is_none() && !ui.shows_dialog() {
            ui.commit_before(COMMITTING);
        }
        exit
    }

    pub fn is_unsaved(&self) -> bool {
        self.workspace.project.has_unsaved_work()
    }

    pub fn ask_to_leave(&mut self) {
        self.interrupt();
        self.ask_first(SaveQuestion::Unsaved, AfterSave::Leave);
    }

    pub fn rescue(&mut self, home: &Home) -> Option<PathBuf> {
        self.autosave.now(&mut self.workspace.project, home).ok()?
    }

    pub fn draw_over_play(&mut self, ui: &mut Ui, level: &Level) {
        self.tabs[self.shown].draw_over_play(ui, &self.workspace, level);
    }

    pub(super) fn interrupt(&mut self) {
        self.tabs[self.shown].interrupt(&mut self.workspace);
    }

    pub(super) fn show(&mut self, tab: usize) {
        self.interrupt();
        self.shown = tab;
    }

    fn show_reread(&mut self, ui: &mut Ui, cx: &Context, reread: Result<bool, Problem>) {
        match reread {
            Ok(false) => {}
            Ok(true) => {
                self.interrupt();
                self.workspace.renew_palette(cx);
                ui.toast(ui.tr("editor.told.reloaded"));
            }
            Err(problem) => ui.warn(problem),
        }
    }

    /// Undo and redo.
    fn travel(&mut self, ui: &mut Ui) {
        let [back, on] = [EditorAction::UNDO, EditorAction::REDO]
            .map(|action| self.workspace.keeps_wanting(ui, action));
        if back == on {
            return;
        }
        self.interrupt();
        if let Some(timeline) = self.tabs[self.shown].timeline(&mut self.workspace) {
            let before = timeline.version();
            if back {
                timeline.undo()
            } else {
                timeline.redo()
            }
            match timeline.version() == before {
                true => ui.report(ui::Feedback::Refused),
                false => ui.sound(rules::cues::REWIND),
            }
        }
    }

    fn header(&mut self, ui: &mut Ui, rect: Rect) {
        ui.paint.rect(rect, theme::PANEL);
        let mut inside = rect.inset_by(GUTTER, 0.0);
        let floor = self.workspace.project.document().floor();
        let place = inside.cut_left(rect.w * TITLE_SHARE);
        panel::title(ui, &floor.name(), self.is_unsaved(), place, SIZE_LARGE);
        let (verdict, colour) = floor.reviewer.chip(ui.strings);
        ui.chip(
            inside.cut_right(rect.w * CHIP_SHARE).inset_by(0.0, 11.0),
            &verdict,
            colour,
        );
        inside.cut_right(SPACE_L);
        let names: Vec<_> = self.tabs.iter().map(|tab| ui.tr(tab.name())).collect();
        let mut shown = self.shown;
        if ui.tabs(
            inside,
            &names,
            &mut shown,
            [EditorAction::PREVIOUS_TAB, EditorAction::NEXT_TAB],
        ) {
            self.show(shown);
        }
    }

    fn take_input(&mut self, ui: &mut Ui, cx: &mut Context) -> Option<Exit> {
        let actions = [
            EditorAction::PLAY,
            EditorAction::PLAY_FROM_CURSOR,
            EditorAction::SAVE,
            EditorAction::MENU,
            EditorAction::SHORTCUTS,
            EditorAction::SURPRISE,
            EditorAction::EDIT_FLOOR,
            EditorAction::NEW_FLOOR,
            EditorAction::COPY_CODE,
            EditorAction::PASTE_CODE,
            EditorAction::NEW_GAME,
            EditorAction::IMPORT,
            EditorAction::LEAVE,
        ];
        let action = actions
            .into_iter()
            .find(|action| self.workspace.wants(ui, *action))?;
        self.interrupt();
        ui.spend_input();
        match action {
            EditorAction::PLAY | EditorAction::PLAY_FROM_CURSOR => {
                // No frame of the editor's runs during play, so its last edits are kept now.
                let trouble = self
                    .autosave
                    .catch_up(&mut self.workspace.project, &cx.home);
                warn_of_autosave(ui, trouble);
                return self.play(ui, action == EditorAction::PLAY_FROM_CURSOR);
            }
            EditorAction::SAVE => return self.save(ui, cx, AfterSave::Stay, Consent::Nothing),
            EditorAction::MENU => self.dialog = Some(Dialog::Menu),
            EditorAction::SHORTCUTS => self.dialog = Some(Dialog::Shortcuts(Default::default())),
            EditorAction::SURPRISE => self.dialog = Some(Dialog::Surprise(Default::default())),
            EditorAction::EDIT_FLOOR => self.show(0),
            EditorAction::NEW_FLOOR => {
                self.add_floor(ui, crate::starter::floor(self.new_floor_name(ui)))
            }
            EditorAction::COPY_CODE => self.copy_code(ui),
            EditorAction::PASTE_CODE => {
                ui.requests.paste = true;
                self.dialog = Some(Dialog::Clipboard);
            }
            EditorAction::IMPORT => {
                let game = self.workspace.project.document().game().location();
                self.dialog = Some(Dialog::Import(super::import::Importer::new(game)));
            }
            EditorAction::NEW_GAME => return self.guard(cx, AfterSave::NewGame),
            _ => return self.guard(cx, AfterSave::Leave),
        }
        None
    }

    fn new_floor_name(&self, ui: &Ui) -> String {
        let number = self.workspace.project.document().game().len() + 1;
        ui.fill("editor.game.new_floor", &[("number", &number)])
    }

    /// Adds a floor to the game after the present one, and opens it.
    pub(super) fn add_floor(&mut self, ui: &mut Ui, floor: rules::Floor) {
        let told = ui.fill("editor.told.added", &[("name", &floor.name)]);
        if self
            .workspace
            .edit_game(ui, |project| generate::add(project, floor))
        {
            ui.toast(told);
            self.show(0);
        }
    }

    fn play(&mut self, ui: &mut Ui, from_cursor: bool) -> Option<Exit> {
        let floor = (*self.workspace.floor().snapshot()).clone();
        let project = self.workspace.project.document();
        let draft = self.workspace.draft();
        let setup = draft.setup().clone();
        let from = from_cursor.then_some(draft.model().cursor);
        if from.is_some_and(|cell| draft.grid().get(cell) == rules::Colour::Stone) {
            ui.warn(ui.tr("editor.refused.stone"));
            return None;
        }
        if let Some(flaw) = crate::review::refusals(&floor, &setup).first() {
            ui.warn(ui.fill(
                "editor.told.unplayable",
                &[("text", &flaw.what.say(ui.strings))],
            ));
            return None;
        }
        let game = project.game().clone();
        let index = project.index().unwrap_or(0);
        Some(Exit::Play(Box::new(PlayTest {
            game,
            index,
            floor,
            setup,
            from,
            afresh: self.tabs[self.shown].records_play(),
        })))
    }
}

fn warn_of_autosave(ui: &mut Ui, trouble: Option<Problem>) {
    if let Some(problem) = trouble {
        ui.warn(ui.fill("editor.told.no_autosave", &[("text", &problem)]));
    }
}
