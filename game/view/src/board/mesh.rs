//! The triangles of one chunk of cells, for one open colour.
//!
//! Positions are `[column, row, depth]`, with the front plane at depth 0 and the back wall at 1.
//! Only faces that can be seen are made, and a run of like faces is one quad.

use std::ops::Range;
use std::sync::Arc;

use engine::draw::{Mesh, Triangles, Vertex};
use engine::{Cell, CellRect, Direction};
use rules::{Colour, GridModel};

use super::lens::{Mode, area_of, centre_of};
use crate::paint::{Rgba, Vec2, vec2};
use crate::theme;

/// The soft edge of a face, in cells: about a pixel at the usual zoom.
const FRINGE: f32 = 0.02;
const SEAM: f32 = 0.028;
const SHADOW_WIDTH: f32 = 0.5;
const STRIPES_PER_CELL: usize = 3;
/// The share of a stripe's period that is dark.
const STRIPE_SHARE: f32 = 0.4;

/// The parts of a chunk, in the order that they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// Shadows and seams on the back wall.
    Back,
    /// The walls that look this way.
    Walls(Direction),
    Faces,
    /// Fringes, seams and the hatching of stone.
    Trim,
}

impl Part {
    fn index(self) -> usize {
        match self {
            Self::Back => 0,
            Self::Walls(way) => 1 + way as usize,
            Self::Faces => 5,
            Self::Trim => 6,
        }
    }
}

#[derive(Debug)]
pub(super) struct Chunk {
    mesh: Arc<Mesh>,
    /// Where each part's indices start, and where the last ends.
    starts: [u32; 8],
}

impl Chunk {
    pub fn build(model: &GridModel, cells: CellRect, open: Colour, mode: Mode) -> Self {
        let mut builder = Builder::new(model, cells, open);
        let mut starts = [0; 8];
        let parts = [Part::Back]
            .into_iter()
            .chain(Direction::ALL.map(Part::Walls));
        for part in parts.chain([Part::Faces, Part::Trim]) {
            match (part, mode) {
                (Part::Back, Mode::Diorama) => builder.back(),
                (Part::Walls(way), Mode::Diorama) => builder.walls(way),
                (Part::Back | Part::Walls(_), Mode::Flat) => {}
                (Part::Faces, _) => builder.faces(),
                (Part::Trim, _) => builder.trim(),
            }
            starts[part.index() + 1] = builder.triangles.indices.len() as u32;
        }
        let mesh = Mesh::new(builder.triangles);
        Self { mesh, starts }
    }

    pub fn part(&self, part: Part) -> (&Arc<Mesh>, Range<u32>) {
        let index = part.index();
        (&self.mesh, self.starts[index]..self.starts[index + 1])
    }
}

pub(crate) fn unit(way: Direction) -> Vec2 {
    let (x, y) = way.offset();
    vec2(x as f32, y as f32)
}

struct Builder {
    cells: CellRect,
    /// The chunk and a border of one cell, row by row.
    colours: Vec<Colour>,
    open: Colour,
    triangles: Triangles,
}

impl Builder {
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
        let (min, max) = (self.cells.min, self.cells.max);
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

    fn quad(&mut self, corners: [(Vec2, f32, Rgba); 4]) {
        self.triangles
            .quad(corners.map(|(at, depth, colour)| Vertex {
                position: [at.x, at.y, depth],
                colour,
                ..Vertex::default()
            }));
    }

    /// A strip that fades from `colour` along an edge to nothing `out` from it.
    fn fade(&mut self, [a, b]: [Vec2; 2], out: Vec2, depth: f32, colour: Rgba) {
        let clear = colour.alpha(0.0);
        self.quad([
            (a, depth, colour),
            (b, depth, colour),
            (b + out, depth, clear),
            (a + out, depth, clear),
        ]);
    }

    /// Lines between neighbouring cells of one colour, which make distances easy to count.
    fn seams(&mut self, colour: Colour, depth: f32, paint: Rgba) {
        for way in [Direction::South, Direction::East] {
            let inner = |cell: Cell| {
                [cell, cell.step(way)]
                    .iter()
                    .all(|&c| self.colour(c) == colour)
            };
            for (run, _) in self.runs(way, |cell| inner(cell).then_some(colour)) {
                self.fade(side(run, way), unit(way) * SEAM, depth, paint);
                self.fade(side(run, way), unit(way) * -SEAM, depth, paint);
            }
        }
    }

