//! A level under ggrs: what it saves, loads and advances, and one machine's session with the rest.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, GgrsRequest, Message, P2PSession, PlayerType,
    SessionBuilder, SessionState,
};
use rules::{Input, Level, Outcome};

use crate::net::guard::{self, Expected};
use crate::{Plan, Trouble};

/// Ticks by which this machine's own input is held back. It spares most rollbacks on a LAN.
pub(crate) const INPUT_DELAY: usize = 2;
/// The most ticks that are guessed at: two hops of 100 ms, from guest to guest, and some jitter.
const MOST_PREDICTED: usize = 16;
/// Ticks between the hashes that machines compare.
const HASH_INTERVAL: u32 = 30;
/// A machine that is ahead gives back one tick in this many.
const EASE_OFF: u32 = 5;

/// The types that ggrs works with. Its addresses are machines' numbers.
#[derive(Debug)]
pub struct Rollback;

impl ggrs::Config for Rollback {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Level;
    type Address = u8;
}

/// Does as ggrs asks. A save is hashed on every `hash_interval`th tick.
pub fn serve(level: &mut Level, request: GgrsRequest<Rollback>, hash_interval: u32) {
    match request {
        GgrsRequest::SaveGameState { cell, frame } => {
            let hash = (frame.unsigned_abs() % hash_interval == 0).then(|| level.hash().into());
            cell.save(frame, Some(level.clone()), hash);
        }
        GgrsRequest::LoadGameState { cell, .. } => {
            level.clone_from(&cell.data().expect("ggrs loads only what was saved"));
        }
        GgrsRequest::AdvanceFrame { inputs } => {
            let input = |player: usize| inputs.get(player).map_or(Input::NONE, |(input, _)| *input);
            level.tick(&std::array::from_fn::<_, { rules::MOST_DIVERS }, _>(input));
        }
    }
}

/// A session of ggrs's own sync test, which on every tick rolls back `distance` ticks, plays them
/// again and compares hashes.
pub fn sync_test(
    players: usize,
    distance: usize,
) -> Result<ggrs::SyncTestSession<Rollback>, GgrsError> {
    let builder = SessionBuilder::new()
        .with_num_players(players)?
        .with_max_prediction_window(MOST_PREDICTED);
    builder
        .with_check_distance(distance)
        .start_synctest_session()
}

/// What ggrs takes for a socket. The party moves its contents to and from the real one.
#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<Letters>>);

#[derive(Default)]
struct Letters {
    received: Vec<(u8, Message)>,
    to_send: Vec<(u8, Vec<u8>)>,
}

impl Mailbox {
    fn open(&self) -> std::sync::MutexGuard<'_, Letters> {
        self.0
            .lock()
            .expect("nothing panics while it holds the mailbox")
    }
}

impl ggrs::NonBlockingSocket<u8> for Mailbox {
    fn send_to(&mut self, message: &Message, machine: &u8) {
        self.open()
            .to_send
            .extend(guard::encode(message).map(|bytes| (*machine, bytes)));
    }

    fn receive_all_messages(&mut self) -> Vec<(u8, Message)> {
        std::mem::take(&mut self.open().received)
    }
}

pub(crate) struct Session {
    ggrs: P2PSession<Rollback>,
    mailbox: Mailbox,
    /// Each player's machine.
    machines: Vec<u8>,
    /// The last frame for which ggrs was given this machine's inputs.
    supplied: ggrs::Frame,
    /// The last frame that the level has run on every machine's real input. ggrs may know of later
    /// inputs that it has yet to roll back for.
    settled: ggrs::Frame,
    /// Counts down while this machine lets the others catch up.
    easing: u32,
    pub rollbacks: u32,
}

/// Why a session cannot go on.
pub(crate) enum Break {
    Desync(u32),
    /// This machine has stopped taking what it is sent.
    Deaf(u8),
}

