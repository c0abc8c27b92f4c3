//! The places where the diver has been, each with a small number.
//!
//! Places at rest that are all but the same are one to the search, which follows only the first
//! that it reaches. Each still keeps its exact point, so that what is played from it is real.

use std::hash::{Hash, Hasher};

use engine::{Direction, Point};
use smallvec::{SmallVec, smallvec};

use crate::interner::{Interner, Keyed};
use crate::pilot::roughly;

/// The low bits of a [`PlaceId`], which tell its exact point among those that are as one.
const VARIANT_BITS: u32 = 8;

#[derive(Clone, Copy, Debug, Default, Eq)]
pub(super) struct PlaceId(u32);

impl PlaceId {
    pub const START: Self = Self(0);

    fn group(self) -> u32 {
        self.0 >> VARIANT_BITS
    }
}

impl PartialEq for PlaceId {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.group() == other.group()
    }
}

impl Hash for PlaceId {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.group().hash(state);
    }
}

/// How near two points must be to be one place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Precision {
    #[default]
    Exact,
    /// Exact in height, where a lift may be at any. This is the diver's down.
    Height(Direction),
    Rough,
}

struct Group {
    key: (Point, Precision),
    points: SmallVec<[Point; 2]>,
}

impl Keyed for Group {
    type Key = (Point, Precision);

    fn key(&self) -> &Self::Key {
        &self.key
    }
}

#[derive(Default)]
pub(super) struct Places(Interner<Group>);

impl Places {
    #[inline]
    pub fn intern(&mut self, at: Point, precision: Precision) -> PlaceId {
        let rounded = match precision {
            Precision::Exact => at,
            Precision::Height(Direction::North | Direction::South) => {
                Point::new(roughly(at.x), at.y)
            }
            Precision::Height(Direction::East | Direction::West) => Point::new(at.x, roughly(at.y)),
            Precision::Rough => Point::new(roughly(at.x), roughly(at.y)),
        };
        let key = (rounded, precision);
        let group = self.0.find(&key).unwrap_or_else(|| {
            let points = smallvec![at];
            self.0.add(Group { key, points })
        });
        let points = &mut self.0[group].points;
        let variant = points.iter().position(|point| *point == at).or_else(|| {
            let has_room = points.len() < 1 << VARIANT_BITS;
            has_room.then(|| points.push(at))?;
            Some(points.len() - 1)
        });
        PlaceId(group << VARIANT_BITS | variant.unwrap_or(0) as u32)
    }

    #[inline]
    pub fn exact(&self, place: PlaceId) -> Point {
        self.0[place.group()].points[(place.0 % (1 << VARIANT_BITS)) as usize]
    }

    /// The point that stands for all that are as one with it.
    #[inline]
    pub fn typical(&self, place: PlaceId) -> Point {
        self.0[place.group()].points[0]
    }

    /// More than any search may take, once its numbers are about to run out.
    pub fn bytes(&self) -> usize {
        match self.0.len() < 1 << (31 - VARIANT_BITS) {
            true => self.0.bytes(),
            false => usize::MAX / 2,
        }
    }
}
