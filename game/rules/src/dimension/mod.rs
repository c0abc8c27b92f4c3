//! Dimensions: where a floor is played, and the loaders that change it on its way in.
//!
//! A dimension has the loaders of its own insertion list and of its ancestors'. Those that are
//! mutators apply only if the player picked them. The floor's file is never changed.

mod loader;
mod mirror;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use engine::content::{Content, ContentId, ContentTree};

pub use loader::{apply_loader, check_loaders};

use crate::ids;
use crate::{Floor, Setup};

/// A dimension as it was entered, with the mutators that were picked.
#[derive(Clone, Default)]
pub struct Dimension {
    tree: Arc<ContentTree>,
    item: Option<ContentId>,
    loaders: Vec<ContentId>,
}

impl Dimension {
    /// A floor in no dimension, or in one whose mod is absent, is in `base:dimension` itself.
    pub fn enter(
        tree: &Arc<ContentTree>,
        id: Option<&str>,
        is_picked: impl Fn(Content) -> bool,
    ) -> Self {
        let item = id
            .and_then(|id| tree.find(id))
            .or(tree.find(ids::DIMENSION));
        let loaders = item.into_iter().flat_map(loaders_of);
        let loaders = loaders.filter(|&loader| !loader.is(ids::MUTATOR) || is_picked(loader));
        Self {
            tree: tree.clone(),
            item: item.map(Content::key),
            loaders: loaders.map(Content::key).collect(),
        }
    }

    pub fn item(&self) -> Option<Content<'_>> {
        self.item.map(|item| self.tree.get(item))
    }

    /// Those in effect, in the order in which they apply.
    pub fn loaders(&self) -> impl Iterator<Item = Content<'_>> {
        self.loaders.iter().map(|&loader| self.tree.get(loader))
    }

    /// The mutators in effect.
    pub fn mutators(&self) -> impl Iterator<Item = Content<'_>> {
        self.loaders().filter(|loader| loader.is(ids::MUTATOR))
    }

    /// Changes a copy of a floor, and its setup, as the loaders say.
    pub fn load(&self, floor: &mut Floor, setup: &mut Setup) {
        self.loaders()
            .for_each(|loader| apply_loader(loader, floor, setup));
    }
}

/// The ancestors' first, and each once.
fn loaders_of(dimension: Content) -> Vec<Content> {
    let lineage: Vec<_> = dimension.lineage().collect();
    let mut seen = std::collections::BTreeSet::new();
    let loaders = lineage
        .into_iter()
        .rev()
        .flat_map(|each| each.all(ids::LOADER));
    loaders.filter(|loader| seen.insert(loader.key())).collect()
}
