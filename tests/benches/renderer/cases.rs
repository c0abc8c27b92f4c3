//! What is drawn in each case, in a window of its own.

use std::time::{Duration, Instant};

use engine::{Cell, Direction, Random};
use macroquad::prelude as quad;
use rules::{Colour, Control, Floor, Flow, Grid, GridModel, Input, Level, Setup, Thing};
use scene::backdrop::Weather;
use scene::board::{Board, Camera, Lens, Mode};
use scene::stage::Stage;
use store::{Config, Mods};
use ui::paint::{Painter, Rect, Vec2, vec2};

use crate::{FIRST_FRAME, gpu, median, processor_ms};

const WINDOW: Vec2 = vec2(1280.0, 720.0);
const WARM_UP_FRAMES: usize = 3;
const MEASURE_FOR: Duration = Duration::from_millis(1500);

pub fn campaign() -> store::Game {
    Config::default().open_game().unwrap()
}

/// The campaign's last floor, or a square one of mixed patches with a fish to every 64 cells.
fn floor(name: &str) -> Floor {
    let Ok(side) = name.parse::<i32>() else {
        let game = campaign();
        return game.floor(game.len() - 1).unwrap();
    };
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
    let fish = grid
        .bounds()
        .cells()
        .filter(|cell| cell.x % 8 == 3 && cell.y % 8 == 3);
    let mut things: Vec<_> = fish.map(|cell| Thing::new("base:fish", cell)).collect();
    things.push(Thing::new("base:start", middle));
    Floor {
        grid,
        things,
        ..Floor::default()
    }
}

pub fn open_window(renderer: String, floor_name: String) {
    let mut conf = quad::Conf {
        window_width: WINDOW.x as i32,
        window_height: WINDOW.y as i32,
        ..Default::default()
    };
    conf.platform.swap_interval = Some(0);
    macroquad::Window::from_config(conf, async move {
        match renderer.as_str() {
            "cubes" => time_frames(cubes(floor(&floor_name))).await,
            "board" => time_frames(board(floor(&floor_name))).await,
            "nothing" => time_frames(|| {}).await,
            "ours" => time_frames(ours(floor(&floor_name))).await,
            "still" => time_frames(still(floor(&floor_name))).await,
            _ => {
                quad::next_frame().await;
                eprintln!("{FIRST_FRAME}");
                loop {
                    quad::next_frame().await;
                }
            }
        }
    });
}

/// Prints the median time from one frame to the next, and the mean processor time, in milliseconds.
async fn time_frames(mut draw: impl FnMut()) {
    for _ in 0..WARM_UP_FRAMES {
        draw();
        quad::next_frame().await;
    }
    let began = Instant::now();
    let used = processor_ms(std::process::id());
    let mut frames = Vec::new();
    while began.elapsed() < MEASURE_FOR {
        let frame = Instant::now();
        draw();
        quad::next_frame().await;
        frames.push(frame.elapsed().as_secs_f64() * 1e3);
    }
    let processor = (processor_ms(std::process::id()) - used) / frames.len() as f64;
    println!("[{}, {processor}]", median(frames));
}

/// Where the game's own camera would be.
fn lens_on(floor: &Floor) -> Lens {
    let level = Level::load(floor, &Setup::default()).unwrap();
    let mut stage = Stage::new(&level, 0);
    let mut painter = Painter::default();
    draw_stage(&mut stage, &mut painter, &level, &level);
    stage.lens().unwrap()
}

/// The diorama with nothing in it, filling the window as the baseline does.
fn board(floor: Floor) -> impl FnMut() {
    let lens = lens_on(&floor);
    let camera = Camera {
        centre: lens.to_floor(WINDOW / 2.0),
        zoom: lens.zoom(),
    };
    let mut model = GridModel::default();
    model.initialize(floor.grid, Vec::new(), Colour::White, Direction::South);
    let mut board = Board::new(&mut model, Mode::Diorama);
    let mut gpu = gpu::Gpu::new().unwrap();
    let mut painter = Painter::default();
    move || {
        board.update(&mut model, Mode::Diorama, 1.0 / 60.0);
        painter.begin(WINDOW, 1.0);
        let lens = board.lens(&model, painter.screen(), camera);
        board.draw(&mut painter, (&model, &lens), &[], |_, _| {});
        gpu.draw(painter.list());
    }
}

/// The baseline: bare cubes.
fn cubes(floor: Floor) -> impl FnMut() {
    let lens = lens_on(&floor);
    let centre = lens.to_floor(WINDOW / 2.0);
    let fovy = 0.8_f32;
    let distance = WINDOW.y / lens.zoom() / 2.0 / (fovy / 2.0).tan();
    move || {
        quad::clear_background(quad::DARKBLUE);
        quad::set_camera(&quad::Camera3D {
            position: centre.extend(-distance),
            target: centre.extend(0.0),
            up: quad::Vec3::NEG_Y,
            fovy,
            ..Default::default()
        });
        for cell in floor.grid.bounds().cells() {
            let colour = floor.grid.get(cell);
            let at = scene::board::centre_of(cell).extend(0.5 + f32::from(colour == Colour::White));
            quad::draw_cube(
                at,
                quad::Vec3::ONE,
                None,
                scene::colours::cell(colour).0.into(),
            );
        }
    }
}

/// The game's own frame, with backdrop, weather and minimap, and a diver that keeps jumping.
fn ours(floor: Floor) -> impl FnMut() {
    let mods = Mods::default();
    let mut level = Level::load(&floor, &mods.setup()).unwrap();
    let mut stage = Stage::new(&level, 0);
    let mut painter = Painter::default();
    stage.weather = Weather::of(mods.content().need("base:marine_snow").unwrap()).ok();
    let mut gpu = gpu::Gpu::new().unwrap();
    let mut before = level.clone();
    move || {
        // Copying the level is the simulation thread's work, but ticking it is counted here.
        let jump = Input::NONE.with(Control::Jump);
        let input = |level: &Level| {
            if level.ticks() % 40 < 20 {
                jump
            } else {
                Input::NONE
            }
        };
        if level.ticks() > 0 {
            before.tick(&[input(&before)]);
        }
        level.tick(&[input(&level)]);
        draw_stage(&mut stage, &mut painter, &before, &level);
        gpu.draw(painter.list());
    }
}

/// One frame of the game, shown over and over.
fn still(floor: Floor) -> impl FnMut() {
    let level = Level::load(&floor, &Mods::default().setup()).unwrap();
    let mut painter = Painter::default();
    draw_stage(&mut Stage::new(&level, 0), &mut painter, &level, &level);
    let mut gpu = gpu::Gpu::new().unwrap();
    move || gpu.draw_still(painter.list())
}

fn draw_stage(stage: &mut Stage, painter: &mut Painter, before: &Level, level: &Level) {
    stage.hear(level.cues());
    stage.update(before, level, 0.5, 1.0 / 60.0, Flow::Forward);
    painter.begin(WINDOW, 1.0);
    stage.draw_backdrop(painter, painter.screen());
    stage.draw(
        painter,
        painter.screen().inset_by(40.0, 80.0),
        level,
        &str::to_owned,
    );
    stage.draw_minimap(painter, Rect::new(1100.0, 10.0, 160.0, 90.0), level);
}
