//! Ink: a small octopus that clings to the corner of its patch, and the cloud that it lets go.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::vec3;
use rules::things::Ink;
use ui::paint::{Painter, Vec2, vec2};
use ui::theme;

use super::{DrawnThing, Look, ThingInView, marks};
use crate::board::centre_of;
use crate::model::{Material, Modeller};
use crate::scatter::scatter;

const MOST_PUFFS: f32 = 160.0;
const EYES: [Vec2; 2] = [vec2(-0.075, 0.04), vec2(0.075, 0.04)];

/// The middle of the octopus, in the thing's frame.
fn perch(thing: &ThingInView) -> Vec2 {
    let corner = centre_of(thing.cell) - 0.2 - thing.at;
    Vec2::from_angle(-FRAC_PI_2 * thing.facing as u8 as f32).rotate(corner)
}

/// It squeezes itself thin as it squirts.
fn mantle(thing: &ThingInView) -> Vec2 {
    let squeeze = 0.06 * (PI * thing.jolt).sin() + 0.008 * (2.0 * thing.seconds).sin();
    vec2(0.17 - squeeze, 0.19 + squeeze)
}

fn arms(thing: &ThingInView) -> impl Iterator<Item = [Vec2; 3]> {
    let seconds = thing.seconds;
    [-1.0, -0.35, 0.35, 1.0].into_iter().map(move |side: f32| {
        let curl = 0.04 * (2.2 * seconds + 3.0 * side).sin();
        [
            vec2(0.09 * side, 0.1),
            vec2(0.16 * side, 0.25),
            vec2(0.25 * side + curl, 0.3 - 0.06 * side.abs()),
        ]
    })
}

impl Look for Ink {
    fn fills_cells(&self) -> bool {
        true
    }

    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let skin = Material::bright(marks::channel_colour(self.channel));
        thing.upright_model(modeller, perch(thing).extend(-0.12), |modeller| {
            modeller.ball(vec3(0.0, -0.04, 0.0), mantle(thing).extend(0.13), skin);
            for arm in arms(thing) {
                let [root, knee, tip] = arm.map(|at| at.extend(0.03));
                modeller.capsule(root, knee, 0.04, skin);
                modeller.capsule(knee, tip, 0.028, skin);
            }
            for eye in EYES {
                modeller.ball(eye.extend(-0.1), 0.05, Material::bright(theme::PAPER));
                modeller.ball(eye.extend(-0.135), 0.026, theme::INK);
            }
        });
    }

    fn block(&self, painter: &mut Painter, thing: &ThingInView) {
        let skin = marks::channel_colour(self.channel);
        thing.upright(painter, perch(thing), |painter| {
            arms(thing).for_each(|arm| painter.tapered(&arm, (0.09, 0.04), skin));
            painter.ellipse(vec2(0.0, -0.04), mantle(thing), skin);
            for eye in EYES {
                painter.circle(eye, 0.05, theme::PAPER);
                painter.circle(eye, 0.026, theme::INK);
            }
        });
    }

    fn captions(&self, painter: &mut Painter, thing: &ThingInView) {
        let colour = marks::channel_colour(self.channel);
        let mut edge = painter.rounded_outline(thing.rect().inset(0.03), 0.12);
        edge.push(edge[0]);
        let gap = 0.14 * (1.0 - thing.lit);
        painter.dashed(&edge, 0.055, (0.3 - gap, gap, 0.0), colour);
        let across = -perch(thing).signum() * (thing.span / 2.0 - 0.22);
        marks::channel_tag(painter, thing, self.channel, across);
    }

    /// The cloud hides the cells as they change, and then thins.
    fn notes(&self, painter: &mut Painter, thing: &ThingInView) {
        let cloud = marks::channel_colour(self.channel).mix(theme::INK, 0.6);
        let cells = thing.span.element_product();
        let puffs = (4.0 * cells).min(MOST_PUFFS) * thing.jolt.ceil();
        for puff in 0..puffs as u32 {
            let [x, y, size] = scatter(puff);
            let radius = (cells / puffs).sqrt() * (0.5 + 0.5 * size) * (1.5 - 0.5 * thing.jolt);
            let opacity = 0.7 * thing.jolt * thing.jolt;
            painter.circle(thing.rect().at(x, y), radius, cloud.alpha(opacity));
        }
    }

    fn is_lit(&self, _: &DrawnThing) -> bool {
        self.spilt
    }
}
