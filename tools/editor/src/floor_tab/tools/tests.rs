use rstest::rstest;

use super::*;
use crate::history::Timeline;
use crate::testing::{WRITTEN, entry, history_of, saved};

/// Presses in the first cell and drags through the rest, without letting go.
fn drag_through(
    tools: &mut ToolState,
    history: &mut History<Draft>,
    ink: Brush,
    cells: &[(i32, i32)],
) {
    let palette = Palette::default();
    let mut ink = Some(ink);
    for &(x, y) in cells {
        history.look(|view| view.cursor = Cell::new(x, y));
        match ink.take() {
            Some(ink) => tools.press(history, &palette, ink).unwrap(),
            None => tools.drag(history, &palette).unwrap(),
        }
    }
}

fn holding(tool: Tool) -> (ToolState, History<Draft>) {
    (
        ToolState {
            tool,
            ..ToolState::default()
        },
        history_of(WRITTEN),
    )
}

#[rstest]
#[case(Tool::Brush, "....####\n.....#..\n")]
#[case(Tool::Line, "....#...\n.....#..\n")]
#[case(Tool::Rectangle, "....##..\n....##..\n")]
fn a_drag_is_one_step(#[case] tool: Tool, #[case] rows: &str) {
    let (mut tools, mut history) = holding(tool);
    drag_through(
        &mut tools,
        &mut history,
        Brush::Entry(entry("black")),
        &[(4, 0), (7, 0), (5, 0), (5, 1)],
    );
    tools.release(&mut history, &Palette::default()).unwrap();
    assert!(
        saved(&history).contains(&format!("\"\"\"\n{rows}")),
        "{}",
        saved(&history)
    );
    assert_eq!(history.position(), 1);
}

#[test]
fn a_stroke_flips_each_cell_once() {
    let (mut tools, mut history) = holding(Tool::Brush);
    drag_through(
        &mut tools,
        &mut history,
        Brush::Flip,
        &[(0, 0), (2, 0), (0, 0)],
    );
    assert!(saved(&history).contains("\"\"\"\n###.....\n"));
}

#[test]
fn a_selection_dragged_over_things_and_back_harms_none() {
    let (mut tools, mut history) = holding(Tool::Select);
    let ink = || Brush::Entry(entry("black"));
    drag_through(&mut tools, &mut history, ink(), &[(0, 0), (1, 2)]);
    drag_through(
        &mut tools,
        &mut history,
        ink(),
        &[(0, 0), (3, 0), (7, 0), (0, 0)],
    );
    tools.release(&mut history, &Palette::default()).unwrap();
    assert_eq!((saved(&history).as_str(), history.position()), (WRITTEN, 0));
}

#[test]
fn cancelling_takes_back_the_drag_and_leaves_no_step() {
    let (mut tools, mut history) = holding(Tool::Rectangle);
    drag_through(
        &mut tools,
        &mut history,
        Brush::Entry(entry("stone")),
        &[(0, 0), (7, 4)],
    );
    assert!(tools.cancel(&mut history));
    assert_eq!((saved(&history).as_str(), history.count()), (WRITTEN, 0));
}

fn with_things(things: &str, tool: Tool) -> (ToolState, History<Draft>) {
    let floor = WRITTEN.replace("things = [", &format!("things = [\n{things}"));
    (holding(tool).0, history_of(&floor))
}

fn drag(tools: &mut ToolState, history: &mut History<Draft>, cells: &[(i32, i32)]) {
    drag_through(tools, history, Brush::Entry(entry("black")), cells);
    tools.release(history, &Palette::default()).unwrap();
}

#[rstest]
#[case("'base:ink', width = 2, height = 2", (5, 1), (7, 3), "width = 4, height = 4")]
#[case("'base:ink'", (5, 1), (6, 0), "width = 3, height = 1")]
#[case("'base:tally'", (5, 0), (6, 1), "reach = 2.5")]
fn a_handle_sets_a_patch_or_a_reach_in_one_step(
    #[case] thing: &str,
    #[case] handle: (i32, i32),
    #[case] to: (i32, i32),
    #[case] fields: &str,
) {
    let thing = format!("{{ at = [4, 0], type = {thing} }},");
    let (mut tools, mut history) = with_things(&thing, Tool::Select);
    drag(&mut tools, &mut history, &[(4, 0)]);
    drag(&mut tools, &mut history, &[handle, (7, 1), to]);
    assert!(saved(&history).contains(fields), "{}", saved(&history));
    assert_eq!(history.position(), 1);
}

#[rstest]
#[case((7, 2), "out")]
#[case((1, 2), "first")]
fn a_link_from_a_whirlpool_names_any_thing(#[case] to: (i32, i32), #[case] name: &str) {
    let (mut tools, mut history) =
        with_things("{ type = 'base:whirlpool', at = [4, 0] },", Tool::Link);
    drag(&mut tools, &mut history, &[(4, 0), to]);
    let links = generate::pointers(history.document(), &Palette::default());
    assert_eq!(links[0].1.thing.at, Cell::new(to.0, to.1));
    assert!(saved(&history).contains(&format!("to = \"{name}\"")));
}

#[test]
fn a_link_joins_a_moon_and_ink_on_one_channel() {
    let things = "{ type = 'base:moon', at = [4, 0], channel = 5 }, { type = 'base:ink', at = [6, 0], channel = 6 },";
    let (mut tools, mut history) = with_things(things, Tool::Link);
    drag(&mut tools, &mut history, &[(4, 0), (6, 0)]);
    assert_eq!(saved(&history).matches("channel = 5").count(), 2);
}
