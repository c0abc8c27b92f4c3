//! The grid as an image of one texel a cell: the minimap's ground, and the board's from far away.

use std::sync::Arc;

use engine::draw::Filter;
use rules::{Announcement, Grid, GridModel, Subscriber};
use ui::paint::{Painter, Rgba, Texture};

use super::lens::area_of;
use crate::colours;

#[derive(Debug)]
pub(super) struct GridImage {
    subscriber: Subscriber,
    /// Made when first drawn, since a small floor may never need it.
    image: Option<Arc<Texture>>,
}

impl GridImage {
    pub fn new(model: &mut GridModel) -> Self {
        Self {
            subscriber: model.subscribe(),
            image: None,
        }
    }

    pub fn listen(&mut self, model: &mut GridModel) {
        let news: Vec<_> = model.read(self.subscriber).collect();
        let grid = model.grid();
        for news in news {
            match (news, &mut self.image) {
                (Announcement::Initialized | Announcement::DimensionsChanged, image) => {
                    *image = None
                }
                (Announcement::BlockRegistered(cells), Some(image)) => {
                    for cell in cells.cells().filter(|&cell| grid.index(cell).is_some()) {
                        let row = Arc::make_mut(image).row_mut(cell.y as usize);
                        row[cell.x as usize] = colours::cell(grid.get(cell)).0;
                    }
                }
                _ => {}
            }
        }
    }

    /// Draws in cells.
    pub fn draw(&mut self, painter: &mut Painter, grid: &Grid) {
        let image = self.image.get_or_insert_with(|| Arc::new(image_of(grid)));
        painter.image(area_of(grid.bounds()), image, Rgba::WHITE);
    }
}

fn image_of(grid: &Grid) -> Texture {
    let width = grid.width() as usize;
    let height = grid.height() as usize;
    let mut image = Texture::new(width, height, Filter::Nearest);
    for y in 0..height {
        for (x, texel) in image.row_mut(y).iter_mut().enumerate() {
            *texel = colours::cell(grid.get(engine::Cell::new(x as i32, y as i32))).0;
        }
    }
    image
}
