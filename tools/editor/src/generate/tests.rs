use engine::{Cell, CellRect, Direction, Fixed, Value};
use rstest::rstest;
use rules::{Animation, Colour};

use super::*;
use crate::draft::{Placed, ThingId};
use crate::history::{History, Timeline};
use crate::testing::{WRITTEN, entry, grid, history_of, saved};
use crate::{Draft, Palette, Phrase};

fn put(history: &mut History<Draft>, name: &str, x: i32, y: i32) -> Result<(), Phrase> {
    history.perform(|draft| place(draft, &Palette::default(), &entry(name), &[Cell::new(x, y)]))
}

fn all<'a>(history: &'a History<Draft>, kind: &str) -> Vec<&'a Placed> {
    history.document().things().of_kind(&format!("base:{kind}"))
}

fn id(history: &History<Draft>, kind: &str) -> ThingId {
    all(history, kind)[0].id
}

fn area(x: i32, y: i32, width: i32, height: i32) -> CellRect {
    CellRect::sized(Cell::new(x, y), width, height)
}

#[rstest]
#[case("black", 0, 4)]
#[case("fish", 1, 2)]
#[case("gate", 7, 2)]
#[case("big_crate", 2, 1)]
fn placing_what_is_already_there_is_no_step(#[case] name: &str, #[case] x: i32, #[case] y: i32) {
    let mut history = history_of(WRITTEN);
    put(&mut history, name, x, y).unwrap();
    assert_eq!(history.position(), 0);
    assert!(!history.is_unsaved());
}

#[rstest]
#[case("big_crate", 3, 0)]
#[case("crate", 2, 1)]
#[case("black", 3, 2)]
#[case("white", 3, 1)]
fn a_block_removes_whole_the_block_that_it_overlaps(
    #[case] name: &str,
    #[case] x: i32,
    #[case] y: i32,
) {
    let mut history = history_of(WRITTEN);
    let old = id(&history, "crate");
    put(&mut history, name, x, y).unwrap();
    let draft = history.document();
    assert!(draft.things().get(old).is_none());
    assert!(
        draft
            .model()
            .blocks()
            .all(|block| !block.cells.contains(Cell::new(2, 2)))
    );
    assert_eq!(draft.grid().get(Cell::new(2, 2)), Colour::White);
}

#[rstest]
#[case("fish", 2, 3, "editor.refused.stone")]
#[case("big_crate", 7, 0, "editor.refused.edge")]
#[case("big_crate", 1, 2, "editor.refused.stone")]
fn a_thing_that_cannot_go_somewhere_says_why(
    #[case] name: &str,
    #[case] x: i32,
    #[case] y: i32,
    #[case] reason: &str,
) {
    let mut history = history_of(WRITTEN);
    assert_eq!(put(&mut history, name, x, y).unwrap_err().key, reason);
    assert_eq!(saved(&history), WRITTEN);
}

#[test]
fn placing_a_second_gate_moves_the_first_with_its_fields() {
    let mut history = history_of(WRITTEN);
    put(&mut history, "gate", 7, 0).unwrap();
    assert_eq!(saved(&history), WRITTEN.replace("[7, 2]", "[7, 0]"));
}

#[test]
fn a_limit_above_one_refuses_the_thing_too_many() {
    let mut history = history_of(WRITTEN);
    let mut fish = entry("fish");
    fish.most = Some(2);
    let row = shapes::line(Cell::new(0, 0), Cell::new(5, 0));
    let mut sow = || history.perform(|draft| place(draft, &Palette::default(), &fish, &row));
    assert_eq!(sow(), Ok(()));
    assert_eq!(sow().unwrap_err().key, "editor.refused.most");
    assert_eq!(all(&history, "fish").len(), 2);
}

