//! The page for a floor that cannot load or a script that has failed. It waits for the fix.

use session::{Command, Phase, PlayAction};
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_SMALL, SPACE, SPACE_L};
use ui::{MenuAction, ROW, Ui};

use super::{Mode, Play};
use crate::screens::page;
use crate::{Context, Screen, Transition};

const CHOICES: [&str; 3] = ["play.fault.reload", "play.edit", "play.to_title"];
const MOST_SHOWN: usize = 100;

impl Play {
    pub(super) fn fault_page(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let Phase::Broken(problems) = self.session.phase() else {
            return Transition::Stay;
        };
        let scroll = &mut self.fault_scroll;
        let mut area = page::open(ui, cx, &ui.tr("play.fault.title"), page::CHOOSE_OR_BACK);
        let soft = Style::new(SIZE_BODY).colour(theme::TEXT_SOFT);
        ui.label(&ui.tr("play.fault.advice"), area.cut_top(ROW), soft);
        let buttons = area.cut_bottom(40.0);
        area.cut_bottom(SPACE_L);
        let list = ui.panel(area);
        let [up, down] = [MenuAction::UP, MenuAction::DOWN].map(|a| ui.input().repeated(a));
        scroll.nudge((f32::from(down) - f32::from(up)) * 2.0 * ROW);
        let place = soft.bold().colour(theme::CORAL);
        let cause = Style::new(SIZE_BODY);
        let call = Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT);
        let mut lines = Vec::new();
        for problem in problems.iter().take(MOST_SHOWN) {
            let file = problem.file.as_deref().unwrap_or_default();
            let at = problem
                .line
                .map_or(file.into(), |line| format!("{file}:{line}"));
            lines.extend([(at, place, 0.0), (problem.cause.clone(), cause, SPACE)]);
            let calls = problem.traceback.iter().take(MOST_SHOWN);
            lines.extend(calls.map(|site| (site.to_string(), call, 0.0)));
            lines.push((String::new(), call, 0.0));
        }
        let width = list.w - SPACE_L - SPACE;
        let height = |(text, style, gap): &(String, Style, f32)| style.measure(text, width).y + gap;
        ui.scroll(
            list,
            scroll,
            lines.iter().map(height).sum(),
            |ui, mut rest| {
                rest.w = width;
                for line in &lines {
                    ui.paint
                        .paragraph(&line.0, rest.cut_top(height(line)), line.1);
                }
            },
        );
        let mut press = |index| {
            let rect = page::card(buttons, CHOICES.len(), buttons.h, index);
            ui.button(rect, &ui.tr(CHOICES[index]))
        };
        let [reloads, edits, leaves] = [0, 1, 2].map(&mut press);
        if reloads || ui.input().pressed(PlayAction::RESTART) {
            self.session.act(cx, Command::Reload);
        } else if cx.config.has_editor() && (edits || ui.input().pressed(PlayAction::EDITOR)) {
            self.mode = Mode::ToEditor;
        } else if leaves {
            return self.leave(Transition::ToTitle);
        } else if ui.back() {
            return self.leave(Transition::Pop);
        }
        Transition::Stay
    }
}
