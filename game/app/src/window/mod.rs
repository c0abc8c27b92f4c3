//! The window: devices go into the shell, and its draw list and requests come out to the machine.

mod events;
mod pace;
mod pads;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use engine::Problem;
use kira::DefaultBackend;
use macroquad::miniquad::conf::{Icon, Platform};
use macroquad::miniquad::window;
use session::Pacing;
use shell::{Launch, Shell};
use ui::input::Event;

use crate::audio::{Audio, Volumes, sound_of};
use crate::gpu::Gpu;
use events::WindowEvents;
use pace::Pace;
use pads::Pads;

const NO_DISPLAY: &str = "cannot open a window: there is no display, or it has no OpenGL. \
    The commands need none: config, check, replay, map, solve and the others that --help lists";
/// The exit code of a Rust program that panics.
const PANICKED: i32 = 101;

/// Until the window is open, a panic is how macroquad reports that there is no display.
static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// Returns when the player quits.
pub fn run(launch: Launch) -> Result<(), Vec<Problem>> {
    let size = launch.config.window;
    let shell = Shell::launch(launch, Pacing::RealTime, editor::open)?;
    let conf = macroquad::window::Conf {
        window_title: "Shoalshift".into(),
        window_width: size.width as i32,
        window_height: size.height as i32,
        fullscreen: size.fullscreen,
        high_dpi: true,
        sample_count: 1,
        icon: icon(),
        platform: Platform {
            // The desktop entry finds the window by this.
            linux_wm_class: "shoalshift",
            ..Default::default()
        },
        ..Default::default()
    };
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        match IS_OPEN.load(Ordering::Relaxed) {
            true => report_panic(panic),
            false => log::info!("window: {panic}"),
        }
    }));
    let outcome = Rc::new(Cell::new(Err(Problem::new(NO_DISPLAY))));
    let ending = outcome.clone();
    let game = async move { ending.set(play(shell).await) };
    let open = AssertUnwindSafe(|| macroquad::Window::from_config(conf, game));
    if panic::catch_unwind(open).is_err() && IS_OPEN.load(Ordering::Relaxed) {
        std::process::exit(PANICKED);
    }
    outcome.replace(Ok(())).map_err(|problem| vec![problem])
}

fn icon() -> Option<Icon> {
    let [small, medium, big] = [16, 32, 64].map(scene::picture::emblem);
    Some(Icon {
        small: small.bytes().try_into().ok()?,
        medium: medium.bytes().try_into().ok()?,
        big: big.bytes().try_into().ok()?,
    })
}

async fn play(shell: Shell) -> Result<(), Problem> {
    IS_OPEN.store(true, Ordering::Relaxed);
    macroquad::input::prevent_quit();
    let mut machine = Machine {
        gpu: Gpu::new().map_err(Problem::new)?,
        events: WindowEvents::subscribe(),
        pads: Pads::open(),
        audio: Audio::<DefaultBackend>::open(Default::default()),
        pace: Pace::default(),
        fullscreen: shell.cx.config.window.fullscreen,
        shell,
    };
    if machine.audio.is_none() {
        log::info!("sound: none");
    }
    log::info!("window: open");
    let first_frame = std::sync::Once::new();
    loop {
        if panic::catch_unwind(AssertUnwindSafe(|| machine.frame())).is_err() {
            for path in machine.shell.rescue() {
                log::error!("your unsaved work is kept in {}", path.display());
            }
            std::process::exit(PANICKED);
        }
        if machine.shell.has_quit() {
            return Ok(());
        }
        macroquad::window::next_frame().await;
        first_frame.call_once(|| log::info!("window: first frame"));
    }
}

struct Machine {
    shell: Shell,
    gpu: Gpu,
    events: WindowEvents,
    pads: Pads,
    audio: Option<Audio>,
    pace: Pace,
    fullscreen: bool,
}

impl Machine {
    fn frame(&mut self) {
        let mut events = self.events.take();
        events.extend(self.pads.take());
        if std::mem::take(&mut self.shell.interface.requests.paste) {
            events.extend(window::clipboard_get().map(Event::Pasted));
        }
        if macroquad::input::is_quit_requested() {
            self.shell.ask_to_quit();
        }
        let seconds = self.pace.begin();
        self.shell
            .frame(window::screen_size().into(), seconds, &events);
        let (list, idles) = (self.shell.interface.painter.list(), self.shell.idles());
        match idles {
            true => self.gpu.draw_still(list),
            false => self.gpu.draw(list),
        }
        self.carry_out_requests();
        self.pace.wait(idles);
    }

    fn carry_out_requests(&mut self) {
        let (config, interface) = (&self.shell.cx.config, &mut self.shell.interface);
        let mods = &self.shell.cx.mods;
        let mut cues = std::mem::take(&mut interface.requests.sounds);
        cues.sort();
        cues.dedup();
        let sounds = cues.iter().filter_map(|cue| sound_of(mods.content(), cue));
        if let Some(audio) = &mut self.audio {
            let share = |percent: u32| (percent * config.audio.master) as f32 / 10_000.0;
            let volumes = Volumes {
                music: share(config.audio.music),
                effects: share(config.audio.effects),
            };
            audio.follow(&interface.requests.music, volumes, mods.content());
            sounds.clone().for_each(|sound| audio.play(sound, mods));
        }
        let strongest = sounds.filter_map(|sound| sound.number("rumble")).max();
        if let Some(strength) = strongest.filter(|_| config.pad.rumble) {
            self.pads
                .rumble(interface.controls.last_device(), strength.to_f32());
        }
        if let Some(text) = interface.requests.copy.take() {
            window::clipboard_set(&text);
        }
        if self.fullscreen != config.window.fullscreen {
            self.fullscreen = config.window.fullscreen;
            window::set_fullscreen(self.fullscreen);
        }
    }
}
