//! A game being played. The [`Session`] holds its list of levels, and alone loads and reloads them.
//!
//! Levels are built on another thread, the next one ahead of time. Game parameters are copied into
//! a level as it loads, and come back only when it is left by its gate.

mod job;
mod latch;
mod loading;
mod running;
mod ticker;
mod timing;

use engine::Problem;
use rules::{Floor, Level, Parameters, Record, Recording, Setup};
use store::Game;

use crate::screen::Context;
use loading::{Files, Order};

pub use job::Job;
pub use loading::Loaded;
pub use running::{Flow, Running};
pub use ticker::{Pacing, Ticker};
pub use timing::Timing;

/// Seconds between looks at the files that the level came from.
const WATCH_PERIOD: f32 = 0.5;

pub type Outcome = Result<Loaded, Vec<Problem>>;

/// A level that is being built.
struct Coming {
    index: usize,
    parameters: Parameters,
    job: Job<(Outcome, Files)>,
}

pub struct Session {
    game: Game,
    index: usize,
    parameters: Parameters,
    /// A floor that stands in for the file at `index`, with the setup to play it in.
    draft: Option<(Floor, Setup)>,
    coming: Option<Coming>,
    files: Files,
    unwatched: f32,
}

impl Session {
    /// Begins to load floor `index`.
    pub fn new(cx: &Context, game: Game, index: usize) -> Self {
        let mut parameters: Parameters = game.parameters.iter().cloned().collect();
        let saved = &cx.progress.game(&game.key(&cx.home)).parameters;
        parameters.extend(saved.clone());
        let mut session = Self {
            game,
            index,
            parameters,
            draft: None,
            coming: None,
            files: Files::default(),
            unwatched: 0.0,
        };
        session.reload(cx);
        session
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn is_last(&self) -> bool {
        self.index + 1 >= self.game.len()
    }

    /// The setup that every level of this game starts from.
    pub fn setup(&self, cx: &Context) -> Setup {
        let mut setup = cx.setup.clone();
        let from_outside = std::mem::replace(&mut setup.parameters, self.parameters.clone());
        setup.parameters.extend(from_outside);
        setup.settings.harmless_spikes = cx.config.access.harmless_spikes;
        setup
    }

    /// Begins to load another floor, unless it is already on its way.
    pub fn open(&mut self, cx: &Context, index: usize) {
        (self.index, self.draft) = (index, None);
        self.prepare(cx, index);
    }

    /// Begins to load a floor that is not, or not yet, what its file holds.
    pub fn open_draft(&mut self, cx: &Context, floor: Floor, setup: Setup) {
        self.draft = Some((floor, setup));
        self.reload(cx);
    }

    /// Begins to load the present floor again, from its files.
    pub fn reload(&mut self, cx: &Context) {
        self.order(cx, self.index);
    }

    /// Whether the present floor was opened with this setup's machine for the diver.
    pub fn has_machine_of(&self, setup: &Setup) -> bool {
        let own = self
            .draft
            .as_ref()
            .and_then(|(_, own)| own.machine.as_ref());
        own == setup.machine.as_ref()
    }

    /// Takes up the game as the editor has left it, with the files as they now are.
    pub fn follow_editor(&mut self, game: Game, index: usize) {
        (self.game, self.index, self.coming) = (game, index, None);
        self.files.accept_changes();
    }

    fn prepare(&mut self, cx: &Context, index: usize) {
        let parameters = self.setup(cx).parameters;
        let is_coming = |coming: &Coming| coming.index == index && coming.parameters == parameters;
        if index < self.game.len() && !self.coming.as_ref().is_some_and(is_coming) {
            self.order(cx, index);
        }
    }

    fn order(&mut self, cx: &Context, index: usize) {
        let draft = self.draft.clone().filter(|_| index == self.index);
        let (floor, setup) = draft.unzip();
        let order = Order {
            game: self.game.clone(),
            index,
            draft: floor,
            setup: setup.unwrap_or_else(|| self.setup(cx)),
        };
        self.coming = Some(Coming {
            index,
            parameters: order.setup.parameters.clone(),
            job: Job::start(|_| order.load()),
        });
    }

    /// The level that was asked for, once it is built. The next one is then begun.
    pub fn take(&mut self, cx: &Context, pacing: Pacing) -> Option<Outcome> {
        let (outcome, files) = self.coming.as_mut()?.job.take(pacing)?;
        (self.coming, self.files) = (None, files);
        if self.files.have_changed() {
            // It was built ahead of time, and edited since.
            self.reload(cx);
            return self.take(cx, pacing);
        }
        self.prepare(cx, self.index + 1);
        Some(outcome)
    }

    /// Whether the floor or a script has changed on disk. Call it on every frame.
    pub fn is_stale(&mut self, seconds: f32) -> bool {
        self.unwatched += seconds;
        let is_due = self.unwatched >= WATCH_PERIOD;
        self.unwatched %= WATCH_PERIOD;
        is_due && self.files.have_changed()
    }

    /// The `.inputs` file that lies beside the present floor's.
    pub fn recording_beside(&self) -> Result<Recording, Problem> {
        let floor = self.game.location_of(self.index)?;
        floor
            .sibling(&format!("{}.inputs", floor.stem()))?
            .recording()
    }

    /// Notes where Continue should lead.
    pub fn arrive(&self, cx: &mut Context, floor: &Floor) {
        let key = Some(self.game.floor_key(self.index, floor));
        let progress = cx.progress.game_mut(&self.game.key(&cx.home));
        if progress.current != key {
            progress.current = key;
            cx.save_progress();
        }
    }

    /// Carries a level's parameters on to the levels after it.
    pub fn commit(&mut self, cx: &Context, level: &Level) {
        self.parameters = level.parameters().clone();
        self.prepare(cx, self.index + 1);
    }

    /// Saves the floor as won, or with no record as skipped. Returns the record that stood before.
    pub fn pass(&self, cx: &mut Context, floor: &Floor, record: Option<Record>) -> Option<Record> {
        let key = self.game.floor_key(self.index, floor);
        let progress = cx.progress.game_mut(&self.game.key(&cx.home));
        let before = progress.record(&key);
        match record {
            Some(record) => progress.win(&key, record),
            None => progress.skip(&key),
        }
        self.save_parameters(cx);
        before
    }

    /// Saves the progress, with the committed parameters that are persistent.
    pub fn save_parameters(&self, cx: &mut Context) {
        let mut kept = self.parameters.clone();
        kept.retain(|name, _| self.game.persistent.contains(name));
        cx.progress.game_mut(&self.game.key(&cx.home)).parameters = kept;
        cx.save_progress();
    }
}
