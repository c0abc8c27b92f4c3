//! The statistics: every tracker's total over the contexts that the filters let through.

use engine::Text;
use rules::Query;
use rules::ids;
use scene::icons::Icons;
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, SIZE_HEADING, SIZE_SMALL, SPACE, SPACE_L};
use ui::{ROW, Scroll, Ui};

use crate::Context;
use crate::screens::page;

/// The kinds of content that a context holds, each with the key of its filter's name.
const KINDS: [(&str, &str); 4] = [
    ("logbook.species", ids::SPECIES),
    ("logbook.movement", ids::MOVEMENT),
    ("logbook.dimension", ids::DIMENSION),
    ("logbook.mutator", ids::MUTATOR),
];
const FILTER_HEIGHT: f32 = 62.0;
const CARD_HEIGHT: f32 = 88.0;

pub(super) struct Statistics {
    filters: Vec<Filter>,
    cards: Scroll,
    scroll: Scroll,
}

struct Filter {
    name: &'static str,
    /// Each id, with the name that its author gave it if it is a floor.
    choices: Vec<(Text, Option<String>)>,
    /// From 1; 0 lets everything through.
    chosen: usize,
}

impl Statistics {
    pub fn new(cx: &Context) -> Self {
        let of_kind = |(name, kind)| {
            let items = cx
                .setup
                .content
                .all(kind)
                .filter(|item| !item.flag("walk") && !item.is(ids::HUB));
            (name, items.map(|item| (item.id().clone(), None)).collect())
        };
        let game = &cx.game;
        let key = cx.game.key(&cx.home);
        let floor = |index| {
            let floor = game.floor(index).ok()?;
            Some((
                Query::floor_id(&key, &game.floor_key(index, &floor)),
                Some(floor.name),
            ))
        };
        let floors = ("logbook.floor", (0..game.len()).filter_map(floor).collect());
        let filters = KINDS.into_iter().map(of_kind).chain([floors]);
        Self {
            filters: filters
                .map(|(name, choices)| Filter {
                    name,
                    choices,
                    chosen: 0,
                })
                .collect(),
            cards: Scroll::default(),
            scroll: Scroll::default(),
        }
    }

    pub fn frame(&mut self, ui: &mut Ui, cx: &Context, icons: &mut Icons, mut area: Rect) {
        let small = Style::new(SIZE_SMALL)
            .bold()
            .colour(theme::TEXT_SOFT)
            .middle();
        let panel = ui.panel(area.cut_left(280.0));
        let height = self.filters.len() as f32 * FILTER_HEIGHT;
        ui.scroll(panel, &mut self.scroll, height, |ui, mut rows| {
            for filter in &mut self.filters {
                let mut row = rows.cut_top(FILTER_HEIGHT).inset(2.0);
                ui.label(&ui.tr(filter.name), row.cut_top(row.h - ROW), small);
                let label =
                    |(id, authored): &(Text, Option<String>)| match cx.setup.content.find(id) {
                        Some(item) => ui.strings.name(item),
                        None => ui
                            .strings
                            .authored(authored.as_deref().unwrap_or(id))
                            .into(),
                    };
                let labels: Vec<_> = [ui.tr("logbook.any")]
                    .into_iter()
                    .chain(filter.choices.iter().map(label))
                    .collect();
                ui.choice(row, &labels, &mut filter.chosen);
            }
        });
        area.cut_left(SPACE_L);

        let chosen = |each: &Filter| Some(each.choices[each.chosen.checked_sub(1)?].0.clone());
        let filter: Vec<_> = self.filters.iter().filter_map(chosen).collect();
        let trackers = cx.setup.content.all(ids::TRACKER);
        let height =
            trackers.clone().count().div_ceil(2) as f32 * (CARD_HEIGHT + SPACE_L) - SPACE_L;
        let is_long = height > area.h;
        ui.scroll(area, &mut self.cards, height, |ui, cards| {
            for (index, tracker) in trackers.enumerate() {
                let card = page::card(cards, 2, CARD_HEIGHT, index);
                let mut inside = ui.panel(card);
                // Focus is how a pad scrolls.
                if is_long && ui.spot(card).focused {
                    ui.focus_ring(card, theme::RADIUS_L);
                }
                icons.draw(ui, &cx.mods, inside.cut_left(inside.h), tracker);
                inside.cut_left(SPACE_L);
                ui.label(
                    &ui.strings.name(tracker),
                    inside.cut_top(SPACE_L + SPACE / 2.0),
                    small,
                );
                let total = Query {
                    tracker,
                    filter: &filter,
                }
                .total(&cx.progress);
                ui.label(
                    &total.to_string(),
                    inside,
                    Style::new(SIZE_HEADING).bold().middle(),
                );
            }
        });
    }
}
