//! The rules, sentence by sentence. Each floor is drawn once, for a diver in white with down to
//! the south, and [`in_every_aspect`] plays it in both colours and all four downs.

mod body;
mod content;
mod crates;
mod dive;
mod doors;
mod fish;
mod forecast;
mod gravity;
mod laws;
mod living;
mod moving;
mod pairs;
mod rewind;
mod shifting;

use dive::{Dive, Sketch, in_every_aspect, input};

pub(crate) use content::base_setup;
