//! The side panel's form for the machine as a whole: its name, its parameters and its actions.

use engine::machine::{Action, Parameter, ParameterType};
use rules::DiverMachine;
use ui::Ui;
use ui::theme::SPACE_S;

use super::details::cross;
use crate::generate::machine as generate;
use crate::naming::unused_name;
use crate::panel::Form;
use crate::tab::Workspace;

pub fn rows(ui: &mut Ui, form: &mut Form, workspace: &mut Workspace) {
    let machine = workspace.chart().machine.clone();
    form.title(
        ui,
        &machine.name,
        workspace.project.document().machines().shown(),
    );
    if let Some(name) = form.text(ui, "editor.field.name", &machine.name) {
        workspace.edit_machine(ui, |chart| generate::rename(chart, name.trim()));
    }
    if workspace.chart().is_diver {
        return of_the_diver(ui, form, workspace);
    }
    form.note(ui, &ui.tr("machine.about.scripted"));
    form.heading(ui, &ui.tr("machine.parameters"));
    for (at, old) in machine.parameters.iter().enumerate() {
        let new = parameter(ui, form, old.clone());
        if new.as_ref() != Some(old) {
            workspace.edit_machine(ui, |chart| generate::set_parameter(chart, at, new));
        }
    }
    if form.buttons(ui, ["machine.new_parameter"])[0] {
        let is_taken = |name: &str| machine.parameters.iter().any(|it| it.name == name);
        let new = Parameter {
            name: unused_name(&ui.tr("machine.new.parameter"), is_taken),
            ..Parameter::default()
        };
        workspace.edit_machine(ui, |chart| {
            generate::set_parameter(chart, machine.parameters.len(), Some(new))
        });
    }
    form.heading(ui, &ui.tr("machine.actions"));
    for (at, old) in machine.actions.iter().enumerate() {
        let mut line = form.line(ui);
        let cross = cross(&mut line);
        let renamed = ui.text_field(line, &old.name).map(|name| Action {
            name: name.trim().into(),
            ..old.clone()
        });
        if ui.button(cross, "×") || renamed.is_some() {
            workspace.edit_machine(ui, |chart| generate::set_action(chart, at, renamed));
        }
    }
    if form.buttons(ui, ["machine.new_action"])[0] {
        let is_taken = |name: &str| machine.actions.iter().any(|it| it.name == name);
        let new = Action {
            name: unused_name(&ui.tr("machine.new.action"), is_taken),
            ..Action::default()
        };
        workspace.edit_machine(ui, |chart| {
            generate::set_action(chart, machine.actions.len(), Some(new))
        });
    }
}

/// The parameter as it is to be, or `None` if it is to go.
fn parameter(ui: &mut Ui, form: &mut Form, mut parameter: Parameter) -> Option<Parameter> {
    let mut line = form.line(ui);
    let cross = cross(&mut line);
    if let Some(name) = ui.text_field(line.cut_left(line.w * 0.5), &parameter.name) {
        parameter.name = name.trim().into();
    }
    line.cut_left(SPACE_S);
    let first_words = ParameterType::Choice(vec!["a".into(), "b".into()]);
    let types = [
        ParameterType::Bool,
        ParameterType::Int,
        ParameterType::Number,
        first_words,
    ];
    let ty = types
        .iter()
        .position(|ty| ty.name() == parameter.ty.name())
        .unwrap_or(0);
    if ui.button(line, parameter.ty.name()) {
        parameter.ty = types[(ty + 1) % types.len()].clone();
    }
    let stays = !ui.button(cross, "×");
    if let ParameterType::Choice(words) = &mut parameter.ty
        && let Some(typed) = form.text(ui, "machine.choices", &words.join(", "))
    {
        let typed = typed.split([',', ' ']).filter(|word| !word.is_empty());
        *words = typed.map(Into::into).collect();
    }
    stays.then_some(parameter)
}

/// The diver's parameters and actions are the game's to name, so they are only listed.
fn of_the_diver(ui: &mut Ui, form: &mut Form, workspace: &mut Workspace) {
    form.note(ui, &ui.tr("machine.about.diver"));
    let machine = &workspace.chart().machine;
    let known = DiverMachine::built_in();
    let lacks_some = machine.parameters.len() + machine.actions.len()
        < known.parameters.len() + known.actions.len();
    form.heading(ui, &ui.tr("machine.parameters"));
    let names: Vec<_> = machine
        .parameters
        .iter()
        .map(|it| it.name.as_str())
        .collect();
    form.note(ui, &names.join(", "));
    form.heading(ui, &ui.tr("machine.actions"));
    let names: Vec<_> = machine.actions.iter().map(|it| it.name.as_str()).collect();
    form.note(ui, &names.join(", "));
    if lacks_some && form.buttons(ui, ["machine.complete"])[0] {
        workspace.edit_machine(ui, generate::complete_vocabulary);
    }
}
