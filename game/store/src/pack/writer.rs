//! Writes a pack. The same files give the same bytes: they go in by name, with no dates.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use engine::Problem;
use engine::toml::{self, MAX_FILE_BYTES, Table};
use zip::write::SimpleFileOptions;

use super::{Extras, MANIFEST, MODS, NESTING, Pack};
use crate::location::{composed, folded};
use crate::{Game, Location, Mod};

pub struct PackWriter<'a> {
    game: &'a Game,
    /// By the way to each from the game's folder.
    own: BTreeMap<Vec<String>, Location>,
    mods: Vec<&'a Mod>,
}

impl<'a> PackWriter<'a> {
    pub fn new(game: &'a Game, mods: impl IntoIterator<Item = &'a Mod>) -> Self {
        let mut writer = Self {
            game,
            own: BTreeMap::new(),
            mods: mods.into_iter().collect(),
        };
        writer.add(game.location());
        writer
    }

    /// Takes a file that the game reads, unless there is none or only a mod leads to it.
    pub fn add(&mut self, file: &Location) {
        let folder = self.game.location().folder();
        let is_in = |top: &Location| file.way_from(top).is_some_and(|way| way[0] != "..");
        let is_a_mods = self.mods.iter().any(|each| {
            let holds_the_game = self.game.location().way_from(each.root());
            is_in(each.root()) && holds_the_game.is_none_or(|way| way[0] == "..")
        });
        if file.is_file() && !is_a_mods {
            let way = file.way_from(&folder);
            self.own.extend(way.map(|way| (way, file.clone())));
        }
    }

    /// Where each file goes. The game's folder lies deep enough for every `..` to stay inside.
    fn layout(&self) -> (String, Vec<(String, Location)>) {
        let climb = |way: &[String]| way.iter().take_while(|part| *part == "..").count();
        let depth = self.own.keys().map(|way| climb(way)).max().unwrap_or(0);
        let place = |way: &[String]| {
            let up = climb(way);
            let down = format!("{NESTING}/").repeat(depth - up);
            format!("game/{down}{}", way[up..].join("/"))
        };
        let own = self.own.iter();
        let mut files: Vec<_> = own.map(|(way, file)| (place(way), file.clone())).collect();
        for each in &self.mods {
            files.extend(each.root().walk().into_iter().map(|file| {
                let inside = file.relative_to(each.root()).unwrap_or_default();
                (format!("{MODS}/{}/{inside}", each.name()), file)
            }));
        }
        files.sort_by(|a, b| a.0.cmp(&b.0));
        (place(&[self.game.location().name().into()]), files)
    }

    pub fn finish(&self, extras: Extras) -> Result<Vec<u8>, Problem> {
        let (game, files) = self.layout();
        let manifest = Table::default()
            .with("format", Pack::FORMAT)
            .with("game", &game)
            .with("editor", extras.editor)
            .with("cheats", extras.cheats);
        let manifest = toml::rewrite("", &Table::default(), &manifest)?;
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let mut room = MAX_FILE_BYTES;
        let mut put = |path: &str, bytes: &[u8]| {
            let over = || Problem::new("a pack cannot hold over the limit of 64 MiB");
            room = room.checked_sub(bytes.len()).ok_or_else(over)?;
            let options = SimpleFileOptions::default().last_modified_time(Default::default());
            let started = zip.start_file(composed(path), options);
            started.map_err(Problem::new)?;
            zip.write_all(bytes).map_err(Problem::new)
        };
        put(MANIFEST, manifest.as_bytes())?;
        let mut names = BTreeMap::new();
        for (path, file) in &files {
            if let Some(twin) = names.insert(folded(path), file) {
                let cause = format!("this and {twin} would be one file on Windows and macOS");
                return Err(Problem::new(cause).in_file(file));
            }
            put(path, &file.bytes()?).map_err(|problem| problem.in_file(file))?;
        }
        Ok(zip.finish().map_err(Problem::new)?.into_inner())
    }
}
