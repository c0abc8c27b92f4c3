//! A way told as what a player does on it: gathering, using, pushing and shifting.
//!
//! It is read from a replay, by the cues that things give and by what their content entries say.

use engine::content::ContentTree;
use engine::{Cell, Cue, Handle, StateKey, Text};
use rules::{Control, DiverAt, Input, Level, Outcome, Recording, Role, ThingRef, cues, events};

/// The cues of getting about, and those that only echo something else.
const ECHOES: [&str; 17] = [
    cues::HUNTER,
    cues::MOON,
    cues::TALLY,
    cues::INK,
    cues::EEL,
    cues::STEP,
    cues::JUMP,
    cues::LAND,
    cues::BUMP,
    cues::DEATH,
    cues::GATE_OPEN,
    cues::GATE_SHUT,
    cues::GATE_REFUSE,
    cues::DOOR,
    cues::PLATE,
    cues::CRATE_LAND,
    cues::PEARL,
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deed {
    pub kind: DeedKind,
    pub at: Cell,
    /// How many ticks have been played when it is done.
    pub tick: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeedKind {
    Shift {
        /// How many fish stay behind.
        leaves: u32,
        /// The type of the thing that they are left on, or in the reach of. Where none is left, that
        /// of the first thing that the tide changes.
        by: Option<Text>,
    },
    /// A thing was made to act. `count` is how many fish came or went, or else how often it acted.
    Use { thing: Text, count: u32 },
    /// The diver reached a thing that acts with no cue, such as a lift.
    Touch { thing: Text },
    /// The floor was won, at a thing of this type if at any.
    Win { thing: Option<Text> },
}

pub(crate) fn is_echo(cue: &str) -> bool {
    ECHOES.contains(&cue) || cues::trace::ALL.contains(&cue)
}

/// The things in a cell, but for divers and what follows them about.
pub(crate) fn fixtures(level: &Level, cell: Cell) -> impl Iterator<Item = Handle> {
    let world = level.world();
    world.in_cell(cell).into_iter().filter(move |handle| {
        let is_passing = |thing: ThingRef| thing.is(Role::Follower) || thing.is(Role::Start);
        !world.state.divers().contains(handle)
            && !ThingRef::of_entity(world, *handle).is_none_or(is_passing)
    })
}

pub(crate) fn type_of(level: &Level, thing: Handle) -> Option<Text> {
    let world = level.world();
    Some(world.registry().id(world.look(thing)?).clone())
}

/// What `inputs` do from `start`, in order. They need not win.
pub fn deeds(start: &Level, inputs: &Recording, content: &ContentTree) -> Vec<Deed> {
    let mut level = start.clone();
    let mut narrator = Narrator {
        content,
        deeds: Vec::new(),
        last_used: None,
        touched: Vec::new(),
    };
    narrator.touched = narrator.touching(start);
    let arrangement = |level: &Level| {
        let is_scripted = level.world().is_scripted();
        is_scripted.then(|| level.key_wherever_diver_is().finish())
    };
    for (input, tick) in inputs.inputs().zip(1..) {
        let Some(before) = level.diver(0).filter(|_| level.is_live()) else {
            break;
        };
        let was = arrangement(&level);
        let tidal = input.holds(Control::Shift).then(|| tidal_things(&level));
        level.tick(&[input]);
        let Some(after) = level.diver(0) else { break };
        narrator.hear(&Tick {
            number: tick,
            input,
            level: &level,
            before,
            after,
            answered_tide: tidal.and_then(|tidal| {
                let has_changed = |(it, key): &(_, _)| level.world().key_of(*it) != *key;
                Some(tidal.into_iter().find(has_changed)?.0)
            }),
            has_changed: was != arrangement(&level),
        });
    }
    narrator.deeds
}

/// The things that hear the tide, as they are.
fn tidal_things(level: &Level) -> Vec<(Handle, Option<StateKey>)> {
    let world = level.world();
    let things = world.subscribers(events::TIDE);
    things.map(|thing| (thing, world.key_of(thing))).collect()
}

struct Tick<'a> {
    number: usize,
    input: Input,
    /// As the tick left it.
    level: &'a Level,
    before: DiverAt,
    after: DiverAt,
    /// Whether a scripted level changed anywhere but in its diver.
    has_changed: bool,
    /// The first thing that a tide changed.
    answered_tide: Option<Handle>,
}

impl Tick<'_> {
    /// The thing that gave a cue, or for the diver's own cue the thing that it is in or on.
    fn cause(&self, cue: &Cue) -> Option<Handle> {
        if let Some(source) = cue.source.filter(|source| *source != self.after.handle) {
            return Some(source);
        }
        let cell = self.after.cell;
        let near = [cell, cell.step(self.before.down), self.before.cell];
        near.into_iter()
            .find_map(|cell| fixtures(self.level, cell).next())
    }

    /// Of several cues at once, a bell's explains those of the fish that it calls.
    fn loudest(&self) -> Option<&Cue> {
        let cues = self.level.cues().iter();
        let telling = cues.filter(|cue| !is_echo(&cue.name) && cue.name != cues::SHIFT);
        let caused = telling.filter(|cue| self.cause(cue).is_some());
        caused.min_by_key(|cue| cue.name == cues::FISH)
    }

    /// A scripted thing in the diver's cell that changed the level as the diver came or pressed.
    fn silent_script(&self) -> Option<Handle> {
        let world = self.level.world();
        let is_moved = self.before.cell != self.after.cell;
        let is_scripted = |thing: &Handle| {
            let kind = world.kind(*thing);
            kind.is_some_and(|kind| world.registry().is_scripted(kind))
        };
        let acts = self.has_changed && (is_moved || self.input.holds(Control::Enter));
        fixtures(self.level, self.after.cell).find(|thing| acts && is_scripted(thing))
    }

    /// The thing in the cell that a shoal is left in, or else a counter that reaches it.
    fn keeper(&self) -> Option<Handle> {
        let world = self.level.world();
        let cell = self.before.cell;
        let reaches = |handle: &Handle| {
            ThingRef::of_entity(world, *handle).is_some_and(|thing| {
                let apart = thing.middle().to_vec2().distance(cell.centre().to_vec2());
                let reach = thing.counter().map(|counter| counter.reach.to_f64());
                reach.is_some_and(|reach| f64::from(apart) <= reach)
            })
        };
        let under = fixtures(self.level, cell).next();
        under.or_else(|| world.entities().find(reaches))
    }
}

