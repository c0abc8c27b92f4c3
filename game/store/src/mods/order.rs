//! The one order in which a set of mods loads: the base first, each mod after those that it
//! depends on or can use, and otherwise by name. Where they were found plays no part.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use engine::Problem;
use engine::content::Fault;

use super::manifest::{Relation, RelationKind};
use super::{Manifest, Mod};
use crate::location::MANIFEST;

type ByName<'a> = BTreeMap<&'a str, &'a Arc<Mod>>;

pub(super) fn load_order(mods: &[Arc<Mod>]) -> Result<Vec<Arc<Mod>>, Fault> {
    let mut by_name = ByName::new();
    for each in mods.iter().rev() {
        if let Some(problem) = each.problem() {
            return Err(Fault {
                package: each.name().clone(),
                problem: problem.clone(),
            });
        }
        if let Some(later) = by_name.insert(each.name(), each) {
            let cause = format!("duplicate name: the mod at {} has it too", each.root());
            return Err(fault(later, None, cause));
        }
    }
    let mut waiting_on = BTreeMap::new();
    let mut dependents = BTreeMap::<&str, Vec<&str>>::new();
    for (&name, each) in &by_name {
        relations(each).try_for_each(|relation| check(each, relation, &by_name))?;
        for relation in predecessors(each, &by_name) {
            dependents.entry(&relation.name).or_default().push(name);
        }
        waiting_on.insert(name, predecessors(each, &by_name).count());
    }
    let rank = |name| (name != "base", name);
    let free = waiting_on.iter().filter(|(_, count)| **count == 0);
    let mut ready: BTreeSet<_> = free.map(|(&name, _)| rank(name)).collect();
    let mut order = Vec::new();
    while let Some((_, name)) = ready.pop_first() {
        order.push(by_name[name].clone());
        waiting_on.remove(name);
        for &dependent in dependents.get(name).into_iter().flatten() {
            if *waiting_on
                .entry(dependent)
                .and_modify(|count| *count -= 1)
                .or_default()
                == 0
            {
                ready.insert(rank(dependent));
            }
        }
    }
    by_name.retain(|name, _| waiting_on.contains_key(name));
    cycle_among(&by_name).map_or(Ok(order), Err)
}

fn relations(of: &Mod) -> impl Iterator<Item = &Relation> {
    of.manifest().into_iter().flat_map(|all| &all.relations)
}

fn predecessors<'a>(of: &'a Mod, among: &ByName) -> impl Iterator<Item = &'a Relation> {
    relations(of)
        .filter(|each| each.tie != RelationKind::Conflicts && among.contains_key(&*each.name))
}

fn fault(of: &Mod, relation: Option<&Relation>, cause: String) -> Fault {
    let file = of
        .root()
        .join(MANIFEST)
        .unwrap_or_else(|_| of.root().clone());
    let problem = Problem::new(cause).in_file(file);
    Fault {
        package: of.name().clone(),
        problem: problem.on_line(relation.map(|each| each.line)),
    }
}

fn check(of: &Mod, relation: &Relation, among: &ByName) -> Result<(), Fault> {
    let found = among.get(relation.name.as_str());
    let cause = objection(relation, found.and_then(|other| other.manifest()));
    cause.map_or(Ok(()), |cause| Err(fault(of, Some(relation), cause)))
}

/// Why a relation does not hold, given the mod of its name that is on.
pub(super) fn objection(relation: &Relation, found: Option<&Manifest>) -> Option<String> {
    let Relation { name, versions, .. } = relation;
    Some(match (relation.tie, found.map(|other| &other.version)) {
        (RelationKind::Depends, None) => format!(
            "missing dependency: it needs `{name}` {versions}, which is not installed or is off"
        ),
        (RelationKind::Depends | RelationKind::Optional, Some(version))
            if !relation.matches(version) =>
        {
            format!("it needs `{name}` {versions}, but version {version} is installed")
        }
        (RelationKind::Conflicts, Some(version)) if relation.matches(version) => {
            format!("it conflicts with `{name}` {version}")
        }
        _ => return None,
    })
}

/// Every mod that is `stuck` waits on another, so following them must come round.
fn cycle_among(stuck: &ByName) -> Option<Fault> {
    let mut path: Vec<&str> = Vec::new();
    let mut at = *stuck.values().next()?;
    loop {
        path.push(at.name());
        let next = predecessors(at, stuck).next()?;
        if let Some(start) = path.iter().position(|name| *name == next.name) {
            let ring = path[start..].join(" → ");
            return Some(fault(
                at,
                Some(next),
                format!("a cycle of dependencies: {ring} → {}", next.name),
            ));
        }
        at = stuck[next.name.as_str()];
    }
}
