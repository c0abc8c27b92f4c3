//! The end of a floor: what it earns, and the card that shows time, shifts against par, and pearl.
//!
//! The card leaves by itself, so that a player in their stride need press nothing.

use engine::Action;
use rules::{Level, Outcome, Record};
use session::{Job, PlayAction};
use ui::paint::{Rect, Rgba, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS_L, SIZE_HEADING, SIZE_SMALL, SPACE, SPACE_L, SPACE_S};
use ui::{MenuAction, Ui, ease};

use super::{Attempt, Mode, Play, Purpose, hints, hud};
use crate::screens::page;
use crate::{Context, Transition};

/// Seconds that are the gate's own, and at which the next floor follows.
const CEREMONY: f32 = 0.6;
const STAY: f32 = 3.6;
const FIGURE_WIDTH: f32 = 176.0;
const PROMPTS: &[(Action, &str)] = &[
    (MenuAction::ACCEPT, "play.results.next"),
    (PlayAction::RESTART, "play.results.again"),
    (PlayAction::REWIND, "play.results.watch"),
    (PlayAction::HINT, "play.save_replay"),
    (PlayAction::MENU, "play.results.hold"),
];

pub(super) struct Results {
    record: Record,
    best_before: Option<Record>,
    /// For a floor that does not state its par, the solver finds it while the card arrives.
    par: Option<u32>,
    finding_par: Option<Job<Option<u32>>>,
    age: f32,
    is_held: bool,
}

impl Play {
    /// The run has reached the gate, or is being skipped.
    pub(super) fn finish(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        if self.count_run(cx) {
            super::learn(ui, cx);
        }
        let is_test = matches!(self.purpose, Purpose::Test);
        if !is_test && let Err(problem) = self.end_level(cx) {
            self.break_down(vec![problem]);
            return Transition::Stay;
        }
        let Some(attempt) = &self.attempt else {
            return Transition::Stay;
        };
        let (level, index) = (&attempt.level, self.session.index());
        let is_skipped = attempt.ticker.with(|running| running.run.is_skipped());
        let record = Record {
            ticks: level.ticks(),
            shifts: level.diver(0).map_or(0, |diver| diver.shifts),
            pearl: level.pearls().0 > 0,
        };
        log::info!(
            "{}: index={index}",
            if is_skipped { "skipped" } else { "won" }
        );
        let mut best_before = None;
        match &self.purpose {
            Purpose::Test => {
                let won = level.outcome() == Outcome::Won && !is_skipped;
                self.mode = Mode::ToEditor { won };
                return Transition::Stay;
            }
            Purpose::Watch(_) => {}
            Purpose::Endless(endless) => endless.pass(cx),
            Purpose::Progress => {
                let earned = (!is_skipped).then_some(record);
                best_before = self.session.pass(cx, &attempt.floor, earned);
            }
        }
        if is_skipped {
            ui.sound("base:cheat");
            let onward = self.go_on(cx);
            if matches!(onward, Transition::Stay) {
                ui.toast(ui.tr("play.skipped"));
            }
            return onward;
        }
        // A script that names the next floor, as a menu does, has no results to show.
        if level.requested_floor().is_some() {
            return self.go_on(cx);
        }
        self.session.prepare(cx, index + 1);
        self.mode = Mode::Results(Results {
            record,
            best_before,
            par: attempt.floor.par,
            finding_par: attempt.floor.par.is_none().then(|| find_par(attempt)),
            age: 0.0,
            is_held: false,
        });
        Transition::Stay
    }

