//! Writes new data over an author's text, touching only what differs.
//!
//! The caller gives what the text meant and what it should mean. A key in neither is unknown to
//! the caller and stays.

use std::collections::BTreeMap;

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, RawString, TableLike, Value as Toml};

use super::data::{Data, Table, insert};
use super::rewrite_list::{pair, patch_list};
use crate::Problem;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// `text`, which means `old`, changed to mean `new`. If the two are equal no byte changes. For a
/// new file, pass empty text and an empty table.
pub fn rewrite(text: &str, old: &Table, new: &Table) -> Result<String, Problem> {
    if old == new {
        return Ok(text.into());
    }
    let plain = text
        .trim_start_matches(BYTE_ORDER_MARK)
        .replace("\r\n", "\n");
    let mut document: DocumentMut = plain.parse().map_err(Problem::new)?;
    // Comments in a file with no keys would otherwise sink below the first that is added.
    let mut written = String::new();
    if document.is_empty() && !plain.is_empty() {
        written = format!("{}\n", plain.trim_end());
        document.set_trailing("");
    }
    patch_table(document.as_table_mut(), old, new, Data::headed);
    written += &document.to_string();
    if text.contains("\r\n") {
        written = written.replace('\n', "\r\n");
    }
    if text.starts_with(BYTE_ORDER_MARK) {
        written.insert(0, BYTE_ORDER_MARK);
    }
    Ok(written)
}

/// How data that is new to the file is spelled, which depends on the table that receives it.
type Spelling = fn(&Data) -> Item;

fn inline_item(data: &Data) -> Item {
    Item::Value(data.inline())
}

fn by_path(table: &Table) -> BTreeMap<&str, &Data> {
    let entries = table.entries.iter();
    entries.map(|(path, data)| (path.as_str(), data)).collect()
}

fn patch_table(table: &mut dyn TableLike, old: &Table, new: &Table, spell: Spelling) {
    let before = by_path(old);
    let after = by_path(new);
    for (path, data) in before.iter().filter(|(path, _)| !after.contains_key(*path)) {
        remove(table, path, data);
    }
    for (path, data) in &new.entries {
        let was = before.get(path.as_str()).copied();
        if was != Some(data) {
            match find(table, path) {
                Some(item) => patch_item(item, was, data, spell),
                None => insert(table, path, spell(data)),
            }
        }
    }
}

fn find<'a>(table: &'a mut dyn TableLike, path: &str) -> Option<&'a mut Item> {
    if table.contains_key(path) {
        return table.get_mut(path);
    }
    let (head, rest) = path.split_once('.')?;
    find(table.get_mut(head)?.as_table_like_mut()?, rest)
}

/// Also removes the tables along the path that this leaves empty.
fn remove(table: &mut dyn TableLike, path: &str, was: &Data) {
    let (head, rest) = match path.split_once('.') {
        Some((head, rest)) if !table.contains_key(path) => (head, Some(rest)),
        _ => (path, None),
    };
    if let Some(inner) = table.get_mut(head).and_then(Item::as_table_like_mut) {
        match (rest, was) {
            (Some(rest), _) => remove(inner, rest, was),
            (None, Data::Table(was)) => patch_table(inner, was, &Table::default(), inline_item),
            (None, _) => inner.clear(),
        }
        if !inner.is_empty() {
            return;
        }
    }
    hand_down_comments(table, head);
    table.remove(head);
}

/// Moves the comments above a key that is about to go onto the key after it.
fn hand_down_comments(table: &mut dyn TableLike, key: &str) {
    let above = |table: &dyn TableLike, key: &str| {
        raw(table.key(key).and_then(|key| key.leaf_decor().prefix())).to_owned()
    };
    let comments = above(table, key);
    if !comments.contains('#') {
        return;
    }
    let later = table.iter().skip_while(|(name, _)| *name != key).skip(1);
    let heir = later.filter(|(_, item)| item.is_value());
    let heir = heir.map(|(name, _)| name.to_owned()).next();
    if let Some(heir) = heir {
        let joined = comments + &above(table, &heir);
        if let Some(mut heir) = table.key_mut(&heir) {
            heir.leaf_decor_mut().set_prefix(joined);
        }
    }
}

fn patch_item(item: &mut Item, old: Option<&Data>, new: &Data, spell: Spelling) {
    let none = Table::default();
    let old_table = old.and_then(Data::as_table).unwrap_or(&none);
    match (item, old, new) {
        (Item::Table(table), _, Data::Table(new)) => patch_table(table, old_table, new, spell),
        (Item::ArrayOfTables(tables), Some(Data::List(old)), Data::List(new)) => {
            patch_tables(tables, old, new);
        }
        (Item::Value(value @ Toml::Array(_)), _, Data::List(_))
            if value.as_array().is_some_and(is_blank) =>
        {
            replace(value, spell(new).into_value().unwrap_or(new.inline()));
        }
        (Item::Value(value), ..) => patch_value(value, old, new),
        (item, ..) => *item = spell(new),
    }
}

fn is_blank(list: &Array) -> bool {
    list.is_empty() && raw(Some(list.trailing())).trim().is_empty()
}

pub(super) fn patch_value(value: &mut Toml, old: Option<&Data>, new: &Data) {
    if old == Some(new) {
        return;
    }
    match (value, old, new) {
        (Toml::InlineTable(table), _, Data::Table(new)) => {
            let none = Table::default();
            let old = old.and_then(Data::as_table).unwrap_or(&none);
            patch_table(table, old, new, inline_item);
            // The space before the closing brace belongs to whichever value was last.
            if !(old.entries.iter().map(|e| &e.0)).eq(new.entries.iter().map(|e| &e.0)) {
                table.fmt();
            }
        }
        (Toml::Array(list), Some(Data::List(old)), Data::List(new)) => patch_list(list, old, new),
        (Toml::Array(list), None, Data::List(new)) => patch_list(list, &[], new),
        (value, ..) => replace(value, new.inline()),
    }
}

fn replace(value: &mut Toml, mut new: Toml) {
    *new.decor_mut() = value.decor().clone();
    *value = new;
}

fn patch_tables(tables: &mut ArrayOfTables, old: &[Data], new: &[Data]) {
    let mut before: Vec<_> = std::mem::take(tables).into_iter().map(Some).collect();
    // Tables are printed by position, and ties keep their order in the list.
    let position = before.iter().flatten().find_map(toml_edit::Table::position);
    for (entry, from) in new.iter().zip(pair(old, new)) {
        let Data::Table(entry) = entry else { continue };
        let kept = from.and_then(|at| Some((before.get_mut(at)?.take()?, old[at].as_table()?)));
        let mut table = kept.map_or_else(
            || entry.headed(),
            |(mut table, was)| {
                patch_table(&mut table, was, entry, Data::headed);
                table
            },
        );
        if let Some(position) = position {
            place(&mut table, position);
        }
        tables.push(table);
    }
}

fn place(table: &mut toml_edit::Table, position: isize) {
    table.set_position(Some(position));
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => place(inner, position),
            Item::ArrayOfTables(inner) => inner.iter_mut().for_each(|t| place(t, position)),
            _ => {}
        }
    }
}

pub(super) fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}
