//! The content fields that name a mod's files, and what each such file must be.

use std::collections::HashSet;

use engine::Problem;
use engine::content::{Content, Setting};
use engine::machine::Machine;

use super::Mods;
use crate::{Game, Location};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Format {
    Image,
    Model,
    Sound,
    Script,
    Floor,
    Game,
    Machine,
}

/// The fields whose text is always a file's path: the kind of content, the field and the format.
const DECLARED: [(&str, &str, Format); 6] = [
    ("base:thing", "image", Format::Image),
    ("base:thing", "script", Format::Script),
    ("base:body_part", "image", Format::Image),
    ("base:sound", "file", Format::Sound),
    ("base:dimension", "floor", Format::Floor),
    ("base:party_level", "floor", Format::Floor),
];
/// Any other field, such as an icon or one that a mod invents, names a file by ending as one.
const ENDINGS: [(&str, Format); 8] = [
    (".png", Format::Image),
    (".gltf", Format::Model),
    (".glb", Format::Model),
    (".wav", Format::Sound),
    (".luau", Format::Script),
    (".floor", Format::Floor),
    (".game", Format::Game),
    (".machine", Format::Machine),
];

/// The path in a field, as far as that can be told before the item's kind is known.
pub(super) fn path_in(setting: &Setting) -> Option<&str> {
    let text = setting.data.as_value()?.as_text()?;
    let field = setting.path.as_str();
    let may_be_path = field == "icon" || DECLARED.iter().any(|(_, name, _)| *name == field);
    let is_path = may_be_path && text.contains(['/', '\\']);
    (is_path || format_by_ending(setting).is_some()).then_some(text)
}

fn format_by_ending(setting: &Setting) -> Option<Format> {
    let text = setting.data.as_value()?.as_text()?;
    let is_prose = matches!(setting.path.as_str(), "name" | "description");
    let found = ENDINGS.iter().find(|(ending, _)| text.ends_with(ending));
    found.filter(|_| !is_prose).map(|(_, format)| *format)
}

fn format_of(item: Content, setting: &Setting) -> Option<Format> {
    let mut declared = DECLARED.iter();
    let declared = declared.find(|(kind, field, _)| setting.path == *field && item.is(kind));
    let declared = declared.map(|(.., format)| *format);
    declared.or_else(|| format_by_ending(setting))
}

impl Format {
    fn read(self, file: &Location) -> Result<(), Problem> {
        match self {
            Self::Image => file.image().map(drop),
            Self::Model => file.model().map(drop),
            Self::Sound => file.sound().map(drop),
            Self::Script => file.text().map(drop),
            Self::Floor => file.floor().map(drop),
            Self::Game => Game::open(file.clone()).map(drop),
            Self::Machine => file.parse(Machine::parse).map(drop),
        }
    }
}

/// A field of a mod's content that names a file.
struct FileField<'a> {
    item: Content<'a>,
    setting: &'a Setting,
    format: Format,
    file: Result<Location, Problem>,
}

impl Mods {
    /// Reads every file that a field names as what that field takes it for. Loading reads only the
    /// files of things, and leaves the rest until they are used.
    pub fn unreadable_files(&self) -> Vec<Problem> {
        let mut seen = HashSet::new();
        let namings = self.namings();
        let namings = namings.filter(|each| seen.insert((each.file.clone(), each.format)));
        let problems = namings.filter_map(|naming| {
            let read = naming.file.and_then(|file| naming.format.read(&file));
            let field = &naming.setting.path;
            let cause = format!("`{field}`: {}", read.err()?);
            Some(naming.item.problem(field, cause))
        });
        problems.collect()
    }

    /// The floors that fields name, such as those of rooms and party levels.
    pub fn floors(&self) -> Vec<Location> {
        let namings = self.namings().filter(|each| each.format == Format::Floor);
        namings.filter_map(|naming| naming.file.ok()).collect()
    }

    /// Those of every mod but the base.
    fn namings(&self) -> impl Iterator<Item = FileField<'_>> {
        let settings = self.content.iter().flat_map(|item| {
            let own = item.settings().iter();
            own.map(move |setting| (item, setting))
        });
        settings.filter_map(|(item, setting)| {
            let format = format_of(item, setting)?;
            let mut mods = self.loaded().skip(1);
            let owner = mods.find(|each| *each.name() == setting.place.package)?;
            let path = setting.data.as_value().and_then(|value| value.as_text());
            let path = path.ok_or_else(|| Problem::new("it must be a path, in quotes"));
            Some(FileField {
                item,
                setting,
                format,
                file: path.and_then(|path| owner.root().join(path)),
            })
        })
    }
}
