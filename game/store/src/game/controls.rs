//! A game's own controls: the pointer, and the actions under `[actions]`.

use engine::toml::Node;
use engine::{DeclaredAction, Problem, Scope};
use rules::{Control, GameControls, GameInput};

use super::Game;
use crate::config::read_bindings;

/// The pointer's buttons are actions like any other, which a game may declare afresh.
const CLICKS: [(&str, &str, [&str; 2]); 3] = [
    ("click", "Click", ["mouse:Left", "pad:A"]),
    ("right_click", "Right click", ["mouse:Right", "pad:X"]),
    ("middle_click", "Middle click", ["mouse:Middle", "pad:Y"]),
];
const MOST_DECLARED: usize = GameInput::MOST_ACTIONS - CLICKS.len();
const LONGEST_NAME: usize = 40;

impl Game {
    /// The table under `[bindings]` in the config that holds a table for each game.
    pub(crate) const BINDINGS: &str = "game";

    pub fn controls(&self) -> GameControls {
        let is_free = |name: &str| self.actions.iter().all(|own| own.name() != name);
        let clicks = CLICKS.iter().filter(|it| self.has_pointer && is_free(it.0));
        let clicks = clicks.map(|(name, label, defaults)| {
            let defaults = defaults.map(|it| it.parse().expect("a well-formed binding"));
            DeclaredAction::new(name, label, &defaults)
        });
        let actions: Vec<_> = clicks.chain(self.actions.iter().cloned()).collect();
        let name = || format!("{}.{}", Self::BINDINGS, Self::file_stem(&self.name));
        GameControls {
            has_pointer: self.has_pointer,
            scope: (!actions.is_empty()).then(|| Scope::declared(name(), actions)),
        }
    }
}

/// The first release passed over this key, so a mistake in it only warns, and leaves that action out.
pub(super) fn read_actions(
    table: Node,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<DeclaredAction>, Problem> {
    let mut actions = Vec::new();
    for (place, node) in table.entries()?.enumerate() {
        if place == MOST_DECLARED {
            warnings.push(node.problem(format!("a game has at most {MOST_DECLARED} actions")));
            break;
        }
        match read_action(node, warnings) {
            Ok(action) => actions.push(action),
            Err(problem) => warnings.push(problem),
        }
    }
    Ok(actions)
}

fn read_action(node: Node, warnings: &mut Vec<Problem>) -> Result<DeclaredAction, Problem> {
    let name = node.key();
    let in_name = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || it == '_';
    if !(1..=LONGEST_NAME).contains(&name.len()) || !name.chars().all(in_name) {
        return Err(node.problem(format!(
            "an action's name is up to {LONGEST_NAME} small letters, digits and `_`, not `{name:.60}`"
        )));
    }
    if Control::from_name(name).is_some() {
        return Err(node.problem(format!("`{name}` is one of the diver's controls")));
    }
    let (label, bindings) = match node.is_table() {
        true => {
            warnings.extend(node.unknown_keys(&["label", "bindings"]));
            (node.optional("label", Node::text)?, node.need("bindings")?)
        }
        false => (None, node),
    };
    let defaults = read_bindings(bindings)?;
    let spelt = name[..1].to_uppercase() + &name[1..].replace('_', " ");
    Ok(DeclaredAction::new(
        name,
        label.unwrap_or(&spelt),
        &defaults,
    ))
}
