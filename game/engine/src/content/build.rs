//! Builds one tree from the mods' packages, in time linear in what they say.
//!
//! All items are declared before any reference is followed, so the order of a mod's files does
//! not matter. Edits apply in load order, so the later mod wins.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::cycle::{check_acyclic, describe, find_cycle};
use super::package::{Declaration, Edit, Reference};
use super::{Content, ContentId, ContentTree, Item, Package, Place, Setting};
use crate::{Problem, Text};

/// Why a tree could not be built, and the mod to turn off.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub package: Text,
    pub problem: Problem,
}

impl Place {
    pub fn fault(&self, cause: impl std::fmt::Display) -> Fault {
        Fault {
            package: self.package.clone(),
            problem: self.problem(cause),
        }
    }
}

impl ContentTree {
    /// `packages` are in load order. Only the first may have items with no parent.
    pub fn build(packages: &[&Package]) -> Result<Self, Fault> {
        let names = Declarations::collect(packages)?;
        let mut tree = Self {
            packages: packages
                .iter()
                .map(|package| package.name.clone())
                .collect(),
            ..Self::default()
        };
        let placed = tree.place_items(&names)?;
        let known = names
            .by_id
            .iter()
            .filter_map(|(&id, &at)| Some((id.clone(), placed[at]?)));
        tree.by_id = known.collect();

        let mut drafts: Vec<EditedItem> =
            tree.items.iter().map(|_| EditedItem::default()).collect();
        let mut clock = 0;
        for package in packages {
            let find = |id: &Reference| {
                Ok(names
                    .resolve(package, id, "content")?
                    .and_then(|at| placed[at]))
            };
            for edit in &package.edits {
                apply(edit, &mut drafts, &mut clock, find)?;
            }
        }
        for (at, draft) in drafts.into_iter().enumerate() {
            tree.finish_item(at, draft);
        }
        let flagged = |kind: &Content| kind.settings().iter().any(|each| each.path == "acyclic");
        let mut kinds = tree
            .iter()
            .filter(flagged)
            .filter(|kind| kind.flag("acyclic"));
        kinds.try_for_each(check_acyclic)?;
        drop(kinds);
        Ok(tree)
    }

    /// Lays the items out depth first, and says where each declaration went. One whose parent is
    /// of an absent optional mod goes nowhere.
    fn place_items(&mut self, names: &Declarations) -> Result<Vec<Option<ContentId>>, Fault> {
        let count = names.declarations.len();
        let mut parents = vec![None; count];
        let mut children = vec![Vec::new(); count];
        let mut roots = Vec::new();
        for (at, (package, declaration)) in names.declarations.iter().enumerate() {
            match &declaration.parent {
                Some(parent) => parents[at] = names.resolve(package, parent, "parent")?,
                None if package.name == self.packages[0] => roots.push(at),
                None => {
                    let Reference { id, place } = &declaration.id;
                    return Err(
                        place.fault(format!("{id} has no `parent`, such as \"base:thing\""))
                    );
                }
            }
            if let Some(parent) = parents[at] {
                children[parent].push(at);
            }
        }
        let cycle = find_cycle(count, |at| parents[at].into_iter());
        if let Some(chain) = cycle {
            let id = |&at: &usize| &names.declarations[at].1.id;
            let latest = id(chain.iter().max().unwrap_or(&0));
            return Err(latest
                .place
                .fault(describe("parents", chain.iter().map(|at| &id(at).id))));
        }
        let mut placed = vec![None; count];
        for root in roots {
            self.place(root, None, names, &children, &mut placed);
        }
        Ok(placed)
    }

    fn place(
        &mut self,
        at: usize,
        parent: Option<ContentId>,
        names: &Declarations,
        children: &[Vec<usize>],
        placed: &mut [Option<ContentId>],
    ) {
        let declaration = names.declarations[at].1;
        let own = ContentId(self.items.len() as u32);
        let first = self.concrete.len() as u32;
        placed[at] = Some(own);
        self.concrete
            .extend((!declaration.is_abstract).then_some(own));
        self.items.push(Item {
            id: declaration.id.id.clone(),
            place: declaration.id.place.clone(),
            parent,
            is_abstract: declaration.is_abstract,
            settings: Vec::new(),
            insertions: Vec::new(),
            hosts: Vec::new(),
            end: 0,
            indices: 0..0,
        });
        for &child in &children[at] {
            self.place(child, Some(own), names, children, placed);
        }
        let end = self.items.len() as u32;
        let indices = first..self.concrete.len() as u32;
        let item = &mut self.items[own.0 as usize];
        item.end = end;
        item.indices = indices;
    }

