//! What is noticed while one move is played on the real level.

use engine::{Cell, CellRect, Kind, Point};
use rules::{Diver, DiverState, Input, Level, Outcome, Terrain};

use super::Findings;
use crate::Happening;
use crate::flight::{Body, Scene, Sensors};
use crate::moves::{Script, Witness};
use crate::{pilot, solution};

/// What a move was planned on.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// The cells whose terrain it depends on.
    pub bounds: CellRect,
    /// Whether it foresees all that the body does, up to its rest. If not, only its script.
    pub is_whole: bool,
}

/// What a [`Watch`] saw.
#[derive(Default)]
pub(super) struct Observed {
    pub collected: bool,
    /// The inputs up to where the plan was out of date, and the diver in the air or in a current.
    pub until_adrift: Option<Script>,
    /// Holds the cells whose terrain changed.
    pub changed: Option<CellRect>,
    /// The inputs up to each such change, if [`Watch::is_thorough`].
    pub until_changes: Vec<Script>,
    /// Whether anything took time of its own, or changed what the plan depends on.
    pub was_disturbed: bool,
    pub happenings: Option<Vec<Happening>>,
    pub ticks: usize,
}

pub(super) struct Watch<'a> {
    pub seen: Observed,
    pub is_thorough: bool,
    pub collect: Option<Kind>,
    findings: &'a mut Findings,
    sensors: &'a Sensors,
    plan: Plan,
    script_ticks: usize,
    played: Script,
    is_out_of_date: bool,
    first_terrain: &'a Terrain,
    latest_terrain: Option<Terrain>,
    /// Where scripts may move the diver: the body as it would go without them.
    shadow: Option<Body>,
    cell: Option<Cell>,
    heard_cues: bool,
}

impl<'a> Watch<'a> {
    pub fn new(
        (from, body): (&'a Level, Body),
        (plan, script): (Plan, &Script),
        findings: &'a mut Findings,
        sensors: &'a Sensors,
    ) -> Self {
        let is_scripted = from.world().is_scripted();
        Self {
            seen: Observed::default(),
            is_thorough: false,
            collect: None,
            findings,
            sensors,
            plan,
            script_ticks: script.ticks(),
            played: Script::default(),
            is_out_of_date: false,
            first_terrain: from.terrain(),
            latest_terrain: None,
            shadow: is_scripted.then_some(body),
            cell: None,
            heard_cues: false,
        }
    }

    fn enter(&mut self, level: &Level, cell: Cell) {
        self.findings.reachable.insert(cell);
        if self.sensors.at(cell).usable {
            let gate = level.gate().filter(|(_, at, _)| *at == cell);
            (self.findings.gate_counts).extend(gate.map(|(.., gate)| gate.counted));
        }
        if let Some(wanted) = self.collect {
            let world = level.world();
            let mut kinds = (world.in_cell(cell).into_iter()).filter_map(|it| world.kind(it));
            self.seen.collected |= kinds.any(|kind| world.registry().is_a(kind, wanted));
        }
    }

    /// Whether the terrain that the plan depends on has just changed.
    #[inline]
    fn terrain_upsets(&mut self, terrain: &Terrain) -> bool {
        let before = self.latest_terrain.as_ref().unwrap_or(self.first_terrain);
        if terrain.is_shared_with(before) {
            return false;
        }
        let cells = terrain.differences(before);
        self.latest_terrain = Some(terrain.clone());
        let Some(cells) = cells else {
            return false;
        };
        let all = self.seen.changed.unwrap_or(cells);
        self.seen.changed = Some(all.including(cells.min).including(cells.max));
        if self.is_thorough {
            self.seen.until_changes.push(self.played.clone());
        }
        cells.overlaps(self.plan.bounds)
    }

    /// Whether something other than its own movement has just moved the body.
    fn script_upsets(&mut self, level: &Level, input: Input) -> bool {
        let (Some(shadow), Some(real)) = (&mut self.shadow, Body::of(level)) else {
            return false;
        };
        let lives = Scene::new(level).step(shadow, input).is_some();
        let was_moved = std::mem::replace(shadow, real).key() != real.key();
        // To bring the dead back is no move of the diver's.
        self.findings.script_moved_diver |= was_moved && lives && level.is_live();
        was_moved
    }
}

/// Whether it is on its way somewhere that the player has a say in.
pub(super) fn is_adrift(diver: &Diver, at: Point, terrain: &Terrain) -> bool {
    let is_moving = (!diver.grounded && !diver.is_at_rest()) || pilot::is_swept(diver, at, terrain);
    is_moving && !matches!(diver.state, DiverState::Dropping | DiverState::Shifting)
}

impl Witness for Watch<'_> {
    #[inline]
    fn saw(&mut self, level: &Level, input: Input) {
        self.seen.ticks += 1;
        self.played.push(1, input);
        // A tick later, what was only removed is gone, and what was set going still goes.
        if std::mem::replace(&mut self.heard_cues, !level.cues().is_empty()) {
            self.seen.was_disturbed |= !self.heard_cues && !level.is_still();
        }
        if let Some(happenings) = self.seen.happenings.as_mut().filter(|_| self.heard_cues) {
            happenings.extend(solution::happenings(level));
        }
        let alive = level.first_diver();
        let Some((diver, at)) = alive.filter(|_| level.outcome() != Outcome::Died) else {
            return;
        };
        if self.cell.replace(diver.cell) != Some(diver.cell) {
            self.enter(level, diver.cell);
        }
        let is_upset = self.terrain_upsets(level.terrain())
            | (self.shadow.is_some() && self.script_upsets(level, input));
        self.is_out_of_date |= is_upset;
        self.seen.was_disturbed |= is_upset;
        let is_unplanned = if self.seen.ticks > self.script_ticks {
            self.is_out_of_date || !self.plan.is_whole
        } else {
            is_upset || (self.is_out_of_date && self.is_thorough)
        };
        if is_unplanned && self.seen.until_adrift.is_none() && is_adrift(diver, at, level.terrain())
        {
            self.seen.until_adrift = Some(self.played.clone());
        }
    }
}
