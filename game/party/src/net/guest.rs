//! A guest's end: it reads the host's terms, knocks, and once admitted follows the host's lobby.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::time::Instant;

use engine::Text;
use store::{Config, Mods};

use super::lobby::{Lobby, Report};
use super::packet::{Body, FORMAT, Packet, Reason};
use super::socket::Socket;
use super::terms::{self, Listing};
use super::{Difference, FAREWELLS, HEARTBEAT, Silence, unguessable};
use crate::Trouble;

/// How far a guest has got with its host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reception {
    Calling,
    /// It has all that the host asks for, and waits to be admitted.
    Knocking,
    Admitted {
        machine: u8,
    },
}

/// What a tick's packets brought.
#[derive(Default)]
pub(crate) struct Arrivals {
    /// The mods to play with, once the terms are met.
    pub mods: Option<Mods>,
    pub lobby: Option<Lobby>,
    /// ggrs's messages, by round and sender.
    pub mail: Vec<(u16, u8, Vec<u8>)>,
}

pub(crate) struct Guest {
    socket: Socket,
    host: SocketAddr,
    token: u64,
    pub reception: Reception,
    /// The host's mods, as far as it has listed them.
    listings: Vec<Listing>,
    silence: Silence,
    /// The serial of the newest lobby.
    newest: u32,
    told: Report,
    /// `None` when the host is to be told at once.
    told_at: Option<Instant>,
    serial: u32,
}

/// A name or an IP address, with or without a port. Looking a name up may take seconds.
pub(super) fn resolve(typed: &str) -> Result<SocketAddr, Trouble> {
    let typed = typed.trim();
    if let Ok(ip) = typed.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok((ip, Config::PARTY_PORT).into());
    }
    let found = match typed.contains(':') {
        true => typed.to_socket_addrs(),
        false => (typed, Config::PARTY_PORT).to_socket_addrs(),
    };
    // A host listens on IPv4 unless told otherwise.
    let best = found.into_iter().flatten().min_by_key(SocketAddr::is_ipv6);
    best.ok_or_else(|| Trouble::UnknownAddress(typed.into()))
}

impl Guest {
    pub fn call(address: &str, mods: &Mods) -> Result<Self, Trouble> {
        let host = resolve(address)?;
        let own: IpAddr = match (host.is_ipv4(), host.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Ok(Self {
            socket: Socket::bind((own, 0).into(), mods.content().clone())?,
            host,
            token: unguessable(),
            reception: Reception::Calling,
            listings: Vec::new(),
            silence: Silence::new(),
            newest: 0,
            told: Report::default(),
            told_at: None,
            serial: 0,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.host
    }

    /// An error ends the visit. `installed` are the mods of this machine.
    pub fn receive(&mut self, installed: &Mods) -> Result<Arrivals, Trouble> {
        let mut arrivals = Arrivals::default();
        // The token tells the host's packets: a host with several addresses may answer from any.
        for (_, Packet { token, body }) in self.socket.receive() {
            if token != self.token {
                continue;
            }
            self.silence = Silence::new();
            let is_calling = self.reception == Reception::Calling;
            match body {
                Body::Terms {
                    release,
                    total,
                    first,
                    mods,
                } if is_calling && usize::from(first) == self.listings.len() => {
                    self.listings.extend(mods);
                    arrivals.mods = self.weigh_terms(installed, &release, total)?;
                }
                Body::Lobby {
                    serial,
                    machine,
                    lobby,
                } if !is_calling && serial > self.newest => {
                    self.newest = serial;
                    self.reception = Reception::Admitted { machine };
                    arrivals.lobby = Some(lobby);
                }
                Body::Game {
                    round,
                    from,
                    message,
                    ..
                } => arrivals.mail.push((round, from, message)),
                Body::Farewell(Reason::Leaving) => return Err(Trouble::Closed),
                Body::Farewell(Reason::TurnedAway) => return Err(Trouble::TurnedAway),
                Body::Farewell(Reason::Full) => return Err(Trouble::Full),
                Body::Foreign(hosts) => {
                    return Err(Trouble::Differences(vec![Difference::Wire {
                        hosts,
                        ours: FORMAT,
                    }]));
                }
                _ => {}
            }
        }
        let has_gone = self.silence.is_too_long();
        match self.reception {
            _ if !has_gone => Ok(arrivals),
            Reception::Calling => Err(Trouble::Unreachable(self.host.to_string())),
            Reception::Knocking | Reception::Admitted { .. } => Err(Trouble::HostSilent),
        }
    }

    fn weigh_terms(
        &mut self,
        installed: &Mods,
        release: &Text,
        total: u16,
    ) -> Result<Option<Mods>, Trouble> {
        self.told_at = None;
        if self.listings.len() < total.into() {
            return Ok(None);
        }
        let mods = terms::meet(installed, release, &self.listings)?;
        self.socket.tree = mods.content().clone();
        self.reception = Reception::Knocking;
        Ok(Some(mods))
    }

    /// Sends a message of ggrs's to another machine, by way of the host.
    pub fn post(&self, round: u16, to: u8, message: Vec<u8>) {
        if let Reception::Admitted { machine: from } = self.reception {
            self.socket.send(
                self.host,
                self.token,
                Body::Game {
                    round,
                    from,
                    to,
                    message,
                },
            );
        }
    }

    /// Tells the host, if this is news or a heartbeat is due.
    pub fn tell(&mut self, report: Report) {
        if report == self.told && self.told_at.is_some_and(|at| at.elapsed() < HEARTBEAT) {
            return;
        }
        (self.told, self.told_at, self.serial) =
            (report.clone(), Some(Instant::now()), self.serial + 1);
        let body = match self.reception {
            Reception::Calling => Body::Ask {
                first: self.listings.len() as u16,
            },
            Reception::Knocking | Reception::Admitted { .. } => Body::Status {
                serial: self.serial,
                report,
            },
        };
        self.socket.send(self.host, self.token, body);
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        for _ in (0..FAREWELLS).filter(|_| self.reception != Reception::Calling) {
            self.socket
                .send(self.host, self.token, Body::Farewell(Reason::Leaving));
        }
    }
}
