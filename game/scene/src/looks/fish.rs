//! Fish, and what every kind of fish shares. In play the stage's swimmers draw them.
//!
//! What a fish counts as shows three ways: in its size, in its bands, and as a number. One that
//! counts against a sum is dark, and its bands are bare ribs.

use glam::{Affine3A, Vec3, vec3};
use rules::things::Fish;
use ui::paint::{Painter, Rgba, Vec2, vec2};
use ui::text::Style;
use ui::theme;

use super::{DrawnThing, ThingInView};
use crate::colours;
use crate::model::fish::{BEAT, HERO, HERO_IN_A_CROWD, SHADOW};
use crate::model::{Lazy, Material, Modeller};

const MOST_BANDS: i32 = 4;

/// One kind of fish. Each shape is about 0.6 long, and heads toward positive x.
#[derive(Debug)]
pub(crate) struct Species {
    pub skin: Rgba,
    /// As it usually is, and as one that counts for less than nothing.
    pub models: [&'static Lazy; 2],
    /// Given how far its tail is swung, from -1 to 1, and its skin.
    pub draw: fn(&mut Painter, f32, Rgba),
    /// Half its height and thickness where the bands lie.
    pub girth: Vec2,
    /// It ducks and peeks while it rests, and bolts from place to place.
    pub is_shy: bool,
}

static COMMON: Species = Species {
    skin: theme::CORAL,
    models: [&HERO, &SHADOW],
    draw: draw_common,
    girth: vec2(0.175, 0.11),
    is_shy: false,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct FishLook {
    pub species: &'static Species,
    pub worth: i32,
}

impl Default for FishLook {
    fn default() -> Self {
        Self {
            species: &COMMON,
            worth: 1,
        }
    }
}

/// Implements `Look` for a kind of fish.
macro_rules! looks_like {
    ($kind:ty, $species:expr) => {
        impl super::Look for $kind {
            fn species(&self) -> Option<&'static Species> {
                Some(&$species)
            }

            fn model(&self, modeller: &mut crate::model::Modeller, thing: &super::ThingInView) {
                thing.fish().model_idling(modeller, thing);
            }

            fn body(&self, painter: &mut Painter, thing: &super::ThingInView) {
                thing.fish().draw_idling(painter, thing);
            }

            fn captions(&self, painter: &mut Painter, thing: &super::ThingInView) {
                thing.fish().draw_numbers(painter, thing);
            }

            fn pin(&self, painter: &mut Painter, thing: &super::DrawnThing) {
                painter.circle(Vec2::ZERO, 0.36, thing.fish().skin());
            }
        }
    };
}
pub(super) use looks_like;

looks_like!(Fish, COMMON);

impl DrawnThing<'_> {
    pub(crate) fn fish(&self) -> FishLook {
        FishLook {
            species: self.with_look(|look| look.species()).unwrap_or(&COMMON),
            worth: self.declared.counts_as(),
        }
    }
}

impl FishLook {
    pub fn skin(self) -> Rgba {
        match self.worth {
            ..0 => colours::SHADOW_FISH,
            _ => self.species.skin,
        }
    }

    fn size(self) -> f32 {
        0.7 + 0.3 * (self.worth.abs() as f32).powf(0.48)
    }

    /// One that counts for nothing is as clear as glass.
    fn opacity(self) -> f32 {
        if self.worth == 0 { 0.55 } else { 1.0 }
    }

    /// Where each band crosses its body, with the share of its girth that it has there.
    fn bands(self) -> impl Iterator<Item = (f32, f32)> {
        let count = match self.worth {
            0 | 1 => 0,
            worth => worth.abs().min(MOST_BANDS),
        };
        (0..count).map(|band| {
            let back = 0.058 * band as f32;
            (0.11 - back, 1.0 - 11.0 * back * back)
        })
    }

    /// It gives light. `tail` is the phase of its swimming.
    pub fn model(self, modeller: &mut Modeller, tail: f32, is_in_crowd: bool) {
        let skin = Material::bright(Rgba::WHITE.alpha(self.opacity()));
        let place = Affine3A::from_scale(Vec3::splat(1.12 * self.size()));
        if is_in_crowd && self.worth > 0 && std::ptr::eq(self.species, &COMMON) {
            return modeller.put_swaying(&HERO_IN_A_CROWD, place, skin, (BEAT, tail));
        }
        modeller.within(place, |modeller| {
            let model = self.species.models[usize::from(self.worth < 0)];
            modeller.put_swaying(model, Affine3A::IDENTITY, skin, (BEAT, tail));
            for (x, share) in self.bands() {
                let girth = self.species.girth * share + vec2(0.004, 0.03);
                let radii = vec3(0.02, girth.x, girth.y);
                modeller.ball(Vec3::X * x, radii, Material::bright(theme::PAPER));
            }
        });
        if !is_in_crowd {
            modeller.lamp(Vec3::ZERO, 1.25, self.skin().alpha(0.55));
            modeller.shadow(Vec3::ZERO, vec2(0.26, 0.12) * self.size());
        }
    }

