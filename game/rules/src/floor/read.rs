//! Reads a `.floor`. Kinds and fields are not checked here: a floor that needs an absent mod
//! still opens.

use engine::Problem;
use engine::toml::{Cap, Document, Node};

use super::{Animation, Floor, Minimap, Origin, Source, Thing};
use crate::{Colour, Grid, Recording};

const KEYS: [&str; 11] = [
    "format",
    "name",
    "id",
    "par",
    "features",
    "intended",
    "script",
    "grid",
    "things",
    "animations",
    "minimap",
];
const THINGS: Cap = Cap {
    key: "things",
    most: Floor::MAX_THINGS,
    cause: "more than the limit of 100,000 things",
};
const CELLS: Cap = Cap {
    key: "grid",
    // An escape can spell one cell in ten letters.
    most: 11 * Grid::MAX_SIDE.pow(2) as usize,
    cause: "the grid is over the limit of 1024×1024 cells",
};

impl Floor {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let document = Document::parse_within(text, &[THINGS, CELLS])?;
        document.format(Self::FORMAT)?;
        let root = document.root();
        let mut warnings: Vec<_> = root.unknown_keys(&KEYS).collect();
        let grid = read_grid(root.need("grid")?, text)?;
        let things = with_origins(root, "things", |node, at| read_thing(node, at, &grid))?;
        if things.len() > Self::MAX_THINGS {
            return Err(Problem::new(THINGS.cause));
        }
        let animations = with_origins(root, "animations", |node, origin| {
            Animation::read(node, origin, &mut warnings)
        })?;
        let minimap = root.optional("minimap", |node| Minimap::read(node, &mut warnings))?;
        // The floor plays as well without it, so a mistake here is only a warning.
        let intended = root.optional("intended", read_intended);
        let intended = intended.map_err(|problem| warnings.push(problem));
        Ok(Self {
            name: root.optional("name", Node::owned)?.unwrap_or_default(),
            id: root.optional("id", Node::owned)?,
            par: root.optional("par", |par| par.int(0..=u32::MAX))?,
            features: root.each("features", Node::owned)?,
            intended: intended.ok().flatten(),
            script: root.optional("script", Node::owned)?,
            grid,
            things,
            animations,
            minimap: minimap.unwrap_or_default(),
            source: Source {
                text: text.into(),
                warnings: warnings.into(),
                script_line: root.get("script").map(Node::line),
            },
        })
    }
}

fn read_intended(node: Node) -> Result<Recording, Problem> {
    Recording::parse_inline(node.text()?).map_err(|problem| node.problem(problem.cause))
}

fn with_origins<T>(
    root: Node,
    key: &str,
    mut read: impl FnMut(Node, Origin) -> Result<T, Problem>,
) -> Result<Vec<T>, Problem> {
    let mut entry = 0;
    root.each(key, |node| {
        let line = node.line();
        let origin = Origin { entry, line };
        entry += 1;
        read(node, origin)
    })
}

fn read_thing(node: Node, origin: Origin, grid: &Grid) -> Result<Thing, Problem> {
    let kind = node.need("type")?.owned()?;
    let at = node.need("at")?.cell()?;
    if !grid.bounds().contains(at) {
        let last = grid.bounds().max;
        let cause = format!("{kind} at {at} is outside the grid, which runs from [0, 0] to {last}");
        return Err(node.problem(cause));
    }
    Ok(Thing {
        kind,
        at,
        fields: node.fields(&["type", "at"])?,
        origin: Some(origin),
    })
}

/// Blank lines around the grid, and spaces around each row, mean nothing.
fn read_grid(node: Node, file: &str) -> Result<Grid, Problem> {
    let drawing = node.text()?;
    let blank_lines = drawing.lines().take_while(|row| row.trim().is_empty());
    let line_of = |row: usize| {
        // TOML drops a line break that directly follows the opening quotes.
        let opening = file.lines().nth(node.line() - 1).unwrap_or_default();
        let dropped = opening.ends_with("\"\"\"") || opening.ends_with("'''");
        node.line() + usize::from(dropped) + blank_lines.clone().count() + row
    };
    let refuse = |row, cause: String| Err(Problem::new(cause).on_line(line_of(row)));

    let most = Grid::MAX_SIDE as usize;
    let mut cells = Vec::new();
    let mut width = 0;
    for (y, row) in drawing.trim().lines().map(str::trim).enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            if x >= most || y >= most {
                return refuse(y, CELLS.cause.into());
            }
            let Some(colour) = Colour::from_symbol(symbol) else {
                let cells = "a cell is '#' black, '.' white or 'X' stone";
                return refuse(
                    y,
                    format!("grid row {y}, column {x} holds {symbol:?}; {cells}"),
                );
            };
            cells.push(colour);
        }
        if y == 0 {
            width = row.len();
        } else if row.len() != width {
            let cause = format!(
                "grid row {y} has {} cells, but row 0 has {width}",
                row.len()
            );
            return refuse(y, cause);
        }
    }
    if cells.is_empty() {
        return Err(node.problem("the grid has no cells"));
    }
    let height = (cells.len() / width) as i32;
    let width = width as i32;
    Ok(Grid::from_fn(width, height, |cell| {
        cells[(cell.y * width + cell.x) as usize]
    }))
}