impl Session {
    pub fn new(plan: &Plan, me: u8) -> Result<Self, Trouble> {
        let mailbox = Mailbox::default();
        let machines: Vec<_> = plan.seats.iter().map(|seat| seat.machine).collect();
        let start = || {
            let mut builder = SessionBuilder::new()
                .with_num_players(machines.len())?
                .with_input_delay(INPUT_DELAY)
                .with_max_prediction_window(MOST_PREDICTED)
                .with_desync_detection_mode(DesyncDetection::On {
                    interval: HASH_INTERVAL,
                })
                // The party notices silence itself, and ends the match where ggrs would play on.
                .with_disconnect_timeout(Duration::from_secs(3600));
            for (player, &machine) in machines.iter().enumerate() {
                let kind = if machine == me {
                    PlayerType::Local
                } else {
                    PlayerType::Remote(machine)
                };
                builder = builder.add_player(kind, player)?;
            }
            builder.start_p2p_session(mailbox.clone())
        };
        let ggrs = start().map_err(engine::Problem::new)?;
        Ok(Self {
            ggrs,
            mailbox,
            machines,
            supplied: ggrs::NULL_FRAME,
            settled: ggrs::NULL_FRAME,
            easing: 0,
            rollbacks: 0,
        })
    }

    /// Drops whatever ggrs could not safely be shown.
    pub fn receive(&mut self, from: u8, bytes: &[u8]) {
        let expected = Expected {
            players: self.machines.len(),
            senders_players: self
                .machines
                .iter()
                .filter(|machine| **machine == from)
                .count(),
            frame: self.ggrs.current_frame(),
        };
        self.mailbox
            .open()
            .received
            .extend(guard::admit(bytes, expected).map(|message| (from, message)));
    }

    pub fn take_mail(&mut self) -> Vec<(u8, Vec<u8>)> {
        std::mem::take(&mut self.mailbox.open().to_send)
    }

    /// Runs a tick, after any rollback, unless it must wait. Returns whether it ran one.
    ///
    /// `input` is asked once for each of this machine's players and each tick. `previous` becomes
    /// the moment before `level`.
    pub fn advance(
        &mut self,
        level: &mut Level,
        previous: &mut Level,
        mut input: impl FnMut(usize, &Level) -> Input,
    ) -> Result<bool, Break> {
        self.ggrs.poll_remote_clients();
        self.heed_events()?;
        self.easing = self.easing.saturating_sub(1);
        if self.ggrs.current_state() != SessionState::Running || self.easing % EASE_OFF == 1 {
            return Ok(false);
        }
        let frame = self.ggrs.current_frame();
        if std::mem::replace(&mut self.supplied, frame) != frame {
            for player in self.ggrs.local_player_handles() {
                let added = self.ggrs.add_local_input(player, input(player, level));
                added.expect("ggrs has just listed this player as local");
            }
        }
        let requests = self
            .ggrs
            .advance_frame()
            .expect("the session runs, and has every input");
        let last = requests.len();
        let ran = self.ggrs.current_frame() > frame;
        for (number, request) in (1..).zip(requests) {
            if ran && number == last {
                previous.clone_from(level);
            }
            self.rollbacks += u32::from(matches!(request, GgrsRequest::LoadGameState { .. }));
            serve(level, request, HASH_INTERVAL);
        }
        self.settled = self.ggrs.confirmed_frame();
        Ok(ran)
    }

    fn heed_events(&mut self) -> Result<(), Break> {
        for event in self.ggrs.events() {
            match event {
                GgrsEvent::DesyncDetected { frame, .. } => {
                    return Err(Break::Desync(frame.unsigned_abs()));
                }
                GgrsEvent::Disconnected { addr } => return Err(Break::Deaf(addr)),
                GgrsEvent::WaitRecommendation { skip_frames } => {
                    self.easing = skip_frames.min(MOST_PREDICTED as u32) * EASE_OFF;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether the level has ended on inputs that are all known, so that no rollback can undo it.
    pub fn has_settled(&self, level: &Level) -> bool {
        level.outcome() != Outcome::Playing
            && i64::from(level.ticks()) <= i64::from(self.settled) + 1
    }

    /// The longest round trip to another machine, in milliseconds.
    pub fn ping(&self) -> Option<u32> {
        let stats =
            (0..self.machines.len()).filter_map(|player| self.ggrs.network_stats(player).ok());
        stats.filter_map(|stats| stats.ping.try_into().ok()).max()
    }
}
