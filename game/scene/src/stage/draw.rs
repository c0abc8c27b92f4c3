//! The order in which a stage is drawn: the sea, the floor with its things, and what lies over them.

use rules::{Level, Role};
use ui::paint::{Painter, Rect, Vec2};
use ui::{sketch, theme};

use super::state::Canvas;
use super::swimmer::Swimmer;
use super::{Stage, overlay};
use crate::board::{Lens, area_of};
use crate::looks::DrawnThing;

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
        self.backdrop.draw(painter, rect, self.drift());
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
        let mut things = self.things_near(level);
        things.retain(|thing| !thing.is_fish());
        let state = &self.entities.world.state;
        let swimmers = self.entities.world.all::<Swimmer>();
        let fish: Vec<_> = swimmers.map(|(.., fish)| fish.at).collect();
        let divers = state.divers.iter().filter(|diver| diver.is_present);
        let crowd = divers.map(|diver| diver.at).chain(fish.iter().copied());
        for thing in &mut things {
            thing.is_staged = true;
            if thing.declared.is(Role::Counter) {
                thing.crowded = crowding(thing.at, crowd.clone());
            }
            if let Some(animation) = self.entities.animation(thing) {
                animation.dress(thing);
            }
        }
        let (from, to, eased) = self.board.shift().span();
        let lens = if self.options.reduced_motion {
            let lens = self.draw_floor(painter, rect, (to, to, 1.0), &things);
            if eased < 1.0 {
                painter.faded(1.0 - eased, |painter| {
                    self.draw_floor(painter, rect, (from, from, 1.0), &things)
                });
            }
            lens
        } else {
            self.draw_floor(painter, rect, (from, to, eased), &things)
        };
        let state = &self.entities.world.state;
        let seconds = self.drift();
        if let Some(weather) = &self.weather {
            weather.draw(painter, rect, seconds);
        }
        self.labels.survey(&lens, level, state, &fish);
        // While the world rolls, nothing holds still for a label to keep clear of.
        let labelled = if eased == 1.0 { &things[..] } else { &[] };
        self.labels.draw(painter, &lens, state, labelled, words);
        sketch::draw_on_screen(painter, &self.scripted.sketch, rect);
        let state = &mut self.entities.world.state;
        state.lens = Some(lens);
        if state.rewinding > 0.0 {
            let floor = Rect::around(
                area_of(self.model.grid().bounds())
                    .corners()
                    .map(|at| lens.to_screen(at)),
            );
            overlay::rewind(painter, floor.intersection(rect), state.rewinding, seconds);
        }
    }

    fn draw_floor(
        &mut self,
        painter: &mut Painter,
        rect: Rect,
        roll: (f32, f32, f32),
        things: &[DrawnThing],
    ) -> Lens {
        let (from, to, eased) = roll;
        let follower = self.entities.follower();
        let bounds = self.model.grid().bounds();
        let (camera, is_following) = follower.frame(rect, bounds, roll);
        let lean = if self.options.reduced_motion {
            Vec2::ZERO
        } else {
            follower.lean(camera)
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
                self.board
                    .draw(painter, (&self.model, &lens), things, |painter, pass| {
                        let open = self.entities.world.state.open;
                        self.scripted.draw(painter, pass, &lens, open);
                        self.entities.world.render(&mut Canvas {
                            painter,
                            pass,
                            lens: &lens,
                        });
                    });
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
}
