//! Shaping, with the built-in fonts alone: DejaVu Sans has Arabic and Hebrew, and DejaVu Serif
//! stands in for the system's fonts.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rstest::rstest;

use super::fallback::{Fallback, FontLibrary};
use super::*;

const STYLE: Style = Style::new(20.0);

fn with_no_fallback(line: &str, weight: Weight) -> ShapedLine {
    ShapedLine::new(line, weight, is_right_to_left(line), |_| Fallback::Missing)
}

fn glyphs(line: &str) -> Vec<u16> {
    let glyphs = with_no_fallback(line, Weight::Regular).glyphs;
    glyphs.iter().map(|glyph| glyph.id).collect()
}

/// The glyphs of characters that each stand alone, from the left.
fn unshaped(characters: &str) -> Vec<u16> {
    let face = &Weight::Regular.built_in().face;
    characters
        .chars()
        .map(|c| face.glyph_index(c).unwrap().0)
        .collect()
}

#[rstest]
#[case::latin("Größe, façade, żółw")]
#[case::greek("Ξεσκεπάζω την ψυχοφθόρα")]
#[case::cyrillic("Съешь ещё этих булок, їжак")]
#[case::hebrew("דג סקרן שט בים")]
#[case::arabic("سرب من السمك")]
fn both_weights_have_a_glyph_for_every_letter(#[case] text: &str) {
    for weight in [Weight::Regular, Weight::Bold] {
        let shaped = with_no_fallback(text, weight);
        assert_eq!(shaped.glyphs.len(), text.chars().count());
        assert!(shaped.glyphs.iter().all(|glyph| glyph.id != 0));
    }
}

#[test]
fn pairs_are_kerned() {
    let style = Style::new(40.0);
    assert!(style.width("AV") < style.width("A") + style.width("V") - 1.0);
}

#[test]
fn width_is_proportional_to_size() {
    let width = |size| Style::new(size).width("Two fish, AVAST");
    assert!((width(77.0) - 7.0 * width(11.0)).abs() < 0.01);
}

#[rstest]
#[case::hebrew("\u{5d0}\u{5d1}", "\u{5d1}\u{5d0}")]
#[case::digits_keep_their_order("\u{5d0} 12", "12 \u{5d0}")]
#[case::within_latin("a \u{5d0}\u{5d1} b", "a \u{5d1}\u{5d0} b")]
#[case::brackets_are_mirrored("\u{5d0}(\u{5d1})", "(\u{5d1})\u{5d0}")]
#[case::arabic_letters_join("\u{628}\u{628}\u{628}", "\u{fe90}\u{fe92}\u{fe91}")]
#[case::lam_and_alef_are_one("\u{644}\u{627}", "\u{fefb}")]
#[case::an_accent_joins_its_letter("e\u{301}", "é")]
fn a_line_is_shaped_and_ordered(#[case] line: &str, #[case] seen: &str) {
    assert_eq!(glyphs(line), unshaped(seen));
}

#[test]
fn control_characters_and_marks_of_direction_take_no_room() {
    assert_eq!(
        STYLE.width("\u{2068}1\u{7}2\u{ad}\u{2069}"),
        STYLE.width("12")
    );
}

/// A character that DejaVu Serif draws and DejaVu Sans lacks, and a library with the former.
fn library_with_more() -> (char, FontLibrary) {
    let mut database = fontdb::Database::new();
    database.load_font_data(dejavu::serif::regular().to_vec());
    let mut library = FontLibrary::new(database);
    let mut lacking = ('a'..).filter(|c| c.is_alphabetic() && !Weight::Regular.built_in().has(*c));
    let found = lacking.find(|c| library.find(*c, Weight::Regular).is_some());
    (found.unwrap(), library)
}

#[test]
fn another_font_draws_only_what_the_built_in_one_lacks() {
    let (rare, mut library) = library_with_more();
    let mut asked = Vec::new();
    let shaped = ShapedLine::new(&format!("a{rare}漢"), Weight::Regular, false, |character| {
        asked.push(character);
        let font = library.find(character, Weight::Regular);
        font.map_or(Fallback::Missing, Fallback::Found)
    });
    assert_eq!(asked, [rare, '漢']);
    let [own, borrowed, missing] = shaped.glyphs[..] else {
        panic!("not three glyphs")
    };
    assert_ne!(own.font.address(), borrowed.font.address());
    assert!(raster::rasterise(borrowed.font, borrowed.id, 20.0).is_some());
    assert_eq!(
        [own.id == 0, borrowed.id == 0, missing.id == 0],
        [false, false, true]
    );
}

#[test]
fn a_character_is_blank_while_its_font_is_looked_for() {
    let shaped = ShapedLine::new("a漢", Weight::Regular, false, |_| Fallback::Pending);
    assert_eq!((shaped.glyphs.len(), shaped.pending), (1, Some('漢')));
}

#[test]
fn a_line_is_shaped_again_once_the_system_has_answered() {
    STYLE.shaped("鱼群");
    assert_eq!(waiting_for_fonts(|| STYLE.shaped("鱼群")).glyphs.len(), 2);
    assert_eq!(STYLE.shaped("鱼群").pending, None);
}

#[test]
fn a_caret_goes_to_the_nearest_gap_between_characters() {
    assert_eq!(STYLE.caret_at("añb", STYLE.width("añ") - 2.0), "añ".len());
    assert_eq!(STYLE.caret_at("añb", -5.0), 0);
    assert_eq!(STYLE.caret_at("añb", 500.0), "añb".len());
}

#[rstest]
#[case::over_an_accent("e\u{301}x", &[0, 3, 4])]
#[case::through_a_ligature("fix", &[0, 1, 2, 3])]
#[case::right_to_left("\u{5d0}\u{5d1}", &[4, 2, 0])]
#[case::both_ways("a\u{5d0}\u{5d1}", &[0, 5, 3, 1])]
fn a_caret_steps_from_left_to_right(#[case] line: &str, #[case] carets: &[usize]) {
    for pair in carets.windows(2) {
        assert_eq!(STYLE.caret_beside(line, pair[0], 1), pair[1]);
        assert_eq!(STYLE.caret_beside(line, pair[1], -1), pair[0]);
        assert!(STYLE.caret_x(line, pair[0]) < STYLE.caret_x(line, pair[1]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(256) })]

    #[test]
    fn every_grapheme_of_any_text_has_one_place(
        line in "(.|[a-f \n\t\u{300}\u{5d0}\u{628}\u{644}\u{627}\u{915}\u{94d}\u{200d}\u{202e}\u{2068}]){0,24}",
    ) {
        let shaped = with_no_fallback(&line, Weight::Regular);
        let bytes: Vec<_> = shaped.graphemes.iter().map(|each| each.byte).collect();
        prop_assert!(bytes.is_sorted_by(|a, b| a < b));
        prop_assert!(bytes.iter().all(|byte| line.is_char_boundary(*byte)));
        let widths: f32 = shaped.graphemes.iter().map(|each| each.width()).sum();
        prop_assert!((widths - shaped.width).abs() < 0.001);
    }
}
