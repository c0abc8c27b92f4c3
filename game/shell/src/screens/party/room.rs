//! A party from its gathering to its end. It is one screen, so that the party lives through it all.

use engine::{Direction, Problem};
use party::{Party, Place, Reception, Rules, Trouble, Venue};
use rules::Level;
use rules::ids;
use session::{PlayAction, Ticker};
use store::Game;
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_LARGE};
use ui::{Music, Scroll, Ui};

use super::arena::Arena;
use super::chooser::Chooser;
use super::controller::steer;
use super::figures::Figures;
use super::overlay::Overlay;
use super::results::{self, Next};
use super::seats::Seating;
use super::sight::{ContestSight, Live, Sight};
use super::words::explain;
use crate::screens::page;
use crate::{Activity, Context, Screen, Transition};

/// Seconds for which the end of a match is left in sight before the results cover it.
const RESULTS_DELAY: f32 = 1.2;

/// What is shown between matches.
#[derive(Clone, Copy, PartialEq)]
enum Page {
    Seats,
    Rules,
}

pub struct Room {
    ticker: Ticker<Live>,
    page: Page,
    pub(super) overlay: Overlay,
    seating: Seating,
    chooser: Chooser,
    figures: Figures,
    arena: Option<Arena>,
    /// Seconds since the match's result became final.
    over_for: f32,
    /// What was last logged as shown.
    showing: &'static str,
}

impl Room {
    pub fn new(cx: &Context, mut party: Party) -> Self {
        let seating = Seating::default();
        party.set_players(seating.players(cx));
        let mut ticker = Ticker::new(
            Live {
                party,
                latches: Default::default(),
            },
            cx.pacing,
        );
        // At once: a window may take so long to open that the other end would give us up.
        ticker.advance(1.0, 0.0);
        Self {
            ticker,
            page: Page::Seats,
            overlay: Overlay::None,
            seating,
            chooser: Chooser::default(),
            figures: Figures::default(),
            arena: None,
            over_for: 0.0,
            showing: "",
        }
    }

    /// A party on this machine, with a level chosen. The built-in game offers every mod's party
    /// levels, and any other its own.
    pub fn of_game(cx: &Context, game: &Game, venue: usize) -> Result<Self, Vec<Problem>> {
        let venues = match game.location().is_built_in() {
            true => Venue::of_mods(&cx.mods),
            false => Venue::of_game(&cx.mods, game),
        };
        let mut party = Party::alone(cx.mods.clone(), venues?);
        party.set_rules(Rules {
            venue,
            ..Rules::default()
        });
        Ok(Self::new(cx, party))
    }

    pub(super) fn party<R>(&self, act: impl FnOnce(&mut Party) -> R) -> R {
        self.ticker.with(|live| act(&mut live.party))
    }

    fn look(&mut self, ui: &mut Ui) -> Sight {
        let mut seen = None;
        let between = self
            .ticker
            .read(|live| seen = Some(Sight::take(&mut live.party)));
        let mut sight = seen.expect("the ticker calls what it is given");
        sight
            .contest
            .iter_mut()
            .for_each(|contest| contest.between = between);
        for trouble in std::mem::take(&mut sight.troubles) {
            let words = explain(ui.strings, &trouble);
            log::info!("party: {words}");
            let ended_match = self.arena.is_some() && sight.contest.is_none();
            match trouble {
                Trouble::Left(_) if !ended_match => ui.toast(words),
                trouble => self.overlay = Overlay::Trouble(trouble),
            }
        }
        sight
    }

    fn show(&mut self, what: &'static str) {
        if std::mem::replace(&mut self.showing, what) != what {
            log::info!("party: showing {what}");
        }
    }

    fn play(
        &mut self,
        ui: &mut Ui,
        cx: &Context,
        sight: &Sight,
        contest: &ContestSight,
    ) -> Transition {
        if self
            .arena
            .as_ref()
            .is_none_or(|arena| arena.round != sight.round)
        {
            self.arena = Some(Arena::new(sight, contest, &self.figures, cx.mods.content()));
            (self.over_for, self.page, self.overlay) = (0.0, Page::Rules, Overlay::None);
        }
        self.ticker.with(|live| {
            for (person, (pending, player)) in
                live.latches.iter_mut().zip(&contest.people).enumerate()
            {
                let diver = contest
                    .level
                    .diver(*player)
                    .filter(|_| cx.config.access.fixed_world);
                let down = diver.map_or(Direction::South, |diver| diver.down);
                steer(
                    pending,
                    ui.input(),
                    self.seating.controller(person),
                    contest.people.len() == 1,
                    down,
                );
            }
        });
        self.arena
            .iter_mut()
            .for_each(|arena| arena.frame(ui, cx, sight, contest));
        self.over_for += if contest.is_over { ui.seconds } else { 0.0 };
        if self.over_for < RESULTS_DELAY {
            self.show("match");
            let is_cut_off = ui.input().interrupted() && sight.place == Place::Alone;
            if ui.input().pressed(PlayAction::MENU) || is_cut_off {
                ui.spend_input();
                self.overlay = Overlay::Menu(Scroll::default());
            }
            return Transition::Stay;
        }
        self.show("results");
        if matches!(self.overlay, Overlay::Menu(_)) {
            self.overlay = Overlay::None;
        }
        match results::show(ui, sight, contest, &self.figures) {
            Some(next) => self.go(next, sight),
            None => Transition::Stay,
        }
    }

