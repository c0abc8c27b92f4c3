//! What a diver is doing, in the terms that an animation needs.

use rules::Colour;
use ui::paint::Rgba;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The colour of the cell that the diver is in. Its body is the opposite.
    pub within: Colour,
    /// A colour for its body in place of that, as a ghost has.
    pub body: Option<Rgba>,
    /// From -1, heading left, to 1, heading right; in between as it turns round.
    pub heading: f32,
    /// How far it has walked, in cells.
    pub stride: f32,
    /// From 0, still, to 1, at a run.
    pub pace: f32,
    /// From 0, on the ground, to 1, in the air.
    pub air: f32,
    /// Above 0 it is flattened, and below 0 stretched.
    pub squash: f32,
    /// How far below straight ahead it looks, in radians.
    pub gaze: f32,
    pub seconds: f32,
}

impl Pose {
    /// Walking on the spot at an easy pace, for a preview.
    pub fn walking(within: Colour, seconds: f32) -> Self {
        Self {
            stride: 3.0 * seconds,
            pace: 1.0,
            ..Self::standing(within, seconds)
        }
    }

    pub fn standing(within: Colour, seconds: f32) -> Self {
        Self {
            within,
            body: None,
            heading: 1.0,
            stride: 0.0,
            pace: 0.0,
            air: 0.0,
            squash: 0.0,
            gaze: 0.0,
            seconds,
        }
    }
}
