//! Going from play to the editor and back.

use engine::Cell;
use rules::{Colour, Outcome};
use session::{Loaded, Pacing};
use ui::Ui;

use super::{Mode, Play, Purpose};
use crate::{Context, Exit, PlayTest, Transition, Visit};

impl Play {
    pub(super) fn enter_editor(&mut self, ui: &mut Ui, cx: &mut Context, won: bool) {
        let attempt = self.attempt.as_ref();
        let trail = attempt.map(|attempt| attempt.ticker.with(|running| running.trail()));
        let diver = attempt.and_then(|each| each.ticker.with(|r| r.run.level().diver(0)));
        let visit = Visit {
            game: self.session.game().clone(),
            index: self.session.index(),
            setup: self.session.setup(cx),
            diver: diver.map(|diver| diver.cell),
            trail: trail.unwrap_or_default(),
            won,
        };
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
            Some(Exit::Play(test)) => self.play_test(cx, *test),
            None => {}
        }
        if !ui.shows_dialog() {
            self.leaving = None;
        }
        Transition::Stay
    }

    fn play_test(&mut self, cx: &mut Context, test: PlayTest) {
        let is_same = test.index == self.session.index()
            && test.from.is_none()
            && self.session.has_machine_of(&test.setup);
        let resumes = self.attempt.as_ref().is_some_and(|attempt| {
            let world = attempt.level.world();
            let is_over = attempt.level.outcome() == Outcome::Won || world.fault().is_some();
            is_same && !is_over && attempt.floor == test.floor
        });
        self.session.follow_editor(test.game, test.index);
        if resumes {
            return self.resume();
        }
        (self.purpose, self.test_start) = (Purpose::Test, test.from);
        self.session.open_draft(cx, test.floor, &test.setup);
        self.finish_opening(cx, Pacing::ByFrame);
    }

    /// Goes at once, or first by way of the editor's question about unsaved work.
    pub(super) fn leave(&mut self, to: Transition) -> Transition {
        let Some(editor) = self.editor.as_mut().filter(|editor| editor.is_unsaved()) else {
            return to;
        };
        self.leaving = Some(to);
        match self.mode {
            Mode::Editing => editor.ask_to_leave(),
            _ => self.mode = Mode::ToEditor { won: false },
        }
        Transition::Stay
    }
}

/// Starts the diver in `cell`, if there is one that it can be in.
pub(super) fn start_at(Loaded { floor, level, .. }: &mut Loaded, cell: Option<Cell>) {
    if let Some(cell) = cell.filter(|cell| floor.grid.get(*cell) != Colour::Stone) {
        level.move_diver(0, cell, floor.grid.get(cell).first_down());
    }
}
