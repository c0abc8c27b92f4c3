//! What is being played: the game, the run, hints and reloading.

mod actions;
mod floors;
mod job;
mod loading;
mod pending_input;
mod profile;
mod running;
mod saver;
mod ticker;
mod timing;

pub use actions::PlayAction;
pub use floors::{Session, first_parameters};
pub use job::Job;
pub use loading::{Loaded, check_scripts};
pub use pending_input::PendingInput;
pub use profile::Profile;
pub use running::Running;
pub use ticker::{Pacing, Ticker, Ticking};
pub use timing::Timing;
