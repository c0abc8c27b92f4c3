//! A party from one machine's side: the gathering, the matches that it plays, and the tally.
//!
//! The host, or a machine alone, owns the [`Lobby`]. A guest's is a copy, which it follows.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use engine::Input;
use rules::MOST_DIVERS;
use store::Mods;

use crate::net::{Guest, Host, Lobby, Progress, Report, unguessable};
use crate::plan::{HOST, seat};
use crate::{Contest, Knock, Plan, Player, Reception, Rules, Scores, Trouble, Venue};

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
            (self.contest, self.progress) = (None, Progress::Gathering);
            self.reseat();
        }
    }

    /// Whether the match is over, with one hash, here and on every machine that this one hears from.
    pub fn is_agreed(&self) -> bool {
        matches!(self.progress, Progress::Finished(_))
            && self.others().iter().all(|other| *other == self.progress)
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
        let (plan, me) = (&self.lobby.plan, self.machine());
        (self.contest, self.progress) = (None, Progress::Gathering);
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

    /// How this round stands on the other machines that play in it and that this one hears from.
    fn others(&self) -> Vec<Progress> {
        let Lobby {
            round,
            plan,
            progress,
        } = &self.lobby;
        match &self.role {
            Role::Host(host) => {
                let seated = host
                    .guests()
                    .filter(|(machine, _)| plan.seats.iter().any(|seat| seat.machine == *machine));
                let of = |report: &Report| {
                    if report.round == *round {
                        report.progress.clone()
                    } else {
                        Progress::Playing
                    }
                };
                seated.map(|(_, report)| of(report)).collect()
            }
            Role::Guest(_) => vec![progress.clone()],
            Role::Alone | Role::Parted => Vec::new(),
        }
    }

    fn compare_results(&mut self) {
        let Some(contest) = &self.contest else {
            return;
        };
        let (level, ticks) = (contest.level(), contest.level().ticks());
        if self.progress == Progress::Playing && contest.is_over() {
            self.progress = Progress::Finished(level.hash());
            for (wins, score) in self.wins.iter_mut().zip(Scores::of(level).players) {
                *wins += u32::from(score.place == 1);
            }
            log::info!(
                "party: over after {ticks} ticks, hash {:016x}",
                level.hash()
            );
        }
        let trouble = self
            .others()
            .into_iter()
            .find_map(|other| match (&self.progress, other) {
                (Progress::Finished(ours), Progress::Finished(theirs)) => {
                    (*ours != theirs).then_some(Trouble::Desync(ticks))
                }
                // A result that is final stands, whoever leaves.
                (Progress::Finished(_), Progress::Left(_)) => None,
                (_, other) => other.trouble(),
            });
        if let Some(trouble) = trouble {
            self.break_off(trouble);
        }
    }

    fn receive(&mut self) {
        let mail = match &mut self.role {
            Role::Host(host) => {
                let arrivals = host.receive();
                for (machine, name) in arrivals.departures {
                    self.see_off(machine, Trouble::Left(name));
                }
                arrivals.mail
            }
            Role::Guest(guest) => {
                let arrivals = guest.receive(&self.mods).and_then(|arrivals| {
                    if let Some(mods) = &arrivals.mods {
                        (self.venues, self.mods) = (Venue::of_mods(mods)?.into(), mods.clone());
                    }
                    Ok(arrivals)
                });
                match arrivals {
                    Ok(arrivals) => {
                        arrivals
                            .lobby
                            .into_iter()
                            .for_each(|lobby| self.follow(lobby));
                        let current = arrivals
                            .mail
                            .into_iter()
                            .filter(|(round, ..)| *round == self.lobby.round);
                        current.map(|(_, from, message)| (from, message)).collect()
                    }
                    Err(trouble) => {
                        self.role = Role::Parted;
                        return self.see_off(HOST, trouble);
                    }
                }
            }
            Role::Alone | Role::Parted => return,
        };
        if let Some(session) = self
            .contest
            .as_mut()
            .and_then(|contest| contest.session.as_mut())
        {
            mail.iter()
                .for_each(|(from, message)| session.receive(*from, message));
        }
    }

    /// A machine has gone. If it was playing, so has the match.
    fn see_off(&mut self, machine: u8, trouble: Trouble) {
        let was_seated = self
            .lobby
            .plan
            .seats
            .iter()
            .any(|seat| seat.machine == machine);
        if was_seated && self.progress == Progress::Playing {
            self.break_off(trouble);
        } else {
            self.troubles.push(trouble);
        }
    }

    fn follow(&mut self, lobby: Lobby) {
        let is_new = lobby.round != self.lobby.round;
        (self.lobby.round, self.lobby.progress) = (lobby.round, lobby.progress);
        self.adopt(lobby.plan);
        match self.lobby.progress {
            Progress::Playing if is_new => self.begin(),
            Progress::Gathering => (self.contest, self.progress) = (None, Progress::Gathering),
            _ => {}
        }
    }

    fn send(&mut self) {
        let session = self
            .contest
            .as_mut()
            .and_then(|contest| contest.session.as_mut());
        let mail = session
            .map(|session| session.take_mail())
            .unwrap_or_default();
        let (round, progress) = (self.lobby.round, self.progress.clone());
        match &mut self.role {
            Role::Host(host) => {
                self.lobby.progress = progress;
                host.tell(&self.lobby);
                mail.into_iter()
                    .for_each(|(to, message)| host.post(HOST, to, message));
            }
            Role::Guest(guest) => {
                guest.tell(Report {
                    players: self.players.clone(),
                    round,
                    progress,
                });
                mail.into_iter()
                    .for_each(|(to, message)| guest.post(round, to, message));
            }
            Role::Alone | Role::Parted => {}
        }
    }
}
