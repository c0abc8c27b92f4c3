//! From a line of text to its glyphs.
//!
//! The line is cut into runs of one direction, script and font. The runs are put in the order in
//! which they are seen, and rustybuzz shapes each: it joins, kerns and places accents. Lengths are
//! in sizes, so that one result serves every size.

use std::ops::Range;

use glam::{Vec2, vec2};
use rustybuzz::{Direction, UnicodeBuffer};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::fallback::Fallback;
use super::font::{Font, Weight};

/// Takes no room, joins nothing and is never drawn.
const WORD_JOINER: char = '\u{2060}';

#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub font: &'static Font,
    pub id: u16,
    /// From the start of the baseline, with y down.
    pub at: Vec2,
}

/// What a reader takes for one character, accents and all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grapheme {
    pub byte: usize,
    /// The edge at which reading enters it: the left one, or in right-to-left text the right.
    pub start: f32,
    pub end: f32,
}

impl Grapheme {
    pub fn width(self) -> f32 {
        (self.end - self.start).abs()
    }
}

#[derive(Debug, Default)]
pub(crate) struct ShapedLine {
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    /// In the order of the text.
    pub(super) graphemes: Vec<Grapheme>,
    /// A character whose font is still being looked for, and is left blank.
    pub(super) pending: Option<char>,
}

/// Graphemes that are shaped together.
struct Run {
    /// The first byte of each.
    starts: Vec<usize>,
    end: usize,
    font: &'static Font,
    /// `None` for digits, spaces and the like, which go with any.
    script: Option<Script>,
    pending: Option<char>,
}

/// Whether the first letter that has a direction runs from right to left.
pub(crate) fn is_right_to_left(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl
}

impl ShapedLine {
    /// `fallback` is asked about each character that the built-in font lacks.
    pub(super) fn new(
        line: &str,
        weight: Weight,
        is_right_to_left: bool,
        mut fallback: impl FnMut(char) -> Fallback,
    ) -> Self {
        let mut shaped = Self::default();
        for (range, direction) in directions(line, is_right_to_left) {
            let mut runs = runs(line, range, weight, &mut fallback);
            if direction == Direction::RightToLeft {
                runs.reverse();
            }
            for run in runs {
                shaped.append(line, &run, direction);
            }
        }
        shaped.graphemes.sort_by_key(|grapheme| grapheme.byte);
        shaped
    }

    fn append(&mut self, line: &str, run: &Run, direction: Direction) {
        let start = run.starts[0];
        let mut text = UnicodeBuffer::new();
        text.set_direction(direction);
        // Letters join across a change of font.
        text.set_pre_context(&line[..start]);
        for (byte, character) in line[start..run.end].char_indices() {
            text.add(as_shown(character), byte as u32);
        }
        text.set_post_context(&line[run.end..]);
        let shaped = run.font.shape(text);

        let unit = run.font.unit();
        let mut spans: Vec<Option<Range<f32>>> = vec![None; run.starts.len()];
        for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let left = self.width;
            self.width += position.x_advance as f32 * unit;
            let offset = vec2(position.x_offset as f32, -position.y_offset as f32) * unit;
            if run.pending.is_none() {
                self.glyphs.push(Glyph {
                    font: run.font,
                    id: info.glyph_id as u16,
                    at: vec2(left, 0.0) + offset,
                });
            }
            let byte = start + info.cluster as usize;
            let grapheme = run.starts.partition_point(|first| *first <= byte) - 1;
            spans[grapheme].get_or_insert(left..left).end = self.width;
        }
        self.pending = self.pending.or(run.pending);
        self.place_graphemes(&run.starts, &spans, direction);
    }

    /// A grapheme with no glyph of its own is part of a ligature, and takes an equal share of it.
    fn place_graphemes(
        &mut self,
        starts: &[usize],
        spans: &[Option<Range<f32>>],
        direction: Direction,
    ) {
        let mut starts = starts.iter();
        for ligature in spans.chunk_by(|_, next| next.is_none()) {
            let span = ligature[0].clone().unwrap_or(self.width..self.width);
            let (from, to) = match direction {
                Direction::RightToLeft => (span.end, span.start),
                _ => (span.start, span.end),
            };
            let edge = |part: usize| from + (to - from) * part as f32 / ligature.len() as f32;
            let parts = (0..ligature.len()).zip(&mut starts);
            self.graphemes.extend(parts.map(|(part, &byte)| Grapheme {
                byte,
                start: edge(part),
                end: edge(part + 1),
            }));
        }
    }
}

/// The stretches of one direction, from the left, by Unicode's bidirectional algorithm.
fn directions(line: &str, is_right_to_left: bool) -> Vec<(Range<usize>, Direction)> {
    if line.is_empty() || (line.is_ascii() && !is_right_to_left) {
        return vec![(0..line.len(), Direction::LeftToRight)];
    }
    let base = if is_right_to_left {
        Level::rtl()
    } else {
        Level::ltr()
    };
    let (levels, ranges) = ParagraphBidiInfo::new(line, Some(base)).visual_runs(0..line.len());
    let with_direction = |range: Range<usize>| match levels[range.start].is_rtl() {
        true => (range, Direction::RightToLeft),
        false => (range, Direction::LeftToRight),
    };
    ranges.into_iter().map(with_direction).collect()
}

fn runs(
    line: &str,
    range: Range<usize>,
    weight: Weight,
    fallback: &mut impl FnMut(char) -> Fallback,
) -> Vec<Run> {
    let own = weight.built_in();
    let mut runs: Vec<Run> = Vec::new();
    for (offset, grapheme) in line[range.clone()].grapheme_indices(true) {
        let lacking = grapheme.chars().find(|c| needs_glyph(*c) && !own.has(*c));
        let (font, pending) = match lacking.map(&mut *fallback) {
            Some(Fallback::Found(font)) => (font, None),
            Some(Fallback::Pending) => (own, lacking),
            Some(Fallback::Missing) | None => (own, None),
        };
        let is_telling = |script: &Script| {
            !matches!(script, Script::Common | Script::Inherited | Script::Unknown)
        };
        let script = grapheme.chars().map(|c| c.script()).find(is_telling);
        let start = range.start + offset;
        let end = start + grapheme.len();
        match runs.last_mut() {
            Some(run)
                if run.font.address() == font.address()
                    && run.pending.is_some() == pending.is_some()
                    && run.script.zip(script).is_none_or(|(a, b)| a == b) =>
            {
                run.starts.push(start);
                run.end = end;
                run.script = run.script.or(script);
            }
            _ => runs.push(Run {
                starts: vec![start],
                end,
                font,
                script,
                pending,
            }),
        }
    }
    runs
}

/// A tab is a space, and other control characters take no room.
fn as_shown(character: char) -> char {
    match character {
        '\t' => ' ',
        _ if character.is_control() => WORD_JOINER,
        _ => character,
    }
}

/// The shaper makes up spaces, and hides joiners, marks of direction and selectors of variants.
fn needs_glyph(character: char) -> bool {
    let is_hidden = matches!(
        character,
        '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}'
    );
    !(is_hidden || character.is_control() || character.is_whitespace())
}
