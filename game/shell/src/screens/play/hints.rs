//! Hints from where the diver is now, in three steps, and the offer to rewind a floor that is lost.
//!
//! The search runs on another thread while play goes on, and again if the diver has moved since.

use std::time::Duration;

use engine::TICKS_PER_SECOND;
use glam::Vec2;
use rules::{Flow, Input, Level, Outcome, cues};
use scene::stage::guide::{self, Ghost};
use session::{Job, PlayAction};
use solver::{Cancel, Hint, Options, Solution};
use ui::paint::Rect;
use ui::text::Style;
use ui::{ROW, Ui, theme};

use super::{Attempt, Mode, Play};
use crate::{Context, Transition};

const SEARCH_TIME: Duration = Duration::from_secs(20);
const SEARCH_BYTES: usize = 256 << 20;
/// Ticks for which the ghost stands at each end of its way.
const GHOST_REST: f32 = 36.0;
/// A lost floor goes back this many ticks further, lest the diver slide over the same brink.
const RUN_UP: usize = 12;
const GETTING_ABOUT: [&str; 4] = [cues::STEP, cues::JUMP, cues::LAND, cues::BUMP];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Depth {
    #[default]
    Marker,
    NextMoves,
    WholeWay,
}

#[derive(Default)]
enum State {
    #[default]
    Hidden,
    /// A hint from mid-air might call a floor lost that one more tick of steering saves.
    AwaitingFooting,
    Searching(Job<(Level, Hint)>),
    Shown(Box<Way>),
}

#[derive(Default)]
pub(super) struct Hints {
    state: State,
    depth: Depth,
    /// The level's ticks on the last frame. They go down on a restart.
    ticks: u32,
}

/// The floor cannot be won from here.
pub(super) struct Lost {
    back_to: Option<usize>,
    but_for_tight_moves: bool,
}

struct Way {
    start: Level,
    solution: Solution,
    /// As far as the ghost goes.
    inputs: Vec<Input>,
    marker: Option<Vec2>,
    trail: Vec<Vec2>,
    ghost: Ghost,
    ghost_level: Level,
    /// Ticks of the ghost's lap that have passed, and how many of them have been played.
    clock: f32,
    played: usize,
}

impl Hints {
    pub(super) fn update(&mut self, ui: &mut Ui, cx: &Context, attempt: &Attempt) -> Option<Lost> {
        let ticks = std::mem::replace(&mut self.ticks, attempt.level.ticks());
        let went_back = attempt.flow == Flow::Rewinding || self.ticks < ticks;
        let mut names = attempt.cues.iter().map(|cue| cue.name.as_str());
        let went_on = names.any(|name| !GETTING_ABOUT.contains(&name));
        match self.state {
            State::Searching(_) if went_back || went_on => self.state = State::AwaitingFooting,
            State::Shown(_) if went_back || (went_on && self.depth != Depth::WholeWay) => {
                self.state = State::Hidden;
            }
            _ => {}
        }
        if ui.input().pressed(PlayAction::HINT) {
            self.deepen(&attempt.level);
        }
        if matches!(self.state, State::AwaitingFooting) && !went_back && stands(&attempt.level) {
            self.search(attempt);
        }
        let State::Searching(job) = &mut self.state else {
            return None;
        };
        let (start, hint) = job.take(cx.pacing)?;
        self.state = State::Hidden;
        match hint {
            Hint::Way(solution) => {
                log::info!("hint: found");
                ui.sound("base:hint");
                self.state = State::Shown(Way::new(start, solution, self.depth).into());
            }
            Hint::Unknown => ui.warn(ui.tr("play.hint.unknown")),
            Hint::Lost {
                back_to,
                but_for_tight_moves,
            } => {
                return Some(Lost {
                    back_to,
                    but_for_tight_moves,
                });
            }
        }
        None
    }

    fn deepen(&mut self, level: &Level) {
        let deeper = match self.depth {
            Depth::Marker => Depth::NextMoves,
            Depth::NextMoves | Depth::WholeWay => Depth::WholeWay,
        };
        let place = |level: &Level| level.diver(0).map(|diver| diver.cell);
        (self.state, self.depth) = match std::mem::take(&mut self.state) {
            State::Hidden => (State::AwaitingFooting, Depth::Marker),
            State::Shown(way) if place(&way.start) != place(level) => {
                (State::AwaitingFooting, deeper)
            }
            State::Shown(_) if deeper == self.depth => (State::Hidden, deeper),
            State::Shown(way) => (
                State::Shown(Way::new(way.start, way.solution, deeper).into()),
                deeper,
            ),
            seeking => (seeking, deeper),
        };
    }

