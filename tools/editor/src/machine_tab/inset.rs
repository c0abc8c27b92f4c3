//! The machine in a corner of a play-test, with its active states lit.

use engine::machine::Machine;
use rules::Level;
use ui::Ui;
use ui::paint::{Rect, vec2};
use ui::theme::{self, RADIUS_L, SPACE_L};

use super::camera::{CachedDiagram, DiagramCamera};
use super::picture::Picture;
use crate::machine_draft::{MachineDraft, MachinePart};

/// The share of the window that the machine takes over a play-test, each way.
const INSET_SHARE: f32 = 0.3;
/// How long a state glows after it is left, so that one held for a single tick is still seen.
const AFTERGLOW_SECONDS: f32 = 0.25;

/// Brings each state's light up to date with `level`.
pub fn light_up(lights: &mut Vec<f32>, chart: &MachineDraft, level: &Level, seconds: f32) {
    let active = if chart.is_diver {
        let name = level.diver_state_name(0);
        Vec::from_iter(name.and_then(|name| chart.machine.state(name)))
    } else {
        states_of_things(&chart.machine, level)
    };
    lights.resize(chart.machine.states.len(), 0.0);
    for light in lights.iter_mut() {
        *light = (light.min(0.6) - seconds / AFTERGLOW_SECONDS).max(0.0);
    }
    for state in active {
        lights[state] = 1.0;
    }
}

pub fn draw(ui: &mut Ui, cached: &CachedDiagram, lights: &[f32]) {
    let size = ui.screen().size() * INSET_SHARE;
    let corner = ui.screen().max() - vec2(SPACE_L, 4.0 * SPACE_L);
    let camera = DiagramCamera::fitting(&cached.diagram, Rect::between(corner - size, corner));
    ui.paint.rounded(camera.rect, RADIUS_L, theme::VEIL);
    let picture = Picture {
        machine: &cached.machine,
        diagram: &cached.diagram,
        warnings: &[],
        selected: MachinePart::Whole,
        hovered: MachinePart::Whole,
        lights,
        scale: camera.scale,
    };
    camera.draw(ui.paint, |paint| {
        picture.draw(paint, ui.strings, camera.sight())
    });
}

/// The states that the things which run `machine` are in.
fn states_of_things(machine: &Machine, level: &Level) -> Vec<usize> {
    let world = level.world();
    let names = engine::FieldType::Choice(
        machine
            .states
            .iter()
            .map(|state| state.name.clone())
            .collect(),
    );
    let kinds = world.registry();
    let runs_it = |kind: &engine::Kind| kinds.fields(*kind).iter().any(|field| field.ty == names);
    let things = kinds
        .kinds()
        .filter(runs_it)
        .flat_map(|kind| world.of_kind(kind, engine::Subtypes::Excluded));
    things
        .filter_map(|thing| machine.state(world.get_path(thing, "state").ok()?.as_text()?))
        .collect()
}
