//! The Machine tab: a node-and-link editor for the diver's state machine and for the `.machine`
//! files beside the game. Each machine has a history of its own, and is saved with the project.

mod details;
mod diagram;
mod dialogs;
mod hand;
mod inset;
mod picture;
mod sheet;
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
use crate::chart::Part;
use crate::generate::machine as generate;
use crate::history::Timeline;
use crate::panel::{self, Layout, Side};
use crate::tab::{Bench, Tab};
use dialogs::Dialog;
use hand::Hand;
use picture::Picture;
use sheet::{Sheet, Survey};

const BUTTONS: [Action; 5] = [
    EditorAction::NEW_STATE,
    EditorAction::ARRANGE,
    EditorAction::PARAMETERS,
    EditorAction::SHOW_RUST,
    EditorAction::NEW_MACHINE,
];

#[derive(Default)]
pub struct MachineTab {
    side: Side,
    hand: Hand,
    dialog: Option<Dialog>,
    survey: Option<Survey>,
    warnings: List,
    /// The camera as eased.
    sheet: Option<Sheet>,
    /// For each state. They stay as the last play-test left them, until an edit moves states about.
    lights: Vec<f32>,
}

impl Tab for MachineTab {
    fn name(&self) -> &'static str {
        "editor.tab.machine"
    }

    fn frame(&mut self, ui: &mut Ui, _: &mut Context, bench: &mut Bench, area: Rect) {
        // A machine that was changed from elsewhere may lack what the hand holds.
        if self
            .survey
            .as_ref()
            .is_some_and(|survey| survey.machine != bench.chart().machine)
        {
            self.interrupt(bench);
        }
        let mut layout = Layout::new(ui, area, panel::BUTTON_BAR_HEIGHT);
        ui.paint.rounded(layout.main, RADIUS_L, theme::PANEL);
        ui.set_navigable(false);
        self.choose_machine(
            ui,
            bench,
            layout.main.cut_top(ROW + SPACE).inset_by(SPACE, 0.0),
        );
        self.side.leave_if_asked(ui, layout.main);
        self.take_input(ui, bench, layout.main);
        self.draw(ui, bench, layout.main);
        self.side_panel(ui, bench, layout.side);
        if !self.hand.is_busy() && !self.side.is_stepping(ui) {
            bench.machine().end_gesture();
        }
        let advice = if self.hand.is_aiming() {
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
        panel::button_bar(ui, bench, layout.bar, &BUTTONS, &own);
    }

    fn ask(&mut self, ui: &mut Ui, bench: &mut Bench) {
        self.dialog.take_if(|dialog| dialog.frame(ui, bench));
    }

    fn timeline<'a>(&'a mut self, bench: &'a mut Bench) -> Option<&'a mut dyn Timeline> {
        Some(bench.machine())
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

    fn interrupt(&mut self, bench: &mut Bench) {
        self.dialog = None;
        self.hand.let_go();
        self.hand.hovered = Part::Whole;
        bench.machine().end_gesture();
    }

    fn draw_over_play(&mut self, ui: &mut Ui, bench: &Bench, level: &Level) {
        let survey = Survey::of(&bench.chart().machine, ui.strings, &mut self.survey);
        inset::light_up(&mut self.lights, bench.chart(), level, ui.seconds);
        inset::draw(ui, survey, &self.lights);
    }
}

impl MachineTab {
    fn choose_machine(&mut self, ui: &mut Ui, bench: &mut Bench, rect: Rect) {
        let machines = bench.project.document().machines();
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
            self.interrupt(bench);
            self.lights.clear();
            let turned = bench.project.document_mut().turn_to_machine(&files[shown]);
            turned.unwrap_or_else(|problem| ui.warn(problem));
        }
    }

    fn take_input(&mut self, ui: &mut Ui, bench: &mut Bench, rect: Rect) {
        let diagram = &Survey::of(&bench.chart().machine, ui.strings, &mut self.survey).diagram;
        let sheet = Sheet::goal(bench.chart(), diagram, rect);
        let is_on_transition = matches!(bench.chart().view.selected, Part::Transition(_));
        let asked = BUTTONS
            .into_iter()
            .chain([EditorAction::INSPECT])
            .find(|action| bench.wants(ui, *action));
        let opens = is_on_transition
            && !crate::canvas::is_click(ui)
            && bench.wants(ui, EditorAction::PLACE);
        match asked
            .or(opens.then_some(EditorAction::INSPECT))
            .filter(|_| !self.hand.is_busy())
        {
            Some(EditorAction::NEW_STATE) => {
                let beside = diagram.middle_of(bench.chart().view.selected);
                let at = beside.map_or(sheet.centre, |at| {
                    at + Vec2::X * 2.0 * diagram::point_of(Machine::NODE)
                });
                hand::add_state(ui, bench, at);
                bench.machine().look(|view| view.camera = None);
            }
            Some(EditorAction::ARRANGE) => {
                bench.edit_machine(ui, generate::arrange);
                bench.machine().look(|view| view.camera = None);
            }
            Some(EditorAction::PARAMETERS) => {
                hand::select(bench, Part::Whole);
                self.side.enter(ui);
            }
            Some(EditorAction::SHOW_RUST) => {
                self.dialog = Some(Dialog::Rust(
                    bench.chart().machine.to_rust(),
                    Default::default(),
                ))
            }
            Some(EditorAction::NEW_MACHINE) => self.dialog = Some(Dialog::NewMachine),
            Some(EditorAction::INSPECT) if !self.side.has_keys => self.side.enter(ui),
            _ => {
                sheet.steer(ui, bench, self.hand.pans());
                let sheet = Sheet::goal(bench.chart(), diagram, rect);
                self.hand
                    .take_input(ui, bench, diagram, sheet, !self.side.has_keys);
            }
        }
    }

    fn draw(&mut self, ui: &mut Ui, bench: &Bench, rect: Rect) {
        let chart = bench.chart();
        if self.lights.len() != chart.machine.states.len() {
            self.lights.clear();
        }
        let survey = Survey::of(&chart.machine, ui.strings, &mut self.survey);
        let goal = Sheet::goal(chart, &survey.diagram, rect);
        let sheet = self
            .sheet
            .filter(|_| !self.hand.pans())
            .map_or(goal, |sheet| sheet.eased_toward(goal, ui.seconds));
        self.sheet = Some(sheet);
        let picture = Picture {
            machine: &chart.machine,
            diagram: &survey.diagram,
            warnings: &survey.warnings,
            selected: chart.view.selected,
            hovered: self.hand.hovered,
            lights: &self.lights,
            scale: sheet.scale,
        };
        let loose = self
            .hand
            .loose_arrow(&survey.diagram, sheet.to_diagram(ui.pointer()));
        sheet.draw(ui.paint, |paint| {
            sheet.draw_grid(paint);
            picture.draw(paint, ui.strings, sheet.sight());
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

    fn side_panel(&mut self, ui: &mut Ui, bench: &mut Bench, rect: Rect) {
        let warnings = &Survey::of(&bench.chart().machine, ui.strings, &mut self.survey).warnings;
        let mut rest = self.side.form(ui, rect, |ui, form| {
            details::rows(ui, form, bench, warnings, &mut self.dialog)
        });
        let machine = &bench.chart().machine;
        let warnings = &Survey::of(machine, ui.strings, &mut self.survey).warnings;
        let pages = [
            ui.tr("editor.panel.history").into(),
            ui.fill("machine.warnings", &[("count", &warnings.len())]),
        ];
        self.side.pages(ui, &mut rest, &pages);
        if self.side.page == 0 {
            if let Some(position) = self.side.steps(ui, rest, bench.machine()) {
                self.interrupt(bench);
                bench.machine().jump_to(position);
            }
            return;
        }
        let chosen = panel::lines(ui, rest, &mut self.warnings, warnings.len(), |ui, row| {
            let subject = match picture::part_of(warnings[row]) {
                Part::Transition(at) => details::route(machine, at, ui.strings),
                Part::Node(Some(state)) => machine.states[state].name.to_string(),
                _ => String::new(),
            };
            (subject, theme::GOLD)
        });
        if let Some(part) = chosen.map(|row| picture::part_of(warnings[row])) {
            bench
                .machine()
                .look(|view| (view.selected, view.camera) = (part, None));
        }
    }
}
