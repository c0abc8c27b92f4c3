//! How play begins, and how it passes from one level to the next.

use engine::Problem;
use rules::Recording;
use session::{Loaded, Pacing, Session};
use store::Game;

use super::{Attempt, Hints, Mode, Play, Purpose, Teacher, Watching, editing};
use crate::screens::Ending;
use crate::{Context, Transition};

impl Play {
    pub fn new(cx: &Context, game: Game, index: usize) -> Self {
        Self::of(Session::new(cx, game, index))
    }

    /// Goes back to the screen below after the last floor of this one's Reality.
    pub fn inside(cx: &Context, game: Game, index: usize) -> Self {
        Self {
            is_inside: true,
            ..Self::new(cx, game, index)
        }
    }

    fn of(session: Session) -> Self {
        Self {
            session,
            is_inside: false,
            purpose: Purpose::Progress,
            mode: Mode::Opening,
            attempt: None,
            editor: None,
            leaving: None,
            test_start: None,
            next: None,
            chosen_button: 0,
            teacher: Teacher::default(),
            hints: Hints::default(),
            overlay: None,
        }
    }

    /// Where the player left off, or where a new player begins.
    pub fn resumed(cx: &Context, game: Game) -> Self {
        let progress = cx.progress.game(&game.key(&cx.home));
        let index = match progress.is_begun() {
            true => progress.resume(&game.floor_keys()),
            false => game.start_level,
        };
        Self::new(cx, game, index)
    }

    pub fn editing(cx: &Context, game: Game, index: usize) -> Self {
        Self {
            mode: Mode::ToEditor { won: false },
            ..Self::new(cx, game, index)
        }
    }

    /// Plays `inputs` on one floor; with none, every floor from there on by the inputs beside it.
    pub fn watching(cx: &Context, game: Game, index: usize, inputs: Option<Recording>) -> Self {
        Self {
            purpose: Purpose::Watch(Watching::new(inputs)),
            ..Self::of(Session::unmutated(cx, game, index))
        }
    }

    /// Waits for the first level, and refuses one that cannot be played.
    pub fn checked(mut self, cx: &mut Context) -> Result<Self, Vec<Problem>> {
        self.finish_opening(cx, Pacing::ByFrame);
        match self.mode {
            Mode::Broken(problems, _) => Err(problems),
            _ => Ok(self),
        }
    }

    pub(super) fn finish_opening(&mut self, cx: &mut Context, pacing: Pacing) {
        let Some(outcome) = self.session.take(cx, pacing) else {
            return;
        };
        if let Err(problems) = outcome.and_then(|loaded| self.begin(cx, loaded)) {
            self.attempt = None;
            self.break_down(problems);
        }
    }

    fn begin(&mut self, cx: &mut Context, mut loaded: Loaded) -> Result<(), Vec<Problem>> {
        let mut replay = None;
        match &self.purpose {
            Purpose::Progress => self.session.arrive(cx, &loaded.floor),
            Purpose::Watch(watching) => replay = Some(watching.inputs(&self.session)?),
            Purpose::Endless(_) => {}
            Purpose::Test => editing::start_at(&mut loaded, self.test_start),
        }
        log::info!("floor: index={}", self.session.index());
        self.count_run(cx);
        self.attempt = Some(Attempt::new(cx, loaded, replay));
        if matches!(self.purpose, Purpose::Progress | Purpose::Endless(_)) {
            self.track(cx);
        }
        (self.teacher, self.hints) = Default::default();
        self.next = None;
        self.resume();
        Ok(())
    }

    /// Runs the level's shutdown hooks, commits its parameters, and settles which floor follows.
    pub(super) fn end_level(&mut self, cx: &mut Context) -> Result<(), Problem> {
        let Some(attempt) = &self.attempt else {
            return Ok(());
        };
        let mut level = attempt.level.clone();
        level.shut_down();
        if let Some(fault) = level.fault() {
            return Err(fault.clone());
        }
        self.next = Some(level.requested_floor().unwrap_or(self.session.index() + 1));
        self.session.commit(cx, &level);
        if matches!(self.purpose, Purpose::Progress) {
            self.session.save_parameters(cx);
        }
        Ok(())
    }

    pub(super) fn go_on(&mut self, cx: &mut Context) -> Transition {
        if let Purpose::Endless(endless) = &mut self.purpose {
            endless.depth += 1;
            self.mode = Mode::Generating;
            return Transition::Stay;
        }
        let game = self.session.game();
        let ends_reality = game
            .groups()
            .any(|(_, floors)| Some(floors.end) == self.next);
        // The game's last floor leads to its ending, however it was reached.
        if self.is_inside && ends_reality && (game.is_lone_floor() || self.next < Some(game.len()))
        {
            return self.leave(Transition::Pop);
        }
        let Some(next) = self.next.filter(|next| *next < self.session.game().len()) else {
            let ending = Ending::new(cx, self.session.game().clone());
            return self.leave(Transition::replace(ending));
        };
        self.session.open(cx, next);
        self.mode = Mode::Opening;
        Transition::Stay
    }
}
