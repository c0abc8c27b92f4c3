//! What a kind of thing says of itself, so that nothing else has to know it by name.
//!
//! Each kind has one `Declaration`, which its subtypes inherit. A kind written in Rust makes its
//! own through [`BuiltIn`], and a script's type through [`scripted::ScriptDeclaration`]. The level, the
//! solver, the stage and the editor read it through a [`ThingRef`].

pub(crate) mod answers;
mod built_in;
mod roles;
pub mod scripted;
mod thing_ref;

use std::sync::Arc;

use engine::{Fixed, Handle, Kind, Registry, Text};

pub(crate) use built_in::add_built_in;
pub use built_in::{BuiltIn, Declare};
pub use roles::Role;
pub(crate) use scripted::refresh;
pub use thing_ref::ThingRef;

use crate::{Colour, LevelState, Play};
use roles::Roles;

/// The kinds of entity that a level can hold.
pub type Kinds = Registry<LevelState>;

/// What a block is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Plain(Colour),
    /// Black over a white cell, and white over a black one.
    Opposite,
}

impl Material {
    pub const STONE: Self = Self::Plain(Colour::Stone);

    pub fn over(self, behind: Colour) -> Colour {
        match self {
            Self::Plain(colour) => colour,
            Self::Opposite => behind.flipped(),
        }
    }
}

/// How a thing hides the plain cells of its footprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cover {
    pub material: Material,
    /// An open door has a material, but covers nothing.
    pub is_in_place: bool,
}

/// A thing that counts the fish around its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    /// In cells.
    pub reach: Fixed,
    /// The sum that it wants.
    pub count: i32,
    /// The sum that is in its reach.
    pub counted: i32,
    pub open: bool,
}

/// A follower's place in a shoal, or among the fish that rest in one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Following {
    pub leader: Option<Handle>,
    /// The lowest is first in line.
    pub arrival: u32,
}

/// A place that a race leads through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waypoint {
    pub number: u8,
    /// How near a diver must come, in cells.
    pub reach: Fixed,
}

/// A part of a declaration that depends on the thing's fields. A kind that lacks it has `None`.
type Reading<T> = Option<Arc<dyn Fn(ThingRef) -> T + Send + Sync>>;
type SetFollowing = Arc<dyn Fn(&mut Play, Handle, Following) + Send + Sync>;

/// All that a kind has said of itself. [`Declare`] describes each part.
#[derive(Clone, Default)]
pub(crate) struct Declaration {
    roles: Roles,
    footprint: Reading<[i32; 2]>,
    cover: Reading<Cover>,
    counter: Reading<Counter>,
    counts_as: Reading<i32>,
    powers: Reading<Option<u8>>,
    following: Reading<Following>,
    set_following: Option<SetFollowing>,
    mirrored_by: Option<&'static str>,
    points_at: Option<&'static str>,
    is_taken: Reading<bool>,
    destination: Reading<Text>,
    waypoint: Reading<Waypoint>,
    pushed: Option<fn(&mut Play, Handle, Handle)>,
    /// Whether a script made any of this, so that any field of the thing may bear on it.
    is_scripted: bool,
}

/// That of a kind which says nothing, such as a script's plain entity.
static SILENT: Declaration = Declaration {
    roles: Roles::NONE,
    footprint: None,
    cover: None,
    counter: None,
    counts_as: None,
    powers: None,
    following: None,
    set_following: None,
    mirrored_by: None,
    points_at: None,
    is_taken: None,
    destination: None,
    waypoint: None,
    pushed: None,
    is_scripted: false,
};

impl Declaration {
    #[inline]
    pub fn of(kinds: &Kinds, kind: Kind) -> &Self {
        kinds.extension(kind).unwrap_or(&SILENT)
    }

    #[inline]
    pub fn is(&self, role: Role) -> bool {
        self.roles.has(role)
    }
}

/// The things of a level whose kind has a role, in update order.
#[inline]
pub(crate) fn with_role(play: &Play, role: Role) -> impl Iterator<Item = Handle> {
    play.of_kinds(move |kind| Declaration::of(play.registry(), kind).is(role))
}

/// Whether the thing is there, and its kind has the role.
#[inline]
pub(crate) fn has_role(play: &Play, thing: Handle, role: Role) -> bool {
    ThingRef::of_entity(play, thing).is_some_and(|thing| thing.is(role))
}