    fn search(&mut self, attempt: &Attempt) {
        let run = attempt.ticker.with(|running| running.run.clone());
        self.state = State::Searching(Job::start(move |cancel| {
            (run.level().clone(), solver::hint(&run, &limits(cancel)))
        }));
    }

    /// `head` is where the chip that says what the key does next goes.
    pub(super) fn draw(&mut self, ui: &mut Ui, attempt: &Attempt, mut head: Rect, speed: f32) {
        let key = match (&mut self.state, self.depth) {
            (State::Hidden, _) => return,
            (State::AwaitingFooting | State::Searching(_), _) => "play.hint.searching",
            (State::Shown(way), depth) => {
                way.draw(ui, attempt, depth, speed);
                ["play.hint.marker", "play.hint.moves", "play.hint.way"][depth as usize]
            }
        };
        let text = ui.with_bindings(&ui.tr(key));
        let width = Style::new(theme::SIZE_BODY).bold().width(&text) + 2.0 * theme::SPACE_L;
        ui.chip(head.cut_right(width).cut_top(ROW), &text, theme::TEAL);
    }
}

/// What a search may spend while a player waits for it.
pub(super) fn limits(cancel: Cancel) -> Options {
    Options {
        time: Some(SEARCH_TIME),
        memory: SEARCH_BYTES,
        cancel,
        ..Options::default()
    }
}

fn stands(level: &Level) -> bool {
    let has_footing = level
        .diver(0)
        .is_none_or(|diver| diver.grounded || diver.is_at_rest());
    has_footing && level.outcome() == Outcome::Playing
}

impl Way {
    fn new(start: Level, solution: Solution, depth: Depth) -> Self {
        let next = solution
            .next_milestone()
            .filter(|_| depth != Depth::WholeWay);
        let ticks = next.map_or(usize::MAX, |(ticks, _)| ticks);
        let trail = solution.trail.iter().take(ticks.saturating_add(1));
        Self {
            inputs: solution.inputs.inputs().take(ticks).collect(),
            marker: next.map(|(_, cell)| cell.centre().to_vec2()),
            trail: trail.map(|point| point.to_vec2()).collect(),
            ghost: Ghost::default(),
            ghost_level: start.clone(),
            start,
            solution,
            clock: 0.0,
            played: 0,
        }
    }

    fn draw(&mut self, ui: &mut Ui, attempt: &Attempt, depth: Depth, speed: f32) {
        self.clock += ui.seconds * speed * TICKS_PER_SECOND as f32;
        if self.clock > self.inputs.len() as f32 + 2.0 * GHOST_REST {
            (self.clock, self.played, self.ghost) = (0.0, 0, Ghost::default());
            self.ghost_level.clone_from(&self.start);
        }
        let due = ((self.clock - GHOST_REST) as usize).min(self.inputs.len());
        for input in &self.inputs[std::mem::replace(&mut self.played, due)..due] {
            self.ghost_level.tick(&[*input]);
        }
        self.ghost.follow(&self.ghost_level, ui.seconds);
        let (Some(lens), time) = (attempt.stage.lens(), ui.time) else {
            return;
        };
        ui.paint.clipped(lens.rect(), |paint| {
            paint.transformed(lens.plane(), |paint| {
                if depth != Depth::Marker {
                    guide::trail(paint, &self.trail, time);
                    self.ghost.draw(paint);
                }
                self.marker
                    .into_iter()
                    .for_each(|at| guide::marker(paint, &lens, at, time));
            });
        });
    }
}

impl Play {
    pub(super) fn offer_rewind(&mut self, ui: &mut Ui) -> Transition {
        let (Mode::Lost(lost), Some(attempt)) = (&self.mode, &self.attempt) else {
            return Transition::Stay;
        };
        let title = ["play.lost.title", "play.lost.tight"][usize::from(lost.but_for_tight_moves)];
        let (body, answers) = match lost.back_to {
            Some(_) => (
                "play.lost.offer",
                &["play.lost.rewind", "play.lost.play_on"][..],
            ),
            None => ("play.lost.never", &["play.lost.play_on"][..]),
        };
        let answers: Vec<_> = answers.iter().map(|key| ui.tr(key)).collect();
        if let Some(answer) = ui.dialog(&ui.tr(title), &ui.tr(body), &answers) {
            if let Some(moment) = lost.back_to.filter(|_| answer == 0) {
                attempt.ticker.with(|running| {
                    let earlier = running.run.footing_by(moment.saturating_sub(RUN_UP));
                    running.glide_back_to(earlier.max(running.run.restarted_at()));
                });
            }
            self.resume();
        }
        Transition::Stay
    }
}
