//! One try at a floor. Any step may fail, and then the whole try is thrown away.

use engine::{Cell, CellRect, Random, Value};
use rules::BuiltIn;
use rules::things::{Fish, Gate, Start};
use rules::{Colour, Floor, Role, Setup, Thing, ThingRef};

use super::{Recipe, furnish, landscape};
use crate::{Cancel, Options, Report, Solution, Verdict, Without, solve};

/// A floor with more states than this is no fun to hint at, either.
const MOST_STATES: usize = 12_000;
/// How many places are tried for the fish, and for each other thing.
const TRIES: usize = 5;

pub(super) struct Attempt<'a> {
    recipe: &'a Recipe,
    setup: &'a Setup,
    options: Options,
    random: Random,
}

/// What a thing must change if it is to matter.
fn length(way: &Solution) -> (u32, usize) {
    (way.shifts, way.moves())
}

impl<'a> Attempt<'a> {
    pub fn new(recipe: &'a Recipe, setup: &'a Setup, random: Random, cancel: &Cancel) -> Self {
        let options = Options {
            allow_tight: false,
            states: MOST_STATES,
            cancel: cancel.clone(),
            ..Options::default()
        };
        Self {
            recipe,
            setup,
            options,
            random,
        }
    }

    /// A floor whose solution has `shifts` shifts, or up to two more.
    pub fn run(mut self, shifts: u32) -> Option<Floor> {
        let (floor, footings) = self.lay_out(shifts)?;
        let (mut floor, mut way) = self.stock(&floor, &footings, shifts)?;
        for id in &self.recipe.things {
            if !floor.things.iter().any(|thing| thing.kind == *id) && id != furnish::PEARL {
                (floor, way) = self.add(id, &floor, &way, &footings, shifts)?;
            }
        }
        let (mut floor, way) = self.tidy(floor, way)?;
        if self.recipe.things.iter().any(|id| id == furnish::PEARL) {
            floor = self.hide_pearl(&floor, &way, &footings)?;
        }
        let has = |id: &str| floor.things.iter().any(|thing| thing.kind == id);
        let things = floor.things.iter();
        let declared = things.map(|thing| ThingRef::of_entry(&self.setup.kinds, thing));
        let mut fish = declared.filter(|thing| thing.is(Role::Follower));
        let has_fish = fish.any(|fish| !self.recipe.has_sums || fish.counts_as() != 1);
        let is_whole = has_fish && self.recipe.things.iter().all(|id| has(id));
        let unshifted = Options {
            allow_tight: true,
            ..self.options.clone()
        }
        .without(Without::Shift);
        let needs_shift = || {
            self.report(&floor, &unshifted)
                .is_some_and(|it| it.verdict == Verdict::Unsolvable)
        };
        (is_whole && needs_shift()).then(|| Floor {
            par: Some(way.shifts),
            features: self.recipe.things.clone(),
            ..floor
        })
    }

    fn report(&self, floor: &Floor, options: &Options) -> Option<Report> {
        let report = solve(floor, self.setup, options).ok()?;
        // Its shifts become par, so a way that is only the best so far will not do.
        (report.optimal || report.solution.is_none()).then_some(report)
    }

    fn way(&self, floor: &Floor) -> Option<Solution> {
        let report = self.report(floor, &self.options)?;
        report.solution.filter(|_| report.optimal)
    }

    /// The cells, the start, and a gate about as deep as the solution is to be. Also gives the
    /// cells in which the diver can stand.
    fn lay_out(&mut self, shifts: u32) -> Option<(Floor, Vec<Cell>)> {
        let grid = landscape::sketch(self.recipe.width, self.recipe.height, &mut self.random);
        let is_start =
            |cell: &Cell| grid.get(*cell) == Colour::White && landscape::has_ground(&grid, *cell);
        let starts: Vec<_> = grid.bounds().cells().filter(is_start).collect();
        let start = *self.random.pick(&starts)?;
        // With a gate that never opens, the solver maps the whole floor.
        let things = vec![Thing::new(Start::ID, start), Thing::new(Gate::ID, start)];
        let mut floor = Floor {
            grid,
            things,
            ..Floor::default()
        };
        let depths = self.report(&floor, &self.options)?.footings;
        if depths.len() < starts.len() {
            return None;
        }

        let deepest = depths
            .values()
            .copied()
            .filter(|depth| *depth <= shifts)
            .max()?;
        let is_far = |cell: Cell| cell.x.abs_diff(start.x) + cell.y.abs_diff(start.y) > 4;
        let suits = |(cell, depth): (&Cell, &u32)| {
            (*depth + 1 >= deepest
                && *depth <= shifts
                && is_far(*cell)
                && landscape::has_ground(&floor.grid, *cell))
            .then_some(*cell)
        };
        let gates: Vec<_> = depths.iter().filter_map(suits).collect();
        floor.things[1].at = *self.random.pick(&gates).filter(|_| 2 * deepest >= shifts)?;
        Some((floor, depths.into_keys().collect()))
    }

