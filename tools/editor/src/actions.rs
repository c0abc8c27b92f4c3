//! What a designer can ask of the editor.

use engine::{Action, Scope};

/// Every scope of actions in the game, the editor's among them.
pub const SCOPES: [Scope; 4] = shell::scopes(EditorAction::SCOPE);

engine::actions! {
    /// The keys under `[bindings.editor]` in the config.
    pub EditorAction in "editor" {
        UP "up" ["Up", "pad:Up", "pad:StickUp"],
        DOWN "down" ["Down", "pad:Down", "pad:StickDown"],
        LEFT "left" ["Left", "pad:Left", "pad:StickLeft"],
        RIGHT "right" ["Right", "pad:Right", "pad:StickRight"],
        PLACE "place" ["Space", "mouse:Left", "pad:A"],
        ERASE "erase" ["Delete", "mouse:Right", "pad:B"],
        FLIP "flip" ["F", "pad:X"],
        TURN "turn" ["R", "pad:RS"],
        UNDO "undo" ["Ctrl+Z", "pad:LT"],
        REDO "redo" ["Ctrl+Y", "Ctrl+Shift+Z", "pad:RT"],
        PREVIOUS_ENTRY "previous_entry" ["[", "pad:LB"],
        NEXT_ENTRY "next_entry" ["]", "pad:RB"],
        PREVIOUS_CATEGORY "previous_category" ["Q", "pad:Y+LB"],
        NEXT_CATEGORY "next_category" ["E", "pad:Y+RB"],
        CUT "cut" ["Ctrl+X"],
        COPY "copy" ["Ctrl+C"],
        PASTE "paste" ["Ctrl+V"],
        SELECT_ALL "select_all" ["Ctrl+A"],
        MIRROR "mirror" ["M"],
        SWAP_COLOURS "swap_colours" ["X"],
        PICK "pick" ["I", "pad:Y+X"],
        INSPECT "inspect" ["Enter", "pad:LS"],
        PAN "pan" ["mouse:Middle"],
        ORBIT "orbit" ["Alt"],
        ORBIT_LEFT "orbit_left" ["Alt+Left", "pad:Y+StickLeft"],
        ORBIT_RIGHT "orbit_right" ["Alt+Right", "pad:Y+StickRight"],
        ORBIT_UP "orbit_up" ["Alt+Up", "pad:Y+StickUp"],
        ORBIT_DOWN "orbit_down" ["Alt+Down", "pad:Y+StickDown"],
        ZOOM_IN "zoom_in" ["=", "pad:Y+Up"],
        ZOOM_OUT "zoom_out" ["-", "pad:Y+Down"],
        FIT "fit" ["0"],
        TURN_VIEW "turn_view" ["T"],
        OTHER_COLOUR "other_colour" ["C"],
        VIEW "view" ["V"],
        GHOST "ghost" ["G"],
        SHORTCUTS "shortcuts" ["F1"],
        PREVIOUS_TAB "previous_tab" ["PageUp", "pad:Y+LT"],
        NEXT_TAB "next_tab" ["PageDown", "pad:Y+RT"],
        SLOT_1 "slot_1" ["1"],
        SLOT_2 "slot_2" ["2"],
        SLOT_3 "slot_3" ["3"],
        SLOT_4 "slot_4" ["4"],
        SLOT_5 "slot_5" ["5"],
        SLOT_6 "slot_6" ["6"],
        SLOT_7 "slot_7" ["7"],
        SLOT_8 "slot_8" ["8"],
        SLOT_9 "slot_9" ["9"],
        BRUSH "brush" ["B"],
        LINE "line" ["L"],
        RECTANGLE "rectangle" ["U"],
        FILL "fill" ["K"],
        SELECT "select" ["S"],
        LINK "link" ["W"],
        PREVIOUS_TOOL "previous_tool" [",", "pad:Y+Left"],
        NEXT_TOOL "next_tool" [".", "pad:Y+Right"],
        WIDER "wider" ["Ctrl+Right"],
        NARROWER "narrower" ["Ctrl+Left"],
        TALLER "taller" ["Ctrl+Down"],
        SHORTER "shorter" ["Ctrl+Up"],
        ROUTE "route" ["J"],
        REACHABLE "reachable" ["H"],
        ROLES "roles" ["O"],
        RECORD_WAY "record_way" [],
        PREVIEW "preview" ["P"],
        NEW_FLOOR "new_floor" ["Ctrl+N"],
        SURPRISE "surprise" ["Ctrl+G"],
        DUPLICATE "duplicate" ["Ctrl+D"],
        EDIT_FLOOR "edit_floor" ["Home"],
        COPY_CODE "copy_code" ["Ctrl+Shift+C"],
        PASTE_CODE "paste_code" ["Ctrl+Shift+V"],
        NEW_REALITY "new_reality" [],
        NEW_STATE "new_state" ["N", "pad:Y+A"],
        ARRANGE "arrange" ["Ctrl+L"],
        PARAMETERS "parameters" ["Ctrl+P"],
        SHOW_RUST "show_rust" [],
        NEW_MACHINE "new_machine" [],
        IMPORT "import" ["Ctrl+I"],
        NEW_GAME "new_game" ["Ctrl+Shift+N"],
        LEAVE "leave" ["Ctrl+Q"],
        SAVE "save" ["Ctrl+S"],
        PLAY "play" ["Tab", "pad:Select"],
        PLAY_FROM_CURSOR "play_from_cursor" ["Shift+Tab", "pad:Y+Select"],
        MENU "menu" ["Esc", "pad:Start"],
    }
}

impl EditorAction {
    /// The keys for the palette's first nine entries.
    pub(crate) const SLOTS: [Action; 9] = [
        Self::SLOT_1,
        Self::SLOT_2,
        Self::SLOT_3,
        Self::SLOT_4,
        Self::SLOT_5,
        Self::SLOT_6,
        Self::SLOT_7,
        Self::SLOT_8,
        Self::SLOT_9,
    ];
}

#[cfg(test)]
mod tests {
    use engine::Bindings;

    use super::*;

    #[test]
    fn default_bindings_read_back_from_their_text_and_never_conflict() {
        let bindings = Bindings::new(&SCOPES);
        for scope in SCOPES {
            for action in scope.actions() {
                assert!(action.name().starts_with(scope.name()));
                for binding in bindings.of(action) {
                    assert_eq!(binding.to_string().parse().as_ref(), Ok(binding));
                    assert_eq!(bindings.conflicts(action, binding).next(), None);
                }
            }
        }
    }
}
