//! The second half of the diver's tick: speed, then collisions, one axis at a time.
//!
//! Everything here is in the diver's own frame, where +y is down, so it is written once for all
//! four downs.

use engine::{Direction, Fixed, Point};

use super::feel::*;
use super::frame::{Axis, Frame, span};
use super::{Controls, Deeds, Diver, DiverState};
use crate::TerrainView;

impl Diver {
    #[inline]
    pub fn travel(
        &mut self,
        at: &mut Point,
        controls: Controls,
        terrain: impl TerrainView,
        deeds: &mut Deeds,
    ) {
        if matches!(
            self.state,
            DiverState::Shifting | DiverState::Held | DiverState::Dead
        ) {
            return;
        }
        let frame = self.frame(terrain);
        let steer = if self.obeys() {
            controls.held.steer()
        } else {
            0
        };
        let current = self.current(*at, terrain);
        let mut own = at.into_frame(self.down);
        if !terrain.movers().is_empty() {
            self.ride(&mut own, frame, deeds);
        }

        self.run(own, steer, current, frame);
        if current == Some(Direction::North) {
            self.float(own, frame);
        } else {
            let pull = if current == Some(Direction::South) {
                GRAVITY + CURRENT_GRIP
            } else {
                GRAVITY
            };
            self.velocity.y = (self.velocity.y + pull).min(FALL);
        }
        let speed = self.velocity.x.abs().max(RUN);
        let wall = self.move_across(&mut own, frame);
        let ceiling = self.move_up_or_down(&mut own, frame, deeds);
        *at = own.out_of_frame(self.down);

        self.lean(own, if wall == steer { wall } else { 0 }, frame, deeds);
        if terrain.whole().has_forces() {
            self.round_corner(at, frame, deeds);
            self.meet_marks(at, (wall, ceiling), speed, terrain, deeds);
        }
    }

    #[inline]
    fn run(
        &mut self,
        at: Point,
        steer: i32,
        current: Option<Direction>,
        frame: Frame<impl TerrainView>,
    ) {
        if steer != 0 {
            self.heading = steer as i8;
        }
        let speed = &mut self.velocity.x;
        let slope = frame.uphill(at).filter(|_| self.grounded && steer != 0);
        *speed = match current {
            Some(way @ (Direction::East | Direction::West)) => {
                speed.approach(CURRENT * way.offset().0 + RUN * steer / 2, CURRENT_GRIP)
            }
            _ if *speed * steer < RUN => speed.approach(RUN * steer, ACCELERATION),
            _ if slope == Some(-steer) => speed.approach(RAMP_SPEED * steer, RAMP_GAIN),
            _ if slope.is_some() || !self.grounded => *speed,
            _ => speed.approach(RUN * steer, COASTING),
        };
    }

    /// Rises with the current, and comes to rest in the middle of its last cell.
    fn float(&mut self, at: Point, frame: Frame<impl TerrainView>) {
        let x = at.x.round();
        let y = at.y.round();
        let above = frame.marks(x, y - 1).and_then(|marks| marks.current);
        self.velocity.y = self.velocity.y.approach(-CURRENT, CURRENT_GRIP);
        if above != Some(self.down.opposite()) {
            let to_middle = Fixed::from_int(y) - at.y;
            self.velocity.y = self.velocity.y.max(to_middle.min(CURRENT / 2));
        }
    }

    /// Returns the side, -1 or 1, on which it met a wall, or 0.
    #[inline]
    fn move_across(&mut self, at: &mut Point, frame: Frame<impl TerrainView>) -> i32 {
        let wanted = self.velocity.x;
        if wanted == Fixed::ZERO {
            return 0;
        }
        let slope = frame.uphill(*at);
        let mut left = wanted - slide(at, Axis::X, wanted, frame);
        if left != Fixed::ZERO {
            left -= self.get_past(at, left, frame);
        }
        if self.grounded && frame.terrain.whole().has_ramps() {
            self.follow_slope(at, slope, frame);
        }
        if left != Fixed::ZERO {
            self.velocity.x = Fixed::ZERO;
        }
        left.signum()
    }

