//! Fish. In play the stage's swimmers draw them, with the same shape.

use glam::Vec3;
use rules::things::Fish;
use ui::paint::{Painter, Vec2, vec2};
use ui::text::Style;
use ui::theme;

use super::{DrawnThing, Look, ThingInView};
use crate::model::Modeller;
use crate::model::fish::{BEAT, HERO, HERO_IN_A_CROWD};
use glam::Affine3A;

impl Look for Fish {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let phase = thing.at.x * 1.7 + thing.at.y * 2.9;
        let bob = Vec3::Y * 0.025 * (thing.seconds * 2.0 + phase).sin();
        thing.upright_model(modeller, bob, |modeller| {
            model_fish(modeller, thing.seconds * 5.0 + phase, false);
        });
    }

    fn captions(&self, painter: &mut Painter, thing: &ThingInView) {
        if thing.stack > 1 {
            thing.upright(painter, Vec2::ZERO, |painter| {
                draw_tally(painter, vec2(0.33, -0.33), thing.stack);
            });
        }
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let phase = thing.at.x * 1.7 + thing.at.y * 2.9;
        let bob = vec2(0.0, 0.025 * (thing.seconds * 2.0 + phase).sin());
        thing.upright(painter, bob, |painter| {
            painter.glow(Vec2::ZERO, 0.6, theme::CORAL.alpha(0.42));
            draw_fish(painter, 0.5 * (thing.seconds * 5.0 + phase).sin());
        });
    }

    fn pin(&self, painter: &mut Painter, _: &DrawnThing) {
        painter.circle(Vec2::ZERO, 0.36, theme::CORAL);
    }
}

/// A fish that heads toward positive x and gives light. `tail` is the phase of its swimming.
pub(crate) fn model_fish(modeller: &mut Modeller, tail: f32, is_in_crowd: bool) {
    let model = if is_in_crowd { &HERO_IN_A_CROWD } else { &HERO };
    let material = crate::model::Material::bright(ui::paint::Rgba::WHITE);
    modeller.put_swaying(
        model,
        Affine3A::from_scale(Vec3::splat(1.12)),
        material,
        (BEAT, tail),
    );
    if !is_in_crowd {
        modeller.lamp(Vec3::ZERO, 1.25, theme::CORAL.alpha(0.55));
        modeller.shadow(Vec3::ZERO, vec2(0.26, 0.12));
    }
}

/// A fish about 0.6 long that heads toward positive x. `beat`, from -1 to 1, swings its tail.
pub(crate) fn draw_fish(painter: &mut Painter, beat: f32) {
    let fin = theme::CORAL.mix(theme::DANGER, 0.3);
    let tail = [(0.04, 0.0), (-0.18, -0.16), (-0.13, 0.0), (-0.18, 0.16)];
    let swing = Vec2::from_angle(0.35 * beat);
    painter.polygon(
        &tail.map(|(x, y)| vec2(-0.13, 0.0) + swing.rotate(vec2(x, y))),
        fin,
    );
    painter.polygon(
        &[vec2(0.12, -0.11), vec2(-0.03, -0.2), vec2(-0.05, -0.07)],
        fin,
    );
    let back = [
        (0.3, 0.0),
        (0.26, 0.06),
        (0.18, 0.115),
        (0.08, 0.135),
        (-0.03, 0.11),
        (-0.11, 0.06),
        (-0.17, 0.0),
    ];
    let outline: [Vec2; 12] = std::array::from_fn(|n| match back.get(n) {
        Some(&(x, y)) => vec2(x, -y),
        None => back[12 - n].into(),
    });
    painter.polygon(&outline, theme::CORAL);
    painter.circle(vec2(0.175, -0.025), 0.04, theme::PAPER);
    painter.circle(vec2(0.185, -0.025), 0.02, theme::INK);
}

/// How many fish share a place.
pub(crate) fn draw_tally(painter: &mut Painter, at: Vec2, count: usize) {
    let text = engine::format_text!("{count}");
    let style = Style::new(0.3).bold().centre().middle();
    painter.circle(at, 0.225, theme::CORAL);
    painter.circle(at, 0.195, theme::INK);
    painter.text(&text, at, style.fitted(&text, 0.34));
}
