//! What the campaign claims of its floors, proven by replay and by the solver.

use std::ops::Range;

use engine::{Control, Input};
use rstest::rstest;
use rules::{Dimension, Floor, Level, Outcome, Recording, Setup, replay};
use solver::{Options, Report, Solution, Verdict, Without};
use store::{Game, Location, Mods};

use crate::sandbox::{Sandbox, repository};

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
        let stem = format!("assets/games/shoalshift/{}", path.trim_end_matches(".floor"));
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

/// No move may need better timing than a person has.
fn gently() -> Options {
    Options {
        allow_tight: false,
        ..Options::default()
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
    let (campaign, sandbox) = (Campaign::open(), Sandbox::new());
    assert_eq!(campaign.floors.len(), FLOORS);
    for (index, floor) in campaign.floors.iter().enumerate() {
        let files = [".floor", ".inputs"].map(|extension| campaign.stem(index) + extension);
        let mut command = sandbox.command(&["replay", &files[0], &files[1]]);
        crate::sandbox::Ran::of(&mut command).exits(0);
        let level = Level::load(floor, &campaign.setup).unwrap();
        let won = replay(level, &campaign.inputs(index));
        assert_eq!(Some(won.diver(0).unwrap().shifts), floor.par, "{}", floor.name);
    }
}

#[rstest]
fn each_floor_is_solved_at_par_and_needs_what_it_features(#[values(0, 1, 2, 3, 4)] reality: usize) {
    let campaign = Campaign::open();
    for floor in &campaign.floors[campaign.reality(reality)] {
        let name = &floor.name;
        let best = campaign.solve(floor, Options::default()).solution;
        let best = best.unwrap_or_else(|| panic!("{name} is not solved"));
        assert_eq!((Some(best.shifts), best.tight_moves()), (floor.par, 0), "{name}");
        assert!(!floor.features.is_empty(), "{name}");
        for kind in &floor.features {
            assert!(has(floor, kind) && !ASIDES.contains(&kind.as_str()), "{name}: {kind}");
            let without = Options::default().without(Without::Things(kind.clone()));
            let report = campaign.solve(floor, without);
            if OBSTACLES.contains(&kind.as_str()) {
                let way = report.solution.unwrap();
                assert!(length(&way) < length(&best), "{name} is no shorter without {kind}");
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

#[rstest]
fn every_pearl_can_be_had_on_the_way_to_the_gate(#[values(0, 1, 2, 3, 4)] reality: usize) {
    let campaign = Campaign::open();
    let floors = campaign.floors[campaign.reality(reality)].iter();
    let with_pearls: Vec<_> = floors.filter(|floor| has(floor, "base:pearl")).collect();
    assert!(!with_pearls.is_empty());
    for floor in with_pearls {
        let collect = Some("base:pearl".into());
        let way = campaign.solve(floor, Options { collect, ..gently() }).solution;
        let way = way.unwrap_or_else(|| panic!("{}", floor.name));
        let won = replay(Level::load(floor, &campaign.setup).unwrap(), &way.inputs);
        assert_eq!(won.pearls(), (1, 1), "{}", floor.name);
    }
}

/// Either the floor has more fish than its gate wants, or they are of both colours with no crate
/// to change that, and so can never form one shoal.
#[test]
fn in_half_the_floors_taking_every_fish_straight_to_the_gate_fails() {
    let campaign = Campaign::open();
    let fails = |floor: &&Floor| {
        let level = Level::load(floor, &campaign.setup).unwrap();
        let fish = floor.things.iter().filter(|thing| thing.kind == "base:fish");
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
    let pars: Vec<_> = (0..5).map(|each| campaign.pars(campaign.reality(each))).collect();
    for pars in &pars {
        assert!(pars.len() == 8 && pars.is_sorted() && pars[0] < pars[7], "{pars:?}");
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
        assert!(floor.to_text().starts_with("# "), "{}", floor.name);
        assert!(campaign.floors[..index].iter().all(|other| other.name != floor.name));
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

/// The floor's own replay, or its mirror image, spares most of the solving.
#[rstest]
fn every_offered_mutator_leaves_its_floors_solvable(#[values(0, 1, 2, 3, 4)] reality: usize) {
    let campaign = Campaign::open();
    let (tree, id) = (&campaign.setup.content, &campaign.game.realities[reality].dimension);
    let with_all = Dimension::enter(tree, id.as_deref(), |_| true);
    assert!(with_all.mutators().count() >= 5);
    for index in campaign.reality(reality) {
        let inputs = campaign.inputs(index);
        let replays = [inputs.inputs().map(mirrored).collect(), inputs];
        for mutator in with_all.mutators() {
            let (mut floor, mut setup) = (campaign.floors[index].clone(), campaign.setup.clone());
            Dimension::enter(tree, id.as_deref(), |each| each.key() == mutator.key())
                .load(&mut floor, &mut setup);
            let level = Level::load(&floor, &setup).unwrap();
            let wins = |inputs| replay(level.clone(), inputs).outcome() == Outcome::Won;
            let collect = has(&floor, "base:pearl").then(|| "base:pearl".into());
            let is_solved = || {
                let report = solver::solve(&floor, &setup, &Options { collect, ..gently() });
                report.unwrap().verdict == Verdict::Solved
            };
            assert!(replays.iter().any(wins) || is_solved(), "{} with {}", floor.name, mutator.id());
        }
    }
}
