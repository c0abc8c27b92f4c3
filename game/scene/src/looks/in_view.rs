//! A thing as one view sees it: all that a look needs to draw it, in the thing's own frame.

use std::f32::consts::FRAC_PI_2;
use std::ops::Deref;

use glam::Affine2;
use rules::{Colour, Grid};
use ui::paint::{Painter, Rect, Rgba, Vec2};
use ui::sketch;

use super::{DrawnThing, Label};
use crate::board::{Lens, light_on};
use crate::colours;

/// The parts of a look, in the order that a board draws them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Sides,
    Body,
    Block,
    Notes,
}

/// What is the same for every thing in one picture of a floor.
pub(crate) struct BoardView<'a> {
    pub lens: &'a Lens,
    pub grid: &'a Grid,
    /// The colour that is recessed.
    pub open: Colour,
    pub seconds: f32,
}

pub(super) struct ThingInView<'a> {
    drawn: &'a DrawnThing<'a>,
    lens: &'a Lens,
    /// From the thing's own frame to the floor's.
    frame: Affine2,
    /// How far that frame is turned on screen.
    angle: f32,
    pub grid: &'a Grid,
    pub open: Colour,
    pub seconds: f32,
}

impl DrawnThing<'_> {
    /// The painter is in cells on the front plane. A body stands `depth` into the floor.
    pub(crate) fn draw(&self, painter: &mut Painter, layer: Layer, view: &BoardView, depth: f32) {
        let angle = self.facing as u8 as f32 * FRAC_PI_2 + self.turn;
        let in_view = ThingInView {
            drawn: self,
            lens: view.lens,
            frame: Affine2::from_scale_angle_translation(Vec2::splat(self.scale), angle, self.at),
            angle: angle + view.lens.angle(),
            grid: view.grid,
            open: view.open,
            seconds: view.seconds,
        };
        let depth = if layer == Layer::Body { depth } else { 0.0 };
        if self.scale > 0.0 {
            painter.transformed(
                view.lens.recession(depth) * in_view.frame,
                |painter| match layer {
                    Layer::Sides => self.with_look(|look| look.sides(painter, &in_view)),
                    Layer::Body => {
                        match self.image() {
                            Some(image) => painter.image(in_view.rect(), image, Rgba::WHITE),
                            None => self.with_look(|look| look.body(painter, &in_view)),
                        }
                        let contrast = colours::on_cell(self.colour);
                        for shape in self.portrait().iter().flat_map(|shapes| &**shapes) {
                            sketch::draw_shape(painter, shape, contrast, in_view.angle);
                        }
                    }
                    Layer::Block if self.image().is_some() => {}
                    Layer::Block => self.with_look(|look| look.block(painter, &in_view)),
                    Layer::Notes => {
                        self.with_look(|look| look.notes(painter, &in_view));
                        in_view.draw_badge(painter);
                    }
                },
            );
        }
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

    /// The walls, lit like the floor's, that run from a clockwise outline to the back of the recess.
    pub fn walls(&self, painter: &mut Painter, outline: &[Vec2], solid: Colour) {
        let recede = self.frame.inverse() * self.lens.recession(1.0) * self.frame;
        let back = |point: Vec2| recede.transform_point2(point);
        for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let normal = -(b - a).perp().normalize_or_zero();
            if normal.dot(back(a) - a) > painter.pixel() / 2.0 {
                let light = light_on(Vec2::from_angle(self.angle).rotate(normal)).luma();
                let (near, far) = colours::wall(solid);
                let colour = Rgba::BLACK.mix(near.mix(far, 0.5), light);
                painter.polygon(&[a, b, back(b), back(a)], colour);
            }
        }
    }
}
