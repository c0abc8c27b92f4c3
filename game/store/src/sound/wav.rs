//! WAV files of whole-number or floating-point samples.
//!
//! A WAV file is a list of chunks, of which `fmt ` and `data` matter. Editors put any others before,
//! between and after those two.

use super::{MOST_RATE, Sound};
use crate::location::sort_of_file;

/// A program that writes to a pipe cannot go back to fill in the length, and leaves one as large
/// as this, or 0.
const UNKNOWN_LENGTH: u32 = 0x7fff_0000;

const INTEGERS: u16 = 1;
const FLOATS: u16 = 3;
/// The real encoding is then the start of a longer identifier.
const EXTENSIBLE: u16 = 0xfffe;

pub(super) fn decode(bytes: &[u8]) -> Result<Sound, String> {
    if !bytes.starts_with(b"RIFF") || bytes.get(8..12) != Some(b"WAVE") {
        let sort = sort_of_file(bytes).map(|sort| format!("it is {sort}"));
        return Err(sort.unwrap_or_else(|| "it does not begin as one".into()));
    }
    let format = chunk(&bytes[12..], b"fmt ")?;
    let data = chunk(&bytes[12..], b"data")?;
    let field = |at: usize| {
        let word = format.get(at..).and_then(<[u8]>::first_chunk);
        let word = word.ok_or("its `fmt ` chunk is too short");
        word.map(|word| u16::from_le_bytes(*word))
    };
    let encoding = match field(0)? {
        EXTENSIBLE => field(24)?,
        plain => plain,
    };
    let channels = usize::from(field(2)?);
    let rate = u32::from(field(4)?) | u32::from(field(6)?) << 16;
    if channels == 0 || !(1..=MOST_RATE).contains(&rate) {
        return Err(format!(
            "it has {channels} channels at {rate} Hz; the limit is {MOST_RATE} Hz"
        ));
    }
    // Samples of 20 or 24 bits may lie at the top of a wider slot, so the slot's width counts.
    let width = usize::from(field(12)?) / channels;
    let sample: fn(&[u8]) -> f32 = match (encoding, width) {
        (INTEGERS, 1) => |bytes| f32::from(bytes[0]) / 128.0 - 1.0,
        (INTEGERS, 2..=4) => |bytes| i32::from_le_bytes(widened(bytes)) as f32 / 2f32.powi(31),
        (FLOATS, 4) => |bytes| f32::from_le_bytes(widened(bytes)),
        (FLOATS, 8) => |bytes| f64::from_le_bytes(widened(bytes)) as f32,
        _ => return Err("it is compressed; save it as PCM".into()),
    };
    let frames = data.chunks_exact(width * channels).map(|frame| {
        let sides = [0, 1.min(channels - 1)].map(|side| sample(&frame[side * width..][..width]));
        // One sample that is no number would silence the mixer for good.
        sides.map(|level| if level.is_finite() { level } else { 0.0 })
    });
    Ok(Sound {
        rate,
        frames: frames.collect(),
    })
}

/// Little-endian bytes as the high end of a number of `N` bytes.
fn widened<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut wide = [0; N];
    wide[N - bytes.len()..].copy_from_slice(bytes);
    wide
}

