//! A bell in its frame, and the faint circle within which fish hear it.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec3, vec3};
use rules::things::Bell;
use ui::paint::{Painter, Vec2, arc, vec2};
use ui::theme;

use super::{Look, ThingInView};
use crate::board::area_of;
use crate::colours;
use crate::model::{Builder, Lazy, Material, Modeller};

/// It hangs from the origin.
static DOME: Lazy = std::sync::LazyLock::new(|| {
    let profile = [
        [0.25, -0.54],
        [0.17, -0.43],
        [0.15, -0.24],
        [0.1, -0.14],
        [0.03, -0.1],
        [0.03, 0.0],
    ];
    Builder::build(|it| {
        it.set_round(true);
        it.lathe(14, &profile);
    })
});

fn swing(thing: &ThingInView) -> f32 {
    0.05 * (1.4 * thing.seconds).sin() + 0.6 * thing.jolt * (16.0 * thing.jolt).sin()
}

const DOTS_PER_CELL: f32 = 3.0;

impl Look for Bell {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        modeller.arch(vec3(0.0, 0.5, 0.15), 0.6, 0.33, theme::STONE);
        modeller.placed(vec3(0.0, -0.38, 0.0), swing(thing), |modeller| {
            modeller.put(&DOME, Affine3A::IDENTITY, Material::glossy(colours::BRASS));
            modeller.ball(vec3(-0.2 * swing(thing), 0.57, 0.0), 0.06, colours::WOOD);
        });
        modeller.shadow(Vec3::ZERO, Vec2::splat(0.3));
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let brass = colours::BRASS;
        let mut frame = arc(vec2(0.0, -0.08), Vec2::splat(0.34), PI, TAU, 12);
        frame.insert(0, vec2(-0.34, 0.5));
        frame.push(vec2(0.34, 0.5));
        painter.path(&frame, 0.05, theme::STONE);
        let swing = swing(thing);
        painter.placed(vec2(0.0, -0.4), swing, Vec2::ONE, |painter| {
            painter.line(Vec2::ZERO, vec2(0.0, 0.12), 0.05, brass);
            painter.circle(vec2(-0.2 * swing, 0.56), 0.06, colours::WOOD);
            let mut dome = arc(vec2(0.0, 0.25), Vec2::splat(0.15), PI, TAU, 8);
            dome.extend([
                vec2(0.17, 0.42),
                vec2(0.25, 0.53),
                vec2(-0.25, 0.53),
                vec2(-0.17, 0.42),
            ]);
            painter.polygon(&dome, brass);
            painter.line(
                vec2(-0.08, 0.22),
                vec2(-0.1, 0.42),
                0.035,
                theme::PAPER.alpha(0.6),
            );
        });
    }

    fn notes(&self, painter: &mut Painter, thing: &ThingInView) {
        let radius = self.radius.to_f32();
        let floor = area_of(thing.grid.bounds());
        let dots = (DOTS_PER_CELL * TAU * radius) as usize;
        thing.in_floor_frame(painter, |painter| {
            let earshot = arc(thing.at, Vec2::splat(radius), 0.0, TAU, dots.max(1));
            for dot in earshot.into_iter().filter(|&dot| floor.contains(dot)) {
                painter.circle(dot, 0.03, colours::WOOD);
            }
        });
        let wave = radius * (1.0 - thing.jolt * thing.jolt);
        painter.ring(Vec2::ZERO, wave, 0.08, theme::GOLD.alpha(thing.jolt));
    }
}
