//! The sounds of the content tree: synthesised from their tones, or read from a mod's file.

use engine::Problem;
use engine::content::{Content, ContentTree};
use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use rules::ids;
use store::{Mods, Sound};

use super::synth::{self, Tone};

const MOST_TONES: usize = 32;

/// The sound that answers `cue`, or that `cue` is the id of.
pub fn sound_of<'a>(content: &'a ContentTree, cue: &str) -> Option<Content<'a>> {
    let sounds = content.all(ids::SOUND);
    sounds
        .filter(|sound| sound.id() == cue || sound.text("cue") == Some(cue))
        .last()
}

pub fn render(sound: Content, mods: &Mods) -> Result<StaticSoundData, Problem> {
    if let Some(file) = mods.file(sound, "file") {
        return Ok(of_file(&file.sound()?));
    }
    tones(sound).map(|tones| synth::render(&tones))
}

pub fn of_file(sound: &Sound) -> StaticSoundData {
    let frames = sound.frames.iter();
    synth::clip(
        sound.rate,
        frames.map(|&[left, right]| Frame::new(left, right)),
    )
}

/// Why sounds that have no file would be silent.
pub fn bad_tones(content: &ContentTree) -> impl Iterator<Item = Problem> {
    let sounds = content.all("base:sound");
    let synthesised = sounds.filter(|sound| sound.setting("file").is_none());
    synthesised.filter_map(|sound| tones(sound).err())
}

fn tones(sound: Content) -> Result<Vec<Tone>, Problem> {
    let tones: Option<Vec<Tone>> = sound.list("tones").iter().map(Tone::read).collect();
    match tones {
        Some(tones) if tones.len() <= MOST_TONES => Ok(tones),
        Some(_) => Err(sound.problem("tones", format!("a sound has at most {MOST_TONES} tones"))),
        None => Err(sound.problem(
            "tones",
            "a tone needs a `wave` (sine, reed, bell or noise), a `pitch`, a `length` and a `gain`",
        )),
    }
}
