//! The console: what scripts print, a line of Luau, the clock, and one entity's fields.
//!
//! What is printed is kept while it is shut, so that it can be opened after the fact.

use std::collections::VecDeque;

use engine::{Action, Handle, Problem, Text};
use rules::Level;
use scene::board::Lens;
use session::{PlayAction, Session};
use ui::paint::{Rect, Rgba, Vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS, SIZE_BODY, SIZE_SMALL, SPACE, SPACE_L, SPACE_S};
use ui::{Answer, ROW, Scroll, Ui};

const MOST_LINES: usize = 500;
pub(super) const HEIGHT: f32 = 220.0;
const WATCH_WIDTH: f32 = 320.0;
const STYLE: Style = Style::new(SIZE_SMALL);
/// How near an entity's centre a click picks it, in cells.
const REACH: f32 = 0.75;

struct Line {
    text: String,
    colour: Rgba,
    /// How often it came in a row.
    times: usize,
}

#[derive(Default)]
pub(super) struct Console {
    pub is_open: bool,
    is_held: bool,
    lines: VecDeque<Line>,
    /// How many lines back from the newest the log has been scrolled.
    back: usize,
    typed: String,
    /// Typing begins again on the next frame.
    types_on: bool,
    watched: Option<Handle>,
    fields: Scroll,
}

impl Console {
    pub fn hear(&mut self, printed: &[Text]) {
        let said = printed.iter().flat_map(|text| text.lines());
        said.for_each(|line| self.add(line, theme::TEXT));
    }

    /// A handle means nothing in another level.
    pub fn stop_watching(&mut self) {
        self.watched = None;
    }

    fn add(&mut self, text: &str, colour: Rgba) {
        match self.lines.back_mut().filter(|last| last.text == text) {
            Some(last) => last.times += 1,
            None => self.lines.push_back(Line {
                text: text.into(),
                colour,
                times: 1,
            }),
        }
        self.lines
            .drain(..self.lines.len().saturating_sub(MOST_LINES));
    }

    pub fn frame(&mut self, ui: &mut Ui, session: &mut Session, lens: &Lens) {
        let input = ui.input();
        if input.pressed(PlayAction::CONSOLE) {
            self.is_open = !self.is_open;
            self.is_held = false;
            log::info!("console: {}", if self.is_open { "open" } else { "shut" });
        }
        if !self.is_open {
            return session.close_console();
        }
        let steps = input.repeated(PlayAction::CONSOLE_STEP);
        self.is_held = steps || self.is_held != input.pressed(PlayAction::CONSOLE_HOLD);
        session.watch_from_console(self.is_held);
        if steps {
            session.step();
        }
        let mut free = ui.screen();
        let bottom = free.cut_bottom(HEIGHT);
        let Some(level) = session.attempt().map(|attempt| &attempt.level) else {
            return;
        };
        self.watched.take_if(|it| !level.world().contains(*it));
        if let Some(entity) = self.watched {
            self.draw_fields(ui, free.cut_right(WATCH_WIDTH), level, entity);
            let at = level.world().position(entity).unwrap_or_default().to_vec2();
            let radius = REACH * lens.zoom();
            ui.paint.clipped(free, |paint| {
                paint.ring(lens.to_screen(at), radius, 2.5, theme::TEAL)
            });
        }
        // A game that is played with the pointer keeps its clicks for as long as it runs.
        let picks = self.is_held || !level.game_controls().has_pointer;
        if picks && ui.clicked(free) {
            self.pick(level, lens.to_floor(ui.pointer()));
        }
        let advice = ["play.console.hold_to_pick", "play.console.pick"][usize::from(picks)];
        let status = ui.fill(advice, &[("tick", &level.ticks())]);
        ui.set_navigable(false);
        if let Some(line) = self.draw_log(ui, bottom, &status) {
            self.run(session, line);
        }
        ui.set_navigable(true);
        if ui.clicked(ui.screen()) && (picks || !ui.hovers(free)) {
            ui.spend_input();
        }
    }

    fn run(&mut self, session: &mut Session, line: String) {
        self.add(&format!("› {line}"), theme::TEAL);
        match session.run_line(&line, self.watched) {
            Ok(printed) => self.hear(&printed),
            Err(problem) => self.report(&problem),
        }
        self.typed = line;
        self.types_on = true;
        self.back = 0;
    }

    fn report(&mut self, problem: &Problem) {
        log::info!("console: {problem}");
        for line in format!("{problem:#}").lines() {
            self.add(line, theme::CORAL);
        }
    }

