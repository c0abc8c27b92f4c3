//! The Content tab: the tree of everything that the mods offer, to search and to follow both ways.
//! It changes nothing.

use engine::content::{Content, ContentId, ContentTree, Setting};
use scene::icons::Icons;
use shell::Context;
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_LARGE, SIZE_SMALL, SPACE, SPACE_L, SPACE_S};
use ui::{List, ROW, Ui};

use crate::panel::GUTTER;
use crate::tab::{Tab, Workspace};

const ITEM_HEIGHT: f32 = 30.0;
const FACT_HEIGHT: f32 = 26.0;

#[derive(Default)]
pub struct ContentTab {
    search: String,
    /// The items whose children are shown while nothing is searched for. The roots' always are.
    unfolded: Vec<ContentId>,
    items: List,
    facts: List,
    icons: Icons,
}

/// One line about the selected item.
struct DetailRow {
    name: String,
    value: String,
    /// The mod that set it.
    by: String,
    /// The item that it names, to go to.
    link: Option<ContentId>,
}

impl Tab for ContentTab {
    fn name(&self) -> &'static str {
        "editor.tab.content"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context, _: &mut Workspace, area: Rect) {
        let tree = cx.mods.content();
        let mut area = area.inset_by(GUTTER, SPACE_L);
        let mut left = ui.panel(area.cut_left(0.52 * area.w));
        area.cut_left(SPACE_L);

        let field = ui.row(
            left.cut_top(ROW),
            &ui.tr("editor.content.search"),
            0.72 * left.w,
        );
        if let Some(search) = ui.text_field(field, &self.search) {
            self.search = search;
            self.items = List::default();
        }
        left.cut_top(SPACE);
        let shown = self.shown(tree);
        let icons = &mut self.icons;
        let is_flat = !self.search.is_empty();
        let unfolded = &self.unfolded;
        let row = |ui: &mut Ui, mut rect: Rect, index: usize| {
            let item: Content = shown[index];
            if !is_flat {
                rect.cut_left(item.lineage().skip(1).count() as f32 * SPACE_L);
                let fold = match (item.children().next(), is_unfolded(item, unfolded)) {
                    (None, _) => "",
                    (_, true) => "▾",
                    (_, false) => "▸",
                };
                ui.label(fold, rect.cut_left(SPACE_L), Style::new(SIZE_BODY).middle());
            }
            icons.draw(
                ui,
                &cx.mods,
                rect.cut_left(ITEM_HEIGHT).inset(SPACE_S),
                item,
            );
            draw_item(ui, rect.inset_by(SPACE_S, 0.0), item);
        };
        if let Some(index) = ui.list(left, &mut self.items, (shown.len(), ITEM_HEIGHT), row) {
            match self
                .unfolded
                .iter()
                .position(|id| *id == shown[index].key())
            {
                Some(at) => drop(self.unfolded.swap_remove(at)),
                None => self.unfolded.push(shown[index].key()),
            }
        }
        let right = ui.panel(area);
        match shown.get(self.items.selected) {
            Some(&item) => self.details(ui, cx, right, item),
            None => ui.fit(
                &ui.tr("editor.content.nothing"),
                right,
                Style::new(SIZE_BODY),
            ),
        }
    }
}

fn is_unfolded(item: Content, unfolded: &[ContentId]) -> bool {
    item.parent().is_none() || unfolded.contains(&item.key())
}

