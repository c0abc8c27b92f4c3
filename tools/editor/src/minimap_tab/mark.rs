//! A region or a label, and the edits that can be made to either.

use engine::{Cell, CellRect, Text};
use rules::{Label, Region};
use scene::colours;

use crate::generate::{minimap, shapes};
use crate::history::Generated;
use crate::{Draft, Phrase};

/// By its place in the floor's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Region(usize),
    Label(usize),
}

/// What regions and labels both have.
#[derive(Clone, PartialEq)]
pub struct MarkFields {
    pub text: String,
    pub icon: Option<Text>,
    pub hidden: bool,
    /// A label has none.
    pub colour: Option<[u8; 3]>,
}

/// The colours offered for regions, which new ones take in turn.
pub fn colours() -> [[u8; 3]; colours::REGIONS.len()] {
    colours::REGIONS.map(|colour| [colour.0[0], colour.0[1], colour.0[2]])
}

impl Mark {
    /// The label in `cell`, or else the smallest region around it.
    pub fn at(draft: &Draft, cell: Cell) -> Option<Self> {
        let map = &draft.rest.minimap;
        let label = map.labels.iter().rposition(|label| label.at == cell);
        let around = map
            .regions
            .iter()
            .enumerate()
            .filter(|(_, region)| region.cells.contains(cell));
        let region = around.min_by_key(|(_, region)| region.cells.width() * region.cells.height());
        label
            .map(Self::Label)
            .or(region.map(|(index, _)| Self::Region(index)))
    }

    /// What a new mark on `cells` would be.
    pub fn next(draft: &Draft, cells: CellRect) -> Self {
        match cells.min == cells.max {
            true => Self::Label(draft.rest.minimap.labels.len()),
            false => Self::Region(draft.rest.minimap.regions.len()),
        }
    }

    pub fn cells(self, draft: &Draft) -> Option<CellRect> {
        match self {
            Self::Region(index) => Some(draft.rest.minimap.regions.get(index)?.cells),
            Self::Label(index) => Some(CellRect::sized(
                draft.rest.minimap.labels.get(index)?.at,
                1,
                1,
            )),
        }
    }

    /// If `cell` is one of its corners, the one across from it.
    pub fn opposite_corner(self, draft: &Draft, cell: Cell) -> Option<Cell> {
        let CellRect { min, max } = self.cells(draft)?;
        let is_corner = [min.x, max.x].contains(&cell.x) && [min.y, max.y].contains(&cell.y);
        is_corner.then(|| Cell::new(min.x + max.x - cell.x, min.y + max.y - cell.y))
    }

    pub fn traits(self, draft: &Draft) -> Option<MarkFields> {
        let (text, icon, hidden, colour) = match self {
            Self::Region(index) => {
                let region = draft.rest.minimap.regions.get(index)?.clone();
                (region.name, region.icon, region.hidden, region.colour)
            }
            Self::Label(index) => {
                let label = draft.rest.minimap.labels.get(index)?.clone();
                (label.text, label.icon, label.hidden, None)
            }
        };
        Some(MarkFields {
            text,
            icon,
            hidden,
            colour,
        })
    }

    pub fn add(self, draft: &Draft, cells: CellRect, text: String) -> Generated<Draft> {
        let step = Phrase::new("editor.step.add_mark").with("text", &text);
        match self {
            Self::Region(index) => {
                let colour = Some(colours()[index % colours().len()]);
                let region = Region {
                    name: text,
                    cells,
                    colour,
                    ..Region::default()
                };
                minimap::regions(draft, step, |regions| regions.push(region))
            }
            Self::Label(_) => {
                let label = Label {
                    text,
                    at: cells.min,
                    ..Label::default()
                };
                minimap::labels(draft, step, |labels| labels.push(label))
            }
        }
    }

