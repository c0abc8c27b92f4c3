//! An area event beside a scan, and how evenly the scheduler spreads its tasks.

use engine::{Area, Callback, Cell, Handle, Point, TICKS_PER_SECOND};

use crate::ours::{Post, world};
use crate::{ENTITIES, Rival, race};

const REACHED: usize = 100;
const TASKS: usize = 10_000;

/// Ten cells by ten, somewhere else on each call.
fn areas() -> impl FnMut() -> Area {
    let mut corners = (0..300).map(|at| Cell::new(at * 7 % 300, at)).cycle();
    move || {
        let corner = corners.next().unwrap_or_default();
        let (min, max) = (corner.centre(), corner.offset(9, 9).centre());
        Area::Box { min, max }
    }
}

pub fn area_event() {
    let (mut indexed, _, entities) = world::<Post>(ENTITIES);
    indexed.create_event("splash");
    for entity in &entities {
        let subscribed = indexed.subscribe("splash", Callback::method(*entity, "hear"));
        subscribed.expect("the event and the method exist");
    }
    // The scan is the quickest that there could be: positions side by side, and direct calls.
    let mut scanned = indexed.clone();
    let positions = scanned.all::<Post>();
    let positions = positions.map(|(entity, node, _)| (entity, node.transform.position));
    let positions: Vec<(Handle, Point)> = positions.collect();
    let hear = <Post as engine::Behaviour<_>>::METHODS[0].1;

    let (mut next_event, mut next_scan) = (areas(), areas());
    let event = move || {
        let reached = indexed.call_area_event("splash", next_event(), &[]);
        assert_eq!(reached, Ok(REACHED));
    };
    let scan = move || {
        let (area, before) = (next_scan(), scanned.state.0);
        for (entity, _) in positions.iter().filter(|(_, at)| area.contains(*at)) {
            hear(&mut scanned, *entity, &[]);
        }
        assert_eq!(scanned.state.0 - before, REACHED);
    };
    let rivals = vec![Rival::new("area event", event), Rival::new("scan", scan)];
    race("reaching 100 of 100,000 subscribers", 1, rivals);
}

pub fn spread_of_tasks() {
    let (mut world, _, entities) = world::<Post>(TASKS);
    for entity in entities {
        let set = world.set_periodic(Callback::method(entity, "hear"), 1, 0);
        set.expect("the method exists");
    }
    let tick = |_| {
        world.tick();
        world.statistics().tasks_run
    };
    let runs: Vec<_> = (0..10 * TICKS_PER_SECOND).map(tick).collect();
    let mean = runs.iter().sum::<usize>() as f64 / runs.len() as f64;
    let busiest = runs.into_iter().max().unwrap_or_default();
    let ratio = busiest as f64 / mean;
    println!("10,000 tasks at 1 Hz");
    println!("  the busiest tick runs {busiest}, the mean {mean:.1}: {ratio:.3} x");
}
