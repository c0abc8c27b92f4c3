//! Reads a `.machine`, and refuses any name that refers to nothing.

use super::arrange::free_place;
use super::{
    Action, Condition, Machine, MachineState, Origin, Parameter, ParameterType, Source, Transition,
    is_name, is_word,
};
use crate::toml::{Cap, Document, Node};
use crate::{Cell, Problem, Text};

/// What `from` says for any state.
pub(super) const ANY: &str = "*";
const KEYS: [&str; 8] = [
    "format",
    "name",
    "start",
    "any_at",
    "parameters",
    "actions",
    "states",
    "transitions",
];
const CAPS: [Cap; 2] = [
    Cap {
        key: "states",
        most: Machine::MAX_STATES,
        cause: "`states` has more than the limit of 256",
    },
    Cap {
        key: "transitions",
        most: Machine::MAX_TRANSITIONS,
        cause: "`transitions` has more than the limit of 1024",
    },
];

/// Which nodes the file gives a place: the states', then that of any state.
pub(super) type HasPlace = Vec<bool>;

impl Machine {
    /// Nodes that the file gives no place are laid out automatically.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        Ok(Self::parse_with_places(text)?.0)
    }

    pub(super) fn parse_with_places(text: &str) -> Result<(Self, HasPlace), Problem> {
        let document = Document::parse_within(text, &CAPS)?;
        document.format(Self::FORMAT)?;
        let root = document.root();
        let mut lists = ListReader {
            root,
            unknown_keys: root.unknown_keys(&KEYS).collect(),
        };
        let keys = ["name", "type", "choices", "doc"];
        let parameters = lists.named("parameters", &keys, read_parameter)?;
        let actions = lists.named("actions", &["name", "doc"], |node, origin| {
            let name = word(node.need("name")?)?;
            let doc = doc(node)?;
            Ok(Action { name, doc, origin })
        })?;
        let mut placed = HasPlace::new();
        let keys = ["name", "at", "enter", "exit", "forced", "acts_as", "doc"];
        let states = lists.named("states", &keys, |node, origin| {
            placed.push(node.get("at").is_some());
            read_state(node, origin, &actions)
        })?;
        if states.is_empty() {
            let example = "states = [{ name = \"idle\" }]";
            return Err(root.problem(format!("a machine needs a state, such as `{example}`")));
        }
        let state = |node| refer(node, "state", states.iter().map(|state| &state.name));
        let keys = ["from", "to", "when", "priority"];
        let most = Self::MAX_TRANSITIONS;
        let transitions = lists.read("transitions", &keys, most, |node, origin| {
            let from = node.need("from")?;
            let priority = node.optional("priority", |it| it.int(Transition::PRIORITIES))?;
            Ok(Transition {
                from: (from.text()?.trim() != ANY)
                    .then(|| state(from))
                    .transpose()?,
                to: state(node.need("to")?)?,
                when: read_conditions(node, &parameters)?,
                priority: priority.unwrap_or(0),
                origin,
            })
        })?;
        let any_at = root.optional("any_at", Node::cell)?;
        placed.push(any_at.is_some());
        let mut machine = Self {
            name: root.optional("name", Node::owned)?.unwrap_or_default(),
            start: root.optional("start", state)?.unwrap_or(0),
            any_at: any_at.unwrap_or_default(),
            parameters,
            actions,
            states,
            transitions,
            source: Source {
                text: text.into(),
                unknown_keys: lists.unknown_keys.into(),
                names_start: root.get("start").is_some(),
            },
        };
        machine.place_the_rest(&placed);
        Ok((machine, placed))
    }

    fn place_the_rest(&mut self, placed: &[bool]) {
        if !placed.contains(&false) {
            return;
        }
        let given = self.states.iter().map(|state| state.at);
        let given: Vec<Cell> = given.chain([self.any_at]).collect();
        let taken = given.iter().zip(placed).filter(|(_, placed)| **placed);
        let mut taken: Vec<Cell> = taken.map(|(at, _)| *at).collect();
        self.arrange();
        let nodes = self.states.iter_mut().map(|state| &mut state.at);
        for (node, at) in nodes.chain([&mut self.any_at]).enumerate() {
            if placed[node] {
                *at = given[node];
            } else {
                *at = free_place(taken.iter().copied(), *at);
                taken.push(*at);
            }
        }
    }
}

struct ListReader<'a> {
    root: Node<'a>,
    unknown_keys: Vec<Problem>,
}

