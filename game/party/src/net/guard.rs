//! What stands between a packet and ggrs, which trusts its peers.
//!
//! Given a message that it did not write, ggrs 0.13 allocates whatever length the run-length coding
//! claims, indexes past a cut-off run, overflows its queue of 128 inputs, and overflows arithmetic
//! on frames and times. Its `Message` is opaque, so the same bytes are first read into a copy of
//! its layout and checked. The tests hold that copy to the real thing.

use std::time::{SystemTime, UNIX_EPOCH};

use bincode::config::{Config, standard};
use ggrs::{Frame, Message};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::packet::MOST_BYTES;

/// How far past our own frame a peer's may lie: over what an honest one can, under ggrs's queue.
const MOST_FRAMES_AHEAD: Frame = 64;
/// The most inputs that ggrs keeps unacknowledged, and so sends in one message.
const MOST_INPUTS: usize = 129;
/// The size of an `Input` as ggrs writes it.
const INPUT_BYTES: usize = 2;
const LONGEST_ROUND_TRIP_MS: u128 = 10_000;

/// What a sound message must agree with.
#[derive(Clone, Copy)]
pub(crate) struct Expected {
    pub players: usize,
    /// How many of them are on the machine that sent it.
    pub senders_players: usize,
    /// The frame that this machine is on.
    pub frame: Frame,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Mirror {
    pub magic: u16,
    pub body: MirrorBody,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum MirrorBody {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        /// For each player, whether it is disconnected, and its last frame.
        players: Vec<(bool, Frame)>,
        disconnects: bool,
        start: Frame,
        acknowledged: Frame,
        runs: Vec<u8>,
    },
    InputAck(Frame),
    QualityReport {
        advantage: i16,
        sent_at: u128,
    },
    QualityReply {
        sent_at: u128,
    },
    ChecksumReport {
        hash: u128,
        frame: Frame,
    },
    KeepAlive,
}

fn limited() -> impl Config {
    standard().with_limit::<{ 4 * MOST_BYTES }>()
}

pub(crate) fn encode(message: &impl Serialize) -> Option<Vec<u8>> {
    bincode::serde::encode_to_vec(message, limited()).ok()
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (value, length) = bincode::serde::decode_from_slice(bytes, limited()).ok()?;
    (length == bytes.len()).then_some(value)
}

/// The message in `bytes`, if it is one that ggrs could itself have sent.
pub(crate) fn admit(bytes: &[u8], expected: Expected) -> Option<Message> {
    let frames = 0..expected.frame.saturating_add(MOST_FRAMES_AHEAD);
    let is_sound = match decode::<Mirror>(bytes)?.body {
        MirrorBody::Input {
            players,
            disconnects,
            start,
            runs,
            ..
        } => {
            let count = count_inputs(&runs, expected.senders_players * INPUT_BYTES)?;
            // We never play on without a player, so no honest peer speaks of one who has gone.
            let all_there = !disconnects && players.iter().all(|(gone, _)| !gone);
            all_there
                && players.len() == expected.players
                && start >= 0
                && frames.contains(&start.checked_add(count)?)
        }
        MirrorBody::QualityReply { sent_at } => {
            let now = SystemTime::now()
                .duration_since(UNIX_EPOCH)
                .ok()?
                .as_millis();
            now.abs_diff(sent_at) < LONGEST_ROUND_TRIP_MS
        }
        MirrorBody::ChecksumReport { frame, .. } => frames.contains(&frame),
        MirrorBody::SyncRequest(_)
        | MirrorBody::SyncReply(_)
        | MirrorBody::InputAck(_)
        | MirrorBody::QualityReport { .. }
        | MirrorBody::KeepAlive => true,
    };
    is_sound.then(|| decode(bytes))?
}

/// How many ticks of input `runs` holds, if each is `size` bytes after its two of length.
fn count_inputs(runs: &[u8], size: usize) -> Option<Frame> {
    let bytes = expand(runs, MOST_INPUTS * (2 + size))?;
    let length = (size as u16).to_le_bytes();
    let is_whole = |input: &[u8]| input.len() == 2 + size && input.starts_with(&length);
    let mut inputs = bytes.chunks(2 + size);
    let count = inputs.len() as Frame;
    (size > 0 && inputs.all(is_whole)).then_some(count)
}

/// Undoes the coding of the `bitfield-rle` crate, up to `most` bytes.
///
/// Each run begins with a varint. If that is odd, the run is of 0x00 or, with the next bit set, of
/// 0xff; if even, literal bytes follow. The bits above give the length.
fn expand(mut runs: &[u8], most: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while !runs.is_empty() {
        // No run within the limit needs a varint of more than two bytes.
        let (header, rest) = match *runs {
            [low @ ..0x80, ref rest @ ..] => (usize::from(low), rest),
            [low, high @ ..0x80, ref rest @ ..] => {
                (usize::from(low & 0x7f) | usize::from(high) << 7, rest)
            }
            _ => return None,
        };
        let repeats = header & 1 == 1;
        let length = header >> if repeats { 2 } else { 1 };
        if bytes.len() + length > most {
            return None;
        }
        runs = rest;
        if repeats {
            bytes.resize(bytes.len() + length, if header & 2 == 2 { 0xff } else { 0 });
        } else {
            bytes.extend(runs.split_off(..length)?);
        }
    }
    Some(bytes)
}
