//! Turns the mouse, the keys and the pad into selections and edits on the diagram.
//!
//! The mouse acts on what it points at. Keys and the pad act on what is selected, and their
//! directions step from node to node, or carry a node while Place is held.

use engine::{Action, Cell};
use ui::Ui;
use ui::paint::{Rect, Vec2};

use super::camera::DiagramCamera;
use super::diagram::{Diagram, cell_at, curve};
use super::picture::PORT_RADIUS;
use crate::EditorAction;
use crate::canvas::is_click;
use crate::generate::machine as generate;
use crate::machine_draft::{MachineDraft, MachinePart, Node};
use crate::tab::{Workspace, report};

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
pub struct DiagramInput {
    drag: Option<Drag>,
    /// When and where the empty canvas was last clicked.
    clicked: Option<(f32, Cell)>,
    pub hovered: MachinePart,
}

#[derive(Clone, Copy)]
enum Drag {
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

impl DiagramInput {
    pub fn let_go(&mut self) {
        self.drag = None;
    }

    pub fn is_busy(&self) -> bool {
        self.drag.is_some()
    }

    pub fn is_aiming(&self) -> bool {
        matches!(self.drag, Some(Drag::Aimed { .. }))
    }

    pub fn pans(&self) -> bool {
        matches!(self.drag, Some(Drag::Canvas))
    }

    pub fn take_input(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        diagram: &Diagram,
        camera: DiagramCamera,
        has_keys: bool,
    ) {
        let point = camera.to_diagram(ui.pointer());
        let is_over = ui.hovers(camera.rect);
        if ui.input().pointer_travel() != Vec2::ZERO || is_click(ui) {
            self.hovered = if is_over {
                diagram.part_at(point)
            } else {
                MachinePart::Whole
            };
        } else if !ui.input().buttons_pressed().is_empty() {
            self.hovered = MachinePart::Whole;
        }
        match self.drag {
            Some(Drag::Aimed { .. }) if is_click(ui) => self.let_go(),
            Some(drag) => return self.go_on(ui, workspace, diagram, camera, drag),
            None => {}
        }
        if is_click(ui) && is_over {
            self.click(ui, workspace, diagram, camera, point);
        } else if has_keys && !is_click(ui) {
            self.press(ui, workspace, diagram, camera);
        }
    }

    fn click(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        diagram: &Diagram,
        camera: DiagramCamera,
        point: Vec2,
    ) {
        let part = self.hovered;
        if ui.input().pressed(EditorAction::ERASE) {
            self.hovered = MachinePart::Whole;
            workspace.edit_machine(ui, |chart| generate::remove(chart, part));
        } else if ui.input().pressed(EditorAction::PLACE) {
            // A canvas that went on fitting would slide away under the pointer.
            camera.hold(workspace.machine());
            select(workspace, part);
            let earlier = self.clicked.take().filter(|(at, cell)| {
                ui.time - at < DOUBLE_CLICK_SECONDS && *cell == cell_at(point)
            });
            self.drag = match part {
                MachinePart::Whole if earlier.is_some() => return add_state(ui, workspace, point),
                MachinePart::Whole => {
                    self.clicked = Some((ui.time, cell_at(point)));
                    Some(Drag::Canvas)
                }
                MachinePart::Node(node)
                    if point.distance(diagram.port(node)) < 2.0 * PORT_RADIUS =>
                {
                    Some(Drag::Arrow(node, None))
                }
                MachinePart::Node(node) => {
                    Some(Drag::Node(node, point - diagram.node(node).centre()))
                }
                MachinePart::Transition(at) => Some(Drag::Arrow(
                    workspace.chart().current_node(),
                    Some((at, point)),
                )),
            };
        }
    }

    fn press(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        diagram: &Diagram,
        camera: DiagramCamera,
    ) {
        let selected = workspace.chart().view.selected;
        let node = workspace.chart().current_node();
        let keyed = |action| isize::from(workspace.keeps_wanting(ui, action));
        let turn = keyed(EditorAction::NEXT_ENTRY) - keyed(EditorAction::PREVIOUS_ENTRY);
        let next = if let Some(way) = direction(ui) {
            let neighbour = diagram
                .neighbour(node, way)
                .filter(|_| selected != MachinePart::Whole);
            MachinePart::Node(neighbour.unwrap_or(node))
        } else if turn != 0 {
            let round = round_of(workspace.chart(), node);
            let place = round.iter().position(|part| *part == selected).unwrap_or(0);
            round[(place as isize + turn).rem_euclid(round.len() as isize) as usize]
        } else if workspace.wants(ui, EditorAction::FLIP) {
            self.drag = Some(Drag::Aimed {
                from: node,
                to: node,
            });
            MachinePart::Node(node)
        } else if workspace.wants(ui, EditorAction::PLACE)
            && !matches!(selected, MachinePart::Transition(_))
        {
            self.drag = Some(Drag::Carried(node, diagram.node(node).centre()));
            MachinePart::Node(node)
        } else if workspace.wants(ui, EditorAction::ERASE) {
            workspace.edit_machine(ui, |chart| generate::remove(chart, selected));
            return;
        } else {
            return;
        };
        select(workspace, next);
        diagram
            .middle_of(next)
            .into_iter()
            .for_each(|point| camera.reveal(point, workspace.machine()));
    }

