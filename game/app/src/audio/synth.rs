//! The synthesiser: every sound is a sum of enveloped tones.
//!
//! A tone starts and ends at silence, so no sum of them clicks.

use std::f32::consts::TAU;

use engine::toml::Data;
use kira::Frame;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};

/// Nothing that the game plays has much above 10 kHz.
pub const SAMPLE_RATE: u32 = 22_050;
/// Seconds over which the last of a tone fades to nothing.
const TAIL: f32 = 0.015;

#[derive(Clone, Copy)]
pub enum Wave {
    Sine,
    /// A sine with soft overtones.
    Reed,
    /// Inharmonic partials that die before the fundamental.
    Bell,
    /// Water: noise that is low-passed at the tone's pitch.
    Noise,
}

/// Times are in seconds and pitches in hertz.
#[derive(Clone, Copy)]
pub struct Tone {
    wave: Wave,
    pitch: [f32; 2],
    start: f32,
    attack: f32,
    length: f32,
    gain: f32,
}

impl Tone {
    pub const fn new(wave: Wave, pitch: f32, length: f32, gain: f32) -> Self {
        Self {
            wave,
            pitch: [pitch; 2],
            start: 0.0,
            attack: 0.004,
            length,
            gain,
        }
    }

    /// One entry of a sound's `tones`. Numbers are brought into range; `None` if one is missing.
    pub fn read(entry: &Data) -> Option<Self> {
        let value = |key| entry.as_table()?.get(key)?.as_value();
        let within = |key, least, most| Some(value(key)?.as_number()?.to_f32().clamp(least, most));
        let wave = match value("wave")?.as_text()? {
            "sine" => Wave::Sine,
            "reed" => Wave::Reed,
            "bell" => Wave::Bell,
            "noise" => Wave::Noise,
            _ => return None,
        };
        let pitch = within("pitch", 20.0, 1e4)?;
        let length = within("length", 0.02, 10.0)?;
        let plain = Self::new(wave, pitch, length, within("gain", 0.0, 1.0)?);
        Some(Self {
            pitch: [pitch, within("to", 20.0, 1e4).unwrap_or(pitch)],
            start: within("at", 0.0, 10.0).unwrap_or(0.0),
            attack: within("attack", plain.attack, 0.8 * length).unwrap_or(plain.attack),
            ..plain
        })
    }

    pub const fn swelling(mut self, attack: f32) -> Self {
        self.attack = attack;
        self
    }

    fn add_to(&self, samples: &mut [f32]) {
        let rate = SAMPLE_RATE as f32;
        let samples = &mut samples[count(self.start)..][..count(self.length)];
        let glide = (self.pitch[1] / self.pitch[0]).powf(1.0 / samples.len() as f32);
        let mut pitch = self.pitch[0];
        let mut phase = 0.0;
        let mut seed = 1_u32;
        let mut low = 0.0;
        let mut lower = 0.0;
        for (index, sample) in samples.iter_mut().enumerate() {
            let time = index as f32 / rate;
            let left = (self.length - time) / (self.length - self.attack);
            let partial = |ratio: f32| (phase * ratio).sin();
            let wave = match self.wave {
                Wave::Sine => partial(1.0),
                Wave::Reed => 0.75 * partial(1.0) + 0.2 * partial(2.0) + 0.1 * partial(3.0),
                Wave::Bell => {
                    let ring = 0.2 * partial(2.76) + 0.1 * partial(4.07);
                    0.7 * partial(1.0) + ring * left.powi(4).min(1.0)
                }
                Wave::Noise => {
                    seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    let pass = 1.0 - (-TAU * pitch / rate).exp();
                    low += pass * (seed as i32 as f32 / i32::MAX as f32 - low);
                    lower += pass * (low - lower);
                    lower / pass.sqrt()
                }
            };
            let fade = ((self.length - time) / TAIL).min(1.0);
            let envelope = (time / self.attack).min(left * left) * fade;
            *sample += wave * envelope * self.gain;
            phase += TAU * pitch / rate;
            pitch *= glide;
        }
    }
}

fn count(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

pub fn render(tones: &[Tone]) -> StaticSoundData {
    let ends = tones.iter().map(|t| count(t.start) + count(t.length));
    let mut samples = vec![0.0; ends.max().unwrap_or(0)];
    tones.iter().for_each(|tone| tone.add_to(&mut samples));
    clip(SAMPLE_RATE, samples.into_iter().map(Frame::from_mono))
}

pub fn clip(sample_rate: u32, frames: impl Iterator<Item = Frame>) -> StaticSoundData {
    StaticSoundData {
        sample_rate,
        frames: frames.collect(),
        settings: StaticSoundSettings::default(),
        slice: None,
    }
}
