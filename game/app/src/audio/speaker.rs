//! Keeps a sound device open while there is one.
//!
//! kira moves to another device by itself, but gives up for good if there is none at that moment.
//! Its clock then stands still, and that is the sign to start again.

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use kira::DefaultBackend;
use kira::backend::Backend;

use super::Audio;

/// How long the clock may stand still, and how long to wait between tries.
const PATIENCE: Duration = Duration::from_secs(2);

enum Device<B: Backend> {
    /// It is looked for again at this time.
    Missing(Instant),
    /// On another thread, since a sound server may be slow to answer.
    Opening(JoinHandle<Option<Audio<B>>>),
    Open {
        audio: Box<Audio<B>>,
        /// The clock's reading, and when it was first seen.
        last_heard: (kira::clock::ClockTime, Instant),
    },
}

pub struct Speaker<B: Backend = DefaultBackend> {
    settings: Box<dyn Fn() -> B::Settings>,
    device: Device<B>,
    /// What the log last said.
    had_sound: Option<bool>,
}

impl<B: Backend<Settings: Send> + Send + 'static> Speaker<B> {
    pub fn new(settings: impl Fn() -> B::Settings + 'static) -> Self {
        Self {
            settings: Box::new(settings),
            device: Device::Missing(Instant::now()),
            had_sound: None,
        }
    }

    /// The sound, if a device is playing it. Call it on every frame.
    pub fn audio(&mut self, now: Instant) -> Option<&mut Audio<B>> {
        let device = std::mem::replace(&mut self.device, Device::Missing(now));
        self.device = self.advance(device, now);
        match &mut self.device {
            Device::Open { audio, .. } => Some(audio),
            _ => None,
        }
    }

    fn advance(&mut self, device: Device<B>, now: Instant) -> Device<B> {
        match device {
            Device::Missing(next_try) if next_try <= now => {
                let settings = (self.settings)();
                Device::Opening(std::thread::spawn(|| open_quietly(settings)))
            }
            Device::Opening(thread) if thread.is_finished() => {
                let audio = thread.join().ok().flatten();
                if self.had_sound.replace(audio.is_some()) != Some(audio.is_some()) {
                    log::info!("sound: {}", if audio.is_some() { "open" } else { "none" });
                }
                audio.map_or(Device::Missing(now + PATIENCE), |audio| Device::Open {
                    last_heard: (audio.clock.time(), now),
                    audio: Box::new(audio),
                })
            }
            Device::Open { audio, last_heard } if audio.clock.time() != last_heard.0 => {
                Device::Open {
                    last_heard: (audio.clock.time(), now),
                    audio,
                }
            }
            Device::Open { last_heard, .. } if now - last_heard.1 > PATIENCE => {
                Device::Missing(now)
            }
            unchanged => unchanged,
        }
    }
}

fn open_quietly<B: Backend>(settings: B::Settings) -> Option<Audio<B>> {
    // With no card, ALSA would print eight lines to stderr on every try.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    Audio::open(settings)
}
