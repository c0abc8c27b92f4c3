//! The Minimap tab's side panel.

use engine::Text;
use ui::Ui;
use ui::paint::{Rgba, Vec2};

use super::mark::{Mark, colours};
use crate::panel::Form;
use crate::tab::Workspace;

pub fn rows(ui: &mut Ui, form: &mut Form, workspace: &mut Workspace, selected: &mut Option<Mark>) {
    let found = selected.and_then(|mark| {
        Some((
            mark,
            mark.traits(workspace.draft())?,
            mark.cells(workspace.draft())?,
        ))
    });
    let Some((mark, old, cells)) = found else {
        form.title(
            ui,
            &ui.tr("editor.tab.minimap"),
            workspace.project.document().floor_path(),
        );
        return form.note(ui, &ui.tr("editor.map.about"));
    };
    let mut new = old.clone();
    let (title, name) = match mark {
        Mark::Region(_) => ("editor.map.region", "editor.field.name"),
        Mark::Label(_) => ("editor.map.label", "editor.field.text"),
    };
    let detail = format!(
        "{}, {} · {} × {}",
        cells.min.x,
        cells.min.y,
        cells.width(),
        cells.height()
    );
    form.title(ui, &ui.tr(title), &detail);
    new.text = form.text(ui, name, &old.text).unwrap_or(new.text);
    if let Mark::Region(_) = mark {
        let rect = form.field(ui, &ui.tr("editor.field.colour"));
        let colours = colours();
        let mut at = colours
            .iter()
            .position(|colour| Some(*colour) == old.colour)
            .unwrap_or(0);
        if ui.choice(rect, &colours.map(|_| ""), &mut at) {
            new.colour = Some(colours[at]);
        }
        let [r, g, b] = new.colour.unwrap_or(colours[0]);
        let swatch = ui::paint::Rect::centred(rect.centre(), Vec2::new(rect.w / 2.0, 14.0));
        ui.paint.rounded(swatch, 4.0, Rgba([r, g, b, 255]));
    }
    let mut icons: Vec<Option<Text>> = workspace
        .palette
        .entries()
        .map(|entry| entry.kind().cloned())
        .collect();
    icons.dedup();
    form.content(ui, "editor.map.icon", &icons, &mut new.icon);
    new.hidden = form
        .toggle(ui, "editor.map.hidden", old.hidden)
        .unwrap_or(old.hidden);
    if form.buttons(ui, ["editor.panel.remove"])[0] {
        workspace.edit(ui, |draft, _| mark.remove(draft));
        *selected = None;
    } else if new != old {
        workspace.edit(ui, |draft, _| mark.describe(draft, new));
    }
}
