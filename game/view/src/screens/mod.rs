//! The game's own screens, one to a module.

mod bindings;
mod ending;
mod floors;
mod how_to_play;
mod logbook;
mod mods;
mod my_games;
mod options;
pub mod page;
pub mod party;
mod play;
mod recovery;
mod title;
pub(crate) mod tower;

use ending::Ending;
use floors::Floors;
use how_to_play::HowToPlay;
pub use logbook::Logbook;
use mods::ModList;
use my_games::MyGames;
use options::Options;
pub(crate) use play::Play;
pub(crate) use recovery::Recovery;
pub(crate) use title::Title;
pub use tower::Room;
