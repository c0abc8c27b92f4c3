//! What level logic can do.

use engine::Value;
use engine::draw::{Figure, Paint, Space};
use rstest::rstest;
use rules::{Control, Outcome, Parameters};

use super::*;
use crate::SystemScript;

fn level(logic: &str) -> Level {
    Project::new(&noting(logic), &[], "").load().unwrap()
}

#[test]
fn the_manuals_first_example_runs() {
    let mut level = level(
        r#"return {
  on_init = function(level) level:set_periodic("beat", 10, 0, 2) end,
  beat = function(level, step) game.set("beats", (game.get("beats") or 0) + step) end,
  on_post_update = function(level) game.set("x", level:entity("exit"):get("transform.position.x")) end,
}"#,
    );
    run(&mut level, 120, Input::NONE);
    assert_eq!(level.parameters()["beats"], Value::Int(40));
    assert_eq!(level.parameters()["x"], Value::Int(5));
}

#[rstest]
#[case("level:entity('exit').count, level:entity('nobody') == nil", "1 true")]
#[case("level:entity_at_index(2) == level:entity('exit')", "true")]
#[case("level:entities_in_cell(2, 1)[1]:type()", "base:fish")]
#[case("#level:entities(), #level:entities('base:entity', false)", "4 0")]
#[case(
    "#level:entities_in(area.box(6, 2, 2, 0)), #level:entities_in(area.sphere(3, 1, 1))",
    "2 1"
)]
#[case("#level:entities_in(area.frustum(0, 1, 'east', 1, 9, 0.5))", "2")]
#[case(
    "level:diver():is_a('base:entity'), #level:divers(), level:diver():cell()",
    "true 1 0 1"
)]
#[case(
    "level:colour(0, 2), level:colour(-1, 0), level:size()",
    "black stone 6 3"
)]
#[case("level:is_solid(0, 2), level:is_solid(0, 2, 'black')", "true false")]
#[case("level:cast(0, 1, 'east')", "2 entity 1")]
#[case("level:cast(0, 0, 'east')", "5")]
#[case(
    "level:entity('exit'):fields()[2].max, level:entity('exit'):fields()[2].type",
    "16 integer"
)]
#[case(
    "level:create_event('e'), level:create_event('e'), level:call_event('e')",
    "true false 0"
)]
#[case("math.random(3, 3), level:random(1), level:random() < 1", "3 1 true")]
#[case(
    "select(2, pcall(level.entity, level, 5))",
    "type error: `name` of entity is text, but was given a whole number"
)]
fn a_query_answers(#[case] query: &str, #[case] answer: &str) {
    assert_eq!(notes(&level(&on_init(&format!("note({query})")))), answer);
}

#[rstest]
#[case(
    "level:entity('exit'):get('cuont')",
    "value error: base:gate has no field `cuont`; the nearest is `count`"
)]
#[case(
    "level:entity('exit').count = 'two'",
    "type error: `count` is a whole number, but was given text"
)]
#[case(
    "level:entity('exit').count = {}",
    "type error: `count` is a whole number, but was given a table"
)]
#[case(
    "level:create('base:fsh', 0, 0)",
    "value error: unknown type `base:fsh`; the nearest is `base:fish`"
)]
#[case(
    "level:set_periodic('nothing', 1)",
    "value error: there is no function `nothing`"
)]
#[case(
    "level:set_periodic('on_init', 61)",
    "value error: `frequency` of set_periodic is 1 to 60, not 61"
)]
#[case(
    "level:call('on_init', 1, 2, 3, 4, 5)",
    "value error: at most 4 arguments can be bound, not 5"
)]
#[case(
    "level.entity('exit')",
    "script error: call it with a colon, as in `thing:entity()`"
)]
#[case(
    "level:load('tow')",
    "value error: unknown floor `tow`; did you mean `two.floor`?"
)]
#[case(
    "game.set('x', 0 / 0)",
    "value error: `x` is whole, or from -100000 to 100000, not `NaN`"
)]
#[case(
    "level:entity('exit'):positon()",
    "value error: base:gate has no field `positon`; the nearest is `position`"
)]
#[case("error('gave up')", "script error: gave up")]
#[case(
    "local x = nil + 1",
    "script error: attempt to perform arithmetic (add) on nil and number"
)]
fn a_mistake_is_named_with_its_file_and_line(#[case] statement: &str, #[case] says: &str) {
    let failure = Project::new(&on_init(statement), &[], "").failure();
    assert_eq!(failure, format!("logic.luau:2: {says}"));
}

#[test]
fn hooks_run_in_order_and_the_games_logic_before_the_floors() {
    let hooks = ["init", "pre_update", "post_update", "flush", "shutdown"];
    let hooks = hooks.map(|hook| format!("on_{hook} = function() note('{hook}') end"));
    let project = Project::new(
        &noting(&format!("return {{ {} }}", hooks.join(","))),
        &[],
        "",
    );
    project.write("all.luau", &noting(&on_init("note(game.get('first'))")));
    let game = "format = 1\nscript = 'all.luau'\nfloors = ['one.floor']\nparameters.first = 7";
    project.write("my.game", game);
    let mut level = project.load().unwrap();
    run(&mut level, 1, Input::NONE);
    level.shut_down();
    assert_eq!(
        notes(&level),
        "7 init pre_update post_update flush shutdown"
    );
}

