//! Home, config, saves, games and mods on disk.
//!
//! Every file is read through a [`Location`] and replaced whole or not at all. A file that cannot
//! be read, or that a later release wrote, is never written over.

mod config;
mod disk;
mod drafts;
mod envelope;
mod game;
mod home;
mod image;
mod location;
mod mods;
mod open_file;
mod saves;
mod share;
mod watcher;
mod xml;

pub use config::{Config, ViewMode};
pub use disk::write_file;
pub use drafts::{Draft, DraftOrigin};
pub use game::{Game, Reality};
pub use home::Home;
pub use location::Location;
pub use mods::{Define, Manifest, Mod, ModState, Mods};
pub use open_file::{Editable, OpenFile, SaveError};
pub use saves::{SaveFile, Trouble};
pub use share::{from_share_code, to_share_code};
pub use watcher::{Changes, Watch, Watcher};
pub use xml::parse_xml;
