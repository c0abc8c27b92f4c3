//! The flat view's triangles for one chunk of cells, with one colour open.
//!
//! A rectangle of like cells is one quad.

use std::ops::Range;
use std::sync::Arc;

use engine::draw::{Mesh, Triangles, Vertex};
use engine::{Cell, CellRect, Direction};
use rules::{Colour, GridModel};
use ui::paint::{Rgba, Vec2, vec2};
use ui::theme;

use super::lens::area_of;
use crate::colours;

/// The soft edge of a face, in cells: about a pixel at the usual zoom.
const FRINGE: f32 = 0.02;
/// Faces overlap by this much, so that no crack opens between them as the world turns.
const LAP: f32 = 0.002;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ChunkPart {
    /// The cells of one colour. The three tile the floor, so each pixel is filled once.
    Cells(Colour),
    /// The soft edges of the solid cells.
    Fringes,
}

#[derive(Debug)]
pub(super) struct Chunk {
    mesh: Arc<Mesh>,
    parts: Vec<(ChunkPart, Range<u32>)>,
}

impl Chunk {
    pub fn build(model: &GridModel, cells: CellRect, open: Colour) -> Self {
        let mut builder = ChunkBuilder::new(model, cells, open);
        let mut parts = Vec::from(Colour::ALL.map(ChunkPart::Cells));
        parts.push(ChunkPart::Fringes);
        let parts = parts.into_iter().map(|part| (part, builder.add(part)));
        Self {
            parts: parts.collect(),
            mesh: Mesh::new(builder.triangles),
        }
    }

    pub fn part(&self, wanted: ChunkPart) -> (&Arc<Mesh>, Range<u32>) {
        let found = self.parts.iter().find(|(part, _)| *part == wanted);
        (&self.mesh, found.map_or(0..0, |(_, at)| at.clone()))
    }
}

pub(crate) fn unit(way: Direction) -> Vec2 {
    let (x, y) = way.offset();
    vec2(x as f32, y as f32)
}

struct ChunkBuilder {
    cells: CellRect,
    /// The chunk and a border of one cell, row by row.
    colours: Vec<Colour>,
    open: Colour,
    triangles: Triangles,
}

impl ChunkBuilder {
    fn new(model: &GridModel, cells: CellRect, open: Colour) -> Self {
        let around = cells.grown(1);
        let mut builder = Self {
            cells,
            colours: around.cells().map(|cell| model.grid().get(cell)).collect(),
            open,
            triangles: Triangles::default(),
        };
        // A block of the open colour is a room, which holds still. A solid one moves, and has a look.
        for room in model
            .blocks_over(around)
            .filter(|block| block.colour == open)
        {
            for cell in room.cells.cells().filter(|&cell| around.contains(cell)) {
                let index = builder.index(cell);
                builder.colours[index] = open;
            }
        }
        builder
    }

    /// Returns where the part's indices lie.
    fn add(&mut self, part: ChunkPart) -> Range<u32> {
        let start = self.triangles.indices.len() as u32;
        match part {
            ChunkPart::Cells(colour) => self.faces(colour),
            ChunkPart::Fringes => self.fringes(),
        }
        start..self.triangles.indices.len() as u32
    }

    fn index(&self, cell: Cell) -> usize {
        let around = self.cells.grown(1);
        ((cell.y - around.min.y) * around.width() + cell.x - around.min.x) as usize
    }

    fn colour(&self, cell: Cell) -> Colour {
        self.colours[self.index(cell)]
    }

    /// The longest runs of cells that `kind` finds alike, along edges that look toward `way`.
    fn runs(
        &self,
        way: Direction,
        kind: impl Fn(Cell) -> Option<Colour>,
    ) -> Vec<(CellRect, Colour)> {
        let min = self.cells.min;
        let max = self.cells.max;
        let (firsts, along) = match way {
            Direction::North | Direction::South => (Cell::new(min.x, max.y), Direction::East),
            Direction::East | Direction::West => (Cell::new(max.x, min.y), Direction::South),
        };
        let mut runs: Vec<(CellRect, Colour)> = Vec::new();
        for first in CellRect::between(min, firsts).cells() {
            let line = std::iter::successors(Some(first), |cell| Some(cell.step(along)));
            for cell in line.take_while(|&cell| self.cells.contains(cell)) {
                match (kind(cell), runs.last_mut()) {
                    (Some(colour), Some((run, of)))
                        if *of == colour && run.max.step(along) == cell =>
                    {
                        run.max = cell;
                    }
                    (Some(colour), _) => runs.push((CellRect::sized(cell, 1, 1), colour)),
                    (None, _) => {}
                }
            }
        }
        runs
    }

    /// Where something solid has the open colour toward `way`, with the colour of the solid.
    fn shores(&self, way: Direction) -> Vec<([Vec2; 2], Colour)> {
        let behind = |cell: Cell| {
            let solid = self.colour(cell.step(way.opposite()));
            (self.colour(cell) == self.open && solid != self.open).then_some(solid)
        };
        let runs = self.runs(way, behind).into_iter();
        runs.map(|(run, solid)| (side(run, way.opposite()), solid))
            .collect()
    }

    /// A strip that fades from `colour` along an edge to nothing `out` from it.
    fn fade(&mut self, [a, b]: [Vec2; 2], out: Vec2, colour: Rgba) {
        let clear = colour.alpha(0.0);
        let corners = [(a, colour), (b, colour), (b + out, clear), (a + out, clear)];
        self.triangles.quad(corners.map(|(at, colour)| Vertex {
            position: [at.x, at.y, 0.0],
            colour,
            ..Vertex::default()
        }));
    }

    fn faces(&mut self, colour: Colour) {
        let is_it = |cell| (self.colour(cell) == colour).then_some(colour);
        let mut faces: Vec<CellRect> = Vec::new();
        for (run, _) in self.runs(Direction::South, is_it) {
            let lies_above = |face: &&mut CellRect| {
                (face.min.x, face.max.step(Direction::South)) == (run.min.x, run.max)
            };
            match faces.iter_mut().find(lies_above) {
                Some(face) => face.max = run.max,
                None => faces.push(run),
            }
        }
        for face in faces {
            let corners = area_of(face).inset(-LAP).corners();
            self.triangles.quad(corners.map(|at| Vertex {
                position: [at.x, at.y, 0.0],
                texel: at.into(),
                colour: Rgba::WHITE,
            }));
        }
    }

    fn fringes(&mut self) {
        let solid = self.open.flipped();
        for way in Direction::ALL {
            for (edge, colour) in self.shores(way) {
                self.fade(edge, unit(way) * FRINGE, colours::cell(colour));
            }
            let beside_stone = |cell: Cell| {
                let pair = (self.colour(cell), self.colour(cell.step(way)));
                (pair == (solid, Colour::Stone)).then_some(solid)
            };
            for (run, _) in self.runs(way, beside_stone) {
                self.fade(side(run, way), unit(way) * -FRINGE, theme::STONE);
            }
        }
    }
}

/// The ends of the side of `cells` that lies toward `way`.
fn side(cells: CellRect, way: Direction) -> [Vec2; 2] {
    let corners = area_of(cells).corners();
    [corners[way as usize], corners[way.turned(1) as usize]]
}
