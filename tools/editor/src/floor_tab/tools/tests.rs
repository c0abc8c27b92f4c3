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