    /// The nearest entity. Another click in the same place takes the next.
    fn pick(&mut self, level: &Level, at: Vec2) {
        let world = level.world();
        let distance = |it| Some((world.position(it)?.to_vec2().distance(at), it));
        let mut near: Vec<_> = world.entities().filter_map(distance).collect();
        near.retain(|(distance, _)| *distance < REACH);
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let last = near.iter().position(|(_, it)| Some(*it) == self.watched);
        let next = last.map_or(0, |last| (last + 1) % near.len());
        self.watched = near.get(next).map(|(_, entity)| *entity);
    }

    /// Returns a line that has just been entered.
    fn draw_log(&mut self, ui: &mut Ui, panel: Rect, status: &str) -> Option<String> {
        ui.paint.rect(panel, theme::PANEL.alpha(0.96));
        let mut inside = panel.inset_by(SPACE_L, SPACE);
        let mut head = inside.cut_top(ROW - SPACE_S);
        let hold = ["play.console.hold", "play.console.go_on"][usize::from(self.is_held)];
        let prompts: [(Action, &str); 4] = [
            (PlayAction::CONSOLE_HOLD, hold),
            (PlayAction::CONSOLE_STEP, "play.console.step"),
            (PlayAction::CONSOLE_TYPE, "play.console.type"),
            (PlayAction::CONSOLE, "play.console.shut"),
        ];
        ui.prompts(head.cut_right(ui.prompts_width(&prompts)), &prompts);
        ui.label(status, head, STYLE.colour(theme::TEXT_SOFT).middle());
        let field = inside.cut_bottom(ROW);
        inside.cut_bottom(SPACE_S);
        if ui.hovers(inside) {
            let back = self
                .back
                .saturating_add_signed(3 * ui.input().wheel().round() as isize);
            self.back = back.min(self.lines.len().saturating_sub(1));
        }
        for line in self.lines.iter().rev().skip(self.back) {
            let text = match line.times {
                1 => line.text.clone(),
                times => format!("{}  ×{times}", line.text),
            };
            let style = STYLE.colour(line.colour);
            let height = style.measure(&text, inside.w).y;
            let is_cut = height > inside.h;
            let rect = inside.cut_bottom(height.min(inside.h));
            if rect.h >= STYLE.line_height() {
                ui.paint
                    .clipped(rect, |paint| paint.paragraph(&text, rect, style));
            }
            if is_cut {
                break;
            }
        }
        let opens =
            std::mem::take(&mut self.types_on) || ui.input().pressed(PlayAction::CONSOLE_TYPE);
        match ui.edit_text(field, &self.typed, opens)? {
            // A click elsewhere ends the typing too, and is no wish to run the line again.
            Answer::Given(line) if ui.is_enter_pressed() && !line.trim().is_empty() => Some(line),
            _ => None,
        }
    }

    /// The fields of its own type come first.
    fn draw_fields(&mut self, ui: &mut Ui, place: Rect, level: &Level, entity: Handle) {
        let world = level.world();
        let (Some(kind), Ok(fields)) = (world.kind(entity), world.fields(entity)) else {
            return;
        };
        let common = world.registry().fields(engine::Kind::ENTITY).len();
        let row = |field: &engine::Field| {
            let value = world.get_path(entity, &field.path).unwrap_or_default();
            let text = format!("{} = {:.400}", field.path, value.to_string());
            let height = STYLE.measure(&text, place.w - 3.0 * SPACE_L).y;
            (text, height)
        };
        let rows: Vec<_> = fields[common..]
            .iter()
            .chain(&fields[..common])
            .map(row)
            .collect();
        let height: f32 = rows.iter().map(|(_, height)| height).sum();
        let panel = place.inset(SPACE).cut_top(height + ROW + SPACE_L);
        ui.paint.rounded(panel, RADIUS, theme::PANEL.alpha(0.96));
        let mut inside = panel.inset(SPACE);
        let title = format!("it  ·  {} {}", world.registry().id(kind), entity.index());
        ui.label(
            &title,
            inside.cut_top(ROW),
            Style::new(SIZE_BODY).bold().colour(theme::TEAL),
        );
        ui.scroll(inside, &mut self.fields, height, |ui, mut rest| {
            rest.w = place.w - 3.0 * SPACE_L;
            for (text, height) in &rows {
                ui.paint.paragraph(text, rest.cut_top(*height), STYLE);
            }
        });
    }
}
