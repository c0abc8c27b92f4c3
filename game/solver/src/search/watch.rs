//! What the search notices while moves are played on the real level.

use std::collections::{BTreeMap, BTreeSet};

use engine::{Cell, Kind};
use rules::{Input, Level, Outcome, Role, Terrain, ThingRef};
use rustc_hash::FxHashSet;

use crate::Reason;
use crate::flight::{Body, Scene};
use crate::moves::Witness;

/// Kept over the whole search.
#[derive(Default)]
pub(super) struct Findings {
    pub reachable: FxHashSet<Cell>,
    pub footings: BTreeMap<Cell, u32>,
    gate_counts: BTreeSet<i32>,
    pub won_empty_handed: bool,
    /// Whether some flights were left untried.
    pub incomplete: bool,
}

impl Findings {
    /// Why a search that ran out of states to try found nothing.
    pub fn reason(&self, start: &Level) -> Reason {
        if self.incomplete {
            Reason::TooManyFlights
        } else if self.won_empty_handed {
            Reason::NothingCollected
        } else if start.gate().is_none() {
            Reason::NoWay
        } else if self.gate_counts.is_empty() {
            Reason::GateOutOfReach
        } else {
            Reason::Counts(self.gate_counts.iter().copied().collect())
        }
    }
}

/// Watches one move.
pub(super) struct Watch<'a> {
    findings: &'a mut Findings,
    usable: &'a [Cell],
    collect: Option<Kind>,
    pub collected: bool,
    pub happenings: Vec<crate::Happening>,
    /// The terrain that the move was planned on.
    planned_on: &'a Terrain,
    /// Where scripts may move the diver: the body as it would go without them.
    shadow: Option<(Body, Scene)>,
    cell: Option<Cell>,
    ticks: usize,
    /// After how many ticks the plan first went out of date, with the diver in the air.
    pub upset: Option<usize>,
    /// Each stay in a cell where `enter` does something: its first tick, and how many it lasted.
    pub stays: Vec<(usize, usize)>,
    is_staying: bool,
    /// After how many ticks the terrain changed, each time, and what it last changed to.
    pub changes: Vec<usize>,
    changed_to: Option<Terrain>,
}

impl<'a> Watch<'a> {
    pub fn new(
        from: &'a Level,
        findings: &'a mut Findings,
        usable: &'a [Cell],
        collect: Option<Kind>,
    ) -> Self {
        let scripted = from.world().is_scripted();
        Self {
            findings,
            usable,
            collect,
            collected: false,
            happenings: Vec::new(),
            planned_on: from.terrain(),
            shadow: Body::of(from)
                .filter(|_| scripted)
                .map(|body| (body, Scene::new(from, None))),
            cell: None,
            ticks: 0,
            upset: None,
            stays: Vec::new(),
            is_staying: false,
            changes: Vec::new(),
            changed_to: None,
        }
    }

    /// Forgets a stay that has not ended, since the diver can press `enter` there at rest.
    pub fn finish(&mut self) {
        if self.is_staying {
            self.stays.pop();
        }
    }

    fn enter(&mut self, level: &Level, cell: Cell) {
        let world = level.world();
        self.findings.reachable.insert(cell);
        let is_usable = self.usable.contains(&cell);
        self.is_staying = is_usable && self.ticks > 1;
        if self.is_staying {
            self.stays.push((self.ticks, 0));
        }
        if is_usable || self.collect.is_some() {
            for thing in world.in_cell(cell) {
                let kinds = world.kind(thing).zip(self.collect);
                self.collected |=
                    kinds.is_some_and(|(kind, wanted)| world.registry().is_a(kind, wanted));
                let goal = ThingRef::of_entity(world, thing).filter(|it| it.is(Role::Goal));
                let counter = goal.and_then(ThingRef::counter);
                self.findings
                    .gate_counts
                    .extend(counter.map(|it| it.counted));
            }
        }
    }

    /// Whether something other than its own movement has moved the body.
    fn was_moved(&mut self, level: &Level, input: Input) -> bool {
        let (Some((shadow, scene)), Some(real)) = (&mut self.shadow, Body::of(level)) else {
            return false;
        };
        scene.terrain.clone_from(level.terrain());
        scene.step(shadow, input);
        std::mem::replace(shadow, real).key() != real.key()
    }
}

impl Witness for Watch<'_> {
    #[inline]
    fn saw(&mut self, level: &Level, input: Input) {
        self.ticks += 1;
        self.happenings.extend(crate::solution::happenings(level));
        let Some(diver) = level.diver(0).filter(|_| level.outcome() != Outcome::Died) else {
            return;
        };
        if self.cell.replace(diver.cell) != Some(diver.cell) {
            self.enter(level, diver.cell);
        }
        if let Some((_, ticks)) = self.stays.last_mut().filter(|_| self.is_staying) {
            *ticks += 1;
        }
        let terrain = level.terrain();
        if !terrain.shares_marks_with(self.changed_to.as_ref().unwrap_or(self.planned_on)) {
            self.changes.push(self.ticks);
            self.changed_to = Some(terrain.clone());
        }
        if self.upset.is_none() {
            let outdated = self.was_moved(level, input) || !self.changes.is_empty();
            self.upset = outdated.then_some(if diver.grounded { 0 } else { self.ticks });
        }
    }
}
