//! What a player can ask for, and the buttons that ask for it.
//!
//! The engine has no actions of its own. A crate declares those that it listens to with
//! [`actions!`](crate::actions), each with its name in the config and its default bindings.

mod binding;
mod button;
mod declared;
mod layout;

pub use binding::{Binding, Bindings};
pub use button::{Button, Key, MouseButton, POSITIONS, PadButton};
pub use declared::DeclaredAction;
pub use layout::{KeyCap, KeyboardLayout};

/// Something that a player can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    name: &'static str,
    defaults: &'static [&'static str],
    label: Option<&'static str>,
}

impl Action {
    #[doc(hidden)]
    pub const fn new(name: &'static str, defaults: &'static [&'static str]) -> Self {
        Self {
            name,
            defaults,
            label: None,
        }
    }

    /// Its name within its scope, such as `accept`.
    pub fn own_name(self) -> &'static str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// What its author calls it, if a file declared it.
    pub const fn label(self) -> Option<&'static str> {
        self.label
    }

    /// The scope's name and the action's own, such as `menu.accept`.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The bindings that it has until the player changes them.
    pub fn defaults(self) -> Vec<Binding> {
        let parse = |text: &&str| text.parse().expect("a default binding is well formed");
        self.defaults.iter().map(parse).collect()
    }
}

/// Actions that apply in one place. Those of different scopes may share a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    name: &'static str,
    actions: &'static [Action],
}

impl Scope {
    #[doc(hidden)]
    pub const fn new(name: &'static str, actions: &'static [Action]) -> Self {
        Self { name, actions }
    }

    /// The scope's table under `[bindings]` in the config.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// In the order of their declaration.
    pub fn actions(self) -> impl Iterator<Item = Action> {
        self.actions.iter().copied()
    }

    pub fn has(self, action: Action) -> bool {
        self.actions.contains(&action)
    }
}

/// Declares a [`Scope`] and its [`Action`]s, as the constants of a type.
///
/// ```
/// engine::actions! {
///     KiteAction in "kite" {
///         PULL "pull" ["Space", "pad:A"],
///     }
/// }
///
/// let bindings = engine::Bindings::new(&[KiteAction::SCOPE]);
/// assert_eq!(bindings.find("kite.pull"), Some(KiteAction::PULL));
/// assert_eq!(bindings.of(KiteAction::PULL)[1].to_string(), "pad:A");
/// ```
#[macro_export]
macro_rules! actions {
    (
        $(#[$about:meta])*
        $visible:vis $type:ident in $scope:literal {
            $($action:ident $name:literal [$($binding:literal),*],)*
        }
    ) => {
        $(#[$about])*
        $visible enum $type {}

        impl $type {
            pub const SCOPE: $crate::Scope = $crate::Scope::new($scope, &[$(Self::$action),*]);
            $(
                pub const $action: $crate::Action =
                    $crate::Action::new(concat!($scope, ".", $name), &[$($binding),*]);
            )*
        }
    };
}
