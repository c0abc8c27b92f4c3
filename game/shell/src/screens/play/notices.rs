//! Turns what the session tells into toasts, sounds and changes of screen.

use rules::{Knowledge, Standing};
use session::{Notice, Phase, Purpose};
use ui::Ui;

use super::{Mode, Play};
use crate::run_view::RunView;
use crate::screens::Ending;
use crate::story_view::StoryView;
use crate::tower_view::GameTower;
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
                Notice::Skipped => {
                    self.is_jumping = true;
                    self.tell_skipped(ui);
                }
                Notice::HintFound => ui.sound(sounds::HINT),
                Notice::NoHint => ui.warn(ui.tr("play.hint.unknown")),
                Notice::Learned(id) => tell_learned(ui, cx, &id),
                Notice::SteppedOut => onward = Some(Transition::Pop),
                Notice::GameEnded => {
                    let ending = Ending::new(cx, self.session.game().clone(), self.is_watching());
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
        let before = std::mem::replace(&mut self.shown_index, index);
        let is_new = left.is_none() || before != index;
        let is_told = !std::mem::take(&mut self.is_jumping) && is_new;
        let story = is_told.then(|| self.arrival(cx)).flatten();
        if let Some((view, left)) = self.view.as_mut().zip(left)
            && (before + 1 == index || left.shows_a_win())
            && story.is_none()
        {
            view.arrive_from(left, self.session.game().ascent_at(index) > 0.0);
        }
        self.teacher = Default::default();
        self.console.stop_watching();
        self.pointing.let_go();
        self.card = Default::default();
        self.fault_scroll = Default::default();
        match story {
            Some(story) => self.mode = Mode::Story(story.into()),
            None => self.resume(),
        }
    }

    /// The scene before this floor: on a tour, or for a player who has yet to win it.
    fn arrival(&self, cx: &Context) -> Option<StoryView> {
        let game = self.session.game();
        let index = self.session.index();
        game.arrival_at(index)?;
        let tower = GameTower::new(cx, game.clone());
        let fish = match self.session.purpose() {
            Purpose::Watch(playback) if playback.is_tour() => tower.fish_before(index),
            Purpose::Progress if !matches!(tower.standings[index], Standing::Won(_)) => tower.fish,
            _ => return None,
        };
        StoryView::of_arrival(cx, game, index, fish)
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
