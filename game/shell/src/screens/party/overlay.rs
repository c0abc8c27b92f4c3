//! The dialogs over a party: its menu, a knock at the door, leaving, and what went wrong.

use party::{Place, Trouble};
use ui::{Answer, Scroll, Ui};

use super::Room;
use super::results::Next;
use super::sight::Sight;
use super::words::explain;
use crate::Transition;

pub(super) enum Overlay {
    None,
    Menu(Scroll),
    /// Leaving would end it for others too.
    ConfirmLeaving,
    Trouble(Trouble),
}

impl Room {
    pub(super) fn draw_overlay(&mut self, ui: &mut Ui, sight: &Sight) -> Transition {
        match &mut self.overlay {
            Overlay::None => self.answer_door(ui, sight),
            Overlay::Menu(scroll) => {
                let offered = if sight.leads {
                    &[Next::Rematch, Next::Lobby, Next::Leave][..]
                } else {
                    &[Next::Leave]
                };
                let labels = offered.iter().map(|next| ui.tr(next.key()));
                let labels: Vec<_> = [ui.tr("party.resume")].into_iter().chain(labels).collect();
                let title = if sight.place == Place::Alone {
                    "party.paused"
                } else {
                    "party.not_paused"
                };
                match ui.menu(&ui.tr(title), &labels, scroll) {
                    Some(Answer::Given(chosen @ 1..)) => {
                        return self.go(offered[chosen - 1], sight);
                    }
                    Some(_) => self.overlay = Overlay::None,
                    None => {}
                }
            }
            Overlay::ConfirmLeaving => {
                let body = ui.tr(if sight.leads {
                    "party.leaving_host"
                } else {
                    "party.leaving_guest"
                });
                match ui.dialog(
                    &ui.tr("party.leave_title"),
                    &body,
                    &[ui.tr("party.leave"), ui.tr("ui.cancel")],
                ) {
                    Some(0) => return Transition::Pop,
                    Some(_) => self.overlay = Overlay::None,
                    None => {}
                }
            }
            Overlay::Trouble(trouble) => {
                let is_parted = sight.place == Place::Parted;
                let title = ui.tr(if is_parted {
                    "party.waiting.parted"
                } else {
                    "party.broken_off"
                });
                if ui
                    .dialog(&title, &explain(ui.strings, trouble), &[ui.tr("ui.ok")])
                    .is_some()
                {
                    self.overlay = Overlay::None;
                    return Transition::pop_if(is_parted);
                }
            }
        }
        Transition::Stay
    }

    /// A guest who knocks during a match waits for the lobby.
    fn answer_door(&mut self, ui: &mut Ui, sight: &Sight) {
        let Some(knock) = sight.knocks.first().filter(|_| sight.contest.is_none()) else {
            return;
        };
        let name = match knock.name.as_str() {
            "" => ui.tr("party.a_player"),
            name => name.into(),
        };
        let body = ui.fill(
            "party.knock",
            &[("name", &name), ("address", &knock.address)],
        );
        let answers = [ui.tr("party.admit"), ui.tr("party.turn_away")];
        if let Some(answer) = ui.dialog(&ui.tr("party.knock_title"), &body, &answers) {
            self.party(|party| party.answer(knock, answer == 0));
        }
    }
}
