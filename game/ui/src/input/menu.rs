//! What a player can ask of any widget.

use engine::Action;

engine::actions! {
    /// The keys under `[bindings.menu]` in the config.
    pub MenuAction in "menu" {
        UP "up" ["Up", "KeyW", "pad:Up", "pad:StickUp"],
        DOWN "down" ["Down", "KeyS", "pad:Down", "pad:StickDown"],
        LEFT "left" ["Left", "KeyA", "pad:Left", "pad:StickLeft"],
        RIGHT "right" ["Right", "KeyD", "pad:Right", "pad:StickRight"],
        ACCEPT "accept" ["Enter", "Space", "pad:A"],
        BACK "back" ["Esc", "pad:B"],
        PREVIOUS_TAB "previous_tab" ["Q", "PageUp", "pad:LB"],
        NEXT_TAB "next_tab" ["E", "PageDown", "pad:RB"],
    }
}

/// Actions of the game's own that widgets borrow, since a pad has more buttons than a menu has uses.
#[derive(Clone, Copy, Debug)]
pub struct LentActions {
    /// Opens the game's menu. It also closes one, and ends typing on the on-screen keyboard.
    pub menu: Action,
    /// These three are keys of the on-screen keyboard.
    pub space: Action,
    pub capitals: Action,
    pub cancel: Action,
}

impl Default for LentActions {
    /// For a game that lends none.
    fn default() -> Self {
        let unbound = Action::new("", &[]);
        Self {
            menu: unbound,
            space: unbound,
            capitals: unbound,
            cancel: unbound,
        }
    }
}
