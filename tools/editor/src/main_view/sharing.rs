//! A floor as a share code, to and from the system's clipboard.

use ui::{MenuAction, Ui};

use super::view::MainView;

impl MainView {
    pub(super) fn copy_code(&mut self, ui: &mut Ui) {
        match store::to_share_code(&self.workspace.floor().snapshot()) {
            Ok(code) => {
                ui.toast(ui.fill("editor.told.code", &[("count", &code.len())]));
                ui.requests.copy = Some(code);
            }
            Err(problem) => ui.warn(problem),
        }
    }

    /// Adds the floor whose code the clipboard holds. `None` while that has yet to answer.
    pub(super) fn paste_code(&mut self, ui: &mut Ui) -> Option<()> {
        let input = ui.input();
        let Some(code) = input.pasted() else {
            return (input.is_clipboard_silent() || input.pressed(MenuAction::BACK)).then_some(());
        };
        match store::from_share_code(code) {
            Ok(floor) => self.add_floor(ui, floor),
            Err(problem) => ui.warn(ui.fill("editor.told.no_code", &[("text", &problem)])),
        }
        Some(())
    }
}
