//! A 64-bit digest of rule state, the same on every machine.

use crate::Value;

/// Two states with equal keys are taken to be one. Among ten million states, the chance that any
/// two collide is about three in a million.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateKey(u64);

impl StateKey {
    #[inline]
    pub fn add(&mut self, word: u64) {
        // The two halves of a wide product, folded together, depend on every bit of the input.
        let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    pub fn add_text(&mut self, text: &str) {
        if text.is_empty() {
            self.add(0);
        } else {
            self.add(xxhash_rust::xxh3::xxh3_64(text.as_bytes()));
        }
    }

    pub fn add_value(&mut self, value: &Value) {
        let (tag, word) = match value {
            Value::Nil => (0, 0),
            Value::Bool(flag) => (1, u64::from(*flag)),
            Value::Int(whole) => (2, *whole as u64),
            Value::Number(number) => (3, number.raw() as u64),
            Value::Entity(handle) => (4, handle.index() as u64),
            Value::Text(text) => return self.add_text(text),
            Value::Collection(collection) => {
                self.add(5);
                for (key, value) in collection.entries() {
                    self.add_text(key.map_or("", |key| key));
                    self.add_value(value);
                }
                (6, 0)
            }
        };
        self.add(tag);
        self.add(word);
    }

    /// Adds a member of a set: the order of these calls makes no difference.
    #[inline]
    pub fn add_unordered(&mut self, mut member: Self) {
        member.add(0);
        self.0 = self.0.wrapping_add(member.0);
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}
