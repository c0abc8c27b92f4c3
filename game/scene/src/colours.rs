//! The colours of the world. Those that it shares with the interface are in [`ui::theme`].

use engine::draw::Rgba;
use rules::Colour;
use ui::theme::{CORAL, GOLD, INK, PAPER, STONE, TEAL};

/// What an author can tint a region of the minimap.
pub const REGIONS: [Rgba; 6] = [
    TEAL,
    GOLD,
    CORAL,
    Rgba::hex(0x5b9cf5),
    Rgba::hex(0xb07df0),
    Rgba::hex(0x7fcb52),
];

/// The colours of a party's four seats.
pub const PLAYERS: [Rgba; 4] = [TEAL, CORAL, GOLD, LILAC];

pub const SEA_TOP: Rgba = Rgba::hex(0x163a4c);
pub const SEA_BOTTOM: Rgba = Rgba::hex(0x0c1924);

/// The face of a plain cell.
pub const fn cell(colour: Colour) -> Rgba {
    match colour {
        Colour::White => PAPER,
        Colour::Black => INK,
        Colour::Stone => STONE,
    }
}

/// What stands out against a plain cell.
pub const fn on_cell(colour: Colour) -> Rgba {
    match colour {
        Colour::White => INK,
        Colour::Black | Colour::Stone => PAPER,
    }
}

/// The editor's lines between cells, which show on every colour.
pub const GRID: Rgba = STONE.alpha(0.2);
/// The stripes on stone.
pub const HATCH: Rgba = Rgba::hex(0x5a637c);

/// How much lighter than two cells of one colour the line between them is.
pub const fn seam(colour: Colour) -> f32 {
    match colour {
        Colour::White => -0.09,
        Colour::Black | Colour::Stone => 0.055,
    }
}

/// Currents, arrows and whatever else pulls at the diver.
pub const CURRENT: Rgba = Rgba::hex(0x4f9df5);
/// Pearls and portals.
pub const LILAC: Rgba = Rgba::hex(0xb48cf2);
/// Signposts, ropes and the bracing of crates.
pub const WOOD: Rgba = Rgba::hex(0xb9854f);
pub const PIKE: Rgba = Rgba::hex(0x5c9e58);
/// Bells and sieves.
pub const BRASS: Rgba = Rgba::hex(0xdaa13d);
/// A fish that counts for less than nothing.
pub const SHADOW_FISH: Rgba = Rgba::hex(0x6b46c8);
pub const GOBY: Rgba = Rgba::hex(0xffa51f);
/// Hunters, and the ways that the tide will take things.
pub const HUNTER: Rgba = Rgba::hex(0x4a7fc4);
pub const MOON: Rgba = Rgba::hex(0xfbe9a8);
pub const WEED: Rgba = Rgba::hex(0x4f9d8b);

/// What tells one channel of switches and doors from another, beside its number.
pub const fn channel(number: usize) -> Rgba {
    Rgba::hex([0xa07cf0, 0xe667af, 0x7dc143, 0x4f9df5, 0xf29238][number % 5])
}
