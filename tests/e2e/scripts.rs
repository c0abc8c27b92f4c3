//! Scripts through the commands: replay, check, solve, the system script and mods.

use crate::sandbox::{ONE_FLOOR, Sandbox};

const WIN: &str = "120 right\n10\n1 enter\n";

fn scripted(logic: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("one.floor", format!("{ONE_FLOOR}script = 'one.luau'\n"));
    sandbox.write("one.luau", logic).write("one.inputs", WIN);
    sandbox
}

#[test]
fn replay_reports_the_parameters_that_the_system_script_and_the_logic_set() {
    let sandbox = scripted(
        "return { on_init = function(level) level:set_periodic('beat', 10, 0, game.get('step')) end,
          beat = function(_, step) game.set('beats', (game.get('beats') or 0) + step) end }",
    );
    sandbox.write("home/config.toml", "system_script = 'system.luau'");
    let system = "return { on_init = function() game.set('step', 2) end }";
    sandbox.write("home/system.luau", system);
    let ran = sandbox.run("replay one.floor one.inputs --json").exits(0);
    assert_eq!(ran.json()["parameters"]["beats"], 42);
}

#[test]
fn an_endless_loop_is_bad_input_to_replay_and_a_problem_to_check() {
    let sandbox = scripted("return { on_flush = function()\nwhile true do end end }");
    for (command, code) in [("replay one.floor one.inputs", 2), ("check one.floor", 1)] {
        let ran = sandbox.run(command).exits(code);
        ran.says("one.luau:2: budget error");
    }
}

#[test]
fn check_finds_hidden_state() {
    let logic = "local n = 0\nreturn { on_flush = function() n += 1 game.set('n', n) end }";
    let ran = scripted(logic).run("check one.floor").exits(1);
    ran.says("one.luau:2: hidden state: `on_flush`");
}

#[test]
fn check_finds_a_sound_that_does_not_exist() {
    let logic = "return { on_init = function(level) level:sound('base:jmup') end }";
    let ran = scripted(logic).run("check one.floor").exits(1);
    ran.says("unknown sound `base:jmup`; did you mean `base:jump`?");
}

#[test]
fn the_solver_plays_by_a_scripts_rules() {
    let sandbox = scripted(
        "return { on_init = function(level) level:entity('exit').count = 2 level:add_button('More', 'more') end,
          more = function(level) level:create('base:fish', 1, 0) level:remove_button('More') end }",
    );
    sandbox.run("solve one.floor --out way.inputs").exits(0);
    assert!(sandbox.read("way.inputs").contains("button:1"));
    sandbox.run("replay one.floor way.inputs").exits(0);
}

#[test]
fn a_mods_type_has_the_fields_and_hooks_of_its_script() {
    let sandbox =
        scripted("return { on_init = function(level) level:create('gems:carp', 3, 0) end }");
    let content = "[[content]]\nid = 'carp'\nparent = 'base:fish'\nscript = 'carp.luau'";
    let carp = "return { fields = { worth = 7 }, on_init = function(self) game.set('worth', self.worth) end }";
    sandbox
        .write(
            "gems/mod.toml",
            "format = 1\nname = 'gems'\nversion = '1.0.0'",
        )
        .write("gems/content/things.toml", content)
        .write("gems/carp.luau", carp);
    let ran = sandbox.run("replay one.floor one.inputs --mod gems --json");
    assert_eq!(ran.json()["shoal"], 2);
    assert_eq!(ran.json()["parameters"]["worth"], 7);
}

#[test]
fn the_executable_prints_its_type_definitions() {
    let ran = Sandbox::new().run("definitions").exits(0);
    ran.says("declare level: Level");
}
