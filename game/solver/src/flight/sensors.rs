//! What the things of a level notice of a diver that goes by.
//!
//! Flights are cached by the cells that could ever matter, and then told apart, in each situation,
//! by the cells that do.

use engine::{Area, Cell, CellRect, StateKey};

/// The diver's centre going from one cell into another. Where it cannot matter which cell it came
/// from, `from` is `into`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Crossing {
    pub from: Cell,
    pub into: Cell,
}

fn bit(cell: Cell) -> u64 {
    1 << ((cell.x + 13 * cell.y) & 63)
}

fn word(cell: Cell) -> u64 {
    (cell.x as u64) << 32 | u64::from(cell.y as u32)
}

impl Crossing {
    /// Sets of cells are 64 bits, which several cells share. Two sets with no bit in common have
    /// no cell in common.
    pub fn bit(self) -> u64 {
        bit(self.into)
    }
}

/// What the things in one cell answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Senses {
    /// The diver coming in, as a fish does.
    pub touch: bool,
    /// Each time that a shoal comes in, and from which cell, as a net does.
    pub shoal: bool,
    /// The diver coming in, upon which something moves that the same flight may meet again.
    pub startles: bool,
    /// `enter`.
    pub usable: bool,
}

impl Senses {
    pub fn or(self, other: Self) -> Self {
        Self {
            touch: self.touch || other.touch,
            shoal: self.shoal || other.shoal,
            startles: self.startles || other.startles,
            usable: self.usable || other.usable,
        }
    }
}

/// Cells in which a thing feels the diver for as long as it is there, as a plate or a sluice does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zone {
    pub area: Area,
    /// Equal for equal areas, and never 0.
    pub id: u64,
    /// Whether it feels only the shoal.
    pub needs_shoal: bool,
}

/// What things notice of one flight. The default is nothing at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Imprint {
    /// Equal for flights that have the same effect on the level, and 0 for none.
    pub effect: u64,
    /// The part of that which a player has to get right: the things that are touched, in order.
    pub touched: u64,
    /// Like `effect`, with the cells in which `enter` does something.
    pub with_uses: u64,
    /// Those cells, as one bit for each place in [`Sensors::cells`].
    pub usable: u64,
}

/// Everything that would notice the diver, in one arrangement of a level.
#[derive(Default)]
pub(crate) struct Sensors {
    pub cells: Vec<(Cell, Senses)>,
    pub zones: Vec<Zone>,
    pub has_shoal: bool,
    bits: u64,
}

impl Sensors {
    pub fn clear(&mut self) {
        self.cells.clear();
        self.zones.clear();
        self.bits = 0;
    }

    pub fn add(&mut self, cell: Cell, senses: Senses) {
        self.bits |= bit(cell);
        match self.cells.iter_mut().find(|known| known.0 == cell) {
            Some((_, known)) => *known = known.or(senses),
            None => self.cells.push((cell, senses)),
        }
    }

    pub fn add_zone(&mut self, zone: Zone) {
        self.bits = u64::MAX;
        self.zones.push(zone);
    }

    /// Becomes those of `all` that a diver in these cells could meet.
    pub fn copy_within(&mut self, all: &Self, bounds: CellRect) {
        self.clear();
        self.has_shoal = all.has_shoal;
        for &(cell, senses) in all.cells.iter().filter(|it| bounds.contains(it.0)) {
            self.bits |= bit(cell);
            self.cells.push((cell, senses));
        }
        for zone in &all.zones {
            if zone.area.cells().overlaps(bounds) {
                self.add_zone(*zone);
            }
        }
    }

    pub fn has_usable(&self) -> bool {
        self.cells.iter().any(|(_, senses)| senses.usable)
    }

    pub fn at(&self, cell: Cell) -> Senses {
        self.find(cell).unwrap_or_default().1
    }

    /// Whether nothing would notice a diver in this cell.
    pub fn ignore(&self, cell: Cell) -> bool {
        self.find(cell).is_none() && self.zones_over(cell, true) == 0
    }

    #[inline]
    pub(super) fn may_notice(&self, cells: u64) -> bool {
        self.bits & cells != 0
    }

    fn find(&self, cell: Cell) -> Option<(usize, Senses)> {
        let place = self.cells.iter().position(|known| known.0 == cell)?;
        Some((place, self.cells[place].1))
    }

