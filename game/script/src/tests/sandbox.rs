//! What scripts cannot do. Each abuse ends in a named error, and the next level runs as ever.

use rstest::rstest;

use super::*;

#[rstest]
#[case::endless_loop("while true do end", "budget error")]
#[case::loop_in_pcall(
    "while true do pcall(function() while true do end end) end",
    "budget error"
)]
#[case::loop_in_handler("xpcall(error, function() while true do end end)", "budget error")]
#[case::loop_in_tostring(
    "error(setmetatable({}, { __tostring = function() while true do end end }))",
    "budget error"
)]
#[case::swallowed_errors("while true do pcall(error, 'x') end", "budget error")]
#[case::slow_steps(
    "local s = ('x'):rep(2e5) while true do local _ = s .. s end",
    "budget error"
)]
#[case::backtracking("string.match(('a'):rep(60), ('a*'):rep(30) .. 'b')", "budget error")]
#[case::quadratic_search("string.split(('a'):rep(8e6), ('a'):rep(4e6) .. 'b')", "budget error")]
#[case::empty_move("table.move({}, 1, 2e9, 2)", "budget error")]
#[case::huge_sort("table.sort(table.create(2e6, 1))", "budget error")]
#[case::slow_sort(
    "local s, t = ('x'):rep(4e6), {} local a, b = s .. 'a', s .. 'b'
     for n = 1, 1e5 do t[n] = if n % 2 == 0 then a else b end table.sort(t)",
    "budget error"
)]
#[case::deep_source(&"(".repeat(100_000), "syntax error")]
#[case::recursion("local function f() return 1 + f() end f()", "recursion error")]
#[case::recursion_in_pcall("local function f() pcall(f) end f()", "recursion error")]
#[case::string_bomb("local s = 'x' while true do s ..= s end", "memory error")]
#[case::table_bomb(
    "local t = {} while true do t[#t + 1] = table.create(1e4, 0) end",
    "memory error"
)]
#[case::bomb_in_pcall("pcall(string.rep, 'x', 5e8)", "memory error")]
#[case::self_call("level:call('on_init')", "event flood")]
#[case::event_echo(
    "level:subscribe('e', 'on_init') pcall(level.call_event, level, 'e')",
    "event flood"
)]
#[case::new_events("for n = 1, 1e9 do level:create_event(`e{n}`) end", "event flood")]
fn abuse_ends_in_a_named_error(#[case] body: &str, #[case] name: &str) {
    let failure = Project::new(&on_init(body), &[], "").failure();
    assert!(failure.starts_with("logic.luau:"), "{failure}");
    assert!(failure.contains(&format!(": {name}: ")), "{failure}");
    let next = Project::new(&noting(&on_init("note('fine')")), &[], "");
    assert_eq!(notes(&next.load().unwrap()), "fine");
}

#[test]
fn an_endless_loop_is_blamed_on_its_own_line() {
    let project = Project::new("local n = 0\n\nwhile true do n += 1 end", &[], "");
    assert!(project.failure().starts_with("logic.luau:3: budget error"));
}

#[rstest]
#[case::in_one_call("on_init = function() while true do level:create('base:entity', 0, 0) end end")]
#[case::each_begets_two(
    "on_update = function() for _ = 1, 2 do level:create('test:weed', 0, 0) end end"
)]
#[case::from_its_own_init("on_init = function() level:create('test:weed', 0, 0) end")]
fn a_flood_of_entities_is_stopped(#[case] hook: &str) {
    let weed = format!("return {{ {hook} }}");
    let things = "{ type = 'test:weed', at = [1, 0] },";
    let failure = Project::new("return {}", &[("weed", &weed)], things).failure();
    let is_named = failure.contains(" flood: ") || failure.contains("budget error: ");
    assert!(
        failure.starts_with("weed.luau:1: ") && is_named,
        "{failure}"
    );
}

#[test]
fn there_is_no_way_to_files_processes_or_new_code() {
    let body = "for _, name in { 'io', 'os', 'debug', 'package', 'load', 'loadstring',
        'loadfile', 'dofile', 'getfenv', 'setfenv', 'coroutine', 'collectgarbage', 'gcinfo' } do
            assert(_G[name] == nil, name)
        end
        assert(string.dump == nil and not pcall(require, '/etc/passwd'))
        for _, shared in { string, math, level, game, area, getmetatable('') } do
            assert(not pcall(rawset, shared, 'mine', 1))
        end
        assert(not pcall(setmetatable, _G, nil) and type(getmetatable(level:diver())) == 'string')
        note('shut')";
    let level = Project::new(&noting(&on_init(body)), &[], "")
        .load()
        .unwrap();
    assert_eq!(notes(&level), "shut");
}

#[test]
fn bytecode_is_refused() {
    let bytecode = mlua::chunk::Compiler::new().compile("return {}").unwrap();
    let project = Project::new(&String::from_utf8_lossy(&bytecode), &[], "");
    assert!(project.failure().contains("syntax error"));
}

#[test]
fn one_scripts_globals_are_not_anothers() {
    let types = [("loud", "secret = 1 return {}")];
    let project = Project::new(&noting(&on_init("note(secret == nil)")), &types, "");
    assert_eq!(notes(&project.load().unwrap()), "true");
}

#[test]
fn the_budget_is_for_one_tick() {
    let busy = "return { on_post_update = function() for _ = 1, 2e5 do end end }";
    run(
        &mut Project::new(busy, &[], "").load().unwrap(),
        30,
        Input::NONE,
    );
}
