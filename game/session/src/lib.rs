//! What is being played: the game, the run, hints and reloading.
//!
//! It may use `engine`, `rules`, `store`, `script` and `solver`. It draws nothing and reads no
//! device: a screen, or a test, sends a [`Session`] its [`Command`]s, lets time pass, and reads
//! what there is to show.
//!
//! ```
//! use rules::Input;
//! use session::{Command, Profile, Session, Steering};
//! use store::{Config, Game, Home, Location, Mods};
//!
//! let folder = tempfile::tempdir()?;
//! let home = Home::at(folder.path());
//! let game = Game::open(Location::asset("editor/starter.floor"))?;
//! let config = Config::new(&[session::PlayAction::SCOPE]);
//! let (mut profile, _) = Profile::open(home, config, Mods::default(), game.clone());
//!
//! let mut session = Session::new(&profile, game, 0);
//! session.update(&mut profile, 0.0);
//! let place = |session: &Session| session.attempt()?.level.diver(0).map(|it| it.position.x);
//! let before = place(&session);
//!
//! session.act(&mut profile, Command::Steer(Steering::holding(Input::toward(1))));
//! session.update(&mut profile, 0.25);
//! assert!(place(&session) > before);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actions;
mod attempt;
mod command;
mod endless;
mod gate_assist;
mod hints;
mod job;
mod loader;
mod order;
mod pending_input;
mod playback;
mod profile;
mod results;
mod running;
mod saver;
mod session;
mod ticker;
mod timing;

pub use actions::PlayAction;
pub use attempt::Attempt;
pub use command::{Command, Notice, PlaybackCommand, Steering};
pub use hints::{HintDepth, HintStatus, Lost, Way};
pub use job::Job;
pub use order::{Loaded, check_scripts};
pub use pending_input::PendingInput;
pub use playback::Playback;
pub use profile::Profile;
pub use results::Results;
pub use session::{Phase, PlayTest, Purpose, Session, Visit};
pub use solver::{Deed, DeedKind};
pub use ticker::{Pacing, Ticker, Ticking};
pub use timing::Timing;
