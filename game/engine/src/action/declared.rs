//! Actions that a file declares, as a game does for its own.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::{Action, Binding, Scope};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DeclaredAction {
    name: String,
    label: String,
    defaults: Vec<String>,
}

impl DeclaredAction {
    pub fn new(name: &str, label: &str, defaults: &[Binding]) -> Self {
        Self {
            name: name.into(),
            label: label.into(),
            defaults: defaults.iter().map(Binding::to_string).collect(),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Scope {
    /// Actions are plain copies that live for ever, so each different declaration is interned.
    /// That keeps a few hundred bytes for each game, and for each edit of its actions.
    pub fn declared(name: String, actions: Vec<DeclaredAction>) -> Self {
        type Declaration = (String, Vec<DeclaredAction>);
        static KNOWN: Mutex<BTreeMap<Declaration, Scope>> = Mutex::new(BTreeMap::new());
        let kept = |text: &String| &*text.clone().leak();
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        *known
            .entry((name, actions))
            .or_insert_with_key(|(scope, all)| {
                let action = |each: &DeclaredAction| Action {
                    name: format!("{scope}.{}", each.name).leak(),
                    defaults: Vec::from_iter(each.defaults.iter().map(kept)).leak(),
                    label: Some(kept(&each.label)),
                };
                Self::new(kept(scope), Vec::from_iter(all.iter().map(action)).leak())
            })
    }
}
