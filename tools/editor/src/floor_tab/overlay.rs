//! Drawing the floor, and what the Floor tab lays over it.

use std::sync::Arc;

use engine::content::ContentTree;
use engine::{Cell, CellRect, Text};
use scene::board::{Lens, area_of, centre_of};
use scene::colours;
use scene::looks::{self, DrawnThing};
use scene::sea::World;
use ui::Ui;
use ui::paint::{Painter, Rect, Vec2, vec2};
use ui::theme;

use super::FloorTab;
use super::tools::{Tool, ToolState};
use crate::Draft;
use crate::canvas::{
    LONGEST_REACH, MOST_DRAWN, corners_of, draw_frame, marching_border, on_screen, things_in_sight,
};
use crate::draft::faced;
use crate::generate::{self, Clip};
use crate::palette::Placeable;
use crate::panel::icons;
use crate::project::Project;
use crate::tab::Workspace;

const PREVIEW_OPACITY: f32 = 0.55;
const HANDLE_RADIUS: f32 = 7.0;

/// The world that the floor stands in, read again only when its dimension or the mods change.
#[derive(Default)]
pub(super) struct ShownWorld(Option<(Option<Text>, Arc<ContentTree>, Arc<World>)>);

impl ShownWorld {
    fn of(&mut self, project: &Project) -> Arc<World> {
        let id = project
            .index()
            .and_then(|it| project.game().dimension_of(it));
        let tree = &project.setup().content;
        self.0
            .take_if(|(known, from, _)| known.as_deref() != id || !Arc::ptr_eq(from, tree));
        let (.., world) = self.0.get_or_insert_with(|| {
            let world = World::of_dimension(id.and_then(|id| tree.find(id)));
            (id.map(Text::from), tree.clone(), world)
        });
        world.clone()
    }
}

impl FloorTab {
    pub(super) fn draw_floor(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        lens: &Lens,
        rect: Rect,
    ) {
        let things = things_in_sight(workspace.draft(), lens);
        let world = self.world.of(workspace.project.document());
        ui.clipped(rect, |ui| {
            let (board, draft) = self.canvas.board(workspace.floor(), 0.0);
            board.world = world;
            board.draw_sea(ui.paint, lens);
            match self.guide.level() {
                Some(level) => {
                    let drawn = DrawnThing::of_level(level, lens.visible().grown(LONGEST_REACH));
                    board.draw(ui.paint, (draft.model(), lens), &drawn);
                }
                None => board.draw_document(ui.paint, lens, draft.model(), draft.setup(), &things),
            }
            self.guide.draw(ui, workspace, lens);
            self.draw_links(ui, workspace, lens);
            self.inspector
                .keyframes
                .draw(ui, workspace, lens, self.tools.selected);
            self.draw_selection(ui, workspace.draft(), lens);
            if let Some(cell) = self.tools.handle(workspace.draft(), &workspace.palette) {
                let at = lens.to_screen(centre_of(cell));
                ui.paint.circle(at, HANDLE_RADIUS + 2.0, theme::INK);
                ui.paint.circle(at, HANDLE_RADIUS, theme::TEAL);
            }
            self.draw_cursor(ui, workspace, lens);
            self.edges
                .draw(ui, workspace.draft().grid().bounds(), lens, rect);
        });
    }

    /// Every link while the Link tool is chosen, and otherwise faintly.
    fn draw_links(&self, ui: &mut Ui, workspace: &Workspace, lens: &Lens) {
        let draft = workspace.draft();
        let is_linking = self.tools.tool == Tool::Link;
        let middle = |cells: CellRect| lens.to_screen(area_of(cells).centre());
        let channels = generate::channels(draft, &workspace.palette);
        let pairs = channels
            .values()
            .flat_map(|generate::Channel { senders, receivers }| {
                senders
                    .iter()
                    .flat_map(move |from| receivers.iter().map(move |to| (from, to)))
            });
        let pairs = pairs.map(|(from, to)| (*from, *to));
        let pairs = pairs.chain(generate::pointers(draft, &workspace.palette));
        for (from, to) in pairs.take(MOST_DRAWN) {
            let is_lit = is_linking
                || [from.id, to.id]
                    .iter()
                    .any(|id| Some(*id) == self.tools.selected);
            let opacity = if is_lit { 1.0 } else { 0.7 };
            ui.paint.faded(opacity, |paint| {
                wire(paint, middle(from.cells), middle(to.cells))
            });
        }
        if let Some(from) = self.tools.linking().and_then(|id| draft.things().get(id)) {
            wire(
                ui.paint,
                middle(from.cells),
                lens.to_screen(centre_of(draft.model().cursor)),
            );
        }
    }

