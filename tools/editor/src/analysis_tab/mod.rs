//! The Analysis tab: what the solver can tell a designer, shown on the floor and listed beside it.
//!
//! The keys and the pad always steer the list. What it changes goes into the floor's own history.

mod draw;
mod graph;
mod layout;
mod pages;
mod picture;
mod playback;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use engine::{Action, Direction};
use rules::{Colour, Floor, GridModel, Input, Level, Recording};
use scene::board::{Board, Mode};
use session::Visit;
use shell::Context;
use solver::Solution;
use ui::paint::Rect;
use ui::{List, Ui, theme};

pub use picture::picture;

use crate::canvas::{self, Canvas};
use crate::history::Timeline;
use crate::panel::Layout;
use crate::review::ReviewedFloor;
use crate::tab::{Tab, Workspace};
use crate::{EditorAction, generate};
use layout::GraphLayout;
use pages::{Finding, Listing, Page};
use playback::Playback;

const BAR_HEIGHT: f32 = 92.0;
/// A recorded way keeps no pause longer than this many ticks, unless it then fails to win.
const LONGEST_PAUSE: usize = 30;

#[derive(Default)]
pub struct AnalysisTab {
    canvas: Canvas,
    page: Page,
    list: List,
    shown: Option<Shown>,
    /// The play-test that is under way, or about to be, is to become the intended way.
    is_recording: bool,
}

/// One page of one study, made again only when the study has found more.
struct Shown {
    subject: Arc<ReviewedFloor>,
    of: (Page, (usize, bool)),
    listing: Listing,
    graph: Option<GraphLayout>,
    chosen: Option<Chosen>,
}

/// The row that is selected.
struct Chosen {
    finding: Finding,
    changed: Option<ChangedFloor>,
    playback: Option<Playback>,
}

/// The floor as a suggested edit would leave it, ready to draw.
struct ChangedFloor {
    floor: Floor,
    model: GridModel,
    board: Board,
}

impl ChangedFloor {
    fn new(floor: Floor) -> Self {
        let mut model = GridModel::default();
        model.initialize(
            floor.grid.clone(),
            Vec::new(),
            Colour::White,
            Direction::South,
        );
        Self {
            board: Board::new(&mut model, Mode::Flat),
            floor,
            model,
        }
    }
}

impl Tab for AnalysisTab {
    fn name(&self) -> &'static str {
        "analysis.tab"
    }

    fn frame(&mut self, ui: &mut Ui, _: &mut Context, workspace: &mut Workspace, area: Rect) {
        let layout = Layout::new(ui, area, BAR_HEIGHT);
        ui.set_navigable(false);
        self.take_input(ui, workspace, &layout);
        self.follow(ui, workspace, layout.main);
        self.draw(ui, workspace, &layout);
        workspace.floor().history.end_gesture();
    }

    fn timeline<'a>(&'a mut self, workspace: &'a mut Workspace) -> Option<&'a mut dyn Timeline> {
        Some(&mut workspace.floor().history)
    }

    fn actions(&self) -> &'static [Action] {
        &[EditorAction::RECORD_WAY, EditorAction::FIT]
    }

    fn records_play(&self) -> bool {
        self.is_recording
    }

    fn draw_over_play(&mut self, ui: &mut Ui, _: &Workspace, _: &Level) {
        if self.is_recording {
            let top = ui.screen().cut_top(2.0 * ui::ROW);
            let chip = Rect::centred(top.centre(), ui::paint::vec2(380.0, 32.0));
            ui.chip(chip, &ui.tr("analysis.recording"), theme::CORAL);
        }
    }

    fn return_from_play(&mut self, ui: &mut Ui, workspace: &mut Workspace, visit: &Visit) {
        if !std::mem::take(&mut self.is_recording) {
            return;
        }
        let start = Level::preview(&workspace.floor().snapshot(), workspace.draft().setup());
        let played = visit
            .inputs
            .iter()
            .flat_map(|it| [without_pauses(it), it.clone()]);
        let ways = played.filter_map(|inputs| Solution::from_inputs(&start, &inputs));
        // Of the two, the one that shifts as the author did, and then the shorter.
        let Some(way) = ways.max_by_key(|way| (way.shifts, std::cmp::Reverse(way.inputs.ticks())))
        else {
            return ui.warn(ui.tr("analysis.told.not_recorded"));
        };
        if workspace.edit(ui, |draft, _| {
            generate::set_intended(draft, Some(way.inputs))
        }) {
            ui.toast(ui.tr("analysis.told.recorded"));
        }
    }
}

fn without_pauses(inputs: &Recording) -> Recording {
    let mut idle = 0;
    let is_kept = |input: &Input| {
        idle = if *input == Input::NONE { idle + 1 } else { 0 };
        idle <= LONGEST_PAUSE
    };
    inputs.inputs().filter(is_kept).collect()
}

impl AnalysisTab {
    fn chosen(&mut self) -> Option<&mut Chosen> {
        self.shown.as_mut()?.chosen.as_mut()
    }

    fn turn_to(&mut self, page: Page) {
        self.page = page;
        self.list = List::default();
    }

