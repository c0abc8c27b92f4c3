//! A sandboxed Luau machine, with the scripts that it has loaded.
//!
//! Each thread has one for its levels. It holds nothing that a level needs, so it can be thrown
//! away at any moment between calls, as it is after every error.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, Weak};

use engine::{Problem, Text};
use mlua::chunk::ChunkMode;
use mlua::{Function, IntoLuaMulti, Lua, LuaOptions, StdLib, Table, VmState};
use rustc_hash::FxHashMap;

use crate::budget::{Budget, MOST_BYTES, STEPS_PER_CALL, open_calls};
use crate::code::{self, Outline};
use crate::context::{CONTEXT, Context};
use crate::fault::{self, CHUNK};
use crate::loans::Loans;
use crate::own_files::{Links, OwnFiles};
use crate::{api, library, watch};

thread_local! {
    static CURRENT: RefCell<Option<Rc<Vm>>> = const { RefCell::new(None) };
}

/// One script as one machine has it.
pub(crate) struct Instance {
    /// Keeps the text's address from being used again, and tells when the script has gone.
    source: Weak<str>,
    pub outline: Arc<Outline>,
    pub table: Table,
    pub functions: FxHashMap<Text, Function>,
}

pub(crate) struct Vm {
    lua: Lua,
    budget: Rc<Budget>,
    loans: Rc<Loans>,
    pub level: Table,
    pub draw: Table,
    /// Is first given a file's modules, by their paths.
    require: Function,
    /// By the address of the script's text.
    instances: RefCell<FxHashMap<usize, Rc<Instance>>>,
    /// How many calls into scripts are in progress.
    depth: Cell<usize>,
}

impl Vm {
    pub fn new() -> Self {
        Self::build().expect("the sandbox is set up before any limit applies")
    }

    /// This thread's machine.
    pub fn current() -> Rc<Self> {
        CURRENT.with_borrow_mut(|vm| {
            vm.take_if(|vm| vm.depth.get() == 0 && vm.budget.is_halted());
            vm.get_or_insert_with(|| Rc::new(Self::new())).clone()
        })
    }

    /// Makes this thread begin again with a new machine, as any other thread would.
    pub fn forget_current() {
        CURRENT.set(None);
    }

    fn build() -> mlua::Result<Self> {
        let libraries = StdLib::TABLE
            | StdLib::STRING
            | StdLib::UTF8
            | StdLib::BIT
            | StdLib::MATH
            | StdLib::BUFFER
            | StdLib::VECTOR;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        let budget = Rc::new(Budget::default());
        let loans = Rc::new(Loans::default());
        let tables = api::install(&lua, &budget, &loans)?;
        library::install(&lua, &budget)?;
        lua.sandbox(true)?;
        lua.globals().set_readonly(true);

        lua.set_memory_limit(MOST_BYTES)?;
        let meter = budget.clone();
        lua.set_interrupt(move |lua| meter.charge(lua, 1).map(|()| VmState::Continue));
        let require = lua.create_function(|_, (linked, path): (Table, String)| {
            let module: Option<mlua::Value> = linked.raw_get(path.as_str())?;
            module.ok_or_else(|| {
                mlua::Error::runtime(format!(
                    "value error: there is no module `{path}` that returns a value; \
                     write its whole path in quotes, as in \"./name\""
                ))
            })
        })?;
        Ok(Self {
            lua,
            require,
            budget,
            loans,
            level: tables.level,
            draw: tables.draw,
            instances: RefCell::default(),
            depth: Cell::new(0),
        })
    }

    /// Runs the file if this machine has not yet. That costs the tick in progress nothing, since
    /// on another thread it would have been done already.
    pub fn instance(&self, source: &Arc<str>, own: &OwnFiles) -> Result<Rc<Instance>, Problem> {
        let address = Arc::as_ptr(source).addr();
        if let Some(instance) = self.instances.borrow().get(&address) {
            return Ok(instance.clone());
        }
        let compiled = code::compile(source, watch::is_on())?;
        let spent = self.budget.set_aside();
        let mut modules = Vec::new();
        for module in &own.modules {
            let placed = |problem: Problem| problem.in_file(&module.location);
            let code = code::compile(&module.source, false).map_err(placed)?;
            modules.push(self.run_file(&module.name, &code.bytecode, &module.links, &modules)?);
        }
        let loaded = self.run_file(CHUNK, &compiled.bytecode, &own.links, &modules)?;
        self.budget.take_up(spent);
        let mlua::Value::Table(table) = loaded else {
            let cause = "script error: a script must end by returning a table of its hooks";
            return Err(Problem::new(cause).on_line(source.lines().count().max(1)));
        };
        let functions = table.pairs::<String, mlua::Value>().flatten();
        let functions = functions.filter_map(|(name, value)| {
            let function = value.as_function()?.clone();
            Some((name.into(), function))
        });
        let instance = Rc::new(Instance {
            source: Arc::downgrade(source),
            outline: compiled.outline.into(),
            functions: functions.collect(),
            table,
        });
        let mut instances = self.instances.borrow_mut();
        instances.retain(|_, instance| instance.source.strong_count() > 0);
        instances.insert(address, instance.clone());
        Ok(instance)
    }

