//! How a scripted thing looks outside any floor, for editors and icons.

use std::sync::Arc;

use engine::draw::{Shape, Sketch, Space};
use engine::{Point, World};

use super::LevelState;
use crate::{Kinds, Thing};

/// What the thing's render hooks draw about its centre when it is alone and no other hook has run.
/// A hook that needs more than that gives what it had drawn before it failed.
pub fn portrait(kinds: &Arc<Kinds>, thing: &Thing) -> Vec<Shape> {
    let mut loading = World::load(kinds.clone(), LevelState::default(), &[]);
    let mut sketch = Sketch::default();
    if let Some(kind) = kinds.kind(&thing.kind)
        && let Ok(entity) = loading.add(kind, Point::ZERO)
    {
        for (path, value) in &thing.fields {
            let _left_at_its_default = loading.set(entity, path, value);
        }
        for logic in kinds.logic(kind) {
            logic.render(loading.world(), Some(entity), &mut sketch);
        }
        let own = Space::Entity(entity);
        sketch.shapes.retain(|shape| shape.space == own);
    }
    sketch.shapes
}
