//! The side panel's form for a state or a transition.

use engine::machine::{Condition, Machine, ParameterType, Warning};
use rules::{DiverMachine, DiverState};
use ui::paint::Rect;
use ui::theme::SPACE_S;
use ui::{Strings, Ui};

use super::dialogs::{Dialog, Slot};
use super::picture::part_of;
use crate::generate::machine as generate;
use crate::machine_draft::MachinePart;
use crate::panel::{Form, NUMBER_STEP};
use crate::tab::Workspace;

/// Sets `dialog` when a parameter or an action is to be picked from a list.
pub fn rows(
    ui: &mut Ui,
    form: &mut Form,
    workspace: &mut Workspace,
    warnings: &[Warning],
    dialog: &mut Option<Dialog>,
) {
    let machine = &workspace.chart().machine;
    let part = workspace.chart().view.selected;
    let warning = warnings.iter().find(|warning| part_of(**warning) == part);
    let reason = warning.map(|warning| reason(machine, *warning, ui.strings));
    match part {
        MachinePart::Whole => return super::vocabulary::rows(ui, form, workspace),
        MachinePart::Node(None) => {
            form.title(ui, &ui.tr("machine.any"), "");
            return form.note(ui, &ui.tr("machine.about.any"));
        }
        MachinePart::Node(Some(at)) => {
            form.title(ui, &machine.states[at].name, &ui.tr("machine.state"))
        }
        MachinePart::Transition(at) => form.title(
            ui,
            &route(machine, at, ui.strings),
            &ui.tr("machine.transition"),
        ),
    };
    reason
        .into_iter()
        .for_each(|reason| form.note(ui, &format!("⚠ {reason}")));
    let slot = match part {
        MachinePart::Node(Some(at)) => state(ui, form, workspace, at),
        MachinePart::Transition(at) => transition(ui, form, workspace, at),
        _ => None,
    };
    if let Some(slot) = slot {
        *dialog = Some(Dialog::Pick(slot, Default::default()));
    }
    if form.buttons(ui, ["editor.panel.remove"])[0] {
        workspace.edit_machine(ui, |chart| generate::remove(chart, part));
    }
}

/// Such as `standing → falling`.
pub fn route(machine: &Machine, at: usize, strings: &Strings) -> String {
    let transition = &machine.transitions[at];
    let from = transition.from.map_or(strings.get("machine.any"), |from| {
        machine.states[from].name.clone()
    });
    format!("{from} → {}", machine.states[transition.to].name)
}

pub fn reason(machine: &Machine, warning: Warning, strings: &Strings) -> String {
    match warning {
        Warning::Unreachable { .. } => strings.get("machine.warning.unreachable").into(),
        Warning::Impossible { .. } => strings.get("machine.warning.impossible").into(),
        Warning::Shadowed { by, .. } => strings.fill(
            "machine.warning.shadowed",
            &[("text", &route(machine, by, strings))],
        ),
    }
}

/// The place, at a row's right end, of the button that removes it. No stepper may share the row:
/// it would keep left and right for itself, and a pad could not get past.
pub fn cross(line: &mut Rect) -> Rect {
    let cross = line.cut_right(line.h);
    line.cut_right(SPACE_S);
    cross
}

fn state(ui: &mut Ui, form: &mut Form, workspace: &mut Workspace, at: usize) -> Option<Slot> {
    let machine = &workspace.chart().machine;
    let mut new = machine.states[at].clone();
    if let Some(name) = form.text(ui, "editor.field.name", &new.name) {
        new.name = name.trim().into();
    }
    if let Some(doc) = form.text(ui, "machine.doc", &new.doc) {
        new.doc = doc.into();
    }
    if workspace.chart().is_diver {
        let acts_as = DiverMachine::acts_as(&machine.states[at]) as usize;
        if let Some(chosen) = form.choice(ui, "machine.acts_as", &DiverState::NAMES, acts_as) {
            new.acts_as = Some(DiverState::NAMES[chosen].into()).filter(|name| *name != new.name);
        }
    }
    let starts = form.toggle(ui, "machine.start", machine.start == at) == Some(true);
    new.forced = form
        .toggle(ui, "machine.forced", new.forced)
        .unwrap_or(new.forced);
    let enter = actions(ui, form, machine, "machine.on_enter", &mut new.enter);
    let exit = actions(ui, form, machine, "machine.on_exit", &mut new.exit);
    if starts {
        workspace.edit_machine(ui, |chart| generate::set_start(chart, at));
    } else if new != machine.states[at] {
        workspace.edit_machine(ui, |chart| generate::change_state(chart, at, new));
    }
    enter
        .map(|place| Slot::Enter(at, place))
        .or(exit.map(|place| Slot::Exit(at, place)))
}

