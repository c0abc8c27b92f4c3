//! What stands in a level for a thing whose mod is absent. The floor keeps the thing itself, whole.

use engine::{Behaviour, Problem, Text, Value};

use crate::{BuiltIn, Floor, LevelState, Setup, Thing};

engine::reflect! {
    pub struct Placeholder {
        /// The id of the kind that it stands for.
        #[field(Bookkeeping)]
        pub missing: Text = Text::default(),
    }
}

impl BuiltIn for Placeholder {
    const ID: &str = "base:placeholder";
}

impl Behaviour<LevelState> for Placeholder {}

impl Setup {
    /// Whether `id` is of an absent mod. An unknown id among known ones of the same mod or game is
    /// a misspelling instead.
    pub fn is_absent(&self, id: &str) -> bool {
        let is_neighbour = |kind| self.kinds.id(kind).split(':').next() == id.split(':').next();
        self.kinds.kind(id).is_none()
            && self.content.is_absent(id)
            && !self.kinds.kinds().any(is_neighbour)
    }

    /// The placeholder that is played and drawn in place of `thing`, if it needs one. It keeps
    /// the name and the facing.
    pub fn stand_in(&self, thing: &Thing) -> Option<Thing> {
        self.is_absent(&thing.kind).then(|| {
            let mut stand_in = Thing {
                kind: Placeholder::ID.into(),
                ..thing.clone()
            };
            stand_in
                .fields
                .retain(|(path, _)| path == "name" || path == "facing");
            stand_in.with("missing", Value::Text(thing.kind.clone()))
        })
    }

    /// A note for each thing that is only a placeholder.
    pub fn absent_things(&self, floor: &Floor) -> Vec<Problem> {
        let note = |thing: &Thing| {
            let cause = format!(
                "unknown type `{}`: its mod is not loaded, so it is a placeholder",
                thing.kind
            );
            Problem::new(cause).on_line(thing.origin.map(|origin| origin.line))
        };
        let things = floor.things.iter();
        things
            .filter(|thing| self.is_absent(&thing.kind))
            .map(note)
            .collect()
    }
}
