//! Party mode's screens. This one is the way in: on this machine, as a host, or as a guest.

mod arena;
mod chooser;
mod controller;
mod figures;
mod hud;
mod overlay;
mod pins;
mod results;
mod room;

mod seats;
mod sight;
mod words;

use party::{Name, Party, Trouble, Venue};
use scene::colours;
use session::Job;
use store::Game;
use ui::paint::{Rect, vec2};
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_HEADING, SPACE, SPACE_L, SPACE_XL};
use ui::{Answer, ROW, Ui};

use super::page;
use crate::{Context, Screen, Transition};
pub use room::Room;
pub use words::{explain, name_of};

const WAYS: [&str; 3] = ["here", "host", "join"];
const CARD_HEIGHT: f32 = 190.0;
const FIELD_WIDTH: f32 = 220.0;
/// Where the address last joined is kept, among the player's choices.
const LAST_ADDRESS: &str = "party_address";

#[derive(Default)]
pub(super) struct PartyMenu {
    step: Step,
    /// It was opened to say why a game cannot begin, and closes once it has.
    is_only_a_message: bool,
}

#[derive(Default)]
enum Step {
    #[default]
    Choosing,
    AskingAddress,
    /// Hashing mods or looking a name up may take a while.
    Opening(Job<Result<Party, Trouble>>),
    Failed(Trouble),
}

/// Opens a party game's lobby, or says why not.
pub(super) fn open(cx: &Context, game: &Game) -> Transition {
    match Room::of_game(cx, game, game.start_level) {
        Ok(room) => Transition::push(room),
        Err(problems) => Transition::push(PartyMenu {
            step: Step::Failed(problems.into()),
            is_only_a_message: true,
        }),
    }
}

impl PartyMenu {
    fn go(&mut self, way: usize, cx: &Context) {
        let mods = cx.mods.clone();
        let settings = &cx.config.party;
        let listen = settings.listen.clone();
        let port = settings.port as u16;
        self.step = match way {
            0 => Step::Opening(Job::start(move |_| {
                Ok(Party::alone(mods.clone(), Venue::of_mods(&mods)?))
            })),
            1 => Step::Opening(Job::start(move |_| Party::host(mods, &listen, port))),
            _ => Step::AskingAddress,
        };
    }

    fn settings(ui: &mut Ui, cx: &mut Context, mut area: Rect) {
        let settings = &mut cx.config.party;
        let field = ui.row(area.cut_top(ROW), &ui.tr("party.your_name"), FIELD_WIDTH);
        if let Some(typed) = ui.text_field(field, &settings.name) {
            settings.name = Name::new(&typed).to_string();
        }
        area.cut_top(SPACE);
        let field = ui.row(area.cut_top(ROW), &ui.tr("party.port"), FIELD_WIDTH);
        match ui
            .text_field(field, &settings.port.to_string())
            .map(|typed| typed.trim().parse::<u16>())
        {
            Some(Ok(port)) => settings.port = port.into(),
            Some(Err(_)) => ui.warn(ui.tr("party.bad_port")),
            None => {}
        }
    }

    fn ask_address(&mut self, ui: &mut Ui, cx: &mut Context) {
        let last = cx.progress.choices.get(LAST_ADDRESS);
        let last = last.and_then(engine::Value::as_text).unwrap_or_default();
        match ui.ask_text(&ui.tr("party.ask_address"), last) {
            Some(Answer::Given(address)) => {
                cx.progress
                    .choices
                    .insert(LAST_ADDRESS.into(), engine::Value::text(&address));
                cx.save_progress();
                let mods = cx.mods.clone();
                self.step = Step::Opening(Job::start(move |_| Party::join(mods, &address)));
            }
            Some(Answer::Cancelled) => self.step = Step::Choosing,
            None => {}
        }
    }
}

impl Screen for PartyMenu {
    fn name(&self) -> &'static str {
        "party_network"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let area = page::open(ui, cx, &ui.tr("party.title"), page::CHOOSE_OR_BACK);
        let height = CARD_HEIGHT + 2.0 * (SPACE_XL + ROW);
        let mut area = Rect::centred(area.centre(), vec2(area.w, height));
        let cards = area.cut_top(CARD_HEIGHT + 2.0 * SPACE_XL);
        for (index, way) in WAYS.into_iter().enumerate() {
            let card = page::card(cards, WAYS.len(), CARD_HEIGHT, index);
            ui.panel(card);
            let mut inside = card.inset(SPACE_XL);
            let heading = Style::new(SIZE_HEADING)
                .bold()
                .colour(colours::PLAYERS[index]);
            ui.label(
                &ui.tr(&format!("party.way.{way}")),
                inside.cut_top(ROW + SPACE_L),
                heading,
            );
            let note = ui.tr(&format!("party.way.{way}_note"));
            ui.paint.paragraph(
                &note,
                inside,
                Style::new(SIZE_BODY).colour(theme::TEXT_SOFT),
            );
            let response = ui.pressable(card);
            if response.focused {
                ui.focus_ring(card, theme::RADIUS_L);
            }
            if response.activated {
                self.go(index, cx);
            }
        }
        Self::settings(
            ui,
            cx,
            Rect::centred(area.centre(), vec2(2.0 * FIELD_WIDTH, area.h)),
        );

        match &mut self.step {
            Step::Choosing => {}
            Step::AskingAddress => self.ask_address(ui, cx),
            Step::Opening(job) => match job.take(cx.pacing) {
                Some(Ok(party)) => {
                    self.step = Step::Choosing;
                    return Transition::push(Room::new(cx, party));
                }
                Some(Err(trouble)) => self.step = Step::Failed(trouble),
                None => {}
            },
            Step::Failed(trouble) => {
                let body = explain(ui.strings, trouble);
                if ui
                    .dialog(&ui.tr("party.cannot_begin"), &body, &[ui.tr("ui.ok")])
                    .is_some()
                {
                    self.step = Step::Choosing;
                    return Transition::pop_if(self.is_only_a_message);
                }
            }
        }
        Transition::pop_if(ui.back())
    }
}
