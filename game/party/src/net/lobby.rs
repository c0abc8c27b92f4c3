//! What each end repeats to the other: how the round stands, and the plan, with their bits.

use rules::MOST_DIVERS;
use rules::ids;

use super::bits::{Reader, Writer};
use crate::{Name, Plan, Player, Rules, Seat, Skill, Trouble, Venue};

const MOST_MUTATORS: usize = 32;

/// All that a guest tells its host.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Report {
    pub players: Vec<Player>,
    /// The round that it plays or last played, and how that stands.
    pub round: u16,
    pub progress: Progress,
}

/// All that a host tells its guests.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Lobby {
    /// Counts matches, from 1.
    pub round: u16,
    pub progress: Progress,
    pub plan: Plan,
}

/// How a round stands on one machine.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Progress {
    #[default]
    Gathering,
    Playing,
    /// With the hash of the level as it ended.
    Finished(u64),
    Left(Name),
    Desync(u32),
}

impl Progress {
    pub fn trouble(&self) -> Option<Trouble> {
        match self {
            Self::Left(name) => Some(Trouble::Left(name.clone())),
            Self::Desync(tick) => Some(Trouble::Desync(*tick)),
            Self::Gathering | Self::Playing | Self::Finished(_) => None,
        }
    }

    pub(super) fn write(&self, to: &mut Writer) {
        let kind = |to: &mut Writer, kind: u8| to.number(kind, 3);
        match self {
            Self::Gathering => kind(to, 0),
            Self::Playing => kind(to, 1),
            Self::Finished(hash) => {
                kind(to, 2);
                to.wide(*hash);
            }
            Self::Left(name) => {
                kind(to, 3);
                to.text(name.as_str());
            }
            Self::Desync(tick) => {
                kind(to, 4);
                to.number(*tick, 32);
            }
        }
    }

    pub(super) fn read(from: &mut Reader) -> Option<Self> {
        Some(match from.number(3)? {
            0_u8 => Self::Gathering,
            1 => Self::Playing,
            2 => Self::Finished(from.wide()?),
            3 => Self::Left(Name::new(&from.text()?)),
            4 => Self::Desync(from.number(32)?),
            _ => return None,
        })
    }
}

impl Plan {
    pub(super) fn write(&self, to: &mut Writer) {
        let Rules {
            venue,
            length,
            places,
            skill,
            mutators,
        } = &self.rules;
        let tree = to.tree;
        tree.all(Venue::KIND)
            .skip(*venue)
            .take(1)
            .for_each(|level| to.reference(Venue::KIND, level));
        let mutators = mutators
            .iter()
            .filter_map(|id| tree.find(id))
            .filter(|item| item.is(ids::MUTATOR));
        to.list(mutators.take(MOST_MUTATORS), |to, item| {
            to.reference(ids::MUTATOR, item)
        });
        to.number(*length, 4);
        to.number(*places as u32, 3);
        to.number(*skill as u8, 2);
        to.number(self.seed, 32);
        to.list(&self.seats, |to, seat| {
            to.number(seat.machine, 2);
            seat.player.write(to);
        });
    }

    pub(super) fn read(from: &mut Reader) -> Option<Self> {
        let levels = from.tree.find(Venue::KIND)?;
        let rules = Rules {
            venue: levels.offset_of(from.reference(Venue::KIND)?)? as usize,
            mutators: from.list(MOST_MUTATORS, |from| {
                Some(from.reference(ids::MUTATOR)?.id().clone())
            })?,
            length: from
                .number(4)
                .filter(|length| Rules::LENGTHS.contains(length))?,
            places: from
                .number(3)
                .filter(|places| Rules::PLACES.contains(places))?,
            skill: *Skill::ALL.get(from.number::<usize>(2)?)?,
        };
        let seat = |from: &mut Reader| {
            Some(Seat {
                machine: from.number(2)?,
                player: Player::read(from)?,
            })
        };
        Some(Self {
            rules,
            seed: from.number(32)?,
            seats: from.list(MOST_DIVERS, seat)?,
        })
    }
}
