//! The flat view's cache of chunk meshes, kept true to the model that it subscribes to.
//!
//! A chunk is built when it is first seen and dropped when an announcement touches it, so the cost
//! of a frame or of an edit does not depend on the size of the floor.

use std::collections::HashMap;

use engine::{Cell, CellRect};
use rules::{Announcement, Colour, GridModel, Subscriber};
use ui::paint::Painter;

use super::finish::finish;
use super::lens::Lens;
use super::mesh::{Chunk, ChunkPart};

const CHUNK_SIDE: i32 = 16;
/// Once this many more chunks are held than are seen, those out of sight are dropped.
const MOST_SPARE: usize = 128;

#[derive(Debug)]
pub(super) struct ChunkCache {
    subscriber: Subscriber,
    chunks: HashMap<(Cell, Colour), Chunk>,
}

/// The chunks that hold any of `cells`, numbered like cells.
fn chunks_over(cells: CellRect) -> CellRect {
    let of = |cell: Cell| Cell::new(cell.x.div_euclid(CHUNK_SIDE), cell.y.div_euclid(CHUNK_SIDE));
    CellRect {
        min: of(cells.min),
        max: of(cells.max),
    }
}

impl ChunkCache {
    pub fn new(model: &mut GridModel) -> Self {
        Self {
            subscriber: model.subscribe(),
            chunks: HashMap::new(),
        }
    }

    pub fn listen(&mut self, model: &mut GridModel) {
        for news in model.read(self.subscriber) {
            match news {
                Announcement::Initialized | Announcement::DimensionsChanged => self.chunks.clear(),
                Announcement::BlockRegistered(cells) | Announcement::BlockUnregistered(cells) => {
                    // A cell's soft edges lie in its neighbours.
                    for at in chunks_over(cells.grown(1)).cells() {
                        self.chunks.remove(&(at, Colour::White));
                        self.chunks.remove(&(at, Colour::Black));
                    }
                }
                Announcement::RotationStarted { .. }
                | Announcement::RotationEnded(_)
                | Announcement::ColourChanged(_) => {}
            }
        }
    }

    /// Builds whichever chunks in sight are missing.
    pub fn prepare(&mut self, model: &GridModel, lens: &Lens, open: Colour) {
        let seen = chunks_over(lens.visible());
        if self.chunks.len() > 2 * seen.cells().count() + MOST_SPARE {
            self.chunks.retain(|&(at, _), _| seen.contains(at));
        }
        let last = model.grid().bounds().max;
        for at in seen.cells() {
            let min = Cell::new(at.x * CHUNK_SIDE, at.y * CHUNK_SIDE);
            let max = min.offset(CHUNK_SIDE - 1, CHUNK_SIDE - 1);
            let max = Cell::new(max.x.min(last.x), max.y.min(last.y));
            if min.x <= max.x && min.y <= max.y {
                let build = || Chunk::build(model, CellRect { min, max }, open);
                self.chunks.entry((at, open)).or_insert_with(build);
            }
        }
    }

    /// Draws these parts of every chunk in sight, one part after another.
    pub fn draw(&self, painter: &mut Painter, lens: &Lens, open: Colour, parts: &[ChunkPart]) {
        let projection = lens.flat_projection();
        let pixel = painter.pixel() / lens.zoom();
        for &part in parts {
            let finish = finish(part, open, pixel);
            let seen = chunks_over(lens.visible()).cells();
            for chunk in seen.filter_map(|at| self.chunks.get(&(at, open))) {
                painter.mesh(chunk.part(part), projection, &finish);
            }
        }
    }
}
