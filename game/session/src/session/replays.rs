//! Sessions that play recorded inputs, and keeping a run's inputs in a file.

use std::path::PathBuf;

use engine::Problem;
use rules::Recording;
use store::Game;

use super::{Purpose, Session};
use crate::loader::{Inputs, LevelLoader};
use crate::{Playback, Profile};

impl Session {
    /// Plays `inputs` on one floor; with none, every floor from there on by the inputs beside it.
    pub fn watching(
        profile: &Profile,
        game: Game,
        index: usize,
        inputs: Option<Recording>,
    ) -> Self {
        let seed = inputs.as_ref().map_or(0, Recording::seed);
        let loader = LevelLoader::new(profile, game, index, Inputs::Recorded(seed));
        Self::of(loader, Purpose::Watch(Playback::new(inputs)))
    }

    /// A replay of the run so far, on the very level that it began with. A run that used the
    /// cheat has none.
    pub fn replay(&self, profile: &Profile) -> Option<Self> {
        let attempt = self.attempt.as_ref()?;
        let inputs = attempt.recording()?;
        let replayed = attempt.replayed(&inputs, profile.pacing);
        let mut replay = Self::watching(profile, self.game().clone(), self.index(), Some(inputs));
        replay.play(replayed);
        Some(replay)
    }

    /// Writes `inputs` among home's replays, under a name that is not taken.
    pub fn save_replay(&self, profile: &Profile, inputs: &Recording) -> Result<PathBuf, Problem> {
        let floor = self.game().location_of(self.index())?;
        let folder = profile.home.path().join("replays");
        let folder = folder.join(Game::file_stem(&self.game().name));
        let mut paths = (1..).map(|n| folder.join(format!("{}-{n}.inputs", floor.stem())));
        let path = paths.find(|path| !path.exists()).unwrap_or_default();
        store::write_file(&path, inputs.to_string().as_bytes())?;
        log::info!("replay: {}", path.display());
        Ok(path)
    }
}