#[test]
fn a_thing_replaces_its_own_layer_and_shares_a_cell_with_others() {
    let mut history = history_of(WRITTEN);
    put(&mut history, "fish", 4, 2).unwrap();
    put(&mut history, "spikes", 4, 2).unwrap();
    let here = history.document().things().at(Cell::new(4, 2));
    let kinds: Vec<_> = here.map(|placed| placed.thing.kind.as_str()).collect();
    assert_eq!(kinds, ["base:fish", "base:spikes"]);
}

#[rstest]
#[case(0, Direction::East)]
#[case(4, Direction::West)]
fn a_turned_cursor_turns_a_thing_from_upright(#[case] y: i32, #[case] facing: Direction) {
    let mut history = history_of(WRITTEN);
    history.look(|view| view.facing = Direction::East);
    put(&mut history, "spikes", 0, y).unwrap();
    let spikes = &all(&history, "spikes")[0].thing;
    assert_eq!(history.document().facing_of(spikes), facing);
}

#[test]
fn growing_continues_the_edge_and_moves_things_with_their_cells() {
    let mut history = history_of(WRITTEN);
    history
        .perform(|draft| move_edge(draft, Direction::West, 2))
        .unwrap();
    assert_eq!(all(&history, "start")[0].thing.at, Cell::new(2, 2));
    assert!(saved(&history).contains("\n####XX####\n"));
}

#[rstest]
fn undo_across_a_resize_gives_back_what_was_cropped(
    #[values(Direction::North, Direction::East, Direction::South, Direction::West)] edge: Direction,
) {
    let mut history = history_of(WRITTEN);
    history.perform(|draft| move_edge(draft, edge, -3)).unwrap();
    put(&mut history, "stone", 0, 0).unwrap();
    history.perform(|draft| move_edge(draft, edge, 5)).unwrap();
    history.jump_to(0);
    assert_eq!(saved(&history), WRITTEN);
}

#[rstest]
#[case("32x18", Some((32, 18)))]
#[case(" 4 × 1024 ", Some((4, 1024)))]
#[case("0x3", None)]
#[case("1025x3", None)]
#[case("12", None)]
#[case("-3x2.5", None)]
fn a_typed_size_is_taken_or_refused(#[case] typed: &str, #[case] size: Option<(i32, i32)>) {
    let mut history = history_of(WRITTEN);
    let outcome = history.perform(|draft| resize_to(draft, typed));
    let grid = history.document().grid();
    assert_eq!(outcome.ok().map(|()| (grid.width(), grid.height())), size);
}

#[test]
fn an_edge_that_cuts_a_block_removes_it_whole() {
    let mut history = history_of(WRITTEN);
    history
        .perform(|draft| move_edge(draft, Direction::North, -2))
        .unwrap();
    assert!(all(&history, "crate").is_empty());
    assert_eq!(all(&history, "fish").len(), 1);
}

#[test]
fn undoing_a_paint_keeps_the_link_of_what_it_covered() {
    let mut history = history_of(WRITTEN);
    let palette = Palette::default();
    put(&mut history, "door", 6, 0).unwrap();
    let switch = id(&history, "switch");
    let door = id(&history, "door");
    history
        .perform(|draft| link(draft, &palette, switch, Some(door)))
        .unwrap();
    put(&mut history, "stone", 6, 2).unwrap();
    history.undo();
    let channels = channels(history.document(), &palette);
    let Channel { senders, receivers } = &channels[&2];
    let ids = |things: &[&Placed]| things.iter().map(|each| each.id).collect::<Vec<_>>();
    assert_eq!((ids(senders), ids(receivers)), (vec![switch], vec![door]));
}

#[test]
fn a_discarded_redo_frees_the_slot_of_its_thing() {
    let mut history = history_of(WRITTEN);
    let before = history.document().things().slots_in_use();
    put(&mut history, "fish", 0, 0).unwrap();
    history.undo();
    assert_eq!(history.document().things().slots_in_use(), before + 1);
    put(&mut history, "black", 0, 0).unwrap();
    assert_eq!(history.document().things().slots_in_use(), before);
}

