//! Who plays: pads and halves of the keyboard join by pressing jump, and each seat has a card.

use engine::Action;
use party::{Driver, Name, Place, Player};
use rules::cues;
use rules::ids;
use rules::{MOST_DIVERS, Outfit};
use scene::colours;
use session::PlayAction;
use ui::input::Device;
use ui::paint::{Rect, Vec2, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS_L, SIZE_BODY, SIZE_LARGE, SIZE_SMALL, SPACE, SPACE_L, SPACE_S};
use ui::{ROW, Ui};

use super::controller::Controller;
use super::figures::Figures;
use super::sight::Sight;
use super::words::name_of;
use crate::Context;
use crate::screens::page;

const CARD_HEIGHT: f32 = 300.0;
const BUTTON: Vec2 = vec2(220.0, 40.0);
/// The actions whose keys a card shows, and the words under each.
const SHOWN: [(Action, &str); 4] = [
    (PlayAction::LEFT, "party.key.left"),
    (PlayAction::RIGHT, "party.key.right"),
    (PlayAction::JUMP, "party.key.jump"),
    (PlayAction::SHIFT, "party.key.shift"),
];

/// The people at this machine, in the order of their joining.
#[derive(Default)]
pub(super) struct Seating {
    /// With how far each has stepped through the species.
    joined: Vec<(Controller, i32)>,
}

impl Seating {
    pub fn controller(&self, person: usize) -> Option<Controller> {
        self.joined.get(person).map(|(controller, _)| *controller)
    }

    /// The first has the machine's name and wardrobe, and a seat even before anyone has joined.
    pub fn players(&self, cx: &Context) -> Vec<Player> {
        let tree = cx.mods.content();
        let species: Vec<_> = tree.all(ids::SPECIES).collect();
        let player = |person: usize| {
            let mut player = Player::default();
            if person == 0 {
                player.name = Name::new(&cx.config.party.name);
                player.outfit = Outfit(cx.progress.outfit.clone());
            }
            let own = species
                .iter()
                .position(|each| Some(*each) == player.outfit.species(tree));
            let steps = self.joined.get(person).map_or(0, |(_, steps)| *steps);
            if let Some(own) = own {
                let chosen = ((own + person) as i32 + steps).rem_euclid(species.len() as i32);
                player.outfit.set_species(species[chosen as usize]);
            }
            player
        };
        (0..self.joined.len().max(1)).map(player).collect()
    }

    /// Returns whether the players are ready to go on.
    pub fn frame(&mut self, ui: &mut Ui, area: Rect, sight: &Sight, figures: &Figures) -> bool {
        let is_ready = self.take_presses(ui, sight);
        let mut area = Rect::centred(
            area.centre(),
            vec2(area.w, area.h.min(CARD_HEIGHT + 4.5 * ROW)),
        );
        let button = Rect::centred(area.cut_bottom(BUTTON.y).centre(), BUTTON);
        let invitation = area.cut_bottom(2.5 * ROW);
        let mut joined = self.joined.iter().map(|(controller, _)| *controller);
        for player in 0..MOST_DIVERS {
            let card = page::card(area, MOST_DIVERS, area.h, player);
            let seat = sight.plan.seats.get(player);
            let is_ours = seat.is_some_and(|seat| {
                seat.machine == sight.machine && seat.player.driver == Driver::Person
            });
            let controller = is_ours.then(|| joined.next());
            if seat.is_none() || controller == Some(None) {
                ui.paint
                    .border(card, RADIUS_L, 2.0, colours::PLAYERS[player].alpha(0.6));
                let style = Style::new(SIZE_LARGE).centre().colour(theme::TEXT_SOFT);
                ui.fit(&ui.tr("party.press_jump"), card, style);
            } else {
                draw_card(ui, card, (player, controller.flatten()), sight, figures);
            }
        }
        self.invite(ui, invitation);
        ui.set_navigable(false);
        let clicked = ui.button(button, &ui.tr("party.go_on"));
        ui.set_navigable(true);
        is_ready || clicked
    }

    fn take_presses(&mut self, ui: &mut Ui, sight: &Sight) -> bool {
        let input = ui.input();
        let others =
            sight.plan.seats.iter().filter(|seat| {
                seat.machine != sight.machine && seat.player.driver == Driver::Person
            });
        let room = MOST_DIVERS - others.count();
        let mut is_ready = false;
        for controller in Controller::pressing(input, PlayAction::JUMP) {
            if self.joined.iter().any(|(each, _)| *each == controller) {
                is_ready = true;
                ui.report(ui::Feedback::Confirmed);
            } else if self.joined.len() < room {
                self.joined.push((controller, 0));
                ui.sound(cues::JUMP);
            }
        }
        let leaving = Controller::pressing(input, PlayAction::SHIFT);
        self.joined.retain(|(each, _)| !leaving.contains(each));
        for (action, step) in [(PlayAction::LEFT, -1), (PlayAction::RIGHT, 1)] {
            let stepping = Controller::pressing(input, action);
            for (_, steps) in self
                .joined
                .iter_mut()
                .filter(|(each, _)| stepping.contains(each))
            {
                *steps += step;
                ui.report(ui::Feedback::Moved);
            }
        }
        is_ready
    }

