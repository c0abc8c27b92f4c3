//! The stage's map: in the corner, and over the whole window.

use engine::CellRect;
use rules::Level;
use ui::paint::{Painter, Rect, Vec2, vec2};
use ui::theme;

use super::Stage;
use crate::board::{Camera, Lens, Mode};
use crate::colours;

/// The corner map shows at most this many cells across, around the diver.
const MINIMAP_CELLS: f32 = 96.0;
/// Past this many, pins would be a blur and are left off a map.
const MOST_PINS: usize = 4000;

impl Stage {
    /// The corner map: the whole floor if it is small enough to read, or else the diver's part.
    pub fn draw_minimap(&mut self, painter: &mut Painter, rect: Rect, level: &Level) {
        let mut camera = self.whole_map(rect.inset(theme::SPACE_S));
        let state = &self.entities.world.state;
        if let Some(diver) = state
            .divers
            .get(state.player)
            .filter(|_| camera.zoom < rect.w / MINIMAP_CELLS)
        {
            camera = Camera {
                centre: diver.at,
                zoom: rect.w / MINIMAP_CELLS,
            };
        }
        self.draw_map(painter, rect, level, camera);
    }

    /// The camera that shows all of the map in `rect`, turned as the world is.
    pub fn whole_map(&self, rect: Rect) -> Camera {
        Camera::fit_turned(
            Mode::Flat,
            self.model.grid().bounds(),
            self.board.shift().angle(),
            rect,
        )
    }

    /// Draws the map from any camera, and returns its lens so that the caller can pan.
    pub fn draw_map(
        &mut self,
        painter: &mut Painter,
        rect: Rect,
        level: &Level,
        camera: Camera,
    ) -> Lens {
        let (from, to, eased) = self.board.shift().span();
        let angle = if self.options.reduced_motion {
            to
        } else {
            from + (to - from) * eased
        };
        let lens = Lens::new(rect, camera, self.model.grid().bounds(), angle);
        let mut count = 0;
        level.world().visit_cells(lens.visible(), |_, _| count += 1);
        let gate = level.gate().and_then(|(it, ..)| level.world().position(it));
        let pinned = match count > MOST_PINS {
            true => CellRect::sized(gate.unwrap_or_default().cell(), 1, 1),
            false => lens.visible(),
        };
        let mut things = self.list.gather(level, pinned);
        things.dedup_by_key(|it| (it.cell, it.declared.kind()));
        painter.clipped(rect, |painter| {
            self.minimap
                .draw(painter, (&self.model, &lens), &self.marks, &things);
            for diver in &self.entities.world.state.divers {
                let size = Vec2::splat(lens.zoom().max(9.0));
                painter.placed(
                    lens.to_screen(diver.at),
                    diver.angle + angle,
                    size,
                    |painter| {
                        let pointer = [
                            vec2(0.0, -0.65),
                            vec2(0.55, 0.5),
                            vec2(0.0, 0.25),
                            vec2(-0.55, 0.5),
                        ];
                        painter.polygon(&pointer, theme::TEAL);
                        painter.outline(&pointer, 0.13, colours::on_cell(diver.within));
                    },
                );
            }
        });
        self.list.give_back(things);
        lens
    }
}
