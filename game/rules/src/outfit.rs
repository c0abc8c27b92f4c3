//! What a diver wears: a species, optional parts, and a choice for each thing that can be changed.
//!
//! It holds only ids, so what belongs to an absent mod is kept, and ignored until the mod returns.
//! The rules never read it.

use std::collections::BTreeMap;

use crate::ids;
use engine::content::{Content, ContentTree};
use engine::{Text, Value};

const WORN: &str = "worn";
/// One part may hang on many, so a few lists can describe a vast body. The rest is left off.
const MOST_PARTS: usize = 96;

/// Settings by part and then by option, as [`Progress::outfit`](crate::Progress::outfit) saves them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outfit(pub BTreeMap<Text, BTreeMap<Text, Value>>);

/// A body part in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fitted<'a> {
    pub part: Content<'a>,
    /// What it is attached to, as an earlier place in the same list.
    pub parent: Option<usize>,
    pub depth: usize,
    pub is_optional: bool,
    pub is_worn: bool,
}

/// The concrete entries of a kind in an item's list, then in those of the items that it extends.
fn listed<'a>(item: Content<'a>, kind: &'static str) -> impl Iterator<Item = Content<'a>> {
    let entries = item.lineage().flat_map(move |each| each.all(kind));
    entries.filter(|entry| entry.index().is_some())
}

impl Outfit {
    /// The one chosen, or else the first that there is.
    pub fn species<'a>(&self, tree: &'a ContentTree) -> Option<Content<'a>> {
        let chosen = self.get(ids::SPECIES, WORN).and_then(Value::as_text);
        let mut all = tree.all(ids::SPECIES);
        let found = all
            .clone()
            .find(|species| Some(species.id().as_str()) == chosen);
        found
            .or_else(|| tree.find(ids::SPECIES)?.reference("default"))
            .or_else(|| all.next())
    }

    pub fn set_species(&mut self, species: Content) {
        self.set(ids::SPECIES, WORN, Some(Value::Text(species.id().clone())));
    }

    /// The species' parts, each followed by what is attached to it. An optional part that is not
    /// worn is listed, but what would hang on it is not.
    pub fn parts<'a>(&self, tree: &'a ContentTree) -> Vec<Fitted<'a>> {
        let mut parts = Vec::new();
        if let Some(species) = self.species(tree) {
            self.fit(species, None, &mut parts);
        }
        parts
    }

    fn fit<'a>(&self, host: Content<'a>, parent: Option<usize>, parts: &mut Vec<Fitted<'a>>) {
        for part in listed(host, ids::BODY_PART) {
            if parts.len() == MOST_PARTS {
                return;
            }
            let is_optional = part.flag("optional");
            let is_worn = !is_optional || self.get(part.id(), WORN) == Some(&Value::Bool(true));
            let depth = parent.map_or(0, |parent| parts[parent].depth + 1);
            parts.push(Fitted {
                part,
                parent,
                depth,
                is_optional,
                is_worn,
            });
            if is_worn {
                self.fit(part, Some(parts.len() - 1), parts);
            }
        }
    }

    pub fn wear(&mut self, part: Content, is_worn: bool) {
        self.set(part.id(), WORN, is_worn.then_some(Value::Bool(true)));
    }

    /// What can be changed on a part.
    pub fn options(part: Content<'_>) -> impl Iterator<Item = Content<'_>> {
        listed(part, ids::CUSTOMISATION)
    }

    /// What an option can be set to.
    pub fn choices(option: Content<'_>) -> impl Iterator<Item = Content<'_>> {
        listed(option, ids::CHOICE)
    }

    /// The choice made on this very part.
    pub fn own<'a>(&self, part: Content<'a>, option: Content<'a>) -> Option<Content<'a>> {
        let id = self.get(part.id(), option.id())?.as_text()?;
        let choice = part.tree().find(id)?;
        Self::choices(option).find(|offered| *offered == choice)
    }

    /// The choice that holds for `parts[index]`: its own, or else that of the nearest part that it
    /// hangs from, or else the option's default.
    pub fn chosen<'a>(
        &self,
        parts: &[Fitted<'a>],
        index: usize,
        option: Content<'a>,
    ) -> Option<Content<'a>> {
        let mut chain = std::iter::successors(parts.get(index), |fitted| parts.get(fitted.parent?));
        let made = chain.find_map(|fitted| self.own(fitted.part, option));
        made.or_else(|| option.reference("default"))
    }

    /// With `None`, the part goes back to following the one that it hangs from.
    pub fn choose(&mut self, part: Content, option: Content, choice: Option<Content>) {
        self.set(
            part.id(),
            option.id(),
            choice.map(|choice| Value::Text(choice.id().clone())),
        );
    }

    fn get(&self, part: &str, key: &str) -> Option<&Value> {
        self.0.get(part)?.get(key)
    }

    fn set(&mut self, part: &str, key: &str, value: Option<Value>) {
        let settings = self.0.entry(part.into()).or_default();
        match value {
            Some(value) => settings.insert(key.into(), value),
            None => settings.remove(key),
        };
        self.0.retain(|_, settings| !settings.is_empty());
    }
}
