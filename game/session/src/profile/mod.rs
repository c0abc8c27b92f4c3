//! What outlasts any one game: the player's home, settings, mods and progress.

mod first_release;
mod lessons;
mod reloading;

use engine::content::Content;
use engine::{Problem, Text, Value};
use rules::{Dimension, Knowledge, Parameters, Progress, Setup};
use store::{Config, Game, Home, Mods, SaveFile, UnreadSave, Watcher};

use crate::Pacing;
use crate::endless::Stock;
use crate::loader::first_parameters;
use crate::saver::Saver;
use reloading::Reloading;

pub struct Profile {
    pub home: Home,
    /// A change takes effect on the next frame, and is saved when the screen changes.
    pub config: Config,
    pub mods: Mods,
    pub setup: Setup,
    pub progress: Progress,
    /// The game that the title screen offers.
    pub game: Game,
    /// The game parameters as the last level left them.
    pub committed: Parameters,
    /// What the system script has set that no level has yet handed back; nil where it removed one.
    pub assigned: Parameters,
    pub pacing: Pacing,
    /// What went wrong away from any screen. The shell shows each as a toast.
    pub warnings: Vec<Problem>,
    /// Looks at every file that anything open has been read from.
    pub watcher: Watcher,
    reloading: Reloading,
    saved_config: Config,
    saver: Saver,
    /// Makes the floors of Endless.
    pub(crate) stock: Stock,
}

impl Profile {
    /// Reads the player's progress, and says if its file could not be used.
    pub fn open(home: Home, config: Config, mods: Mods, game: Game) -> (Self, Option<UnreadSave>) {
        let (save_file, progress, trouble) = SaveFile::open(&home);
        let watcher = Watcher::default();
        let mut profile = Self {
            reloading: Reloading::new(&watcher, &mods),
            watcher,
            committed: first_parameters(&game, progress.game(&game.key(&home))),
            assigned: Parameters::new(),
            home,
            setup: mods.setup(),
            progress,
            game,
            pacing: Pacing::ByFrame,
            warnings: config
                .warnings
                .iter()
                .chain(mods.problems())
                .cloned()
                .collect(),
            mods,
            saved_config: config.clone(),
            config,
            saver: Saver::new(save_file),
            stock: Stock::default(),
        };
        profile.carry_over_first_release();
        (profile, trouble)
    }

    /// The saving begins at the end of this frame.
    pub fn save_progress(&mut self) {
        self.saver.is_due = true;
    }

    pub fn keep_saving(&mut self, pacing: Pacing) {
        let saved = self.saver.work(&mut self.progress, pacing);
        self.report(saved);
    }

    /// `parameters` under what the system script has set.
    pub fn with_assigned(&self, mut parameters: Parameters) -> Parameters {
        parameters.extend(self.assigned.clone());
        parameters.retain(|_, value| *value != Value::Nil);
        parameters
    }

    /// Saves the progress, with those of `parameters` that `game` marks as persistent.
    pub fn save_parameters(&mut self, game: &Game, parameters: Parameters) {
        let mut kept = self.with_assigned(parameters);
        kept.retain(|name, _| game.persistent.contains(name));
        let key = game.key(&self.home);
        if self.progress.game(&key).parameters != kept {
            self.progress.game_mut(&key).parameters = kept;
            self.save_progress();
        }
    }

    /// Changes a setting until the program ends, as a flag does.
    pub fn set_for_now(&mut self, change: impl Fn(&mut Config)) {
        change(&mut self.config);
        change(&mut self.saved_config);
    }

    pub fn save_config(&mut self) {
        if self.config != self.saved_config {
            let saved = self.home.save_config(&self.saved_config, &self.config);
            self.saved_config = self.config.clone();
            self.report(saved);
        }
    }

    /// The key under which the progress keeps that a mutator is picked for a dimension.
    pub fn pick_key(dimension: &str, mutator: Content) -> Text {
        format!("mutator {dimension} {}", mutator.id()).into()
    }

    /// The dimension of a game's floor, with the mutators that the player has picked for it.
    pub fn picked_dimension(&self, game: &Game, index: usize) -> Dimension {
        let id = game.dimension_of(index);
        let is_picked = |mutator: Content| {
            let key = Self::pick_key(id.unwrap_or_default(), mutator);
            self.progress.choices.contains_key(&key)
        };
        Dimension::enter(&self.setup.content, id, is_picked)
    }

    /// Game seconds to a real one, as the player has set it.
    pub fn speed(&self) -> f32 {
        self.config.access.speed as f32 / 100.0
    }

    /// Earns the knowledge that the trackers now allow, and returns its ids. The caller saves.
    pub fn learn(&mut self) -> Vec<Text> {
        let earned = Knowledge::advance(&self.setup.content, &mut self.progress);
        let ids = earned.iter().map(|node| node.0.id().clone());
        ids.inspect(|id| log::info!("knowledge: {id}")).collect()
    }

    /// Tells the player of a failure that play can go on from.
    pub fn report<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.warn(problem)).ok()
    }

    pub fn warn(&mut self, problem: Problem) {
        log::warn!("{problem}");
        self.warnings.push(problem);
    }
}
