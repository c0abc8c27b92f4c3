//! Images that remember which rows changed, so that a renderer uploads only those.

use std::ops::Range;

use super::{Rgba, fresh_id};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    Smooth,
    Nearest,
}

/// A clone keeps the id: it is the next revision of the same image, as `Arc::make_mut` needs.
#[derive(Clone, Debug)]
pub struct Texture {
    id: u64,
    width: usize,
    filter: Filter,
    pixels: Vec<[u8; 4]>,
    revision: u64,
    /// The revision at which each row last changed.
    rows: Vec<u64>,
}

impl Texture {
    /// Transparent, and at least one texel each way.
    pub fn new(width: usize, height: usize, filter: Filter) -> Self {
        let mut texture = Self {
            id: fresh_id(),
            width: width.max(1),
            filter,
            pixels: Vec::new(),
            revision: 0,
            rows: Vec::new(),
        };
        texture.set_height(height.max(1));
        texture
    }

    /// From rows of red, green, blue and alpha bytes.
    pub fn from_bytes(width: usize, bytes: &[u8], filter: Filter) -> Self {
        let pixels = bytes.as_chunks::<4>().0;
        let mut texture = Self::new(width, pixels.len().div_ceil(width.max(1)), filter);
        texture.pixels[..pixels.len()].copy_from_slice(pixels);
        texture
    }

    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn filter(&self) -> Filter {
        self.filter
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// Row by row.
    pub fn pixels(&self) -> impl Iterator<Item = Rgba> {
        self.pixels.iter().copied().map(Rgba)
    }

    pub fn get(&self, x: usize, y: usize) -> Rgba {
        Rgba(self.pixels[y * self.width + x])
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [[u8; 4]] {
        self.revision += 1;
        self.rows[y] = self.revision;
        &mut self.pixels[y * self.width..][..self.width]
    }

    /// Adds or drops rows at the bottom.
    pub fn set_height(&mut self, height: usize) {
        self.revision += 1;
        self.pixels.resize(self.width * height, [0; 4]);
        self.rows.resize(height, self.revision);
    }

    /// The span of rows that differ from a copy taken at `revision`.
    pub fn rows_changed_since(&self, revision: u64) -> Range<usize> {
        if revision == self.revision {
            return 0..0;
        }
        let first = self.rows.iter().position(|&row| row > revision);
        let last = self.rows.iter().rposition(|&row| row > revision);
        first.zip(last).map_or(0..0, |(from, to)| from..to + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rows_written_after_a_revision_count_as_changed() {
        let mut texture = Texture::new(2, 8, Filter::Nearest);
        texture.row_mut(0)[0] = [1; 4];
        let seen = texture.revision();
        assert!(texture.rows_changed_since(seen).is_empty());
        texture.row_mut(5)[1] = [2; 4];
        texture.row_mut(3)[1] = [3; 4];
        assert_eq!(texture.rows_changed_since(seen), 3..6);
    }
}
