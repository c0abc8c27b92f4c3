//! The Machine tab: a node-and-link editor for the diver's state machine and for the `.machine`
//! files beside the game. Each machine has a history of its own, and is saved with the project.

mod camera;
mod details;
mod diagram;
mod dialogs;
mod input;
mod inset;
mod picture;
#[cfg(test)]
mod tests;
mod vocabulary;

use engine::Action;
use engine::machine::Machine;
use rules::Level;
use shell::Context;
use ui::paint::{Rect, Vec2};
use ui::theme::{self, FOCUS_WIDTH, RADIUS_L, SPACE};
use ui::{List, ROW, Ui};

use crate::EditorAction;
use crate::generate::machine as generate;
use crate::history::Timeline;
use crate::machine_draft::MachinePart;
use crate::panel::{self, Layout, SidePanel};
use crate::tab::{Tab, Workspace};
use camera::{CachedDiagram, DiagramCamera};
use dialogs::Dialog;
use input::DiagramInput;
use picture::Picture;

const BUTTONS: [Action; 5] = [
    EditorAction::NEW_STATE,
    EditorAction::ARRANGE,
    EditorAction::PARAMETERS,
    EditorAction::SHOW_RUST,
    EditorAction::NEW_MACHINE,
];

#[derive(Default)]
pub struct MachineTab {
    side: SidePanel,
    diagram_input: DiagramInput,
    dialog: Option<Dialog>,
    cached: Option<CachedDiagram>,
    warnings: List,
    /// The camera as eased.
    camera: Option<DiagramCamera>,
    /// For each state. They stay as the last play-test left them, until an edit moves states about.
    lights: Vec<f32>,
}

impl Tab for MachineTab {
    fn name(&self) -> &'static str {
        "editor.tab.machine"
    }

    fn frame(&mut self, ui: &mut Ui, _: &mut Context, workspace: &mut Workspace, area: Rect) {
        // A machine that was changed from elsewhere may lack what is being dragged.
        if self
            .cached
            .as_ref()
            .is_some_and(|cached| cached.machine != workspace.chart().machine)
        {
            self.interrupt(workspace);
        }
        let mut layout = Layout::new(ui, area, panel::BUTTON_BAR_HEIGHT);
        ui.paint.rounded(layout.main, RADIUS_L, theme::PANEL);
        ui.set_navigable(false);
        self.choose_machine(
            ui,
            workspace,
            layout.main.cut_top(ROW + SPACE).inset_by(SPACE, 0.0),
        );
        self.side.leave_if_asked(ui, layout.main);
        self.take_input(ui, workspace, layout.main);
        self.draw(ui, workspace, layout.main);
        self.side_panel(ui, workspace, layout.side);
        if !self.diagram_input.is_busy() && !self.side.is_stepping(ui) {
            workspace.machine().end_gesture();
        }
        let advice = if self.diagram_input.is_aiming() {
            "machine.advice.aim"
        } else {
            "machine.advice.rest"
        };
        layout.status(ui, &ui.with_bindings(&ui.tr(advice)), "");
        ui.set_navigable(false);
        let own = [
            (EditorAction::PLACE, "machine.prompt.move"),
            (EditorAction::FLIP, "machine.prompt.link"),
            (EditorAction::NEXT_ENTRY, "machine.prompt.transitions"),
            (EditorAction::ERASE, "editor.prompt.erase"),
            (EditorAction::INSPECT, "editor.prompt.inspect"),
        ];
        panel::button_bar(ui, workspace, layout.bar, &BUTTONS, &own);
    }

    fn ask(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        self.dialog.take_if(|dialog| dialog.frame(ui, workspace));
    }

    fn timeline<'a>(&'a mut self, workspace: &'a mut Workspace) -> Option<&'a mut dyn Timeline> {
        Some(workspace.machine())
    }

    fn actions(&self) -> &'static [Action] {
        &[
            EditorAction::NEW_STATE,
            EditorAction::ARRANGE,
            EditorAction::PARAMETERS,
            EditorAction::SHOW_RUST,
            EditorAction::NEW_MACHINE,
            EditorAction::FIT,
        ]
    }

    fn interrupt(&mut self, workspace: &mut Workspace) {
        self.dialog = None;
        self.diagram_input.let_go();
        self.diagram_input.hovered = MachinePart::Whole;
        workspace.machine().end_gesture();
    }

    fn draw_over_play(&mut self, ui: &mut Ui, workspace: &Workspace, level: &Level) {
        let cached = CachedDiagram::of(&workspace.chart().machine, ui.strings, &mut self.cached);
        inset::light_up(&mut self.lights, workspace.chart(), level, ui.seconds);
        inset::draw(ui, cached, &self.lights);
    }
}

impl MachineTab {
    fn choose_machine(&mut self, ui: &mut Ui, workspace: &mut Workspace, rect: Rect) {
        let machines = workspace.project.document().machines();
        let files: Vec<String> = machines.files().map(Into::into).collect();
        let names: Vec<_> = files.iter().map(|file| machines.title(file)).collect();
        let mut shown = files
            .iter()
            .position(|file| file == machines.shown())
            .unwrap_or(0);
        if ui.tabs(
            rect,
            &names,
            &mut shown,
            [EditorAction::PREVIOUS_CATEGORY, EditorAction::NEXT_CATEGORY],
        ) {
            self.interrupt(workspace);
            self.lights.clear();
            let turned = workspace
                .project
                .document_mut()
                .turn_to_machine(&files[shown]);
            turned.unwrap_or_else(|problem| ui.warn(problem));
        }
    }

