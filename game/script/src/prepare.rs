//! From a game and one of its floors to a setup with their scripts, and all that is wrong with them.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use engine::{Kind, Problem, Text};
use rules::{DiverMachine, Floor, Kinds, Level, Setup};
use store::{Game, Location};

use crate::script::{Purpose, Script, scripts_of_types};
use crate::types;
use crate::vm::Vm;

#[derive(Clone)]
pub struct PreparedFloor {
    /// Has whatever could be made, so that an editor can show a floor whose scripts are broken.
    pub setup: Setup,
    pub problems: Vec<Problem>,
    /// Every script and machine that it rests on, to be watched for changes.
    pub files: Vec<Location>,
    floor_file: String,
    /// The types that may lack some of their fields, because their scripts have problems.
    broken: BTreeSet<Text>,
}

/// Adds to `base` the game's types, parameters and logic, and then the logic of its floor `index`.
/// `floor` is that floor as it is now, saved or not. Scripts are read afresh, and replace any that
/// an earlier call added to `base`.
pub fn prepare(base: &Setup, game: &Game, index: usize, floor: &Floor) -> PreparedFloor {
    Preparer::of(game).prepare(base, index, floor)
}

/// As [`prepare`], for many floors of one game.
pub struct Preparer<'a> {
    game: &'a Game,
    owner: Option<(Game, usize)>,
    floors: Arc<[Text]>,
}

impl<'a> Preparer<'a> {
    pub fn of(game: &'a Game) -> Self {
        let owner = owner_of(game);
        let paths = owner.as_ref().map_or(game, |it| &it.0).paths();
        Self {
            floors: paths.map(Text::from).collect(),
            game,
            owner,
        }
    }

    pub fn prepare(&self, base: &Setup, index: usize, floor: &Floor) -> PreparedFloor {
        let owner = self.owner.as_ref();
        let (game, index) = owner.map_or((self.game, index), |it| (&it.0, it.1));
        PreparedFloor::for_game(base, game, self.floors.clone()).for_floor(game, index, floor)
    }
}

/// Compiles all of a game's logic, and checks its types against the floors that use them.
pub fn check_launch(base: &Setup, game: &Game) -> Vec<Problem> {
    if let (true, Ok(floor)) = (game.is_lone_floor(), game.floor(0)) {
        let mut prepared = prepare(base, game, 0, &floor);
        prepared.check_things(&floor);
        return prepared.problems;
    }
    let mut shared = PreparedFloor::for_game(base, game, game.paths().map(Text::from).collect());
    let mut problems = std::mem::take(&mut shared.problems);
    let mut reported: HashSet<_> = problems.iter().cloned().collect();
    for index in 0..game.len() {
        let Ok(floor) = game.floor(index) else {
            continue;
        };
        let mut prepared = shared.clone().for_floor(game, index, &floor);
        prepared.check_things(&floor);
        prepared.problems.retain(|new| !reported.contains(new));
        reported.extend(prepared.problems.iter().cloned());
        problems.extend(prepared.problems);
    }
    problems
}

/// The game that lists a floor which was opened by itself, if one lies beside it or a folder up.
fn owner_of(lone: &Game) -> Option<(Game, usize)> {
    let file = Some(lone.location()).filter(|_| lone.is_lone_floor())?;
    let folders = [file.sibling("."), file.sibling("..")]
        .into_iter()
        .flatten();
    let files = folders.flat_map(|folder| folder.list());
    let games = files.filter(|file| file.has_extension("game"));
    let mut games = games.filter_map(|file| Game::open(file).ok());
    games.find_map(|game| game.index_of(file).map(|index| (game, index)))
}

impl PreparedFloor {
    /// The setup, or the problems of its scripts together with those of the floor's things.
    pub fn ready(mut self, floor: &Floor) -> Result<Setup, Vec<Problem>> {
        if self.problems.is_empty() {
            return Ok(self.setup);
        }
        self.check_things(floor);
        Err(self.problems)
    }

    /// Every problem has its file.
    pub fn load(&self, floor: &Floor) -> Result<Level, Vec<Problem>> {
        Level::load(floor, &self.clone().ready(floor)?).map_err(|problems| {
            let placed = problems.into_iter();
            placed.map(|it| it.in_file(&self.floor_file)).collect()
        })
    }

    fn for_game(base: &Setup, game: &Game, floors: Arc<[Text]>) -> Self {
        let unscripted = base.unscripted.clone();
        let unscripted = unscripted.unwrap_or_else(|| Arc::new(base.clone()));
        let kinds = &unscripted.kinds;
        let mut prepared = Self {
            setup: Setup {
                kinds: kinds.clone(),
                logic: unscripted.logic.clone(),
                floors,
                game_controls: game.controls(),
                unscripted: Some(unscripted.clone()),
                ..base.clone()
            },
            problems: Vec::new(),
            files: scripts_of_types(kinds)
                .flat_map(Script::files)
                .cloned()
                .collect(),
            floor_file: String::new(),
            broken: BTreeSet::new(),
        };
        for (name, value) in &game.parameters {
            let parameter = prepared.setup.parameters.entry(name.clone());
            parameter.or_insert_with(|| value.clone());
        }
        prepared.add_machine(game);
        prepared.add_types(game);
        if let Some(path) = &game.script {
            let named_at = |problem| game.blame("script", problem);
            prepared.add_logic(game.location().sibling(path), named_at);
        }
        prepared
    }

