//! The shadows on a floor's back wall, and the light that lamps and the surface add, as one small
//! picture laid over the floor. Stretching it is what makes them soft.
//!
//! The blocks' shadows are worked out only when the blocks or the sun move. The rest is added on
//! each frame, on the CPU, where it costs far less than it would for each pixel under software GL.

use std::sync::{Arc, LazyLock};

use engine::Direction;
use engine::draw::{Filter, Rect, Texture};
use glam::{Vec2, Vec3, vec2};

use super::heights::Heights;
use super::wave::DEPTH;
use crate::board::{area_of, centre_of};
use crate::model::{Caster, Lamp, byte};
use crate::scatter::{noise, to_crack};
use crate::sea::rgb;

/// Texels to a cell, unless the map would then have more than the second.
const DENSITY: f32 = 12.0;
const MOST_TEXELS: f32 = 150_000.0;
/// The shares of full shadow that the sun's absence gives, and that a corner's closeness adds.
const SUNLESS: u16 = 170;
const ENCLOSED: u16 = 130;
/// Past this many on one frame, lamps and shadows of things are left out.
const MOST_STAMPS: usize = 96;
/// The side of the pattern of caustics, in steps of half a texel, and the patches along it.
const PATTERN: usize = 256;
const PATCHES: f32 = 8.0;

static CAUSTICS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let brightness = |index: usize| {
        let at = vec2((index % PATTERN) as f32, (index / PATTERN) as f32) / PATTERN as f32;
        let turn = at * std::f32::consts::TAU;
        let warp = vec2((5.0 * turn.y).sin(), (6.0 * turn.x).cos()) * 0.16;
        let line = (1.0 - to_crack(at * PATCHES + warp, PATCHES) / 0.2).max(0.0);
        let strength = noise(vec2(turn.x.sin(), turn.y.sin()) * 2.5 + turn.x.cos() + 9.0);
        byte(line * line * (0.25 + 0.75 * strength))
    };
    (0..PATTERN * PATTERN).map(brightness).collect()
});

/// What is added to the blocks' shadows on one frame.
pub(super) struct Illumination<'a> {
    pub lamps: &'a [Lamp],
    pub casters: &'a [Caster],
    /// From 0 by day to 1 by night, when lamps show more and reach further.
    pub night: f32,
    /// The colour of the net of light from the surface.
    pub caustics: Vec3,
    pub seconds: f32,
}

#[derive(Debug)]
pub(super) struct LightMap {
    /// The part of the floor that it covers.
    pub area: Rect,
    pub texture: Arc<Texture>,
    /// Texels to a cell.
    density: f32,
    /// Where the shadow of a point at the front falls on the back wall, from that point.
    slant: Vec2,
    shade: Vec<u8>,
    /// How much of the surface's light reaches each texel.
    sunlit: Vec<u8>,
    /// This frame's texels, so that a row that has not changed is not sent to the GPU again.
    next: Vec<[u8; 4]>,
    /// How far each column of the caustics has slid.
    slides: Vec<isize>,
}

impl LightMap {
    /// `sun` is the way to it. Blocks with small tiles are far off, and need a coarser map. The
    /// texture of `old` is used again if it is the right size.
    pub fn new(heights: &Heights, sun: Vec3, tile_side: u32, old: Option<Self>) -> Self {
        let area = area_of(heights.cells.grown(1));
        let affordable = (MOST_TEXELS / (area.w * area.h)).sqrt().floor().max(1.0);
        let density = DENSITY.min(affordable).min(tile_side as f32 * 3.0 / 8.0);
        let size = (area.size() * density).as_uvec2();
        let width = size.x as usize;
        let height = size.y as usize;
        let old = old.map(|old| old.texture);
        let old = old.filter(|it| it.width() == width && it.height() == height);
        let mut map = Self {
            area,
            texture: old.unwrap_or_else(|| Texture::new(width, height, Filter::Smooth).into()),
            density,
            slant: sun.truncate() / sun.z * DEPTH,
            shade: Vec::new(),
            sunlit: Vec::new(),
            slides: Vec::new(),
            next: vec![[0; 4]; width * height],
        };
        map.shade_blocks(heights);
        map
    }

