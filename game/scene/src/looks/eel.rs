//! An eel: as square and grey as the stone that it is to a diver, with a frill, a face and a tail.

use glam::{Vec3, vec3};
use rules::things::Eel;
use ui::paint::{Painter, Rect, Vec2, vec2};
use ui::theme;

use super::{Look, ThingInView, marks};
use crate::colours::WEED;
use crate::model::{Material, Modeller};

/// From its middle toward its head, as a share of the way: it turns round by way of 0.
fn heading(thing: &ThingInView) -> f32 {
    1.0 - 2.0 * ui::ease::smooth(thing.lit)
}

fn eye(thing: &ThingInView) -> Vec2 {
    vec2(heading(thing) * (thing.span.x / 2.0 - 0.36), -0.14)
}

/// Its mouth, from the corner to the lips.
fn mouth(thing: &ThingInView) -> [Vec2; 2] {
    let smirk = 0.03 * (1.7 * thing.seconds).sin();
    [(0.56, 0.14 + smirk), (0.04, 0.2)]
        .map(|(back, y)| vec2(heading(thing) * (thing.span.x / 2.0 - back), y))
}

/// The wave that runs down its side, from behind the head to the tail.
fn frill(thing: &ThingInView) -> impl Iterator<Item = Vec2> {
    let half = thing.span.x / 2.0;
    let steps = (6.0 * (2.0 * half - 0.8)).max(1.0) as u32;
    let heading = heading(thing);
    let phase = 3.0 * thing.seconds - 9.0 * thing.jolt;
    (0..=steps).map(move |step| {
        let x = 0.12 - half + step as f32 / 6.0;
        vec2(heading * x, 0.16 * (5.0 * x + phase).sin())
    })
}

impl Look for Eel {
    fn fills_cells(&self) -> bool {
        true
    }

    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let rect = thing.rect();
        for segment in 0..self.length {
            let cell = Rect::new(rect.x + f32::from(segment), rect.y, 1.0, 1.0);
            let skin = theme::STONE.mix(WEED, 0.2 + 0.12 * f32::from(segment % 2));
            thing.block(modeller, cell.inset(0.01), -0.04, skin);
        }
        let green = Material::bright(WEED.mix(theme::TEAL, 0.6));
        for (from, to) in frill(thing).zip(frill(thing).skip(1)) {
            modeller.capsule(from.extend(-0.05), to.extend(-0.05), 0.06, green);
        }
        let [corner, lips] = mouth(thing).map(|at| at.extend(-0.04));
        modeller.capsule(corner, lips, 0.04, theme::INK);
        let eye = eye(thing).extend(-0.04);
        modeller.ball(eye, vec3(0.16, 0.16, 0.08), Material::bright(theme::GOLD));
        modeller.ball(
            eye + vec3(0.04 * heading(thing), 0.0, -0.05),
            0.075,
            theme::INK,
        );
        modeller.lamp(Vec3::ZERO, thing.span.x / 2.0, theme::TEAL.alpha(0.2));
    }

    fn block(&self, painter: &mut Painter, thing: &ThingInView) {
        marks::stone(painter, thing.rect());
        painter.border(thing.rect(), 0.03, 0.05, WEED);
        let frill: ui::paint::Outline = frill(thing).collect();
        painter.path(&frill, 0.11, WEED.mix(theme::TEAL, 0.6));
        let [corner, lips] = mouth(thing);
        painter.line(corner, lips, 0.07, theme::INK);
        painter.circle(eye(thing), 0.15, theme::GOLD);
        painter.circle(
            eye(thing) + Vec2::X * 0.04 * heading(thing),
            0.075,
            theme::INK,
        );
    }

    fn is_lit(&self, _: &super::DrawnThing) -> bool {
        self.heads_left
    }
}
