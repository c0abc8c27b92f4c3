//! The states that have been reached, and the frontier of those yet to be expanded.
//!
//! A visited state is 20 bytes: its key, its parent, the move from there and its cost. Only the
//! frontier keeps levels, each compressed against the start, from which it differs little.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashTable;
use lz4_flex::block;
use rules::Level;
use rustc_hash::FxHashMap;

pub(super) use crate::Cost;
use crate::moves::Move;

pub(super) type StateId = u32;

/// Past this, a state that will not be expanded soon keeps no level, and is replayed instead.
const BYTES_PER_STATE: usize = 54;
/// In compressed bytes.
const TOO_UNLIKE: usize = 110;
const MOST_DICTIONARIES: usize = 16;
/// LZ4 looks no further back than this, so a longer dictionary is no use.
const LZ4_WINDOW: usize = 1 << 16;

impl Cost {
    pub(crate) fn then(self, tight: bool, shifts: u32) -> Self {
        self.plus(Self::of_move(tight, shifts))
    }
}

struct State {
    /// In halves, since a `u64` would pad the whole to 24 bytes.
    key: [u32; 2],
    parent: StateId,
    by: u32,
    cost: Cost,
}

impl State {
    fn key(&self) -> u64 {
        u64::from(self.key[0]) << 32 | u64::from(self.key[1])
    }
}

/// What the search has to know of a state beside its level.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Notes {
    pub collected: bool,
    /// Reached by a move that was interrupted in mid-air.
    pub interrupted: bool,
    pub won: bool,
}

impl Notes {
    const BITS: u8 = 3;

    pub fn bits(self) -> u8 {
        u8::from(self.collected) | u8::from(self.interrupted) << 1 | u8::from(self.won) << 2
    }

