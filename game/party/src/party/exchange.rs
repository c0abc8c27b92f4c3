//! What a party hears from the other machines and tells them, and whether they agree on a match.

use super::{Party, Role};
use crate::net::{Lobby, Progress, Report};
use crate::plan::HOST;
use crate::{Scores, Trouble, Venue};

impl Party {
    /// Whether the match is over, with one hash, here and on every machine that this one hears from.
    pub fn is_agreed(&self) -> bool {
        matches!(self.progress, Progress::Finished(_))
            && self.others().iter().all(|other| *other == self.progress)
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

    pub(super) fn compare_results(&mut self) {
        let Some(contest) = &self.contest else {
            return;
        };
        let level = contest.level();
        let ticks = contest.level().ticks();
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

    pub(super) fn receive(&mut self) {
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
                        self.venues = Venue::of_mods(mods)?.into();
                        self.mods = mods.clone();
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
        self.lobby.round = lobby.round;
        self.lobby.progress = lobby.progress;
        self.adopt(lobby.plan);
        match self.lobby.progress {
            Progress::Playing if is_new => self.begin(),
            Progress::Gathering => (self.contest, self.progress) = (None, Progress::Gathering),
            _ => {}
        }
    }

    pub(super) fn send(&mut self) {
        let session = self
            .contest
            .as_mut()
            .and_then(|contest| contest.session.as_mut());
        let mail = session
            .map(|session| session.take_mail())
            .unwrap_or_default();
        let round = self.lobby.round;
        let progress = self.progress.clone();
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
