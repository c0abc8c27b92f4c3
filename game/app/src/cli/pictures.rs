//! `map` and `sheet`: pictures of one floor, or of all of a game's, made with no window.

use std::path::{Path, PathBuf};

use scene::picture::{self, Card};
use serde_json::json;
use store::write_file;
use ui::paint::Texture;

use super::{Context, Outcome, Report};

/// Draw a floor as a PNG image
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shoalshift map one.floor --out one.png")]
pub struct Map {
    /// The .floor to draw
    floor: PathBuf,
    /// The image to write
    #[arg(long, value_name = "X.png")]
    out: PathBuf,
}

/// Draw every floor of a game on one contact sheet
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shoalshift sheet my.game --out floors.png")]
pub struct Sheet {
    /// The game to draw; by default, the one that would be played
    #[arg(id = "of", value_name = "GAME")]
    game: Option<PathBuf>,
    /// The image to write
    #[arg(long, value_name = "X.png")]
    out: PathBuf,
    /// How many floors to a row
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=32))]
    columns: u8,
}

impl Map {
    pub fn run(&self, context: &Context) -> Outcome {
        let open = context.open_floor(&self.floor)?;
        write(&self.out, &picture::of_floor(&open.floor, &open.setup))
    }
}

impl Sheet {
    pub fn run(&self, context: &Context) -> Outcome {
        let (context, game) = &context.game(self.game.as_deref())?;
        let loader = context.loader(game);
        let mut cards = Vec::new();
        for index in 0..game.len() {
            let mut floor = game.floor(index)?;
            let setup = loader.setup(index, &mut floor)?;
            cards.push(Card { floor, setup });
        }
        write(
            &self.out,
            &picture::contact_sheet(&cards, self.columns.into()),
        )
    }
}

pub(super) fn write(path: &Path, image: &Texture) -> Outcome {
    super::check_output(path)?;
    write_file(path, &scene::art::encode(image))?;
    let path = path.display().to_string();
    let width = image.width();
    let height = image.height();
    Ok(Report::yes(
        format!("wrote {path}, {width} by {height} pixels"),
        json!({ "image": path, "width": width, "height": height }),
    ))
}
