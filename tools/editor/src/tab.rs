//! What a tab is, and the workspace that all of them share.
//!
//! To add a tab, implement [`Tab`] and list it in [`crate::tabs`]. The editor then gives it the
//! header, undo and redo, saving, the menu and F1; [`crate::panel`] has the layout and side panel.

use engine::Action;
use rules::Level;
use session::Visit;
use shell::Context;
use ui::Ui;
use ui::paint::Rect;

use crate::generate::Clip;
use crate::history::{Generated, History, Timeline};
use crate::machine_draft::MachineDraft;
use crate::project::{OpenFloor, Project};
use crate::{Draft, Palette, Phrase};

pub trait Tab {
    /// The key of its name in the header.
    fn name(&self) -> &'static str;

    /// Takes input and draws, in `area` below the header. The editor acts on what input is left.
    fn frame(&mut self, ui: &mut Ui, cx: &mut Context, workspace: &mut Workspace, area: Rect);

    /// Shows a dialog of its own, over the header too.
    fn ask(&mut self, _ui: &mut Ui, _bench: &mut Workspace) {}

    /// What undo and redo act on.
    fn timeline<'a>(&'a mut self, _bench: &'a mut Workspace) -> Option<&'a mut dyn Timeline> {
        None
    }

    /// Its actions for the menu, through which a pad reaches those that have no button. Ask for
    /// them with [`Workspace::wants`].
    fn actions(&self) -> &'static [Action] {
        &[]
    }

    /// Whether coming back from play returns to this tab, and not to the floor.
    fn outlasts_play(&self) -> bool {
        true
    }

    /// Ends any drag: an undo, a save, a dialog, another tab or a play-test comes next.
    fn interrupt(&mut self, _bench: &mut Workspace) {}

    /// Whether the next play-test is to be kept, and so must begin from the start.
    fn records_play(&self) -> bool {
        false
    }

    /// The editor has been entered again, with this tab showing.
    fn return_from_play(&mut self, _ui: &mut Ui, _workspace: &mut Workspace, _visit: &Visit) {}

    /// Draws over a play-test that was started from this tab.
    fn draw_over_play(&mut self, _ui: &mut Ui, _bench: &Workspace, _level: &Level) {}
}

/// The open project, with the palette and the clipboard.
pub struct Workspace {
    pub project: History<Project>,
    pub palette: Palette,
    pub clipboard: Option<Clip>,
    /// An action chosen from a menu or by a button: for this frame, and for the next.
    chosen: [Option<Action>; 2],
}

impl Workspace {
    pub fn new(mut project: History<Project>, cx: &Context) -> Self {
        project.document_mut().read_scripts();
        let kinds = &project.document().floor().draft().setup().kinds;
        Self {
            palette: Palette::new(cx.mods.content(), kinds),
            project,
            clipboard: None,
            chosen: [None; 2],
        }
    }

    /// Offers the types that the mods and the game's scripts have now.
    pub fn renew_palette(&mut self, cx: &Context) {
        self.palette = Palette::new(cx.mods.content(), &self.draft().setup().kinds);
    }

    pub fn begin_frame(&mut self) {
        self.chosen = [self.chosen[1], None];
    }

    /// Acts on the next frame as though `action` had been pressed.
    pub fn ask(&mut self, action: Action) {
        self.chosen[1] = Some(action);
    }

    /// Whether `action` was pressed, or chosen from the menu.
    pub fn wants(&self, ui: &Ui, action: Action) -> bool {
        self.chosen[0] == Some(action) || ui.input().pressed(action)
    }

    /// As [`Self::wants`], and again and again while it is held.
    pub fn keeps_wanting(&self, ui: &Ui, action: Action) -> bool {
        self.wants(ui, action) || ui.input().repeated(action)
    }

    pub fn draft(&self) -> &Draft {
        self.project.document().floor().draft()
    }

    pub fn floor(&mut self) -> &mut OpenFloor {
        self.project.document_mut().floor_mut()
    }

    /// The current floor's history, with the palette that its generators need.
    pub fn history(&mut self) -> (&mut History<Draft>, &Palette) {
        (
            &mut self.project.document_mut().floor_mut().history,
            &self.palette,
        )
    }

    /// Edits the current floor, or says why not. Edits made while one button is held, as on a
    /// stepper, are one step.
    pub fn edit(
        &mut self,
        ui: &mut Ui,
        generator: impl FnOnce(&Draft, &Palette) -> Generated<Draft>,
    ) -> bool {
        let (history, palette) = self.history();
        let outcome = history.extend_gesture(|draft| generator(draft, palette));
        report(ui, outcome)
    }

    pub fn chart(&self) -> &MachineDraft {
        self.project.document().machines().history().document()
    }

    /// The history of the machine that the Machine tab shows.
    pub fn machine(&mut self) -> &mut History<MachineDraft> {
        self.project.document_mut().machines_mut().history_mut()
    }

    /// As [`Self::edit`], for that machine.
    pub fn edit_machine(
        &mut self,
        ui: &mut Ui,
        generator: impl FnOnce(&MachineDraft) -> Generated<MachineDraft>,
    ) -> bool {
        report(ui, self.machine().extend_gesture(generator))
    }

    /// Edits the game, or says why not.
    pub fn edit_game(
        &mut self,
        ui: &mut Ui,
        generator: impl FnOnce(&Project) -> Generated<Project>,
    ) -> bool {
        let done = report(ui, self.project.perform(generator));
        let selected = self.project.document().selected();
        self.project.look(|at| *at = selected);
        done
    }
}

/// Shows why an edit was refused. Returns whether it was made.
pub fn report(ui: &mut Ui, outcome: Result<(), Phrase>) -> bool {
    if let Err(reason) = &outcome {
        ui.warn(reason.say(ui.strings));
    }
    outcome.is_ok()
}
