//! Loads and reloads the levels of one game, and carries its parameters from each to the next.
//!
//! Levels are built on another thread, the next one ahead of time. Game parameters are copied into
//! a level as it loads, and come back when it is left.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use engine::{Problem, Value};
use rules::{
    Dimension, DiverMachine, DraftMachines, Floor, GameProgress, Level, Parameters, Record,
    Recording, Setup,
};
use store::{Game, Location, Watch};

use crate::order::{Order, Outcome, Sources};
use crate::{Job, Pacing, PlayTest, Profile};

/// Whose inputs its levels are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Inputs {
    /// The mutators that they have picked apply, and a game may ask for a fresh seed.
    Players,
    /// With no mutator, and with this seed.
    Recorded(u64),
}

/// A level that is being built.
struct Coming {
    index: usize,
    parameters: Parameters,
    job: Job<(Outcome, Sources)>,
}

pub(crate) struct LevelLoader {
    game: Game,
    /// Whether the game's own file has changed since `game` was read.
    is_game_stale: bool,
    game_file: Watch,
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
    /// What the present level came from.
    sources: Sources,
    inputs: Inputs,
}

/// The game's own values, under the persistent ones that were saved.
pub(crate) fn first_parameters(game: &Game, progress: &GameProgress) -> Parameters {
    let saved = progress.parameters.clone();
    game.parameters.iter().cloned().chain(saved).collect()
}

impl LevelLoader {
    /// Begins to load floor `index`.
    pub fn new(profile: &Profile, game: Game, index: usize, inputs: Inputs) -> Self {
        let parameters = first_parameters(&game, profile.progress.game(&game.key(&profile.home)));
        let mut loader = Self {
            game_file: watch_game(profile, &game),
            game,
            is_game_stale: false,
            index,
            parameters,
            given: Parameters::new(),
            is_launched: false,
            draft: None,
            machine: None,
            draft_machines: Arc::default(),
            coming: None,
            sources: Sources::none(profile),
            inputs,
        };
        loader.order(profile, index);
        loader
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
        self.index = index;
        self.draft = None;
        self.prepare(profile, index);
    }

    /// Begins to load a floor that is not, or not yet, what its file holds.
    pub fn open_draft(&mut self, profile: &Profile, floor: Floor, setup: &Setup) {
        self.machine = setup.machine.clone();
        self.draft_machines = setup.draft_machines.clone();
        self.draft = Some(floor);
        self.is_launched = true;
        self.order(profile, self.index);
    }

    /// Begins to load the present floor again from its files, unless a mod's or the game's own
    /// file stands in the way.
    pub fn reload(&mut self, profile: &Profile) -> Result<(), Vec<Problem>> {
        self.sources.mods_revision = profile.mods_revision();
        if !profile.mod_problems().is_empty() {
            return Err(profile.mod_problems().to_vec());
        }
        self.game_file.look();
        self.is_game_stale |= !self.game_file.take_changes().is_empty();
        if self.is_game_stale {
            self.reread_game().map_err(|problem| vec![problem])?;
        }
        self.order(profile, self.index);
        Ok(())
    }

    /// Stays on the same floor, wherever the game now lists it.
    fn reread_game(&mut self) -> Result<(), Problem> {
        let game = Game::open(self.game.location().clone())?;
        game.check_launch()?;
        let path = self.game.paths().nth(self.index);
        if game.paths().nth(self.index) != path {
            let moved_to = game.paths().position(|each| Some(each) == path);
            self.index = moved_to.unwrap_or(self.index.min(game.len() - 1));
        }
        for (name, value) in &game.parameters {
            if !self
                .game
                .parameters
                .contains(&(name.clone(), value.clone()))
            {
                self.parameters.insert(name.clone(), value.clone());
            }
        }
        self.game = game;
        self.is_game_stale = false;
        Ok(())
    }

    /// Takes up the game as the editor has left it. Returns whether the present level's mods,
    /// scripts and machines are still those that the editor has.
    pub fn follow_editor(&mut self, profile: &Profile, test: &PlayTest) -> bool {
        self.game = test.game.clone();
        self.is_game_stale = false;
        self.game_file = watch_game(profile, &self.game);
        self.index = test.index;
        self.coming = None;
        self.sources.files.look();
        // The floor and the diver's machine are compared by what they hold.
        let is_compared =
            |file: Location| file.has_extension("floor") || file.name() == DiverMachine::FILE;
        self.sources.files.take_changes().files().all(is_compared)
            && self.sources.mods_revision == profile.mods_revision()
            && self.sources.machine == test.setup.machine
            && self.draft_machines == test.setup.draft_machines
    }

    /// Begins to build a floor ahead of time, unless it is already on its way.
    pub fn prepare(&mut self, profile: &Profile, index: usize) {
        let parameters = self.setup(profile).parameters;
        let is_coming = |coming: &Coming| coming.index == index && coming.parameters == parameters;
        if index < self.game.len() && !self.coming.as_ref().is_some_and(is_coming) {
            self.order(profile, index);
        }
    }

    fn seed(&self) -> u64 {
        match self.inputs {
            Inputs::Recorded(seed) => seed,
            Inputs::Players if self.game.has_fresh_seed => RandomState::new().hash_one(()) >> 32,
            Inputs::Players => 0,
        }
    }

    fn order(&mut self, profile: &Profile, index: usize) {
        let draft = self.draft.clone().filter(|_| index == self.index);
        let dimension = match self.inputs == Inputs::Players && draft.is_none() {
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
                seed: self.seed(),
                ..self.setup(profile)
            },
            checks_game: !self.is_launched,
            sources: Sources::none(profile),
        };
        self.coming = Some(Coming {
            index,
            parameters: order.setup.parameters.clone(),
            job: Job::start(|_| order.load()),
        });
    }

    /// The level that was asked for, once it is built. The next one is then begun.
    pub fn take(&mut self, profile: &Profile, pacing: Pacing) -> Option<Outcome> {
        let (outcome, sources) = self.coming.as_mut()?.job.take(pacing)?;
        self.given = self.coming.take()?.parameters;
        self.sources = sources;
        self.is_launched |= outcome.is_ok();
        self.sources.files.look();
        if self.sources.have_changed(profile) {
            // It was built ahead of time, and edited since.
            self.order(profile, self.index);
            return self.take(profile, pacing);
        }
        profile.watcher.follow(&self.sources.files);
        self.prepare(profile, self.index + 1);
        Some(outcome)
    }

    /// Whether anything that the level came from has changed since the last call.
    pub fn is_stale(&mut self, profile: &Profile) -> bool {
        let has_game_changed = !self.game_file.take_changes().is_empty();
        self.is_game_stale |= has_game_changed;
        self.sources.have_changed(profile) || has_game_changed
    }

    /// The `.inputs` file that lies beside the present floor's.
    pub fn recording_beside(&self) -> Result<Recording, Problem> {
        let floor = self.game.location_of(self.index)?;
        floor.inputs_beside()?.recording()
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

/// A floor by itself has no game file.
fn watch_game(profile: &Profile, game: &Game) -> Watch {
    let watch = Watch::default();
    if !game.is_lone_floor() {
        watch.add(game.location());
    }
    profile.watcher.follow(&watch);
    watch
}
