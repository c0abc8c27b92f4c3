//! A pack: one zip file with a game and the mods that it needs.
//!
//! It is unpacked into memory, under the limits of a zipped mod, and no path in it leads out.

mod executable;
mod writer;

use std::path::Path;

use engine::Problem;
use engine::toml::{Document, Node};

use crate::{Game, Location};
pub use writer::PackWriter;

/// The file that makes a zip file a pack.
pub(crate) const MANIFEST: &str = "pack.toml";
const MODS: &str = "mods";
/// The name of each folder that the game lies down by, when some of its files lay above it.
pub(crate) const NESTING: &str = "_";

#[derive(Clone, Debug, PartialEq)]
pub struct Pack {
    top: Location,
    game: Location,
    pub extras: Extras,
}

/// What an executable that is the pack's game still offers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extras {
    pub editor: bool,
    pub cheats: bool,
}

impl Pack {
    pub const FORMAT: u32 = 1;
    pub const EXTENSION: &str = "shoal";

    /// `file` is what messages call it.
    pub fn read(bytes: &[u8], file: &Path) -> Result<Self, Problem> {
        Location::pack_top(bytes, file).and_then(Self::at)
    }

    pub(crate) fn at(top: Location) -> Result<Self, Problem> {
        top.join(MANIFEST)?.parse(|text| {
            let document = Document::parse(text)?;
            document.format(Self::FORMAT)?;
            let root = document.root();
            let named = root.need("game")?;
            let game = top.join(named.text()?);
            let game = game.map_err(|problem| named.problem(problem.cause))?;
            if !game.is_file() || !(game.has_extension("game") || game.has_extension("floor")) {
                return Err(named.mismatch("the path of a game in the pack"));
            }
            let kept = |key| Ok::<_, Problem>(root.optional(key, Node::flag)?.unwrap_or(true));
            let extras = Extras {
                editor: kept("editor")?,
                cheats: kept("cheats")?,
            };
            Ok(Self {
                top: top.clone(),
                game,
                extras,
            })
        })
    }

    pub fn game(&self) -> Result<Game, Problem> {
        Game::open(self.game.clone())
    }

    pub(crate) fn game_file(&self) -> &Location {
        &self.game
    }

    /// The top of each of its mods.
    pub(crate) fn mods(&self) -> Vec<Location> {
        let folders = self.top.join(MODS).map(|folder| folder.list());
        let folders = folders.unwrap_or_default();
        folders.iter().filter_map(Location::as_own_top).collect()
    }
}
