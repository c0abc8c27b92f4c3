//! Draws the graph of situations: a circle for each, in the colour that the diver moves through,
//! with the size of its shoal.

use engine::Cell;
use rules::{Colour, Setup, Thing};
use scene::{colours, looks};
use solver::{LinkKind, Outlook, Overview};
use ui::Strings;
use ui::paint::{Painter, Rect, Rgba, Vec2, vec2};
use ui::text::Style;
use ui::theme::{self, SIZE_SMALL, SPACE};

use super::layout::{BANDS, GraphLayout, Spot};
use crate::review::marks;

const NAMES_WIDTH: f32 = 78.0;
const HEAD_HEIGHT: f32 = 20.0;
/// The room of one spot where there is plenty.
pub const PITCH: Vec2 = vec2(84.0, 40.0);
/// In rows: the margin of a band.
const BAND_MARGIN: f32 = 0.4;
const BAND_COLOURS: [Rgba; BANDS] = [theme::TEAL, theme::TEXT_FAINT, theme::DANGER];
/// A link shorter than this carries no sign.
const LEAST_FOR_SIGN: f32 = 34.0;

pub struct GraphView<'a> {
    pub overview: &'a Overview,
    pub layout: &'a GraphLayout,
    pub setup: &'a Setup,
    pub strings: &'a Strings,
    /// The links to draw boldly.
    pub lit: &'a [usize],
}

impl GraphLayout {
    fn band_height(&self, band: usize) -> f32 {
        match self.rows[band] {
            0 => 0.0,
            rows => rows as f32 + BAND_MARGIN,
        }
    }

    /// In rows, from the top of the first band.
    fn band_top(&self, band: usize) -> f32 {
        (0..band).map(|above| self.band_height(above)).sum()
    }

    /// The size at which nothing is cramped.
    pub fn size(&self) -> Vec2 {
        vec2(self.columns() as f32, self.band_top(BANDS)) * PITCH + vec2(NAMES_WIDTH, HEAD_HEIGHT)
    }
}

/// Where the spots lie in one drawing.
struct Plot<'a> {
    layout: &'a GraphLayout,
    corner: Vec2,
    pitch: Vec2,
    radius: f32,
}

impl Plot<'_> {
    fn centre(&self, spot: &Spot) -> Vec2 {
        let row = self.layout.band_top(spot.band) + BAND_MARGIN / 2.0 + spot.row as f32;
        self.corner + (vec2(spot.column as f32, row) + 0.5) * self.pitch
    }

    fn of_node(&self, node: usize) -> Vec2 {
        self.centre(&self.layout.spots[self.layout.spot_of[node]])
    }

    /// An S from one node to another, or a bow to the side within a column.
    fn curve(&self, from: usize, to: usize) -> [Vec2; 17] {
        let from = self.of_node(from);
        let to = self.of_node(to);
        let pull = vec2(((to.x - from.x).abs() * 0.5).max(0.45 * self.pitch.x), 0.0);
        let arrival = if to.x == from.x { to + pull } else { to - pull };
        std::array::from_fn(|step| {
            let t = step as f32 / 16.0;
            let middle = (from + pull).lerp(arrival, t);
            let early = from.lerp(from + pull, t).lerp(middle, t);
            early.lerp(middle.lerp(arrival.lerp(to, t), t), t)
        })
    }
}

