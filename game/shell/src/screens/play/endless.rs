//! Endless: generated floors that grow harder, each made while the one before is played.
//!
//! The player's seed and depth are kept with the progress, so the same floor waits for them.

use std::time::SystemTime;

use engine::Value;
use rules::Floor;
use session::{Job, Pacing};
use solver::Recipe;
use store::{Game, Location};
use ui::paint::{Rect, vec2};
use ui::{Ui, theme};

use super::{Mode, Play, Purpose};
use crate::screens::page;
use crate::{Context, Transition};

const SEED: &str = "endless.seed";
const DEPTH: &str = "endless.depth";

pub(super) struct Endless {
    seed: u64,
    /// Floors passed so far.
    pub depth: u32,
    coming: Job<Floor>,
}

impl Endless {
    fn order(seed: u64, depth: u32) -> Job<Floor> {
        Job::start(move |cancel| {
            let (recipe, first) = (Recipe::endless(depth), seed ^ u64::from(depth) << 32);
            let seeds = (first..).take_while(|_| !cancel.is_cancelled());
            let mut floors = seeds.filter_map(|seed| solver::generate(&recipe, seed, &cancel));
            floors.next().unwrap_or_default()
        })
    }

    pub(super) fn pass(&self, cx: &mut Context) {
        let passed = Value::Int(i64::from(self.depth) + 1);
        cx.progress.choices.insert(DEPTH.into(), passed);
        cx.save_progress();
    }
}

impl Play {
    pub fn endless(cx: &mut Context) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let mut remembered = |key: &str, first: u32| {
            let value = cx
                .progress
                .choices
                .entry(key.into())
                .or_insert(Value::Int(first.into()));
            value
                .as_int()
                .and_then(|whole| u32::try_from(whole).ok())
                .unwrap_or(first)
        };
        let (seed, depth) = (
            remembered(SEED, now.subsec_nanos()).into(),
            remembered(DEPTH, 0),
        );
        cx.save_progress();
        let coming = Endless::order(seed, depth);
        let floor = Floor {
            name: "Endless".into(),
            ..Floor::default()
        };
        // No such file exists: every floor of it is a draft.
        let game = Game::of_floor(Location::asset("endless.floor"), &floor);
        Self {
            purpose: Purpose::Endless(Endless {
                seed,
                depth,
                coming,
            }),
            mode: Mode::Generating,
            ..Self::new(cx, game, 0)
        }
    }

    pub(super) fn await_floor(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let Purpose::Endless(endless) = &mut self.purpose else {
            return Transition::Stay;
        };
        page::sea(ui, cx);
        let Some(floor) = endless.coming.take(cx.pacing) else {
            let chip = Rect::centred(ui.screen().centre(), vec2(320.0, 40.0));
            ui.chip(chip, &ui.tr("play.endless.making"), theme::TEAL);
            return Transition::pop_if(ui.back());
        };
        endless.coming = Endless::order(endless.seed, endless.depth + 1);
        self.session.open_draft(cx, floor, &cx.setup);
        self.finish_opening(cx, Pacing::ByFrame);
        Transition::Stay
    }

    /// A generated floor has no file, so editing it starts by giving it one.
    pub(super) fn offer_to_keep(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let answers = [ui.tr("play.endless.keep"), ui.tr("ui.cancel")];
        let (title, body) = (ui.tr("play.edit"), ui.tr("play.endless.keep_why"));
        let (Some(answer), Some(attempt)) = (ui.dialog(&title, &body, &answers), &self.attempt)
        else {
            return Transition::Stay;
        };
        let kept = (answer == 0).then(|| cx.home.new_game(&attempt.floor.name, &attempt.floor));
        self.resume();
        match kept.and_then(|kept| cx.report(kept)) {
            Some(game) => Transition::push(Self::editing(cx, game, 0)),
            None => Transition::Stay,
        }
    }
}
