//! Reads a `.game`, and writes it over the text that it was read from.

use std::collections::HashMap;

use engine::toml::{self, Cap, Data, Document, Node, Table};
use engine::{Problem, Text};

use super::controls::read_actions;
use super::{Arrival, Game, Reality, Source};
use crate::mods::{Relation, RelationKind, read_relations};
use crate::{Editable, Location};

const KEYS: [&str; 24] = [
    "format",
    "name",
    "author",
    "description",
    "cover",
    "depends",
    "id",
    "start_level",
    "script",
    "types",
    "floors",
    "realities",
    "parameters",
    "persistent",
    "party",
    "numbered",
    "side",
    "secrets",
    "whale",
    "pointer",
    "actions",
    "hud",
    "rewind",
    "fresh_seed",
];
const FLOORS: Cap = Cap {
    key: "floors",
    most: 10_000,
    cause: "more than the limit of 10,000 floors",
};

impl Game {
    /// `location` is what the game's paths are relative to. They cannot leave a mod that holds it.
    pub fn parse(text: &str, location: &Location) -> Result<Self, Problem> {
        let document = Document::parse_within(text, &[FLOORS])?;
        document.format(Self::FORMAT)?;
        let root = document.root();
        if let Some(grid) = root.get("grid") {
            return Err(grid.problem("this is a floor; its file's name must end in .floor"));
        }
        let mut warnings: Vec<_> = root.unknown_keys(&KEYS).collect();
        let keys = ["floors", "start_level", "script", "cover"].into_iter();
        let keys = keys.filter_map(|key| Some((key.into(), root.get(key)?.line())));
        let mut lines: HashMap<String, usize> = keys.collect();
        let mut count = 0;
        let mut path = |node: Node| {
            count += 1;
            if count > FLOORS.most {
                return Err(node.problem(FLOORS.cause));
            }
            lines.insert(node.owned()?, node.line());
            node.owned()
        };
        let floors = root.each("floors", &mut path)?;
        let realities = root.each("realities", |node| {
            warnings.extend(node.unknown_keys(&["name", "dimension", "arrival", "floors"]));
            Ok(Reality {
                name: node.need("name")?.owned()?,
                dimension: node.optional("dimension", Node::owned)?,
                arrival: or_warn(node.optional("arrival", read_arrival), &mut warnings),
                floors: node.each("floors", &mut path)?,
            })
        })?;
        let mut listed = |node: Node, path: &str| {
            if !lines.contains_key(path) {
                warnings.push(node.problem(format!("`{path}` is none of this game's floors")));
            }
            path.to_owned()
        };
        let numbered = root.each("numbered", |node| Ok(listed(node, node.text()?)));
        let side = root.each("side", |node| Ok(listed(node, node.text()?)));
        let secrets = root.optional("secrets", |table| {
            let secret = |node: Node| Ok((listed(node, node.key()), node.int(0..=u32::MAX)?));
            table.entries()?.map(secret).collect()
        });
        let types = root.optional("types", |table| {
            let entry = |node: Node| {
                lines.insert(node.key().into(), node.line());
                Ok((node.key().into(), node.owned()?))
            };
            table.entries()?.map(entry).collect()
        })?;
        let name = root.optional("name", Node::owned)?;
        let start_level = root.optional("start_level", |level| level.int(0..=FLOORS.most))?;
        let parameters = root.optional("parameters", |table| table.fields(&[]))?;
        let depends = root.optional("depends", |it| read_relations(it, RelationKind::Depends));
        let [author, description, cover] = ["author", "description", "cover"]
            .map(|key| or_warn(root.optional(key, Node::owned), &mut warnings));
        let actions = root.optional("actions", |table| read_actions(table, &mut warnings));
        let [has_whale, has_pointer, has_hud, has_rewind, has_fresh_seed] =
            ["whale", "pointer", "hud", "rewind", "fresh_seed"]
                .map(|key| or_warn(root.optional(key, Node::flag), &mut warnings));
        let text = text.into();
        Ok(Self {
            name: name.unwrap_or_else(|| location.stem().into()),
            author: author.unwrap_or_default(),
            description: description.unwrap_or_default(),
            cover,
            depends: or_warn(depends, &mut warnings).unwrap_or_default(),
            id: root.optional("id", Node::owned)?,
            floors,
            realities,
            numbered: or_warn(numbered, &mut warnings),
            side: or_warn(side, &mut warnings),
            secrets: or_warn(secrets, &mut warnings).unwrap_or_default(),
            has_whale: has_whale == Some(true),
            has_pointer: has_pointer == Some(true),
            has_hud: has_hud != Some(false),
            has_rewind: has_rewind != Some(false),
            has_fresh_seed: has_fresh_seed == Some(true),
            actions: or_warn(actions, &mut warnings).unwrap_or_default(),
            start_level: start_level.unwrap_or(0),
            script: root.optional("script", Node::owned)?,
            types: types.unwrap_or_default(),
            parameters: parameters.unwrap_or_default(),
            persistent: root.each("persistent", Node::owned)?,
            is_party: root.optional("party", Node::flag)?.unwrap_or_default(),
            location: location.within_its_mod(),
            source: Source {
                text,
                warnings,
                lines,
            }
            .into(),
        })
    }

