//! A game's difficulty curve: a bar of shifts for each floor, and a line of moves above them.

use ui::Strings;
use ui::paint::{Painter, Rect, Texture, vec2};
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_SMALL, SPACE, SPACE_L, SPACE_XL};

use crate::colours;
use crate::picture::offscreen;

const WIDTH: f32 = 1200.0;
const HEIGHT: f32 = 440.0;
/// The share of the plot's height that the bars take.
const BARS: f32 = 0.62;
/// Narrower bars than this carry no numbers.
const LEAST_LABELLED: f32 = 20.0;

/// The length of one floor's best solution.
#[derive(Clone, Copy, Debug, Default)]
pub struct SolutionLength {
    pub shifts: u32,
    pub moves: usize,
}

/// Floors that follow each other under one name, such as a Reality.
pub struct FloorGroup {
    pub name: String,
    pub floors: Vec<SolutionLength>,
}

pub fn picture(groups: &[FloorGroup], strings: &Strings) -> Texture {
    offscreen(vec2(WIDTH, HEIGHT), |painter| {
        painter.rect(painter.screen(), theme::WELL);
        let mut plot = painter.screen().inset(SPACE_XL);
        let moves = plot.cut_top(plot.h * (1.0 - BARS));
        draw_moves(painter, moves, groups, &strings.get("ui.curve_moves"));
        draw_shifts(painter, plot, groups, &strings.get("ui.curve_shifts"));
    })
}

fn efforts(groups: &[FloorGroup]) -> impl Iterator<Item = &SolutionLength> {
    groups.iter().flat_map(|group| &group.floors)
}

fn draw_moves(painter: &mut Painter, mut plot: Rect, groups: &[FloorGroup], title: &str) {
    painter.label(title, plot.cut_top(SPACE_XL), Style::new(SIZE_BODY).bold());
    let plot = plot.inset_by(0.0, SPACE_L);
    let pitch = plot.w / efforts(groups).count() as f32;
    let most = efforts(groups).fold(1, |most, effort| effort.moves.max(most));
    let point = |(index, effort): (usize, &SolutionLength)| {
        let share = effort.moves as f32 / most as f32;
        vec2(
            plot.x + pitch * (index as f32 + 0.5),
            plot.y + plot.h * (1.0 - share),
        )
    };
    let points: Vec<_> = efforts(groups).enumerate().map(point).collect();
    painter.path(&points, 2.0, theme::TEXT_FAINT);
    for (at, effort) in points.iter().zip(efforts(groups)) {
        painter.circle(*at, 3.0, theme::TEXT);
        if pitch >= LEAST_LABELLED {
            painter.text(&effort.moves.to_string(), *at - vec2(0.0, 12.0), number());
        }
    }
}

fn draw_shifts(painter: &mut Painter, mut plot: Rect, groups: &[FloorGroup], title: &str) {
    painter.label(title, plot.cut_top(SPACE_XL), Style::new(SIZE_BODY).bold());
    let pitch = plot.w / efforts(groups).count() as f32;
    let most = efforts(groups).fold(1, |most, effort| effort.shifts.max(most));
    let mut floor = 0;
    for (group, colour) in groups.iter().zip(colours::REGIONS.iter().cycle()) {
        let mut bars = plot.cut_left(pitch * group.floors.len() as f32);
        let name = Style::new(SIZE_BODY).colour(*colour).centre().middle();
        painter.label(&group.name, bars.cut_bottom(SPACE_XL), name);
        for effort in &group.floors {
            floor += 1;
            let mut column = bars.cut_left(pitch).inset_by(pitch / 10.0, 0.0);
            let foot = column.cut_bottom(SPACE_XL);
            let bar =
                column.cut_bottom(2.0 + (column.h - 2.0) * effort.shifts as f32 / most as f32);
            painter.rect(bar, *colour);
            if pitch >= LEAST_LABELLED {
                let above = vec2(bar.centre().x, bar.y - SPACE);
                painter.text(&effort.shifts.to_string(), above, number());
                let faint = number().colour(theme::TEXT_SOFT);
                painter.text(&floor.to_string(), foot.centre(), faint);
            }
        }
    }
}

fn number() -> Style {
    Style::new(SIZE_SMALL).centre().middle()
}
