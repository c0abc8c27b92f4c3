//! Writes a `.floor` over the text that it was read from.
//!
//! The result depends only on the floor and that text, never on the edits in between, so undoing
//! every edit gives the original bytes.

use engine::Problem;
use engine::toml::{self, Table};

use super::{Animation, Floor, Thing};
use crate::{Grid, Recording};

impl Floor {
    /// Keeps the author's comments, layout and unknown keys.
    pub fn to_text(&self) -> Result<String, Problem> {
        let original = &*self.source.text;
        let old = match original {
            "" => Table::default(),
            text => Self::parse(text)?.table(),
        };
        toml::rewrite(original, &old, &self.table())
    }

    fn table(&self) -> Table {
        let minimap = Some(self.minimap.table()).filter(|table| !table.is_empty());
        let things = self.things.iter().map(|thing| thing.table().into());
        let intended = self.intended.as_ref().map(Recording::to_inline);
        Table::default()
            .with("format", Self::FORMAT)
            .with("name", &self.name)
            .with_some("id", self.id.as_ref())
            .with_some("par", self.par)
            .with_list("features", &self.features)
            .with_some("intended", intended.as_ref())
            .with_some("script", self.script.as_ref())
            .with("grid", &drawing(&self.grid))
            .with("things", toml::Data::List(things.collect()))
            .with_list("animations", self.animations.iter().map(Animation::table))
            .with_some("minimap", minimap)
    }
}

impl Thing {
    fn table(&self) -> Table {
        Table::from_entry(self.origin.map(|origin| origin.entry))
            .with("type", &self.kind)
            .with("at", self.at)
            .with_fields(&self.fields)
    }
}

fn drawing(grid: &Grid) -> String {
    let mut drawing = String::new();
    for cell in grid.bounds().cells() {
        drawing.push(grid.get(cell).symbol());
        if cell.x == grid.width() - 1 {
            drawing.push('\n');
        }
    }
    drawing
}
