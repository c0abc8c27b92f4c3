//! The system's request that the game end: a signal, a log-off, or its terminal being closed.
//!
//! Nobody is there to answer a question then, so unsaved work becomes a draft.

use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

/// After this long the process ends all the same, so that a game which hangs can be ended.
pub const PATIENCE: Duration = Duration::from_secs(15);

/// The signal's number, or zero. Windows has no numbers, and gives any other.
static ASKED_BY: AtomicI32 = AtomicI32::new(0);

pub fn ask(signal: i32) {
    ASKED_BY.store(signal, Ordering::Relaxed);
}

pub fn is_asked() -> bool {
    ASKED_BY.load(Ordering::Relaxed) != 0
}

/// From here on the signals wait for the game.
#[cfg(unix)]
pub fn listen() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGINT, SIGHUP])?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            ask(signal);
            std::thread::sleep(PATIENCE);
            finish();
        }
    });
    Ok(())
}

/// Lets the signal end the process after all, so that whoever sent it sees that it did.
pub fn finish() {
    #[cfg(unix)]
    if is_asked() {
        let _ = signal_hook::low_level::emulate_default_handler(ASKED_BY.load(Ordering::Relaxed));
    }
}
