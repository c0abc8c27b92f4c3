//! An area event beside a scan, and how evenly the scheduler spreads its tasks.

use engine::{
    Area, Behaviour, Callback, Cell, Handle, Method, Point, Reflect, Registry, Shared,
    TICKS_PER_SECOND, World,
};

use crate::{Rival, place, race};

const ENTITIES: usize = 100_000;
const REACHED: usize = 100;
/// In one timed call.
const EVENTS: usize = 10;
const TASKS: usize = 10_000;

#[derive(Clone)]
struct Calls(usize);

impl Shared for Calls {
    type Canvas<'a> = ();
}

/// Stays where it is and is found through the spatial index, as weed is.
#[derive(Clone, Default)]
struct Post;

impl Reflect for Post {}

impl Behaviour<Calls> for Post {
    const METHODS: &[(&str, Method<Calls>)] = &[("hear", |world, _, _| world.state.0 += 1)];
}

fn posts(count: usize) -> (World<Calls>, Vec<Handle>) {
    let mut kinds = Registry::default();
    let kind = kinds.add::<Post>("bench:post");
    let mut loading = World::load(kinds.into(), Calls(0), &[]);
    loading.reserve(kind, count);
    let add = |number| loading.add(kind, place(number)).expect("there is room");
    let entities = (0..count).map(add).collect();
    (loading.finish(), entities)
}

/// Ten cells by ten, in each of ten places in turn.
fn areas() -> impl FnMut() -> [Point; 2] {
    let mut corners = (0..10).map(|at| Cell::new(at * 71 % 300, at * 30)).cycle();
    move || {
        let corner = corners.next().unwrap_or_default();
        [corner.centre(), corner.offset(9, 9).centre()]
    }
}

/// The scans know that the area is a box, which makes them quicker.
fn holds([min, max]: [Point; 2], at: Point) -> bool {
    min.y <= at.y && at.y <= max.y && min.x <= at.x && at.x <= max.x
}

pub fn area_event() {
    let (mut indexed, entities) = posts(ENTITIES);
    indexed.create_event("splash");
    for entity in &entities {
        let subscribed = indexed.subscribe("splash", Callback::method(*entity, "hear"));
        subscribed.expect("the event and the method exist");
    }
    let packed = indexed.all::<Post>();
    let packed = packed.map(|(entity, node, _)| (entity, node.transform.position));
    let packed: Vec<(Handle, Point)> = packed.collect();
    let by_handle = scan("scan of the subscribers", &indexed, move |world, area| {
        let is_in = |it: &Handle| world.position(*it).is_some_and(|at| holds(area, at));
        entities.iter().copied().filter(is_in).collect()
    });
    let side_by_side = scan(
        "scan of a packed copy of positions",
        &indexed,
        move |_, area| {
            let inside = packed.iter().filter(|(_, at)| holds(area, *at));
            inside.map(|(entity, _)| *entity).collect()
        },
    );
    let mut next = areas();
    let event = Rival::new("area event", move || {
        for _ in 0..EVENTS {
            let [min, max] = next();
            let reached = indexed.call_area_event("splash", Area::Box { min, max }, &[]);
            assert_eq!(reached, Ok(REACHED));
        }
    });
    let rivals = vec![event, by_handle, side_by_side];
    race("reaching 100 of 100,000 subscribers", EVENTS, rivals);
}

/// Finds the subscribers with no index, and calls them directly.
fn scan(
    name: &'static str,
    world: &World<Calls>,
    find: impl Fn(&World<Calls>, [Point; 2]) -> Vec<Handle> + 'static,
) -> Rival {
    let mut world = world.clone();
    let mut next = areas();
    Rival::new(name, move || {
        for _ in 0..EVENTS {
            let found = find(&world, next());
            assert_eq!(found.len(), REACHED);
            let hear = |entity| Post::METHODS[0].1(&mut world, entity, &[]);
            found.into_iter().for_each(hear);
        }
    })
}

pub fn spread_of_tasks() {
    let (mut world, entities) = posts(TASKS);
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
