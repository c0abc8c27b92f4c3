//! Fish, and what the other kinds of fish have in common with them.

use crate::{BuiltIn, Declare};

/// Declares a kind of fish: its fields, what it is, and that it is gathered and counted. Any more
/// events that it answers follow its name.
macro_rules! kind_of_fish {
    ($name:ident $(, $method:expr)*) => {
        engine::reflect! {
            pub struct $name {
                /// The diver that it follows, or nothing while it rests.
                #[field(Rule)]
                pub leader: Option<engine::Handle> = None,
                /// What it adds to the sum of whatever counts fish.
                #[field(Setting, -9..=9)]
                pub counts_as: i8 = 1,
                /// Of the fish in one shoal or one cell, the one with the lowest is first in line.
                #[field(Bookkeeping)]
                pub arrival: u32 = 0,
            }
        }

        impl $name {
            fn declare_fish(kind: Declare<Self>) -> Declare<Self> {
                let read = |fish: &Self| crate::Following {
                    leader: fish.leader,
                    arrival: fish.arrival,
                };
                let write = |fish: &mut Self, following: crate::Following| {
                    fish.leader = following.leader;
                    fish.arrival = following.arrival;
                };
                kind.follows(read, write)
                    .counts_as(|fish| fish.counts_as.into())
                    .is(crate::Role::Loose)
            }
        }

        impl engine::Behaviour<crate::LevelState> for $name {
            const METHODS: &[(&str, engine::Method<crate::LevelState>)] = &[
                (crate::events::DIVER_ENTERS, crate::shoal::be_gathered),
                (crate::events::COUNT, crate::kind::answers::be_counted),
                $($method,)*
            ];

            fn init(play: &mut crate::Play, me: engine::Handle) {
                crate::events::listen::<Self>(play, me);
                play.state.move_fish();
            }

            fn changed(play: &mut crate::Play, _me: engine::Handle) {
                play.state.move_fish();
            }

            fn shutdown(play: &mut crate::Play, me: engine::Handle) {
                crate::shoal::leave(play, me);
            }
        }
    };
}
pub(super) use kind_of_fish;

kind_of_fish!(Fish);

impl BuiltIn for Fish {
    const ID: &str = "base:fish";
    const LATER_FIELDS: &[&str] = &["counts_as", "arrival"];

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        Self::declare_fish(kind)
    }
}
