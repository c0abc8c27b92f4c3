//! The stage: everything of a running level that is only for show.
//!
//! It is a second world on the framework, ticked once a frame. It reads the level and never writes
//! it, so nothing here can change a replay. Each viewport has its own.

mod actor;
mod cast;
mod chase;
mod diver;
mod effects;
pub mod guide;
mod overlay;
mod particle;
mod prop;
mod reading;
mod scene;
mod scripted;
mod swimmer;
#[cfg(test)]
mod tests;
mod weed;

use engine::{CellRect, Cue, Direction, Problem, Statistics, TICKS_PER_SECOND};
use rules::things::FISH;
use rules::{GridModel, Level, MOST_DIVERS};

use crate::backdrop::{Backdrop, Weather};
use crate::board::{Board, Camera, Lens, Minimap, Mode, area_of};
use crate::figure::Figure;
use crate::looks::Subject;
use crate::paint::{Painter, Rect, Vec2, vec2};
use crate::{ease, sketch, theme};
use cast::Cast;
use reading::{DiverSight, Moment};
use scene::{Canvas, Scene};
use scripted::Scripted;

/// Things this many cells outside the view are still drawn, since their reach may show.
const WINGS: i32 = 10;
/// A longer frame, such as the first after a pause, counts as this many seconds.
const LONGEST_STEP: f32 = 0.25;
/// The corner map shows at most this many cells across, around the diver.
const MINIMAP_CELLS: f32 = 96.0;
/// Past this many, pins would be a blur and are left off a map.
const MOST_PINS: usize = 4000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub mode: Mode,
    /// The world never turns; the diver does.
    pub fixed_world: bool,
    /// No lean, squash or drifting sea, few particles, and a dissolve in place of the roll.
    pub reduced_motion: bool,
}

/// How the level's time is passing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Forward,
    Rewinding,
    Paused,
}

pub struct Stage {
    pub options: Options,
    pub backdrop: Backdrop,
    pub weather: Option<Weather>,
    /// What the floor's author put on its map.
    pub marks: rules::Minimap,
    model: GridModel,
    board: Board,
    minimap: Minimap,
    cast: Cast,
    scripted: Scripted,
    /// The level's tick as of the last update. One that goes down has been rewound or rolled back.
    tick: Option<u32>,
}

impl Stage {
    /// A stage whose camera belongs to `player`.
    pub fn new(level: &Level, player: usize) -> Self {
        let mut model = GridModel::default();
        model.initialize_from(level, player);
        let mut scene = Scene::default();
        scene.star = player;
        Self {
            options: Options::default(),
            backdrop: Backdrop::default(),
            weather: None,
            marks: rules::Minimap::default(),
            board: Board::new(&mut model, Mode::default()),
            minimap: Minimap::new(&mut model),
            cast: Cast::new(level, scene),
            scripted: Scripted::default(),
            model,
            tick: None,
        }
    }

    pub fn dress(&mut self, player: usize, figure: Figure) {
        self.cast.dress(player, figure);
    }

    /// Shows what these cues tell of. Pass it those of every tick.
    pub fn hear(&mut self, cues: &[Cue]) {
        cues.iter().for_each(|cue| self.cast.hear(cue));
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
        let moment = Moment {
            before,
            level,
            between: between.clamp(0.0, 1.0),
        };
        let (turn, options) = (self.board.turn(), self.options);
        let scene = &mut self.cast.world.state;
        (scene.options, scene.open) = (options, turn.recessed());
        (scene.step, scene.seconds) = (step, scene.seconds + step);
        scene.rewinding = ease::approach(
            scene.rewinding,
            f32::from(flow == Flow::Rewinding),
            4.0 * step,
        );
        scene.lead = moment.place_of("camera");
        scene.divers = (0..MOST_DIVERS)
            .map_while(|player| DiverSight::of(&moment, player))
            .collect();
        if let Some(star) = scene
            .divers
            .get_mut(scene.star)
            .filter(|_| !options.fixed_world && !options.reduced_motion)
        {
            // It stays upright on screen while the world rolls round it.
            star.angle = -turn.angle();
        }
        self.scripted = Scripted::of(&moment);
        self.cast.mirror(&moment, &self.subjects_near(level));
        let ticks = (seconds * TICKS_PER_SECOND as f32).round() as u32;
        self.cast.world.catch_up(ticks.saturating_sub(1));
        self.cast.world.tick();
    }

