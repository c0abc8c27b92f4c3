//! Says that the saved progress could not be used, and offers the last good backup.

use store::Trouble;

use super::page;
use crate::screen::{Context, Screen, Transition};
use crate::ui::Ui;

pub struct Recovery(pub Trouble);

impl Screen for Recovery {
    fn name(&self) -> &'static str {
        "recovery"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        page::sea(ui, cx);
        let (body, backup) = match &self.0 {
            Trouble::Refused(why) => (ui.fill("menu.recovery.refused", &[("why", why)]), &None),
            Trouble::Damaged { set_aside, backup } => {
                let path = set_aside.display();
                (ui.fill("menu.recovery.damaged", &[("path", &path)]), backup)
            }
        };
        // Going back gives the last answer, which must not be the one that loses anything.
        let answers = match backup {
            Some(_) => vec![
                ui.tr("menu.recovery.afresh"),
                ui.tr("menu.recovery.restore"),
            ],
            None => vec![ui.tr("ui.ok")],
        };
        let answer = ui.dialog(&ui.tr("menu.recovery.title"), &body, &answers);
        if let (Some(1), Some(backup)) = (answer, backup) {
            cx.progress.clone_from(backup);
            cx.save_progress();
        }
        Transition::pop_if(answer.is_some())
    }
}
