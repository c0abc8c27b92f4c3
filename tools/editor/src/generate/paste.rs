//! Putting a [`Clip`] down: as a copy, or as the very things that it was lifted from.

use engine::{Cell, CellRect, Text, Value};
use rules::{Animation, Thing};
use rustc_hash::{FxHashMap, FxHashSet};

use super::builder::EditBuilder;
use super::clip::{Clip, ClipThing, Transform};
use super::relink::Relinking;
use crate::draft::{Draft, NAME};
use crate::history::{Edit, Generated};
use crate::naming::unused_name;
use crate::{Palette, Phrase};

/// Puts down a copy. It leaves out things that the floor has enough of, and renames any whose
/// name is taken, since of two with one name only the last can be found. Links within the
/// copy stay within it.
pub fn paste(draft: &Draft, palette: &Palette, clip: &Clip, at: Cell) -> Generated<Draft> {
    let area = clip.area(at);
    if clip.is_like(&Clip::lift(draft, area)) {
        return Ok(Edit::nothing());
    }
    let mut plan = EditBuilder::new(draft);
    let mut counts = FxHashMap::<Text, usize>::default();
    for covered in draft.things().touching(area) {
        let kind = &covered.thing.kind;
        *counts
            .entry(kind.clone())
            .or_insert_with(|| draft.things().count_of(kind)) -= 1;
    }
    let mut relinking = Relinking::new(draft, palette, clip, area);
    let mut names = None;
    let mut copies = Vec::new();
    for (piece, mut thing) in lay(clip, &mut plan, at) {
        let count = counts.entry(thing.kind.clone());
        let count = count.or_insert_with(|| draft.things().count_of(&thing.kind));
        if palette
            .most_of(&thing.kind)
            .is_some_and(|most| *count >= most)
        {
            continue;
        }
        *count += 1;
        if let Some(old) = thing.name() {
            let names = names.get_or_insert_with(|| names_outside(draft, area));
            let name = unused_name(old, |name| names.contains(name));
            names.insert(name.clone());
            relinking.names.insert(old.into(), name.clone());
            thing.set(NAME, Value::Text(name));
        }
        copies.push((piece, thing));
    }
    for (piece, mut thing) in copies {
        relinking.relink(draft, &mut thing)?;
        for (_, original) in &piece.animations {
            let mut copy = Animation {
                origin: None,
                ..original.clone()
            };
            copy.retarget(&piece.thing, &thing);
            relinking.relink_animation(&mut copy);
            plan.animate(copy);
        }
        thing.origin = None;
        plan.put(None, thing);
    }
    Ok(plan.into_edit(Phrase::new("editor.step.paste")))
}

/// Lifts `area`, transforms it if asked, and puts it down with its top left in `to`. The things
/// stay the same things.
pub fn rearrange(
    draft: &Draft,
    area: CellRect,
    transform: Option<Transform>,
    to: Cell,
) -> Generated<Draft> {
    let mut clip = Clip::lift(draft, area);
    if let Some(transform) = transform {
        clip.transform(transform);
    } else if to == area.min {
        return Ok(Edit::nothing());
    }
    let target = clip.area(to);
    let bounds = draft.grid().bounds();
    if !(bounds.contains(target.min) && bounds.contains(target.max)) {
        return Err(Phrase::new("editor.refused.edge"));
    }
    let mut plan = EditBuilder::new(draft);
    for cell in area.cells() {
        plan.tint(cell, draft.model().open());
    }
    for (piece, thing) in lay(&clip, &mut plan, to) {
        plan.put(Some(piece.source), thing);
        for (index, turned) in &piece.animations {
            plan.reanimate(*index, turned.clone());
        }
    }
    Ok(plan.into_edit(Phrase::new(match transform {
        None => "editor.step.move",
        Some(Transform::Rotate) => "editor.step.rotate",
        Some(Transform::Mirror(_)) => "editor.step.mirror",
        Some(Transform::SwapColours) => "editor.step.swap",
    })))
}

/// Plans the clip's cells, and returns those of its things that fit on the floor.
fn lay<'a>(clip: &'a Clip, plan: &mut EditBuilder, at: Cell) -> Vec<(&'a ClipThing, Thing)> {
    let draft = plan.draft();
    for local in clip.grid().bounds().cells() {
        let cell = local.offset(at.x, at.y);
        plan.empty(cell);
        plan.tint(cell, clip.grid().get(local));
    }
    let laid = clip.pieces.iter().filter_map(|piece| {
        let mut thing = piece.thing.clone();
        thing.at = piece.cells.min.offset(at.x, at.y);
        if draft.facing_of(&thing) != piece.facing
            || plan.colour(thing.at) != draft.grid().get(thing.at)
        {
            plan.face(&mut thing, piece.facing);
        }
        plan.check(&thing).ok().map(|()| (piece, thing))
    });
    laid.collect()
}

fn names_outside(draft: &Draft, area: CellRect) -> FxHashSet<Text> {
    let things = draft.things().all().into_iter();
    let kept = things.filter(|placed| !placed.cells.overlaps(area));
    let names = kept.filter_map(|placed| placed.thing.name());
    names.map(Text::from).collect()
}
