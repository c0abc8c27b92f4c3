//! Tiled maps, as XML or JSON: finite or infinite, with groups, flipped tiles and templates.

mod model;
mod objects;
mod tiles;
mod xml;

use engine::Problem;
use engine::toml::MAX_FILE_BYTES;
use rules::Floor;
use serde::de::DeserializeOwned;
use store::Location;

use model::{Layer, Map};
pub(crate) use tiles::place_tiles;

use crate::export::{FLOOR_PROPERTY, STONE_TILE, TILESET};
use crate::map_level::{MapLevel, Omissions, check_size, choose_layer};
use crate::{Options, json};

/// Each may be a file to read.
const MAX_TILESETS: usize = 256;

/// A map, tileset or template in either form.
fn parse<T: DeserializeOwned>(
    text: &str,
    from_xml: fn(roxmltree::Node) -> Result<T, Problem>,
) -> Result<T, Problem> {
    match text.trim_start().starts_with('<') {
        true => from_xml(store::parse_xml(text.trim_start())?.root_element()),
        false => json::parse(text),
    }
}

pub(crate) fn read(
    text: &str,
    file: &Location,
    options: &Options,
    notes: &mut Omissions,
) -> Result<MapLevel, Problem> {
    let mut map: Map = parse(text, xml::map)?;
    check_shape(&map)?;
    for tileset in map.tilesets.iter_mut().take(MAX_TILESETS) {
        objects::resolve(tileset, file, notes);
    }
    let mut layers = Vec::new();
    flatten(&map.layers, [0.0; 2], &mut layers);
    let grids: Vec<_> = layers
        .iter()
        .filter(|(layer, _)| layer.kind == "tilelayer")
        .collect();
    let names: Vec<_> = grids.iter().map(|(layer, _)| layer.name.as_str()).collect();
    let &(grid, origin) = grids[choose_layer(&names, options)?];
    let tiles = tiles::read(grid, &map).map_err(|problem| {
        let blank = text.len() - text.trim_start().len();
        let line = grid
            .start
            .map(|start| text[..blank + start].matches('\n').count() + 1);
        Problem::new(format!("layer \"{}\": {}", grid.name, problem.cause)).on_line(line)
    })?;

    let mut reader = objects::ObjectReader::new(&map, file);
    let mut objects = Vec::new();
    for (layer, offset) in layers
        .iter()
        .filter(|(layer, _)| !std::ptr::eq(*layer, grid))
    {
        if layer.kind != "objectgroup" {
            notes.add(format!("the layer \"{}\"", layer.name));
        }
        if objects.len() + layer.objects.len() > 2 * Floor::MAX_THINGS {
            return Err(Problem::new(
                "more objects than the limit of 100,000 things allows",
            ));
        }
        let offset = [offset[0] - origin[0], offset[1] - origin[1]];
        objects.extend(
            layer
                .objects
                .iter()
                .map(|each| reader.complete(each, offset, notes)),
        );
    }
    let ours = map.tilesets.iter().find(|tileset| tileset.name == TILESET);
    Ok(MapLevel {
        name: property(&map, "name").map_or_else(|| file.stem().into(), Into::into),
        size: (!map.infinite).then_some((map.width, map.height)),
        tiles,
        objects,
        stone: ours.map(|tileset| tileset.firstgid.saturating_add(STONE_TILE)),
        original: original(&map, notes),
    })
}

fn check_shape(map: &Map) -> Result<(), Problem> {
    match map.orientation.as_deref() {
        Some("orthogonal") if map.infinite => Ok(()),
        Some("orthogonal") => check_size(map.width, map.height).map(drop),
        Some(other) => {
            let other = if other == "staggered" {
                "staggered isometric"
            } else {
                other
            };
            Err(Problem::new(format!(
                "the map is {other:.40}; only orthogonal maps can become floors"
            )))
        }
        None => Err(Problem::new(
            "not a Tiled or LDtk map: it has no `orientation`",
        )),
    }
}

/// Every layer that is no group, depth first, with its whole offset in pixels.
fn flatten<'a>(layers: &'a [Layer], from: [f64; 2], all: &mut Vec<(&'a Layer, [f64; 2])>) {
    for layer in layers {
        let offset = [from[0] + layer.offsetx, from[1] + layer.offsety];
        match layer.kind.as_str() {
            "group" => flatten(&layer.layers, offset, all),
            _ => all.push((layer, offset)),
        }
    }
}

fn property<'a>(map: &'a Map, name: &str) -> Option<&'a str> {
    let property = map.properties.iter().find(|each| each.name == name)?;
    property.value.as_ref()?.as_text()
}

/// The floor that was exported as this map.
fn original(map: &Map, notes: &mut Omissions) -> Option<Floor> {
    let others = map
        .properties
        .iter()
        .filter(|each| !["name", FLOOR_PROPERTY].contains(&&*each.name));
    others.for_each(|each| notes.add(format!("the map's property \"{}\"", each.name)));
    let bytes = tiles::unpack(property(map, FLOOR_PROPERTY)?, "zlib", MAX_FILE_BYTES);
    let floor = bytes.and_then(|bytes| Floor::parse(&String::from_utf8_lossy(&bytes)));
    let note = |problem: &Problem| notes.add(format!("the exported floor's other keys: {problem}"));
    floor.inspect_err(note).ok()
}
