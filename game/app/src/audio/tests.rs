//! What is rendered: each effect by itself, and the whole mix as it leaves kira.

use std::sync::LazyLock;
use std::sync::mpsc::{Sender, channel};

use kira::backend::Renderer;

use super::*;

static MODS: LazyLock<Mods> = LazyLock::new(Mods::default);

/// A sound card that hands its renderer to the test.
struct Tap(Sender<Renderer>);

impl Backend for Tap {
    type Settings = Sender<Renderer>;
    type Error = ();

    fn setup(sender: Self::Settings, _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(sender), synth::SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0.send(renderer).map_err(drop)
    }
}

/// Mono samples of `tenths` tenths of a second, with `each` called before every tenth.
fn listen(tenths: usize, mut each: impl FnMut(&mut Audio<Tap>, usize)) -> Vec<f32> {
    let (sender, renderer) = channel();
    let mut audio = Audio::<Tap>::open(sender).unwrap();
    let mut renderer = renderer.recv().unwrap();
    let tenth = synth::SAMPLE_RATE as usize / 10;
    let mut samples = vec![0.0; tenth * tenths];
    for (index, block) in samples.chunks_mut(tenth).enumerate() {
        each(&mut audio, index);
        renderer.on_start_processing();
        renderer.process(block, 1);
    }
    samples
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, each| each.abs().max(peak))
}

fn largest_step(samples: &[f32]) -> f32 {
    let steps: Vec<f32> = samples.windows(2).map(|two| two[1] - two[0]).collect();
    peak(&steps)
}

fn music(mood: Mood) -> Music {
    Music {
        theme: "base:music_shallows".into(),
        mood,
        ..Music::default()
    }
}

const LOUDEST: Volumes = Volumes {
    music: 1.0,
    effects: 1.0,
};

#[test]
fn every_effect_is_short_audible_unclipped_and_free_of_clicks() {
    for item in MODS.content().all("base:sound") {
        let cue = item.id();
        let sound = effects::render(item, &MODS).unwrap();
        let samples: Vec<f32> = sound.frames.iter().map(|frame| frame.left).collect();
        let seconds = sound.duration().as_secs_f32();
        assert!((0.02..3.0).contains(&seconds), "{cue} lasts {seconds} s");
        assert!((0.02..0.7).contains(&peak(&samples)), "{cue} peaks badly");
        let ends = [samples[0], samples[samples.len() - 1]];
        assert!(peak(&ends) < 0.001, "{cue} starts or ends with a click");
        assert!(largest_step(&samples) < 0.25, "{cue} clicks");
    }
}

#[test]
fn music_sounds_on_through_rapid_shifts_with_no_click() {
    let moods = [Mood::Light, Mood::Dark];
    let samples = listen(60, |audio, tenth| {
        audio.follow(&music(moods[tenth / 5 % 2]), LOUDEST, MODS.content());
    });
    let seconds = samples.chunks(synth::SAMPLE_RATE as usize).skip(1);
    assert!(seconds.map(peak).all(|peak| (0.02..0.6).contains(&peak)));
    assert!(largest_step(&samples) < 0.1);
}

#[test]
fn the_music_differs_with_the_colour_and_a_volume_of_zero_is_silence() {
    let hear = |mood, volumes| {
        listen(15, |audio, _| {
            audio.follow(&music(mood), volumes, MODS.content())
        })
    };
    assert_ne!(hear(Mood::Light, LOUDEST), hear(Mood::Dark, LOUDEST));
    let muted = Volumes {
        music: 0.0,
        ..LOUDEST
    };
    assert_eq!(peak(&hear(Mood::Light, muted)), 0.0);
}

#[test]
fn a_games_own_music_loops_in_place_of_the_theme_until_it_is_stopped() {
    let short = include_bytes!("../../../../tests/fuzz/seeds/sound.ogg");
    let own = Music {
        clip: Some(engine::Clip::new("sound.ogg", short[..].into())),
        ..Music::default()
    };
    let samples = listen(80, |audio, tenth| {
        let music = if tenth < 20 { &own } else { &Music::default() };
        audio.follow(music, LOUDEST, MODS.content());
        while audio.looped.is_decoding() {
            audio.follow(music, LOUDEST, MODS.content());
        }
    });
    let tenths: Vec<_> = samples.chunks(samples.len() / 80).map(peak).collect();
    assert!(tenths[2..20].iter().all(|peak| *peak > 0.1), "{tenths:?}");
    assert!(tenths[79] < 0.001, "{tenths:?}");
}

#[test]
fn a_pile_of_effects_over_the_music_does_not_clip() {
    let samples = listen(20, |audio, _| {
        audio.follow(&music(Mood::Dark), LOUDEST, MODS.content());
        for cue in ["base:shift", "base:fish", "base:gate_open", "base:win"] {
            audio.play(sound_of(MODS.content(), cue).unwrap(), &MODS);
        }
    });
    assert!((0.2..1.0).contains(&peak(&samples)), "{}", peak(&samples));
}

#[test]
fn sound_returns_after_its_device_was_unplugged() {
    let (sender, renderers) = channel();
    let mut speaker = Speaker::<Tap>::new(move || sender.clone());
    let mut now = std::time::Instant::now();
    // The first device is never asked for a sample, as if it had gone.
    let mut devices = Vec::new();
    while devices.len() < 2 || speaker.audio(now).is_none() {
        now += Duration::from_millis(100);
        speaker.audio(now);
        devices.extend(renderers.try_iter());
        std::thread::yield_now();
    }

    let mut block = vec![0.0; synth::SAMPLE_RATE as usize / 10];
    let mut loudest = 0.0_f32;
    for _ in 0..40 {
        now += Duration::from_millis(100);
        let audio = speaker.audio(now).expect("a device that plays is kept");
        audio.follow(&music(Mood::Light), LOUDEST, MODS.content());
        devices[1].on_start_processing();
        devices[1].process(&mut block, 1);
        loudest = loudest.max(peak(&block));
    }
    assert!(loudest > 0.01);
}
