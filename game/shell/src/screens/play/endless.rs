//! What Endless shows that other play does not: the wait for a floor, and the offer to keep one.

use ui::paint::{Rect, vec2};
use ui::{Ui, theme};

use super::{Mode, Play};
use crate::screens::page;
use crate::{Context, Transition};

pub(super) fn wait(ui: &mut Ui, cx: &mut Context) -> Transition {
    page::sea(ui, cx);
    let chip = Rect::centred(ui.screen().centre(), vec2(320.0, 40.0));
    ui.chip(chip, &ui.tr("play.endless.making"), theme::TEAL);
    Transition::pop_if(ui.back())
}

impl Play {
    /// A generated floor has no file, so editing it starts by giving it one.
    pub(super) fn offer_to_keep(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let answers = [ui.tr("play.endless.keep"), ui.tr("ui.cancel")];
        let title = ui.tr("play.edit");
        let answer = ui.dialog(&title, &ui.tr("play.endless.keep_why"), &answers);
        let Some((answer, attempt)) = answer.zip(self.session.attempt()) else {
            return Transition::Stay;
        };
        let kept = (answer == 0).then(|| cx.home.new_game(&attempt.floor.name, &attempt.floor));
        match self.mode {
            Mode::OfferToKeep { was_paused: true } => self.pause(),
            _ => self.resume(),
        }
        match kept.and_then(|kept| cx.report(kept)) {
            Some(game) => Transition::push(Self::editing(cx, game, 0)),
            None => Transition::Stay,
        }
    }
}
