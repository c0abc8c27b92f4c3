//! The triangles of the blocks in sight, and of the stone frame that holds them.
//!
//! Only faces that can be seen are made: the front of each block, and a side where its neighbour
//! stands further back.

use std::sync::Arc;

use engine::draw::{Model, ModelVertex, Rect, Rgba, Texture};
use engine::{Cell, CellRect, Direction};
use glam::{Vec2, Vec3};
use rules::Colour;

use super::heights::{Heights, chance};
use super::tiles::{self, VARIANTS};
use super::wave::DEPTH;
use crate::board::{area_of, centre_of, unit};
use crate::model::byte;

/// How thick the frame is, in cells.
pub(crate) const FRAME: f32 = 0.72;
const FRAME_PROUD: f32 = 0.26;
/// The z of the back of the frame.
pub(super) const BACK: f32 = DEPTH + 0.5;
/// The width of the rounded edge of a stone. Thin triangles are dear under software GL, so with
/// fewer texels to a tile than the second, only the painted bevel is left.
const CHAMFER: f32 = 0.085;
pub(super) const LEAST_CHAMFERED: u32 = 64;
/// The side of a black block is this much lighter than its face, so that a ledge can be seen.
const BLACK_SIDE: f32 = 2.3;

pub(super) struct Mason {
    vertices: Vec<ModelVertex>,
    indices: Vec<u32>,
    /// The texels on a tile's side.
    side: u32,
    /// Quarter turns from the floor's north to the top of the screen, where a tile's top is put.
    up: usize,
}

/// One block's share of the texture, and how much lighter or darker than it the block is.
#[derive(Clone, Copy)]
struct Finish {
    tile: Rect,
    light: f32,
}

impl Mason {
    pub fn new(side: u32, up: Direction) -> Self {
        Self {
            vertices: Vec::new(),
            indices: Vec::new(),
            side,
            up: up as usize,
        }
    }

    /// Also returns how many of its first indices are of the frame and the solids.
    pub fn build(
        mut self,
        heights: &Heights,
        floor: CellRect,
        tiles: Arc<Texture>,
    ) -> (Arc<Model>, usize) {
        // Near faces come first, so that what they hide is never shaded.
        self.frame(heights.cells, floor);
        let mut standing = 0;
        for is_front in [true, false] {
            standing = self.indices.len();
            let cells = heights.cells.cells();
            for cell in cells.filter(|it| (heights.get(*it).z < DEPTH) == is_front) {
                self.block(heights, cell);
            }
        }
        (
            Model::new(self.vertices, self.indices, Some(tiles)),
            standing,
        )
    }

    fn finish(&self, colour: Colour, cell: Cell) -> Finish {
        let variant = (chance(cell, 1) * VARIANTS as f32) as u32;
        let unevenness = match colour {
            Colour::White => 0.025,
            Colour::Black => 0.14,
            Colour::Stone => 0.24,
        };
        Finish {
            tile: tiles::place(colour, variant, self.side),
            light: 1.0 + unevenness * (chance(cell, 2) - 0.5),
        }
    }

    fn block(&mut self, heights: &Heights, cell: Cell) {
        let column = heights.get(cell);
        let rect = Rect::centred(centre_of(cell), Vec2::ONE);
        let mut finish = self.finish(column.colour, cell);
        let mut front = column.z;
        match column.colour {
            Colour::Stone => front = self.stone_face(rect, front, finish),
            _ => self.face(rect, rect, front, finish),
        }
        if column.colour == Colour::Black {
            finish.light *= BLACK_SIDE;
        }
        for way in Direction::ALL {
            let beside = heights.get(cell.step(way));
            let is_stone = beside.colour == Colour::Stone;
            let back = beside.z + self.chamfer() * f32::from(is_stone);
            if back > front {
                self.wall(rect, way, [front, back], finish);
            }
        }
    }

