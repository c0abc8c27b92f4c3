//! One level of any editor, reduced to what a floor can use, and the floor that it becomes.

use std::collections::BTreeMap;

use engine::{Cell, CellRect, Problem, Text, Value};
use rules::{Floor, Grid};

use crate::Options;
use crate::things::Classes;

#[derive(Default)]
pub(crate) struct MapLevel {
    pub name: String,
    /// `None` for an infinite map, which is as large as what it holds.
    pub size: Option<(i64, i64)>,
    /// The cells that are not empty.
    pub tiles: Vec<(Cell, u32)>,
    pub objects: Vec<Object>,
    /// The tile that stands for stone, in a map that we exported.
    pub stone: Option<u32>,
    /// The floor that was exported as this map. It gives whatever Tiled has no place for.
    pub original: Option<Floor>,
}

pub(crate) struct Object {
    /// Tiled's id, which in an exported map is one more than the thing's place in the floor.
    pub id: usize,
    pub class: String,
    pub at: Cell,
    /// `None` for a value that no field can hold.
    pub properties: Vec<(Text, Option<Value>)>,
}

/// What was left out, with like things counted together.
#[derive(Default)]
pub(crate) struct Omissions(BTreeMap<String, usize>);

impl Omissions {
    const MOST: usize = 200;

    pub fn add(&mut self, what: String) {
        let has_room = self.0.len() < Self::MOST || self.0.contains_key(&what);
        let what = if has_room {
            what
        } else {
            "other things".into()
        };
        *self.0.entry(what).or_default() += 1;
    }

    pub fn into_sentences(self) -> Vec<String> {
        let sentence = |(what, count)| match count {
            1 => what,
            _ => format!("{what} ({count} times)"),
        };
        self.0.into_iter().map(sentence).collect()
    }
}

/// The size as a grid's, unless it is none or past the limit.
pub(crate) fn check_size(width: i64, height: i64) -> Result<(i32, i32), Problem> {
    let most = i64::from(Grid::MAX_SIDE);
    if [width, height].iter().all(|side| (1..=most).contains(side)) {
        return Ok((width as i32, height as i32));
    }
    let cause = format!("the map is {width}×{height} cells; the limit is {most}×{most}, from 1×1");
    Err(Problem::new(cause))
}

/// The first cell of an object whose box starts at `corner`, all measured in cells. A small object
/// lies where its middle does; a large one is fitted to the nearest cells.
pub(crate) fn first_cell(corner: [f64; 2], size: [f64; 2]) -> Cell {
    let along = |axis: usize| {
        (corner[axis] + size[axis].min(1.0) / 2.0)
            .floor()
            .clamp(-1e9, 1e9)
    };
    Cell::new(along(0) as i32, along(1) as i32)
}

/// The layer of that name among `layers`, or else the first.
pub(crate) fn choose_layer(layers: &[&str], options: &Options) -> Result<usize, Problem> {
    match &options.layer {
        _ if layers.is_empty() => Err(Problem::new("the map has no tile layer or IntGrid layer")),
        None => Ok(0),
        Some(name) => layers
            .iter()
            .position(|layer| layer == name)
            .ok_or_else(|| {
                let layers = layers[..layers.len().min(20)].join("\", \"");
                Problem::new(format!(
                    "there is no tile layer \"{name}\"; there are \"{layers}\""
                ))
            }),
    }
}

impl MapLevel {
    pub fn into_floor(
        self,
        options: &Options,
        classes: &Classes,
        notes: &mut Omissions,
    ) -> Result<Floor, Problem> {
        let original = self.original.as_ref();
        let objects = self.objects.into_iter();
        let mut things: Vec<_> = objects
            .filter_map(|each| classes.thing(each, original, notes))
            .collect();
        if things.len() > Floor::MAX_THINGS {
            return Err(Problem::new("more than the limit of 100,000 things"));
        }
        let cells = self.tiles.iter().map(|(cell, _)| *cell);
        let (corner, (width, height)) = match self.size {
            Some(size) => (Cell::default(), size),
            None => extent(cells.chain(things.iter().map(|thing| thing.at))),
        };
        let (width, height) = check_size(width, height)?;
        let place = |cell: Cell| cell.offset(-corner.x, -corner.y);

        let mut grid = Grid::from_fn(width, height, |_| options.colour_of(0, None));
        for (cell, tile) in self.tiles {
            grid.set(place(cell), options.colour_of(tile, self.stone));
        }
        things.retain_mut(|thing| {
            thing.at = place(thing.at);
            let is_inside = grid.bounds().contains(thing.at);
            if !is_inside {
                notes.add(format!("a {} outside the map", thing.kind));
            }
            is_inside
        });
        let original = self.original.unwrap_or_default();
        Ok(Floor {
            name: self.name,
            grid,
            animations: crate::original::animations(&original, &things, notes),
            things,
            ..original
        })
    }
}

/// The corner and size of the box around the cells. With none, it is one cell.
fn extent(mut cells: impl Iterator<Item = Cell>) -> (Cell, (i64, i64)) {
    let first = CellRect::sized(cells.next().unwrap_or_default(), 1, 1);
    let CellRect { min, max } = cells.fold(first, CellRect::including);
    let side = |min: i32, max: i32| i64::from(max) - i64::from(min) + 1;
    (min, (side(min.x, max.x), side(min.y, max.y)))
}
