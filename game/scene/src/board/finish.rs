//! How each part of a chunk is coloured.
//!
//! Seams and hatching are worked out for each pixel. As thin triangles they would cost
//! software GL more than the cells themselves do.

use engine::draw::{Fill, Ruling, Surface};
use glam::{Affine2, Mat2};
use rules::Colour;
use ui::paint::{Finish, Rgba, Vec2, vec2};
use ui::theme;

use super::mesh::ChunkPart;
use crate::colours;

/// From the middle of a seam to where it has faded out, in cells.
const SEAM: f32 = 0.028;
const STRIPES_PER_CELL: usize = 3;
/// The share of a stripe's period that is dark.
const STRIPE_SHARE: f32 = 0.4;

/// `pixel` is the length of one, in cells.
pub(super) fn finish(part: ChunkPart, open: Colour, pixel: f32) -> Finish {
    let ruled = |colour, ruling| Finish {
        tint: colours::cell(colour),
        fill: Fill::Ruled(ruling),
        surface: Surface::Opaque,
    };
    match part {
        ChunkPart::Cells(Colour::Stone) => ruled(Colour::Stone, stripes(pixel)),
        ChunkPart::Cells(colour) if colour == open => Finish {
            tint: colours::cell(open),
            fill: Fill::Plain,
            surface: Surface::Opaque,
        },
        ChunkPart::Cells(solid) => ruled(solid, seams(colours::seam(solid), pixel)),
        ChunkPart::Fringes => Finish {
            tint: Rgba::WHITE,
            fill: Fill::Plain,
            surface: Surface::Blended,
        },
    }
}

/// Lines between cells, which make distances easy to count.
fn seams(lightness: f32, pixel: f32) -> Ruling {
    // Thinner than a pixel is drawn as a pixel, fainter.
    let width = SEAM.max(pixel);
    Ruling {
        to_grid: Affine2::from_translation(Vec2::splat(0.5)),
        lightness: lightness * SEAM / width,
        width,
        blur: width,
    }
}

/// The diagonal stripes that tell stone by more than its colour.
fn stripes(pixel: f32) -> Ruling {
    let across = Vec2::splat(STRIPES_PER_CELL as f32);
    let diagonal = Mat2::from_cols(across, across);
    Ruling {
        to_grid: Affine2::from_mat2_translation(diagonal, Vec2::splat(-STRIPE_SHARE / 2.0)),
        lightness: colours::HATCH.luma() - theme::STONE.luma(),
        width: STRIPE_SHARE,
        blur: across.length() * pixel,
    }
}

/// The same stripes as outlines, for a thing of stone that fills the cell at the origin.
pub(crate) fn hatching() -> impl Iterator<Item = [Vec2; 4]> {
    let period = 1.0 / STRIPES_PER_CELL as f32;
    let ends = |sum: f32| {
        let far = sum.min(1.0) - 0.5;
        let near = (sum - 1.0).max(0.0) - 0.5;
        (vec2(far, near), vec2(near, far))
    };
    (0..2 * STRIPES_PER_CELL).map(move |n| {
        let from = ends(n as f32 * period);
        let to = ends((n as f32 + STRIPE_SHARE) * period);
        [from.0, to.0, to.1, from.1]
    })
}
