//! One Luau file, checked and ready to be run on any thread.

use std::any::Any;
use std::sync::Arc;

use engine::draw::{Sketch, Space};
use engine::{Clip, Handle, Hook, Logic, Problem, Text, Value};
use mlua::IntoLuaMulti;
use rules::{Kinds, Level, LevelState, Play};
use rustc_hash::FxHashSet;
use store::Location;

use crate::api::{EngineValue, entity_value};
use crate::code::Outline;
use crate::context::{Context, DrawTarget};
use crate::machine::MachineRunner;
use crate::own_files::{OwnFiles, read_source};
use crate::vm::{Instance, Vm};
use crate::{audit, fault, watch};

/// A name this few edits from a hook's is taken to be a slip. Two would catch `on_hit`.
const SLIP: usize = 1;

pub(crate) const RENDER: &str = "on_render";

/// What a script is for, which decides its hooks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Level,
    Type,
    System,
}

impl Purpose {
    const ALL: [Self; 3] = [Self::Level, Self::Type, Self::System];

    pub fn hooks(self) -> &'static [&'static str] {
        match self {
            Self::Level => &[
                "on_init",
                "on_pre_update",
                "on_post_update",
                "on_flush",
                RENDER,
                "on_shutdown",
            ],
            Self::Type => &["on_init", "on_update", "on_flush", RENDER, "on_shutdown"],
            Self::System => &["on_init", "on_update", RENDER, "on_shutdown"],
        }
    }

    fn name(self) -> &'static str {
        ["level logic", "an entity type", "the system script"][self as usize]
    }
}

fn hook_name(hook: Hook) -> &'static str {
    match hook {
        Hook::Init => "on_init",
        Hook::PreUpdate => "on_pre_update",
        Hook::Update => "on_update",
        Hook::PostUpdate => "on_post_update",
        Hook::Flush => "on_flush",
        Hook::Shutdown => "on_shutdown",
    }
}

pub(crate) struct Script {
    pub location: Location,
    pub source: Arc<str>,
    pub own: OwnFiles,
    pub outline: Arc<Outline>,
    functions: FxHashSet<Text>,
    pub machine: Option<MachineRunner>,
}

impl Script {
    /// Reads and compiles the file, runs its own statements, and checks its hooks. Problems that
    /// leave it able to run go into `problems`.
    pub fn open(
        vm: &Vm,
        location: &Location,
        purpose: Purpose,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let source = read_source(location)?;
        let own = OwnFiles::of(location, &source)?;
        let instance = vm.instance(&source, &own);
        let instance = instance.map_err(|problem| fault::placed(problem, location, &own))?;
        let script = Self {
            location: location.clone(),
            source,
            own,
            outline: instance.outline.clone(),
            functions: instance.functions.keys().cloned().collect(),
            machine: None,
        };
        let mut found: Vec<_> = script.check_hooks(&instance, purpose).collect();
        found.sort_by_key(|problem| problem.line);
        problems.extend(found);
        Ok(script)
    }

    /// Its own file, its machine's, and those that it names.
    pub fn files(&self) -> impl Iterator<Item = &Location> {
        let machine = self.machine.as_ref().map(|machine| &machine.file);
        std::iter::once(&self.location)
            .chain(machine)
            .chain(self.own.locations())
    }

    /// Its own text and its modules', each with its file.
    pub fn sources(&self) -> impl Iterator<Item = (&Location, &str)> {
        let modules = self.own.modules.iter();
        let modules = modules.map(|module| (&module.location, &*module.source));
        std::iter::once((&self.location, &*self.source)).chain(modules)
    }

    fn check_hooks(&self, instance: &Instance, purpose: Purpose) -> impl Iterator<Item = Problem> {
        let hooks = purpose.hooks();
        let owner = purpose.name();
        let entries = instance.table.pairs::<String, mlua::Value>().flatten();
        entries.filter_map(move |(key, value)| {
            let is_like = |hook: &&str| strsim::osa_distance(hook, &key) <= SLIP;
            let like_a_hook = || Purpose::ALL.iter().any(|p| p.hooks().iter().any(is_like));
            let cause = if hooks.contains(&key.as_str()) {
                let given = Some(value.type_name()).filter(|_| !value.is_function())?;
                format!("type error: `{key}` is a function, but was given a {given}")
            } else if key.len() < 20 && like_a_hook() {
                let hooks = hooks.join(", ");
                format!("value error: {owner} has no hook `{key}`; its hooks are {hooks}")
            } else if purpose != Purpose::Type && ["fields", "extends", "machine"].contains(&&*key)
            {
                format!("value error: {owner} has no `{key}`; only an entity type does")
            } else {
                return None;
            };
            Some(self.blame(&[&key], cause))
        })
    }

