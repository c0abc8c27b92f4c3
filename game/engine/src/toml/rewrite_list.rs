//! Rewrites a list, matching each new entry to the old one that it continues.
//!
//! A comment at the end of an entry's line goes wherever the entry goes; one on a line of its own
//! outlives the entry below it.

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::{Array, Value as Toml};

use super::data::Data;
use super::rewrite::{patch_value, raw};

/// For each new entry, the old one that it continues: its origin, else an equal one, else the
/// one that stood in its place. No old entry is used twice.
pub(super) fn pair(old: &[Data], new: &[Data]) -> Vec<Option<usize>> {
    let mut free = vec![true; old.len()];
    let mut claim = |at: usize| free.get_mut(at).is_some_and(std::mem::take).then_some(at);
    let origin = |entry: &Data| entry.as_table()?.origin;
    let mut pairs: Vec<_> = new.iter().map(|entry| claim(origin(entry)?)).collect();
    if old.iter().any(|entry| origin(entry).is_some()) {
        return pairs;
    }
    let mut equals = BTreeMap::<String, Vec<usize>>::new();
    for (at, entry) in old.iter().enumerate().rev() {
        equals.entry(entry.to_string()).or_default().push(at);
    }
    for (pair, entry) in pairs.iter_mut().zip(new) {
        *pair = pair.or_else(|| claim(equals.get_mut(&entry.to_string())?.pop()?));
    }
    for (at, pair) in pairs.iter_mut().enumerate() {
        *pair = pair.or_else(|| claim(at));
    }
    pairs
}

/// A list entry with the text around it.
struct Line {
    /// From the line break before it, or just its spaces if it shares a line.
    above: String,
    value: Toml,
    /// The rest of its line, after the comma.
    after: String,
}

/// Splits the text between two entries into what ends one line and what leads to the next.
fn split_gap(gap: &str) -> (String, String) {
    let (after, above) = gap.split_at(gap.find('\n').unwrap_or(0));
    (after.into(), above.into())
}

pub(super) fn patch_list(list: &mut Array, old: &[Data], new: &[Data]) {
    let mut gaps: Vec<String> = list
        .iter()
        .map(|v| raw(v.decor().prefix()).into())
        .collect();
    let last_suffix = list.iter().last().map(|value| raw(value.decor().suffix()));
    gaps.push(format!(
        "{}{}",
        last_suffix.unwrap_or_default(),
        raw(Some(list.trailing()))
    ));
    let indent = gaps[0].rsplit_once('\n').map(|(_, indent)| indent);
    let new_above = indent.map_or(" ".into(), |indent| match list.is_empty() {
        true => "\n  ".into(),
        false => format!("\n{indent}"),
    });

    let (opening, mut above) = split_gap(&gaps[0]);
    let mut before = Vec::new();
    for (value, gap) in list.iter().zip(&gaps[1..]) {
        let (after, next) = split_gap(gap);
        let above = std::mem::replace(&mut above, next);
        let value = value.clone();
        before.push(Line {
            above,
            value,
            after,
        });
    }
    let pairs = pair(old, new);
    let closing = keep_orphaned_comments(&mut before, &pairs) + &above;

    list.clear();
    let mut after = opening;
    for (entry, from) in new.iter().zip(pairs) {
        let kept = from.and_then(|at| Some((before.get(at)?, &old[at])));
        let (mut value, above, next) = match kept {
            Some((line, was)) => {
                let mut value = line.value.clone();
                patch_value(&mut value, Some(was), entry);
                (value, line.above.as_str(), line.after.as_str())
            }
            None => (entry.inline(), new_above.as_str(), ""),
        };
        let gap = match from == Some(list.len()) && !after.contains('#') {
            true => above.into(),
            false => join_gap(&after, above, &new_above, list.is_empty()),
        };
        value = value.decorated(gap, "");
        list.push_formatted(value);
        after = next.into();
    }
    let line_break = if after.contains('#') && !closing.starts_with('\n') {
        "\n"
    } else {
        ""
    };
    list.set_trailing(format!("{after}{line_break}{closing}"));
}

/// The text before an entry. A comment in `after` must not swallow the entry.
fn join_gap(after: &str, above: &str, usual: &str, first: bool) -> String {
    match (above.starts_with('\n'), after.contains('#')) {
        (true, _) => format!("{after}{above}"),
        (false, true) => format!("{after}\n{}", usual.trim_start_matches('\n')),
        (false, false) if first => String::new(),
        (false, false) => " ".into(),
    }
}

/// Gives the whole-line comments above dropped entries to the next that stays, and returns those
/// that have none after them.
fn keep_orphaned_comments(lines: &mut [Line], pairs: &[Option<usize>]) -> String {
    let kept: BTreeSet<_> = pairs.iter().flatten().collect();
    let mut orphans = String::new();
    for (at, line) in lines.iter_mut().enumerate() {
        if !kept.contains(&at) {
            orphans += line.above.trim_end();
        } else if !orphans.is_empty() && line.above.starts_with('\n') {
            line.above.insert_str(0, &std::mem::take(&mut orphans));
        }
    }
    if lines
        .last()
        .is_some_and(|line| !line.above.starts_with('\n'))
        && !orphans.is_empty()
    {
        orphans.push('\n');
    }
    orphans
}
