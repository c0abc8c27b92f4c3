//! Dijkstra's search over the states of the real level: fewest tight moves, then fewest shifts,
//! then fewest moves.

mod choose;
mod expand;
mod survey;
mod visited;
mod watch;

use std::time::Instant;

use engine::{Kind, Problem};
use rules::{Input, Level};

use crate::flight::{Atlas, Imprint, Repertoire};
use crate::moves::{Move, Script, walk_where_possible};
use crate::{Graph, Options, Reason, Report, Solution, Verdict, Without};
use expand::From;
use survey::Survey;
use visited::{Cost, Notes, StateId, Visited};
use watch::Findings;

/// A script that counts ticks in a game parameter makes every state new, so parameters are left
/// out of the key at first. A way found like that is still real; only a failure needs another look.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Folding {
    IgnoreParameters,
    KeepParameters,
}

struct Search<'a> {
    options: &'a Options,
    deadline: Option<Instant>,
    folding: Folding,
    allow_tight: bool,
    may_shift: bool,
    collect: Option<Kind>,
    visited: Visited<'a>,
    atlas: Atlas,
    played: choose::Played,
    survey: Survey,
    findings: Findings,
    parameters_changed: bool,
    fault: Option<Problem>,
    scratch: Level,
    imprints: Vec<Imprint>,
    graph: Option<Graph>,
    happenings: Vec<crate::Happening>,
}

/// Solves a level from wherever its first diver is now. Of `options.without`, only
/// [`Without::Shift`] applies, since the level is already loaded.
///
/// It is an error if there is no diver or no gate, or if a script fails.
pub fn solve_level(level: &Level, options: &Options) -> Result<Report, Problem> {
    let tell = |way: &Solution| options.on_win.iter().for_each(|on_win| on_win.0(way));
    let known = (options.try_first.as_ref()).and_then(|way| way.replayed_on(level));
    known.iter().for_each(tell);
    let mut report = search(level, options, &mut None)?;
    report.solution.iter().for_each(tell);
    if report.solution.is_none() && known.is_some() {
        report.verdict = Verdict::Solved;
        report.solution = known;
        report.reason = None;
    }
    Ok(report)
}

fn situation(level: &Level, cost: Cost, reached_by: Option<usize>) -> crate::Situation {
    let diver = level.diver(0).map(|diver| diver.diver).unwrap_or_default();
    crate::Situation {
        cell: diver.cell,
        down: diver.down,
        shoal: diver.shoal,
        arrangement: level.key_wherever_diver_is().finish() as u32,
        is_at_rest: diver.is_at_rest(),
        cost,
        reached_by,
        is_expanded: false,
    }
}

/// Maps every situation that a level can get into, within the limits of `options`. Tight moves are
/// among its edges only with `options.allow_tight`, which costs several times as much.
pub fn explore(level: &Level, options: &Options) -> Result<Graph, Problem> {
    let mut graph = Graph {
        situations: vec![situation(level, Cost::default(), None)],
        edges: Vec::new(),
        won: None,
        cut_short: None,
        start: level.clone(),
        moves: Vec::new(),
    };
    let options = Options {
        exhaustive: true,
        ..options.clone()
    };
    let mut filled = Some(graph.clone());
    search(level, &options, &mut filled)?;
    graph = filled.unwrap_or(graph);
    let mut order: Vec<_> = (0..graph.edges.len()).collect();
    order.sort_by_key(|edge| graph.edges[*edge].from);
    let mut places = vec![0; order.len()];
    for (place, edge) in order.into_iter().enumerate() {
        places[edge] = place;
    }
    graph.edges.sort_by_key(|edge| edge.from);
    for situation in &mut graph.situations {
        situation.reached_by = situation.reached_by.map(|edge| places[edge]);
    }
    Ok(graph)
}

