//! The stage: everything of a running level that is only for show.
//!
//! It is a second world on the framework, ticked once a frame. It reads the level and never writes
//! it, so nothing here can change a replay. Each viewport has its own.

mod camera;
mod direction;
mod diver;
mod draw;
mod effects;
mod entities;
mod foresight;
pub mod guide;
mod labels;
mod map;
mod overlay;
mod particle;
mod pose;
mod reading;
mod scripted;
mod state;
pub mod story;
mod swimmer;
#[cfg(test)]
mod tests;
mod thing;
mod travel;
mod wake;
mod weed;

use std::sync::Arc;

use engine::{CellRect, Cue, Problem, Statistics, TICKS_PER_SECOND};
use rules::{Flow, GridModel, Level, MOST_DIVERS, Outcome};
use ui::ease;
use ui::paint::{Rect, Vec2};

use crate::board::{Board, Lens, Minimap, Mode, centre_of};
use crate::figure::Figure;
use crate::looks::DrawnThing;
use crate::sea::{Weather, World};
use direction::Direction;
use entities::StageEntities;
use foresight::Foresight;
use labels::Labels;
use reading::{BetweenTicks, DiverReading, ThingList};
use scripted::ScriptDrawing;
use state::StageState;
use travel::Departure;

/// Things this many cells outside the view are still drawn, since their reach may show.
const WINGS: i32 = 10;
/// A longer frame, such as the first after a pause, counts as this many seconds.
const LONGEST_STEP: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub mode: Mode,
    /// The world never turns; the diver does.
    pub fixed_world: bool,
    /// No lean, squash or drifting sea, few particles, and a fade in place of the roll.
    pub reduced_motion: bool,
}

pub struct Stage {
    pub options: Options,
    pub weather: Option<Weather>,
    /// What the floor's author put on its map.
    pub marks: rules::Minimap,
    model: GridModel,
    board: Board,
    minimap: Minimap,
    entities: StageEntities,
    scripted: ScriptDrawing,
    direction: Direction,
    foresight: Foresight,
    labels: Labels,
    list: ThingList,
    /// Until the first update, which shows the level as it stands, with no roll.
    is_new: bool,
    departure: Option<Box<Departure>>,
    is_following: bool,
}

impl Stage {
    /// A stage whose camera belongs to `player`.
    pub fn new(level: &Level, player: usize) -> Self {
        let mut model = GridModel::default();
        model.initialize_from(level, player);
        let mut board = Board::new(&mut model, Mode::default());
        board.pillars = [travel::PILLARS; 2];
        let mut state = StageState::default();
        state.player = player;
        Self {
            options: Options::default(),
            weather: None,
            marks: rules::Minimap::default(),
            board,
            minimap: Minimap::new(&mut model),
            entities: StageEntities::new(level, state),
            scripted: ScriptDrawing::default(),
            direction: Direction::default(),
            foresight: Foresight::default(),
            labels: Labels::default(),
            list: ThingList::default(),
            model,
            is_new: true,
            departure: None,
            is_following: false,
        }
    }

    pub fn set_world(&mut self, world: Arc<World>) {
        self.board.world = world;
    }

    pub fn dress(&mut self, player: usize, figure: Figure) {
        self.entities.dress(player, figure);
    }

    /// Shows what these cues tell of. Pass it those of every tick.
    pub fn hear(&mut self, cues: &[Cue]) {
        cues.iter().for_each(|cue| self.entities.hear(cue));
    }

