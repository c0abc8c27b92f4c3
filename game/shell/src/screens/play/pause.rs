//! The pause menu.

use session::{Attempt, Purpose};
use ui::{Answer, Scroll, Ui};

use super::{Mode, Play};
use crate::run_view::switch_view;
use crate::screens::{Floors, HowToPlay, Logbook, Options};
use crate::{Context, Screen, Transition};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Resume,
    Restart,
    View,
    Edit,
    Watch,
    SaveReplay,
    Logbook,
    StepOut,
    HowToPlay,
    Options,
    Floors,
    Title,
    StopWatching,
}

const PLAYING: &[(Item, &str)] = &[
    (Item::Resume, "play.resume"),
    (Item::Restart, "play.restart"),
    (Item::View, "play.switch_view"),
    (Item::Edit, "play.edit"),
    (Item::Watch, "play.watch_run"),
    (Item::SaveReplay, "play.save_replay"),
    (Item::Logbook, "logbook.title"),
    (Item::HowToPlay, "menu.how_to_play"),
    (Item::Options, "menu.options"),
    (Item::Floors, "menu.floors"),
    (Item::StepOut, "tower.step_out"),
    (Item::Title, "play.to_title"),
];
const WATCHING: &[(Item, &str)] = &[
    (Item::StopWatching, "play.stop_watching"),
    (Item::Resume, "play.resume"),
    (Item::Restart, "play.restart"),
    (Item::View, "play.switch_view"),
];

impl Play {
    pub(super) fn pause(&mut self) {
        log::info!("mode: paused");
        self.mode = Mode::Paused(Scroll::default());
    }

    pub(super) fn pause_menu(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let items = if self.is_watching() {
            WATCHING
        } else {
            PLAYING
        };
        let Mode::Paused(scroll) = &mut self.mode else {
            return Transition::Stay;
        };
        let absent: &[Item] = match self.session.purpose() {
            Purpose::Endless(_) => &[Item::Floors, Item::StepOut, Item::SaveReplay],
            _ if self.session.is_inside() => &[Item::Floors],
            _ => &[Item::StepOut],
        };
        let level = self.session.attempt().map(|attempt| &attempt.level);
        let has_diver = level.is_some_and(|level| level.diver(0).is_some());
        let items: Vec<_> = items
            .iter()
            .filter(|(item, _)| has_diver || !matches!(item, Item::Logbook | Item::HowToPlay))
            .filter(|(item, _)| !absent.contains(item))
            .filter(|(item, _)| *item != Item::Edit || cx.config.has_editor())
            .collect();
        let labels: Vec<_> = items.iter().map(|(_, key)| ui.tr(key)).collect();
        let item = match ui.menu(&ui.tr("play.paused"), &labels, scroll) {
            Some(Answer::Given(index)) => items[index].0,
            Some(Answer::Cancelled) => Item::Resume,
            None => return Transition::Stay,
        };
        match item {
            Item::Resume => self.resume(),
            Item::Restart => {
                self.restart(ui, cx);
                self.resume();
            }
            Item::View => {
                switch_view(cx);
                self.resume();
            }
            Item::Edit => self.edit_floor(),
            Item::Watch => return self.watch_run(ui, cx),
            Item::SaveReplay => self.save_replay(ui, cx),
            Item::Logbook => return Transition::push(Logbook::at(cx, "")),
            Item::StepOut => return self.leave(Transition::Pop),
            Item::HowToPlay => return Transition::push(HowToPlay::default()),
            Item::Options => return Transition::push(Options::new(cx)),
            Item::Floors => {
                return Transition::push(Floors::over_play(cx, self.session.game().clone()));
            }
            Item::Title => return self.leave(Transition::ToTitle),
            Item::StopWatching => return Transition::Pop,
        }
        Transition::Stay
    }

    /// Opens a replay of the present run over this screen.
    pub(super) fn watch_run(&self, ui: &mut Ui, cx: &Context) -> Transition {
        let Some(replay) = self.session.replay(cx) else {
            ui.warn(ui.tr("play.no_replay"));
            return Transition::Stay;
        };
        Transition::push(Self::of(replay))
    }

    pub(super) fn save_replay(&self, ui: &mut Ui, cx: &Context) {
        let Some(inputs) = self.session.attempt().and_then(Attempt::recording) else {
            return ui.warn(ui.tr("play.no_replay"));
        };
        match self.session.save_replay(cx, &inputs) {
            Ok(path) => ui.toast(ui.fill("play.replay_saved", &[("path", &path.display())])),
            Err(problem) => ui.warn(problem),
        }
    }
}
