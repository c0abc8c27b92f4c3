//! The title screen: the name, the menu, and a floor that plays itself beside them.

use engine::Action;
use rules::Outcome;
use rules::ids;
use session::{Attempt, Session};
use store::Game;
use ui::paint::{Rect, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS_L, SIZE_BODY, SIZE_LARGE, SIZE_TITLE, SPACE, SPACE_L, SPACE_XL};
use ui::{MenuAction, Music, ROW, Ui};

use super::party::PartyMenu;
use super::tower::Room;
use super::{Floors, HowToPlay, ModList, MyGames, Options, Play, page};
use crate::run_view::RunView;
use crate::{Context, Screen, Transition};

const MENU_WIDTH: f32 = 260.0;
const BUTTON_HEIGHT: f32 = 36.0;
const LEAST_HEAD: f32 = 150.0;
const MOST_HEIGHT: f32 = 680.0;
/// The floor of the default game that plays itself, if it has as many. It gives little away.
const DEMO_FLOOR: usize = 2;
/// Seconds for which a finished demonstration rests, and the title waits before a tour.
const REST: f32 = 1.5;
const PROMPTS: &[(Action, &str)] = &[(MenuAction::ACCEPT, "ui.choose")];

type Entry = (&'static str, fn(&mut Context) -> Transition);

/// What follows Play or Continue.
const ENTRIES: &[Entry] = &[
    ("menu.floors", |cx| {
        Transition::push(Floors::new(cx, cx.game.clone()))
    }),
    ("tower.title", |cx| {
        let hub = Room::hub(cx);
        cx.report(hub).map_or(Transition::Stay, Transition::push)
    }),
    ("menu.endless", |cx| {
        Transition::push(Play::of(Session::endless(cx)))
    }),
    ("party.title", |_| Transition::push(PartyMenu::default())),
    ("menu.my_games", |_| Transition::push(MyGames::default())),
    ("menu.how_to_play", |_| {
        Transition::push(HowToPlay::default())
    }),
    ("mods.title", |_| Transition::push(ModList::default())),
    ("menu.options", |cx| Transition::push(Options::new(cx))),
    ("menu.quit", |_| Transition::Quit),
];

pub struct Title {
    /// `None` until the title comes to the top, and again once it is left.
    visit: Option<Visit>,
    demo: Option<(Attempt, RunView)>,
    /// Seconds since the demonstration ended.
    rested: f32,
    /// The floor on which a tour is about to begin.
    tour: Option<usize>,
}

/// What is read from disk each time, since the editor may have changed it meanwhile.
struct Visit {
    game_key: String,
    has_drafts: bool,
}

impl Visit {
    fn begin(cx: &mut Context) -> Self {
        // A game that has become unplayable is offered as it last was.
        if let Ok(game) = Game::open(cx.game.location().clone())
            && game.check_launch().is_ok()
        {
            cx.game = game;
        }
        Self {
            game_key: cx.game.key(&cx.home),
            has_drafts: !cx.home.drafts().is_empty(),
        }
    }
}

impl Title {
    pub fn new(tour: Option<usize>) -> Self {
        Self {
            visit: None,
            demo: None,
            rested: 0.0,
            tour,
        }
    }

    fn play_demo(&mut self, ui: &mut Ui, cx: &Context, rect: Rect) {
        if ui.age() == 0.0 {
            self.demo = demo(cx);
        }
        let Some((demo, view)) = &mut self.demo else {
            return;
        };
        let speed = if cx.config.access.reduced_motion {
            0.0
        } else {
            ui.liveliness
        };
        demo.advance(speed, ui.seconds);
        view.follow(ui, cx, demo, false);
        view.draw(ui, demo, rect);
        if demo.level.outcome() != Outcome::Playing {
            self.rested += ui.seconds * ui.liveliness;
        }
        if self.rested > REST {
            self.rested = 0.0;
            demo.restart();
        }
    }
}

fn demo(cx: &Context) -> Option<(Attempt, RunView)> {
    let index = DEMO_FLOOR.min(cx.game.len().saturating_sub(1));
    let attempt = session::demonstration(cx, index)?;
    let view = RunView::new(cx, &attempt);
    Some((attempt, view))
}

impl Screen for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        ui.requests.music = Music::of(ids::MUSIC_TITLE);
        if cx.pacing == session::Pacing::RealTime {
            cx.prepare_endless();
        }
        let visit = self.visit.get_or_insert_with(|| Visit::begin(cx));
        let is_begun = cx.progress.game(&visit.game_key).is_begun();
        let mut page = page::sea(ui, cx);
        let mut foot = page.cut_bottom(ROW + SPACE);
        ui.prompts(foot.cut_left(ui.prompts_width(PROMPTS) + SPACE_XL), PROMPTS);
        if visit.has_drafts {
            let style = Style::new(SIZE_BODY).colour(theme::GOLD).right().middle();
            ui.label(&ui.tr("menu.drafts"), foot, style);
        }
        let mut area = Rect::centred(page.centre(), vec2(page.w, page.h.min(MOST_HEIGHT)));
        let head = area.cut_top((area.h * 0.27).max(LEAST_HEAD));
        let column = area.cut_left(MENU_WIDTH);
        area.cut_left(2.0 * SPACE_XL);
        self.play_demo(ui, cx, area.inset_by(0.0, SPACE_XL));
        draw_name(ui, head);

        let first = if is_begun {
            "menu.continue"
        } else {
            "menu.play"
        };
        let play: Entry = (first, |cx| match cx.game.is_party {
            true => super::party::open(cx, &cx.game),
            false => Transition::push(Play::of(Session::resumed(cx, cx.game.clone()))),
        });
        let count = (1 + ENTRIES.len()) as f32;
        let pitch = (column.h / count).min(BUTTON_HEIGHT + SPACE);
        let mut column = Rect::centred(column.centre(), vec2(column.w, pitch * count));
        let mut transition = Transition::Stay;
        for (key, go) in [play].iter().chain(ENTRIES) {
            let button = column.cut_top(pitch).inset_by(0.0, 0.09 * pitch);
            if ui.button(button, &ui.tr(key)) {
                transition = go(cx);
            }
        }
        if let Some(first) = self.tour.take_if(|_| ui.age() > REST) {
            transition = Transition::push(Play::watching(cx, cx.game.clone(), first, None));
        }
        if !matches!(transition, Transition::Stay) {
            self.demo.iter_mut().for_each(|(demo, _)| demo.stop());
            self.visit = None;
        }
        transition
    }
}

/// The name as a floor would hold it: half in white cells, half in black.
fn draw_name(ui: &mut Ui, mut rect: Rect) {
    let tagline = Style::new(SIZE_LARGE).colour(theme::TEXT_SOFT);
    ui.fit(
        &ui.tr("menu.tagline"),
        rect.cut_bottom(ROW + SPACE_L),
        tagline,
    );
    let style = Style::new(SIZE_TITLE).bold().centre().middle();
    let half = vec2(
        style.width("SHOAL") + 2.0 * SPACE_XL,
        style.line_height() + SPACE,
    );
    let mut plate = Rect::centred(
        rect.at(0.5, 1.0) - vec2(0.0, half.y / 2.0 + SPACE),
        half * vec2(2.0, 1.0),
    );
    ui.paint.rounded(plate.inset(-6.0), RADIUS_L, theme::STONE);
    for (word, ground, ink) in [
        ("SHOAL", theme::PAPER, theme::INK),
        ("SHIFT", theme::INK, theme::PAPER),
    ] {
        let side = plate.cut_left(half.x);
        ui.paint.rect(side, ground);
        ui.paint.text(word, side.centre(), style.colour(ink));
    }
}