    /// Adds fish, and sets the gate's count.
    fn stock(&mut self, bare: &Floor, footings: &[Cell], shifts: u32) -> Option<(Floor, Solution)> {
        // A fish that begins in the gate's reach would leave nothing to do.
        let reach = CellRect::sized(bare.things[1].at, 1, 1).grown(1);
        let footings: Vec<_> = footings
            .iter()
            .copied()
            .filter(|cell| !reach.contains(*cell))
            .collect();
        (0..TRIES).find_map(|_| {
            let mut floor = bare.clone();
            let fish = self.recipe.fish();
            for _ in 0..fish {
                let at = furnish::free_cell(&floor, &footings, &mut self.random)?;
                floor.things.push(Thing::new(Fish::ID, at));
            }
            let spare = usize::from(fish > 1 && self.random.one_in(3));
            let mut worths = vec![1; fish as usize];
            if self.recipe.has_sums {
                worths = furnish::vary_fish(&mut floor, &mut self.random);
            }
            let count = Some(worths[spare..].iter().sum()).filter(|count| *count > 0)?;
            floor.things[1].set("count", Value::Int(count));
            let way = self
                .way(&floor)
                .filter(|way| (shifts..=shifts + 2).contains(&way.shifts))?;
            Some((floor, way))
        })
    }

    /// Adds a thing where it changes the solution.
    fn add(
        &mut self,
        id: &str,
        before: &Floor,
        way: &Solution,
        footings: &[Cell],
        shifts: u32,
    ) -> Option<(Floor, Solution)> {
        let route: Vec<_> = way.steps.iter().map(|step| step.to).collect();
        (0..2 * TRIES).find_map(|_| {
            let floor = furnish::with(id, before, (&route, footings), &mut self.random)?;
            let changed = self
                .way(&floor)
                .filter(|new| new.shifts >= shifts && length(new) != length(way))?;
            Some((floor, changed))
        })
    }

    /// Takes out every thing without which the solution is as long as with it.
    fn tidy(&self, mut floor: Floor, mut way: Solution) -> Option<(Floor, Solution)> {
        let mut next = floor.things.len();
        // The start and the gate come first, and stay.
        while next > 2 {
            next -= 1;
            let lighter = furnish::without(&floor, next);
            let report = self
                .report(&lighter, &self.options)
                .filter(|it| it.doubt().is_none())?;
            if let Some(same) = report
                .solution
                .filter(|other| length(other) == length(&way))
            {
                // Things that mattered only beside that one may not matter now.
                (next, floor, way) = (lighter.things.len(), lighter, same);
            }
        }
        Some((floor, way))
    }

    /// Puts a pearl off the shortest way, where it can still be had.
    fn hide_pearl(&mut self, before: &Floor, way: &Solution, footings: &[Cell]) -> Option<Floor> {
        let is_off_route = |cell: &Cell| way.trail.iter().all(|point| point.cell() != *cell);
        let corners: Vec<_> = footings.iter().copied().filter(is_off_route).collect();
        let collect = Options {
            collect: Some(furnish::PEARL.into()),
            ..self.options.clone()
        };
        (0..TRIES).find_map(|_| {
            let mut floor = before.clone();
            floor.things.push(Thing::new(
                furnish::PEARL,
                furnish::free_cell(before, &corners, &mut self.random)?,
            ));
            self.report(&floor, &collect)?.solution.map(|_| floor)
        })
    }
}
