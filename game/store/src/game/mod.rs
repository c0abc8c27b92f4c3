//! A game as a document: its floors in order, and where they lie.
//!
//! The order is that of `floors` and then of each Reality's own. Floors are read only on request.

mod controls;
mod file;
mod paths;
#[cfg(test)]
mod tests;
mod tower;

use std::collections::HashMap;
use std::sync::Arc;

use engine::machine::Machine;
use engine::{DeclaredAction, Problem, Text, Value};
use rules::{DiverMachine, Floor};

use crate::mods::{Relation, RelationKind};
use crate::{Home, Location, Mods, Pack};
pub use tower::Arrival;

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub name: String,
    pub author: String,
    pub description: String,
    /// The path of its picture, a PNG file.
    pub cover: Option<String>,
    pub(crate) depends: Vec<Relation>,
    /// What progress is kept under, in place of the game's path.
    pub id: Option<String>,
    /// The paths, relative to the game's file, of the floors that are in no Reality.
    pub floors: Vec<String>,
    pub realities: Vec<Reality>,
    /// The paths of the floors that have the first numbers, wherever in the tower they are.
    pub numbered: Vec<String>,
    /// The paths of the floors that are off the main path.
    pub side: Vec<String>,
    /// The same for those that also take pearls to open, each with how many.
    pub secrets: Vec<(String, u32)>,
    /// Whether it ends with its fish becoming a whale.
    pub has_whale: bool,
    /// Where a new player begins, from 0.
    pub start_level: usize,
    /// The logic of every level, as a path relative to the game's file.
    pub script: Option<String>,
    /// The entity types that the game defines: each one's id, and the path of its script.
    pub types: Vec<(Text, String)>,
    /// The game parameters' first values.
    pub parameters: Vec<(Text, Value)>,
    /// The parameters that are saved with the progress.
    pub persistent: Vec<Text>,
    /// Its floors are party levels, and it opens on a lobby.
    pub is_party: bool,
    /// Whether its scripts are given the pointer.
    pub has_pointer: bool,
    /// Whether play shows the floor's name, the prompts and the corner map.
    pub has_hud: bool,
    /// Whether the player may turn time back.
    pub has_rewind: bool,
    /// Whether each level begins with other random numbers.
    pub has_fresh_seed: bool,
    /// Only its file changes these.
    actions: Vec<DeclaredAction>,
    location: Location,
    source: Arc<Source>,
}

/// A named group of floors.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reality {
    pub name: String,
    /// The content that gives it a backdrop, music and loaders.
    pub dimension: Option<Text>,
    pub arrival: Option<Arrival>,
    pub floors: Vec<String>,
}

/// What a game was read from. It plays no part in comparing games.
#[derive(Debug, Default)]
struct Source {
    text: String,
    warnings: Vec<Problem>,
    /// The line that names each floor and type, and those of the keys that can be blamed.
    lines: HashMap<String, usize>,
}

impl PartialEq for Source {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Game {
    pub const FORMAT: u32 = 1;
    /// The built-in game that starts when none is named.
    pub const DEFAULT: &str = "shoalshift";

    pub(crate) fn new(name: &str, floors: Vec<String>) -> Self {
        Self {
            name: name.into(),
            author: String::new(),
            description: String::new(),
            cover: None,
            depends: Vec::new(),
            id: None,
            floors,
            realities: Vec::new(),
            numbered: Vec::new(),
            side: Vec::new(),
            secrets: Vec::new(),
            has_whale: false,
            start_level: 0,
            script: None,
            is_party: false,
            has_pointer: false,
            has_hud: true,
            has_rewind: true,
            has_fresh_seed: false,
            actions: Vec::new(),
            types: Vec::new(),
            parameters: Vec::new(),
            persistent: Vec::new(),
            location: Location::disk(""),
            source: Arc::default(),
        }
    }

    /// A `.floor` opens as a game of that one floor, and a `.shoal` as the game in it.
    pub fn open(location: Location) -> Result<Self, Problem> {
        if location.has_extension(Pack::EXTENSION) {
            let name = location.to_string();
            return Pack::read(&location.bytes()?, name.as_ref())?.game();
        }
        if !location.has_extension("floor") {
            return location.parse(|text| Self::parse(text, &location));
        }
        location
            .floor()
            .map(|floor| Self::of_floor(location, &floor))
    }

    /// A floor by itself.
    pub fn of_floor(location: Location, floor: &Floor) -> Self {
        let game = Self::new(&floor.name, vec![location.name().into()]);
        let location = location.within_its_mod();
        Self { location, ..game }
    }

    pub fn location(&self) -> &Location {
        &self.location
    }

    /// Follows the game's file to another folder. Its paths stay relative to that file.
    pub fn move_to(&mut self, location: Location) {
        self.location = location;
    }

    /// Whether a `.floor` was opened by itself, so that there is no `.game` file to save.
    pub fn is_lone_floor(&self) -> bool {
        self.location.has_extension("floor")
    }

    /// The keys that were not understood. They are kept when the game is saved.
    pub fn warnings(&self) -> &[Problem] {
        &self.source.warnings
    }

    /// The names of the mods that it says it needs.
    pub fn depends_on(&self) -> impl Iterator<Item = &Text> {
        self.depends.iter().map(|relation| &relation.name)
    }

