//! The sounds of the content tree: synthesised from their tones, or read from a mod's WAV file.

use engine::Problem;
use engine::content::{Content, ContentTree};
use hound::{SampleFormat, WavReader};
use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use rules::ids;
use store::Mods;

use super::synth::{self, Tone};

const MOST_TONES: usize = 32;
const MOST_RATE: u32 = 192_000;

/// The sound that answers `cue`, or that `cue` is the id of.
pub fn sound_of<'a>(content: &'a ContentTree, cue: &str) -> Option<Content<'a>> {
    let sounds = content.all(ids::SOUND);
    sounds
        .filter(|sound| sound.id() == cue || sound.text("cue") == Some(cue))
        .last()
}

pub fn render(sound: Content, mods: &Mods) -> Result<StaticSoundData, Problem> {
    if let Some(file) = mods.file(sound, "file") {
        return read_wav(&file.bytes()?).map_err(|why| Problem::new(why).in_file(&file));
    }
    let tones: Option<Vec<Tone>> = sound.list("tones").iter().map(Tone::read).collect();
    match tones {
        Some(tones) if tones.len() <= MOST_TONES => Ok(synth::render(&tones)),
        Some(_) => Err(sound.problem("tones", format!("a sound has at most {MOST_TONES} tones"))),
        None => Err(sound.problem(
            "tones",
            "a tone needs a `wave` (sine, reed, bell or noise), a `pitch`, a `length` and a `gain`",
        )),
    }
}

fn read_wav(bytes: &[u8]) -> hound::Result<StaticSoundData> {
    let mut reader = WavReader::new(bytes)?;
    let spec = reader.spec();
    if !(1..=MOST_RATE).contains(&spec.sample_rate) {
        return Err(hound::Error::Unsupported);
    }
    let full_scale = (f32::from(spec.bits_per_sample) - 1.0).exp2();
    let scaled = |sample: hound::Result<i32>| Ok(sample? as f32 / full_scale);
    let samples: Vec<f32> = match spec.sample_format {
        SampleFormat::Float => reader.samples().collect::<hound::Result<_>>()?,
        SampleFormat::Int => reader.samples().map(scaled).collect::<hound::Result<_>>()?,
    };
    let frames = samples.chunks_exact(spec.channels.into());
    let frames = frames.map(|frame| Frame::new(frame[0], *frame.get(1).unwrap_or(&frame[0])));
    Ok(synth::clip(spec.sample_rate, frames))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wav_file_is_read_whole_and_a_cut_one_is_refused() {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: 8000,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let mut bytes = std::io::Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
        for sample in [16_384_i16, i16::MIN] {
            writer.write_sample(sample).unwrap();
        }
        writer.finalize().unwrap();
        let bytes = bytes.into_inner();
        assert_eq!(*read_wav(&bytes).unwrap().frames, [Frame::new(0.5, -1.0)]);
        assert!(read_wav(&bytes[..bytes.len() - 1]).is_err());
    }
}