    fn from_bits(bits: u8) -> Self {
        Self {
            collected: bits & 1 != 0,
            interrupted: bits & 2 != 0,
            won: bits & 4 != 0,
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    cost: Cost,
    id: StateId,
    /// The level, then one byte for its notes and the number of its dictionary.
    packed: Box<[u8]>,
}

pub(super) struct Visited<'a> {
    start: &'a Level,
    /// What levels are compressed against. The first is the start. A level that is too unlike its
    /// parent's, as when a thing has been removed, becomes one for its own descendants.
    dictionaries: Vec<Vec<u8>>,
    /// That of the state which is being expanded.
    dictionary: usize,
    states: Vec<State>,
    by_key: HashTable<StateId>,
    frontier: BinaryHeap<Reverse<Waiting>>,
    frontier_bytes: usize,
    /// Many states are reached by the same script.
    moves: Vec<Move>,
    move_ids: FxHashMap<Move, u32>,
    /// The most bytes that any level has had before compression.
    longest: usize,
    plain: Vec<u8>,
    packed: Vec<u8>,
}

/// Grows an eighth at a time, where doubling would leave up to half unused.
fn growth(length: usize, capacity: usize) -> usize {
    if length == capacity {
        length / 8 + 4
    } else {
        0
    }
}

impl<'a> Visited<'a> {
    pub fn new(start: &'a Level) -> Self {
        let mut start_bytes = Vec::new();
        start.save(start, &mut start_bytes);
        Self {
            start,
            dictionaries: vec![start_bytes],
            dictionary: 0,
            states: Vec::new(),
            by_key: HashTable::new(),
            frontier: BinaryHeap::new(),
            frontier_bytes: 0,
            moves: Vec::new(),
            move_ids: FxHashMap::default(),
            longest: 0,
            plain: Vec::new(),
            packed: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn bytes(&self) -> usize {
        self.states.capacity() * size_of::<State>()
            + self.by_key.allocation_size()
            + self.frontier.capacity() * size_of::<Waiting>()
            + self.frontier_bytes
            + self.dictionaries[1..].iter().map(Vec::len).sum::<usize>()
    }

    /// The scripts, which like the flights that they come from grow with the terrain.
    pub fn move_bytes(&self) -> usize {
        (self.moves.capacity() + self.move_ids.capacity()) * size_of::<Move>()
    }

    pub fn find(&self, key: u64) -> Option<StateId> {
        self.by_key
            .find(key, |id| self.states[*id as usize].key() == key)
            .copied()
    }

    /// Whether reaching this state at this cost would be news.
    pub fn would_improve(&self, key: u64, cost: Cost) -> bool {
        self.find(key)
            .is_none_or(|id| cost < self.states[id as usize].cost)
    }

    /// Records a state that [`Self::would_improve`]. The first is its own parent.
    pub fn reach(
        &mut self,
        key: u64,
        cost: Cost,
        (parent, by): (StateId, &Move),
        level: &Level,
        notes: Notes,
    ) {
        let by = self.move_ids.get(by).copied().unwrap_or_else(|| {
            self.moves.push(by.clone());
            self.move_ids
                .insert(by.clone(), self.moves.len() as u32 - 1);
            self.moves.len() as u32 - 1
        });
        let state = State {
            key: [(key >> 32) as u32, key as u32],
            parent,
            by,
            cost,
        };
        let id = self.find(key).unwrap_or(self.states.len() as StateId);
        if let Some(known) = self.states.get_mut(id as usize) {
            *known = state;
        } else {
            self.states
                .reserve_exact(growth(self.states.len(), self.states.capacity()));
            self.states.push(state);
            self.by_key
                .insert_unique(key, id, |id| self.states[*id as usize].key());
        }

        let before = self.states[parent as usize].cost;
        let can_wait = (cost.tight, cost.shifts) > (before.tight, before.shifts);
        let packed = if can_wait && self.bytes() > BYTES_PER_STATE * self.states.len() {
            Box::from([notes.bits()])
        } else {
            self.pack(level, notes)
        };
        self.frontier_bytes += packed.len();
        self.frontier
            .reserve_exact(growth(self.frontier.len(), self.frontier.capacity()));
        self.frontier.push(Reverse(Waiting { cost, id, packed }));
    }

    fn pack(&mut self, level: &Level, notes: Notes) -> Box<[u8]> {
        self.plain.clear();
        level.save(self.start, &mut self.plain);
        self.longest = self.longest.max(self.plain.len());
        self.packed
            .resize(block::get_maximum_output_size(self.plain.len()), 0);
        let mut compress = |dictionary: &[u8]| {
            block::compress_into_with_dict(&self.plain, &mut self.packed, dictionary)
                .expect("the output has room for the worst case")
        };
        let mut dictionary = self.dictionary;
        let mut length = compress(&self.dictionaries[dictionary]);
        if length > TOO_UNLIKE && self.plain.len() <= LZ4_WINDOW {
            let kin = self
                .dictionaries
                .iter()
                .rposition(|other| compress(other) <= TOO_UNLIKE);
            if kin.is_none() && self.dictionaries.len() < MOST_DICTIONARIES {
                self.dictionaries.push(self.plain.clone());
            }
            dictionary = kin.unwrap_or(self.dictionaries.len() - 1);
            length = compress(&self.dictionaries[dictionary]);
        }
        let tag = (dictionary as u8) << Notes::BITS | notes.bits();
        self.packed[..length].iter().copied().chain([tag]).collect()
    }

    /// Takes the cheapest state from the frontier, and makes `level` that state.
    pub fn next(&mut self, level: &mut Level) -> Option<(StateId, Cost, Notes)> {
        loop {
            let Reverse(Waiting { cost, id, packed }) = self.frontier.pop()?;
            self.frontier_bytes -= packed.len();
            // A state that was reached again more cheaply is in the frontier twice.
            if cost == self.states[id as usize].cost {
                let (tag, packed) = packed.split_last()?;
                self.dictionary = usize::from(tag >> Notes::BITS);
                if packed.is_empty() {
                    level.clone_from(self.start);
                    for played in self.moves_to(id) {
                        played.play(level, &mut ());
                    }
                    return Some((id, cost, Notes::from_bits(*tag)));
                }
                self.plain.resize(self.longest, 0);
                block::decompress_into_with_dict(
                    packed,
                    &mut self.plain,
                    &self.dictionaries[self.dictionary],
                )
                .expect("the frontier holds only what was compressed here");
                level.restore(self.start, &self.plain);
                return Some((id, cost, Notes::from_bits(*tag)));
            }
        }
    }

    /// The moves from the start to a state.
    pub fn moves_to(&self, mut id: StateId) -> Vec<Move> {
        let mut moves = Vec::new();
        while id != 0 {
            let state = &self.states[id as usize];
            moves.push(self.moves[state.by as usize].clone());
            id = state.parent;
        }
        moves.reverse();
        moves
    }
}
