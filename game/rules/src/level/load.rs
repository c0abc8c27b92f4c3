//! Making a level from a floor.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::content::ContentTree;
use engine::{Handle, Kind, Loading, Logic, Problem, Random, Text, World};

use super::{Level, LevelState, MOST_DIVERS, Parameters, Play, Settings, animator, settle};
use crate::diver::carry_to;
use crate::{
    BuiltIn, Colour, Diver, DiverMachine, DiverState, Floor, GameControls, Kinds, Role, Terrain,
    Thing, ThingRef, base_kinds, events, with_role,
};

/// Scripted things' machines that the editor has not saved, each by its file's identity.
pub type DraftMachines = BTreeMap<String, engine::machine::Machine>;

/// All that a level needs beside its floor.
#[derive(Clone)]
pub struct Setup {
    pub kinds: Arc<Kinds>,
    /// Empty by default: the store reads it from the base game and the mods.
    pub content: Arc<ContentTree>,
    /// The level's scripts, in the order in which they run.
    pub logic: Vec<Arc<dyn Logic<LevelState>>>,
    /// From 1 to [`MOST_DIVERS`]. They take the floor's starts in turn.
    pub divers: usize,
    pub parameters: Parameters,
    pub settings: Settings,
    pub seed: u64,
    /// An edited machine for the divers.
    pub machine: Option<Arc<DiverMachine>>,
    pub draft_machines: Arc<DraftMachines>,
    /// The paths of the game's floors, among which a script may choose the next.
    pub floors: Arc<[Text]>,
    pub game_controls: GameControls,
    /// This setup before a game's scripts were added, so that they can be read again.
    pub unscripted: Option<Arc<Setup>>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            kinds: base_kinds(),
            content: Arc::default(),
            logic: Vec::new(),
            divers: 1,
            parameters: Parameters::new(),
            settings: Settings::default(),
            seed: 0,
            machine: None,
            draft_machines: Arc::default(),
            floors: Arc::default(),
            game_controls: GameControls::default(),
            unscripted: None,
        }
    }
}

impl Level {
    /// Gives every problem at once, each with its line; the caller knows the file.
    ///
    /// A floor with level logic may do without a start, and then has no diver.
    pub fn load(floor: &Floor, setup: &Setup) -> Result<Self, Vec<Problem>> {
        let (level, mut problems) = Self::build(floor, setup);
        if level.divers().next().is_none() && setup.logic.is_empty() && problems.is_empty() {
            problems.push(Problem::new("the floor has no start (base:start)"));
        }
        problems.extend(level.world.fault().cloned());
        if problems.is_empty() {
            Ok(level)
        } else {
            Err(problems)
        }
    }

    /// Loads a draft, leaving out whatever is wrong with it.
    pub fn preview(floor: &Floor, setup: &Setup) -> Self {
        Self::build(floor, setup).0
    }

    fn build(floor: &Floor, setup: &Setup) -> (Self, Vec<Problem>) {
        let mut state = LevelState::default();
        state.terrain = Terrain::new(floor.grid.clone());
        state.terrain.machine = setup.machine.clone();
        state.floors = setup.floors.clone();
        state.parameters = Arc::new(setup.parameters.clone());
        state.settings = setup.settings;
        state.game_controls = setup.game_controls;
        state.random = Random::new(setup.seed);
        state.seed = setup.seed;
        let mut loading = World::load(setup.kinds.clone(), state, &setup.logic);
        for event in events::ALL {
            loading.world().create_event(event);
        }

        let mut counts: BTreeMap<Kind, usize> = BTreeMap::new();
        for kind in floor
            .things
            .iter()
            .filter_map(|thing| setup.kinds.kind(&thing.kind))
        {
            *counts.entry(kind).or_default() += 1;
        }
        for (kind, count) in counts {
            loading.reserve(kind, count);
        }
        let mut problems = Vec::new();
        for thing in &floor.things {
            let line = thing.origin.map(|origin| origin.line);
            let stand_in = setup.stand_in(thing);
            add(
                &mut loading,
                floor,
                stand_in.as_ref().unwrap_or(thing),
                &mut |problem| problems.push(problem.on_line(line)),
            );
        }
        add_divers(&mut loading, setup);
        animator::load(loading.world(), &floor.animations, &mut problems);
        let mut world = loading.finish();
        settle::settle(&mut world);
        // Level logic may make and name things as it goes.
        if setup.logic.is_empty() {
            let lost = |thing| lost_target(&world, thing);
            problems.extend(floor.things.iter().filter_map(lost));
        }
        (Self { world }, problems)
    }
}