    fn zones_over(&self, cell: Cell, has_shoal: bool) -> u64 {
        let feels = |zone: &&Zone| has_shoal || !zone.needs_shoal;
        let zones = self.zones.iter().filter(feels);
        let over = zones.filter(|zone| zone.area.contains(cell.centre()));
        over.fold(0, |sum, zone| sum.wrapping_add(zone.id))
    }

    pub(super) fn imprint(&self, path: &[Crossing]) -> Imprint {
        let mut effect = StateKey::default();
        let mut touched = StateKey::default();
        let mut with_uses = StateKey::default();
        let mut usable = 0;
        let mut last_touched = None;
        let mut may_have_moved_fish = false;
        for &Crossing { from, into } in path {
            let has_shoal = self.has_shoal || last_touched.is_some();
            let (place, senses) = self.find(into).unwrap_or_default();
            let mut note = |word| {
                effect.add(word);
                with_uses.add(word);
            };
            if from != into && !self.zones.is_empty() {
                let zones = [from, into].map(|cell| self.zones_over(cell, has_shoal));
                if zones[0] != zones[1] {
                    zones.into_iter().for_each(&mut note);
                }
            }
            if senses.shoal && has_shoal {
                for cell in [from, into] {
                    note(word(cell));
                    touched.add(word(cell));
                }
                may_have_moved_fish = true;
            } else if (senses.touch || senses.startles) && last_touched != Some(into) {
                note(word(into));
                touched.add(word(into));
                last_touched = Some(into);
            } else if may_have_moved_fish {
                note(word(into));
            }
            may_have_moved_fish |= senses.startles;
            if senses.usable {
                with_uses.add(!word(into));
                usable |= 1_u64.checked_shl(place as u32).unwrap_or(0);
            }
        }
        Imprint {
            effect: effect.finish(),
            touched: touched.finish(),
            with_uses: with_uses.finish(),
            usable,
        }
    }
}

/// How finely paths through one cell are told apart.
#[derive(Clone, Copy, Default)]
struct Heed {
    entry: bool,
    origin: bool,
    /// Differs between two cells if any zone holds one and not the other.
    zones: u16,
}

/// The most that anything has cared about each cell so far.
pub(super) struct Heeded {
    bounds: CellRect,
    cells: Vec<Heed>,
    zones: Vec<u64>,
}

impl Heeded {
    pub fn new(bounds: CellRect) -> Self {
        Self {
            bounds,
            cells: vec![Heed::default(); (bounds.width() * bounds.height()) as usize],
            zones: Vec::new(),
        }
    }

    #[inline]
    fn place(&self, cell: Cell) -> Option<usize> {
        let place = || (cell.y * self.bounds.width() + cell.x) as usize;
        self.bounds.contains(cell).then(place)
    }

    /// Returns whether paths through the cell were told apart less finely before.
    #[inline]
    pub fn add(&mut self, cell: Cell, senses: Senses) -> bool {
        let Some(heed) = self.place(cell).map(|place| &mut self.cells[place]) else {
            return false;
        };
        let is_news = !heed.entry || (senses.shoal && !heed.origin);
        heed.entry = true;
        heed.origin |= senses.shoal;
        is_news
    }

    /// Returns whether the zone is new.
    pub fn add_zone(&mut self, zone: &Zone) -> bool {
        let Err(order) = self.zones.binary_search(&zone.id) else {
            return false;
        };
        self.zones.insert(order, zone.id);
        for cell in zone.area.cells().cells() {
            if let Some(place) = self.place(cell)
                && zone.area.contains(cell.centre())
            {
                let zones = &mut self.cells[place].zones;
                *zones = zones.wrapping_add(zone.id as u16 | 1);
            }
        }
        true
    }

    /// As much of a crossing as could matter, if any of it could.
    #[inline]
    pub fn crossing(&self, from: Cell, into: Cell) -> Option<Crossing> {
        let before = self.cells[self.place(from)?];
        let heed = self.cells[self.place(into)?];
        if heed.origin || heed.zones != before.zones {
            Some(Crossing { from, into })
        } else {
            heed.entry.then_some(Crossing { from: into, into })
        }
    }
}
