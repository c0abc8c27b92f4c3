//! The files that a script names: the modules that it requires, and the images that it draws.
//!
//! They are found by the text in the script, and read when it is opened. So no hook ever waits for
//! the disk, and a pack or a watcher knows of them without running anything.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::draw::Texture;
use engine::{Problem, Text};
use store::Location;

use crate::code;

const LONGEST_SOURCE: usize = 1 << 20;
const MOST_MODULES: usize = 64;
const MOST_IMAGES: usize = 64;

/// Each path as a file spells it, with the place of that module among [`OwnFiles::modules`].
pub(crate) type Links = Vec<(Text, usize)>;
/// An image that cannot be read is an error only once it is drawn: its name may be mere text.
pub(crate) type Images = BTreeMap<Text, Result<Arc<Texture>, Problem>>;

pub(crate) struct Module {
    pub location: Location,
    pub source: Arc<str>,
    pub links: Links,
}

#[derive(Default)]
pub(crate) struct OwnFiles {
    /// Each comes after those that it requires.
    pub modules: Vec<Module>,
    /// The script's own.
    pub links: Links,
    pub images: Arc<Images>,
    image_files: Vec<Location>,
}

pub(crate) fn read_source(location: &Location) -> Result<Arc<str>, Problem> {
    location.parse(|text| match text.len() {
        0..=LONGEST_SOURCE => Ok(text.into()),
        _ => Err(Problem::new("a script is at most 1 MiB long")),
    })
}

impl OwnFiles {
    pub fn of(script: &Location, source: &str) -> Result<Self, Problem> {
        let mut own = Self::default();
        own.links = own.follow(&mut vec![script.clone()], source)?;
        Ok(own)
    }

    pub fn locations(&self) -> impl Iterator<Item = &Location> {
        let modules = self.modules.iter().map(|module| &module.location);
        modules.chain(&self.image_files)
    }

    /// `chain` leads from the script to the file whose text this is.
    fn follow(&mut self, chain: &mut Vec<Location>, source: &str) -> Result<Links, Problem> {
        if !source.contains("require") && !source.contains(".png") {
            return Ok(Links::new());
        }
        let file = chain[chain.len() - 1].clone();
        let compiled = code::compile(source, false).map_err(|it| it.in_file(&file))?;
        let words = compiled.outline.words;
        for word in words.iter().filter(|word| word.ends_with(".png")) {
            self.add_image(&chain[0], word);
        }
        let requires = words.iter().any(|word| word == "require");
        let is_path =
            |word: &&Text| requires && (word.starts_with("./") || word.starts_with("../"));
        let mut links = Links::new();
        for word in words.iter().filter(is_path) {
            let found = file.sibling(&format!("{}.luau", word.trim_end_matches(".luau")));
            if let Some(module) = found.ok().filter(Location::is_file) {
                links.push((word.clone(), self.place_of(chain, module)?));
            }
        }
        Ok(links)
    }

    fn place_of(&mut self, chain: &mut Vec<Location>, file: Location) -> Result<usize, Problem> {
        let identity = file.identity();
        let is_it = |other: &Location| other.identity() == identity;
        if let Some(place) = self.modules.iter().position(|it| is_it(&it.location)) {
            return Ok(place);
        }
        let refuse = |cause| Err(Problem::new(cause).in_file(&chain[chain.len() - 1]));
        if chain.iter().any(is_it) {
            let names: Vec<_> = chain.iter().chain([&file]).map(Location::name).collect();
            return refuse(format!(
                "script error: a ring of requires: {}",
                names.join(" → ")
            ));
        }
        if self.modules.len() + chain.len() > MOST_MODULES {
            return refuse(format!(
                "script error: a script requires at most {MOST_MODULES} files"
            ));
        }
        let source = read_source(&file)?;
        chain.push(file.clone());
        let links = self.follow(chain, &source)?;
        chain.pop();
        self.modules.push(Module {
            location: file,
            source,
            links,
        });
        Ok(self.modules.len() - 1)
    }

    fn add_image(&mut self, script: &Location, path: &Text) {
        let file = script.sibling(path).ok().filter(Location::is_file);
        if let Some(file) = file.filter(|_| !self.images.contains_key(path)) {
            let image = match self.images.len() {
                ..MOST_IMAGES => file.image(),
                _ => Err(Problem::new(format!(
                    "a script draws at most {MOST_IMAGES} images"
                ))),
            };
            Arc::make_mut(&mut self.images).insert(path.clone(), image);
            self.image_files.push(file);
        }
    }
}
