//! The stage's world, and which of its entities stands for which of the level's.
//!
//! Only what is near the camera has a stand-in. The rest go back to the pool.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::{Cue, Handle, Kind, Point, Registry, Removal, World};
use rules::Level;

use super::chase::Chase;
use super::diver::DiverFigure;
use super::effects;
use super::particle::{self, Particle};
use super::prop::Prop;
use super::reading::{FishSight, Moment};
use super::scene::Scene;
use super::swimmer::Swimmer;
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
        world: &'w mut World<Scene>,
        entity: Handle,
    ) -> Option<&'w mut T> {
        let stand_in = match self.known.get(&entity) {
            Some(&(stand_in, _)) => stand_in,
            None => world.create(self.kind, Point::ZERO).ok()?,
        };
        self.known.insert(entity, (stand_in, true));
        world.get_mut(stand_in)
    }

    /// Pools those that were not summoned, unless they ask to linger.
    fn dismiss(
        &mut self,
        world: &mut World<Scene>,
        lingers: impl Fn(&mut World<Scene>, Handle) -> bool,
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

pub(super) struct Cast {
    pub world: World<Scene>,
    figures: Vec<Handle>,
    props: StandIns,
    swimmers: StandIns,
}

impl Cast {
    pub fn new(level: &Level, scene: Scene) -> Self {
        let mut kinds = Registry::default();
        let figure = kinds.add::<DiverFigure>("stage:diver");
        let chase = kinds.add::<Chase>("stage:camera");
        let weed = kinds.add::<Weed>("stage:weed");
        let props = StandIns::of(kinds.add::<Prop>("stage:prop"));
        let swimmers = StandIns::of(kinds.add::<Swimmer>("stage:swimmer"));
        kinds.add::<Particle>(particle::KIND);

        let mut loading = World::load(Arc::new(kinds), scene, &[]);
        let mut add = |kind, at| {
            loading
                .add(kind, at)
                .expect("a stage is far below the limit")
        };
        add(chase, Point::ZERO);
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
            props,
            swimmers,
        }
    }

    pub fn dress(&mut self, player: usize, figure: Figure) {
        let entity = self.figures.get(player);
        if let Some(diver) = entity.and_then(|&entity| self.world.get_mut::<DiverFigure>(entity)) {
            diver.figure = figure;
        }
    }

    pub fn chase(&self) -> &Chase {
        let camera = self.world.all().next();
        camera
            .map(|(_, _, chase)| chase)
            .expect("the camera is never removed")
    }

    pub fn prop(&self, subject: &DrawnThing) -> Option<&Prop> {
        self.world.get(self.props.known.get(&subject.entity()?)?.0)
    }

    pub fn hear(&mut self, cue: &Cue) {
        effects::play(&mut self.world, cue);
        let known = cue.source.and_then(|source| self.props.known.get(&source));
        if let Some(prop) = known.and_then(|&(prop, _)| self.world.get_mut::<Prop>(prop)) {
            prop.jolt = 1.0;
        }
    }

    /// Gives each subject a stand-in, and tells it what the level now says.
    pub fn mirror(&mut self, moment: &Moment, subjects: &[DrawnThing]) {
        let world = &mut self.world;
        for subject in subjects.iter().filter(|subject| !subject.is_fish()) {
            if let Some(entity) = subject.entity()
                && let Some(prop) = self.props.summon::<Prop>(world, entity)
            {
                prop.aim(subject, moment.lag(entity));
            }
        }
        self.props.dismiss(world, |_, _| false);
        for (entity, sight) in FishSight::among(subjects, moment.level, world.state.open) {
            if let Some(swimmer) = self.swimmers.summon::<Swimmer>(world, entity) {
                swimmer.sight = Some(sight);
                let play = moment.level.world();
                swimmer.image = play
                    .look(entity)
                    .and_then(|kind| play.registry().image(kind))
                    .cloned();
            }
        }
        self.swimmers.dismiss(world, |world, entity| {
            world.get_mut::<Swimmer>(entity).is_some_and(|swimmer| {
                swimmer.sight = None;
                swimmer.size > 0.0
            })
        });
    }
}
