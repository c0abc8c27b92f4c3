//! XML within limits that keep memory and the stack safe, with the line of any mistake.

use engine::Problem;
use roxmltree::{Document, ParsingOptions};

/// Room for the largest map with an element for each tile. The parser reserves memory for every
/// `<` and `=` before it has checked any.
const MAX_TAGS: usize = 1_200_000;
const MAX_ATTRIBUTES: usize = 3_000_000;
/// The parser takes a stack frame for each level.
const MAX_DEPTH: usize = 64;

pub fn parse_xml(text: &str) -> Result<Document<'_>, Problem> {
    let exceeds = |mark, most| text.matches(mark).nth(most).is_some();
    if exceeds('<', MAX_TAGS) || exceeds('=', MAX_ATTRIBUTES) {
        return Err(Problem::new(
            "more than the limit of 1,200,000 tags or 3,000,000 attributes",
        ));
    }
    if depth(text) > MAX_DEPTH {
        return Err(Problem::new(
            "elements are left open, or nest over the limit of 64 deep",
        ));
    }
    // Old Tiled maps name a DTD. Entities, which can multiply a file's size, stay refused.
    let options = ParsingOptions {
        allow_dtd: !text.contains("<!ENTITY"),
        ..Default::default()
    };
    Document::parse_with_options(text, options).map_err(|error| {
        Problem::new(format!("malformed XML: {error}")).on_line(error.pos().row as usize)
    })
}

/// How deep the elements nest. What lies in comments and quotes is passed over.
fn depth(mut text: &str) -> usize {
    let mut depth = 0usize;
    let mut deepest = 0;
    while let Some((_, tag)) = text.split_once('<') {
        let mut asides = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")].into_iter();
        if let Some((opening, closing)) = asides.find(|(opening, _)| tag.starts_with(opening)) {
            text = tag[opening.len()..]
                .split_once(closing)
                .map_or("", |(_, rest)| rest);
            continue;
        }
        let mut quote = None;
        let end = tag.find(|letter| {
            match (quote, letter) {
                (None, '"' | '\'') => quote = Some(letter),
                (Some(open), _) if open == letter => quote = None,
                _ => {}
            }
            quote.is_none() && letter == '>'
        });
        let (inside, rest) = tag.split_at(end.unwrap_or(tag.len()));
        if inside.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !inside.starts_with('!') && !inside.ends_with('/') {
            depth += 1;
        }
        (deepest, text) = (deepest.max(depth), rest);
    }
    deepest
}
