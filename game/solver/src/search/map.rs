//! The whole graph of a level's situations.

use engine::Problem;
use rules::Level;

use super::cheapest::{CheapestFirst, FoundEdge};
use super::visited::{Progress, VisitId};
use crate::limits::Limits;
use crate::space::{Method, MoveSet, SituationKey, Space};
use crate::{Edge, Graph, Options, Reason, Situation};

/// Maps every situation that a level can get into, within the limits of `options`. Tight moves are
/// among its edges only with `options.allow_tight`, which costs several times as much.
pub fn explore(level: &Level, options: &Options) -> Result<Graph, Problem> {
    let limits = Limits::new(options);
    let method = Method {
        keeps_parameters: false,
        predicts: options.shortcuts,
        notes_happenings: true,
    };
    let mut space = Space::new(level, options, &limits, method)?;
    let moves = if options.allow_tight {
        MoveSet::Whole
    } else {
        MoveSet::Forgiving
    };
    let mut search = CheapestFirst::new(moves);
    let mut situations = Vec::new();
    let mut edges = Vec::new();
    let stopped = loop {
        search.edges = Some(Vec::new());
        let progress = search.step(&mut space);
        space.fault.take().map_or(Ok(()), Err)?;
        while situations.len() < search.visited.len() {
            let key = search.visited[situations.len() as VisitId].situation;
            situations.push(describe(key, &mut space));
        }
        add_edges(
            search.edges.take().unwrap_or_default(),
            &mut edges,
            &mut space,
        );
        let bytes = search.bytes() + size_of_val(&edges[..]) + size_of_val(&situations[..]);
        let bytes = bytes + space.arrangements.bytes() + space.cache_bytes();
        let stop = limits.must_stop(situations.len(), bytes);
        if stop.is_some() || progress == Progress::Exhausted {
            break stop;
        }
    };

    edges.sort_by_key(|edge: &Edge| edge.from);
    for (id, situation) in situations.iter_mut().enumerate() {
        situation.cost = search.visited[id as VisitId].cost;
        situation.is_expanded = search.is_expanded[id];
    }
    for id in search.pending_shifts() {
        situations[*id as usize].is_expanded = false;
    }
    for (place, edge) in edges.iter().enumerate() {
        let visit = search.visited[edge.to as VisitId];
        if edge.to != 0 && visit.parent as usize == edge.from && visit.by == edge.by {
            situations[edge.to].reached_by = Some(place);
        }
    }
    let moves = &space.arrangements.moves;
    let ignored_parameters = space
        .findings
        .parameters_changed
        .then_some(Reason::DoesNotReplay);
    Ok(Graph {
        situations,
        edges,
        won: search
            .visited
            .find(&SituationKey::WON)
            .map(|id| id as usize),
        cut_short: stopped.or(space.findings.doubt()).or(ignored_parameters),
        start: level.clone(),
        moves: (0..moves.len() as u32)
            .map(|id| moves[id].clone())
            .collect(),
    })
}

/// Leaves out a move that does what a cheaper one does.
fn add_edges(mut found: Vec<FoundEdge>, edges: &mut Vec<Edge>, space: &mut Space) {
    found.sort_by_key(|edge| (edge.to, edge.transition.cost));
    let first = edges.len();
    for FoundEdge {
        from,
        to,
        transition,
    } in found
    {
        let to = to as usize;
        let happenings = transition.happenings.unwrap_or_default();
        let mut rivals = edges[first..].iter().rev().take_while(|edge| edge.to == to);
        if rivals.all(|edge| edge.happenings != happenings) {
            edges.push(Edge {
                from: from as usize,
                to,
                cost: transition.cost,
                happenings,
                by: space.arrangements.moves.intern(transition.by),
            });
        }
    }
}

fn describe(key: SituationKey, space: &mut Space) -> Situation {
    let is_won = key == SituationKey::WON;
    let level = space
        .arrangements
        .level(if is_won { 0 } else { key.arrangement });
    let diver = level.diver(0).map(|it| it.diver).unwrap_or_default();
    let gate = level.gate().map(|(_, cell, _)| cell).filter(|_| is_won);
    Situation {
        cell: gate.unwrap_or_else(|| space.place(key).cell()),
        down: diver.down,
        shoal: diver.shoal,
        arrangement: key.arrangement,
        is_at_rest: diver.is_at_rest() && key != SituationKey::START,
        cost: crate::Cost::default(),
        reached_by: None,
        is_expanded: false,
    }
}
