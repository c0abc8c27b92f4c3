//! The generators: all the logic of editing a floor, and in [`machine`] a state machine.
//!
//! Each reads its document and answers with commands, or with why the edit cannot be made.
//! None changes anything, so the editor can also ask one just to learn whether it would run.

mod advice;
pub mod animation;
mod builder;
mod clip;
mod fields;
mod handles;
mod links;
pub(crate) mod machine;
pub mod minimap;
mod paste;
mod place;
#[cfg(test)]
mod properties;
mod relink;
mod resize;
pub mod shapes;
#[cfg(test)]
mod tests;

pub use advice::{apply_change, set_intended, toggle_feature};
pub use clip::{Clip, Transform};
pub use fields::{move_thing, rename, set_field, set_logic, set_par, turn};
pub use handles::{drag_handle, handle_of};
pub use links::{Channel, channels, link, pointers};
pub use paste::{paste, rearrange};
pub use place::{Erasing, clear, erase, flip, place, the_only, turned_with_cursor};
pub use resize::{move_edge, reframe, resize_to, with_edge_moved};