#[test]
fn a_field_out_of_range_is_refused() {
    let mut history = history_of(WRITTEN);
    let palette = Palette::default();
    let gate = id(&history, "gate");
    assert!(
        history
            .perform(|draft| set_field(draft, &palette, gate, "count", Value::Int(-1)))
            .is_err()
    );
    history
        .perform(|draft| set_field(draft, &palette, gate, "count", Value::Int(3)))
        .unwrap();
    assert_eq!(saved(&history), WRITTEN.replace("count = 1", "count = 3"));
}

#[rstest]
#[case(Transform::Rotate, "#. #. X#")]
#[case(Transform::Mirror(Direction::South), "#.. X##")]
#[case(Transform::Mirror(Direction::East), "##X ..#")]
#[case(Transform::SwapColours, "##. ..X")]
fn a_clip_is_pasted_as_it_was_transformed(#[case] transform: Transform, #[case] rows: &str) {
    let source = history_of("grid = \"\"\"\n..#\n##X\n\"\"\"");
    let mut clip = Clip::copy(source.document(), area(0, 0, 3, 2));
    clip.transform(transform);
    let mut target = history_of(WRITTEN);
    target
        .perform(|draft| paste(draft, &Palette::default(), &clip, Cell::default()))
        .unwrap();
    let expected = grid(rows);
    for cell in expected.bounds().cells() {
        assert_eq!(
            target.document().grid().get(cell),
            expected.get(cell),
            "{cell}"
        );
    }
}

#[test]
fn a_paste_leaves_out_a_second_start_and_renames_a_second_name() {
    let mut history = history_of(WRITTEN);
    let clip = Clip::copy(history.document(), area(0, 2, 2, 1));
    history
        .perform(|draft| paste(draft, &Palette::default(), &clip, Cell::new(5, 0)))
        .unwrap();
    assert_eq!(all(&history, "start").len(), 1);
    assert_eq!(
        all(&history, "fish")[1].thing.get("name"),
        Some(&Value::text("first_2"))
    );
}

#[test]
fn a_moved_thing_keeps_its_comment() {
    let mut history = history_of(WRITTEN);
    history
        .perform(|draft| rearrange(draft, area(1, 2, 1, 1), None, Cell::new(1, 0)))
        .unwrap();
    assert_eq!(saved(&history), WRITTEN.replace("[1, 2]", "[1, 0]"));
}

#[test]
fn keyframes_follow_their_thing_when_it_is_moved_renamed_and_removed() {
    let mut history = history_of(WRITTEN);
    let palette = Palette::default();
    let fish = id(&history, "fish");
    history
        .perform(|draft| animation::add(draft, fish, Animation::POSITION[0]))
        .unwrap();
    history
        .perform(|draft| move_thing(draft, &palette, fish, Cell::new(4, 0)))
        .unwrap();
    history
        .perform(|draft| move_edge(draft, Direction::West, 1))
        .unwrap();
    history
        .perform(|draft| set_field(draft, &palette, fish, "name", Value::text("swimmer")))
        .unwrap();
    let animation = &history.document().rest.animations[0];
    assert_eq!(
        (animation.thing.as_str(), animation.keys[0].value),
        ("swimmer", Fixed::from_int(5))
    );
    history
        .perform(|draft| erase(draft, Erasing::Things, &[Cell::new(5, 0)]))
        .unwrap();
    assert!(history.document().rest.animations.is_empty());
}

#[test]
fn a_pasted_thing_brings_its_keyframes() {
    let mut history = history_of(WRITTEN);
    let fish = id(&history, "fish");
    history
        .perform(|draft| animation::add(draft, fish, Animation::POSITION[0]))
        .unwrap();
    let clip = Clip::copy(history.document(), area(1, 2, 1, 1));
    history
        .perform(|draft| paste(draft, &Palette::default(), &clip, Cell::new(5, 0)))
        .unwrap();
    let copy = &history.document().rest.animations[1];
    assert_eq!(
        (copy.thing.as_str(), copy.keys[0].value),
        ("first_2", Fixed::from_int(5))
    );
}

