//! How a script's type declares itself.
//!
//! A script gives numbers and the names of its fields, never functions. So its declaration can be
//! read without running it, in the editor as in play.

use std::sync::Arc;

use engine::draw::Sketch;
use engine::{Area, Callback, Fixed, Handle, Hook, Kind, Logic, Method, Text, Value};

use super::{Counter, Cover, Declaration, Kinds, Material, Role, ThingRef, answers};
use crate::{LevelState, Play, events};

/// A number, or the field that holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Amount {
    Constant(Fixed),
    Field(Text),
}

impl Amount {
    fn of(&self, thing: ThingRef) -> Fixed {
        match self {
            Self::Constant(number) => *number,
            Self::Field(path) => thing.value(path).as_number().unwrap_or_default(),
        }
    }

    fn whole(&self, thing: ThingRef) -> i32 {
        self.of(thing).round()
    }
}

/// Goes by a field that is true or false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Always,
    When(Text),
    Unless(Text),
}

impl Condition {
    fn holds(&self, thing: ThingRef) -> bool {
        match self {
            Self::Always => true,
            Self::When(path) => thing.value(path) == Value::Bool(true),
            Self::Unless(path) => thing.value(path) != Value::Bool(true),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Blocks {
    pub material: Material,
    pub condition: Condition,
}

#[derive(Clone, Debug)]
pub struct Counts {
    pub reach: Amount,
    pub count: Amount,
    /// The field in which the level keeps the sum.
    pub counted: Text,
    /// The field in which it keeps whether the sum equals `count`.
    pub open: Text,
}

#[derive(Clone, Debug)]
pub struct Powers {
    pub channel: Amount,
    pub condition: Condition,
}

/// What a script's type says of itself. Where it is silent, its parent's declaration stands.
/// Whoever reads the script has checked each field's name, type and range.
#[derive(Clone, Debug, Default)]
pub struct ScriptDeclaration {
    pub roles: Vec<Role>,
    pub footprint: Option<[Amount; 2]>,
    pub blocks: Option<Blocks>,
    pub counts: Option<Counts>,
    pub counts_as: Option<Amount>,
    pub powers: Option<Powers>,
    /// Events, each with the script's function that answers it.
    pub acts_on: Vec<(Text, Text)>,
}

impl ScriptDeclaration {
    /// Call it before the type's script is attached, whose `on_init` then finds all this done.
    pub fn apply(self, kinds: &mut Kinds, kind: Kind) {
        let mut declared = Declaration::of(kinds, kind).clone();
        let mut roles = self.roles.clone();
        if let Some(sides) = self.footprint.clone() {
            declared.footprint = Some(Arc::new(move |thing| {
                sides.each_ref().map(|side| side.whole(thing))
            }));
        }
        if let Some(blocks) = self.blocks.clone() {
            roles.extend([Role::Blocker, Role::FillsCells]);
            declared.cover = Some(Arc::new(move |thing| Cover {
                material: blocks.material,
                is_in_place: blocks.condition.holds(thing),
            }));
        }
        if let Some(counts) = self.counts.clone() {
            roles.push(Role::Counter);
            declared.counter = Some(Arc::new(move |thing| Counter {
                reach: counts.reach.of(thing),
                count: counts.count.whole(thing),
                counted: thing.value(&counts.counted).as_int().unwrap_or(0) as i32,
                open: thing.value(&counts.open) == Value::Bool(true),
            }));
        }
        if let Some(worth) = self.counts_as.clone() {
            roles.push(Role::Counted);
            declared.counts_as = Some(Arc::new(move |thing| worth.whole(thing)));
        }
        if let Some(powers) = self.powers.clone() {
            roles.push(Role::PowerSource);
            declared.powers = Some(Arc::new(move |thing| {
                let is_on = powers.condition.holds(thing);
                is_on.then(|| powers.channel.whole(thing) as u8)
            }));
        }
        roles.into_iter().for_each(|role| declared.roles.add(role));
        declared.is_scripted = true;
        kinds.set_extension(kind, Arc::new(declared));
        kinds.attach(kind, Arc::new(self));
    }

    fn subscribe(&self, play: &mut Play, me: Handle) {
        // A subtype of fish is counted already, and must not be twice.
        let is_uncounted = self.counts_as.is_some() && !play.is_subscribed(events::COUNT, me);
        let shared = [
            (self.blocks.is_some(), events::COVER, COVER),
            (self.powers.is_some(), events::SENSE, POWER),
            (self.counts.is_some(), events::FISH_MOVED, RECOUNT),
            (is_uncounted, events::COUNT, BE_COUNTED),
        ];
        let shared = shared.into_iter().filter(|(is_wanted, ..)| *is_wanted);
        let shared = shared.map(|(_, event, function)| (event, function));
        for (event, function) in shared {
            let _deleted = play.subscribe(event, Callback::method(me, function));
        }
        for (event, function) in &self.acts_on {
            play.create_event(event);
            let _checked_when_read = play.subscribe(event, Callback::method(me, function));
        }
    }
}

// The brackets keep these apart from the functions that scripts define.
const COVER: &str = "(cover)";
const POWER: &str = "(power)";
const BE_COUNTED: &str = "(be counted)";
const RECOUNT: &str = "(recount)";

const ANSWERS: [(&str, Method<LevelState>); 3] = [
    (COVER, answers::cover),
    (POWER, answers::power),
    (BE_COUNTED, answers::be_counted),
];

impl Logic<LevelState> for ScriptDeclaration {
    fn hook(&self, play: &mut Play, me: Option<Handle>, hook: Hook) {
        match (me, hook) {
            (Some(me), Hook::Init) => {
                self.subscribe(play, me);
                refresh(play, me);
            }
            (Some(me), Hook::Shutdown) => refresh(play, me),
            _ => {}
        }
    }

    fn render(&self, _: &Play, _: Option<Handle>, _: &mut Sketch) {}

    fn defines(&self, function: &str) -> bool {
        match function {
            RECOUNT => self.counts.is_some(),
            _ => ANSWERS.iter().any(|(name, _)| *name == function),
        }
    }

    fn call(&self, play: &mut Play, me: Option<Handle>, function: &str, values: &[Value]) {
        let Some(me) = me else { return };
        if let Some((_, answer)) = ANSWERS.iter().find(|(name, _)| *name == function) {
            answer(play, me, values);
        } else if let Some(counts) = &self.counts {
            counts.recount(play, me);
        }
    }
}

impl Counts {
    fn recount(&self, play: &mut Play, me: Handle) {
        let Some(thing) = ThingRef::of_entity(play, me) else {
            return;
        };
        let count = self.count.whole(thing);
        let area = Area::Sphere {
            centre: thing.middle(),
            radius: self.reach.of(thing),
        };
        let counted = answers::count_fish(play, me, area);
        let fields = [
            (&self.counted, Value::Int(counted.into())),
            (&self.open, Value::Bool(counted == count)),
        ];
        for (path, value) in fields {
            // Setting a field has the thing count again, so only a change is stored.
            if play.get_path(me, path).is_ok_and(|old| old != value) {
                let _checked_when_read = play.set_path(me, path, &value);
            }
        }
    }
}

/// Has the level look again at what a script declared of a thing that came, changed or went.
#[inline]
pub(crate) fn refresh(play: &mut Play, me: Handle) {
    let thing = ThingRef::of_entity(play, me);
    let Some(thing) = thing.filter(|thing| thing.declaration().is_scripted) else {
        return;
    };
    let blocks = thing.is(Role::Blocker);
    let changes_sums = thing.is(Role::Counter) || thing.is(Role::Counted);
    let stirs = thing.is(Role::PowerSource) || thing.is(Role::Heavy);
    if blocks {
        play.state.resurvey();
    }
    if changes_sums {
        play.state.move_fish();
    }
    if stirs {
        play.state.stir();
    }
}
