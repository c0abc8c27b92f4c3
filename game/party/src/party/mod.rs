//! A party from one machine's side: the gathering, the matches that it plays, and the tally.
//!
//! The host, or a machine alone, owns the [`Lobby`]. A guest's is a copy, which it follows.

mod exchange;

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use rules::{Input, MOST_DIVERS};
use store::Mods;

use crate::net::{Guest, Host, Lobby, Progress, unguessable};
use crate::plan::{HOST, seat};
use crate::{Contest, Knock, Plan, Player, Reception, Rules, Trouble, Venue};

enum Role {
    Alone,
    Host(Host),
    Guest(Guest),
    /// A guest whose visit has ended.
    Parted,
}

/// This machine's part in a party.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Alone,
    /// With the address that it listens on.
    Host(SocketAddr),
    /// With its host's address.
    Guest(SocketAddr, Reception),
    Parted,
}

pub struct Party {
    role: Role,
    mods: Mods,
    venues: Arc<[Venue]>,
    /// Those who play on this machine.
    players: Vec<Player>,
    lobby: Lobby,
    contest: Option<Contest>,
    /// How the round stands on this machine.
    progress: Progress,
    /// Matches won by each seat, since the seats last changed hands.
    wins: [u32; MOST_DIVERS],
    troubles: Vec<Trouble>,
}

impl Party {
    /// Opens no socket.
    pub fn alone(mods: Mods, venues: Vec<Venue>) -> Self {
        Self::new(Role::Alone, mods, venues)
    }

    /// `listen` is one of this machine's IP addresses, or `0.0.0.0` for them all.
    pub fn host(mods: Mods, listen: &str, port: u16) -> Result<Self, Trouble> {
        let ip = listen.trim().parse::<IpAddr>();
        let address = (
            ip.map_err(|_| Trouble::UnknownAddress(listen.into()))?,
            port,
        )
            .into();
        let venues = Venue::of_mods(&mods)?;
        Ok(Self::new(
            Role::Host(Host::listen(address, &mods)?),
            mods,
            venues,
        ))
    }

    /// It may take seconds to look `address` up, but it does not wait for the host.
    pub fn join(mods: Mods, address: &str) -> Result<Self, Trouble> {
        Ok(Self::new(
            Role::Guest(Guest::call(address, &mods)?),
            mods,
            Vec::new(),
        ))
    }

    fn new(role: Role, mods: Mods, venues: Vec<Venue>) -> Self {
        Self {
            role,
            mods,
            venues: venues.into(),
            players: Vec::new(),
            lobby: Lobby::default(),
            contest: None,
            progress: Progress::Gathering,
            wins: [0; MOST_DIVERS],
            troubles: Vec::new(),
        }
    }

    pub fn place(&self) -> Place {
        match &self.role {
            Role::Alone => Place::Alone,
            Role::Host(host) => Place::Host(host.address()),
            Role::Guest(guest) => Place::Guest(guest.address(), guest.reception),
            Role::Parted => Place::Parted,
        }
    }

    /// Whether this machine chooses the rules and starts the matches.
    pub fn leads(&self) -> bool {
        matches!(self.role, Role::Alone | Role::Host(_))
    }

    pub fn machine(&self) -> u8 {
        match self.place() {
            Place::Guest(_, Reception::Admitted { machine }) => machine,
            _ => HOST,
        }
    }

    /// A guest's are its host's.
    pub fn mods(&self) -> &Mods {
        &self.mods
    }

    pub fn venues(&self) -> &Arc<[Venue]> {
        &self.venues
    }

    /// The match that is on, or else the one that would begin.
    pub fn plan(&self) -> &Plan {
        &self.lobby.plan
    }

    /// Counts the matches begun.
    pub fn round(&self) -> u16 {
        self.lobby.round
    }

    pub fn wins(&self) -> [u32; MOST_DIVERS] {
        self.wins
    }

    /// The match that is on or just over. One that was broken off is gone.
    pub fn contest(&mut self) -> Option<&mut Contest> {
        self.contest.as_mut()
    }

