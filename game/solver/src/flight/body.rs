//! The diver on its own: a body, and the terrain that it moves through.

use std::hash::{Hash, Hasher};

use engine::{Cell, CellRect, Point, Reflect, StateKey};
use rules::{Colour, Controls, Deeds, Diver, Input, Level, Marks, Mover, Terrain, TerrainView};
use rustc_hash::FxHasher;

use super::nearby::Reads;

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
        let diver = level.diver(0)?;
        Some(Self {
            diver: diver.diver,
            at: diver.position,
            controls: level.world().state.controls(0),
            ticks: 0,
        })
    }

    /// Equal for divers that will move alike from the same place.
    #[inline]
    pub fn diver_key(&self) -> u64 {
        let mut key = StateKey::default();
        self.diver.add_to_key(&mut key);
        key.finish()
    }

    /// Equal for bodies that will move alike.
    #[inline]
    pub fn key(&self) -> u64 {
        let mut key = StateKey::default();
        key.add((self.at.x.raw() as u64) << 32 | u64::from(self.at.y.raw() as u32));
        key.add(self.controls.held.bits().into());
        key.add(self.diver_key());
        key.finish()
    }
}

/// Where the lifts will be on each coming tick, if the diver leaves them alone.
pub(super) struct Forecast {
    movers: Vec<Mover>,
    /// Where each tick's movers begin, and where the last one's end.
    ticks: Vec<usize>,
    /// The cells that they pass through.
    swept: Vec<CellRect>,
}

impl Forecast {
    pub fn of(level: &Level) -> Self {
        let mut level = level.clone();
        let mut forecast = Self {
            movers: Vec::new(),
            ticks: vec![0],
            swept: Vec::new(),
        };
        for _ in 0..FORESIGHT {
            level.tick(&[]);
            let movers = level.terrain().movers();
            for (number, mover) in movers.iter().enumerate() {
                let first = (mover.centre - mover.half_size).cell();
                let last = (mover.centre + mover.half_size).cell();
                match forecast.swept.get_mut(number) {
                    Some(swept) => *swept = swept.including(first).including(last),
                    None => forecast.swept.push(CellRect::between(first, last)),
                }
            }
            forecast.movers.extend(movers);
            forecast.ticks.push(forecast.movers.len());
        }
        forecast
    }

    #[inline]
    fn at(&self, tick: usize) -> Option<&[Mover]> {
        Some(&self.movers[*self.ticks.get(tick)?..*self.ticks.get(tick + 1)?])
    }

    /// One bit for each lift that comes into these cells. The last bit stands for all the rest.
    pub fn lifts_in(&self, cells: CellRect) -> u64 {
        let near = (0..self.swept.len()).filter(|lift| self.swept[*lift].overlaps(cells));
        near.fold(0, |lifts, lift| lifts | 1 << lift.min(63))
    }

    /// Equal for forecasts in which those lifts go alike.
    pub fn key(&self, lifts: u64) -> u64 {
        let mut hasher = FxHasher::default();
        for tick in 0..FORESIGHT {
            for (lift, mover) in self.at(tick).unwrap_or_default().iter().enumerate() {
                if lifts >> lift.min(63) & 1 == 1 {
                    (mover.centre, mover.half_size).hash(&mut hasher);
                }
            }
        }
        hasher.finish()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.movers[..]) + size_of_val(&self.ticks[..])
    }
}

/// A level with its things taken away.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub terrain: &'a Terrain,
    pub has_edited_machine: bool,
    settings: rules::Settings,
    forecast: Option<&'a Forecast>,
    /// If it is there, it notes what the body feels of the terrain.
    pub(super) reads: Option<&'a Reads>,
}

/// A scene on one tick.
#[derive(Clone, Copy)]
pub(super) struct SceneView<'a> {
    terrain: &'a Terrain,
    movers: &'a [Mover],
    reads: Option<&'a Reads>,
}

impl<'a> Scene<'a> {
    /// With the lifts left out.
    pub fn new(level: &'a Level) -> Self {
        Self::among(level, None)
    }

    pub(super) fn among(level: &'a Level, forecast: Option<&'a Forecast>) -> Self {
        Self {
            terrain: level.terrain(),
            has_edited_machine: level.has_edited_machine(),
            settings: level.world().state.settings,
            forecast,
            reads: None,
        }
    }

    #[inline]
    pub fn has_lifts(&self) -> bool {
        self.forecast.is_some()
    }

    /// Whether a lift ever comes into these cells.
    #[inline]
    pub(super) fn has_lifts_in(&self, cells: CellRect) -> bool {
        self.forecast.is_some_and(|it| it.lifts_in(cells) != 0)
    }

    /// As the body's last tick left it.
    #[inline]
    pub(super) fn around(&self, body: &Body) -> SceneView<'a> {
        let tick = usize::from(body.ticks.saturating_sub(1));
        SceneView {
            terrain: self.terrain,
            movers: (self.forecast.and_then(|it| it.at(tick))).unwrap_or_default(),
            reads: self.reads,
        }
    }

    /// One tick. Returns `None` if the body dies, or outlasts the forecast.
    pub fn step(&self, body: &mut Body, input: Input) -> Option<Deeds> {
        if self.has_lifts() && usize::from(body.ticks) >= FORESIGHT {
            self.reads.inspect(|reads| reads.note_everything());
            return None;
        }
        body.controls = body.controls.then(input);
        body.ticks = body.ticks.checked_add(1)?;
        let view = self.around(body);
        let mut deeds = Deeds::default();
        (body.diver).act(&mut body.at, body.controls, view, &mut deeds);
        (body.diver).travel(&mut body.at, body.controls, view, &mut deeds);
        (!deeds.are_fatal(self.settings)).then_some(deeds)
    }
}

impl TerrainView for SceneView<'_> {
    fn colour(&self, cell: Cell) -> Colour {
        self.reads.inspect(|reads| reads.note_everything());
        self.terrain.colour(cell)
    }

    #[inline]
    fn is_solid(&self, cell: Cell, open: Colour) -> bool {
        self.reads.inspect(|reads| reads.note_solidity(cell));
        self.terrain.colour(cell) != open
    }

    #[inline]
    fn marks(&self, cell: Cell) -> Option<&Marks> {
        self.reads.inspect(|reads| reads.note_marks(cell));
        self.terrain.marks(cell)
    }

    #[inline]
    fn movers(&self) -> &[Mover] {
        self.movers
    }

    #[inline]
    fn whole(&self) -> &Terrain {
        self.terrain
    }
}
