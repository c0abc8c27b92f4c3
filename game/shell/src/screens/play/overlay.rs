//! The engine overlay: where a tick's time and the level's memory go, and the area events.
//!
//! Phases, kinds and groups go by the names that scripts use, which are not translated.

use engine::{Area, KindStatistics, Phase};
use scene::stage::Stage;
use session::Attempt;
use ui::paint::{Painter, Rect, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS, SIZE_SMALL, SPACE};
use ui::{Fillings, Ui, ease};

const STYLE: Style = Style::new(SIZE_SMALL);
const NAME_WIDTH: f32 = 150.0;
const FIGURE_WIDTH: f32 = 62.0;
/// An area event lasts one tick, which is too short to see.
const AREA_SECONDS: f32 = 0.6;
const MOST_AREAS: usize = 200;

#[derive(Default)]
pub(super) struct Overlay {
    frame_seconds: f32,
    /// Each with the seconds for which it still shows.
    areas: Vec<(Area, f32)>,
}

impl Overlay {
    pub(super) fn draw(&mut self, ui: &mut Ui, attempt: &Attempt, stage: &Stage, within: Rect) {
        self.frame_seconds = ease::follow(self.frame_seconds, ui.seconds, 0.3, ui.seconds);
        let timing = attempt.timing();
        for area in &timing.areas {
            self.areas.retain(|(old, _)| old != area);
            self.areas.push((*area, AREA_SECONDS));
        }
        self.areas
            .drain(..self.areas.len().saturating_sub(MOST_AREAS));
        self.areas.retain_mut(|(_, left)| {
            *left -= ui.seconds;
            *left > 0.0
        });
        if let Some(lens) = stage.lens() {
            lens.on_floor(ui.paint, |paint| {
                self.areas
                    .iter()
                    .for_each(|(area, left)| draw_area(paint, area, *left));
            });
        }
        let micros = |phase| timing.phases.get(&phase).copied().unwrap_or(0.0);
        let rows = self.rows(ui, attempt, stage, timing.phases.values().sum(), micros);
        let size = vec2(
            NAME_WIDTH + 6.0 * FIGURE_WIDTH,
            rows.len() as f32 * STYLE.line_height(),
        );
        let panel = Rect::between(within.min(), within.min() + size + 2.0 * SPACE);
        ui.paint.rounded(panel, RADIUS, theme::WELL.alpha(0.9));
        let mut lines = panel.inset(SPACE);
        for row in rows {
            let mut line = lines.cut_top(STYLE.line_height());
            let width = if row.len() == 1 { line.w } else { NAME_WIDTH };
            ui.label(&row[0], line.cut_left(width), STYLE.colour(theme::TEAL));
            for figure in &row[1..] {
                ui.label(figure, line.cut_left(FIGURE_WIDTH), STYLE.right());
            }
        }
    }

    fn rows(
        &self,
        ui: &Ui,
        attempt: &Attempt,
        stage: &Stage,
        tick: f32,
        micros: impl Fn(Phase) -> f32,
    ) -> Vec<Vec<String>> {
        let world = attempt.level.world();
        let figures = world.statistics();
        let stage = stage.statistics();
        let [update, flush, render] = figures.groups;
        let frame = format!("{:.1}", self.frame_seconds * 1e3);
        let tick = format!("{tick:.1}");
        let mut rows = vec![
            vec![ui.fill("play.overlay.times", &[("frame", &frame), ("tick", &tick)])],
            vec![ui.fill(
                "play.overlay.groups",
                &[("update", &update), ("flush", &flush), ("render", &render)],
            )],
            vec![ui.fill(
                "play.overlay.scheduler",
                &[
                    ("tasks", &figures.tasks),
                    ("run", &figures.tasks_run),
                    ("subscriptions", &figures.subscriptions),
                ],
            )],
        ];
        let total = |of: fn(&KindStatistics) -> usize| stage.kinds.iter().map(of).sum::<usize>();
        let live = total(|k| k.live);
        let pooled = total(|k| k.pooled);
        let bytes = total(|k| k.bytes);
        let fillings: Fillings = &[
            ("live", &live),
            ("pooled", &pooled),
            ("bytes", &bytes),
            ("tasks", &stage.tasks),
        ];
        rows.push(vec![ui.fill("play.overlay.stage", fillings)]);
        let phases = [
            ("scheduler", Phase::Scheduler),
            ("removals", Phase::Removals),
            ("joins", Phase::Joins),
            ("pre_update", Phase::PreUpdate),
            ("post_update", Phase::PostUpdate),
            ("flush", Phase::LevelFlush),
        ];
        let time = |phase| format!("{:.1} µs", micros(phase));
        rows.extend(phases.map(|(name, phase)| vec![name.into(), time(phase)]));
        let heads = [
            "kind", "update", "flush", "order", "live", "pooled", "bytes",
        ];
        rows.push(
            heads
                .map(|key| ui.tr(&format!("play.overlay.{key}")).into())
                .into(),
        );
        for each in &figures.kinds {
            let name = world.registry().id(each.kind).to_string();
            let times = [
                time(Phase::Update(each.kind)),
                time(Phase::Flush(each.kind)),
            ];
            let counts =
                [each.order.into(), each.live, each.pooled, each.bytes].map(|n| n.to_string());
            rows.push([name].into_iter().chain(times).chain(counts).collect());
        }
        rows
    }
}

fn draw_area(paint: &mut Painter, area: &Area, seconds_left: f32) {
    let width = 2.0 * paint.pixel();
    let colour = theme::TEAL.alpha(seconds_left / AREA_SECONDS);
    match *area {
        Area::Sphere { centre, radius } => {
            paint.ring(centre.to_vec2(), radius.to_f32(), width, colour)
        }
        Area::Frustum(corners) => paint.outline(&corners.map(|c| c.to_vec2()), width, colour),
        Area::Box { min, max } => {
            paint.outline(
                &Rect::between(min.to_vec2(), max.to_vec2()).corners(),
                width,
                colour,
            );
        }
    }
}
