//! The two halves of a keyboard that two players share.

engine::actions! {
    /// The keys under `[bindings.party]` in the config.
    pub PartyAction in "party" {
        FIRST_LEFT "first_left" ["KeyA"],
        FIRST_RIGHT "first_right" ["KeyD"],
        FIRST_JUMP "first_jump" ["KeyW", "Space"],
        FIRST_SHIFT "first_shift" ["KeyS", "LeftShift"],
        SECOND_LEFT "second_left" ["Left"],
        SECOND_RIGHT "second_right" ["Right"],
        SECOND_JUMP "second_jump" ["Up", "Enter"],
        SECOND_SHIFT "second_shift" ["Down", "RightShift"],
    }
}
