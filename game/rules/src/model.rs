//! The grid as the views see it. It only stores and announces: it enforces nothing.
//!
//! Play feeds it from a level and the editor from its commands. The 3D view, the 2D view and the
//! minimap each subscribe, and read their own announcements when they next draw.

use std::collections::BTreeMap;

use engine::{Cell, CellRect, Direction, Text};

use crate::{Colour, Grid};

/// A thing that fills cells, such as a crate or a door. The plain cells stay behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub kind: Text,
    pub cells: CellRect,
    pub colour: Colour,
}

impl Block {
    fn overhang(&self) -> i32 {
        self.cells.width().max(self.cells.height()) - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Announcement {
    /// Everything may have changed: rebuild. Follows a load, or a level's new grid.
    Initialized,
    RotationStarted {
        from: Direction,
        to: Direction,
    },
    RotationEnded(Direction),
    ColourChanged(Colour),
    /// A plain cell or a [`Block`] now fills these cells.
    BlockRegistered(CellRect),
    BlockUnregistered(CellRect),
    DimensionsChanged,
}

/// One reader's place in a model's announcements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subscriber(usize);

#[derive(Clone, Debug, Default)]
pub struct GridModel {
    grid: Grid,
    blocks: BTreeMap<Cell, Block>,
    /// No block has spanned more cells than this past its own, in either direction.
    overhang: i32,
    open: Colour,
    down: Direction,
    turning: bool,
    pub cursor: Cell,
    pub cursor_facing: Direction,
    unread: Vec<Vec<Announcement>>,
}

/// A view that is not being drawn falls behind; past this many, it is told to rebuild instead.
const MOST_UNREAD: usize = 4096;

impl GridModel {
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.values()
    }

    /// The block whose top left cell is `at`.
    pub fn block_at(&self, at: Cell) -> Option<&Block> {
        self.blocks.get(&at)
    }

    /// The blocks that cover any of `cells`.
    pub fn blocks_over(&self, cells: CellRect) -> impl Iterator<Item = &Block> {
        let first = cells.min.offset(-self.overhang, -self.overhang);
        let column = move |x| Cell::new(x, first.y)..=Cell::new(x, cells.max.y);
        let near = (first.x..=cells.max.x).flat_map(move |x| self.blocks.range(column(x)));
        near.map(|(_, block)| block)
            .filter(move |block| block.cells.overlaps(cells))
    }

    /// The colour of the cells that can be walked through.
    pub fn open(&self) -> Colour {
        self.open
    }

    /// The direction that is at the bottom of the screen, or will be once the rotation ends.
    pub fn down(&self) -> Direction {
        self.down
    }

    /// A new subscriber first reads [`Announcement::Initialized`].
    pub fn subscribe(&mut self) -> Subscriber {
        self.unread.push(vec![Announcement::Initialized]);
        Subscriber(self.unread.len() - 1)
    }

    /// What has happened since this subscriber last asked.
    pub fn read(&mut self, subscriber: Subscriber) -> std::vec::Drain<'_, Announcement> {
        self.unread[subscriber.0].drain(..)
    }

    /// Replaces all that is stored, save the cursor.
    pub fn initialize(&mut self, grid: Grid, blocks: Vec<Block>, open: Colour, down: Direction) {
        self.grid = grid;
        self.overhang = blocks.iter().map(Block::overhang).max().unwrap_or(0);
        self.blocks = blocks.into_iter().map(|b| (b.cells.min, b)).collect();
        self.open = open;
        self.down = down;
        self.turning = false;
        self.announce(Announcement::Initialized);
    }

    /// Replaces the plain cells with a grid of another size.
    pub fn resize(&mut self, grid: Grid) {
        self.grid = grid;
        self.announce(Announcement::DimensionsChanged);
    }

    /// Replaces one plain cell.
    pub fn set_cell(&mut self, cell: Cell, colour: Colour) {
        if self.grid.get(cell) != colour {
            let cells = CellRect::sized(cell, 1, 1);
            self.announce(Announcement::BlockUnregistered(cells));
            self.grid.set(cell, colour);
            self.announce(Announcement::BlockRegistered(cells));
        }
    }

    pub fn register(&mut self, block: Block) {
        self.announce(Announcement::BlockRegistered(block.cells));
        self.overhang = self.overhang.max(block.overhang());
        self.blocks.insert(block.cells.min, block);
    }

    /// Removes the block whose top left cell is `at`.
    pub fn unregister(&mut self, at: Cell) {
        if let Some(block) = self.blocks.remove(&at) {
            self.announce(Announcement::BlockUnregistered(block.cells));
        }
    }

    pub fn set_open(&mut self, colour: Colour) {
        if std::mem::replace(&mut self.open, colour) != colour {
            self.announce(Announcement::ColourChanged(colour));
        }
    }

    pub fn start_rotation(&mut self, to: Direction) {
        let from = std::mem::replace(&mut self.down, to);
        if from != to {
            self.turning = true;
            self.announce(Announcement::RotationStarted { from, to });
        }
    }

    pub fn end_rotation(&mut self) {
        if std::mem::take(&mut self.turning) {
            self.announce(Announcement::RotationEnded(self.down));
        }
    }

    fn announce(&mut self, news: Announcement) {
        for unread in &mut self.unread {
            if news == Announcement::Initialized || unread.len() >= MOST_UNREAD {
                unread.clear();
                unread.push(Announcement::Initialized);
            } else {
                unread.push(news);
            }
        }
    }
}
