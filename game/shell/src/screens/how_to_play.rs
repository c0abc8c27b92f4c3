//! How to Play: the rules in three pictures, the sea life met so far, and every control with the player's own bindings.

use engine::{Action, Scope};
use rules::Floor;
use scene::picture;
use session::PlayAction;
use store::Location;
use ui::input::Device;
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_LARGE, SPACE, SPACE_L, SPACE_S, SPACE_XL};
use ui::{MenuAction, ROW, Scroll, Ui};

use super::page;
use super::sea_life::SeaLife;
use crate::{Context, Screen, Transition};

const TABS: [&str; 4] = [
    "help.rules",
    "help.sea_life",
    "help.controls",
    "help.editor",
];
const PROMPTS: &[(Action, &str)] = &[
    (MenuAction::PREVIOUS_TAB, "options.previous"),
    (MenuAction::NEXT_TAB, "help.next"),
    (MenuAction::BACK, "ui.back"),
];
/// Each names a floor in `assets/lessons` and a table in `help.toml`.
const LESSONS: [&str; 3] = ["shift", "shoal", "gate"];
const CARDS_HEIGHT: f32 = 420.0;
const HEADING_HEIGHT: f32 = 44.0;

pub struct HowToPlay {
    tab: usize,
    pictures: [Floor; 3],
    sea_life: SeaLife,
    scroll: Scroll,
}

impl Default for HowToPlay {
    fn default() -> Self {
        let read = |name| Location::asset(&format!("lessons/{name}.floor")).floor();
        Self {
            tab: 0,
            pictures: LESSONS.map(|name| read(name).unwrap_or_default()),
            sea_life: SeaLife::default(),
            scroll: Scroll::default(),
        }
    }
}

impl Screen for HowToPlay {
    fn name(&self) -> &'static str {
        "how_to_play"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let mut area = page::open(ui, cx, &ui.tr("menu.how_to_play"), PROMPTS);
        let labels = TABS.map(|key| ui.tr(key));
        // Nothing on these pages has a use for left and right, so they turn the tabs too.
        let ways = [MenuAction::LEFT, MenuAction::RIGHT];
        let keys = match ways.iter().any(|way| ui.input().repeated(*way)) {
            true => ways,
            false => page::TAB_KEYS,
        };
        if ui.tabs(area.cut_top(ROW + SPACE), &labels, &mut self.tab, keys) {
            self.scroll = Scroll::default();
        }
        area.cut_top(SPACE);
        match self.tab {
            0 => self.rules(ui, cx, area),
            1 => self.sea_life.frame(ui, cx, area),
            2 => self.controls(ui, area, PlayAction::SCOPE, "help.controls_note"),
            _ => {
                if let Some(scope) = cx.editor_scope() {
                    self.controls(ui, area, scope, "help.editor_note");
                }
            }
        }
        Transition::pop_if(ui.back())
    }
}

impl HowToPlay {
    fn rules(&self, ui: &mut Ui, cx: &Context, mut area: Rect) {
        let body = Style::new(SIZE_BODY).colour(theme::TEXT_SOFT);
        let note = ui.with_bindings(&ui.tr("help.rules_note"));
        let height = body.measure(&note, area.w - 2.0 * SPACE_L).y + 2.0 * SPACE_L;
        let mut area = area.cut_top(CARDS_HEIGHT + height);
        let foot = ui.panel(area.cut_bottom(height));
        ui.paint.paragraph(&note, foot, body);
        let texts = LESSONS.map(|lesson| ui.with_bindings(&ui.tr(&format!("help.{lesson}.text"))));
        let width = page::card(area, LESSONS.len(), 0.0, 0).w - 2.0 * SPACE_L;
        let heights = texts.iter().map(|text| body.measure(text, width).y);
        let words = HEADING_HEIGHT + heights.fold(0.0, f32::max);
        for (index, (lesson, floor)) in LESSONS.iter().zip(&self.pictures).enumerate() {
            let mut card = ui.panel(page::card(area, LESSONS.len(), area.h - SPACE_L, index));
            let frame = card.cut_top((card.h - words).max(0.0));
            picture::portrait(ui.paint, frame, floor, &cx.setup);
            let heading = ui.tr(&format!("help.{lesson}.heading"));
            ui.label(
                &heading,
                card.cut_top(HEADING_HEIGHT),
                Style::new(SIZE_LARGE).bold().middle(),
            );
            ui.paint.paragraph(&texts[index], card, body);
        }
    }

    fn controls(&mut self, ui: &mut Ui, area: Rect, scope: Scope, note: &str) {
        let mut area = ui.panel(area);
        let input = ui.input();
        let body = Style::new(SIZE_BODY).colour(theme::TEXT_SOFT);
        let note = ui.with_bindings(&ui.tr(note));
        let height = body.measure(&note, area.w).y + SPACE_L;
        ui.paint.paragraph(&note, area.cut_top(height), body);
        let [up, down] = [MenuAction::UP, MenuAction::DOWN].map(|a| f32::from(input.repeated(a)));
        self.scroll.nudge((down - up) * 2.0 * ROW);
        let rows = scope.actions().count().div_ceil(2);
        let on_pad = input.last_device() != Device::Keyboard;
        ui.scroll(
            area,
            &mut self.scroll,
            rows as f32 * (ROW + SPACE_S),
            |ui, table| {
                for (index, action) in scope.actions().enumerate() {
                    let column = page::card(table, 2, table.h, index / rows);
                    let top = column.y + (index % rows) as f32 * (ROW + SPACE_S);
                    let mut row = Rect::new(column.x, top, column.w - SPACE_XL, ROW);
                    let bindings = input.bindings().of(action).iter();
                    let own = bindings.filter(|binding| binding.is_for_pad() == on_pad);
                    let mut captions: Vec<_> =
                        own.map(|each| input.caption(each, ui.strings)).collect();
                    if captions.is_empty() {
                        captions.push(ui.tr("help.by_menu").into());
                    }
                    for caption in captions.iter().rev() {
                        let place = row.cut_right(Ui::key_cap_width(caption) + SPACE_S);
                        ui.key_cap(place.at(0.0, 0.5), caption);
                    }
                    let name = ui.tr(&format!("actions.{}", action.name()));
                    ui.label(&name, row, Style::new(SIZE_BODY).middle());
                }
            },
        );
    }
}
