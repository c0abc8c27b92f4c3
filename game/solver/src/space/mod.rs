//! The situations that a level can get into, and the moves between them, worked out on demand.
//!
//! A situation is an *arrangement*, which is all of a level but where its diver is, and the diver's
//! *place*. Most moves change only the place, and cost no more than a look in a table. The rest are
//! played on the real level, once for each effect that they can have.

mod arrangements;
mod choose;
mod effects;
mod expand;
mod findings;
mod in_flight;
mod places;
mod survey;
mod watch;

use std::sync::Arc;

use engine::{Kind, Point, Problem};
use rules::Level;

pub(crate) use arrangements::{ArrangementId, Arrangements, MoveId};
pub(crate) use findings::Findings;

use crate::flight::{Atlas, Repertoire, Sensors};
use crate::limits::Limits;
use crate::moves::Move;
use crate::{Cost, Happening, Options, Without};
use effects::Effects;
use places::PlaceId;
use survey::Survey;

/// A situation, as two small numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SituationKey {
    pub arrangement: ArrangementId,
    place: PlaceId,
}

impl SituationKey {
    pub const START: Self = Self {
        arrangement: 0,
        place: PlaceId::START,
    };
    /// Where every win ends.
    pub const WON: Self = Self {
        arrangement: ArrangementId::MAX,
        place: PlaceId::START,
    };
}

/// One move, and where it leads.
pub(crate) struct Transition {
    pub to: SituationKey,
    pub by: Move,
    pub cost: Cost,
    /// `None` if there were none, or [`Method::notes_happenings`] is off.
    pub happenings: Option<Arc<[Happening]>>,
}

/// Which moves are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveSet {
    /// Those that are not tight.
    Forgiving,
    /// All, with the tight ones marked.
    Whole,
    /// All, with none marked, which is much less work.
    Unjudged,
}

impl MoveSet {
    fn repertoire(self) -> Repertoire {
        match self {
            Self::Forgiving => Repertoire::Plain,
            Self::Whole | Self::Unjudged => Repertoire::Whole,
        }
    }

    fn has_tight_moves(self) -> bool {
        self != Self::Forgiving
    }
}

/// How situations are told apart and worked out.
#[derive(Clone, Copy)]
pub(crate) struct Method {
    /// A script that counts ticks in a game parameter makes every situation new, so at first they
    /// are left out of the key. A way that is found like that is still real.
    pub keeps_parameters: bool,
    /// Whether a move is taken to do what another with the same imprint did.
    pub predicts: bool,
    pub notes_happenings: bool,
}

/// Says whether reaching a situation, by a move of this cost, would be news.
pub(crate) type Wants<'a> = &'a mut dyn FnMut(SituationKey, Cost) -> bool;

pub(crate) struct Space<'a> {
    pub options: &'a Options,
    pub limits: &'a Limits<'a>,
    pub arrangements: Arrangements,
    pub findings: Findings,
    /// What the last expansion found.
    pub transitions: Vec<Transition>,
    /// The error in a script, if one has failed.
    pub fault: Option<Problem>,
    method: Method,
    may_shift: bool,
    collect: Option<Kind>,
    atlas: Atlas,
    effects: Effects,
    survey: Survey,
    /// The sensors that the flights in hand can reach.
    near: Sensors,
    scratch: Level,
    work: u64,
}

impl<'a> Space<'a> {
    pub fn new(
        start: &Level,
        options: &'a Options,
        limits: &'a Limits,
        method: Method,
    ) -> Result<Self, Problem> {
        let missing = match (start.diver(0), start.gate()) {
            (None, _) => Some("start (base:start)"),
            (_, None) if !start.world().is_scripted() => Some("gate (base:gate)"),
            _ => None,
        };
        if let Some(missing) = missing {
            return Err(Problem::new(format!("the floor has no {missing}")));
        }
        let kinds = start.world().registry();
        let collect = options.collect.as_ref().map(|id| kinds.require(id));
        let collect = collect.transpose()?;
        Ok(Self {
            options,
            limits,
            arrangements: Arrangements::new(start, options.memory),
            findings: Findings::new(start),
            transitions: Vec::new(),
            fault: None,
            method,
            may_shift: !options.without.contains(&Without::Shift),
            collect,
            atlas: Atlas::new(start),
            effects: Effects::default(),
            survey: Survey::new(start, collect),
            near: Sensors::default(),
            scratch: start.clone(),
            work: 0,
        })
    }

    pub fn place(&self, situation: SituationKey) -> Point {
        self.arrangements.places.exact(situation.place)
    }

    /// Whether the diver of a situation is at this point, or as good as.
    fn is_at(&mut self, situation: SituationKey, at: Point) -> bool {
        situation != SituationKey::WON
            && self.arrangements.situation(situation.arrangement, at) == situation
    }

    /// A measure of the time spent that is the same on every machine: about one tick of a body.
    pub fn work(&self) -> u64 {
        self.work + self.atlas.work()
    }

    /// The memory that is bounded, or grows with the terrain and not with the situations.
    pub fn cache_bytes(&self) -> usize {
        self.atlas.bytes() + self.effects.bytes() + self.arrangements.cache_bytes()
    }
}
