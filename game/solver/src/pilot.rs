//! Bringing the diver to rest on a footing, as a player does after every jump.
//!
//! A footing is the middle of a cell with ground under it, or the tip of a ledge. Ending every
//! move on one is what keeps the states few and lets flights be cached.

use engine::{Fixed, Point};
use rules::feel::{ACCELERATION, HALF_HEIGHT, HALF_WIDTH, RUN};
use rules::{Diver, DiverState, Input, Terrain};

/// How far the diver's centre hangs out beyond the middle of a ledge's last cell.
const TIP: Fixed = Fixed::ratio(3, 4);
/// A diver that has not come to rest after this many ticks never will, unless it is falling.
const PATIENCE: u32 = 300;

/// A diver that can be played: a whole level, or only the body.
pub(crate) trait Vessel {
    /// `None` once it has died or the level has ended.
    fn diver(&self) -> Option<(Diver, Point)>;
    fn terrain(&self) -> &Terrain;
    fn tick(&mut self, input: Input);
}

/// The longest that any fall or flight on this terrain can last.
pub(crate) fn longest_flight(terrain: &Terrain) -> u32 {
    PATIENCE + 10 * terrain.grid().width().max(terrain.grid().height()) as u32
}

/// Plays until the diver is at rest on the nearest footing, or under or over `goal` if one is given.
/// The last tick has no input. Returns whether it came to rest.
pub(crate) fn settle(vessel: &mut impl Vessel, goal: Option<Point>) -> bool {
    let (mut idle, mut steering) = (false, 0);
    for _ in 0..longest_flight(vessel.terrain()) {
        let Some((diver, at)) = vessel.diver() else {
            return false;
        };
        let mut side = 0;
        let can_steer = diver.grounded || diver.state == DiverState::Floating;
        // Something in the way, such as a lift, may keep it from the exact spot.
        if (can_steer || goal.is_some()) && steering < 60 {
            let own = at.into_frame(diver.down).x;
            let goal = goal.map_or_else(
                || footing(&diver, at, vessel.terrain()),
                |goal| goal.into_frame(diver.down).x,
            );
            side = approach(goal - own, diver.velocity.x);
        }
        if idle && side == 0 && diver.is_at_rest() {
            return true;
        }
        idle = side == 0 && diver.velocity.x.abs() <= ACCELERATION;
        steering += side.abs();
        vessel.tick(Input::toward(side));
    }
    false
}

/// The side to hold, or 0, so as to stop exactly `distance` away as soon as can be.
fn approach(distance: Fixed, speed: Fixed) -> i32 {
    let side = distance.signum();
    let faster = (speed * side + ACCELERATION).min(RUN);
    let ticks = faster.raw().max(0) / ACCELERATION.raw();
    let until_stopped = ACCELERATION * (ticks * (ticks + 1) / 2);
    if until_stopped <= distance.abs() {
        side
    } else {
        0
    }
}

/// Where along its own x the nearest footing is.
fn footing(diver: &Diver, at: Point, terrain: &Terrain) -> Fixed {
    let (own, cell) = (at.into_frame(diver.down), at.cell());
    let middle = cell.centre().into_frame(diver.down).x;
    let below = cell.step(diver.down);
    if !diver.grounded || terrain.colour(below) != diver.open {
        return middle;
    }
    for lift in terrain.movers() {
        let (centre, half) = (
            lift.centre.into_frame(diver.down),
            lift.half_size.into_frame(diver.down),
        );
        let (half_width, top) = (half.x.abs(), centre.y - half.y.abs());
        if own.y + HALF_HEIGHT == top && (own.x - centre.x).abs() < half_width + HALF_WIDTH {
            let (first, last) = (
                centre.x - half_width + Fixed::HALF,
                centre.x + half_width - Fixed::HALF,
            );
            return (first + Fixed::from_int((own.x - first).round())).clamp(first, last);
        }
    }
    let is_ramp = |cell| {
        terrain
            .marks(cell)
            .is_some_and(|marks| marks.ramp.is_some())
    };
    if is_ramp(cell) || is_ramp(below) {
        return middle;
    }
    middle + (Fixed::ONE - TIP) * (own.x - middle).signum()
}

/// Whether a diver at rest is on the tip of a ledge, with nothing under its centre.
pub(crate) fn is_on_tip(diver: &Diver, at: Point, terrain: &Terrain) -> bool {
    let off_centre = (at - at.cell().centre()).into_frame(diver.down).x.abs();
    off_centre == Fixed::ONE - TIP && terrain.colour(at.cell().step(diver.down)) == diver.open
}
