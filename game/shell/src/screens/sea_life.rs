//! The pages of How to Play that tell of what the player has met, each acted out on a small floor.

use engine::content::Content;
use engine::{TICKS_PER_SECOND, Text};
use rules::{Flow, Input, Level, ids};
use scene::stage::Stage;
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, RADIUS, SIZE_BODY, SIZE_HEADING, SPACE, SPACE_L};
use ui::{Feedback, MenuAction, ROW, Scroll, Ui};

use super::page;
use crate::Context;
use crate::run_view::stage_options;

const LIST_WIDTH: f32 = 220.0;
const WORDS_HEIGHT: f32 = 140.0;
/// A longer frame plays no more ticks than this.
const MOST_TICKS: f32 = 8.0;

#[derive(Default)]
pub(super) struct SeaLife {
    chosen: usize,
    scroll: Scroll,
    /// With the id of its lesson.
    show: Option<(Text, Option<Show>)>,
}

/// A floor that plays its intended way, over and over.
struct Show {
    start: Level,
    level: Level,
    inputs: Vec<Input>,
    stage: Stage,
    ticks_due: f32,
}

impl Show {
    fn of(cx: &Context, lesson: Content) -> Option<Self> {
        let floor = cx.mods.file(lesson, "floor")?.floor().ok()?;
        let start = Level::preview(&floor, &cx.setup);
        Some(Self {
            inputs: floor.intended.unwrap_or_default().inputs().collect(),
            stage: Stage::new(&start, 0),
            level: start.clone(),
            ticks_due: 0.0,
            start,
        })
    }

    fn frame(&mut self, ui: &mut Ui, cx: &Context, rect: Rect) {
        let seconds = ui.seconds * ui.liveliness;
        self.ticks_due = (self.ticks_due + seconds * TICKS_PER_SECOND as f32).min(MOST_TICKS);
        while self.ticks_due >= 1.0 {
            self.ticks_due -= 1.0;
            match self.inputs.get(self.level.ticks() as usize) {
                Some(input) if self.level.is_live() => self.level.tick(&[*input]),
                _ => self.level.clone_from(&self.start),
            }
            self.stage.hear(self.level.cues());
        }
        self.stage.options = stage_options(cx);
        (self.stage).update(&self.level, &self.level, 1.0, seconds, Flow::Forward);
        ui.clipped(rect, |ui| {
            let wording = ui.wording();
            self.stage.draw(ui.paint, rect, &self.level, &wording);
        });
    }
}

impl SeaLife {
    pub fn frame(&mut self, ui: &mut Ui, cx: &Context, mut area: Rect) {
        let body = Style::new(SIZE_BODY).colour(theme::TEXT_SOFT);
        let lessons = cx.setup.content.all(ids::LESSON);
        let met: Vec<_> = lessons.filter(|lesson| cx.has_met(*lesson)).collect();
        let Some(last) = met.len().checked_sub(1) else {
            let note = ui.panel(area.cut_top(ROW + 2.0 * SPACE_L));
            ui.label(&ui.tr("help.none_met"), note, body.middle());
            return;
        };
        let steps = page::steps(ui, MenuAction::UP, MenuAction::DOWN);
        let next = self.chosen.saturating_add_signed(steps).min(last);
        if std::mem::replace(&mut self.chosen, next) != next {
            ui.report(Feedback::Moved);
            self.scroll.nudge(steps as f32 * ROW);
        }
        let list = ui.panel(area.cut_left(LIST_WIDTH));
        self.list(ui, list, &met);
        area.cut_left(SPACE_L);

        let lesson = met[self.chosen];
        let mut words = ui.panel(area.cut_bottom(WORDS_HEIGHT));
        let heading = Style::new(SIZE_HEADING).bold();
        ui.label(
            &ui.strings.name(lesson),
            words.cut_top(ROW + SPACE),
            heading,
        );
        ui.paint
            .paragraph(&ui.with_bindings(&ui.strings.about(lesson)), words, body);
        self.show.take_if(|(id, _)| id != lesson.id());
        let open = || (lesson.id().clone(), Show::of(cx, lesson));
        if let (_, Some(show)) = self.show.get_or_insert_with(open) {
            area.cut_bottom(SPACE);
            show.frame(ui, cx, area);
        }
    }

    fn list(&mut self, ui: &mut Ui, area: Rect, met: &[Content]) {
        ui.scroll(
            area,
            &mut self.scroll,
            met.len() as f32 * ROW,
            |ui, mut rows| {
                for (place, lesson) in met.iter().enumerate() {
                    let row = rows.cut_top(ROW);
                    if ui.clicked(row) {
                        self.chosen = place;
                    }
                    let mut style = Style::new(SIZE_BODY).middle();
                    if place == self.chosen {
                        ui.paint.rounded(row, RADIUS, theme::RAISED);
                        style = style.bold().colour(theme::TEAL);
                    }
                    ui.label(&ui.strings.name(*lesson), row.inset_by(SPACE, 0.0), style);
                }
            },
        );
    }
}
