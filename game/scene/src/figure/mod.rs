//! The diver as it is drawn: a species' hierarchy of body parts, dressed and animated from content.
//!
//! A figure is drawn in cells, about the middle of the cell that it stands in.

mod gait;
mod part;
mod pose;
mod shape;
mod solid;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use engine::Problem;
use gait::Gait;
use glam::Affine2;
use part::Part;
pub use pose::Pose;
use rules::Outfit;
use smallvec::SmallVec;
use store::Mods;
use ui::paint::{Painter, Vec2, vec2};

const FEET: Vec2 = vec2(0.0, 0.5);
/// The joint that stands for the whole figure, turning about its feet.
const ROOT: &str = "root";
/// The joint that turns to look at things.
const HEAD: &str = "head";

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Figure {
    /// Each after the one that it hangs from; `None` for one that is not worn.
    parts: Arc<[Option<Part>]>,
    gait: Arc<Gait>,
}

impl Default for Figure {
    /// The base game's first species, with nothing changed.
    fn default() -> Self {
        static PLAIN: LazyLock<Figure> = LazyLock::new(|| {
            Figure::wearing(&Mods::default(), &Outfit::default())
                .expect("the base wardrobe is tested")
        });
        PLAIN.clone()
    }
}

impl Figure {
    /// Fails, with the file and line, if a mod describes a part or an animation wrongly.
    pub fn wearing(mods: &Mods, outfit: &Outfit) -> Result<Self, Problem> {
        let fitted = outfit.parts(mods.content());
        let part = |index: usize| {
            fitted[index]
                .is_worn
                .then(|| Part::read(mods, outfit, &fitted, index))
                .transpose()
        };
        let gait = outfit.species(mods.content()).map(Gait::read).transpose()?;
        let mut parts = (0..fitted.len()).map(part).collect::<Result<Vec<_>, _>>()?;
        solid::lift_shapes(&mut parts);
        Ok(Self {
            parts: parts.into(),
            gait: Arc::new(gait.unwrap_or_default()),
        })
    }

    pub fn draw(&self, painter: &mut Painter, pose: &Pose) {
        // It narrows as it turns round, but never to nothing.
        let turned = pose.heading.signum() * (0.6 + 0.4 * pose.heading.abs());
        let scale = vec2(turned * (1.0 + pose.squash), 1.0 - pose.squash);
        let root = Affine2::from_scale_angle_translation(scale, 0.0, FEET)
            * self.gait.motion(ROOT, false, pose);
        let frames = self.frames(root, pose);
        for (part, frame) in self.parts.iter().zip(&frames) {
            if let Some(part) = part {
                painter.transformed(*frame, |painter| part.draw_glow(painter));
            }
        }
        for is_behind in [true, false] {
            self.draw_attached(painter, pose, &frames, None, is_behind);
        }
    }

    /// Where each part's joint is, and how it is turned.
    fn frames(&self, root: Affine2, pose: &Pose) -> SmallVec<[Affine2; 32]> {
        let mut frames = SmallVec::<[Affine2; 32]>::new();
        for part in self.parts.iter() {
            frames.push(part.as_ref().map_or(root, |part| {
                let joint = part.parent.map_or(root, |parent| frames[parent])
                    * Affine2::from_translation(part.at);
                let gaze = Affine2::from_angle(pose.gaze * f32::from(part.joint == HEAD));
                joint * self.gait.motion(&part.joint, part.is_opposite, pose) * gaze
            }));
        }
        frames
    }

    /// Draws what hangs behind a part, or in front of it, each with all that hangs on it in turn.
    fn draw_attached(
        &self,
        painter: &mut Painter,
        pose: &Pose,
        frames: &[Affine2],
        host: Option<usize>,
        is_behind: bool,
    ) {
        for (index, part) in self.parts.iter().enumerate() {
            if let Some(part) = part
                .as_ref()
                .filter(|part| (part.parent, part.is_behind) == (host, is_behind))
            {
                self.draw_attached(painter, pose, frames, Some(index), true);
                painter.transformed(frames[index], |painter| part.draw(painter, pose));
                self.draw_attached(painter, pose, frames, Some(index), false);
            }
        }
    }
}
