//! A floor's analysis as one image: the floor with its marks, a key, and the graph of situations.

use engine::Direction;
use rules::{Floor, Setup};
use scene::board::{Camera, Lens};
use scene::picture::{offscreen, portrait};
use solver::{Analysis, LinkKind, Outlook, Role};
use ui::Strings;
use ui::paint::{Painter, Rect, Texture, Vec2, vec2};
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_HEADING, SIZE_SMALL, SPACE, SPACE_L, SPACE_XL};

use super::graph::{GraphView, sign};
use super::layout::GraphLayout;
use super::words;
use crate::review::marks;

const WIDTHS: [f32; 2] = [1280.0, 3200.0];
const HEAD_HEIGHT: f32 = 64.0;
const FLOOR_HEIGHT: f32 = 400.0;
const FLOOR_WIDTH: f32 = 680.0;
const STEPS_WIDTH: f32 = 350.0;
const KEY_HEIGHT: f32 = 40.0;
const LINE: f32 = 22.0;

pub fn picture(floor: &Floor, setup: &Setup, analysis: &Analysis, strings: &Strings) -> Texture {
    let overview = &analysis.overview;
    let layout = GraphLayout::new(overview);
    let wanted = layout.size() + 2.0 * SPACE_XL;
    let height = wanted.y + HEAD_HEIGHT + FLOOR_HEIGHT + SPACE_XL + KEY_HEIGHT;
    let size = vec2(wanted.x.clamp(WIDTHS[0], WIDTHS[1]), height);
    offscreen(size.ceil(), |paint| {
        paint.rect(paint.screen(), theme::WELL);
        let mut page = paint.screen().inset(SPACE_XL);
        let mut head = page.cut_top(HEAD_HEIGHT);
        paint.label(
            &floor.name,
            head.cut_top(34.0),
            Style::new(SIZE_HEADING).bold(),
        );
        let soft = Style::new(SIZE_BODY).colour(theme::TEXT_SOFT);
        paint.label(&summary(analysis, strings), head, soft);

        let mut top = page.cut_top(FLOOR_HEIGHT);
        draw_floor(paint, top.cut_left(FLOOR_WIDTH), floor, setup, analysis);
        top.cut_left(SPACE_XL);
        draw_steps(paint, top.cut_left(STEPS_WIDTH), setup, analysis, strings);
        top.cut_left(SPACE_L);
        draw_roles(paint, top, analysis, strings);
        page.cut_top(SPACE_XL);
        draw_key(
            paint,
            page.cut_bottom(KEY_HEIGHT).cut_bottom(LINE),
            setup,
            strings,
        );
        let view = GraphView {
            overview,
            layout: &layout,
            setup,
            strings,
            lit: overview.ways.first().map_or(&[], |way| &way.links),
        };
        view.draw(paint, page);
    })
}

fn summary(analysis: &Analysis, strings: &Strings) -> String {
    let overview = &analysis.overview;
    let verdict = crate::review::verdict_words(&analysis.report, strings).0;
    let mut parts = vec![verdict];
    parts.extend((!overview.ways.is_empty()).then(|| words::ways(strings, overview)));
    parts.push(words::lost_share(strings, overview));
    parts.extend((analysis.cut_short()).map(|reason| words::cut_short(strings, &reason)));
    parts.join("     ")
}

fn draw_floor(paint: &mut Painter, rect: Rect, floor: &Floor, setup: &Setup, analysis: &Analysis) {
    portrait(paint, rect, floor, setup);
    let bounds = floor.grid.bounds();
    let lens = Lens::new(
        rect,
        Camera::fit(bounds, Direction::South, rect),
        bounds,
        0.0,
    );
    let overview = &analysis.overview;
    for dead_end in &overview.dead_ends {
        if overview.nodes[overview.links[dead_end.link].from].outlook == Outlook::AtPar {
            marks::dead_end(paint, &lens, &dead_end.cells, false);
        }
    }
    if let Some(way) = overview.ways.first() {
        marks::route(paint, &lens, &way.solution, 0.0);
        marks::steps(paint, &lens, &way.deeds, None);
    }
    marks::roles(paint, &lens, floor, setup, &analysis.roles);
}

/// The first way, as far as there is room.
fn draw_steps(paint: &mut Painter, rect: Rect, setup: &Setup, of: &Analysis, strings: &Strings) {
    let deeds = of.overview.ways.first().map_or(&[][..], |way| &way.deeds);
    let pitch = (rect.h / deeds.len() as f32).clamp(SIZE_SMALL + 2.0, LINE + 2.0);
    let mut rest = rect;
    for (deed, number) in deeds
        .iter()
        .zip(1..)
        .take((rect.h / pitch).round() as usize)
    {
        let mut line = rest.cut_top(pitch);
        let at = line.cut_left(LINE + SPACE).at(0.35, 0.5);
        marks::badge(paint, at, 0.36 * pitch, &number.to_string(), theme::PAPER);
        let text = shell::sentence(strings, &setup.content, deed, true);
        let style = Style::new((pitch - 4.0).min(SIZE_BODY - 1.0)).middle();
        paint.label(&text, line, style);
    }
}

fn draw_roles(paint: &mut Painter, mut rect: Rect, analysis: &Analysis, strings: &Strings) {
    let mut entry = |paint: &mut Painter, name: &str, about: &str| {
        let mut row = rect.cut_top(2.6 * LINE);
        let at = row.cut_left(LINE + SPACE).cut_top(LINE).at(0.35, 0.5);
        paint.label(
            name,
            row.cut_top(LINE),
            Style::new(SIZE_BODY).bold().middle(),
        );
        paint.paragraph(about, row, Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT));
        at
    };
    for role in Role::ALL {
        let things = analysis.roles.things.iter();
        let count = things.filter(|thing| thing.role == role).count();
        if count > 0 {
            let name = format!("{} · {count}", words::role(strings, role));
            let at = entry(paint, &name, &words::role_meaning(strings, role));
            marks::role_badge(paint, at, 8.5, role);
        }
    }
    if !analysis.overview.dead_ends.is_empty() {
        let name = strings.get("analysis.key.dead_end");
        let at = entry(paint, &name, &strings.get("analysis.key.dead_end_about"));
        marks::cross(paint, at, 8.5);
    }
}

fn draw_key(paint: &mut Painter, mut line: Rect, setup: &Setup, strings: &Strings) {
    let style = Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT).middle();
    for (kind, key) in [
        (LinkKind::Shift, "analysis.key.shift"),
        (LinkKind::Move, "analysis.key.drop"),
    ] {
        let at = line.cut_left(LINE + SPACE).at(0.35, 0.5);
        sign(paint, Rect::centred(at, Vec2::splat(20.0)), setup, &kind);
        let used = paint.label(&strings.get(key), line, style);
        line.cut_left(used.w + SPACE_XL);
    }
    paint.label(&strings.get("analysis.key.circles"), line, style);
}
