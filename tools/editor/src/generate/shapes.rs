//! The cells that each drawing tool covers.

use engine::{Cell, CellRect, Direction};
use rules::Grid;
use rustc_hash::FxHashSet;

/// From `from` to `to`, both included, one cell for each step along the longer axis.
pub fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let across = to.x - from.x;
    let down = to.y - from.y;
    let steps = across.abs().max(down.abs());
    let part = |length: i32, step: i32| (2 * length * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps)
        .map(|step| from.offset(part(across, step), part(down, step)))
        .collect()
}

pub fn filled(cells: CellRect) -> Vec<Cell> {
    cells.cells().collect()
}

/// `area`, moved as little as keeps it within `bounds`.
pub fn kept_within(area: CellRect, bounds: CellRect) -> CellRect {
    let x = area.min.x.min(bounds.max.x + 1 - area.width());
    let y = area.min.y.min(bounds.max.y + 1 - area.height());
    let min = Cell::new(x.max(bounds.min.x), y.max(bounds.min.y));
    CellRect::sized(min, area.width(), area.height())
}

/// Where `area` lies after a quarter turn about its middle, within `bounds` if it fits.
pub fn turned_in_place(area: CellRect, bounds: CellRect) -> CellRect {
    let half = (area.width() - area.height()) / 2;
    let min = area.min.offset(half, -half);
    kept_within(CellRect::sized(min, area.height(), area.width()), bounds)
}

/// The cells of `from`'s colour that join it edge to edge.
pub fn flood(grid: &Grid, from: Cell) -> Vec<Cell> {
    let colour = grid.get(from);
    let mut seen = FxHashSet::default();
    let mut found = Vec::new();
    let mut frontier = vec![from];
    while let Some(cell) = frontier.pop() {
        if grid.index(cell).is_some() && grid.get(cell) == colour && seen.insert(cell) {
            found.push(cell);
            frontier.extend(Direction::ALL.map(|way| cell.step(way)));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;

    proptest::proptest! {
        #![proptest_config(crate::testing::seeded(128))]

        #[test]
        fn a_line_joins_its_ends_with_no_gap(x in -20..20, y in -20..20) {
            let from = Cell::new(3, 4);
            let to = Cell::new(x, y);
            let cells = line(from, to);
            assert_eq!((cells[0], cells[cells.len() - 1]), (from, to));
            for pair in cells.windows(2) {
                assert_eq!((pair[0].x - pair[1].x).abs().max((pair[0].y - pair[1].y).abs()), 1);
            }
        }
    }

    #[test]
    fn a_flood_does_not_cross_corners_or_leave_the_grid() {
        let grid = grid("XX. ..X");
        assert_eq!(flood(&grid, Cell::new(0, 0)).len(), 2);
    }
}
