//! What comes back from the floor that a map was exported from, fitted to what Tiled made of the map.

use std::collections::HashMap;

use engine::Value;
use rules::{Animation, Floor, Thing};

use crate::export::legal_in_xml;
use crate::map_level::Omissions;

/// Whether `found` is the value `exported`, but for what a Tiled map cannot hold: control
/// characters, integers beyond 32 bits, and the point of a whole number.
pub(crate) fn is_unchanged(exported: &Value, found: &Value) -> bool {
    let [exported, found] = [exported, found].map(|value| value.to_string().replace('\r', ""));
    exported.chars().map(legal_in_xml).eq(found.chars())
}

/// The animations of `original`, after its things have become `things`. Each follows a thing that
/// was moved or renamed, and goes with one that was removed.
pub(crate) fn animations(
    original: &Floor,
    things: &[Thing],
    notes: &mut Omissions,
) -> Vec<Animation> {
    let was = by_name(&original.things);
    let is = by_name(things);
    let entry = |thing: &Thing| Some(thing.origin?.entry);
    let kept: HashMap<_, _> = things
        .iter()
        .filter_map(|it| Some((entry(it)?, it)))
        .collect();
    let mut animations = original.animations.clone();
    animations.retain_mut(|animation| {
        let name = animation.thing.as_str();
        let Some(old) = was.get(name) else {
            return true;
        };
        let new = entry(old)
            .and_then(|entry| kept.get(&entry))
            .or(is.get(name));
        let Some(new) = new.filter(|new| new.name().is_some()) else {
            notes.add(format!("an animation of \"{name}\", which is gone"));
            return false;
        };
        animation.retarget(old, new);
        true
    });
    animations
}

/// Of two things with one name, the last.
fn by_name(things: &[Thing]) -> HashMap<&str, &Thing> {
    let named = things.iter().filter_map(|it| Some((it.name()?, it)));
    named.collect()
}
