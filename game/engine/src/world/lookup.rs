//! Finding entities, and reaching their components. A stale handle finds nothing.

use smallvec::SmallVec;

use super::table::Table;
use super::{Kind, Node, Shared, World};
use crate::{Area, Cell, CellRect, Direction, Handle, Point};

/// The entities that a query found, by index.
pub type Hits = SmallVec<[Handle; 8]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subtypes {
    Included,
    Excluded,
}

impl<S: Shared> World<S> {
    #[inline]
    pub fn contains(&self, entity: Handle) -> bool {
        self.slot(entity).is_some()
    }

    /// Whether it was removed on this tick, and so will be gone on the next.
    pub fn is_leaving(&self, entity: Handle) -> bool {
        self.locate(entity)
            .is_some_and(|(table, row)| table.rows[row].life.is_leaving())
    }

    #[inline]
    pub fn kind(&self, entity: Handle) -> Option<Kind> {
        self.locate(entity).map(|(table, _)| table.kind)
    }

    /// The kind that it is drawn as: its own, or that of the entity that left this node behind.
    pub fn look(&self, entity: Handle) -> Option<Kind> {
        self.locate(entity).map(|(table, row)| table.rows[row].look)
    }

    /// The entity's component, if its kind is built on `T`.
    #[inline]
    pub fn get<T: 'static>(&self, entity: Handle) -> Option<&T> {
        let (table, row) = self.locate(entity)?;
        table.components.typed()?.get(row)
    }

    #[inline]
    pub fn get_mut<T: 'static>(&mut self, entity: Handle) -> Option<&mut T> {
        self.with_state(entity).map(|(component, _)| component)
    }

    /// The component together with the shared state, both to change.
    #[inline]
    pub fn with_state<T: 'static>(&mut self, entity: Handle) -> Option<(&mut T, &mut S)> {
        let slot = self.slot(entity)?;
        let components = self.tables[slot.table()].components.typed_mut()?;
        Some((components.get_mut(slot.row())?, &mut self.state))
    }

    #[inline]
    pub fn node(&self, entity: Handle) -> Option<&Node> {
        self.locate(entity).map(|(table, row)| &table.nodes[row])
    }

    #[inline]
    pub fn position(&self, entity: Handle) -> Option<Point> {
        self.node(entity).map(|node| node.transform.position)
    }

    #[inline]
    pub fn cell(&self, entity: Handle) -> Option<Cell> {
        self.position(entity).map(Point::cell)
    }

    pub fn facing(&self, entity: Handle) -> Option<Direction> {
        self.node(entity).map(|node| node.facing)
    }

    #[inline]
    pub fn place(&mut self, entity: Handle, at: Point) {
        self.edit_node(entity, |node| node.transform.position = at);
    }

    /// Nodes are changed through here so that the spatial index can follow.
    #[inline]
    pub fn edit_node(&mut self, entity: Handle, edit: impl FnOnce(&mut Node)) {
        if let Some((table, row)) = self.locate_mut(entity) {
            let node = &mut table.nodes[row];
            edit(node);
            let cell = node.transform.position.cell();
            self.index.relocate(entity.index, cell);
        }
    }

    pub(super) fn reindex(&mut self, entity: Handle) {
        self.edit_node(entity, |_| {});
    }

    pub fn at_index(&self, index: usize) -> Option<Handle> {
        let generation = self.slots.get(index)?.generation;
        let entity = Handle {
            index: index as u32,
            generation,
        };
        self.contains(entity).then_some(entity)
    }

    fn tables_in_turn(&self) -> impl Iterator<Item = &Table<S>> {
        self.turns.iter().map(|turn| &self.tables[turn.2 as usize])
    }

    /// Every entity, in update order.
    pub fn entities(&self) -> impl Iterator<Item = Handle> {
        self.of_kind(Kind::ENTITY, Subtypes::Included)
    }

    pub fn of_kind(&self, kind: Kind, subtypes: Subtypes) -> impl Iterator<Item = Handle> {
        self.of_kinds(move |each| match subtypes {
            Subtypes::Included => self.registry.is_a(each, kind),
            Subtypes::Excluded => each == kind,
        })
    }

    /// The entities of every kind that is wanted, in update order. It asks once for each table.
    pub fn of_kinds(&self, is_wanted: impl Fn(Kind) -> bool) -> impl Iterator<Item = Handle> {
        self.tables_in_turn()
            .filter(move |table| is_wanted(table.kind))
            .flat_map(|table| table.rows[..table.live].iter().map(|row| row.handle))
    }

    /// Every entity built on `T`, in update order.
    pub fn all<T: 'static>(&self) -> impl Iterator<Item = (Handle, &Node, &T)> {
        let typed = self
            .tables_in_turn()
            .filter_map(|table| Some((table, table.components.typed()?)));
        typed.flat_map(|(table, components)| {
            let rows = table.rows[..table.live]
                .iter()
                .zip(&table.nodes)
                .zip(components);
            rows.map(|((row, node), component)| (row.handle, node, component))
        })
    }

    /// The entities whose centres are in the cell.
    pub fn in_cell(&self, cell: Cell) -> Hits {
        self.in_cells(CellRect::sized(cell, 1, 1))
    }

    pub fn in_cells(&self, cells: CellRect) -> Hits {
        let mut hits = Hits::new();
        self.visit_cells(cells, |entity, _| hits.push(entity));
        hits.sort_unstable();
        hits
    }

    /// The entities whose centres are in the area.
    pub fn within(&self, area: &Area) -> Hits {
        let mut hits = Hits::new();
        self.visit_within(area, |entity| hits.push(entity));
        hits.sort_unstable();
        hits
    }

    /// In no particular order.
    #[inline]
    pub(super) fn visit_within(&self, area: &Area, mut visit: impl FnMut(Handle)) {
        self.visit_cells(area.cells(), |entity, position| {
            if area.contains(position) {
                visit(entity);
            }
        });
    }

    /// Shows `visit` each entity in the cells and where it is, in no particular order.
    #[inline]
    pub fn visit_cells(&self, cells: CellRect, mut visit: impl FnMut(Handle, Point)) {
        self.index.visit(cells, |index| {
            let slot = self.slots[index];
            let entity = Handle {
                index: index as u32,
                generation: slot.generation,
            };
            visit(
                entity,
                self.tables[slot.table()].nodes[slot.row()]
                    .transform
                    .position,
            );
        });
    }
}
