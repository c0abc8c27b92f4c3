//! A state machine as a document of the editor.

use engine::machine::Machine;
use glam::Vec2;

use crate::history::Document;

pub struct MachineDraft {
    pub machine: Machine,
    /// It replaces the diver's machine, so its parameters and actions are the diver's.
    pub is_diver: bool,
    pub view: MachineViewpoint,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MachineViewpoint {
    pub selected: MachinePart,
    /// The point in the middle of the canvas and the scale; `None` fits the whole machine.
    pub camera: Option<(Vec2, f32)>,
}

/// Something of a machine that can be selected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MachinePart {
    /// Its name, parameters and actions.
    #[default]
    Whole,
    Node(Node),
    Transition(usize),
}

/// Where a transition can start: a state, or with `None` any state.
pub type Node = Option<usize>;

impl MachineDraft {
    pub fn new(machine: Machine, is_diver: bool) -> Self {
        let view = MachineViewpoint::default();
        Self {
            machine,
            is_diver,
            view,
        }
    }

    /// The node that is selected or that the selected transition leaves, or else the start.
    pub fn current_node(&self) -> Node {
        match self.view.selected {
            MachinePart::Whole => Some(self.machine.start),
            MachinePart::Node(node) => node,
            MachinePart::Transition(at) => self.machine.transitions[at].from,
        }
    }
}

impl Document for MachineDraft {
    type Viewpoint = MachineViewpoint;

    fn viewpoint(&self) -> MachineViewpoint {
        self.view
    }

    /// What is selected always exists.
    fn set_viewpoint(&mut self, view: MachineViewpoint) {
        self.view = view;
        match view.selected {
            MachinePart::Node(Some(state)) if state >= self.machine.states.len() => {}
            MachinePart::Transition(at) if at >= self.machine.transitions.len() => {}
            _ => return,
        }
        self.view.selected = MachinePart::Whole;
    }
}
