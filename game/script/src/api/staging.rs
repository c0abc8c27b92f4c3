//! What is only seen and heard: sounds, the music and the camera.

use engine::{Fixed, Point, Text};
use rules::{Play, Shake, Shot};

use super::Functions;
use super::call::{Answer, Call, Reply};
use crate::context::Context;
use crate::fault::ApiError;
use crate::own_files::{self, Asset};

/// More sounds than this on one tick are dropped: nobody could tell them apart.
const MOST_CUES: usize = 256;
const LEAST_ZOOM: Fixed = Fixed::ratio(1, 4);
const MOST_ZOOM: i32 = 8;
const SHAKE_TICKS: i32 = 20;

pub(super) const FUNCTIONS: Functions = &[
    ("sound", |call| {
        let name = call.text("sound")?;
        // A mod's cue may have any name, that of a file too.
        let name = clip(call, &name).unwrap_or(name);
        let at = call.optional(Call::point)?;
        cue(call.play_mut()?, name, at);
        Ok(Reply::Nothing)
    }),
    ("music", |call| {
        let music = match call.optional(|call| call.text("music"))? {
            Some(path) if own_files::is_sound(&path) => Some(clip(call, &path)?),
            theme => theme,
        };
        call.play_mut()?.state.staging_mut().music = music;
        Ok(Reply::Nothing)
    }),
    ("set_camera", set_camera),
    ("shake", |call| {
        let strength = call.number("strength", 0, 2)?;
        let ticks = call.optional(Call::ticks)?.unwrap_or(SHAKE_TICKS);
        let play = call.play_mut()?;
        let first = play.ticks();
        let last = first.saturating_add(ticks as u32);
        let shake = &mut play.state.staging_mut().shake;
        if shake.is_none_or(|stronger| stronger.on(first) <= strength) {
            *shake = Some(Shake {
                strength,
                first,
                last,
            });
        }
        Ok(Reply::Nothing)
    }),
];

/// The id of the sound file at `path`.
fn clip(call: &Call, path: &str) -> Result<Text, ApiError> {
    if let Context::Hook(_, assets) = &call.context
        && let Asset::Sound(clip) = own_files::find(assets, "sound", path)?
    {
        return Ok(clip.id.clone());
    }
    Err(ApiError::script(
        "only a hook that may change the level plays a sound file",
    ))
}

/// A sound with no place comes from the first diver.
pub(super) fn cue(play: &mut Play, name: Text, at: Option<Point>) {
    let listener = play.state.divers().first();
    let at = at.or_else(|| play.position(*listener?));
    if play.cues().len() < MOST_CUES {
        play.cue(name, at.unwrap_or_default(), None);
    }
}

fn set_camera(call: &mut Call) -> Answer {
    let centre = call.optional(Call::point)?;
    let zoom = call.optional(|call| call.number("zoom", 0, MOST_ZOOM))?;
    let zoom = zoom.unwrap_or(Fixed::ONE).max(LEAST_ZOOM);
    call.play_mut()?.state.staging_mut().shot = centre.map(|centre| Shot { centre, zoom });
    Ok(Reply::Nothing)
}
