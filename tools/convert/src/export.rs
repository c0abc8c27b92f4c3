//! Writes a floor as a Tiled map: one tile layer, one object layer and a tileset of two tiles.
//!
//! The floor's own text rides along in a property, packed, so that importing the map gives back
//! the comments, animations and other keys for which Tiled has no place.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use engine::{Problem, Value};
use flate2::{Compression, write::ZlibEncoder};
use rules::{Colour, Floor, Thing};

pub(crate) const TILESET: &str = "shoalshift";
pub(crate) const FLOOR_PROPERTY: &str = "shoalshift_floor";
/// Its id within the tileset. Black is 0, and white is no tile at all.
pub(crate) const STONE_TILE: u32 = 1;
/// The tileset's image, which the map expects beside it.
pub const TILES_FILE: &str = "shoalshift-tiles.png";
/// Pixels.
const TILE: i32 = 32;
const TILE_COLOURS: [[u8; 3]; 2] = [[0x17, 0x1a, 0x23], [0x66, 0x70, 0x8a]];
const PAPER: &str = "#f3eee3";

pub fn to_tmx(floor: &Floor) -> Result<String, Problem> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    let packed = packer
        .write_all(floor.to_text()?.as_bytes())
        .and_then(|()| packer.finish());
    let packed = STANDARD.encode(packed.map_err(Problem::new)?);
    let width = floor.grid.width();
    let height = floor.grid.height();
    let name = escape(&floor.name);
    let next_object = floor.things.len() + 1;
    let row = |y| {
        let tile = |x| match floor.grid.get(engine::Cell::new(x, y)) {
            Colour::White => "0",
            Colour::Black => "1",
            Colour::Stone => "2",
        };
        (0..width).map(tile).collect::<Vec<_>>().join(",")
    };
    let cells = (0..height).map(row).collect::<Vec<_>>().join(",\n");
    let objects: String = floor.things.iter().zip(1..).map(object).collect();
    let image_width = 2 * TILE;
    Ok(format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{TILE}" tileheight="{TILE}" infinite="0" backgroundcolor="{PAPER}" nextlayerid="3" nextobjectid="{next_object}">
 <properties>
  <property name="name" value="{name}"/>
  <property name="{FLOOR_PROPERTY}" value="{packed}"/>
 </properties>
 <tileset firstgid="1" name="{TILESET}" tilewidth="{TILE}" tileheight="{TILE}" tilecount="2" columns="2">
  <image source="{TILES_FILE}" width="{image_width}" height="{TILE}"/>
  <tile id="0" type="black"/>
  <tile id="{STONE_TILE}" type="stone"/>
 </tileset>
 <layer id="1" name="cells" width="{width}" height="{height}">
  <data encoding="csv">
{cells}
</data>
 </layer>
 <objectgroup id="2" name="things">
{objects} </objectgroup>
</map>
"#
    ))
}

fn object((thing, id): (&Thing, usize)) -> String {
    let mut name = String::new();
    let mut properties = String::new();
    for (path, value) in &thing.fields {
        let text = escape(&value.to_string());
        let kind = match value {
            Value::Text(_) if path == "name" && !text.is_empty() => {
                name = text;
                continue;
            }
            Value::Bool(_) => "bool",
            // Tiled would cut a larger one to 32 bits.
            Value::Int(whole) if i32::try_from(*whole).is_ok() => "int",
            Value::Number(_) => "float",
            _ => "string",
        };
        let path = escape(path);
        properties +=
            &format!("    <property name=\"{path}\" type=\"{kind}\" value=\"{text}\"/>\n");
    }
    let kind = escape(&thing.kind);
    let x = thing.at.x * TILE;
    let y = thing.at.y * TILE;
    let opening = format!(
        r#"  <object id="{id}" name="{name}" type="{kind}" x="{x}" y="{y}" width="{TILE}" height="{TILE}""#
    );
    match properties.is_empty() {
        true => format!("{opening}/>\n"),
        false => {
            format!("{opening}>\n   <properties>\n{properties}   </properties>\n  </object>\n")
        }
    }
}

/// XML has no way at all to hold most control characters.
pub(crate) fn legal_in_xml(letter: char) -> char {
    match letter {
        '\n' | '\r' | '\t' => letter,
        ..'\u{20}' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => letter,
    }
}

/// For an attribute.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '<' | '>' | '&' | '"' | '\n' | '\r' | '\t' => {
                escaped += &format!("&#{};", u32::from(letter))
            }
            _ => escaped.push(legal_in_xml(letter)),
        }
    }
    escaped
}

/// The bytes of [`TILES_FILE`].
pub fn tiles_png() -> Result<Vec<u8>, Problem> {
    let row = TILE_COLOURS
        .map(|colour| colour.repeat(TILE as usize))
        .concat();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2 * TILE as u32, TILE as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder
        .write_header()
        .and_then(|mut image| image.write_image_data(&row.repeat(TILE as usize)));
    written.map(|()| bytes).map_err(Problem::new)
}
