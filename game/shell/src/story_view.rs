//! A scene of the story on the screen, with its music and the way to skip it.

use engine::Text;
use rules::{Outfit, ids};
use scene::figure::Figure;
use scene::sea::World;
use scene::stage::story::{Plot, Story};
use store::{Arrival, Game};
use ui::text::Style;
use ui::theme::{self, SIZE_SMALL, SPACE_XL};
use ui::{Music, Ui, ease};

use crate::Context;

const NAME_SIZE: f32 = 54.0;
/// The Reality's name shows for the last so many seconds.
const NAME_SECONDS: f32 = 3.2;

pub struct StoryView {
    story: Story,
    /// That of the Reality that is come to.
    name: String,
    music: Text,
    seconds: f32,
}

impl StoryView {
    /// What comes before a floor, if anything does.
    pub fn of_arrival(cx: &Context, game: &Game, index: usize, fish: u32) -> Option<Self> {
        let plot = match game.arrival_at(index)? {
            Arrival::Down => Plot::Descent,
            Arrival::Turn => Plot::Turning,
            Arrival::Up => Plot::Climb,
        };
        Some(Self::new(cx, game, index, plot, fish))
    }

    pub fn of_whale(cx: &Context, game: &Game, fish: u32) -> Self {
        Self {
            name: String::new(),
            music: ids::MUSIC_ENDING.into(),
            ..Self::new(cx, game, game.len().saturating_sub(1), Plot::Whale, fish)
        }
    }

    fn new(cx: &Context, game: &Game, index: usize, plot: Plot, fish: u32) -> Self {
        log::info!("story: {plot:?}");
        let dimension = |index| cx.setup.content.find(game.dimension_of(index)?);
        let music = dimension(index).and_then(|it| it.reference("music"));
        let outfit = Outfit(cx.progress.outfit.clone());
        Self {
            story: Story {
                plot,
                worlds: [index.saturating_sub(1), index]
                    .map(|it| World::of_dimension(dimension(it))),
                fish,
                ascent: game.ascent_at(index),
                figure: Figure::wearing(&cx.mods, &outfit).unwrap_or_default(),
            },
            name: game
                .reality_of(index)
                .map(|it| it.name.clone())
                .unwrap_or_default(),
            music: music.map(|it| it.id().clone()).unwrap_or_default(),
            seconds: 0.0,
        }
    }

    pub fn is_over(&self) -> bool {
        self.seconds >= self.story.plot.length()
    }

    /// Any button skips to its end.
    pub fn frame(&mut self, ui: &mut Ui, cx: &Context) {
        let length = self.story.plot.length();
        if !self.is_over() && self.seconds > 0.0 && !ui.input().buttons_pressed().is_empty() {
            self.seconds = length;
            ui.spend_input();
        }
        self.seconds += ui.seconds * ui.liveliness;
        ui.requests.music = Music::of(&self.music);
        self.story
            .draw(ui.paint, self.seconds, cx.config.access.reduced_motion);
        if self.is_over() {
            return;
        }
        let mut area = ui.screen().inset(2.0 * SPACE_XL);
        let small = Style::new(SIZE_SMALL).right().bottom();
        ui.label(
            &ui.tr("play.skip_story"),
            area,
            small.colour(theme::PAPER.alpha(0.7)),
        );
        let shown = ease::smooth(self.seconds - length + NAME_SECONDS);
        let name = Style::new(NAME_SIZE).bold().middle();
        let line = area.cut_bottom(0.4 * area.h);
        let words = ui.strings.authored(&self.name);
        // A dark rim keeps it plain over sand and ice.
        let rim = line.moved(glam::Vec2::splat(2.0));
        ui.label(words, rim, name.colour(theme::WELL.alpha(0.7 * shown)));
        ui.label(words, line, name.colour(theme::PAPER.alpha(shown)));
    }
}
