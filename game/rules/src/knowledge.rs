//! The knowledge tree. A node's insertion list holds its predecessors, its requirements, and
//! whatever else it unlocks. Content that no node holds is never locked.
//!
//! A node that has been earned stays earned, whatever later happens to the tree.

use engine::Text;
use engine::content::{Content, ContentTree};

use crate::ids;
use crate::{Progress, Query};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knowledge<'a>(pub Content<'a>);

/// An amount of one tracker. Its list holds the tracker, and the content to filter by.
#[derive(Clone, Copy)]
pub struct Requirement<'a>(pub Content<'a>);

impl<'a> Knowledge<'a> {
    pub fn all(tree: &'a ContentTree) -> impl Iterator<Item = Self> {
        tree.all(ids::KNOWLEDGE).map(Self)
    }

    pub fn predecessors(self) -> impl Iterator<Item = Self> {
        self.0.all(ids::KNOWLEDGE).map(Self)
    }

    pub fn requirements(self) -> impl Iterator<Item = Requirement<'a>> {
        self.0.all(ids::REQUIREMENT).map(Requirement)
    }

    pub fn unlocks(self) -> impl Iterator<Item = Content<'a>> {
        self.0
            .insertions()
            .filter(|item| !item.is(ids::KNOWLEDGE) && !item.is(ids::REQUIREMENT))
    }

    pub fn is_earned(self, progress: &Progress) -> bool {
        progress.unlocked.contains(self.0.id())
    }

    /// Whether all its predecessors are earned.
    pub fn is_in_reach(self, progress: &Progress) -> bool {
        self.predecessors().all(|node| node.is_earned(progress))
    }

    /// The node that has yet to be earned for `item` to be used, if it is locked.
    pub fn lock_on(item: Content<'a>, progress: &Progress) -> Option<Self> {
        let mut nodes = item
            .inserted_into()
            .filter(|host| host.is(ids::KNOWLEDGE))
            .map(Self);
        let is_open = nodes.clone().any(|node| node.is_earned(progress));
        nodes.next().filter(|_| !is_open)
    }

    /// Earns every node that can be earned, and returns those.
    pub fn advance(tree: &'a ContentTree, progress: &mut Progress) -> Vec<Self> {
        for (former, item) in tree.renames() {
            if progress.unlocked.contains(former) {
                progress.unlocked.insert(item.id().clone());
            }
        }
        let mut earned = Vec::new();
        let mut waiting: Vec<_> = Self::all(tree).collect();
        waiting.reverse();
        while let Some(node) = waiting.pop() {
            if !node.is_earned(progress)
                && node.is_in_reach(progress)
                && node
                    .requirements()
                    .all(|each| each.reached(progress) >= each.amount())
            {
                progress.unlocked.insert(node.0.id().clone());
                earned.push(node);
                waiting.extend(
                    node.0
                        .inserted_into()
                        .filter(|host| host.is(ids::KNOWLEDGE))
                        .map(Self),
                );
            }
        }
        earned
    }
}

impl<'a> Requirement<'a> {
    pub fn tracker(self) -> Option<Content<'a>> {
        self.0.first(ids::TRACKER)
    }

    pub fn filter(self) -> impl Iterator<Item = Content<'a>> {
        self.0.insertions().filter(|item| !item.is(ids::TRACKER))
    }

    pub fn amount(self) -> u64 {
        self.0
            .int("amount")
            .map_or(1, |amount| amount.max(1) as u64)
    }

    /// Whether it counts different floors, so that playing one again adds nothing.
    pub fn counts_floors(self) -> bool {
        self.0.flag("floors")
    }

    /// How much of [`Self::amount`] the player has.
    pub fn reached(self, progress: &Progress) -> u64 {
        let filter: Vec<Text> = self.filter().map(|item| item.id().clone()).collect();
        let count = if self.counts_floors() {
            Query::floors
        } else {
            Query::total
        };
        let query = self.tracker().map(|tracker| Query {
            tracker,
            filter: &filter,
        });
        query
            .map_or(0, |query| count(query, progress))
            .min(self.amount())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::base_setup;

    const NODES: &str = "content = [
        { id = 'prize', parent = 'base:mutator' },
        { id = 'second', parent = 'base:knowledge', insertions = ['first', 'prize'] },
        { id = 'first', parent = 'base:knowledge', insertions = ['two_floors'] },
        { id = 'two_floors', parent = 'base:requirement', insertions = ['base:gates', 'base:kelp'], amount = 2, floors = true },
    ]";

    #[test]
    fn a_node_unlocks_its_content_once_its_predecessors_and_requirements_are_met() {
        let tree = base_setup(NODES).content;
        let mut progress = Progress::default();
        let prize = tree.need("test:prize").unwrap();
        let mut win = |dimension: &str, floor| {
            let context = vec![dimension.into(), Query::floor_id("game", floor)];
            progress
                .trackers
                .entry("base:gates".into())
                .or_default()
                .insert(context, 9);
            Knowledge::advance(&tree, &mut progress);
            Knowledge::lock_on(prize, &progress).map(|node| node.0.id().to_string())
        };
        assert_eq!(win("base:kelp", "a").unwrap(), "test:second");
        assert_eq!(win("base:abyss", "b").unwrap(), "test:second");
        assert_eq!(win("base:kelp", "c"), None);
    }

    #[test]
    fn the_base_tree_has_25_nodes_and_locks_nothing_that_the_editor_or_the_main_path_needs() {
        let tree = base_setup("").content;
        assert!(Knowledge::all(&tree).count() >= 25);
        for node in Knowledge::all(&tree) {
            let needed = ["base:thing", "base:palette_entry", "base:reality"];
            assert!(
                node.unlocks()
                    .all(|item| !needed.iter().any(|kind| item.is(kind))),
                "{node:?}"
            );
            assert!(
                node.requirements().all(|each| each.tracker().is_some()),
                "{node:?}"
            );
        }
        assert_eq!(Knowledge::advance(&tree, &mut Progress::default()), []);
    }
}