impl GraphView<'_> {
    pub fn draw(&self, paint: &mut Painter, rect: Rect) {
        let corner = rect.min() + vec2(NAMES_WIDTH, HEAD_HEIGHT);
        let cells = vec2(self.layout.columns() as f32, self.layout.band_top(BANDS));
        let pitch = (rect.max() - corner) / cells.max(Vec2::ONE);
        let plot = Plot {
            layout: self.layout,
            corner,
            pitch,
            radius: (0.4 * pitch.y).min(0.3 * pitch.x).min(12.0),
        };
        self.draw_frame(paint, rect, &plot);
        let links = self.layout.links.iter();
        let (at_par, others): (Vec<_>, Vec<_>) = links.partition(|link| self.band_of(**link) == 0);
        for link in others.iter().chain(&at_par) {
            self.draw_link(paint, &plot, *link, false);
        }
        for link in self.lit {
            self.draw_link(paint, &plot, *link, true);
        }
        for spot in &self.layout.spots {
            self.draw_spot(paint, &plot, spot);
        }
        let losing = others.iter().filter(|link| self.loses_from_par(**link));
        let unlit = losing
            .chain(&at_par)
            .filter(|link| !self.lit.contains(link));
        let mut signed: Vec<Vec2> = Vec::new();
        for link in self.lit.iter().chain(unlit) {
            let link = &self.overview.links[*link];
            let curve = plot.curve(link.from, link.to);
            let size = (2.0 * plot.radius).min(20.0);
            let is_clear = signed.iter().all(|other| other.distance(curve[8]) >= size);
            if is_clear && curve[0].distance(curve[16]) >= LEAST_FOR_SIGN {
                signed.push(curve[8]);
                let rect = Rect::centred(curve[8], Vec2::splat(size));
                sign(paint, rect, self.setup, &link.kind);
            }
        }
    }

    fn band_of(&self, link: usize) -> usize {
        self.layout.spots[self.layout.spot_of[self.overview.links[link].to]].band
    }

    fn loses_from_par(&self, link: usize) -> bool {
        let from = &self.overview.nodes[self.overview.links[link].from];
        from.outlook == Outlook::AtPar && self.band_of(link) == BANDS - 1
    }

    /// The bands with their names, and the numbers of shifts over their columns.
    fn draw_frame(&self, paint: &mut Painter, rect: Rect, plot: &Plot) {
        let is_sure = self.overview.count(Outlook::Unknown) == 0;
        let middle = if is_sure {
            "analysis.band.over_par"
        } else {
            "analysis.band.unsure"
        };
        let names = ["analysis.band.at_par", middle, "analysis.band.lost"];
        let small = Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT).middle();
        for band in (0..BANDS).filter(|band| self.layout.rows[*band] > 0) {
            let top = plot.corner.y + self.layout.band_top(band) * plot.pitch.y;
            let height = self.layout.band_height(band) * plot.pitch.y;
            let mut strip = Rect::new(rect.x, top, rect.w, height).inset_by(0.0, 1.5);
            paint.rounded(strip, theme::RADIUS, BAND_COLOURS[band].alpha(0.1));
            let colour = BAND_COLOURS[band].mix(theme::PAPER, 0.35);
            let place = strip.cut_left(NAMES_WIDTH + SPACE).inset_by(SPACE, 0.0);
            paint.paragraph(
                &self.strings.get(names[band]),
                place,
                small.bold().colour(colour),
            );
        }
        let title = Rect::new(rect.x + SPACE, rect.y, NAMES_WIDTH, HEAD_HEIGHT);
        paint.label(&self.strings.get("analysis.band.shifts"), title, small);
        for (shifts, columns) in &self.layout.groups {
            let left = plot.corner.x + columns.start as f32 * plot.pitch.x;
            let middle = left + columns.len() as f32 * plot.pitch.x / 2.0;
            paint.rect(Rect::new(left, rect.y, 1.0, rect.h), theme::RAISED);
            let at = vec2(middle, rect.y + HEAD_HEIGHT / 2.0);
            paint.text(&shifts.to_string(), at, small.bold().centre());
        }
    }

    fn draw_link(&self, paint: &mut Painter, plot: &Plot, index: usize, is_lit: bool) {
        let link = &self.overview.links[index];
        let band = self.band_of(index);
        let (width, opacity) = match band {
            _ if is_lit => (4.0, 1.0),
            0 => (1.8, 0.7),
            _ if self.loses_from_par(index) => (1.8, 0.9),
            _ => (1.2, 0.45),
        };
        let curve = plot.curve(link.from, link.to);
        if curve[0] != curve[16] {
            paint.path(&curve, width, BAND_COLOURS[band].alpha(opacity));
        }
    }

    fn draw_spot(&self, paint: &mut Painter, plot: &Plot, spot: &Spot) {
        let node = &self.overview.nodes[spot.node];
        let at = plot.centre(spot);
        let radius = plot.radius;
        let style = Style::new((1.25 * radius).min(SIZE_SMALL + 1.0)).bold();
        let style = style.centre().middle();
        if spot.count > 1 {
            let text = format!("+{}", spot.count);
            let size = vec2(style.width(&text) + radius, 1.7 * radius);
            paint.rounded(Rect::centred(at, size), theme::SPACE_S, theme::RAISED);
            paint.text(&text, at, style.colour(theme::TEXT_SOFT));
        } else if node.outlook == Outlook::Won {
            marks::badge(paint, at, 1.1 * radius, "✓", theme::GOLD);
        } else {
            paint.circle(at, radius, BAND_COLOURS[spot.band]);
            paint.circle(at, radius - 2.0, colours::cell(node.open));
            if node.shoal > 0 {
                let ink = colours::cell(node.open.flipped());
                paint.text(&node.shoal.to_string(), at, style.colour(ink));
            }
        }
    }
}

/// What a link does: the thing that is used, a square of both colours for a shift, or an arrow.
pub fn sign(paint: &mut Painter, rect: Rect, setup: &Setup, kind: &LinkKind) {
    paint.rounded(rect, 4.0, theme::STONE);
    let inside = rect.inset(1.5);
    match kind {
        LinkKind::Shift => {
            let mut square = inside.inset(0.12 * rect.w);
            paint.rect(square.cut_top(square.h / 2.0), theme::PAPER);
            paint.rect(square, theme::INK);
        }
        LinkKind::Thing(id) => {
            paint.rounded(inside, 3.0, theme::PAPER);
            let thing = Thing::new(id, Cell::default());
            looks::icon(paint, inside, setup, &thing, Colour::White);
        }
        LinkKind::Move => {
            let arrow = [(0.2, 0.3), (0.8, 0.3), (0.5, 0.8)].map(|(x, y)| inside.at(x, y));
            paint.polygon(&arrow, theme::PAPER);
        }
    }
}
