//! One run of one floor: its clock, and the copies of its level that a frame may read.

use engine::{Cue, Text};
use glam::Vec2;
use rules::{Dimension, Floor, Flow, Level, Minimap, Recording, Run, TrackerCounts};

use crate::running::Running;
use crate::{Loaded, Pacing, Steering, Ticker, Timing};

/// The bounds on how much a dimension's loaders may change the speed of time.
const SLOWEST: f32 = 0.25;
const FASTEST: f32 = 4.0;

pub struct Attempt {
    /// As its author wrote it, before any loader.
    pub floor: Floor,
    pub dimension: Dimension,
    /// The floor's minimap as the loaders left it.
    pub marks: Minimap,
    /// This frame's copy of the level, so that drawing never holds up a tick.
    pub level: Level,
    /// The level one tick earlier.
    pub previous: Level,
    /// How far this frame lies from `previous` to `level`, from 0 to 1.
    pub between: f32,
    /// What has happened since the last frame.
    pub cues: Vec<Cue>,
    pub printed: Vec<Text>,
    pub flow: Flow,
    pub(crate) ticker: Ticker<Running>,
    rewinds: u32,
}

impl Attempt {
    /// With `replay`, those inputs are played in place of the player's.
    pub fn new(loaded: Loaded, replay: Option<&Recording>, pacing: Pacing) -> Self {
        let mut running = Running::new(loaded.level.clone());
        let controls = loaded.level.game_controls();
        running.replay = replay.map(|recording| recording.inputs_for(controls).collect());
        Self {
            floor: loaded.floor,
            dimension: loaded.dimension,
            marks: loaded.marks,
            previous: loaded.level.clone(),
            level: loaded.level,
            between: 0.0,
            cues: Vec::new(),
            printed: Vec::new(),
            flow: Flow::Forward,
            ticker: Ticker::new(running, pacing),
            rewinds: 0,
        }
    }

    /// The same level from its start, played by `inputs`.
    pub(crate) fn replayed(&self, inputs: &Recording, pacing: Pacing) -> Self {
        let loaded = Loaded {
            floor: self.floor.clone(),
            level: self.with_run(|run| run.start().clone()),
            dimension: self.dimension.clone(),
            marks: self.marks.clone(),
        };
        Self::new(loaded, Some(inputs), pacing)
    }

    pub fn steer(&self, steering: Steering) {
        self.ticker.with(|running| running.steer(steering));
    }

    pub fn restart(&self) {
        self.ticker.with(|running| match running.replay {
            Some(_) => running.jump(|run| run.rewind_to(0)),
            None => running.jump(Run::restart),
        });
    }

    /// Lets the clock run at `speed` through a frame of `seconds`, and takes that frame's copies.
    pub fn advance(&mut self, speed: f32, seconds: f32) {
        self.ticker.advance(speed * self.pace(), seconds);
        self.cues.clear();
        self.between = self.ticker.read(|running| {
            self.level.clone_from(running.run.level());
            self.previous.clone_from(&running.previous);
            self.cues.append(&mut running.cues);
            self.printed = std::mem::take(&mut running.printed);
            let was_forward = std::mem::replace(&mut self.flow, running.flow()) == Flow::Forward;
            self.rewinds += u32::from(was_forward && self.flow == Flow::Rewinding);
        });
    }

    /// Stops the clock until the next [`Self::advance`].
    pub fn stop(&mut self) {
        self.ticker.advance(0.0, 0.0);
    }

    /// How much faster than usual the dimension's loaders make time run.
    fn pace(&self) -> f32 {
        let loaders = self.dimension.loaders();
        let percents = loaders.filter_map(|each| each.int("speed"));
        let pace: f32 = percents.map(|percent| percent as f32 / 100.0).product();
        pace.clamp(SLOWEST, FASTEST)
    }

    /// Ticks wait while `read` runs, so keep it short.
    pub(crate) fn with_run<R>(&self, read: impl FnOnce(&Run) -> R) -> R {
        self.ticker.with(|running| read(&running.run))
    }

    /// The inputs so far. A run that used the cheat has none.
    pub fn recording(&self) -> Option<Recording> {
        self.with_run(Run::recording)
    }

    /// The tick that a replay has reached, and how many it has.
    pub fn replay_position(&self) -> (usize, usize) {
        self.ticker.with(|running| {
            let inputs = running.replay.as_deref().unwrap_or_default();
            (running.run.moment(), inputs.len())
        })
    }

    /// The diver's path since the last restart, in cells.
    pub(crate) fn trail(&self) -> Vec<Vec2> {
        self.ticker.with(|running| running.trail())
    }

    /// Where ticks spend their time, with the area events since the last call. Ticks are timed
    /// from the first call until [`Self::stop_timing`].
    pub fn timing(&self) -> Timing {
        self.ticker.with(|running| {
            let timing = running.timing.get_or_insert_default();
            let taken = timing.clone();
            timing.areas.clear();
            taken
        })
    }

    pub fn stop_timing(&self) {
        self.ticker.with(|running| running.timing = None);
    }

    /// The ids of the dimension and its mutators, by which the trackers tell where a run was.
    pub(crate) fn surroundings(&self) -> impl Iterator<Item = Text> {
        let items = self.dimension.item().into_iter();
        let items = items.chain(self.dimension.mutators());
        items.map(|item| item.id().clone())
    }

    /// What the run adds to the trackers, if anything.
    pub(crate) fn tally(&self, tree: &engine::content::ContentTree) -> Option<TrackerCounts> {
        self.with_run(|run| TrackerCounts::of_run(tree, run, self.rewinds))
    }
}
