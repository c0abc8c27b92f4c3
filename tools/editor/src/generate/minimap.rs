//! What the author adds to the minimap: regions and labels.

use engine::{Cell, CellRect};
use rules::{Label, Region};

use crate::Phrase;
use crate::draft::Draft;
use crate::history::{Edit, Generated};

/// Changes the list of regions in any way.
pub fn regions(
    draft: &Draft,
    name: Phrase,
    change: impl FnOnce(&mut Vec<Region>),
) -> Generated<Draft> {
    Ok(with_regions(Edit::new(name), draft, change))
}

/// Changes the list of labels in any way.
pub fn labels(
    draft: &Draft,
    name: Phrase,
    change: impl FnOnce(&mut Vec<Label>),
) -> Generated<Draft> {
    Ok(with_labels(Edit::new(name), draft, change))
}

fn with_regions(
    edit: Edit<Draft>,
    draft: &Draft,
    change: impl FnOnce(&mut Vec<Region>),
) -> Edit<Draft> {
    edit.changing(
        |draft| &mut draft.rest.minimap.regions,
        &draft.rest.minimap.regions,
        change,
    )
}

fn with_labels(
    edit: Edit<Draft>,
    draft: &Draft,
    change: impl FnOnce(&mut Vec<Label>),
) -> Edit<Draft> {
    edit.changing(
        |draft| &mut draft.rest.minimap.labels,
        &draft.rest.minimap.labels,
        change,
    )
}

/// Keeps regions and labels on their cells when the floor becomes `frame`.
pub(super) fn reframe(edit: Edit<Draft>, draft: &Draft, frame: CellRect) -> Edit<Draft> {
    let moved = |cell: Cell| {
        let x = cell.x.clamp(frame.min.x, frame.max.x) - frame.min.x;
        Cell::new(x, cell.y.clamp(frame.min.y, frame.max.y) - frame.min.y)
    };
    let edit = with_regions(edit, draft, |regions| {
        regions.retain(|region| region.cells.overlaps(frame));
        for Region { cells, .. } in regions {
            *cells = CellRect::between(moved(cells.min), moved(cells.max));
        }
    });
    with_labels(edit, draft, |labels| {
        labels.retain(|label| frame.contains(label.at));
        for label in labels {
            label.at = moved(label.at);
        }
    })
}
