//! The Mods screen: what is installed, in load order, each with its switch or its reason for being off.

use engine::Text;
use store::{Mod, ModState};
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_LARGE, SIZE_SMALL, SPACE, SPACE_L};
use ui::{ROW, Scroll, Ui};

use super::page;
use crate::{Context, Screen, Transition};

const ROW_HEIGHT: f32 = 76.0;

#[derive(Default)]
pub struct ModList {
    /// The order in which they were first shown, so that no row moves from under its switch.
    order: Vec<Text>,
    scroll: Scroll,
}

impl Screen for ModList {
    fn name(&self) -> &'static str {
        "mods"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let mut area = page::open(ui, cx, &ui.tr("mods.title"), page::CHOOSE_OR_BACK);
        let mut top = area.cut_top(40.0);
        if ui.button(top.cut_right(200.0), &ui.tr("mods.reread")) {
            cx.profile.take_up(cx.profile.mods.reread(&cx.profile.home));
            self.order.clear();
        }
        let advice = ui.fill("mods.advice", &[("folder", &cx.home.mods_path().display())]);
        top.cut_right(SPACE_L);
        ui.label(
            &advice,
            top,
            Style::new(SIZE_BODY).colour(theme::TEXT_SOFT).middle(),
        );
        area.cut_top(SPACE_L);

        let mut all = cx.mods.installed();
        if self.order.is_empty() {
            self.order = all.iter().map(|(each, _)| each.name().clone()).collect();
        }
        all.sort_by_cached_key(|(each, _)| self.order.iter().position(|name| name == each.name()));
        let panel = ui.panel(area);
        let mut switched = None;
        ui.scroll(
            panel,
            &mut self.scroll,
            all.len() as f32 * ROW_HEIGHT,
            |ui, mut rows| {
                for (each, state) in &all {
                    if let Some(on) = row(ui, rows.cut_top(ROW_HEIGHT), each, state) {
                        switched = Some((each.name().clone(), on));
                    }
                }
            },
        );
        match switched.map(|(name, on)| cx.mods.with(&name, on)) {
            Some(Ok(mods)) => cx.take_up(mods),
            Some(Err(problem)) => ui.warn(problem.cause),
            None => {}
        }
        Transition::pop_if(ui.back())
    }
}

/// Returns what its switch was turned to. A mod that failed can be turned off for good.
fn row(ui: &mut Ui, mut rect: Rect, each: &Mod, state: &ModState) -> Option<bool> {
    let widget = rect
        .cut_right(140.0)
        .inset_by(2.0, (ROW_HEIGHT - ROW) / 2.0);
    rect.cut_right(SPACE_L);
    let title = each.manifest().map_or(each.name().to_string(), |all| {
        format!(
            "{}  {}  {}",
            ui.strings.authored(&all.title),
            all.version,
            all.authors.join(", ")
        )
    });
    let (detail, colour) = match state {
        ModState::Failed(problem) => (
            ui.fill("mods.failed", &[("problem", problem)]),
            theme::CORAL,
        ),
        _ => (
            each.manifest()
                .map_or("", |all| ui.strings.authored(&all.description))
                .into(),
            theme::TEXT_SOFT,
        ),
    };
    let ink = if *state == ModState::On {
        theme::TEXT
    } else {
        theme::TEXT_FAINT
    };
    rect.cut_top(SPACE);
    ui.label(
        &title,
        rect.cut_top(26.0),
        Style::new(SIZE_LARGE).bold().colour(ink),
    );
    ui.clipped(rect, |ui| {
        ui.paint
            .paragraph(&detail, rect, Style::new(SIZE_SMALL).colour(colour))
    });
    if each.name() == "base" {
        return None;
    }
    if let ModState::Failed(_) = state {
        return ui.button(widget, &ui.tr("mods.keep_off")).then_some(false);
    }
    let mut is_on = *state == ModState::On;
    ui.toggle(widget, &mut is_on).then_some(is_on)
}
