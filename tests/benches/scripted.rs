//! What a game in Luau costs: Reef Defence as it is won, and with a thousand raiders on its lane.
//!
//! `cargo bench -p script --bench scripted`. A tick is what the game's clock does: the copy of the
//! level that is drawn from, the tick itself, and any snapshot.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use rules::{Level, Outcome, Run, Setup, TickInput};
use store::{Game, Location};

/// Too tough to die and harmless to the heart, at paces that spread them along the lane.
const CROWD: &str = "for n = 1, 1000 do
    local x, y = level:entity('tide'):position()
    level:create('reef:crab', x, y, { stamina = 5000, vigour = 20, bite = 0, pace = 0.1 + n / 1300 })
end";
const TICKS_TO_SPREAD: usize = 900;
const CROWD_TICKS: usize = 600;
const MOMENTS_RESTORED: usize = 200;

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let began = ThreadTime::now();
    black_box(work());
    began.elapsed()
}

/// The median, the 99th percentile and the most.
fn spread(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let [median, high, most] = [50, 99, 100].map(|rank| times[(times.len() - 1) * rank / 100]);
    format!("{median:.2?}, {high:.2?}, {most:.2?}")
}

fn measure(name: &str, start: Level, inputs: &[TickInput]) -> Run {
    let mut previous = start.clone();
    let mut run = Run::new(start);
    let mut ticks = Vec::new();
    let mut frames = Vec::new();
    let mut entities = 0;
    for input in inputs {
        ticks.push(timed(|| {
            previous.clone_from(run.level());
            run.tick(*input);
        }));
        frames.push(timed(|| run.level().sketch()));
        entities = entities.max(run.level().world().entities().count());
    }
    assert_eq!(run.level().fault(), None);
    let moments = (1..=MOMENTS_RESTORED).map(|n| n * (run.moment() - 1) / MOMENTS_RESTORED);
    let restores = moments.map(|moment| timed(|| run.level_at(moment)));
    let megabytes = run.bytes() as f64 / 1e6;
    println!(
        "{name}: {} ticks, up to {entities} entities, {megabytes:.1} MB",
        run.moment()
    );
    println!("  a tick               {}", spread(ticks));
    println!("  its render hooks     {}", spread(frames));
    println!("  restoring a moment   {}", spread(restores.collect()));
    run
}

fn main() {
    let game = Game::open(Location::asset("games/reef/reef.game")).expect("it reads");
    println!("Each line has the median, the 99th percentile and the most.");
    for index in 1..game.len() {
        let floor = game.floor(index).expect("it reads");
        let start = script::prepare(&Setup::default(), &game, index, &floor).load(&floor);
        let start = start.expect("it loads");
        let file = game.location_of(index).expect("it is there");
        let replay = file.inputs_beside().and_then(|it| it.recording());
        let replay = replay.expect("it reads");
        let inputs: Vec<_> = replay.inputs_for(start.game_controls()).collect();
        let run = measure(&floor.name, start, &inputs);
        assert_eq!(run.level().outcome(), Outcome::Won);

        let mut crowded = run.level_at(run.moment() / 2);
        script::run_line(&mut crowded, CROWD, None).expect("the raiders come");
        (0..TICKS_TO_SPREAD).for_each(|_| crowded.tick(&[]));
        let name = format!("{}, crowded", floor.name);
        let run = measure(&name, crowded, &[TickInput::default(); CROWD_TICKS]);
        assert!(run.level().is_live() && run.level().menu().is_none());
    }
}
