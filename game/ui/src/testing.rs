//! The actions and texts of a small game, for this crate's tests.

use engine::Bindings;

use crate::input::Controls;
use crate::{Interface, LentActions, MenuAction, Strings};

engine::actions! {
    pub PlayAction in "play" {
        RIGHT "right" ["D", "Right", "pad:Right", "pad:StickRight"],
        JUMP "jump" ["Space", "pad:A"],
        SHIFT "shift" ["S", "Down", "pad:X"],
        ENTER "enter" ["KeyW", "Up", "pad:Y"],
        RESTART "restart" ["R"],
        EDITOR "editor" ["Tab", "pad:Select"],
        CHEAT "cheat" ["F9", "pad:LS+RS"],
        MENU "menu" ["Esc", "pad:Start"],
    }
}

engine::actions! {
    pub EditorAction in "editor" {
        UNDO "undo" ["Ctrl+Z"],
        REDO "redo" ["Ctrl+Y", "Ctrl+Shift+Z"],
        NEXT_ENTRY "next_entry" ["]", "pad:RB"],
        NEXT_CATEGORY "next_category" ["E", "pad:Y+RB"],
        PLAY "play" ["Tab"],
        PLAY_FROM_CURSOR "play_from_cursor" ["Shift+Tab"],
    }
}

pub fn controls() -> Controls {
    let scopes = [PlayAction::SCOPE, MenuAction::SCOPE, EditorAction::SCOPE];
    Controls::new(Bindings::new(&scopes), 0.3)
}

pub fn strings() -> Strings {
    let mut strings = Strings::default();
    strings.lay("ui", "ok = 'OK'\ncancel = 'Cancel'").unwrap();
    strings
}

pub fn interface() -> Interface {
    let lent = LentActions {
        menu: PlayAction::MENU,
        space: PlayAction::ENTER,
        capitals: PlayAction::SHIFT,
        cancel: PlayAction::EDITOR,
    };
    let mut interface = Interface::new(controls(), lent);
    interface.strings = strings();
    interface
}