    /// Places a problem at the line that sets the last of `keys`, each being sought from the line
    /// of the one before. A table does not know where it was written, so this goes by the text.
    pub fn blame(&self, keys: &[&str], cause: impl std::fmt::Display) -> Problem {
        let lines: Vec<_> = self.source.lines().collect();
        let line = keys.iter().fold(0, |from, key| {
            let found = lines[from..].iter().position(|line| sets(line, key));
            from + found.unwrap_or(0)
        });
        let problem = Problem::new(cause).in_file(&self.location);
        problem.on_line(line + 1)
    }

    /// Calls one of its functions. `steps` is what the tick or frame has spent, before and after.
    pub fn run(
        &self,
        vm: &Vm,
        name: &str,
        context: Context,
        arguments: impl IntoLuaMulti,
        steps: &mut u64,
    ) -> Result<(), Problem> {
        let result = watch::in_script(&self.location, || {
            let instance = vm.instance(&self.source, &self.own)?;
            let function = instance.functions.get(name);
            function.map_or(Ok(()), |it| vm.call(it, context, arguments, steps))
        });
        result.map_err(|problem| fault::placed(problem, &self.location, &self.own))
    }

    /// The line on which one of its functions begins.
    pub fn line_of(&self, function: &str) -> Option<usize> {
        let instance = Vm::current().instance(&self.source, &self.own).ok()?;
        instance.functions.get(function)?.info().line_defined
    }
}

/// Those of `logic` that are Luau.
pub(crate) fn scripts_among<'a>(
    logic: impl Iterator<Item = &'a Arc<dyn Logic<LevelState>>>,
) -> impl Iterator<Item = &'a Script> {
    logic.filter_map(|logic| (&**logic as &dyn Any).downcast_ref())
}

pub(crate) fn scripts_of_types(kinds: &Kinds) -> impl Iterator<Item = &Script> {
    scripts_among(kinds.kinds().filter_map(|kind| kinds.logic(kind).last()))
}

/// The level's logic, and the script of every type that it could have.
pub(crate) fn scripts_of(level: &Level) -> impl Iterator<Item = &Script> {
    let world = level.world();
    scripts_among(world.logic().iter()).chain(scripts_of_types(world.registry()))
}

/// The sound files that its scripts could play.
pub fn clips(level: &Level) -> impl Iterator<Item = &Clip> {
    scripts_of(level).flat_map(|script| script.own.clips())
}

/// Whether the line gives `key` a value, as `key =`, `["key"] =` or `function M.key(`.
fn sets(line: &str, key: &str) -> bool {
    let code = line.split("--").next().unwrap_or_default();
    let in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    code.match_indices(key).any(|(at, _)| {
        let after = code[at + key.len()..].trim_start_matches(['"', '\'', ']', ' ', '\t']);
        let declares = after.starts_with('(') && code[..at].contains("function ");
        !code[..at].ends_with(in_word) && (after.starts_with('=') || declares)
    })
}

/// The first argument of every function: its entity, or the level.
fn receiver(vm: &Vm, me: Option<Handle>) -> mlua::Value {
    me.map_or_else(|| mlua::Value::Table(vm.level.clone()), entity_value)
}

impl Logic<LevelState> for Script {
    fn hook(&self, play: &mut Play, me: Option<Handle>, hook: Hook) {
        if self.defines(hook_name(hook)) {
            self.call(play, me, hook_name(hook), &[]);
        }
        if let (Some(machine), Some(me)) = (&self.machine, me) {
            machine.hook(play, me, hook);
        }
    }

    fn render(&self, play: &Play, me: Option<Handle>, sketch: &mut Sketch) {
        if sketch.fault.is_some() || !self.defines(RENDER) {
            return;
        }
        let vm = Vm::current();
        let mut steps = sketch.steps;
        let mut pen = DrawTarget {
            sketch: std::mem::take(sketch),
            space: me.map_or(Space::World, Space::Entity),
            layer: 0,
            owner: me,
            assets: self.own.assets.clone(),
        };
        let arguments = (receiver(&vm, me), &vm.draw);
        let context = Context::Render(play, &mut pen);
        let fault = self.run(&vm, RENDER, context, arguments, &mut steps).err();
        *sketch = Sketch {
            fault,
            steps,
            ..pen.sketch
        };
    }

    fn defines(&self, function: &str) -> bool {
        self.functions.contains(function)
    }

    fn call(&self, play: &mut Play, me: Option<Handle>, function: &str, arguments: &[Value]) {
        if play.fault().is_some() {
            return;
        }
        let vm = Vm::current();
        let mut steps = play.steps();
        let receiver = receiver(&vm, me);
        let context = Context::Hook(play, &self.own.assets);
        let result = if arguments.is_empty() {
            self.run(&vm, function, context, receiver, &mut steps)
        } else {
            let rest: mlua::Variadic<_> = arguments.iter().cloned().map(EngineValue).collect();
            self.run(&vm, function, context, (receiver, rest), &mut steps)
        };
        play.set_steps(steps);
        if let Err(problem) = result {
            play.fail(problem);
        }
        audit::witness(self, function, play);
    }
}
