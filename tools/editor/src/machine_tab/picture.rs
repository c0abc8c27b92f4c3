//! Paints a machine's diagram, in the tab and small over a play-test.

use engine::machine::{Machine, Warning};
use ui::Strings;
use ui::paint::{Painter, Rect, Rgba, Vec2, vec2};
use ui::text::Style;
use ui::theme::{self, FOCUS_WIDTH, RADIUS, RADIUS_L, SIZE_BODY, SIZE_SMALL, SPACE};

use super::diagram::{Diagram, LABEL};
use crate::machine_draft::{MachinePart, Node};

pub const PORT_RADIUS: f32 = 7.0;
const HEAD: Vec2 = vec2(11.0, 5.0);
/// Below this scale, labels would be specks.
const LEAST_SCALE_FOR_LABELS: f32 = 0.55;

pub struct Picture<'a> {
    pub machine: &'a Machine,
    pub diagram: &'a Diagram,
    pub warnings: &'a [Warning],
    pub selected: MachinePart,
    pub hovered: MachinePart,
    /// How brightly each state shines, from 0 to 1: it is active, or was a moment ago.
    pub lights: &'a [f32],
    pub scale: f32,
}

impl Picture<'_> {
    /// In the diagram's units, leaving out what is not in `sight`.
    pub fn draw(&self, paint: &mut Painter, strings: &Strings, sight: Rect) {
        let is_seen = |rect: Rect| !rect.inset(-SPACE).intersection(sight).is_empty();
        let mut arrows: Vec<_> = (0..self.diagram.arrows.len())
            .map(|at| (self.emphasis(at), at))
            .collect();
        arrows.retain(|&(_, at)| {
            is_seen(Rect::around(self.diagram.arrows[at].points.iter().copied()))
        });
        arrows.sort_unstable();
        for &(emphasis, at) in &arrows {
            let width = if emphasis == Emphasis::Selected {
                3.0
            } else {
                1.6
            };
            let points = &self.diagram.arrows[at].points;
            arrow(
                paint,
                points,
                f32::max(width, paint.pixel()),
                self.colour(at, emphasis),
            );
        }
        for node in self
            .diagram
            .nodes()
            .filter(|&node| is_seen(self.diagram.node(node)))
        {
            self.node(paint, strings, node);
        }
        for &(emphasis, at) in arrows
            .iter()
            .filter(|_| self.scale >= LEAST_SCALE_FOR_LABELS)
        {
            self.label(paint, at, emphasis);
        }
    }

    fn emphasis(&self, at: usize) -> Emphasis {
        let own = MachinePart::Transition(at);
        let from = MachinePart::Node(self.machine.transitions[at].from);
        if self.selected == own {
            Emphasis::Selected
        } else if self.hovered == own || self.selected == from {
            Emphasis::Near
        } else {
            Emphasis::Plain
        }
    }

    fn colour(&self, at: usize, emphasis: Emphasis) -> Rgba {
        match emphasis {
            Emphasis::Selected => theme::TEAL,
            _ if self.is_warned_of(MachinePart::Transition(at)) => theme::GOLD,
            Emphasis::Near => theme::TEXT,
            Emphasis::Plain => theme::TEXT_FAINT,
        }
    }

    fn is_warned_of(&self, part: MachinePart) -> bool {
        self.warnings
            .iter()
            .any(|warning| part_of(*warning) == part)
    }

    fn label(&self, paint: &mut Painter, at: usize, emphasis: Emphasis) {
        let arrow = &self.diagram.arrows[at];
        let colour = self.colour(at, emphasis);
        if arrow.is_crowded && emphasis == Emphasis::Plain {
            return;
        }
        let (fill, ink) = match emphasis {
            Emphasis::Selected => (colour, theme::INK),
            Emphasis::Near => (theme::RAISED, colour),
            Emphasis::Plain => (theme::PANEL, theme::TEXT_SOFT),
        };
        paint.rounded(arrow.plate, RADIUS, fill);
        paint.label(
            &arrow.label,
            arrow.plate.inset_by(2.0, 0.0),
            LABEL.colour(ink),
        );
        if self.is_warned_of(MachinePart::Transition(at)) {
            warning_sign(paint, arrow.plate.at(1.0, 0.0));
        }
    }

    fn node(&self, paint: &mut Painter, strings: &Strings, node: Node) {
        let rect = self.diagram.node(node);
        let part = MachinePart::Node(node);
        let light = node
            .and_then(|state| self.lights.get(state))
            .copied()
            .unwrap_or(0.0);
        let (fill, ink) = match node {
            None => (theme::STONE, theme::PAPER),
            Some(_) => (theme::PAPER.mix(theme::CORAL, light), theme::INK),
        };
        if light > 0.0 {
            paint.glow(
                rect.centre(),
                rect.w * 0.9,
                theme::CORAL.alpha(0.55 * light),
            );
            paint.border(
                rect.inset(-7.0),
                RADIUS_L + 7.0,
                3.0,
                theme::CORAL.alpha(light),
            );
        }
        paint.rounded(
            rect,
            if node.is_none() {
                rect.h / 2.0
            } else {
                RADIUS_L
            },
            fill,
        );
        let any = strings.get("machine.any");
        let name = node.map_or(&any, |state| &self.machine.states[state].name);
        let mut inside = rect.inset_by(SPACE, 3.0);
        let actions = self.actions(node);
        let is_close = self.scale >= LEAST_SCALE_FOR_LABELS;
        if is_close && !actions.is_empty() {
            let style = Style::new(SIZE_SMALL - 1.0)
                .colour(ink.alpha(0.7))
                .centre()
                .middle();
            paint.label(&actions, inside.cut_bottom(14.0), style);
        }
        let size = if is_close { SIZE_BODY } else { SIZE_BODY * 1.6 };
        let style = Style::new(size).bold().colour(ink).centre().middle();
        paint.label(name, inside, style.fitted(name, inside.w));
        if node == Some(self.machine.start) {
            let tip = rect.at(0.0, 0.5) - Vec2::X * 3.0;
            paint.circle(tip - Vec2::X * 24.0, 5.0, theme::TEAL);
            arrow(paint, &[tip - Vec2::X * 24.0, tip], 2.5, theme::TEAL);
        }
        if self.selected == part {
            let radius = if node.is_none() {
                rect.h / 2.0
            } else {
                RADIUS_L
            };
            paint.border(
                rect.inset(-FOCUS_WIDTH - 1.0),
                radius + FOCUS_WIDTH,
                FOCUS_WIDTH,
                theme::TEAL,
            );
        }
        if [self.selected, self.hovered].contains(&part) {
            let port = self.diagram.port(node);
            paint.circle(port, PORT_RADIUS, theme::TEAL);
            paint.line(port - Vec2::X * 3.0, port + Vec2::X * 3.0, 1.6, theme::INK);
            paint.line(port - Vec2::Y * 3.0, port + Vec2::Y * 3.0, 1.6, theme::INK);
        }
        if self.is_warned_of(part) {
            warning_sign(paint, rect.at(1.0, 0.0));
        }
    }

    /// Such as `→ jump  stop →`.
    fn actions(&self, node: Node) -> String {
        let Some(state) = node.map(|state| &self.machine.states[state]) else {
            return String::new();
        };
        let name = |action: &usize| &self.machine.actions[*action].name;
        let enter = state
            .enter
            .iter()
            .map(|action| format!("→ {}", name(action)));
        let exit = state
            .exit
            .iter()
            .map(|action| format!("{} →", name(action)));
        enter.chain(exit).collect::<Vec<_>>().join("  ")
    }
}

