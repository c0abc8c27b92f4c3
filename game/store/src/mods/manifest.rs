//! A mod's `mod.toml`: who it is, and which other mods it needs, can use and cannot bear.

use engine::content::Package;
use engine::toml::{Document, Node};
use engine::{Problem, Text};
use semver::{Version, VersionReq};

const KEYS: [&str; 9] = [
    "format",
    "name",
    "version",
    "title",
    "description",
    "authors",
    "depends",
    "optional",
    "conflicts",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Manifest {
    /// The first half of its content's ids.
    pub name: Text,
    pub version: Version,
    /// What players see in place of the name.
    pub title: String,
    pub description: String,
    pub authors: Vec<String>,
    pub(super) relations: Vec<Relation>,
    pub(super) warnings: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Relation {
    pub tie: RelationKind,
    pub name: Text,
    pub versions: VersionReq,
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RelationKind {
    Depends,
    Optional,
    Conflicts,
}

impl Manifest {
    pub const FORMAT: u32 = 1;

    pub fn parse(text: &str) -> Result<Self, Problem> {
        let document = Document::parse(text)?;
        document.format(Self::FORMAT)?;
        let root = document.root();
        let name = root.need("name")?;
        if !Package::is_name(name.text()?) {
            return Err(name.mismatch("one word of letters, digits, _ and -"));
        }
        let version = root.need("version")?;
        let bad_version = |_| version.mismatch("a version of three numbers, such as \"1.0.0\"");
        let mut relations = Vec::new();
        for (key, tie) in [
            ("depends", RelationKind::Depends),
            ("optional", RelationKind::Optional),
            ("conflicts", RelationKind::Conflicts),
        ] {
            relations.extend(
                root.optional(key, |node| read_relations(node, tie))?
                    .unwrap_or_default(),
            );
        }
        Ok(Self {
            name: name.owned()?,
            version: version.text()?.trim().parse().map_err(bad_version)?,
            title: root.get("title").unwrap_or(name).owned()?,
            description: root
                .optional("description", Node::owned)?
                .unwrap_or_default(),
            authors: root.each("authors", Node::owned)?,
            relations,
            warnings: root.unknown_keys(&KEYS).collect(),
        })
    }

    pub(super) fn tied(&self, tie: RelationKind) -> impl Iterator<Item = &Text> {
        let relations = self.relations.iter().filter(move |each| each.tie == tie);
        relations.map(|relation| &relation.name)
    }
}

/// A table of names and version ranges, or a list of names that means any version.
pub(crate) fn read_relations(node: Node, tie: RelationKind) -> Result<Vec<Relation>, Problem> {
    let relation = |name: &str, versions, entry: Node| Relation {
        tie,
        name: name.into(),
        versions,
        line: entry.line(),
    };
    if !node.is_table() {
        let any = |entry: Node| Ok(relation(entry.text()?, VersionReq::STAR, entry));
        return node.list().into_iter().map(any).collect();
    }
    let ranged = |entry: Node| match entry.text()?.parse() {
        Ok(versions) => Ok(relation(entry.key(), versions, entry)),
        Err(_) => Err(entry.mismatch("a range of versions, such as \"*\", \"1.2\" or \">=1, <3\"")),
    };
    node.entries()?.map(ranged).collect()
}

impl Relation {
    /// Unlike semver's own `*`, this one takes pre-releases too.
    pub fn matches(&self, version: &Version) -> bool {
        self.versions == VersionReq::STAR || self.versions.matches(version)
    }
}
