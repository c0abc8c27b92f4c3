//! A floor as a share code, to and from the system's clipboard.

use ui::Ui;

use super::view::MainView;

/// An empty clipboard gives no answer at all, so the wait for one ends after this many frames.
pub const CLIPBOARD_FRAMES: u8 = 10;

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
    pub(super) fn paste_code(&mut self, ui: &mut Ui, frames_left: &mut u8) -> Option<()> {
        ui.requests.paste |= *frames_left == CLIPBOARD_FRAMES;
        *frames_left = frames_left.saturating_sub(1);
        let code = ui.input().pasted().or((*frames_left == 0).then_some(""))?;
        match store::from_share_code(code) {
            Ok(floor) => self.add_floor(ui, floor),
            Err(problem) => ui.warn(ui.fill("editor.told.no_code", &[("text", &problem)])),
        }
        Some(())
    }
}
