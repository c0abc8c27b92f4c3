//! A goby: small, yellow and all eyes, with a sail on its back.

use std::sync::LazyLock;

use glam::vec3;
use rules::things::Goby;
use ui::paint::{Painter, Rgba, Vec2, vec2};
use ui::theme;

use super::fish::{Species, draw_eye, draw_tail, looks_like};
use crate::colours;
use crate::model::fish::{Breed, eyes};
use crate::model::{Builder, Lazy, Spot};

const GIRTH: Vec2 = vec2(0.12, 0.11);

fn build(it: &mut Builder, skin: Rgba) {
    let breed = Breed {
        nose: 0.3,
        root: -0.26,
        girth: GIRTH,
        tail: vec2(0.15, 0.12),
        back: skin,
        belly: skin.mix(theme::PAPER, 0.5),
        fin: theme::CORAL,
    };
    breed.body(it, 8, 10);
    breed.fins(it);
    it.sheet(1, 4, |up, along| {
        let ray = Vec2::from_angle(-1.6 - 1.0 * along) * 0.26 * up;
        let spot = Spot::from(vec3(0.03 + ray.x, -0.07 + ray.y, 0.0));
        spot.coloured(skin.mix(theme::CORAL, up)).flexing(0.4)
    });
    eyes(it, vec3(0.2, -0.115, 0.055), 0.082, Rgba::WHITE);
}

static BRIGHT: Lazy = LazyLock::new(|| Builder::build(|it| build(it, colours::GOBY)));
static DARK: Lazy = LazyLock::new(|| Builder::build(|it| build(it, colours::SHADOW_FISH)));

static GOBY: Species = Species {
    skin: colours::GOBY,
    models: [&BRIGHT, &DARK],
    draw,
    girth: GIRTH,
    is_shy: true,
};

looks_like!(Goby, GOBY);

fn draw(painter: &mut Painter, beat: f32, skin: Rgba) {
    draw_tail(painter, -0.2, beat, theme::CORAL);
    let sail = [(0.05, -0.05), (0.02, -0.28), (-0.1, -0.25), (-0.17, -0.03)];
    painter.polygon(&sail.map(Vec2::from), theme::CORAL);
    painter.tapered(&[vec2(0.15, 0.02), vec2(-0.22, 0.0)], (0.24, 0.07), skin);
    painter.circle(vec2(0.16, 0.02), 0.125, skin);
    painter.circle(vec2(0.17, -0.1), 0.092, skin);
    draw_eye(painter, vec2(0.17, -0.1), 0.07);
}