    /// Adds to `depends` the mods that are used, and returns whether that changed it. One that is
    /// on and unused goes, unless a script may be what uses it.
    pub fn follow_mods(&mut self, mods: &Mods, floors: &[&Floor]) -> bool {
        let before = self.depends.clone();
        let used = mods.used_by(self, floors.iter().copied());
        let has_scripts = self.script.is_some()
            || !self.types.is_empty()
            || floors.iter().any(|floor| floor.script.is_some());
        self.depends.retain(|it| {
            let is_on = mods.loaded().skip(1).any(|each| *each.name() == it.name);
            has_scripts || !is_on || used.iter().any(|(name, _)| *name == it.name)
        });
        for (name, versions) in used {
            if self.depends_on().all(|known| *known != name) {
                self.depends.push(Relation {
                    tie: RelationKind::Depends,
                    name,
                    versions,
                    line: 0,
                });
            }
        }
        self.depends != before
    }

    pub fn cover_file(&self) -> Option<Result<Location, Problem>> {
        let file = self.location.sibling(self.cover.as_ref()?);
        Some(file.map_err(|problem| self.blame("cover", problem)))
    }

    /// Every floor's path, in order.
    pub fn paths(&self) -> impl Iterator<Item = &String> {
        let grouped = self.realities.iter().flat_map(|reality| &reality.floors);
        self.floors.iter().chain(grouped)
    }

    pub fn len(&self) -> usize {
        self.paths().count()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each Reality with the indices of its floors.
    pub fn groups(&self) -> impl Iterator<Item = (&Reality, std::ops::Range<usize>)> {
        let mut next = self.floors.len();
        self.realities.iter().map(move |reality| {
            let first = next;
            next += reality.floors.len();
            (reality, first..next)
        })
    }

    pub fn reality_of(&self, index: usize) -> Option<&Reality> {
        let group = self.groups().find(|(_, floors)| floors.contains(&index));
        group.map(|(reality, _)| reality)
    }

    /// The machine that lies beside the game to replace the diver's, if one does.
    pub fn diver_machine(&self) -> Result<Option<Arc<DiverMachine>>, Problem> {
        let file = self.location.sibling(DiverMachine::FILE)?;
        let read = |text: &str| DiverMachine::new(Machine::parse(text)?).map(Arc::new);
        file.is_file().then(|| file.parse(read)).transpose()
    }

    /// The id of the dimension that a floor is played in, if its Reality names one.
    pub fn dimension_of(&self, index: usize) -> Option<&str> {
        self.reality_of(index)?.dimension.as_deref()
    }

    /// Refuses a game with no floors, or whose start level is not one of them.
    pub fn check_launch(&self) -> Result<(), Problem> {
        if self.is_empty() {
            return Err(self.blame("floors", Problem::new("this game has no floors to play")));
        }
        let start = self.check_index("start_level", self.start_level);
        start.map_err(|problem| self.blame("start_level", problem))
    }

    /// `what` names the index in the message.
    pub(crate) fn check_index(&self, what: &str, index: usize) -> Result<(), Problem> {
        let range = match self.len() {
            count if index < count => return Ok(()),
            0 => "no floors".into(),
            1 => "one floor, numbered 0".into(),
            count => format!("{count} floors, numbered 0 to {}", count - 1),
        };
        let name = &self.name;
        Err(Problem::new(format!(
            "{what} {index} is out of range: \"{name}\" has {range}"
        )))
    }

    /// Places a problem at a path that the game names, or at one of its keys.
    pub fn blame(&self, key: &str, problem: Problem) -> Problem {
        problem
            .in_file(&self.location)
            .on_line(self.source.lines.get(key).copied())
    }

    fn path_of(&self, index: usize) -> Result<&str, Problem> {
        self.check_index("floor", index)?;
        Ok(self.paths().nth(index).map_or("", String::as_str))
    }

    pub fn location_of(&self, index: usize) -> Result<Location, Problem> {
        let path = self.path_of(index)?;
        let location = self.location.sibling(path).map(|at| at.within_its_mod());
        location.map_err(|problem| self.blame(path, problem))
    }

    /// The first of its floors that is this file.
    pub fn index_of(&self, file: &Location) -> Option<usize> {
        let file = file.real();
        self.paths().position(|path| {
            self.location
                .sibling(path)
                .is_ok_and(|at| at.real() == file)
        })
    }

    /// Reads a floor afresh.
    pub fn floor(&self, index: usize) -> Result<Floor, Problem> {
        let location = self.location_of(index)?;
        if !location.is_file() && !self.is_lone_floor() {
            let problem = Problem::new(format!("the floor {location} does not exist"));
            return Err(self.blame(self.path_of(index)?, problem));
        }
        location.floor()
    }

    /// What a floor's progress is kept under.
    pub fn floor_key(&self, index: usize, floor: &Floor) -> String {
        let path = || self.path_of(index).unwrap_or_default().replace('\\', "/");
        floor.id.clone().unwrap_or_else(path)
    }

    /// What the game's progress is kept under. It stays the same when home is moved, and for a
    /// pack from one version to the next. A pack cannot claim the progress of any other game.
    pub fn key(&self, home: &Home) -> String {
        if self.location.pack().is_some() {
            let named = format!("{}/{}", self.author, self.name);
            return format!("pack:{}", self.id.as_ref().unwrap_or(&named));
        }
        let location = self.location.real();
        let in_home = location.relative_to(&Location::disk(home.path()).real());
        self.id
            .clone()
            .or(in_home)
            .unwrap_or_else(|| location.to_string())
    }
}