impl<'a> ListReader<'a> {
    fn read<T>(
        &mut self,
        list: &str,
        keys: &[&str],
        most: usize,
        mut read: impl FnMut(Node<'a>, Origin) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
        let nodes = entries(self.root, list, most)?.into_iter().enumerate();
        let read = nodes.map(|(entry, node)| {
            self.unknown_keys.extend(node.unknown_keys(keys));
            let entry = Some(entry);
            let line = Some(node.line());
            read(node, Origin { entry, line })
        });
        read.collect()
    }

    /// A list whose entries each have a `name` of their own.
    fn named<T>(
        &mut self,
        list: &str,
        keys: &[&str],
        mut read: impl FnMut(Node<'a>, Origin) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
        let mut names = Vec::new();
        self.read(list, keys, Machine::MAX_STATES, |node, origin| {
            add_once(&mut names, node.need("name")?, list)?;
            read(node, origin)
        })
    }
}

fn entries<'a>(table: Node<'a>, key: &str, most: usize) -> Result<Vec<Node<'a>>, Problem> {
    let entries = table.each(key, Ok)?;
    match entries.get(most) {
        Some(over) => Err(over.problem(format!("`{key}` has more than the limit of {most}"))),
        None => Ok(entries),
    }
}

fn add_once(names: &mut Vec<Text>, node: Node, list: &str) -> Result<(), Problem> {
    let name = Text::new(node.text()?.trim());
    if names.contains(&name) {
        return Err(node.problem(format!("two {list} are called `{name:.80}`")));
    }
    names.push(name);
    Ok(())
}

fn word(node: Node) -> Result<Text, Problem> {
    let word = Some(node.text()?.trim()).filter(|word| is_word(word));
    let wanted = "one word of up to 64 letters, digits or `_.-:`, other than `and` and `not`";
    word.map(Text::new).ok_or_else(|| node.mismatch(wanted))
}

fn doc(node: Node) -> Result<Text, Problem> {
    Ok(node.optional("doc", Node::owned)?.unwrap_or_default())
}

/// The place among `names` of the one that `node` holds.
fn refer<'a>(
    node: Node,
    what: &str,
    names: impl Iterator<Item = &'a Text> + Clone,
) -> Result<usize, Problem> {
    let name = node.text()?.trim();
    let names = names.map(Text::as_str);
    let place = names.clone().position(|known| known == name);
    place.ok_or_else(|| Problem::unknown(what, name, names).on_line(node.line()))
}

fn read_parameter(node: Node, origin: Origin) -> Result<Parameter, Problem> {
    let mut words = Vec::new();
    for choice in entries(node, "choices", Machine::MAX_STATES)? {
        word(choice)?;
        add_once(&mut words, choice, "choices")?;
    }
    let ty = match node.need("type")?.choice(&ParameterType::NAMES)? {
        0 => ParameterType::Bool,
        1 => ParameterType::Int,
        2 => ParameterType::Number,
        _ if words.is_empty() => return Err(node.problem("a choice needs a list of `choices`")),
        _ => ParameterType::Choice(words),
    };
    Ok(Parameter {
        name: word(node.need("name")?)?,
        ty,
        doc: doc(node)?,
        origin,
    })
}

fn read_state(node: Node, origin: Origin, actions: &[Action]) -> Result<MachineState, Problem> {
    let name = node.need("name")?;
    if !is_name(name.text()?.trim()) {
        return Err(name.mismatch("one line of up to 64 characters, other than `*`"));
    }
    let names = actions.iter().map(|action| &action.name);
    let list = |key| -> Result<Vec<usize>, Problem> {
        let entries = entries(node, key, Machine::MAX_CONDITIONS)?.into_iter();
        entries
            .map(|it| refer(it, "action", names.clone()))
            .collect()
    };
    Ok(MachineState {
        name: name.text()?.trim().into(),
        doc: doc(node)?,
        at: node.optional("at", Node::cell)?.unwrap_or_default(),
        enter: list("enter")?,
        exit: list("exit")?,
        forced: node.optional("forced", Node::flag)?.unwrap_or_default(),
        acts_as: node.optional("acts_as", word)?,
        origin,
    })
}

fn read_conditions(node: Node, parameters: &[Parameter]) -> Result<Vec<Condition>, Problem> {
    let most = Machine::MAX_CONDITIONS;
    let mut conditions = Vec::new();
    for entry in entries(node, "when", most)? {
        let parts = entry.text()?.split("&&").flat_map(|it| it.split(" and "));
        for part in parts.filter(|part| !part.trim().is_empty()) {
            if conditions.len() == most {
                return Err(entry.problem(format!("more than the limit of {most} conditions")));
            }
            let condition = Condition::read(part, parameters);
            conditions.push(condition.map_err(|problem| problem.on_line(entry.line()))?);
        }
    }
    Ok(conditions)
}
