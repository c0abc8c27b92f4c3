//! The Machine tab's dialogs: the generated Rust, a new machine's name, and lists to pick from.

use engine::machine::Condition;
use ui::paint::{Rect, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS, SIZE_BODY, SPACE};
use ui::{Answer, MenuAction, ROW, Scroll, Ui};

use crate::generate::machine as generate;
use crate::history::Generated;
use crate::machine_draft::MachineDraft;
use crate::tab::Workspace;

const CODE: Style = Style::new(SIZE_BODY - 1.0);
const LINE: f32 = 19.0;

pub enum Dialog {
    Rust(String, Scroll),
    NewMachine,
    Pick(Slot, Scroll),
}

/// A state or a transition, and a place in one of its lists, which may be the place after the last.
#[derive(Clone, Copy)]
pub enum Slot {
    Enter(usize, usize),
    Exit(usize, usize),
    Condition(usize, usize),
}

impl Dialog {
    /// Returns whether it has closed.
    pub fn frame(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        match self {
            Self::Rust(code, scroll) => {
                let size = vec2(760.0, ui.screen().h);
                ui.modal(&ui.tr("machine.rust"), size, |ui, inside| {
                    rust(ui, inside, code, scroll)
                })
            }
            Self::Pick(slot, scroll) => slot.pick(ui, workspace, scroll),
            Self::NewMachine => {
                let answer = ui.ask_text(
                    &ui.tr("actions.editor.new_machine"),
                    &ui.tr("machine.new.machine"),
                );
                if let Some(Answer::Given(name)) = &answer {
                    let added = workspace
                        .project
                        .document_mut()
                        .add_machine(name.trim(), &ui.tr("machine.new.state"));
                    added.unwrap_or_else(|problem| ui.warn(problem));
                }
                answer.is_some()
            }
        }
    }
}

impl Slot {
    fn pick(self, ui: &mut Ui, workspace: &mut Workspace, scroll: &mut Scroll) -> bool {
        let machine = &workspace.chart().machine;
        let (title, names): (_, Vec<_>) = match self {
            Self::Condition(..) => (
                "machine.parameters",
                machine.parameters.iter().map(|it| &it.name).collect(),
            ),
            _ => (
                "machine.actions",
                machine.actions.iter().map(|it| &it.name).collect(),
            ),
        };
        if names.is_empty() {
            ui.warn(ui.tr("machine.refused.none_yet"));
            return true;
        }
        let answer = ui.menu(&ui.tr(title), &names, scroll);
        if let Some(Answer::Given(picked)) = answer {
            workspace.edit_machine(ui, |chart| self.fill(chart, picked));
        }
        answer.is_some()
    }

    fn fill(self, chart: &MachineDraft, picked: usize) -> Generated<MachineDraft> {
        let machine = &chart.machine;
        match self {
            Self::Enter(at, place) | Self::Exit(at, place) => {
                let mut state = machine.states[at].clone();
                let list = if let Self::Enter(..) = self {
                    &mut state.enter
                } else {
                    &mut state.exit
                };
                generate::put(list, place, picked);
                generate::change_state(chart, at, state)
            }
            Self::Condition(at, place) => {
                let mut transition = machine.transitions[at].clone();
                if transition
                    .when
                    .get(place)
                    .is_none_or(|old| old.parameter != picked)
                {
                    let condition = Condition::on(picked, &machine.parameters[picked].ty);
                    generate::put(&mut transition.when, place, condition);
                }
                generate::change_transition(chart, at, transition)
            }
        }
    }
}

fn rust(ui: &mut Ui, mut inside: Rect, code: &str, scroll: &mut Scroll) -> bool {
    let mut buttons = inside.cut_bottom(ROW);
    inside.cut_bottom(SPACE);
    let held = |action| f32::from(ui.input().repeated(action));
    scroll.nudge(4.0 * LINE * (held(MenuAction::DOWN) - held(MenuAction::UP)));
    ui.paint.rounded(inside, RADIUS, theme::WELL);
    let view = inside.inset(SPACE);
    ui.scroll(
        view,
        scroll,
        code.lines().count() as f32 * LINE,
        |ui, mut column| {
            for line in code.lines() {
                let row = column.cut_top(LINE);
                if !row.intersection(view).is_empty() {
                    let is_comment = line.trim_start().starts_with("//");
                    ui.paint.label(
                        line,
                        row,
                        CODE.colour(if is_comment {
                            theme::TEXT_FAINT
                        } else {
                            theme::TEXT
                        }),
                    );
                }
            }
        },
    );
    let closes = ui.button(buttons.cut_right(140.0), &ui.tr("ui.back"));
    buttons.cut_right(SPACE);
    if ui.button(buttons.cut_right(140.0), &ui.tr("actions.editor.copy")) {
        ui.requests.copy = Some(code.into());
        ui.toast(ui.tr("machine.copied"));
    }
    closes || ui.back()
}
