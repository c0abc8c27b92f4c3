//! What a player can ask for, and the buttons that ask for it.
//!
//! Each action is declared once, here, with its name in the config and its default bindings.
//! Actions of different scopes may share a button, since a screen listens to one scope's actions.

mod binding;
mod button;

pub use binding::{Binding, Bindings};
pub use button::{Button, Key, MouseButton, PadButton};

/// Where an action applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Play,
    Menu,
    Editor,
    /// The two halves of a keyboard that two players share.
    Party,
}

impl Scope {
    pub const ALL: [Self; 4] = [Self::Play, Self::Menu, Self::Editor, Self::Party];

    /// The scope's table under `[bindings]` in the config.
    pub const fn name(self) -> &'static str {
        ["play", "menu", "editor", "party"][self as usize]
    }

    pub fn actions(self) -> impl Iterator<Item = Action> {
        let all = Action::ALL.iter().copied();
        all.filter(move |action| action.scope() == self)
    }
}

macro_rules! actions {
    ($($scope:ident { $($action:ident $name:literal [$($binding:literal),*],)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Action { $($($action,)*)* }

        impl Action {
            pub const ALL: &[Self] = &[$($(Self::$action,)*)*];

            /// The action's path under `[bindings]` in the config, such as `play.jump`.
            pub const fn name(self) -> &'static str {
                match self { $($(Self::$action => $name,)*)* }
            }

            pub const fn scope(self) -> Scope {
                match self { $($(Self::$action => Scope::$scope,)*)* }
            }

            const fn defaults(self) -> &'static [&'static str] {
                match self { $($(Self::$action => &[$($binding),*],)*)* }
            }
        }
    };
}

