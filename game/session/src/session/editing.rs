//! What a session hands to the editor, and the play-test that it takes back.

use engine::Cell;
use glam::Vec2;
use rules::{Colour, Floor, Outcome, Recording, Run, Setup};
use store::Game;

use super::{Phase, Purpose, Session};
use crate::{Attempt, Loaded, Pacing, Profile};

/// What play hands to the editor.
pub struct Visit {
    pub game: Game,
    pub index: usize,
    pub setup: Setup,
    /// Where the cursor goes.
    pub diver: Option<Cell>,
    /// The diver's path in the run that was just left, in cells.
    pub trail: Vec<Vec2>,
    /// Whether that run was a play-test that reached the gate.
    pub won: bool,
    /// If so, its inputs since the last restart.
    pub inputs: Option<Recording>,
}

/// What the editor hands back.
pub struct PlayTest {
    pub game: Game,
    pub index: usize,
    pub floor: Floor,
    pub setup: Setup,
    /// Where the diver starts, in place of the floor's own start.
    pub from: Option<Cell>,
    /// Whether to begin again even if a run of this very floor is under way.
    pub afresh: bool,
}

impl Session {
    pub fn visit(&self, profile: &Profile) -> Visit {
        let attempt = self.attempt.as_ref();
        let diver = attempt.and_then(|each| each.with_run(|run| run.level().diver(0)));
        let won = matches!(self.phase, Phase::Tested { won: true });
        Visit {
            game: self.game().clone(),
            index: self.index(),
            setup: self.loader.setup(profile),
            diver: diver.map(|diver| diver.cell),
            trail: attempt.map(Attempt::trail).unwrap_or_default(),
            won,
            inputs: (attempt.filter(|_| won)).and_then(|each| each.with_run(Run::recording)),
        }
    }

    /// Plays the editor's floor. If that is the one that was running, its run resumes exactly;
    /// returns whether it did.
    pub fn play_test(&mut self, profile: &mut Profile, test: PlayTest) -> bool {
        let is_under_way = self.attempt.as_ref().is_some_and(|attempt| {
            let is_won = attempt.level.outcome() == Outcome::Won;
            matches!(self.phase, Phase::Playing) && !is_won && attempt.floor == test.floor
        });
        let is_same_place = test.index == self.index() && test.from.is_none();
        let has_same_logic = self.loader.follow_editor(profile, &test);
        let resumes = is_under_way && is_same_place && has_same_logic && !test.afresh;
        if !resumes {
            self.purpose = Purpose::Test { from: test.from };
            self.loader.open_draft(profile, test.floor, &test.setup);
            self.take_level(profile, Pacing::ByFrame);
        }
        resumes
    }
}

/// Starts the diver in `cell`, if there is one that it can be in.
pub(super) fn start_at(Loaded { floor, level, .. }: &mut Loaded, cell: Option<Cell>) {
    if let Some(cell) = cell.filter(|cell| floor.grid.get(*cell) != Colour::Stone) {
        level.move_diver(0, cell, floor.grid.get(cell).first_down());
    }
}