/// A lift two cells wide, which travels three cells east.
const LIFT: &str = r#"grid = """
......
......
......
......
......
......
"""
things = [{ type = "base:lift", at = [1, 1], name = "lift" }]

[[animations]]
thing = "lift"
path = "transform.position.x"
keys = [{ time = 0, value = 1 }, { time = 2, value = 4 }]
"#;

/// The lift's cell, the axis along which it travels, and its keys.
fn travel(history: &History<Draft>) -> ((i32, i32), usize, Vec<i32>) {
    let at = all(history, "lift")[0].thing.at;
    let animations = &history.document().rest.animations;
    let [moves] = &animations[..] else {
        panic!("{animations:?}")
    };
    let keys = moves.keys.iter().map(|key| key.value.round());
    ((at.x, at.y), moves.axis().unwrap(), keys.collect())
}

#[rstest]
#[case(&[Transform::Rotate], ((4, 1), 1, vec![1, 4]))]
#[case(&[Transform::Rotate; 2], ((3, 4), 0, vec![3, 0]))]
#[case(&[Transform::Rotate; 3], ((1, 3), 1, vec![3, 0]))]
#[case(&[Transform::Rotate; 4], ((1, 1), 0, vec![1, 4]))]
#[case(&[Transform::Mirror(Direction::South)], ((3, 1), 0, vec![3, 0]))]
#[case(&[Transform::Mirror(Direction::East)], ((1, 4), 0, vec![1, 4]))]
fn a_lift_and_its_keyframes_turn_with_a_selection_and_with_a_paste(
    #[case] transforms: &[Transform],
    #[case] expected: ((i32, i32), usize, Vec<i32>),
) {
    let whole = area(0, 0, 6, 6);
    let corner = Cell::default();
    let mut turned = history_of(LIFT);
    let mut pasted = history_of(LIFT);
    let mut clip = Clip::copy(pasted.document(), whole);
    for &transform in transforms {
        clip.transform(transform);
        turned
            .perform(|draft| rearrange(draft, whole, Some(transform), corner))
            .unwrap();
    }
    pasted
        .perform(|draft| paste(draft, &Palette::default(), &clip, corner))
        .unwrap();
    assert_eq!(travel(&turned), expected);
    assert_eq!(travel(&pasted), expected);
    turned.jump_to(0);
    assert_eq!(saved(&turned), LIFT);
}

#[test]
fn a_lift_that_overhangs_what_is_mirrored_stays_in_it_and_turns_back() {
    let mut history = history_of(LIFT);
    let mut clip = Clip::copy(history.document(), area(1, 1, 1, 1));
    clip.transform(Transform::Mirror(Direction::South));
    history
        .perform(|draft| paste(draft, &Palette::default(), &clip, Cell::new(1, 1)))
        .unwrap();
    assert_eq!(travel(&history), ((1, 1), 0, vec![1, -2]));
}

#[rstest]
#[case("spikes", Direction::South, Direction::North)]
#[case("spikes", Direction::East, Direction::South)]
#[case("ramp", Direction::South, Direction::East)]
#[case("ramp", Direction::East, Direction::West)]
fn a_mirrored_thing_keeps_to_the_ground(
    #[case] kind: &str,
    #[case] down: Direction,
    #[case] facing: Direction,
) {
    let mut history = history_of(WRITTEN);
    put(&mut history, kind, 0, 0).unwrap();
    let mirror = Some(Transform::Mirror(down));
    history
        .perform(|draft| rearrange(draft, area(0, 0, 2, 2), mirror, Cell::default()))
        .unwrap();
    assert_eq!(
        history.document().facing_of(&all(&history, kind)[0].thing),
        facing
    );
}
