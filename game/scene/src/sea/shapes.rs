//! The shapes that a world's content can name.
//!
//! Each is one unit high and stands on the origin, or if it swims is one unit long about it. It is
//! shaded in greys, which its entry's colour tints.

use std::sync::Arc;

use engine::Problem;
use engine::draw::{Model, Rgba};
use glam::{Vec3, vec3};

use super::{growths, landforms, life};
use crate::art::Fields;
use crate::model::{Lazy, fish};

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub model: Arc<Model>,
    /// How far it swings each way, and how fast, in radians a second.
    pub sway: Vec3,
    pub tempo: f32,
    pub gloss: f32,
    /// It has a head, which points the way that it moves.
    pub heads_forward: bool,
}

/// How a shape moves and shines.
#[derive(Clone, Copy)]
enum Nature {
    Rock,
    Crystal,
    Weed,
    Drifter,
    Swimmer,
    Leviathan,
}

static SHAPES: [(&str, &Lazy, Nature); 24] = [
    ("ground", &landforms::GROUND, Nature::Rock),
    ("surface", &landforms::SURFACE, Nature::Weed),
    ("rock", &landforms::ROCK, Nature::Rock),
    ("spire", &landforms::SPIRE, Nature::Rock),
    ("chimney", &landforms::CHIMNEY, Nature::Rock),
    ("crystal", &landforms::CRYSTAL, Nature::Crystal),
    ("column", &landforms::COLUMN, Nature::Rock),
    ("temple", &landforms::TEMPLE, Nature::Rock),
    ("dome", &landforms::DOME, Nature::Rock),
    ("hull", &landforms::HULL, Nature::Rock),
    ("lantern", &landforms::LANTERN, Nature::Weed),
    ("kelp", &growths::KELP, Nature::Weed),
    ("grass", &growths::GRASS, Nature::Weed),
    ("branch", &growths::BRANCH, Nature::Rock),
    ("fan", &growths::FAN, Nature::Weed),
    ("table", &growths::TABLE, Nature::Rock),
    ("tubes", &growths::TUBES, Nature::Rock),
    ("bulbs", &growths::BULBS, Nature::Weed),
    ("fish", &fish::MINNOW, Nature::Swimmer),
    ("manta", &life::MANTA, Nature::Leviathan),
    ("whale", &life::WHALE, Nature::Leviathan),
    ("jelly", &life::JELLY, Nature::Drifter),
    ("mote", &life::MOTE, Nature::Rock),
    ("puff", &life::PUFF, Nature::Drifter),
];

/// The one that the field `shape` names.
pub(super) fn named(fields: Fields) -> Result<Shape, Problem> {
    let (_, model, nature) = SHAPES[fields.choice("shape", &SHAPES.map(|it| it.0))?];
    let (sway, tempo) = match nature {
        Nature::Rock | Nature::Crystal => (Vec3::ZERO, 0.0),
        Nature::Weed => (vec3(0.06, 0.0, 0.03), 0.9),
        Nature::Drifter => (vec3(0.1, 0.05, 0.0), 1.4),
        Nature::Swimmer => (fish::BEAT, 8.0),
        Nature::Leviathan => (vec3(0.0, 0.09, 0.0), 0.9),
    };
    Ok(Shape {
        model: Arc::clone(model),
        sway,
        tempo,
        gloss: if let Nature::Crystal = nature {
            0.7
        } else {
            0.0
        },
        heads_forward: matches!(nature, Nature::Swimmer | Nature::Leviathan),
    })
}

pub(super) fn grey(lightness: f32) -> Rgba {
    Rgba::from_array([lightness, lightness, lightness, 1.0])
}
