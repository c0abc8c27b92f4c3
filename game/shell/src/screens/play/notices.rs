//! Turns what the session tells into toasts, sounds and changes of screen.

use rules::Knowledge;
use session::{Notice, Phase};
use ui::Ui;

use super::{Mode, Play};
use crate::run_view::RunView;
use crate::screens::Ending;
use crate::{Context, Screen, Transition, sounds};

impl Play {
    /// Returns where to go, if play is over.
    pub(super) fn hear(&mut self, ui: &mut Ui, cx: &Context) -> Option<Transition> {
        let mut onward = None;
        for notice in self.session.take_notices() {
            match notice {
                Notice::Began => self.begin(cx),
                Notice::Reloading => {
                    ui.toast(ui.tr("play.reloaded"));
                    self.mode = Mode::Session;
                }
                Notice::Carried => {
                    ui.sound(sounds::CHEAT);
                    ui.toast(ui.with_bindings(&ui.tr("play.press_again")));
                }
                Notice::Skipped => self.tell_skipped(ui),
                Notice::HintFound => ui.sound(sounds::HINT),
                Notice::NoHint => ui.warn(ui.tr("play.hint.unknown")),
                Notice::Learned(id) => tell_learned(ui, cx, &id),
                Notice::RealityEnded => onward = Some(Transition::Pop),
                Notice::GameEnded => {
                    let ending = Ending::new(cx, self.session.game().clone());
                    onward = Some(Transition::replace(ending));
                }
            }
        }
        if let (Mode::Session, Phase::Tested { .. }) = (&self.mode, self.session.phase()) {
            self.mode = Mode::ToEditor;
        }
        onward.map(|to| self.leave(to))
    }

    fn begin(&mut self, cx: &Context) {
        let attempt = self.session.attempt();
        let left = std::mem::replace(&mut self.view, attempt.map(|it| RunView::new(cx, it)));
        let index = self.session.index();
        let is_next = std::mem::replace(&mut self.shown_index, index) + 1 == index;
        if let Some((view, left)) = self.view.as_mut().zip(left)
            && (is_next || left.shows_a_win())
        {
            view.arrive_from(left);
        }
        self.teacher = Default::default();
        self.card = Default::default();
        self.fault_scroll = Default::default();
        self.resume();
    }

    fn tell_skipped(&self, ui: &mut Ui) {
        ui.clear_toasts();
        ui.sound(sounds::CHEAT);
        if let Phase::Opening | Phase::Generating = self.session.phase() {
            ui.toast(ui.tr("play.skipped"));
        }
    }
}

/// A toast for a node of knowledge that has just been earned.
pub fn tell_learned(ui: &mut Ui, cx: &Context, id: &str) {
    let Some(node) = cx.setup.content.find(id).map(Knowledge) else {
        return;
    };
    let unlocks: Vec<_> = node.unlocks().map(|item| ui.strings.name(item)).collect();
    let key = match unlocks.is_empty() {
        true => "logbook.learned",
        false => "logbook.learned_unlocks",
    };
    let name = ui.strings.name(node.0);
    ui.toast(ui.fill(key, &[("name", &name), ("unlocks", &unlocks.join(", "))]));
}
