//! The open window's frame: wait, gather events, run the shell, draw, and do what it asks.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use engine::{Button, Key, Problem};
use macroquad::math::vec2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};
use shell::{Shell, Transition};
use store::{Quality, ViewMode};
use ui::input::Event;

use super::clipboard::Clipboard;
use super::input::{InputQueue, position_of};
use super::pace::Pace;
use super::pads::Pads;
use super::system::{Desktop, System};
use super::{PANICKED, ending};
use crate::audio::{Speaker, Volumes, sound_of};
use crate::gpu::{Gpu, Level, QualityGovernor};

/// The window may be dragged to another display at any time.
const DISPLAY_CHECK: Duration = Duration::from_secs(1);

pub struct GameWindow {
    shell: Shell,
    gpu: Gpu,
    quality: QualityGovernor,
    desktop: Desktop,
    input: InputQueue,
    /// On X11 a character comes just before its key, which says what a dead key makes of it.
    typed: Option<char>,
    clipboard: Clipboard,
    pads: Pads,
    speaker: Speaker,
    pace: Pace,
    last_frame: Option<Instant>,
    next_display_check: Instant,
    is_fullscreen: bool,
    has_input_method: bool,
}

impl GameWindow {
    pub fn open(shell: Shell, title: &str) -> Result<Self, Problem> {
        let now = Instant::now();
        let gpu = Gpu::new().map_err(Problem::new)?;
        let window = Self {
            quality: QualityGovernor::new(gpu.best_level().unwrap_or(Level::Low)),
            gpu,
            desktop: Desktop::open(title)?,
            input: InputQueue::default(),
            typed: None,
            clipboard: Clipboard::default(),
            pads: Pads::open(),
            speaker: Speaker::new(Default::default),
            pace: Pace::new(now),
            last_frame: None,
            next_display_check: now,
            is_fullscreen: shell.cx.config.window.fullscreen && Desktop::OPENS_FULLSCREEN,
            has_input_method: true,
            shell,
        };
        #[cfg(unix)]
        ending::listen().map_err(Problem::new)?;
        log::info!("window: open");
        Ok(window)
    }

    /// After a panic in `work`, keeps all that is unsaved and ends the process.
    fn guarded(&mut self, work: fn(&mut Self)) {
        if panic::catch_unwind(AssertUnwindSafe(|| work(self))).is_err() {
            for path in self.shell.rescue() {
                log::error!("your unsaved work is kept in {}", path.display());
            }
            std::process::exit(PANICKED);
        }
    }

    fn frame(&mut self) {
        if self.next_display_check <= Instant::now() {
            self.next_display_check = Instant::now() + DISPLAY_CHECK;
            self.pace.follow_display(self.desktop.refresh_rate());
        }
        let has_input = !self.input.is_empty() || self.clipboard.is_pasting();
        std::thread::sleep(
            self.pace
                .wait(Instant::now(), self.shell.idles(), has_input),
        );

        let now = Instant::now();
        let before = self.last_frame.replace(now);
        let seconds = (now - before.unwrap_or(now)).as_secs_f32();
        if let Some(path) = self.desktop.dropped_file() {
            self.shell.open_dropped(path);
        }
        let events = self.gather_events();
        self.keep_to_what_can_be_drawn();
        self.shell
            .frame(window::screen_size().into(), seconds, &events);
        self.show(seconds);
        self.play_sounds();
        self.carry_out_requests();
        if before.is_none() {
            log::info!("window: first frame");
        }
    }

    /// Where the shaders of the 3D view do not compile, the flat view is all that there is.
    fn keep_to_what_can_be_drawn(&mut self) {
        let cx = &mut self.shell.cx;
        if let Err(why) = self.gpu.best_level()
            && cx.config.view.mode == ViewMode::Diorama
        {
            cx.warn(Problem::new(format!(
                "this GPU cannot draw the 3D view: {why}"
            )));
            cx.set_for_now(|config| config.view.mode = ViewMode::Flat);
        }
    }

    /// `seconds` is how long the last frame took.
    fn show(&mut self, seconds: f32) {
        let list = self.shell.interface.painter.list();
        let wanted = self.shell.cx.config.view.quality;
        let level = self.quality.level(wanted);
        if self.shell.idles() {
            return self.gpu.draw_still(list, level);
        }
        self.gpu.draw(list, level);
        if wanted == Quality::Auto && !list.scenes.is_empty() {
            self.quality.note_frame(seconds);
        }
    }

    fn gather_events(&mut self) -> Vec<Event> {
        self.follow_layout();
        let mut events = Vec::from_iter(self.clipboard.answer());
        if events.is_empty() && !self.clipboard.is_pasting() {
            let layout = self.shell.interface.controls.layout();
            let paste = layout.locate(Button::Key(Key::Char('V')));
            events = self
                .input
                .take(|event| matches!(event, Event::Down(_, key) if *key == paste));
        }
        events.extend(self.pads.take());
        events
    }

    fn follow_layout(&mut self) {
        if let Some(layout) = self.desktop.new_layout() {
            let row: String = "QWERTY".chars().map(|at| layout.label(at)).collect();
            log::info!("keyboard: {row}");
            self.input.push(Event::Layout(layout));
        }
    }

