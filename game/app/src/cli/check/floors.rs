//! Checks a game's floors, then every floor and file that those and the mods lead to.

use std::collections::{HashMap, HashSet, VecDeque};

use engine::Problem;
use rules::{Floor, Level, Recording, Role, Setup};
use shell::screens::Destination;
use store::{Game, Location};

use super::findings::Findings;
use crate::cli::context::Loader;
use crate::cli::report::{count, progress_bar};
use crate::cli::{Context, Outcome, analyse, solve};

/// Why a floor is looked at, which decides what is asked of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It is a game's, or lies behind a portal: it must have a way to win.
    Puzzle,
    /// It is a room of the mod in question. It may have no gate, but one that it has must open.
    Room,
    /// It is a room of another mod, and must only load.
    Bystander,
}

pub struct Checker<'a> {
    context: &'a Context,
    limits: solver::Options,
    pub findings: Findings,
    scripts: script::Audit,
    /// The identities of the floors that have been checked.
    visited: HashSet<String>,
    /// The floors behind portals, which wait until the game's own are done.
    behind_portals: VecDeque<(Location, Purpose)>,
    /// Every file that the floors rest on, whether or not it exists.
    files: Vec<Location>,
    /// Whether a floor must be proved, as well as not disproved.
    is_strict: bool,
}

impl<'a> Checker<'a> {
    pub fn new(context: &'a Context, limits: solver::Options) -> Self {
        Self {
            context,
            limits,
            findings: Findings::default(),
            scripts: script::Audit::default(),
            visited: HashSet::new(),
            behind_portals: VecDeque::new(),
            files: Vec::new(),
            is_strict: false,
        }
    }

    pub fn for_a_pack(context: &'a Context, limits: solver::Options) -> Self {
        Self {
            is_strict: true,
            ..Self::new(context, limits)
        }
    }

    pub fn game(&mut self, game: &Game) {
        let mut warnings = [game.warnings(), &game.unportable_paths()].concat();
        let tree = self.context.mods.content();
        let dimensions = game.realities.iter().flat_map(|it| &it.dimension);
        for id in dimensions.filter(|id| tree.find(id).is_none()) {
            let known = tree.all("base:dimension").map(|it| it.id().as_str());
            warnings.push(Problem::unknown("dimension", id, known));
        }
        self.findings.problems(self.context.mods.unmet_by(game));
        let cover = game.cover_file();
        self.files.extend(cover.clone().and_then(Result::ok));
        let unreadable = cover.and_then(|file| file.and_then(|it| it.image()).err());
        self.findings.problems(unreadable);
        let mut keys = HashMap::new();
        let loader = self.context.loader(game);
        let bar = progress_bar(game.len(), "solving");
        for (number, index) in bar.wrap_iter(game.by_number().into_iter().enumerate()) {
            let read = game.floor(index);
            let (mut floor, file) = match read.and_then(|it| Ok((it, game.location_of(index)?))) {
                Ok(read) => read,
                Err(problem) => {
                    self.findings.unreadable.push(problem);
                    continue;
                }
            };
            let key = game.floor_key(index, &floor);
            if let Some(earlier) = keys.insert(key.clone(), number) {
                warnings.push(Problem::new(format!(
                    "floors {earlier} and {number} share the id `{key}`, and so their progress"
                )));
            }
            self.visited.insert(file.identity());
            let solved = self.floor(&loader, index, &mut floor, &file, Purpose::Puzzle);
            self.findings.list(number, &floor, &file, solved.as_ref());
        }
        bar.finish_and_clear();
        self.findings.warnings(placed(warnings, game.location()));
    }

    /// A floor that is played by itself. If it cannot be read, whatever names it says so.
    pub fn lone_floor(&mut self, file: Location, purpose: Purpose) {
        if self.visited.insert(file.identity())
            && let Ok(mut floor) = file.floor()
        {
            let game = Game::of_floor(file, &floor);
            let loader = self.context.loader(&game);
            self.floor(&loader, 0, &mut floor, game.location(), purpose);
        }
    }

    /// Goes through the portals, and reads what the mods that are on have not needed yet.
    pub fn finish(self) -> Outcome {
        self.finish_with_files().0
    }

    pub fn finish_with_files(mut self) -> (Outcome, Vec<Location>) {
        let mods = &self.context.mods;
        let rooms = mods.floors().into_iter();
        let mut rooms = rooms.map(|file| (file, Purpose::Bystander));
        while let Some((file, purpose)) = self.behind_portals.pop_front().or_else(|| rooms.next()) {
            self.lone_floor(file, purpose);
        }
        self.findings.problems(mods.unreadable_files());
        self.findings
            .problems(crate::audio::bad_tones(mods.content()));
        self.findings
            .problems(scene::sea::World::problems(mods.content()));
        for code in shell::language::codes(mods) {
            self.findings.problems(shell::language::load(mods, &code).1);
        }
        self.findings.warnings(self.scripts.warnings());
        (self.findings.report(), self.files)
    }

