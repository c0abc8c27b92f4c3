//! Carrying on when the game's folder is moved, renamed or deleted under the editor.
//!
//! The editor opens a floor only when it is looked at. So that it can still write the whole game
//! once the folder has gone, it holds a spare copy of each file that the game is made of.

use std::collections::{BTreeMap, BTreeSet};

use engine::Problem;
use store::{Game, Location};

use super::{Project, open_floors};

/// Floors are copied first. A file that would take the copies past this many bytes has none.
const MOST_BYTES: usize = 64 << 20;
/// What a game uses without listing it: machines, replays, floors' scripts, portals' floors, art.
const UNLISTED: [&str; 10] = [
    "machine", "luau", "floor", "inputs", "png", "jpg", "gltf", "glb", "wav", "ogg",
];

/// The bytes of a game's files, by their paths from the game's own.
#[derive(Default)]
pub(super) struct SpareCopies(BTreeMap<String, Vec<u8>>);

impl SpareCopies {
    pub fn of(game: &Game) -> Self {
        let mut copies = BTreeMap::new();
        if game.location().disk_path().is_none() {
            return Self(copies);
        }
        let mut room = MOST_BYTES;
        for path in named_paths(game).cloned().chain(unlisted_paths(game)) {
            if !copies.contains_key(&path)
                && let Ok(file) = game.location().sibling(&path)
                && let Ok(bytes) = file.bytes()
            {
                let Some(left) = room.checked_sub(bytes.len()) else {
                    break;
                };
                room = left;
                copies.insert(path, bytes.into_owned());
            }
        }
        Self(copies)
    }

    /// Writes the copy of `path` beside `game`, unless a file is there.
    pub fn put_back(&self, game: &Game, path: &str) -> Result<(), Problem> {
        let file = game.location().sibling(path)?;
        match (self.0.get(path), file.disk_path()) {
            (Some(bytes), Some(to)) if !file.is_file() => store::write_file(&to, bytes),
            _ => Ok(()),
        }
    }
}

fn named_paths(game: &Game) -> impl Iterator<Item = &String> {
    let types = game.types.iter().map(|(_, path)| path);
    game.paths().chain(&game.script).chain(types)
}

/// The files beside the game, or beside one that it names, which it may use too.
fn unlisted_paths(game: &Game) -> Vec<String> {
    let top = game.location().folder();
    let named = named_paths(game).filter_map(|path| top.join(path).ok());
    let folders: BTreeSet<_> = named
        .filter_map(|file| file.folder().relative_to(&top))
        .chain([String::new()])
        .collect();
    let folders = folders.iter().filter_map(|folder| top.join(folder).ok());
    folders
        .flat_map(|folder| folder.list())
        .filter(|file| UNLISTED.iter().any(|each| file.has_extension(each)))
        // The floors that happen to lie beside a lone one are no part of it.
        .filter(|file| {
            !game.is_lone_floor() || file.has_extension("machine") || file.has_extension("luau")
        })
        .filter_map(|file| file.relative_to(&top))
        .collect()
}

impl Project {
    /// Whether the file that was opened is not where it was.
    pub(super) fn is_gone(&self) -> bool {
        !self.game.location().is_file()
    }

    /// The folder beside the game's own that holds the game as it was last saved: most likely the
    /// same folder, renamed.
    pub fn renamed_folder(&self) -> Option<Location> {
        let file = self.game.location();
        let base = match self.game.is_lone_floor() {
            true => self.peek(&file.name())?.file.base(),
            false => self.file.base(),
        };
        let folder = std::path::absolute(file.folder().disk_path()?).ok()?;
        let mut neighbours = Location::disk(folder.parent()?).list().into_iter();
        neighbours.find(|folder| {
            let Ok(twin) = folder.join(&file.name()) else {
                return false;
            };
            let bytes = twin.bytes();
            bytes.is_ok_and(|bytes| base.is_none_or(|base| *base == *bytes))
        })
    }

    /// Carries on in `folder`, with every history as it was, and puts there the files that it
    /// lacks. A file there that differs from what was last read is asked about at the next save.
    pub(super) fn move_to(&mut self, folder: &Location) -> Result<(), Problem> {
        let mut game = self.game.clone();
        game.move_to(folder.join(&game.location().name())?);
        for path in self.spares.0.keys() {
            self.spares.put_back(&game, path)?;
        }
        self.file
            .move_to(folder.join(&self.file.location().name())?);
        for (path, floor) in open_floors(&mut self.others, &mut self.current) {
            floor.file.move_to(folder.join(path)?);
        }
        self.others.retain(|_, floor| floor.is_ok());
        self.machines.move_to(folder)?;
        self.game = game;
        Ok(())
    }

    /// The game's floors that are not on disk, with commas between, if there are any.
    pub fn missing_floors(&self) -> Option<String> {
        let file = |path: &str| self.game.location().sibling(path);
        let paths = self.game.paths().map(String::as_str);
        let missing: Vec<_> = paths
            .filter(|path| !file(path).is_ok_and(|file| file.is_file()))
            .collect();
        (!missing.is_empty()).then(|| missing.join(", "))
    }
}
