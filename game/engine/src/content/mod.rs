//! The content tree: everything that a game offers, from every mod, in one hierarchy.
//!
//! Items are stored depth first, so each subtree is one range, both of items and of the indices
//! that concrete items have. Those numbers depend on the mods loaded and never reach a file.

mod build;
mod cycle;
mod item;
mod kinds;
mod pack;
mod package;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub use build::Fault;
pub use item::Content;
pub use pack::{Packer, Unpacker};
pub use package::Package;

use crate::toml::Data;
use crate::{Problem, Text};

/// An item of one tree, for keeping. It means nothing to another tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ContentId(u32);

/// Where something was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The mod's name.
    pub package: Text,
    pub file: Text,
    pub line: usize,
}

impl Place {
    pub fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        Problem::new(cause).in_file(&self.file).on_line(self.line)
    }
}

/// One field of an item, with the mod that set it last.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub path: Text,
    pub data: Data,
    pub place: Place,
}

#[derive(Clone, Debug)]
struct Item {
    id: Text,
    place: Place,
    parent: Option<ContentId>,
    is_abstract: bool,
    settings: Vec<Setting>,
    insertions: Vec<(ContentId, Place)>,
    hosts: Vec<ContentId>,
    /// One past the last item of its subtree.
    end: u32,
    /// The indices of the concrete items of its subtree, itself first.
    indices: std::ops::Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct ContentTree {
    items: Vec<Item>,
    concrete: Vec<ContentId>,
    /// Former ids too.
    by_id: HashMap<Text, ContentId>,
    packages: Vec<Text>,
}

impl ContentTree {
    pub fn get(&self, id: ContentId) -> Content<'_> {
        Content::new(self, id)
    }

    /// The item called `mod:name`, now or before a rename.
    pub fn find(&self, id: &str) -> Option<Content<'_>> {
        self.by_id.get(id).map(|&id| self.get(id))
    }

    /// Like [`Self::find`], with a suggestion where there is no such item.
    pub fn need(&self, id: &str) -> Result<Content<'_>, Problem> {
        let unknown =
            || Problem::unknown("content", id, self.iter().map(|item| item.id().as_str()));
        self.find(id).ok_or_else(unknown)
    }

    /// Every item, abstract ones too, depth first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Content<'_>> + Clone {
        (0..self.items.len() as u32).map(|at| self.get(ContentId(at)))
    }

    /// The concrete items of a kind. A kind that is not there has none.
    pub fn all(&self, kind: &str) -> impl Iterator<Item = Content<'_>> + Clone + use<'_> {
        self.find(kind).into_iter().flat_map(Content::concrete)
    }

    /// Each former id with the item that it now means, in order of id.
    pub fn renames(&self) -> Vec<(&Text, Content<'_>)> {
        let all = self.by_id.iter().map(|(id, &item)| (id, self.get(item)));
        let mut renames: Vec<_> = all.filter(|(id, item)| *id != item.id()).collect();
        renames.sort_by_key(|(id, _)| *id);
        renames
    }

    /// The names of the mods that it was built from, in load order.
    pub fn packages(&self) -> &[Text] {
        &self.packages
    }

    /// Whether `id` belongs to a mod that is not loaded, and so is to be kept as a placeholder.
    pub fn is_absent(&self, id: &str) -> bool {
        let is_loaded = |package| self.packages.iter().any(|name| name == package);
        let is_unknown = !self.items.is_empty() && self.find(id).is_none();
        is_unknown && id.split_once(':').is_some_and(|(name, _)| !is_loaded(name))
    }
}
