//! The title screen: the name and five entries, beside the game's tower.
//!
//! An entry may have companions, which stand beside it while it is chosen.

use std::sync::Arc;

use engine::draw::Texture;
use rules::{Role, ThingRef, ids};
use session::Session;
use store::Game;
use ui::paint::{Rect, vec2};
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_LARGE, SPACE, SPACE_L, SPACE_XL};
use ui::{Feedback, MenuAction, Music, Ui};

use super::party::PartyMenu;
use super::tower::Room;
use super::{Floors, HowToPlay, ModList, MyGames, Options, Play, page};
use crate::tower_view::GameTower;
use crate::{Context, Screen, Transition};

const ROW_HEIGHT: f32 = 46.0;
const ENTRY_SIZE: f32 = 24.0;
/// Seconds for which the title waits before a tour.
const REST: f32 = 1.5;

type Entry = (&'static str, fn(&mut Context) -> Transition);

/// Each is an entry and its companions.
const ROWS: [&[Entry]; 5] = [
    &[
        (PLAY, |cx| Title::play(cx, &cx.game)),
        (FLOORS, |cx| {
            Transition::push(Floors::new(cx, cx.game.clone()))
        }),
        ("tower.title", |cx| {
            let hub = Room::hub(cx);
            cx.report(hub).map_or(Transition::Stay, Transition::push)
        }),
        (ENDLESS, |cx| {
            Transition::push(Play::of(Session::endless(cx)))
        }),
    ],
    &[("menu.together", |_| Transition::push(PartyMenu::default()))],
    &[
        (CREATE, |_| Transition::push(MyGames::default())),
        ("mods.title", |_| Transition::push(ModList::default())),
    ],
    &[
        ("menu.options", |cx| Transition::push(Options::new(cx))),
        (HOW_TO_PLAY, |_| Transition::push(HowToPlay::default())),
    ],
    &[("menu.quit", |_| Transition::Quit)],
];
const PLAY: &str = "menu.play";
const FLOORS: &str = "menu.floors";
const ENDLESS: &str = "menu.endless";
const CREATE: &str = "menu.create";
/// What belongs to Shoalshift, and has no place on the title of a pack.
const SHOALSHIFTS: [&str; 4] = ["tower.title", ENDLESS, "menu.together", "mods.title"];
const HOW_TO_PLAY: &str = "menu.how_to_play";

pub struct Title {
    /// `None` until the title comes to the top, and again once it is left.
    visit: Option<Visit>,
    /// The row that is chosen, and the place in it.
    row: usize,
    place: usize,
    marker: page::Marker,
    /// The floor on which a tour is about to begin.
    tour: Option<usize>,
}

/// What is read from disk each time, since the editor may have changed it meanwhile.
struct Visit {
    tower: GameTower,
    is_begun: bool,
    has_drafts: bool,
    rows: Vec<Vec<Entry>>,
    /// A pack's, which stands in place of the tower.
    cover: Option<Arc<Texture>>,
}

impl Visit {
    fn begin(cx: &mut Context) -> Self {
        // A game that has become unplayable is offered as it last was.
        if let Ok(game) = Game::open(cx.game.location().clone())
            && game.check_launch().is_ok()
        {
            cx.game = game;
        }
        let tower = GameTower::new(cx, cx.game.clone());
        let is_pack = cx.game.location().pack().is_some();
        let mut things = tower
            .floors
            .iter()
            .flatten()
            .flat_map(|floor| &floor.things);
        let has_diver = things.any(|it| ThingRef::of_entry(&cx.setup.kinds, it).is(Role::Start));
        let is_offered = |(key, _): &Entry| match *key {
            CREATE => cx.config.has_editor(),
            _ if !is_pack => true,
            FLOORS => cx.game.len() > 1 && has_diver,
            HOW_TO_PLAY => has_diver,
            key => !SHOALSHIFTS.contains(&key),
        };
        let rows = ROWS.map(|row| row.iter().copied().filter(is_offered).collect::<Vec<_>>());
        let cover = cx.game.cover_file().filter(|_| is_pack);
        Self {
            rows: rows.into_iter().filter(|row| !row.is_empty()).collect(),
            cover: cover.and_then(|file| file.ok()?.image().ok()),
            tower,
            is_begun: cx.progress.game(&cx.game.key(&cx.home)).is_begun(),
            has_drafts: !cx.home.drafts().is_empty(),
        }
    }

    /// Fills the window, and returns the part at the left that is free.
    fn draw(&mut self, ui: &mut Ui, cx: &mut Context) -> Rect {
        let Some(cover) = &self.cover else {
            return self.tower.draw(ui, cx, self.tower.next);
        };
        page::sea(ui, cx);
        let mut free = ui.screen();
        let picture = free.cut_right(0.56 * free.w).inset(2.0 * SPACE_XL);
        scene::picture::fitted(ui.paint, picture, cover);
        free.cut_left(0.14 * free.w);
        free
    }
}

impl Title {
    pub fn new(tour: Option<usize>) -> Self {
        Self {
            visit: None,
            row: 0,
            place: 0,
            marker: page::Marker::default(),
            tour,
        }
    }

    /// Into a game, where its player left it.
    pub(crate) fn play(cx: &Context, game: &Game) -> Transition {
        match game.is_party {
            true => super::party::open(cx, game),
            false => Transition::push(Play::of(Session::resumed(cx, game.clone()))),
        }
    }

    fn steer(&mut self, ui: &mut Ui, rows: &[Vec<Entry>]) {
        // Another game may have fewer.
        self.row = self.row.min(rows.len() - 1);
        let before = (self.row, self.place);
        let down = page::steps(ui, MenuAction::UP, MenuAction::DOWN);
        if down != 0 {
            self.row = (self.row + rows.len()).saturating_add_signed(down) % rows.len();
            self.place = 0;
        }
        let across = page::steps(ui, MenuAction::LEFT, MenuAction::RIGHT);
        self.place = (self.place.saturating_add_signed(across)).min(rows[self.row].len() - 1);
        if before != (self.row, self.place) {
            ui.report(Feedback::Moved);
        }
    }

    /// Returns whether the chosen entry was clicked.
    fn draw_entries(
        &mut self,
        ui: &mut Ui,
        mut column: Rect,
        rows: &[Vec<Entry>],
        is_begun: bool,
    ) -> bool {
        let mut is_clicked = false;
        for (row, entries) in rows.iter().enumerate() {
            let mut line = column.cut_top(ROW_HEIGHT);
            let left = line.cut_left(page::Marker::ROOM);
            if row == self.row {
                self.marker.draw(ui, left);
            }
            let shown = if row == self.row { entries.len() } else { 1 };
            for (place, (key, _)) in entries[..shown].iter().enumerate() {
                let text = ui.tr(if *key == PLAY && is_begun {
                    "menu.continue"
                } else {
                    key
                });
                let style = Style::new(if place == 0 { ENTRY_SIZE } else { SIZE_LARGE }).middle();
                let rect = line.cut_left(style.bold().width(&text) + SPACE_XL - SPACE / 2.0);
                is_clicked |= ui.clicked(rect);
                if page::is_pointed_at(ui, rect) {
                    self.row = row;
                    self.place = place;
                }
                let is_chosen = (row, place) == (self.row, self.place);
                let style = match is_chosen {
                    true if place > 0 => style.bold().colour(theme::GOLD),
                    true => style.bold(),
                    false => style.colour(theme::PAPER.alpha(0.78)),
                };
                ui.label(&text, rect, style);
            }
        }
        is_clicked
    }
}

impl Screen for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        ui.requests.music = Music::of(ids::MUSIC_TITLE);
        let visit = self.visit.get_or_insert_with(|| Visit::begin(cx));
        let is_begun = visit.is_begun;
        let rows = visit.rows.clone();
        let offers_endless = rows.iter().flatten().any(|(key, _)| *key == ENDLESS);
        if offers_endless && cx.pacing == session::Pacing::RealTime {
            cx.prepare_endless();
        }
        let mut free = visit.draw(ui, cx);
        let foot = free.cut_bottom(2.5 * SPACE_XL);
        let note = Style::new(SIZE_BODY).colour(theme::PAPER.alpha(0.78));
        if visit.has_drafts {
            ui.paint
                .paragraph(&ui.tr("menu.drafts"), foot, note.colour(theme::GOLD));
        } else if visit.tower.fish > 0 {
            ui.label(
                &ui.strings.count("menu.saved", visit.tower.fish as usize),
                foot,
                note,
            );
        }
        free.cut_bottom(SPACE_L);
        let mut column = free.cut_bottom(rows.len() as f32 * ROW_HEIGHT);
        column.w = ui.screen().right() - column.x;
        match cx.game.location().pack() {
            Some(_) => draw_own_name(ui, free, &cx.game),
            None => draw_name(ui, free),
        }

        self.steer(ui, &rows);
        let mut transition = Transition::Stay;
        if self.draw_entries(ui, column, &rows, is_begun) | ui.input().pressed(MenuAction::ACCEPT) {
            ui.report(Feedback::Confirmed);
            transition = rows[self.row][self.place].1(cx);
        }
        if let Some(first) = self.tour.take_if(|_| ui.age() > REST) {
            transition = Transition::push(Play::watching(cx, cx.game.clone(), first, None));
        }
        if !matches!(transition, Transition::Stay) {
            self.visit = None;
        }
        transition
    }
}

