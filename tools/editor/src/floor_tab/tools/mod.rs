//! The tool in use on the floor, and what pressing, dragging and letting go do with it.
//!
//! It works in cells and knows no device, so a mouse, a keyboard and a pad all drag alike. A drag
//! is one gesture of the history, and is shown by really making its edit.

#[cfg(test)]
mod tests;
mod tool;

use engine::{Cell, CellRect};
use rustc_hash::FxHashSet;

pub use tool::{Brush, Tool};

use crate::draft::{Draft, ThingId};
use crate::generate::animation::PositionKey;
use crate::generate::{self, Clip, shapes};
use crate::history::History;
use crate::palette::Entry;
use crate::{Palette, Phrase};

#[derive(Debug)]
enum Drag {
    /// `covered` keeps a stroke that crosses itself from flipping a cell back.
    Stroke {
        ink: Brush,
        covered: FxHashSet<Cell>,
    },
    Shape {
        ink: Brush,
        shape: fn(Cell, Cell) -> Vec<Cell>,
    },
    Marquee,
    Area(CellRect),
    /// The thing, and where it was.
    Thing(ThingId, Cell),
    Link(ThingId),
    Handle(ThingId),
    /// The keys in the cell, of which the way of the drag picks one.
    Key(Vec<PositionKey>),
}

#[derive(Debug, Default)]
pub struct ToolState {
    pub tool: Tool,
    /// The area that cut, copy and the transforms work on.
    pub selection: Option<CellRect>,
    /// The thing that the inspector shows.
    pub selected: Option<ThingId>,
    /// A paste that follows the cursor until it is put down.
    pub floating: Option<Clip>,
    /// Whether the mouse is on the mark of one of the selected thing's keys. `None` by keys or pad.
    pub points_at_key: Option<bool>,
    drag: Option<Drag>,
    from: Cell,
    last: Cell,
}

impl ToolState {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// The thing from which a link is being drawn.
    pub fn linking(&self) -> Option<ThingId> {
        match self.drag {
            Some(Drag::Link(from)) => Some(from),
            _ => None,
        }
    }

    /// The cell of the selected thing's handle, which only the Select tool shows and takes.
    pub fn handle(&self, draft: &Draft, palette: &Palette) -> Option<Cell> {
        let selected = self.selected.filter(|_| self.tool == Tool::Select)?;
        generate::handle_of(draft, palette, draft.things().get(selected)?)
    }

    /// The cells from where a line, a rectangle or a marquee began to where it is now.
    pub fn span(&self) -> Option<CellRect> {
        let spans = matches!(self.drag, Some(Drag::Shape { .. } | Drag::Marquee));
        spans.then(|| CellRect::between(self.from, self.last))
    }

    /// Where a floating paste would have its top left: the cursor holds it by the middle.
    pub fn landing(clip: &Clip, cursor: Cell) -> Cell {
        let area = clip.area(cursor);
        cursor.offset(-(area.width() - 1) / 2, -(area.height() - 1) / 2)
    }

    /// Begins a drag in the cursor's cell.
    pub fn press(
        &mut self,
        history: &mut History<Draft>,
        palette: &Palette,
        ink: Brush,
    ) -> Result<(), Phrase> {
        self.abandon(history);
        let draft = history.document();
        let cell = draft.model().cursor;
        self.from = cell;
        self.last = cell;
        let places = matches!(ink, Brush::Entry(_));
        if let Some(clip) = self.floating.take() {
            if places {
                let at = Self::landing(&clip, cell);
                history.perform(|draft| generate::paste(draft, palette, &clip, at))?;
                self.tool = Tool::Select;
                self.selection = history.document().within(clip.area(at));
            }
            return Ok(());
        }
        let top = draft.things().top(cell);
        let top = top.map(|placed| Drag::Thing(placed.id, placed.thing.at));
        let handled = (self.selected).filter(|_| self.handle(draft, palette) == Some(cell));
        let keys = self.keys_under(draft, cell, &ink);
        let selection = self.selection.filter(|area| area.contains(cell));
        self.drag = Some(match (self.tool, ink, selection) {
            (_, Brush::Entry(_), None) if !keys.is_empty() => Drag::Key(keys),
            (Tool::Select, Brush::Entry(_), None) if let Some(id) = handled => Drag::Handle(id),
            (Tool::Select, Brush::Entry(_), Some(area)) => Drag::Area(area),
            (Tool::Select, Brush::Entry(_), None) => top.unwrap_or(Drag::Marquee),
            (Tool::Select, Brush::Erase(_), Some(area)) => {
                return history.perform(|draft| generate::clear(draft, area));
            }
            (Tool::Link, ink @ (Brush::Entry(_) | Brush::Erase(_)), _) => {
                let id = link_end(draft, palette, cell)?;
                self.selected = Some(id);
                if let Brush::Erase(_) = ink {
                    return history.perform(|draft| generate::link(draft, palette, id, None));
                }
                Drag::Link(id)
            }
            (Tool::Fill, ink, _) => {
                return history
                    .perform(|draft| ink.on(draft, palette, &shapes::flood(draft.grid(), cell)));
            }
            (Tool::Line, ink, _) => Drag::Shape {
                ink,
                shape: shapes::line,
            },
            (Tool::Rectangle, ink, _) => Drag::Shape {
                ink,
                shape: |from, to| shapes::filled(CellRect::between(from, to)),
            },
            (_, ink, _) => Drag::Stroke {
                ink,
                covered: FxHashSet::default(),
            },
        });
        if !matches!(self.drag, Some(Drag::Area(_))) {
            self.selection = None;
        }
        self.follow(history, palette, cell)
    }