fn add(
    loading: &mut Loading<LevelState>,
    floor: &Floor,
    thing: &Thing,
    report: &mut impl FnMut(Problem),
) {
    let kinds = loading.world().registry().clone();
    let id = &thing.kind;
    let at = thing.at;
    let colour = floor.grid.get(thing.at);
    let kind = match kinds.require(id) {
        Ok(kind) => kind,
        Err(problem) => return report(problem),
    };
    let declared = ThingRef::of_entry(&kinds, thing);
    let far_corner = declared.filled_cells().map_or(at, |cells| cells.max);
    let misplaced = if floor
        .grid
        .index(at)
        .and(floor.grid.index(far_corner))
        .is_none()
    {
        Some("is outside the grid")
    } else if declared.is(Role::Start) && colour == Colour::Stone {
        Some("is in stone")
    } else {
        kinds
            .prototype::<Diver>(kind)
            .map(|_| "cannot be placed: divers begin at a base:start")
    };
    if let Some(how) = misplaced {
        return report(Problem::new(format!("{id} at {at} {how}")));
    }
    let entity = match loading.add(kind, at.centre()) {
        Ok(entity) => entity,
        Err(problem) => return report(problem),
    };
    stand_upright(loading.world(), entity);
    for (path, value) in &thing.fields {
        if let Err(error) = loading.set(entity, path, value) {
            report(Problem::new(error));
        }
    }
}

fn lost_target(play: &Play, thing: &Thing) -> Option<Problem> {
    let declared = ThingRef::of_entry(play.registry(), thing);
    let name = declared.target().filter(|it| play.named(it).is_none())?;
    let Thing { kind, at, .. } = thing;
    let field = declared.pointer()?;
    let cause = format!("`{field}` of {kind} at {at} is `{name}`, but no thing has that `name`");
    Some(Problem::new(cause).on_line(thing.origin.map(|origin| origin.line)))
}

/// Turns a new thing to stand upright for the diver who shares the colour of its cell.
pub fn stand_upright(play: &mut Play, thing: Handle) {
    let cell = play.cell(thing).unwrap_or_default();
    let up = play.state.terrain.grid().get(cell).first_down().opposite();
    play.edit_node(thing, |node| node.facing = node.facing.turned(up as i32));
}

fn add_divers(loading: &mut Loading<LevelState>, setup: &Setup) {
    let play = loading.world();
    let placed = |start| Some((start, play.position(start)?));
    let mut starts: Vec<_> = with_role(play, Role::Start).filter_map(placed).collect();
    starts.sort_unstable();
    let Some(kind) = setup.kinds.kind(Diver::ID) else {
        return;
    };
    let players = (0..)
        .zip(starts.iter().cycle())
        .take(setup.divers.clamp(1, MOST_DIVERS));
    for (player, (_, at)) in players {
        if let Ok(entity) = loading.add(kind, *at)
            && let Some((diver, state)) = loading.world().with_state::<Diver>(entity)
        {
            diver.player = player;
            diver.cell = at.cell();
            state.divers.push(entity);
        }
    }
}

/// The level's init: once the crates are in place, each diver takes the colour of its cell.
pub(super) fn place_divers(play: &mut Play) {
    settle::survey(play);
    for diver in play.state.divers.clone() {
        if let Some(cell) = play.cell(diver) {
            let down = play.state.terrain.colour(cell).first_down();
            carry_to(play, diver, cell, down, DiverState::Dropping);
        }
    }
    settle::settle(play);
}
