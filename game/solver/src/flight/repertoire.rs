//! The numbers that make the move set.

/// The ticks between the moments at which input may change in the air. It is the time that it takes
/// to reach full speed or to stop, so very many scripts lead to the same body.
pub(super) const STRIDE: u16 = 4;
/// A run-up ends here, well into the next cell, whose own flights take over.
pub(super) const LONGEST_RUN: u16 = 12;
/// Unless there are ramps, where speed is worth building up.
pub(super) const LONGEST_RAMP_RUN: u16 = 120;
/// In cells. It is as far as a jump goes, so that no jump over level ground saves a move.
pub(super) const LONGEST_WALK: usize = 4;

/// How many scripts of a class are kept, to find one that forgives mistiming.
pub(super) const KEPT: usize = 12;

/// How much of the move set to try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repertoire {
    /// What is timed coarsely enough that it may forgive mistiming.
    Plain,
    Whole,
}

impl Repertoire {
    /// The ticks of run-up after which a jump is tried, beside those in coyote time.
    pub(super) fn run_ups(self) -> &'static [u16] {
        match self {
            Self::Plain => &[4, 8],
            Self::Whole => &[4, 6, 8, 12],
        }
    }

    /// For each change of input in the air, the ticks between the moments at which it is tried.
    /// Each is a power of two.
    pub(super) fn changes(self) -> &'static [u16] {
        match self {
            Self::Plain => &[STRIDE, 2 * STRIDE],
            Self::Whole => &[STRIDE; 3],
        }
    }

    /// How often in one flight an arrow or a current may allow two more changes.
    pub(super) fn renewals(self) -> u8 {
        match self {
            Self::Plain => 0,
            Self::Whole => 1,
        }
    }

    /// Jumps that are cut between strides: one that keeps the diver's centre in its row of cells,
    /// and the lowest that climbs a cell.
    pub(super) fn hops(self) -> &'static [u16] {
        match self {
            Self::Plain => &[],
            Self::Whole => &[2, 7],
        }
    }
}
