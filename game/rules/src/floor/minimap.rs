//! What an author adds to the map that is derived from a floor. The rules never read it.

use engine::toml::{Node, Table};
use engine::{Cell, CellRect, Problem, Text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Minimap {
    pub regions: Vec<Region>,
    pub labels: Vec<Label>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region {
    pub name: String,
    pub cells: CellRect,
    /// Red, green and blue.
    pub colour: Option<[u8; 3]>,
    pub icon: Option<Text>,
    /// Left off the map until a diver has been inside it.
    pub hidden: bool,
}

/// Text, an icon or both, on one cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub text: String,
    pub at: Cell,
    pub icon: Option<Text>,
    /// Left off the map until a diver has been near it.
    pub hidden: bool,
}

impl Minimap {
    pub(super) fn read(node: Node, warnings: &mut Vec<Problem>) -> Result<Self, Problem> {
        warnings.extend(node.unknown_keys(&["regions", "labels"]));
        let regions = node.each("regions", |node| {
            warnings.extend(node.unknown_keys(&["name", "at", "size", "colour", "icon", "hidden"]));
            Ok(Region {
                name: node.optional("name", Node::owned)?.unwrap_or_default(),
                cells: read_cells(node)?,
                colour: node.optional("colour", Node::rgb)?,
                icon: node.optional("icon", Node::owned)?,
                hidden: node.optional("hidden", Node::flag)?.unwrap_or_default(),
            })
        })?;
        let labels = node.each("labels", |node| {
            warnings.extend(node.unknown_keys(&["text", "at", "icon", "hidden"]));
            Ok(Label {
                text: node.optional("text", Node::owned)?.unwrap_or_default(),
                at: node.need("at")?.cell()?,
                icon: node.optional("icon", Node::owned)?,
                hidden: node.optional("hidden", Node::flag)?.unwrap_or_default(),
            })
        })?;
        Ok(Self { regions, labels })
    }

    pub(super) fn table(&self) -> Table {
        let region = |region: &Region| {
            let colour = region
                .colour
                .map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}"));
            Table::default()
                .with("name", &region.name)
                .with("at", region.cells.min)
                .with(
                    "size",
                    Cell::new(region.cells.width(), region.cells.height()),
                )
                .with_some("colour", colour.as_ref())
                .with_some("icon", region.icon.as_ref())
                .with_some("hidden", region.hidden.then_some(true))
        };
        let label = |label: &Label| {
            Table::default()
                .with("text", &label.text)
                .with("at", label.at)
                .with_some("icon", label.icon.as_ref())
                .with_some("hidden", label.hidden.then_some(true))
        };
        Table::default()
            .with_list("regions", self.regions.iter().map(region))
            .with_list("labels", self.labels.iter().map(label))
    }
}

fn read_cells(region: Node) -> Result<CellRect, Problem> {
    let at = region.need("at")?.cell()?;
    let size = region.need("size")?;
    match size.cell() {
        Ok(Cell { x, y }) if x > 0 && y > 0 => Ok(CellRect::sized(at, x, y)),
        _ => Err(size.mismatch("[columns, rows], each 1 or more")),
    }
}
