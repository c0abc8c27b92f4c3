//! The tower between floors: the hub, its Gateways, and the mini dimensions behind portals.
//!
//! Each of these is a screen of its own. So a dimension is made when it is entered and dropped
//! when it is left, while the one outside waits on the stack with its clock stopped.

mod gateway;
mod hub;
mod portal;
mod room;

pub use portal::Destination;
pub use room::Room;
