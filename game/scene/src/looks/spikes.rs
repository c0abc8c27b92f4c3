//! Spikes, each lit on one side.

use glam::{Vec3, vec3};
use rules::things::Spikes;
use ui::paint::{Painter, vec2};
use ui::theme;

use super::{DrawnThing, Look, ThingInView};
use crate::model::{Material, Modeller};

impl Look for Spikes {
    fn model(&self, modeller: &mut Modeller, _: &ThingInView) {
        for (x, z) in [
            (-0.33, 0.0),
            (0.0, 0.0),
            (0.33, 0.0),
            (-0.17, 0.4),
            (0.17, 0.4),
        ] {
            let foot = vec3(x, 0.5, z);
            modeller.cone(
                foot,
                foot - Vec3::Y * 0.47,
                0.16,
                Material::bright(theme::DANGER),
            );
        }
        modeller.shadow(Vec3::Y * 0.35, vec2(0.4, 0.15));
    }

    fn body(&self, painter: &mut Painter, _: &ThingInView) {
        for x in [-1.0 / 3.0, 0.0, 1.0 / 3.0] {
            let tip = vec2(x, 0.04);
            let foot = |offset: f32| vec2(x + offset, 0.5);
            painter.polygon(&[foot(-0.165), tip, foot(0.165)], theme::DANGER);
            painter.polygon(
                &[foot(0.03), tip, foot(0.165)],
                theme::DANGER.mix(theme::INK, 0.25),
            );
        }
    }

    fn pin(&self, painter: &mut Painter, _: &DrawnThing) {
        let tooth = [vec2(-0.4, 0.4), vec2(0.0, -0.3), vec2(0.4, 0.4)];
        painter.polygon(&tooth, theme::DANGER);
    }
}
