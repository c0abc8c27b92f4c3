//! What the campaign claims of its floors, proven by replay and by the solver.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rstest::rstest;
use rules::{Branch, Control, Dimension, Floor, Input, Level, Outcome, Recording, Setup, replay};
use solver::{Options, Report, Solution, Verdict, Without};
use store::{Game, Location, Mods};

use crate::sandbox::{ONE_FLOOR, Ran, Sandbox, repository};

const FLOORS: usize = 120;
/// Things that no floor is about.
const ASIDES: [&str; 5] = [
    "base:start",
    "base:gate",
    "base:sign",
    "base:pearl",
    "base:portal",
];

struct Campaign {
    game: Game,
    floors: Vec<Floor>,
    setup: Setup,
}

impl Campaign {
    fn open() -> Self {
        let file = repository("assets/games/shoalshift/shoalshift.game");
        let game = Game::open(Location::disk(file)).unwrap();
        let floors = (0..game.len()).map(|index| game.floor(index).unwrap());
        Self {
            floors: floors.collect(),
            setup: Mods::default().setup(),
            game,
        }
    }

    fn reality(&self, number: usize) -> Range<usize> {
        self.game.groups().nth(number).unwrap().1
    }

    /// The path of a floor's file, less its extension.
    fn stem(&self, index: usize) -> String {
        let path = self.game.paths().nth(index).unwrap();
        let stem = format!(
            "assets/games/shoalshift/{}",
            path.trim_end_matches(".floor")
        );
        repository(&stem).display().to_string()
    }

    fn inputs(&self, index: usize) -> Recording {
        let text = std::fs::read_to_string(self.stem(index) + ".inputs").unwrap();
        Recording::parse(&text).unwrap()
    }

    fn solve(&self, floor: &Floor, options: Options) -> Report {
        solver::solve(floor, &self.setup, &options).unwrap()
    }

    /// The floors of a Reality's main path.
    fn path(&self, reality: usize) -> Vec<&Floor> {
        let floors = self.reality(reality);
        let on_path = floors.filter(|&index| self.game.branch_of(index) == Branch::Main);
        on_path.map(|index| &self.floors[index]).collect()
    }

    fn count(&self, is_such: impl Fn(&Floor) -> bool) -> usize {
        self.floors.iter().filter(|floor| is_such(floor)).count()
    }

    fn level(&self, floor: &Floor) -> Level {
        Level::load(floor, &self.setup).unwrap()
    }

    /// What happens on a floor's replay, less the walking and jumping between.
    fn events(&self, index: usize) -> Vec<String> {
        const MOVING: [&str; 3] = ["base:step", "base:jump", "base:land"];
        let mut level = self.level(&self.floors[index]);
        let mut events = Vec::new();
        for input in self.inputs(index).inputs() {
            level.tick(&[input]);
            let shoal = level.diver(0).unwrap().shoal;
            let names = level.cues().iter().map(|cue| cue.name.as_str());
            let telling = names.filter(|name| !MOVING.contains(name));
            events.extend(telling.map(|name| format!("{name} {shoal}")));
        }
        events.dedup();
        events
    }
}

fn length(way: &Solution) -> (u32, usize) {
    (way.shifts, way.moves())
}

fn has(floor: &Floor, kind: &str) -> bool {
    floor.things.iter().any(|thing| thing.kind == kind)
}

#[test]
fn the_executable_wins_every_floor_at_par_on_its_replay() {
    let campaign = Campaign::open();
    let sandbox = Sandbox::new();
    assert_eq!(campaign.floors.len(), FLOORS);
    for (index, floor) in campaign.floors.iter().enumerate() {
        let files = [".floor", ".inputs"].map(|extension| campaign.stem(index) + extension);
        let mut command = sandbox.command(&["replay", &files[0], &files[1]]);
        Ran::of(&mut command).exits(0);
        let level = Level::load(floor, &campaign.setup).unwrap();
        let won = replay(level, &campaign.inputs(index));
        assert_eq!(
            Some(won.diver(0).unwrap().shifts),
            floor.par,
            "{}",
            floor.name
        );
    }
}

