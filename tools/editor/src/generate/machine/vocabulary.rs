//! Edits to a machine's parameters and actions, which its conditions and states follow.

use engine::machine::{Action, Condition, Machine, Parameter, ParameterType};
use rules::DiverMachine;

use super::{check_name, put, revise};
use crate::Phrase;
use crate::history::Generated;
use crate::machine_draft::{MachineDraft, MachinePart};

/// The diver's machine takes whichever of the diver's parameters and actions it lacks.
pub fn complete_vocabulary(chart: &MachineDraft) -> Generated<MachineDraft> {
    revise(chart, Phrase::new("machine.step.complete"), |machine| {
        let known = DiverMachine::built_in();
        for parameter in &known.parameters {
            if machine
                .parameters
                .iter()
                .all(|own| own.name != parameter.name)
            {
                machine.parameters.push(Parameter {
                    origin: Default::default(),
                    ..parameter.clone()
                });
            }
        }
        for action in &known.actions {
            if machine.actions.iter().all(|own| own.name != action.name) {
                machine.actions.push(Action {
                    origin: Default::default(),
                    ..action.clone()
                });
            }
        }
        MachinePart::Whole
    })
}

/// Changes the parameter at `at`, adds one there at the list's end, or with `None` removes it.
/// Conditions follow a choice's words as they move, and start afresh on a change of type.
pub fn set_parameter(
    chart: &MachineDraft,
    at: usize,
    new: Option<Parameter>,
) -> Generated<MachineDraft> {
    let parameters = &chart.machine.parameters;
    let Some(new) = new else {
        return remove(chart, &parameters[at].name, |it| it.remove_parameter(at));
    };
    check_name(
        &new.name,
        true,
        at,
        parameters.iter().map(|parameter| &parameter.name),
    )?;
    if let ParameterType::Choice(words) = &new.ty {
        if !(1..=Machine::MAX_STATES).contains(&words.len()) {
            return Err(Phrase::new("machine.refused.choices").with("most", Machine::MAX_STATES));
        }
        for (place, word) in words.iter().enumerate() {
            check_name(word, true, place, words.iter())?;
        }
    }
    revise(
        chart,
        added_or_changed(at == parameters.len(), &new.name),
        |machine| {
            let conditions = machine
                .transitions
                .iter_mut()
                .flat_map(|transition| &mut transition.when);
            for condition in conditions.filter(|condition| condition.parameter == at) {
                let old = &parameters[at].ty;
                let same_place =
                    Some(condition.code).filter(|code| new.ty.constants().contains(code));
                let code = new.ty.read(&old.spell(condition.code)).or(same_place);
                *condition = match code.filter(|_| old.name() == new.ty.name()) {
                    Some(code) => Condition { code, ..*condition },
                    None => Condition::on(at, &new.ty),
                };
            }
            put(&mut machine.parameters, at, new);
            MachinePart::Whole
        },
    )
}

/// As [`set_parameter`], for an action.
pub fn set_action(chart: &MachineDraft, at: usize, new: Option<Action>) -> Generated<MachineDraft> {
    let actions = &chart.machine.actions;
    let Some(new) = new else {
        return remove(chart, &actions[at].name, |it| it.remove_action(at));
    };
    check_name(
        &new.name,
        true,
        at,
        actions.iter().map(|action| &action.name),
    )?;
    let name = added_or_changed(at == actions.len(), &new.name);
    revise(chart, name, |machine| {
        put(&mut machine.actions, at, new);
        MachinePart::Whole
    })
}

fn remove(
    chart: &MachineDraft,
    name: &str,
    take_out: impl FnOnce(&mut Machine),
) -> Generated<MachineDraft> {
    let step = Phrase::new("machine.step.remove").with("text", name);
    revise(chart, step, |machine| {
        take_out(machine);
        MachinePart::Whole
    })
}

fn added_or_changed(is_added: bool, name: &str) -> Phrase {
    Phrase::new(if is_added {
        "machine.step.add"
    } else {
        "machine.step.change"
    })
    .with("text", name)
}
