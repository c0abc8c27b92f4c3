//! The canvas that a machine is drawn on: its camera, and what has been worked out from the machine.

use engine::machine::{Machine, Transition, Warning};
use ui::paint::{Painter, Rect, Vec2, vec2};
use ui::{Strings, Ui, ease, theme};

use super::diagram::{Diagram, STEP};
use crate::EditorAction;
use crate::canvas::{CAMERA_LAG, PAN_SPEED, zooming};
use crate::history::History;
use crate::machine_draft::MachineDraft;
use crate::tab::Workspace;

const SCALES: [f32; 2] = [0.1, 2.5];
const LARGEST_FIT: f32 = 1.2;
/// Room around a fitted machine, and around a part that is brought into sight.
const MARGIN: f32 = 34.0;

/// What follows from a machine, kept until that changes.
pub struct CachedDiagram {
    pub machine: Machine,
    pub diagram: Diagram,
    pub warnings: Vec<Warning>,
}

impl CachedDiagram {
    /// Brings `kept` up to date.
    pub fn of<'a>(machine: &Machine, strings: &Strings, kept: &'a mut Option<Self>) -> &'a Self {
        kept.take_if(|cached| cached.machine != *machine);
        kept.get_or_insert_with(|| Self {
            machine: machine.clone(),
            diagram: Diagram::new(machine, |transition| label(machine, transition, strings)),
            warnings: machine.warnings(),
        })
    }
}

/// Its conditions, after its priority if it has one.
fn label(machine: &Machine, transition: &Transition, strings: &Strings) -> String {
    let conditions = match transition.when.is_empty() {
        true => strings.get("machine.always").into(),
        false => machine.spell_conditions(transition),
    };
    match transition.priority {
        0 => conditions,
        priority => format!("{priority} · {conditions}"),
    }
}

/// Lays a diagram's units on a rectangle of the screen.
#[derive(Clone, Copy)]
pub struct DiagramCamera {
    pub rect: Rect,
    pub centre: Vec2,
    pub scale: f32,
}

impl DiagramCamera {
    pub fn fitting(diagram: &Diagram, rect: Rect) -> Self {
        let bounds = diagram.bounds().inset(-MARGIN);
        let scale = (rect.size() / bounds.size())
            .min_element()
            .clamp(SCALES[0], LARGEST_FIT);
        Self {
            rect,
            centre: bounds.centre(),
            scale,
        }
    }

    /// Where the camera is heading.
    pub fn goal(chart: &MachineDraft, diagram: &Diagram, rect: Rect) -> Self {
        let chosen = chart.view.camera.map(|(centre, scale)| Self {
            rect,
            centre,
            scale,
        });
        chosen.unwrap_or_else(|| Self::fitting(diagram, rect))
    }

    pub fn eased_toward(self, goal: Self, seconds: f32) -> Self {
        let share = ease::follow(0.0, 1.0, CAMERA_LAG, seconds);
        let scale = self.scale + (goal.scale - self.scale) * share;
        Self {
            rect: goal.rect,
            centre: self.centre.lerp(goal.centre, share),
            scale,
        }
    }

    pub fn to_diagram(self, on_screen: Vec2) -> Vec2 {
        self.centre + (on_screen - self.rect.centre()) / self.scale
    }

    pub fn sight(self) -> Rect {
        Rect::centred(self.centre, self.rect.size() / self.scale)
    }

    /// Paints in the diagram's units, within the canvas.
    pub fn draw(self, paint: &mut Painter, draw: impl FnOnce(&mut Painter)) {
        let origin = self.rect.centre() - self.centre * self.scale;
        paint.clipped(self.rect, |paint| {
            paint.placed(origin, 0.0, Vec2::splat(self.scale), draw)
        });
    }

    /// Dots of the grid, fewer as it shrinks.
    pub fn draw_grid(self, paint: &mut Painter) {
        let pitch = 2.0 * STEP * (0.8 / self.scale).log2().ceil().max(0.0).exp2();
        let first = (self.sight().min() / pitch).ceil();
        let last = self.sight().max() / pitch;
        for row in first.y as i32..=last.y as i32 {
            for column in first.x as i32..=last.x as i32 {
                let at = vec2(column as f32, row as f32) * pitch;
                paint.rect(
                    Rect::centred(at, Vec2::splat(2.0 / self.scale)),
                    theme::RAISED,
                );
            }
        }
    }

    /// Keeps the camera here, in place of fitting.
    pub fn hold(self, history: &mut History<MachineDraft>) {
        history.look(|view| view.camera = Some((self.centre, self.scale)));
    }

    /// Moves just far enough that `point` is well in sight.
    pub fn reveal(mut self, point: Vec2, history: &mut History<MachineDraft>) {
        let reach = (self.sight().size() / 2.0 - vec2(2.5, 1.0) * MARGIN).max(Vec2::ZERO);
        let centre = self.centre.clamp(point - reach, point + reach);
        if std::mem::replace(&mut self.centre, centre) != centre {
            self.hold(history);
        }
    }

    /// Pans and zooms. The left button pans too while `is_dragged`.
    pub fn steer(mut self, ui: &Ui, workspace: &mut Workspace, is_dragged: bool) {
        let input = ui.input();
        let before = (self.centre, self.scale);
        if let Some((factor, by_wheel)) = zooming(ui, workspace, self.rect) {
            let pivot = match by_wheel {
                true => self.to_diagram(ui.pointer()),
                false => self.centre,
            };
            self.scale = (self.scale * factor).clamp(SCALES[0], SCALES[1]);
            self.centre = pivot + (self.centre - pivot) * before.1 / self.scale;
        }
        if is_dragged || input.held(EditorAction::PAN) {
            self.centre -= input.pointer_travel() * ui.paint.pixel() / self.scale;
        }
        self.centre += input.look() * PAN_SPEED * ui.seconds / self.scale;
        if workspace.wants(ui, EditorAction::FIT) {
            workspace.machine().look(|view| view.camera = None);
        } else if (self.centre, self.scale) != before {
            self.hold(workspace.machine());
        }
    }
}
