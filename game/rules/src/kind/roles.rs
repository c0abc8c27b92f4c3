//! The parts that a kind of thing can play.

/// What the rest of the game may ask of a kind with a yes or a no.
///
/// A kind claims the first few outright. The others come with the part of
/// [`Declare`](super::Declare) that they name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Divers begin here.
    Start,
    /// The way out of a floor, where the cheat key leads and the solver heads. It also `counts`.
    Goal,
    /// It takes the place of the cells of its footprint, so the editor lets no two overlap.
    FillsCells,
    /// It fills one corner of its cell, so its mirror image is a quarter turn away.
    Diagonal,
    /// A block that is pushed or falls takes it along.
    Loose,
    /// It stays in the shoal when its diver shifts.
    BothColours,
    /// It is a fish that avoids a diver.
    Shy,
    /// It presses a plate, and no door shuts on it.
    Heavy,
    /// Which fish it takes depends on their order in line.
    GoesByLine,
    /// Whatever counts fish counts it, as one unless it says what it `counts_as`.
    Counted,
    /// It `blocks`.
    Blocker,
    /// It is `pushed`.
    Pushable,
    /// It `counts`.
    Counter,
    /// It `powers` a channel.
    PowerSource,
    /// It `follows` a diver.
    Follower,
    /// It is a `prize`.
    Prize,
    /// It `leads_to` another floor.
    Passage,
    /// It is a `waypoint`.
    Waypoint,
}

/// A set of roles.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Roles(u32);

impl Roles {
    pub const NONE: Self = Self(0);

    pub fn add(&mut self, role: Role) {
        self.0 |= 1 << role as u32;
    }

    #[inline]
    pub fn has(self, role: Role) -> bool {
        self.0 >> role as u32 & 1 == 1
    }
}
