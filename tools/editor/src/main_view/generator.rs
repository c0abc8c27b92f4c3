//! "Surprise me": a dialog that has the solver make a floor, in the background.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use rules::{Floor, Setup};
use solver::Recipe;
use ui::paint::{Rect, vec2};
use ui::{Answer, Ui, theme};

use crate::Palette;
use crate::background::Background;
use crate::panel::{Form, is_clicked_away};

/// The seed becomes the floor's name, so it is kept short.
const SEEDS: u64 = 1_000_000;
const SIZE: ui::paint::Vec2 = vec2(380.0, 224.0);

#[derive(Default)]
pub struct GeneratorDialog {
    recipe: Recipe,
    job: Option<Background<Floor>>,
}

impl GeneratorDialog {
    /// `None` until a floor has been made or the author has given up.
    pub fn dialog(&mut self, ui: &mut Ui, palette: &Palette) -> Option<Answer<Floor>> {
        ui.modal(&ui.tr("actions.editor.surprise"), SIZE, |ui, inside| {
            let mut form = Form::new(inside, false);
            let recipe = self.recipe.clone();
            let go = match self.job {
                Some(_) => "ui.cancel",
                None => "editor.surprise.make",
            };
            if form.buttons(ui, [go])[0] && self.job.take().is_none() {
                self.start();
            }
            self.rows(ui, &mut form, palette);
            self.job.take_if(|_| self.recipe != recipe);
            if let Some(job) = &mut self.job {
                pulse(ui, form.picture(4.0));
                if let Some(floor) = job.latest() {
                    return Some(Answer::Given(floor));
                }
            }
            if self.job.take_if(|job| job.is_over()).is_some() {
                ui.warn(ui.tr("editor.surprise.none"));
            }
            (ui.back() || is_clicked_away(ui, inside)).then_some(Answer::Cancelled)
        })
    }

    fn start(&mut self) {
        let recipe = self.recipe.clone();
        let seed = RandomState::new().hash_one(()) % SEEDS;
        self.job = Some(Background::start(move |cancel, made| {
            made(solver::generate(&recipe, seed, cancel)?)
        }));
    }

    fn rows(&mut self, ui: &mut Ui, form: &mut Form, palette: &Palette) {
        let recipe = &mut self.recipe;
        let mut step = |key: &str, value: i32, range: RangeInclusive<i32>| {
            (value + form.stepper(ui, key, &value.to_string())).clamp(*range.start(), *range.end())
        };
        let levels =
            i32::from(*Recipe::DIFFICULTIES.start())..=i32::from(*Recipe::DIFFICULTIES.end());
        recipe.difficulty = step(
            "editor.surprise.difficulty",
            recipe.difficulty.into(),
            levels,
        ) as u8;
        recipe.width = step("editor.surprise.width", recipe.width, Recipe::WIDTHS);
        recipe.height = step("editor.surprise.height", recipe.height, Recipe::HEIGHTS);

        let row = form.field(ui, &ui.tr("editor.surprise.sums"));
        ui.toggle(row, &mut recipe.has_sums);

        let limitless = palette.entries().filter(|entry| entry.most.is_none());
        let mut kinds: Vec<_> = limitless.map(|entry| entry.kind().cloned()).collect();
        kinds.dedup();
        let setup = Setup::default();
        kinds.retain(|kind| {
            let recipe = Recipe {
                things: Vec::from_iter(kind.clone()),
                ..Recipe::default()
            };
            recipe.check(&setup).is_ok()
        });
        let mut kind = recipe.things.first().cloned();
        if form.content(ui, "editor.surprise.thing", &kinds, &mut kind) {
            recipe.things = Vec::from_iter(kind);
        }
    }
}

/// A bar that says only that work goes on, since nobody knows how long it will take.
fn pulse(ui: &mut Ui, track: Rect) {
    let length = track.w / 4.0;
    let along = 0.5 - 0.5 * (3.0 * ui.time).cos();
    let thumb = Rect::new(
        track.x + along * (track.w - length),
        track.y,
        length,
        track.h,
    );
    ui.paint.rounded(track, track.h / 2.0, theme::RAISED);
    ui.paint.rounded(thumb, track.h / 2.0, theme::TEAL);
}