    /// The selected thing's keys that a press in `cell` takes hold of. In its own cell the thing
    /// and the tool have a claim too, so a key is taken there only by its mark, or by the thing's
    /// own entry, which has nothing to place.
    fn keys_under(&self, draft: &Draft, cell: Cell, brush: &Brush) -> Vec<PositionKey> {
        let Some(placed) = self.selected.and_then(|id| draft.things().get(id)) else {
            return Vec::new();
        };
        let is_own_entry =
            matches!(brush, Brush::Entry(entry) if entry.kind() == Some(&placed.thing.kind));
        let takes_own = match self.tool {
            Tool::Select => self.points_at_key == Some(true),
            Tool::Brush => is_own_entry && self.points_at_key != Some(false),
            _ => false,
        };
        match cell != placed.thing.at || takes_own {
            true => PositionKey::at(draft, placed, cell),
            false => Vec::new(),
        }
    }

    /// Carries a drag on to the cursor's cell.
    pub fn drag(&mut self, history: &mut History<Draft>, palette: &Palette) -> Result<(), Phrase> {
        match history.document().model().cursor {
            cell if cell == self.last => Ok(()),
            cell => self.follow(history, palette, cell),
        }
    }

    fn follow(
        &mut self,
        history: &mut History<Draft>,
        palette: &Palette,
        cell: Cell,
    ) -> Result<(), Phrase> {
        let from = self.from;
        let last = std::mem::replace(&mut self.last, cell);
        let carried = |at: Cell| at.offset(cell.x - from.x, cell.y - from.y);
        match &mut self.drag {
            Some(Drag::Stroke { ink, covered }) => {
                let mut cells = shapes::line(last, cell);
                cells.retain(|cell| covered.insert(*cell));
                match ink {
                    _ if cells.is_empty() => {}
                    // There is only one start, which a stroke carries along.
                    Brush::Entry(Entry { most: Some(1), .. }) => {
                        covered.clear();
                        history.restart_gesture(|draft| ink.on(draft, palette, &[cell]))?;
                    }
                    _ => history.extend_gesture(|draft| ink.on(draft, palette, &cells))?,
                }
                self.selected = placed_by(ink, history.document(), cell);
            }
            Some(Drag::Shape { ink, shape }) => {
                self.selected = None;
                history.restart_gesture(|draft| ink.on(draft, palette, &shape(from, cell)))?;
            }
            Some(Drag::Marquee) => {
                self.selected = None;
                self.selection = Some(CellRect::between(from, cell)).filter(|_| from != cell);
            }
            Some(Drag::Area(area)) => {
                let area = *area;
                let bounds = history.document().grid().bounds();
                let to = shapes::kept_within(
                    CellRect::between(carried(area.min), carried(area.max)),
                    bounds,
                );
                history.restart_gesture(|draft| generate::rearrange(draft, area, None, to.min))?;
                self.selection = Some(to);
            }
            Some(Drag::Thing(id, was)) => {
                self.selected = Some(*id);
                history.restart_gesture(|draft| {
                    generate::move_thing(draft, palette, *id, carried(*was))
                })?;
            }
            Some(Drag::Key(_) | Drag::Handle(_)) if cell == from => history.cancel_gesture(),
            Some(Drag::Handle(id)) => {
                history
                    .restart_gesture(|draft| generate::drag_handle(draft, palette, *id, cell))?;
            }
            Some(Drag::Key(keys)) => {
                if let Some(key) = keys.iter().max_by_key(|key| key.travel(from, cell)) {
                    history.restart_gesture(|draft| key.slide(draft, cell))?;
                }
            }
            Some(Drag::Link(_)) | None => {}
        }
        Ok(())
    }

    pub fn release(
        &mut self,
        history: &mut History<Draft>,
        palette: &Palette,
    ) -> Result<(), Phrase> {
        let link = self.linking().filter(|_| self.last != self.from);
        self.abandon(history);
        let Some(from) = link else { return Ok(()) };
        history.perform(|draft| {
            let pointer = draft
                .things()
                .get(from)
                .and_then(|it| draft.declared(&it.thing).pointer());
            let to = match draft.things().top(self.last) {
                Some(any) if pointer.is_some() => any.id,
                _ => link_end(draft, palette, self.last)?,
            };
            generate::link(draft, palette, from, Some(to))
        })
    }

    /// Ends a drag where it is, before anything else touches the history. The button that is still
    /// held then does nothing.
    pub fn abandon(&mut self, history: &mut History<Draft>) {
        self.drag = None;
        history.end_gesture();
    }

    /// Takes back a drag, or else drops the paste or the selection. False if there was none.
    pub fn cancel(&mut self, history: &mut History<Draft>) -> bool {
        if let Some(drag) = self.drag.take() {
            history.cancel_gesture();
            if let Drag::Area(area) = drag {
                self.selection = Some(area);
            }
            return true;
        }
        self.floating.take().is_some() || self.selection.take().is_some()
    }
}

fn link_end(draft: &Draft, palette: &Palette, cell: Cell) -> Result<ThingId, Phrase> {
    let mut here = draft.things().at(cell);
    let can_point = |thing| draft.declared(thing).pointer().is_some();
    let end = here.find(|it| palette.link_of(&it.thing.kind).is_some() || can_point(&it.thing));
    end.map(|placed| placed.id)
        .ok_or_else(|| Phrase::new("editor.refused.link"))
}

/// The thing in `cell` that `ink` has placed, or found already there.
fn placed_by(ink: &Brush, draft: &Draft, cell: Cell) -> Option<ThingId> {
    let Brush::Entry(entry) = ink else {
        return None;
    };
    let mut here = draft.things().at(cell);
    here.find(|placed| Some(&placed.thing.kind) == entry.kind())
        .map(|placed| placed.id)
}