    /// The name of a step, if the mark is still there to make it on.
    fn step(self, draft: &Draft, key: &'static str) -> Result<Phrase, Phrase> {
        let traits = self
            .traits(draft)
            .ok_or_else(|| Phrase::new("editor.refused.gone"))?;
        Ok(Phrase::new(key).with("text", traits.text))
    }

    pub fn remove(self, draft: &Draft) -> Generated<Draft> {
        let step = self.step(draft, "editor.step.remove_mark")?;
        match self {
            Self::Region(index) => {
                minimap::regions(draft, step, |regions| drop(regions.remove(index)))
            }
            Self::Label(index) => minimap::labels(draft, step, |labels| drop(labels.remove(index))),
        }
    }

    pub fn set_cells(self, draft: &Draft, cells: CellRect) -> Generated<Draft> {
        let step = self.step(draft, "editor.step.move_mark")?;
        match self {
            Self::Region(index) => {
                minimap::regions(draft, step, |regions| regions[index].cells = cells)
            }
            Self::Label(index) => {
                minimap::labels(draft, step, |labels| labels[index].at = cells.min)
            }
        }
    }

    /// Moves it `by` some cells, as far as the floor goes.
    pub fn carry(self, draft: &Draft, by: Cell) -> Generated<Draft> {
        let CellRect { min, max } = self.cells(draft).unwrap_or_default();
        let moved = CellRect::between(min.offset(by.x, by.y), max.offset(by.x, by.y));
        self.set_cells(draft, shapes::kept_within(moved, draft.grid().bounds()))
    }

    pub fn describe(self, draft: &Draft, traits: MarkFields) -> Generated<Draft> {
        let step = self.step(draft, "editor.step.change_mark")?;
        let MarkFields {
            text,
            icon,
            hidden,
            colour,
        } = traits;
        match self {
            Self::Region(index) => minimap::regions(draft, step, |regions| {
                regions[index] = Region {
                    name: text,
                    icon,
                    hidden,
                    colour,
                    ..regions[index]
                };
            }),
            Self::Label(index) => minimap::labels(draft, step, |labels| {
                labels[index] = Label {
                    text,
                    icon,
                    hidden,
                    ..labels[index]
                };
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::history::Timeline;
    use crate::testing::{WRITTEN, history_of, saved, seeded};

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn all_undone_saves_the_original_bytes_and_all_redone_the_final_ones(
            moves in proptest::collection::vec((0..7, 0..8, 0..5, 0..8, 0..5), 1..30),
        ) {
            let mut history = history_of(WRITTEN);
            for (which, x, y, far_x, far_y) in moves {
                let cell = history.document().nearest(Cell::new(x, y));
                let cells = CellRect::between(cell, history.document().nearest(Cell::new(far_x, far_y)));
                let text = format!("'\"{far_x}\\");
                let traits = MarkFields { text: text.clone(), icon: Some("base:fish".into()), hidden: far_y > 2, colour: None };
                history.perform(|draft| match (which, Mark::at(draft, cell)) {
                    (0, _) => crate::generate::move_edge(draft, engine::Direction::West, far_y - 2),
                    (1, Some(mark)) => mark.remove(draft),
                    (2, Some(mark)) => mark.carry(draft, Cell::new(far_x - 4, far_y - 2)),
                    (3, Some(mark)) => mark.set_cells(draft, cells),
                    (4, Some(mark)) => mark.describe(draft, traits),
                    _ => Mark::next(draft, cells).add(draft, cells, text),
                }).ok();
                let draft = history.document();
                for region in &draft.rest.minimap.regions {
                    assert_eq!(draft.within(region.cells), Some(region.cells));
                }
            }
            let last = saved(&history);
            assert_eq!(rules::Floor::parse(&last).unwrap().minimap, history.document().rest.minimap);
            history.jump_to(0);
            assert_eq!(saved(&history), WRITTEN);
            history.jump_to(usize::MAX);
            assert_eq!(saved(&history), last);
        }
    }
}
