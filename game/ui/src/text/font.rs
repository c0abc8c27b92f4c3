//! The fonts, loaded a page of characters at a time.
//!
//! fontdue flattens the outline of every character in a font's map when it loads, which for all of
//! DejaVu costs some 25 MB a weight. So each page is the same font with a map of that page alone.
//! Glyph numbers and the kerning table are common to all pages.

use std::sync::OnceLock;

use fontdue::{Font, FontSettings};
use ttf_parser::Face;

const PAGE: u32 = 128;
/// DejaVu has nothing past the second plane.
const PAGES: usize = 0x2_0000 / PAGE as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Weight {
    #[default]
    Regular,
    Bold,
}

impl Weight {
    /// A font that has `character`, if DejaVu does.
    pub(super) fn font_with(self, character: char) -> &'static Font {
        static LOADED: [[OnceLock<Box<Font>>; PAGES]; 2] =
            [const { [const { OnceLock::new() }; PAGES] }; 2];
        let pages = &LOADED[self as usize];
        let page = (u32::from(character) / PAGE) as usize;
        if let Some(font) = pages.get(page).and_then(OnceLock::get) {
            return font;
        }
        let bytes = [dejavu::sans::regular, dejavu::sans::bold][self as usize]();
        let face = Face::parse(bytes, 0).expect("the built-in fonts are well formed");
        // Every page has the box that stands for a missing character, so none is loaded for one.
        let page = face.glyph_index(character).map_or(0, |_| page);
        pages[page].get_or_init(|| {
            let settings = FontSettings {
                load_substitutions: false,
                ..FontSettings::default()
            };
            let font = Font::from_bytes(with_only(page as u32, &face, bytes), settings);
            Box::new(font.expect("only the character map was changed"))
        })
    }
}

/// The font's bytes, with its `cmap` table replaced by one that maps a single page.
fn with_only(page: u32, face: &Face, font: &[u8]) -> Vec<u8> {
    let group = |code: u32| {
        Some([
            code,
            code,
            face.glyph_index(char::from_u32(code)?)?.0.into(),
        ])
    };
    let groups: Vec<[u32; 3]> = (page * PAGE..(page + 1) * PAGE).filter_map(group).collect();
    let count = groups.len() as u32;
    // One subtable, for Unicode (platform 0, encoding 4), at byte 12; then its header, in format 12.
    let header = [1, 4, 12, 12 << 16, 16 + 12 * count, 0, count];
    let words = header.iter().chain(groups.as_flattened());
    let table: Vec<u8> = words.flat_map(|word| word.to_be_bytes()).collect();

    let mut bytes = [font, &table].concat();
    // After a header of 12 bytes, each table has a record: tag, checksum, offset and length.
    let mut records = bytes[12..].as_chunks_mut::<16>().0.iter_mut();
    if let Some(record) = records.find(|record| record.starts_with(b"cmap")) {
        record[8..12].copy_from_slice(&(font.len() as u32).to_be_bytes());
        record[12..].copy_from_slice(&(table.len() as u32).to_be_bytes());
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_draws_its_characters_as_the_whole_font_does_and_holds_no_others() {
        let whole = Font::from_bytes(dejavu::sans::bold(), FontSettings::default()).unwrap();
        for character in ['A', 'é', 'Ω', 'ж', '✓', '漢', '\u{10ffff}'] {
            let page = Weight::Bold.font_with(character);
            assert_eq!(
                page.rasterize(character, 20.0),
                whole.rasterize(character, 20.0)
            );
            assert!(page.chars().len() <= PAGE as usize);
        }
    }
}
