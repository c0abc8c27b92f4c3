//! The controls of a replay: pause, single steps both ways, speed, and a bar to seek on.

use session::{Attempt, PlayAction, Playback, PlaybackCommand};
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SPACE, SPACE_S};
use ui::{MenuAction, ROW, Ui};

use crate::screens::page;

/// What this frame's keys ask for.
pub(super) fn commands(ui: &Ui) -> Vec<PlaybackCommand> {
    let input = ui.input();
    let asked = [
        (input.pressed(MenuAction::UP), PlaybackCommand::Faster),
        (input.pressed(MenuAction::DOWN), PlaybackCommand::Slower),
        (
            input.pressed(MenuAction::ACCEPT),
            PlaybackCommand::TogglePause,
        ),
        (input.repeated(MenuAction::RIGHT), PlaybackCommand::StepOn),
        (input.repeated(MenuAction::LEFT), PlaybackCommand::StepBack),
    ];
    let asked = asked.into_iter().filter(|(is_asked, _)| *is_asked);
    asked.map(|(_, command)| command).collect()
}

/// Returns a seek, if the bar was clicked.
pub(super) fn draw(
    ui: &mut Ui,
    playback: &Playback,
    attempt: &Attempt,
    mut foot: Rect,
) -> Option<PlaybackCommand> {
    let (now, length) = attempt.replay_position();
    let bar = foot.cut_top(2.0 * SPACE + SPACE_S);
    let share = now as f32 / length.max(1) as f32;
    ui.progress_bar(bar.inset_by(0.0, SPACE), share, theme::TEAL);
    let pointed = (ui.pointer().x - bar.x) / bar.w;
    let seek = ui.clicked(bar).then_some(PlaybackCommand::Seek(pointed));
    let mut row = foot.cut_top(ROW);
    let clock = page::clock(now as u32);
    let status = ui.fill(
        "play.watch.status",
        &[
            ("tick", &now),
            ("time", &clock),
            ("speed", &playback.speed()),
        ],
    );
    let style = Style::new(SIZE_BODY).right().middle();
    ui.label(&status, row.cut_right(220.0), style);
    let toggle = if playback.is_paused {
        "play.watch.play"
    } else {
        "play.watch.pause"
    };
    let prompts = [
        (MenuAction::ACCEPT, toggle),
        (MenuAction::RIGHT, "play.watch.step"),
        (MenuAction::LEFT, "play.watch.step_back"),
        (MenuAction::UP, "play.watch.faster"),
        (MenuAction::DOWN, "play.watch.slower"),
        (PlayAction::MENU, "play.prompt.menu"),
    ];
    ui.prompts(row, &prompts);
    seek
}
