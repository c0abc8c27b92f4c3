//! Entity types written in Luau.

use engine::{FieldType, Role, Value};
use rstest::rstest;
use rules::{Control, Outcome};

use super::*;

const CRAB: &str = "return {
    fields = { tag = '', legs = { type = 'integer', default = 8, min = 0, max = 10, doc = 'Legs.' } },
    on_init = function(self) note(self.tag .. '.init') end,
    on_update = function(self) note(self.tag .. '.update') end,
    on_flush = function(self) note(self.tag .. '.flush') end,
    on_shutdown = function(self) note(self.tag .. '.shutdown') end,
    on_render = function(self, draw) draw:circle(0, 0, self.legs / 10) end,
    hear = function(self, ...) note(self.tag, ...) end,
}";
const KING: &str = "return {
    extends = 'test:crab',
    fields = { mood = { choices = { 'calm', 'cross' } }, age = { period = 4 } },
    defaults = { legs = 10 },
    on_init = function(self) note('crowned', self.legs, self.mood) end,
}";
const TWO: &str = "{ type = 'test:crab', at = [1, 0], tag = 'a', name = 'a' },
    { type = 'test:crab', at = [4, 0], tag = 'b', name = 'b' },";

/// With the notes of loading left out, and `first` run before the first updates.
fn crabs(first: &str) -> Level {
    let logic = format!(
        "return {{ on_init = function() game.set('notes', nil) end,
           on_pre_update = function(level) if level:ticks() == 1 then
             local a, b = level:entity('a'), level:entity('b')\n{first}\nend end }}"
    );
    let project = Project::new(&noting(&logic), &[("crab", &noting(CRAB))], TWO);
    project.load().unwrap()
}

#[rstest]
#[case("", "a.update b.update a.flush b.flush")]
#[case("a:set_update_order(3)", "b.update a.update b.flush a.flush")]
#[case("a.update_order = 3 b:leave('flushable')", "b.update a.update a.flush")]
#[case(
    "a.updateable = false note(a:is_in('updateable'))",
    "false b.update a.flush b.flush"
)]
#[case(
    "a:remove() b:remove() note(a:exists(), #level:entities('test:crab'))",
    "false 0"
)]
#[case("a:remove() b:call('hear', 1) b:remove()", "b 1")]
#[case(
    "a:remove() b:remove() level:create('test:crab', 0, 0, { tag = 'c' })",
    "c.init"
)]
fn hooks_follow_groups_and_update_order(#[case] first: &str, #[case] expected: &str) {
    let mut level = crabs(first);
    run(&mut level, 1, Input::NONE);
    assert_eq!(notes(&level), expected);
}

#[rstest]
#[case("drop", 0, 0)]
#[case("leave_node", 1, 0)]
#[case("pool", 0, 1)]
fn removal_unbinds_every_callback(#[case] mode: &str, #[case] drawn: usize, #[case] pooled: usize) {
    let mut level = crabs(&format!(
        "a:set_periodic('hear', 60) a:subscribe('bang', 'hear') a:add_button('Poke', 'hear')
         a:remove('{mode}') b:remove()"
    ));
    let before = level.world().statistics().subscriptions;
    run(&mut level, 3, Input::NONE);
    assert_eq!(notes(&level), "a.shutdown b.shutdown");
    let left = level.world().statistics();
    let sketch = level.sketch();
    assert_eq!((left.tasks, left.subscriptions), (0, before));
    assert_eq!(level.buttons().count(), 0);
    assert_eq!((sketch.shapes.len(), sketch.fault), (drawn, None));
    let pools = left.kinds.iter().map(|kind| kind.pooled);
    assert_eq!(pools.sum::<usize>(), pooled);
}

#[test]
fn an_area_event_reaches_the_subscribers_in_it() {
    let mut level = crabs(
        "a:subscribe('splash', 'hear') b:subscribe('splash', 'hear')
         a:set_position(3, 0.25)
         note(level:call_area_event('splash', area.sphere(2.5, 0, 1), 'wet'))
         a:remove() b:remove()",
    );
    run(&mut level, 1, Input::NONE);
    assert_eq!(notes(&level), "a wet 1");
}

#[test]
fn a_subtype_has_its_parents_fields_and_runs_after_it() {
    let types = [("king", &*noting(KING)), ("crab", &noting(CRAB))];
    let things = "{ type = 'test:king', at = [1, 0], tag = 'k' },";
    let level = Project::new("return {}", &types, things).load().unwrap();
    assert_eq!(notes(&level), "k.init crowned 10 calm");
    let kinds = level.world().registry();
    let fields = kinds.fields(kinds.kind("test:king").unwrap());
    let field = |path| fields.iter().find(|field| field.path == path).unwrap();
    assert_eq!(field("legs").ty, FieldType::Int(0..=10));
    assert_eq!(field("legs").doc, "Legs.");
    assert_eq!(field("age").role, Role::Cyclic(4));
}

#[test]
fn a_type_that_extends_a_built_in_one_keeps_its_rules() {
    let carp = "return { extends = 'base:fish', fields = { worth = 5 },
        on_init = function(self) self:subscribe('diver_enters', 'caught') end,
        caught = function(self) game.set('score', self.worth) end }";
    let things = "{ type = 'test:carp', at = [3, 1] },";
    let logic = on_init("level:entity('exit').count += 1");
    let mut level = Project::new(&logic, &[("carp", carp)], things)
        .load()
        .unwrap();
    run(&mut level, 120, Input::NONE.with(Control::Right));
    run(&mut level, 1, Input::NONE.with(Control::Enter));
    assert_eq!(level.outcome(), Outcome::Won);
    assert_eq!(level.parameters()["score"], Value::Int(5));
}
