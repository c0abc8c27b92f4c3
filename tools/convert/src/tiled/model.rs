//! A Tiled map, in the shape of its JSON form. The XML form is read into the same types.

use std::str::FromStr;

use engine::{Problem, Value};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::json;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Map {
    pub orientation: Option<String>,
    pub infinite: bool,
    pub width: i64,
    pub height: i64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
    pub properties: Vec<Property>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    /// `tilelayer`, `objectgroup`, `imagelayer` or `group`.
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub encoding: String,
    pub compression: String,
    /// A finite map's tiles.
    #[serde(deserialize_with = "tile_text")]
    pub data: String,
    /// An infinite map's.
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    /// Where the XML form has it, as an offset into the file.
    #[serde(skip)]
    pub start: Option<usize>,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: i64,
    pub height: i64,
    #[serde(deserialize_with = "tile_text")]
    pub data: String,
}

/// Whatever is `None` comes from the template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: usize,
    pub name: Option<String>,
    /// Tiled 1.9 called the type `class`.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    pub template: Option<String>,
    pub gid: Option<u32>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    /// That of its tile's tileset, if it shows a tile.
    #[serde(skip)]
    pub alignment: Option<Alignment>,
    pub properties: Vec<Property>,
}

#[derive(Default, Deserialize)]
pub struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub objectalignment: Alignment,
    /// A tile's class and properties are those of the objects that show it.
    pub tiles: Vec<Object>,
}

/// The point of a tile object that its `x` and `y` give, in shares of its width and height from
/// its top left.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Alignment(pub [f64; 2]);

impl Alignment {
    /// Row by row.
    const NAMES: [&str; 9] = [
        "topleft",
        "top",
        "topright",
        "left",
        "center",
        "right",
        "bottomleft",
        "bottom",
        "bottomright",
    ];
}

impl Default for Alignment {
    /// On an orthogonal map, the bottom left.
    fn default() -> Self {
        Self([0.0, 1.0])
    }
}

impl FromStr for Alignment {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Self, Problem> {
        match Self::NAMES.iter().position(|name| *name == word) {
            Some(place) => Ok(Self([place % 3, place / 3].map(|at| at as f64 / 2.0))),
            None if word == "unspecified" => Ok(Self::default()),
            None => Err(Problem::unknown("objectalignment", word, Self::NAMES)),
        }
    }
}

impl TryFrom<String> for Alignment {
    type Error = Problem;

    fn try_from(word: String) -> Result<Self, Problem> {
        word.parse()
    }
}

#[derive(Clone, Deserialize)]
pub struct Property {
    pub name: String,
    #[serde(default, deserialize_with = "scalar")]
    pub value: Option<Value>,
}

/// Base64, or an array of ids as the CSV that it holds.
fn tile_text<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let json = <&RawValue>::deserialize(from)?;
    let text = serde_json::from_str(json.get());
    Ok(text.unwrap_or_else(|_| json.get().trim_matches(['[', ']']).into()))
}

fn scalar<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Value>, D::Error> {
    Ok(json::scalar(Box::<RawValue>::deserialize(from)?.get()))
}
