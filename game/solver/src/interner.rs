//! Tables that give a small number to each distinct value.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Values in the order in which they came, each found by a key that is part of it.
pub(crate) struct Interner<T> {
    values: Vec<T>,
    places: HashTable<u32>,
}

/// The part of a value by which it is found.
pub(crate) trait Keyed {
    type Key: Hash + Eq;

    fn key(&self) -> &Self::Key;
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            places: HashTable::new(),
        }
    }
}

impl<T: Keyed> Interner<T> {
    #[inline]
    pub fn find(&self, key: &T::Key) -> Option<u32> {
        let is_it = |place: &u32| self.values[*place as usize].key() == key;
        self.places
            .find(FxBuildHasher.hash_one(key), is_it)
            .copied()
    }

    /// Adds a value whose key is new.
    pub fn add(&mut self, value: T) -> u32 {
        let place = self.values.len() as u32;
        if self.values.len() == self.values.capacity() {
            // An eighth at a time, where doubling would leave up to half unused.
            self.values.reserve_exact(self.values.len() / 8 + 8);
        }
        self.values.push(value);
        let hash = |place: &u32| FxBuildHasher.hash_one(self.values[*place as usize].key());
        self.places.insert_unique(hash(&place), place, hash);
        place
    }

    #[inline]
    pub fn intern(&mut self, value: T) -> u32 {
        self.find(value.key()).unwrap_or_else(|| self.add(value))
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn bytes(&self) -> usize {
        self.values.capacity() * size_of::<T>() + self.places.allocation_size()
    }
}

impl<T> std::ops::Index<u32> for Interner<T> {
    type Output = T;

    #[inline]
    fn index(&self, place: u32) -> &T {
        &self.values[place as usize]
    }
}

/// Whoever changes a value leaves its key alone.
impl<T> std::ops::IndexMut<u32> for Interner<T> {
    #[inline]
    fn index_mut(&mut self, place: u32) -> &mut T {
        &mut self.values[place as usize]
    }
}
