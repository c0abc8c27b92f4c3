//! A scripted thing in a document, where no level runs: its render hook is asked once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use engine::draw::{Figure, Shape};
use engine::{Kind, Text, Value};
use rules::{Kinds, Thing};
use ui::paint::{Painter, Vec2};
use ui::theme;

use super::{Look, ThingInView, marks};

const MOST_REMEMBERED: usize = 4096;

/// A registry's address, a kind in it, and the fields that the author set.
type Likeness = (usize, Kind, Vec<(Text, Value)>);
/// The weak pointer keeps another registry from taking that address.
type Portrait = (Rc<[Shape]>, Weak<Kinds>);

thread_local! {
    static PORTRAITS: RefCell<HashMap<Likeness, Portrait>> = RefCell::default();
}

/// The look of a thing that has none but what its script draws, and its reach if it counts.
pub struct Bare;

impl Look for Bare {
    fn notes(&self, painter: &mut Painter, thing: &ThingInView) {
        marks::reach(painter, thing, theme::CORAL.alpha(0.8));
    }
}

/// The side, in cells, of the square about a thing's centre that holds these shapes.
pub(super) fn span(shapes: &[Shape]) -> f32 {
    let farthest = |points: &[Vec2]| points.iter().fold(Vec2::ZERO, |far, at| far.max(at.abs()));
    let reach = |shape: &Shape| match &shape.figure {
        Figure::Rect { corner, size, .. } | Figure::Image { corner, size, .. } => {
            farthest(&[*corner, *corner + *size])
        }
        Figure::Ellipse { centre, radii } => centre.abs() + *radii,
        Figure::Line { ends, .. } => farthest(ends),
        Figure::Polygon(corners) => farthest(corners),
        Figure::Text { at, .. } => at.abs(),
        Figure::Model { art, at, scale, .. } => at.abs() + art.0.area(Vec2::ONE).max() * *scale,
    };
    2.0 * shapes
        .iter()
        .map(reach)
        .fold(Vec2::ZERO, Vec2::max)
        .max_element()
}

/// What the thing's scripts draw about its centre, if that is anything.
pub(super) fn portrait(kinds: &Arc<Kinds>, kind: Kind, thing: &Thing) -> Option<Rc<[Shape]>> {
    if !kinds.is_scripted(kind) {
        return None;
    }
    let shapes = PORTRAITS.with_borrow_mut(|portraits| {
        if portraits.len() >= MOST_REMEMBERED {
            portraits.clear();
        }
        let likeness = (Arc::as_ptr(kinds).addr(), kind, thing.fields.clone());
        let draw = || (rules::portrait(kinds, thing).into(), Arc::downgrade(kinds));
        portraits.entry(likeness).or_insert_with(draw).0.clone()
    });
    Some(shapes).filter(|shapes| !shapes.is_empty())
}
