//! The worlds that floors stand in: their water, light, blocks, distant scenery and dressing.
//!
//! A world is content, so a mod can add one. Its picture is a function of time alone, so it needs
//! no state and any screen can draw it.

mod distance;
mod growths;
mod landforms;
mod life;
mod scenery;
mod shapes;
#[cfg(test)]
mod tests;
mod weather;

use std::sync::{Arc, LazyLock};

use engine::Problem;
use engine::content::{Content, ContentTree};
use engine::draw::{Lighting, Rgba};
use glam::{Quat, Vec3, vec3};
use rules::ids;

use crate::art::Fields;
pub use distance::SeaView;
pub(crate) use scenery::Dressing;
use scenery::Scenery;
pub use weather::Weather;

/// The way to the sun when the floor is unturned: up, to the left, and behind the eye.
const SUN: Vec3 = vec3(-0.36, -0.56, -0.746);

/// How a world's stone is worked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Masonry {
    Sandstone,
    Mossy,
    Carved,
    Basalt,
    Starred,
    Coral,
    Riveted,
    Ice,
}

const MASONRY: [(&str, Masonry); 8] = [
    ("sandstone", Masonry::Sandstone),
    ("mossy", Masonry::Mossy),
    ("carved", Masonry::Carved),
    ("basalt", Masonry::Basalt),
    ("starred", Masonry::Starred),
    ("coral", Masonry::Coral),
    ("riveted", Masonry::Riveted),
    ("ice", Masonry::Ice),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Blocks {
    pub masonry: Masonry,
    pub stone: Rgba,
    /// What has settled on the stone or shows through it: sand, moss, rust or embers.
    pub growth: Rgba,
}

/// The colours of the water and its light, by day or by night.
#[derive(Clone, Copy, Debug)]
struct Palette {
    /// Above, ahead and below.
    water: [Vec3; 3],
    light: Vec3,
    glare: Vec3,
}

#[derive(Debug)]
pub struct World {
    day: Palette,
    night: Palette,
    pub(crate) blocks: Blocks,
    /// 1 where the light comes from the surface, and -1 where it comes from below.
    light_from: f32,
    /// How strongly shafts of light and the net of light on the blocks show, from 0 to 1.
    rays: f32,
    caustics: f32,
    /// How far one can see, in cells.
    visibility: f32,
    scenery: Vec<Scenery>,
    pub(crate) dressing: Vec<Dressing>,
}

impl World {
    /// Fails, with the file and line, if a mod describes it wrongly.
    pub fn of(item: Content) -> Result<Self, Problem> {
        let fields = Fields::of(item);
        let palette = |[water, light, glare]: [&str; 3]| {
            Ok::<_, Problem>(Palette {
                water: fields.colours(water)?.map(rgb),
                light: rgb(fields.colour(light)?),
                glare: rgb(fields.colour(glare)?),
            })
        };
        Ok(Self {
            day: palette(["water", "light", "glare"])?,
            night: palette(["night_water", "night_light", "night_glare"])?,
            blocks: Blocks {
                masonry: MASONRY[fields.choice("masonry", &MASONRY.map(|it| it.0))?].1,
                stone: fields.colour("stone")?,
                growth: fields.colour("growth")?,
            },
            light_from: [1.0, -1.0][fields.choice("light_from", &["above", "below"])?],
            rays: fields.number("rays", 0.0)?.clamp(0.0, 1.0),
            caustics: fields.number("caustics", 0.0)?.clamp(0.0, 1.0),
            visibility: fields.number("visibility", 90.0)?.clamp(10.0, 150.0),
            scenery: Scenery::all_of(fields)?,
            dressing: fields.each("dressing", Dressing::read)?,
        })
    }

    /// What is wrong with the worlds that mods describe.
    pub fn problems(tree: &ContentTree) -> Vec<Problem> {
        let worlds = tree.all(ids::WORLD).filter_map(|it| Self::of(it).err());
        worlds.collect()
    }

    /// The world that a dimension's `backdrop` names: a base world's word, such as `kelp`, or the
    /// id of any world. With none, or one that is broken, it is the usual one.
    pub fn of_dimension(dimension: Option<Content>) -> Arc<Self> {
        let world = dimension.and_then(|item| {
            let own = item.reference("backdrop").filter(|it| it.is(ids::WORLD));
            own.or_else(|| find(item.tree(), item.text("backdrop")?))
        });
        Self::read_or_usual(world)
    }

    /// By a base world's word.
    pub fn named(tree: &ContentTree, word: &str) -> Arc<Self> {
        Self::read_or_usual(find(tree, word))
    }

    fn read_or_usual(item: Option<Content>) -> Arc<Self> {
        let read = item.map(|item| Self::of(item).inspect_err(|why| log::warn!("{why}")));
        read.and_then(Result::ok).map_or_else(Self::usual, Arc::new)
    }

    /// The Shallows, as the base game has them.
    pub fn usual() -> Arc<Self> {
        static USUAL: LazyLock<Arc<World>> = LazyLock::new(|| {
            let mods = store::Mods::default();
            let world = find(mods.content(), "shallows").and_then(|it| World::of(it).ok());
            Arc::new(world.expect("the base worlds are tested"))
        });
        USUAL.clone()
    }

    /// `night` goes from 0 to 1. The sun stays at the top of a screen that is turned by `angle`.
    pub(crate) fn lighting(&self, night: f32, angle: f32) -> Lighting {
        let blend = |of: fn(&Palette) -> Vec3| of(&self.day).lerp(of(&self.night), night);
        let light = blend(|it| it.light);
        let water = [0, 1, 2].map(|n| self.day.water[n].lerp(self.night.water[n], night));
        Lighting {
            sun: Quat::from_rotation_z(-angle) * SUN,
            sun_colour: 0.5 * light,
            sky_colour: 0.64 * light + 0.06 * water[1],
            ground_colour: 0.3 * light + 0.14 * water[1],
            haze_colours: water,
            glare: vec3(-0.22, -0.4 * self.light_from, 1.0).normalize(),
            glare_colour: blend(|it| it.glare),
            haze_start: 0.0,
            haze_density: 1.0 / self.visibility,
        }
    }

    /// The colour that the net of light from the surface adds to the blocks.
    pub(crate) fn caustics(&self, night: f32) -> Vec3 {
        self.day.light.lerp(self.night.light, night) * self.caustics * (0.13 + 0.08 * night)
    }

    /// The water straight ahead.
    pub(crate) fn water(&self, night: f32) -> Rgba {
        let water = self.day.water[1].lerp(self.night.water[1], night);
        Rgba::from_array(water.extend(1.0).into())
    }
}

fn find<'a>(tree: &'a ContentTree, word: &str) -> Option<Content<'a>> {
    tree.find(&format!("{}_{word}", ids::WORLD))
}

pub(crate) fn rgb(colour: Rgba) -> Vec3 {
    Vec3::from_slice(&colour.to_array())
}