impl ContentTab {
    fn shown<'a>(&self, tree: &'a ContentTree) -> Vec<Content<'a>> {
        let is_shown = |item: &Content| match self.search.as_str() {
            "" => item
                .lineage()
                .skip(1)
                .all(|above| is_unfolded(above, &self.unfolded)),
            search => item.matches(search),
        };
        tree.iter().filter(is_shown).collect()
    }

    fn details(&mut self, ui: &mut Ui, cx: &Context, mut rect: Rect, item: Content) {
        let mut head = rect.cut_top(52.0);
        self.icons.draw(ui, &cx.mods, head.cut_left(head.h), item);
        head.cut_left(SPACE_L);
        ui.label(
            &ui.strings.name(item),
            head.cut_top(28.0),
            Style::new(SIZE_LARGE).bold().bottom(),
        );
        let place = format!(
            "{}  ·  {}:{}",
            item.id(),
            item.place().file,
            item.place().line
        );
        let small = Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT).middle();
        ui.label(&place, head, small);
        rect.cut_top(SPACE);

        let facts = facts(ui, item);
        let row = |ui: &mut Ui, mut rect: Rect, index: usize| {
            let DetailRow {
                name,
                value,
                by,
                link,
            } = &facts[index];
            ui.label(name, rect.cut_left(0.26 * rect.w), small);
            ui.label(
                by,
                rect.cut_right(0.2 * rect.w),
                small.colour(theme::TEXT_FAINT).right(),
            );
            ui.label(
                value,
                rect,
                small.colour(if link.is_some() {
                    theme::TEAL
                } else {
                    theme::TEXT
                }),
            );
        };
        let chosen = ui.list(rect, &mut self.facts, (facts.len(), FACT_HEIGHT), row);
        if let Some(link) = chosen.and_then(|index| facts[index].link) {
            self.reveal(item.tree().get(link));
        }
    }

    fn reveal(&mut self, item: Content) {
        self.search.clear();
        let folded = item
            .lineage()
            .skip(1)
            .filter(|above| !is_unfolded(*above, &self.unfolded));
        let folded: Vec<_> = folded.map(Content::key).collect();
        self.unfolded.extend(folded);
        self.items.selected = self
            .shown(item.tree())
            .iter()
            .position(|each| *each == item)
            .unwrap_or(0);
        self.facts = List::default();
    }
}

fn draw_item(ui: &mut Ui, mut rect: Rect, item: Content) {
    let small = Style::new(SIZE_SMALL)
        .colour(theme::TEXT_SOFT)
        .right()
        .middle();
    let index = item
        .index()
        .map_or_else(String::new, |index| format!("#{index}"));
    ui.label(&index, rect.cut_right(48.0), small);
    if item.children().next().is_some() {
        let size = ui.fill(
            "editor.content.size",
            &[("count", &item.concrete().len()), ("bits", &item.bits())],
        );
        ui.label(&size, rect.cut_right(96.0), small);
    }
    // What a mod added stands out from the base game's.
    let colour = if item.place().package == "base" {
        theme::TEXT
    } else {
        theme::GOLD
    };
    ui.label(
        &ui.strings.name(item),
        rect,
        Style::new(SIZE_BODY).colour(colour).middle(),
    );
}

fn facts(ui: &Ui, item: Content) -> Vec<DetailRow> {
    let fact = |key: &str, value: String, by: &str, link: Option<Content>| DetailRow {
        name: ui.tr(&format!("editor.content.{key}")).into(),
        value,
        by: by.into(),
        link: link.map(Content::key),
    };
    let linked = |key, other: Content, by: &str| fact(key, other.id().to_string(), by, Some(other));
    let own = &item.place().package;
    let index = item
        .index()
        .map_or(ui.tr("editor.content.abstract").into(), |index| {
            index.to_string()
        });
    let std::ops::Range { start, end } = item.indices();
    let range = ui.fill(
        "editor.content.range",
        &[
            ("from", &start),
            ("count", &(end - start)),
            ("bits", &item.bits()),
        ],
    );

    let mut facts = vec![
        fact("index", index, own, None),
        fact("subtree", range, "", None),
    ];
    facts.extend(item.parent().map(|parent| linked("parent", parent, own)));
    facts.extend(
        item.insertions_with_places()
            .map(|(entry, place)| linked("holds", entry, &place.package)),
    );
    for host in item.inserted_into() {
        let entry = host
            .insertions_with_places()
            .find(|(entry, _)| *entry == item);
        facts.push(linked(
            "held_by",
            host,
            entry.map_or("", |(_, place)| &place.package),
        ));
    }
    facts.extend(
        item.settings()
            .iter()
            .map(|Setting { path, data, place }| DetailRow {
                name: path.to_string(),
                value: data.to_string().chars().take(200).collect(),
                by: place.package.to_string(),
                link: None,
            }),
    );
    facts
}
