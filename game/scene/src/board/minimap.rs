//! The minimap: the whole floor from above, with what its author marked on it.

use engine::{Cell, CellRect};
use rules::{GridModel, Label, Region};
use ui::paint::{Painter, Rect, Rgba, Vec2, vec2};
use ui::text::Style;
use ui::theme;

use super::grid_image::GridImage;
use super::lens::{Lens, area_of, centre_of};
use crate::looks::{DrawnThing, draw_pin, kind_icon};

/// A hidden label shows once a diver has been this many cells from it.
const DISCOVERY_RANGE: i32 = 4;
/// Pins and icons keep this size, in the painter's units, however small the cells are.
const LEAST_PIN: f32 = 7.0;
const LEAST_ICON: f32 = 16.0;
/// On a map narrower than this, words would cover more than they tell.
const LEAST_WIDTH_FOR_WORDS: f32 = 320.0;

#[derive(Debug)]
pub struct Minimap {
    grid_image: GridImage,
    /// The hidden regions, and the surroundings of hidden labels, that a diver has been in.
    visited: Vec<CellRect>,
    /// Shows what is hidden, as an author needs.
    pub reveals_all: bool,
}

fn surroundings(label: &Label) -> CellRect {
    CellRect::sized(label.at, 1, 1).grown(DISCOVERY_RANGE)
}

impl Minimap {
    pub fn new(model: &mut GridModel) -> Self {
        Self {
            grid_image: GridImage::new(model),
            visited: Vec::new(),
            reveals_all: false,
        }
    }

    pub fn update(&mut self, model: &mut GridModel) {
        self.grid_image.listen(model);
    }

    /// Uncovers whatever a diver in `cell` has found.
    pub fn visit(&mut self, marks: &rules::Minimap, cell: Cell) {
        let regions = marks.regions.iter().filter(|r| r.hidden).map(|r| r.cells);
        let labels = marks.labels.iter().filter(|l| l.hidden).map(surroundings);
        for cells in regions.chain(labels) {
            if cells.contains(cell) && !self.visited.contains(&cells) {
                self.visited.push(cells);
            }
        }
    }

    fn hides(&self, hidden: bool, cells: CellRect) -> bool {
        hidden && !self.reveals_all && !self.visited.contains(&cells)
    }

    /// Draws both colours as they lie, with a pin for each thing that has one.
    pub fn draw(
        &mut self,
        painter: &mut Painter,
        (model, lens): (&GridModel, &Lens),
        marks: &rules::Minimap,
        things: &[DrawnThing],
    ) {
        lens.on_floor(painter, |painter| {
            let rim = 3.0 / lens.zoom();
            painter.rounded(
                area_of(model.grid().bounds()).inset(-rim),
                rim,
                theme::STONE,
            );
            self.grid_image.draw(painter, model.grid());
        });
        for thing in things {
            draw_pin(
                painter,
                thing,
                lens.to_screen(thing.at),
                lens.zoom().max(LEAST_PIN),
            );
        }
        let (unknown, known): (Vec<&Region>, _) = marks
            .regions
            .iter()
            .partition(|r| self.hides(r.hidden, r.cells));
        for region in known {
            draw_region(painter, lens, region);
        }
        for label in marks
            .labels
            .iter()
            .filter(|l| !self.hides(l.hidden, surroundings(l)))
        {
            let at = lens.to_screen(centre_of(label.at));
            painter.faded(
                if label.hidden && self.reveals_all {
                    0.6
                } else {
                    1.0
                },
                |painter| {
                    draw_mark(painter, lens, at, label.icon.as_deref(), &label.text);
                },
            );
        }
        for region in unknown {
            let area = area_of(region.cells).intersection(area_of(model.grid().bounds()));
            lens.on_floor(painter, |painter| painter.rect(area, theme::STONE));
        }
    }
}

fn draw_region(painter: &mut Painter, lens: &Lens, region: &Region) {
    let colour = region
        .colour
        .map_or(theme::TEAL, |[r, g, b]| Rgba([r, g, b, 255]));
    let area = area_of(region.cells);
    let mut edge = area.corners().map(|corner| lens.to_screen(corner)).to_vec();
    painter.polygon(&edge, colour.alpha(0.3));
    edge.push(edge[0]);
    let gap = if region.hidden { 4.0 } else { 0.0 };
    painter.dashed(&edge, 1.5, (6.0, gap, 0.0), colour);
    draw_mark(
        painter,
        lens,
        lens.to_screen(area.centre()),
        region.icon.as_deref(),
        &region.name,
    );
}

/// An icon at `at` with its words beneath, or the words alone.
fn draw_mark(painter: &mut Painter, lens: &Lens, mut at: Vec2, icon: Option<&str>, words: &str) {
    let style = Style::new(theme::SIZE_SMALL).bold().centre().middle();
    if let Some(kind) = icon {
        let side = lens.zoom().clamp(LEAST_ICON, 3.0 * LEAST_ICON);
        painter.circle(at, 0.62 * side, theme::PAPER);
        painter.ring(at, 0.62 * side, 1.0, theme::STONE);
        kind_icon(painter, Rect::centred(at, Vec2::splat(side)), kind);
        at.y += 0.62 * side + style.size;
    }
    if !words.is_empty() && lens.rect().w >= LEAST_WIDTH_FOR_WORDS {
        let words = style.elide(words, LEAST_WIDTH_FOR_WORDS / 2.0);
        let plate = Rect::centred(at, vec2(style.width(&words), style.size) + theme::SPACE);
        painter.rounded(plate, theme::RADIUS, theme::VEIL);
        painter.text(&words, at, style);
    }
}
