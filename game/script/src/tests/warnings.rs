//! What is likely a mistake though it runs, and what only looks like one.

use rstest::rstest;

use super::*;
use crate::{Audit, ScriptedChannels};

fn logic(body: &str) -> String {
    format!("return {{ hear = print, on_init = function(level)\n{body}\nend }}")
}

fn warnings(project: &Project) -> Vec<String> {
    let (prepared, floor) = project.prepare();
    let setup = prepared.ready(&floor).unwrap();
    let mut audit = Audit::default();
    assert_eq!(audit.play(&floor, &project.file("one.floor"), &setup), None);
    audit.warnings().iter().map(|it| project.says(it)).collect()
}

#[rstest]
#[case("level:subscribe('diver_dyes', 'hear')", "diver_dies")]
#[case("level:subscribe('channel7_on', 'hear')", "channel_7_on")]
#[case("level:subscribe('channel_3', 'hear')", "channel_3_on")]
#[case(
    "for _, e in { 'use', 'recat' } do level:subscribe(e, 'hear') end",
    "react"
)]
#[case(
    "if level:ticks() > 9 then level:subscribe('sens', 'hear') end",
    "sense"
)]
#[case(
    "level:subscribe('bom', 'hear') level:create_event('boom') level:call_event('boom')",
    "boom"
)]
#[case(
    "level:subscribe('uze', 'hear') pcall(level.call_event, level, 'other')",
    "use"
)]
fn an_event_that_nothing_calls_gets_the_nearest_name(#[case] body: &str, #[case] nearest: &str) {
    let warnings = warnings(&Project::new(&logic(body), &[], ""));
    let is_it = |only: &String| {
        only.starts_with("logic.luau:2: nothing calls the event `")
            && only.ends_with(&format!("did you mean `{nearest}`?"))
    };
    assert!(
        matches!(&warnings[..], [only] if is_it(only)),
        "{warnings:?}"
    );
}

#[rstest]
#[case("level:subscribe('use', 'hear') level:subscribe('channel_12_off', 'hear')")]
#[case(
    "local E = 'won' level:subscribe(E, 'hear') if level:ticks() > 9 then level:call_event(E) end"
)]
#[case(
    "level:subscribe('wave_2', 'hear') level:subscribe('wave_1', 'hear') level:call_event(`wave_{level:ticks() + 1}`)"
)]
#[case(
    "level:subscribe('up', 'hear') if level:ticks() > 9 then level:call_event(if game.get('a') then 'up' else 'down') end"
)]
#[case("level:subscribe('rung', 'hear')")]
#[case("-- level:subscribe('old', 'hear')")]
#[case("for _ in { [level:diver()] = 1, [level:entity('exit')] = 2, a = {} } do end")]
fn sound_scripts_get_no_warning(#[case] body: &str) {
    let bell =
        "return { ring = function() level:call_area_event('rung', area.sphere(0, 0, 1)) end }";
    let project = Project::new(&logic(body), &[("bell", bell)], "");
    assert_eq!(warnings(&project), [""; 0]);
}

#[rstest]
#[case("for _ in { [{}] = 1, [{}] = 2 } do end")]
#[case("for _ in pairs({ [print] = 1, a = 2 }) do end")]
fn a_loop_whose_order_rests_on_addresses_is_named(#[case] body: &str) {
    let warnings = warnings(&Project::new(&logic(body), &[], ""));
    let is_it = |only: &String| only.starts_with("logic.luau:2: this loop's order differs");
    assert!(
        matches!(&warnings[..], [only] if is_it(only)),
        "{warnings:?}"
    );
}

#[rstest]
#[case("level:subscribe('channel_1_on', 'hear')", [true, false, false])]
#[case("level:subscribe(`channel_{level:ticks()}_off`, 'hear')", [true, true, false])]
#[case("level:subscribe('channel_' .. level:ticks() .. '_on', 'hear')", [true, true, false])]
#[case("level:is_powered(2) level:power(1)", [false, true, true])]
#[case("level:power(2) -- channel_1_on", [false, false, false])]
fn the_channels_that_a_script_uses_are_known(#[case] body: &str, #[case] expected: [bool; 3]) {
    let (prepared, floor) = Project::new(&logic(body), &[], "").prepare();
    let channels = ScriptedChannels::of(&floor, &prepared.setup);
    let found = [channels.hears(1), channels.hears(2), channels.powers(1)];
    assert_eq!(found, expected);
}
