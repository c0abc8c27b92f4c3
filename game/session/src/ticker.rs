//! The clock of play. In the window, ticks come from a thread of their own, so that a slow frame
//! neither slows nor changes the game.

use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::thread::Thread;
use std::time::{Duration, Instant};

use engine::TICKS_PER_SECOND;

use crate::running::Running;

/// After a stall, such as a suspended machine, at most this many seconds are caught up.
const MOST_OWED: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pacing {
    /// By the wall clock, on a thread.
    RealTime,
    /// By the seconds that each frame reports, on its thread. With no window, play is then exact.
    ByFrame,
}

/// What a clock drives: a run, or a party.
pub trait Ticking: Send + 'static {
    fn tick(&mut self);
}

impl Ticking for Running {
    fn tick(&mut self) {
        Running::tick(self);
    }
}

struct Clock<T> {
    running: T,
    /// Game seconds to a real one; 0 while paused.
    speed: f32,
    /// Ticks that are due. The fraction is how far the picture is between two.
    owed: f32,
    read_at: Instant,
}

impl<T: Ticking> Clock<T> {
    fn pass(&mut self, seconds: f32) {
        self.owed += seconds.min(MOST_OWED) * self.ticks_per_second();
        while self.owed >= 1.0 {
            self.running.tick();
            self.owed -= 1.0;
        }
    }

    fn ticks_per_second(&self) -> f32 {
        self.speed * TICKS_PER_SECOND as f32
    }
}

pub struct Ticker<T> {
    clock: Arc<Mutex<Clock<T>>>,
    /// After `clock`, so that it is dropped second.
    thread: Option<TickThread>,
}

/// Dropping it wakes the thread, which may be parked for a pause, to find the clock gone and end.
struct TickThread(Thread);

impl Drop for TickThread {
    fn drop(&mut self) {
        self.0.unpark();
    }
}

impl<T: Ticking> Ticker<T> {
    /// Starts paused.
    pub fn new(running: T, pacing: Pacing) -> Self {
        let clock = Arc::new(Mutex::new(Clock {
            running,
            speed: 0.0,
            owed: 0.0,
            read_at: Instant::now(),
        }));
        let weak = Arc::downgrade(&clock);
        let spawn = || {
            TickThread(
                std::thread::spawn(move || keep_time(&weak))
                    .thread()
                    .clone(),
            )
        };
        Self {
            clock,
            thread: (pacing == Pacing::RealTime).then(spawn),
        }
    }

    /// Sets how many game seconds pass in a real one, and reports a frame of `seconds`.
    pub fn advance(&mut self, speed: f32, seconds: f32) {
        let mut clock = lock(&self.clock);
        let changed = std::mem::replace(&mut clock.speed, speed) != speed;
        match &self.thread {
            Some(thread) if changed => {
                clock.read_at = Instant::now();
                thread.0.unpark();
            }
            Some(_) => {}
            None => clock.pass(seconds),
        }
    }

    /// As [`Self::with`]. Returns how far play is from the last tick to the next, from 0 to 1.
    pub fn read(&self, act: impl FnOnce(&mut T)) -> f32 {
        let mut clock = lock(&self.clock);
        act(&mut clock.running);
        let unread = self.thread.as_ref().map(|_| clock.read_at.elapsed());
        (clock.owed + unread.unwrap_or_default().as_secs_f32() * clock.ticks_per_second()).min(1.0)
    }

    /// Ticks wait while `act` runs, so keep it short.
    pub fn with<R>(&self, act: impl FnOnce(&mut T) -> R) -> R {
        act(&mut lock(&self.clock).running)
    }
}

/// A panic in a tick reaches the window here, which then saves the editor's work.
fn lock<T>(clock: &Mutex<Clock<T>>) -> MutexGuard<'_, Clock<T>> {
    clock.lock().expect("a tick panicked")
}

fn keep_time<T: Ticking>(weak: &Weak<Mutex<Clock<T>>>) {
    while let Some(shared) = weak.upgrade() {
        let mut clock = lock(&shared);
        let before = std::mem::replace(&mut clock.read_at, Instant::now());
        let seconds = (clock.read_at - before).as_secs_f32();
        clock.pass(seconds);
        let until_next = Duration::try_from_secs_f32((1.0 - clock.owed) / clock.ticks_per_second());
        drop(clock);
        drop(shared);
        match until_next {
            Ok(wait) => std::thread::park_timeout(wait),
            Err(_) => std::thread::park(),
        }
    }
}

#[cfg(test)]
mod tests {
    use rules::{Level, Setup};
    use store::Location;

    use super::*;

    #[test]
    fn in_real_time_ticks_come_with_no_frame_and_stop_for_a_pause() {
        let floor = Location::asset("editor/starter.floor").floor().unwrap();
        let level = Level::load(&floor, &Setup::default()).unwrap();
        let mut ticker = Ticker::new(Running::new(level), Pacing::RealTime);
        let ticks = |ticker: &Ticker<Running>| ticker.with(|running| running.run.moment());
        ticker.advance(1.0, 0.0);
        while ticks(&ticker) < 5 {
            std::thread::sleep(Duration::from_millis(10));
        }
        ticker.advance(0.0, 0.0);
        let paused_at = ticks(&ticker);
        std::thread::sleep(Duration::from_millis(50));
        assert_eq!(ticks(&ticker), paused_at);
    }
}
