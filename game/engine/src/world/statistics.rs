//! What a world holds, in numbers, for the debugging overlay and for memory budgets.

use super::{Group, Kind, Shared, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KindStatistics {
    pub kind: Kind,
    pub order: u8,
    pub live: usize,
    pub pooled: usize,
    /// The memory reserved for its components.
    pub bytes: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// In update order.
    pub kinds: Vec<KindStatistics>,
    /// How many entities run in each of [`Group::ALL`].
    pub groups: [usize; 3],
    pub tasks: usize,
    /// On the last tick.
    pub tasks_run: usize,
    pub subscriptions: usize,
}

impl<S: Shared> World<S> {
    /// How many entities the next tick will update or remove, and one more if any will join.
    pub fn busy_entities(&self) -> usize {
        let updating = self
            .tables
            .iter()
            .map(|table| table.running.of(Group::Updateable));
        updating.sum::<usize>() + self.pending.removals.len() + usize::from(self.pending.joins)
    }

    pub fn statistics(&self) -> Statistics {
        let tables = || self.turns.iter().map(|turn| &self.tables[turn.2 as usize]);
        let kinds = tables().map(|table| KindStatistics {
            kind: table.kind,
            order: table.order,
            live: table.live,
            pooled: table.rows.len() - table.live,
            bytes: table.bytes(),
        });
        Statistics {
            kinds: kinds.collect(),
            groups: Group::ALL.map(|group| tables().map(|table| table.running.of(group)).sum()),
            tasks: self.scheduler.len(),
            tasks_run: self.trace.tasks_run,
            subscriptions: self.events.subscriptions(),
        }
    }
}
