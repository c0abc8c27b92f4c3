use engine::{CellRect, Fixed};
use proptest::prelude::*;
use rstest::rstest;

use super::*;
use crate::Colour;

const ONE: &str = r##"# The idea: one fish.
format = 1
name = 'One Fish'   # working title
author = "Ada"
grid = """
......
######
"""
things = [
  # Where it begins.
  { type = "base:start", at = [0, 0] },
  { type = "base:fish", at = [2,0] }, # the only one
  { type = "base:gate", at = [5, 0], count = 1, transform = { position = { x = 1.5 } } },
]

# The lift.
[[animations]]
thing = "lift"
path = "transform.position.y"
repeat = "ping_pong"
keys = [{ time = 0, value = 1 }, { time = 1.5, value = 4, easing = "in_out" }]

[minimap]
regions = [{ name = "Hall", at = [0, 0], size = [4, 2], colour = "#2FC4B2", hidden = true }]
"##;

fn one() -> Floor {
    Floor::parse(ONE).unwrap()
}

fn without_origins(mut floor: Floor) -> Floor {
    floor.things.iter_mut().for_each(|each| each.origin = None);
    floor
        .animations
        .iter_mut()
        .for_each(|each| each.origin = None);
    floor
}

#[test]
fn a_floor_reads_with_nested_fields_as_paths() {
    let floor = one();
    assert_eq!((floor.grid.width(), floor.grid.height()), (6, 2));
    assert_eq!(floor.grid.get(Cell::new(0, 1)), Colour::Black);
    let gate = &floor.things[2];
    let x = Value::Number(Fixed::ratio(3, 2));
    assert_eq!(gate.get("transform.position.x"), Some(&x));
    assert_eq!(gate.origin, Some(Origin { entry: 2, line: 13 }));
    assert_eq!(floor.animations[0].keys[1].easing, Easing::InOut);
    assert_eq!(floor.minimap.regions[0].colour, Some([0x2f, 0xc4, 0xb2]));
    assert_eq!(floor.source.warnings()[0].line, Some(4));
}

#[rstest]
#[case::crlf(ONE.replace('\n', "\r\n"))]
#[case::byte_order_mark(format!("\u{feff}{ONE}"))]
#[case::trailing_spaces(ONE.replace('\n', "  \n"))]
#[case::blank_lines(ONE.replace("......\n######", "\n  ......\n  ######\n"))]
fn a_floor_as_people_save_it_reads_alike_and_saves_unchanged(#[case] text: String) {
    let floor = Floor::parse(&text).unwrap();
    assert_eq!(floor.to_text().unwrap(), text);
    assert_eq!(without_origins(floor), without_origins(one()));
}

#[rstest]
#[case("######", "#####", 7, "grid row 1 has 5 cells, but row 0 has 6")]
#[case("######", "##o###", 7, "row 1, column 2 holds 'o'")]
#[case("format = 1", "format = 2", 2, "newer version")]
#[case("[2,0]", "[6,0]", 12, "outside the grid")]
#[case("[2,0]", "[2]", 12, "`at` must be [column, row]")]
#[case("type = \"base:fish\", ", "", 12, "`type` is missing")]
#[case("count = 1", "count = 1e9", 13, "within ±100000")]
#[case("'One Fish'", "One Fish", 3, "must be quoted")]
#[case("time = 1.5", "time = -1", 21, "0 or more")]
#[case("ping_pong", "bounce", 20, "one of \"once\"")]
fn a_mistake_is_named_with_its_line(
    #[case] right: &str,
    #[case] wrong: &str,
    #[case] line: usize,
    #[case] cause: &str,
) {
    let problem = Floor::parse(&ONE.replace(right, wrong)).unwrap_err();
    assert!(problem.cause.contains(cause), "{problem}");
    assert_eq!(problem.line, Some(line));
}

#[rstest]
#[case::wide(format!("grid = '{}'", ".".repeat(1025)), "1024×1024")]
#[case::tall(format!("grid = '''{}'''", ".\n".repeat(1025)), "1024×1024")]
#[case::heavy(format!("x = [{}]", "{},".repeat(500_000)), "2,000,000 keys")]
#[case::crowded(format!("things = [{}]", "{type=1},".repeat(100_001)), "100,000 things")]
fn a_floor_past_a_limit_is_refused(#[case] text: String, #[case] limit: &str) {
    assert!(Floor::parse(&text).unwrap_err().cause.contains(limit));
}

