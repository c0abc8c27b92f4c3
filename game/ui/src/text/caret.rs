//! Where a caret can stand in a line: before any grapheme, or at the end.
//!
//! A caret is a byte offset. In right-to-left text a later byte lies further left.

use super::Style;

impl Style {
    /// Each place for a caret with its distance from the left of the line, from the left.
    fn carets(self, line: &str) -> Vec<(usize, f32)> {
        let shaped = self.shaped(line);
        let end = shaped.graphemes.last().map_or(0.0, |last| last.end);
        let starts = shaped.graphemes.iter().map(|each| (each.byte, each.start));
        let carets = starts.chain([(line.len(), end)]);
        let mut carets: Vec<_> = carets.map(|(byte, x)| (byte, x * self.size)).collect();
        carets.sort_by(|a, b| a.1.total_cmp(&b.1));
        carets
    }

    /// The caret that is nearest to `x`.
    pub fn caret_at(self, line: &str, x: f32) -> usize {
        let carets = self.carets(line).into_iter();
        let nearest = carets.min_by(|a, b| (a.1 - x).abs().total_cmp(&(b.1 - x).abs()));
        nearest.map_or(0, |(byte, _)| byte)
    }

    /// How far from the left of the line a caret is drawn.
    pub fn caret_x(self, line: &str, caret: usize) -> f32 {
        let carets = self.carets(line);
        carets[index_of(&carets, caret)].1
    }

    /// The caret that is `steps` places to the right, as far as there are any.
    pub fn caret_beside(self, line: &str, caret: usize, steps: isize) -> usize {
        let carets = self.carets(line);
        let index = index_of(&carets, caret).saturating_add_signed(steps);
        carets[index.min(carets.len() - 1)].0
    }
}

/// A caret within a grapheme counts as one after it.
fn index_of(carets: &[(usize, f32)], caret: usize) -> usize {
    let later = (0..carets.len()).filter(|index| carets[*index].0 >= caret);
    later.min_by_key(|index| carets[*index].0).unwrap_or(0)
}
