//! The order in which a stage is drawn: the sea, the floor with its things, and what lies over them.

use std::f32::consts::PI;

use rules::{Level, Role};
use ui::paint::{Painter, Rect, Vec2};
use ui::{sketch, theme};

use super::{Stage, overlay};
use crate::board::{Canvas, DrawPass, Lens, Mode, area_of};
use crate::looks::{BoardView, DrawnThing};
use crate::sea::SeaView;

/// How far the sea slides as the eye leans, and as the camera moves over a large floor.
const LEAN_PARALLAX: f32 = 0.5;
const MOST_PARALLAX: f32 = 3.0;

/// A diver or a fish this far from a thing's middle, in cells, begins to cover its number, and at
/// the second distance has hidden it.
const CROWDING: [f32; 2] = [0.7, 0.55];

fn crowding(middle: Vec2, crowd: impl Iterator<Item = Vec2>) -> f32 {
    let [clear, hidden] = CROWDING;
    let nearest = crowd.map(|at| at.distance(middle)).fold(clear, f32::min);
    ((clear - nearest) / (clear - hidden)).min(1.0)
}

impl Stage {
    pub fn draw_backdrop(&self, painter: &mut Painter, rect: Rect) {
        let (angle, tilt) = self.attitude();
        let mut world = &self.board.world;
        let mut night = self.board.shift().wave().night();
        let mut veil = 0.0;
        if let Some(left) = &self.departure {
            night += (left.stage.board.shift().wave().night() - night) * (1.0 - left.eased());
            // The water thickens between two worlds.
            if left.stage.board.world.blocks != world.blocks {
                veil = left.midway().powi(2);
                world = [&left.stage.board.world, world][usize::from(left.eased() > 0.5)];
            }
        }
        let view = SeaView {
            angle,
            tilt: 0.5 * tilt,
            shift: self.lens().map_or(Vec2::ZERO, |lens| self.parallax(&lens)),
            night,
            seconds: self.drift(),
        };
        world.draw(painter, rect, view);
        painter.rect(rect, self.board.world.water(night).alpha(veil));
    }

    fn parallax(&self, lens: &Lens) -> Vec2 {
        if self.options.reduced_motion {
            return Vec2::ZERO;
        }
        let floor = area_of(self.model.grid().bounds());
        let within = lens.camera().centre.clamp(floor.min(), floor.max());
        let moved = (within - floor.centre()) / floor.size().max_element();
        let lean = self.entities.follower().lean(lens.camera());
        let lean = if self.departure.is_some() {
            Vec2::ZERO
        } else {
            lean
        };
        (LEAN_PARALLAX * lean + 2.0 * MOST_PARALLAX * moved).clamp_length_max(MOST_PARALLAX)
    }

    /// The angles at the two ends of the roll, and how far it has gone. With reduced motion there
    /// is no roll: the floor is seen at one end, and then at the other.
    fn roll(&self) -> (f32, f32, f32) {
        match self.board.shift().span() {
            (from, _, eased) if self.options.reduced_motion && eased < 0.5 => (from, from, 1.0),
            (_, to, _) if self.options.reduced_motion => (to, to, 1.0),
            span => span,
        }
    }

    /// How far the camera is turned, and tilted.
    fn attitude(&self) -> (f32, Vec2) {
        let (from, to, eased) = self.roll();
        let angle = from + (to - from) * eased;
        let options = self.options;
        let swings =
            options.mode == Mode::Diorama && !options.reduced_motion && !options.fixed_world;
        let swing = self.board.shift().swing() * f32::from(swings);
        match &self.departure {
            Some(left) => (left.angle(angle), swing + left.swing()),
            None => (angle, swing),
        }
    }

    /// The time by which the sea moves, which reduced motion stops.
    fn drift(&self) -> f32 {
        match self.options.reduced_motion {
            true => 0.0,
            false => self.entities.world.state.seconds,
        }
    }