#[rstest]
#[case::rename(|f: &mut Floor| f.name = "Two".into(), "'One Fish'", "\"Two\"")]
#[case::paint(|f: &mut Floor| f.grid.set(Cell::new(0, 1), Colour::Stone), "######", "X#####")]
#[case::shift(|f: &mut Floor| f.things[1].at.x = 1, "[2,0]", "[1,0]")]
#[case::count(|f: &mut Floor| f.things[2].set("count", Value::Int(2)), "count = 1", "count = 2")]
#[case::new_field(
    |f: &mut Floor| f.things[0].set("a.b", Value::Bool(true)),
    "at = [0, 0] }", "at = [0, 0], a.b = true }")]
#[case::drop_field(
    |f: &mut Floor| f.things[2].fields.truncate(1),
    ", transform = { position = { x = 1.5 } }", "")]
#[case::drop_with_its_comment(
    |f: &mut Floor| drop(f.things.remove(1)),
    "  { type = \"base:fish\", at = [2,0] }, # the only one\n", "")]
#[case::drop_under_a_comment(
    |f: &mut Floor| drop(f.things.remove(0)),
    "  { type = \"base:start\", at = [0, 0] },\n", "")]
#[case::add(
    |f: &mut Floor| f.things.insert(2, Thing::new("fins:eel", Cell::new(1, 1))),
    "one\n", "one\n  { type = \"fins:eel\", at = [1, 1] },\n")]
#[case::key(|f: &mut Floor| f.animations[0].keys[0].value = Fixed::HALF, "value = 1 ", "value = 0.5 ")]
fn an_edit_changes_only_its_own_text(
    #[case] edit: fn(&mut Floor),
    #[case] before: &str,
    #[case] after: &str,
    #[values("\n", "\r\n")] line_end: &str,
) {
    let mut floor = Floor::parse(&ONE.replace('\n', line_end)).unwrap();
    edit(&mut floor);
    let expected = ONE.replace(before, after).replace('\n', line_end);
    assert_eq!(floor.to_text().unwrap(), expected);
}

#[test]
fn a_new_floor_is_written_as_an_author_would() {
    let floor = Floor {
        name: "New".into(),
        grid: Grid::from_fn(2, 2, |cell| Colour::ALL[cell.y as usize]),
        things: vec![Thing::new("base:start", Cell::new(0, 0))],
        ..Floor::default()
    };
    let expected = "format = 1\nname = \"New\"\ngrid = \"\"\"\n..\n##\n\"\"\"\nthings = [\n  \
                    { type = \"base:start\", at = [0, 0] },\n]\n";
    assert_eq!(floor.to_text().unwrap(), expected);
}

fn apply(floor: &mut Floor, (edit, place, text): (u8, usize, String)) {
    let count = floor.things.len();
    match edit {
        0 => floor
            .things
            .insert(place.min(count), Thing::new(&text, Cell::new(1, 1))),
        1 if count > 0 => drop(floor.things.remove(place % count)),
        2 if count > 0 => floor.things.swap(0, place % count),
        3 if count > 0 => floor.things[place % count].set("name", Value::text(&text)),
        4 if count > 0 => floor.things.push(floor.things[place % count].clone()),
        5 => floor.animations.insert(0, one().animations.remove(0)),
        6 => floor.animations.clear(),
        7 => floor.minimap.regions.push(Region {
            name: text,
            cells: CellRect::default(),
            ..Region::default()
        }),
        8 => floor.minimap = Minimap::default(),
        9 => floor.features.push(text.into()),
        _ => floor.name = text,
    }
}

const OTHER_LAYOUTS: [&str; 3] = [
    "grid = '''\n..\n..'''\n[[things]] # a\ntype = 'a'\nat = [0, 0]\n[things.b]\nc = 1\n[[things]]\ntype = 'b'\nat = [1, 0]",
    "grid = \"..\\n..\"\nthings = [ # all\n # a\n {type='a',at=[0,0]}, {type='b',at=[1,0]} # b\n , {type='c',at=[1,0]}]",
    "grid = \"..\\n..\"\nthings = [\n# none yet\n]\nfeatures = 'a'\nminimap.labels = []",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(600)
    })]

    #[test]
    fn whatever_the_layout_and_edits_the_text_reads_back_as_the_floor(
        layout in 0..4usize,
        edits in prop::collection::vec((0..11u8, 0..5usize, "[a\"'\\\\\n\r#=é ]{0,6}"), 0..8),
    ) {
        let mut floor = Floor::parse(OTHER_LAYOUTS.get(layout).unwrap_or(&ONE)).unwrap();
        edits.into_iter().for_each(|edit| apply(&mut floor, edit));
        let text = floor.to_text().unwrap();
        let sorted = |mut floor: Floor| {
            floor.things.iter_mut().for_each(|thing| thing.fields.sort_by(|a, b| a.0.cmp(&b.0)));
            without_origins(floor)
        };
        prop_assert_eq!(Floor::parse(&text).map(sorted), Ok(sorted(floor)), "{}", text);
    }
}
