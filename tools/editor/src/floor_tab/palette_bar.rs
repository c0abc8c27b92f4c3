//! The bar along the bottom: categories and their entries, the tools, and the prompts.

use rules::{Colour, Thing};
use scene::{colours, looks};
use ui::paint::{Rect, Vec2, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS_L, SIZE_BODY, SIZE_SMALL, SPACE, SPACE_L, SPACE_S};
use ui::{MenuAction, Ui};

use super::FloorTab;
use super::toolbar::{self, BUTTON};
use crate::draft::faced;
use crate::palette::{Entry, Placeable};
use crate::phrase::content_name_or;
use crate::tab::Workspace;
use crate::{EditorAction, Palette, panel};

pub const HEIGHT: f32 = 142.0;

const CARD: Vec2 = vec2(88.0, 86.0);
const KEY_SIZE: f32 = 10.0;
const LEAST_CARD_WIDTH: f32 = 56.0;
/// The share of the bar's width that the cards may take.
const CARDS_SHARE: f32 = 0.63;

#[derive(Default, Clone, Copy, PartialEq)]
pub struct PaletteBar {
    category: usize,
    entry: usize,
}

impl PaletteBar {
    pub fn entry<'a>(&self, palette: &'a Palette) -> Option<&'a Entry> {
        palette
            .categories
            .get(self.category)?
            .entries
            .get(self.entry)
    }

    /// Every entry with its place, in order.
    fn places(palette: &Palette) -> impl Iterator<Item = (Self, &Entry)> {
        palette
            .categories
            .iter()
            .enumerate()
            .flat_map(|(category, each)| {
                let entries = each.entries.iter().enumerate();
                entries.map(move |(entry, each)| (Self { category, entry }, each))
            })
    }

    /// Chooses the entry that comes nearest to making `thing`, or with none a cell of `colour`.
    pub fn choose_like(&mut self, palette: &Palette, thing: Option<&Thing>, colour: Colour) {
        let likeness = |entry: &Entry| match (&entry.makes, thing) {
            (Placeable::Cell(made), None) => (*made == colour).then_some(0),
            (Placeable::Thing(made), Some(thing)) if made.kind == thing.kind => {
                let is_shared = |(path, value): &(engine::Text, _)| thing.get(path) == Some(value);
                made.fields
                    .iter()
                    .all(is_shared)
                    .then_some(made.fields.len())
            }
            _ => None,
        };
        let alike =
            Self::places(palette).filter_map(|(place, entry)| Some((place, likeness(entry)?)));
        *self = alike
            .max_by_key(|(_, likeness)| *likeness)
            .map_or(*self, |(place, _)| place);
    }

    /// Returns whether an entry was asked for. Stepping past a category's end enters the next.
    fn take_input(&mut self, ui: &Ui, workspace: &Workspace) -> bool {
        let step = |on, back| {
            i32::from(workspace.keeps_wanting(ui, on))
                - i32::from(workspace.keeps_wanting(ui, back))
        };
        let round = |at: usize, step: i32, count: usize| {
            (at as i32 + step).rem_euclid(count.max(1) as i32) as usize
        };
        let places: Vec<Self> = Self::places(&workspace.palette)
            .map(|(place, _)| place)
            .collect();
        let slot = EditorAction::SLOTS
            .iter()
            .position(|slot| workspace.wants(ui, *slot));
        let wanted = match (
            slot,
            step(EditorAction::NEXT_ENTRY, EditorAction::PREVIOUS_ENTRY),
            step(EditorAction::NEXT_CATEGORY, EditorAction::PREVIOUS_CATEGORY),
        ) {
            (Some(entry), ..) => Some(Self { entry, ..*self }),
            (None, 0, 0) => None,
            (None, 0, step) => Some(Self {
                category: round(self.category, step, workspace.palette.categories.len()),
                entry: 0,
            }),
            (None, step, _) => {
                let at = places.iter().position(|place| place == self).unwrap_or(0);
                places.get(round(at, step, places.len())).copied()
            }
        };
        let wanted = wanted.filter(|place| places.contains(place));
        *self = wanted.unwrap_or(*self);
        wanted.is_some()
    }

    fn categories(&mut self, ui: &mut Ui, palette: &Palette, mut row: Rect) -> bool {
        let style = Style::new(SIZE_BODY - 1.0).bold().middle();
        let names: Vec<_> = palette
            .categories
            .iter()
            .map(|each| content_name_or(ui.strings, &each.id, &each.name))
            .collect();
        let words: f32 = names.iter().map(|name| style.width(name) + SPACE).sum();
        let gap = ((row.w - words) / names.len() as f32).min(2.0 * SPACE_L);
        let mut chosen = false;
        for (category, name) in names.iter().enumerate() {
            let place = row.cut_left(style.width(name) + SPACE + gap);
            let response = ui.pressable(place);
            if response.activated {
                *self = Self { category, entry: 0 };
                chosen = true;
            }
            let is_lit = response.hovered || category == self.category;
            ui.label(
                name,
                place,
                style.colour(if is_lit {
                    theme::TEXT
                } else {
                    theme::TEXT_SOFT.alpha(0.8)
                }),
            );
        }
        chosen
    }

    fn cards(&mut self, ui: &mut Ui, workspace: &Workspace, row: Rect, is_in_use: bool) -> bool {
        let Some(category) = workspace.palette.categories.get(self.category) else {
            return false;
        };
        let pitch = (row.w / category.entries.len() as f32)
            .clamp(LEAST_CARD_WIDTH + SPACE, CARD.x + SPACE + 2.0);
        let shown = ((row.w + 1.0) / pitch) as usize;
        let first = self
            .entry
            .saturating_sub(shown / 2)
            .min(category.entries.len().saturating_sub(shown));
        let mut chosen = false;
        for (index, entry) in category.entries.iter().enumerate().skip(first).take(shown) {
            let rect = Rect::new(
                row.x + (index - first) as f32 * pitch,
                row.y,
                pitch - SPACE - 2.0,
                CARD.y,
            );
            let response = ui.pressable(rect);
            if response.activated {
                self.entry = index;
                chosen = true;
            }
            let neighbour = match index as isize - self.entry as isize {
                -1 => Some(EditorAction::PREVIOUS_ENTRY),
                1 => Some(EditorAction::NEXT_ENTRY),
                _ => None,
            };
            let key = EditorAction::SLOTS
                .get(index)
                .and_then(|slot| ui.caption(*slot));
            let key = key.or_else(|| ui.caption(neighbour?)).unwrap_or_default();
            card(
                ui,
                workspace,
                rect.moved(vec2(0.0, -2.0 * f32::from(response.hovered))),
                entry,
                &key,
            );
            if index == self.entry {
                ui.faded(if is_in_use { 1.0 } else { 0.35 }, |ui| {
                    ui.focus_ring(rect.inset(-1.0), RADIUS_L)
                });
            }
        }
        chosen
    }
}

