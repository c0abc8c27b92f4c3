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
mod sea_life;
mod title;
pub(crate) mod tower;

pub use ending::Ending;
use floors::Floors;
use how_to_play::HowToPlay;
pub use logbook::Logbook;
use mods::ModList;
use my_games::MyGames;
use options::Options;
pub use play::Play;
pub use recovery::Recovery;
pub use title::Title;
pub use tower::{Destination, Room};
