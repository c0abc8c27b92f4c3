//! Bringing the diver to rest on a footing, as a player does after every jump.
//!
//! A footing is the middle of a cell with ground under it, the tip of a ledge, or the
//! room beside spikes on a wall. Ending every
//! move on one is what keeps the states few and lets flights be cached.

use engine::{Direction, Fixed, Point};
use rules::feel::{ACCELERATION, HALF_HEIGHT, HALF_WIDTH, RUN};
use rules::{Diver, DiverState, Input, Terrain, TerrainView};

/// How far the diver's centre hangs out beyond the middle of a ledge's last cell.
const TIP: Fixed = Fixed::ratio(3, 4);
/// A diver that has not come to rest after this many ticks never will, unless it is falling.
const PATIENCE: u32 = 300;

/// A diver that can be played: a whole level, or only the body.
pub(crate) trait Pilotable {
    /// `None` once it has died or the level has ended.
    fn diver(&self) -> Option<(&Diver, Point)>;
    fn terrain(&self) -> impl TerrainView;
    fn tick(&mut self, input: Input);
}

/// A coordinate to the nearest sixteenth of a cell. After an arrow, a ramp or a lift the diver can
/// stop only within a fortieth of its footing, and such places are not worth telling apart.
pub(crate) fn roughly(coordinate: Fixed) -> Fixed {
    const GRAIN: i32 = Fixed::SCALE / 16;
    Fixed::from_raw((coordinate.raw() + GRAIN / 2).div_euclid(GRAIN) * GRAIN)
}

/// The longest that any fall or flight on this terrain can last.
pub(crate) fn longest_flight(terrain: &Terrain) -> u32 {
    PATIENCE + 10 * terrain.grid().width().max(terrain.grid().height()) as u32
}

/// Plays until the diver is at rest on the nearest footing, or under or over `goal` if one is given.
/// The last tick has no input. Returns whether it came to rest.
pub(crate) fn settle(player: &mut impl Pilotable, goal: Option<Point>) -> bool {
    let mut idle = false;
    let mut steering = 0;
    let longest = longest_flight(player.terrain().whole());
    for _ in 0..longest {
        let Some((diver, at)) = player.diver() else {
            return false;
        };
        let mut side = 0;
        let can_steer = diver.grounded || diver.state == DiverState::Floating;
        // Something in the way, such as a lift, may keep it from the exact spot.
        if (can_steer || goal.is_some()) && steering < 60 {
            let own = at.into_frame(diver.down).x;
            let goal = goal.map_or_else(
                || footing(diver, at, player.terrain()),
                |goal| goal.into_frame(diver.down).x,
            );
            side = approach(goal - own, diver.velocity.x);
        }
        if idle && side == 0 && diver.is_at_rest() {
            return true;
        }
        idle = side == 0 && diver.velocity.x.abs() <= ACCELERATION;
        steering += side.abs();
        player.tick(Input::toward(side));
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
fn footing(diver: &Diver, at: Point, terrain: impl TerrainView) -> Fixed {
    let own = at.into_frame(diver.down);
    let cell = at.cell();
    let middle = cell.centre().into_frame(diver.down).x;
    let below = cell.step(diver.down);
    // Spikes on a wall reach past the middle of their cell, and leave room beyond their points.
    if let Some(pointing) = terrain.marks(cell).and_then(|marks| marks.spikes) {
        return middle
            + Point::along(pointing, Fixed::ONE - TIP)
                .into_frame(diver.down)
                .x;
    }
    if !diver.grounded || terrain.is_solid(below, diver.open) {
        return middle;
    }
    for lift in terrain.movers() {
        let centre = lift.centre.into_frame(diver.down);
        let half = lift.half_size.into_frame(diver.down);
        let half_width = half.x.abs();
        let top = centre.y - half.y.abs();
        if own.y + HALF_HEIGHT == top && (own.x - centre.x).abs() < half_width + HALF_WIDTH {
            let first = centre.x - half_width + Fixed::HALF;
            let last = centre.x + half_width - Fixed::HALF;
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
pub(crate) fn is_on_tip(diver: &Diver, at: Point, terrain: impl TerrainView) -> bool {
    let off_centre = (at - at.cell().centre()).into_frame(diver.down).x.abs();
    roughly(off_centre) == Fixed::ONE - TIP
        && !terrain.is_solid(at.cell().step(diver.down), diver.open)
}

/// Whether a current across its down keeps it from stopping.
#[inline]
pub(crate) fn is_swept(diver: &Diver, at: Point, terrain: impl TerrainView) -> bool {
    let current = terrain.marks(at.cell()).and_then(|marks| marks.current);
    current.is_some_and(|way: Direction| way != diver.down && way != diver.down.opposite())
}