    pub(super) fn go(&mut self, next: Next, sight: &Sight) -> Transition {
        self.overlay = Overlay::None;
        match next {
            Next::Rematch => self.party(Party::start),
            Next::Onward => self.party(|party| {
                let mut rules = party.plan().rules.clone();
                rules.venue = (rules.venue + 1) % party.venues().len();
                party.gather();
                party.set_rules(rules);
                party.start();
            }),
            Next::Lobby => self.party(Party::gather),
            Next::Leave
                if sight
                    .plan
                    .seats
                    .iter()
                    .all(|seat| seat.machine == sight.machine)
                    || sight.place == Place::Parted =>
            {
                return Transition::Pop;
            }
            Next::Leave => self.overlay = Overlay::ConfirmLeaving,
        }
        Transition::Stay
    }

    fn gather(&mut self, ui: &mut Ui, cx: &mut Context, sight: &Sight) -> Transition {
        self.arena = None;
        ui.requests.music = Music::of(ids::MUSIC_TITLE);
        let waiting = match sight.place {
            Place::Guest(_, Reception::Calling) => Some("calling"),
            Place::Guest(_, Reception::Knocking) => Some("knocking"),
            Place::Parted => Some("parted"),
            Place::Alone | Place::Host(_) | Place::Guest(..) => None,
        };
        let (heading, prompts) = match (waiting, self.page) {
            (Some(_), _) => ("party.title", &page::CHOOSE_OR_BACK[1..]),
            (None, Page::Seats) => ("party.who_plays", &page::CHOOSE_OR_BACK[1..]),
            (None, Page::Rules) => ("party.title", page::CHOOSE_OR_BACK),
        };
        let area = page::open(ui, cx, &ui.tr(heading), prompts);
        let whereabouts = match sight.place {
            Place::Host(address) => ui.fill("party.hosting", &[("port", &address.port())]),
            Place::Guest(address, _) => ui.fill("party.visiting", &[("address", &address)]),
            Place::Alone | Place::Parted => String::new(),
        };
        let corner = area.at(1.0, 0.0) - ui::paint::vec2(0.0, theme::SPACE_XL);
        ui.paint.text(
            &whereabouts,
            corner,
            Style::new(SIZE_BODY).right().bottom().colour(theme::TEAL),
        );

        match (waiting, self.page) {
            (Some(what), _) => {
                self.show(what);
                ui.fit(
                    &ui.tr(&format!("party.waiting.{what}")),
                    area,
                    Style::new(SIZE_LARGE).centre(),
                );
            }
            (None, Page::Seats) => {
                self.show("seats");
                if self.seating.frame(ui, area, sight, &self.figures) {
                    self.page = Page::Rules;
                }
                self.party(|party| party.set_players(self.seating.players(cx)));
            }
            (None, Page::Rules) => {
                self.show("rules");
                let (rules, starts) = self.chooser.frame(ui, area, sight, &self.figures);
                self.party(|party| party.set_rules(rules));
                if starts {
                    self.party(Party::start);
                }
                if ui.back() {
                    self.page = Page::Seats;
                }
            }
        }
        if ui.back() {
            self.go(Next::Leave, sight)
        } else {
            Transition::Stay
        }
    }
}

impl Screen for Room {
    fn name(&self) -> &'static str {
        "party_room"
    }

    fn level(&self) -> Option<&Level> {
        self.arena.as_ref().map(|arena| &arena.level)
    }

    fn activity(&self) -> Activity {
        match (self.party(|party| party.place()), &self.overlay) {
            _ if self.arena.is_none() => Activity::Waiting,
            (Place::Alone, Overlay::Menu(_)) => Activity::Paused,
            _ => Activity::Playing,
        }
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let speed = match (self.party(|party| party.place()), &self.overlay) {
            (Place::Alone, Overlay::None) => cx.config.access.speed as f32 / 100.0,
            (Place::Alone, _) => 0.0,
            _ => 1.0,
        };
        self.ticker.advance(speed, ui.seconds);
        let sight = self.look(ui);
        self.figures.follow(&sight);
        let below = match &sight.contest {
            Some(contest) => self.play(ui, cx, &sight, contest),
            None => self.gather(ui, cx, &sight),
        };
        match self.draw_overlay(ui, &sight) {
            Transition::Stay => below,
            above => above,
        }
    }
}
