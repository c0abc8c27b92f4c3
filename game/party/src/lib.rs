//! Party mode less its screens: who plays what, computer opponents, and the network.
//!
//! The rules of race and tag are not here. They are level logic, in `assets/games/party`, and
//! report through game parameters, which [`Scores`] reads. A [`Party`] is driven by calling
//! [`Party::tick`] sixty times a second, and is the only user of sockets and of ggrs.

mod actions;
mod bot;
mod contest;
mod net;
mod party;
mod plan;
mod rollback;
mod scores;
#[cfg(test)]
mod tests;
mod trouble;
mod venue;

pub use actions::PartyAction;
pub use contest::Contest;
pub use net::{Difference, Knock, Reception, read_packet};
pub use party::{Party, Place};
pub use plan::{Driver, Name, Plan, Player, Rules, Seat, Skill};
pub use rollback::{Rollback, serve, sync_test};
pub use scores::{Mode, Phase, Score, Scores};
pub use trouble::Trouble;
pub use venue::Venue;
