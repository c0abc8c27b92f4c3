//! The host's end: it answers strangers with its terms, and speaks further only to those admitted.

use std::net::SocketAddr;
use std::time::Instant;

use rules::MOST_DIVERS;
use store::Mods;

use super::lobby::{Lobby, Report};
use super::packet::{Body, MODS_A_PAGE, Packet, Reason};
use super::socket::Socket;
use super::terms::{Listing, RELEASE};
use super::{FAREWELLS, HEARTBEAT, Silence};
use crate::plan::HOST;
use crate::{Name, Trouble};

/// Further strangers go unanswered until one of these falls silent.
const MOST_VISITORS: usize = 16;

/// A guest that waits to be admitted.
#[derive(Clone, Debug, PartialEq)]
pub struct Knock {
    pub name: Name,
    pub address: SocketAddr,
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Waiting,
    Admitted {
        machine: u8,
    },
    /// It is remembered for a while, so that a late packet of its is not a new knock.
    Gone(Reason),
}

struct Visitor {
    address: SocketAddr,
    token: u64,
    standing: Standing,
    serial: u32,
    report: Report,
    silence: Silence,
}

impl Visitor {
    fn machine(&self) -> Option<u8> {
        match self.standing {
            Standing::Admitted { machine } => Some(machine),
            Standing::Waiting | Standing::Gone(_) => None,
        }
    }

    fn name(&self) -> Name {
        self.report
            .players
            .first()
            .map(|player| player.name.clone())
            .unwrap_or_default()
    }
}

/// What a tick's packets brought.
#[derive(Default)]
pub(crate) struct Arrivals {
    /// ggrs's messages for the host, by sender.
    pub mail: Vec<(u8, Vec<u8>)>,
    /// The guests that have left, by machine.
    pub departures: Vec<(u8, Name)>,
}

pub(crate) struct Host {
    socket: Socket,
    listings: Vec<Listing>,
    visitors: Vec<Visitor>,
    told: Lobby,
    told_at: Instant,
    serial: u32,
}