    fn take_input(&mut self, ui: &mut Ui, workspace: &mut Workspace, rect: Rect) {
        let diagram =
            &CachedDiagram::of(&workspace.chart().machine, ui.strings, &mut self.cached).diagram;
        let camera = DiagramCamera::goal(workspace.chart(), diagram, rect);
        let is_on_transition =
            matches!(workspace.chart().view.selected, MachinePart::Transition(_));
        let asked = BUTTONS
            .into_iter()
            .chain([EditorAction::INSPECT])
            .find(|action| workspace.wants(ui, *action));
        let opens = is_on_transition
            && !crate::canvas::is_click(ui)
            && workspace.wants(ui, EditorAction::PLACE);
        match asked
            .or(opens.then_some(EditorAction::INSPECT))
            .filter(|_| !self.diagram_input.is_busy())
        {
            Some(EditorAction::NEW_STATE) => {
                let beside = diagram.middle_of(workspace.chart().view.selected);
                let at = beside.map_or(camera.centre, |at| {
                    at + Vec2::X * 2.0 * diagram::point_of(Machine::NODE)
                });
                input::add_state(ui, workspace, at);
                workspace.machine().look(|view| view.camera = None);
            }
            Some(EditorAction::ARRANGE) => {
                workspace.edit_machine(ui, generate::arrange);
                workspace.machine().look(|view| view.camera = None);
            }
            Some(EditorAction::PARAMETERS) => {
                input::select(workspace, MachinePart::Whole);
                self.side.enter(ui);
            }
            Some(EditorAction::SHOW_RUST) => {
                self.dialog = Some(Dialog::Rust(
                    workspace.chart().machine.to_rust(),
                    Default::default(),
                ))
            }
            Some(EditorAction::NEW_MACHINE) => self.dialog = Some(Dialog::NewMachine),
            Some(EditorAction::INSPECT) if !self.side.has_keys => self.side.enter(ui),
            _ => {
                camera.steer(ui, workspace, self.diagram_input.pans());
                let camera = DiagramCamera::goal(workspace.chart(), diagram, rect);
                self.diagram_input
                    .take_input(ui, workspace, diagram, camera, !self.side.has_keys);
            }
        }
    }

    fn draw(&mut self, ui: &mut Ui, workspace: &Workspace, rect: Rect) {
        let chart = workspace.chart();
        if self.lights.len() != chart.machine.states.len() {
            self.lights.clear();
        }
        let cached = CachedDiagram::of(&chart.machine, ui.strings, &mut self.cached);
        let goal = DiagramCamera::goal(chart, &cached.diagram, rect);
        let camera = self
            .camera
            .filter(|_| !self.diagram_input.pans())
            .map_or(goal, |camera| camera.eased_toward(goal, ui.seconds));
        self.camera = Some(camera);
        let picture = Picture {
            machine: &chart.machine,
            diagram: &cached.diagram,
            warnings: &cached.warnings,
            selected: chart.view.selected,
            hovered: self.diagram_input.hovered,
            lights: &self.lights,
            scale: camera.scale,
        };
        let loose = self
            .diagram_input
            .loose_arrow(&cached.diagram, camera.to_diagram(ui.pointer()));
        camera.draw(ui.paint, |paint| {
            camera.draw_grid(paint);
            picture.draw(paint, ui.strings, camera.sight());
            if let Some((points, target)) = loose {
                picture::arrow(paint, &points, FOCUS_WIDTH, theme::GOLD);
                target.into_iter().for_each(|node| {
                    paint.border(
                        node.inset(-SPACE),
                        RADIUS_L + SPACE,
                        FOCUS_WIDTH,
                        theme::GOLD,
                    )
                });
            }
        });
    }

    fn side_panel(&mut self, ui: &mut Ui, workspace: &mut Workspace, rect: Rect) {
        let warnings =
            &CachedDiagram::of(&workspace.chart().machine, ui.strings, &mut self.cached).warnings;
        let mut rest = self.side.form(ui, rect, |ui, form| {
            details::rows(ui, form, workspace, warnings, &mut self.dialog)
        });
        let machine = &workspace.chart().machine;
        let warnings = &CachedDiagram::of(machine, ui.strings, &mut self.cached).warnings;
        let pages = [
            ui.tr("editor.panel.history").into(),
            ui.fill("machine.warnings", &[("count", &warnings.len())]),
        ];
        self.side.pages(ui, &mut rest, &pages);
        if self.side.page == 0 {
            if let Some(position) = self.side.steps(ui, rest, workspace.machine()) {
                self.interrupt(workspace);
                workspace.machine().jump_to(position);
            }
            return;
        }
        let chosen = panel::lines(ui, rest, &mut self.warnings, warnings.len(), |ui, row| {
            let subject = match picture::part_of(warnings[row]) {
                MachinePart::Transition(at) => details::route(machine, at, ui.strings),
                MachinePart::Node(Some(state)) => machine.states[state].name.to_string(),
                _ => String::new(),
            };
            (subject, theme::GOLD)
        });
        if let Some(part) = chosen.map(|row| picture::part_of(warnings[row])) {
            workspace
                .machine()
                .look(|view| (view.selected, view.camera) = (part, None));
        }
    }
}
