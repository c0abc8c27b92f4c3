//! What the campaign claims of its floors, proven by replay and by the solver.

use std::ops::Range;

use rstest::rstest;
use rules::{Control, Dimension, Floor, Input, Level, Outcome, Recording, Setup, replay};
use solver::{Options, Report, Solution, Verdict, Without};
use store::{Game, Location, Mods};

use crate::sandbox::{ONE_FLOOR, Ran, Sandbox, repository};

const FLOORS: usize = 40;
/// Things that only ever stand in the way.
const OBSTACLES: [&str; 3] = ["base:spikes", "base:door", "base:sluice"];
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

    fn pars(&self, floors: Range<usize>) -> Vec<u32> {
        let floors = self.floors[floors].iter();
        floors.map(|floor| floor.par.unwrap()).collect()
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
fn each_floor_is_solved_at_par_and_needs_what_it_features(#[values(0, 1, 2, 3, 4)] reality: usize) {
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
            if OBSTACLES.contains(&kind.as_str()) {
                let way = report.solution.unwrap();
                assert!(
                    length(&way) < length(&best),
                    "{name} is no shorter without {kind}"
                );
            } else {
                assert_eq!(report.verdict, Verdict::Unsolvable, "{name} without {kind}");
            }
        }
    }
}

#[test]
fn from_the_third_on_no_floor_is_won_without_shifting() {
    let campaign = Campaign::open();
    for floor in &campaign.floors[2..] {
        let report = campaign.solve(floor, Options::default().without(Without::Shift));
        assert_eq!(report.verdict, Verdict::Unsolvable, "{}", floor.name);
    }
}

/// Either the floor has more fish than its gate wants, or they are of both colours with no crate
/// to change that, and so can never form one shoal.
#[test]
fn in_half_the_floors_taking_every_fish_straight_to_the_gate_fails() {
    let campaign = Campaign::open();
    let fails = |floor: &&Floor| {
        let level = Level::load(floor, &campaign.setup).unwrap();
        let fish = floor
            .things
            .iter()
            .filter(|thing| thing.kind == "base:fish");
        let colours: Vec<_> = fish.map(|fish| floor.grid.get(fish.at)).collect();
        let is_mixed = colours.iter().any(|colour| *colour != colours[0]);
        colours.len() > level.gate().unwrap().2.count as usize
            || (is_mixed && !has(floor, "base:crate"))
    };
    let count = campaign.floors.iter().filter(fails).count();
    assert!(count >= FLOORS / 2, "{count}");
}

#[test]
fn difficulty_climbs_within_each_reality_and_across_them() {
    let campaign = Campaign::open();
    let pars: Vec<_> = (0..5)
        .map(|each| campaign.pars(campaign.reality(each)))
        .collect();
    for pars in &pars {
        assert!(
            pars.len() == 8 && pars.is_sorted() && pars[0] < pars[7],
            "{pars:?}"
        );
    }
    let totals: Vec<u32> = pars.iter().map(|pars| pars.iter().sum()).collect();
    assert!(totals.is_sorted_by(|a, b| a < b), "{totals:?}");
    for pars in &pars[3..] {
        assert!(pars[3] + pars[4] >= 2 * 6, "the median of {pars:?}");
    }
}

#[test]
fn each_floor_opens_with_its_idea_and_each_thing_is_featured_where_it_first_appears() {
    let campaign = Campaign::open();
    let mut known = ASIDES.to_vec();
    for (index, floor) in campaign.floors.iter().enumerate() {
        assert!(floor.to_text().unwrap().starts_with("# "), "{}", floor.name);
        assert!(
            campaign.floors[..index]
                .iter()
                .all(|other| other.name != floor.name)
        );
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
    #[values(0, 1, 2, 3, 4)] reality: usize,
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
