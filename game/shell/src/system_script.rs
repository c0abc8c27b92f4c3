//! Runs the config's system script over every screen, and starts it again when its file changes.

use std::time::SystemTime;

use engine::{Problem, Value};
use rules::Parameters;
use script::System;
use store::Location;
use ui::{Ui, sketch};

use crate::Context;

pub(super) struct SystemScript {
    file: Location,
    stamp: Option<(SystemTime, u64)>,
    /// `None` after an error, until the file is mended.
    running: Option<System>,
}

impl SystemScript {
    pub(super) fn start(file: Location, cx: &mut Context) -> Result<Self, Vec<Problem>> {
        let stamp = file.stamp();
        let running = Some(with_parameters(cx, |all| System::start(&file, all))?);
        Ok(Self {
            file,
            stamp,
            running,
        })
    }

    pub(super) fn frame(&mut self, ui: &mut Ui, cx: &mut Context) {
        if ui.every(1.0) && self.file.stamp() != self.stamp {
            self.shut_down(cx);
            self.stamp = self.file.stamp();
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
