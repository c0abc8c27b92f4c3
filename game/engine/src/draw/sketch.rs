//! What scripts draw: simple shapes and text, before any view has placed them on a screen.

use std::sync::Arc;

use glam::Vec2;

use super::{Art, Rgba, Texture};
use crate::{Handle, Problem, Text};

/// The shapes of one frame, back to front.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch {
    pub shapes: Vec<Shape>,
    /// The error that stopped a render hook. No later hook is run.
    pub fault: Option<Problem>,
    /// The work that scripts have done on it, in steps of their own counting.
    pub steps: u64,
    /// Whether any hook has chosen a layer. Layers then decide what is in front, and cells do not.
    pub is_layered: bool,
    /// For the console.
    pub printed: Vec<Text>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub space: Space,
    pub layer: i8,
    pub figure: Figure,
    pub paint: Paint,
    /// The width of its edge, if only that is drawn.
    pub outline: Option<f32>,
}

/// What a shape's coordinates are measured from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Space {
    /// In cells from an entity's centre, turned and scaled with its scene node.
    Entity(Handle),
    /// In cells, as entities' positions are.
    World,
    /// In interface units from a point of the screen, given as shares of its width and height.
    Screen(Vec2),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Rect {
        corner: Vec2,
        size: Vec2,
        radius: f32,
    },
    Ellipse {
        centre: Vec2,
        radii: Vec2,
    },
    Line {
        ends: [Vec2; 2],
        width: f32,
    },
    Polygon(Vec<Vec2>),
    /// Always upright, with its middle at the height of `at`.
    Text {
        text: Text,
        at: Vec2,
        size: f32,
        /// The share of its width that lies left of `at`: 0, a half or 1.
        align: f32,
        /// What it is wrapped to.
        width: Option<f32>,
    },
    /// A size below zero mirrors it.
    Image {
        image: Same<Texture>,
        corner: Vec2,
        size: Vec2,
        /// Opposite corners of what is shown, as shares of the whole.
        part: [Vec2; 2],
        /// Clockwise about its middle, in radians.
        angle: f32,
    },
    /// Where there are no models, its picture stands for it.
    Model {
        art: Same<Art>,
        at: Vec2,
        scale: f32,
        /// Clockwise on the floor, after `spin` about its own upright axis. Both are in radians.
        angle: f32,
        spin: f32,
    },
}

/// Equal only to itself.
#[derive(Debug)]
pub struct Same<T>(pub Arc<T>);

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Exact(Rgba),
    /// One of the view's own colours, by its place in [`Self::NAMES`].
    Theme(usize),
    /// Whichever of ink and paper stands out on the cell.
    Contrast,
}

impl Paint {
    pub const NAMES: [&str; 7] = ["ink", "paper", "stone", "coral", "gold", "teal", "danger"];

    /// From one of [`Self::NAMES`], `contrast`, `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &str) -> Option<Self> {
        let themed = Self::NAMES.iter().position(|name| *name == text);
        let exact = || Rgba::parse(text).map(Self::Exact);
        let contrast = (text == "contrast").then_some(Self::Contrast);
        themed.map(Self::Theme).or(contrast).or_else(exact)
    }
}
