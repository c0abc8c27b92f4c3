//! My Games: the built-in games and the player's own, to play or edit, and the way to a new one.

use std::sync::Arc;

use engine::Problem;
use engine::draw::Texture;
use rules::{Floor, Standing};
use scene::picture;
use store::{Game, Location};
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, SIZE_LARGE, SIZE_SMALL, SPACE, SPACE_L};
use ui::{Answer, List, Scroll, Ui};

use super::{Floors, Play, Title, page};
use crate::{Context, Screen, Transition};

const ROW_HEIGHT: f32 = 76.0;
const CHOICES: [&str; 3] = ["menu.play", "menu.floors", "menu.edit"];
const EDIT: usize = 2;
const TEMPLATES: [(&str, Option<&str>); 3] = [
    ("menu.new_game", None),
    ("menu.new_top_down", Some("top_down")),
    ("menu.new_script", Some("script")),
];

struct Entry {
    location: Location,
    game: Result<Game, Problem>,
    picture: Option<Arc<Texture>>,
    /// What is shown if it has no picture.
    cover: Option<Floor>,
    won: usize,
}

#[derive(Default)]
enum Asking {
    #[default]
    Nothing,
    /// With the template's folder, unless the game is of puzzle floors.
    Name(Option<&'static str>),
    WhatToDo(Box<Game>, Scroll),
}

#[derive(Default)]
pub struct MyGames {
    /// Read again whenever this screen comes back to the top.
    entries: Option<Vec<Entry>>,
    list: List,
    asking: Asking,
}

impl Screen for MyGames {
    fn name(&self) -> &'static str {
        "my_games"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let mut area = page::open(ui, cx, &ui.tr("menu.my_games"), page::CHOOSE_OR_BACK);
        let mut buttons = area.cut_top(40.0);
        let width = (buttons.w / 3.0 - SPACE).min(280.0);
        for (key, template) in TEMPLATES {
            if ui.button(buttons.cut_left(width), &ui.tr(key)) {
                self.asking = Asking::Name(template);
            }
            buttons.cut_left(SPACE);
        }
        area.cut_top(SPACE_L);
        let read = |location| Entry::read(cx, location);
        let all = || {
            [cx.home.games(), cx.mods.games()]
                .concat()
                .into_iter()
                .map(read)
                .collect()
        };
        let entries = self.entries.get_or_insert_with(all);
        let area = ui.panel(area);
        let rows = (entries.len(), ROW_HEIGHT);
        let draw = |ui: &mut Ui, row, index: usize| entries[index].draw(ui, cx, row);
        match ui
            .list(area, &mut self.list, rows, draw)
            .map(|at| &entries[at].game)
        {
            Some(Ok(game)) => {
                self.asking = Asking::WhatToDo(game.clone().into(), Scroll::default())
            }
            Some(Err(problem)) => ui.warn(problem),
            None => {}
        }
        let Some(transition) = self.ask(ui, cx) else {
            return Transition::pop_if(ui.back());
        };
        (self.asking, self.entries) = (Asking::Nothing, None);
        transition
    }
}

impl MyGames {
    /// `None` until the open dialog is answered.
    fn ask(&mut self, ui: &mut Ui, cx: &mut Context) -> Option<Transition> {
        Some(match &mut self.asking {
            Asking::Nothing => return None,
            Asking::Name(template) => {
                let name = ui.ask_text(&ui.tr("menu.name_game"), &ui.tr("menu.new_game_name"))?;
                let Answer::Given(name) = name else {
                    return Some(Transition::Stay);
                };
                let made = make_game(ui, cx, name.trim(), *template);
                let edit = |game| Transition::push(Play::editing(cx, game, 0));
                made.map_or_else(|problem| refuse(ui, problem), edit)
            }
            Asking::WhatToDo(game, scroll) => {
                let answer = ui.menu(&game.name, &CHOICES.map(|key| ui.tr(key)), scroll)?;
                let game: &Game = game;
                let ready = match answer {
                    Answer::Given(EDIT) if game.location().pack().is_none() => {
                        // An author may open the editor to take a mod's things out.
                        cx.turn_to(game).or(Ok(()))
                    }
                    Answer::Given(_) => cx.turn_to(game),
                    Answer::Cancelled => Ok(()),
                };
                match (answer, ready.and(game.check_launch())) {
                    (Answer::Cancelled, _) => Transition::Stay,
                    (_, Err(problem)) => refuse(ui, problem),
                    (Answer::Given(0), _) => Title::play(cx, game),
                    (Answer::Given(1), _) => Transition::push(Floors::new(cx, game.clone())),
                    (Answer::Given(_), _) => Transition::push(Play::editing(cx, game.clone(), 0)),
                }
            }
        })
    }
}

fn make_game(ui: &Ui, cx: &Context, name: &str, template: Option<&str>) -> Result<Game, Problem> {
    let Some(template) = template else {
        let mut floor = Location::asset("editor/starter.floor").floor()?;
        floor.name = ui.tr("menu.new_floor_name").into();
        return cx.home.new_game(name, &floor);
    };
    let mut game = Game::open(Location::asset(&format!(
        "templates/{template}/{template}.game"
    )))?;
    game.name = name.into();
    cx.home.copy_game(&game)
}

fn refuse(ui: &mut Ui, problem: Problem) -> Transition {
    ui.warn(problem);
    Transition::Stay
}

impl Entry {
    fn read(cx: &Context, location: Location) -> Self {
        let game = Game::open(location.clone());
        let won = game.as_ref().map_or(0, |game| {
            let standings = cx
                .progress
                .standings(&game.key(&cx.home), &game.stops())
                .into_iter();
            standings.filter(|s| matches!(s, Standing::Won(_))).count()
        });
        let picture = game.as_ref().ok().and_then(Game::cover_file);
        Self {
            picture: picture.and_then(|file| file.ok()?.image().ok()),
            cover: game.as_ref().ok().and_then(|game| game.floor(0).ok()),
            location,
            game,
            won,
        }
    }

    fn draw(&self, ui: &mut Ui, cx: &Context, row: Rect) {
        let mut row = row.inset_by(0.0, SPACE);
        let cover = row.cut_left(104.0);
        row.cut_left(SPACE_L);
        if let Some(picture) = &self.picture {
            picture::fitted(ui.paint, cover, picture);
        } else if let Some(floor) = &self.cover {
            picture::thumbnail(ui.paint, cover, floor, &cx.setup);
        }
        let (name, detail, colour) = match &self.game {
            Ok(game) => {
                let key = match self.location.is_built_in() {
                    true => "menu.built_in_game",
                    false if !game.author.is_empty() => "menu.game_by",
                    false if game.location().pack().is_some() => "menu.packed_game",
                    false => "menu.own_game",
                };
                let floors = ui.strings.count("menu.floor_count", game.len());
                let (won, author) = (&self.won, &game.author);
                let mut detail = ui.fill(
                    key,
                    &[("floors", &floors), ("won", won), ("author", author)],
                );
                if let Some(line) = game.description.lines().next() {
                    detail = format!("{detail} · {line}");
                }
                (
                    ui.strings.authored(&game.name).to_owned(),
                    detail,
                    theme::TEXT_SOFT,
                )
            }
            Err(problem) => (
                self.location.name().into(),
                problem.to_string(),
                theme::CORAL,
            ),
        };
        ui.label(
            &name,
            row.cut_top(32.0),
            Style::new(SIZE_LARGE).bold().bottom(),
        );
        ui.label(&detail, row, Style::new(SIZE_SMALL).colour(colour).middle());
    }
}
