//! Keyframes. An animation finds its thing by name, so it follows that thing through every edit.

use engine::{Cell, Fixed, Value};
use rules::{Animation, Key, Repeat, Thing};

use super::builder::EditBuilder;
use super::fields::find;
use crate::Phrase;
use crate::draft::{Draft, Placed, ThingId};
use crate::history::{Edit, Generated};
use crate::naming::unused_name;

/// The seconds from the last key to a new one.
const KEY_SPACING: Fixed = Fixed::from_int(2);

fn with_animations(
    edit: Edit<Draft>,
    draft: &Draft,
    change: impl FnOnce(&mut Vec<Animation>),
) -> Edit<Draft> {
    edit.changing(
        |draft| &mut draft.rest.animations,
        &draft.rest.animations,
        change,
    )
}

/// The animations that drive `placed`, with their places in the floor's list.
pub fn driving<'a>(draft: &'a Draft, placed: &Placed) -> Vec<(usize, &'a Animation)> {
    let name = placed.thing.name();
    let all = draft.rest.animations.iter().enumerate();
    all.filter(|(_, each)| Some(each.thing.as_str()) == name)
        .collect()
}

/// Starts an animation that goes from the field's present value to one more, and back. A thing
/// with no name is given one.
pub fn add(draft: &Draft, id: ThingId, path: &str) -> Generated<Draft> {
    let thing = &find(draft, id)?.thing;
    let mut plan = EditBuilder::new(draft);
    let name = thing.name().map(Into::into).unwrap_or_else(|| {
        let names = draft.names();
        let wanted = thing.kind.rsplit(':').next().unwrap_or_default();
        let name = unused_name(wanted, |name| names.contains(name));
        let named = thing
            .clone()
            .with(crate::draft::NAME, Value::Text(name.clone()));
        plan.put(Some(id), named);
        name
    });
    let value = draft.value_of(thing, path).as_number().unwrap_or_default();
    let key = |time, value| Key {
        time,
        value,
        ..Key::default()
    };
    let animation = Animation {
        thing: name,
        path: path.into(),
        keys: vec![
            key(Fixed::ZERO, value),
            key(KEY_SPACING, value + Fixed::ONE),
        ],
        repeat: Repeat::PingPong,
        ..Animation::default()
    };
    plan.animate(animation);
    Ok(plan.into_edit(Phrase::new("editor.step.animate").of_field(path)))
}

/// Changes one animation. Its keys are kept in order of time, and with none left it is removed.
pub fn change(
    draft: &Draft,
    index: usize,
    change: impl FnOnce(&mut Animation),
) -> Generated<Draft> {
    let edit = Edit::new(Phrase::new("editor.step.keyframes"));
    Ok(with_animations(edit, draft, |all| {
        if let Some(animation) = all.get_mut(index) {
            change(animation);
            animation.keys.sort_by_key(|key| key.time);
            if animation.keys.is_empty() {
                all.remove(index);
            }
        }
    }))
}

/// One key of a thing's position, as a handle on the floor.
#[derive(Clone, Copy, Debug)]
pub struct PositionKey {
    animation: usize,
    key: usize,
    axis: usize,
}

impl PositionKey {
    /// The keys that take `placed` to `cell`: the last of each axis. Only its own cell has two.
    pub fn at(draft: &Draft, placed: &Placed, cell: Cell) -> Vec<Self> {
        let own = [placed.thing.at.x, placed.thing.at.y];
        let wanted = [cell.x, cell.y];
        let key_of = |(animation, each): (usize, &Animation)| {
            let axis = each.axis()?;
            let mut keys = each.keys.iter();
            let key = keys.rposition(|key| key.value.round() == wanted[axis])?;
            (own[1 - axis] == wanted[1 - axis]).then_some(Self {
                animation,
                key,
                axis,
            })
        };
        driving(draft, placed)
            .into_iter()
            .filter_map(key_of)
            .collect()
    }

    /// How far a drag between two cells would slide it.
    pub fn travel(self, from: Cell, to: Cell) -> i32 {
        [to.x - from.x, to.y - from.y][self.axis].abs()
    }

    /// Slides it along its axis, level with `cell`.
    pub fn slide(self, draft: &Draft, cell: Cell) -> Generated<Draft> {
        change(draft, self.animation, |animation| {
            if let Some(key) = animation.keys.get_mut(self.key) {
                key.value = Fixed::from_int([cell.x, cell.y][self.axis]);
            }
        })
    }
}

/// Adds a key that holds the last one's value.
pub fn add_key(animation: &mut Animation) {
    let last = animation.keys.last().copied().unwrap_or_default();
    let time = (last.time + KEY_SPACING).min(Fixed::from_int(Fixed::LIMIT));
    animation.keys.push(Key { time, ..last });
}

/// Turns or mirrors the keys of a position about `pivot`, the way that `to` does cells.
pub(super) fn turn(animation: &mut Animation, pivot: Cell, to: impl Fn(Cell) -> Cell) {
    let Some(old) = animation.axis() else {
        return;
    };
    let from = to(pivot);
    let next = to(pivot.offset(1 - old as i32, old as i32));
    let across = next.x - from.x;
    let down = next.y - from.y;
    let new = usize::from(across == 0);
    let pivot = [pivot.x, pivot.y].map(Fixed::from_int);
    animation.path = Animation::POSITION[new].into();
    for key in &mut animation.keys {
        key.value = pivot[new] + (key.value - pivot[old]) * (across + down);
    }
}

/// Changes and additions to a floor's animations.
#[derive(Default)]
pub(super) struct AnimationChanges {
    /// By their places in the floor's list, and as if their things had not moved.
    pub replaced: Vec<(usize, Animation)>,
    pub added: Vec<Animation>,
}

/// Renames, moves or removes the animations of things that are renamed, moved or removed, and
/// moves all by `by`.
pub(super) fn follow(
    edit: Edit<Draft>,
    draft: &Draft,
    changes: &[(&Thing, Option<&Thing>)],
    by: Cell,
    AnimationChanges { replaced, added }: AnimationChanges,
) -> Edit<Draft> {
    let named = changes
        .iter()
        .filter_map(|&(old, new)| Some((old.name()?, (old, new))));
    let named: rustc_hash::FxHashMap<_, _> = named.collect();
    if named.is_empty() && added.is_empty() && by == Cell::default() {
        return edit;
    }
    with_animations(edit, draft, |all| {
        for (index, animation) in replaced {
            all[index] = animation;
        }
        all.retain_mut(|animation| {
            animation.shift(by);
            let Some((old, new)) = named.get(animation.thing.as_str()) else {
                return true;
            };
            let new = new.filter(|new| new.name().is_some());
            new.inspect(|new| animation.retarget(old, new)).is_some()
        });
        all.extend(added);
    })
}
