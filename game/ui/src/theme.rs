//! Every colour, size and pace that the interface is made of.
//!
//! Lengths are in the painter's units, which are pixels at an interface scale of one.

use engine::draw::Rgba;

pub const INK: Rgba = Rgba::hex(0x171a23);
pub const PAPER: Rgba = Rgba::hex(0xf3eee3);
pub const STONE: Rgba = Rgba::hex(0x66708a);
/// What is alive, and where a mistake lies.
pub const CORAL: Rgba = Rgba::hex(0xff6b4a);
/// Goals and warnings.
pub const GOLD: Rgba = Rgba::hex(0xf5b82e);
/// Focus, hints and success.
pub const TEAL: Rgba = Rgba::hex(0x2fc4b2);
/// Hazards and errors.
pub const DANGER: Rgba = Rgba::hex(0xd6344f);

pub const PANEL: Rgba = Rgba::hex(0x132635);
/// Behind panels, and the well of a field within one.
pub const WELL: Rgba = Rgba::hex(0x0c1924);
/// Key caps, buttons at rest and rules between rows.
pub const RAISED: Rgba = Rgba::hex(0x293a49);
/// Dims the world behind a menu.
pub const VEIL: Rgba = WELL.alpha(0.78);

pub const TEXT: Rgba = PAPER;
pub const TEXT_SOFT: Rgba = Rgba::hex(0xa3b3c2);
pub const TEXT_FAINT: Rgba = Rgba::hex(0x647686);

pub const SPACE_S: f32 = 4.0;
pub const SPACE: f32 = 8.0;
pub const SPACE_L: f32 = 16.0;
pub const SPACE_XL: f32 = 24.0;
pub const RADIUS: f32 = 6.0;
pub const RADIUS_L: f32 = 10.0;
pub const FOCUS_WIDTH: f32 = 3.0;

pub const SIZE_SMALL: f32 = 12.0;
pub const SIZE_BODY: f32 = 15.0;
pub const SIZE_LARGE: f32 = 18.0;
pub const SIZE_HEADING: f32 = 26.0;
pub const SIZE_TITLE: f32 = 64.0;