    fn floor(
        &mut self,
        loader: &Loader,
        index: usize,
        floor: &mut Floor,
        file: &Location,
        purpose: Purpose,
    ) -> Option<solver::Report> {
        let warnings = floor.source.warnings().to_vec();
        self.findings.warnings(placed(warnings, file));
        let (setup, files) = (loader.setup_and_files(index, floor))
            .map_err(|all| self.findings.problems(placed(all, file)))
            .ok()?;
        if purpose == Purpose::Puzzle {
            self.files.push(file.clone());
            self.files.extend(files);
            self.files.extend(file.inputs_beside());
        }
        let unknown = floor
            .features
            .iter()
            .filter_map(|id| setup.kinds.require(id).err());
        self.findings.warnings(placed(unknown, file));

        let mut problems = Level::load(floor, &setup).err().unwrap_or_default();
        if problems.is_empty() {
            problems.extend(self.scripts.play(floor, file, &setup));
        }
        problems.extend(setup.absent_things(floor));
        let level = Level::preview(floor, &setup);
        problems.extend(self.scripts.unreadable_sounds(&level));
        let portals: Vec<_> = level.things(Role::Passage).collect();
        let has_way_out = !setup.logic.is_empty() || level.gate().is_some() || !portals.is_empty();
        if purpose == Purpose::Puzzle && !has_way_out {
            problems.push(Problem::new("the floor has no gate (base:gate)"));
        }
        // A floor with no gate or no diver is a script's own affair.
        let can_be_solved = level.gate().is_some()
            && level.diver(0).is_some()
            && !is_won_by_replay(floor, &setup, file);
        let is_solved = problems.is_empty() && can_be_solved && purpose != Purpose::Bystander;
        for portal in portals {
            let to = portal.destination().unwrap_or_default();
            let followed = self.follow(&to, loader.game, file, purpose);
            problems.extend(followed.err().map(|problem| {
                let thing = floor.things.iter().find(|thing| thing.at == portal.cell());
                let line = thing.and_then(|thing| Some(thing.origin?.line));
                Problem::new(format!("a portal leads nowhere: {problem}")).on_line(line)
            }));
        }
        self.findings.problems(placed(problems, file));
        is_solved.then(|| self.solve(floor, &setup, file))?
    }

    /// Finds what a portal leads to. A floor there is checked in its turn.
    fn follow(
        &mut self,
        to: &str,
        game: &Game,
        from: &Location,
        purpose: Purpose,
    ) -> Result<(), Problem> {
        let tree = self.context.mods.content();
        match Destination::of(to, tree) {
            Destination::Floor(path) => {
                let file = from.sibling(&path)?;
                file.floor()?;
                let is_asked_about = purpose != Purpose::Bystander;
                let purpose = if is_asked_about {
                    Purpose::Puzzle
                } else {
                    purpose
                };
                self.behind_portals.push_back((file, purpose));
                Ok(())
            }
            // A room is entered from any game.
            Destination::Reality(index)
                if !game.is_lone_floor() && index >= game.realities.len() =>
            {
                Err(Problem::new(format!("the game has no Reality {index}")))
            }
            Destination::Missing(id) if from.sibling(&id).is_ok_and(|it| it.is_file()) => {
                Err(Problem::new(format!("`{id}` must end in .floor")))
            }
            Destination::Missing(id) => {
                let known = tree.all("base:dimension").map(|it| it.id().as_str());
                Err(Problem::unknown("dimension", &id, known))
            }
            Destination::Out | Destination::Reality(_) | Destination::Content(_) => Ok(()),
        }
    }

    fn solve(&mut self, floor: &Floor, setup: &Setup, file: &Location) -> Option<solver::Report> {
        let report = solver::solve(floor, setup, &self.limits);
        let report = report
            .map_err(|all| self.findings.problems(placed(all, file)))
            .ok()?;
        let finding = [Problem::new(solve::describe(&report)).in_file(file)];
        match (report.verdict, &report.solution) {
            (solver::Verdict::Unsolvable, _) => self.findings.problems(finding),
            (_, None) if self.is_strict => self.findings.problems(finding),
            (_, Some(way)) if way.tight_moves() == 0 => {}
            _ => self.findings.warnings(finding),
        }
        // A mutator makes another floor of it.
        if self.context.mutators.is_empty() {
            let intent = solver::check_intent(floor, setup, report.solution.as_ref(), &self.limits);
            let shortcuts = intent.iter().flat_map(analyse::warnings);
            self.findings
                .warnings(placed(shortcuts.map(Problem::new), file));
            self.findings
                .warnings(placed(wrong_par(floor, &report), file));
        }
        Some(report)
    }
}

/// The solver has no pointer and none of a game's own actions. There, a replay beside a floor is
/// its proof.
fn is_won_by_replay(floor: &Floor, setup: &Setup, file: &Location) -> bool {
    let wins = |inputs: Recording| {
        let setup = Setup {
            seed: inputs.seed(),
            ..setup.clone()
        };
        rules::replay(Level::preview(floor, &setup), &inputs).outcome() == rules::Outcome::Won
    };
    let beside = || file.inputs_beside()?.recording();
    setup.game_controls.scope.is_some() && beside().is_ok_and(wins)
}

/// A search that was cut short can still show that a par is too high.
fn wrong_par(floor: &Floor, report: &solver::Report) -> Option<Problem> {
    let par = floor.par?;
    let shifts = report.solution.as_ref()?.shifts;
    let taken = count(shifts as usize, "shift");
    let cause = match report.optimal {
        true if shifts != par => format!("the best way takes {taken}: write `par = {shifts}`"),
        false if shifts < par => format!("a way with {taken} wins"),
        _ => return None,
    };
    Some(Problem::new(format!("`par` is {par}, but {cause}")))
}

fn placed(found: impl IntoIterator<Item = Problem>, file: &Location) -> Vec<Problem> {
    found.into_iter().map(|each| each.in_file(file)).collect()
}
