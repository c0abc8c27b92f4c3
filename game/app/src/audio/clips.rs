//! A game's own sound files. Music is decoded on another thread, since it may take seconds.

use std::thread::JoinHandle;

use engine::Clip;
use kira::Tween;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::TrackHandle;
use store::Sound;

use super::{CROSSFADE, effects};

/// One that cannot be read is silent.
pub fn decode(clip: &Clip) -> Option<StaticSoundData> {
    let sound = Sound::of_clip(clip).inspect_err(|why| log::warn!("{why}"));
    sound.ok().map(|sound| effects::of_file(&sound))
}

/// The file that is played round and round, if there is one.
#[derive(Default)]
pub struct LoopedClip {
    wanted: Option<Clip>,
    decoding: Option<JoinHandle<Option<StaticSoundData>>>,
    playing: Option<StaticSoundHandle>,
}

impl LoopedClip {
    #[cfg(test)]
    pub fn is_decoding(&self) -> bool {
        self.decoding.is_some()
    }

    pub fn follow(&mut self, wanted: Option<&Clip>, track: &mut TrackHandle) {
        if self.wanted.as_ref() != wanted {
            self.wanted = wanted.cloned();
            let start = |clip: Clip| std::thread::spawn(move || decode(&clip));
            self.decoding = wanted.cloned().map(start);
            if let Some(mut old) = self.playing.take() {
                old.stop(Tween {
                    duration: CROSSFADE,
                    ..Tween::default()
                });
            }
        }
        if let Some(thread) = self.decoding.take_if(|thread| thread.is_finished())
            && let Ok(Some(sound)) = thread.join()
            && sound.num_frames() > 0
        {
            self.playing = track.play(sound.loop_region(..)).ok();
        }
    }
}