impl Host {
    pub fn listen(address: SocketAddr, mods: &Mods) -> Result<Self, Trouble> {
        Ok(Self {
            listings: Listing::all(mods)?,
            socket: Socket::bind(address, mods.content().clone())?,
            visitors: Vec::new(),
            told: Lobby::default(),
            told_at: Instant::now(),
            serial: 0,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.socket.address
    }

    pub fn knocks(&self) -> Vec<Knock> {
        let waiting = self
            .visitors
            .iter()
            .filter(|each| each.standing == Standing::Waiting);
        waiting
            .map(|each| Knock {
                name: each.name(),
                address: each.address,
            })
            .collect()
    }

    /// The admitted guests, by machine, in the order of their coming.
    pub fn guests(&self) -> impl Iterator<Item = (u8, &Report)> {
        self.visitors
            .iter()
            .filter_map(|each| Some((each.machine()?, &each.report)))
    }

    pub fn answer(&mut self, knock: &Knock, admits: bool) {
        let is_free = |machine: &u8| self.guests().all(|(taken, _)| taken != *machine);
        let standing = match (1..MOST_DIVERS as u8).find(is_free) {
            _ if !admits => Standing::Gone(Reason::TurnedAway),
            Some(machine) => Standing::Admitted { machine },
            None => Standing::Gone(Reason::Full),
        };
        let is_knocking = |each: &&mut Visitor| {
            each.address == knock.address && each.standing == Standing::Waiting
        };
        if let Some(visitor) = self.visitors.iter_mut().find(is_knocking) {
            visitor.standing = standing;
        }
    }

    pub fn receive(&mut self) -> Arrivals {
        let mut arrivals = Arrivals::default();
        for (address, Packet { token, body }) in self.socket.receive() {
            let known = self
                .visitors
                .iter()
                .position(|each| (each.address, each.token) == (address, token));
            let machine = known.and_then(|known| self.visitors[known].machine());
            match (body, known) {
                (Body::Ask { first }, _) => self.socket.send(address, token, self.terms(first)),
                // The header of any packet tells the stranger our format.
                (Body::Foreign(_), _) => self.socket.send(address, token, Body::Wait),
                (Body::Status { serial, report }, _) => {
                    self.hear(known, address, token, serial, report)
                }
                (
                    Body::Game {
                        round,
                        from,
                        to,
                        message,
                    },
                    _,
                ) if machine == Some(from) && round == self.told.round => match to {
                    HOST => arrivals.mail.push((from, message)),
                    _ => self.post(from, to, message),
                },
                (Body::Farewell(_), Some(known)) => {
                    arrivals
                        .departures
                        .extend(machine.map(|machine| (machine, self.visitors[known].name())));
                    self.visitors[known].standing = Standing::Gone(Reason::Leaving);
                }
                _ => {}
            }
        }
        for silent in self
            .visitors
            .extract_if(.., |each| each.silence.is_too_long())
        {
            arrivals
                .departures
                .extend(silent.machine().map(|machine| (machine, silent.name())));
        }
        arrivals
    }

    fn terms(&self, first: u16) -> Body {
        let page = self.listings.iter().skip(first.into()).take(MODS_A_PAGE);
        Body::Terms {
            release: RELEASE.into(),
            total: self.listings.len() as u16,
            first,
            mods: page.cloned().collect(),
        }
    }

    fn hear(
        &mut self,
        known: Option<usize>,
        address: SocketAddr,
        token: u64,
        serial: u32,
        report: Report,
    ) {
        let silence = Silence::new();
        let is_full = self.guests().count() + 1 == MOST_DIVERS;
        let is_crowded = self.visitors.len() == MOST_VISITORS;
        let standing = match known.map(|known| &mut self.visitors[known]) {
            Some(visitor) if serial <= visitor.serial => return,
            Some(visitor) => {
                visitor.serial = serial;
                visitor.report = report;
                visitor.silence = silence;
                visitor.standing
            }
            None if is_full => Standing::Gone(Reason::Full),
            None if is_crowded => return,
            None => {
                let standing = Standing::Waiting;
                self.visitors.push(Visitor {
                    address,
                    token,
                    standing,
                    serial,
                    report,
                    silence,
                });
                standing
            }
        };
        match standing {
            Standing::Waiting => self.socket.send(address, token, Body::Wait),
            Standing::Gone(reason) => self.socket.send(address, token, Body::Farewell(reason)),
            Standing::Admitted { .. } => {}
        }
    }

    /// Sends a message of ggrs's to a guest.
    pub fn post(&self, from: u8, to: u8, message: Vec<u8>) {
        if let Some(guest) = self.visitors.iter().find(|each| each.machine() == Some(to)) {
            let body = Body::Game {
                round: self.told.round,
                from,
                to,
                message,
            };
            self.socket.send(guest.address, guest.token, body);
        }
    }

    /// Tells the guests, if this is news or a heartbeat is due.
    pub fn tell(&mut self, lobby: &Lobby) {
        if *lobby == self.told && self.told_at.elapsed() < HEARTBEAT {
            return;
        }
        self.told = lobby.clone();
        self.told_at = Instant::now();
        self.serial += 1;
        for guest in &self.visitors {
            if let Some(machine) = guest.machine() {
                let body = Body::Lobby {
                    serial: self.serial,
                    machine,
                    lobby: lobby.clone(),
                };
                self.socket.send(guest.address, guest.token, body);
            }
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let present = self
            .visitors
            .iter()
            .filter(|each| !matches!(each.standing, Standing::Gone(_)));
        for visitor in present.flat_map(|each| [each; FAREWELLS]) {
            self.socket.send(
                visitor.address,
                visitor.token,
                Body::Farewell(Reason::Leaving),
            );
        }
    }
}
