//! A game being played. The [`Session`] holds its list of levels, and alone loads and reloads them.
//!
//! Levels are built on another thread, the next one ahead of time. Game parameters are copied into
//! a level as it loads, and come back when it is left.

use std::sync::Arc;

use engine::{Problem, Value};
use rules::{
    Dimension, DiverMachine, DraftMachines, Floor, GameProgress, Level, Parameters, Record,
    Recording, Setup,
};
use store::Game;

use crate::loading::{Files, Order};
use crate::{Job, Loaded, Pacing, Profile};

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
    /// What the present level was given.
    given: Parameters,
    is_launched: bool,
    /// These three stand in for the floor's file and for the machines' files.
    draft: Option<Floor>,
    machine: Option<Arc<DiverMachine>>,
    draft_machines: Arc<DraftMachines>,
    coming: Option<Coming>,
    files: Files,
    /// Whether the mutators that the player has picked apply.
    is_mutated: bool,
}

/// The game's own values, under the persistent ones that were saved.
pub fn first_parameters(game: &Game, progress: &GameProgress) -> Parameters {
    let saved = progress.parameters.clone();
    game.parameters.iter().cloned().chain(saved).collect()
}

impl Session {
    /// Begins to load floor `index`.
    pub fn new(profile: &Profile, game: Game, index: usize) -> Self {
        Self::begin(profile, game, index, true)
    }

    /// For inputs that were recorded with no mutator.
    pub fn unmutated(profile: &Profile, game: Game, index: usize) -> Self {
        Self::begin(profile, game, index, false)
    }

    fn begin(profile: &Profile, game: Game, index: usize, is_mutated: bool) -> Self {
        let parameters = first_parameters(&game, profile.progress.game(&game.key(&profile.home)));
        let mut session = Self {
            game,
            index,
            parameters,
            given: Parameters::new(),
            is_launched: false,
            draft: None,
            machine: None,
            draft_machines: Arc::default(),
            coming: None,
            files: Files::default(),
            is_mutated,
        };
        session.reload(profile);
        session
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn index(&self) -> usize {
        self.index
    }

    /// The setup that every level of this game starts from.
    pub fn setup(&self, profile: &Profile) -> Setup {
        let mut setup = profile.setup.clone();
        setup.parameters = profile.with_assigned(self.parameters.clone());
        setup.settings.harmless_spikes = profile.config.access.harmless_spikes;
        setup
    }

    /// Begins to load another floor, unless it is already on its way.
    pub fn open(&mut self, profile: &Profile, index: usize) {
        (self.index, self.draft) = (index, None);
        self.prepare(profile, index);
    }

    /// Begins to load a floor that is not, or not yet, what its file holds.
    pub fn open_draft(&mut self, profile: &Profile, floor: Floor, setup: &Setup) {
        self.machine = setup.machine.clone();
        self.draft_machines = setup.draft_machines.clone();
        (self.draft, self.is_launched) = (Some(floor), true);
        self.reload(profile);
    }

    /// Begins to load the present floor again, from its files.
    pub fn reload(&mut self, profile: &Profile) {
        self.order(profile, self.index);
    }

    /// Whether the present level runs on this setup's machines.
    pub fn has_machine_of(&self, setup: &Setup) -> bool {
        self.files.machine == setup.machine && self.draft_machines == setup.draft_machines
    }

    /// Takes up the game as the editor has left it, with the files as they now are.
    pub fn follow_editor(&mut self, game: Game, index: usize) {
        (self.game, self.index, self.coming) = (game, index, None);
        self.files.accept_changes();
    }

    /// Begins to build a floor ahead of time, unless it is already on its way.
    pub fn prepare(&mut self, profile: &Profile, index: usize) {
        let parameters = self.setup(profile).parameters;
        let is_coming = |coming: &Coming| coming.index == index && coming.parameters == parameters;
        if index < self.game.len() && !self.coming.as_ref().is_some_and(is_coming) {
            self.order(profile, index);
        }
    }

    fn order(&mut self, profile: &Profile, index: usize) {
        let draft = self.draft.clone().filter(|_| index == self.index);
        let dimension = match self.is_mutated && draft.is_none() {
            true => profile.picked_dimension(&self.game, index),
            false => Dimension::enter(
                &profile.setup.content,
                self.game.dimension_of(index),
                |_| false,
            ),
        };
        let order = Order {
            dimension,
            game: self.game.clone(),
            index,
            draft,
            setup: Setup {
                machine: self.machine.clone(),
                draft_machines: self.draft_machines.clone(),
                ..self.setup(profile)
            },
            checks_game: !self.is_launched,
        };
        self.coming = Some(Coming {
            index,
            parameters: order.setup.parameters.clone(),
            job: Job::start(|_| order.load()),
        });
    }

    /// The level that was asked for, once it is built. The next one is then begun.
    pub fn take(&mut self, profile: &Profile, pacing: Pacing) -> Option<Outcome> {
        let (outcome, files) = self.coming.as_mut()?.job.take(pacing)?;
        (self.given, self.files) = (self.coming.take()?.parameters, files);
        self.is_launched |= outcome.is_ok();
        if self.files.have_changed() {
            // It was built ahead of time, and edited since.
            self.reload(profile);
            return self.take(profile, pacing);
        }
        self.prepare(profile, self.index + 1);
        Some(outcome)
    }

    /// Whether the floor or a script has changed on disk.
    pub fn is_stale(&mut self) -> bool {
        self.files.have_changed()
    }

    /// Takes the files as they now are to be those that the level came from.
    pub fn accept_changes(&mut self) {
        self.files.accept_changes();
    }

    /// The `.inputs` file that lies beside the present floor's.
    pub fn recording_beside(&self) -> Result<Recording, Problem> {
        let floor = self.game.location_of(self.index)?;
        floor
            .sibling(&format!("{}.inputs", floor.stem()))?
            .recording()
    }

    /// Notes where Continue should lead.
    pub fn arrive(&self, profile: &mut Profile, floor: &Floor) {
        profile.committed = self.parameters.clone();
        let key = Some(self.game.floor_key(self.index, floor));
        let progress = profile.progress.game_mut(&self.game.key(&profile.home));
        if progress.current != key {
            progress.current = key;
            profile.save_progress();
        }
    }

    /// Carries the parameters of a level that has been shut down on to the levels after it.
    pub fn commit(&mut self, profile: &mut Profile, level: &Level) {
        self.parameters = level.parameters().clone();
        profile.committed = self.parameters.clone();
        profile
            .assigned
            .retain(|name, value| self.given.get(name).unwrap_or(&Value::Nil) != value);
    }

    /// Saves the floor as won, or with no record as skipped. Returns the record that stood before.
    pub fn pass(
        &self,
        profile: &mut Profile,
        floor: &Floor,
        record: Option<Record>,
    ) -> Option<Record> {
        let key = self.game.floor_key(self.index, floor);
        let progress = profile.progress.game_mut(&self.game.key(&profile.home));
        let before = progress.record(&key);
        match record {
            Some(record) => progress.win(&key, record),
            None => progress.skip(&key),
        }
        profile.save_progress();
        before
    }

    /// Saves the committed parameters that are persistent.
    pub fn save_parameters(&self, profile: &mut Profile) {
        profile.save_parameters(&self.game, self.parameters.clone());
    }
}
