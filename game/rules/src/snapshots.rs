//! A run's snapshots: when to take one, and which to give up.
//!
//! Restoring a moment replays the ticks since the snapshot before it. So they come often enough that
//! this takes under a frame, and otherwise seldom enough that an hour takes a few megabytes.

use crate::Level;

/// The fewest ticks between two, unless scripts are busy.
const FEWEST_TICKS: usize = 120;
/// Large levels take them less often, so that they cost about this many bytes a tick.
const BYTES_PER_TICK: usize = 6;
/// The most steps of scripts between two.
const MOST_STEPS: u64 = 400_000;
/// Past this, the older ones are thinned out, and the distant past is slower to come back to.
const MOST_BYTES: usize = 64 << 20;

#[derive(Clone, Default)]
pub(crate) struct Snapshots {
    /// Each with its moment, in order.
    all: Vec<(usize, Box<[u8]>)>,
    bytes: usize,
    steps_since_last: u64,
}

impl Snapshots {
    pub fn bytes(&self) -> usize {
        self.bytes + self.all.capacity() * size_of::<(usize, Box<[u8]>)>()
    }

    /// Is shown each moment in turn, just after its tick.
    pub fn follow(&mut self, moment: usize, level: &Level, start: &Level) {
        self.steps_since_last += level.world().steps();
        let (last, size) = self.all.last().map_or((0, 0), |it| (it.0, it.1.len()));
        if moment - last < FEWEST_TICKS.max(size / BYTES_PER_TICK)
            && self.steps_since_last < MOST_STEPS
        {
            return;
        }
        let mut bytes = Vec::with_capacity(size);
        level.save(start, &mut bytes);
        self.bytes += bytes.len();
        self.all.push((moment, bytes.into()));
        self.steps_since_last = 0;
        if self.bytes > MOST_BYTES {
            self.thin();
        }
    }

    fn thin(&mut self) {
        let recent = self.all.len() / 2;
        let mut is_kept = (0..).map(|place| place >= recent || place % 2 == 1);
        self.all.retain(|_| is_kept.next() == Some(true));
        self.bytes = self.all.iter().map(|(_, bytes)| bytes.len()).sum();
    }

    /// The level at the last one that is no later than `moment`, and that one's moment.
    pub fn restore(&self, moment: usize, start: &Level) -> (Level, usize) {
        let mut level = start.clone();
        let taken = self.all.partition_point(|(at, _)| *at <= moment);
        let from = self.all[..taken].last().map_or(0, |(at, bytes)| {
            level.restore(start, bytes);
            *at
        });
        (level, from)
    }

    /// Forgets those after `moment`. [`Self::follow`] then goes on from the last that is left.
    pub fn forget_after(&mut self, moment: usize) {
        while let Some((_, bytes)) = self.all.pop_if(|(at, _)| *at > moment) {
            self.bytes -= bytes.len();
        }
        self.steps_since_last = 0;
    }
}
