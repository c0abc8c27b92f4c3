//! Holds a floor to the way that its author intends: finds ways that are shorter, or that leave
//! out a kind of thing that the floor features.

use std::collections::VecDeque;

use engine::{Handle, Text};
use rules::{Floor, Level, Outcome, Setup};

use crate::budget::Budget;
use crate::{Graph, Options, Reason, Solution, Verdict, Without, explore, solve_level};

#[derive(Clone, Debug, PartialEq)]
pub struct Intent {
    /// The intended way. `None` if it does not win the floor as it is.
    pub way: Option<Solution>,
    pub shortcuts: Vec<Shortcut>,
    /// Why there may be shortcuts beside these.
    pub cut_short: Option<Reason>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shortcut {
    pub kind: ShortcutKind,
    /// It wins the floor as it is.
    pub way: Solution,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ShortcutKind {
    FewerShifts,
    /// It makes no use of things of this type, which the floor features and the intended way uses.
    LeavesOut(Text),
}

/// `None` unless the floor loads and has an intended way. `best` is the best way that is known.
pub fn check_intent(
    floor: &Floor,
    setup: &Setup,
    best: Option<&Solution>,
    options: &Options,
) -> Option<Intent> {
    let budget = Budget::new(options);
    let inputs = floor.intended.as_ref()?;
    let start = Level::load(floor, setup).ok()?;
    let mut intent = Intent {
        way: Solution::from_inputs(&start, inputs),
        shortcuts: Vec::new(),
        cut_short: None,
    };
    let Some(intended) = &intent.way else {
        return Some(intent);
    };
    let shorter = best.filter(|best| best.shifts < intended.shifts);
    intent.shortcuts.extend(shorter.map(|way| Shortcut {
        kind: ShortcutKind::FewerShifts,
        way: way.clone(),
    }));
    for (done, id) in floor.features.iter().enumerate() {
        let Some(feature) = Feature::new(id, floor, setup, &start) else {
            continue;
        };
        let budget = Budget::new(&budget.share(floor.features.len() - done));
        match feature.way_round(intended, best, &budget) {
            Ok(way) => intent.shortcuts.extend(way.map(|way| Shortcut {
                kind: ShortcutKind::LeavesOut(id.clone()),
                way,
            })),
            Err(reason) => intent.cut_short = Some(reason),
        }
    }
    Some(intent)
}

/// A featured type, with the level as it is and as it would be with no such thing.
struct Feature<'a> {
    kind: engine::Kind,
    start: &'a Level,
    without: Level,
}

impl<'a> Feature<'a> {
    fn new(id: &Text, floor: &Floor, setup: &Setup, start: &'a Level) -> Option<Self> {
        let options = Options::default().without(Without::Things(id.clone()));
        let lighter = options.apply_to(floor, setup).ok()?;
        Some(Self {
            kind: setup.kinds.kind(id)?,
            without: Level::load(&lighter, setup).ok()?,
            start,
        })
    }

    fn includes(&self, level: &Level, source: Option<Handle>) -> bool {
        let world = level.world();
        let kind = source.and_then(|source| world.look(source));
        kind.is_some_and(|kind| world.registry().is_a(kind, self.kind))
    }

    /// Whether any such thing gives a cue on the way.
    fn is_heard_on(&self, way: &Solution) -> bool {
        let mut level = self.start.clone();
        way.inputs.inputs().any(|input| {
            level.tick(&[input]);
            (level.cues().iter()).any(|cue| self.includes(&level, cue.source))
        })
    }

    fn is_needed_by(&self, way: &Solution) -> bool {
        rules::replay(self.without.clone(), &way.inputs).outcome() != Outcome::Won
    }

    /// A way that wins with the things there, and does without them.
    fn way_round(
        &self,
        intended: &Solution,
        best: Option<&Solution>,
        budget: &Budget,
    ) -> Result<Option<Solution>, Reason> {
        let is_needed = self.is_needed_by(intended);
        let is_heard = self.is_heard_on(intended);
        // Such a thing is only in the way, as spikes are, and no way leaves that out.
        if !is_needed && !is_heard {
            return Ok(None);
        }
        let leaves_out = |way: &Solution| {
            (is_needed && !self.is_needed_by(way)) || (is_heard && !self.is_heard_on(way))
        };
        let first = Options {
            first: true,
            ..budget.share(2)
        };
        let Ok(report) = solve_level(&self.without, &first) else {
            return Ok(None);
        };
        let Some(unhindered) = report.solution else {
            return (report.reason.filter(|_| report.verdict == Verdict::Unknown))
                .map_or(Ok(None), Err);
        };
        let known = [best.cloned(), unhindered.replayed_on(self.start)];
        if let Some(way) = known.into_iter().flatten().find(leaves_out) {
            return Ok(Some(way));
        }
        // That way went through where such a thing stands, so look for one that goes round.
        let forgiving = Options {
            allow_tight: false,
            ..budget.share(1)
        };
        let Ok(graph) = explore(self.start, &forgiving) else {
            return Ok(None);
        };
        match self.quiet_way(&graph).filter(leaves_out) {
            Some(way) => Ok(Some(way)),
            None => graph.cut_short.map_or(Ok(None), Err),
        }
    }

    /// The win of the fewest moves on which no such thing acts.
    fn quiet_way(&self, graph: &Graph) -> Option<Solution> {
        let mut reached_by = vec![None; graph.situations.len()];
        let mut queue = VecDeque::from([0]);
        while let Some(at) = queue.pop_front() {
            for index in graph.edges_from(at) {
                let edge = &graph.edges[index];
                let mut happenings = edge.happenings.iter();
                let is_quiet = !happenings.any(|each| self.includes(self.start, each.source));
                if is_quiet && edge.to != 0 && reached_by[edge.to].is_none() {
                    reached_by[edge.to] = Some(index);
                    queue.push_back(edge.to);
                }
            }
        }
        let before = |edge: &usize| reached_by[graph.edges[*edge].from];
        let mut path: Vec<_> = std::iter::successors(reached_by[graph.won?], before).collect();
        path.reverse();
        graph.solution(&path)
    }
}
