//! The shipped levels as the computer sees them.

use engine::{CellRect, Fixed};
use rstest::rstest;
use rules::things::Checkpoint;

use super::chart::{Chart, Gait, UNREACHABLE};
use crate::tests::{plan, venue};

#[rstest]
fn every_checkpoint_and_every_diver_can_be_reached_from_anywhere(
    #[values(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)] index: usize,
) {
    let (mods, venue) = venue(index);
    let level = venue.load(&mods, &plan(index)).unwrap();
    let chart = Chart::survey(&level);
    // Spikes are a way out too, since they lead to a respawn.
    let is_spiked = |cell| {
        level
            .terrain()
            .marks(cell)
            .is_some_and(|marks| marks.spikes.is_some())
    };
    let is_by_spikes = |cell| CellRect::sized(cell, 1, 1).grown(1).cells().any(is_spiked);
    let checkpoints = level
        .world()
        .all::<Checkpoint>()
        .map(|(_, node, _)| node.transform.position);
    for place in checkpoints.chain(level.divers().map(|diver| diver.position)) {
        let goals = chart.near(place, Fixed::ONE);
        let is_trapped = |from: &usize| {
            goals
                .iter()
                .all(|goal| chart.ticks(Gait::Free, *from, *goal) == UNREACHABLE)
        };
        let traps: Vec<_> = chart
            .all()
            .filter(is_trapped)
            .map(|spot| chart.cell(spot))
            .filter(|cell| !is_by_spikes(*cell))
            .collect();
        assert!(
            traps.is_empty(),
            "{}: {} from {traps:?}",
            venue.floor.name,
            place.cell()
        );
    }
}
