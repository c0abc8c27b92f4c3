//! `reference`: the manual's tables of things, bindings and commands, from their declarations.

use clap::{Arg, CommandFactory};
use engine::{Bindings, Cell, Field, Kind, Role, Scope, Value};
use rules::{Kinds, Role as ThingRole, Thing, ThingRef, ids};
use serde_json::json;
use ui::Strings;

use super::args::Args;
use super::{Context, Outcome, Report};

const OPENING: &str = "\
# Reference

`shoalshift reference` prints this page from the code, with the things of any mods that are on.
[`saves/config.toml`](../../saves/config.toml) is the like for settings, and `shoalshift definitions`
for the Luau API.
";
const THINGS: &str = "
## Things

A floor may set any of these fields, and a script may read or set them. Those *in play* change as the
floor runs, and are seldom set by hand. [Rules](rules.md#things) says what each thing does.
A script's type [declares](scripting.md#saying-what-it-is) what it is in the same terms.
";
const DECLARED: [(ThingRole, &str); 17] = [
    (ThingRole::Start, "start"),
    (ThingRole::Goal, "goal"),
    (ThingRole::FillsCells, "fills its cells"),
    (ThingRole::Diagonal, "diagonal"),
    (ThingRole::Blocker, "blocks"),
    (ThingRole::Pushable, "can be pushed"),
    (ThingRole::Counter, "counts"),
    (ThingRole::PowerSource, "powers"),
    (ThingRole::Follower, "follows a diver"),
    (ThingRole::BothColours, "both colours"),
    (ThingRole::Shy, "shy"),
    (ThingRole::Heavy, "heavy"),
    (ThingRole::GoesByLine, "takes fish by their order"),
    (ThingRole::Prize, "prize"),
    (ThingRole::Loose, "loose"),
    (ThingRole::Passage, "leads to another floor"),
    (ThingRole::Waypoint, "waypoint"),
];
const BINDINGS: &str = "
## Bindings

These are the defaults. Options changes them, as does `[bindings.play]` and the like in the config.
`W` is the key with that letter on it, and `KeyW` the key [in that position](config.md#bindings).
";

/// Print every thing's fields, every binding and every command, as Markdown
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shoalshift reference --mod fins > reference.md")]
pub struct Command;

impl Command {
    pub fn run(&self, context: &Context) -> Outcome {
        let sections = [things(context), bindings(&context.strings()), commands()];
        let text = OPENING.to_owned() + &sections.concat();
        let json = json!({ "text": text });
        Ok(Report::yes(text, json))
    }
}

fn table<const N: usize>(head: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let cell = |text: String| text.replace('|', "\\|").replace(['\r', '\n'], " ");
    let rows = rows.map(|row| format!("| {} |\n", row.map(cell).join(" | ")));
    match rows.collect::<String>() {
        rows if rows.is_empty() => rows,
        rows => format!("\n| {} |\n{}|\n{rows}", head.join(" | "), "|---".repeat(N)),
    }
}

fn code(text: impl ToString) -> String {
    match text.to_string() {
        text if text.contains('`') => format!("`` {text} ``"),
        text => format!("`{text}`"),
    }
}

fn things(context: &Context) -> String {
    let kinds = context.mods.setup().kinds;
    let row = |kind: Kind, field: &Field| {
        let default = match kinds.default_value(kind, &field.path) {
            Ok(Value::Nil) | Err(_) => String::new(),
            Ok(Value::Text(text)) => code(format!("{text:?}")),
            Ok(value) => code(value),
        };
        let note = match field.role {
            Role::Setting => "",
            _ => "*In play.* ",
        };
        let meaning = format!("{note}{}", field.doc).trim_end().to_owned();
        [code(&field.path), field.ty.to_string(), default, meaning]
    };
    let head = ["field", "type", "default", "meaning"];
    let listed = context.mods.content().all(ids::THING);
    let listed: Vec<_> = listed.filter_map(|item| kinds.kind(item.id())).collect();
    let Some(&first) = listed.first() else {
        return THINGS.into();
    };
    let is_shared = |field: &Field| listed.iter().all(|&k| kinds.fields(k).contains(field));
    let shared: Vec<_> = kinds
        .fields(first)
        .iter()
        .filter(|f| is_shared(f))
        .collect();
    // What differs from type to type has no one default.
    let common = shared.iter().map(|field| {
        let mut cells = row(first, field);
        if listed.iter().any(|&kind| row(kind, field) != cells) {
            cells[2] = "by type".into();
        }
        cells
    });
    let mut text = format!("{THINGS}\n### Every thing\n{}", table(head, common));
    for &kind in &listed {
        let own = kinds.fields(kind).iter().filter(|f| !shared.contains(f));
        let id = kinds.id(kind);
        text += &format!(
            "
### {}
{}",
            code(id),
            declaration(&kinds, id)
        );
        text += &match table(head, own.map(|field| row(kind, field))) {
            none if none.is_empty() => "
No fields of its own.
"
            .into(),
            rows => rows,
        };
    }
    text
}

/// What a kind declares, with its fields at their defaults, as one paragraph.
fn declaration(kinds: &Kinds, id: &str) -> String {
    let entry = Thing::new(id, Cell::default());
    let thing = ThingRef::of_entry(kinds, &entry);
    let footprint = match thing.span() {
        [1, 1] => None,
        [across, along] => Some(format!("footprint {across}×{along}")),
    };
    let worth = thing.is(ThingRole::Counted);
    let worth = worth.then(|| format!("counts as {}", thing.counts_as()));
    let roles = DECLARED.iter().filter(|(role, _)| thing.is(*role));
    let roles = roles.map(|(_, words)| words.to_string());
    let parts: Vec<_> = footprint.into_iter().chain(worth).chain(roles).collect();
    if parts.is_empty() {
        return String::new();
    }
    format!("\nDeclares: {}.\n", parts.join("; "))
}

fn bindings(strings: &Strings) -> String {
    let defaults = Bindings::new(&editor::SCOPES);
    let scope = |scope: Scope| {
        let rows = scope.actions().map(|action| {
            let [keys, pad] = [false, true].map(|for_pad| {
                let own = defaults.of(action).iter();
                let own = own.filter(|binding| binding.is_for_pad() == for_pad);
                own.map(code).collect::<Vec<_>>().join(" ")
            });
            let meaning = strings.get(&format!("actions.{}", action.name()));
            [code(action.name()), meaning.into(), keys, pad]
        });
        table(["action", "meaning", "keys and mouse", "pad"], rows)
    };
    BINDINGS.to_owned() + &editor::SCOPES.map(scope).concat()
}

fn commands() -> String {
    let mut root = Args::command();
    root.build();
    let arguments = |command: &clap::Command, global: bool| {
        let is_listed = |arg: &&Arg| arg.is_global_set() == global && arg.get_id() != "help";
        let rows = command.get_arguments().filter(is_listed).map(argument);
        table(["argument", "meaning"], rows)
    };
    let mut text = format!(
        "\n## Commands\n\n### With no command\n{}\n### For every command\n{}",
        arguments(&root, false),
        arguments(&root, true)
    );
    let is_listed = |each: &&clap::Command| !each.is_hide_set() && each.get_name() != "help";
    for command in root.get_subcommands().filter(is_listed) {
        let about = command.get_about().unwrap_or_default();
        let name = code(command.get_name());
        let rows = arguments(command, false);
        text += &format!("\n### {name}\n\n{about}.\n{rows}");
    }
    text
}

fn argument(arg: &Arg) -> [String; 2] {
    let mut meaning = arg.get_help().unwrap_or_default().to_string();
    if arg.get_action().takes_values() {
        let choices = arg.get_possible_values();
        let choices: Vec<_> = choices.iter().map(|each| code(each.get_name())).collect();
        if !choices.is_empty() {
            meaning += &format!(": {}", choices.join(", "));
        }
        for default in arg.get_default_values() {
            meaning += &format!(" [default: {}]", default.display());
        }
    }
    [code(arg), meaning]
}
