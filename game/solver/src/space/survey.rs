//! Which things of an arrangement would notice the diver, and where. It goes by what they
//! subscribe to and declare, not by what they are.

use engine::{Area, Direction, Fixed, Handle, Kind, Point, StateKey};
use rules::{Level, Play, Role, ThingRef, events};

use super::ArrangementId;
use crate::flight::{Atlas, Senses, Sensors, Zone};

/// How one thing notices the diver, wherever it is.
#[derive(Clone, Copy)]
struct Sensor {
    thing: Handle,
    senses: Senses,
    /// It looks at what is in its own cell.
    feels: bool,
    /// It hears of each step that is taken nearby.
    listens: bool,
    /// It hears of each step into the four cells beside it.
    is_wary: bool,
    counts: bool,
    can_follow: bool,
}

pub(super) struct Survey {
    collect: Option<Kind>,
    /// Only scripts can add to this during play.
    all: Vec<Sensor>,
    of: Option<ArrangementId>,
    pub sensors: Sensors,
}

impl Survey {
    pub fn new(level: &Level, collect: Option<Kind>) -> Self {
        Self {
            collect,
            all: sensors(level.world(), collect),
            of: None,
            sensors: Sensors::default(),
        }
    }

    /// Looks over another arrangement, and tells the atlas what matters in it.
    pub fn update(&mut self, arrangement: ArrangementId, level: &Level, atlas: &mut Atlas) {
        if self.of.replace(arrangement) == Some(arrangement) {
            return;
        }
        let world = level.world();
        if world.is_scripted() {
            self.all = sensors(world, self.collect);
        }
        self.sensors.clear();
        self.sensors.has_shoal = level.first_diver().is_some_and(|(it, _)| it.shoal > 0);
        for sensor in &self.all {
            sensor.add_to(&mut self.sensors, world);
        }
        for (cell, senses) in &self.sensors.cells {
            atlas.heed(*cell, *senses);
        }
        for zone in &self.sensors.zones {
            atlas.heed_zone(zone);
        }
    }
}

impl Sensor {
    fn add_to(&self, sensors: &mut Sensors, world: &Play) -> Option<()> {
        let cell = world.cell(self.thing)?;
        let thing = || ThingRef::of_entity(world, self.thing);
        if self.can_follow && thing()?.leader().is_some() {
            return None;
        }
        if self.senses != Senses::default() {
            sensors.add(cell, self.senses);
        }
        if self.feels {
            sensors.add_zone(zone(cell.centre(), Fixed::ZERO, false));
        }
        for way in Direction::ALL.into_iter().filter(|_| self.is_wary) {
            let startles = Senses {
                startles: true,
                ..Senses::default()
            };
            sensors.add(cell.step(way), startles);
        }
        if self.listens {
            for near in Area::square(cell.centre(), events::NEAR).cells().cells() {
                sensors.add_zone(zone(near.centre(), Fixed::ZERO, false));
            }
        }
        if self.counts {
            sensors.add_zone(zone(thing()?.middle(), thing()?.counter()?.reach, true));
        }
        Some(())
    }
}

fn zone(centre: Point, radius: Fixed, needs_shoal: bool) -> Zone {
    let mut id = StateKey::default();
    for length in [centre.x, centre.y, radius] {
        id.add(length.raw() as u64);
    }
    Zone {
        area: Area::Sphere { centre, radius },
        id: id.finish() | 1,
        needs_shoal,
    }
}

fn sensors(world: &Play, collect: Option<Kind>) -> Vec<Sensor> {
    let kinds = world.registry();
    let sensor = |handle: Handle| {
        let thing = ThingRef::of_entity(world, handle)?;
        let kind = thing.kind();
        let hears = |event| world.is_subscribed(event, handle);
        let is_wanted = collect.is_some_and(|wanted| kinds.is_a(kind, wanted));
        // Taking a prize that nobody asked for changes nothing.
        let is_idle = thing.is(Role::Prize) && !world.state.settings.needs_pearls;
        // Nor does waking a thing that has no rule state of its own, such as a sign.
        let own_fields = &kinds.fields(kind)[kinds.fields(Kind::ENTITY).len()..];
        let has_rule_state = own_fields.iter().any(|it| it.role == engine::Role::Rule);
        let is_scripted = kinds.is_scripted(kind);
        let senses = Senses {
            touch: is_wanted || is_scripted || (hears(events::DIVER_ENTERS) && !is_idle),
            shoal: hears(events::SHOAL_ENTERS),
            usable: hears(events::USE),
            startles: false,
        };
        let sensor = Sensor {
            thing: handle,
            senses,
            feels: hears(events::SENSE),
            listens: hears(events::DIVER_NEAR) && (has_rule_state || is_scripted),
            is_wary: hears(events::DIVER_BESIDE),
            // A goal counts too, but nothing comes of that until it is used.
            counts: thing.is(Role::Counter) && !thing.is(Role::Goal),
            can_follow: thing.is(Role::Follower),
        };
        let notices = senses != Senses::default() || sensor.feels || sensor.listens;
        (notices || sensor.counts || sensor.is_wary).then_some(sensor)
    };
    world.entities().filter_map(sensor).collect()
}
