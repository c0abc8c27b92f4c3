//! What a loader's fields do to a floor. They apply in the order of [`apply_loader`].

use engine::content::{Content, ContentTree, Fault};
use engine::toml::{Data, Table};
use engine::{Cell, Problem, Text, Value};

use crate::ids;
use crate::{Colour, Floor, Kinds, Setup, Thing};

/// The keys of an entry of `place` or `adjust` that are not the thing's own fields.
const STRUCTURE: [&str; 3] = ["type", "at", "beside"];

pub fn apply_loader(loader: Content, floor: &mut Floor, setup: &mut Setup) {
    let kinds = setup.kinds.clone();
    for id in loader.list("take_away").iter().filter_map(text) {
        take_away(floor, |thing| is_of(&kinds, thing, id));
    }
    for entry in loader.list("adjust").iter().filter_map(Data::as_table) {
        let things = floor.things.iter_mut();
        for thing in things.filter(|thing| is_of(&kinds, thing, kind_of(entry))) {
            fields(entry).for_each(|(path, value)| thing.set(path, value.clone()));
        }
    }
    for entry in loader.list("place").iter().filter_map(Data::as_table) {
        place(floor, &kinds, entry);
    }
    // A script may rely on where things are.
    if loader.flag("mirror") && floor.script.is_none() {
        super::mirror::mirror(floor, &kinds);
    }
    let settings = &mut setup.settings;
    settings.harmless_spikes |= loader.flag("harmless_spikes");
    settings.lenient_gates |= loader.flag("lenient_gates");
    settings.needs_pearls |= loader.flag("needs_pearls");
}

fn text(data: &Data) -> Option<&str> {
    data.as_value()?.as_text()
}

fn kind_of(entry: &Table) -> &str {
    entry.get("type").and_then(text).unwrap_or_default()
}

fn fields(entry: &Table) -> impl Iterator<Item = (&Text, &Value)> {
    let entries = entry.entries().iter();
    let own = entries.filter(|(path, _)| !STRUCTURE.contains(&path.as_str()));
    own.filter_map(|(path, data)| Some((path, data.as_value()?)))
}

fn is_of(kinds: &Kinds, thing: &Thing, id: &str) -> bool {
    let pair = kinds.kind(&thing.kind).zip(kinds.kind(id));
    pair.is_some_and(|(kind, wanted)| kinds.is_a(kind, wanted))
}

/// A thing's animations go with it.
fn take_away(floor: &mut Floor, is_taken: impl Fn(&Thing) -> bool) {
    let taken = floor.things.extract_if(.., |thing| is_taken(thing));
    let name = |thing: Thing| thing.get("name")?.as_text().map(Text::from);
    let names: std::collections::BTreeSet<_> = taken.filter_map(name).collect();
    floor.animations.retain(|each| !names.contains(&each.thing));
}

fn cell_of(entry: &Table) -> Option<Cell> {
    let whole = |data: &Data| i16::try_from(data.as_value()?.as_int()?).ok();
    match entry.get("at").map(Data::as_list) {
        Some([x, y]) => Some(Cell::new(whole(x)?.into(), whole(y)?.into())),
        None if entry.get("beside").is_some() => Some(Cell::default()),
        _ => None,
    }
}

/// With `beside`, one is placed for each thing of that kind, and `at` counts from it. A place in
/// stone or off the grid is passed over, since one loader meets many floors.
fn place(floor: &mut Floor, kinds: &Kinds, entry: &Table) {
    let Some(at) = cell_of(entry) else { return };
    let mut cells = match entry.get("beside").and_then(text) {
        None => vec![at],
        Some(id) => {
            let anchors = floor.things.iter().filter(|thing| is_of(kinds, thing, id));
            anchors.map(|thing| thing.at.offset(at.x, at.y)).collect()
        }
    };
    cells.retain(|&cell| floor.grid.get(cell) != Colour::Stone);
    cells.truncate(Floor::MAX_THINGS.saturating_sub(floor.things.len()));
    let fields: Vec<_> = fields(entry)
        .map(|(path, value)| (path.clone(), value.clone()))
        .collect();
    let thing = |cell| Thing {
        fields: fields.clone(),
        ..Thing::new(kind_of(entry), cell)
    };
    floor.things.extend(cells.into_iter().map(thing));
}

/// Refuses a loader that names an unknown kind or field, so that no floor is blamed for it later.
pub fn check_loaders(tree: &ContentTree, kinds: &Kinds) -> Result<(), Fault> {
    for setting in tree.all(ids::LOADER).flat_map(Content::settings) {
        let check = |entry: &Data| match setting.path.as_str() {
            "take_away" => kinds.require(text(entry).unwrap_or_default()).map(drop),
            key @ ("adjust" | "place") => check_entry(kinds, key, entry),
            _ => Ok(()),
        };
        let checked = setting.data.as_list().iter().try_for_each(check);
        checked.map_err(|problem| {
            setting
                .place
                .fault(format!("`{}`: {problem}", setting.path))
        })?;
    }
    Ok(())
}

fn check_entry(kinds: &Kinds, key: &str, entry: &Data) -> Result<(), Problem> {
    let shape = || Problem::new("an entry is like { type = \"base:fish\", at = [1, 0] }");
    let entry = entry.as_table().ok_or_else(shape)?;
    let kind = kinds.require(kind_of(entry))?;
    if key == "place" {
        cell_of(entry).ok_or_else(shape)?;
        entry
            .get("beside")
            .map(|id| kinds.require(text(id).unwrap_or_default()))
            .transpose()?;
    }
    let mut fields = fields(entry);
    fields.try_for_each(|(path, value)| {
        kinds
            .check(kind, path, value)
            .map(drop)
            .map_err(Problem::new)
    })
}
