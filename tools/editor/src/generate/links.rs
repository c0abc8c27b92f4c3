//! Links. One from a switch or its like to what it works is only a shared channel. One from a
//! whirlpool or its like is the name of the thing that it points at.

use std::collections::{BTreeMap, BTreeSet};

use engine::{Text, Value};

use super::builder::EditBuilder;
use super::fields::find;
use crate::draft::{Draft, NAME, Placed, ThingId};
use crate::history::Generated;
use crate::naming::unused_name;
use crate::palette::{Entry, Link, Placeable};
use crate::{Palette, Phrase};

pub(super) const CHANNEL: &str = "channel";
/// The channel of a thing that works by itself, as a fan may.
pub(super) const NONE: i64 = 0;

#[derive(Default)]
pub struct Channel<'a> {
    pub senders: Vec<&'a Placed>,
    pub receivers: Vec<&'a Placed>,
}

fn channel_of(draft: &Draft, placed: &Placed) -> i64 {
    draft
        .value_of(&placed.thing, CHANNEL)
        .as_int()
        .unwrap_or(NONE)
}

/// The channels in use, by number.
pub fn channels<'a>(draft: &'a Draft, palette: &Palette) -> BTreeMap<i64, Channel<'a>> {
    let mut channels = BTreeMap::<i64, Channel>::new();
    for end in [Link::Sends, Link::Receives] {
        let kinds = palette.kinds_with_link(end).into_iter();
        for placed in kinds.flat_map(|kind| draft.things().of_kind(kind)) {
            let channel = channels.entry(channel_of(draft, placed)).or_default();
            match end {
                Link::Sends => channel.senders.push(placed),
                Link::Receives => channel.receivers.push(placed),
            }
        }
    }
    channels.remove(&NONE);
    channels
}

/// Each thing that points at another, with that other.
pub fn pointers<'a>(draft: &'a Draft, palette: &Palette) -> Vec<(&'a Placed, &'a Placed)> {
    let can_point = |entry: &&Entry| match &entry.makes {
        Placeable::Thing(thing) => draft.declared(thing).pointer().is_some(),
        Placeable::Cell(_) => false,
    };
    let kinds: BTreeSet<_> = palette
        .entries()
        .filter(can_point)
        .filter_map(Entry::kind)
        .collect();
    let placed = kinds
        .into_iter()
        .flat_map(|kind| draft.things().of_kind(kind));
    let aimed: Vec<_> = placed
        .filter_map(|from| Some((from, draft.declared(&from.thing).target()?)))
        .collect();
    if aimed.is_empty() {
        return Vec::new();
    }
    let all = draft.things().all().into_iter();
    let named: BTreeMap<_, _> = all.filter_map(|it| Some((it.thing.name()?, it))).collect();
    let pair = |(from, name): (_, Text)| Some((from, *named.get(name.as_str())?));
    aimed.into_iter().filter_map(pair).collect()
}

/// Has `from` name `to` in a field, which gets a name if it needs one.
fn point(draft: &Draft, from: &Placed, field: &str, to: Option<&Placed>) -> Generated<Draft> {
    let mut plan = EditBuilder::new(draft);
    let mut pointer = from.thing.clone();
    pointer.fields.retain(|(path, _)| path != field);
    if let Some(to) = to {
        let all = draft.things().all();
        let is_taken = |name: &str| all.iter().any(|it| it.thing.name() == Some(name));
        let name = Value::Text(
            to.thing
                .name()
                .map_or_else(|| unused_name("out", is_taken), Text::from),
        );
        plan.put(Some(to.id), to.thing.clone().with(NAME, name.clone()));
        pointer.set(field, name);
    }
    plan.put(Some(from.id), pointer);
    let key = to.map_or("editor.step.unlink", |_| "editor.step.link");
    Ok(plan.into_edit(Phrase::new(key).naming(&from.thing.kind)))
}

/// Joins two things. One that has no link yet joins the other's channel, and failing that `from`
/// joins `to`'s. Two that share a channel already move to one of their own, as `from` does alone
/// if there is no `to`.
pub fn link(
    draft: &Draft,
    palette: &Palette,
    from: ThingId,
    to: Option<ThingId>,
) -> Generated<Draft> {
    let from = find(draft, from)?;
    let to = to.map(|to| find(draft, to)).transpose()?;
    if let Some(field) = draft.declared(&from.thing).pointer() {
        return point(draft, from, field, to);
    }
    let end = |placed: &Placed| palette.link_of(&placed.thing.kind);
    let fits = |to: &Placed| end(to).is_some() && end(to) != end(from);
    if end(from).is_none() || !to.is_none_or(fits) {
        return Err(Phrase::new("editor.refused.link"));
    }
    let channels = channels(draft, palette);
    let ends = |number| {
        channels
            .get(&number)
            .map_or((0, 0), |on| (on.senders.len(), on.receivers.len()))
    };
    let is_linked = |number| ends(number).0 > 0 && ends(number).1 > 0;
    let own = channel_of(draft, from);
    let moving = [Some(from), to].into_iter().flatten();
    let channel = match to
        .map(|to| channel_of(draft, to))
        .filter(|theirs| *theirs != own)
    {
        Some(theirs) if is_linked(theirs) || own == NONE => theirs,
        Some(_) => own,
        None if ends(own).0 + ends(own).1 <= moving.clone().count() => own,
        None => (1..)
            .find(|number| !channels.contains_key(number))
            .unwrap_or(own),
    };
    let mut plan = EditBuilder::new(draft);
    for placed in moving.filter(|placed| channel_of(draft, placed) != channel) {
        draft.check_field(&placed.thing, CHANNEL, &Value::Int(channel))?;
        plan.put(
            Some(placed.id),
            placed.thing.clone().with(CHANNEL, Value::Int(channel)),
        );
    }
    let key = to.map_or("editor.step.unlink", |_| "editor.step.link");
    Ok(plan.into_edit(Phrase::new(key).naming(&from.thing.kind)))
}