    /// Moves on by `seconds`, to show the instant `between` (0 to 1) two consecutive states.
    pub fn update(
        &mut self,
        before: &Level,
        level: &Level,
        between: f32,
        seconds: f32,
        flow: Flow,
    ) {
        let step = seconds.min(LONGEST_STEP);
        self.follow(level, step);
        let moment = BetweenTicks {
            before,
            level,
            between: between.clamp(0.0, 1.0),
        };
        let is_still = self.options.reduced_motion || flow != Flow::Forward;
        self.direction.follow(level, step, is_still);
        let shift = self.board.shift();
        let options = self.options;
        let state = &mut self.entities.world.state;
        state.options = options;
        state.open = shift.recessed();
        state.wave = shift.wave();
        state.world = Some(self.board.world.clone());
        let since_win = state.exit.map_or(0.0, |(_, seconds)| seconds + step);
        let winner = level
            .diver(state.player)
            .filter(|_| level.outcome() == Outcome::Won);
        state.exit = winner.map(|diver| (centre_of(diver.cell), since_win));
        state.step = step;
        state.seconds += step;
        state.rewinding = ease::approach(
            state.rewinding,
            f32::from(flow == Flow::Rewinding),
            4.0 * step,
        );
        state.camera_target = moment.place_of("camera");
        state.divers = (0..MOST_DIVERS)
            .map_while(|player| DiverReading::of(&moment, player))
            .collect();
        if let Some(own) = state
            .divers
            .get_mut(state.player)
            .filter(|_| !options.fixed_world && !options.reduced_motion)
        {
            // It stays upright on screen while the world rolls round it.
            own.angle = -shift.angle();
        }
        let player = state.player;
        let is_upright = shift.span().2 == 1.0 && flow != Flow::Rewinding;
        let last = std::mem::replace(&mut self.scripted, ScriptDrawing::of(&moment));
        self.scripted.succeed(&last, &moment, step);
        let is_calm = is_upright && !self.entities.is_acting_out();
        self.foresight.follow(level, player, step, is_calm);
        let things = self.things_near(level);
        let divers = &mut self.entities.world.state.divers;
        divers.iter_mut().for_each(|it| it.look_among(&things));
        self.entities.mirror(&moment, &things);
        self.list.give_back(things);
        let ticks = (seconds * TICKS_PER_SECOND as f32).round() as u32;
        self.entities.world.catch_up(ticks.saturating_sub(1));
        self.entities.world.tick();
    }

    /// Forward, backward or after a rollback, the model announces what differs, and the views act.
    fn follow(&mut self, level: &Level, step: f32) {
        let player = self.entities.world.state.player;
        self.model.follow(level, player);
        if let Some(diver) = level.diver(player) {
            self.model.cursor = diver.cell;
        }
        self.board.set_calm(self.options.reduced_motion);
        self.departure
            .take_if(|left| left.advance(step) || self.options.mode == Mode::Flat);
        self.board.set_fixed(self.options.fixed_world);
        if std::mem::take(&mut self.is_new) {
            self.board.settle(&mut self.model);
        }
        self.board.update(&mut self.model, self.options.mode, step);
        self.minimap.update(&mut self.model);
        if let Some(diver) = level.diver(player) {
            self.minimap.visit(&self.marks, diver.cell);
        }
    }

    fn things_near<'a>(&mut self, level: &'a Level) -> Vec<DrawnThing<'a>> {
        let state = &self.entities.world.state;
        let cell = level
            .diver(state.player)
            .map(|diver| diver.cell)
            .unwrap_or_default();
        let unframed = CellRect::sized(cell, 1, 1).grown(4 * WINGS);
        let near = state
            .lens
            .map_or(unframed, |lens| lens.visible().grown(WINGS));
        self.list.gather(level, near)
    }

    /// How the floor was last drawn, for whatever is to be laid over it.
    pub fn lens(&self) -> Option<Lens> {
        self.entities.world.state.lens
    }

    /// Whether the floor was too large to be framed whole, when it was last drawn.
    pub fn is_following(&self) -> bool {
        self.is_following
    }

    /// How far to move a prompt from `home` so that it covered nothing on the last frame drawn.
    /// It keeps to `before`, its last move, while that will do.
    pub fn make_room(&self, home: Rect, before: Vec2) -> Vec2 {
        let room = &self.labels.room;
        if before != Vec2::ZERO && !room.is_free(home) && room.is_free(home.moved(before)) {
            return before;
        }
        room.find(home)
    }

    /// The error that a script's render hook ran into at the last update.
    pub fn fault(&self) -> Option<&Problem> {
        self.scripted.sketch.fault.as_ref()
    }

    /// What render hooks printed at the last update.
    pub fn printed(&self) -> &[engine::Text] {
        &self.scripted.sketch.printed
    }

    pub fn statistics(&self) -> Statistics {
        self.entities.world.statistics()
    }
}
