//! Breaking text into lines, by the Unicode rules where they allow and anywhere where they do not.

use std::borrow::Cow;

use smallvec::SmallVec;
use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::Style;

/// Text laid out in exactly its measured width must not wrap because of rounding.
const SLACK: f32 = 0.001;
/// Words that add up to less than this share of the width fit, however they kern with each other.
const SURELY_FITS: f32 = 0.85;
/// How many bytes of a long line are shaped at first, to find where it overflows.
const FIRST_LOOK: usize = 256;

impl Style {
    /// The lines of `text`, without their ending spaces. None is wider than `width`, unless it is
    /// a single character. Empty text has no lines.
    pub fn lines(self, text: &str, width: f32) -> SmallVec<[&str; 4]> {
        let width = width + SLACK * self.size;
        let mut lines = SmallVec::new();
        // The line being filled starts at `start`, and is known to fit as far as `fits`.
        let mut start = 0;
        let mut fits = 0;
        // The widths of its words, added up. Only a line that is nearly full is shaped whole.
        let mut estimate = 0.0;
        for (end, opportunity) in linebreaks(text) {
            if width.is_finite() {
                estimate += self.width(&text[fits..end]);
            }
            if estimate > SURELY_FITS * width {
                let overflow = |start: usize| self.overflow(text[start..end].trim_end(), width);
                if fits > start && overflow(start).is_some() {
                    lines.push(text[start..fits].trim_end());
                    start = fits;
                }
                while let Some(cut) = overflow(start) {
                    lines.push(text[start..start + cut].trim_end());
                    start += cut;
                }
                estimate = self.width(&text[start..end]);
            }
            fits = end;
            if opportunity == BreakOpportunity::Mandatory {
                lines.push(text[start..end].trim_end());
                start = end;
                estimate = 0.0;
            }
        }
        lines
    }

    /// `line`, cut short with an ellipsis if it is wider than `width`.
    pub fn elide(self, line: &str, width: f32) -> Cow<'_, str> {
        if self.overflow(line, width + SLACK * self.size).is_none() {
            return line.into();
        }
        let cut = self.overflow(line, width - self.width("…"));
        format!("{}…", line[..cut.unwrap_or(0)].trim_end()).into()
    }

    /// Where to cut `line` so that what comes before fits in `width`, if it is too wide. The first
    /// grapheme always stays, and so does one with no width.
    fn overflow(self, line: &str, width: f32) -> Option<usize> {
        let mut look = FIRST_LOOK;
        let (shaped, first_past) = loop {
            let shaped = self.shaped(&line[..line.floor_char_boundary(look)]);
            let mut filled = 0.0;
            let past = shaped.graphemes.iter().position(|each| {
                filled += each.width() * self.size;
                filled > width && each.width() > 0.0 && each.byte > 0
            });
            match past {
                Some(past) => break (shaped, past),
                None if look >= line.len() => return None,
                None => look *= 2,
            }
        };
        // A letter can be wider at the end of a line than it was within the word.
        let mut cuts = shaped.graphemes[1..=first_past]
            .iter()
            .rev()
            .map(|each| each.byte);
        let cut = cuts.find(|cut| self.width(&line[..*cut]) <= width);
        Some(cut.unwrap_or(shaped.graphemes[1].byte))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rstest::rstest;

    use super::*;

    const STYLE: Style = Style::new(16.0);

    #[rstest]
    #[case::at_spaces("one fish two fish", "one fish", &["one fish", "two fish"])]
    #[case::after_a_hyphen("deep-water", "deep-w", &["deep-", "water"])]
    #[case::not_at_a_no_break_space("a 10\u{a0}km", "10\u{a0}km", &["a", "10\u{a0}km"])]
    #[case::at_line_ends("a\r\n\nb", "long enough", &["a", "", "b"])]
    #[case::within_a_long_word("a 0000000 0", "000", &["a", "000", "000", "0 0"])]
    #[case::not_before_an_accent("e\u{301}e\u{301}", "", &["e\u{301}", "e\u{301}"])]
    #[case::in_the_order_of_reading("\u{5d0}\u{5d1} \u{5d2}", "\u{5d0}\u{5d1}", &["\u{5d0}\u{5d1}", "\u{5d2}"])]
    #[case::nothing("", "wide", &[])]
    fn lines_break(#[case] text: &str, #[case] as_wide_as: &str, #[case] expected: &[&str]) {
        assert_eq!(&STYLE.lines(text, STYLE.width(as_wide_as))[..], expected);
    }

    #[test]
    fn only_a_line_that_is_too_wide_is_elided() {
        let line = "Both Shores";
        assert_eq!(STYLE.elide(line, STYLE.width(line)), line);
        assert_eq!(STYLE.elide(line, STYLE.width("Both …") + 1.0), "Both…");
    }

    #[test]
    fn chinese_breaks_between_any_two_characters_but_not_before_a_stop() {
        let lines =
            crate::text::waiting_for_fonts(|| STYLE.lines("鱼群游。", STYLE.width("鱼群游")));
        assert_eq!(lines[..], ["鱼群", "游。"]);
    }

    #[test]
    fn a_word_longer_than_the_first_look_is_cut_evenly() {
        let word = "0".repeat(4 * FIRST_LOOK);
        let lines = STYLE.lines(&word, STYLE.width(&word[..2 * FIRST_LOOK]) + 1.0);
        assert_eq!(lines[..], [&word[..2 * FIRST_LOOK]; 2]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

        #[test]
        fn wrapping_fits_the_width_and_loses_no_letter(
            text in "[a-zA-Zα-ωа-яא-תب-غ \n,-]{0,80}",
            width in 24.0f32..300.0,
        ) {
            prop_assert!(STYLE.measure(&text, width).x <= width + 0.1);
            let letters = |text: &str| text.split_whitespace().collect::<String>();
            prop_assert_eq!(letters(&STYLE.lines(&text, width).concat()), letters(&text));
        }
    }
}
