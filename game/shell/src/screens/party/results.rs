//! How a match came out, the tally of wins, and what to do next.

use party::{Place, Scores};
use scene::colours;
use ui::Ui;
use ui::paint::{Rect, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS, SIZE_BODY, SIZE_LARGE, SPACE, SPACE_L, SPACE_S};

use super::figures::Figures;
use super::hud::{points_text, time};
use super::sight::{ContestSight, Sight};
use super::words::{name_of, place_name};

const WIDTH: f32 = 600.0;
const ROW_HEIGHT: f32 = 56.0;
const BUTTON_HEIGHT: f32 = 40.0;
/// Seconds before the buttons listen, since players are still pressing jump.
const DEAF_SECONDS: f32 = 0.6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Next {
    Rematch,
    Onward,
    Lobby,
    Leave,
}

impl Next {
    pub const fn key(self) -> &'static str {
        [
            "party.rematch",
            "party.next_level",
            "party.to_lobby",
            "party.leave",
        ][self as usize]
    }
}

pub(super) fn show(
    ui: &mut Ui,
    sight: &Sight,
    contest: &ContestSight,
    figures: &Figures,
) -> Option<Next> {
    let scores = Scores::of(&contest.level);
    let ranking = scores.ranking();
    let title = match ranking[..] {
        [first, second, ..] if scores.players[first].place == scores.players[second].place => {
            ui.tr("party.draw").into()
        }
        _ => ui.fill(
            "party.winner",
            &[(
                "name",
                &name_of(
                    ui.strings,
                    &sight.plan,
                    ranking.first().copied().unwrap_or(0),
                ),
            )],
        ),
    };
    let height = ranking.len() as f32 * (ROW_HEIGHT + SPACE_S) + SPACE_L + BUTTON_HEIGHT;
    ui.modal(&title, vec2(WIDTH, height), |ui, mut inside| {
        let mut buttons = inside.cut_bottom(BUTTON_HEIGHT);
        for player in ranking {
            draw_row(
                ui,
                inside.cut_top(ROW_HEIGHT),
                sight,
                &scores,
                player,
                figures,
            );
            inside.cut_top(SPACE_S);
        }
        if ui.age() < DEAF_SECONDS {
            ui.spend_input();
        }
        let all = [Next::Rematch, Next::Onward, Next::Lobby, Next::Leave];
        let width = (buttons.w + SPACE) / all.len() as f32;
        if !sight.leads {
            let note = buttons.cut_left(width * (all.len() - 1) as f32);
            let style = Style::new(SIZE_BODY).middle().colour(theme::TEXT_SOFT);
            ui.label(
                &ui.tr(if sight.place == Place::Parted {
                    "party.waiting.parted"
                } else {
                    "party.host_chooses"
                }),
                note,
                style,
            );
        }
        let mut chosen = ui.back().then_some(if sight.leads {
            Next::Lobby
        } else {
            Next::Leave
        });
        for next in all
            .into_iter()
            .filter(|next| sight.leads || *next == Next::Leave)
        {
            if ui.button(buttons.cut_left(width - SPACE), &ui.tr(next.key())) {
                chosen = Some(next);
            }
            buttons.cut_left(SPACE);
        }
        chosen
    })
}

fn draw_row(
    ui: &mut Ui,
    row: Rect,
    sight: &Sight,
    scores: &Scores,
    player: usize,
    figures: &Figures,
) {
    let score = &scores.players[player];
    let has_won = score.place == 1;
    ui.paint.rounded(
        row,
        RADIUS,
        if has_won { theme::RAISED } else { theme::WELL },
    );
    let mut inside = row.inset_by(SPACE_L, SPACE_S);
    let style = Style::new(SIZE_LARGE).bold().middle();
    let place = style.colour(if has_won {
        theme::GOLD
    } else {
        theme::TEXT_SOFT
    });
    ui.label(
        &place_name(ui.strings, score.place),
        inside.cut_left(ROW_HEIGHT),
        place,
    );
    figures.draw(ui, player, inside.cut_left(inside.h), has_won);
    inside.cut_left(SPACE_L);

    let soft = Style::new(SIZE_BODY)
        .middle()
        .right()
        .colour(theme::TEXT_SOFT);
    ui.label(
        &ui.strings.count("party.wins", sight.wins[player] as usize),
        inside.cut_right(0.22 * inside.w),
        soft,
    );
    let result = match (score.time, scores.it) {
        _ if let Some(points) = score.points => points_text(ui, points),
        (Some(ticks), Some(_)) => ui.fill("party.time_as_it", &[("time", &time(ticks))]),
        (Some(ticks), None) => time(ticks),
        (None, _) => ui.tr("party.unfinished").into(),
    };
    ui.label(
        &result,
        inside.cut_right(0.45 * inside.w),
        soft.colour(theme::TEXT),
    );
    ui.label(
        &name_of(ui.strings, &sight.plan, player),
        inside,
        style.colour(colours::PLAYERS[player]),
    );
}
