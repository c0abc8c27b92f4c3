//! The Game tab: the floors in order, their Realities, and the game itself.

mod cards;
mod carry;
mod details;
mod places;

use engine::Action;
use shell::Context;
use ui::Ui;
use ui::paint::Rect;

use crate::EditorAction;
use crate::history::Timeline;
use crate::panel::{self, Layout, Side};
use crate::project::generate;
use crate::tab::{Bench, Tab};
use cards::Cards;

const BUTTONS: [Action; 6] = [
    EditorAction::NEW_FLOOR,
    EditorAction::NEW_REALITY,
    EditorAction::COPY_CODE,
    EditorAction::PASTE_CODE,
    EditorAction::NEW_GAME,
    EditorAction::IMPORT,
];

#[derive(Default)]
pub struct GameTab {
    cards: Cards,
    side: Side,
}

impl Tab for GameTab {
    fn name(&self) -> &'static str {
        "editor.tab.game"
    }

    fn frame(&mut self, ui: &mut Ui, _: &mut Context, bench: &mut Bench, area: Rect) {
        let layout = Layout::new(ui, area, panel::BUTTON_BAR_HEIGHT);
        self.side.leave_if_asked(ui, layout.main);
        if !self.side.has_keys && bench.wants(ui, EditorAction::INSPECT) {
            self.side.enter(ui);
        }
        ui.set_navigable(false);
        self.cards
            .frame(ui, bench, layout.main, !self.side.has_keys);
        self.take_input(ui, bench);
        let rest = self
            .side
            .form(ui, layout.side, |ui, form| details::rows(ui, form, bench));
        self.side.history(ui, rest, &mut bench.project);
        let location = bench.project.document().game().location().to_string();
        layout.status(ui, &location, "");
        ui.set_navigable(false);
        let own = [
            (EditorAction::PLACE, "editor.game.edit"),
            (EditorAction::INSPECT, "editor.prompt.inspect"),
            (EditorAction::PREVIOUS_ENTRY, "editor.game.earlier"),
            (EditorAction::NEXT_ENTRY, "editor.game.later"),
        ];
        panel::button_bar(ui, bench, layout.bar, &BUTTONS, &own);
    }

    fn timeline<'a>(&'a mut self, bench: &'a mut Bench) -> Option<&'a mut dyn Timeline> {
        Some(&mut bench.project)
    }

    fn actions(&self) -> &'static [Action] {
        &[
            EditorAction::DUPLICATE,
            EditorAction::NEW_REALITY,
            EditorAction::IMPORT,
        ]
    }

    fn outlasts_play(&self) -> bool {
        false
    }

    fn interrupt(&mut self, _: &mut Bench) {
        self.cards.drop_what_is_carried();
    }
}

impl GameTab {
    fn take_input(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let index = bench.project.document().selected();
        for (plain, with_code) in [
            (EditorAction::COPY, EditorAction::COPY_CODE),
            (EditorAction::PASTE, EditorAction::PASTE_CODE),
        ] {
            if bench.wants(ui, plain) {
                bench.ask(with_code);
            }
        }
        let is_readable = bench.project.document().index() == Some(index);
        if is_readable && bench.wants(ui, EditorAction::DUPLICATE) {
            let mut copy = (*bench.floor().snapshot()).clone();
            copy.name = ui.fill("editor.game.copy_of", &[("name", &copy.name)]);
            bench.edit_game(ui, |project| generate::add(project, copy));
        }
        if bench.wants(ui, EditorAction::NEW_REALITY) {
            let number = bench.project.document().game().realities.len() + 1;
            let name = ui.fill("editor.game.new_reality", &[("number", &number)]);
            bench.edit_game(ui, |project| generate::split_reality(project, index, name));
        }
        for (action, later) in [
            (EditorAction::PREVIOUS_ENTRY, false),
            (EditorAction::NEXT_ENTRY, true),
        ] {
            if bench.keeps_wanting(ui, action) {
                bench.edit_game(ui, |project| generate::shift(project, index, later));
            }
        }
    }
}