    /// Climbs a ramp, or slips into an opening one cell high. Returns how far that took it.
    fn get_past(&mut self, at: &mut Point, left: Fixed, frame: Frame<impl TerrainView>) -> Fixed {
        let side = left.signum();
        let rise = if frame.uphill(*at) == Some(side) {
            -left.abs()
        } else {
            // In coyote time this would lift the diver back out of a hole that it is dropping into.
            let x = at.x.round() + side;
            let y = at.y.round();
            let is_opening =
                || !frame.is_solid(x, y) && frame.is_solid(x, y - 1) && frame.is_solid(x, y + 1);
            let off_centre = at.y - Fixed::from_int(y);
            let slack = Fixed::HALF - HALF_HEIGHT;
            let rise = off_centre.clamp(-slack, slack) - off_centre;
            if self.coyote > 0 || rise.abs() > OPENING_NUDGE || !is_opening() {
                return Fixed::ZERO;
            }
            rise
        };
        let mut risen = *at;
        slide(&mut risen, Axis::Y, rise, frame);
        let gone = slide(&mut risen, Axis::X, left, frame);
        if gone != Fixed::ZERO {
            *at = risen;
        }
        gone
    }

    /// Keeps the feet on a ramp going down, and throws a fast diver off the top of one.
    fn follow_slope(
        &mut self,
        at: &mut Point,
        was_on: Option<i32>,
        frame: Frame<impl TerrainView>,
    ) {
        let speed = self.velocity.x.abs();
        let mut lower = *at;
        let drop = slide(&mut lower, Axis::Y, speed + Fixed::EPSILON, frame);
        let slope = frame.uphill(lower);
        if was_on == Some(self.velocity.x.signum()) && slope.is_none() && speed > RUN {
            self.velocity.y = -speed;
        } else if drop <= speed && was_on.or(slope).is_some() {
            *at = lower;
        }
    }

    /// Returns whether it met a ceiling.
    #[inline]
    fn move_up_or_down(
        &mut self,
        at: &mut Point,
        frame: Frame<impl TerrainView>,
        deeds: &mut Deeds,
    ) -> bool {
        let wanted = self.velocity.y;
        let mut left = wanted - slide(at, Axis::Y, wanted, frame);
        if left < Fixed::ZERO && self.get_around_corner(at, frame) {
            left -= slide(at, Axis::Y, left, frame);
        }
        let grounded = left > Fixed::ZERO || (wanted > Fixed::ZERO && frame.is_grounded(*at));
        deeds.landed = grounded && !self.grounded;
        self.grounded = grounded;
        if grounded || left != Fixed::ZERO {
            self.velocity.y = Fixed::ZERO;
        }
        left < Fixed::ZERO
    }

    /// Steps aside if only an edge of its head has met the ceiling.
    fn get_around_corner(&self, at: &mut Point, frame: Frame<impl TerrainView>) -> bool {
        let column = at.x.round();
        let off_centre = at.x - Fixed::from_int(column);
        let slack = Fixed::HALF - HALF_WIDTH;
        let nudge = off_centre.clamp(-slack, slack) - off_centre;
        let is_open_above = !frame.is_solid(column, span(at.y, HALF_HEIGHT).0 - 1);
        let worth_it = nudge != Fixed::ZERO && nudge.abs() <= CEILING_NUDGE && is_open_above;
        worth_it && slide(at, Axis::X, nudge, frame) == nudge
    }
}

/// Moves as far as there is room for, and returns how far that was.
#[inline(always)]
pub(super) fn slide(
    at: &mut Point,
    axis: Axis,
    distance: Fixed,
    frame: Frame<impl TerrainView>,
) -> Fixed {
    let gone = frame.room(*at, axis, distance);
    match axis {
        Axis::X => at.x += gone,
        Axis::Y => at.y += gone,
    }
    gone
}