    fn draw_selection(&self, ui: &mut Ui, draft: &Draft, lens: &Lens) {
        if let Some(placed) = self.tools.selected.and_then(|id| draft.things().get(id)) {
            let area = area_of(placed.cells).inset(-1.0 / lens.zoom());
            draw_frame(ui.paint, lens, area, 2.0, theme::TEAL);
        }
        if let Some(area) = self.tools.selection {
            marching_border(ui, corners_of(lens, area));
        }
        if let Some(span) = self.tools.span().filter(|span| span.min != span.max) {
            let size = format!("{} × {}", span.width(), span.height());
            icons::tip(ui, on_screen(lens, span).at(0.5, 0.0), &size, theme::TEXT);
        }
    }

    /// The cursor, with a preview of what it would place or the reason why it would not.
    fn draw_cursor(&self, ui: &mut Ui, workspace: &Workspace, lens: &Lens) {
        let draft = workspace.draft();
        let cell = workspace.draft().model().cursor;
        if let Some(clip) = &self.tools.floating {
            let at = ToolState::landing(clip, cell);
            lens.on_floor(ui.paint, |paint| {
                paint.faded(0.8, |paint| draw_clip(paint, draft, lens, clip, at))
            });
            return marching_border(ui, corners_of(lens, clip.area(at)));
        }
        let entry = self
            .bar
            .entry(&workspace.palette)
            .filter(|_| self.tools.tool.draws() && !self.side.has_keys);
        let mut cells = CellRect::sized(cell, 1, 1);
        let outcome = entry.map(|entry| generate::place(draft, &workspace.palette, entry, &[cell]));
        let would_change = matches!(&outcome, Some(Ok(edit)) if !edit.commands.is_empty());
        let opacity = if would_change && !self.tools.is_dragging() {
            PREVIEW_OPACITY
        } else {
            0.0
        };
        lens.on_floor(ui.paint, |paint| {
            paint.faded(opacity, |paint| match entry.map(|entry| &entry.makes) {
                Some(Placeable::Cell(colour)) => {
                    paint.rounded(area_of(cells).inset(0.12), 0.08, colours::cell(*colour))
                }
                Some(Placeable::Thing(template)) => {
                    let moved = entry.and_then(|entry| generate::the_only(draft, entry));
                    let template = moved.map_or(template, |placed| &placed.thing);
                    let thing = generate::turned_with_cursor(draft, template, cell);
                    cells = draft.cells_of(&thing);
                    let facing = draft.facing_of(&thing);
                    looks::icon(
                        paint,
                        area_of(cells),
                        draft.setup(),
                        &faced(thing, facing),
                        draft.grid().get(cell),
                    );
                }
                None => {}
            });
        });
        let refusal = outcome.and_then(Result::err);
        let colour = match refusal {
            Some(_) => theme::DANGER,
            None if self.side.has_keys => theme::TEXT_FAINT,
            None => theme::TEAL,
        };
        self.canvas
            .draw_cursor(ui.paint, lens, area_of(cells).size(), colour);
        if let Some(reason) = refusal {
            let rect = on_screen(lens, cells);
            let is_at_top = rect.y < on_screen(lens, draft.grid().bounds()).y + rect.h;
            let at = if is_at_top {
                rect.at(0.5, 1.0) + vec2(0.0, 36.0)
            } else {
                rect.at(0.5, 0.0)
            };
            icons::tip(ui, at, &reason.say(ui.strings), theme::TEXT);
        }
    }
}

fn draw_clip(paint: &mut Painter, draft: &Draft, lens: &Lens, clip: &Clip, at: Cell) {
    let area = clip.area(at);
    let seen = lens.visible();
    let cells = seen.cells().filter(|cell| area.contains(*cell));
    for cell in cells.take(16 * MOST_DRAWN) {
        let colour = clip.grid().get(cell.offset(-at.x, -at.y));
        paint.rect(
            Rect::centred(centre_of(cell), Vec2::ONE),
            colours::cell(colour),
        );
    }
    for (thing, cells) in clip.things().take(MOST_DRAWN) {
        let rect = area_of(cells).moved(centre_of(at));
        looks::icon(
            paint,
            rect,
            draft.setup(),
            &thing,
            clip.grid().get(cells.min),
        );
    }
}

/// A wire that arches from a switch to its door.
fn wire(paint: &mut Painter, from: Vec2, to: Vec2) {
    const STEPS: usize = 20;
    let rise = vec2(0.0, -0.6 * from.distance(to).min(160.0));
    let point = |t: f32| from.lerp(to, t) + rise * t * (1.0 - t);
    let points: [Vec2; STEPS + 1] = std::array::from_fn(|n| point(n as f32 / STEPS as f32));
    paint.path(&points, 2.0, theme::GOLD);
    paint.circle(from, 3.5, theme::GOLD);
    let way = (to - points[STEPS - 1]).normalize_or_zero() * 9.0;
    paint.polygon(
        &[
            to,
            to - way + way.perp() * 0.55,
            to - way - way.perp() * 0.55,
        ],
        theme::GOLD,
    );
}