    /// `beat`, from -1 to 1, swings its tail.
    pub fn draw(self, painter: &mut Painter, beat: f32) {
        painter.placed(Vec2::ZERO, 0.0, Vec2::splat(self.size()), |painter| {
            (self.species.draw)(painter, beat, self.skin().alpha(self.opacity()));
            for (x, share) in self.bands() {
                let half = vec2(0.0, 0.62 * self.species.girth.x * share);
                let middle = vec2(x - 0.02, 0.0);
                painter.line(middle - half, middle + half, 0.026, theme::PAPER);
            }
        });
    }

    /// Its number, over its back, unless that is one.
    pub fn draw_worth(self, painter: &mut Painter) {
        if self.worth != 1 {
            draw_worth(painter, vec2(0.0, -0.14 - 0.18 * self.size()), self.worth);
        }
    }

    pub(super) fn model_idling(self, modeller: &mut Modeller, thing: &ThingInView) {
        let (bob, tail) = idling(thing);
        thing.upright_model(modeller, bob.extend(0.0), |it| self.model(it, tail, false));
    }

    pub(super) fn draw_idling(self, painter: &mut Painter, thing: &ThingInView) {
        let (bob, tail) = idling(thing);
        thing.upright(painter, bob, |painter| {
            painter.glow(Vec2::ZERO, 0.6, self.skin().alpha(0.42));
            self.draw(painter, 0.5 * tail.sin());
        });
    }

    pub(super) fn draw_numbers(self, painter: &mut Painter, thing: &ThingInView) {
        thing.upright(painter, Vec2::ZERO, |painter| match thing.stack {
            1 => self.draw_worth(painter),
            heads => draw_company(painter, vec2(0.33, -0.33), heads, thing.stack_sum),
        });
    }
}

/// How far it has bobbed, and the phase of its tail.
fn idling(thing: &ThingInView) -> (Vec2, f32) {
    let phase = thing.at.x * 1.7 + thing.at.y * 2.9;
    let bob = vec2(0.0, 0.025 * (thing.seconds * 2.0 + phase).sin());
    (bob, thing.seconds * 5.0 + phase)
}

/// The plain fish, as an emblem.
pub(crate) fn draw_fish(painter: &mut Painter) {
    FishLook::default().draw(painter, 0.0);
}

/// A forked tail, which swings about `root`.
pub(super) fn draw_tail(painter: &mut Painter, root: f32, beat: f32, colour: Rgba) {
    let tail = [(0.04, 0.0), (-0.18, -0.16), (-0.13, 0.0), (-0.18, 0.16)];
    let swing = Vec2::from_angle(0.35 * beat);
    let corners = tail.map(|(x, y)| vec2(root, 0.0) + swing.rotate(vec2(x, y)));
    painter.polygon(&corners, colour);
}

pub(super) fn draw_eye(painter: &mut Painter, at: Vec2, radius: f32) {
    painter.circle(at, radius, theme::PAPER);
    painter.circle(at + vec2(radius / 4.0, 0.0), radius / 2.0, theme::INK);
}

fn draw_common(painter: &mut Painter, beat: f32, skin: Rgba) {
    let fin = skin.mix(theme::DANGER, 0.3);
    draw_tail(painter, -0.13, beat, fin);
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
    painter.polygon(&outline, skin);
    draw_eye(painter, vec2(0.175, -0.025), 0.04);
}

/// A number with a proper minus sign.
pub(crate) fn signed(number: i32) -> engine::Text {
    let sign = if number < 0 { "−" } else { "" };
    engine::format_text!("{sign}{}", number.unsigned_abs())
}

/// What a fish counts as, or several together. It is gold, as the gate is that wants it.
fn draw_worth(painter: &mut Painter, at: Vec2, worth: i32) {
    let text = signed(worth);
    let (ground, ink) = match worth {
        ..0 => (colours::SHADOW_FISH, theme::PAPER),
        _ => (theme::GOLD, theme::INK),
    };
    let style = Style::new(0.27).bold().centre().middle().colour(ink);
    let size = vec2((style.width(&text) + 0.1).max(0.3), 0.3);
    painter.rounded(ui::paint::Rect::centred(at, size), 0.15, ground);
    painter.text(&text, at, style);
}

/// How many fish share a place, or their sum if that is another number.
pub(crate) fn draw_company(painter: &mut Painter, at: Vec2, heads: usize, sum: i32) {
    if i64::from(sum) != heads as i64 {
        return draw_worth(painter, at, sum);
    }
    let text = engine::format_text!("{heads}");
    let style = Style::new(0.3).bold().centre().middle();
    painter.circle(at, 0.225, theme::CORAL);
    painter.circle(at, 0.195, theme::INK);
    painter.text(&text, at, style.fitted(&text, 0.34));
}
