//! What every screen can reach.

use std::ops::{Deref, DerefMut};

use engine::Scope;
use scene::sea::World;
use session::Profile;

use crate::Editor;

/// The player's [`Profile`], to which it dereferences, and the little that screens add to it.
pub struct Context {
    pub profile: Profile,
    /// The sea behind the menus, shared so that it does not jump from one to the next.
    pub world: std::sync::Arc<World>,
    /// The actions of the game that is being played, or else of the one on the title screen.
    pub(crate) game_scope: Option<Scope>,
    pub(crate) open_editor: fn() -> Box<dyn Editor>,
}

impl Context {
    /// The editor's actions, which it declares for itself.
    pub(crate) fn editor_scope(&self) -> Option<Scope> {
        let mut scopes = self.config.bindings.scopes().iter().copied();
        scopes.find(|scope| scope.name() == "editor")
    }
}

impl Deref for Context {
    type Target = Profile;

    fn deref(&self) -> &Profile {
        &self.profile
    }
}

impl DerefMut for Context {
    fn deref_mut(&mut self) -> &mut Profile {
        &mut self.profile
    }
}