#[rstest]
fn each_floor_is_solved_at_par_and_needs_what_it_features(
    #[values(0, 1, 2, 3, 4, 5, 6, 7)] reality: usize,
) {
    let campaign = Campaign::open();
    for floor in &campaign.floors[campaign.reality(reality)] {
        let name = &floor.name;
        let best = campaign.solve(floor, Options::default()).solution;
        let best = best.unwrap_or_else(|| panic!("{name} is not solved"));
        assert_eq!(
            (Some(best.shifts), best.tight_moves()),
            (floor.par, 0),
            "{name}"
        );
        assert!(!floor.features.is_empty(), "{name}");
        for kind in &floor.features {
            assert!(
                has(floor, kind) && !ASIDES.contains(&kind.as_str()),
                "{name}: {kind}"
            );
            let without = Options::default().without(Without::Things(kind.clone()));
            let report = campaign.solve(floor, without);
            let is_shorter = |way: &Solution| length(way) < length(&best);
            assert!(
                report.verdict == Verdict::Unsolvable || report.solution.iter().any(is_shorter),
                "{name} is much the same without {kind}"
            );
        }
    }
}

#[test]
fn the_first_four_floors_cannot_trap_a_player() {
    let campaign = Campaign::open();
    for floor in &campaign.floors[..4] {
        let graph = solver::explore(&campaign.level(floor), &Options::default()).unwrap();
        assert!(graph.cut_short.is_none());
        let mut winnable = BTreeSet::from_iter(graph.won);
        let mut known = 0;
        while known < winnable.len() {
            known = winnable.len();
            for edge in graph.edges.iter().rev() {
                if winnable.contains(&edge.to) {
                    winnable.insert(edge.from);
                }
            }
        }
        assert_eq!(known, graph.situations.len(), "{}", floor.name);
    }
}

#[test]
fn no_two_floors_are_won_by_the_same_events() {
    let campaign = Campaign::open();
    let mut seen = BTreeMap::new();
    for (index, floor) in campaign.floors.iter().enumerate() {
        let twin = seen.insert(campaign.events(index), &floor.name);
        assert_eq!(twin, None, "{}", floor.name);
    }
}

#[test]
fn the_floors_use_the_whole_sea() {
    let campaign = Campaign::open();
    for kind in "flounder goby sieve hunter whirlpool moon tally ink eel ramp".split(' ') {
        let floors = campaign.count(|floor| has(floor, &format!("base:{kind}")));
        assert!(floors >= 4, "{kind}");
    }
    assert!(campaign.count(|floor| floor.to_text().unwrap().contains("counts_as")) >= 4);

    let mut pairs = BTreeSet::new();
    for floor in &campaign.floors {
        let kinds = floor.things.iter().map(|thing| thing.kind.as_str());
        let kinds = kinds.filter(|kind| !ASIDES.contains(kind) && *kind != "base:fish");
        for one in kinds.clone() {
            let later = kinds.clone().filter(|other| one < *other);
            pairs.extend(later.map(|other| (one, other)));
        }
    }
    assert!(pairs.len() >= 80, "{}", pairs.len());

    let fish = |floor: &Floor| {
        let kinds = floor.things.iter().map(|thing| thing.kind.as_str());
        let fish = kinds.filter(|kind| ["base:fish", "base:flounder", "base:goby"].contains(kind));
        fish.count()
    };
    assert!(campaign.count(|floor| campaign.level(floor).gate().unwrap().2.count >= 4) >= 40);
    assert!(campaign.count(|floor| fish(floor) >= 10) >= 12);
    assert!(campaign.count(|floor| fish(floor) >= 30) >= 1);
    assert_eq!(campaign.count(|floor| has(floor, "base:sign")), 0);
}

#[test]
fn each_path_begins_gently_grows_harder_and_ends_in_a_set_piece() {
    let campaign = Campaign::open();
    for reality in 0..8 {
        let path = campaign.path(reality);
        assert!((9..15).contains(&path.len()) && campaign.reality(reality).len() == 15);
        let pars: Vec<_> = path.iter().map(|floor| floor.par.unwrap()).collect();
        let (early, late) = (pars.iter().take(4), pars.iter().rev().take(4));
        assert!(pars[0] <= 2 && early.sum::<u32>() < late.sum(), "{pars:?}");
        let last = &path[path.len() - 1].grid;
        assert!(last.width() * last.height() >= 500);
    }
}

