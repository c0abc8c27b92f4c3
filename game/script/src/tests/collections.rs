//! Lists and records.

use rstest::rstest;

use super::*;

const BAG: &str = "return {
    fields = { items = { type = 'list' }, stats = { default = { health = 3, tags = { 'a' } } } },
    on_update = function(self)
        table.insert(self.items, level:ticks())
        self:call('hurt')
        table.insert(self.items, self.stats.health)
    end,
    hurt = function(self) self.stats.health -= 1 end,
}";
const PLACED: &str = "{ type = 'test:bag', at = [3, 0], name = 'bag' },";

fn field(level: &Level, path: &str) -> String {
    let bag = level.world().named("bag").unwrap();
    level.world().get_path(bag, path).unwrap().to_string()
}

#[test]
fn what_a_hook_does_to_a_table_is_kept_and_can_be_rewound() {
    let start = Project::new("return {}", &[("bag", BAG)], PLACED)
        .load()
        .unwrap();
    let mut level = start.clone();
    run(&mut level, 1, Input::NONE);
    let mut bytes = Vec::new();
    level.save(&start, &mut bytes);
    let key = level.key();
    run(&mut level, 1, Input::NONE);
    assert_eq!(field(&level, "items"), "{1, 2, 2, 1}");
    assert_eq!(field(&level, "stats"), r#"{health = 1, tags = {"a"}}"#);
    assert_ne!(level.key(), key);
    level.restore(&start, &bytes);
    assert_eq!(
        (field(&level, "items").as_str(), level.key()),
        ("{1, 2}", key)
    );
    assert_eq!(field(&start, "items"), "{}");
}

#[test]
fn storing_a_table_copies_it() {
    let logic = on_init(
        "local bag, own = level:entity('bag'), { 1 }
        local old = bag.items
        bag.items = own
        own[1], old[1] = 2, 3
        game.set('copy', bag.items)
        table.insert(game.get('copy'), { deep = true })",
    );
    let level = Project::new(&logic, &[("bag", BAG)], PLACED)
        .load()
        .unwrap();
    assert_eq!(field(&level, "items"), "{1}");
    assert_eq!(level.parameters()["copy"].to_string(), "{1, {deep = true}}");
}

#[test]
fn an_empty_table_still_declares_a_number() {
    let types = [("bag", "return { fields = { items = {} } }")];
    let level = Project::new("return {}", &types, PLACED).load().unwrap();
    assert_eq!(field(&level, "items"), "0");
}

#[rstest]
#[case("bag.items = { 1, nil, 3 }", "`items` is a list with no gaps")]
#[case("bag.items = { a = 1 }", "`items` is a list, but was given a record")]
#[case("bag.stats = { 1 }", "`stats` is a record, but was given a list")]
#[case("bag.stats[bag] = 1", "whose keys are all text")]
#[case("bag.items[1] = print", "was given a function")]
#[case("bag.items[1] = bag.items", "one within itself")]
#[case("bag.items = table.create(20000, 1)", "at most 16384 values")]
#[case("game.set('all', { { bag } })", "outlives the level")]
fn what_a_level_cannot_hold_is_named(#[case] line: &str, #[case] cause: &str) {
    let logic = on_init(&format!("local bag = level:entity('bag') {line}"));
    let said = Project::new(&logic, &[("bag", BAG)], PLACED).failure();
    assert!(
        said.starts_with("logic.luau:") && said.contains(cause),
        "{said}"
    );
}

#[test]
fn a_render_hook_cannot_change_one() {
    let logic = "return { on_render = function() level:entity('bag').stats.tags[1] = 0 end }";
    let said = Project::new(logic, &[("bag", BAG)], PLACED).failure();
    assert!(said.contains("readonly table"), "{said}");
}
