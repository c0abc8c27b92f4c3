//! A change to one cell or one thing, and all the changes that are worth trying on a floor.

use engine::{Cell, CellRect, Direction, FieldType, Kind, Text, Value};
use rules::{Colour, Floor, Role, Setup, Thing, ThingRef};
use rustc_hash::FxHashSet;

use crate::options::forget;

/// How far a thing is moved, in cells each way.
const FARTHEST_MOVE: i32 = 2;
/// A change farther than this from where the diver goes is not tried.
const FARTHEST_FROM_DIVER: i32 = 3;

/// A `thing` is a place in the floor's things.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Paint {
        cell: Cell,
        colour: Colour,
    },
    Add(Thing),
    Remove {
        thing: usize,
    },
    Move {
        thing: usize,
        to: Cell,
    },
    Set {
        thing: usize,
        path: Text,
        value: Value,
    },
}

impl Change {
    pub fn applied_to(&self, floor: &Floor) -> Floor {
        let mut floor = floor.clone();
        match self {
            Self::Paint { cell, colour } => floor.grid.set(*cell, *colour),
            Self::Add(thing) => floor.things.push(thing.clone()),
            Self::Remove { thing } => {
                let gone = floor.things.remove(*thing);
                forget(&gone, &mut floor);
            }
            Self::Move { thing, to } => floor.things[*thing].at = *to,
            Self::Set { thing, path, value } => floor.things[*thing].set(path, value.clone()),
        }
        floor
    }

    /// The cell that it changes, or where its thing is before it.
    pub fn cell(&self, floor: &Floor) -> Cell {
        match self {
            Self::Paint { cell, .. } => *cell,
            Self::Add(thing) => thing.at,
            Self::Remove { thing } | Self::Move { thing, .. } | Self::Set { thing, .. } => {
                floor.things[*thing].at
            }
        }
    }
}

/// Lists the changes for one floor.
pub(super) struct Candidates<'a> {
    floor: &'a Floor,
    setup: &'a Setup,
    /// The cells that hold a thing.
    taken: FxHashSet<Cell>,
}

impl<'a> Candidates<'a> {
    pub fn new(floor: &'a Floor, setup: &'a Setup) -> Self {
        let cells = |thing| ThingRef::of_entry(&setup.kinds, thing).footprint().cells();
        let taken = floor.things.iter().flat_map(cells).collect();
        Self {
            floor,
            setup,
            taken,
        }
    }

    /// The likeliest first: things changed or removed, then cells by how near they are to
    /// `visited`, where the diver goes, then things moved, then things added.
    pub fn all(&self, visited: &[Cell]) -> Vec<Change> {
        let grid = &self.floor.grid;
        let mut seen = FxHashSet::default();
        let around = |reach| {
            let cells = visited.iter().map(|cell| CellRect::sized(*cell, 1, 1));
            cells.flat_map(move |cells| cells.grown(reach).cells())
        };
        let near = (0..=FARTHEST_FROM_DIVER).flat_map(around);
        let near = near.filter(|cell| grid.index(*cell).is_some() && seen.insert(*cell));
        let near: Vec<_> = near.collect();
        let things = 0..self.floor.things.len();
        let mut changes: Vec<_> = things.clone().flat_map(|it| self.settings(it)).collect();
        let removable = things.clone().filter(|thing| !self.is_unique(*thing));
        changes.extend(removable.map(|thing| Change::Remove { thing }));
        changes.extend(near.iter().flat_map(|cell| self.paints(*cell)));
        changes.extend(things.flat_map(|thing| self.moves(thing)));
        changes.extend(self.additions(visited));
        changes
    }

    fn read<'b>(&'b self, thing: &'b Thing) -> ThingRef<'b> {
        ThingRef::of_entry(&self.setup.kinds, thing)
    }

    fn is_unique(&self, thing: usize) -> bool {
        let thing = self.read(&self.floor.things[thing]);
        thing.is(Role::Start) || thing.is(Role::Goal)
    }

    /// Whether `thing` lies on the floor, out of stone, and in no taken cell outside `own`.
    fn fits(&self, thing: &Thing, own: Option<CellRect>) -> bool {
        self.read(thing).footprint().cells().all(|cell| {
            let is_own = own.is_some_and(|own| own.contains(cell));
            self.floor.grid.get(cell) != Colour::Stone && (is_own || !self.taken.contains(&cell))
        })
    }

