//! Going from play to the editor and back.

use session::Purpose;
use ui::Ui;

use super::{Mode, Play};
use crate::{Context, Exit, Transition};

impl Play {
    pub(super) fn edit_floor(&mut self) {
        self.mode = match self.session.purpose() {
            Purpose::Endless(_) => Mode::OfferToKeep {
                was_paused: matches!(self.mode, Mode::Paused(_)),
            },
            _ => Mode::ToEditor,
        };
    }

    pub(super) fn enter_editor(&mut self, ui: &mut Ui, cx: &mut Context) {
        let visit = self.session.visit(cx);
        let editor = self.editor.get_or_insert_with(cx.open_editor);
        editor.enter(ui, cx, visit);
        if self.leaving.is_some() {
            editor.ask_to_leave();
        }
        log::info!("mode: editor");
        self.mode = Mode::Editing;
    }

    pub(super) fn edit(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        ui.requests.music.muffled = true;
        match self.editor.as_mut().and_then(|editor| editor.frame(ui, cx)) {
            Some(Exit::Leave) => return self.leaving.take().unwrap_or(Transition::Pop),
            Some(Exit::Play(test)) => match self.session.play_test(cx, *test) {
                true => self.resume(),
                false => self.mode = Mode::Session,
            },
            None => {}
        }
        if !ui.shows_dialog() {
            self.leaving = None;
        }
        Transition::Stay
    }

    /// Goes at once, or first by way of the editor's question about unsaved work.
    pub(super) fn ask_about_unsaved_work(&mut self, to: Transition) -> Transition {
        let Some(editor) = self.editor.as_mut().filter(|editor| editor.is_unsaved()) else {
            return to;
        };
        self.leaving = Some(to);
        match self.mode {
            Mode::Editing => editor.ask_to_leave(),
            _ => self.mode = Mode::ToEditor,
        }
        Transition::Stay
    }
}
