//! Finds parents and insertions that lead back to themselves, or run too deep to follow.

use super::{Content, ContentId, Fault, Place};
use crate::Text;

/// Fields are inherited by walking up, and the systems that follow insertions recurse.
const MAX_DEPTH: usize = 256;

/// Refuses items of a kind that lie in their own insertion lists, however indirectly, and blames
/// the last mod that added a link.
pub(super) fn check_acyclic(kind: Content) -> Result<(), Fault> {
    let tree = kind.tree();
    let first = kind.key().0;
    let item = |at: usize| tree.get(ContentId(first + at as u32));
    let links = |at| {
        let entries = item(at).insertions().filter(|entry| entry.is_a(kind));
        entries.map(|entry| (entry.key().0 - first) as usize)
    };
    let count = (tree.items[first as usize].end - first) as usize;
    let Some(chain) = find_cycle(count, links) else {
        return Ok(());
    };
    let place_of = |pair: &[usize]| {
        let mut entries = item(pair[0]).insertions_with_places();
        entries
            .find(|(entry, _)| *entry == item(pair[1]))
            .map(|(_, place)| place)
    };
    let load_order = |place: &&Place| tree.packages.iter().position(|p| *p == place.package);
    let latest = chain.windows(2).filter_map(place_of).max_by_key(load_order);
    let cause = describe(kind.name(), chain.iter().map(|&at| item(at).id()));
    Err(latest.unwrap_or(kind.place()).fault(cause))
}

pub(super) fn describe<'a>(what: &str, chain: impl Iterator<Item = &'a Text>) -> String {
    let ids: Vec<_> = chain.map(Text::as_str).collect();
    match ids.first() == ids.last() {
        true => format!("a cycle of {}: {}", what.to_lowercase(), ids.join(" → ")),
        false => format!(
            "{} nest over the limit of {MAX_DEPTH} deep at {}",
            what.to_lowercase(),
            ids[0]
        ),
    }
}

/// A chain of links that returns to its start, or else the first link of one that is too deep.
pub(super) fn find_cycle<I: Iterator<Item = usize>>(
    count: usize,
    links: impl Fn(usize) -> I,
) -> Option<Vec<usize>> {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        New,
        OnPath,
        Depth(usize),
    }
    let mut marks = vec![Mark::New; count];
    for start in 0..count {
        let mut path = Vec::new();
        if marks[start] == Mark::New {
            marks[start] = Mark::OnPath;
            path.push((start, links(start).peekable(), 0));
        }
        while let Some((at, onward, depth)) = path.last_mut() {
            match onward.peek().map(|&next| (next, marks[next])) {
                None => {
                    marks[*at] = Mark::Depth(*depth);
                    path.pop();
                }
                Some((next, Mark::Depth(MAX_DEPTH..))) => return Some(vec![*at, next]),
                Some((_, Mark::Depth(below))) => {
                    *depth = (below + 1).max(*depth);
                    onward.next();
                }
                Some((next, Mark::OnPath)) => {
                    let ring = path.iter().map(|step| step.0).skip_while(|&at| at != next);
                    return Some(ring.chain([next]).collect());
                }
                Some((next, Mark::New)) => {
                    marks[next] = Mark::OnPath;
                    path.push((next, links(next).peekable(), 0));
                }
            }
        }
    }
    None
}
