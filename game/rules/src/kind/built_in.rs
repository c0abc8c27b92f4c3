//! How a kind that is written in Rust declares itself.

use std::marker::PhantomData;
use std::sync::Arc;

use engine::{Behaviour, Handle, Text};

use super::{Counter, Cover, Declaration, Following, Kinds, Reading, Role, ThingRef, Waypoint};
use crate::{LevelState, Play, events};

/// A kind of thing that is written in Rust.
///
/// This says what it is. When it acts is its [`Behaviour::METHODS`], each of which is named for
/// the [event](crate::events) that it answers.
pub trait BuiltIn: Behaviour<LevelState> {
    /// Its content id.
    const ID: &str;
    /// The id of the kind that it is a subtype of. It has that kind's fields first.
    const PARENT: Option<&str> = None;
    /// The fields that it gained after its first release. A script that extends it may have fields
    /// of its own by these names.
    const LATER_FIELDS: &[&str] = &[];

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind
    }
}

/// Builds the declaration of the kind whose component is `T`.
pub struct Declare<T> {
    declaration: Declaration,
    component: PhantomData<T>,
}

fn reading<T: BuiltIn, V: 'static>(read: fn(&T) -> V) -> Reading<V> {
    Some(Arc::new(move |thing: ThingRef| read(&thing.component())))
}

impl<T: BuiltIn> Declare<T> {
    pub fn is(mut self, role: Role) -> Self {
        self.declaration.roles.add(role);
        self
    }

    /// How many cells it spans, across and along the way that it faces. They run east and south
    /// from its own. A kind that does not say has one.
    pub fn footprint(mut self, size: fn(&T) -> [i32; 2]) -> Self {
        self.declaration.footprint = reading(size);
        self
    }

    /// What it puts over the cells of its footprint. It answers [`events::COVER`] with
    /// `answers::cover`.
    pub fn blocks(mut self, cover: fn(&T) -> Cover) -> Self {
        self.declaration.cover = reading(cover);
        self.is(Role::Blocker)
    }

    /// What happens, given the thing and the diver, once a diver has leant on it for long enough.
    /// It is at most two cells on a side.
    pub fn pushed(mut self, push: fn(&mut Play, Handle, Handle)) -> Self {
        self.declaration.pushed = Some(push);
        self.is(Role::Pushable)
    }

    /// It counts fish, which it does with `answers::count_fish`.
    pub fn counts(mut self, counter: fn(&T) -> Counter) -> Self {
        self.declaration.counter = reading(counter);
        self.is(Role::Counter)
    }

    /// What it adds to a count. It answers [`events::COUNT`] with `answers::be_counted`.
    pub fn counts_as(mut self, worth: fn(&T) -> i32) -> Self {
        self.declaration.counts_as = reading(worth);
        self.is(Role::Counted)
    }

    /// The channel that it is powering, if any. It answers [`events::SENSE`] with
    /// `answers::power`.
    pub fn powers(mut self, channel: fn(&T) -> Option<u8>) -> Self {
        self.declaration.powers = reading(channel);
        self.is(Role::PowerSource)
    }

    /// It can be one of a shoal. The two functions read and set its place in one.
    pub fn follows(mut self, read: fn(&T) -> Following, write: fn(&mut T, Following)) -> Self {
        self.declaration.following = reading(read);
        self.declaration.set_following = Some(Arc::new(move |play, me, following| {
            if let Some(component) = play.get_mut(me) {
                write(component, following);
            }
        }));
        self.is(Role::Follower)
    }

    /// It tells left from right, and its mirror image has the other value in this field, which is
    /// true or false.
    pub fn mirrored_by(mut self, field: &'static str) -> Self {
        self.declaration.mirrored_by = Some(field);
        self
    }

    /// This text field is empty, or holds the name of another thing.
    pub fn points_at(mut self, field: &'static str) -> Self {
        self.declaration.points_at = Some(field);
        self
    }

    /// It is there to be collected, and changes nothing else. The function says if it has been.
    pub fn prize(mut self, is_taken: fn(&T) -> bool) -> Self {
        self.declaration.is_taken = reading(is_taken);
        self.is(Role::Prize)
    }

    /// The dimension or floor that opens when it gives [`cues::PORTAL`](crate::cues::PORTAL).
    pub fn leads_to(mut self, destination: fn(&T) -> Text) -> Self {
        self.declaration.destination = reading(destination);
        self.is(Role::Passage)
    }

    pub fn waypoint(mut self, waypoint: fn(&T) -> Waypoint) -> Self {
        self.declaration.waypoint = reading(waypoint);
        self.is(Role::Waypoint)
    }
}

/// The event at which a role takes effect.
const ANSWERS: [(Role, &str); 3] = [
    (Role::Blocker, events::COVER),
    (Role::Counted, events::COUNT),
    (Role::PowerSource, events::SENSE),
];

/// # Panics
/// If the kind has a role but not the method that carries it out, which is a mistake in its file.
pub(crate) fn add_built_in<T: BuiltIn>(kinds: &mut Kinds) {
    let Declare { declaration, .. } = T::declare(Declare {
        declaration: Declaration::default(),
        component: PhantomData,
    });
    for (role, event) in ANSWERS {
        let answers = T::METHODS.iter().any(|(name, _)| *name == event);
        let id = T::ID;
        assert!(
            answers || !declaration.is(role),
            "{id} is a {role:?}, so its METHODS need `{event}`"
        );
    }
    let kind = kinds.add::<T>(T::ID);
    if let Some(parent) = T::PARENT.and_then(|parent| kinds.kind(parent)) {
        kinds.set_parent(kind, parent);
    }
    kinds.yield_names(kind, T::LATER_FIELDS);
    kinds.set_extension(kind, Arc::new(declaration));
}
