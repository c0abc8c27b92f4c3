//! Home, config, saves, games, packs and mods on disk.
//!
//! Every file is read through a [`Location`] and replaced whole or not at all. A file that cannot
//! be read, or that a later release wrote, is never written over. No path that starts in a mod
//! leaves it.
//!
//! It uses `engine` and `rules`, which give the documents that it stores. It runs no script and
//! plays no level.
//!
//! ```
//! use rules::Floor;
//! use store::{Game, Home};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! let home = Home::at(folder.path());
//! home.new_game("My Game", &Floor::parse("name = 'First'\ngrid = '..#'")?)?;
//!
//! let game = Game::open(home.my_games().remove(0))?;
//! assert_eq!(game.floors, ["first.floor"]);
//! assert_eq!(game.floor(0)?.grid.width(), 3);
//! # Ok::<(), engine::Problem>(())
//! ```

mod config;
mod disk;
mod drafts;
mod envelope;
mod game;
mod home;
mod image;
mod location;
mod model;
mod mods;
mod open_file;
mod pack;
mod saves;
mod share;
mod sound;
mod watcher;
mod xml;

pub use config::{Config, Quality, ViewMode};
pub use disk::write_file;
pub use drafts::{Draft, DraftOrigin};
pub use game::{Arrival, Game, Reality};
pub use home::Home;
pub use location::Location;
pub use mods::{Define, Manifest, Mod, ModState, Mods};
pub use open_file::{Editable, OpenFile, SaveError};
pub use pack::{Extras, Pack, PackWriter};
pub use saves::{SaveFile, UnreadSave};
pub use share::{from_share_code, to_share_code};
pub use sound::Sound;
pub use watcher::{Changes, Watch, Watcher};
pub use xml::parse_xml;
