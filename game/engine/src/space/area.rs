//! The shapes that area events and queries reach into.

use super::{CellRect, Direction, Fixed, Point};

/// Every shape includes its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    Box {
        min: Point,
        max: Point,
    },
    Sphere {
        centre: Point,
        radius: Fixed,
    },
    /// Where a view frustum cuts the plane that entities lie in: four corners, in order around it.
    Frustum([Point; 4]),
}

impl Area {
    /// The square that reaches `reach` from `centre` on each side.
    pub fn square(centre: Point, reach: Fixed) -> Self {
        let corner = Point::new(reach, reach);
        Self::Box {
            min: centre - corner,
            max: centre + corner,
        }
    }

    /// What an eye in the plane sees from `near` to `far`. At distance 1 it sees `spread` to
    /// each side.
    pub fn sight(eye: Point, facing: Direction, near: Fixed, far: Fixed, spread: Fixed) -> Self {
        let corner = |distance: Fixed, side: i32| {
            let across = Point::along(facing.turned(side), distance * spread);
            eye + Point::along(facing, distance) + across
        };
        Self::Frustum([
            corner(near, -1),
            corner(far, -1),
            corner(far, 1),
            corner(near, 1),
        ])
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        match *self {
            Self::Box { min, max } => {
                (min.x..=max.x).contains(&point.x) && (min.y..=max.y).contains(&point.y)
            }
            Self::Sphere { centre, radius } => centre.is_within(radius, point),
            Self::Frustum(corners) => {
                let sides = [0, 1, 2, 3].map(|at| {
                    let edge = corners[(at + 1) % 4] - corners[at];
                    let to = point - corners[at];
                    let times = |a: Fixed, b: Fixed| i64::from(a.raw()) * i64::from(b.raw());
                    times(edge.x, to.y).cmp(&times(edge.y, to.x))
                });
                let one_side = sides.iter().all(|s| s.is_ge()) || sides.iter().all(|s| s.is_le());
                // A frustum of no width has every point of its line on both sides.
                one_side && self.cells().contains(point.cell())
            }
        }
    }

    /// A rectangle that holds every cell that the shape touches.
    pub fn cells(&self) -> CellRect {
        match *self {
            Self::Box { min, max } => CellRect::between(min.cell(), max.cell()),
            Self::Sphere { centre, radius } => Self::square(centre, radius).cells(),
            Self::Frustum([a, b, c, d]) => CellRect::between(a.cell(), b.cell())
                .including(c.cell())
                .including(d.cell()),
        }
    }
}