    fn finish_item(&mut self, at: usize, draft: EditedItem) {
        let mut list: Vec<_> = draft.list.into_iter().collect();
        list.sort_unstable_by_key(|(_, (rank, _))| *rank);
        for (entry, (_, place)) in list {
            self.items[entry.0 as usize]
                .hosts
                .push(ContentId(at as u32));
            self.items[at].insertions.push((entry, place.clone()));
        }
        let mut seen = HashSet::new();
        let latest = draft
            .settings
            .into_iter()
            .rev()
            .filter(|each| seen.insert(&each.path));
        self.items[at].settings = latest.cloned().collect();
        self.items[at].settings.reverse();
    }
}

/// Every declaration, found by its id or a former one.
struct Declarations<'a> {
    declarations: Vec<(&'a Package, &'a Declaration)>,
    by_id: HashMap<&'a Text, usize>,
    loaded: HashSet<&'a str>,
}

impl<'a> Declarations<'a> {
    fn collect(packages: &[&'a Package]) -> Result<Self, Fault> {
        let own = |&package: &&'a Package| package.declarations.iter().map(move |d| (package, d));
        let mut names = Self {
            declarations: packages.iter().flat_map(own).collect(),
            by_id: HashMap::new(),
            loaded: packages
                .iter()
                .map(|package| package.name.as_str())
                .collect(),
        };
        for at in 0..names.declarations.len() {
            names.claim(&names.declarations[at].1.id, at)?;
        }
        for package in packages {
            // A chain of renames is written oldest first, so its end is the one that is known.
            let mut waiting = Vec::new();
            for rename @ (from, to) in &package.renames {
                match names.by_id.get(&to.id) {
                    Some(&at) => names.claim(from, at)?,
                    None => waiting.push(rename),
                }
            }
            for (from, to) in waiting.into_iter().rev() {
                if let Some(at) = names.resolve(package, to, "content")? {
                    names.claim(from, at)?;
                }
            }
        }
        Ok(names)
    }

    fn claim(&mut self, id: &'a Reference, at: usize) -> Result<(), Fault> {
        let Some(earlier) = self.by_id.insert(&id.id, at) else {
            return Ok(());
        };
        let Place { file, line, .. } = &self.declarations[earlier].1.id.place;
        Err(id.place.fault(format!(
            "duplicate id {}: it is already declared at {file}:{line}",
            id.id
        )))
    }

    /// `None` for content of an optional mod that is absent. `what` is for the message.
    fn resolve(&self, by: &Package, id: &Reference, what: &str) -> Result<Option<usize>, Fault> {
        if let Some(&at) = self.by_id.get(&id.id) {
            return Ok(Some(at));
        }
        let owner = id.id.split(':').next().unwrap_or_default();
        if self.loaded.contains(owner) {
            let known = self
                .declarations
                .iter()
                .map(|(_, each)| each.id.id.as_str());
            Err(id.place.fault(Problem::unknown(what, &id.id, known)))
        } else if by.optional.iter().any(|name| name == owner) {
            Ok(None)
        } else {
            Err(id.place.fault(format!(
                "missing {what} {}: no mod `{owner}` is loaded",
                id.id
            )))
        }
    }
}

/// An item's fields and list while edits are applied. The list is in order of rank.
#[derive(Default)]
struct EditedItem<'a> {
    settings: Vec<&'a Setting>,
    list: BTreeMap<ContentId, (i64, &'a Place)>,
}

fn apply<'a>(
    edit: &'a Edit,
    drafts: &mut [EditedItem<'a>],
    clock: &mut i64,
    find: impl Fn(&Reference) -> Result<Option<ContentId>, Fault>,
) -> Result<(), Fault> {
    let Some(item) = find(&edit.of)? else {
        return Ok(());
    };
    let mut next_rank = || {
        *clock += 1;
        *clock
    };
    let draft = &mut drafts[item.0 as usize];
    draft.settings.extend(&edit.settings);
    for entry in &edit.remove {
        if let Some(id) = find(entry)? {
            draft.list.remove(&id);
        }
    }
    for entry in edit.insert_first.iter().rev() {
        if let Some(id) = find(entry)? {
            draft.list.insert(id, (-next_rank(), &entry.place));
        }
    }
    for entry in &edit.insert {
        if let Some(id) = find(entry)? {
            draft.list.entry(id).or_insert((next_rank(), &entry.place));
        }
    }
    for host in &edit.insert_into {
        if let Some(id) = find(host)? {
            let list = &mut drafts[id.0 as usize].list;
            list.entry(item).or_insert((next_rank(), &host.place));
        }
    }
    Ok(())
}
