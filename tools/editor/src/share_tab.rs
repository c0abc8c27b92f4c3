//! The Share tab: what a friend will see of the game, what is still wrong, and the two ways out.
//!
//! It runs the executable's own `check` and `pack`, so it can never disagree with them, and a game
//! that is hard to prove cannot take the editor's memory.

use std::ffi::OsString;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use engine::draw::Texture;
use serde_json::Value as Json;
use shell::Context;
use store::Game;
use ui::Ui;
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_HEADING, SPACE, SPACE_L};

use crate::EditorAction;
use crate::background::Background;
use crate::history::Timeline;
use crate::panel::{self, Form, Layout, SidePanel};
use crate::project::generate;
use crate::tab::{Tab, Workspace};

const BAR_HEIGHT: f32 = 48.0;
const COVER_HEIGHT: f32 = 180.0;
const POLL: Duration = Duration::from_millis(30);

/// What a command answered.
#[derive(Default)]
struct Answer {
    problems: Vec<String>,
    warnings: Vec<String>,
    written: Option<String>,
}

#[derive(Default)]
pub struct ShareTab {
    side: SidePanel,
    running: Option<Background<Answer>>,
    /// `None` until the game has been checked as it is.
    answer: Option<Answer>,
    /// The cover's path, and its picture if that can be read.
    cover: (Option<String>, Option<Arc<Texture>>),
    no_editor: bool,
    no_cheats: bool,
}

impl Tab for ShareTab {
    fn name(&self) -> &'static str {
        "editor.tab.share"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context, workspace: &mut Workspace, area: Rect) {
        let layout = Layout::new(ui, area, BAR_HEIGHT);
        let game = workspace.project.document().game().clone();
        let is_saved = !workspace.project.has_unsaved_work() && game.location().pack().is_none();
        if !is_saved {
            self.interrupt(workspace);
        } else if self.answer.is_none() && self.running.is_none() {
            self.running = Some(run(cx, &game, vec!["check".into()]));
        }
        if let Some(answer) = self.running.as_mut().and_then(Background::latest) {
            (self.answer, self.running) = (Some(answer), None);
        }
        self.side.leave_if_asked(ui, layout.main);
        if !self.side.has_keys && workspace.wants(ui, EditorAction::INSPECT) {
            self.side.enter(ui);
        }
        let mut side = std::mem::take(&mut self.side);
        let mut pressed = [false; 2];
        side.form(ui, layout.side, |ui, form| {
            pressed = self.rows(ui, form, workspace, &game);
        });
        self.side = side;
        match pressed {
            [false, false] => {}
            _ if !is_saved => ui.warn(ui.tr("editor.share.save_first")),
            [_, is_standalone] => {
                self.running = Some(run(cx, &game, self.packing(cx, &game, is_standalone)));
            }
        }
        let mut main = ui.panel(layout.main);
        self.draw_card(ui, main.cut_top(COVER_HEIGHT), workspace, &game);
        main.cut_top(SPACE_L);
        self.draw_findings(ui, main, is_saved);
        layout.status(ui, &game.location().to_string(), "");
        let prompts = [
            (EditorAction::INSPECT, "editor.prompt.inspect"),
            (EditorAction::SAVE, "actions.editor.save"),
        ];
        panel::prompts(ui, layout.bar, &prompts);
    }

    fn timeline<'a>(&'a mut self, workspace: &'a mut Workspace) -> Option<&'a mut dyn Timeline> {
        Some(&mut workspace.project)
    }

    fn outlasts_play(&self) -> bool {
        false
    }

    fn interrupt(&mut self, _: &mut Workspace) {
        (self.answer, self.running) = (None, None);
    }
}

impl ShareTab {
    /// Returns which of the two buttons was pressed.
    fn rows(
        &mut self,
        ui: &mut Ui,
        form: &mut Form,
        workspace: &mut Workspace,
        game: &Game,
    ) -> [bool; 2] {
        form.title(ui, &ui.tr("editor.tab.share"), "");
        if let Some(name) = form.text(ui, "editor.game.game_name", &game.name) {
            workspace.edit_game(ui, |project| generate::rename_game(project, name));
        }
        let cover = game.cover.clone().unwrap_or_default();
        let old = [game.author.clone(), game.description.clone(), cover];
        let mut new = old.clone();
        for (key, text) in ["author", "description", "cover"].iter().zip(&mut new) {
            if let Some(typed) = form.text(ui, &format!("editor.share.{key}"), text) {
                *text = typed;
            }
        }
        if new != old {
            workspace.edit_game(ui, |project| generate::describe_game(project, new));
        }
        let [packs] = form.buttons(ui, ["editor.share.pack"]);
        form.heading(ui, &ui.tr("editor.share.own_program"));
        for (key, is_left_out) in [
            ("editor.share.editor", &mut self.no_editor),
            ("editor.share.cheats", &mut self.no_cheats),
        ] {
            if let Some(on) = form.toggle(ui, key, !*is_left_out) {
                *is_left_out = !on;
            }
        }
        [packs, form.buttons(ui, ["editor.share.standalone"])[0]]
    }

