//! Shows the session's hint, and its offer to rewind a floor that is lost.

use scene::stage::Stage;
use scene::stage::guide::{self, Ghost};
use session::{Command, HintDepth, HintStatus, Lost, Way};
use ui::paint::{Rect, vec2};
use ui::text::Style;
use ui::{ROW, Ui, theme};

use super::Play;
use crate::{Context, Transition, sentence};

#[derive(Default)]
pub(super) struct HintView {
    ghost: Ghost,
}

impl HintView {
    /// `head` is where the chip that says what the key does next goes.
    pub(super) fn draw(
        &mut self,
        ui: &mut Ui,
        cx: &Context,
        hint: HintStatus,
        stage: &Stage,
        mut head: Rect,
    ) {
        let key = match hint {
            HintStatus::Hidden => return,
            HintStatus::Searching => "play.hint.searching",
            HintStatus::Shown { way, is_improving } => {
                self.draw_way(ui, way, stage);
                draw_sentence(ui, cx, way, is_improving, head);
                match way.depth {
                    HintDepth::Sentence => "play.hint.sentence",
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
            lens.on_floor(paint, |paint| {
                if way.depth >= HintDepth::NextMoves {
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

/// On a plate in the middle of the foot of `head`, with a line under it while the search goes on.
fn draw_sentence(ui: &mut Ui, cx: &Context, way: &Way, is_improving: bool, head: Rect) {
    let mut below = head.at(0.5, 1.0) - vec2(0.0, ROW / 2.0);
    if let Some(deed) = (way.next.as_ref()).filter(|_| way.depth != HintDepth::WholeWay) {
        let text = sentence(ui.strings, &cx.setup.content, deed, way.marker.is_some());
        let style = Style::new(theme::SIZE_LARGE).bold();
        let width = (style.width(&text) + 2.0 * theme::SPACE_XL).min(head.w);
        let plate = Rect::centred(below, vec2(width, ROW));
        ui.paint.rounded(plate, ROW / 2.0, theme::VEIL);
        ui.paint.border(plate, ROW / 2.0, 1.5, theme::TEAL);
        ui.fit(&text, plate, style);
        below.y += ROW - theme::SPACE_S;
    }
    if is_improving {
        let text = ui.tr("play.hint.improving");
        let style = Style::new(theme::SIZE_SMALL).colour(theme::TEXT_SOFT);
        let size = vec2(style.width(&text) + 2.0 * theme::SPACE_L, theme::SPACE_XL);
        let plate = Rect::centred(below, size);
        ui.paint.rounded(plate, plate.h / 2.0, theme::VEIL);
        ui.fit(&text, plate, style);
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