    fn back(&mut self) {
        self.seams(self.open, 1.0, theme::seam(self.open).alpha(0.4));
        let shadow = theme::shadow(self.open);
        for way in Direction::ALL {
            for (edge, _) in self.shores(way) {
                self.fade(edge, unit(way) * SHADOW_WIDTH, 1.0, shadow.alpha(0.6));
                self.fade(edge, unit(way) * SHADOW_WIDTH * 0.4, 1.0, shadow.alpha(0.5));
            }
            // The shadow goes round each corner that juts into the open.
            let next = way.turned(1);
            for cell in self.cells.cells() {
                let (a, b) = (cell.step(way), cell.step(next));
                let open = [cell, a, b, a.step(next)].map(|c| self.colour(c) == self.open);
                if open == [true, true, true, false] {
                    let corner = centre_of(cell) + (unit(way) + unit(next)) / 2.0;
                    self.shadow_corner(corner, -unit(way), SHADOW_WIDTH, shadow.alpha(0.6));
                    self.shadow_corner(corner, -unit(way), SHADOW_WIDTH * 0.4, shadow.alpha(0.5));
                }
            }
        }
    }

    fn shadow_corner(&mut self, corner: Vec2, way: Vec2, width: f32, colour: Rgba) {
        let rim = |way: Vec2| (corner + way.normalize() * width, 1.0, colour.alpha(0.0));
        self.quad([
            (corner, 1.0, colour),
            rim(way),
            rim(way + way.perp()),
            rim(way.perp()),
        ]);
    }

    fn walls(&mut self, way: Direction) {
        for ([a, b], solid) in self.shores(way) {
            let (near, far) = theme::wall(solid);
            // Clockwise on screen exactly when the eye is on the side that the wall looks toward.
            let (a, b) = if (b - a).perp_dot(unit(way)) > 0.0 {
                (a, b)
            } else {
                (b, a)
            };
            self.quad([(a, 0.0, near), (b, 0.0, near), (b, 1.0, far), (a, 1.0, far)]);
            let past = (b - a).normalize() * FRINGE;
            let (near_clear, far_clear) = (near.alpha(0.0), far.alpha(0.0));
            self.quad([
                (b, 0.0, near),
                (b + past, 0.0, near_clear),
                (b + past, 1.0, far_clear),
                (b, 1.0, far),
            ]);
            self.quad([
                (a - past, 0.0, near_clear),
                (a, 0.0, near),
                (a, 1.0, far),
                (a - past, 1.0, far_clear),
            ]);
            self.fade([a, b], unit(way) * FRINGE, 1.0, far);
        }
    }

    fn faces(&mut self) {
        let solid = |cell| Some(self.colour(cell)).filter(|&colour| colour != self.open);
        for (run, colour) in self.runs(Direction::South, solid) {
            self.quad(
                area_of(run)
                    .corners()
                    .map(|at| (at, 0.0, theme::cell(colour))),
            );
        }
    }

    fn trim(&mut self) {
        let solid = self.open.flipped();
        self.seams(solid, 0.0, theme::seam(solid));
        for way in Direction::ALL {
            for (edge, colour) in self.shores(way) {
                self.fade(edge, unit(way) * FRINGE, 0.0, theme::cell(colour));
            }
            let beside_stone = |cell: Cell| {
                let pair = (self.colour(cell), self.colour(cell.step(way)));
                (pair == (solid, Colour::Stone)).then_some(solid)
            };
            for (run, _) in self.runs(way, beside_stone) {
                self.fade(side(run, way), unit(way) * -FRINGE, 0.0, theme::STONE);
            }
        }
        for cell in self.cells.cells() {
            if self.colour(cell) == Colour::Stone {
                for stripe in hatching() {
                    self.quad(stripe.map(|at| (centre_of(cell) + at, 0.0, theme::HATCH)));
                }
            }
        }
    }
}

/// The ends of the side of `cells` that lies toward `way`.
fn side(cells: CellRect, way: Direction) -> [Vec2; 2] {
    let corners = area_of(cells).corners();
    [corners[way as usize], corners[way.turned(1) as usize]]
}

/// The diagonal stripes that tell stone by more than its colour, for a cell centred on the origin.
pub(crate) fn hatching() -> impl Iterator<Item = [Vec2; 4]> {
    let period = 1.0 / STRIPES_PER_CELL as f32;
    let ends = |sum: f32| {
        let (far, near) = (sum.min(1.0) - 0.5, (sum - 1.0).max(0.0) - 0.5);
        (vec2(far, near), vec2(near, far))
    };
    (0..2 * STRIPES_PER_CELL).map(move |n| {
        let (from, to) = (
            ends(n as f32 * period),
            ends((n as f32 + STRIPE_SHARE) * period),
        );
        [from.0, to.0, to.1, from.1]
    })
}
