//! A ramp: half a cell of stone, cut on the diagonal.

use glam::{Affine3A, Vec3};
use rules::things::Ramp;
use ui::paint::{Painter, Vec2, vec2};
use ui::theme;

use super::{Look, ThingInView};
use crate::colours;
use crate::diorama::DEPTH;
use crate::model::{Builder, Lazy, Modeller};

static SOLID: Lazy =
    std::sync::LazyLock::new(|| Builder::build(|it| it.prism(&WEDGE, DEPTH + 0.1, 0.04)));

const WEDGE: [Vec2; 3] = [vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];

impl Look for Ramp {
    fn fills_cells(&self) -> bool {
        true
    }

    fn model(&self, modeller: &mut Modeller, _: &ThingInView) {
        let place = Affine3A::from_translation(Vec3::Z * DEPTH / 2.0);
        modeller.put(&SOLID, place, theme::STONE);
        modeller.block_shadow(ui::paint::Rect::new(0.0, 0.0, 0.5, 0.5));
    }

    fn block(&self, painter: &mut Painter, _: &ThingInView) {
        painter.polygon(&WEDGE, theme::STONE);
        for stripe in crate::board::hatching().filter(|stripe| stripe[1].element_sum() > 0.0) {
            painter.shaded(stripe.map(|at| (at, colours::HATCH)));
        }
    }
}
