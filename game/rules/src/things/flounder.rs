//! Flounders: fish of both colours, which shift with the diver.

use super::fish::{Fish, kind_of_fish};
use crate::{BuiltIn, Declare, Role};

kind_of_fish!(Flounder);

impl BuiltIn for Flounder {
    const ID: &str = "base:flounder";
    const PARENT: Option<&str> = Some(Fish::ID);

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        Self::declare_fish(kind).is(Role::BothColours)
    }
}
