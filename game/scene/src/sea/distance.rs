//! Draws a world's water and all that stands in it, behind any floor.
//!
//! The sea has a camera of its own, which turns as the floor's does but keeps one distance. So it
//! looks the same behind a floor of any size.

use std::sync::LazyLock;

use engine::draw::{Blend, Instance, Rect, Rgba, Scene};
use engine::{Cell, CellRect};
use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use ui::paint::Painter;

use super::World;
use crate::board::{Camera, DISTANCE, Lens, Mode};
use crate::model::{Builder, Lazy, Spot, sized};
use crate::scatter::scatter;

/// The width of the view at z = 0 in a window of 16:9, and the eye's distance from there.
pub(super) const VIEW_WIDTH: f32 = 30.0;
pub(super) const EYE_DISTANCE: f32 = 1.25 * VIEW_WIDTH;
const WATER_RADIUS: f32 = 210.0;
const RAYS: u32 = 7;

/// The inside of half a ball, which is drawn all in haze.
static WATER: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.sheet(22, 30, |down, across| {
            // Its vertices are closest in the middle, where the eye looks.
            let angle =
                |share: f32| (2.0 * share - 1.0) * (0.7 + 0.8 * (2.0 * share - 1.0).powi(2));
            let turn = Quat::from_rotation_y(angle(across)) * Quat::from_rotation_x(angle(down));
            (turn * Vec3::Z).into()
        });
    })
});

/// A shaft of light, from the origin down to y = 1. It fades toward its sides and its end.
static RAY: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.set_glow(1.0);
        it.sheet(2, 2, |down, across| {
            let side = 2.0 * across - 1.0;
            let strength = (1.0 - side.abs()) * (1.0 - down).powi(2);
            let spot = Spot::from(vec3(side * (0.5 + down), down, 0.0));
            spot.coloured(Rgba::WHITE.alpha(strength))
        });
    })
});

/// How the sea is looked at.
#[derive(Clone, Copy, Debug, Default)]
pub struct SeaView {
    /// As the floor's lens has them.
    pub angle: f32,
    pub tilt: Vec2,
    /// How far the eye has moved, in the sea's own cells. Near things slide past far ones.
    pub shift: Vec2,
    /// From 0 by day to 1 by night.
    pub night: f32,
    pub seconds: f32,
}

impl World {
    /// Fills `rect`.
    pub fn draw(&self, painter: &mut Painter, rect: Rect, view: SeaView) {
        let camera = Camera {
            centre: view.shift,
            zoom: (rect.w.max(rect.h * 16.0 / 9.0) / VIEW_WIDTH).max(0.01),
        };
        let nowhere = CellRect::sized(Cell::default(), 1, 1);
        let lens = Lens::new(rect, camera, nowhere, view.angle);
        let lens = lens.drawn_back(EYE_DISTANCE / VIEW_WIDTH / DISTANCE);
        let lens = lens.in_mode(Mode::Diorama).tilted(view.tilt);
        let mut scene = painter.blank_scene();
        scene.projection = lens.projection();
        scene.eye = lens.eye();
        // Scenery is lit from the surface, whichever way up it is seen.
        scene.lighting = self.lighting(view.night, 0.0);
        scene.is_distant = true;
        for scenery in &self.scenery {
            scenery.add_to(&mut scene, view.seconds);
        }
        let water = Instance {
            haze: 1.0,
            ..Instance::new(sized(lens.eye(), Vec3::splat(WATER_RADIUS)), Rgba::WHITE)
        };
        scene.add(&WATER, Blend::Opaque, water);
        self.add_rays(&mut scene, view);
        painter.clipped(rect, |painter| painter.scene(scene));
    }

    fn add_rays(&self, scene: &mut Scene, view: SeaView) {
        let colour = self.day.light.lerp(self.night.light * 0.5, view.night);
        let colour = Rgba::from_array(colour.extend(1.0).into());
        for n in (0..RAYS).filter(|_| self.rays > 0.0) {
            let [x, width, phase] = scatter(n + 400);
            let pulse = (0.35 * view.seconds + 6.0 * phase).sin();
            let x = ((n as f32 + x) / RAYS as f32 - 0.58) * 1.2 * VIEW_WIDTH;
            let lean = -0.26 - 0.012 * x + 0.025 * pulse;
            let flip = Quat::from_rotation_x(self.light_from.acos());
            let place = Affine3A::from_scale_rotation_translation(
                vec3(0.9 + 1.3 * width, 23.0, 1.0),
                flip * Quat::from_rotation_z(lean),
                vec3(x, -13.0 * self.light_from, 0.0),
            );
            let tint = colour.alpha(self.rays * (0.26 + 0.1 * pulse));
            scene.add(&RAY, Blend::Light, Instance::new(place, tint));
        }
    }
}
