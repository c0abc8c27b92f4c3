//! One run of one floor, with the stage that shows it.

use engine::{Cue, Text};
use rules::{Colour, Dimension, Floor, Flow, Input, Level, Outfit, Recording, Run};
use scene::board::Mode;
use scene::stage::{Options, Stage};
use session::{Loaded, Running, Ticker};
use store::ViewMode;
use ui::paint::Rect;
use ui::{Mood, Music, Ui};

use super::surroundings::set_scene;
use crate::Context;

pub struct Attempt {
    pub floor: Floor,
    pub ticker: Ticker,
    pub stage: Stage,
    /// This frame's copy of the level, so that drawing never holds up a tick.
    pub level: Level,
    /// What has happened since the last frame.
    pub cues: Vec<Cue>,
    pub flow: Flow,
    pub dimension: Dimension,
    /// The trackers' context, until the run has been counted; `None` for one that does not count.
    pub(super) context: Option<Vec<Text>>,
    pub(super) rewinds: u32,
    /// What the diver was last dressed in.
    pub(super) outfit: Option<Outfit>,
    previous: Level,
}

impl Attempt {
    pub fn new(cx: &Context, loaded: Loaded, replay: Option<Vec<Input>>) -> Self {
        let Loaded {
            floor,
            level,
            dimension,
            marks,
        } = loaded;
        let mut running = Running::new(level.clone());
        running.replay = replay;
        let mut stage = Stage::new(&level, 0);
        stage.options = options(cx);
        stage.marks = marks;
        set_scene(&mut stage, &dimension);
        Self {
            floor,
            ticker: Ticker::new(running, cx.pacing),
            stage,
            previous: level.clone(),
            level,
            cues: Vec::new(),
            flow: Flow::Forward,
            dimension,
            context: None,
            rewinds: 0,
            outfit: None,
        }
    }

    /// The same level from its start, played by `inputs`.
    pub fn replay(&self, cx: &Context, inputs: &Recording) -> Self {
        let level = self.ticker.with(|running| running.run.start().clone());
        let loaded = Loaded {
            floor: self.floor.clone(),
            level,
            dimension: self.dimension.clone(),
            marks: self.stage.marks.clone(),
        };
        Self::new(cx, loaded, Some(inputs.inputs().collect()))
    }

    /// Lets the clock run at `speed` and brings the stage up to date, unless that `is_frozen`.
    pub fn advance(&mut self, ui: &Ui, cx: &Context, speed: f32, is_frozen: bool) {
        self.follow_outfit(cx);
        self.ticker.advance(speed * self.pace(), ui.seconds);
        self.cues.clear();
        let between = self.ticker.read(|running| {
            self.level.clone_from(running.run.level());
            self.previous.clone_from(&running.previous);
            self.cues.append(&mut running.cues);
            let was_forward = std::mem::replace(&mut self.flow, running.flow()) == Flow::Forward;
            self.rewinds += u32::from(was_forward && self.flow == Flow::Rewinding);
        });
        let flow = if is_frozen { Flow::Paused } else { self.flow };
        self.stage.options = options(cx);
        self.stage.hear(&self.cues);
        let seconds = ui.seconds * ui.liveliness;
        self.stage
            .update(&self.previous, &self.level, between, seconds, flow);
    }

    pub fn stop(&mut self) {
        self.ticker.advance(0.0, 0.0);
    }

    pub fn jump<R>(&self, change: impl FnOnce(&mut Run) -> R) -> R {
        self.ticker.with(|running| running.jump(change))
    }

    pub fn sound(&self, ui: &mut Ui, is_frozen: bool) {
        let cues = self.cues.iter().map(|cue| cue.name.clone());
        ui.requests.sounds.extend(cues);
        let is_in_black = self.level.diver(0).is_some_and(|d| d.open == Colour::Black);
        ui.requests.music = Music {
            theme: self.music(),
            mood: if is_in_black { Mood::Dark } else { Mood::Light },
            muffled: is_frozen || self.flow == Flow::Rewinding,
        };
    }

    pub fn draw(&mut self, ui: &mut Ui, rect: Rect) {
        let wording = ui.wording();
        self.stage.draw(ui.paint, rect, &self.level, &wording);
        self.draw_murk(ui.paint);
    }
}

pub(crate) fn options(cx: &Context) -> Options {
    Options {
        mode: match cx.config.view.mode {
            ViewMode::Flat => Mode::Flat,
            ViewMode::Diorama => Mode::Diorama,
        },
        fixed_world: cx.config.access.fixed_world,
        reduced_motion: cx.config.access.reduced_motion,
    }
}