    /// What has gone wrong since this was last called.
    pub fn take_troubles(&mut self) -> Vec<Trouble> {
        std::mem::take(&mut self.troubles)
    }

    pub fn set_players(&mut self, players: Vec<Player>) {
        self.players = players;
        self.players.truncate(MOST_DIVERS);
        self.reseat();
    }

    /// Only the leader's count, and only between matches.
    pub fn set_rules(&mut self, rules: Rules) {
        if self.leads() && self.contest.is_none() && rules.venue < self.venues.len() {
            self.lobby.plan.rules = rules;
            self.reseat();
        }
    }

    /// How many guests a host has admitted.
    pub fn guests(&self) -> usize {
        match &self.role {
            Role::Host(host) => host.guests().count(),
            _ => 0,
        }
    }

    pub fn knocks(&self) -> Vec<Knock> {
        match &self.role {
            Role::Host(host) => host.knocks(),
            _ => Vec::new(),
        }
    }

    /// A guest admitted during a match gets its seat in the next.
    pub fn answer(&mut self, knock: &Knock, admits: bool) {
        if let Role::Host(host) = &mut self.role {
            host.answer(knock, admits);
        }
        self.reseat();
    }

    /// The leader begins a match, or a rematch.
    pub fn start(&mut self) {
        if self.leads() {
            self.gather();
            self.lobby.round = self.lobby.round.wrapping_add(1);
            self.lobby.plan.seed = unguessable() as u32;
            self.begin();
        }
    }

    /// The leader calls everyone back to the lobby.
    pub fn gather(&mut self) {
        if self.leads() {
            self.contest = None;
            self.progress = Progress::Gathering;
            self.reseat();
        }
    }

    /// Call it sixty times a second. `person` gives the input of one of this machine's people.
    pub fn tick(&mut self, person: impl FnMut(usize) -> Input) {
        self.receive();
        self.reseat();
        if let Some(Err(trouble)) = self.contest.as_mut().map(|contest| contest.tick(person)) {
            self.break_off(trouble);
        }
        self.compare_results();
        self.send();
    }

    fn reseat(&mut self) {
        if !self.leads() || self.contest.is_some() {
            return;
        }
        let mut machines = vec![(HOST, &self.players[..])];
        if let Role::Host(host) = &self.role {
            machines.extend(
                host.guests()
                    .map(|(machine, report)| (machine, &report.players[..])),
            );
        }
        let mut plan = self.lobby.plan.clone();
        plan.seats = seat(&machines, plan.rules.places, self.mods.content());
        self.adopt(plan);
    }

    fn adopt(&mut self, plan: Plan) {
        let hands = |plan: &Plan| -> Vec<_> {
            plan.seats
                .iter()
                .map(|seat| (seat.machine, seat.player.driver))
                .collect()
        };
        if hands(&plan) != hands(&self.lobby.plan) {
            self.wins = [0; MOST_DIVERS];
        }
        self.lobby.plan = plan;
    }

    fn begin(&mut self) {
        let plan = &self.lobby.plan;
        let me = self.machine();
        self.contest = None;
        self.progress = Progress::Gathering;
        let has_seat = plan.seats.iter().any(|seat| seat.machine == me);
        let Some(venue) = self.venues.get(plan.rules.venue).filter(|_| has_seat) else {
            return;
        };
        log::info!("party: round {} on {}", self.lobby.round, venue.floor.name);
        let level = venue.load(&self.mods, plan).map_err(Trouble::from);
        match level.and_then(|level| Contest::new(plan.clone(), level, me)) {
            Ok(contest) => (self.contest, self.progress) = (Some(contest), Progress::Playing),
            Err(trouble) => self.break_off(trouble),
        }
    }

    /// Ends the match without a result.
    fn break_off(&mut self, trouble: Trouble) {
        self.progress = match &trouble {
            Trouble::Left(name) => Progress::Left(name.clone()),
            Trouble::Desync(tick) => Progress::Desync(*tick),
            _ => Progress::Left(
                self.players
                    .first()
                    .map(|own| own.name.clone())
                    .unwrap_or_default(),
            ),
        };
        self.contest = None;
        self.troubles.push(trouble);
    }
}
