//! What a player can ask of a game in play.

engine::actions! {
    /// The keys under `[bindings.play]` in the config.
    pub PlayAction in "play" {
        LEFT "left" ["KeyA", "Left", "pad:Left", "pad:StickLeft"],
        RIGHT "right" ["KeyD", "Right", "pad:Right", "pad:StickRight"],
        JUMP "jump" ["Space", "pad:A"],
        SHIFT "shift" ["KeyS", "Down", "LeftShift", "pad:X"],
        ENTER "enter" ["KeyW", "Up", "pad:Y"],
        REWIND "rewind" ["Z", "pad:LT"],
        RESTART "restart" ["R"],
        HINT "hint" ["H", "pad:RB"],
        MAP "map" ["M", "pad:LB"],
        VIEW "view" ["V"],
        EDITOR "editor" ["Tab", "pad:Select"],
        CHEAT "cheat" ["F9", "Backquote", "pad:LS+RS"],
        MENU "menu" ["Esc", "pad:Start"],
        NEXT_BUTTON "next_button" ["E", "pad:RT"],
        BUTTON "button" ["Enter", "pad:B"],
        OVERLAY "overlay" ["F3"],
        CONSOLE "console" ["F4"],
        CONSOLE_HOLD "console_hold" ["F5"],
        CONSOLE_STEP "console_step" ["F6"],
        CONSOLE_TYPE "console_type" ["F7"],
    }
}
