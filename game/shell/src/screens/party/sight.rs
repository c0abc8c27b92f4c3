//! A party on the ticks' thread, and the copy of it that one frame draws from.

use std::sync::Arc;

use engine::Cue;
use party::{Knock, Mode, Party, Place, Plan, Trouble, Venue};
use rules::{Level, MOST_DIVERS};
use session::{PendingInput, Ticking};
use store::Mods;

pub(super) struct Live {
    pub party: Party,
    /// One for each person at this machine.
    pub latches: [PendingInput; MOST_DIVERS],
}

impl Ticking for Live {
    fn tick(&mut self) {
        self.party.tick(|person| self.latches[person].take());
    }
}

pub(super) struct Sight {
    pub place: Place,
    pub leads: bool,
    pub machine: u8,
    pub mods: Mods,
    pub venues: Arc<[Venue]>,
    pub plan: Plan,
    pub round: u16,
    pub wins: [u32; MOST_DIVERS],
    pub knocks: Vec<Knock>,
    pub troubles: Vec<Trouble>,
    pub contest: Option<ContestSight>,
}

pub(super) struct ContestSight {
    pub level: Level,
    pub previous: Level,
    /// How far the picture is from `previous` to `level`, from 0 to 1.
    pub between: f32,
    pub cues: Vec<Cue>,
    /// The players whom the people at this machine play.
    pub people: Vec<usize>,
    pub is_over: bool,
    pub stalled: u32,
    pub ping: Option<u32>,
}

impl Sight {
    /// That of the chosen level.
    pub fn mode(&self) -> Mode {
        let venue = self.venues.get(self.plan.rules.venue);
        venue.map_or(Mode::Race, |venue| venue.mode)
    }

    /// Takes the party's troubles and cues, which are each seen once.
    pub fn take(party: &mut Party) -> Self {
        Self {
            place: party.place(),
            leads: party.leads(),
            machine: party.machine(),
            mods: party.mods().clone(),
            venues: party.venues().clone(),
            plan: party.plan().clone(),
            round: party.round(),
            wins: party.wins(),
            knocks: party.knocks(),
            troubles: party.take_troubles(),
            contest: party.contest().map(|contest| ContestSight {
                level: contest.level().clone(),
                previous: contest.previous().clone(),
                between: 1.0,
                cues: contest.take_cues(),
                people: contest.people(),
                is_over: contest.is_over(),
                stalled: contest.stalled(),
                ping: contest.ping(),
            }),
        }
    }
}
