//! The files that a script names: the modules that it requires, and its images, models and sounds.
//!
//! They are found by the text in the script, and read when it is opened. So no hook ever waits for
//! the disk, and a pack or a watcher knows of them without running anything.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::draw::{Art, Texture};
use engine::{Clip, Problem, Text};
use store::Location;

use crate::code;
use crate::fault::ApiError;

const LONGEST_SOURCE: usize = 1 << 20;
const MOST_MODULES: usize = 64;
const MOST_ASSETS: usize = 256;
const IMAGES: [&str; 3] = [".png", ".jpg", ".jpeg"];
const MODELS: [&str; 2] = [".gltf", ".glb"];
const SOUNDS: [&str; 2] = [".wav", ".ogg"];

/// Each path as a file spells it, with the place of that module among [`OwnFiles::modules`].
pub(crate) type Links = Vec<(Text, usize)>;
/// One that cannot be read is an error only once it is used: its name may be mere text.
pub(crate) type Assets = BTreeMap<Text, Result<Asset, Problem>>;

#[derive(Clone)]
pub(crate) enum Asset {
    Image(Arc<Texture>),
    Model(Arc<Art>),
    Sound(Clip),
}

pub(crate) struct Module {
    /// What Luau calls it: its path from the script's folder, or else its file's name.
    pub name: String,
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
    pub assets: Arc<Assets>,
    asset_files: Vec<Location>,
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
        modules.chain(&self.asset_files)
    }

    /// `chain` leads from the script to the file whose text this is.
    fn follow(&mut self, chain: &mut Vec<Location>, source: &str) -> Result<Links, Problem> {
        let endings = [&IMAGES[..], &MODELS, &SOUNDS].concat();
        let lowered = source.to_ascii_lowercase();
        if !source.contains("require") && !endings.iter().any(|it| lowered.contains(it)) {
            return Ok(Links::new());
        }
        let file = chain[chain.len() - 1].clone();
        let compiled = code::compile(source, false).map_err(|it| it.in_file(&file))?;
        let words = compiled.outline.words;
        for word in words.iter().filter(|word| is_any_of(word, &endings)) {
            self.add_asset(&file, word);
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
        let name = file.relative_to(&chain[0].folder());
        self.modules.push(Module {
            name: name.unwrap_or_else(|| file.name().into()),
            location: file,
            source,
            links,
        });
        Ok(self.modules.len() - 1)
    }

    /// `file` is the one whose text has the path.
    fn add_asset(&mut self, file: &Location, path: &Text) {
        let file = file.sibling(path).ok().filter(Location::is_file);
        if let Some(file) = file.filter(|_| !self.assets.contains_key(path)) {
            let asset = match self.assets.len() {
                ..MOST_ASSETS => self.read_asset(&file),
                _ => Err(Problem::new(format!(
                    "a script has at most {MOST_ASSETS} images, models and sounds"
                ))),
            };
            Arc::make_mut(&mut self.assets).insert(path.clone(), asset);
            self.asset_files.push(file);
        }
    }

    fn read_asset(&mut self, file: &Location) -> Result<Asset, Problem> {
        if is_any_of(&file.name(), &IMAGES) {
            return file.image().map(Asset::Image);
        }
        if is_any_of(&file.name(), &SOUNDS) {
            let clip = Clip::new(&file.to_string(), file.bytes()?.into());
            return Ok(Asset::Sound(clip));
        }
        let (art, files) = file.model_and_files()?;
        self.asset_files.extend(files);
        Ok(Asset::Model(art.into()))
    }

    pub fn clips(&self) -> impl Iterator<Item = &Clip> {
        self.assets.values().filter_map(|asset| match asset {
            Ok(Asset::Sound(clip)) => Some(clip),
            _ => None,
        })
    }

    /// The file that Luau knows by this name, if it is a module.
    pub fn module_named(&self, name: &str) -> Option<&Location> {
        let module = self.modules.iter().find(|module| module.name == name);
        module.map(|module| &module.location)
    }
}

fn is_any_of(path: &str, endings: &[&str]) -> bool {
    let path = path.to_ascii_lowercase();
    endings.iter().any(|ending| path.ends_with(ending))
}

pub(crate) fn is_sound(path: &str) -> bool {
    is_any_of(path, &SOUNDS)
}

/// The asset that a script means by `path`. `what` names its sort in an error.
pub(crate) fn find<'a>(assets: &'a Assets, what: &str, path: &str) -> Result<&'a Asset, ApiError> {
    let asset = assets.get(path).ok_or_else(|| {
        ApiError::value(format!(
            "there is no {what} `{path}`; write the whole path of its file in quotes, \
             in this script or in a module that it requires"
        ))
    })?;
    asset.as_ref().map_err(ApiError::value)
}
