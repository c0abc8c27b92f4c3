//! The stage's world, and which of its entities stands for which of the level's.
//!
//! Only what is near the camera has a stand-in. The rest go back to the pool.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::{Cue, Handle, Kind, Point, Registry, Removal, World};
use rules::Level;
use ui::paint::Vec2;

use super::camera::FollowCamera;
use super::diver::DiverFigure;
use super::effects;
use super::particle::{self, Particle};
use super::reading::{BetweenTicks, FishCensus};
use super::state::StageState;
use super::swimmer::Swimmer;
use super::thing::ThingAnimation;
use super::weed::{Weed, beds};
use crate::figure::Figure;
use crate::looks::DrawnThing;

/// One stage entity for each of some level entities.
struct StandIns {
    kind: Kind,
    /// By level entity, with whether it has been asked for on this frame.
    known: BTreeMap<Handle, (Handle, bool)>,
}

impl StandIns {
    fn of(kind: Kind) -> Self {
        Self {
            kind,
            known: BTreeMap::new(),
        }
    }

    fn summon<'w, T: 'static>(
        &mut self,
        world: &'w mut World<StageState>,
        entity: Handle,
    ) -> Option<&'w mut T> {
        let stand_in = match self.known.get(&entity) {
            Some(&(stand_in, _)) => stand_in,
            None => world.create(self.kind, Point::ZERO).ok()?,
        };
        self.known.insert(entity, (stand_in, true));
        world.get_mut(stand_in)
    }

    fn of_source<'w, T: 'static>(
        &self,
        world: &'w mut World<StageState>,
        cue: &Cue,
    ) -> Option<&'w mut T> {
        world.get_mut(self.known.get(&cue.source?)?.0)
    }

    /// Pools those that were not summoned, unless they ask to linger.
    fn dismiss(
        &mut self,
        world: &mut World<StageState>,
        lingers: impl Fn(&mut World<StageState>, Handle) -> bool,
    ) {
        self.known.retain(|_, (stand_in, summoned)| {
            let stays = std::mem::take(summoned) || lingers(world, *stand_in);
            if !stays {
                world.remove(*stand_in, Removal::Pool);
            }
            stays
        });
    }
}

pub(super) struct StageEntities {
    pub world: World<StageState>,
    figures: Vec<Handle>,
    things: StandIns,
    swimmers: StandIns,
    pub census: FishCensus,
}

impl StageEntities {
    pub fn new(level: &Level, state: StageState) -> Self {
        let mut kinds = Registry::default();
        let figure = kinds.add::<DiverFigure>("stage:diver");
        let follower = kinds.add::<FollowCamera>("stage:camera");
        let weed = kinds.add::<Weed>("stage:weed");
        let things = StandIns::of(kinds.add::<ThingAnimation>("stage:thing"));
        let swimmers = StandIns::of(kinds.add::<Swimmer>("stage:swimmer"));
        kinds.add::<Particle>(particle::KIND);

        let mut loading = World::load(Arc::new(kinds), state, &[]);
        let mut add = |kind, at| {
            loading
                .add(kind, at)
                .expect("a stage is far below the limit")
        };
        add(follower, Point::ZERO);
        let figures: Vec<_> = level
            .divers()
            .map(|diver| add(figure, diver.position))
            .collect();
        let tufts: Vec<_> = beds(level.terrain().grid())
            .map(|(cell, colour)| (add(weed, cell.centre()), colour))
            .collect();
        let mut world = loading.finish();
        for (number, &entity) in figures.iter().enumerate() {
            if let Some(figure) = world.get_mut::<DiverFigure>(entity) {
                figure.number = number;
            }
        }
        for (entity, colour) in tufts {
            if let Some(tuft) = world.get_mut::<Weed>(entity) {
                tuft.colour = colour;
            }
        }
        Self {
            world,
            figures,
            things,
            swimmers,
            census: FishCensus::default(),
        }
    }

    pub fn dress(&mut self, player: usize, figure: Figure) {
        let entity = self.figures.get(player);
        if let Some(diver) = entity.and_then(|&entity| self.world.get_mut::<DiverFigure>(entity)) {
            diver.figure = figure;
        }
    }

    /// Where each fish is seen.
    pub fn fish(&self) -> impl Iterator<Item = Vec2> {
        self.world.all::<Swimmer>().map(|(.., fish)| fish.at)
    }

    pub fn follower(&self) -> &FollowCamera {
        let camera = self.world.all().next();
        camera
            .map(|(_, _, follower)| follower)
            .expect("the camera is never removed")
    }

    pub fn animation(&self, thing: &DrawnThing) -> Option<&ThingAnimation> {
        self.world.get(self.things.known.get(&thing.entity()?)?.0)
    }

    pub fn hear(&mut self, cue: &Cue) {
        effects::play(&mut self.world, cue);
        if let Some(animation) = self
            .things
            .of_source::<ThingAnimation>(&mut self.world, cue)
        {
            animation.hear(cue);
        }
        // A fish is eaten only once whatever is after it has swum there.
        let is_chased = cue.name == rules::cues::trace::EATEN && self.is_acting_out();
        if let Some(swimmer) = self.swimmers.of_source::<Swimmer>(&mut self.world, cue) {
            swimmer.hear(cue, is_chased);
        }
    }

    /// Whether anything is still swimming a way that the rules took in an instant.
    pub fn is_acting_out(&self) -> bool {
        let mut animations = self.world.all::<ThingAnimation>();
        animations.any(|(.., animation)| animation.is_swimming())
    }

    /// Gives each thing a stand-in, and tells it what the level now says.
    pub fn mirror(&mut self, moment: &BetweenTicks, things: &[DrawnThing]) {
        let world = &mut self.world;
        for thing in things.iter().filter(|thing| !thing.is_fish()) {
            if let Some(entity) = thing.entity()
                && let Some(animation) = self.things.summon::<ThingAnimation>(world, entity)
            {
                animation.aim(thing, moment.lag(entity));
            }
        }
        self.things.dismiss(world, |_, _| false);
        for &(entity, reading) in self.census.take(things, moment.level) {
            if let Some(swimmer) = self.swimmers.summon::<Swimmer>(world, entity) {
                swimmer.reading = Some(reading);
                let play = moment.level.world();
                swimmer.art = play
                    .look(entity)
                    .and_then(|kind| play.registry().art(kind))
                    .cloned();
            }
        }
        self.swimmers.dismiss(world, |world, entity| {
            world.get_mut::<Swimmer>(entity).is_some_and(|swimmer| {
                swimmer.reading = None;
                swimmer.size > 0.0
            })
        });
    }
}
