//! What the level's scripts draw, placed on the stage between two ticks.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use engine::draw::{Figure, Lighting, Scene, Shape, Sketch, Space};
use engine::{Cell, Handle};
use glam::{Affine2, Affine3A, Quat, Vec3};
use rules::{Colour, Grid};
use ui::paint::{Painter, Vec2};
use ui::{ease, sketch};

use super::reading::BetweenTicks;
use super::state::StageState;
use crate::board::{DrawPass, Lens};
use crate::colours;
use crate::diorama::Wave;
use crate::model::Modeller;

const GLIDE_SECONDS: f32 = 0.2;
/// The furthest that a model stands out from the floor, in cells.
const NEAREST: f32 = 3.0;

/// An entity's scene node at this instant.
struct EntityFrame {
    transform: Affine2,
    angle: f32,
    /// The colour of its cell.
    within: Colour,
}

#[derive(Default)]
pub(super) struct ScriptDrawing {
    pub sketch: Sketch,
    frames: HashMap<Handle, EntityFrame>,
}

impl EntityFrame {
    fn draw(&self, painter: &mut Painter, shape: &Shape, lens: &Lens) {
        let contrast = colours::on_cell(self.within);
        painter.transformed(self.transform, |painter| {
            sketch::draw_shape(painter, shape, contrast, self.angle + lens.angle());
        });
    }
}

impl ScriptDrawing {
    pub fn of(moment: &BetweenTicks) -> Self {
        let sketch = moment.level.sketch();
        let world = moment.level.world();
        let frames = sketch.shapes.iter().filter_map(|shape| {
            let Space::Entity(entity) = shape.space else {
                return None;
            };
            let node = world.node(entity)?;
            let at = node.transform.position;
            let turn = node.transform.rotation;
            let angle = node.facing as u8 as f32 * FRAC_PI_2 + turn.to_f32().to_radians();
            let scale = Vec2::splat(node.transform.scale.to_f32());
            let centre = at.to_vec2() + moment.lag(entity);
            let frame = EntityFrame {
                transform: Affine2::from_scale_angle_translation(scale, angle, centre),
                angle,
                within: world.state.terrain.colour(at.cell()),
            };
            (scale.x > 0.0).then_some((entity, frame))
        });
        Self {
            frames: frames.collect(),
            sketch,
        }
    }

    /// Puts each text through `words`.
    pub fn reword(&mut self, words: &dyn Fn(&str) -> String) {
        for shape in &mut self.sketch.shapes {
            if let Figure::Text { text, .. } = &mut shape.figure
                && text.contains('{')
            {
                *text = words(text).into();
            }
        }
    }

    /// Takes the place of `last`, the frame before. What a tide has moved glides from there.
    pub fn succeed(&mut self, last: &Self, moment: &BetweenTicks, step: f32) {
        let share = ease::follow(0.0, 1.0, GLIDE_SECONDS, step);
        for entity in moment.level.world().subscribers(rules::events::TIDE) {
            if let (Some(frame), Some(was)) =
                (self.frames.get_mut(&entity), last.frames.get(&entity))
            {
                let at = &mut frame.transform.translation;
                *at = was.transform.translation.lerp(*at, share);
            }
        }
    }

    /// One entity's shapes alone.
    pub fn draw_entity(&self, painter: &mut Painter, entity: Handle, lens: &Lens) {
        let shapes = self.sketch.shapes.iter();
        for shape in shapes.filter(|shape| shape.space == Space::Entity(entity)) {
            self.frames
                .get(&entity)
                .inspect(|frame| frame.draw(painter, shape, lens));
        }
    }

    /// Adds the models that are on the floor. Each stands as deep as a thing in its cell would.
    pub fn model(&self, modeller: &mut Modeller, grid: &Grid, wave: Wave) {
        for shape in self.unlayered() {
            self.add_model(modeller, shape, |at, _| {
                let cell = (at + 0.5).floor().as_ivec2();
                let colour = grid.get(Cell::new(cell.x, cell.y));
                Affine3A::from_translation(at.extend(wave.depth_of_thing(colour, at)))
            });
        }
    }

