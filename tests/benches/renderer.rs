//! The renderer beside one `draw_cube` per cell, and the executable beside an empty window.
//!
//! It needs a display, `xdotool` and Linux's `/proc`:
//! `xvfb-run -s "-screen 0 1280x720x24" cargo bench --bench renderer`.
//! macroquad opens one window in a process's life, so each case is this program run again.

#[path = "../../game/app/src/gpu/mod.rs"]
mod gpu;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use engine::{Cell, Control, Direction, Input, Random};
use macroquad::prelude as quad;
use rules::{Colour, Floor, Grid, GridModel, Level, Setup, Thing};
use store::{Config, Home, Mods};
use view::backdrop::Weather;
use view::board::{Board, Camera, Lens, Mode};
use view::paint::{Painter, Rect, Vec2, vec2};
use view::stage::{Flow, Stage};

const WINDOW: Vec2 = vec2(1280.0, 720.0);
const GAME: &str = env!("CARGO_BIN_EXE_shoalshift");
const FIRST_FRAME: &str = "window: first frame";
/// Cases are run in turn this many times, so that a busy spell does not fall on one alone.
const ROUNDS: usize = 5;
const WARM_UP_FRAMES: usize = 3;
const MEASURE_FOR: Duration = Duration::from_millis(1500);
/// What `/proc` counts processor time in.
const CLOCK_TICK_MS: f64 = 10.0;

fn main() {
    let args: Vec<String> = std::env::args().collect();
    match &args[1..] {
        [case, renderer, floor] if case == "--case" => open_window(renderer.clone(), floor.clone()),
        _ => {
            compare_frames();
            compare_processes();
        }
    }
}

fn case(renderer: &str, floor: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--case", renderer, floor]);
    command
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median of each of `N` figures for each case.
fn in_rounds<const CASES: usize, const N: usize>(
    measure: impl Fn(usize) -> [f64; N],
) -> [[f64; N]; CASES] {
    let rounds: Vec<[[f64; N]; CASES]> =
        (0..ROUNDS).map(|_| std::array::from_fn(&measure)).collect();
    std::array::from_fn(|case| {
        std::array::from_fn(|n| median(rounds.iter().map(|round| round[case][n]).collect()))
    })
}

fn compare_frames() {
    let comparisons = [
        (
            "256x256, cells alone: cubes / ours (target: 20 or more)",
            [("cubes", "256"), ("board", "256")],
        ),
        (
            "256x256: cubes / a frame that draws nothing (the most that is possible)",
            [("cubes", "256"), ("nothing", "")],
        ),
        (
            "shipped, all effects: ours / cubes (target: 1.5 or less)",
            [("ours", "shipped"), ("cubes", "shipped")],
        ),
        (
            "all effects: 1024x1024 / 64x64 (target: 1.5 or less)",
            [("ours", "1024"), ("ours", "64")],
        ),
        (
            "shipped, all effects: drawn / kept from the last frame, as when idle",
            [("ours", "shipped"), ("still", "shipped")],
        ),
    ];
    for (title, cases) in comparisons {
        let [a, b] = in_rounds::<2, 2>(|n| {
            let output = case(cases[n].0, cases[n].1).output().unwrap();
            serde_json::from_slice(&output.stdout).expect("is there a display?")
        });
        println!("{title}");
        for (n, clock) in ["elapsed", "processor"].into_iter().enumerate() {
            println!(
                "  {clock:9} {:7.2} / {:6.2} ms a frame = {:.2}",
                a[n],
                b[n],
                a[n] / b[n]
            );
        }
    }
}

fn compare_processes() {
    let home = tempfile::tempdir().unwrap();
    let game = || {
        let mut command = Command::new(GAME);
        let last = (campaign().len() - 1).to_string();
        command
            .args(["--verbose", "--game-level", &last, "--home"])
            .arg(home.path());
        command
    };
    let [ours, empty] = in_rounds::<2, 3>(|n| {
        let (mut child, elapsed) = start(if n == 0 { game() } else { case("empty", "") });
        let processor = processor_ms(child.id());
        std::thread::sleep(Duration::from_secs(1));
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))
            .unwrap();
        stop(&mut child);
        [
            elapsed,
            processor,
            peak.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1000.0,
        ]
    });
    println!("first frame: game / empty window (target: 3 or less)");
    for (n, clock) in ["elapsed", "processor"].into_iter().enumerate() {
        println!(
            "  {clock:9} {:7.0} / {:6.0} ms = {:.2}",
            ours[n],
            empty[n],
            ours[n] / empty[n]
        );
    }
    println!(
        "peak memory: {:.0} - {:.0} = {:.0} MB (target: under 64)",
        ours[2],
        empty[2],
        ours[2] - empty[2]
    );
    println!(
        "executable: {:.1} MB (target: under 20)",
        std::fs::metadata(GAME).unwrap().len() as f64 / 1e6
    );

    let (mut child, _) = start(game());
    for (state, input) in [
        ("playing", ["mousemove", "640", "360"]),
        ("paused", ["key", "--clearmodifiers", "Escape"]),
    ] {
        assert!(
            Command::new("xdotool")
                .args(input)
                .status()
                .unwrap()
                .success()
        );
        std::thread::sleep(Duration::from_secs(3));
        let before = processor_ms(child.id());
        std::thread::sleep(Duration::from_secs(4));
        println!(
            "{state}: {:.1}% of a core",
            (processor_ms(child.id()) - before) / 40.0
        );
    }
    stop(&mut child);
}

/// The running process, and the milliseconds until it had shown a frame.
fn start(mut command: Command) -> (Child, f64) {
    let began = Instant::now();
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(
        lines.any(|line| line.unwrap() == FIRST_FRAME),
        "no frame was drawn"
    );
    (child, began.elapsed().as_secs_f64() * 1e3)
}

fn stop(child: &mut Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

/// User and system time, over all of a process's threads.
fn processor_ms(process: u32) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let times = stat
        .rsplit(')')
        .next()
        .unwrap()
        .split_whitespace()
        .skip(11)
        .take(2);
    times
        .map(|ticks| ticks.parse::<f64>().unwrap() * CLOCK_TICK_MS)
        .sum()
}

fn campaign() -> store::Game {
    let home = tempfile::tempdir().unwrap();
    Config::load(&Home::at(home.path()), None)
        .unwrap()
        .open_game()
        .unwrap()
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

fn open_window(renderer: String, floor_name: String) {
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
    let (began, used, mut frames) = (Instant::now(), processor_ms(std::process::id()), Vec::new());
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
    let (mut stage, mut painter) = (Stage::new(&level, 0), Painter::default());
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
    let (mut gpu, mut painter) = (gpu::Gpu::new().unwrap(), Painter::default());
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
    let (centre, fovy) = (lens.to_floor(WINDOW / 2.0), 0.8_f32);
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
            let at = view::board::centre_of(cell).extend(0.5 + f32::from(colour == Colour::White));
            quad::draw_cube(
                at,
                quad::Vec3::ONE,
                None,
                view::theme::cell(colour).0.into(),
            );
        }
    }
}

/// The game's own frame, with backdrop, weather and minimap, and a diver that keeps jumping.
fn ours(floor: Floor) -> impl FnMut() {
    let mods = Mods::default();
    let mut level = Level::load(&floor, &mods.setup()).unwrap();
    let (mut stage, mut painter) = (Stage::new(&level, 0), Painter::default());
    stage.weather = Weather::of(mods.content().need("base:marine_snow").unwrap()).ok();
    let (mut gpu, mut before) = (gpu::Gpu::new().unwrap(), level.clone());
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