actions! {
    Play {
        Left "play.left" ["A", "Left", "pad:Left", "pad:StickLeft"],
        Right "play.right" ["D", "Right", "pad:Right", "pad:StickRight"],
        Jump "play.jump" ["Space", "pad:A"],
        Shift "play.shift" ["S", "Down", "LeftShift", "pad:X"],
        Enter "play.enter" ["W", "Up", "pad:Y"],
        Rewind "play.rewind" ["Z", "pad:LT"],
        Restart "play.restart" ["R"],
        Hint "play.hint" ["H", "pad:RB"],
        Map "play.map" ["M", "pad:LB"],
        View "play.view" ["V"],
        Edit "play.editor" ["Tab", "pad:Select"],
        Cheat "play.cheat" ["F9", "`", "pad:LS+RS"],
        Pause "play.menu" ["Esc", "pad:Start"],
        NextButton "play.next_button" ["E", "pad:RT"],
        PressButton "play.button" ["Enter", "pad:B"],
        Overlay "play.overlay" ["F3"],
    }
    Menu {
        MenuUp "menu.up" ["Up", "W", "pad:Up", "pad:StickUp"],
        MenuDown "menu.down" ["Down", "S", "pad:Down", "pad:StickDown"],
        MenuLeft "menu.left" ["Left", "A", "pad:Left", "pad:StickLeft"],
        MenuRight "menu.right" ["Right", "D", "pad:Right", "pad:StickRight"],
        Accept "menu.accept" ["Enter", "Space", "pad:A"],
        Back "menu.back" ["Esc", "pad:B"],
        PreviousTab "menu.previous_tab" ["Q", "PageUp", "pad:LB"],
        NextTab "menu.next_tab" ["E", "PageDown", "pad:RB"],
    }
    Editor {
        CursorUp "editor.up" ["Up", "pad:Up", "pad:StickUp"],
        CursorDown "editor.down" ["Down", "pad:Down", "pad:StickDown"],
        CursorLeft "editor.left" ["Left", "pad:Left", "pad:StickLeft"],
        CursorRight "editor.right" ["Right", "pad:Right", "pad:StickRight"],
        Place "editor.place" ["Space", "mouse:Left", "pad:A"],
        Erase "editor.erase" ["Delete", "mouse:Right", "pad:B"],
        Flip "editor.flip" ["F", "pad:X"],
        Turn "editor.turn" ["R", "pad:RS"],
        Undo "editor.undo" ["Ctrl+Z", "pad:LT"],
        Redo "editor.redo" ["Ctrl+Y", "Ctrl+Shift+Z", "pad:RT"],
        PreviousEntry "editor.previous_entry" ["[", "pad:LB"],
        NextEntry "editor.next_entry" ["]", "pad:RB"],
        PreviousCategory "editor.previous_category" ["Q", "pad:Y+LB"],
        NextCategory "editor.next_category" ["E", "pad:Y+RB"],
        Cut "editor.cut" ["Ctrl+X"],
        Copy "editor.copy" ["Ctrl+C"],
        Paste "editor.paste" ["Ctrl+V"],
        SelectAll "editor.select_all" ["Ctrl+A"],
        Mirror "editor.mirror" ["M"],
        SwapColours "editor.swap_colours" ["X"],
        Pick "editor.pick" ["I", "pad:Y+X"],
        Inspect "editor.inspect" ["Enter", "pad:LS"],
        Pan "editor.pan" ["mouse:Middle"],
        ZoomIn "editor.zoom_in" ["=", "pad:Y+Up"],
        ZoomOut "editor.zoom_out" ["-", "pad:Y+Down"],
        Fit "editor.fit" ["0"],
        TurnView "editor.turn_view" ["T"],
        OtherColour "editor.other_colour" ["C"],
        EditorView "editor.view" ["V"],
        Ghost "editor.ghost" ["G"],
        Shortcuts "editor.shortcuts" ["F1"],
        EditorPreviousTab "editor.previous_tab" ["PageUp", "pad:Y+LT"],
        EditorNextTab "editor.next_tab" ["PageDown", "pad:Y+RT"],
        Slot1 "editor.slot_1" ["1"],
        Slot2 "editor.slot_2" ["2"],
        Slot3 "editor.slot_3" ["3"],
        Slot4 "editor.slot_4" ["4"],
        Slot5 "editor.slot_5" ["5"],
        Slot6 "editor.slot_6" ["6"],
        Slot7 "editor.slot_7" ["7"],
        Slot8 "editor.slot_8" ["8"],
        Slot9 "editor.slot_9" ["9"],
        Brush "editor.brush" ["B"],
        Line "editor.line" ["L"],
        Rectangle "editor.rectangle" ["U"],
        Fill "editor.fill" ["K"],
        Select "editor.select" ["S"],
        Link "editor.link" ["W"],
        PreviousTool "editor.previous_tool" [",", "pad:Y+Left"],
        NextTool "editor.next_tool" [".", "pad:Y+Right"],
        Wider "editor.wider" ["Ctrl+Right"],
        Narrower "editor.narrower" ["Ctrl+Left"],
        Taller "editor.taller" ["Ctrl+Down"],
        Shorter "editor.shorter" ["Ctrl+Up"],
        Route "editor.route" ["J"],
        Reachable "editor.reachable" ["H"],
        Preview "editor.preview" ["P"],
        NewFloor "editor.new_floor" ["Ctrl+N"],
        Surprise "editor.surprise" ["Ctrl+G"],
        Duplicate "editor.duplicate" ["Ctrl+D"],
        EditFloor "editor.edit_floor" ["Home"],
        CopyCode "editor.copy_code" ["Ctrl+Shift+C"],
        PasteCode "editor.paste_code" ["Ctrl+Shift+V"],
        NewReality "editor.new_reality" [],
        NewState "editor.new_state" ["N", "pad:Y+A"],
        Arrange "editor.arrange" ["Ctrl+L"],
        MachineDetails "editor.parameters" ["Ctrl+P"],
        ShowRust "editor.show_rust" [],
        NewMachine "editor.new_machine" [],
        Import "editor.import" ["Ctrl+I"],
        NewGame "editor.new_game" ["Ctrl+Shift+N"],
        LeaveEditor "editor.leave" ["Ctrl+Q"],
        Save "editor.save" ["Ctrl+S"],
        PlayTest "editor.play" ["Tab", "pad:Select"],
        PlayFromCursor "editor.play_from_cursor" ["Shift+Tab", "pad:Y+Select"],
        EditorMenu "editor.menu" ["Esc", "pad:Start"],
    }
    Party {
        FirstLeft "party.first_left" ["A"],
        FirstRight "party.first_right" ["D"],
        FirstJump "party.first_jump" ["W", "Space"],
        FirstShift "party.first_shift" ["S", "LeftShift"],
        SecondLeft "party.second_left" ["Left"],
        SecondRight "party.second_right" ["Right"],
        SecondJump "party.second_jump" ["Up", "Enter"],
        SecondShift "party.second_shift" ["Down", "RightShift"],
    }
}

impl Action {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|each| each.name() == name)
    }
}
