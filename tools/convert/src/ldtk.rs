//! LDtk projects from 0.9 on: levels in the project or in files of their own, in any number of
//! worlds. A single level's `.ldtkl` reads too.

use engine::{Cell, Problem};
use serde::Deserialize;
use serde_json::value::RawValue;
use store::Location;

use crate::map_level::{MapLevel, Object, Omissions, check_size, choose_layer, first_cell};
use crate::{Options, json};

const OLDEST: (u32, u32) = (0, 9);
/// For all levels together, since a level that is mostly empty takes almost no room in its file.
const MAX_CELLS: i64 = 64 << 20;
const MAX_LEVELS: usize = 10_000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    json_version: Option<String>,
    levels: Vec<Level>,
    worlds: Vec<World>,
}

#[derive(Deserialize)]
struct World {
    levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Level {
    identifier: String,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Layer>>,
    field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: i64,
    #[serde(rename = "__cHei")]
    height: i64,
    #[serde(rename = "__gridSize")]
    cell_size: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    left: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    top: f64,
    int_grid_csv: Vec<u32>,
    grid_tiles: Vec<Tile>,
    auto_layer_tiles: Vec<Tile>,
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct Tile {
    px: [f64; 2],
    t: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entity {
    #[serde(rename = "__identifier")]
    class: String,
    #[serde(rename = "__pivot")]
    pivot: [f64; 2],
    px: [f64; 2],
    width: f64,
    height: f64,
    field_instances: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value")]
    value: Option<Box<RawValue>>,
}

/// Projects from before LDtk had extensions of its own are named `.json`.
pub(crate) fn is_ldtk(text: &str, file: &Location) -> bool {
    let is_json = text.trim_start().starts_with('{');
    let has_key = || text.contains("\"jsonVersion\":") || text.contains("\"layerInstances\":");
    file.has_extension("ldtk") || file.has_extension("ldtkl") || (is_json && has_key())
}

pub(crate) fn read(
    text: &str,
    file: &Location,
    options: &Options,
    notes: &mut Omissions,
    add: &mut dyn FnMut(MapLevel, &mut Omissions) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let mut cells = 0;
    let mut first_refusal = None;
    for level in levels(text)? {
        let layers = match (level.layer_instances, level.external_rel_path) {
            (None, Some(path)) => {
                file.sibling(&path)?
                    .parse(json::parse::<Level>)?
                    .layer_instances
            }
            (layers, _) => layers,
        };
        let name = level.identifier.replace('_', " ");
        let layers = layers.unwrap_or_default();
        let grid = match grid_layer(&layers, options) {
            Ok(grid) => grid,
            Err(refusal) => {
                notes.add(format!("the level \"{name}\": {}", refusal.cause));
                first_refusal.get_or_insert(refusal);
                continue;
            }
        };
        for field in level.field_instances.iter().filter(|it| it.value.is_some()) {
            notes.add(format!("a level's field \"{}\"", field.name));
        }
        let in_level = |problem: Problem| Problem::new(format!("level \"{name}\": {problem}"));
        let map_level = map_level(grid, &layers, notes).map_err(in_level)?;
        cells += grid.width * grid.height;
        if cells > MAX_CELLS {
            return Err(Problem::new(
                "the levels together are over the limit of 64 million cells",
            ));
        }
        add(MapLevel { name, ..map_level }, notes)?;
    }
    match cells {
        0 => Err(first_refusal.unwrap_or_else(|| Problem::new("the project has no levels"))),
        _ => Ok(()),
    }
}

fn levels(text: &str) -> Result<Vec<Level>, Problem> {
    let project: Project = json::parse(text)?;
    let Some(version) = project.json_version else {
        return Ok(vec![json::parse(text)?]);
    };
    let mut numbers = version.split('.').map(|number| number.parse().unwrap_or(0));
    if (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)) < OLDEST {
        let cause = format!("LDtk {version} is too old; save the project with 0.9 or later");
        return Err(Problem::new(cause));
    }
    let in_worlds = project.worlds.into_iter().flat_map(|world| world.levels);
    let levels: Vec<_> = project.levels.into_iter().chain(in_worlds).collect();
    let fits = levels.len() <= MAX_LEVELS;
    fits.then_some(levels)
        .ok_or_else(|| Problem::new("more than the limit of 10,000 levels"))
}

/// Tile layers are mostly decoration, so IntGrid layers come first.
fn grid_layer<'a>(layers: &'a [Layer], options: &Options) -> Result<&'a Layer, Problem> {
    let mut grids: Vec<_> = layers
        .iter()
        .filter(|layer| layer.kind != "Entities")
        .collect();
    grids.sort_by_key(|layer| (layer.kind != "IntGrid", layer.kind != "Tiles"));
    let names: Vec<_> = grids.iter().map(|layer| layer.name.as_str()).collect();
    Ok(grids[choose_layer(&names, options)?])
}

fn map_level(grid: &Layer, layers: &[Layer], notes: &mut Omissions) -> Result<MapLevel, Problem> {
    let (width, height) = check_size(grid.width, grid.height)?;
    let in_cells = |pixels: [f64; 2]| pixels.map(|pixels| pixels / grid.cell_size.max(1.0));
    let tiles = if grid.kind == "IntGrid" {
        crate::tiled::place_tiles(&grid.int_grid_csv, Cell::default(), width, height)?
    } else {
        let tile = |tile: &Tile| {
            (
                first_cell(in_cells(tile.px), [1.0; 2]),
                tile.t.saturating_add(1),
            )
        };
        grid.grid_tiles
            .iter()
            .chain(&grid.auto_layer_tiles)
            .map(tile)
            .collect()
    };
    let mut objects = Vec::new();
    for layer in layers.iter().filter(|layer| !std::ptr::eq(*layer, grid)) {
        if layer.kind != "Entities" {
            notes.add(format!("the layer \"{}\"", layer.name));
        }
        for entity in &layer.entity_instances {
            let size = [entity.width, entity.height];
            let offset = [layer.left - grid.left, layer.top - grid.top];
            let corner = [0, 1].map(|at| offset[at] + entity.px[at] - entity.pivot[at] * size[at]);
            let property = |field: &Field| {
                Some((
                    field.name.as_str().into(),
                    json::scalar(field.value.as_ref()?.get()),
                ))
            };
            objects.push(Object {
                id: 0,
                class: entity.class.clone(),
                at: first_cell(in_cells(corner), in_cells(size)),
                properties: entity.field_instances.iter().filter_map(property).collect(),
            });
        }
    }
    let size = Some((grid.width, grid.height));
    Ok(MapLevel {
        size,
        tiles,
        objects,
        ..MapLevel::default()
    })
}
