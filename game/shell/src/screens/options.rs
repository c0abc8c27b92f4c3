//! Options: sound, picture, access and controls. Each row edits one key of the config.

use std::ops::RangeInclusive;

use engine::{Action, Scope, Text};
use party::PartyAction;
use store::{Config, Quality, ViewMode};
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_SMALL, SPACE, SPACE_L};
use ui::{MenuAction, ROW, Scroll, Ui};

use super::bindings::Rebinding;
use super::page;
use crate::{Context, Screen, Transition, language};

const PROMPTS: &[(Action, &str)] = &[
    (MenuAction::ACCEPT, "options.change"),
    (MenuAction::PREVIOUS_TAB, "options.previous"),
    (MenuAction::NEXT_TAB, "options.next"),
    (MenuAction::BACK, "ui.back"),
];
const ROW_HEIGHT: f32 = 52.0;
const WIDGET_WIDTH: f32 = 280.0;

enum Setting<'a> {
    Flag(&'a mut bool),
    Percent(&'a mut u32, RangeInclusive<u32>),
    /// Stepped, since a slider would move from under the pointer as it rescaled.
    Scale(&'a mut u32),
    View(&'a mut ViewMode),
    Quality(&'a mut Quality),
    Language(&'a mut String),
}

/// Each with the key of its name and explanation in `options.toml`.
fn general(config: &mut Config) -> Vec<(&'static str, Setting<'_>)> {
    use Setting::{Flag, Language, Percent, Scale, View};
    vec![
        ("master", Percent(&mut config.audio.master, 0..=100)),
        ("music", Percent(&mut config.audio.music, 0..=100)),
        ("effects", Percent(&mut config.audio.effects, 0..=100)),
        ("fullscreen", Flag(&mut config.window.fullscreen)),
        ("view", View(&mut config.view.mode)),
        ("quality", Setting::Quality(&mut config.view.quality)),
        ("minimap", Flag(&mut config.view.minimap)),
        ("scale", Scale(&mut config.view.scale)),
        ("language", Language(&mut config.view.language)),
    ]
}

fn access(config: &mut Config) -> Vec<(&'static str, Setting<'_>)> {
    use Setting::{Flag, Percent};
    vec![
        ("fixed_world", Flag(&mut config.access.fixed_world)),
        ("reduced_motion", Flag(&mut config.access.reduced_motion)),
        ("speed", Percent(&mut config.access.speed, 50..=100)),
        ("harmless_spikes", Flag(&mut config.access.harmless_spikes)),
        ("rumble", Flag(&mut config.pad.rumble)),
        ("dead_zone", Percent(&mut config.pad.dead_zone, 0..=90)),
    ]
}

/// Those whose bindings have a tab. A standalone game leaves out what it does not offer.
fn scopes(cx: &Context) -> Vec<Scope> {
    let is_offered = |scope: &Scope| match *scope {
        PartyAction::SCOPE => cx.config.standalone.is_none() || cx.game.is_party,
        _ => cx.config.has_editor() || Some(*scope) != cx.editor_scope(),
    };
    let own = cx.config.bindings.scopes().iter().copied();
    own.filter(is_offered).chain(cx.game_scope).collect()
}

pub struct Options {
    tab: usize,
    scroll: Scroll,
    rebinding: Rebinding,
    /// Each language's code, and its name for itself.
    languages: (Vec<String>, Vec<Text>),
}

impl Options {
    pub fn new(cx: &Context) -> Self {
        let name = |code: &str| language::load(&cx.mods, code).0.get("ui.language");
        let codes: Vec<_> = language::codes(&cx.mods).into_iter().collect();
        let names = codes.iter().map(|code| name(code)).collect();
        Self {
            tab: 0,
            scroll: Scroll::default(),
            rebinding: Rebinding::default(),
            languages: (codes, names),
        }
    }
}

impl Screen for Options {
    fn name(&self) -> &'static str {
        "options"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let mut area = page::open(ui, cx, &ui.tr("menu.options"), PROMPTS);
        let scopes = scopes(cx);
        let name = |scope: &Scope| scope.name().split('.').next().unwrap_or_default();
        let tabs = ["general", "access"]
            .into_iter()
            .chain(scopes.iter().map(name));
        let labels: Vec<_> = tabs
            .map(|tab| ui.tr(&format!("options.tab.{tab}")))
            .collect();
        if ui.tabs(
            area.cut_top(ROW + SPACE),
            &labels,
            &mut self.tab,
            page::TAB_KEYS,
        ) {
            self.scroll = Scroll::default();
            ui.focus_next();
        }
        area.cut_top(SPACE);
        let area = ui.panel(area);
        match self.tab {
            0 => self.settings(ui, area, general(&mut cx.config)),
            1 => self.settings(ui, area, access(&mut cx.config)),
            tab if Some(scopes[tab - 2]) == cx.game_scope => {
                let scope = scopes[tab - 2];
                let mut bindings = cx.config.bindings_of_game(scope);
                self.rebinding
                    .frame(ui, area, &mut self.scroll, scope, &mut bindings);
                cx.config.set_bindings_of_game(&bindings);
            }
            tab => {
                let bindings = &mut cx.config.bindings;
                self.rebinding
                    .frame(ui, area, &mut self.scroll, scopes[tab - 2], bindings);
            }
        }
        Transition::pop_if(ui.back())
    }
}

impl Options {
    fn settings(&mut self, ui: &mut Ui, area: Rect, settings: Vec<(&str, Setting)>) {
        let height = settings.len() as f32 * ROW_HEIGHT;
        ui.scroll(area, &mut self.scroll, height, |ui, mut rows| {
            for (key, setting) in settings {
                let mut row = rows.cut_top(ROW_HEIGHT);
                let widget = row.cut_right(WIDGET_WIDTH);
                row.cut_right(SPACE_L);
                let name = ui.tr(&format!("options.{key}.name"));
                let about = ui.tr(&format!("options.{key}.about"));
                ui.label(&name, row.cut_top(28.0), Style::new(SIZE_BODY).bottom());
                ui.label(&about, row, Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT));
                let widget = widget.inset_by(0.0, (ROW_HEIGHT - ROW) / 2.0);
                edit(ui, widget, setting, &self.languages);
            }
        });
    }
}

fn edit(ui: &mut Ui, rect: Rect, setting: Setting, (codes, names): &(Vec<String>, Vec<Text>)) {
    match setting {
        Setting::Flag(on) => drop(ui.toggle(rect, on)),
        Setting::Percent(percent, range) => drop(ui.slider(rect, percent, range)),
        Setting::Scale(percent) => {
            let step = ui.stepper(rect, &ui.fill("ui.percent", &[("value", percent)]));
            if step != 0 {
                *percent = percent.saturating_add_signed(5 * step).clamp(70, 125);
            }
        }
        Setting::View(mode) => {
            let labels = ViewMode::NAMES.map(|name| ui.tr(&format!("options.view.{name}")));
            let mut chosen = *mode as usize;
            ui.choice(rect, &labels, &mut chosen);
            *mode = ViewMode::ALL[chosen];
        }
        Setting::Quality(quality) => {
            let labels = Quality::NAMES.map(|name| ui.tr(&format!("options.quality.{name}")));
            let mut chosen = *quality as usize;
            ui.choice(rect, &labels, &mut chosen);
            *quality = Quality::ALL[chosen];
        }
        Setting::Language(code) => {
            let mut chosen = codes.iter().position(|each| each == code).unwrap_or(0);
            if ui.choice(rect, names, &mut chosen) {
                code.clone_from(&codes[chosen]);
            }
        }
    }
}
