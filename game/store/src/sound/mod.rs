//! The sounds that mods and games carry, as WAV or Ogg Vorbis.

mod vorbis;
mod wav;

use engine::{Clip, Problem};

use crate::Location;

const MOST_RATE: u32 = 192_000;

#[derive(Debug, PartialEq)]
pub struct Sound {
    /// Frames a second.
    pub rate: u32,
    /// Left and right, from -1 to 1. Further channels are left out.
    pub frames: Vec<[f32; 2]>,
}

impl Sound {
    pub fn of_clip(clip: &Clip) -> Result<Self, Problem> {
        Self::decode(&clip.bytes).map_err(|problem| problem.in_file(&clip.file))
    }

    fn decode(bytes: &[u8]) -> Result<Self, Problem> {
        let (sort, sound) = match bytes.starts_with(b"OggS") {
            true => ("Ogg Vorbis", vorbis::decode(bytes)),
            false => ("WAV", wav::decode(bytes)),
        };
        sound.map_err(|why| Problem::new(format!("not a readable {sort} sound: {why}")))
    }
}

impl Location {
    pub fn sound(&self) -> Result<Sound, Problem> {
        Sound::decode(&self.bytes()?).map_err(|problem| problem.in_file(self))
    }
}