    fn follow(&mut self, level: &Level, step: f32) {
        let (player, last) = (self.cast.world.state.star, self.tick.replace(level.ticks()));
        match last {
            Some(last) if level.ticks() < last => self.model.initialize_from(level, player),
            _ => self.model.follow(level, player),
        }
        let down = if self.options.fixed_world {
            Direction::South
        } else {
            self.model.down()
        };
        if last.is_none() {
            self.board
                .settle(self.model.open(), down, self.options.mode);
        }
        self.board
            .update_facing(&mut self.model, down, self.options.mode, step);
        self.minimap.update(&mut self.model);
        if let Some(diver) = level.diver(player) {
            self.minimap.visit(&self.marks, diver.cell);
        }
    }

    fn subjects_near<'a>(&self, level: &'a Level) -> Vec<Subject<'a>> {
        let scene = &self.cast.world.state;
        let cell = level
            .diver(scene.star)
            .map(|diver| diver.cell)
            .unwrap_or_default();
        let unframed = CellRect::sized(cell, 1, 1).grown(4 * WINGS);
        let near = scene
            .lens
            .map_or(unframed, |lens| lens.visible().grown(WINGS));
        reading::subjects(level, level.world().in_cells(near))
    }

    /// How the floor was last drawn, for whatever is to be laid over it.
    pub fn lens(&self) -> Option<Lens> {
        self.cast.world.state.lens
    }

    /// The error that a script's render hook ran into at the last update.
    pub fn fault(&self) -> Option<&Problem> {
        self.scripted.sketch.fault.as_ref()
    }

    pub fn statistics(&self) -> Statistics {
        self.cast.world.statistics()
    }

    pub fn draw_backdrop(&self, painter: &mut Painter, rect: Rect) {
        let seconds = self.cast.world.state.seconds;
        self.backdrop.draw(
            painter,
            rect,
            if self.options.reduced_motion {
                0.0
            } else {
                seconds
            },
        );
    }

    /// Draws the floor, framed in `rect`. `words` turns a sign's text into what the player reads.
    pub fn draw(
        &mut self,
        painter: &mut Painter,
        rect: Rect,
        level: &Level,
        words: &dyn Fn(&str) -> String,
    ) {
        let mut subjects = self.subjects_near(level);
        subjects.retain(|subject| subject.worn != FISH);
        for subject in &mut subjects {
            if let Some(prop) = self.cast.prop(subject) {
                prop.dress(subject);
            }
        }
        let (from, to, eased) = self.board.turn().span();
        let lens = if self.options.reduced_motion {
            let lens = self.draw_floor(painter, rect, (to, to, 1.0), &subjects);
            if eased < 1.0 {
                painter.faded(1.0 - eased, |painter| {
                    self.draw_floor(painter, rect, (from, from, 1.0), &subjects)
                });
            }
            lens
        } else {
            self.draw_floor(painter, rect, (from, to, eased), &subjects)
        };
        let scene = &self.cast.world.state;
        let seconds = if self.options.reduced_motion {
            0.0
        } else {
            scene.seconds
        };
        if let Some(weather) = &self.weather {
            weather.draw(painter, rect, seconds);
        }
        let reader = scene.divers.get(scene.star).map(|diver| diver.at);
        for sign in subjects
            .iter()
            .filter(|s| s.worn == "base:sign" && s.lit > 0.0)
        {
            let text = words(&sign.value("text").to_string());
            if !text.is_empty() {
                let shown = sign.lit * (1.0 - scene.rewinding);
                overlay::sign(painter, &lens, (sign.at, reader), &text, shown);
            }
        }
        sketch::draw_on_screen(painter, &self.scripted.sketch, rect);
        let scene = &mut self.cast.world.state;
        scene.lens = Some(lens);
        if scene.rewinding > 0.0 {
            let floor = Rect::around(
                area_of(self.model.grid().bounds())
                    .corners()
                    .map(|at| lens.to_screen(at)),
            );
            overlay::rewind(painter, floor.intersection(rect), scene.rewinding, seconds);
        }
    }

    fn draw_floor(
        &mut self,
        painter: &mut Painter,
        rect: Rect,
        roll: (f32, f32, f32),
        subjects: &[Subject],
    ) -> Lens {
        let (from, to, eased) = roll;
        let (chase, bounds) = (self.cast.chase(), self.model.grid().bounds());
        let (camera, is_following) = chase.frame(rect, bounds, roll);
        let lean = if self.options.reduced_motion {
            Vec2::ZERO
        } else {
            chase.lean(camera)
        };
        let lens = self
            .board
            .lens_at(&self.model, rect, camera, from + (to - from) * eased)
            .leaning(lean);
        // A floor that is framed whole may let a gate's light spill past its rim.
        painter.clipped(
            if is_following {
                rect
            } else {
                rect.inset(-lens.zoom())
            },
            |painter| {
                self.board.draw(
                    painter,
                    (&self.model, &lens),
                    subjects,
                    |painter, stratum| {
                        let open = self.cast.world.state.open;
                        self.scripted.draw(painter, stratum, &lens, open);
                        self.cast.world.render(&mut Canvas {
                            painter,
                            stratum,
                            lens: &lens,
                        });
                    },
                );
            },
        );
        if is_following {
            painter.border(
                rect.inset(-theme::SPACE_S),
                theme::RADIUS,
                theme::SPACE_S + 1.0,
                theme::RAISED,
            );
        }
        lens
    }

    /// The corner map: the whole floor if it is small enough to read, or else the diver's part.
    pub fn draw_minimap(&mut self, painter: &mut Painter, rect: Rect, level: &Level) {
        let mut camera = self.whole_map(rect.inset(theme::SPACE_S));
        let scene = &self.cast.world.state;
        if let Some(diver) = scene
            .divers
            .get(scene.star)
            .filter(|_| camera.zoom < rect.w / MINIMAP_CELLS)
        {
            camera = Camera {
                centre: diver.at,
                zoom: rect.w / MINIMAP_CELLS,
            };
        }
        self.draw_map(painter, rect, level, camera);
    }

    /// The camera that shows all of the map in `rect`, turned as the world is.
    pub fn whole_map(&self, rect: Rect) -> Camera {
        Camera::fit_turned(self.model.grid().bounds(), self.board.turn().angle(), rect)
    }

    /// Draws the map from any camera, and returns its lens so that the caller can pan.
    pub fn draw_map(
        &mut self,
        painter: &mut Painter,
        rect: Rect,
        level: &Level,
        camera: Camera,
    ) -> Lens {
        let (from, to, eased) = self.board.turn().span();
        let angle = if self.options.reduced_motion {
            to
        } else {
            from + (to - from) * eased
        };
        let lens = Lens::new(rect, camera, self.model.grid().bounds(), angle);
        let mut entities = level.world().in_cells(lens.visible());
        if entities.len() > MOST_PINS {
            entities = level.gate().map(|(gate, ..)| gate).into_iter().collect();
        }
        painter.clipped(rect, |painter| {
            self.minimap.draw(
                painter,
                (&self.model, &lens),
                &self.marks,
                &reading::subjects(level, entities),
            );
            for diver in &self.cast.world.state.divers {
                let size = Vec2::splat(lens.zoom().max(9.0));
                painter.placed(
                    lens.to_screen(diver.at),
                    diver.angle + angle,
                    size,
                    |painter| {
                        let pointer = [
                            vec2(0.0, -0.65),
                            vec2(0.55, 0.5),
                            vec2(0.0, 0.25),
                            vec2(-0.55, 0.5),
                        ];
                        painter.polygon(&pointer, theme::TEAL);
                        painter.outline(&pointer, 0.13, theme::on_cell(diver.within));
                    },
                );
            }
        });
        lens
    }
}
