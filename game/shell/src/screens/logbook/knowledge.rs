//! The knowledge tree as a chart. It is laid out from the links alone, so a mod's node fits anywhere.

use std::collections::HashMap;

use engine::content::{Content, ContentId, ContentTree};
use rules::{Knowledge, Progress, Requirement};
use scene::icons::Icons;
use ui::paint::{Outline, Rect, Rgba, Vec2, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS, SIZE_BODY, SIZE_LARGE, SIZE_SMALL, SPACE, SPACE_L, SPACE_S};
use ui::{Ui, ease};

use crate::Context;

const NODE: Vec2 = vec2(164.0, 42.0);
/// From one column to the next, and one half row to the next.
const PITCH: Vec2 = vec2(200.0, 28.0);
const DETAILS_HEIGHT: f32 = 104.0;

pub(super) struct Chart {
    nodes: Vec<(ContentId, Rect)>,
    links: Vec<(usize, usize)>,
    selected: usize,
    /// The point of the chart that is at the view's top left, and where that is heading.
    corner: Vec2,
    goal: Vec2,
}

impl Chart {
    pub fn new(tree: &ContentTree) -> Self {
        let nodes: Vec<_> = Knowledge::all(tree).collect();
        let places: HashMap<_, _> = nodes.iter().map(|node| node.0.key()).zip(0..).collect();
        let mut links = Vec::new();
        for (to, node) in nodes.iter().enumerate() {
            links.extend(
                node.predecessors()
                    .filter_map(|from| Some((*places.get(&from.0.key())?, to))),
            );
        }
        let cells = engine::layered(nodes.len(), &links);
        let rect = |cell: engine::Cell| {
            Rect::new(
                cell.x as f32 * PITCH.x,
                cell.y as f32 * PITCH.y,
                NODE.x,
                NODE.y,
            )
        };
        Self {
            nodes: nodes
                .iter()
                .map(|node| node.0.key())
                .zip(cells.into_iter().map(rect))
                .collect(),
            links,
            selected: 0,
            corner: Vec2::ZERO,
            goal: Vec2::ZERO,
        }
    }

    pub fn frame(&mut self, ui: &mut Ui, cx: &Context, icons: &mut Icons, mut area: Rect) {
        let details = ui.panel(area.cut_bottom(DETAILS_HEIGHT));
        area.cut_bottom(SPACE);
        let view = ui.panel(area);
        let node = |index: usize| Knowledge(cx.setup.content.get(self.nodes[index].0));
        let offset = view.min() - self.corner;
        let mut focused = None;
        ui.clipped(area.inset(2.0), |ui| {
            for &(from, to) in &self.links {
                let colour = if node(from).is_earned(&cx.progress) {
                    theme::TEAL
                } else {
                    theme::TEXT_FAINT.alpha(0.6)
                };
                let ends = [(from, 1.0), (to, 0.0)]
                    .map(|(at, side)| self.nodes[at].1.at(side, 0.5) + offset);
                ui.paint.path(&curve(ends), 2.0, colour);
            }
            for (index, (_, rect)) in self.nodes.iter().enumerate() {
                let rect = rect.moved(offset);
                let node = node(index);
                let response = ui.spot(rect);
                if !rect.intersection(area).is_empty() {
                    let mut inside = draw_plate(ui, rect, node, &cx.progress);
                    icons.draw(ui, &cx.mods, inside.cut_left(inside.h), emblem(node));
                    draw_name_and_bar(ui, inside.inset_by(SPACE, 0.0), node, &cx.progress);
                }
                if response.focused {
                    ui.focus_ring(rect, RADIUS);
                    focused = Some(index);
                }
            }
        });
        if let Some(index) = focused.or((!self.nodes.is_empty()).then_some(self.selected)) {
            draw_details(ui, details, node(index), &cx.progress);
            self.pan(ui, view, index);
        }
    }

    /// Follows the wheel, and brings a newly selected node into view with a glimpse of the next.
    fn pan(&mut self, ui: &Ui, view: Rect, selected: usize) {
        if std::mem::replace(&mut self.selected, selected) != selected || ui.age() == 0.0 {
            let wanted = self.nodes[selected].1.inset_by(-0.4 * PITCH.x, -PITCH.y);
            self.goal = self.goal.min(wanted.min()).max(wanted.max() - view.size());
        }
        if ui.hovers(view) {
            self.goal.x -= ui.input().wheel() * 0.5 * PITCH.x;
        }
        let spare = Rect::around(self.nodes.iter().map(|(_, rect)| rect.max())).max() - view.size();
        self.goal = self
            .goal
            .clamp((spare / 2.0).min(Vec2::ZERO), spare.max(spare / 2.0));
        let share = if ui.age() == 0.0 {
            1.0
        } else {
            ease::out(4.0 * ui.seconds)
        };
        self.corner = self.corner.lerp(self.goal, share);
    }
}

