//! What marked cells and moving solids do to a diver's body.

use engine::{Area, Cell, Direction, Fixed, Point};

use super::feel::{HALF_HEIGHT, PUSH_TICKS, SPIKE_HALF_WIDTH, SPIKE_HEIGHT};
use super::frame::{Axis, Frame, HALF_SIZE, cells_under};
use super::motion::slide;
use super::{Deeds, Diver};
use crate::{Marks, TerrainView};

/// The furthest that a lift takes a rider in one tick; collisions hold only for less than a cell.
const FASTEST_RIDE: Fixed = Fixed::ratio(9, 10);

impl Diver {
    /// The current that it is in, as it points in the diver's frame.
    #[inline]
    pub(super) fn current(&self, at: Point, terrain: impl TerrainView) -> Option<Direction> {
        if !terrain.whole().has_forces() {
            return None;
        }
        Some(self.frame(terrain).way(terrain.marks(at.cell())?.current?))
    }

    /// Goes along with a mover that it stands on, and gives way to one that runs into it.
    pub(super) fn ride(
        &mut self,
        at: &mut Point,
        frame: Frame<impl TerrainView>,
        deeds: &mut Deeds,
    ) {
        let limited = |length: Fixed| length.clamp(-FASTEST_RIDE, FASTEST_RIDE);
        let mut carried = false;
        for mover in frame.terrain.movers() {
            let mover = frame.mover(mover);
            let reach = mover.half_size + HALF_SIZE;
            let before = *at - (mover.centre - mover.moved);
            if self.grounded && !carried && before.y == -reach.y && before.x.abs() < reach.x {
                slide(at, Axis::Y, limited(mover.moved.y), frame);
                slide(at, Axis::X, limited(mover.moved.x), frame);
                carried = true;
            }
            let overlap = |at: Point| {
                let off = at - mover.centre;
                let depth = Point::new(reach.x - off.x.abs(), reach.y - off.y.abs());
                (depth.x > Fixed::ZERO && depth.y > Fixed::ZERO).then_some((off, depth))
            };
            if let Some((off, depth)) = overlap(*at) {
                let away = |off: Fixed, depth: Fixed| {
                    limited(if off > Fixed::ZERO { depth } else { -depth })
                };
                if depth.y <= depth.x {
                    slide(at, Axis::Y, away(off.y, depth.y), frame);
                } else {
                    slide(at, Axis::X, away(off.x, depth.x), frame);
                }
                deeds.crushed |= overlap(*at).is_some();
            }
        }
    }

    /// `side` is where it presses against a wall, or 0.
    #[inline]
    pub(super) fn lean(
        &mut self,
        at: Point,
        side: i32,
        frame: Frame<impl TerrainView>,
        deeds: &mut Deeds,
    ) {
        let beside = || frame.marks(at.x.round() + side, at.y.round());
        let leans = side != 0 && self.grounded && beside().is_some_and(|marks| marks.pushable);
        self.leaning = if leans {
            self.leaning.saturating_add(1)
        } else {
            0
        };
        if self.leaning >= PUSH_TICKS {
            self.leaning = 0;
            deeds.pushed = true;
        }
    }

    /// Follows a gravity floor down over the edge of the ledge that it has just run past.
    #[inline]
    pub(super) fn round_corner(
        &mut self,
        at: &mut Point,
        frame: Frame<impl TerrainView>,
        deeds: &mut Deeds,
    ) {
        let side = self.velocity.x.signum();
        let own = at.into_frame(self.down).cell();
        let below = own.offset(0, 1);
        let down = self.down.turned(side);
        let pulls = |marks: &Marks| marks.gravity_sides[down as usize];
        if side != 0
            && self.grounded
            && frame.marks(below.x, below.y).is_some_and(pulls)
            && !frame.is_solid(below.x, below.y)
            && frame.is_solid(below.x - side, below.y)
        {
            // As near the edge as leaves its centre in the new cell.
            let inside = Point::new(HALF_HEIGHT * -side, Fixed::HALF - HALF_HEIGHT);
            *at = frame.cell(below.x, below.y).centre() + inside.out_of_frame(down);
            self.down = down;
            deeds.turned = true;
        }
    }

    /// Arrows, gravity floors and spikes. `met` is the side of a wall that it ran into, and
    /// whether it ran into a ceiling. It goes up a gravity floor at `speed`.
    #[inline]
    pub(super) fn meet_marks(
        &mut self,
        at: &mut Point,
        met: (i32, bool),
        speed: Fixed,
        terrain: impl TerrainView,
        deeds: &mut Deeds,
    ) {
        let cell = at.cell();
        if let Some(marks) = terrain.marks(cell) {
            let walked_onto = match met {
                (0, true) => Some(self.down.opposite()),
                (0, false) => None,
                (side, _) => Some(self.down.turned(-side)),
            };
            if let Some(down) = marks.arrow.filter(|down| *down != self.down) {
                self.turn(at, down, Fixed::ZERO, deeds);
            } else if let Some(down) =
                walked_onto.filter(|side| marks.gravity_sides[*side as usize])
            {
                self.turn(at, down, speed * met.0, deeds);
            }
        }
        let half = self.half_size();
        for cell in cells_under(*at, half).cells() {
            if let Some(pointing) = terrain.marks(cell).and_then(|marks| marks.spikes) {
                deeds.spiked |= !terrain.is_solid(cell, self.open)
                    && spikes_reach(cell, pointing, half).contains(*at);
            }
        }
    }

    /// Takes a new down, and moves wholly into its cell so that its turned body fits.
    fn turn(&mut self, at: &mut Point, down: Direction, speed: Fixed, deeds: &mut Deeds) {
        let centre = at.cell().centre();
        let off = (*at - centre).into_frame(down);
        let slack = Point::new(Fixed::HALF, Fixed::HALF) - HALF_SIZE;
        let inside = Point::new(
            off.x.clamp(-slack.x, slack.x),
            off.y.clamp(-slack.y, Fixed::HALF - HALF_HEIGHT),
        );
        *at = centre + inside.out_of_frame(down);
        self.down = down;
        self.velocity = Point::new(speed, Fixed::ZERO);
        self.grounded = false;
        self.coyote = 0;
        deeds.turned = true;
    }
}

/// Where the centre of a body of this size is when it touches the spikes in a cell.
fn spikes_reach(cell: Cell, pointing: Direction, body: Point) -> Area {
    let centre = cell.centre() + Point::along(pointing.opposite(), Fixed::HALF - SPIKE_HEIGHT / 2);
    let half = Point::new(SPIKE_HALF_WIDTH, SPIKE_HEIGHT / 2).out_of_frame(pointing);
    let reach =
        Point::new(half.x.abs(), half.y.abs()) + body - Point::new(Fixed::EPSILON, Fixed::EPSILON);
    Area::Box {
        min: centre - reach,
        max: centre + reach,
    }
}
