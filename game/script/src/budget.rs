//! The limits on a script's time and memory.
//!
//! Work is counted in steps, so a script passes or fails alike on every machine: a step is one turn
//! of a loop, one call or one return. The clock is read only as a last resort, against steps that
//! are each very slow, such as joining two huge strings.
//!
//! Luau can be interrupted only at a step, so code with no loop or call in it runs to its end.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use engine::Problem;
use mlua::Lua;

use crate::fault::{CHUNK, OUT_OF_MEMORY};

/// For all the scripts of one tick, one load or one frame.
const MOST_STEPS: u64 = 5_000_000;
/// What a call between Luau and the engine costs, in either direction.
pub(crate) const STEPS_PER_CALL: u64 = 10;
/// What may still be in use after a collection.
const MOST_LIVE_BYTES: usize = 64 << 20;
/// Allocations fail here. The room above the limit is for garbage.
pub(crate) const MOST_BYTES: usize = 96 << 20;

const STEPS_PER_INSPECTION: u64 = 16;
/// Of the thread's own processor time, which a busy or sleeping machine does not add to.
const MOST_TIME: Duration = Duration::from_millis(600);
/// That clock is slow to read, so it is left alone until a tick has run for this long.
const UNTIMED: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Default)]
pub(crate) struct Spent {
    pub steps: u64,
    inspect_at: u64,
    time_at: Option<Instant>,
    timed_from: Option<ThreadTime>,
}

impl Spent {
    pub fn steps(steps: u64) -> Self {
        Self {
            steps,
            ..Self::default()
        }
    }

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

#[derive(Default)]
pub(crate) struct Budget {
    pub spent: Cell<Spent>,
    /// Once set, every step fails with it, so that `pcall` gains a script nothing.
    halt: RefCell<Option<Problem>>,
}

impl Budget {
    /// Goes on from the steps that a tick or a frame has taken so far.
    pub fn resume(&self, steps: u64) {
        if steps == 0 || steps != self.spent.get().steps {
            self.spent.set(Spent::steps(steps));
        }
    }

    #[inline]
    pub fn charge(&self, lua: &Lua, steps: u64) -> mlua::Result<()> {
        let mut spent = self.spent.get();
        spent.steps = spent.steps.saturating_add(steps);
        self.spent.set(spent);
        if spent.steps < spent.inspect_at {
            return Ok(());
        }
        self.inspect(lua, spent)
    }

    fn inspect(&self, lua: &Lua, mut spent: Spent) -> mlua::Result<()> {
        let is_late = spent.is_late();
        spent.inspect_at = spent.steps.saturating_add(STEPS_PER_INSPECTION);
        self.spent.set(spent);
        let is_full = || lua.used_memory() > MOST_LIVE_BYTES;
        let cause = if is_full() && (lua.gc_collect().is_err() || is_full()) {
            OUT_OF_MEMORY
        } else if spent.steps > MOST_STEPS || is_late || self.is_halted() {
            "budget error: scripts ran too long in one tick; is there an endless loop?"
        } else {
            return Ok(());
        };
        Err(self.halt(lua, Problem::new(cause)))
    }

    /// Stops every script on this machine for good. The first cause is the one kept.
    pub fn halt(&self, lua: &Lua, cause: Problem) -> mlua::Error {
        self.spent.set(Spent::steps(self.spent.get().steps));
        let mut halt = self.halt.borrow_mut();
        let first = halt.get_or_insert_with(|| cause.on_line(running_line(lua)));
        mlua::Error::runtime(&first.cause)
    }

    pub fn is_halted(&self) -> bool {
        self.halt.borrow().is_some()
    }

    pub fn halted_by(&self) -> Option<Problem> {
        self.halt.borrow().clone()
    }
}

/// The innermost line of a script that is being run.
fn running_line(lua: &Lua) -> Option<usize> {
    let frames = (0..).map_while(|level| {
        lua.inspect_stack(level, |frame| {
            let in_script = frame.source().short_src.as_deref() == Some(CHUNK);
            frame.current_line().filter(|_| in_script)
        })
    });
    frames.flatten().next()
}
