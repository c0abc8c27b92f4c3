//! Writes a `.machine` over the text that it was read from.
//!
//! The result depends only on the machine and that text, so undoing every edit gives the original
//! bytes.

use super::read::ANY;
use super::{Machine, Origin, ParameterType, Transition};
use crate::toml::{self, Table};
use crate::{Problem, Text};

impl Machine {
    /// Keeps the author's comments, layout and unknown keys.
    pub fn to_text(&self) -> Result<String, Problem> {
        let original = &*self.source.text;
        let old = match original {
            "" => Table::default(),
            text => match Self::parse_with_places(text)? {
                (same, _) if same == *self => return Ok(text.into()),
                // A place that was worked out is written now, or the edit could move the node.
                (old, placed) => old.table(|node| placed[node]),
            },
        };
        toml::rewrite(original, &old, &self.table(|_| true))
    }

    /// Such as `grounded and speed > 2`. Empty where there is no condition.
    pub fn spell_conditions(&self, transition: &Transition) -> String {
        let conditions = transition.when.iter().map(|it| it.spell(&self.parameters));
        conditions.collect::<Vec<_>>().join(" and ")
    }

    fn table(&self, is_placed: impl Fn(usize) -> bool) -> Table {
        let named = |origin: Origin, name| Table::from_entry(origin.entry).with("name", name);
        let names = |actions: &[usize]| -> Vec<&Text> {
            actions.iter().map(|&at| &self.actions[at].name).collect()
        };
        let parameters = self.parameters.iter().map(|parameter| {
            let choices = match &parameter.ty {
                ParameterType::Choice(words) => words.as_slice(),
                _ => &[],
            };
            named(parameter.origin, &parameter.name)
                .with("type", parameter.ty.name())
                .with_list("choices", choices)
                .with_some("doc", unless_empty(&parameter.doc))
        });
        let actions = self.actions.iter().map(|action| {
            named(action.origin, &action.name).with_some("doc", unless_empty(&action.doc))
        });
        let states = self.states.iter().enumerate().map(|(node, state)| {
            named(state.origin, &state.name)
                .with_some("at", is_placed(node).then_some(state.at))
                .with_list("enter", names(&state.enter))
                .with_list("exit", names(&state.exit))
                .with_some("forced", state.forced.then_some(true))
                .with_some("acts_as", state.acts_as.as_ref())
                .with_some("doc", unless_empty(&state.doc))
        });
        let transitions = self.transitions.iter().map(|transition| {
            let from = transition.from.map_or(ANY, |at| &self.states[at].name);
            Table::from_entry(transition.origin.entry)
                .with("from", from)
                .with("to", &self.states[transition.to].name)
                .with_some("when", unless_empty(&self.spell_conditions(transition)))
                .with_some("priority", Some(transition.priority).filter(|&it| it != 0))
        });
        // A file with no `start` starts in its first state, whichever that now is.
        let start = self.start != 0 || self.source.names_start;
        let any_at = is_placed(self.states.len()).then_some(self.any_at);
        Table::default()
            .with("format", Self::FORMAT)
            .with("name", &self.name)
            .with_some("start", start.then_some(&self.states[self.start].name))
            .with_some("any_at", any_at)
            .with_list("parameters", parameters)
            .with_list("actions", actions)
            .with_list("states", states)
            .with_list("transitions", transitions)
    }
}

fn unless_empty(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}
