//! The wardrobe: the species, its parts as a tree, what can be changed on each, and a live preview
//! in both colours.

use engine::content::Content;
use rules::ids;
use rules::{Colour, Fitted, Knowledge, Outfit};
use scene::colours;
use scene::figure::{Figure, Pose};
use ui::paint::{Rect, Vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS_L, SIZE_BODY, SIZE_LARGE, SIZE_SMALL, SPACE, SPACE_L};
use ui::{List, ROW, Scroll, Ui};

use crate::Context;
use crate::screens::page;

const PART_HEIGHT: f32 = 30.0;
const OPTION_HEIGHT: f32 = 60.0;

#[derive(Default)]
pub(super) struct Wardrobe {
    parts: List,
    options: Scroll,
    /// The figure of the preview, and what it was made from.
    dressed: Option<(Outfit, Figure)>,
}

impl Wardrobe {
    pub fn frame(&mut self, ui: &mut Ui, cx: &mut Context, mut area: Rect) {
        let tree = cx.setup.content.clone();
        let mut outfit = Outfit(cx.progress.outfit.clone());
        let width = (area.w - 2.0 * SPACE_L) / 3.0;
        self.preview(ui, cx, &outfit, area.cut_left(0.8 * width));
        area.cut_left(SPACE_L);

        let mut column = ui.panel(area.cut_left(width));
        let is_open = |item: &Content| Knowledge::lock_on(*item, &cx.progress).is_none();
        let species: Vec<_> = tree.all(ids::SPECIES).filter(is_open).collect();
        let names: Vec<_> = species.iter().map(|item| ui.strings.name(*item)).collect();
        let mut chosen = species
            .iter()
            .position(|item| Some(*item) == outfit.species(&tree))
            .unwrap_or(0);
        if !species.is_empty() && ui.choice(column.cut_top(ROW), &names, &mut chosen) {
            outfit.set_species(species[chosen]);
            self.parts = List::default();
        }
        column.cut_top(SPACE);
        let parts = outfit.parts(&tree);
        let row = |ui: &mut Ui, rect, index: usize| {
            draw_part(ui, rect, parts[index], is_open(&parts[index].part))
        };
        let accepted = ui.list(column, &mut self.parts, (parts.len(), PART_HEIGHT), row);
        area.cut_left(SPACE_L);

        let panel = ui.panel(area);
        if self.parts.selected < parts.len() {
            if accepted.is_some() {
                ui.focus_next();
            }
            self.options(ui, cx, panel, &parts, &mut outfit);
        }
        cx.progress.outfit = outfit.0;
    }

    fn preview(&mut self, ui: &mut Ui, cx: &mut Context, outfit: &Outfit, mut rect: Rect) {
        if self.dressed.as_ref().is_none_or(|(worn, _)| worn != outfit) {
            let figure = cx.profile.report(Figure::wearing(&cx.profile.mods, outfit));
            self.dressed = Some((outfit.clone(), figure.unwrap_or_default()));
        }
        let Some((_, figure)) = &self.dressed else {
            return;
        };
        let time = page::scenery_time(ui, cx);
        let height = (rect.h - SPACE_L) / 2.0;
        for pose in [
            Pose::walking(Colour::White, time),
            Pose::standing(Colour::Black, time),
        ] {
            let pane = rect.cut_top(height);
            rect.cut_top(SPACE_L);
            ui.paint.rounded(pane, RADIUS_L, colours::cell(pose.within));
            ui.paint.border(pane, RADIUS_L, 2.0, theme::STONE);
            let size = Vec2::splat(0.6 * pane.h.min(pane.w));
            ui.paint.placed(pane.at(0.52, 0.56), 0.0, size, |painter| {
                figure.draw(painter, &pose)
            });
        }
    }

    fn options(
        &mut self,
        ui: &mut Ui,
        cx: &Context,
        mut rect: Rect,
        parts: &[Fitted],
        outfit: &mut Outfit,
    ) {
        let index = self.parts.selected;
        let fitted = parts[self.parts.selected];
        let part = fitted.part;
        let note = Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT);
        ui.label(
            &ui.strings.name(part),
            rect.cut_top(ROW),
            Style::new(SIZE_LARGE).bold(),
        );
        if let Some(node) = Knowledge::lock_on(part, &cx.progress).filter(|_| !fitted.is_worn) {
            let needs = ui.fill("tower.needs", &[("name", &ui.strings.name(node.0))]);
            ui.paint.paragraph(&needs, rect, note);
            return;
        }
        let mut is_worn = fitted.is_worn;
        if fitted.is_optional {
            let widget = ui.row(rect.cut_top(ROW), &ui.tr("logbook.worn"), 120.0);
            if ui.toggle(widget, &mut is_worn) {
                outfit.wear(part, is_worn);
            }
        }
        ui.paint.paragraph(
            &ui.tr("logbook.passes_down"),
            rect.cut_bottom(ROW),
            note.bottom(),
        );
        let options: Vec<_> = Outfit::options(part).filter(|_| is_worn).collect();
        ui.scroll(
            rect,
            &mut self.options,
            options.len() as f32 * OPTION_HEIGHT,
            |ui, mut rows| {
                for option in options {
                    let mut row = rows.cut_top(OPTION_HEIGHT).inset_by(2.0, 2.0);
                    ui.label(
                        &ui.strings.name(option),
                        row.cut_top(row.h - ROW),
                        note.middle(),
                    );
                    let is_open =
                        |choice: &Content| Knowledge::lock_on(*choice, &cx.progress).is_none();
                    let choices: Vec<_> = [None]
                        .into_iter()
                        .chain(Outfit::choices(option).filter(is_open).map(Some))
                        .collect();
                    let inherited =
                        outfit.chosen(parts, fitted.parent.unwrap_or(parts.len()), option);
                    let labels: Vec<_> = choices
                        .iter()
                        .map(|choice| match (choice, inherited) {
                            (Some(choice), _) => ui.strings.name(*choice).into(),
                            (None, Some(above)) => {
                                ui.fill("logbook.inherited", &[("name", &ui.strings.name(above))])
                            }
                            (None, None) => ui.tr("logbook.none").into(),
                        })
                        .collect();
                    let own = outfit.own(parts[index].part, option);
                    let mut chosen = choices
                        .iter()
                        .position(|choice| *choice == own)
                        .unwrap_or(0);
                    if ui.choice(row, &labels, &mut chosen) {
                        outfit.choose(part, option, choices[chosen]);
                    }
                }
            },
        );
    }
}

fn draw_part(ui: &mut Ui, mut row: Rect, fitted: Fitted, is_open: bool) {
    let note = match (fitted.is_optional, fitted.is_worn, is_open) {
        (true, true, _) => "✓".into(),
        (true, false, false) => ui.tr("menu.locked"),
        (true, false, true) => "+".into(),
        (false, ..) => Default::default(),
    };
    let colour = if fitted.is_worn {
        theme::TEXT
    } else {
        theme::TEXT_FAINT
    };
    row.cut_left(fitted.depth as f32 * SPACE_L);
    ui.label(
        &note,
        row.cut_right(76.0),
        Style::new(SIZE_SMALL).colour(colour).right().middle(),
    );
    ui.label(
        &ui.strings.name(fitted.part),
        row,
        Style::new(SIZE_BODY).colour(colour).middle(),
    );
}
