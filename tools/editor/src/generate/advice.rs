//! The edits that the Analysis tab makes: a suggested change, the intended way, what is featured.

use engine::Text;
use rules::{Recording, Thing};
use solver::Change;

use super::builder::EditBuilder;
use crate::history::{Edit, Generated};
use crate::{Draft, Phrase};

/// Makes exactly the floor that the solver judged: nothing else is moved aside or turned.
pub fn apply_change(draft: &Draft, change: &Change) -> Generated<Draft> {
    let things = draft.things().all();
    let find = |index: &usize| things.get(*index).ok_or(Phrase::new("editor.refused.gone"));
    let mut plan = EditBuilder::new(draft);
    let name = match change {
        Change::Paint { cell, colour } => {
            plan.tint(*cell, *colour);
            Phrase::new("editor.step.paint").counting(1)
        }
        Change::Add(thing) => {
            plan.put(None, thing.clone());
            let name = Phrase::new("editor.step.place").counting(1);
            name.naming(&thing.kind)
        }
        Change::Remove { thing } => {
            plan.remove(find(thing)?.id);
            Phrase::new("editor.step.erase_things").counting(1)
        }
        Change::Move { thing, to } => {
            let placed = find(thing)?;
            let moved = Thing {
                at: *to,
                ..placed.thing.clone()
            };
            plan.put(Some(placed.id), moved);
            Phrase::new("editor.step.move_thing").naming(&placed.thing.kind)
        }
        Change::Set { thing, path, value } => {
            let placed = find(thing)?;
            let changed = placed.thing.clone().with(path, value.clone());
            plan.put(Some(placed.id), changed);
            let name = Phrase::new("editor.step.set").of_field(path);
            name.with("value", value)
        }
    };
    Ok(plan.into_edit(name))
}

pub fn set_intended(draft: &Draft, inputs: Option<Recording>) -> Generated<Draft> {
    let edit = Edit::<Draft>::new(Phrase::new(match inputs {
        Some(_) => "analysis.step.record",
        None => "analysis.step.forget",
    }));
    Ok(edit.setting(
        |draft| &mut draft.rest.intended,
        &draft.rest.intended,
        inputs,
    ))
}

/// Adds a type to those that the floor is about, or takes it out.
pub fn toggle_feature(draft: &Draft, kind: &Text) -> Generated<Draft> {
    let old = &draft.rest.features;
    let mut new = old.clone();
    new.retain(|each| each != kind);
    let key = if new.len() == old.len() {
        new.push(kind.clone());
        "analysis.step.feature"
    } else {
        "analysis.step.unfeature"
    };
    let edit = Edit::<Draft>::new(Phrase::new(key).naming(kind));
    Ok(edit.setting(|draft| &mut draft.rest.features, old, new))
}
