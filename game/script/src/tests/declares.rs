//! What a type's `declares` makes of it.

use engine::{Cell, CellRect, Value};
use rstest::rstest;
use rules::{Colour, Control, Role, ThingRef};

use super::*;

const RIGHT: Input = Input::NONE.with(Control::Right);

/// A wall that gives way to exactly its number of fish, and powers a channel meanwhile.
const WEIR: &str = "return {
    fields = {
        count = { type = 'integer', default = 1, min = -9, max = 99 },
        height = { type = 'integer', default = 2, min = 1, max = 4 },
        counted = { type = 'integer', role = 'bookkeeping' },
        open = { default = false, role = 'bookkeeping' },
    },
    declares = {
        footprint = { width = 1, height = 'height' },
        counts = { reach = 1.5, count = 'count', counted = 'counted', open = 'open' },
        blocks = { unless = 'open' },
        powers = { channel = 7, when = 'open' },
    },
}";

fn load(types: &[(&str, &str)], things: &str) -> Level {
    Project::new("return {}", types, things).load().unwrap()
}

fn weir(fields: &str) -> Level {
    let thing = format!("{{ type = 'test:weir', at = [4, 0], name = 'weir', {fields} }},");
    load(&[("weir", WEIR)], &thing)
}

fn column(level: &Level) -> i32 {
    level.diver(0).unwrap().cell.x
}

#[rstest]
#[case(1, 5, true)]
#[case(2, 3, false)]
fn it_counts_blocks_and_powers_with_no_function_of_its_own(
    #[case] count: i32,
    #[case] reached: i32,
    #[case] is_open: bool,
) {
    let mut level = weir(&format!("count = {count}"));
    assert_eq!(level.terrain().colour(Cell::new(4, 1)), Colour::Stone);
    assert!(!level.world().state.is_powered(7));
    run(&mut level, 120, RIGHT);
    assert_eq!(column(&level), reached);
    assert_eq!(level.world().state.is_powered(7), is_open);
    assert_eq!(level.blocks().is_empty(), is_open);
    let mut counters = level.things(Role::Counter);
    let weir = counters.find(|it| !it.is(Role::Goal)).unwrap();
    assert_eq!(weir.counter().unwrap().counted, 1);
}

#[rstest]
#[case("", [1, 2])]
#[case("height = 3", [1, 3])]
#[case("facing = 'east'", [2, 1])]
fn its_footprint_is_the_same_in_the_document_and_in_play(
    #[case] fields: &str,
    #[case] size: [i32; 2],
) {
    let thing = format!("{{ type = 'test:weir', at = [4, 0], {fields} }},");
    let (prepared, floor) = Project::new("return {}", &[("weir", WEIR)], &thing).prepare();
    let cells = CellRect::sized(Cell::new(4, 0), size[0], size[1]);
    let entry = ThingRef::of_entry(&prepared.setup.kinds, &floor.things[3]);
    assert_eq!(entry.filled_cells(), Some(cells));
    assert_eq!(prepared.load(&floor).unwrap().blocks()[0].cells, cells);
}

#[test]
fn the_terrain_follows_a_block_that_changes_goes_and_is_restored() {
    let mut level = weir("count = 5");
    let start = level.clone();
    let mut saved = Vec::new();
    level.save(&start, &mut saved);
    let weir = level.world().named("weir").unwrap();
    let colours = |level: &Level| [0, 1].map(|y| level.terrain().colour(Cell::new(4, y)));
    let world = level.world_mut();
    world.set_path(weir, "height", &Value::Int(1)).unwrap();
    run(&mut level, 1, Input::NONE);
    assert_eq!(colours(&level), [Colour::Stone, Colour::White]);
    level.world_mut().remove(weir, engine::Removal::Drop);
    run(&mut level, 1, Input::NONE);
    assert_eq!(colours(&level), [Colour::White; 2]);
    level.restore(&start, &saved);
    assert_eq!(colours(&level), [Colour::Stone; 2]);
}

