//! A thing to be drawn, whether it is an entry of a document or an entity of a running level.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use engine::draw::{Art, Shape};
use engine::{Cell, Direction, Handle};
use rules::{Colour, Grid, Kinds, Play, Role, Setup, Thing, ThingRef};
use ui::paint::{Vec2, vec2};

use super::catalogue::{self, LookSource};
use super::scripted::portrait;
use super::{Label, Look};

#[derive(Clone, Copy)]
pub struct DrawnThing<'a> {
    /// What its kind declares of it.
    pub(crate) declared: ThingRef<'a>,
    /// Its entry, if it is in a document.
    entry: Option<(&'a Arc<Kinds>, &'a Thing)>,
    look: LookSource,
    /// The middle of all that it covers, in cells.
    pub at: Vec2,
    /// How many cells it covers, across and along the way that it faces.
    pub(crate) span: Vec2,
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
    /// From 0 to 1, as a diver or a fish comes in front of its middle.
    pub(crate) crowded: f32,
    /// Whether a stage finds room for its label, which is otherwise drawn at its home.
    pub(crate) is_staged: bool,
    /// How many things of its kind share its cell, and what they count as together.
    pub(crate) stack: usize,
    pub(super) stack_sum: i32,
    /// The way that it is swimming on the floor, of length 1 at full speed.
    pub(crate) swimming: Vec2,
    /// If it counts, how much the fish below zero take off its sum.
    pub(crate) against: i32,
}

impl<'a> DrawnThing<'a> {
    /// One for each thing, save that a stack of like things in one cell is drawn as one.
    pub fn of_document(grid: &Grid, setup: &'a Setup, things: &'a [Thing]) -> Vec<Self> {
        let mut drawn: Vec<Self> = Vec::with_capacity(things.len());
        let mut stacks = HashMap::new();
        for thing in things {
            let index = *stacks.entry((thing.at, &thing.kind)).or_insert(drawn.len());
            match drawn.get_mut(index) {
                Some(below) => {
                    below.stack += 1;
                    below.stack_sum += ThingRef::of_entry(&setup.kinds, thing).counts_as();
                }
                None => drawn.push(Self::of_thing(&setup.kinds, thing, grid.get(thing.at))),
            }
        }
        drawn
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
        let declared = ThingRef::of_entry(kinds, thing);
        let by_script = || portrait(kinds, declared.kind(), thing).map(|_| catalogue::BARE);
        let look = catalogue::look_of(declared).or_else(by_script);
        let facing = thing.facing().unwrap_or(colour.first_down().opposite());
        Self {
            entry: Some((kinds, thing)),
            ..Self::new(declared, look.unwrap_or(catalogue::UNKNOWN), colour, facing)
        }
    }

    /// `None` for an entity with no look, such as one that only its script draws.
    pub(crate) fn of_entity(play: &'a Play, entity: Handle) -> Option<Self> {
        let declared = ThingRef::of_look(play, entity)?;
        let look = catalogue::look_of(declared)?;
        let colour = play.state.terrain.colour(declared.cell());
        Some(Self::new(declared, look, colour, play.facing(entity)?))
    }

    fn new(declared: ThingRef<'a>, look: LookSource, colour: Colour, facing: Direction) -> Self {
        let transform = declared.transform();
        let [across, along] = declared.span();
        let mut drawn = Self {
            declared,
            entry: None,
            look,
            at: declared.middle().to_vec2(),
            span: vec2(across as f32, along as f32),
            cell: declared.cell(),
            colour,
            facing,
            turn: transform.rotation.to_f32().to_radians(),
            scale: transform.scale.to_f32(),
            lit: 0.0,
            jolt: 0.0,
            crowded: 0.0,
            is_staged: false,
            stack: 1,
            stack_sum: declared.counts_as(),
            swimming: Vec2::ZERO,
            against: 0,
        };
        drawn.lit = f32::from(drawn.with_look(|look| look.is_lit(&drawn)));
        drawn
    }

    /// Its look is its component, with the fields that it has now.
    pub(super) fn with_look<R: Default>(&self, mut read: impl FnMut(&dyn Look) -> R) -> R {
        let mut answer = R::default();
        (self.look)(self.declared, &mut |look| answer = read(look));
        answer
    }

    pub(crate) fn entity(&self) -> Option<Handle> {
        self.declared.entity()
    }

    /// Whether it can be one of a shoal. In play the stage's swimmers draw those.
    pub(crate) fn is_fish(&self) -> bool {
        self.declared.is(Role::Follower)
    }

    pub(crate) fn label(&self) -> Option<Label> {
        self.with_look(|look| look.label(self))
    }

    /// What its scripts draw, if it is in a document. In a level, the stage draws that.
    pub(super) fn portrait(&self) -> Option<Rc<[Shape]>> {
        let (kinds, thing) = self.entry?;
        portrait(kinds, self.declared.kind(), thing)
    }

    /// A mod's art for its kind, which stands in place of its look.
    pub(crate) fn art(&self) -> Option<&'a Arc<Art>> {
        self.declared.kinds().art(self.declared.kind())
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
        match self.facing {
            Direction::North | Direction::South => self.span,
            Direction::East | Direction::West => vec2(self.span.y, self.span.x),
        }
    }
}
