//! The two halves of a keyboard that two players share.

engine::actions! {
    /// The keys under `[bindings.party]` in the config.
    pub PartyAction in "party" {
        FIRST_LEFT "first_left" ["A"],
        FIRST_RIGHT "first_right" ["D"],
        FIRST_JUMP "first_jump" ["W", "Space"],
        FIRST_SHIFT "first_shift" ["S", "LeftShift"],
        SECOND_LEFT "second_left" ["Left"],
        SECOND_RIGHT "second_right" ["Right"],
        SECOND_JUMP "second_jump" ["Up", "Enter"],
        SECOND_SHIFT "second_shift" ["Down", "RightShift"],
    }
}