    fn shade_blocks(&mut self, heights: &Heights) {
        let mut solid = vec![0u8; self.next.len()];
        let mut cast = solid.clone();
        for cell in heights.cells.grown(1).cells() {
            let height = heights.get(cell).height();
            if height <= 0.0 {
                continue;
            }
            let rect = Rect::centred(centre_of(cell), Vec2::ONE);
            let dark = byte(height);
            self.each_row(rect, |at, _| solid[at].fill(dark));
            // Amid blocks as tall as itself, it has no shadow that one of them does not have.
            let is_lower = |way: Direction| {
                let beside = cell.step(way);
                heights.cells.contains(beside) && heights.get(beside).height() < height
            };
            let is_exposed = Direction::ALL.into_iter().any(is_lower);
            let reach = if is_exposed { height } else { 0.0 };
            self.sweep(rect, reach, |at, _| {
                cast[at].iter_mut().for_each(|it| *it = dark.max(*it));
            });
        }
        let width = self.texture.width();
        let cast = blurred(&cast, width, 1);
        let near = blurred(&solid, width, (self.density / 3.0) as usize);
        let shade = cast.iter().zip(&near);
        let shade = shade.map(|(&cast, &near)| {
            let both = u32::from(cast) * u32::from(SUNLESS) + u32::from(near) * u32::from(ENCLOSED);
            (both >> 8).min(255) as u8
        });
        self.shade = shade.collect();
        // The faces of solids show the net faintly.
        let sunlit = cast.iter().zip(&solid);
        let sunlit = sunlit.map(|(&cast, &solid)| (255 - cast).max(solid / 2));
        self.sunlit = sunlit.collect();
    }

    pub fn update(&mut self, light: &Illumination) {
        self.add_caustics(light.caustics, light.seconds);
        for caster in light.casters.iter().take(MOST_STAMPS) {
            self.add_shadow(*caster);
        }
        let brightest = 45.0 + 45.0 * light.night;
        for lamp in light.lamps.iter().take(MOST_STAMPS) {
            let colour =
                rgb(lamp.colour) * f32::from(lamp.colour.0[3]) * (0.33 + 0.42 * light.night);
            let radii = Vec2::splat(lamp.radius * (1.0 + 0.55 * light.night));
            self.each_in_ellipse(lamp.at, radii, |texel, nearness| {
                // Many lamps together brighten ever less, so that fish show against their light.
                let room = 1.0 - f32::from(texel[0].max(texel[2])) / brightest;
                let added = colour * nearness.powi(4) * room;
                for (channel, added) in texel.iter_mut().zip(added.to_array()) {
                    *channel = channel.saturating_add(added as u8);
                }
            });
        }
        let width = self.texture.width();
        for (y, row) in self.next.chunks_exact(width).enumerate() {
            if self.texture.bytes()[4 * y * width..][..4 * width] != *row.as_flattened() {
                let texture = Arc::make_mut(&mut self.texture);
                texture.row_mut(y).copy_from_slice(row);
            }
        }
    }

    /// One pattern, each of whose rows and columns slides to and fro.
    fn add_caustics(&mut self, colour: Vec3, seconds: f32) {
        let width = self.texture.width();
        let origin = self.area.min() * self.density;
        let slide = |along: f32, rate: f32| {
            let ripple = 5.0 * (0.11 * along + rate * seconds).sin();
            (ripple + 4.0 * (0.047 * along - 0.7 * rate * seconds).sin() + 2.5 * seconds) as isize
        };
        let slides = &mut self.slides;
        slides.clear();
        slides.extend((0..width).map(|x| slide(origin.x + x as f32, 0.9)));
        let [red, green, blue] = colour.to_array().map(|it| u32::from(byte(it)));
        let pattern = &**CAUSTICS;
        for (y, row) in self.next.chunks_exact_mut(width).enumerate() {
            let first = 2 * origin.x as isize + slide(origin.y + y as f32, 1.1);
            let down = 2 * (origin.y as isize + y as isize);
            let shade = self.shade[y * width..]
                .iter()
                .zip(&self.sunlit[y * width..]);
            for (x, (texel, (&shade, &sunlit))) in row.iter_mut().zip(shade).enumerate() {
                let column = (first + 2 * x as isize) as usize % PATTERN;
                let line = (down + slides[x]) as usize % PATTERN;
                let net = u32::from(pattern[line * PATTERN + column]) * u32::from(sunlit);
                let [red, green, blue] = [red * net, green * net, blue * net];
                *texel = [
                    (red >> 16) as u8,
                    (green >> 16) as u8,
                    (blue >> 16) as u8,
                    shade,
                ];
            }
        }
    }