struct Narrator<'a> {
    content: &'a ContentTree,
    deeds: Vec<Deed>,
    /// The thing of the last deed, if that was a use.
    last_used: Option<Handle>,
    touched: Vec<Handle>,
}

impl Narrator<'_> {
    fn hear(&mut self, tick: &Tick) {
        let level = tick.level;
        let gathered = level.cues().iter().filter(|cue| cue.name == cues::FISH);
        let gathered = gathered.count() as u32;
        let lost = (tick.before.shoal + gathered).saturating_sub(tick.after.shoal);
        if tick.after.shifts > tick.before.shifts {
            let by = if lost > 0 {
                tick.keeper()
            } else {
                tick.answered_tide
            };
            let by = by.and_then(|thing| type_of(level, thing));
            self.note(tick, DeedKind::Shift { leaves: lost, by }, tick.before.cell);
        }
        if level.outcome() == Outcome::Won {
            let thing = fixtures(level, tick.after.cell).next();
            let thing = thing.and_then(|thing| type_of(level, thing));
            return self.note(tick, DeedKind::Win { thing }, tick.after.cell);
        }
        if let Some((cue, thing)) = (tick.loudest()).and_then(|it| Some((it, tick.cause(it)?))) {
            let is_shift = tick.after.shifts > tick.before.shifts;
            let count = if cue.name == cues::FISH || is_shift {
                0
            } else {
                lost
            };
            self.note_use(tick, thing, count.max(gathered).max(1));
        } else if let Some(thing) = tick.silent_script() {
            self.note_use(tick, thing, 1);
        }
        if tick.before.cell != tick.after.cell || tick.before.grounded != tick.after.grounded {
            self.note_touches(tick);
        }
    }

    fn note(&mut self, tick: &Tick, kind: DeedKind, at: Cell) {
        self.last_used = None;
        let tick = tick.number;
        self.deeds.push(Deed { kind, at, tick });
    }

    /// Fish gathered one after another are one deed, and so are the pushes of one crate.
    fn note_use(&mut self, tick: &Tick, used: Handle, more: u32) {
        let world = tick.level.world();
        let Some(thing) = type_of(tick.level, used) else {
            return;
        };
        let plays = |role| ThingRef::of_entity(world, used).is_some_and(|it| it.is(role));
        let is_again = self.last_used == Some(used);
        if let Some(last) = self.deeds.last_mut()
            && let DeedKind::Use { thing: same, count } = &mut last.kind
            && *same == thing
            && (is_again || plays(Role::Follower))
        {
            *count += more;
            last.tick = tick.number;
            return;
        }
        // A block has already moved on, so the place to be is the diver's.
        let at = world.cell(used).filter(|_| !plays(Role::Pushable));
        let kind = DeedKind::Use { thing, count: more };
        self.note(tick, kind, at.unwrap_or(tick.after.cell));
        self.last_used = Some(used);
    }

    fn note_touches(&mut self, tick: &Tick) {
        let touching = self.touching(tick.level);
        let is_new = |thing: &&Handle| !self.touched.contains(thing);
        let new = touching.iter().find(is_new);
        if let Some(thing) = new.and_then(|thing| type_of(tick.level, *thing)) {
            let kind = DeedKind::Touch { thing };
            if self.deeds.last().is_none_or(|last| last.kind != kind) {
                self.note(tick, kind, tick.after.cell);
            }
        }
        self.touched = touching;
    }

    /// The things that the diver is in or stands on, of those that have a hint for that.
    fn touching(&self, level: &Level) -> Vec<Handle> {
        let Some(diver) = level.diver(0) else {
            return Vec::new();
        };
        let world = level.world();
        let is_worth_telling = |thing: ThingRef| {
            let entry = self.content.find(world.registry().id(thing.kind()));
            entry.is_some_and(|entry| entry.setting("hints.touch").is_some())
        };
        let is_touched = |handle: &Handle| {
            ThingRef::of_entity(world, *handle).is_some_and(|thing| {
                let cells = thing.footprint();
                let carries = diver.grounded && cells.contains(diver.cell.step(diver.down));
                (carries || cells.contains(diver.cell)) && is_worth_telling(thing)
            })
        };
        world.entities().filter(is_touched).collect()
    }
}
