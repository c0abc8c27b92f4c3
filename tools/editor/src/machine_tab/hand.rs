//! Turns the mouse, the keys and the pad into selections and edits on the diagram.
//!
//! The mouse acts on what it points at. Keys and the pad act on what is selected, and their
//! directions step from node to node, or carry a node while Place is held.

use engine::{Action, Cell};
use ui::Ui;
use ui::paint::{Rect, Vec2};

use super::diagram::{Diagram, cell_at, curve};
use super::picture::PORT_RADIUS;
use super::sheet::Sheet;
use crate::EditorAction;
use crate::canvas::is_click;
use crate::chart::{Chart, Node, Part};
use crate::generate::machine as generate;
use crate::tab::{Bench, report};

const DOUBLE_CLICK_SECONDS: f32 = 0.35;
/// How far the pointer must go before a press on a transition is a drag, in units.
const SLACK: f32 = 12.0;
const WAYS: [(Action, Vec2); 4] = [
    (EditorAction::UP, Vec2::NEG_Y),
    (EditorAction::DOWN, Vec2::Y),
    (EditorAction::LEFT, Vec2::NEG_X),
    (EditorAction::RIGHT, Vec2::X),
];

#[derive(Default)]
pub struct Hand {
    grip: Option<Grip>,
    /// When and where the empty canvas was last clicked.
    clicked: Option<(f32, Cell)>,
    pub hovered: Part,
}

#[derive(Clone, Copy)]
enum Grip {
    Canvas,
    /// With the mouse, which holds it this far from its middle.
    Node(Node, Vec2),
    /// With keys or the pad, which have carried it to this point.
    Carried(Node, Vec2),
    /// The mouse draws a new transition, or from where it pressed moves the head of an old one.
    Arrow(Node, Option<(usize, Vec2)>),
    /// Keys or the pad choose where a new transition leads.
    Aimed {
        from: Node,
        to: Node,
    },
}

impl Hand {
    pub fn let_go(&mut self) {
        self.grip = None;
    }

    pub fn is_busy(&self) -> bool {
        self.grip.is_some()
    }

    pub fn is_aiming(&self) -> bool {
        matches!(self.grip, Some(Grip::Aimed { .. }))
    }

    pub fn pans(&self) -> bool {
        matches!(self.grip, Some(Grip::Canvas))
    }

    pub fn take_input(
        &mut self,
        ui: &mut Ui,
        bench: &mut Bench,
        diagram: &Diagram,
        sheet: Sheet,
        has_keys: bool,
    ) {
        let point = sheet.to_diagram(ui.pointer());
        let is_over = ui.hovers(sheet.rect);
        if ui.input().pointer_travel() != Vec2::ZERO || is_click(ui) {
            self.hovered = if is_over {
                diagram.part_at(point)
            } else {
                Part::Whole
            };
        } else if !ui.input().buttons_pressed().is_empty() {
            self.hovered = Part::Whole;
        }
        match self.grip {
            Some(Grip::Aimed { .. }) if is_click(ui) => self.let_go(),
            Some(grip) => return self.go_on(ui, bench, diagram, sheet, grip),
            None => {}
        }
        if is_click(ui) && is_over {
            self.click(ui, bench, diagram, sheet, point);
        } else if has_keys && !is_click(ui) {
            self.press(ui, bench, diagram, sheet);
        }
    }

    fn click(
        &mut self,
        ui: &mut Ui,
        bench: &mut Bench,
        diagram: &Diagram,
        sheet: Sheet,
        point: Vec2,
    ) {
        let part = self.hovered;
        if ui.input().pressed(EditorAction::ERASE) {
            self.hovered = Part::Whole;
            bench.edit_machine(ui, |chart| generate::remove(chart, part));
        } else if ui.input().pressed(EditorAction::PLACE) {
            // A canvas that went on fitting would slide away under the pointer.
            sheet.hold(bench.machine());
            select(bench, part);
            let earlier = self.clicked.take().filter(|(at, cell)| {
                ui.time - at < DOUBLE_CLICK_SECONDS && *cell == cell_at(point)
            });
            self.grip = match part {
                Part::Whole if earlier.is_some() => return add_state(ui, bench, point),
                Part::Whole => {
                    self.clicked = Some((ui.time, cell_at(point)));
                    Some(Grip::Canvas)
                }
                Part::Node(node) if point.distance(diagram.port(node)) < 2.0 * PORT_RADIUS => {
                    Some(Grip::Arrow(node, None))
                }
                Part::Node(node) => Some(Grip::Node(node, point - diagram.node(node).centre())),
                Part::Transition(at) => {
                    Some(Grip::Arrow(bench.chart().current_node(), Some((at, point))))
                }
            };
        }
    }

    fn press(&mut self, ui: &mut Ui, bench: &mut Bench, diagram: &Diagram, sheet: Sheet) {
        let (selected, node) = (bench.chart().view.selected, bench.chart().current_node());
        let keyed = |action| isize::from(bench.keeps_wanting(ui, action));
        let turn = keyed(EditorAction::NEXT_ENTRY) - keyed(EditorAction::PREVIOUS_ENTRY);
        let next = if let Some(way) = direction(ui) {
            let neighbour = diagram
                .neighbour(node, way)
                .filter(|_| selected != Part::Whole);
            Part::Node(neighbour.unwrap_or(node))
        } else if turn != 0 {
            let round = round_of(bench.chart(), node);
            let place = round.iter().position(|part| *part == selected).unwrap_or(0);
            round[(place as isize + turn).rem_euclid(round.len() as isize) as usize]
        } else if bench.wants(ui, EditorAction::FLIP) {
            self.grip = Some(Grip::Aimed {
                from: node,
                to: node,
            });
            Part::Node(node)
        } else if bench.wants(ui, EditorAction::PLACE) && !matches!(selected, Part::Transition(_)) {
            self.grip = Some(Grip::Carried(node, diagram.node(node).centre()));
            Part::Node(node)
        } else if bench.wants(ui, EditorAction::ERASE) {
            bench.edit_machine(ui, |chart| generate::remove(chart, selected));
            return;
        } else {
            return;
        };
        select(bench, next);
        diagram
            .middle_of(next)
            .into_iter()
            .for_each(|point| sheet.reveal(point, bench.machine()));
    }

