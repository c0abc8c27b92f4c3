//! The glyph atlas: each glyph is rasterised at the size at which it lands on the screen.
//!
//! The atlas only grows during a frame, so what has been drawn stays valid. It is emptied between
//! frames, once animated sizes have filled it.

use std::collections::HashMap;

use engine::draw::{Filter, Rect, Texture};
use glam::{Vec2, vec2};

use super::raster;
use super::shape::Glyph;

const WIDTH: usize = 1024;
const FIRST_HEIGHT: usize = 256;
const EMPTY_ABOVE: usize = 2048;
const MOST_HEIGHT: usize = 4096;
/// Larger text is stretched from this many pixels.
const MOST_SIZE: f32 = 480.0;
/// fontdue can rasterise at three times the horizontal resolution, which gives three offsets.
const PHASES: usize = 3;

/// A white disc that fades to nothing at its rim.
pub const GLOW: Rect = Rect::new(0.0, 0.0, 64.0, 64.0);
/// Solid white, so that plain shapes can share a batch with text.
pub const WHITE_TEXEL: Vec2 = vec2(68.0, 2.0);
const RESERVED: (usize, usize) = (71, 65);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Key {
    font: usize,
    glyph: u16,
    quarter_pixels: u16,
    phase: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub texels: Rect,
    /// From the pen on the baseline to the top left, in texels.
    pub offset: Vec2,
}

/// Packs sprites on shelves, left to right and then downward.
#[derive(Debug)]
pub struct Atlas {
    sprites: HashMap<Key, Option<Sprite>>,
    x: usize,
    top: usize,
    bottom: usize,
}

impl Atlas {
    pub fn new() -> (Self, Texture) {
        let mut texture = Texture::new(WIDTH, FIRST_HEIGHT, Filter::Smooth);
        for y in 0..FIRST_HEIGHT {
            texture.row_mut(y).fill([255, 255, 255, 0]);
        }
        let radius = GLOW.w / 2.0;
        for y in 0..GLOW.h as usize {
            let row = texture.row_mut(y);
            for (x, texel) in row[..GLOW.w as usize].iter_mut().enumerate() {
                let out = (x as f32 + 0.5 - radius).hypot(y as f32 + 0.5 - radius) / radius;
                texel[3] = (255.0 * crate::ease::smooth(1.0 - out).powf(1.4)) as u8;
            }
            if y < 4 {
                row[WHITE_TEXEL.x as usize - 2..][..4].fill([255; 4]);
            }
        }
        let atlas = Self {
            sprites: HashMap::new(),
            x: RESERVED.0,
            top: 0,
            bottom: RESERVED.1,
        };
        (atlas, texture)
    }

    pub fn is_crowded(&self) -> bool {
        self.bottom > EMPTY_ABOVE
    }

    /// The size at which text of `pixels` is rasterised: so near that no stretching is needed,
    /// except past the largest.
    pub fn size_for(pixels: f32) -> f32 {
        let step = if pixels < 32.0 { 0.25 } else { 1.0 };
        ((pixels / step).round() * step).clamp(1.0, MOST_SIZE)
    }

    /// Splits a pen position into a whole pixel and the phase that makes up the rest.
    pub fn snap(x: f32) -> (f32, u8) {
        let thirds = (x * PHASES as f32).round() as i32;
        let whole = thirds.div_euclid(PHASES as i32);
        (whole as f32, thirds.rem_euclid(PHASES as i32) as u8)
    }

    /// `None` for a blank glyph, or if the atlas is full.
    pub fn sprite(
        &mut self,
        texture: &mut Texture,
        glyph: &Glyph,
        size: f32,
        phase: u8,
    ) -> Option<Sprite> {
        let key = Key {
            font: glyph.font.address(),
            glyph: glyph.id,
            quarter_pixels: (size * 4.0) as u16,
            phase,
        };
        if let Some(&known) = self.sprites.get(&key) {
            return known;
        }
        let sprite = self.rasterise(texture, glyph, size, phase);
        self.sprites.insert(key, sprite);
        sprite
    }

    fn rasterise(
        &mut self,
        texture: &mut Texture,
        glyph: &Glyph,
        size: f32,
        phase: u8,
    ) -> Option<Sprite> {
        let (metrics, coverage) = raster::rasterise(glyph.font, glyph.id, size)?;
        if metrics.width == 0 || metrics.height == 0 {
            return None;
        }
        // One column for the phase to spill into, and a blank border for smooth sampling.
        let width = metrics.width + 3;
        let height = metrics.height + 2;
        let (left, top) = self.reserve(texture, width, height)?;
        for (y, thirds) in coverage.chunks(metrics.width * PHASES).enumerate() {
            let row = &mut texture.row_mut(top + 1 + y)[left + 1..][..=metrics.width];
            for (x, texel) in row.iter_mut().enumerate() {
                let third = |n: usize| thirds.get((x * PHASES + n).checked_sub(phase.into())?);
                let sum: usize = (0..PHASES).filter_map(third).map(|&c| c as usize).sum();
                texel[3] = (sum / PHASES) as u8;
            }
        }
        let above = metrics.ymin + metrics.height as i32;
        Some(Sprite {
            texels: Rect::new(left as f32, top as f32, width as f32, height as f32),
            offset: vec2(metrics.xmin as f32 - 1.0, -above as f32 - 1.0),
        })
    }

    fn reserve(&mut self, texture: &mut Texture, w: usize, h: usize) -> Option<(usize, usize)> {
        if self.x + w > WIDTH {
            self.x = 0;
            self.top = self.bottom;
        }
        if w > WIDTH || self.top + h > MOST_HEIGHT {
            return None;
        }
        self.bottom = self.bottom.max(self.top + h);
        let old_height = texture.height();
        if self.bottom > old_height {
            texture.set_height(self.bottom.next_power_of_two());
            for y in old_height..texture.height() {
                texture.row_mut(y).fill([255, 255, 255, 0]);
            }
        }
        self.x += w;
        Some((self.x - w, self.top))
    }
}
