//! A thing to be drawn, whether it is an entry of a document or an entity of a running level.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use engine::draw::Shape;
use engine::{Cell, Direction, Handle, Kind, Value};
use rules::{Colour, Grid, Kinds, Play, Setup, Thing};
use ui::paint::{Texture, Vec2, vec2};

use super::placeholder::Placeholder;
use super::scripted::{Bare, portrait};
use super::{Look, look_of};
use crate::board::centre_of;

#[derive(Clone, Copy)]
enum Source<'a> {
    Document(&'a Arc<Kinds>, Option<Kind>, &'a Thing),
    Running(&'a Play, Handle),
}

#[derive(Clone, Copy)]
pub struct DrawnThing<'a> {
    source: Source<'a>,
    pub(super) look: &'static dyn Look,
    /// The id of the kind whose look it wears: its own, or its nearest ancestor's that has one.
    pub(crate) worn: &'a str,
    /// The middle of all that it covers, in cells.
    pub at: Vec2,
    /// Its own cell, the top left one if it has several, and that cell's colour.
    pub(crate) cell: Cell,
    pub(crate) colour: Colour,
    pub(crate) facing: Direction,
    /// How far its look is turned clockwise past its facing, in radians, and how large it is drawn.
    pub(super) turn: f32,
    pub(super) scale: f32,
    /// From 0, shut or off, to 1, open or on.
    pub(crate) lit: f32,
    /// What is left of being struck, from 1 down to 0.
    pub(crate) jolt: f32,
    /// How many things of its kind share its cell.
    pub(crate) stack: usize,
}

fn inherited_look(kinds: &Kinds, kind: Kind) -> Option<(&str, &'static dyn Look)> {
    let lineage = std::iter::successors(Some(kind), |&kind| kinds.parent(kind));
    let look = lineage
        .map(|kind| kinds.id(kind).as_str())
        .find_map(|id| Some((id, look_of(id)?)));
    look.or_else(|| {
        kinds
            .image(kind)
            .map(|_| (kinds.id(kind).as_str(), &Bare as &dyn Look))
    })
}

impl<'a> DrawnThing<'a> {
    /// One subject for each thing, save that a stack of like things in one cell is one subject.
    pub fn of_document(grid: &Grid, setup: &'a Setup, things: &'a [Thing]) -> Vec<Self> {
        let mut subjects: Vec<Self> = Vec::with_capacity(things.len());
        let mut stacks = HashMap::new();
        for thing in things {
            let index = *stacks
                .entry((thing.at, &thing.kind))
                .or_insert(subjects.len());
            match subjects.get_mut(index) {
                Some(below) => below.stack += 1,
                None => subjects.push(Self::of_thing(&setup.kinds, thing, grid.get(thing.at))),
            }
        }
        subjects
    }

    /// What is visible of a running level in these cells.
    pub fn of_level(level: &'a rules::Level, cells: engine::CellRect) -> Vec<Self> {
        let world = level.world();
        let entities = world.in_cells(cells).into_iter();
        let shown = entities.filter(|&entity| world.is_in(entity, engine::Group::Renderable));
        shown
            .filter_map(|entity| Self::of_entity(world, entity))
            .collect()
    }

    pub(crate) fn of_thing(kinds: &'a Arc<Kinds>, thing: &'a Thing, colour: Colour) -> Self {
        let kind = kinds.kind(&thing.kind);
        let look = kind.and_then(|kind| inherited_look(kinds, kind));
        let drawn = kind.and_then(|kind| portrait(kinds, kind, thing));
        let look = look.or(drawn.map(|_| (thing.kind.as_str(), &Bare as &dyn Look)));
        let facing = thing
            .get("facing")
            .and_then(Value::as_text)
            .and_then(Direction::from_name);
        Self::new(
            Source::Document(kinds, kind, thing),
            look.unwrap_or((&thing.kind, &Placeholder)),
            (centre_of(thing.at), thing.at, colour),
            facing.unwrap_or(colour.first_down().opposite()),
        )
    }

    /// `None` for an entity with no look, such as one that only its script draws.
    pub(crate) fn of_entity(play: &'a Play, entity: Handle) -> Option<Self> {
        let look = inherited_look(play.registry(), play.look(entity)?)?;
        let node = play.node(entity)?;
        let position = node.transform.position;
        let cell = node.transform.position.cell();
        let place = (position.to_vec2(), cell, play.state.terrain.colour(cell));
        Some(Self::new(
            Source::Running(play, entity),
            look,
            place,
            node.facing,
        ))
    }

    fn new(
        source: Source<'a>,
        (worn, look): (&'a str, &'static dyn Look),
        (at, cell, colour): (Vec2, Cell, Colour),
        facing: Direction,
    ) -> Self {
        let mut subject = Self {
            source,
            look,
            worn,
            at,
            cell,
            colour,
            facing,
            turn: 0.0,
            scale: 1.0,
            lit: 0.0,
            jolt: 0.0,
            stack: 1,
        };
        subject.at += (subject.size() - 1.0) / 2.0;
        if let Some(scale) = subject.value("transform.scale").as_number() {
            subject.scale = scale.to_f32();
            subject.turn = subject.number("transform.rotation").to_radians();
        }
        subject.lit = f32::from(look.is_lit(&subject));
        subject
    }

    pub(crate) fn entity(&self) -> Option<Handle> {
        match self.source {
            Source::Running(_, entity) => Some(entity),
            Source::Document(..) => None,
        }
    }

    /// What its scripts draw, if it is in a document. In a level, the stage draws that.
    pub(super) fn portrait(&self) -> Option<Rc<[Shape]>> {
        match self.source {
            Source::Document(kinds, kind, thing) => portrait(kinds, kind?, thing),
            Source::Running(..) => None,
        }
    }

    /// A mod's art for its kind, which stands in place of its look's body or face.
    pub(crate) fn image(&self) -> Option<&'a Arc<Texture>> {
        match self.source {
            Source::Document(kinds, kind, _) => kinds.image(kind?),
            Source::Running(play, entity) => play.registry().image(play.look(entity)?),
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.entity().is_some()
    }

    /// Whether solids may hide it. An author must see everything, what is inside a crate included.
    pub(crate) fn is_in_recess(&self, open: Colour) -> bool {
        self.colour == open && self.is_running()
    }

    /// The columns and rows that it covers.
    pub(crate) fn size(&self) -> Vec2 {
        let span = self.look.span(self);
        match self.facing {
            Direction::North | Direction::South => span,
            Direction::East | Direction::West => vec2(span.y, span.x),
        }
    }

    /// A field's value. What an author set wrongly, and what a bare node has lost, is the default.
    pub(crate) fn value(&self, path: &str) -> Value {
        let (kinds, kind, set) = match self.source {
            Source::Running(play, entity) => (
                play.registry(),
                play.look(entity),
                play.get_path(entity, path).ok(),
            ),
            Source::Document(kinds, kind, thing) => {
                let checked = kind
                    .zip(thing.get(path))
                    .and_then(|(kind, value)| kinds.check(kind, path, value).ok());
                (kinds, kind, checked.map(|(_, value)| value))
            }
        };
        set.or_else(|| kinds.default_value(kind?, path).ok())
            .unwrap_or_default()
    }

    pub(crate) fn number(&self, path: &str) -> f32 {
        self.value(path).as_number().unwrap_or_default().to_f32()
    }

    pub(super) fn flag(&self, path: &str) -> bool {
        self.value(path) == Value::Bool(true)
    }
}
