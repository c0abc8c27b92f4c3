//! The window: devices go into the shell, and its draw list and requests come out to the machine.
//!
//! It runs on the event loop beneath macroquad's own. That one has a built-in interface which cannot
//! be turned off, and which empties the clipboard while Ctrl+C is held; and it lets go of the pointer
//! on every frame, so that a drag which leaves the window never ends.

mod clipboard;
pub mod ending;
mod game;
mod input;
mod pace;
mod pads;
pub mod system;
#[cfg(target_os = "linux")]
mod x11;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use engine::Problem;
use engine::draw::Texture;
use macroquad::miniquad::conf::{Conf, Icon, Platform};
use macroquad::miniquad::{self, EventHandler};
use session::Pacing;
use shell::{Launch, Shell};

use game::GameWindow;
use system::{Desktop, System};

const TITLE: &str = "Shoalshift";
const NO_DISPLAY: &str = "cannot open a window: there is no display, or it has no OpenGL. \
    The commands need none: config, check, replay, map, solve and the others that --help lists";
/// The exit code of a Rust program that panics.
const PANICKED: i32 = 101;

/// Until the window is open, a panic is how macroquad reports that there is no display.
static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// Returns when the player quits.
pub fn run(launch: Launch) -> Result<(), Vec<Problem>> {
    let size = launch.config.window;
    let own_game = launch
        .config
        .standalone
        .as_ref()
        .and_then(|it| it.game().ok());
    let title = own_game.as_ref().map_or(TITLE.into(), |game| {
        game.name.replace(char::is_control, " ")
    });
    let shell = Shell::launch(launch, Pacing::RealTime, editor::open)?;
    let conf = Conf {
        window_title: Desktop::first_title(&title),
        window_width: size.width as i32,
        window_height: size.height as i32,
        fullscreen: size.fullscreen && Desktop::OPENS_FULLSCREEN,
        high_dpi: true,
        sample_count: 1,
        icon: icon(own_game.as_ref(), &shell.cx.setup),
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
    let opening = outcome.clone();
    let handler = move || -> Box<dyn EventHandler> {
        IS_OPEN.store(true, Ordering::Relaxed);
        match GameWindow::open(shell, &title) {
            Ok(window) => {
                opening.set(Ok(()));
                Box::new(window)
            }
            Err(problem) => {
                opening.set(Err(problem));
                Box::new(Closing)
            }
        }
    };
    let open = AssertUnwindSafe(|| miniquad::start(conf, handler));
    if panic::catch_unwind(open).is_err() && IS_OPEN.load(Ordering::Relaxed) {
        std::process::exit(PANICKED);
    }
    ending::finish();
    outcome.replace(Ok(())).map_err(|problem| vec![problem])
}

/// What a standalone game's icon is made from: its cover, or else its first floor.
pub fn own_picture(game: &store::Game, setup: &rules::Setup) -> Option<Arc<Texture>> {
    let cover = game.cover_file().and_then(|it| it.ok()?.image().ok());
    cover.or_else(|| Some(scene::picture::of_floor(&game.floor(0).ok()?, setup).into()))
}

fn icon(own_game: Option<&store::Game>, setup: &rules::Setup) -> Option<Icon> {
    let picture = own_game.and_then(|game| own_picture(game, setup));
    let [small, medium, big] = [16, 32, 64].map(|side| match &picture {
        Some(picture) => scene::picture::icon(picture, side),
        None => scene::picture::emblem(side),
    });
    Some(Icon {
        small: small.bytes().try_into().ok()?,
        medium: medium.bytes().try_into().ok()?,
        big: big.bytes().try_into().ok()?,
    })
}

/// Stands in for a game that could not start.
struct Closing;

impl EventHandler for Closing {
    fn update(&mut self) {}

    fn draw(&mut self) {
        miniquad::window::order_quit();
    }
}
