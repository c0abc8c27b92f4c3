//! Values as bits, lowest first. Every read gives `None` on bits that no writer would make.

use engine::Text;
use engine::content::{Content, ContentTree, Packer, Unpacker};

use crate::plan::is_plain;

/// Text is cut to this many bytes, so that its length takes seven bits.
const MOST_TEXT_BYTES: usize = 127;

pub(super) struct Writer<'a> {
    packer: Packer,
    pub tree: &'a ContentTree,
}

impl<'a> Writer<'a> {
    pub fn new(tree: &'a ContentTree) -> Self {
        Self {
            packer: Packer::default(),
            tree,
        }
    }

    pub fn bits(&self) -> usize {
        self.packer.bits()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.packer.into_bytes()
    }

    pub fn number(&mut self, number: impl Into<u32>, width: u32) {
        self.packer.number(number.into(), width);
    }

    pub fn wide(&mut self, number: u64) {
        self.number(number as u32, 32);
        self.number((number >> 32) as u32, 32);
    }

    /// One bit, and the value if that is set.
    pub fn optional<T>(&mut self, value: Option<T>, write: impl FnOnce(&mut Self, T)) {
        self.number(value.is_some(), 1);
        if let Some(value) = value {
            write(self, value);
        }
    }

    /// A set bit before each item, and a clear one after the last.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for item in items {
            self.optional(Some(item), &mut write);
        }
        self.number(false, 1);
    }

    pub fn text(&mut self, text: &str) {
        let text = &text[..text.floor_char_boundary(MOST_TEXT_BYTES)];
        self.number(text.len() as u32, 7);
        text.bytes().for_each(|byte| self.number(byte, 8));
    }

    /// `item` must be a concrete item of that kind, in this tree.
    pub fn reference(&mut self, kind: &str, item: Content) {
        let written = self
            .tree
            .find(kind)
            .and_then(|kind| self.packer.reference(kind, item));
        debug_assert!(written.is_some(), "{item:?} is no {kind}");
    }
}

pub(super) struct Reader<'a> {
    unpacker: Unpacker<'a>,
    pub tree: &'a ContentTree,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], tree: &'a ContentTree) -> Self {
        Self {
            unpacker: Unpacker::new(bytes),
            tree,
        }
    }

    pub fn number<T: TryFrom<u32>>(&mut self, width: u32) -> Option<T> {
        self.unpacker.number(width)?.try_into().ok()
    }

    pub fn flag(&mut self) -> Option<bool> {
        Some(self.unpacker.number(1)? == 1)
    }

    pub fn wide(&mut self) -> Option<u64> {
        Some(self.number::<u64>(32)? | self.number::<u64>(32)? << 32)
    }

    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<Option<T>> {
        if self.flag()? {
            read(self).map(Some)
        } else {
            Some(None)
        }
    }

    /// It grows only as items are read, and to no more than `most`.
    pub fn list<T>(
        &mut self,
        most: usize,
        mut read: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while self.flag()? {
            if items.len() == most {
                return None;
            }
            items.push(read(self)?);
        }
        Some(items)
    }

    /// Only text that is safe to print.
    pub fn text(&mut self) -> Option<Text> {
        let length: usize = self.number(7)?;
        let bytes: Option<Vec<u8>> = (0..length).map(|_| self.number(8)).collect();
        let text = String::from_utf8(bytes?).ok()?;
        text.chars().all(is_plain).then(|| text.into())
    }

    pub fn reference(&mut self, kind: &str) -> Option<Content<'a>> {
        self.unpacker.reference(self.tree.find(kind)?)
    }
}
