//! What the person importing may choose: the layer, the colours of tiles and the kinds of objects.

use std::ops::RangeInclusive;
use std::str::FromStr;

use rules::Colour;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The layer that becomes the grid, in place of the first.
    pub layer: Option<String>,
    /// Of those that hold a tile, the last decides.
    pub colours: Vec<(TileRange, Colour)>,
    /// The colour of every other tile, in place of black.
    pub rest: Option<Colour>,
    /// Object classes, each with the kind of thing that it becomes.
    pub things: Vec<(String, String)>,
}

/// Tiled's global tile ids or LDtk's IntGrid values, typed as `3` or `3-7`. An empty cell is 0.
#[derive(Clone, Debug)]
pub struct TileRange(pub RangeInclusive<u32>);

impl FromStr for TileRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Self(first..=last)),
            _ => Err("tiles are given by number, as 3 or 3-7"),
        }
    }
}

impl Options {
    /// An entry of [`Self::things`], typed as `Player=base:start`.
    pub fn read_thing(text: &str) -> Result<(String, String), &'static str> {
        let (class, kind) = text
            .split_once('=')
            .ok_or("write it as Player=base:start")?;
        Ok((class.trim().into(), kind.trim().into()))
    }

    /// `stone` is the tile that a map which we exported uses for it.
    pub(crate) fn colour_of(&self, tile: u32, stone: Option<u32>) -> Colour {
        let mut chosen = self.colours.iter().rev();
        match chosen.find(|(tiles, _)| tiles.0.contains(&tile)) {
            Some((_, colour)) => *colour,
            None if tile == 0 => Colour::White,
            None if Some(tile) == stone => Colour::Stone,
            None => self.rest.unwrap_or(Colour::Black),
        }
    }
}
