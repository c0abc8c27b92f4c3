//! Which look each kind of thing has.

use rules::{BuiltIn, Role, ThingRef, ids, things};

use super::Look;
use super::gateway::Gateway;
use super::scripted::Bare;

/// Hands a thing's look to whoever wants it, which spares a copy of the component.
pub(super) type LookSource = fn(ThingRef, &mut dyn FnMut(&dyn Look));

const fn built_in<T: BuiltIn + Look>() -> (&'static str, LookSource) {
    (T::ID, |thing, read| read(&*thing.component::<T>()))
}

const LOOKS: &[(&str, LookSource)] = &[
    built_in::<things::Arrow>(),
    built_in::<things::Bell>(),
    built_in::<things::Checkpoint>(),
    built_in::<things::Crate>(),
    built_in::<things::Door>(),
    built_in::<things::Eel>(),
    built_in::<things::Fan>(),
    built_in::<things::Fish>(),
    built_in::<things::Flounder>(),
    built_in::<things::Gate>(),
    built_in::<things::Goby>(),
    built_in::<things::GravityFloor>(),
    built_in::<things::Hunter>(),
    built_in::<things::Ink>(),
    built_in::<things::Lift>(),
    built_in::<things::Moon>(),
    built_in::<things::Net>(),
    built_in::<things::Pearl>(),
    built_in::<things::Pike>(),
    built_in::<things::Placeholder>(),
    built_in::<things::Plate>(),
    built_in::<things::Portal>(),
    built_in::<things::Ramp>(),
    built_in::<things::Sieve>(),
    built_in::<things::Sign>(),
    built_in::<things::Sluice>(),
    built_in::<things::Spikes>(),
    built_in::<things::Start>(),
    built_in::<things::Switch>(),
    built_in::<things::Tally>(),
    built_in::<things::Whirlpool>(),
    (ids::GATEWAY, |_, read| read(&Gateway)),
];

/// For a thing that has only art, or what its script draws.
pub(super) const BARE: LookSource = |_, read| read(&Bare);
/// For a thing that has nothing to show at all.
pub(super) const UNKNOWN: LookSource = built_in::<things::Placeholder>().1;

/// Its kind's look, or that of the nearest ancestor that has one.
pub(super) fn look_of(thing: ThingRef) -> Option<LookSource> {
    let kinds = thing.kinds();
    let mut lineage = std::iter::successors(Some(thing.kind()), |&kind| kinds.parent(kind));
    let listed = lineage.find_map(|kind| LOOKS.iter().find(|(id, _)| kinds.id(kind) == id));
    let has_something_to_show = kinds.art(thing.kind()).is_some() || thing.is(Role::Counter);
    listed
        .map(|(_, look)| *look)
        .or(has_something_to_show.then_some(BARE))
}

#[cfg(test)]
mod tests {
    use engine::Cell;
    use rules::Thing;

    use super::*;

    #[test]
    fn every_thing_of_the_base_game_has_a_look_of_its_own() {
        let setup = store::Mods::default().setup();
        for item in setup.content.all(ids::THING) {
            assert!(LOOKS.iter().any(|(id, _)| item.id() == id), "{}", item.id());
            let thing = Thing::new(item.id(), Cell::default());
            assert!(look_of(ThingRef::of_entry(&setup.kinds, &thing)).is_some());
        }
    }
}
