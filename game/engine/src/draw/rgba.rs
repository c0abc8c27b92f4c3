//! Colours as they are drawn.

/// Red, green, blue and alpha, not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    pub const CLEAR: Self = Self([0; 4]);
    pub const WHITE: Self = Self([255; 4]);
    pub const BLACK: Self = Self::hex(0);

    /// An opaque colour from `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    /// From `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#')?;
        let all_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| all_hex)?;
        match digits.len() {
            6 => Some(Self::hex(number)),
            8 => Some(Self(number.to_be_bytes())),
            _ => None,
        }
    }

    /// With its alpha multiplied by `factor`.
    pub const fn alpha(self, factor: f32) -> Self {
        let [r, g, b, a] = self.0;
        Self([r, g, b, (a as f32 * factor + 0.5) as u8])
    }

    /// This colour at 0 and `other` at 1.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let amount = amount.clamp(0.0, 1.0);
        let channel = |at: usize| {
            let from = f32::from(self.0[at]);
            let to = f32::from(other.0[at]);
            (from + (to - from) * amount + 0.5) as u8
        };
        Self([channel(0), channel(1), channel(2), channel(3)])
    }

    /// Each channel from 0 to 1.
    pub fn to_array(self) -> [f32; 4] {
        self.0.map(|channel| f32::from(channel) / 255.0)
    }

    /// From channels of 0 to 1, each to the nearest step.
    pub fn from_array(channels: [f32; 4]) -> Self {
        Self(channels.map(|channel| (channel * 255.0 + 0.5) as u8))
    }

    /// How light it looks, from 0 to 1.
    pub fn luma(self) -> f32 {
        let [r, g, b, _] = self.to_array();
        0.299 * r + 0.587 * g + 0.114 * b
    }
}