    fn paints(&self, cell: Cell) -> impl Iterator<Item = Change> {
        let is_allowed = move |colour: &Colour| {
            let buries = *colour == Colour::Stone && self.taken.contains(&cell);
            *colour != self.floor.grid.get(cell) && !buries
        };
        let colours = Colour::ALL.into_iter().filter(is_allowed);
        colours.map(move |colour| Change::Paint { cell, colour })
    }

    /// An animated thing stays, since its keys would take it back.
    fn moves(&self, thing: usize) -> impl Iterator<Item = Change> {
        let old = &self.floor.things[thing];
        let own = self.read(old).footprint();
        let mut animations = self.floor.animations.iter();
        let is_animated = animations.any(|each| Some(each.thing.as_str()) == old.name());
        let fits = move |to: &Cell| {
            let moved = Thing {
                at: *to,
                ..old.clone()
            };
            !is_animated && *to != old.at && self.fits(&moved, Some(own))
        };
        let cells = CellRect::sized(old.at, 1, 1).grown(FARTHEST_MOVE).cells();
        cells.filter(fits).map(move |to| Change::Move { thing, to })
    }

    /// One step each way in every field that an author is expected to set, and other facings for
    /// a thing that has been given one.
    fn settings(&self, thing: usize) -> Vec<Change> {
        let old = &self.floor.things[thing];
        let kinds = &self.setup.kinds;
        let Some(kind) = kinds.kind(&old.kind) else {
            return Vec::new();
        };
        let own = self.read(old).footprint();
        let shared = kinds.fields(Kind::ENTITY).len();
        let fields = kinds.fields(kind).iter().skip(shared);
        let mut values = Vec::new();
        for field in fields.filter(|field| field.role == engine::Role::Setting) {
            let default = || kinds.default_value(kind, &field.path).unwrap_or_default();
            let now = old.get(&field.path).cloned().unwrap_or_else(default);
            let others = neighbours(&field.ty, &now).into_iter();
            values.extend(others.map(|value| (field.path.clone(), value)));
        }
        if let Some(facing) = old.facing() {
            let others = Direction::ALL.into_iter().filter(|way| *way != facing);
            values.extend(others.map(|way| ("facing".into(), Value::text(way.name()))));
        }
        values.retain(|(path, value)| self.fits(&old.clone().with(path, value.clone()), Some(own)));
        let change = |(path, value)| Change::Set { thing, path, value };
        values.into_iter().map(change).collect()
    }

    /// One more of each type that the floor has, in the free cells where the diver goes.
    fn additions(&self, visited: &[Cell]) -> Vec<Change> {
        let mut types = FxHashSet::default();
        let mut changes = Vec::new();
        for (index, model) in self.floor.things.iter().enumerate() {
            if self.is_unique(index) || model.name().is_some() || !types.insert(&model.kind) {
                continue;
            }
            let copy = |at: &Cell| Thing {
                at: *at,
                origin: None,
                ..model.clone()
            };
            let copies = visited.iter().map(copy).filter(|it| self.fits(it, None));
            changes.extend(copies.map(Change::Add));
        }
        changes
    }
}

fn neighbours(ty: &FieldType, now: &Value) -> Vec<Value> {
    match ty {
        FieldType::Bool => vec![Value::Bool(now.as_bool() != Some(true))],
        FieldType::Int(range) => {
            let now = now.as_int().unwrap_or_default();
            let steps = [-1, 1].map(|step| now.saturating_add(step)).into_iter();
            let steps = steps.filter(|value| range.contains(value));
            steps.map(Value::Int).collect()
        }
        FieldType::Number(range) => {
            let now = now.as_number().unwrap_or_default();
            let steps = [-1, 1].map(|step| now + engine::Fixed::from_int(step));
            let steps = steps.into_iter().filter(|value| range.contains(value));
            steps.map(Value::Number).collect()
        }
        FieldType::Choice(words) => {
            let words = words.iter().map(|word| Value::Text(word.clone()));
            words.filter(|word| word != now).collect()
        }
        FieldType::Text | FieldType::Entity | FieldType::List | FieldType::Record => Vec::new(),
    }
}
