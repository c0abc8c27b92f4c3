//! A small game to test the framework on. Its one entity type writes each hook into a log, and can
//! be told to act on the world from inside its update.

mod batches;
mod callbacks;
mod life;
mod moments;
mod order;
mod reflection;

use std::sync::Arc;

use crate::{
    Batch, Behaviour, Callback, Cell, Fate, Fixed, FreeFunction, Group, Groups, Handle, Hook, Kind,
    Method, Node, Point, Registry, Removal, Shared, Text, Value, World,
};

type Yard = World<Log>;

#[derive(Clone, Default)]
struct Log(Vec<String>);

impl Shared for Log {
    type Canvas<'a> = Vec<String>;

    const FUNCTIONS: &[(&str, FreeFunction<Self>)] = &[("note", |world, values| {
        world.state.0.push(format!("level {}", joined(values)));
    })];

    fn hook(world: &mut Yard, hook: Hook) {
        world.state.0.push(format!("level {hook:?}"));
    }

    fn render(_: &Yard, canvas: &mut Vec<String>) {
        canvas.push("level".into());
    }
}

fn joined(values: &[Value]) -> String {
    let words: Vec<_> = values.iter().map(Value::to_string).collect();
    words.join(",")
}

crate::reflect! {
    struct Probe {
        /// What the log calls it.
        #[field(Setting)]
        tag: Text = Text::default(),
        /// What its next update does to `other`.
        #[field(Rule)]
        deed: Text = Text::default(),
        #[field(Rule)]
        other: Option<Handle> = None,
        /// How hot it is.
        #[field(Setting, 0..=9)]
        heat: i32 = 3,
        #[field(Cyclic(4))]
        beat: u32 = 0,
        #[field(Bookkeeping)]
        changes: u32 = 0,
    }
}

fn note(world: &mut Yard, me: Handle, what: &str) {
    let (probe, log) = world.with_state::<Probe>(me).unwrap();
    log.0.push(format!("{} {what}", probe.tag));
}

impl Behaviour<Log> for Probe {
    const GROUPS: Groups = Groups::ALL;
    const METHODS: &[(&str, Method<Log>)] = &[
        ("hear", |world, me, values| note(world, me, &joined(values))),
        ("silence", |world, me, values| {
            note(world, me, "silence");
            let hear = Callback::method(values[0].as_entity().unwrap(), "hear");
            world.remove_periodic(hear);
            world.remove_periodic(Callback::method(me, "silence"));
            let _ = world.unsubscribe("bang", hear);
        }),
        ("echo", |world, _, _| {
            world.call_event("bang", &[]).unwrap();
        }),
    ];

    fn init(world: &mut Yard, me: Handle) {
        note(world, me, "init");
    }

    fn update(world: &mut Yard, me: Handle) {
        note(world, me, "update");
        let probe = world.get_mut::<Self>(me).unwrap();
        let other = probe.other.unwrap_or(me);
        match std::mem::take(&mut probe.deed).as_str() {
            "remove" => world.remove(other, Removal::Drop),
            "sleep" => world.set_group(other, Group::Updateable, false),
            "wake" => world.set_group(other, Group::Updateable, true),
            "delay" => world.set_order(other, 9),
            "create" => _ = create(world, "new"),
            _ => {}
        }
    }

    fn changed(world: &mut Yard, me: Handle) {
        world.get_mut::<Self>(me).unwrap().changes += 1;
    }

    fn flush(world: &mut Yard, me: Handle) {
        note(world, me, "flush");
    }

    fn render(world: &Yard, me: Handle, canvas: &mut Vec<String>) {
        canvas.push(world.get::<Self>(me).unwrap().tag.to_string());
    }

    fn shutdown(world: &mut Yard, me: Handle) {
        note(world, me, "shutdown");
    }
}

crate::reflect! {
    struct Drifter {
        #[field(Setting)]
        speed: Fixed = Fixed::ONE,
    }
}

impl Behaviour<Log> for Drifter {
    const GROUPS: Groups = Groups::UPDATEABLE.with(Group::Renderable);
    const BATCHED: bool = true;

    fn advance(batch: Batch<Self>, _: &Log) {
        batch.for_each(|drifter, node| {
            node.transform.position.x += drifter.speed;
            match node.transform.position.cell().x {
                ..=-2 => Fate::Sleep,
                3.. => Fate::Pool,
                _ => Fate::Stay,
            }
        });
    }

    fn render_batch(run: &[Self], nodes: &[Node], _: &Log, canvas: &mut Vec<String>) {
        let row = nodes[0].transform.position.cell().y;
        canvas.push(format!("{} from {row}", run.len()));
    }

    fn shutdown(world: &mut Yard, _: Handle) {
        world.state.0.push("drifter shutdown".into());
    }
}

fn registry() -> Arc<Registry<Log>> {
    let mut kinds = Registry::default();
    let probe = kinds.add::<Probe>("test:probe");
    kinds.add::<Drifter>("test:drifter");
    let gauge = kinds.extend("test:gauge", probe).unwrap();
    let level = crate::FieldType::any_number();
    let level = crate::Field::new("level", level, crate::Role::Setting, "How full it is.");
    kinds.declare(gauge, level, &Value::Int(2)).unwrap();
    kinds.into()
}

fn kind(world: &Yard, name: &str) -> Kind {
    world.registry().require(&format!("test:{name}")).unwrap()
}

fn at(x: i32, y: i32) -> Point {
    Cell::new(x, y).centre()
}

/// Probes in a row from the origin, with an empty log.
fn yard<const N: usize>(tags: [&str; N]) -> (Yard, [Handle; N]) {
    let mut loading = World::load(registry(), Log::default(), &[]);
    let probe = kind(loading.world(), "probe");
    let handles = std::array::from_fn(|place| {
        let entity = loading.add(probe, at(place as i32, 0)).unwrap();
        let tag = Value::text(tags[place]);
        loading.set(entity, "tag", &tag).unwrap();
        entity
    });
    let mut world = loading.finish();
    world.state.0.clear();
    (world, handles)
}

fn create(world: &mut Yard, tag: &str) -> Handle {
    let tagged = |world: &mut Yard, me| world.set_path(me, "tag", &Value::text(tag)).unwrap();
    let probe = kind(world, "probe");
    world.create_with(probe, Point::ZERO, tagged).unwrap()
}

fn plan(world: &mut Yard, doer: Handle, deed: &str, other: Handle) {
    let probe = world.get_mut::<Probe>(doer).unwrap();
    probe.deed = deed.into();
    probe.other = Some(other);
}

/// Empties the log, and gives the lines that hold `word`.
fn heard(world: &mut Yard, word: &str) -> Vec<String> {
    let mut lines = std::mem::take(&mut world.state.0);
    lines.retain(|line| line.contains(word));
    lines
}

fn ticked(world: &mut Yard, ticks: u32, word: &str) -> Vec<String> {
    (0..ticks).for_each(|_| world.tick());
    heard(world, word)
}

fn drawn(world: &Yard) -> Vec<String> {
    let mut canvas = Vec::new();
    world.render(&mut canvas);
    canvas
}
