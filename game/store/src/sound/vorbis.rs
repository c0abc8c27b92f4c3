//! Ogg Vorbis files.

use std::io::Cursor;

use lewton::inside_ogg::OggStreamReader;

use super::{MOST_RATE, Sound};

/// A sound is held whole, and a small file can stand for hours of it.
const MOST_FRAMES: usize = 16 << 20;

pub(super) fn decode(bytes: &[u8]) -> Result<Sound, String> {
    let refused = |why| format!("it is damaged, or holds Opus or FLAC ({why})");
    let mut reader = OggStreamReader::new(Cursor::new(bytes)).map_err(refused)?;
    let rate = reader.ident_hdr.audio_sample_rate;
    if !(1..=MOST_RATE).contains(&rate) {
        return Err(format!("it is at {rate} Hz; the limit is {MOST_RATE} Hz"));
    }
    let mut frames = Vec::new();
    while let Some(channels) = reader.read_dec_packet().map_err(refused)? {
        let left = channels.first().map_or(&[][..], Vec::as_slice);
        let right = channels.get(1).map_or(left, Vec::as_slice);
        let level = |sample: &i16| f32::from(*sample) / 32_768.0;
        frames.extend(left.iter().zip(right).map(|(a, b)| [a, b].map(level)));
        if frames.len() > MOST_FRAMES {
            let seconds = MOST_FRAMES / rate as usize;
            return Err(format!("at {rate} Hz, the limit is {seconds} seconds"));
        }
    }
    Ok(Sound { rate, frames })
}
