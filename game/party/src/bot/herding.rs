//! Where a computer makes for in a roundup: to more fish, to a gate, or somewhere to lose some.

use std::collections::BTreeMap;

use engine::{Cell, Fixed};
use rules::{Colour, DiverAt, Level, Role, ThingRef, events};

use super::chart::{Chart, Gait, Spot};

/// The spots of which it wants to reach any one, and how it must go there.
pub(super) fn goals(diver: DiverAt, level: &Level, chart: &Chart) -> (Vec<Spot>, Gait) {
    let colour = |cell: Cell| level.terrain().colour(cell);
    let spots = |cells: &mut dyn Iterator<Item = Cell>| -> Vec<Spot> {
        let elsewhere = cells.filter(|cell| *cell != diver.cell);
        let near = |cell: Cell| chart.near(cell.centre(), Fixed::HALF);
        elsewhere.flat_map(near).collect()
    };
    let gates = |within: Colour| {
        let own = level
            .things(Role::Goal)
            .filter(move |it| colour(it.cell()) == within);
        own.filter_map(|gate| Some((gate.cell(), gate.counter()?.count)))
    };
    let mut led = 0;
    let mut resting = BTreeMap::<Cell, i32>::new();
    for fish in level.things(Role::Follower) {
        match fish.leader() {
            None => *resting.entry(fish.cell()).or_default() += fish.counts_as(),
            Some(leader) if leader == diver.handle => led += fish.counts_as(),
            Some(_) => {}
        }
    }
    let helps = |(cell, sum): &(&Cell, &i32)| {
        let is_nearer = |(_, count)| (led..=count).contains(&(led + **sum)) || led + **sum == count;
        **sum != 0 && gates(colour(**cell)).any(is_nearer)
    };
    let wanted = resting.iter().filter(helps).map(|(cell, _)| *cell);
    if diver.shoal == 0 {
        let fitting = spots(&mut { wanted });
        let any = || spots(&mut resting.keys().copied());
        return (if fitting.is_empty() { any() } else { fitting }, Gait::Free);
    }
    let open = gates(diver.open).filter(|(_, count)| *count == led);
    let onward = [
        spots(&mut open.map(|(cell, _)| cell)),
        spots(&mut { wanted }),
    ];
    let is_in_reach = |spots: &Vec<Spot>| {
        spots
            .iter()
            .any(|spot| colour(chart.cell(*spot)) == diver.open)
    };
    if let Some(spots) = onward.into_iter().find(is_in_reach) {
        return (spots, Gait::Leading);
    }
    let world = level.world();
    let takers = world.subscribers(events::SHOAL_ENTERS);
    let takers = takers.filter_map(|thing| ThingRef::of_entity(world, thing));
    let thinning = takers.filter(|it| it.is(Role::GoesByLine) && colour(it.cell()) == diver.open);
    let thinning = spots(&mut thinning.map(ThingRef::cell));
    if !thinning.is_empty() {
        return (thinning, Gait::Free);
    }
    // It steps out of the pike's cell to come again, or mills about until the gates change.
    let is_fresh = |spot: &Spot| chart.cell(*spot) != diver.cell;
    (chart.all().filter(is_fresh).collect(), Gait::Free)
}
