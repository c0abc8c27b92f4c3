//! The network: a host, and up to three guests who speak only to it, over UDP.
//!
//! Nothing is acknowledged. Each end repeats its whole state ten times a second, so any packet may
//! be lost, late or doubled, and silence means that the other end has gone. ggrs's messages ride in
//! packets of ours, and the host passes on those between guests.

mod bits;
mod dress;
pub(crate) mod guard;
mod guest;
mod host;
mod lobby;
mod packet;
mod socket;
mod terms;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

pub(crate) use guest::Guest;
pub use guest::Reception;
pub(crate) use host::Host;
pub use host::Knock;
pub(crate) use lobby::{Lobby, Progress, Report};
pub use packet::read_packet;
pub use terms::Difference;

/// The time between an end's packets when it has nothing new to say.
const HEARTBEAT: Duration = Duration::from_millis(100);
/// An end that is silent for this long has gone.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);
/// A farewell is never repeated later, so it is sent this many times at once.
const FAREWELLS: usize = 3;

/// For how long the other end has not been heard.
///
/// A stall of our own, in which its packets may have been dropped, counts only as a heartbeat.
struct Silence {
    length: Duration,
    counted_at: Instant,
}

impl Silence {
    fn new() -> Self {
        Self {
            length: Duration::ZERO,
            counted_at: Instant::now(),
        }
    }

    /// Call it after each look at the socket.
    fn is_too_long(&mut self) -> bool {
        let before = std::mem::replace(&mut self.counted_at, Instant::now());
        self.length += (self.counted_at - before).min(HEARTBEAT);
        self.length > LONGEST_SILENCE
    }
}

/// A number that nobody else can guess.
pub(crate) fn unguessable() -> u64 {
    RandomState::new().hash_one(())
}
