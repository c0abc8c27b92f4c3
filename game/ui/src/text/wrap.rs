//! Breaking text into lines, by the Unicode rules where they allow and anywhere where they do not.

use std::borrow::Cow;

use smallvec::SmallVec;
use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::Style;

/// Text laid out in exactly its measured width must not wrap because of rounding.
const SLACK: f32 = 0.001;

impl Style {
    /// The lines of `text`, without their ending spaces. None is wider than `width`, unless it is
    /// a single character. Empty text has no lines.
    pub fn lines(self, text: &str, width: f32) -> SmallVec<[&str; 4]> {
        let width = width + SLACK * self.size;
        let mut lines = SmallVec::new();
        // The line being filled starts at `start`, and is known to fit as far as `fits`.
        let mut start = 0;
        let mut fits = 0;
        for (end, opportunity) in linebreaks(text) {
            let overflow = |start: usize| self.overflow(text[start..end].trim_end(), width);
            if fits > start && overflow(start).is_some() {
                lines.push(text[start..fits].trim_end());
                start = fits;
            }
            while let Some(cut) = overflow(start) {
                lines.push(text[start..start + cut].trim_end());
                start += cut;
            }
            fits = end;
            if opportunity == BreakOpportunity::Mandatory {
                lines.push(text[start..end].trim_end());
                start = end;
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

    /// The byte of the first character past `width`. It is never the first of the line, nor an
    /// accent, which has no width and stays with its letter.
    fn overflow(self, line: &str, width: f32) -> Option<usize> {
        if width == f32::INFINITY {
            return None;
        }
        let mut later = self.place(line).skip(1);
        let past = later.find(|at| at.right > width && at.right > at.left);
        past.map(|at| at.byte)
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

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

        #[test]
        fn wrapping_fits_the_width_and_loses_no_letter(
            text in "[a-zA-Zα-ωа-я \n,-]{0,80}",
            width in 20.0f32..300.0,
        ) {
            prop_assert!(STYLE.measure(&text, width).x <= width + 0.1);
            let letters = |text: &str| text.split_whitespace().collect::<String>();
            prop_assert_eq!(letters(&STYLE.lines(&text, width).concat()), letters(&text));
        }
    }
}
