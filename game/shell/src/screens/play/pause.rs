//! The pause menu.

use engine::Problem;
use rules::Recording;
use store::Game;
use ui::{Answer, Scroll, Ui};

use super::{Mode, Play, Purpose, steering, switch_view};
use crate::screens::{Floors, HowToPlay, Logbook, Options};
use crate::{Context, Transition};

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
        let (Mode::Paused(scroll), Some(attempt)) = (&mut self.mode, &self.attempt) else {
            return Transition::Stay;
        };
        let items = if matches!(self.purpose, Purpose::Watch(_)) {
            WATCHING
        } else {
            PLAYING
        };
        let absent: &[Item] = match self.purpose {
            Purpose::Endless(_) => &[Item::Floors, Item::StepOut, Item::SaveReplay],
            _ if self.is_inside => &[Item::Floors],
            _ => &[Item::StepOut],
        };
        let items: Vec<_> = items
            .iter()
            .filter(|(item, _)| !absent.contains(item))
            .collect();
        let labels: Vec<_> = items.iter().map(|(_, key)| ui.tr(key)).collect();
        let item = match ui.menu(&ui.tr("play.paused"), &labels, scroll) {
            Some(Answer::Given(index)) => items[index].0,
            Some(Answer::Cancelled) => Item::Resume,
            None => return Transition::Stay,
        };
        let recording = || attempt.ticker.with(|running| running.run.recording());
        match item {
            Item::Resume => self.resume(),
            Item::Restart => {
                steering::restart(ui, attempt);
                self.resume();
            }
            Item::View => {
                switch_view(cx);
                self.resume();
            }
            Item::Edit => self.mode = Mode::ToEditor { won: false },
            Item::Watch | Item::SaveReplay => match recording() {
                Some(inputs) if item == Item::Watch => return self.watch(cx, inputs),
                Some(inputs) => self.save_replay(ui, cx, &inputs),
                None => ui.warn(ui.tr("play.no_replay")),
            },
            Item::Logbook => return Transition::push(Logbook::at(cx, "")),
            Item::StepOut => return self.leave(Transition::Pop),
            Item::HowToPlay => return Transition::push(HowToPlay::default()),
            Item::Options => return Transition::push(Options::new(cx)),
            Item::Floors => {
                let floors = Floors::new(cx, self.session.game().clone());
                return self.leave(Transition::replace(floors));
            }
            Item::Title => return self.leave(Transition::ToTitle),
            Item::StopWatching => return Transition::Pop,
        }
        Transition::Stay
    }

    /// Opens a replay of the present run over this screen.
    pub(super) fn watch(&self, cx: &mut Context, inputs: Recording) -> Transition {
        let Some(attempt) = &self.attempt else {
            return Transition::Stay;
        };
        let (game, index) = (self.session.game().clone(), self.session.index());
        let mut replay = Self::watching(cx, game, index, Some(inputs.clone()));
        replay.attempt = Some(attempt.replay(cx, &inputs));
        replay.mode = Mode::Playing;
        Transition::push(replay)
    }

    pub(super) fn save_replay(&self, ui: &mut Ui, cx: &mut Context, inputs: &Recording) {
        let write = || -> Result<_, Problem> {
            let floor = self.session.game().location_of(self.session.index())?;
            let folder = cx.home.path().join("replays");
            let folder = folder.join(Game::file_stem(&self.session.game().name));
            let mut paths = (1..).map(|n| folder.join(format!("{}-{n}.inputs", floor.stem())));
            let path = paths.find(|path| !path.exists()).unwrap_or_default();
            store::write_file(&path, inputs.to_string().as_bytes()).map(|()| path)
        };
        match write() {
            Ok(path) => {
                log::info!("replay: {}", path.display());
                ui.toast(ui.fill("play.replay_saved", &[("path", &path.display())]));
            }
            Err(problem) => ui.warn(problem),
        }
    }
}
