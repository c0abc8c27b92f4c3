//! The system script, which lives from start-up to shutdown and works through game parameters.
//!
//! It belongs to no level and has a machine of its own, so it may keep state in Lua variables.

use engine::draw::{Sketch, Space};
use engine::{Problem, Random};
use glam::Vec2;
use mlua::IntoLuaMulti;
use rules::Parameters;
use store::Location;

use crate::context::{Context, DrawTarget};
use crate::script::{Purpose, RENDER, Script};
use crate::vm::Vm;

/// After an error it is of no more use: start another.
pub struct SystemScript {
    vm: Vm,
    script: Script,
    random: Random,
}

impl SystemScript {
    /// Checks the script and calls its `on_init`.
    pub fn start(location: &Location, parameters: &mut Parameters) -> Result<Self, Vec<Problem>> {
        let vm = Vm::new();
        let mut problems = Vec::new();
        let script = Script::open(&vm, location, Purpose::System, &mut problems);
        let script = script.map_err(|problem| vec![problem])?;
        if !problems.is_empty() {
            return Err(problems);
        }
        let random = Random::default();
        let mut system = Self { vm, script, random };
        let begun = system.run("on_init", parameters, ());
        begun.map(|()| system).map_err(|problem| vec![problem])
    }

    /// Once a frame, with the seconds since the last.
    pub fn update(&mut self, parameters: &mut Parameters, seconds: f32) -> Result<(), Problem> {
        self.run("on_update", parameters, seconds)
    }

    /// What it draws over every screen.
    pub fn render(&self, parameters: &Parameters) -> Sketch {
        let mut pen = DrawTarget {
            sketch: Sketch::default(),
            space: Space::Screen(Vec2::ZERO),
            layer: 0,
            owner: None,
            assets: self.script.own.assets.clone(),
        };
        let vm = &self.vm;
        let context = Context::SystemRender(parameters, &mut pen);
        let drawn = self.script.run(vm, RENDER, context, &vm.draw, &mut 0);
        pen.sketch.fault = drawn.err();
        pen.sketch
    }

    pub fn shut_down(mut self, parameters: &mut Parameters) -> Result<(), Problem> {
        self.run("on_shutdown", parameters, ())
    }

    fn run(
        &mut self,
        hook: &str,
        parameters: &mut Parameters,
        arguments: impl IntoLuaMulti,
    ) -> Result<(), Problem> {
        let context = Context::System(parameters, &mut self.random);
        self.script.run(&self.vm, hook, context, arguments, &mut 0)
    }
}
