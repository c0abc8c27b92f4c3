//! Trackers: a number for each context, a context being the content that was involved.
//!
//! Nothing is counted as it happens. When a run ends its surviving timeline is played again and
//! counted, so what was rewound or restarted never counts, and a run that cheated counts for
//! nothing. Fish, gates and rewinds count only in a run that was won.

use std::collections::BTreeSet;

use engine::content::{Content, ContentTree};
use engine::{Fixed, Point, TICKS_PER_SECOND, Text};

use crate::ids;
use crate::{DiverState, Level, Outcome, Progress, Run};

/// What begins a floor's id in a context. Every other id there is content.
const FLOOR: &str = "floor ";
const MOVEMENTS: [&str; 4] = [ids::WALKING, ids::LEAPING, ids::FALLING, ids::FLOATING];

/// What one run has done.
pub struct TrackerCounts {
    /// By movement, in the units of [`Fixed::raw`].
    distances: [u64; MOVEMENTS.len()],
    was_at: Option<Point>,
    /// For each tracker that counts a cue: its id, the cue and the count.
    cues: Vec<(Text, Text, u64)>,
    /// The trackers that only a win adds to.
    earned: Vec<(&'static str, u64)>,
}

impl TrackerCounts {
    pub fn new(tree: &ContentTree) -> Self {
        let counter = |item: Content| Some((item.id().clone(), item.text("cue")?.into(), 0));
        Self {
            distances: Default::default(),
            was_at: None,
            cues: tree.all(ids::TRACKER).filter_map(counter).collect(),
            earned: Vec::new(),
        }
    }

    /// `None` if there is no diver, or the run is marked as skipped. `rewinds` is how often the player turned time back; no
    /// more count than the winning run has seconds.
    pub fn of_run(tree: &ContentTree, run: &Run, rewinds: u32) -> Option<Self> {
        run.start().diver(0)?;
        let recording = run.recording().filter(|_| !run.is_skipped())?;
        let mut counts = Self::new(tree);
        let mut level = run.start().clone();
        for input in recording.inputs_for(level.game_controls()) {
            level.play(input, &mut ());
            counts.count(&level);
        }
        if level.outcome() == Outcome::Won {
            counts.earned = vec![
                (ids::GATES, 1),
                (
                    ids::FISH_LED,
                    level
                        .gate()
                        .map_or(0, |(gate, ..)| level.heads_at(gate) as u64),
                ),
                (ids::PEARLS, level.pearls().0 as u64),
                (
                    ids::REWINDS,
                    rewinds.min(level.ticks() / TICKS_PER_SECOND).into(),
                ),
            ];
        }
        Some(counts)
    }

    /// Counts the tick that `level` has just run. It allocates nothing.
    pub fn count(&mut self, level: &Level) {
        for cue in level.cues() {
            let counters = self
                .cues
                .iter_mut()
                .filter(|(_, name, _)| *name == cue.name);
            counters.for_each(|(.., count)| *count += 1);
        }
        let Some(diver) = level.diver(0) else { return };
        let moved = diver.position
            - self
                .was_at
                .replace(diver.position)
                .unwrap_or(diver.position);
        let [x, y] = [moved.x, moved.y].map(|side| u64::from(side.raw().unsigned_abs()));
        let length = (x * x + y * y).isqrt();
        let movement = match diver.state {
            DiverState::Standing | DiverState::Running => 0,
            DiverState::Jumping => 1,
            DiverState::Falling => 2,
            DiverState::Floating => 3,
            _ => return,
        };
        // Further than this in one tick, the diver was carried.
        if length < Fixed::SCALE as u64 {
            self.distances[movement] += length;
        }
    }

    /// `context` holds the species, the floor, the dimension and the mutators.
    pub fn add_to(&self, progress: &mut Progress, context: &[Text]) {
        let mut add = |tracker: &str, movement: Option<&str>, amount: u64| {
            let context: BTreeSet<_> = context
                .iter()
                .cloned()
                .chain(movement.map(Text::from))
                .collect();
            if amount > 0 {
                let counts = progress.trackers.entry(tracker.into()).or_default();
                let total = counts.entry(context.into_iter().collect()).or_default();
                *total = total.saturating_add(amount);
            }
        };
        for (movement, raw) in MOVEMENTS.into_iter().zip(self.distances) {
            add(
                ids::DISTANCE,
                Some(movement),
                raw * 100 / Fixed::SCALE as u64,
            );
        }
        self.cues
            .iter()
            .for_each(|(tracker, _, count)| add(tracker, None, *count));
        self.earned
            .iter()
            .for_each(|(tracker, count)| add(tracker, None, *count));
    }
}

/// A question to one tracker.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub tracker: Content<'a>,
    /// A context must hold each of these, or something below it in the tree.
    pub filter: &'a [Text],
}

