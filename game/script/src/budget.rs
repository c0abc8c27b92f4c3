//! The limits on a script's time and memory.
//!
//! Work is counted in steps, so a script passes or fails alike on every machine. A step is one turn
//! of a loop, one call, one return or a run of operations. `..` and the library pay further steps
//! for the size of their work: see [`code`](crate::code) and [`library`](crate::library).
//!
//! The size of a few things cannot be seen from outside Luau: text that is compared or used as a
//! number, and the part of a table that is no list. Against those alone, the clock is the limit.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use engine::{CallSite, Problem};
use mlua::Lua;

use crate::fault::{CHUNK, OUT_OF_MEMORY, SANDBOX};

/// For all the scripts of one tick, one load or one frame.
const MOST_STEPS: u64 = 10_000_000;
/// What a call between Luau and the engine costs, in either direction.
pub(crate) const STEPS_PER_CALL: u64 = 10;
/// For making text: copying it, and hashing it to find an equal one.
pub(crate) const BYTES_PER_STEP: u64 = 128;
/// What may still be in use after a collection.
const MOST_LIVE_BYTES: usize = 64 << 20;
/// Allocations fail here. The room above the limit is for garbage.
pub(crate) const MOST_BYTES: usize = 96 << 20;

const MOST_CALLS_TOLD: usize = 20;
const STEPS_PER_INSPECTION: u64 = 16;
/// With more than this in use one operation can take milliseconds, so every step is inspected.
const SMALL_HEAP: usize = 2 << 20;
/// Of the thread's own processor time, which a busy or sleeping machine does not add to. It is a
/// few times what the steps allow, so that a slow machine too runs out of steps first.
const MOST_TIME: Duration = Duration::from_millis(1400);
const TOO_LONG: &str = "budget error: scripts ran too long in one tick; is there an endless loop?";
/// That clock is slow to read, so it is left alone until a tick has run for this long.
const UNTIMED: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Default)]
struct Clock {
    time_at: Option<Instant>,
    timed_from: Option<ThreadTime>,
}

impl Clock {
    fn is_late(&mut self) -> bool {
        let now = Instant::now();
        if now < *self.time_at.get_or_insert(now + UNTIMED) {
            return false;
        }
        self.time_at = Some(now + UNTIMED);
        let from = self.timed_from.get_or_insert_with(ThreadTime::now);
        from.elapsed() > MOST_TIME
    }
}

/// What one tick, load or frame has spent.
pub(crate) struct Spending(u64, Clock);

#[derive(Default)]
pub(crate) struct Budget {
    steps: Cell<u64>,
    inspect_at: Cell<u64>,
    clock: Cell<Clock>,
    /// Once set, every step fails with it, so that `pcall` gains a script nothing.
    halt: RefCell<Option<Problem>>,
}

impl Budget {
    pub fn steps(&self) -> u64 {
        self.steps.get()
    }

    /// Goes on from the steps that a tick or a frame has taken so far.
    pub fn resume(&self, steps: u64) {
        if steps == 0 || steps != self.steps() {
            self.take_up(Spending(steps, Clock::default()));
        }
    }

    /// Begins afresh, for work that is not the tick's.
    pub fn set_aside(&self) -> Spending {
        self.inspect_at.set(0);
        Spending(self.steps.take(), self.clock.take())
    }

    pub fn take_up(&self, Spending(steps, clock): Spending) {
        self.steps.set(steps);
        self.clock.set(clock);
        self.inspect_at.set(0);
    }

    /// For a call to the API. Its work is known, so it brings the next inspection no nearer.
    #[inline]
    pub fn charge_call(&self) {
        self.steps.update(|it| it.saturating_add(STEPS_PER_CALL));
        self.inspect_at
            .update(|it| it.saturating_add(STEPS_PER_CALL));
    }

    #[inline]
    pub fn charge(&self, lua: &Lua, steps: u64) -> mlua::Result<()> {
        self.steps.update(|it| it.saturating_add(steps));
        if self.steps() < self.inspect_at.get() {
            return Ok(());
        }
        self.inspect(lua)
    }

    fn inspect(&self, lua: &Lua) -> mlua::Result<()> {
        let mut clock = self.clock.get();
        let is_late = clock.is_late();
        self.clock.set(clock);
        let used = lua.used_memory();
        let unseen = if used > SMALL_HEAP {
            0
        } else {
            STEPS_PER_INSPECTION
        };
        self.inspect_at.set(self.steps().saturating_add(unseen));
        let is_full = || lua.used_memory() > MOST_LIVE_BYTES;
        let cause = if used > MOST_LIVE_BYTES && (lua.gc_collect().is_err() || is_full()) {
            OUT_OF_MEMORY
        } else if self.steps() > MOST_STEPS || is_late || self.is_halted() {
            TOO_LONG
        } else {
            return Ok(());
        };
        Err(self.halt(lua, Problem::new(cause)))
    }

    /// Stops every script on this machine for good. The first cause is the one kept.
    pub fn halt(&self, lua: &Lua, cause: Problem) -> mlua::Error {
        self.inspect_at.set(0);
        let mut halt = self.halt.borrow_mut();
        let first = halt.get_or_insert_with(|| Problem {
            traceback: open_calls(lua).take(MOST_CALLS_TOLD).collect(),
            ..cause.on_line(running_line(lua))
        });
        mlua::Error::runtime(&first.cause)
    }

    pub fn is_halted(&self) -> bool {
        self.halt.borrow().is_some()
    }

    pub fn halted_by(&self) -> Option<Problem> {
        self.halt.borrow().clone()
    }
}

/// The calls of scripts that are under way, innermost first, with Luau's names for their files.
pub(crate) fn open_calls(lua: &Lua) -> impl Iterator<Item = CallSite> {
    let site = |frame: &mlua::debug::Debug| {
        Some(CallSite {
            line: frame.current_line()?,
            file: frame.source().short_src.filter(|it| it != SANDBOX)?.into(),
            function: frame.names().name.map(Into::into),
        })
    };
    let frames = (0..).map_while(move |level| lua.inspect_stack(level, site));
    frames.flatten()
}

/// The innermost line of the script itself that is being run.
pub(crate) fn running_line(lua: &Lua) -> Option<usize> {
    let own = open_calls(lua).find(|site| site.file == CHUNK);
    own.map(|site| site.line)
}
