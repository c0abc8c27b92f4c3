//! Finds the line of an offset, in memory that a file of nothing but line breaks cannot inflate.

pub(super) struct Lines<'a> {
    bytes: &'a [u8],
    /// The line on which each block begins.
    firsts: Vec<usize>,
}

impl<'a> Lines<'a> {
    const BLOCK: usize = 128;

    pub fn of(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let mut firsts = vec![1];
        for block in bytes.chunks_exact(Self::BLOCK) {
            firsts.push(firsts[firsts.len() - 1] + Self::breaks_in(block));
        }
        Self { bytes, firsts }
    }

    pub fn at(&self, offset: usize) -> usize {
        let offset = offset.min(self.bytes.len());
        let block = offset / Self::BLOCK;
        self.firsts[block] + Self::breaks_in(&self.bytes[block * Self::BLOCK..offset])
    }

    fn breaks_in(bytes: &[u8]) -> usize {
        bytes.iter().filter(|&&byte| byte == b'\n').count()
    }
}