/// `key` is what to press for it.
fn card(ui: &mut Ui, workspace: &Workspace, mut rect: Rect, entry: &Entry, key: &str) {
    let draft = workspace.draft();
    let open = draft.model().open();
    ui.paint.rounded(rect, RADIUS_L, colours::cell(open));
    ui.paint
        .border(rect, RADIUS_L, 1.0, theme::STONE.alpha(0.5));
    let style = Style::new(SIZE_SMALL).colour(colours::on_cell(open));
    let corner = Style::new(KEY_SIZE).bold().colour(theme::STONE);
    ui.paint.text(key, rect.min() + vec2(6.0, 4.0), corner);
    let mut name = content_name_or(ui.strings, &entry.id, &entry.name);
    if let (Some(kind), Some(most)) = (entry.kind(), entry.most) {
        name = format!("{name} {}/{most}", draft.things().count_of(kind));
    }
    let words = rect.cut_bottom(24.0).inset_by(-SPACE_S, 0.0);
    ui.fit(&name, words, style.bold());
    let picture = Rect::centred(rect.centre() + vec2(0.0, 3.0), Vec2::splat(48.0));
    match &entry.makes {
        Placeable::Cell(colour) => looks::cell_icon(ui.paint, picture.inset(SPACE), *colour),
        Placeable::Thing(thing) => {
            let thing = faced(thing.clone(), draft.model().cursor_facing);
            let is_small_block = draft
                .block_of(&thing)
                .is_some_and(|cells| cells.min == cells.max);
            let picture = picture.inset(SPACE * f32::from(is_small_block));
            looks::icon(ui.paint, picture, draft.setup(), &thing, open);
        }
    }
}

impl FloorTab {
    pub(super) fn palette_bar(&mut self, ui: &mut Ui, workspace: &mut Workspace, mut bar: Rect) {
        let mut top = bar.cut_top(BUTTON);
        bar.cut_top(SPACE);
        let mut cards = bar.cut_left(bar.w * CARDS_SHARE);
        let tools = top.cut_right(Self::tools_width(ui));
        toolbar::key_cap(ui, &mut top, EditorAction::NEXT_CATEGORY);
        let is_chosen = (!self.tools.is_dragging() && self.bar.take_input(ui, workspace))
            | self.bar.categories(ui, &workspace.palette, top)
            | self.bar.cards(
                ui,
                workspace,
                cards.cut_top(CARD.y),
                self.tools.tool.draws(),
            );
        if is_chosen {
            self.tools.floating = None;
            self.tools.selection = None;
            self.side.has_keys = false;
            self.tools.tool = Some(self.tools.tool)
                .filter(|tool| tool.draws())
                .unwrap_or_default();
        }
        self.prompts(ui, bar);
        self.tools(ui, tools);
    }

    fn prompts(&self, ui: &mut Ui, mut rect: Rect) {
        let tools = [
            (EditorAction::PLACE, "editor.prompt.place"),
            (EditorAction::ERASE, "editor.prompt.erase"),
            (EditorAction::FLIP, "editor.prompt.flip"),
            (EditorAction::INSPECT, "editor.prompt.inspect"),
        ];
        let panel_keys = [
            (MenuAction::ACCEPT, "ui.choose"),
            (MenuAction::BACK, "ui.back"),
        ];
        let upper = rect.cut_top(CARD.y / 2.0);
        panel::prompts(
            ui,
            upper,
            if self.side.has_keys {
                &panel_keys
            } else {
                &tools
            },
        );
        panel::prompts(ui, rect.cut_top(CARD.y / 2.0), &crate::main_view::PROMPTS);
    }
}
