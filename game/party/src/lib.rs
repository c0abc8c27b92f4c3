//! Party mode less its screens: who plays what, computer opponents, and the network.
//!
//! The rules of race, tag and roundup are not here. They are level logic, in `assets/games/party`, and
//! report through game parameters, which [`Scores`] reads. A [`Party`] is driven by calling
//! [`Party::tick`] sixty times a second, and is the only user of sockets and of ggrs.
//!
//! It may use `engine`, `rules`, `store` and `script`. It draws nothing and reads no device.
//!
//! ```
//! use party::{Contest, Driver, Phase, Plan, Player, Rules, Scores, Seat, Venue};
//!
//! let mods = store::Mods::default();
//! let player = Player {
//!     driver: Driver::Computer,
//!     ..Player::default()
//! };
//! let plan = Plan {
//!     rules: Rules::default(),
//!     seats: vec![Seat { machine: 0, player }; 2],
//!     seed: 7,
//! };
//! let venues = Venue::of_mods(&mods).unwrap();
//! let level = venues[plan.rules.venue].load(&mods, &plan).unwrap();
//!
//! let mut contest = Contest::new(plan, level, 0).unwrap();
//! contest.tick(|_person| Default::default()).unwrap();
//! assert_eq!(Scores::of(contest.level()).phase, Phase::Countdown);
//! ```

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
