//! The inspector's rows for property animation, and its keys drawn on the floor.

use engine::{FieldType, Fixed, Text};
use rules::{Animation, Easing, Repeat, Trigger};
use scene::board::{Lens, centre_of};
use ui::paint::Vec2;
use ui::text::Style;
use ui::{Ui, theme};

use crate::draft::{Placed, ThingId};
use crate::generate::animation;
use crate::panel::{Form, NUMBER_STEP};
use crate::phrase::field_name;
use crate::tab::Workspace;

/// What a stepper adds to a time, in seconds.
const TIME_STEP: Fixed = Fixed::ratio(1, 4);
/// Steppers stop here, far short of what a number can hold.
const MOST: Fixed = Fixed::from_int(9999);
/// From the middle of a key's mark to its corners, in units.
const MARK_RADIUS: f32 = 10.0;

#[derive(Default)]
pub struct Keyframes {
    /// Which of the thing's animations is showing, and which of that one's keys.
    animation: usize,
    key: usize,
}

/// The thing's numeric paths, its position first.
fn paths(workspace: &Workspace, placed: &Placed) -> Vec<Text> {
    let fields = workspace.draft().fields_of(&placed.thing).iter();
    let numeric =
        fields.filter(|field| matches!(field.ty, FieldType::Int(_) | FieldType::Number(_)));
    let mut paths: Vec<_> = numeric.map(|field| field.path.clone()).collect();
    paths.sort_by_key(|path| !Animation::POSITION.contains(&path.as_str()));
    paths
}

fn names(ui: &Ui, words: &[impl AsRef<str>]) -> Vec<String> {
    words
        .iter()
        .map(|word| field_name(ui.strings, word.as_ref()))
        .collect()
}

fn step_time(ui: &mut Ui, form: &mut Form, key: &str, time: &mut Fixed, range: [Fixed; 2]) {
    let step = form.stepper(
        ui,
        key,
        &ui.fill("editor.panel.seconds", &[("value", time)]),
    );
    if step != 0 {
        *time = (*time + TIME_STEP * step).min(range[1]).max(range[0]);
    }
}

impl Keyframes {
    /// Animates the first path that nothing drives yet.
    pub fn add(&mut self, ui: &mut Ui, workspace: &mut Workspace, placed: &Placed) {
        let driving = animation::driving(workspace.draft(), placed);
        let is_free = |path: &Text| driving.iter().all(|(_, each)| each.path != *path);
        if let Some(path) = paths(workspace, placed).into_iter().find(is_free) {
            self.animation = driving.len();
            self.key = 1;
            workspace.edit(ui, |draft, _| animation::add(draft, placed.id, &path));
        }
    }

    pub fn rows(
        &mut self,
        ui: &mut Ui,
        form: &mut Form,
        workspace: &mut Workspace,
        placed: &Placed,
    ) {
        let driving = animation::driving(workspace.draft(), placed);
        let Some(last) = driving.len().checked_sub(1) else {
            return;
        };
        self.animation = self.animation.min(last);
        let index = driving[self.animation].0;
        let mut new = driving[self.animation].1.clone();
        let old = new.clone();
        form.heading(ui, &ui.tr("editor.panel.keyframes"));
        if last > 0 {
            let chosen = form.nth(ui, "editor.panel.animation", last + 1, self.animation);
            self.animation = chosen.unwrap_or(self.animation);
        }
        let paths = paths(workspace, placed);
        let at = paths.iter().position(|path| *path == new.path).unwrap_or(0);
        if let Some(at) = form.choice(ui, "editor.panel.path", &names(ui, &paths), at) {
            // The keys keep their shape, and start from what the new field holds.
            let value = workspace
                .draft()
                .value_of(&placed.thing, &paths[at])
                .as_number();
            let by =
                value.unwrap_or_default() - new.keys.first().map_or(Fixed::ZERO, |key| key.value);
            new.keys.iter_mut().for_each(|key| key.value += by);
            new.path = paths[at].clone();
        }
        self.key_rows(ui, form, &mut new);
        if let Some(at) = form.choice(
            ui,
            "editor.panel.repeat",
            &names(ui, &Repeat::NAMES),
            new.repeat as usize,
        ) {
            new.repeat = Repeat::ALL[at];
        }
        trigger_rows(ui, form, &mut new.trigger);
        if new != old {
            workspace.edit(ui, |draft, _| {
                animation::change(draft, index, |animation| *animation = new)
            });
        }
    }