    fn add_shadow(&mut self, caster: Caster) {
        let darken = |texel: &mut [u8; 4], share: f32| {
            texel[3] = texel[3].max((f32::from(SUNLESS) * share) as u8);
        };
        match caster {
            // A thing in a solid cell lies on the block's face, and shades no wall.
            Caster::Blob(centre, _) if centre.z < 0.0 => {}
            Caster::Blob(centre, radii) => {
                let at = centre.truncate() + self.slant * 0.6 * (1.0 - centre.z / DEPTH);
                self.each_in_ellipse(at, radii + 0.14, |texel, nearness| {
                    darken(texel, (1.5 * nearness).min(0.8));
                });
            }
            Caster::Block(rect) => {
                let mut next = std::mem::take(&mut self.next);
                for (margin, share) in [(-0.06, 0.4), (0.04, 1.0)] {
                    self.sweep(rect.inset(margin), 1.0, |at, _| {
                        next[at].iter_mut().for_each(|texel| darken(texel, share));
                    });
                }
                self.next = next;
            }
        }
    }

    /// `visit` is given each texel's nearness to the centre, from 0 at the edge to 1.
    fn each_in_ellipse(&mut self, centre: Vec2, radii: Vec2, visit: impl Fn(&mut [u8; 4], f32)) {
        let mut next = std::mem::take(&mut self.next);
        self.each_row(Rect::centred(centre, 2.0 * radii), |at, first| {
            let mut from_centre = (first - centre) / radii;
            for texel in &mut next[at] {
                visit(texel, (1.0 - from_centre.length_squared()).max(0.0));
                from_centre.x += 1.0 / (self.density * radii.x);
            }
        });
        self.next = next;
    }

    /// Visits the rows of all that `rect` covers as it slides through `share` of the slant.
    fn sweep(&self, rect: Rect, share: f32, mut visit: impl FnMut(std::ops::Range<usize>, Vec2)) {
        let way = self.slant * share;
        let steps = (way.abs().max_element() * self.density).ceil();
        for step in 0..=steps as u32 {
            self.each_row(rect.moved(way * step as f32 / steps.max(1.0)), &mut visit);
        }
    }

    /// `visit` is given the indices of a row's texels in `rect`, and where the first one is.
    fn each_row(&self, rect: Rect, mut visit: impl FnMut(std::ops::Range<usize>, Vec2)) {
        let rect = rect.intersection(self.area);
        let texel = |at: Vec2| ((at - self.area.min()) * self.density).round().as_uvec2();
        let min = texel(rect.min());
        let max = texel(rect.max());
        for y in (min.y..max.y).filter(|_| !rect.is_empty()) {
            let row = y as usize * self.texture.width();
            let first = self.area.min() + (vec2(min.x as f32, y as f32) + 0.5) / self.density;
            visit(row + min.x as usize..row + max.x as usize, first);
        }
    }
}

/// Each value becomes the mean of the square that reaches `radius` from it.
fn blurred(values: &[u8], width: usize, radius: usize) -> Vec<u8> {
    // One pass blurs along the rows and turns the picture on its side, so two blur both ways.
    let pass = |values: &[u8], width: usize| {
        let height = values.len() / width;
        let mut turned = vec![0; values.len()];
        for (y, row) in values.chunks_exact(width).enumerate() {
            let at = |x: usize| usize::from(row[x.saturating_sub(radius).min(width - 1)]);
            let mut sum: usize = (0..2 * radius).map(at).sum();
            for x in 0..width {
                sum += at(x + 2 * radius);
                turned[x * height + y] = (sum / (2 * radius + 1)) as u8;
                sum -= at(x);
            }
        }
        turned
    };
    pass(&pass(values, width), values.len() / width)
}
