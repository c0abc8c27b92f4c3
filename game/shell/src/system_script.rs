//! Runs the config's system script over every screen, and starts it again when its file changes.

use engine::{Problem, Value};
use rules::Parameters;
use script::SystemScript;
use store::{Location, Watch};
use ui::{Ui, sketch};

use crate::Context;

pub(super) struct WatchedSystemScript {
    file: Location,
    watch: Watch,
    /// `None` after an error, until the file is mended.
    running: Option<SystemScript>,
}

impl WatchedSystemScript {
    pub(super) fn start(file: Location, cx: &mut Context) -> Result<Self, Vec<Problem>> {
        let watch = Watch::default();
        watch.add(&file);
        cx.watcher.follow(&watch);
        let running = Some(with_parameters(cx, |all| SystemScript::start(&file, all))?);
        Ok(Self {
            file,
            watch,
            running,
        })
    }

    pub(super) fn frame(&mut self, ui: &mut Ui, cx: &mut Context) {
        if !self.watch.take_changes().is_empty() {
            self.shut_down(cx);
            match Self::start(self.file.clone(), cx) {
                Ok(started) => *self = started,
                Err(problems) => problems.into_iter().for_each(|problem| cx.warn(problem)),
            }
        }
        let Some(system) = &mut self.running else {
            return;
        };
        let drawn = with_parameters(cx, |parameters| {
            if ui.seconds > 0.0 {
                system.update(parameters, ui.seconds)?;
            }
            let drawing = system.render(parameters);
            let screen = ui.screen();
            sketch::draw_on_screen(ui.paint, &drawing, screen);
            drawing.fault.map_or(Ok(()), Err)
        });
        if cx.report(drawn).is_none() {
            self.running = None;
        }
    }

    pub(super) fn shut_down(&mut self, cx: &mut Context) {
        if let Some(system) = self.running.take() {
            let ended = with_parameters(cx, |parameters| system.shut_down(parameters));
            cx.report(ended);
        }
    }
}

/// Shows `hook` the game parameters, and keeps what it changes for the next level that loads.
fn with_parameters<R>(cx: &mut Context, hook: impl FnOnce(&mut Parameters) -> R) -> R {
    let before = cx.with_assigned(cx.committed.clone());
    let mut after = before.clone();
    let result = hook(&mut after);
    for name in before.keys().chain(after.keys()) {
        if before.get(name) != after.get(name) {
            let value = after.get(name).cloned().unwrap_or(Value::Nil);
            cx.assigned.insert(name.clone(), value);
        }
    }
    result
}
