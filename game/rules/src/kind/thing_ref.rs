//! One thing with its kind's declaration, whether it is an entry of a floor or an entity in play.

use std::borrow::Cow;

use engine::{
    Cell, CellRect, Direction, Fixed, Handle, Kind, Point, Reflect, Text, Transform, Value,
};

use super::{Counter, Cover, Declaration, Following, Kinds, Reading, Role, Waypoint};
use crate::{Play, Thing};

#[derive(Clone, Copy)]
enum Source<'a> {
    Entry(&'a Kinds, &'a Thing),
    Entity(&'a Play, Handle),
}

/// Answers for one thing what its kind has declared. A question that does not apply gives `None`.
#[derive(Clone, Copy)]
pub struct ThingRef<'a> {
    source: Source<'a>,
    kind: Kind,
    declaration: &'a Declaration,
}

impl<'a> ThingRef<'a> {
    /// An entry of a floor. One of an unknown kind declares nothing.
    pub fn of_entry(kinds: &'a Kinds, thing: &'a Thing) -> Self {
        let kind = kinds.kind(&thing.kind).unwrap_or(Kind::ENTITY);
        Self {
            source: Source::Entry(kinds, thing),
            kind,
            declaration: Declaration::of(kinds, kind),
        }
    }

    #[inline]
    pub fn of_entity(play: &'a Play, entity: Handle) -> Option<Self> {
        Some(Self::of_entity_as(play, entity, play.kind(entity)?))
    }

    /// An entity as it is drawn: a node that a thing has left behind still looks like that thing.
    pub fn of_look(play: &'a Play, entity: Handle) -> Option<Self> {
        Some(Self::of_entity_as(play, entity, play.look(entity)?))
    }

    #[inline]
    fn of_entity_as(play: &'a Play, entity: Handle, kind: Kind) -> Self {
        Self {
            source: Source::Entity(play, entity),
            kind,
            declaration: Declaration::of(play.registry(), kind),
        }
    }