#[test]
fn each_floor_opens_with_its_idea_and_each_thing_is_featured_where_it_first_appears() {
    let campaign = Campaign::open();
    let mut known = ASIDES.to_vec();
    let mut said = BTreeSet::new();
    for floor in &campaign.floors {
        let text = floor.to_text().unwrap();
        let idea = text.lines().next().and_then(|line| line.strip_prefix("# "));
        assert!(said.insert(idea.unwrap().to_owned()), "{}", floor.name);
        assert!(said.insert(floor.name.to_string()), "{}", floor.name);
        assert!(floor.intended.is_some(), "{}", floor.name);
        for thing in &floor.things {
            if !known.contains(&thing.kind.as_str()) {
                assert!(floor.features.contains(&thing.kind), "{}", thing.kind);
                known.push(&thing.kind);
            }
        }
    }
}

fn mirrored(input: Input) -> Input {
    let still = input.without(Control::Left).without(Control::Right);
    match input.steer() {
        1 => still.with(Control::Left),
        -1 => still.with(Control::Right),
        _ => still,
    }
}

/// A winning way that takes the pearl, if the floor has one, with no tight move.
fn way_by_the_pearl(campaign: &Campaign, floor: &Floor) -> Option<Recording> {
    let options = Options {
        collect: Some(has(floor, "base:pearl").then_some("base:pearl")?.into()),
        allow_tight: false,
        ..Options::default()
    };
    let way = campaign.solve(floor, options).solution;
    let way = way.unwrap_or_else(|| panic!("the pearl of {}", floor.name));
    let won = replay(Level::load(floor, &campaign.setup).unwrap(), &way.inputs);
    assert_eq!(won.pearls(), (1, 1), "{}", floor.name);
    Some(way.inputs)
}

/// One mutator demands the pearl. Known ways and their mirror images spare most of the solving.
#[rstest]
fn every_pearl_can_be_had_and_every_mutator_leaves_the_floors_solvable(
    #[values(0, 1, 2, 3, 4, 5, 6, 7)] reality: usize,
) {
    let campaign = Campaign::open();
    let tree = &campaign.setup.content;
    let id = campaign.game.realities[reality].dimension.as_deref();
    let with_all = Dimension::enter(tree, id, |_| true);
    assert!(with_all.mutators().count() >= 5);
    for index in campaign.reality(reality) {
        let plain = &campaign.floors[index];
        let inputs = campaign.inputs(index);
        let mut ways = vec![inputs.inputs().map(mirrored).collect(), inputs];
        ways.extend(way_by_the_pearl(&campaign, plain));
        for mutator in with_all.mutators() {
            let mut floor = plain.clone();
            let mut setup = campaign.setup.clone();
            Dimension::enter(tree, id, |each| each.key() == mutator.key())
                .load(&mut floor, &mut setup);
            let level = Level::load(&floor, &setup).unwrap();
            let wins = |way| replay(level.clone(), way).outcome() == Outcome::Won;
            let verdict = || {
                solver::solve(&floor, &setup, &Options::default())
                    .unwrap()
                    .verdict
            };
            let is_solvable = ways.iter().any(wins) || verdict() == Verdict::Solved;
            assert!(is_solvable, "{} with {}", floor.name, mutator.id());
        }
    }
}

#[test]
fn the_curve_is_drawn_only_for_a_game_that_can_be_won() {
    let sandbox = Sandbox::new();
    sandbox.write("my.game", "format = 1\nfloors = ['one.floor']");
    sandbox.write("one.floor", ONE_FLOOR);
    let drawn = sandbox.run("curve my.game --out a.png --json").exits(0);
    assert_eq!(drawn.json()["width"], 1200);
    sandbox.write("one.floor", ONE_FLOOR.replace("count = 1", "count = 2"));
    let refused = sandbox.run("curve my.game --out b.png").exits(2);
    refused.says("one.floor").says("unsolvable");
    assert!(sandbox.path("a.png").exists() && !sandbox.path("b.png").exists());
}
