//! The diver's logbook: the wardrobe, the knowledge tree and the statistics, a page each.

mod knowledge;
mod statistics;
mod wardrobe;

use engine::Action;
use scene::icons::Icons;
use ui::theme::SPACE;
use ui::{MenuAction, ROW, Ui};

use super::page;
use super::play::tell_learned;
use crate::{Context, Screen, Transition};

const PAGES: [&str; 3] = ["wardrobe", "knowledge", "statistics"];
const PROMPTS: &[(Action, &str)] = &[
    (MenuAction::PREVIOUS_TAB, "options.previous"),
    (MenuAction::NEXT_TAB, "options.next"),
    (MenuAction::BACK, "ui.back"),
];

pub struct Logbook {
    page: usize,
    icons: Icons,
    wardrobe: wardrobe::Wardrobe,
    knowledge: knowledge::Chart,
    statistics: statistics::Statistics,
}

impl Logbook {
    /// Opens at the page of that name, or else at the first.
    pub fn at(cx: &Context, page: &str) -> Self {
        Self {
            page: PAGES.iter().position(|name| *name == page).unwrap_or(0),
            icons: Icons::default(),
            wardrobe: wardrobe::Wardrobe::default(),
            knowledge: knowledge::Chart::new(&cx.setup.content),
            statistics: statistics::Statistics::new(cx),
        }
    }
}

impl Screen for Logbook {
    fn name(&self) -> &'static str {
        PAGES[self.page]
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        if ui.age() == 0.0 {
            for id in cx.learn() {
                tell_learned(ui, cx, &id);
            }
        }
        let mut area = page::open(ui, cx, &ui.tr("logbook.title"), PROMPTS);
        let labels = PAGES.map(|name| ui.tr(&format!("logbook.{name}")));
        if ui.tabs(
            area.cut_top(ROW + SPACE),
            &labels,
            &mut self.page,
            page::TAB_KEYS,
        ) {
            log::info!("screen: {}", self.name());
            ui.focus_next();
        }
        area.cut_top(SPACE);
        match self.page {
            0 => self.wardrobe.frame(ui, cx, area),
            1 => self.knowledge.frame(ui, cx, &mut self.icons, area),
            _ => self.statistics.frame(ui, cx, &mut self.icons, area),
        }
        Transition::pop_if(ui.back())
    }

    fn close(&mut self, cx: &mut Context) {
        cx.save_progress();
    }
}
