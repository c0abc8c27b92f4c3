//! The scenes of the story, which has no words: an arrival, the sea turning over, and the whale.
//!
//! Each is a [`Shot`] that follows from the time alone. With reduced motion a scene is a few
//! stills, each faded into from the water's colour.

mod shots;
mod whale;

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use engine::CellRect;
use glam::{Affine3A, Quat, Vec2, Vec3, vec2};
use rules::Colour;
use ui::paint::{Painter, Rect, Rgba};
use ui::{ease, theme};

use super::pose::SmoothedPose;
use super::reading::DiverReading;
use crate::board::{Camera, Lens, Mode};
use crate::colours;
use crate::figure::Figure;
use crate::looks::FishLook;
use crate::model::Modeller;
use crate::scatter::scatter;
use crate::sea::{SeaView, World};
use shots::Shot;

/// How many cells high the view is. It is about the origin.
const HEIGHT: f32 = 14.0;
const MOST_FISH: u32 = 1500;
const MOST_IN_DETAIL: u32 = 450;
/// A whale is never of fewer fish than it takes to see one.
const FEWEST_IN_A_WHALE: u32 = 90;
const STARS: u32 = 90;
const SKY: [Rgba; 2] = [Rgba::hex(0x0b1030), Rgba::hex(0x7a4a78)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plot {
    Descent,
    Turning,
    Climb,
    Whale,
}

impl Plot {
    /// In seconds. The whale swims on afterwards, for as long as it is drawn.
    pub fn length(self) -> f32 {
        [4.5, 10.0, 5.0, 16.0][self as usize]
    }
}

pub struct Story {
    pub plot: Plot,
    /// The world that is left, and the one that is come to.
    pub worlds: [Arc<World>; 2],
    /// How many fish the great shoal has.
    pub fish: u32,
    /// How near the dark sun is, from 0 to 1.
    pub ascent: f32,
    pub figure: Figure,
}

impl Story {
    /// Fills the painter's clip with the scene as it is `seconds` in.
    pub fn draw(&self, painter: &mut Painter, seconds: f32, reduced_motion: bool) {
        let window = painter.clip();
        let (seconds, veil) = match reduced_motion {
            true => shots::still(self.plot, seconds),
            false => (seconds, 0.0),
        };
        let shot = shots::at(self.plot, seconds, self.whale_length());
        let world = &self.worlds[usize::from(shot.has_arrived)];
        let sea = SeaView {
            angle: shot.roll,
            shift: Vec2::Y * shot.depth,
            night: shot.night,
            seconds,
            ..SeaView::default()
        };
        world.draw(painter, window, sea);
        painter.rect(window, world.water(shot.night).alpha(shot.murk));

        let camera = Camera {
            centre: Vec2::ZERO,
            zoom: (window.h / HEIGHT).min(window.w / (1.6 * HEIGHT)).max(0.01),
        };
        let lens = Lens::new(window, camera, CellRect::default(), 0.0);
        let lens = lens.in_mode(Mode::Diorama).drawn_back(2.5);
        lens.on_floor(painter, |painter| {
            draw_sky(painter, lens.seen_area().inset(-2.0), shot.surface, seconds);
            draw_dark_sun(painter, shot.sun, shot.sunlight, self.ascent, seconds);
            self.draw_whale_s_glow(painter, &shot, seconds);
        });

        let mut modeller = Modeller::default();
        modeller.scene = painter.blank_scene();
        self.model_shoal(&mut modeller, &shot, seconds);
        self.model_diver(&mut modeller, &shot, seconds);
        let mut scene = modeller.scene;
        scene.projection = lens.projection();
        scene.eye = lens.eye();
        scene.lighting = world.lighting(0.0, 0.0);
        painter.scene(scene);
        painter.rect(window, theme::WELL.alpha(veil));
    }

    fn shown(&self) -> u32 {
        let fewest = if self.plot == Plot::Whale {
            FEWEST_IN_A_WHALE
        } else {
            0
        };
        self.fish.clamp(fewest, MOST_FISH)
    }

    /// In cells. Its side grows as the count does.
    fn whale_length(&self) -> f32 {
        (0.72 * (self.shown() as f32).sqrt()).min(17.0)
    }

    fn on_whale(&self, shot: &Shot, at: Vec2, seconds: f32) -> Vec2 {
        let heading = Vec2::from_angle(shot.pitch) * self.whale_length();
        shot.whale + heading.rotate(whale::swum(at, seconds))
    }

    /// The light that so many fish give, which fills the whale's shape between them.
    fn draw_whale_s_glow(&self, painter: &mut Painter, shot: &Shot, seconds: f32) {
        let strength = shot.formed.powi(4);
        let glow = theme::CORAL.mix(theme::INK, 0.45).alpha(0.6 * strength);
        for corners in whale::outline() {
            painter.shaded(corners.map(|at| (self.on_whale(shot, at, seconds), glow)));
        }
    }

    fn model_shoal(&self, modeller: &mut Modeller, shot: &Shot, seconds: f32) {
        let count = self.shown();
        let place = |fish: u32, shot: &Shot, seconds: f32| {
            let [.., hurry] = scatter::<4>(fish);
            let formed = ease::smooth(1.6 * shot.formed - 0.6 * hurry);
            let part = whale::place(fish);
            let in_whale = self.on_whale(shot, part.truncate(), seconds);
            let in_whale = in_whale.extend(part.z * self.whale_length());
            (
                schooling(fish, count, shot, seconds).lerp(in_whale, formed),
                formed,
            )
        };
        let soon = seconds + 0.05;
        let next = shots::at(self.plot, soon, self.whale_length());
        for fish in 0..count {
            let (at, formed) = place(fish, shot, seconds);
            let free = (place(fish, &next, soon).0 - at).normalize_or_zero();
            let way = free.lerp(Vec2::from_angle(shot.pitch).extend(0.0), formed);
            let turn = Quat::from_rotation_y((-way.z).atan2(way.x))
                * Quat::from_rotation_z(way.y.atan2(way.x.hypot(way.z)));
            let [size, tail] = scatter(fish + MOST_FISH);
            let size = Vec3::splat(0.75 + 0.3 * size);
            modeller.within(
                Affine3A::from_scale_rotation_translation(size, turn, at),
                |it| {
                    FishLook::default().model(
                        it,
                        8.0 * seconds + TAU * tail,
                        count > MOST_IN_DETAIL,
                    );
                },
            );
        }
        let eye = self
            .on_whale(shot, whale::EYE, seconds)
            .extend(-0.1 * self.whale_length());
        modeller.faded(shot.formed.powi(4), |modeller| {
            let radius = 0.016 * self.whale_length();
            modeller.ball(eye, radius, crate::model::Material::bright(theme::GOLD));
        });
    }

    fn model_diver(&self, modeller: &mut Modeller, shot: &Shot, seconds: f32) {
        let saddle = self.on_whale(shot, whale::SADDLE, seconds) - Vec2::Y * 0.8;
        let riding = ease::smooth(4.0 * shot.formed - 3.0);
        let reading = DiverReading {
            at: Vec2::ZERO,
            velocity: Vec2::ZERO,
            angle: shot.lean + (shot.pitch - shot.lean) * riding,
            heading: 1.0,
            gaze: 0.0,
            within: Colour::Black,
            shift: 1.0,
            is_airborne: riding < 1.0,
            is_present: true,
        };
        let mut body = SmoothedPose::default();
        body.follow(&reading, 1.0, true);
        body.pose.seconds = seconds;
        let at = shot.diver.lerp(saddle, riding).extend(-0.5);
        modeller.within(crate::model::sized(at, Vec3::splat(1.6)), |modeller| {
            body.model(modeller, &self.figure, 0.0);
        });
    }
}

/// A spiral about the diver, which trails behind it and grows with the count.
fn schooling(fish: u32, count: u32, shot: &Shot, seconds: f32) -> Vec3 {
    let [along, out, up, _] = scatter(fish);
    let bulk = (count as f32).cbrt();
    let radius = (1.3 + 0.45 * bulk * out) * shot.spread;
    let turn = TAU * (1.5 * along) + seconds * (1.1 + 0.5 * (1.0 - out));
    let behind = shot.trail * (0.4 + 0.9 * bulk * along) + 0.35 * bulk * (up - 0.5) * shot.spread;
    let round = Vec2::from_angle(shot.spiral).rotate(vec2(radius * turn.sin(), behind));
    (shot.diver + round).extend(0.6 * radius * turn.cos())
}

/// All of `view` that is above `surface` is air.
fn draw_sky(painter: &mut Painter, view: Rect, surface: f32, seconds: f32) {
    if surface < view.y {
        return;
    }
    let sky = Rect::between(view.min(), vec2(view.right(), surface));
    painter.gradient(sky, SKY[0], SKY[1]);
    for star in 0..STARS {
        let [x, y, phase] = scatter(star);
        let at = vec2(view.x + x * view.w, surface - 1.0 - y * 1.2 * HEIGHT);
        let twinkle = 0.6 + 0.4 * (2.0 * seconds + TAU * phase).sin();
        painter.circle(
            at,
            0.025 + 0.03 * phase,
            theme::PAPER.alpha(twinkle * y.sqrt()),
        );
    }
    let swell = |step: usize| {
        let x = view.x + view.w * step as f32 / 63.0;
        vec2(x, surface + 0.1 * (0.9 * x + 1.3 * seconds).sin())
    };
    painter.path(
        &std::array::from_fn::<_, 64, _>(swell),
        0.26,
        colours::MOON.mix(theme::TEAL, 0.4),
    );
}

/// Black, in a corona.
fn draw_dark_sun(painter: &mut Painter, at: Vec2, opacity: f32, nearness: f32, seconds: f32) {
    let radius = 0.6 + 1.3 * nearness;
    painter.faded(opacity, |painter| {
        painter.glow(at, 3.2 * radius, theme::GOLD.alpha(0.75));
        for ray in 0..24_u8 {
            let way = Vec2::from_angle(f32::from(ray) * PI / 12.0 + 0.03 * seconds);
            let length = 1.55 + 0.25 * (0.8 * seconds + 2.4 * f32::from(ray)).sin();
            let ends = [1.0, length].map(|out| at + way * radius * out);
            painter.tapered(&ends, (0.16 * radius, 0.0), colours::MOON.alpha(0.7));
        }
        painter.circle(at, 1.05 * radius, colours::MOON);
        painter.circle(at, radius, Rgba::BLACK);
    });
}
