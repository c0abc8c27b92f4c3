//! The wire format, as `game/docs/party.md` gives it.
//!
//! The header is the same in every version of the format, so that two can tell each other apart.

use engine::Text;
use engine::content::ContentTree;
use rules::MOST_DIVERS;

use super::bits::{Reader, Writer};
use super::guard::{self, Expected};
use super::lobby::{Lobby, Progress, Report};
use super::terms::Listing;
use crate::{Plan, Player};

const MAGIC: &[u8; 4] = b"SHOL";
pub(super) const FORMAT: u8 = 1;
/// No path on the Internet splits a datagram of this size.
pub(super) const MOST_BYTES: usize = 1200;
/// With the longest names and versions, this many mods still fit a packet.
pub(super) const MODS_A_PAGE: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Packet {
    /// The guest's own random number, in both directions: a stranger cannot speak for either end.
    pub token: u64,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Body {
    /// A guest asks for the host's terms, from this mod on.
    Ask {
        first: u16,
    },
    Terms {
        release: Text,
        total: u16,
        first: u16,
        mods: Vec<Listing>,
    },
    /// A guest that meets the terms knocks, and goes on telling how it stands.
    Status {
        serial: u32,
        report: Report,
    },
    /// The host has yet to admit the guest.
    Wait,
    Lobby {
        serial: u32,
        machine: u8,
        lobby: Lobby,
    },
    /// A message of ggrs's, from one machine to another.
    Game {
        round: u16,
        from: u8,
        to: u8,
        message: Vec<u8>,
    },
    Farewell(Reason),
    /// A sound packet of this other version of the format.
    Foreign(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reason {
    Leaving,
    TurnedAway,
    Full,
}

/// Reads a datagram as far as any end would, and says whether it is sound. For fuzzing.
///
/// `bytes` are tried both whole and as the body of a packet with a true checksum.
pub fn read_packet(bytes: &[u8], tree: &ContentTree) -> bool {
    let expected = Expected {
        players: 2,
        senders_players: 1,
        frame: 0,
    };
    [bytes, &seal(FORMAT, 0, bytes)]
        .into_iter()
        .filter_map(|bytes| Packet::read(bytes, tree))
        .any(|packet| match packet.body {
            Body::Game { message, .. } => guard::admit(&message, expected).is_some(),
            _ => true,
        })
}

pub(super) fn seal(format: u8, token: u64, body: &[u8]) -> Vec<u8> {
    let rest = [&[format][..], &token.to_le_bytes(), body].concat();
    [&MAGIC[..], &crc32fast::hash(&rest).to_le_bytes(), &rest].concat()
}

impl Packet {
    pub fn write(&self, tree: &ContentTree) -> Vec<u8> {
        let mut to = Writer::new(tree);
        self.body.write(&mut to);
        let mut body = to.into_bytes();
        match &self.body {
            // No answer is then longer than its question, so a forged sender gains nothing by us.
            Body::Ask { .. } => body.resize(MOST_BYTES - seal(0, 0, &[]).len(), 0),
            Body::Game { message, .. } => body.extend(message),
            _ => {}
        }
        seal(FORMAT, self.token, &body)
    }

    pub fn read(bytes: &[u8], tree: &ContentTree) -> Option<Self> {
        let (checksum, rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        if bytes.len() > MOST_BYTES || crc32fast::hash(rest) != u32::from_le_bytes(*checksum) {
            return None;
        }
        let (&format, rest) = rest.split_first()?;
        let (token, rest) = rest.split_first_chunk()?;
        let body = match format {
            FORMAT => Body::read(rest, tree)?,
            other => Body::Foreign(other),
        };
        let is_padded = bytes.len() == MOST_BYTES || !matches!(body, Body::Ask { .. });
        is_padded.then(|| Self {
            token: u64::from_le_bytes(*token),
            body,
        })
    }
}

impl Body {
    fn write(&self, to: &mut Writer) {
        let kind = |to: &mut Writer, kind: u8| to.number(kind, 4);
        match self {
            Self::Ask { first } => {
                kind(to, 0);
                to.number(*first, 12);
            }
            Self::Terms {
                release,
                total,
                first,
                mods,
            } => {
                kind(to, 1);
                to.text(release);
                to.number(*total, 12);
                to.number(*first, 12);
                to.list(mods, |to, each| {
                    to.text(&each.name);
                    to.text(&each.version);
                    to.wide(each.hash);
                });
            }
            Self::Status { serial, report } => {
                kind(to, 2);
                to.number(*serial, 32);
                to.number(report.round, 16);
                report.progress.write(to);
                to.list(&report.players, |to, player| player.write(to));
            }
            Self::Wait | Self::Foreign(_) => kind(to, 3),
            Self::Lobby {
                serial,
                machine,
                lobby,
            } => {
                kind(to, 4);
                to.number(*serial, 32);
                to.number(*machine, 2);
                to.number(lobby.round, 16);
                lobby.progress.write(to);
                lobby.plan.write(to);
            }
            Self::Game {
                round,
                from,
                to: whom,
                ..
            } => {
                kind(to, 5);
                to.number(*from, 2);
                to.number(*whom, 2);
                to.number(*round, 16);
            }
            Self::Farewell(reason) => {
                kind(to, 6);
                to.number(*reason as u8, 2);
            }
        }
    }

    fn read(bytes: &[u8], tree: &ContentTree) -> Option<Self> {
        let from = &mut Reader::new(bytes, tree);
        let listing = |from: &mut Reader| {
            Some(Listing {
                name: from.text()?,
                version: from.text()?,
                hash: from.wide()?,
            })
        };
        Some(match from.number(4)? {
            0_u8 => Self::Ask {
                first: from.number(12)?,
            },
            1 => Self::Terms {
                release: from.text()?,
                total: from.number(12)?,
                first: from.number(12)?,
                mods: from.list(MODS_A_PAGE, listing)?,
            },
            2 => Self::Status {
                serial: from.number(32)?,
                report: Report {
                    round: from.number(16)?,
                    progress: Progress::read(from)?,
                    players: from
                        .list(MOST_DIVERS, Player::read)
                        .filter(|players| !players.is_empty())?,
                },
            },
            3 => Self::Wait,
            4 => Self::Lobby {
                serial: from.number(32)?,
                machine: from
                    .number(2)
                    .filter(|machine| *machine != crate::plan::HOST)?,
                lobby: Lobby {
                    round: from.number(16)?,
                    progress: Progress::read(from)?,
                    plan: Plan::read(from)?,
                },
            },
            5 => Self::Game {
                from: from.number(2)?,
                to: from.number(2)?,
                round: from.number(16)?,
                message: bytes.get(3..)?.to_vec(),
            },
            6 => Self::Farewell(
                *[Reason::Leaving, Reason::TurnedAway, Reason::Full]
                    .get(from.number::<usize>(2)?)?,
            ),
            _ => return None,
        })
    }
}