    pub fn kinds(self) -> &'a Kinds {
        match self.source {
            Source::Entry(kinds, _) => kinds,
            Source::Entity(play, _) => play.registry(),
        }
    }

    pub fn kind(self) -> Kind {
        self.kind
    }

    pub fn entity(self) -> Option<Handle> {
        match self.source {
            Source::Entry(..) => None,
            Source::Entity(_, entity) => Some(entity),
        }
    }

    /// Its fields, if its kind is built on `T`. What an author set wrongly is left at its default.
    #[inline]
    pub fn component<T: Reflect + Clone + Default + 'static>(self) -> Cow<'a, T> {
        let found = match self.source {
            Source::Entry(kinds, thing) => {
                let made = kinds.component_with(self.kind, &thing.fields);
                made.map(Cow::Owned)
            }
            Source::Entity(play, entity) => {
                let own = play.get(entity);
                let or_default = own.or_else(|| play.registry().prototype(self.kind));
                or_default.map(Cow::Borrowed)
            }
        };
        found.unwrap_or_default()
    }

    /// A field that a declaration names.
    pub(super) fn value(self, path: &str) -> Value {
        let set = match self.source {
            Source::Entity(play, entity) => play.get_path(entity, path).ok(),
            Source::Entry(kinds, thing) => thing
                .get(path)
                .and_then(|value| kinds.check(self.kind, path, value).ok())
                .map(|(_, value)| value),
        };
        set.or_else(|| self.kinds().default_value(self.kind, path).ok())
            .unwrap_or_default()
    }

    #[inline]
    pub fn is(self, role: Role) -> bool {
        self.declaration.is(role)
    }

    #[inline]
    fn read<T>(self, reading: &Reading<T>) -> Option<T> {
        reading.as_ref().map(|read| read(self))
    }

    fn position(self) -> Point {
        match self.source {
            Source::Entry(_, thing) => thing.at.centre(),
            Source::Entity(play, entity) => play.position(entity).unwrap_or(Point::ZERO),
        }
    }

    /// Where it is, how far it is turned past its facing, and how large it is drawn.
    pub fn transform(self) -> Transform {
        match self.source {
            Source::Entry(kinds, thing) => {
                let node = kinds.node_with(self.kind, &thing.fields);
                Transform {
                    position: self.position(),
                    ..node.transform
                }
            }
            Source::Entity(play, entity) => {
                play.node(entity).copied().unwrap_or_default().transform
            }
        }
    }

    /// Its own cell, which is the top left one of its footprint.
    pub fn cell(self) -> Cell {
        self.position().cell()
    }

    /// Whether its top points east or west. One that stands upright for its colour never does.
    fn is_sideways(self) -> bool {
        let facing = match self.source {
            Source::Entry(_, thing) => thing.facing(),
            Source::Entity(play, entity) => play.facing(entity),
        };
        matches!(facing, Some(Direction::East | Direction::West))
    }

    /// How many cells it spans, across and along the way that it faces.
    pub fn span(self) -> [i32; 2] {
        self.read(&self.declaration.footprint).unwrap_or([1, 1])
    }

    pub fn footprint(self) -> CellRect {
        let [across, along] = self.span();
        if across != along && self.is_sideways() {
            CellRect::sized(self.cell(), along, across)
        } else {
            CellRect::sized(self.cell(), across, along)
        }
    }

    /// Its footprint, if it takes the place of those cells.
    pub fn filled_cells(self) -> Option<CellRect> {
        self.is(Role::FillsCells).then(|| self.footprint())
    }

    /// The middle of its footprint.
    pub fn middle(self) -> Point {
        let cells = self.footprint();
        let [x, y] = [cells.width(), cells.height()].map(|side| Fixed::HALF * (side - 1));
        self.position() + Point::new(x, y)
    }

    pub fn cover(self) -> Option<Cover> {
        self.read(&self.declaration.cover)
    }

    pub fn counter(self) -> Option<Counter> {
        self.read(&self.declaration.counter)
    }

    /// What it adds to a count that reaches it.
    pub fn counts_as(self) -> i32 {
        self.read(&self.declaration.counts_as).unwrap_or(1)
    }

    /// The channel that it is powering.
    #[inline]
    pub fn powered_channel(self) -> Option<u8> {
        self.read(&self.declaration.powers).flatten()
    }

    /// The diver that it follows.
    #[inline]
    pub fn leader(self) -> Option<Handle> {
        self.following()?.leader
    }

    #[inline]
    pub fn following(self) -> Option<Following> {
        self.read(&self.declaration.following)
    }

    /// Equal for two fish that the rules treat alike.
    pub fn breed(self) -> u64 {
        let [shifts, darts] = [Role::BothColours, Role::Shy].map(|it| u64::from(self.is(it)));
        (self.counts_as() as u64) << 2 | shifts << 1 | darts
    }

    /// The field that its mirror image has otherwise, with the value that it has there.
    pub fn mirror_image(self) -> Option<(&'static str, Value)> {
        let field = self.declaration.mirrored_by?;
        Some((field, Value::Bool(self.value(field) != Value::Bool(true))))
    }

    /// The field in which it can name another thing.
    pub fn pointer(self) -> Option<&'static str> {
        self.declaration.points_at
    }

    /// The name in that field, unless it is empty.
    pub fn target(self) -> Option<Text> {
        let name = self.value(self.pointer()?);
        name.as_text().filter(|it| !it.is_empty()).map(Text::from)
    }

    /// In play, the cell of the thing with that name.
    pub fn target_cell(self) -> Option<Cell> {
        match self.source {
            Source::Entry(..) => None,
            Source::Entity(play, _) => play.cell(play.named(&self.target()?)?),
        }
    }

    /// Whether it is a prize that has been collected.
    pub fn is_taken(self) -> bool {
        self.read(&self.declaration.is_taken).unwrap_or(false)
    }

    pub fn destination(self) -> Option<Text> {
        self.read(&self.declaration.destination)
    }

    pub fn waypoint(self) -> Option<Waypoint> {
        self.read(&self.declaration.waypoint)
    }

    pub(super) fn declaration(self) -> &'a Declaration {
        self.declaration
    }
}
