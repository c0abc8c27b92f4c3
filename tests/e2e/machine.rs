//! The `machine` command, and a diver's machine beside a floor.

use std::fs;

use crate::sandbox::{Sandbox, repository};

#[test]
fn machine_prints_the_code_that_the_diver_ships_with() {
    let sandbox = Sandbox::new();
    let read = |path| fs::read_to_string(repository(path)).unwrap();
    sandbox.write("a.machine", read("assets/machines/diver.machine"));
    let ran = sandbox.run("machine a.machine").exits(0);
    assert_eq!(ran.stdout, read("game/rules/src/diver/states.rs"));
    assert_eq!(ran.stderr, "");
}

#[test]
fn machine_warns_of_what_never_happens_and_refuses_what_is_wrong() {
    let sandbox = Sandbox::new();
    sandbox.write("a.machine", "states = [{ name = 'a' },\n{ name = 'b' }]");
    let ran = sandbox.run("machine a.machine").exits(0);
    ran.says("a.machine:2: the state `b` is unreachable");
    sandbox.write("b.machine", "states = [{ name = 'a' }]\nstart = 'b'");
    let ran = sandbox.run("machine b.machine").exits(2);
    ran.says("b.machine:2: unknown state `b`");
}

#[test]
fn machine_never_writes_over_a_machine() {
    let sandbox = Sandbox::new();
    let text = "states = [{ name = 'a' }]";
    sandbox.write("a.machine", text);
    sandbox.run("machine a.machine --out a.machine").exits(2);
    assert_eq!(sandbox.read("a.machine"), text);
}