#[rstest]
#[case("extends = 'base:fish',", 5, 6)]
#[case("extends = 'base:fish',", -3, -2)]
#[case("", 4, 5)]
fn a_gate_sums_what_things_count_as(#[case] parent: &str, #[case] worth: i32, #[case] sum: i32) {
    let source = format!("return {{ {parent} declares = {{ counts_as = {worth} }} }}");
    let mut level = load(&[("big", &source)], "{ type = 'test:big', at = [4, 1] },");
    run(&mut level, 120, RIGHT);
    assert_eq!(level.gate().unwrap().2.counted, sum);
}

#[test]
fn a_fish_of_both_colours_stays_in_the_shoal_through_a_shift() {
    let source = "return { extends = 'base:fish', declares = { roles = { 'both_colours' } } }";
    let mut level = load(&[("sole", source)], "{ type = 'test:sole', at = [1, 1] },");
    run(&mut level, 120, RIGHT);
    assert_eq!(level.diver(0).unwrap().shoal, 2);
    run(&mut level, 30, Input::NONE.with(Control::Shift));
    let diver = level.diver(0).unwrap();
    assert_eq!((diver.open, diver.shoal), (Colour::Black, 1));
    let mut fish = level.things(Role::Follower);
    let sole = fish.find(|fish| fish.leader().is_some()).unwrap();
    assert_eq!(sole.cell(), diver.cell);
}

#[test]
fn it_acts_on_the_events_that_it_names_and_so_does_its_subtype() {
    let chime = noting(
        "return { declares = { acts_on = { diver_enters = 'ring' } },
          ring = function(self) note(self:type()) end }",
    );
    let types = [
        ("chime", &*chime),
        ("gong", "return { extends = 'test:chime' }"),
    ];
    let things = "{ type = 'test:chime', at = [1, 1] }, { type = 'test:gong', at = [3, 1] },";
    let mut level = load(&types, things);
    run(&mut level, 120, RIGHT);
    assert_eq!(notes(&level), "test:chime test:gong");
}

#[rstest]
#[case("declares = function() end")]
#[case("declares = 'war'")]
#[case("declares = { 'war', peace = true }")]
#[case("fields = { declares = 1, counts_as = 5, footprint = 2, blocks = true, powers = 1 }")]
#[case("counts_as = 5, footprint = { width = 2, height = 2 }, blocks = {}, roles = { 'x' }")]
#[case("counts = function() end, acts_on = function() end, power = function() error() end")]
fn a_script_that_uses_these_names_for_itself_keeps_its_meaning(#[case] own: &str) {
    let source = format!("return {{ extends = 'base:fish', {own} }}");
    let mut level = load(&[("own", &source)], "{ type = 'test:own', at = [4, 1] },");
    run(&mut level, 120, RIGHT);
    assert_eq!(level.gate().unwrap().2.counted, 2);
    assert_eq!((column(&level), level.blocks().len()), (5, 0));
}

#[rstest]
#[case("footprnt = {}", "unknown key `footprnt`; did you mean `footprint`")]
#[case("footprint = 2", "`footprint` is a table")]
#[case("footprint = { width = 17, height = 1 }", "from 1 to 16")]
#[case("footprint = { width = 1.5, height = 1 }", "a whole number")]
#[case("footprint = { width = 'n', height = 1 }", "but the field `n` is")]
#[case("blocks = { when = 'onn' }", "no field `onn`; the nearest is `on`")]
#[case("blocks = { when = 'n' }", "true or false")]
#[case("blocks = { when = 'on', unless = 'on' }", "not both")]
#[case("blocks = { colour = 'blak' }", "did you mean `black`")]
#[case(
    "counts = { reach = 1, count = 1, counted = 'on' }",
    "an integer field"
)]
#[case("counts_as = 10", "from -9 to 9")]
#[case("powers = { chanel = 1 }", "did you mean `channel`")]
#[case("acts_on = { diver_enter = 'f' }", "did you mean `diver_enters`")]
#[case("acts_on = { channel_3_on = 'f' }", "there is no function `f`")]
#[case("roles = { 'lose' }", "did you mean `loose`")]
fn a_mistake_is_named_with_its_line(#[case] part: &str, #[case] cause: &str) {
    let source = format!("return {{ fields = {{ n = 1, on = true }},\ndeclares = {{\n{part} }} }}");
    let failure = Project::new("return {}", &[("bad", &source)], "").failure();
    assert!(failure.starts_with("bad.luau:3"), "{failure}");
    assert!(failure.contains(cause), "{failure}");
}
