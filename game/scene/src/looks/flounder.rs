//! A flounder: flat and round, half light and half dark, with both eyes on one side.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use glam::vec3;
use rules::things::Flounder;
use ui::paint::{Painter, Rgba, Vec2, arc, vec2};
use ui::theme;

use super::fish::{Species, draw_eye, draw_tail, looks_like};
use crate::colours;
use crate::model::fish::{Breed, eyes};
use crate::model::{Builder, Lazy, Spot};

const GIRTH: Vec2 = vec2(0.2, 0.05);

fn build(it: &mut Builder, skin: Rgba) {
    let breed = Breed {
        nose: 0.32,
        root: -0.24,
        girth: GIRTH,
        tail: vec2(0.18, 0.14),
        back: skin,
        belly: skin,
        fin: skin,
    };
    breed.tail(it, 2);
    it.set_round(true);
    for (side, colour) in [(-1.0, theme::PAPER), (1.0, theme::INK)] {
        it.paint(colour);
        it.ball(
            vec3(0.05, 0.07 * side, 0.0),
            vec3(0.245, 0.125, GIRTH.y),
            12,
        );
    }
    it.set_round(false);
    // The fin that runs all round it.
    it.sheet(1, 24, |out, round| {
        let frill = 1.0 + 0.05 * (12.0 * TAU * round).cos();
        let at = Vec2::from_angle(TAU * round) * vec2(0.31, 0.27) * (0.3 + 0.7 * out * frill);
        let spot = Spot::from(vec3(0.05 + at.x, at.y, 0.0));
        spot.coloured(skin).flexing(0.35 - at.x)
    });
    eyes(it, vec3(0.22, -0.03, 0.04), 0.046, Rgba::WHITE);
    eyes(it, vec3(0.16, -0.11, 0.04), 0.046, Rgba::WHITE);
}

static BRIGHT: Lazy = LazyLock::new(|| Builder::build(|it| build(it, theme::CORAL)));
static DARK: Lazy = LazyLock::new(|| Builder::build(|it| build(it, colours::SHADOW_FISH)));

static FLOUNDER: Species = Species {
    skin: theme::CORAL,
    models: [&BRIGHT, &DARK],
    draw,
    girth: GIRTH,
    is_shy: false,
};

looks_like!(Flounder, FLOUNDER);

fn draw(painter: &mut Painter, beat: f32, skin: Rgba) {
    let middle = vec2(0.04, 0.0);
    draw_tail(painter, -0.18, beat, skin);
    painter.ellipse(middle, vec2(0.28, 0.235), skin);
    for (from, colour) in [(PI, theme::PAPER), (0.0, theme::INK)] {
        painter.polygon(&arc(middle, vec2(0.22, 0.165), from, from + PI, 10), colour);
    }
    for eye in [vec2(0.19, -0.04), vec2(0.12, -0.1)] {
        painter.circle(eye, 0.05, skin);
        draw_eye(painter, eye, 0.036);
    }
}