fn draw_own_name(ui: &mut Ui, mut rect: Rect, game: &Game) {
    rect.cut_top(0.25 * rect.h);
    let name = Style::new((0.2 * rect.h).min(0.14 * rect.w)).bold();
    let by = ui.fill("menu.by", &[("author", &game.author)]);
    let lines = [
        (game.name.as_str(), name),
        (
            if game.author.is_empty() { "" } else { &by },
            Style::new(SIZE_LARGE),
        ),
        (&game.description, Style::new(SIZE_BODY)),
    ];
    for (text, style) in lines {
        let height = (style.measure(text, rect.w).y + SPACE).min(rect.h);
        ui.paint
            .paragraph(text, rect.cut_top(height), style.colour(theme::PAPER));
    }
}

/// Half in white and half in black, as a floor is.
fn draw_name(ui: &mut Ui, rect: Rect) {
    let size = (0.24 * rect.h).min(0.22 * rect.w);
    let style = Style::new(size).bold().middle();
    let at = rect.at(0.0, 0.46);
    ui.paint.text("SHOAL", at, style.colour(theme::PAPER));
    let second = at + vec2(0.0, 0.98 * size);
    // A rim of light, for the seas that are as dark as it is.
    for corner in Rect::centred(second, vec2(2.0, 2.0)).corners() {
        ui.paint
            .text("SHIFT", corner, style.colour(theme::PAPER.alpha(0.25)));
    }
    ui.paint.text("SHIFT", second, style.colour(theme::INK));
}
