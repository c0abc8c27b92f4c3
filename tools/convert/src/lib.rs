//! Import from Tiled and LDtk, and export to Tiled.
//!
//! Each reader turns its format into map levels, which are alike for both editors. One piece of code
//! then turns each into a floor, and says what it had to leave out. No image is ever read.
//!
//! It uses `rules` for floors and `store` for reading. It writes no file and shows nothing: the
//! command line and the editor do that.
//!
//! ```
//! use store::{Location, Mods};
//!
//! let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
//!   <layer name="Ground"><data encoding="csv">0,1</data></layer>
//!   <objectgroup><object type="Start" x="4" y="4"/><object type="Tree"/></objectgroup>
//! </map>"#;
//! let file = Location::disk("cave.tmx");
//! let setup = Mods::default().setup();
//! let import = convert::import_text(map, &file, &convert::Options::default(), &setup)?;
//! assert_eq!(import.floors[0].things[0].kind, "base:start");
//! assert_eq!(import.left_out, ["an object of class \"Tree\", which names no thing"]);
//! # Ok::<(), engine::Problem>(())
//! ```

mod export;
mod json;
mod ldtk;
mod map_level;
mod options;
mod original;
#[cfg(test)]
mod tests;
mod things;
mod tiled;

use engine::Problem;
use rules::{Floor, Setup};
use store::Location;

pub use export::{TILES_FILE, tiles_png, to_tmx};
pub use options::{Options, TileRange};

/// The extensions of the files that [`import`] reads.
pub const EXTENSIONS: [&str; 5] = ["tmx", "tmj", "json", "ldtk", "ldtkl"];

#[derive(Debug, Default)]
pub struct Import {
    /// In level order. One with no start or gate is a draft, which opens in the editor.
    pub floors: Vec<Floor>,
    /// What the floors do not have, one sentence each.
    pub left_out: Vec<String>,
}

pub fn import(map: &Location, options: &Options, setup: &Setup) -> Result<Import, Problem> {
    map.parse(|text| import_text(text, map, options, setup))
}

/// `map` is what templates, tilesets and external levels are relative to.
pub fn import_text(
    text: &str,
    map: &Location,
    options: &Options,
    setup: &Setup,
) -> Result<Import, Problem> {
    let classes = things::Classes::new(setup, options)?;
    let mut notes = map_level::Omissions::default();
    let mut floors = Vec::new();
    let mut add = |map_level: map_level::MapLevel, notes: &mut map_level::Omissions| {
        floors.push(map_level.into_floor(options, &classes, notes)?);
        Ok(())
    };
    match ldtk::is_ldtk(text, map) {
        true => ldtk::read(text, map, options, &mut notes, &mut add)?,
        false => add(tiled::read(text, map, options, &mut notes)?, &mut notes)?,
    }
    let left_out = notes.into_sentences();
    Ok(Import { floors, left_out })
}
