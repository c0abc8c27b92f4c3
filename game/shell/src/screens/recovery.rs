//! Says that the saved progress could not be used, and offers the last good backup.
//!
//! The offer ends with the next save, so every way out but choosing to start afresh takes it.

use store::UnreadSave;
use ui::Ui;

use super::page;
use crate::{Context, Screen, Transition};

pub struct Recovery(pub UnreadSave);

impl Screen for Recovery {
    fn name(&self) -> &'static str {
        "recovery"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        page::sea(ui, cx);
        let (body, answers): (_, &[&str]) = match &self.0 {
            UnreadSave::Refused(why) => (
                ui.fill("menu.recovery.refused", &[("why", why)]),
                &["ui.ok"],
            ),
            UnreadSave::Damaged { set_aside, backup } => (
                ui.fill("menu.recovery.damaged", &[("path", &set_aside.display())]),
                match backup {
                    Some(_) => &["menu.recovery.afresh", "menu.recovery.restore"],
                    None => &["ui.ok"],
                },
            ),
        };
        let answers: Vec<_> = answers.iter().map(|key| ui.tr(key)).collect();
        let title = ui.tr("menu.recovery.title");
        let answer = ui.dialog_on(answers.len() - 1, &title, &body, &answers);
        if let (Some(0), UnreadSave::Damaged { backup, .. }) = (answer, &mut self.0) {
            *backup = None;
        }
        Transition::pop_if(answer.is_some())
    }

    fn close(&mut self, cx: &mut Context) {
        if let UnreadSave::Damaged { backup, .. } = &mut self.0 {
            if let Some(backup) = backup.take() {
                cx.progress = *backup;
            }
            cx.save_progress();
        }
    }
}