/// Returns the place in `list` for which an action is to be picked.
fn actions(
    ui: &mut Ui,
    form: &mut Form,
    machine: &Machine,
    key: &str,
    list: &mut Vec<usize>,
) -> Option<usize> {
    let button = form.field(ui, &ui.tr(key));
    let mut picks = ui
        .button(button, &ui.tr("machine.add_action"))
        .then_some(list.len());
    for (place, action) in list.clone().into_iter().enumerate() {
        match entry(ui, form, &machine.actions[action].name) {
            [true, _] => picks = Some(place),
            [_, true] => _ = list.remove(place),
            _ => {}
        }
    }
    picks
}

/// A row of a list. Returns whether its name was pressed, and whether its cross was.
fn entry(ui: &mut Ui, form: &mut Form, name: &str) -> [bool; 2] {
    let mut line = form.line(ui);
    let cross = cross(&mut line);
    [ui.button(line, &format!("{name} ▾")), ui.button(cross, "×")]
}

fn transition(ui: &mut Ui, form: &mut Form, workspace: &mut Workspace, at: usize) -> Option<Slot> {
    let machine = &workspace.chart().machine;
    let mut new = machine.transitions[at].clone();
    let button = form.field(ui, &ui.tr("machine.when"));
    let mut picks = ui
        .button(button, &ui.tr("machine.add_condition"))
        .then_some(new.when.len());
    let mut gone = None;
    for (place, condition) in new.when.iter_mut().enumerate() {
        let parameter = &machine.parameters[condition.parameter];
        match entry(ui, form, &parameter.name) {
            [true, _] => picks = Some(place),
            [_, true] => gone = Some(place),
            _ => {}
        }
        comparison(ui, form, &parameter.ty, condition);
        if !parameter.doc.is_empty() {
            form.note(ui, &parameter.doc);
        }
    }
    if let Some(place) = gone {
        new.when.remove(place);
    }
    new.priority += form.stepper(ui, "machine.priority", &new.priority.to_string());
    let mut names: Vec<_> = machine
        .states
        .iter()
        .map(|state| state.name.clone())
        .collect();
    let any = names.len();
    names.push(ui.tr("machine.any"));
    if let Some(from) = form.choice(ui, "machine.from", &names, new.from.unwrap_or(any)) {
        new.from = Some(from).filter(|&from| from != any);
    }
    new.to = form
        .choice(ui, "machine.to", &names[..any], new.to)
        .unwrap_or(new.to);
    if new != machine.transitions[at] {
        workspace.edit_machine(ui, |chart| generate::change_transition(chart, at, new));
    }
    picks.map(|place| Slot::Condition(at, place))
}

fn comparison(ui: &mut Ui, form: &mut Form, ty: &ParameterType, condition: &mut Condition) {
    let mut line = form.line(ui);
    let tests = ty.tests();
    if tests.len() > 1 {
        let test = tests
            .iter()
            .position(|test| *test == condition.test)
            .unwrap_or(0);
        if ui.button(line.cut_left(2.0 * line.h), condition.test.symbol()) {
            condition.test = tests[(test + 1) % tests.len()];
        }
        line.cut_left(SPACE_S);
    }
    let (least, most) = ty.constants().into_inner();
    let step = match ty {
        ParameterType::Int => 1,
        ParameterType::Number => NUMBER_STEP.raw(),
        ParameterType::Bool | ParameterType::Choice(_) => {
            let step = ui.stepper(line, &ty.spell(condition.code));
            condition.code = (condition.code + step).rem_euclid(most + 1);
            return;
        }
    };
    let arrows = line.cut_right(2.0 * line.h);
    line.cut_right(SPACE_S);
    match ui
        .text_field(line, &ty.spell(condition.code))
        .map(|typed| ty.read(&typed))
    {
        Some(Some(code)) => condition.code = code,
        Some(None) => ui.warn(ui.fill("machine.refused.number", &[("most", &ty.spell(most))])),
        None => {}
    }
    condition.code = (condition.code + step * ui.stepper(arrows, "")).clamp(least, most);
}