    fn invite(&self, ui: &mut Ui, mut rect: Rect) {
        let all = [
            Controller::LeftKeys,
            Controller::RightKeys,
            Controller::Pad(0),
        ];
        let [left, right, pad] = all.map(|each| caption(ui, each, PlayAction::JUMP));
        let style = Style::new(SIZE_BODY).centre().colour(theme::TEXT_SOFT);
        rect.cut_top(SPACE_L);
        let how = ui.fill(
            "party.how_to_join",
            &[("left", &left), ("right", &right), ("pad", &pad)],
        );
        ui.fit(&how, rect.cut_top(0.75 * ROW), style);
        if !self.joined.is_empty() {
            ui.fit(
                &ui.tr("party.when_joined"),
                rect.cut_top(0.75 * ROW),
                style.colour(theme::TEXT),
            );
        }
    }
}

/// What this controller's player presses for an action of play.
fn caption(ui: &Ui, controller: Controller, action: Action) -> String {
    let caption = controller.binding(action).and_then(|(device, action)| {
        let mut all = ui.input().bindings().of(action).iter();
        let binding = all.find(|binding| binding.is_for_pad() == (device != Device::Keyboard))?;
        Some(ui.input().caption_on(device, binding, ui.strings))
    });
    caption.unwrap_or_default()
}

/// The key of the words for who drives a seat.
pub(super) fn role(sight: &Sight, player: usize) -> &'static str {
    match sight.plan.seats.get(player) {
        Some(seat) if seat.player.driver == Driver::Computer => "party.role.computer",
        Some(seat) if seat.machine == sight.machine => "party.role.here",
        Some(seat) if seat.machine == 0 && sight.place != Place::Alone => "party.role.host",
        _ => "party.role.guest",
    }
}

fn draw_card(
    ui: &mut Ui,
    card: Rect,
    (player, controller): (usize, Option<Controller>),
    sight: &Sight,
    figures: &Figures,
) {
    let is_person = sight.plan.seats[player].player.driver == Driver::Person;
    ui.faded(if is_person { 1.0 } else { 0.55 }, |ui| {
        let mut inside = ui.panel(card);
        let keys = inside.cut_bottom(ROW + SPACE_L);
        let role_row = inside.cut_bottom(0.75 * ROW);
        let name_row = inside.cut_bottom(ROW);
        figures.draw(ui, player, inside.inset(SPACE), is_person);
        let name = name_of(ui.strings, &sight.plan, player);
        ui.fit(
            &name,
            name_row,
            Style::new(SIZE_LARGE)
                .bold()
                .centre()
                .colour(colours::PLAYERS[player]),
        );
        let role = match controller {
            Some(Controller::LeftKeys) => "party.role.left_keys",
            Some(Controller::RightKeys) => "party.role.right_keys",
            Some(Controller::Pad(_)) => "party.role.pad",
            None => role(sight, player),
        };
        ui.fit(
            &ui.tr(role),
            role_row,
            Style::new(SIZE_SMALL).centre().colour(theme::TEXT_SOFT),
        );
        let Some(controller) = controller else {
            return;
        };
        ui.paint
            .border(card, RADIUS_L, 2.0, colours::PLAYERS[player]);
        // The words need the card's margins too, and share one size so that the row looks even.
        let mut keys = keys.inset_by(SPACE_S - SPACE_L, 0.0);
        let width = keys.w / SHOWN.len() as f32;
        let faint = Style::new(SIZE_SMALL)
            .centre()
            .bottom()
            .colour(theme::TEXT_SOFT);
        let faint = SHOWN.iter().fold(faint, |style, (_, word)| {
            style.fitted(&ui.tr(word), width - SPACE_S - 1.0)
        });
        for (action, word) in SHOWN {
            let mut cap = keys.cut_left(width).inset_by(SPACE_S / 2.0, SPACE_S);
            ui.label(&ui.tr(word), cap.cut_bottom(SPACE_L + 2.0), faint);
            ui.paint.rounded(cap, theme::RADIUS, theme::RAISED);
            ui.label(
                &caption(ui, controller, action),
                cap.inset(2.0),
                Style::new(SIZE_SMALL).bold().centre().middle(),
            );
        }
    });
}
