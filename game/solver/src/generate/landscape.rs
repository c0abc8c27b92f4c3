//! The cells of a generated floor: a skyline, with islands, caves and stone set into it.

use engine::{Cell, CellRect, Direction, Random};
use rules::{Colour, Grid};

pub(super) fn sketch(width: i32, height: i32, random: &mut Random) -> Grid {
    let mut skyline = Vec::new();
    let mut ground = height / 2 + random.between(0, 1);
    while skyline.len() < width as usize {
        skyline.extend(std::iter::repeat_n(ground, random.between(2, 4) as usize));
        let step = *random.pick(&[-3, -2, -2, -1, 1, 2, 2, 3]).unwrap_or(&0);
        ground = (ground + step).clamp(2, height - 2);
    }
    let colour = |cell: Cell| {
        if cell.y < skyline[cell.x as usize] {
            Colour::White
        } else {
            Colour::Black
        }
    };
    let mut grid = Grid::from_fn(width, height, colour);

    for _ in 0..width * height / 22 + random.between(0, 2) {
        let is_stone = random.one_in(3);
        let (across, down) = match (is_stone, random.one_in(2)) {
            (true, true) => (1, random.between(2, 4)),
            (true, false) => (random.between(2, 4), 1),
            (false, _) => (random.between(2, 4), random.between(1, 3)),
        };
        let corner = Cell::new(
            random.between(0, width - across),
            random.between(0, height - down),
        );
        let colour = if is_stone {
            Colour::Stone
        } else {
            grid.get(corner).flipped()
        };
        CellRect::sized(corner, across, down)
            .cells()
            .for_each(|cell| grid.set(cell, colour));
    }
    // A stray that takes a neighbour's colour makes no other cell a stray, so one pass will do.
    for cell in grid.bounds().cells() {
        if is_stray(&grid, cell) {
            let beside = if cell.x == 0 {
                Direction::East
            } else {
                Direction::West
            };
            grid.set(cell, grid.get(cell.step(beside)));
        }
    }
    grid
}

/// Whether no cell beside this one has its colour.
fn is_stray(grid: &Grid, cell: Cell) -> bool {
    let neighbours = Direction::ALL.map(|way| cell.step(way));
    !neighbours
        .iter()
        .any(|other| grid.index(*other).is_some() && grid.get(*other) == grid.get(cell))
}

/// Whether a diver that starts in this cell stands on something.
pub(super) fn has_ground(grid: &Grid, cell: Cell) -> bool {
    let colour = grid.get(cell);
    colour != Colour::Stone && grid.get(cell.step(colour.first_down())) != colour
}
