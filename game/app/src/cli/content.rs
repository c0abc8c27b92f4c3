//! `content`: the content tree, with its numbering and who set what.

use engine::content::{Content, Setting};
use serde_json::{Value as Json, json};

use super::report::data_json;
use super::{Context, Outcome, Report};

/// Show the content tree of the base game and the mods that are on
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  shoalshift content --mod fins\n  shoalshift content torso")]
pub struct Command {
    /// Show only the items whose id or name holds this, each in full
    search: Option<String>,
}

impl Command {
    pub fn run(&self, context: &Context) -> Outcome {
        let tree = context.mods.content();
        let search = self.search.as_deref().unwrap_or_default();
        let items: Vec<_> = tree.iter().filter(|item| item.matches(search)).collect();
        let describe = if search.is_empty() {
            tree_line
        } else {
            in_full
        };
        let mut text = format!("mods in load order: {}\n", tree.packages().join(", "));
        text.extend(items.iter().copied().map(describe));
        if items.is_empty() {
            text += &format!("nothing matches \"{search}\"");
        }
        let manifests = context.mods.loaded().filter_map(|each| each.manifest());
        let mods = manifests
            .map(|each| json!({ "name": each.name.as_str(), "version": each.version.to_string() }));
        let json = json!({
            "mods": mods.collect::<Json>(),
            "content": items.iter().copied().map(item_json).collect::<Json>(),
        });
        Ok(Report {
            yes: !items.is_empty(),
            text,
            json,
        })
    }
}

fn ids<'a>(items: impl Iterator<Item = Content<'a>>) -> Vec<&'a str> {
    items.map(|item| item.id().as_str()).collect()
}

fn tree_line(item: Content) -> String {
    let index = item
        .index()
        .map_or_else(String::new, |index| index.to_string());
    let indent = "  ".repeat(item.lineage().count() - 1);
    let mut line = format!("{index:>5}  {indent}{}  \"{}\"", item.id(), item.name());
    if item.children().next().is_some() {
        line += &format!(
            "  [{} concrete, {}-bit references]",
            item.concrete().len(),
            item.bits()
        );
    }
    match ids(item.insertions()).join(", ") {
        list if list.is_empty() => line + "\n",
        list => format!("{line}  holds {list}\n"),
    }
}

fn in_full(item: Content) -> String {
    let place = item.place();
    let mut lines = vec![format!(
        "\n{}  \"{}\"  {}:{}",
        item.id(),
        item.name(),
        place.file,
        place.line
    )];
    lines.extend(
        item.parent()
            .map(|parent| format!("parent {}", parent.id())),
    );
    lines.push(
        item.index()
            .map_or("abstract".into(), |index| format!("index {index}")),
    );
    lines.push(format!(
        "subtree {:?}, {}-bit references",
        item.indices(),
        item.bits()
    ));
    for (entry, place) in item.insertions_with_places() {
        lines.push(format!("holds {}  (by {})", entry.id(), place.package));
    }
    lines.extend(
        item.inserted_into()
            .map(|host| format!("held by {}", host.id())),
    );
    for Setting { path, data, place } in item.settings() {
        lines.push(format!("{path} = {data}  (by {})", place.package));
    }
    lines.join("\n  ") + "\n"
}

fn item_json(item: Content) -> Json {
    let by_path = |value: fn(&Setting) -> Json| -> Json {
        item.settings()
            .iter()
            .map(|each| (each.path.as_str(), value(each)))
            .collect()
    };
    json!({
        "id": item.id().as_str(),
        "name": item.name(),
        "icon": item.icon(),
        "mod": item.place().package.as_str(),
        "parent": item.parent().map(|parent| parent.id().as_str()),
        "index": item.index(),
        "bits": item.bits(),
        "insertions": ids(item.insertions()),
        "inserted_into": ids(item.inserted_into()),
        "fields": by_path(|setting| data_json(&setting.data)),
        "set_by": by_path(|setting| setting.place.package.as_str().into()),
    })
}
