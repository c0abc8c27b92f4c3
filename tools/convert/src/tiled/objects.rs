//! Completes a Tiled object from its template and its tile, and finds its cell.

use std::collections::{BTreeMap, HashMap};

use engine::{Direction, Problem, Value};
use store::Location;

use super::model::{Map, Object, Property, Template, Tileset};
use super::tiles::TILE_ID;
use super::{parse, xml};
use crate::map_level::{self, Omissions, first_cell};

/// A template's are copied to every object that uses it.
const MAX_PROPERTIES: usize = 64;

pub struct ObjectReader<'a> {
    file: &'a Location,
    cell_size: [f64; 2],
    /// By their first global ids.
    tilesets: BTreeMap<u32, &'a Tileset>,
    /// By global id, the tiles that have a class or properties.
    tiles: HashMap<u32, Object>,
    templates: HashMap<String, Object>,
}

/// Reads an external tileset in place of the reference to it. Only tile objects depend on one, so
/// one that cannot be read is noted and passed over.
pub fn resolve(tileset: &mut Tileset, file: &Location, notes: &mut Omissions) {
    let Some(source) = tileset.source.take() else {
        return;
    };
    match read_beside(file, &source, |text| parse(text, xml::tileset)) {
        Ok(read) => {
            *tileset = Tileset {
                firstgid: tileset.firstgid,
                ..read
            }
        }
        Err(problem) => notes.add(format!(
            "the classes and alignment of a tileset's tiles: {problem}"
        )),
    }
}

fn read_beside<T>(
    file: &Location,
    path: &str,
    parse: impl FnOnce(&str) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let location = file.sibling(path)?;
    match location.is_file() {
        true => location.parse(parse),
        false => Err(Problem::new("no such file").in_file(location)),
    }
}

fn tiles_of(tileset: &Tileset) -> impl Iterator<Item = (u32, &Object)> {
    let tiles = tileset.tiles.iter();
    tiles.map(|tile| (tileset.firstgid.wrapping_add(tile.id as u32), tile))
}

impl Object {
    fn class(&self) -> Option<&String> {
        self.kind
            .iter()
            .chain(&self.class)
            .find(|class| !class.is_empty())
    }

    /// Fills what it leaves unsaid from `base`.
    fn inherit(&mut self, base: &Self) {
        self.kind = self.class().or(base.class()).cloned();
        self.name = self.name.take().or_else(|| base.name.clone());
        self.width = self.width.or(base.width);
        self.height = self.height.or(base.height);
        self.rotation = self.rotation.or(base.rotation);
        self.alignment = self.alignment.or(base.alignment);
        let inherited = base.properties.iter().take(MAX_PROPERTIES).cloned();
        self.properties.splice(..0, inherited);
    }

    /// Takes the alignment of its tile's tileset, and if it has no size, that of the tiles.
    fn fit_to(&mut self, tileset: &Tileset) {
        self.alignment = Some(tileset.objectalignment);
        self.width = self.width.or(Some(tileset.tilewidth));
        self.height = self.height.or(Some(tileset.tileheight));
    }
}

impl<'a> ObjectReader<'a> {
    pub fn new(map: &'a Map, file: &'a Location) -> Self {
        let tiles = map.tilesets.iter().flat_map(tiles_of);
        Self {
            file,
            cell_size: [map.tilewidth.max(1.0), map.tileheight.max(1.0)],
            tilesets: map.tilesets.iter().map(|it| (it.firstgid, it)).collect(),
            tiles: tiles.map(|(id, tile)| (id, tile.clone())).collect(),
            templates: HashMap::new(),
        }
    }

    fn template(&mut self, path: &str, notes: &mut Omissions) -> &Object {
        self.templates.entry(path.into()).or_insert_with(|| {
            let read = read_beside(self.file, path, |text| parse(text, xml::template));
            let Template {
                mut object,
                tileset,
            } = read.unwrap_or_else(|problem| {
                notes.add(format!("a template: {problem}"));
                Template::default()
            });
            if let (Some(mut tileset), Some(gid), Ok(own)) =
                (tileset, object.gid, self.file.sibling(path))
            {
                resolve(&mut tileset, &own, notes);
                let tile = tiles_of(&tileset).find(|(id, _)| *id == gid & TILE_ID);
                tile.inspect(|(_, tile)| object.inherit(tile));
                object.fit_to(&tileset);
            }
            object
        })
    }

    /// `offset` is that of its layer from the grid's, in pixels.
    pub fn complete(
        &mut self,
        object: &Object,
        offset: [f64; 2],
        notes: &mut Omissions,
    ) -> map_level::Object {
        let mut object = object.clone();
        let tile = object.gid.map(|gid| gid & TILE_ID);
        if let Some(path) = object.template.take() {
            let template = self.template(&path, notes);
            object.inherit(template);
            object.gid = object.gid.or(template.gid);
        }
        if let Some(tile) = tile.and_then(|tile| self.tiles.get(&tile)) {
            object.inherit(tile);
        }
        if let Some((_, tileset)) = tile.and_then(|id| self.tilesets.range(..=id).next_back()) {
            object.fit_to(tileset);
        }
        let (corner, size) = bounding_box(&object);
        let corner = [0, 1].map(|axis| (corner[axis] + offset[axis]) / self.cell_size[axis]);
        let size = [0, 1].map(|axis| size[axis] / self.cell_size[axis]);

        let quarters = (object.rotation.unwrap_or(0.0) / 90.0)
            .round()
            .rem_euclid(4.0) as i32;
        let facing = (quarters != 0).then(|| Direction::North.turned(quarters).name());
        let name = object.name.as_deref().filter(|name| !name.is_empty());
        let own = [("name", name), ("facing", facing)].into_iter();
        let own = own.filter_map(|(key, text)| Some((key.into(), Some(Value::text(text?)))));
        let listed = object.properties.iter().take(3 * MAX_PROPERTIES);
        let listed = listed.map(|Property { name, value }| (name.into(), value.clone()));
        map_level::Object {
            id: object.id,
            class: object.class().cloned().unwrap_or_default(),
            at: first_cell(corner, size),
            properties: own.chain(listed).collect(),
        }
    }
}

/// Its top left and its size, in pixels. An object turns about its position, which is its top left
/// unless it shows a tile.
fn bounding_box(object: &Object) -> ([f64; 2], [f64; 2]) {
    let width = object.width.unwrap_or(0.0);
    let height = object.height.unwrap_or(0.0);
    let [across, down] = match object.gid {
        Some(_) => object.alignment.unwrap_or_default().0,
        None => [0.0; 2],
    };
    let (sin, cos) = object.rotation.unwrap_or(0.0).to_radians().sin_cos();
    // For each axis, how far the top edge and the left edge run along it.
    let edges = [[width * cos, -height * sin], [width * sin, height * cos]];
    let back = edges.map(|[a, b]| a.min(0.0) + b.min(0.0) - a * across - b * down);
    (
        [object.x + back[0], object.y + back[1]],
        edges.map(|[a, b]| a.abs() + b.abs()),
    )
}