    fn take_input(&mut self, ui: &mut Ui, workspace: &mut Workspace, layout: &Layout) {
        let step = |back, on| {
            let wants = |action| i32::from(workspace.keeps_wanting(ui, action));
            wants(on) - wants(back)
        };
        let turn = step(EditorAction::PREVIOUS_ENTRY, EditorAction::NEXT_ENTRY);
        let down = step(EditorAction::UP, EditorAction::DOWN);
        let on = step(EditorAction::LEFT, EditorAction::RIGHT);
        // A click on the floor or in the list only chooses; one on a prompt presses it.
        let is_meant = !canvas::is_click(ui) || ui.hovers(layout.bar);
        let [first, second, third] = [EditorAction::PLACE, EditorAction::FLIP, EditorAction::ERASE]
            .map(|action| is_meant && workspace.wants(ui, action));
        if turn != 0 {
            let page = (self.page as i32 + turn).rem_euclid(Page::ALL.len() as i32);
            return self.turn_to(Page::ALL[page as usize]);
        }
        self.list.selected = self.list.selected.saturating_add_signed(down as isize);
        let page = self.page;
        if workspace.wants(ui, EditorAction::RECORD_WAY) || (second && page == Page::Ways) {
            return self.record(ui, workspace);
        }
        if third && page == Page::Ways {
            workspace.edit(ui, |draft, _| generate::set_intended(draft, None));
        }
        // An undo on this very frame may have left what is shown behind.
        let floor = workspace.floor().snapshot();
        let shown = (self.shown.as_mut()).filter(|it| *it.subject.floor == *floor);
        let Some(chosen) = shown.and_then(|shown| shown.chosen.as_mut()) else {
            return;
        };
        match &chosen.finding {
            Finding::Edit(suggestion) if first => {
                workspace.edit(ui, |draft, _| {
                    generate::apply_change(draft, &suggestion.change)
                });
            }
            Finding::Role(role) if second => {
                let kind = &floor.things[role.index].kind;
                workspace.edit(ui, |draft, _| generate::toggle_feature(draft, kind));
            }
            _ => {}
        }
        let plays = if page == Page::Edits { second } else { first };
        match (&mut chosen.playback, on) {
            (Some(playback), _) if plays => playback.toggle(),
            (Some(playback), 1) => playback.step_on(),
            (Some(playback), -1) => playback.step_back(),
            _ => {}
        }
    }

    fn record(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let floor = workspace.floor().snapshot();
        // A floor that cannot be played is refused, with its reason, by the play-test itself.
        self.is_recording = crate::review::refusals(&floor, workspace.draft().setup()).is_empty();
        self.turn_to(Page::Ways);
        workspace.ask(EditorAction::PLAY);
        ui.spend_input();
    }

    /// Keeps what is shown up with the study, and with the selection.
    fn follow(&mut self, ui: &Ui, workspace: &mut Workspace, view: Rect) {
        let Some(study) = workspace.floor().study() else {
            self.shown = None;
            return;
        };
        let of = (self.page, self.page.pursue(study));
        let old = (self.shown.take()).filter(|old| Arc::ptr_eq(&old.subject, &study.subject));
        let shown = self.shown.insert(match old {
            Some(old) if old.of == of => old,
            old => Shown {
                subject: study.subject.clone(),
                of,
                listing: self.page.listing(study, ui.strings),
                graph: study.overview.get().map(|it| GraphLayout::new(it)),
                chosen: old.and_then(|old| old.chosen),
            },
        });
        let rows = &shown.listing.rows;
        self.list.selected = self.list.selected.min(rows.len().saturating_sub(1));
        let finding = rows.get(self.list.selected).map(|row| &row.finding);
        if finding != shown.chosen.as_ref().map(|chosen| &chosen.finding) {
            let overview = study.overview.get().cloned();
            shown.chosen = finding.map(|it| Chosen::new(it, &shown.subject, overview.as_deref()));
            let floor = &shown.subject.floor;
            let cell = match finding {
                Some(Finding::Role(role)) => Some(floor.things[role.index].at),
                Some(Finding::DeadEnd(index)) => overview.map(|it| it.dead_ends[*index].cells[0]),
                Some(Finding::Edit(suggestion)) => Some(suggestion.change.cell(floor)),
                _ => None,
            };
            if let Some(cell) = cell {
                canvas::go_to(workspace, cell, view);
            }
        }
        if let Some(playback) = self.chosen().and_then(|it| it.playback.as_mut()) {
            playback.pass(ui.seconds);
        }
    }
}

impl Chosen {
    fn new(
        finding: &Finding,
        subject: &ReviewedFloor,
        overview: Option<&solver::Overview>,
    ) -> Self {
        let changed = match finding {
            Finding::Edit(suggestion) => Some(suggestion.change.applied_to(&subject.floor)),
            _ => None,
        };
        let inputs = match finding {
            Finding::Role(_) => None,
            Finding::Way(way, _) => Some(&way.inputs),
            Finding::BrokenWay(inputs) => Some(inputs),
            Finding::DeadEnd(index) => overview.map(|it| &it.dead_ends[*index].inputs),
            Finding::Edit(suggestion) => Some(&suggestion.way.inputs),
        };
        let floor = changed.as_ref().unwrap_or(&subject.floor);
        Self {
            finding: finding.clone(),
            playback: inputs.map(|inputs| Playback::new(floor, &subject.setup, inputs)),
            changed: changed.map(ChangedFloor::new),
        }
    }
}
