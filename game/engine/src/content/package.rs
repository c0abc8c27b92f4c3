//! What one mod says about content, read from its files but not yet checked against any other's.

use super::{Place, Setting};
use crate::toml::{Document, Node};
use crate::{Problem, Text};

#[derive(Clone, Debug, Default)]
pub struct Package {
    pub(super) name: Text,
    pub(super) optional: Vec<Text>,
    pub(super) declarations: Vec<Declaration>,
    /// In the order written. A declaration's fields and lists are an edit of its own item.
    pub(super) edits: Vec<Edit>,
    pub(super) renames: Vec<(Reference, Reference)>,
}

/// A full id, and where it was written.
#[derive(Clone, Debug)]
pub(super) struct Reference {
    pub id: Text,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(super) struct Declaration {
    pub id: Reference,
    pub parent: Option<Reference>,
    pub is_abstract: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub of: Reference,
    pub settings: Vec<Setting>,
    pub remove: Vec<Reference>,
    pub insert_first: Vec<Reference>,
    pub insert: Vec<Reference>,
    pub insert_into: Vec<Reference>,
}

/// The keys that are not fields.
const STRUCTURE: [&str; 8] = [
    "id",
    "parent",
    "abstract",
    "insertions",
    "insert",
    "insert_first",
    "insert_into",
    "remove",
];

/// An id with no `mod:` is of the mod that wrote it.
pub(super) fn full_id(package: &str, id: &str) -> Text {
    match id.contains(':') {
        true => id.into(),
        false => smol_str::format_smolstr!("{package}:{id}"),
    }
}

impl Package {
    pub const FORMAT: u32 = 1;

    /// What it says about the `optional` mods is passed over while they are absent.
    pub fn new(name: &str, optional: Vec<Text>) -> Self {
        Self {
            name: name.into(),
            optional,
            ..Self::default()
        }
    }

    /// Whether a word can be a mod's name, or an id's second half.
    pub fn is_name(word: &str) -> bool {
        let is_plain = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-' | '.');
        !word.is_empty() && word.len() <= 100 && word.chars().all(is_plain)
    }

    /// Every field that it sets, on its own items and on others'.
    pub fn settings(&self) -> impl Iterator<Item = &Setting> {
        self.edits.iter().flat_map(|edit| &edit.settings)
    }

    /// Adds one file's `[[content]]`, `[[change]]` and `[[rename]]` tables.
    pub fn read(&mut self, file: &str, text: &str) -> Result<(), Problem> {
        let reader = Reader {
            package: self.name.clone(),
            file: file.into(),
        };
        self.read_with(&reader, text)
            .map_err(|problem| problem.in_file(file))
    }

    fn read_with(&mut self, reader: &Reader, text: &str) -> Result<(), Problem> {
        let document = Document::parse(text)?;
        document.format(Self::FORMAT)?;
        let root = document.root();
        if let Some(unknown) = root
            .unknown_keys(&["format", "content", "change", "rename"])
            .next()
        {
            return Err(unknown);
        }
        root.each("content", |node| {
            self.declarations.push(reader.declaration(node)?);
            self.edits.push(reader.edit(node)?);
            Ok(())
        })?;
        self.edits.extend(root.each("change", |node| {
            match node.get("parent").or(node.get("abstract")) {
                Some(fixed) => Err(fixed.problem(format!("`{}` cannot be changed", fixed.key()))),
                None => reader.edit(node),
            }
        })?);
        self.renames.extend(root.each("rename", |node| {
            Ok((
                reader.reference(node.need("from")?)?,
                reader.reference(node.need("to")?)?,
            ))
        })?);
        Ok(())
    }
}

struct Reader {
    package: Text,
    file: Text,
}

impl Reader {
    fn place(&self, node: Node) -> Place {
        Place {
            package: self.package.clone(),
            file: self.file.clone(),
            line: node.line(),
        }
    }

    fn reference(&self, node: Node) -> Result<Reference, Problem> {
        let id = full_id(&self.package, node.text()?.trim());
        if !id.splitn(2, ':').all(Package::is_name) {
            return Err(
                node.mismatch("an id such as \"my_mod:lamp\", of letters, digits, _ - and .")
            );
        }
        Ok(Reference {
            id,
            place: self.place(node),
        })
    }

    fn declaration(&self, node: Node) -> Result<Declaration, Problem> {
        let id = self.reference(node.need("id")?)?;
        if id.id.split(':').next() != Some(&self.package) {
            let cause = format!(
                "{} is another mod's id; to alter that item, use [[change]]",
                id.id
            );
            return Err(id.place.problem(cause));
        }
        Ok(Declaration {
            id,
            parent: node.optional("parent", |parent| self.reference(parent))?,
            is_abstract: node.optional("abstract", Node::flag)?.unwrap_or(false),
        })
    }

    fn edit(&self, node: Node) -> Result<Edit, Problem> {
        node.optional("name", Node::text)?;
        node.optional("icon", Node::text)?;
        let list = |key| node.each(key, |entry| self.reference(entry));
        let setting = |(path, leaf): (Text, Node)| {
            Ok(Setting {
                path,
                data: leaf.data()?,
                place: self.place(leaf),
            })
        };
        let settings = node.leaves(&STRUCTURE)?.into_iter().map(setting);
        Ok(Edit {
            of: self.reference(node.need("id")?)?,
            settings: settings.collect::<Result<_, Problem>>()?,
            remove: list("remove")?,
            insert_first: list("insert_first")?,
            insert: [list("insertions")?, list("insert")?].concat(),
            insert_into: list("insert_into")?,
        })
    }
}
