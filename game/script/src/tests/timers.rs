//! Tweens and delayed calls.

use rstest::rstest;

use super::*;

const DOT: &str = "return { fields = { x = 0, n = { type = 'integer', max = 9 }, tween = 'mine' },
    done = function(self, word) note(word, level:ticks(), self.x, self.tween) end }";

fn project(body: &str) -> Project {
    let logic = format!(
        "return {{ said = function(_, word) note(word, level:ticks()) end,
        on_init = function() local dot = level:entity('dot') {body} end,
        on_post_update = function() local dot = level:entity('dot')
            if dot and level:ticks() == 30 then note(dot.x, dot.n) end end }}"
    );
    let placed = "{ type = 'test:dot', at = [3, 0], name = 'dot' },";
    Project::new(&noting(&logic), &[("dot", &noting(DOT))], placed)
}

#[rstest]
#[case("level:tween(dot, 'x', 8, 1, nil, 'done', 'at')", "4 0 at 60 8 mine")]
#[case("level:tween(dot, 'x', 8, 1, 'in') level:tween(dot, 'n', 5, 1)", "2 3")]
#[case(
    "level:tween(dot, 'x', 8, 1, nil, 'done', 'at') level:tween(dot, 'x', 2, 0)",
    "2 0"
)]
#[case(
    "level:tween(dot, 'x', 8, 1, nil, 'done', 'at') note(level:stop_tween(dot))",
    "true 0 0"
)]
#[case(
    "level:after(0.1, dot, 'done', 'a') level:after(0.1, level, 'said', 'b')",
    "a 6 0 mine b 6 0 0"
)]
#[case(
    "level:after(0.1, dot, 'done', 'a') level:tween(dot, 'x', 1, 1) dot:remove()",
    ""
)]
fn timers_run_their_course(#[case] body: &str, #[case] noted: &str) {
    let mut level = project(body).load().unwrap();
    run(&mut level, 90, Input::NONE);
    assert_eq!(notes(&level), noted);
    assert_eq!(level.world().state.timer_count(), 0);
}

#[test]
fn a_tween_goes_on_from_a_snapshot() {
    let start = project("level:tween(dot, 'x', 8, 1, 'out')")
        .load()
        .unwrap();
    let mut level = start.clone();
    run(&mut level, 10, Input::NONE);
    let mut bytes = Vec::new();
    level.save(&start, &mut bytes);
    let mut restored = start.clone();
    restored.restore(&start, &bytes);
    run(&mut restored, 30, Input::NONE);
    assert_eq!(notes(&restored), "6 0");
}

#[rstest]
#[case("level:tween(dot, 'n', 10, 1)", "`n` is a whole number from")]
#[case("level:tween(dot, 'name', 1, 1)", "what is tweened is a number")]
#[case("level:tween(dot, 'x', 1, 1, 'ease')", "unknown easing")]
#[case("level:after(1, dot, 'absent')", "there is no function `absent`")]
#[case("level:after(1, 'said')", "an entity or the level")]
#[case("while true do level:after(1, level, 'said') end", "at most 10000")]
fn a_mistake_is_refused_when_it_is_made(#[case] body: &str, #[case] cause: &str) {
    let said = project(body).failure();
    assert!(said.contains(cause), "{said}");
}
