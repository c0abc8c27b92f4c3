//! `import` and `export`: floors to and from other level editors.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use convert::{Options, TileRange};
use engine::Problem;
use rules::{Colour, Floor, Level};
use serde_json::json;
use store::{Game, Location, write_file};

use super::args::one_of;
use super::{Context, Outcome, Report};

/// Turn a Tiled map or an LDtk project into floors
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shoalshift import cave.tmx --out floors
  shoalshift import world.ldtk --out floors --layer Walls --stone 2,5-7 --thing Player=start")]
pub struct Import {
    /// A Tiled map (TMX or JSON) or an LDtk project
    map: PathBuf,
    /// The folder for the floors; a file that is there already is never replaced
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The layer that becomes the grid, in place of the first tile or IntGrid layer
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
    /// Tiles that become white, by global id or IntGrid value; 0, the empty cell, does by default
    #[arg(long, value_name = "TILES", value_delimiter = ',')]
    white: Vec<TileRange>,
    /// Tiles that become black
    #[arg(long, value_name = "TILES", value_delimiter = ',')]
    black: Vec<TileRange>,
    /// Tiles that become stone
    #[arg(long, value_name = "TILES", value_delimiter = ',')]
    stone: Vec<TileRange>,
    /// What every other tile becomes, in place of black
    #[arg(long, value_name = "COLOUR", value_parser = one_of(&Colour::NAMES, &Colour::ALL))]
    rest: Option<Colour>,
    /// Make the objects of a class into a kind of thing (repeatable)
    #[arg(long, value_name = "CLASS=TYPE", value_parser = convert::Options::read_thing)]
    thing: Vec<(String, String)>,
}

impl Import {
    pub fn run(&self, context: &Context) -> Outcome {
        let map = Location::typed(&self.map);
        let setup = context.mods.setup();
        let import = convert::import(&map, &self.options(), &setup)?;
        let mut text = String::new();
        let mut paths = Vec::new();
        let mut drafts = Vec::new();
        let mut taken = HashSet::new();
        for floor in &import.floors {
            let path = self.write(floor, &mut taken)?.display().to_string();
            text += &format!("{path}  {}×{}", floor.grid.width(), floor.grid.height());
            let level = Level::preview(floor, &setup);
            let lacks = [
                ("start", level.diver(0).is_none()),
                ("gate", level.gate().is_none()),
            ];
            let lacks: Vec<_> = lacks
                .iter()
                .filter(|lack| lack.1)
                .map(|lack| lack.0)
                .collect();
            if !lacks.is_empty() {
                text += &format!(
                    "  a draft with no {}: open it with --edit",
                    lacks.join(" or ")
                );
                drafts.push(path.clone());
            }
            text.push('\n');
            paths.push(path);
        }
        text.extend(
            import
                .left_out
                .iter()
                .map(|what| format!("left out: {what}\n")),
        );
        let json = json!({ "floors": paths, "drafts": drafts, "left_out": import.left_out });
        Ok(Report::yes(text, json))
    }

    fn options(&self) -> Options {
        let lists = [&self.white, &self.black, &self.stone]
            .into_iter()
            .zip(Colour::ALL);
        let colours =
            lists.flat_map(|(list, colour)| list.iter().map(move |tiles| (tiles.clone(), colour)));
        Options {
            layer: self.layer.clone(),
            colours: colours.collect(),
            rest: self.rest,
            things: self.thing.clone(),
        }
    }

    /// Under the floor's name, numbered if another floor has that. Importing twice makes no copies.
    fn write(&self, floor: &Floor, taken: &mut HashSet<PathBuf>) -> Result<PathBuf, Problem> {
        let text = floor.to_text()?;
        let is_free = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let holder = Location::disk(&self.out).namesake(&name);
            holder.is_none_or(|file| file.name() == name && file.text().as_ref() == Ok(&text))
        };
        let mut paths = Game::floor_paths(&floor.name).map(|name| self.out.join(name));
        let path = paths
            .find(|path| !taken.contains(path) && is_free(path))
            .unwrap_or_default();
        write_file(&path, text.as_bytes())?;
        taken.insert(path.clone());
        Ok(path)
    }
}

/// Write a floor as a Tiled map, with its tileset's image beside it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shoalshift export one.floor --out one.tmx")]
pub struct Export {
    /// The .floor to export
    floor: PathBuf,
    /// The map to write
    #[arg(long, value_name = "X.tmx")]
    out: PathBuf,
}

impl Export {
    pub fn run(&self) -> Outcome {
        let floor = Location::typed(&self.floor).floor()?;
        super::check_output(&self.out)?;
        let tiles = self.out.with_file_name(convert::TILES_FILE);
        write_file(&self.out, convert::to_tmx(&floor)?.as_bytes())?;
        write_file(&tiles, &convert::tiles_png()?)?;
        let [map, tiles] = [&self.out, &tiles].map(|path| path.display().to_string());
        Ok(Report::yes(
            format!("wrote {map} and {tiles}"),
            json!({ "floors": [map], "tiles": tiles }),
        ))
    }
}
