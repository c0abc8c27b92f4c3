//! A match on the screen: a view for each person at this machine, turning with their own diver.

use engine::TICKS_PER_SECOND;
use party::{Phase, Scores};
use rules::cues;
use rules::{Colour, Flow, Level};
use scene::sea::World;
use scene::stage::Stage;
use ui::paint::Rect;
use ui::theme::{SPACE, SPACE_L};
use ui::{Mood, Music, Ui};

use super::figures::Figures;
use super::hud::{self, Hud};
use super::sight::{ContestSight, Sight};
use crate::Context;
use crate::run_view::stage_options;
use crate::sounds;

const BAR_HEIGHT: f32 = 52.0;
/// The seas, and their music, that the levels take in turn.
const SEAS: [&str; 4] = ["shallows", "kelp", "ruins", "vents"];
/// The last seconds of a match are counted aloud.
const LAST_SECONDS: i64 = 5;
/// The cues that everyone hears. Others are heard only from this machine's own divers.
const PUBLIC_CUES: [&str; 3] = [sounds::TAG, cues::WIN, cues::GATE_OPEN];

pub(super) struct Arena {
    pub round: u16,
    /// As it was last shown.
    pub level: Level,
    sea: &'static str,
    /// Each with the player whom it follows.
    views: Vec<(usize, Stage)>,
    /// The number that was last counted aloud.
    counted: Option<i64>,
}

impl Arena {
    pub fn new(
        sight: &Sight,
        contest: &ContestSight,
        figures: &Figures,
        content: &engine::content::ContentTree,
    ) -> Self {
        let sea = SEAS[sight.plan.rules.venue % SEAS.len()];
        let world = World::named(content, sea);
        let mut followed = contest.people.clone();
        // Three views leave a quarter of the screen, which may as well watch the fourth diver.
        let spare = (0..sight.plan.seats.len()).find(|player| !followed.contains(player));
        followed.extend(spare.filter(|_| matches!(contest.people.len(), 0 | 3)));
        let view = |player: usize| {
            let mut stage = Stage::new(&contest.level, player);
            stage.set_world(world.clone());
            for (player, figure) in (0..).map_while(|player| Some((player, figures.of(player)?))) {
                stage.dress(player, figure.clone());
            }
            (player, stage)
        };
        Self {
            round: sight.round,
            level: contest.level.clone(),
            sea,
            views: followed.into_iter().map(view).collect(),
            counted: None,
        }
    }

    pub fn frame(&mut self, ui: &mut Ui, cx: &Context, sight: &Sight, contest: &ContestSight) {
        self.level.clone_from(&contest.level);
        let scores = Scores::of(&contest.level);
        self.sound(ui, contest, &scores);
        let mut screen = ui.screen();
        if let Some((_, stage)) = self.views.first() {
            stage.draw_backdrop(ui.paint, screen);
        }
        let hud = Hud {
            sight,
            contest,
            scores: &scores,
            mode: sight.mode(),
        };
        let bar = screen.cut_top(BAR_HEIGHT);
        let count = self.views.len();
        for (number, (player, stage)) in self.views.iter_mut().enumerate() {
            let rect = split(screen.inset(SPACE), count, number);
            stage.options = stage_options(cx);
            stage.hear(&contest.cues);
            stage.update(
                &contest.previous,
                &contest.level,
                contest.between,
                ui.seconds * ui.liveliness,
                Flow::Forward,
            );
            ui.clipped(rect, |ui| {
                let wording = ui.wording();
                stage.draw(
                    ui.paint,
                    rect.inset(if count > 1 { 0.0 } else { SPACE }),
                    &contest.level,
                    &wording,
                );
                stage
                    .lens()
                    .into_iter()
                    .for_each(|lens| hud.mark(ui, &lens, *player));
            });
            hud.draw_corner(ui, rect, *player, count > 1);
        }
        hud.draw_bar(ui, bar.inset_by(SPACE_L, SPACE));
        hud::draw_notices(ui, screen, contest, &scores);
    }

    fn sound(&mut self, ui: &mut Ui, contest: &ContestSight, scores: &Scores) {
        let own: Vec<_> = contest
            .people
            .iter()
            .filter_map(|player| contest.level.diver(*player))
            .collect();
        let is_heard = |cue: &&engine::Cue| {
            let is_own = |diver: &rules::DiverAt| {
                cue.source.map_or(
                    cue.at.is_within(engine::Fixed::ONE, diver.position),
                    |source| source == diver.handle,
                )
            };
            PUBLIC_CUES.contains(&cue.name.as_str()) || own.iter().any(is_own)
        };
        ui.requests.sounds.extend(
            contest
                .cues
                .iter()
                .filter(is_heard)
                .map(|cue| cue.name.clone()),
        );

        let second = i64::from(TICKS_PER_SECOND);
        let seconds = |ticks: i64| (ticks + second - 1) / second;
        let left = scores
            .deadline
            .map(|deadline| seconds(deadline - scores.clock));
        let count = match scores.phase {
            Phase::Countdown => Some(seconds(-scores.clock)),
            Phase::Playing if scores.clock < second => Some(0),
            Phase::Playing => left.filter(|left| (1..=LAST_SECONDS).contains(left)),
            Phase::Over => None,
        };
        if std::mem::replace(&mut self.counted, count) != count
            && let Some(count) = count
        {
            ui.sound(if count == 0 {
                sounds::GO
            } else {
                sounds::COUNT
            });
        }
        let is_dark = own.iter().all(|diver| diver.open == Colour::Black);
        ui.requests.music = Music {
            clip: None,
            theme: engine::format_text!("base:music_{}", self.sea),
            mood: if is_dark { Mood::Dark } else { Mood::Light },
            muffled: scores.phase != Phase::Playing,
        };
    }
}

/// View `number` of `count`: the whole, a half side by side, or a quarter.
fn split(whole: Rect, count: usize, number: usize) -> Rect {
    let columns = count.min(2);
    let rows = count.div_ceil(2);
    let pitch = (whole.size() + SPACE) / ui::paint::vec2(columns as f32, rows as f32);
    let column = (number % columns) as f32;
    let row = (number / columns) as f32;
    Rect::new(
        whole.x + column * pitch.x,
        whole.y + row * pitch.y,
        pitch.x - SPACE,
        pitch.y - SPACE,
    )
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn views_are_of_one_size_and_never_overlap(#[values(1, 2, 3, 4)] count: usize) {
        let whole = Rect::new(0.0, 50.0, 1280.0, 670.0);
        let views: Vec<_> = (0..count)
            .map(|number| split(whole, count, number))
            .collect();
        for (number, view) in views.iter().enumerate() {
            assert_eq!(
                (view.size(), view.intersection(whole)),
                (views[0].size(), *view)
            );
            assert!(
                views[..number]
                    .iter()
                    .all(|other| other.intersection(*view).is_empty())
            );
        }
    }
}