    fn play_sounds(&mut self) {
        let config = &self.shell.cx.config;
        let mods = &self.shell.cx.mods;
        let interface = &mut self.shell.interface;
        let mut cues = std::mem::take(&mut interface.requests.sounds);
        cues.sort();
        cues.dedup();
        let mut clips = std::mem::take(&mut interface.requests.clips);
        clips.sort_by(|a, b| a.id.cmp(&b.id));
        clips.dedup();
        let sounds = cues.iter().filter_map(|cue| sound_of(mods.content(), cue));
        if let Some(audio) = self.speaker.audio(Instant::now()) {
            let share = |percent: u32| (percent * config.audio.master) as f32 / 10_000.0;
            let volumes = Volumes {
                music: share(config.audio.music),
                effects: share(config.audio.effects),
            };
            audio.follow(&interface.requests.music, volumes, mods.content());
            sounds.clone().for_each(|sound| audio.play(sound, mods));
            clips.iter().for_each(|clip| audio.play_clip(clip));
        }
        let strongest = sounds.filter_map(|sound| sound.number("rumble")).max();
        if let Some(strength) = strongest.filter(|_| config.pad.rumble) {
            self.pads
                .rumble(interface.controls.last_device(), strength.to_f32());
        }
    }

    fn carry_out_requests(&mut self) {
        if let Some(path) = self.shell.interface.requests.open.take()
            && let Err(error) = std::path::absolute(&path).and_then(open::that_detached)
        {
            log::info!("script: {error}");
            let cause = self
                .shell
                .interface
                .strings
                .get("editor.scripts.no_program");
            self.shell
                .cx
                .warn(Problem::new(cause).in_file(path.display()));
        }
        let interface = &mut self.shell.interface;
        if let Some(text) = interface.requests.copy.take() {
            self.clipboard.copy(text);
        }
        if std::mem::take(&mut interface.requests.paste) {
            self.clipboard.paste();
        }
        // Outside a text field an input method would take the keys of play.
        if self.has_input_method != interface.controls.is_typing() {
            self.has_input_method = interface.controls.is_typing();
            window::set_ime_enabled(self.has_input_method);
        }
        if self.is_fullscreen != self.shell.cx.config.window.fullscreen {
            self.is_fullscreen = !self.is_fullscreen;
            self.desktop.set_fullscreen(self.is_fullscreen);
        }
    }

    /// The close button. When it is the system that asks, unsaved work is kept with no question.
    fn close(&mut self) {
        let pixels = window::screen_size().into();
        self.shell.frame(pixels, 0.0, &self.input.take(|_| false));
        self.shell.ask_to_quit();
        if ending::is_asked() && !self.shell.has_quit() {
            self.shell.frame(pixels, 0.0, &[]);
            for path in self.shell.rescue() {
                log::warn!("your unsaved work is kept in {}", path.display());
            }
            self.shell.apply(Transition::Quit);
        }
    }

    /// Queues what a press typed, and returns the key's position if it prints.
    fn read_key(&mut self, code: KeyCode, held: KeyMods) -> Option<char> {
        let typed = self.typed.take();
        let report = self.desktop.next_key(typed);
        self.follow_layout();
        let letters = report
            .and_then(|report| report.typed)
            .unwrap_or([typed, None]);
        for letter in letters.into_iter().flatten() {
            self.input.typed(letter, held);
        }
        report.map_or(position_of(code), |report| report.position)
    }
}

impl EventHandler for GameWindow {
    fn files_dropped_event(&mut self) {
        self.guarded(|this| {
            if let Some(path) = window::dropped_file_path(0) {
                this.shell.open_dropped(path);
            }
        });
    }

    fn update(&mut self) {}

    fn draw(&mut self) {
        match ending::is_asked() {
            true => self.guarded(Self::close),
            false => self.guarded(Self::frame),
        }
        if self.shell.has_quit() {
            window::order_quit();
        }
    }

    fn quit_requested_event(&mut self) {
        self.guarded(Self::close);
        if !self.shell.has_quit() {
            window::cancel_quit();
        }
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, _repeat: bool) {
        let position = self.read_key(code, held);
        self.input.key_down(code, position);
    }

    fn key_up_event(&mut self, code: KeyCode, held: KeyMods) {
        let position = self.read_key(code, held);
        self.input.key_up(code, position);
    }

    fn char_event(&mut self, letter: char, held: KeyMods, _repeat: bool) {
        match cfg!(target_os = "linux") {
            true => self.typed = Some(letter),
            false => self.input.typed(letter, held),
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.input.push(Event::Pointer(vec2(x, y)));
    }

    fn mouse_wheel_event(&mut self, _: f32, turn: f32) {
        self.input.push(Event::Wheel(turn / Desktop::WHEEL_NOTCH));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.input.mouse(Event::Down, button);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.input.mouse(Event::Up, button);
    }

    // On a desktop these two report focus.
    fn window_minimized_event(&mut self) {
        if !self.desktop.keeps_focus() {
            self.input.push(Event::Focus(false));
        }
    }

    fn window_restored_event(&mut self) {
        self.input.push(Event::Focus(true));
    }
}