    /// Draws the floor, framed in `rect`. `words` turns a sign's text into what the player reads.
    pub fn draw(
        &mut self,
        painter: &mut Painter,
        rect: Rect,
        level: &Level,
        words: &dyn Fn(&str) -> String,
    ) {
        let (lens, is_following) = self.frame(rect, painter.clip());
        self.is_following = is_following;
        // A game from before there were actions may have its own use for braces.
        if level.game_controls().scope.is_some() {
            self.scripted.reword(words);
        }
        if let Some(left) = &mut self.departure {
            let above = lens.of_neighbour(left.origin, left.stage.model.grid().bounds());
            let things = left.stage.things_to_draw(&left.level);
            left.stage.draw_floor(painter, &above, &things);
        }
        let things = self.things_to_draw(level);
        match self.options.mode {
            Mode::Diorama => self.draw_floor(painter, &lens, &things),
            Mode::Flat => self.draw_framed(painter, &lens, &things, is_following),
        }
        let (_, _, eased) = self.board.shift().span();
        if self.options.reduced_motion && eased < 1.0 {
            let water = self.board.world.water(self.board.shift().wave().night());
            painter.rect(painter.clip(), water.alpha((PI * eased).sin()));
        }
        let state = &self.entities.world.state;
        let seconds = self.drift();
        if let Some(weather) = &self.weather {
            weather.draw(painter, rect, seconds);
        }
        self.labels
            .survey(&lens, level, state, self.entities.fish());
        // While the world rolls, nothing holds still for a label to keep clear of.
        let is_still = eased == 1.0 && self.attitude().1 == Vec2::ZERO;
        let labelled = if is_still { &things[..] } else { &[] };
        self.labels.draw(painter, &lens, state, labelled, words);
        self.list.give_back(things);
        let state = &self.entities.world.state;
        sketch::draw_on_screen(painter, &self.scripted.sketch, rect);
        if state.rewinding > 0.0 {
            let floor = Rect::around(
                area_of(self.model.grid().bounds())
                    .corners()
                    .map(|at| lens.to_screen(at)),
            );
            overlay::rewind(painter, floor.intersection(rect), state.rewinding, seconds);
        }
    }

    /// The lens that frames the floor in `rect`, and whether it has to follow the diver.
    fn frame(&self, rect: Rect, window: Rect) -> (Lens, bool) {
        let follower = self.entities.follower();
        let bounds = self.model.grid().bounds();
        let mode = self.options.mode;
        let (usual, is_following) = follower.frame(mode, rect, bounds, self.roll());
        let mut camera = self.direction.camera(usual);
        let mut lean = follower.lean(camera) * f32::from(!self.options.reduced_motion);
        if let Some(left) = &self.departure {
            camera = left.camera(camera);
            lean *= left.eased();
        }
        let (angle, tilt) = self.attitude();
        let lens = Lens::new(rect, camera, bounds, angle).in_mode(mode);
        let window = if mode == Mode::Diorama { window } else { rect };
        (
            lens.showing(window).leaning(lean).tilted(tilt),
            is_following,
        )
    }

    /// All but the fish, which the swimmers stand for.
    fn things_to_draw<'a>(&mut self, level: &'a Level) -> Vec<DrawnThing<'a>> {
        let mut things = self.things_near(level);
        things.retain(|thing| !thing.is_fish());
        let divers = self.entities.world.state.divers.iter();
        let divers = divers
            .filter(|diver| diver.is_present)
            .map(|diver| diver.at);
        for thing in &mut things {
            thing.is_staged = true;
            if thing.declared.is(Role::Counter) {
                thing.against = self.entities.census.against(thing);
                thing.crowded = crowding(thing.at, divers.clone().chain(self.entities.fish()));
            }
            if let Some(animation) = self.entities.animation(thing) {
                animation.dress(thing);
            }
        }
        things
    }

    /// The flat view keeps to its rectangle, and has a border when the floor does not fit in that.
    fn draw_framed(
        &mut self,
        painter: &mut Painter,
        lens: &Lens,
        things: &[DrawnThing],
        is_following: bool,
    ) {
        let rect = lens.rect();
        // A floor that is framed whole may let a gate's light spill past its rim.
        let spill = if is_following { 0.0 } else { lens.zoom() };
        painter.clipped(rect.inset(-spill), |painter| {
            self.draw_floor(painter, lens, things)
        });
        if is_following {
            let width = theme::SPACE_S + 1.0;
            painter.border(
                rect.inset(-theme::SPACE_S),
                theme::RADIUS,
                width,
                theme::RAISED,
            );
        }
    }

    fn draw_floor(&mut self, painter: &mut Painter, lens: &Lens, things: &[DrawnThing]) {
        let world = &mut self.entities.world;
        world.state.lens = Some(*lens);
        world.state.is_modelled = false;
        let view = BoardView {
            lens,
            grid: self.model.grid(),
            wave: world.state.wave,
            seconds: world.state.seconds,
        };
        self.board
            .draw_with(painter, (&self.model, lens), things, |mut canvas| {
                match &mut canvas {
                    Canvas::Paint(painter, pass) => {
                        self.scripted.draw(painter, *pass, lens, &world.state);
                        if *pass == DrawPass::Front {
                            self.foresight.draw(painter, &view);
                        }
                    }
                    Canvas::Models(modeller) => {
                        world.state.is_modelled = true;
                        self.scripted.model(modeller, view.grid, view.wave);
                    }
                }
                world.render(&mut canvas);
            });
        self.scripted.draw_layers(painter, lens, &world.state);
    }
}
