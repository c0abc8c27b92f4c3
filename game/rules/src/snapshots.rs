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
const MOST_STEPS: u64 = 250_000;
/// What a tick of scripts costs beyond their steps.
const STEPS_PER_TICK: u64 = 250;
/// If they come within this many ticks of each other, there is no time to pack them into bytes.
const TICKS_TO_PACK: usize = 10;
const BYTES_PER_SUBSCRIPTION: usize = 64;
/// Past this, the older ones are thinned out, and the distant past is slower to come back to.
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone)]
enum Snapshot {
    Packed(Box<[u8]>),
    /// With about how many bytes it takes.
    Whole(Box<Level>, usize),
}

impl Snapshot {
    fn bytes(&self) -> usize {
        match self {
            Self::Packed(bytes) => bytes.len(),
            Self::Whole(_, bytes) => *bytes,
        }
    }

    fn whole(level: &Level) -> Self {
        let copy = Box::new(level.clone());
        let figures = copy.world().statistics();
        let tables: usize = figures.kinds.iter().map(|kind| kind.bytes).sum();
        Self::Whole(
            copy,
            tables + figures.subscriptions * BYTES_PER_SUBSCRIPTION,
        )
    }
}

#[derive(Clone, Default)]
pub(crate) struct Snapshots {
    /// Each with its moment, in order.
    all: Vec<(usize, Snapshot)>,
    bytes: usize,
    steps_since_last: u64,
}

impl Snapshots {
    pub fn bytes(&self) -> usize {
        self.bytes + self.all.capacity() * size_of::<(usize, Snapshot)>()
    }

    /// Is shown each moment in turn, just after its tick.
    pub fn follow(&mut self, moment: usize, level: &Level, start: &Level) {
        let steps = level.world().steps();
        self.steps_since_last += steps + STEPS_PER_TICK * u64::from(steps > 0);
        let (last, size) = self.all.last().map_or((0, 0), |it| (it.0, it.1.bytes()));
        let ticks = moment - last;
        if ticks < FEWEST_TICKS.max(size / BYTES_PER_TICK) && self.steps_since_last < MOST_STEPS {
            return;
        }
        let snapshot = if ticks < TICKS_TO_PACK {
            Snapshot::whole(level)
        } else {
            let mut bytes = Vec::new();
            level.save(start, &mut bytes);
            Snapshot::Packed(bytes.into())
        };
        self.bytes += snapshot.bytes();
        self.all.push((moment, snapshot));
        self.steps_since_last = 0;
        if self.bytes > MOST_BYTES {
            self.thin();
        }
    }

    fn thin(&mut self) {
        let recent = self.all.len() / 2;
        let mut is_kept = (0..).map(|place| place >= recent || place % 2 == 1);
        self.all.retain(|_| is_kept.next() == Some(true));
        self.bytes = self.all.iter().map(|(_, it)| it.bytes()).sum();
    }

    /// The level at the last one that is no later than `moment`, and that one's moment.
    pub fn restore(&self, moment: usize, start: &Level) -> (Level, usize) {
        let taken = self.all.partition_point(|(at, _)| *at <= moment);
        match self.all[..taken].last() {
            None => (start.clone(), 0),
            Some((at, Snapshot::Whole(level, _))) => (Level::clone(level), *at),
            Some((at, Snapshot::Packed(bytes))) => {
                let mut level = start.clone();
                level.restore(start, bytes);
                (level, *at)
            }
        }
    }

    /// Forgets those after `moment`. [`Self::follow`] then goes on from the last that is left.
    pub fn forget_after(&mut self, moment: usize) {
        while let Some((_, snapshot)) = self.all.pop_if(|(at, _)| *at > moment) {
            self.bytes -= snapshot.bytes();
        }
        self.steps_since_last = 0;
    }
}
