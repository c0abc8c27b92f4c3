//! Sound, through kira: effects on cue, and music scheduled a bar ahead on kira's own clock.
//!
//! Nothing here can stop the game. With no sound card, or too many sounds at once, it is silent.

mod clips;
mod effects;
mod music;
mod speaker;
mod synth;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use engine::content::{Content, ContentTree};
use engine::{Clip, Text};
use kira::backend::Backend;
use kira::clock::{ClockHandle, ClockSpeed, ClockTime};
use kira::effect::compressor::CompressorBuilder;
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::effect::reverb::ReverbBuilder;
use kira::sound::static_sound::StaticSoundData;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{
    AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Easing, Semitones, Tween,
};
use store::Mods;
use ui::{Mood, Music};

use clips::LoopedClip;
pub use effects::{bad_tones, sound_of};
use music::{Instrument, STEPS, Theme};
pub use speaker::Speaker;

const CROSSFADE: Duration = Duration::from_millis(450);
/// The music's low-pass cut-off in hertz, in play and behind a menu or a rewind.
const OPEN: f64 = 9000.0;
const MUFFLED: f64 = 600.0;
/// How many steps before its start a bar is handed to kira, so that a slow frame drops no note.
const LOOK_AHEAD: u64 = 2;

/// Loudness from 0 to 1, with the master volume already applied.
#[derive(Clone, Copy, PartialEq)]
pub struct Volumes {
    pub music: f32,
    pub effects: f32,
}

pub struct Audio<B: Backend = DefaultBackend> {
    /// Dropping it ends all sound.
    _manager: AudioManager<B>,
    effects: TrackHandle,
    music: TrackHandle,
    /// By [`Mood`].
    parts: [TrackHandle; 2],
    looped: LoopedClip,
    filter: FilterHandle,
    clock: ClockHandle,
    /// The content that `rendered` was made from.
    content: Arc<ContentTree>,
    rendered: HashMap<Text, Option<StaticSoundData>>,
    instruments: HashMap<Instrument, StaticSoundData>,
    playing: Option<(Music, Volumes)>,
    /// The next bar to schedule, counted from the theme's start, and its step on the clock.
    bar: u64,
    bar_step: u64,
}

impl<B: Backend> Audio<B> {
    pub fn open(backend_settings: B::Settings) -> Option<Self> {
        let limiter = CompressorBuilder::new().threshold(-9.0).ratio(12.0);
        let limiter = limiter.attack_duration(Duration::from_millis(1));
        let settings = AudioManagerSettings {
            capacities: kira::Capacities::default(),
            main_track_builder: MainTrackBuilder::new().with_effect(limiter),
            internal_buffer_size: 128,
            backend_settings,
        };
        let mut manager = AudioManager::<B>::new(settings).ok()?;
        let room = |mix: f32| ReverbBuilder::new().feedback(0.8).damping(0.5).mix(mix);
        let effects = TrackBuilder::new().with_effect(room(0.03));
        let mut music = TrackBuilder::new().with_effect(room(0.2));
        let filter = music.add_effect(FilterBuilder::new().cutoff(OPEN));
        let mut music = manager.add_sub_track(music).ok()?;
        let mut part = || music.add_sub_track(TrackBuilder::new().volume(Decibels::SILENCE));
        let parts = [part().ok()?, part().ok()?];
        let mut clock = manager.add_clock(ClockSpeed::TicksPerSecond(2.0)).ok()?;
        clock.start();
        Some(Self {
            effects: manager.add_sub_track(effects).ok()?,
            _manager: manager,
            music,
            parts,
            looped: LoopedClip::default(),
            filter,
            clock,
            content: Arc::default(),
            rendered: HashMap::new(),
            instruments: HashMap::new(),
            playing: None,
            bar: 0,
            bar_step: 0,
        })
    }

    pub fn play(&mut self, sound: Content, mods: &Mods) {
        if !Arc::ptr_eq(&self.content, mods.content()) {
            self.content = mods.content().clone();
            self.rendered.clear();
        }
        let render = || {
            effects::render(sound, mods)
                .inspect_err(|why| log::warn!("{why}"))
                .ok()
        };
        if let Some(sound) = self
            .rendered
            .entry(sound.id().clone())
            .or_insert_with(render)
        {
            let _ = self.effects.play(sound.clone());
        }
    }

    pub fn play_clip(&mut self, clip: &Clip) {
        let known = self.rendered.entry(clip.id.clone());
        if let Some(sound) = known.or_insert_with(|| clips::decode(clip)) {
            let _ = self.effects.play(sound.clone());
        }
    }

    /// Keeps the music going. Call it on every frame.
    pub fn follow(&mut self, music: &Music, volumes: Volumes, content: &ContentTree) {
        self.looped.follow(music.clip.as_ref(), &mut self.music);
        let theme = content.find(&music.theme).map(Theme::of);
        let wanted = Some((music.clone(), volumes));
        if self.playing != wanted {
            let before = std::mem::replace(&mut self.playing, wanted);
            if before.is_none_or(|(before, _)| before.theme != music.theme) {
                self.bar = 0;
            }
            self.mix(music, volumes, theme.as_ref());
        }
        let now = self.clock.time().ticks;
        if let Some(theme) = theme
            && now + LOOK_AHEAD >= self.bar_step
            && volumes.music > 0.0
        {
            self.bar_step = self.bar_step.max(now + 1);
            self.schedule_bar(&theme);
        }
    }

    fn mix(&mut self, music: &Music, volumes: Volumes, theme: Option<&Theme>) {
        let over = |duration, easing| Tween {
            duration,
            easing,
            ..Tween::default()
        };
        // Decibels are logarithmic: a straight crossfade would dip in the middle.
        let rise = Easing::OutPowi(4);
        let fall = Easing::InPowi(3);
        for (mood, part) in [Mood::Light, Mood::Dark].into_iter().zip(&mut self.parts) {
            match mood == music.mood && theme.is_some() {
                true => part.set_volume(Decibels::IDENTITY, over(CROSSFADE, rise)),
                false => part.set_volume(Decibels::SILENCE, over(CROSSFADE, fall)),
            }
        }
        let cutoff = if music.muffled { MUFFLED } else { OPEN };
        let quickly = Tween::default();
        self.filter.set_cutoff(cutoff, over(CROSSFADE, rise));
        self.music.set_volume(decibels(volumes.music), quickly);
        self.effects.set_volume(decibels(volumes.effects), quickly);
        if let Some(theme) = theme {
            let speed = ClockSpeed::TicksPerMinute(theme.steps_per_minute);
            self.clock.set_speed(speed, quickly);
        }
    }

    fn schedule_bar(&mut self, theme: &Theme) {
        for note in theme.bar(self.bar) {
            let instrument = self.instruments.entry(note.instrument);
            let sound = instrument.or_insert_with(|| synth::render(&note.instrument.tones()));
            let time = ClockTime::from_ticks_u64(self.clock.id(), self.bar_step + note.step);
            let sound = sound.playback_rate(Semitones(note.semitones.into()));
            let _ = self.parts[note.mood as usize].play(sound.start_time(time));
        }
        self.bar += 1;
        self.bar_step += STEPS;
    }
}

fn decibels(loudness: f32) -> Decibels {
    Decibels((30.0 * loudness.log10()).max(Decibels::SILENCE.0))
}