    fn go_on(
        &mut self,
        ui: &mut Ui,
        bench: &mut Bench,
        diagram: &Diagram,
        sheet: Sheet,
        grip: Grip,
    ) {
        let (point, is_held) = (
            sheet.to_diagram(ui.pointer()),
            ui.input().held(EditorAction::PLACE),
        );
        match grip {
            Grip::Aimed { from, to } => return self.aim(ui, bench, diagram, sheet, (from, to)),
            Grip::Node(node, offset) if is_held || ui.input().released(EditorAction::PLACE) => {
                carry(ui, bench, node, point - offset)
            }
            Grip::Carried(node, at) if let Some(way) = direction(ui) => {
                let at = at + way * super::diagram::STEP;
                self.grip = Some(Grip::Carried(node, at));
                sheet.reveal(at, bench.machine());
                carry(ui, bench, node, at);
            }
            Grip::Arrow(from, old)
                if ui.input().released(EditorAction::PLACE) && ui.hovers(sheet.rect) =>
            {
                match (diagram.part_at(point), old) {
                    (Part::Node(Some(to)), Some((at, pressed)))
                        if pressed.distance(point) > SLACK =>
                    {
                        let moved = engine::machine::Transition {
                            to,
                            ..bench.chart().machine.transitions[at].clone()
                        };
                        bench.edit_machine(ui, |chart| {
                            generate::change_transition(chart, at, moved)
                        });
                    }
                    (_, Some(_)) | (Part::Node(None), None) => {}
                    // A click on the handle is no wish for a transition to the same state.
                    _ if point.distance(diagram.port(from)) < 2.0 * PORT_RADIUS => {}
                    (Part::Node(Some(to)), None) => {
                        bench.edit_machine(ui, |chart| generate::link(chart, from, to));
                    }
                    (_, None) => {
                        let new = bench.chart().machine.states.len();
                        add_state(ui, bench, point);
                        if bench.chart().machine.states.len() > new {
                            bench.edit_machine(ui, |chart| generate::link(chart, from, new));
                        }
                    }
                }
            }
            _ => {}
        }
        self.grip.take_if(|_| !is_held);
    }

    fn aim(
        &mut self,
        ui: &mut Ui,
        bench: &mut Bench,
        diagram: &Diagram,
        sheet: Sheet,
        (from, to): (Node, Node),
    ) {
        if let Some(to) = direction(ui).and_then(|way| diagram.neighbour(to, way)) {
            self.grip = Some(Grip::Aimed { from, to });
            sheet.reveal(diagram.node(to).centre(), bench.machine());
        } else if bench.wants(ui, EditorAction::ERASE) || ui.back() {
            self.let_go();
        } else if let Some(to) = to
            .filter(|_| bench.wants(ui, EditorAction::PLACE) || bench.wants(ui, EditorAction::FLIP))
        {
            self.let_go();
            bench.edit_machine(ui, |chart| generate::link(chart, from, to));
        }
    }

    /// The transition that is being drawn, and the node that it would lead to.
    pub fn loose_arrow(
        &self,
        diagram: &Diagram,
        pointer: Vec2,
    ) -> Option<(Vec<Vec2>, Option<Rect>)> {
        let (from, target) = match self.grip? {
            Grip::Aimed { from, to } => (from, Part::Node(to)),
            Grip::Arrow(_, Some((_, pressed))) if pressed.distance(pointer) <= SLACK => {
                return None;
            }
            Grip::Arrow(from, _) => (from, diagram.part_at(pointer)),
            _ => return None,
        };
        let target = match target {
            Part::Node(node) => Some(diagram.node(node)),
            _ => None,
        };
        let end = target.unwrap_or(Rect::centred(pointer, Vec2::ZERO));
        Some((curve(diagram.node(from), end, 0.0), target))
    }
}

fn direction(ui: &Ui) -> Option<Vec2> {
    WAYS.into_iter()
        .find(|(action, _)| ui.input().repeated(*action))
        .map(|(_, way)| way)
}

pub fn select(bench: &mut Bench, part: Part) {
    bench.machine().look(|view| view.selected = part);
}

/// A node, then the transitions from it in the order in which they are tried.
fn round_of(chart: &Chart, node: Node) -> Vec<Part> {
    let leaving = chart
        .machine
        .order()
        .into_iter()
        .filter(|&at| chart.machine.transitions[at].from == node);
    std::iter::once(Part::Node(node))
        .chain(leaving.map(Part::Transition))
        .collect()
}

pub fn add_state(ui: &mut Ui, bench: &mut Bench, at: Vec2) {
    let name = ui.tr("machine.new.state");
    bench.edit_machine(ui, |chart| generate::add_state(chart, &name, cell_at(at)));
}

fn carry(ui: &mut Ui, bench: &mut Bench, node: Node, to: Vec2) {
    let moved = bench
        .machine()
        .restart_gesture(|chart| generate::move_node(chart, node, cell_at(to)));
    report(ui, moved);
}