    pub(super) fn results(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let (Mode::Results(results), Some(attempt)) = (&mut self.mode, &self.attempt) else {
            return Transition::Stay;
        };
        let (input, [_, middle, foot]) = (ui.input(), hud::layout(ui.screen()));
        let pace = match &self.purpose {
            Purpose::Watch(watching) => watching.speed(),
            _ => 1.0,
        };
        results.age += ui.seconds * pace;
        results.is_held |= [PlayAction::MENU, PlayAction::REWIND, PlayAction::HINT]
            .map(|a| input.pressed(a))
            .contains(&true);
        if let Some(par) = results
            .finding_par
            .as_mut()
            .and_then(|job| job.take(cx.pacing))
        {
            results.par = par.map(|par| par.min(results.record.shifts));
        }
        results.draw(ui, middle, &attempt.level);
        ui.prompts(
            foot.inset_by(0.0, SPACE_L),
            &PROMPTS[..PROMPTS.len() - usize::from(results.is_held)],
        );
        let goes_on = input.pressed(MenuAction::ACCEPT) || (results.age > STAY && !results.is_held);
        let recording = || {
            attempt
                .ticker
                .with(|running| running.run.recording())
                .unwrap_or_default()
        };
        if goes_on {
            return self.go_on(cx);
        } else if input.pressed(PlayAction::REWIND) {
            return self.watch(cx, recording());
        } else if input.pressed(PlayAction::HINT) {
            self.save_replay(ui, cx, &recording());
        } else if input.pressed(PlayAction::RESTART) {
            self.reload(cx);
        }
        Transition::Stay
    }
}

fn find_par(attempt: &Attempt) -> Job<Option<u32>> {
    let start = attempt.ticker.with(|running| running.run.start().clone());
    Job::start(move |cancel| {
        let report = solver::solve_level(&start, &hints::limits(cancel)).ok()?;
        Some(report.solution?.shifts)
    })
}

impl Results {
    /// Each figure's name, its value, and a remark in its colour.
    fn figures(&self, ui: &Ui, level: &Level) -> Vec<(&str, String, String, Rgba)> {
        let Record {
            ticks,
            shifts,
            pearl,
        } = self.record;
        let (praise, plain) = (theme::GOLD, theme::TEXT_SOFT);
        let (time, time_colour) = match self.best_before.map(|best| best.ticks) {
            Some(best) if ticks < best => (ui.tr("play.results.new_best").into(), praise),
            Some(best) => (
                ui.fill("play.results.best", &[("time", &page::clock(best))]),
                plain,
            ),
            None => (String::new(), plain),
        };
        let (against_par, par_colour) = match self.par {
            Some(par) if shifts <= par => {
                (ui.fill("play.results.at_par", &[("par", &par)]), praise)
            }
            Some(par) => (ui.fill("play.results.par", &[("par", &par)]), plain),
            None => (String::new(), plain),
        };
        let mut figures = vec![
            ("play.results.time", page::clock(ticks), time, time_colour),
            (
                "play.results.shifts",
                shifts.to_string(),
                against_par,
                par_colour,
            ),
        ];
        figures.truncate(1 + usize::from(level.diver(0).is_some()));
        if level.pearls().1 > 0 {
            let (mark, key, colour) = match pearl {
                true => ("●", "play.results.found", praise),
                false => ("○", "play.results.missed", plain),
            };
            figures.push(("play.results.pearl", mark.into(), ui.tr(key).into(), colour));
        }
        figures
    }

    fn draw(&self, ui: &mut Ui, within: Rect, level: &Level) {
        let figures = self.figures(ui, level);
        let arrived = ease::out((self.age - CEREMONY) * 4.0);
        let centre = within.centre() + vec2(0.0, 24.0 * (1.0 - arrived));
        let card = Rect::centred(
            centre,
            vec2(FIGURE_WIDTH * figures.len().max(2) as f32 + 32.0, 188.0),
        );
        ui.faded(arrived, |ui| {
            let mut inside = ui.panel(card);
            ui.paint.border(card, RADIUS_L, 2.0, theme::GOLD);
            let heading = Style::new(SIZE_HEADING).bold();
            ui.fit(
                &ui.tr("play.results.title"),
                inside.cut_top(40.0),
                heading.colour(theme::GOLD),
            );
            let bar = inside.cut_bottom(SPACE_S);
            if !self.is_held {
                ui.progress_bar(bar, (self.age - CEREMONY) / (STAY - CEREMONY), theme::TEAL);
            }
            let width = inside.w / figures.len() as f32;
            for (name, value, remark, colour) in figures {
                let mut column = inside.cut_left(width).inset_by(0.0, SPACE + SPACE_S);
                let small = Style::new(SIZE_SMALL).bold();
                ui.fit(
                    &ui.tr(name),
                    column.cut_top(20.0),
                    small.colour(theme::TEXT_SOFT),
                );
                ui.fit(&remark, column.cut_bottom(20.0), small.colour(colour));
                ui.fit(&value, column, heading);
            }
        });
    }
}