impl<'a> Query<'a> {
    /// A floor as contexts and filters name it.
    pub fn floor_id(game: &str, floor: &str) -> Text {
        format!("{FLOOR}{game} {floor}").into()
    }

    fn matches(self, progress: &Progress) -> impl Iterator<Item = (&Vec<Text>, u64)> {
        let tree = self.tracker.tree();
        let is_under = move |id: &Text, wanted: &Text| {
            id == wanted || tree.find(id).is_some_and(|item| item.is(wanted))
        };
        // By way of the tree, so that counts made before a rename are found too.
        let own = progress
            .trackers
            .iter()
            .filter(move |(id, _)| tree.find(id) == Some(self.tracker));
        let counts = own
            .flat_map(|(_, counts)| counts)
            .map(|(context, count)| (context, *count));
        counts.filter(move |(context, _)| {
            self.filter
                .iter()
                .all(|wanted| context.iter().any(|id| is_under(id, wanted)))
        })
    }

    /// The sum over every context that matches, in the tracker's own unit.
    pub fn total(self, progress: &Progress) -> u64 {
        let sum = self
            .matches(progress)
            .fold(0, |sum: u64, (_, count)| sum.saturating_add(count));
        sum / self.tracker.int("per").map_or(1, |per| per.max(1) as u64)
    }

    /// On how many different floors it has counted anything.
    pub fn floors(self, progress: &Progress) -> u64 {
        let ids = self.matches(progress).flat_map(|(context, _)| context);
        ids.filter(|id| id.starts_with(FLOOR))
            .collect::<BTreeSet<_>>()
            .len() as u64
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::tests::base_setup;
    use crate::{Control, Floor, Input};

    const FLOOR: &str =
        "grid = '''\n......\n######\n'''\nthings = [{ type = 'base:start', at = [0, 0] },
        { type = 'base:fish', at = [2, 0] }, { type = 'base:gate', at = [5, 0] }]";

    fn hold(run: &mut Run, control: Control, ticks: usize) {
        (0..ticks).for_each(|_| run.tick(Input::NONE.with(control)));
    }

    /// Does `before`, then wins, and gives distance, shifts, fish, gates and rewinds.
    fn totals(before: fn(&mut Run), filter: &[Text]) -> [u64; 5] {
        let setup = base_setup("");
        let mut run = Run::new(Level::load(&Floor::parse(FLOOR).unwrap(), &setup).unwrap());
        before(&mut run);
        hold(&mut run, Control::Right, 120);
        hold(&mut run, Control::Enter, 1);
        let mut progress = Progress::default();
        let context = ["base:kelp".into(), Query::floor_id("game", "one")];
        TrackerCounts::of_run(&setup.content, &run, 500)
            .inspect(|counts| counts.add_to(&mut progress, &context));
        ["distance", "shifts", "fish_led", "gates", "rewinds"].map(|name| {
            let tracker = setup.content.need(&format!("base:{name}")).unwrap();
            Query { tracker, filter }.total(&progress)
        })
    }

    #[test]
    fn a_query_sums_the_contexts_that_match_its_filter() {
        let filtered = |ids: &[&str]| {
            totals(
                |_| {},
                &ids.iter().copied().map(Text::from).collect::<Vec<_>>(),
            )
        };
        assert_eq!(filtered(&[]), [5, 0, 1, 1, 2]);
        assert_eq!(filtered(&["base:reality"]), [5, 0, 1, 1, 2]);
        assert_eq!(filtered(&["base:kelp", "base:walking"]), [5, 0, 0, 0, 0]);
        assert_eq!(filtered(&["base:abyss"]), [0; 5]);
    }

    #[test]
    fn what_was_rewound_or_restarted_does_not_count() {
        let wander = |run: &mut Run| {
            for undo in [|run: &mut Run| run.rewind_to(0), Run::restart] {
                hold(run, Control::Right, 30);
                hold(run, Control::Shift, 40);
                undo(run);
            }
        };
        assert_eq!(totals(wander, &[]), totals(|_| {}, &[]));
    }

    #[test]
    fn a_run_that_cheated_counts_for_nothing_even_if_that_was_rewound() {
        let cheat = |run: &mut Run| {
            run.cheat();
            run.rewind_to(0);
        };
        assert_eq!(totals(cheat, &[]), [0; 5]);
    }
}
