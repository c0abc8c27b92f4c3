//! Keeping a view's grid model in step with a level.

use super::Level;
use crate::things::{Crate, Door, Sluice};
use crate::{Block, Colour, GridModel};
use engine::{CellRect, Direction, Handle};

impl Level {
    /// The things that fill cells now: crates, and shut doors and sluices.
    pub fn blocks(&self) -> Vec<Block> {
        let world = self.world();
        let block = |thing: Handle, cells: CellRect, colour: Colour| {
            let kind = world.registry().id(world.kind(thing)?).clone();
            Some(Block {
                kind,
                cells,
                colour,
            })
        };
        let cell = |node: &engine::Node| node.transform.position.cell();
        let crates = world
            .all::<Crate>()
            .map(|(thing, node, piece)| block(thing, piece.cells(cell(node)), piece.colour()));
        let doors = world.all::<Door>().filter(|(.., door)| !door.open);
        let doors = doors
            .map(|(thing, node, _)| block(thing, CellRect::sized(cell(node), 1, 1), Colour::Stone));
        let sluices = world.all::<Sluice>().filter(|(.., sluice)| !sluice.open);
        let sluices = sluices.map(|(thing, node, _)| {
            block(thing, Sluice::cells(cell(node), node.facing), Colour::Stone)
        });
        crates.chain(doors).chain(sluices).flatten().collect()
    }

    fn seen_by(&self, player: usize) -> (Colour, Direction) {
        let diver = self.diver(player);
        diver.map_or((Colour::White, Direction::South), |diver| {
            (diver.open, diver.down)
        })
    }
}

impl GridModel {
    /// Starts afresh from a level, as one player sees it: after a load, a rewind or a rollback.
    pub fn initialize_from(&mut self, level: &Level, player: usize) {
        let (open, down) = level.seen_by(player);
        self.initialize(level.terrain().grid().clone(), level.blocks(), open, down);
    }

    /// Stores, and so announces, whatever has changed in the level since it was last followed.
    pub fn follow(&mut self, level: &Level, player: usize) {
        if !self.grid().is_shared_with(level.terrain().grid()) {
            return self.initialize_from(level, player);
        }
        let mut blocks = level.blocks();
        blocks.sort_by_key(|block| block.cells.min);
        if !self.blocks().eq(&blocks) {
            let is_gone = |old: &&Block| {
                let place = blocks.binary_search_by_key(&old.cells.min, |block| block.cells.min);
                !place.is_ok_and(|place| blocks[place] == **old)
            };
            let gone: Vec<_> = self
                .blocks()
                .filter(is_gone)
                .map(|old| old.cells.min)
                .collect();
            gone.into_iter().for_each(|at| self.unregister(at));
            blocks.retain(|block| self.block_at(block.cells.min).is_none());
            blocks.into_iter().for_each(|block| self.register(block));
        }
        let (open, down) = level.seen_by(player);
        self.set_open(open);
        self.start_rotation(down);
    }
}
