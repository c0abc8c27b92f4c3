//! Which entities are in which cell.
//!
//! A hashed grid whose buckets are linked lists threaded through one array. Moving an entity
//! allocates nothing, and a clone is two copies of memory. It follows from the entities'
//! positions, so it is never saved; callers sort what it gives them.

use crate::{Cell, CellRect};

const NONE: u32 = u32::MAX;
/// Odd and unrelated to any likely width, so that rows fall into different buckets, while the
/// cells of one row stay side by side in memory.
const ROW_STEP: i32 = 40_503;

#[derive(Clone, Copy)]
struct Link {
    /// `None` for an entity that is not in the index.
    cell: Option<Cell>,
    previous: u32,
    next: u32,
}

const UNLINKED: Link = Link {
    cell: None,
    previous: NONE,
    next: NONE,
};

#[derive(Default)]
pub(super) struct SpatialIndex {
    /// The first entity in each bucket. The length is a power of two.
    heads: Vec<u32>,
    links: Vec<Link>,
}

impl Clone for SpatialIndex {
    fn clone(&self) -> Self {
        Self {
            heads: self.heads.clone(),
            links: self.links.clone(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.heads.clone_from(&source.heads);
        self.links.clone_from(&source.links);
    }
}

impl SpatialIndex {
    pub fn clear(&mut self) {
        self.heads.fill(NONE);
        self.links.clear();
    }

    pub fn make_room(&mut self, entities: usize) {
        self.links.resize(entities, UNLINKED);
        if self.heads.len() < 2 * entities {
            self.heads = vec![NONE; (2 * entities).next_power_of_two()];
            for entity in 0..entities {
                if let Some(cell) = self.links[entity].cell {
                    self.insert(entity as u32, cell);
                }
            }
        }
    }

    #[inline]
    fn bucket(&self, cell: Cell) -> usize {
        cell.y.wrapping_mul(ROW_STEP).wrapping_add(cell.x) as usize & (self.heads.len() - 1)
    }

    #[inline]
    pub fn insert(&mut self, entity: u32, cell: Cell) {
        let bucket = self.bucket(cell);
        let next = std::mem::replace(&mut self.heads[bucket], entity);
        self.links[entity as usize] = Link {
            cell: Some(cell),
            previous: NONE,
            next,
        };
        if next != NONE {
            self.links[next as usize].previous = entity;
        }
    }

    #[inline]
    pub fn remove(&mut self, entity: u32) {
        let link = std::mem::replace(&mut self.links[entity as usize], UNLINKED);
        let Some(cell) = link.cell else { return };
        if link.next != NONE {
            self.links[link.next as usize].previous = link.previous;
        }
        if link.previous == NONE {
            let bucket = self.bucket(cell);
            self.heads[bucket] = link.next;
        } else {
            self.links[link.previous as usize].next = link.next;
        }
    }

    /// Does nothing for an entity that is not in the index.
    #[inline]
    pub fn relocate(&mut self, entity: u32, cell: Cell) {
        if self.links[entity as usize]
            .cell
            .is_some_and(|was| was != cell)
        {
            self.remove(entity);
            self.insert(entity, cell);
        }
    }

    /// Visits the entities in these cells, by whichever is less work: the cells or the entities.
    #[inline]
    pub fn visit(&self, cells: CellRect, mut visit: impl FnMut(usize)) {
        if i64::from(cells.width()) * i64::from(cells.height()) >= self.links.len() as i64 {
            for (entity, link) in self.links.iter().enumerate() {
                if link.cell.is_some_and(|cell| cells.contains(cell)) {
                    visit(entity);
                }
            }
            return;
        }
        for y in cells.min.y..cells.max.y + 1 {
            for cell in (cells.min.x..cells.max.x + 1).map(|x| Cell::new(x, y)) {
                let mut entity = self.heads[self.bucket(cell)];
                while entity != NONE {
                    let link = &self.links[entity as usize];
                    if link.cell == Some(cell) {
                        visit(entity as usize);
                    }
                    entity = link.next;
                }
            }
        }
    }
}