    /// `stand` is given the model's place on the floor and its radius, and puts it in space.
    fn add_model(
        &self,
        modeller: &mut Modeller,
        shape: &Shape,
        stand: impl FnOnce(Vec2, f32) -> Affine3A,
    ) {
        let Figure::Model {
            art,
            at,
            scale,
            angle,
            spin,
        } = &shape.figure
        else {
            return;
        };
        let (outer, outer_angle) = match shape.space {
            Space::World => (Affine2::IDENTITY, 0.0),
            Space::Entity(it) if let Some(frame) = self.frames.get(&it) => {
                (frame.transform, frame.angle)
            }
            _ => return,
        };
        let scale = (scale * outer.x_axis.length()).max(1e-4);
        let turn = Quat::from_rotation_z(outer_angle + angle) * Quat::from_rotation_y(*spin);
        let radius = scale * art.0.area(Vec2::ONE).w / 2.0;
        let place = stand(outer.transform_point2(*at), radius)
            * Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, Vec3::ZERO);
        modeller.within(place, |modeller| {
            modeller.art(&art.0, Vec2::ONE, sketch::tint(shape));
        });
    }

    fn unlayered(&self) -> &[Shape] {
        match self.sketch.is_layered {
            true => &[],
            false => &self.sketch.shapes,
        }
    }

    /// The painter is in cells. An entity in the open colour stands in the recess, as things do.
    pub fn draw(&self, painter: &mut Painter, pass: DrawPass, lens: &Lens, state: &StageState) {
        for shape in self.unlayered() {
            let is_recessed = matches!(shape.space, Space::Entity(it)
                if self.frames.get(&it).is_some_and(|frame| frame.within == state.open));
            if pass == [DrawPass::Front, DrawPass::Open][usize::from(is_recessed)] {
                self.paint(painter, shape, lens, state);
            }
        }
    }

    fn paint(&self, painter: &mut Painter, shape: &Shape, lens: &Lens, state: &StageState) {
        match shape.space {
            _ if state.is_modelled && matches!(shape.figure, Figure::Model { .. }) => {}
            Space::World => {
                sketch::draw_shape(painter, shape, colours::on_cell(state.open), lens.angle());
            }
            Space::Entity(it) if let Some(frame) = self.frames.get(&it) => {
                frame.draw(painter, shape, lens);
            }
            _ => {}
        }
    }

    /// Over the finished floor, each layer in turn: its models, and then what is flat.
    pub fn draw_layers(&self, painter: &mut Painter, lens: &Lens, state: &StageState) {
        let layered = self.sketch.shapes.iter().filter(|_| self.sketch.is_layered);
        let mut shapes: Vec<_> = layered.collect();
        shapes.sort_by_key(|shape| shape.layer);
        for layer in shapes.chunk_by(|a, b| a.layer == b.layer) {
            let has_models = layer
                .iter()
                .any(|it| matches!(it.figure, Figure::Model { .. }));
            if let Some(world) = state
                .world
                .as_ref()
                .filter(|_| state.is_modelled && has_models)
            {
                let mut modeller = Modeller::default();
                modeller.scene = painter.blank_scene();
                for shape in layer {
                    self.add_model(&mut modeller, shape, |at, radius| {
                        before_floor(lens, at, radius)
                    });
                }
                let lighting = world.lighting(state.wave.night(), lens.angle());
                painter.scene(Scene {
                    projection: lens.projection(),
                    eye: lens.eye(),
                    lighting: Lighting {
                        haze_density: 0.0,
                        ..lighting
                    },
                    ..modeller.finish()
                });
            }
            lens.on_floor(painter, |painter| {
                layer
                    .iter()
                    .for_each(|it| self.paint(painter, it, lens, state));
            });
        }
    }
}

/// Clear of the blocks, and moved and shrunk so that it still seems to be at `at`.
fn before_floor(lens: &Lens, at: Vec2, radius: f32) -> Affine3A {
    let z = -radius.min(NEAREST);
    let back = lens.recession(z).inverse();
    Affine3A::from_translation(back.transform_point2(at).extend(z))
        * Affine3A::from_scale(Vec3::splat(back.x_axis.x))
}