    /// Stones one cell long at the sides, and lintels of two above and below.
    fn frame(&mut self, seen: CellRect, floor: CellRect) {
        let area = area_of(floor);
        for y in seen.min.y..=seen.max.y {
            for (x, way) in [
                (floor.min.x, Direction::West),
                (floor.max.x, Direction::East),
            ] {
                let cell = Cell::new(x, y);
                if seen.contains(cell) {
                    let width = FRAME + 0.2 * chance(cell.step(way), 3);
                    let middle = centre_of(cell) + unit(way) * (0.5 + width / 2.0);
                    self.loose_stone(Rect::centred(middle, Vec2::new(width, 1.0)), cell.step(way));
                }
            }
        }
        let span = area.inset(-FRAME - 0.25);
        let count = (span.w / 2.0).round().max(1.0);
        let length = span.w / count;
        for (y, top) in [(floor.min.y, area.y - FRAME), (floor.max.y, area.bottom())] {
            for n in 0..count as i32 {
                let lintel = Rect::new(span.x + n as f32 * length, top, length, FRAME);
                let under = Cell::new(lintel.centre().x as i32, y);
                if seen.grown(2).contains(under) {
                    self.loose_stone(lintel, Cell::new(n, y - 5));
                }
            }
        }
    }

    /// A stone of the frame, which shows all its sides. `seed` sets it apart from the others.
    fn loose_stone(&mut self, rect: Rect, seed: Cell) {
        let finish = self.finish(Colour::Stone, seed);
        let front = self.stone_face(rect, -FRAME_PROUD - 0.08 * chance(seed, 0), finish);
        for way in Direction::ALL {
            self.wall(rect, way, [front, BACK], finish);
        }
    }

    fn chamfer(&self) -> f32 {
        CHAMFER * f32::from(self.side >= LEAST_CHAMFERED)
    }

    /// A face with rounded edges. Returns the z at which its sides begin.
    fn stone_face(&mut self, rect: Rect, z: f32, finish: Finish) -> f32 {
        let chamfer = self.chamfer();
        let inner = rect.inset(chamfer);
        self.face(inner, rect, z, finish);
        for way in Direction::ALL.into_iter().filter(|_| chamfer > 0.0) {
            let [a, b] = edge(rect, way);
            let [c, d] = edge(inner, way);
            let out = unit(way).extend(-0.25).normalize();
            let corners = [
                (a.extend(z + CHAMFER), out),
                (b.extend(z + CHAMFER), out),
                (d.extend(z), Vec3::NEG_Z),
                (c.extend(z), Vec3::NEG_Z),
            ];
            let corners =
                corners.map(|(at, normal)| (at, normal, self.within(rect, at.truncate())));
            self.quad(corners, finish);
        }
        z + chamfer
    }

    /// Covers `part` of a tile that lies over `whole`.
    fn face(&mut self, part: Rect, whole: Rect, z: f32, finish: Finish) {
        let corner = |at: Vec2| (at.extend(z), Vec3::NEG_Z, self.within(whole, at));
        self.quad(part.corners().map(corner), finish);
    }

    fn wall(&mut self, rect: Rect, way: Direction, [front, back]: [f32; 2], finish: Finish) {
        let [a, b] = edge(rect, way);
        let out = unit(way).extend(0.0);
        let deep = ((back - front) / DEPTH).min(0.9);
        let corners = [
            (a.extend(back), out, Vec2::new(0.0, deep)),
            (b.extend(back), out, Vec2::new(1.0, deep)),
            (b.extend(front), out, Vec2::new(1.0, 0.04)),
            (a.extend(front), out, Vec2::new(0.0, 0.04)),
        ];
        self.quad(corners, finish);
    }

    /// Where a point lies in a tile that covers `whole` with its top to the top of the screen.
    fn within(&self, whole: Rect, at: Vec2) -> Vec2 {
        let share = (at - whole.centre()) / whole.size();
        (0..self.up).fold(share, |share, _| -share.perp()) + 0.5
    }

    /// Each corner's place, normal and place in the tile, clockwise as seen from outside.
    fn quad(&mut self, corners: [(Vec3, Vec3, Vec2); 4], finish: Finish) {
        let first = self.vertices.len() as u32;
        // The shader multiplies by four, so that a block can be lighter than its tile.
        let light = byte(finish.light / 4.0);
        self.vertices.extend(corners.map(|(at, normal, share)| {
            let mut vertex = ModelVertex {
                position: at.into(),
                normal: normal.into(),
                uv: finish.tile.at(share.x, share.y).into(),
                colour: Rgba([light, light, light, u8::MAX]),
                ..ModelVertex::default()
            };
            vertex.traits.flex = byte((at.z / DEPTH).clamp(0.0, 1.0));
            vertex
        }));
        self.indices.extend([0, 2, 1, 0, 3, 2].map(|n| first + n));
    }
}

/// The ends of the side of `rect` that lies toward `way`, clockwise.
fn edge(rect: Rect, way: Direction) -> [Vec2; 2] {
    let corners = rect.corners();
    [corners[way as usize], corners[way.turned(1) as usize]]
}
