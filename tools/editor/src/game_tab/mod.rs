//! The Game tab: the floors in order, their Realities, and the game itself.

mod cards;
mod details;
mod drag;
mod layout;

use engine::Action;
use shell::Context;
use ui::Ui;
use ui::paint::Rect;

use crate::EditorAction;
use crate::history::Timeline;
use crate::panel::{self, Layout, SidePanel};
use crate::project::generate;
use crate::tab::{Tab, Workspace};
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
    side: SidePanel,
}

impl Tab for GameTab {
    fn name(&self) -> &'static str {
        "editor.tab.game"
    }

    fn frame(&mut self, ui: &mut Ui, _: &mut Context, workspace: &mut Workspace, area: Rect) {
        let layout = Layout::new(ui, area, panel::BUTTON_BAR_HEIGHT);
        self.side.leave_if_asked(ui, layout.main);
        if !self.side.has_keys && workspace.wants(ui, EditorAction::INSPECT) {
            self.side.enter(ui);
        }
        ui.set_navigable(false);
        self.cards
            .frame(ui, workspace, layout.main, !self.side.has_keys);
        self.take_input(ui, workspace);
        let rest = self.side.form(ui, layout.side, |ui, form| {
            details::rows(ui, form, workspace)
        });
        self.side.history(ui, rest, &mut workspace.project);
        let location = workspace.project.document().game().location().to_string();
        layout.status(ui, &location, "");
        ui.set_navigable(false);
        let own = [
            (EditorAction::PLACE, "editor.game.edit"),
            (EditorAction::INSPECT, "editor.prompt.inspect"),
            (EditorAction::PREVIOUS_ENTRY, "editor.game.earlier"),
            (EditorAction::NEXT_ENTRY, "editor.game.later"),
        ];
        panel::button_bar(ui, workspace, layout.bar, &BUTTONS, &own);
    }

    fn timeline<'a>(&'a mut self, workspace: &'a mut Workspace) -> Option<&'a mut dyn Timeline> {
        Some(&mut workspace.project)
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

    fn interrupt(&mut self, _: &mut Workspace) {
        self.cards.drop_what_is_carried();
    }
}

impl GameTab {
    fn take_input(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let index = workspace.project.document().selected();
        for (plain, with_code) in [
            (EditorAction::COPY, EditorAction::COPY_CODE),
            (EditorAction::PASTE, EditorAction::PASTE_CODE),
        ] {
            if workspace.wants(ui, plain) {
                workspace.ask(with_code);
            }
        }
        let is_readable = workspace.project.document().index() == Some(index);
        if is_readable && workspace.wants(ui, EditorAction::DUPLICATE) {
            let mut copy = (*workspace.floor().snapshot()).clone();
            copy.name = ui.fill("editor.game.copy_of", &[("name", &copy.name)]);
            workspace.edit_game(ui, |project| generate::add(project, copy));
        }
        if workspace.wants(ui, EditorAction::NEW_REALITY) {
            let number = workspace.project.document().game().realities.len() + 1;
            let name = ui.fill("editor.game.new_reality", &[("number", &number)]);
            workspace.edit_game(ui, |project| generate::split_reality(project, index, name));
        }
        for (action, later) in [
            (EditorAction::PREVIOUS_ENTRY, false),
            (EditorAction::NEXT_ENTRY, true),
        ] {
            if workspace.keeps_wanting(ui, action) {
                workspace.edit_game(ui, |project| generate::shift(project, index, later));
            }
        }
    }
}