#[test]
fn events_carry_bound_values_and_then_their_own() {
    let level = level(
        "return { hear = function(_, ...) note(...) end, on_init = function(level)
            level:subscribe('bell', 'hear', 'a', 1.5)
            level:call_event('bell', true)
            level:disable_event('bell')
            note(level:call_event('bell'), level:is_event_enabled('bell'))
            level:enable_event('bell')
            note(level:unsubscribe('bell', 'hear'), level:call_event('bell'))
            level:delete_event('bell')
            note(level:event_exists('bell'))
        end }",
    );
    assert_eq!(notes(&level), "a 1.5 true 0 false true 0 false");
}

#[test]
fn input_tells_a_press_from_a_hold() {
    let mut level = level(
        "return { on_pre_update = function(level) note(level:pressed('jump'), level:held('jump')) end }",
    );
    run(&mut level, 2, Input::NONE.with(Control::Jump));
    assert_eq!(notes(&level), "true true false true");
}

#[test]
fn a_button_calls_back_once_for_each_press_and_can_load_a_level() {
    let mut level = level(
        "return {
            on_init = function(level)
                level:add_button('Ring', 'ring', 'dong')
                level:add_button('Leave', 'leave')
            end,
            ring = function(level, word) note(word) level:message(word, 1) level:sound('base:bell') end,
            leave = function(level) level:load('two') end,
        }",
    );
    let press = |button| {
        let mut input = Input::NONE;
        input.button = button;
        input
    };
    run(&mut level, 1, press(1));
    assert!(level.cues().iter().any(|cue| cue.name == "base:bell"));
    run(&mut level, 60, press(1));
    assert_eq!((notes(&level), level.message()), ("dong", Some("dong")));
    run(&mut level, 1, press(2));
    assert_eq!((level.message(), level.outcome()), (None, Outcome::Won));
    assert_eq!(level.exit(), Some(rules::Exit::Floor(1)));
    level.shut_down();
    assert_eq!(level.buttons().count(), 0);
}

#[test]
fn a_diver_falls_through_a_cell_that_is_painted_and_can_be_revived() {
    let mut level = level(
        "return { on_init = function(level)
            level:set_colour(3, 2, 'white')
            level:subscribe('diver_dies', 'revive')
            level:kill(level:diver())
        end,
        revive = function(level, diver) level:move_diver(diver, 3, 0) end }",
    );
    run(&mut level, 60, Input::NONE);
    assert_eq!(level.outcome(), Outcome::Playing);
    assert_eq!(level.diver(0).unwrap().cell, engine::Cell::new(3, 2));
}

#[test]
fn the_render_hook_draws_and_cannot_change_the_level() {
    let level = level(
        "return { on_render = function(level, draw)
            draw:circle(1, 2, 0.5, 'gold', { outline = 0.1 })
            draw:on_screen('bottom_right')
            draw:text(level:ticks(), 0, 0, 20)
            game.set('drawn', true)
        end }",
    );
    let sketch = level.sketch();
    let [ring, words] = &sketch.shapes[..] else {
        panic!("{sketch:?}");
    };
    assert_eq!((ring.space, ring.outline), (Space::World, Some(0.1)));
    assert_eq!(words.space, Space::Screen(glam::Vec2::ONE));
    assert_eq!(words.paint, Paint::Contrast);
    assert!(matches!(&words.figure, Figure::Text { text, .. } if text == "0"));
    let fault = sketch.fault.unwrap();
    assert_eq!(
        fault.cause,
        "script error: on_render cannot change anything"
    );
    assert_eq!(fault.line, Some(5));
}

#[test]
fn the_system_script_keeps_its_variables_and_works_through_parameters() {
    let project = Project::new("return {}", &[], "");
    let source = "local frames = 0
        return {
            on_init = function() game.set('lives', game.get('lives') + 1) end,
            on_update = function(seconds) frames += 1 game.set('frames', frames) end,
            on_render = function(draw) draw:text(game.get('frames'), 0, 0, 12) end,
            on_shutdown = function() game.set('lives', nil) end,
        }";
    let mut parameters = Parameters::from([("lives".into(), Value::Int(2))]);
    let mut system =
        SystemScript::start(&project.write("system.luau", source), &mut parameters).unwrap();
    assert_eq!(parameters["lives"], Value::Int(3));
    (0..2).for_each(|_| system.update(&mut parameters, 0.1).unwrap());
    assert_eq!(system.render(&parameters).shapes.len(), 1);
    system.shut_down(&mut parameters).unwrap();
    assert_eq!(parameters, [("frames".into(), Value::Int(2))].into());
}

#[test]
fn the_definition_file_has_exactly_the_functions_of_the_api() {
    for (name, mut functions) in crate::api::names() {
        let opens = |line: &&str| line.contains(&format!("type {name} "));
        let lines = crate::DEFINITIONS.lines().skip_while(|line| !opens(line));
        let body = lines
            .skip(1)
            .take_while(|line| !["end", "}"].contains(line));
        let words = body.map(|line| line.trim().trim_start_matches("function "));
        let names = words.filter_map(|line| line.split(['(', ':']).next());
        let mut declared: Vec<_> = names
            .filter(|it| it.starts_with(char::is_alphabetic))
            .collect();
        declared.sort_unstable();
        functions.sort_unstable();
        assert_eq!(declared, functions, "{name}");
    }
}
