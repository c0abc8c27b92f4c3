//! State stays in the level, and `audit` finds the scripts that keep it elsewhere.

use rstest::rstest;
use rules::{Control, Run};

use super::*;

/// Uses every sort of state that a script can leave in a level.
const BUSY: &str = "return {
    on_init = function(level) level:set_periodic('beat', 7) end,
    beat = function(level)
        game.set('beats', (game.get('beats') or 0) + 1)
        level:set_colour(math.random(0, 5), 0, if math.random(2) == 1 then 'black' else 'white')
        level:add_button(`Roll {math.random(3)}`, 'beat')
        level:message(`{level:ticks()}`)
        local spark = level:create('test:spark', math.random() * 5, 1)
        spark:set_periodic('fade', math.random(60))
    end,
}";
const SPARK: &str = "return { fields = { life = 3 }, fade = function(self)
    self.life -= 1
    if self.life == 0 then self:remove('pool') end
end }";

fn busy() -> Project {
    Project::new(BUSY, &[("spark", SPARK)], "")
}

#[test]
fn rewind_gives_back_every_moment_of_a_scripted_floor() {
    let mut run = Run::new(busy().load().unwrap());
    let moment = |level: &Level| (level.hash(), level.terrain().grid().clone());
    let mut moments = vec![moment(run.level())];
    for _ in 0..400 {
        run.tick(Input::NONE.with(Control::Right));
        moments.push(moment(run.level()));
    }
    assert_eq!(run.level().fault(), None);
    for at in [399, 241, 240, 100, 0] {
        run.rewind_to(at);
        assert_eq!(moment(run.level()), moments[at]);
    }
}

#[test]
fn a_level_goes_on_alike_on_another_thread() {
    let mut level = busy().load().unwrap();
    run(&mut level, 50, Input::NONE);
    let mut copy = level.clone();
    std::thread::scope(|scope| _ = scope.spawn(|| run(&mut copy, 100, Input::NONE)));
    run(&mut level, 100, Input::NONE);
    assert_eq!(copy.hash(), level.hash());
}

fn audit(project: &Project) -> Option<String> {
    let (prepared, floor) = project.prepare();
    let setup = prepared.ready(&floor).unwrap();
    let problem = crate::Audit::default().play(&floor, &project.file("one.floor"), &setup);
    problem.map(|problem| project.says(&problem))
}

#[test]
fn constants_and_scratch_variables_pass_the_audit() {
    assert_eq!(audit(&busy()), None);
    let tidy = "local SPEEDS, sum = { 1, 2 }, 0
        return { on_flush = function() sum = SPEEDS[1] + SPEEDS[2] game.set('sum', sum) end }";
    assert_eq!(audit(&Project::new(tidy, &[], "")), None);
}

#[rstest]
#[case::local("local n = 0 return {", "n += 1 game.set('n', n)")]
#[case::global("return {", "n = (n or 0) + 1 game.set('n', n)")]
#[case::own_table("local M = { n = 0 } return {", "M.n += 1 game.set('n', M.n)")]
#[case::late(
    "local n = 0 return {",
    "n += 1 if n == 1500 then level:message('!') end"
)]
#[case::kept_from_init(
    "local exit return { on_init = function(level) exit = level:entity('exit') end,",
    "game.set('count', exit.count)"
)]
fn the_audit_names_the_function_that_hides_state(#[case] head: &str, #[case] body: &str) {
    let source = format!(
        "{head}\non_pre_update = function() level:entity('exit').count = 9 end,
         on_flush = function(level) {body} end }}"
    );
    let found = audit(&Project::new(&source, &[], "")).unwrap();
    assert!(
        found.starts_with("logic.luau:3: hidden state: `on_flush`"),
        "{found}"
    );
}

#[test]
fn the_audit_reports_an_error_that_play_runs_into() {
    let source = "return { on_flush = function(level)\nassert(level:ticks() < 90, 'late') end }";
    let found = audit(&Project::new(source, &[], ""));
    assert_eq!(found.unwrap(), "logic.luau:2: script error: late");
}

#[test]
fn a_rewind_through_busy_ticks_comes_to_the_same_moments() {
    let logic = "return { on_post_update = function()
        for _ = 1, if level:ticks() < 20 then 90000 else 9000 do end
        game.set('dice', math.random(1000))
    end }";
    let mut run = rules::Run::new(Project::new(logic, &[], "").load().unwrap());
    let mut hashes = Vec::new();
    for _ in 0..90 {
        hashes.push(run.level().hash());
        run.tick(Input::toward(1));
    }
    for moment in [80, 47, 19, 10, 1] {
        run.rewind_to(moment);
        assert_eq!(run.level().hash(), hashes[moment]);
    }
}
