//! What can be placed. Entries are content: see `assets/content/palette.toml`.

use engine::content::{Content, ContentTree};
use engine::toml::Data;
use engine::{Cell, Text};
use rules::ids;
use rules::{Colour, Kinds, Thing};

/// The layer of a thing whose entry names none, or that has no entry.
const DEFAULT_LAYER: &str = "fixture";

/// What an entry places, which is also its icon and what the cursor previews.
#[derive(Clone, Debug, PartialEq)]
pub enum Placeable {
    Cell(Colour),
    Thing(Thing),
}

/// A thing's end of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Sends,
    Receives,
}

/// The fields that dragging a thing's handle sets.
#[derive(Clone, Debug, PartialEq)]
pub enum Handle {
    Reach(Text),
    /// Across, and along the way that it faces.
    Patch(Text, Text),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: Text,
    /// For a language that has no name for `id`.
    pub name: Text,
    pub makes: Placeable,
    /// The most that one floor may hold.
    pub most: Option<usize>,
    /// A thing replaces those of its own layer, and shares a cell with the rest.
    layer: Text,
    link: Option<Link>,
    handle: Option<Box<Handle>>,
}

#[derive(Clone, Debug)]
pub struct Category {
    pub id: Text,
    /// For a language that has no name for `id`.
    pub name: Text,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub struct Palette {
    pub categories: Vec<Category>,
}

impl Default for Palette {
    fn default() -> Self {
        Self::new(store::Mods::default().content(), &rules::base_kinds())
    }
}

impl Palette {
    /// The categories of `content`. Kinds that a game or a mod adds with no entry follow in one more.
    pub fn new(content: &ContentTree, kinds: &Kinds) -> Self {
        let category = |item: Content| Category {
            id: item.id().clone(),
            name: item.name().into(),
            entries: item
                .all(ids::PALETTE_ENTRY)
                .filter_map(Entry::read)
                .collect(),
        };
        let categories = content.all(ids::PALETTE_CATEGORY).map(category).collect();
        let mut palette = Self { categories };
        let added = kinds.kinds().map(|kind| kinds.id(kind));
        let unlisted =
            added.filter(|id| !id.starts_with("base:") && palette.entry_of(id).is_none());
        let entries = unlisted.map(Entry::plain).collect();
        let id = "base:palette_other".into();
        let name = "Other".into();
        palette.categories.push(Category { id, name, entries });
        palette
            .categories
            .retain(|category| !category.entries.is_empty());
        palette
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.categories
            .iter()
            .flat_map(|category| &category.entries)
    }

    fn entry_of(&self, kind: &str) -> Option<&Entry> {
        self.entries()
            .find(|entry| entry.kind().is_some_and(|each| each == kind))
    }

    pub fn layer_of(&self, kind: &str) -> &str {
        self.entry_of(kind)
            .map_or(DEFAULT_LAYER, |entry| &entry.layer)
    }

    pub fn most_of(&self, kind: &str) -> Option<usize> {
        self.entry_of(kind)?.most
    }

    pub fn link_of(&self, kind: &str) -> Option<Link> {
        self.entry_of(kind)?.link
    }

    pub fn handle_of(&self, kind: &str) -> Option<&Handle> {
        self.entry_of(kind)?.handle.as_deref()
    }

    pub fn kinds_with_link(&self, end: Link) -> std::collections::BTreeSet<&Text> {
        let entries = self.entries().filter(|entry| entry.link == Some(end));
        entries.filter_map(Entry::kind).collect()
    }
}

impl Entry {
    /// An item that says nothing of what it places is left out.
    fn read(item: Content) -> Option<Self> {
        let cell = Colour::ALL
            .into_iter()
            .find(|colour| Some(colour.name()) == item.text("cell"));
        let makes = cell.map(Placeable::Cell).or_else(|| {
            let kind = item.reference("thing").map(|thing| thing.id().as_str());
            let mut thing = Thing::new(kind.or(item.text("thing"))?, Cell::default());
            for setting in item.settings() {
                if let (Some(path), Data::Value(value)) =
                    (setting.path.strip_prefix("set."), &setting.data)
                {
                    thing.set(path, value.clone());
                }
            }
            Some(Placeable::Thing(thing))
        });
        if makes.is_none() {
            log::warn!(
                "{}",
                item.problem("thing", "a palette entry needs a `cell` or a `thing`")
            );
        }
        Some(Self {
            id: item.id().clone(),
            name: item.name().into(),
            makes: makes?,
            most: item.int("most").and_then(|most| most.try_into().ok()),
            layer: item.text("layer").unwrap_or(DEFAULT_LAYER).into(),
            link: match item.text("link") {
                Some("sends") => Some(Link::Sends),
                Some("receives") => Some(Link::Receives),
                _ => None,
            },
            handle: item
                .text("handle")
                .map(|fields| match fields.split_once(' ') {
                    Some((across, along)) => Handle::Patch(across.into(), along.trim().into()),
                    None => Handle::Reach(fields.into()),
                })
                .map(Box::new),
        })
    }

    fn plain(kind: &Text) -> Self {
        Self {
            id: kind.clone(),
            name: crate::phrase::readable(kind).into(),
            makes: Placeable::Thing(Thing::new(kind, Cell::default())),
            most: None,
            layer: DEFAULT_LAYER.into(),
            link: None,
            handle: None,
        }
    }

    pub fn kind(&self) -> Option<&Text> {
        match &self.makes {
            Placeable::Cell(_) => None,
            Placeable::Thing(thing) => Some(&thing.kind),
        }
    }
}
