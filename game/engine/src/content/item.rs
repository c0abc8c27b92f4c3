//! One item of the tree, and the questions that systems ask of it.

use std::ops::Range;

use super::{ContentId, ContentTree, Item, Place, Setting};
use crate::toml::Data;
use crate::{Fixed, Problem, Text, Value};

#[derive(Clone, Copy)]
pub struct Content<'a> {
    tree: &'a ContentTree,
    at: ContentId,
}

impl PartialEq for Content<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl std::fmt::Debug for Content<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.id())
    }
}

impl<'a> Content<'a> {
    pub(super) fn new(tree: &'a ContentTree, at: ContentId) -> Self {
        Self { tree, at }
    }

    fn item(self) -> &'a Item {
        &self.tree.items[self.at.0 as usize]
    }

    pub fn tree(self) -> &'a ContentTree {
        self.tree
    }

    pub fn key(self) -> ContentId {
        self.at
    }

    /// `mod:name`.
    pub fn id(self) -> &'a Text {
        &self.item().id
    }

    /// Its own `name`, or else its id without the mod.
    pub fn name(self) -> &'a str {
        let own = self.settings().iter().find(|each| each.path == "name");
        let name = own.and_then(|setting| setting.data.as_value()?.as_text());
        name.unwrap_or_else(|| self.id().split_once(':').map_or("", |(_, name)| name))
    }

    /// Whether its id or name holds `search`, in any case.
    pub fn matches(self, search: &str) -> bool {
        let search = search.trim().to_lowercase();
        [self.id(), self.name()]
            .iter()
            .any(|text| text.to_lowercase().contains(&search))
    }

    pub fn icon(self) -> Option<&'a str> {
        self.text("icon")
    }

    /// Where it was declared.
    pub fn place(self) -> &'a Place {
        &self.item().place
    }

    pub fn parent(self) -> Option<Self> {
        self.item().parent.map(|parent| self.tree.get(parent))
    }

    /// Itself, then its parent, and so on to the root.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |item| item.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |at: u32| (at < self.item().end).then(|| self.tree.get(ContentId(at)));
        std::iter::successors(within(self.at.0 + 1), move |child| within(child.item().end))
    }

    /// Whether it is `kind` or lies below it. Takes constant time.
    pub fn is_a(self, kind: Content) -> bool {
        (kind.at.0..kind.item().end).contains(&self.at.0)
    }

    /// [`Self::is_a`] by id.
    pub fn is(self, kind: &str) -> bool {
        self.tree.find(kind).is_some_and(|kind| self.is_a(kind))
    }

    /// Its number among all concrete items. An abstract item, which only categorises, has none.
    pub fn index(self) -> Option<u32> {
        (!self.item().is_abstract).then_some(self.item().indices.start)
    }

    /// The indices of [`Self::concrete`].
    pub fn indices(self) -> Range<u32> {
        self.item().indices.clone()
    }

    /// The concrete items of its subtree, itself included.
    pub fn concrete(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        let Range { start, end } = self.indices();
        let ids = &self.tree.concrete[start as usize..end as usize];
        ids.iter().map(move |&id| self.tree.get(id))
    }

    /// The size of a reference that is known to be of this kind.
    pub fn bits(self) -> u32 {
        (self.indices().len() as u32).next_power_of_two().ilog2()
    }

    /// `item`'s place among [`Self::concrete`].
    pub fn offset_of(self, item: Content) -> Option<u32> {
        let index = item.index().filter(|_| item.is_a(self))?;
        Some(index - self.indices().start)
    }

    pub fn at_offset(self, offset: u32) -> Option<Self> {
        let index = self.indices().nth(offset as usize)?;
        Some(self.tree.get(self.tree.concrete[index as usize]))
    }

    /// Its insertion list, in order.
    pub fn insertions(self) -> impl Iterator<Item = Self> + Clone {
        self.insertions_with_places().map(|(item, _)| item)
    }

    /// Its insertion list, with where each entry was inserted.
    pub fn insertions_with_places(self) -> impl Iterator<Item = (Self, &'a Place)> + Clone {
        let entries = self.item().insertions.iter();
        entries.map(move |(id, place)| (self.tree.get(*id), place))
    }

    /// The entries of its insertion list that are of a kind.
    pub fn all(self, kind: &str) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let kind = self.tree.find(kind);
        let is_wanted = move |item: &Self| kind.is_some_and(|kind| item.is_a(kind));
        self.insertions().filter(is_wanted)
    }

    pub fn first(self, kind: &str) -> Option<Self> {
        self.all(kind).next()
    }

    /// The items in whose insertion lists it stands.
    pub fn inserted_into(self) -> impl Iterator<Item = Self> + Clone {
        self.item().hosts.iter().map(move |&id| self.tree.get(id))
    }

    /// The fields set on this very item, with nothing inherited.
    pub fn settings(self) -> &'a [Setting] {
        &self.item().settings
    }

    /// A field of its own, or else of its nearest ancestor that has it.
    pub fn setting(self, path: &str) -> Option<&'a Setting> {
        let mut settings = self.lineage().flat_map(Self::settings);
        settings.find(|setting| setting.path == path)
    }

    pub fn value(self, path: &str) -> Option<&'a Value> {
        self.setting(path)?.data.as_value()
    }

    pub fn text(self, path: &str) -> Option<&'a str> {
        self.value(path)?.as_text()
    }

    pub fn int(self, path: &str) -> Option<i64> {
        self.value(path)?.as_int()
    }

    pub fn number(self, path: &str) -> Option<Fixed> {
        self.value(path)?.as_number()
    }

    /// False unless it is set.
    pub fn flag(self, path: &str) -> bool {
        self.value(path) == Some(&Value::Bool(true))
    }

    /// Empty unless it is set.
    pub fn list(self, path: &str) -> &'a [Data] {
        self.setting(path)
            .map_or(&[], |setting| setting.data.as_list())
    }

    /// The item that a field names. With no `mod:`, it is of the mod that set the field.
    pub fn reference(self, path: &str) -> Option<Self> {
        let setting = self.setting(path)?;
        let id = setting.data.as_value()?.as_text()?;
        self.tree
            .find(&super::package::full_id(&setting.place.package, id))
    }

    /// A problem with a field, on the line that set it, or the item's own if none did.
    pub fn problem(self, path: &str, cause: impl std::fmt::Display) -> Problem {
        let place = self.setting(path).map_or(self.place(), |each| &each.place);
        place.problem(format!("{}: {cause}", self.id()))
    }
}