    fn key_rows(&mut self, ui: &mut Ui, form: &mut Form, animation: &mut Animation) {
        let keys = &mut animation.keys;
        self.key = self.key.min(keys.len().saturating_sub(1));
        let at = self.key;
        self.key = form
            .nth(ui, "editor.panel.key", keys.len(), at)
            .unwrap_or(at);
        let earliest = at
            .checked_sub(1)
            .map_or(Fixed::ZERO, |before| keys[before].time);
        let latest = keys.get(at + 1).map_or(MOST, |after| after.time);
        if let Some(key) = keys.get_mut(at) {
            step_time(
                ui,
                form,
                "editor.panel.time",
                &mut key.time,
                [earliest, latest],
            );
            let step = form.stepper(ui, "editor.panel.value", &key.value.to_string());
            if step != 0 {
                key.value = (key.value + NUMBER_STEP * step).clamp(-MOST, MOST);
            }
            let easing = form.choice(
                ui,
                "editor.panel.easing",
                &names(ui, &Easing::NAMES),
                key.easing as usize,
            );
            key.easing = easing.map_or(key.easing, |at| Easing::ALL[at]);
        }
        let [adds, removes] = form.buttons(ui, ["editor.panel.add_key", "editor.panel.remove_key"]);
        if adds {
            self.key = keys.len();
            animation::add_key(animation);
        } else if removes && at < keys.len() {
            keys.remove(at);
        }
    }

    /// Marks where the keys of the selected thing's position put it.
    pub fn draw(&self, ui: &mut Ui, workspace: &Workspace, lens: &Lens, selected: Option<ThingId>) {
        let Some(placed) = selected.and_then(|id| workspace.draft().things().get(id)) else {
            return;
        };
        for (nth, (_, animation)) in animation::driving(workspace.draft(), placed)
            .into_iter()
            .enumerate()
        {
            let points = marks(placed, animation, lens);
            ui.paint.dashed(&points, 2.0, (5.0, 4.0, 0.0), theme::GOLD);
            for (index, at) in points.into_iter().enumerate() {
                let colour = if (nth, index) == (self.animation, self.key) {
                    theme::TEAL
                } else {
                    theme::GOLD
                };
                let diamond =
                    [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(|way| way * MARK_RADIUS);
                ui.paint.polygon(&diamond.map(|corner| at + corner), colour);
                let style = Style::new(theme::SIZE_SMALL - 1.0)
                    .bold()
                    .centre()
                    .middle()
                    .colour(theme::INK);
                ui.paint.text(&(index + 1).to_string(), at, style);
            }
        }
    }
}

/// Where the keys of `animation` are marked on the screen; nowhere, unless it moves `placed`.
fn marks(placed: &Placed, animation: &Animation, lens: &Lens) -> Vec<Vec2> {
    let place = |key: &rules::Key| {
        let mut point = centre_of(placed.thing.at);
        point[animation.axis()?] = key.value.to_f32();
        Some(lens.to_screen(point))
    };
    animation.keys.iter().filter_map(place).collect()
}

/// Whether `pointer` is on the mark of one of the selected thing's keys.
pub fn is_on_mark(
    pointer: Vec2,
    workspace: &Workspace,
    lens: &Lens,
    selected: Option<ThingId>,
) -> bool {
    let draft = workspace.draft();
    let Some(placed) = selected.and_then(|id| draft.things().get(id)) else {
        return false;
    };
    let animations = animation::driving(draft, placed).into_iter();
    let mut marks = animations.flat_map(|(_, each)| marks(placed, each, lens));
    marks.any(|mark| mark.distance(pointer) <= MARK_RADIUS + 2.0)
}

/// An event's name, or with none a delay.
fn trigger_rows(ui: &mut Ui, form: &mut Form, trigger: &mut Trigger) {
    let event = match trigger {
        Trigger::Event(event) => event.as_str(),
        Trigger::Time(_) => "",
    };
    if let Some(event) = form.text(ui, "editor.panel.event", event) {
        *trigger = match event.trim() {
            "" => Trigger::default(),
            event => Trigger::Event(event.into()),
        };
    }
    if let Trigger::Time(time) = trigger {
        step_time(ui, form, "editor.panel.delay", time, [Fixed::ZERO, MOST]);
    }
}