    fn packing(&self, cx: &Context, game: &Game, is_standalone: bool) -> Vec<OsString> {
        let ending = if is_standalone { "" } else { ".shoal" };
        let name = Game::file_stem(&game.name) + ending;
        let out = cx.home.path().join("shared").join(name);
        let mut args = vec!["pack".into(), "--out".into(), out.into()];
        let flags = [
            ("--standalone", true),
            ("--no-editor", self.no_editor),
            ("--no-cheats", self.no_cheats),
        ];
        let given = flags.iter().filter(|(_, on)| *on && is_standalone);
        args.extend(given.map(|(flag, _)| flag.into()));
        args
    }

    fn draw_card(&mut self, ui: &mut Ui, mut card: Rect, workspace: &mut Workspace, game: &Game) {
        if self.cover.0 != game.cover {
            let picture = game.cover_file().and_then(|it| it.ok()?.image().ok());
            self.cover = (game.cover.clone(), picture);
        }
        let frame = card.cut_left(1.5 * card.h);
        card.cut_left(SPACE_L);
        let first = game.paths().next().map_or("", String::as_str);
        if let Some(picture) = &self.cover.1 {
            scene::picture::fitted(ui.paint, frame, picture);
        } else if let Ok(floor) = workspace.project.document_mut().fetch(first) {
            scene::picture::thumbnail(ui.paint, frame, &floor.snapshot(), floor.draft().setup());
        }
        let mods: Vec<_> = game.depends_on().map(|name| name.as_str()).collect();
        let said = |key, text: &str| {
            let line = ui.fill(key, &[("author", &text), ("text", &text)]);
            Some(line).filter(|_| !text.is_empty()).unwrap_or_default()
        };
        let body = Style::new(SIZE_BODY);
        let lines = [
            (game.name.clone(), Style::new(SIZE_HEADING).bold()),
            (said("menu.by", &game.author), body),
            (game.description.clone(), body.colour(theme::TEXT_SOFT)),
            (said("editor.share.mods", &mods.join(", ")), body),
        ];
        write_lines(ui, card, lines);
    }

    fn draw_findings(&self, ui: &mut Ui, area: Rect, is_saved: bool) {
        let line = |text: &str, colour| (text.to_owned(), Style::new(SIZE_BODY).colour(colour));
        let mut lines = Vec::new();
        match self.answer.as_ref().filter(|_| self.running.is_none()) {
            None if is_saved => lines.push(line(&ui.tr("editor.share.working"), theme::TEXT_SOFT)),
            None => lines.push(line(&ui.tr("editor.share.save_first"), theme::GOLD)),
            Some(answer) => {
                let verdict = match &answer.written {
                    Some(path) => ui.fill("editor.share.written", &[("text", path)]),
                    None => ui.tr("editor.share.ready").into(),
                };
                lines.extend(
                    answer
                        .problems
                        .is_empty()
                        .then(|| line(&verdict, theme::TEAL)),
                );
                lines.extend(answer.problems.iter().map(|it| line(it, theme::CORAL)));
                lines.extend(answer.warnings.iter().map(|it| line(it, theme::GOLD)));
            }
        }
        write_lines(ui, area, lines);
    }
}

/// As many as there is room for.
fn write_lines(ui: &mut Ui, mut area: Rect, lines: impl IntoIterator<Item = (String, Style)>) {
    for (text, style) in lines {
        let height = style.measure(&text, area.w).y + SPACE;
        if height > area.h {
            return;
        }
        ui.paint.paragraph(&text, area.cut_top(height), style);
    }
}

/// Runs a command of this executable on the saved game, with the mods that are on.
fn run(cx: &Context, game: &Game, args: Vec<OsString>) -> Background<Answer> {
    let mut command = Command::new(std::env::current_exe().unwrap_or_default());
    command.args(args).arg("--json");
    command.arg("--home").arg(cx.home.path());
    for path in cx.mods.extra() {
        command.arg("--mod").arg(path);
    }
    let file = game.location();
    let typed = file.disk_path().unwrap_or_else(|| file.to_string().into());
    command.arg("--").arg(typed);
    command.stdin(Stdio::null()).stdout(Stdio::piped());
    Background::start(move |cancel, deliver| {
        let mut child = match command.stderr(Stdio::null()).spawn() {
            Ok(child) => child,
            Err(error) => return deliver(Answer::failed(error)),
        };
        let output = child.stdout.take()?;
        let reader = std::thread::spawn(move || std::io::read_to_string(output));
        while !reader.is_finished() && !cancel.is_cancelled() {
            std::thread::sleep(POLL);
        }
        child.kill().ok();
        child.wait().ok();
        let text = reader.join().ok()?.unwrap_or_default();
        deliver(serde_json::from_str(&text).map_or_else(Answer::failed, Answer::of))
    })
}

impl Answer {
    fn of(json: Json) -> Self {
        let lines = |key: &str| {
            let all = json[key].as_array().into_iter().flatten();
            let line = |each: &Json| {
                let file = each["file"].as_str().unwrap_or_default();
                let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
                let at = each["line"].as_u64().map(|line| format!(":{line}"));
                let cause = each["cause"].as_str().unwrap_or_default();
                format!("{name}{}: {cause}", at.unwrap_or_default())
            };
            all.map(line).collect()
        };
        let written = json["file"].as_str().or(json["executable"].as_str());
        Self {
            problems: lines("problems"),
            warnings: lines("warnings"),
            written: written.map(Into::into),
        }
    }

    fn failed(cause: impl ToString) -> Self {
        Self {
            problems: vec![cause.to_string()],
            ..Self::default()
        }
    }
}