    /// `modules` are the values of the files that have run before it.
    fn run_file(
        &self,
        name: &str,
        bytecode: &[u8],
        links: &Links,
        modules: &[mlua::Value],
    ) -> Result<mlua::Value, Problem> {
        let run = || {
            let globals = self.globals(links, modules)?;
            self.function(name, bytecode, globals)?.call(())
        };
        self.outcome(CONTEXT.set(Context::File, run))
    }

    /// Text that belongs to no file, as a function.
    pub fn load(&self, source: &str) -> Result<Function, Problem> {
        let code = code::compile(source, false)?.bytecode;
        let globals = self.globals(&Links::new(), &[]);
        self.outcome(globals.and_then(|globals| self.function(CHUNK, &code, globals)))
    }

    fn function(&self, name: &str, bytecode: &[u8], globals: Table) -> mlua::Result<Function> {
        let chunk = self.lua.load(bytecode).set_name(format!("={name}"));
        let chunk = chunk.set_mode(ChunkMode::Binary);
        chunk.set_environment(globals).into_function()
    }

    /// Each file has globals of its own, over the frozen ones.
    fn globals(&self, links: &Links, modules: &[mlua::Value]) -> mlua::Result<Table> {
        let globals = self.lua.create_table()?;
        let shared = self.lua.create_table()?;
        shared.set("__index", self.lua.globals())?;
        shared.set("__metatable", false)?;
        globals.set_metatable(Some(shared))?;
        globals.set("_G", &globals)?;
        let linked = links
            .iter()
            .map(|(path, at)| (path.as_str(), &modules[*at]));
        let require = self.require.bind(self.lua.create_table_from(linked)?)?;
        globals.set("require", require)?;
        globals.set_safeenv(true);
        Ok(globals)
    }

    /// Calls a script's function. `steps` is what the tick or the frame has spent, before and after.
    pub fn call(
        &self,
        function: &Function,
        context: Context,
        arguments: impl IntoLuaMulti,
        steps: &mut u64,
    ) -> Result<(), Problem> {
        if self.depth.replace(self.depth.get() + 1) == 0 {
            self.budget.resume(*steps);
        }
        let result = self.budget.charge(&self.lua, STEPS_PER_CALL);
        let run = || function.call(arguments).and_then(|()| self.settle_loans());
        let result = result.and_then(|()| CONTEXT.set(context, run));
        self.depth.set(self.depth.get() - 1);
        *steps = self.budget.steps();
        let result = self.outcome(result);
        result.map_err(|problem| problem.on_line(function.info().line_defined))
    }

    fn settle_loans(&self) -> mlua::Result<()> {
        if self.depth.get() > 1 || self.loans.is_empty() {
            return Ok(());
        }
        let steps = CONTEXT.with(|mut context| self.loans.settle(&mut context));
        let steps = steps.map_err(|mistake| mlua::Error::runtime(mistake.0))?;
        self.budget.charge(&self.lua, steps)
    }

    /// Any error halts the machine, so that the calls around this one end too. Each of those adds
    /// its own part of the traceback, since only it knows its files.
    fn outcome<T>(&self, result: mlua::Result<T>) -> Result<T, Problem> {
        result.map_err(|error| {
            let raised = fault::problem(&error);
            let problem = self.budget.halted_by().unwrap_or_else(|| raised.clone());
            let mut problem = problem.on_line(raised.line);
            // Luau gives none for an error of the budget's, which has noted its own.
            if !raised.traceback.is_empty() {
                problem.traceback = raised.traceback;
            }
            let outer = open_calls(&self.lua).count();
            let own = problem.traceback.len().saturating_sub(outer);
            problem.traceback.truncate(own);
            self.budget.halt(&self.lua, problem.clone());
            problem
        })
    }
}
