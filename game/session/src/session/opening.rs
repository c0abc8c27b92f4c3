//! How a session begins, and how a level comes to be played or loaded again.

use engine::Problem;
use rules::Query;
use store::Game;

use super::{Phase, Purpose, Session, editing};
use crate::endless::Endless;
use crate::hints::Hints;
use crate::loader::{Inputs, LevelLoader};
use crate::{Attempt, Loaded, Notice, Pacing, Profile, Steering};

impl Session {
    /// Begins to load floor `index`.
    pub fn new(profile: &Profile, game: Game, index: usize) -> Self {
        let loader = LevelLoader::new(profile, game, index, Inputs::Players);
        Self::of(loader, Purpose::Progress)
    }

    /// Ends after the last floor of this one's Reality.
    pub fn inside(profile: &Profile, game: Game, index: usize) -> Self {
        Self {
            is_inside: true,
            ..Self::new(profile, game, index)
        }
    }

    /// Where the player left off, or where a new player begins.
    pub fn resumed(profile: &Profile, game: Game) -> Self {
        let key = game.key(&profile.home);
        let index = match profile.progress.game(&key).is_begun() {
            true => profile.progress.resume(&key, &game.stops()),
            false => game.start_level,
        };
        Self::new(profile, game, index)
    }

    pub fn endless(profile: &mut Profile) -> Self {
        Self {
            purpose: Purpose::Endless(Endless::resume(profile)),
            phase: Phase::Generating,
            ..Self::new(profile, Endless::game(), 0)
        }
    }

    pub(super) fn of(loader: LevelLoader, purpose: Purpose) -> Self {
        Self {
            loader,
            purpose,
            phase: Phase::Opening,
            is_inside: false,
            is_paused: false,
            is_held: false,
            attempt: None,
            uncounted: None,
            steering: Steering::default(),
            hints: Hints::default(),
            next: None,
            notices: Vec::new(),
        }
    }

    /// Waits for the first level, and refuses one that cannot be played.
    pub fn checked(mut self, profile: &mut Profile) -> Result<Self, Vec<Problem>> {
        self.take_level(profile, Pacing::ByFrame);
        match self.phase {
            Phase::Broken(problems) => Err(problems),
            _ => Ok(self),
        }
    }

    pub(super) fn take_generated(&mut self, profile: &mut Profile) {
        if let Purpose::Endless(endless) = &mut self.purpose
            && let Some(floor) = endless.take(profile)
        {
            self.loader.open_draft(profile, floor, &profile.setup);
            self.take_level(profile, Pacing::ByFrame);
        }
    }

    pub(super) fn take_level(&mut self, profile: &mut Profile, pacing: Pacing) {
        let Some(outcome) = self.loader.take(profile, pacing) else {
            return;
        };
        if let Err(problems) = outcome.and_then(|loaded| self.begin(profile, loaded)) {
            self.count_run(profile);
            self.attempt = None;
            self.break_down(problems);
        }
    }

    fn begin(&mut self, profile: &mut Profile, mut loaded: Loaded) -> Result<(), Vec<Problem>> {
        let mut replay = None;
        profile.meet(&loaded.floor);
        match &self.purpose {
            Purpose::Progress => self.loader.arrive(profile, &loaded.floor),
            Purpose::Watch(playback) => {
                let beside = || self.loader.recording_beside().map_err(|why| vec![why]);
                replay = Some(playback.recording.clone().map_or_else(beside, Ok)?);
            }
            Purpose::Endless(_) => {}
            Purpose::Test { from } => editing::start_at(&mut loaded, *from),
        }
        log::info!("floor: index={}", self.game().number_of(self.index()));
        self.count_run(profile);
        let attempt = Attempt::new(loaded, replay.as_ref(), profile.pacing);
        if matches!(self.purpose, Purpose::Progress | Purpose::Endless(_)) {
            let game = self.game().key(&profile.home);
            let floor = self.game().floor_key(self.index(), &attempt.floor);
            let place = attempt.surroundings();
            self.uncounted = Some(place.chain([Query::floor_id(&game, &floor)]).collect());
        }
        self.play(attempt);
        Ok(())
    }

    pub(super) fn play(&mut self, attempt: Attempt) {
        attempt.steer(self.steering);
        self.attempt = Some(attempt);
        self.hints = Hints::default();
        self.next = None;
        self.phase = Phase::Playing;
        self.is_paused = false;
        self.notices.push(Notice::Began);
    }

    /// A floor that has been won is left alone: the next is read afresh anyway.
    pub(super) fn follow_files(&mut self, profile: &mut Profile) {
        let is_watched = matches!(
            self.phase,
            Phase::Playing | Phase::Lost(_) | Phase::Broken(_)
        );
        if is_watched && self.loader.is_stale(profile) {
            self.notices.push(Notice::Reloading);
            self.reload(profile);
        }
    }

    pub(super) fn reload(&mut self, profile: &mut Profile) {
        profile.reread_changed_mods();
        match self.loader.reload(profile) {
            Ok(()) => self.interrupt(Phase::Opening),
            Err(problems) => self.break_down(problems),
        }
    }
}
