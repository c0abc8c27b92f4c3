//! The diver on its own: a body, and the terrain that it moves through.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use engine::{CellRect, Point, Reflect, StateKey};
use rules::{Controls, Deeds, Diver, Input, Level, Mover, Terrain};

/// How many ticks ahead lifts are foreseen, and so how long a flight among them can last.
const FORESIGHT: usize = 200;

#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub diver: Diver,
    pub at: Point,
    pub controls: Controls,
    /// Since the flight began.
    pub ticks: u16,
}

impl Body {
    pub fn of(level: &Level) -> Option<Self> {
        let (diver, controls) = (level.diver(0)?, level.world().state.controls(0));
        Some(Self {
            diver: diver.diver,
            at: diver.position,
            controls,
            ticks: 0,
        })
    }

    /// Equal for bodies that will move alike.
    pub fn key(&self) -> u64 {
        let mut key = StateKey::default();
        self.diver.add_to_key(&mut key);
        self.at.add_to_key(&mut key);
        key.add(self.controls.held.holds(rules::Control::Jump).into());
        key.finish()
    }
}

/// Where the lifts will be on each coming tick, if the diver leaves them alone.
pub(crate) struct Forecast {
    movers: Vec<Vec<Mover>>,
    /// The cells that they pass through.
    pub swept: CellRect,
    pub key: u64,
}

impl Forecast {
    pub fn of(level: &Level) -> Option<Rc<Self>> {
        let first = level.terrain().movers().first()?.centre.cell();
        let (mut swept, mut hasher) = (
            CellRect::sized(first, 1, 1),
            rustc_hash::FxHasher::default(),
        );
        let mut level = level.clone();
        let movers: Vec<_> = (0..FORESIGHT)
            .map(|_| {
                level.tick(&[]);
                level.terrain().movers().to_vec()
            })
            .collect();
        for mover in movers.iter().flatten() {
            let corners = [
                mover.centre - mover.half_size,
                mover.centre + mover.half_size,
            ];
            swept = swept
                .including(corners[0].cell())
                .including(corners[1].cell());
            corners.hash(&mut hasher);
        }
        Some(Rc::new(Self {
            movers,
            swept,
            key: hasher.finish(),
        }))
    }

    pub fn bytes(&self) -> usize {
        FORESIGHT * (size_of::<Vec<Mover>>() + self.movers[0].len() * size_of::<Mover>())
    }
}

/// A level with its things taken away.
pub(crate) struct Scene {
    pub terrain: Terrain,
    settings: rules::Settings,
    forecast: Option<Rc<Forecast>>,
}

impl Scene {
    /// With no forecast, lifts are left out.
    pub fn new(level: &Level, forecast: Option<Rc<Forecast>>) -> Self {
        let mut terrain = level.terrain().clone();
        terrain.set_movers(&[]);
        Self {
            terrain,
            settings: level.world().state.settings,
            forecast,
        }
    }

    pub fn has_lifts(&self) -> bool {
        self.forecast.is_some()
    }

    /// One tick. Returns `None` if the body dies, or outlasts the forecast.
    #[inline]
    pub fn step(&mut self, body: &mut Body, input: Input) -> Option<Deeds> {
        if let Some(forecast) = &self.forecast {
            self.terrain
                .set_movers(forecast.movers.get(usize::from(body.ticks))?);
        }
        body.controls = body.controls.then(input);
        body.ticks = body.ticks.checked_add(1)?;
        let mut deeds = Deeds::default();
        body.diver
            .act(&mut body.at, body.controls, &self.terrain, &mut deeds);
        body.diver
            .travel(&mut body.at, body.controls, &self.terrain, &mut deeds);
        (!deeds.are_fatal(self.settings)).then_some(deeds)
    }
}
