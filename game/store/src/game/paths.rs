//! Where games are found, and what the files of new games and floors are called.

use std::collections::HashMap;

use engine::Problem;

use super::Game;
use crate::location::{composed, folded, is_device, refusal_by_windows};
use crate::pack::NESTING;
use crate::{Location, Pack};

const MOST_NESTED: usize = 32;

impl Game {
    /// The embedded games, the default one first.
    pub fn built_in() -> Vec<Location> {
        let mut games = Self::all_in(&Location::asset("games"));
        games.sort_by_key(|game| game.stem() != Self::DEFAULT);
        games
    }

    /// The games and packs in a folder and in the folders directly below it. The copy of a pack
    /// may have its game further down.
    pub fn all_in(folder: &Location) -> Vec<Location> {
        let with_own = |entry: Location| {
            let nested = |folder: &Location| folder.namesake(NESTING);
            let folders = std::iter::successors(Some(entry.clone()), nested).take(MOST_NESTED);
            folders.flat_map(|it| it.list()).chain([entry])
        };
        let entries = folder.list().into_iter().flat_map(with_own);
        entries
            .filter(|e| e.has_extension("game") || e.has_extension(Pack::EXTENSION))
            .filter(Location::is_file)
            .collect()
    }

    /// The game that a user means by a path: the file, the one game in that folder, or failing
    /// those the built-in game of that name.
    pub fn locate(path: Location, typed: &str) -> Location {
        if path.is_file() {
            return path;
        }
        let mut inside = path.list();
        inside.retain(|file| file.has_extension("game"));
        let name = typed
            .trim_start_matches("builtin:")
            .trim_end_matches(".game");
        let mut built_in = Self::built_in().into_iter();
        let only = inside.pop().filter(|_| inside.is_empty());
        only.or_else(|| built_in.find(|game| game.stem().eq_ignore_ascii_case(name)))
            .unwrap_or(path)
    }

    /// A path for a new floor of this name, which no file and no floor of the game has, on any
    /// system.
    pub fn unused_floor_path(&self, name: &str) -> String {
        let folder = self.location.folder();
        let is_taken = |path: &String| {
            self.paths().any(|used| folded(used) == *path) || folder.namesake(path).is_some()
        };
        Self::floor_paths(name)
            .find(|path| !is_taken(path))
            .unwrap_or_default()
    }

    /// A warning for each relative path of the game's that works here but would not on every system.
    pub fn unportable_paths(&self) -> Vec<Problem> {
        let scripts = self.types.iter().map(|(id, path)| (id.as_str(), path));
        let scripts = scripts.chain(self.script.iter().map(|path| ("script", path)));
        let named = self
            .paths()
            .map(|path| (path.as_str(), path))
            .chain(scripts);
        let mut spellings = HashMap::new();
        let relative = named.filter(|(_, path)| std::path::Path::new(path).is_relative());
        let warnings = relative.filter_map(|(key, path)| {
            let first = *spellings.entry(folded(path)).or_insert(path);
            let cause = match refusal_by_windows(path) {
                Some(why) => format!("`{path}` cannot be a file on Windows, where {why}"),
                None if first == path => return None,
                None => format!("`{first}` and `{path}` are one file on Windows and macOS"),
            };
            Some(self.blame(key, Problem::new(cause)))
        });
        warnings.collect()
    }

    /// The file names to try for a floor of this name: the plain one, then numbered ones.
    pub fn floor_paths(name: &str) -> impl Iterator<Item = String> + use<> {
        let stem = Self::file_stem(name);
        let plain = format!("{stem}.floor");
        std::iter::once(plain).chain((2..).map(move |number| format!("{stem}-{number}.floor")))
    }

    /// A name as part of a file's that every system can hold: its letters and digits in lower
    /// case, with dashes between the words, and `_` after the name of a Windows device.
    pub fn file_stem(name: &str) -> String {
        let name: String = composed(name).to_lowercase().chars().take(48).collect();
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        match words.join("-") {
            stem if stem.is_empty() => "untitled".into(),
            stem if is_device(&stem) => stem + "_",
            stem => stem,
        }
    }
}
