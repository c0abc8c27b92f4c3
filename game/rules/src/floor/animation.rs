//! Keyframes as a floor's file holds them. Times are in seconds and rise from key to key.

use engine::toml::{Node, Table};
use engine::{Cell, Fixed, Problem, Text};
use serde::{Deserialize, Serialize};

use super::{Origin, Thing};

/// Drives one numeric path of one named thing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    pub thing: Text,
    pub path: Text,
    pub keys: Vec<Key>,
    pub repeat: Repeat,
    pub trigger: Trigger,
    pub origin: Option<Origin>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key {
    pub time: Fixed,
    pub value: Fixed,
    /// How the value travels from the key before to this one.
    pub easing: Easing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Easing {
    #[default]
    Linear,
    In,
    Out,
    InOut,
    /// Holds the earlier value, then jumps.
    Step,
}

impl Easing {
    pub const ALL: [Self; 5] = [Self::Linear, Self::In, Self::Out, Self::InOut, Self::Step];
    /// The words that files use, in the order of [`Self::ALL`].
    pub const NAMES: [&str; 5] = ["linear", "in", "out", "in_out", "step"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Repeat {
    #[default]
    Once,
    Loop,
    PingPong,
}

impl Repeat {
    pub const ALL: [Self; 3] = [Self::Once, Self::Loop, Self::PingPong];
    /// The words that files use, in the order of [`Self::ALL`].
    pub const NAMES: [&str; 3] = ["once", "loop", "ping_pong"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// What starts an animation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    /// Seconds into the level.
    Time(Fixed),
    /// A named event.
    Event(Text),
}

impl Default for Trigger {
    fn default() -> Self {
        Self::Time(Fixed::ZERO)
    }
}

impl Animation {
    /// The paths of a thing's position, whose keys hold cells of the floor.
    pub const POSITION: [&str; 2] = ["transform.position.x", "transform.position.y"];

    /// 0 or 1 for an animation of a position.
    pub fn axis(&self) -> Option<usize> {
        Self::POSITION.iter().position(|path| self.path == *path)
    }

    /// Moves the keys, if they are of a position.
    pub fn shift(&mut self, by: Cell) {
        if let Some(axis) = self.axis() {
            for key in &mut self.keys {
                key.value += Fixed::from_int([by.x, by.y][axis]);
            }
        }
    }

    /// Drives `new` in place of `old`: by its name, and from its cell.
    pub fn retarget(&mut self, old: &Thing, new: &Thing) {
        self.thing = new.name().unwrap_or_default().into();
        let x = new.at.x.wrapping_sub(old.at.x);
        let y = new.at.y.wrapping_sub(old.at.y);
        self.shift(Cell::new(x, y));
    }

    pub(super) fn read(
        node: Node,
        origin: Origin,
        warnings: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        warnings.extend(node.unknown_keys(&["thing", "path", "keys", "repeat", "start", "event"]));
        let mut keys: Vec<Key> = Vec::new();
        for entry in node.need("keys")?.list() {
            warnings.extend(entry.unknown_keys(&["time", "value", "easing"]));
            let easing = entry.optional("easing", |word| word.choice(&Easing::NAMES))?;
            let key = Key {
                time: seconds(entry.need("time")?)?,
                value: entry.need("value")?.number()?,
                easing: Easing::ALL[easing.unwrap_or(0)],
            };
            if let Some(before) = keys.last().filter(|before| key.time < before.time) {
                let time = key.time;
                let before = before.time;
                let cause = format!("keys must be in order of time, but {time} follows {before}");
                return Err(entry.problem(cause));
            }
            keys.push(key);
        }
        let start = node.optional("start", seconds)?;
        let trigger = match (start, node.optional("event", Node::owned)?) {
            (Some(_), Some(_)) => {
                return Err(node.problem("an animation has a `start` or an `event`, not both"));
            }
            (None, Some(event)) => Trigger::Event(event),
            (start, None) => Trigger::Time(start.unwrap_or_default()),
        };
        let repeat = node.optional("repeat", |word| word.choice(&Repeat::NAMES))?;
        Ok(Self {
            thing: node.need("thing")?.owned()?,
            path: node.need("path")?.owned()?,
            keys,
            repeat: Repeat::ALL[repeat.unwrap_or(0)],
            trigger,
            origin: Some(origin),
        })
    }

    pub(super) fn table(&self) -> Table {
        let key = |key: &Key| {
            let easing = (key.easing != Easing::Linear).then(|| key.easing.name());
            let table = Table::default().with("time", key.time);
            table
                .with("value", key.value)
                .with_some("easing", easing)
                .into()
        };
        let repeat = (self.repeat != Repeat::Once).then(|| self.repeat.name());
        let table = Table::from_entry(self.origin.map(|origin| origin.entry))
            .with("thing", &self.thing)
            .with("path", &self.path)
            .with_some("repeat", repeat);
        let table = match &self.trigger {
            Trigger::Time(Fixed::ZERO) => table,
            Trigger::Time(start) => table.with("start", *start),
            Trigger::Event(event) => table.with("event", event),
        };
        table.with(
            "keys",
            engine::toml::Data::List(self.keys.iter().map(key).collect()),
        )
    }
}

fn seconds(node: Node) -> Result<Fixed, Problem> {
    let seconds = Some(node.number()?).filter(|&seconds| seconds >= Fixed::ZERO);
    seconds.ok_or_else(|| node.mismatch("a time in seconds, 0 or more"))
}