    /// Keeps the author's comments, layout and unknown keys.
    pub fn to_text(&self) -> Result<String, Problem> {
        let old = match self.source.text.as_str() {
            "" => Table::default(),
            text => Self::parse(text, &self.location)?.table(),
        };
        toml::rewrite(&self.source.text, &old, &self.table())
    }

    fn table(&self) -> Table {
        let paths = |paths: &[String]| Data::List(paths.iter().map(Data::from).collect());
        let reality = |reality: &Reality| {
            Table::default()
                .with("name", &reality.name)
                .with_some("dimension", reality.dimension.as_ref())
                .with_some("arrival", reality.arrival.map(Arrival::name))
                .with("floors", paths(&reality.floors))
        };
        let add_secret = |all: Table, (path, pearls): &(String, u32)| all.with(path, *pearls);
        let secrets = self.secrets.iter().fold(Table::default(), add_secret);
        let parameters = Table::default().with_fields(&self.parameters);
        let add_type = |types: Table, (id, path): &(Text, String)| types.with(id, path);
        let types = self.types.iter().fold(Table::default(), add_type);
        let add_mod = |all: Table, it: &Relation| all.with(&it.name, &it.versions.to_string());
        let depends = self.depends.iter().fold(Table::default(), add_mod);
        let said = |text: &&String| !text.is_empty();
        Table::default()
            .with("format", Self::FORMAT)
            .with("name", &self.name)
            .with_some("author", Some(&self.author).filter(said))
            .with_some("description", Some(&self.description).filter(said))
            .with_some("cover", self.cover.as_ref())
            .with_some("id", self.id.as_ref())
            .with_some(
                "start_level",
                Some(self.start_level as u32).filter(|&at| at > 0),
            )
            .with_some("party", self.is_party.then_some(true))
            .with_some("pointer", self.has_pointer.then_some(true))
            .with_some("hud", (!self.has_hud).then_some(false))
            .with_some("rewind", (!self.has_rewind).then_some(false))
            .with_some("fresh_seed", self.has_fresh_seed.then_some(true))
            .with_some("script", self.script.as_ref())
            .with("floors", paths(&self.floors))
            .with_some("whale", self.has_whale.then_some(true))
            .with_list("numbered", &self.numbered)
            .with_list("side", &self.side)
            .with_list("persistent", &self.persistent)
            .with_list("realities", self.realities.iter().map(reality))
            .with_some("depends", Some(depends).filter(|all| !all.is_empty()))
            .with_some("secrets", Some(secrets).filter(|all| !all.is_empty()))
            .with_some("types", Some(types).filter(|all| !all.is_empty()))
            .with_some("parameters", Some(parameters).filter(|all| !all.is_empty()))
    }
}

/// For a key that the first release passed over, and that a game may so have for some other use.
fn or_warn<T: Default>(read: Result<T, Problem>, warnings: &mut Vec<Problem>) -> T {
    read.map_err(|it| warnings.push(it)).unwrap_or_default()
}

fn read_arrival(node: Node) -> Result<Arrival, Problem> {
    let word = node.text()?;
    let found = Arrival::ALL.into_iter().find(|each| each.name() == word);
    let unknown = Problem::unknown("arrival", word, Arrival::ALL.map(Arrival::name));
    found.ok_or_else(|| node.problem(unknown.cause))
}

impl Editable for Game {
    fn read(text: &str, location: &Location) -> Result<Self, Problem> {
        Self::parse(text, location)
    }

    fn write(&self) -> Result<String, Problem> {
        self.to_text()
    }
}
