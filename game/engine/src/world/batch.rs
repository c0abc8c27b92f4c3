//! The contiguous path: kinds whose entities need nothing but themselves and the shared state.
//!
//! Such a kind is handed whole runs of its table, and no handle is ever looked up. All that an
//! entity can do to the world from there is to leave, by giving a [`Fate`].

use std::ops::Range;

use super::groups::GroupCounts;
use super::table::{Life, Row, Table};
use super::{Behaviour, Group, Groups, Node, Removal, Shared, World};
use crate::Handle;

/// What becomes of an entity after its step in a [`Batch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Stay,
    /// It leaves every group, until something puts it back in one.
    Sleep,
    /// It is removed, as with [`Removal::Pool`].
    Pool,
}

/// Entities of one kind that lie side by side, and are all due for an update.
pub struct Batch<'a, T> {
    components: &'a mut [T],
    nodes: &'a mut [Node],
    departures: Departures<'a>,
}

/// What it takes to note that an entity of a batch has left.
struct Departures<'a> {
    rows: &'a mut [Row],
    running: &'a mut GroupCounts,
    removals: &'a mut Vec<(Handle, Removal, u32)>,
    table: u32,
}

impl<T> Batch<'_, T> {
    /// Steps each entity in turn, in one loop with `step` inlined.
    #[inline]
    pub fn for_each(self, mut step: impl FnMut(&mut T, &mut Node) -> Fate) {
        let mut departures = self.departures;
        for (row, (component, node)) in self.components.iter_mut().zip(self.nodes).enumerate() {
            let fate = step(component, node);
            if fate != Fate::Stay {
                departures.note(row, fate);
            }
        }
    }
}

impl Departures<'_> {
    #[cold]
    fn note(&mut self, row: usize, fate: Fate) {
        let row = &mut self.rows[row];
        self.running.remove(row.groups);
        if fate == Fate::Sleep {
            row.groups = Groups::NONE;
        } else {
            row.life = Life::Leaving;
            self.removals.push((row.handle, Removal::Pool, self.table));
        }
    }
}

impl<S: Shared> Table<S> {
    /// The first unbroken run of `group`'s members from `from` on. Usually it is the whole table.
    #[inline]
    fn next_run(
        &self,
        from: usize,
        group: Group,
        is_member: impl Fn(&Row) -> bool,
    ) -> Option<Range<usize>> {
        if self.running.of(group) == self.live {
            return (from < self.live).then_some(from..self.live);
        }
        let rows = &self.rows[..self.live];
        let start = from + rows[from..].iter().position(&is_member)?;
        let length = rows[start..].iter().take_while(|row| is_member(row));
        Some(start..start + length.count())
    }
}

impl<S: Shared> World<S> {
    pub(super) fn advance_table<T: Behaviour<S>>(&mut self, number: usize) {
        let table = &mut self.tables[number];
        let is_due = |row: &Row| row.runs_in(Group::Updateable);
        let mut from = 0;
        while let Some(run) = table.next_run(from, Group::Updateable, is_due)
            && let Some(components) = table.components.typed_mut::<T>()
        {
            from = run.end;
            let batch = Batch {
                components: &mut components[run.clone()],
                nodes: &mut table.nodes[run.clone()],
                departures: Departures {
                    rows: &mut table.rows[run.clone()],
                    running: &mut table.running,
                    removals: &mut self.pending.removals,
                    table: number as u32,
                },
            };
            T::advance(batch, &self.state);
            if T::INDEXED {
                for (row, node) in table.rows[run.clone()].iter().zip(&table.nodes[run]) {
                    let cell = node.transform.position.cell();
                    self.index.relocate(row.handle.index, cell);
                }
            }
        }
    }

    pub(super) fn render_runs<T: Behaviour<S>>(
        &self,
        table: &Table<S>,
        canvas: &mut S::Canvas<'_>,
    ) {
        let mut from = 0;
        while let Some(run) = table.next_run(from, Group::Renderable, Row::is_drawn)
            && let Some(components) = table.components.typed::<T>()
        {
            from = run.end;
            let nodes = &table.nodes[run.clone()];
            T::render_batch(&components[run], nodes, &self.state, canvas);
        }
        if table.scripted {
            self.render_rows(table, canvas, |_, _, _| {});
        }
    }
}
