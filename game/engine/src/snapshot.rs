//! A world as bytes, for hashing and for keeping many moments in little memory.
//!
//! Snapshots never leave the process, so they have no version and are trusted when read.

use bincode::config;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Writer<'a>(pub(crate) &'a mut Vec<u8>);

impl Writer<'_> {
    pub fn put<T: Serialize + ?Sized>(&mut self, value: &T) {
        bincode::serde::encode_into_std_write(value, self.0, config::standard())
            .expect("plain data can be written to memory");
    }
}

pub struct Reader<'a>(pub(crate) &'a [u8]);

impl Reader<'_> {
    pub fn read<T: DeserializeOwned>(&mut self) -> T {
        let (value, length) = bincode::serde::decode_from_slice(self.0, config::standard())
            .expect("a snapshot is read in the order in which it was written");
        self.0 = &self.0[length..];
        value
    }

    pub fn take<T: DeserializeOwned>(&mut self, into: &mut T) {
        *into = self.read();
    }

    /// Reads a list into memory that is already there.
    pub fn take_all<T: DeserializeOwned>(&mut self, into: &mut Vec<T>) {
        into.clear();
        let length: usize = self.read();
        into.extend((0..length).map(|_| self.read::<T>()));
    }
}