/// In the order of drawing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Emphasis {
    Plain,
    /// Under the pointer, or leaving the selected state.
    Near,
    Selected,
}

pub fn part_of(warning: Warning) -> MachinePart {
    match warning {
        Warning::Unreachable { state } => MachinePart::Node(Some(state)),
        Warning::Shadowed { transition, .. } | Warning::Impossible { transition } => {
            MachinePart::Transition(transition)
        }
    }
}

pub fn arrow(paint: &mut Painter, points: &[Vec2], width: f32, colour: Rgba) {
    let Some(&tip) = points.last() else { return };
    let shaft = points
        .iter()
        .copied()
        .filter(|point| point.distance(tip) > HEAD.x);
    let mut shaft: Vec<Vec2> = shaft.collect();
    let Some(way) = shaft.last().map(|before| (tip - *before).normalize()) else {
        return;
    };
    let base = tip - way * HEAD.x;
    let wing = way.perp() * (HEAD.y + width / 4.0);
    shaft.push(base + way);
    paint.path(&shaft, width, colour);
    paint.polygon(&[tip, base + wing, base - wing], colour);
}

fn warning_sign(paint: &mut Painter, at: Vec2) {
    paint.circle(at, 8.0, theme::GOLD);
    paint.text(
        "!",
        at,
        Style::new(SIZE_SMALL)
            .bold()
            .colour(theme::INK)
            .centre()
            .middle(),
    );
}
