//! References packed into just the bits that their kind needs, lowest bit first.
//!
//! Both ends must have built the same tree, and must agree on each reference's kind.

use super::Content;

#[derive(Debug, Default)]
pub struct Packer {
    bytes: Vec<u8>,
    bits: usize,
}

impl Packer {
    /// The low `width` bits of `number`, 32 at most.
    pub fn number(&mut self, number: u32, width: u32) {
        self.bytes
            .resize((self.bits + width as usize).div_ceil(8), 0);
        for bit in 0..width {
            self.bytes[self.bits / 8] |= ((number >> bit & 1) as u8) << (self.bits % 8);
            self.bits += 1;
        }
    }

    /// `None`, with nothing written, unless `item` is concrete and of this `kind`.
    pub fn reference(&mut self, kind: Content, item: Content) -> Option<()> {
        self.number(kind.offset_of(item)?, kind.bits());
        Some(())
    }

    pub fn bits(&self) -> usize {
        self.bits
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

/// Every read gives `None` past the end of the bytes.
#[derive(Debug)]
pub struct Unpacker<'a> {
    bytes: &'a [u8],
    bits: usize,
}

impl<'a> Unpacker<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bits: 0 }
    }

    pub fn number(&mut self, width: u32) -> Option<u32> {
        let mut number = 0;
        for bit in 0..width {
            number |= u32::from(self.bytes.get(self.bits / 8)? >> (self.bits % 8) & 1) << bit;
            self.bits += 1;
        }
        Some(number)
    }

    /// Also `None` for an offset that the kind does not have.
    pub fn reference<'t>(&mut self, kind: Content<'t>) -> Option<Content<'t>> {
        kind.at_offset(self.number(kind.bits())?)
    }
}