/// The body of the first chunk of that name.
fn chunk<'a>(mut chunks: &'a [u8], wanted: &[u8; 4]) -> Result<&'a [u8], String> {
    let title = String::from_utf8_lossy(wanted);
    while let Some(([name @ .., a, b, c, d], rest)) = chunks.split_first_chunk::<8>() {
        let length = u32::from_le_bytes([*a, *b, *c, *d]);
        let parts = rest.split_at_checked(length as usize);
        if name == wanted {
            return match parts {
                _ if length == 0 || length >= UNKNOWN_LENGTH => Ok(rest),
                Some((body, _)) => Ok(body),
                None => Err(format!("it is cut off in its `{title}` chunk")),
            };
        }
        // A chunk of odd length is followed by a zero, which some programs forget.
        chunks = match parts {
            Some((_, [0, after @ ..])) if length % 2 == 1 => after,
            Some((_, after)) => after,
            None => break,
        };
    }
    Err(format!("it has no `{title}` chunk"))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const SIXTEEN_BITS: &[u8] = &[0, 0x40, 0, 0x80];

    fn part(name: &str, body: &[u8]) -> Vec<u8> {
        [name.as_bytes(), &(body.len() as u32).to_le_bytes(), body].concat()
    }

    fn format(encoding: u16, channels: u16, width: u16) -> Vec<u8> {
        let tag = if width == 3 { EXTENSIBLE } else { encoding };
        let mut fields = vec![tag, channels, 8000, 0, 0, 0, channels * width, width * 8];
        if tag == EXTENSIBLE {
            fields.extend([22, 24, 3, 0, encoding, 0, 0, 0, 0, 0, 0, 0]);
        }
        let bytes: Vec<_> = fields.into_iter().flat_map(u16::to_le_bytes).collect();
        part("fmt ", &bytes)
    }

    fn stereo() -> Vec<u8> {
        format(INTEGERS, 2, 2)
    }

    fn data() -> Vec<u8> {
        part("data", SIXTEEN_BITS)
    }

    fn wav(chunks: &[Vec<u8>]) -> Vec<u8> {
        part("RIFF", &[b"WAVE".as_slice(), &chunks.concat()].concat())
    }

    #[rstest]
    #[case::plain(&[stereo(), data()])]
    #[case::odd_chunk(&[stereo(), part("LIST", b"odd"), vec![0], data()])]
    #[case::odd_chunk_unpadded(&[part("bext", b"odd"), stereo(), data()])]
    #[case::long_fact(&[stereo(), part("fact", &[1; 8]), data()])]
    #[case::data_first(&[data(), stereo()])]
    #[case::tags_after(&[stereo(), data(), part("id3 ", b"a title")])]
    #[case::piped(&[stereo(), b"data\xff\xff\xff\xff".to_vec(), SIXTEEN_BITS.to_vec()])]
    #[case::eight_bits(&[format(INTEGERS, 2, 1), part("data", &[192, 0])])]
    #[case::extensible(&[format(INTEGERS, 2, 3), part("data", &[0, 0, 0x40, 0, 0, 0x80])])]
    #[case::floats(&[format(FLOATS, 2, 4), part("data", [0.5, -1.].map(f32::to_le_bytes).as_flattened())])]
    #[case::doubles(&[format(FLOATS, 2, 8), part("data", [0.5, -1.].map(f64::to_le_bytes).as_flattened())])]
    #[case::surround(&[format(INTEGERS, 3, 2), part("data", &[0, 0x40, 0, 0x80, 9, 9])])]
    fn every_layout_gives_the_same_sound(#[case] chunks: &[Vec<u8>]) {
        let frames = vec![[0.5, -1.0]];
        assert_eq!(decode(&wav(chunks)), Ok(Sound { rate: 8000, frames }));
    }

    #[test]
    fn one_channel_is_heard_on_both_sides() {
        let sound = decode(&wav(&[format(INTEGERS, 1, 2), data()])).unwrap();
        assert_eq!(sound.frames, [[0.5; 2], [-1.0; 2]]);
    }

    #[rstest]
    #[case(b"junk".to_vec(), "does not begin as one")]
    #[case(b"\x89PNG\r\n and so on".to_vec(), "it is a PNG")]
    #[case(wav(&[stereo()]), "no `data` chunk")]
    #[case(wav(&[stereo(), data()[..11].to_vec()]), "cut off")]
    #[case(wav(&[part("fmt ", &[1, 0]), data()]), "too short")]
    #[case(wav(&[format(2, 1, 2), data()]), "save it as PCM")]
    #[case(wav(&[format(INTEGERS, 0, 2), data()]), "0 channels")]
    fn what_cannot_be_played_says_why(#[case] bytes: Vec<u8>, #[case] why: &str) {
        let said = decode(&bytes).unwrap_err();
        assert!(said.contains(why), "{said}");
    }
}
