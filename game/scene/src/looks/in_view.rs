//! A thing as one view sees it: all that a look needs to draw it, in the thing's own frame.

use std::f32::consts::FRAC_PI_2;
use std::ops::Deref;

use glam::{Affine2, Affine3A, Quat, Vec3};
use rules::{Colour, Grid};
use ui::paint::{Painter, Rect, Rgba, Vec2};
use ui::sketch;

use super::{DrawnThing, Label};
use crate::board::Lens;
use crate::colours;
use crate::diorama::{DEPTH, Wave};
use crate::model::{Material, Modeller};

/// The painted parts of a look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Block,
    Body,
    /// What its script draws, in a document.
    Portrait,
    Captions,
    Notes,
}

impl Layer {
    /// All that a flat picture of the thing alone has, in order.
    pub const OF_ICON: [Self; 4] = [Self::Block, Self::Body, Self::Portrait, Self::Captions];
}

/// What is the same for every thing in one picture of a floor.
pub(crate) struct BoardView<'a> {
    pub lens: &'a Lens,
    pub grid: &'a Grid,
    pub wave: Wave,
    pub seconds: f32,
}

pub(super) struct ThingInView<'a> {
    drawn: &'a DrawnThing<'a>,
    /// From the thing's own frame to the floor's.
    frame: Affine2,
    /// How far that frame is turned on screen.
    angle: f32,
    pub grid: &'a Grid,
    pub wave: Wave,
    pub seconds: f32,
}

impl DrawnThing<'_> {
    /// How far it is turned on the floor.
    fn angle(&self) -> f32 {
        self.facing as u8 as f32 * FRAC_PI_2 + self.turn
    }

    fn in_view<'a>(&'a self, view: &'a BoardView) -> ThingInView<'a> {
        let scale = Vec2::splat(self.scale);
        ThingInView {
            drawn: self,
            frame: Affine2::from_scale_angle_translation(scale, self.angle(), self.at),
            angle: self.angle() + view.lens.angle(),
            grid: view.grid,
            wave: view.wave,
            seconds: view.seconds,
        }
    }

    fn depth(&self, view: &BoardView) -> f32 {
        match self.with_look(|look| look.fills_cells()) {
            true => 0.0,
            false => view.wave.depth_of_thing(self.colour, self.at),
        }
    }

    pub(crate) fn model(&self, modeller: &mut Modeller, view: &BoardView) {
        if self.scale <= 0.0 {
            return;
        }
        let in_view = self.in_view(view);
        let turn = Quat::from_rotation_z(self.angle());
        let at = self.at.extend(self.depth(view));
        let frame = Affine3A::from_scale_rotation_translation(Vec3::splat(self.scale), turn, at);
        modeller.within(frame, |modeller| match self.art() {
            Some(art) => modeller.art(art, self.span, Rgba::WHITE),
            None => self.with_look(|look| look.model(modeller, &in_view)),
        });
    }

    /// The painter is in cells on the front plane.
    pub(crate) fn draw(&self, painter: &mut Painter, layer: Layer, view: &BoardView) {
        if self.scale <= 0.0 {
            return;
        }
        let in_view = self.in_view(view);
        let depth = if layer == Layer::Notes {
            0.0
        } else {
            self.depth(view)
        };
        let frame = view.lens.recession(depth) * in_view.frame;
        painter.transformed(frame, |painter| match (layer, self.art()) {
            (Layer::Body, Some(art)) => painter.image(art.area(self.span), &art.image, Rgba::WHITE),
            (Layer::Block | Layer::Captions, Some(_)) => {}
            (Layer::Body, None) => self.with_look(|look| look.body(painter, &in_view)),
            (Layer::Block, None) => self.with_look(|look| look.block(painter, &in_view)),
            (Layer::Captions, None) => self.with_look(|look| look.captions(painter, &in_view)),
            (Layer::Portrait, _) => {
                let contrast = colours::on_cell(self.colour);
                for shape in self.portrait().iter().flat_map(|shapes| &**shapes) {
                    sketch::draw_shape(painter, shape, contrast, in_view.angle);
                }
            }
            (Layer::Notes, _) => {
                self.with_look(|look| look.notes(painter, &in_view));
                in_view.draw_badge(painter);
            }
        });
    }
}

impl<'a> Deref for ThingInView<'a> {
    type Target = DrawnThing<'a>;

    fn deref(&self) -> &DrawnThing<'a> {
        self.drawn
    }
}

impl ThingInView<'_> {
    /// All that it covers.
    pub fn rect(&self) -> Rect {
        Rect::centred(Vec2::ZERO, self.span)
    }

    /// Draws about `at`, the right way up on screen however the thing and the world are turned.
    pub fn upright<R>(
        &self,
        painter: &mut Painter,
        at: Vec2,
        draw: impl FnOnce(&mut Painter) -> R,
    ) {
        painter.placed(at, -self.angle, Vec2::ONE, draw);
    }

    fn draw_badge(&self, painter: &mut Painter) {
        if !self.is_staged
            && let Some(Label::Badge(badge)) = self.label()
        {
            let up = Vec2::from_angle(self.angle).rotate(Vec2::NEG_Y);
            let home = badge.home(self.span.y, up);
            self.upright(painter, Vec2::ZERO, |painter| {
                painter.moved(home, |painter| badge.draw(painter));
            });
        }
    }

    pub fn in_floor_frame(&self, painter: &mut Painter, draw: impl FnOnce(&mut Painter)) {
        painter.transformed(self.frame.inverse(), draw);
    }

    /// The same as [`Self::upright`], for models.
    pub fn upright_model(
        &self,
        modeller: &mut Modeller,
        at: Vec3,
        add: impl FnOnce(&mut Modeller),
    ) {
        modeller.placed(at, -self.angle, add);
    }

    /// A way on the floor, as it runs on screen.
    pub fn on_screen(&self, way: Vec2) -> Vec2 {
        Vec2::from_angle(self.angle - self.drawn.angle()).rotate(way)
    }

    /// The colour that is open.
    pub fn open(&self) -> Colour {
        self.wave.recessed()
    }

    /// A block over `rect` from `front` to the back wall, with its shadow.
    pub fn block(
        &self,
        modeller: &mut Modeller,
        rect: Rect,
        front: f32,
        material: impl Into<Material>,
    ) {
        let centre = rect.centre().extend(front.midpoint(DEPTH));
        modeller.slab(centre, rect.size().extend(DEPTH - front + 0.02), material);
        modeller.block_shadow(rect);
    }
}
