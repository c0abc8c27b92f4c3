//! Keeping a view's grid model in step with a level.

use engine::Direction;

use super::Level;
use crate::{Block, Colour, GridModel, Role, ThingRef};

impl Level {
    /// The things that cover cells now, such as crates and shut doors.
    pub fn blocks(&self) -> Vec<Block> {
        self.each_block().collect()
    }

    fn each_block(&self) -> impl Iterator<Item = Block> {
        let block = |thing: ThingRef| {
            let cover = thing.cover().filter(|cover| cover.is_in_place)?;
            let behind = self.terrain().grid().get(thing.cell());
            Some(Block {
                kind: thing.kinds().id(thing.kind()).clone(),
                cells: thing.footprint(),
                colour: cover.material.over(behind),
            })
        };
        self.things(Role::Blocker).filter_map(block)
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
        let is_known = |block: Block| self.block_at(block.cells.min) == Some(&block);
        let known = (level.each_block()).try_fold(0, |n, it| is_known(it).then_some(n + 1));
        if known != Some(self.blocks().count()) {
            let mut blocks = level.blocks();
            blocks.sort_by_key(|block| block.cells.min);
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
