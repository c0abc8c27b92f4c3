//! The items of the base game's content that code refers to.
//!
//! A kind of thing has its id in its own file, as [`BuiltIn::ID`](crate::BuiltIn::ID), and the
//! names of sounds are in [`cues`](crate::cues).

/// Declares a constant for each id, and `ALL`, by which a test finds them in the content.
#[macro_export]
macro_rules! content_ids {
    ($($(#[$doc:meta])* $name:ident = $id:literal;)+) => {
        $($(#[$doc])* pub const $name: &str = $id;)+

        /// Every constant of this module.
        pub const ALL: &[&str] = &[$($name),+];
    };
}

content_ids! {
    THING = "base:thing";
    /// A portal with a look of its own.
    GATEWAY = "base:gateway";
    PALETTE_CATEGORY = "base:palette_category";
    PALETTE_ENTRY = "base:palette_entry";
    LESSON = "base:lesson";
    SOUND = "base:sound";
    MUSIC = "base:music";
    MUSIC_TITLE = "base:music_title";
    MUSIC_ENDING = "base:music_ending";
    WORLD = "base:world";
    WEATHER = "base:weather";

    DIMENSION = "base:dimension";
    REALITY = "base:reality";
    HUB = "base:hub";
    ROOM = "base:room";
    PARTY_LEVEL = "base:party_level";
    LOADER = "base:loader";
    MUTATOR = "base:mutator";

    SPECIES = "base:species";
    BODY_PART = "base:body_part";
    CUSTOMISATION = "base:customisation";
    CHOICE = "base:choice";
    ACCENT = "base:accent";
    SHEEN = "base:sheen";
    MATERIAL = "base:material";
    WALK_ANIMATION = "base:walk_animation";
    IDLE_ANIMATION = "base:idle_animation";
    JUMP_ANIMATION = "base:jump_animation";

    KNOWLEDGE = "base:knowledge";
    REQUIREMENT = "base:requirement";
    TRACKER = "base:tracker";
    DISTANCE = "base:distance";
    GATES = "base:gates";
    FISH_LED = "base:fish_led";
    PEARLS = "base:pearls";
    REWINDS = "base:rewinds";
    MOVEMENT = "base:movement";
    WALKING = "base:walking";
    LEAPING = "base:leaping";
    FALLING = "base:falling";
    FLOATING = "base:floating";
}