fn curve([from, to]: [Vec2; 2]) -> Outline {
    // The bend keeps to the last gap between columns, so a long link passes behind few nodes.
    let start = vec2(to.x - (PITCH.x - NODE.x), from.y);
    let at = |t: f32| start + (to - start) * vec2(t, t * t * (3.0 - 2.0 * t));
    let lead = Some(from).filter(|from| from.x < start.x - 1.0);
    lead.into_iter()
        .chain((0..=10).map(|step| at(step as f32 / 10.0)))
        .collect()
}

/// Its own icon, or else that of the tracker that it needs.
fn emblem(node: Knowledge<'_>) -> Content<'_> {
    let tracker = node.requirements().find_map(Requirement::tracker);
    tracker
        .filter(|_| node.0.icon().is_none())
        .unwrap_or(node.0)
}

/// The key of the word for how it stands, and its colour.
fn standing(node: Knowledge, progress: &Progress) -> (&'static str, Rgba) {
    match (node.is_earned(progress), node.is_in_reach(progress)) {
        (true, _) => ("logbook.earned", theme::GOLD),
        (false, true) => ("logbook.in_reach", theme::TEAL),
        (false, false) => ("logbook.out_of_reach", theme::TEXT_FAINT),
    }
}

fn draw_plate(ui: &mut Ui, rect: Rect, node: Knowledge, progress: &Progress) -> Rect {
    ui.paint.rounded(rect, RADIUS, theme::WELL);
    ui.paint
        .border(rect, RADIUS, 1.5, standing(node, progress).1.alpha(0.8));
    rect.inset(SPACE_S + 2.0)
}

fn draw_name_and_bar(ui: &mut Ui, mut rect: Rect, node: Knowledge, progress: &Progress) {
    let share = |each: Requirement| each.reached(progress) as f32 / each.amount() as f32;
    let is_earned = node.is_earned(progress);
    let colour = standing(node, progress).1;
    let least = node.requirements().map(share).fold(1.0, f32::min);
    ui.progress_bar(
        rect.cut_bottom(6.0),
        if is_earned { 1.0 } else { least },
        colour,
    );
    let name = format!(
        "{}{}",
        if is_earned { "✓ " } else { "" },
        ui.strings.name(node.0)
    );
    let ink = if node.is_in_reach(progress) {
        theme::TEXT
    } else {
        theme::TEXT_SOFT
    };
    ui.label(
        &name,
        rect,
        Style::new(SIZE_SMALL).bold().colour(ink).middle(),
    );
}

fn draw_details(ui: &mut Ui, mut rect: Rect, node: Knowledge, progress: &Progress) {
    let names = |items: &mut dyn Iterator<Item = Content>| {
        items
            .map(|item| ui.strings.name(item))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let mut needs = Vec::new();
    for each in node.requirements() {
        let key = if each.counts_floors() {
            "logbook.need_floors"
        } else {
            "logbook.need"
        };
        let what = names(&mut each.tracker().into_iter().chain(each.filter()));
        needs.push(ui.fill(
            key,
            &[
                ("what", &what),
                ("have", &each.reached(progress)),
                ("amount", &each.amount()),
            ],
        ));
    }
    let unlocks = names(&mut node.unlocks());
    let after = names(&mut node.predecessors().map(|each| each.0));
    let notes = [("logbook.unlocks", unlocks), ("logbook.after", after)].into_iter();
    let notes = notes.filter(|(_, names)| !names.is_empty());
    let notes: Vec<_> = notes
        .map(|(key, names)| ui.fill(key, &[("names", &names)]))
        .collect();

    let (mut title, (word, colour)) = (rect.cut_top(28.0), standing(node, progress));
    ui.chip(
        title.cut_right(140.0).inset_by(0.0, 2.0),
        &ui.tr(word),
        colour,
    );
    title.cut_right(SPACE_L);
    ui.label(
        &ui.strings.name(node.0),
        title,
        Style::new(SIZE_LARGE).bold(),
    );
    ui.label(
        &needs.join("   ·   "),
        rect.cut_top(24.0),
        Style::new(SIZE_BODY).middle(),
    );
    ui.label(
        &notes.join("   ·   "),
        rect,
        Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT).middle(),
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_nodes_overlap_and_every_link_runs_rightward() {
        let Chart { nodes, links, .. } = Chart::new(store::Mods::default().content());
        for (index, (_, rect)) in nodes.iter().enumerate() {
            assert!(
                nodes[..index]
                    .iter()
                    .all(|(_, other)| rect.intersection(*other).is_empty())
            );
        }
        assert!(
            links
                .iter()
                .all(|&(from, to)| nodes[from].1.right() < nodes[to].1.x)
        );
    }
}
