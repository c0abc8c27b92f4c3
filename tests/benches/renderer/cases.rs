//! What is drawn in each case, in a window of its own.

use std::time::{Duration, Instant};

use engine::{Cell, Random};
use macroquad::prelude as quad;
use rules::{Colour, Control, Floor, Flow, Grid, Input, Level, Thing};
use scene::sea::{Weather, World};
use scene::stage::Stage;
use stats_alloc::Region;
use store::{Config, Mods, Quality};
use ui::paint::{Painter, Rect, Vec2, vec2};

use crate::{FIRST_FRAME, HEAP, gpu, median, processor_ms};

const WINDOW: Vec2 = vec2(1280.0, 720.0);
const WARM_UP_FRAMES: usize = 3;
const MEASURE_FOR: Duration = Duration::from_millis(1500);
/// The first release's last floor.
pub const LAST_RELEASED: usize = 39;
/// The most fish in one cell that the stage draws each of.
const STACK: usize = 5;

/// `shipped`, the side of a square floor, or a number of fish such as `20-fish`.
fn floor(name: &str) -> Floor {
    match (name.parse(), name.strip_suffix("-fish")) {
        (Ok(side), _) => patches(side),
        (_, Some(count)) => aquarium(count.parse().unwrap()),
        _ => {
            let game = Config::default().open_game().unwrap();
            game.floor(LAST_RELEASED).unwrap()
        }
    }
}

/// Mixed patches, with a fish to every 64 cells.
fn patches(side: i32) -> Floor {
    // Patches are seeded from the middle, so that the camera sees the same at every size.
    let roll = |x: i32, y: i32| Random::new(((x as u64) << 32) ^ u64::from(y as u32)).below(10);
    let middle = Cell::new(side / 2, side / 2);
    let grid = Grid::from_fn(side, side, |cell| {
        match roll(
            (cell.x - middle.x).div_euclid(3),
            (cell.y - middle.y).div_euclid(2),
        ) {
            _ if cell == middle => Colour::White,
            0 => Colour::Stone,
            1..5 => Colour::Black,
            _ => Colour::White,
        }
    });
    let cells = grid.bounds().cells();
    let fish = cells.filter(|cell| cell.x % 8 == 3 && cell.y % 8 == 3);
    with_fish(grid, fish, middle)
}

/// One room that is seen whole, with its fish out of the diver's reach.
fn aquarium(count: usize) -> Floor {
    let grid = Grid::from_fn(32, 18, |cell| match cell.y {
        17 => Colour::Black,
        _ => Colour::White,
    });
    let fish = grid.bounds().cells().flat_map(|cell| [cell; STACK]);
    with_fish(grid, fish.take(count), Cell::new(16, 16))
}

fn with_fish(grid: Grid, fish: impl Iterator<Item = Cell>, start: Cell) -> Floor {
    let mut things: Vec<_> = fish.map(|cell| Thing::new("base:fish", cell)).collect();
    things.push(Thing::new("base:start", start));
    Floor {
        grid,
        things,
        ..Floor::default()
    }
}

/// `how` is a quality, `still` for one frame shown over and over, or `empty`.
pub fn open_window(how: String, floor_name: String) {
    let mut conf = quad::Conf {
        window_width: WINDOW.x as i32,
        window_height: WINDOW.y as i32,
        ..Default::default()
    };
    conf.platform.swap_interval = Some(0);
    macroquad::Window::from_config(conf, async move {
        let quality = match how.as_str() {
            "low" => Quality::Low,
            "medium" | "still" => Quality::Medium,
            "high" => Quality::High,
            "auto" => Quality::Auto,
            _ => return stay_empty().await,
        };
        let mut play = Play::of(&floor_name);
        let mut gpu = gpu::Gpu::new().unwrap();
        let mut governor = gpu::QualityGovernor::new(gpu.best_level().unwrap());
        play.draw();
        time_frames(|seconds| {
            governor.note_frame(seconds);
            let level = governor.level(quality);
            if how == "still" {
                return gpu.draw_still(play.painter.list(), level);
            }
            play.tick();
            play.draw();
            gpu.draw(play.painter.list(), level);
        })
        .await;
    });
}

async fn stay_empty() {
    quad::next_frame().await;
    eprintln!("{FIRST_FRAME}");
    loop {
        quad::next_frame().await;
    }
}

/// Prints the median time from one frame to the next, and the mean processor time, in
/// milliseconds. `draw` is told the seconds that the last frame took.
async fn time_frames(mut draw: impl FnMut(f32)) {
    for _ in 0..WARM_UP_FRAMES {
        draw(0.0);
        quad::next_frame().await;
    }
    let began = Instant::now();
    let used = processor_ms(std::process::id());
    let mut frames: Vec<f64> = Vec::new();
    while began.elapsed() < MEASURE_FOR {
        let frame = Instant::now();
        draw(frames.last().map_or(0.0, |ms| (ms / 1e3) as f32));
        quad::next_frame().await;
        frames.push(frame.elapsed().as_secs_f64() * 1e3);
    }
    let processor = (processor_ms(std::process::id()) - used) / frames.len() as f64;
    println!("[{}, {processor}]", median(frames));
}

/// Of so many frames after the first five seconds, the number in which the stage allocates.
pub fn allocating_frames(floor_name: &str, frames: usize) -> usize {
    let mut play = Play::of(floor_name);
    let allocates = |_: &usize| {
        play.tick();
        let region = Region::new(HEAP);
        play.draw();
        region.change().allocations + region.change().reallocations > 0
    };
    let settling = 5 * engine::TICKS_PER_SECOND as usize;
    let all = (0..settling + frames).filter(allocates);
    all.filter(|frame| *frame >= settling).count()
}

/// The game's own frame, with sea, weather and minimap, and a diver that keeps jumping.
struct Play {
    before: Level,
    level: Level,
    stage: Stage,
    painter: Painter,
}

impl Play {
    fn of(floor_name: &str) -> Self {
        let mods = Mods::default();
        let level = Level::load(&floor(floor_name), &mods.setup()).unwrap();
        let mut stage = Stage::new(&level, 0);
        stage.weather = Weather::of(mods.content().need("base:marine_snow").unwrap()).ok();
        stage.set_world(World::named(mods.content(), "abyss"));
        Self {
            before: level.clone(),
            level,
            stage,
            painter: Painter::default(),
        }
    }

    /// Copying the level is the simulation thread's work, but ticking it is counted here.
    fn tick(&mut self) {
        let input = |level: &Level| match level.ticks() % 40 {
            ..20 => Input::NONE.with(Control::Jump),
            _ => Input::NONE,
        };
        if self.level.ticks() > 0 {
            self.before.tick(&[input(&self.before)]);
        }
        self.level.tick(&[input(&self.level)]);
    }

    fn draw(&mut self) {
        let Self {
            before,
            level,
            stage,
            painter,
        } = self;
        stage.hear(level.cues());
        stage.update(before, level, 0.5, 1.0 / 60.0, Flow::Forward);
        painter.begin(WINDOW, 1.0);
        stage.draw_backdrop(painter, painter.screen());
        let middle = painter.screen().inset_by(40.0, 80.0);
        stage.draw(painter, middle, level, &str::to_owned);
        stage.draw_minimap(painter, Rect::new(1100.0, 10.0, 160.0, 90.0), level);
    }
}
