//! What the level's scripts draw, placed on the stage between two ticks.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use engine::draw::{Figure, Shape, Sketch, Space};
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
        for shape in &self.sketch.shapes {
            let Figure::Model {
                art,
                at,
                scale,
                angle,
                spin,
            } = &shape.figure
            else {
                continue;
            };
            let (outer, outer_angle) = match shape.space {
                Space::World => (Affine2::IDENTITY, 0.0),
                Space::Entity(it) if let Some(frame) = self.frames.get(&it) => {
                    (frame.transform, frame.angle)
                }
                _ => continue,
            };
            let at = outer.transform_point2(*at);
            let cell = (at + 0.5).floor().as_ivec2();
            let depth = wave.depth_of_thing(grid.get(Cell::new(cell.x, cell.y)), at);
            let place = Affine3A::from_scale_rotation_translation(
                Vec3::splat((scale * outer.x_axis.length()).max(1e-4)),
                Quat::from_rotation_z(outer_angle + angle) * Quat::from_rotation_y(*spin),
                at.extend(depth),
            );
            modeller.within(place, |modeller| {
                modeller.art(&art.0, Vec2::ONE, sketch::tint(shape));
            });
        }
    }

    /// The painter is in cells. An entity in the `open` colour stands in the recess, as things do.
    pub fn draw(&self, painter: &mut Painter, pass: DrawPass, lens: &Lens, state: &StageState) {
        let open = state.open;
        for shape in &self.sketch.shapes {
            match shape.space {
                _ if state.is_modelled && matches!(shape.figure, Figure::Model { .. }) => {}
                Space::World if pass == DrawPass::Front => {
                    sketch::draw_shape(painter, shape, colours::on_cell(open), lens.angle());
                }
                Space::Entity(entity) if let Some(frame) = self.frames.get(&entity) => {
                    let own = [DrawPass::Front, DrawPass::Open][usize::from(frame.within == open)];
                    if pass == own {
                        frame.draw(painter, shape, lens);
                    }
                }
                _ => {}
            }
        }
    }
}
