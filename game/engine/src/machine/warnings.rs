//! Finds the states that are never entered and the transitions that are never taken.
//!
//! A warning is always true, taking the parameters to be independent. None is missed unless the
//! conditions are so entangled that the search runs out of [`EFFORT`].

use smallvec::SmallVec;

use super::{Condition, Machine, ParameterType, Test};
use crate::Problem;

/// How many sets of conditions one machine's search may try. Deciding whether some sets cover
/// another is as hard as satisfiability, and the editor asks after every edit.
const EFFORT: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    /// No transitions that can be taken lead to this state from the start or a forced state.
    Unreachable { state: usize },
    /// Whenever its conditions hold, an earlier transition is taken, such as `by`.
    Shadowed { transition: usize, by: usize },
    /// Its conditions contradict each other.
    Impossible { transition: usize },
}

impl Machine {
    pub fn warnings(&self) -> Vec<Warning> {
        let mut search = Search {
            machine: self,
            effort: EFFORT,
        };
        let order = self.order();
        let mut warnings = Vec::new();
        let mut onward = vec![Vec::new(); self.states.len()];
        let mut earlier = vec![Vec::new(); self.states.len()];
        for transition in order {
            let it = &self.transitions[transition];
            if !search.is_possible(&it.when) {
                warnings.push(Warning::Impossible { transition });
                continue;
            }
            let mut shadow = None;
            let mut is_taken = false;
            for state in (0..self.states.len()).filter(|&state| it.leaves(state)) {
                match search.cover(&mut it.when.clone(), &earlier[state]) {
                    Some(by) => shadow = Some(by),
                    None => {
                        is_taken = true;
                        onward[state].push(it.to);
                        earlier[state].push(transition);
                    }
                }
            }
            let shadow = shadow.filter(|_| !is_taken);
            warnings.extend(shadow.map(|by| Warning::Shadowed { transition, by }));
        }

        let mut reached = vec![false; self.states.len()];
        let forced = (0..self.states.len()).filter(|&state| self.states[state].forced);
        let mut ahead: Vec<_> = forced.chain([self.start]).collect();
        while let Some(state) = ahead.pop() {
            if !std::mem::replace(&mut reached[state], true) {
                ahead.extend(&onward[state]);
            }
        }
        let lost = (0..self.states.len()).filter(|&state| !reached[state]);
        warnings.extend(lost.map(|state| Warning::Unreachable { state }));
        warnings
    }

    /// The warnings and the file's unknown keys, in words and with their lines.
    pub fn problems(&self) -> Vec<Problem> {
        let route = |at: usize| {
            let transition = &self.transitions[at];
            let from = transition.from.map(|from| &self.states[from].name);
            let from = from.map_or("any state".into(), |name| format!("`{name}`"));
            format!("from {from} to `{}`", self.states[transition.to].name)
        };
        let never = |at: usize, reason: String| {
            let cause = format!("the transition {} is never taken: {reason}", route(at));
            Problem::new(cause).on_line(self.transitions[at].origin.line)
        };
        let worded = self.warnings().into_iter().map(|warning| match warning {
            Warning::Unreachable { state } => {
                let state = &self.states[state];
                let cause = format!("the state `{}` is unreachable from the start", state.name);
                Problem::new(cause).on_line(state.origin.line)
            }
            Warning::Shadowed { transition, by } => {
                never(transition, format!("the one {} shadows it", route(by)))
            }
            Warning::Impossible { transition } => {
                never(transition, "its conditions contradict each other".into())
            }
        });
        let unknown_keys = self.source.unknown_keys.iter().cloned();
        unknown_keys.chain(worded).collect()
    }
}

struct Search<'a> {
    machine: &'a Machine,
    effort: usize,
}

impl Search<'_> {
    /// If the transitions `earlier` hold, between them, whenever `given` does: one that completes
    /// the cover. `None` if some values escape them all. `given` must be possible.
    fn cover(&mut self, given: &mut Vec<Condition>, earlier: &[usize]) -> Option<usize> {
        let known = given.len();
        for (place, &first) in earlier.iter().enumerate() {
            self.effort = self.effort.checked_sub(known + 1)?;
            let when = &self.machine.transitions[first].when;
            given.extend(when);
            let overlaps = self.is_possible(given);
            given.truncate(known);
            if !overlaps {
                continue;
            }
            // What `first` leaves over falls into parts, by which of its conditions fails first.
            let mut last = Some(first);
            let is_covered = when.iter().all(|&condition| {
                let test = condition.test.negated();
                given.push(Condition { test, ..condition });
                if self.is_possible(given) {
                    last = self.cover(given, &earlier[place + 1..]);
                }
                given.pop();
                given.push(condition);
                last.is_some()
            });
            given.truncate(known);
            return last.filter(|_| is_covered);
        }
        None
    }

    fn is_possible(&self, conditions: &[Condition]) -> bool {
        let mut sorted = SmallVec::<[Condition; 32]>::from_slice(conditions);
        sorted.sort_unstable_by_key(|condition| condition.parameter);
        let mut by_parameter = sorted.chunk_by(|a, b| a.parameter == b.parameter);
        by_parameter.all(|conditions| {
            let (mut least, mut most) = match &self.machine.parameters[conditions[0].parameter].ty {
                ParameterType::Int | ParameterType::Number => (i32::MIN, i32::MAX),
                few => few.constants().into_inner(),
            };
            for &Condition { test, code, .. } in conditions {
                match test {
                    Test::Is => (least, most) = (least.max(code), most.min(code)),
                    Test::IsNot => {}
                    Test::Below => most = most.min(code - 1),
                    Test::AtMost => most = most.min(code),
                    Test::Above => least = least.max(code + 1),
                    Test::AtLeast => least = least.max(code),
                }
            }
            // Each `!=` rules out one value, so this ends soon.
            (least..=most).any(|code| conditions.iter().all(|it| it.holds(code)))
        })
    }
}