    fn for_floor(mut self, game: &Game, index: usize, floor: &Floor) -> Self {
        let location = game.location_of(index);
        let location = location.unwrap_or_else(|_| game.location().clone());
        self.floor_file = location.to_string();
        if let Some(path) = &floor.script {
            let line = floor.source.script_line;
            let named_at = |problem: Problem| problem.in_file(&location).on_line(line);
            self.add_logic(location.sibling(path), named_at);
        }
        self
    }

    /// One that the editor has put in the setup stays.
    fn add_machine(&mut self, game: &Game) {
        if self.setup.machine.is_none() {
            let file = game.location().sibling(DiverMachine::FILE);
            self.files.extend(file);
            match game.diver_machine() {
                Ok(machine) => self.setup.machine = machine,
                Err(problem) => self.problems.push(problem),
            }
        }
    }

    fn add_logic(
        &mut self,
        file: Result<Location, Problem>,
        named_at: impl Fn(Problem) -> Problem,
    ) {
        if let Some(script) = self.open(file, Purpose::Level, named_at) {
            self.setup.logic.push(Arc::new(script));
        }
    }

    /// `named_at` places a problem where the file was named.
    fn open(
        &mut self,
        file: Result<Location, Problem>,
        purpose: Purpose,
        named_at: impl Fn(Problem) -> Problem,
    ) -> Option<Script> {
        let script = file.map_err(&named_at).and_then(|file| {
            self.files.push(file.clone());
            if !file.is_file() {
                let missing = format!("the script {file} does not exist");
                return Err(named_at(Problem::new(missing)));
            }
            Script::open(&Vm::current(), &file, purpose, &mut self.problems)
        });
        let script = script.map_err(|it| self.problems.push(it)).ok()?;
        self.files.extend(script.own.locations().cloned());
        Some(script)
    }

    /// Parents come before their subtypes, in whatever order the game lists them.
    fn add_types(&mut self, game: &Game) {
        if game.types.is_empty() {
            return;
        }
        let mut waiting = BTreeMap::new();
        for (id, path) in &game.types {
            let before = self.problems.len();
            let file = game.location().sibling(path);
            let script = self.open(file, Purpose::Type, |problem| game.blame(id, problem));
            let parent = script.as_ref().map_or(Ok(None), types::extends);
            let parent = parent.map_err(|problem| self.problems.push(problem));
            if self.problems.len() > before {
                self.broken.insert(id.clone());
            }
            waiting.insert(id.clone(), (script, parent.ok().flatten()));
        }
        let mut kinds = Kinds::clone(&self.setup.kinds);
        for (id, _) in &game.types {
            let mut lineage = Vec::new();
            let mut next = Some(id.clone());
            while let Some((id, (script, parent))) = next.and_then(|id| waiting.remove_entry(&id)) {
                next = parent.clone();
                lineage.push((id, script, parent));
            }
            for (id, script, parent) in lineage.into_iter().rev() {
                let before = self.problems.len();
                let inherits_trouble = parent.as_ref().is_some_and(|id| self.broken.contains(id));
                self.add_type(&mut kinds, game, &id, script, parent);
                if self.problems.len() > before || inherits_trouble {
                    self.broken.insert(id);
                }
            }
        }
        self.setup.kinds = Arc::new(kinds);
    }

    fn add_type(
        &mut self,
        kinds: &mut Kinds,
        game: &Game,
        id: &str,
        script: Option<Script>,
        parent: Option<Text>,
    ) {
        let parent = parent.zip(script.as_ref()).map(|(parent, script)| {
            kinds.require(&parent).unwrap_or_else(|unknown| {
                let cause = match game.types.iter().any(|(id, _)| *id == parent) {
                    true => format!("value error: {id} extends itself, through {parent}"),
                    false => format!("value error: {}", unknown.cause),
                };
                self.problems.push(script.blame(&["extends"], cause));
                Kind::ENTITY
            })
        });
        let parts = id.split_once(':');
        if parts.is_none_or(|(owner, name)| owner.is_empty() || name.is_empty()) {
            let cause = format!("a type is named like `my_game:name`, not `{id}`");
            self.problems.push(game.blame(id, Problem::new(cause)));
        }
        match (kinds.extend(id, parent.unwrap_or(Kind::ENTITY)), script) {
            (Ok(kind), Some(script)) => {
                let drafts = &self.setup.draft_machines;
                self.files.extend(types::declare(
                    kinds,
                    kind,
                    script,
                    drafts,
                    &mut self.problems,
                ));
            }
            (Ok(_), None) => {}
            (Err(problem), _) => self.problems.push(game.blame(id, problem)),
        }
    }

    /// Finds unknown types and fields that do not fit, without running any hook.
    fn check_things(&mut self, floor: &Floor) {
        let kinds = &self.setup.kinds;
        let owner = |id: &'_ str| id.split_once(':').map(|(owner, _)| Text::new(owner));
        let owners: BTreeSet<_> = kinds.kinds().map(|kind| owner(kinds.id(kind))).collect();
        for thing in &floor.things {
            let problems = match kinds.kind(&thing.kind) {
                Some(_) if self.broken.contains(&thing.kind) => continue,
                Some(kind) => {
                    let fields = thing.fields.iter();
                    let errors = fields.filter_map(|(at, to)| kinds.check(kind, at, to).err());
                    errors.map(Problem::new).collect()
                }
                // It belongs to a mod that is absent, which is no reason not to launch.
                None if owner(&thing.kind).is_some_and(|it| !owners.contains(&Some(it))) => {
                    continue;
                }
                None => Vec::from_iter(kinds.require(&thing.kind).err()),
            };
            let line = thing.origin.map(|origin| origin.line);
            let place = |problem: Problem| problem.in_file(&self.floor_file).on_line(line);
            self.problems.extend(problems.into_iter().map(place));
        }
    }
}
