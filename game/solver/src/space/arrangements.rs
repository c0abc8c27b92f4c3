//! The arrangements that have been met.
//!
//! Each is 23 bytes: its key, and the situation and move by which it first came about. Only the
//! latest few keep a level. Any other is made again by playing those moves.

use std::rc::Rc;

use engine::Point;
use rules::Level;

use super::SituationKey;
use super::places::{Places, Precision};
use crate::interner::{Interner, Keyed};
use crate::moves::Move;

pub(crate) type ArrangementId = u32;
pub(crate) type MoveId = u32;

const MOST_LEVELS: usize = 2048;
/// What a copy of a level takes, roughly.
const LEVEL_BYTES: usize = 3000;
const ENTITY_BYTES: usize = 150;

/// What the search has to know of an arrangement beside its level.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Notes {
    pub collected: bool,
    /// Reached by a move that was interrupted in mid-air.
    pub interrupted: bool,
    pub precision: Precision,
}

struct Origin {
    /// In halves, since a `u64` would pad the whole to 24 bytes.
    key: [u32; 2],
    from: SituationKey,
    by: MoveId,
}

impl Keyed for Origin {
    type Key = [u32; 2];

    fn key(&self) -> &[u32; 2] {
        &self.key
    }
}

impl Keyed for Move {
    type Key = Self;

    fn key(&self) -> &Self {
        self
    }
}

fn halves(key: u64) -> [u32; 2] {
    [(key >> 32) as u32, key as u32]
}

pub(crate) struct Arrangements {
    origins: Interner<Origin>,
    notes: Vec<Notes>,
    pub(super) places: Places,
    /// Many situations are reached by the same script.
    pub moves: Interner<Move>,
    start: Rc<Level>,
    /// An arrangement's level can only be at the place that its number leaves over `most_levels`.
    levels: Vec<(ArrangementId, Rc<Level>)>,
    most_levels: usize,
    level_bytes: usize,
    spare: Level,
}

impl Arrangements {
    /// Its levels take at most an eighth of `memory`.
    pub fn new(start: &Level, memory: usize) -> Self {
        let level_bytes = LEVEL_BYTES + ENTITY_BYTES * start.world().entities().count();
        let shared = Rc::new(start.clone());
        let mut all = Self {
            origins: Interner::default(),
            notes: vec![Notes::default()],
            places: Places::default(),
            moves: Interner::default(),
            levels: vec![(0, shared.clone())],
            start: shared,
            most_levels: (memory / 8 / level_bytes).clamp(2, MOST_LEVELS),
            level_bytes,
            spare: start.clone(),
        };
        // The start need not be on a footing, so its key is one that no later arrangement has.
        all.origins.add(Origin {
            key: [0; 2],
            from: SituationKey::START,
            by: 0,
        });
        let at = start.diver(0).map_or(Point::ZERO, |it| it.position);
        all.places.intern(at, Precision::Exact);
        all
    }

    pub fn start(&self) -> &Level {
        &self.start
    }

    /// Whether some have lost their level, so that it pays to stay with one for a while.
    pub fn are_many(&self) -> bool {
        self.origins.len() > self.most_levels
    }

    pub fn bytes(&self) -> usize {
        self.origins.bytes() + self.notes.capacity() * size_of::<Notes>()
    }

    pub fn cache_bytes(&self) -> usize {
        self.levels.len() * self.level_bytes + self.places.bytes() + self.moves.bytes()
    }

    pub fn notes(&self, arrangement: ArrangementId) -> Notes {
        self.notes[arrangement as usize]
    }

    #[inline]
    pub(super) fn situation(&mut self, arrangement: ArrangementId, at: Point) -> SituationKey {
        SituationKey {
            arrangement,
            place: self.places.intern(at, self.notes(arrangement).precision),
        }
    }

    pub(super) fn find(&self, key: u64) -> Option<ArrangementId> {
        self.origins.find(&halves(key))
    }

    /// Adds the arrangement that `level` is in, which is left as any moment of the level.
    pub(super) fn add(
        &mut self,
        key: u64,
        (from, by): (SituationKey, &Move),
        notes: Notes,
        level: &mut Level,
    ) -> ArrangementId {
        let origin = Origin {
            key: halves(key),
            from,
            by: self.moves.intern(by.clone()),
        };
        let arrangement = self.origins.add(origin);
        self.notes.push(notes);
        keep(&mut self.levels, self.most_levels, arrangement, level);
        arrangement
    }

    fn kept(&self, arrangement: ArrangementId) -> Option<&Rc<Level>> {
        let (holder, level) = &self.levels[arrangement as usize % self.most_levels];
        let start = (arrangement == 0).then_some(&self.start);
        start.or((*holder == arrangement).then_some(level))
    }

    /// A level in this arrangement, with the diver in any one of its places.
    #[inline]
    pub fn level(&mut self, arrangement: ArrangementId) -> Rc<Level> {
        match self.kept(arrangement) {
            Some(level) => level.clone(),
            None => self.make_again(arrangement),
        }
    }

    fn make_again(&mut self, arrangement: ArrangementId) -> Rc<Level> {
        let mut lost = Vec::new();
        let mut earliest = arrangement;
        let mut level = loop {
            match self.kept(earliest) {
                Some(level) => break level.clone(),
                None => lost.push(earliest),
            }
            earliest = self.origins[earliest].from.arrangement;
        };
        for arrangement in lost.into_iter().rev() {
            let Origin { from, by, .. } = self.origins[arrangement];
            self.spare.clone_from(&level);
            self.spare.place_diver(self.places.exact(from.place));
            self.moves[by].play(&mut self.spare, &mut ());
            level = keep(
                &mut self.levels,
                self.most_levels,
                arrangement,
                &mut self.spare,
            );
        }
        level
    }
}

/// Swaps the level with the one that it puts out, if nobody holds that, which saves a copy.
fn keep(
    levels: &mut Vec<(ArrangementId, Rc<Level>)>,
    most: usize,
    arrangement: ArrangementId,
    level: &mut Level,
) -> Rc<Level> {
    let place = arrangement as usize % most;
    if let Some((holder, kept)) = levels.get_mut(place) {
        *holder = arrangement;
        match Rc::get_mut(kept) {
            Some(kept) => std::mem::swap(kept, level),
            None => *kept = Rc::new(level.clone()),
        }
    } else {
        levels.push((arrangement, Rc::new(level.clone())));
    }
    levels[place].1.clone()
}
