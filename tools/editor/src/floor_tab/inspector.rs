//! The inspector: a thing's fields, made from reflection, or with nothing selected the floor's.

use engine::{Direction, Field, FieldType, Kind, Role, Value};
use rules::Animation;
use ui::paint::Rect;
use ui::{MenuAction, Ui};

use super::keyframes::Keyframes;
use crate::draft::{FACING, NAME, Placed, ThingId};
use crate::generate;
use crate::panel::{Form, NUMBER_STEP, icons};
use crate::phrase::{content_name, field_name};
use crate::tab::Workspace;

/// Of the fields that every thing has, those shown without asking for more.
const EVERYDAY: [&str; 3] = [FACING, NAME, "update_order"];

#[derive(Default)]
pub struct Inspector {
    shows_all: bool,
    pub keyframes: Keyframes,
}

impl Inspector {
    pub fn rows(
        &mut self,
        ui: &mut Ui,
        form: &mut Form,
        workspace: &mut Workspace,
        selected: &mut Option<ThingId>,
    ) {
        match selected
            .and_then(|id| workspace.draft().things().get(id))
            .cloned()
        {
            Some(placed) => self.thing_rows(ui, form, workspace, &placed, selected),
            None => floor_rows(ui, form, workspace),
        }
    }

    fn thing_rows(
        &mut self,
        ui: &mut Ui,
        form: &mut Form,
        workspace: &mut Workspace,
        placed: &Placed,
        selected: &mut Option<ThingId>,
    ) {
        let thing = &placed.thing;
        let detail = format!("{} · {}, {}", thing.kind, thing.at.x, thing.at.y);
        let corner = form.title(ui, &content_name(ui.strings, &thing.kind), &detail);
        if icons::button(ui, corner, MenuAction::BACK, false) {
            *selected = None;
        }
        let fields = workspace.draft().fields_of(thing).to_vec();
        if fields.is_empty() {
            form.note(ui, &ui.tr("editor.panel.unknown_kind"));
        }
        let shared = workspace.draft().setup().kinds.fields(Kind::ENTITY).len();
        let (shared, own) = fields.split_at(shared.min(fields.len()));
        let is_setting =
            |field: &&Field| field.role == Role::Setting || thing.get(&field.path).is_some();
        let everyday = EVERYDAY
            .iter()
            .filter_map(|path| shared.iter().find(|field| field.path == *path));
        for field in own.iter().filter(is_setting) {
            field_row(ui, form, workspace, placed, field);
        }
        self.keyframes.rows(ui, form, workspace, placed);
        for field in everyday {
            field_row(ui, form, workspace, placed, field);
        }
        let here: Vec<_> = workspace
            .draft()
            .things()
            .at(thing.at)
            .map(|each| each.id)
            .collect();
        if let (Some(at), 2..) = (here.iter().position(|id| *id == placed.id), here.len())
            && let Some(other) = form.nth(ui, "editor.panel.in_cell", here.len(), at)
        {
            *selected = Some(here[other]);
        }
        let more = if self.shows_all {
            "editor.panel.less"
        } else {
            "editor.panel.more"
        };
        let [animates, toggles] = form.buttons(ui, ["editor.panel.animate", more]);
        self.shows_all ^= toggles;
        if animates {
            self.keyframes.add(ui, workspace, placed);
        }
        let is_rare = |field: &&Field| {
            let path = field.path.as_str();
            self.shows_all && !EVERYDAY.contains(&path) && !Animation::POSITION.contains(&path)
        };
        for field in shared.iter().filter(is_rare) {
            field_row(ui, form, workspace, placed, field);
        }
    }
}

fn field_row(
    ui: &mut Ui,
    form: &mut Form,
    workspace: &mut Workspace,
    placed: &Placed,
    field: &Field,
) {
    let rect = form.field(ui, &field_name(ui.strings, &field.path));
    if ui.hovers(rect) {
        form.help = Some(field.doc.replace('\n', " "));
    }
    let value = workspace.draft().value_of(&placed.thing, &field.path);
    if let Some(value) = field_widget(ui, rect, &field.ty, &value) {
        workspace.edit(ui, |draft, palette| {
            generate::set_field(draft, palette, placed.id, &field.path, value)
        });
    }
}

/// Returns the value asked for, if the widget was used.
fn field_widget(ui: &mut Ui, rect: Rect, ty: &FieldType, value: &Value) -> Option<Value> {
    match ty {
        FieldType::Bool => {
            let mut on = value.as_bool().unwrap_or_default();
            ui.toggle(rect, &mut on).then_some(Value::Bool(on))
        }
        FieldType::Int(range) => {
            let step = Some(ui.stepper(rect, &value.to_string())).filter(|step| *step != 0)?;
            let next = value
                .as_int()
                .unwrap_or_default()
                .saturating_add(step.into());
            Some(Value::Int(next.clamp(*range.start(), *range.end())))
        }
        FieldType::Number(range) => {
            let step = Some(ui.stepper(rect, &value.to_string())).filter(|step| *step != 0)?;
            let next = value.as_number().unwrap_or_default() + NUMBER_STEP * step;
            Some(Value::Number(next.clamp(*range.start(), *range.end())))
        }
        FieldType::Choice(words) => {
            let names: Vec<_> = words
                .iter()
                .map(|word| field_name(ui.strings, word))
                .collect();
            let mut at = words
                .iter()
                .position(|word| Some(word.as_str()) == value.as_text())
                .unwrap_or(0);
            ui.choice(rect, &names, &mut at)
                .then(|| Value::Text(words[at].clone()))
        }
        FieldType::Text => ui
            .text_field(rect, value.as_text().unwrap_or_default())
            .map(|text| Value::text(&text)),
        // A floor's file cannot hold these.
        FieldType::Entity | FieldType::List | FieldType::Record => None,
    }
}

fn floor_rows(ui: &mut Ui, form: &mut Form, workspace: &mut Workspace) {
    let name = workspace.draft().rest.name.clone();
    let bounds = workspace.draft().grid().bounds();
    form.title(
        ui,
        &ui.tr("editor.tab.floor"),
        workspace.project.document().floor_path(),
    );
    if let Some(name) = form.text(ui, "editor.field.name", &name) {
        workspace.edit(ui, |draft, _| generate::rename(draft, name));
    }
    let size = format!("{} × {}", bounds.width(), bounds.height());
    if let Some(typed) = form.text(ui, "editor.field.size", &size) {
        workspace.edit(ui, |draft, _| generate::resize_to(draft, &typed));
    }
    let down = workspace.draft().model().down();
    for (key, quarters) in [
        ("editor.panel.right", -1),
        ("editor.panel.bottom", 0),
        ("editor.panel.left", 1),
        ("editor.panel.top", 2),
    ] {
        let edge = down.turned(quarters);
        let side = match edge {
            Direction::North | Direction::South => bounds.height(),
            Direction::East | Direction::West => bounds.width(),
        };
        let step = form.stepper(ui, key, &side.to_string());
        workspace.edit(ui, |draft, _| generate::move_edge(draft, edge, step));
    }
    let par = workspace.draft().rest.par;
    let step = form.stepper(
        ui,
        "editor.panel.par",
        &par.map_or(ui.tr("editor.panel.none").into(), |par| par.to_string()),
    );
    if step != 0 {
        let par = par.map_or(-1, i64::from) + i64::from(step);
        workspace.edit(ui, |draft, _| generate::set_par(draft, par.try_into().ok()));
    }
}
