//! Shows the session's hint, and its offer to rewind a floor that is lost.

use scene::stage::Stage;
use scene::stage::guide::{self, Ghost};
use session::{Command, HintDepth, HintStatus, Lost, Way};
use ui::paint::Rect;
use ui::text::Style;
use ui::{ROW, Ui, theme};

use super::Play;
use crate::{Context, Transition};

#[derive(Default)]
pub(super) struct HintView {
    ghost: Ghost,
}

impl HintView {
    /// `head` is where the chip that says what the key does next goes.
    pub(super) fn draw(&mut self, ui: &mut Ui, hint: HintStatus, stage: &Stage, mut head: Rect) {
        let key = match hint {
            HintStatus::Hidden => return,
            HintStatus::Searching => "play.hint.searching",
            HintStatus::Shown(way) => {
                self.draw_way(ui, way, stage);
                match way.depth {
                    HintDepth::Marker => "play.hint.marker",
                    HintDepth::NextMoves => "play.hint.moves",
                    HintDepth::WholeWay => "play.hint.way",
                }
            }
        };
        let text = ui.with_bindings(&ui.tr(key));
        let width = Style::new(theme::SIZE_BODY).bold().width(&text) + 2.0 * theme::SPACE_L;
        ui.chip(head.cut_right(width).cut_top(ROW), &text, theme::TEAL);
    }

    fn draw_way(&mut self, ui: &mut Ui, way: &Way, stage: &Stage) {
        if way.is_ghost_at_start() {
            self.ghost = Ghost::default();
        }
        self.ghost.follow(&way.ghost, ui.seconds);
        let Some(lens) = stage.lens() else {
            return;
        };
        let time = ui.time;
        ui.paint.clipped(lens.rect(), |paint| {
            paint.transformed(lens.plane(), |paint| {
                if way.depth != HintDepth::Marker {
                    guide::trail(paint, &way.trail, time);
                    self.ghost.draw(paint);
                }
                if let Some(at) = way.marker {
                    guide::marker(paint, &lens, at, time);
                }
            });
        });
    }
}

impl Play {
    pub(super) fn offer_rewind(&mut self, ui: &mut Ui, cx: &mut Context, lost: Lost) -> Transition {
        const REWIND: (Command, &str) = (Command::RewindToWinnable, "play.lost.rewind");
        const PLAY_ON: (Command, &str) = (Command::PlayOn, "play.lost.play_on");
        let title = match lost.but_for_tight_moves {
            true => "play.lost.tight",
            false => "play.lost.title",
        };
        let (body, answers) = match lost.back_to {
            Some(_) => ("play.lost.offer", &[REWIND, PLAY_ON][..]),
            None => ("play.lost.never", &[PLAY_ON][..]),
        };
        let labels: Vec<_> = answers.iter().map(|(_, key)| ui.tr(key)).collect();
        if let Some(answer) = ui.dialog(&ui.tr(title), &ui.tr(body), &labels) {
            self.session.act(cx, answers[answer].0);
            self.resume();
        }
        Transition::Stay
    }
}