fn search(level: &Level, options: &Options, graph: &mut Option<Graph>) -> Result<Report, Problem> {
    let missing = match (level.diver(0), level.gate()) {
        (None, _) => Some("start (base:start)"),
        (_, None) if !level.world().is_scripted() => Some("gate (base:gate)"),
        _ => None,
    };
    if let Some(missing) = missing {
        return Err(Problem::new(format!("the floor has no {missing}")));
    }
    let collect = options
        .collect
        .as_ref()
        .map(|id| level.world().registry().require(id))
        .transpose()?;
    let deadline = options
        .time
        .and_then(|time| Instant::now().checked_add(time));
    let search = |repertoire, folding| Search {
        allow_tight: options.allow_tight && repertoire == Repertoire::Whole,
        options,
        deadline,
        folding,
        may_shift: !options.without.contains(&Without::Shift),
        collect,
        visited: Visited::new(level),
        atlas: Atlas::new(level, repertoire),
        played: choose::Played::new(),
        survey: Survey::new(level, collect),
        findings: Findings::default(),
        parameters_changed: false,
        fault: None,
        scratch: level.clone(),
        imprints: Vec::new(),
        graph: None,
        happenings: Vec::new(),
    };
    if graph.is_some() {
        let repertoire = [Repertoire::Plain, Repertoire::Whole][usize::from(options.allow_tight)];
        let mut search = search(repertoire, Folding::IgnoreParameters);
        search.graph = graph.take();
        let report = search.run(level);
        *graph = search.graph;
        return report;
    }
    let attempt = |repertoire| {
        let mut first = search(repertoire, Folding::IgnoreParameters);
        let report = first.run(level)?;
        if report.verdict == Verdict::Unsolvable && first.parameters_changed {
            drop(first);
            return search(repertoire, Folding::KeepParameters).run(level);
        }
        Ok(report)
    };
    // Most floors fall to plain, forgiving moves, which are much cheaper to find.
    if !options.exhaustive {
        let plain = attempt(Repertoire::Plain)?;
        if plain.verdict != Verdict::Unsolvable || !options.allow_tight {
            return Ok(plain);
        }
    }
    attempt(Repertoire::Whole)
}

impl Search<'_> {
    fn run(&mut self, start: &Level) -> Result<Report, Problem> {
        // The start need not be on a footing, so its key is one that no later state can have.
        let nothing = Move {
            script: Script::press(Input::NONE),
            settles: false,
            tight: false,
        };
        let notes = Notes {
            won: start.outcome() == rules::Outcome::Won,
            ..Notes::default()
        };
        self.visited
            .reach(0, Cost::default(), (0, &nothing), start, notes);

        let (mut level, mut won, mut state_bytes) = (start.clone(), None::<StateId>, 0);
        let stopped = loop {
            state_bytes = state_bytes.max(self.visited.bytes());
            if let Some(fault) = self.fault.take() {
                return Err(fault);
            }
            if let Some(reason) = self.reason_to_stop() {
                if let Some(graph) = &mut self.graph {
                    graph.cut_short = Some(reason.clone());
                }
                break reason;
            }
            match self.visited.next(&mut level) {
                None => break self.findings.reason(start),
                Some((id, _, notes)) if notes.won => won = won.or(Some(id)),
                Some((id, cost, notes)) => self.expand(&From {
                    level: &level,
                    id,
                    cost,
                    notes,
                }),
            }
            if won.is_some() && !self.options.exhaustive {
                break Reason::NoWay;
            }
        };

        let mut reachable: Vec<_> = self.findings.reachable.drain().collect();
        reachable.sort_unstable();
        let mut report = Report {
            verdict: Verdict::Solved,
            solution: won.and_then(|id| self.solution(start, id)),
            optimal: true,
            reason: None,
            states: self.visited.len(),
            state_bytes,
            cache_bytes: self.atlas.bytes() + self.played.bytes() + self.visited.move_bytes(),
            reachable,
            footings: std::mem::take(&mut self.findings.footings),
        };
        if report.solution.is_none() {
            report.disown(if won.is_some() {
                Reason::DoesNotReplay
            } else {
                stopped
            });
        }
        Ok(report)
    }

    fn solution(&self, start: &Level, won: StateId) -> Option<Solution> {
        let moves = self.visited.moves_to(won);
        let found = Solution::replay(start, &moves)?;
        // What is to be collected is in no key, so a walk might pass under it unnoticed.
        let may_walk = self.collect.is_none() && found.tight_moves() == 0;
        let walked = may_walk.then(|| Solution::replay(start, &walk_where_possible(start, moves)));
        Some(
            walked
                .flatten()
                .filter(|walked| walked.moves() == found.moves())
                .unwrap_or(found),
        )
    }

    fn is_out_of_time(&self) -> bool {
        self.options.cancel.is_cancelled()
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn reason_to_stop(&self) -> Option<Reason> {
        // A quarter is left for what is not counted: the allocator's slack, and tables as they grow.
        let bytes = self.visited.bytes() + self.visited.move_bytes() + self.atlas.bytes();
        if self.options.cancel.is_cancelled() {
            Some(Reason::Cancelled)
        } else if self.is_out_of_time() {
            Some(Reason::OutOfTime)
        } else if bytes > self.options.memory / 4 * 3 {
            Some(Reason::OutOfMemory)
        } else {
            (self.visited.len() > self.options.states).then_some(Reason::OutOfStates)
        }
    }
}