    fn go_on(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        diagram: &Diagram,
        camera: DiagramCamera,
        drag: Drag,
    ) {
        let point = camera.to_diagram(ui.pointer());
        let is_held = ui.input().held(EditorAction::PLACE);
        match drag {
            Drag::Aimed { from, to } => {
                return self.aim(ui, workspace, diagram, camera, (from, to));
            }
            Drag::Node(node, offset) if is_held || ui.input().released(EditorAction::PLACE) => {
                carry(ui, workspace, node, point - offset)
            }
            Drag::Carried(node, at) if let Some(way) = direction(ui) => {
                let at = at + way * super::diagram::STEP;
                self.drag = Some(Drag::Carried(node, at));
                camera.reveal(at, workspace.machine());
                carry(ui, workspace, node, at);
            }
            Drag::Arrow(from, old) if !is_held && ui.hovers(camera.rect) => {
                match (diagram.part_at(point), old) {
                    (MachinePart::Node(Some(to)), Some((at, pressed)))
                        if pressed.distance(point) > SLACK =>
                    {
                        let moved = engine::machine::Transition {
                            to,
                            ..workspace.chart().machine.transitions[at].clone()
                        };
                        workspace.edit_machine(ui, |chart| {
                            generate::change_transition(chart, at, moved)
                        });
                    }
                    (_, Some(_)) | (MachinePart::Node(None), None) => {}
                    // A click on the handle is no wish for a transition to the same state.
                    _ if point.distance(diagram.port(from)) < 2.0 * PORT_RADIUS => {}
                    (MachinePart::Node(Some(to)), None) => {
                        workspace.edit_machine(ui, |chart| generate::link(chart, from, to));
                    }
                    (_, None) => {
                        let new = workspace.chart().machine.states.len();
                        add_state(ui, workspace, point);
                        if workspace.chart().machine.states.len() > new {
                            workspace.edit_machine(ui, |chart| generate::link(chart, from, new));
                        }
                    }
                }
            }
            _ => {}
        }
        self.drag.take_if(|_| !is_held);
    }

    fn aim(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        diagram: &Diagram,
        camera: DiagramCamera,
        (from, to): (Node, Node),
    ) {
        if let Some(to) = direction(ui).and_then(|way| diagram.neighbour(to, way)) {
            self.drag = Some(Drag::Aimed { from, to });
            camera.reveal(diagram.node(to).centre(), workspace.machine());
        } else if workspace.wants(ui, EditorAction::ERASE) || ui.back() {
            self.let_go();
        } else if let Some(to) = to.filter(|_| {
            workspace.wants(ui, EditorAction::PLACE) || workspace.wants(ui, EditorAction::FLIP)
        }) {
            self.let_go();
            workspace.edit_machine(ui, |chart| generate::link(chart, from, to));
        }
    }

    /// The transition that is being drawn, and the node that it would lead to.
    pub fn loose_arrow(
        &self,
        diagram: &Diagram,
        pointer: Vec2,
    ) -> Option<(Vec<Vec2>, Option<Rect>)> {
        let (from, target) = match self.drag? {
            Drag::Aimed { from, to } => (from, MachinePart::Node(to)),
            Drag::Arrow(_, Some((_, pressed))) if pressed.distance(pointer) <= SLACK => {
                return None;
            }
            Drag::Arrow(from, _) => (from, diagram.part_at(pointer)),
            _ => return None,
        };
        let target = match target {
            MachinePart::Node(node) => Some(diagram.node(node)),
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

pub fn select(workspace: &mut Workspace, part: MachinePart) {
    workspace.machine().look(|view| view.selected = part);
}

/// A node, then the transitions from it in the order in which they are tried.
fn round_of(chart: &MachineDraft, node: Node) -> Vec<MachinePart> {
    let leaving = chart
        .machine
        .order()
        .into_iter()
        .filter(|&at| chart.machine.transitions[at].from == node);
    std::iter::once(MachinePart::Node(node))
        .chain(leaving.map(MachinePart::Transition))
        .collect()
}

pub fn add_state(ui: &mut Ui, workspace: &mut Workspace, at: Vec2) {
    let name = ui.tr("machine.new.state");
    workspace.edit_machine(ui, |chart| generate::add_state(chart, &name, cell_at(at)));
}

fn carry(ui: &mut Ui, workspace: &mut Workspace, node: Node, to: Vec2) {
    let moved = workspace
        .machine()
        .restart_gesture(|chart| generate::move_node(chart, node, cell_at(to)));
    report(ui, moved);
}
