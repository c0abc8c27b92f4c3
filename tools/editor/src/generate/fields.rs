//! Changing a thing that is already on the floor: its fields and its place.

use engine::{Cell, Value};
use rules::Thing;

use super::builder::EditBuilder;
use crate::draft::{Draft, FACING, Placed, ThingId};
use crate::history::{Edit, Generated};
use crate::{Palette, Phrase};

pub(super) fn find(draft: &Draft, id: ThingId) -> Result<&Placed, Phrase> {
    let placed = draft.things().get(id);
    placed.ok_or_else(|| Phrase::new("editor.refused.gone"))
}

/// Replaces a thing. If that changes the cells it fills, it is placed there afresh.
fn replace(
    plan: &mut EditBuilder,
    palette: &Palette,
    old: &Placed,
    new: Thing,
) -> Result<(), Phrase> {
    if plan.draft().cells_of(&new) != old.cells {
        plan.check(&new)?;
        plan.make_room(palette, &new);
    }
    plan.put(Some(old.id), new);
    Ok(())
}

/// Sets any reflected field, by path. Setting what it holds already is no step.
pub fn set_field(
    draft: &Draft,
    palette: &Palette,
    id: ThingId,
    path: &str,
    value: Value,
) -> Generated<Draft> {
    let placed = find(draft, id)?;
    if draft.value_of(&placed.thing, path) == value {
        return Ok(Edit::nothing());
    }
    draft.check_field(&placed.thing, path, &value)?;
    let name = Phrase::new("editor.step.set").of_field(path);
    let name = name.with("value", &value);
    let mut thing = placed.thing.clone();
    thing.fields.retain(|(each, _)| each != path);
    if draft.value_of(&thing, path) != value {
        thing = placed.thing.clone().with(path, value);
    }
    let mut plan = EditBuilder::new(draft);
    replace(&mut plan, palette, placed, thing)?;
    Ok(plan.into_edit(name))
}

/// Turns a thing a quarter clockwise.
pub fn turn(draft: &Draft, palette: &Palette, id: ThingId) -> Generated<Draft> {
    let facing = draft.facing_of(&find(draft, id)?.thing).turned(1);
    set_field(draft, palette, id, FACING, Value::text(facing.name()))
}

pub fn move_thing(draft: &Draft, palette: &Palette, id: ThingId, to: Cell) -> Generated<Draft> {
    let placed = find(draft, id)?;
    let mut thing = placed.thing.clone();
    thing.at = to;
    let mut plan = EditBuilder::new(draft);
    replace(&mut plan, palette, placed, thing)?;
    let name = Phrase::new("editor.step.move_thing").naming(&placed.thing.kind);
    Ok(plan.into_edit(name))
}

pub fn rename(draft: &Draft, name: String) -> Generated<Draft> {
    let edit = Edit::<Draft>::new(Phrase::new("editor.step.rename").with("text", &name));
    Ok(edit.setting(|draft| &mut draft.rest.name, &draft.rest.name, name))
}

pub fn set_logic(draft: &Draft, path: String) -> Generated<Draft> {
    let edit = Edit::<Draft>::new(Phrase::new("editor.step.script").with("text", &path));
    Ok(edit.setting(
        |draft| &mut draft.rest.script,
        &draft.rest.script,
        Some(path),
    ))
}

pub fn set_par(draft: &Draft, par: Option<u32>) -> Generated<Draft> {
    let edit = Edit::<Draft>::new(Phrase::new("editor.step.par"));
    Ok(edit.setting(|draft| &mut draft.rest.par, &draft.rest.par, par))
}
