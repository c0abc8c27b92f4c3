//! The laws of the Floor and Minimap tabs, over random sequences of every generator.

use engine::{Cell, CellRect, Direction, Value};
use proptest::prelude::*;
use rules::{Animation, Colour, Floor, Label, Region};

use super::*;
use crate::history::{Edit, Generated, History, Timeline};
use crate::testing::{WRITTEN, history_of, saved, seeded};
use crate::{Draft, Palette, Phrase};

const GENERATORS: usize = 21;

/// A generator, two cells and a number for it to choose with.
type Move = (usize, (i32, i32), (i32, i32), usize);

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let cell = || (-1..10, -1..7);
    proptest::collection::vec((0..GENERATORS + 3, cell(), cell(), 0..1000usize), 1..40)
}

fn generate(draft: &Draft, palette: &Palette, (which, a, b, n): Move) -> Generated<Draft> {
    let last = draft.grid().bounds().max;
    let on_floor = |(x, y): (i32, i32)| Cell::new(x.clamp(0, last.x), y.clamp(0, last.y));
    let area = CellRect::between(on_floor(a), on_floor(b));
    let to = Cell::new(b.0, b.1);
    let line = shapes::line(Cell::new(a.0, a.1), to);
    let entries: Vec<_> = palette.entries().collect();
    let entry = entries[n % entries.len()];
    let way = Direction::ALL[n % 4];
    let transform = [
        Transform::Rotate,
        Transform::Mirror(way),
        Transform::SwapColours,
    ][n % 3];
    let things = draft.things().all();
    let thing = |n: usize| things.get(n % things.len().max(1)).map(|placed| placed.id);
    let name = Phrase::new("minimap");
    match (which, thing(n)) {
        (0..=2, _) => place(draft, palette, entry, &[to]),
        (3, _) => place(draft, palette, entry, &line),
        (4, _) => place(draft, palette, entry, &shapes::flood(draft.grid(), to)),
        (5, _) => erase(draft, Erasing::starting_at(draft, to), &line),
        (6, _) => flip(draft, &line),
        (7, _) => move_edge(draft, way, a.0 - 4),
        (8, _) => rearrange(draft, area, None, on_floor((n as i32 % 5, n as i32 % 3))),
        (9, _) => rearrange(draft, area, Some(transform), area.min),
        (10, _) => {
            let mut clip = Clip::copy(draft, area);
            clip.transform(transform);
            paste(draft, palette, &clip, to)
        }
        (11, _) => clear(draft, area),
        (12, _) => minimap::regions(draft, name, |regions| match regions.get_mut(n % 3) {
            Some(region) => region.hidden ^= true,
            None => regions.push(Region {
                name: format!("\"{n}\"\n"),
                cells: area,
                ..Region::default()
            }),
        }),
        (13, _) => minimap::labels(draft, name, |labels| match labels.get(n % 3) {
            Some(_) => drop(labels.remove(n % 3)),
            None => labels.push(Label {
                text: n.to_string(),
                at: area.min,
                ..Label::default()
            }),
        }),
        (14, Some(id)) => turn(draft, palette, id),
        (15, Some(id)) => move_thing(draft, palette, id, to),
        (16, Some(id)) => {
            let path = ["size", "count", "update_order"][n % 3];
            set_field(draft, palette, id, path, Value::Int(a.0.into()))
        }
        (17, Some(id)) => link(draft, palette, id, thing(n / 7)),
        (18, Some(id)) => animation::add(draft, id, Animation::POSITION[n % 2]),
        (19, _) => animation::change(draft, n % 2, animation::add_key),
        (20, _) => rename(draft, format!("Floor\\ {n}")),
        _ => Ok(Edit::nothing()),
    }
}

fn make(history: &mut History<Draft>, palette: &Palette, each: Move) {
    let before = history.version();
    let generator = |draft: &Draft| generate(draft, palette, each);
    let outcome = match each.0.checked_sub(GENERATORS) {
        Some(0) => return history.undo(),
        Some(1) => return history.redo(),
        Some(_) => return history.look(|view| view.facing = view.facing.turned(1)),
        None if each.3.is_multiple_of(4) => history.extend_gesture(generator),
        None => history.perform(generator),
    };
    assert!(outcome.is_ok() || history.version() == before);
}

/// No thing hangs off the floor or lies in stone, no blocks overlap, and the model that the views
/// draw holds exactly the blocks among the things.
fn assert_whole(draft: &Draft) {
    let things = draft.things().all();
    for placed in &things {
        assert_eq!(placed.cells, draft.cells_of(&placed.thing));
        for cell in placed.cells.cells() {
            assert_ne!(draft.grid().get(cell), Colour::Stone, "{placed:?}");
            let blocks = draft.things().at(cell).filter(|each| each.is_block);
            assert!(blocks.count() <= 1, "overlap in {cell}");
        }
    }
    let afresh = Draft::new(draft.floor(), draft.setup().clone());
    assert!(draft.model().blocks().eq(afresh.model().blocks()));
    assert!(draft.things().count_of("base:start") <= 1);
    assert!(draft.things().count_of("base:gate") <= 1);
}

proptest! {
    #![proptest_config(seeded(192))]

    #[test]
    fn all_undone_saves_the_original_bytes_and_all_redone_the_final_ones(moves in moves()) {
        let mut history = history_of(WRITTEN);
        let palette = Palette::default();
        for each in moves {
            make(&mut history, &palette, each);
            assert_whole(history.document());
        }
        history.jump_to(usize::MAX);
        let last = saved(&history);
        let read_back = Floor::parse(&last).unwrap();
        assert_eq!(&read_back.grid, history.document().grid());
        assert_eq!(read_back.things.len(), history.document().things().count());
        assert_eq!(read_back.minimap, history.document().rest.minimap);
        history.jump_to(0);
        assert_whole(history.document());
        assert_eq!(saved(&history), WRITTEN);
        history.jump_to(usize::MAX);
        assert_eq!(saved(&history), last);
    }
}
