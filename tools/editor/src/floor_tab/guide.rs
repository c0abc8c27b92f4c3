//! What shows how the floor plays: the solver's route and its ghost, the things' roles, the cells
//! that can be reached, the last run's trail, and a preview of the animations.

use engine::{Action, TICKS_PER_SECOND};
use rules::{Input, Level, Trigger};
use rules::{Role, ThingRef};
use scene::board::{Lens, centre_of};
use scene::stage::guide::{self, Ghost};
use solver::Verdict;
use ui::paint::{Painter, Rect, Vec2};
use ui::{Ui, theme};

use crate::EditorAction;
use crate::history::{Timeline, Version};
use crate::review::{Reviewer, marks};
use crate::tab::Workspace;

/// How long the ghost stays at the gate, in ticks.
const BOW: usize = 45;

#[derive(Default)]
pub struct RouteOverlay {
    pub hides_route: bool,
    pub hides_roles: bool,
    pub shades: bool,
    preview: Option<Preview>,
}

/// The floor running inside the editor.
struct Preview {
    level: Level,
    /// The floor's path and version.
    of: (String, Version),
    /// The ghost and its inputs; none in a preview of the animations.
    ghost: Option<(Ghost, Vec<Input>)>,
    seconds: f32,
    ticks: usize,
}

fn present(workspace: &Workspace) -> (String, Version) {
    let project = workspace.project.document();
    (
        project.floor_path().into(),
        project.floor().history.version(),
    )
}

impl Preview {
    fn of_solution(workspace: &mut Workspace) -> Option<Self> {
        let way = workspace.floor().reviewer.way()?;
        let inputs = way.inputs.inputs().collect();
        let level = Level::preview(&workspace.floor().snapshot(), workspace.draft().setup());
        Some(Self {
            level,
            of: present(workspace),
            ghost: Some((Ghost::default(), inputs)),
            seconds: 0.0,
            ticks: 0,
        })
    }

    /// With no diver to end it, and no animation left waiting for an event.
    fn of_animations(workspace: &mut Workspace) -> Self {
        let mut floor = (*workspace.floor().snapshot()).clone();
        let kinds = workspace.draft().setup().kinds.clone();
        floor
            .things
            .retain(|thing| !ThingRef::of_entry(&kinds, thing).is(Role::Start));
        for animation in floor
            .animations
            .iter_mut()
            .filter(|each| matches!(each.trigger, Trigger::Event(_)))
        {
            animation.trigger = Trigger::default();
        }
        let level = Level::preview(&floor, workspace.draft().setup());
        Self {
            level,
            of: present(workspace),
            ghost: None,
            seconds: 0.0,
            ticks: 0,
        }
    }

    /// Returns whether it goes on.
    fn advance(&mut self, seconds: f32) -> bool {
        self.seconds += seconds;
        while self.ticks < (self.seconds * TICKS_PER_SECOND as f32) as usize {
            let input = self
                .ghost
                .as_ref()
                .and_then(|(_, inputs)| inputs.get(self.ticks));
            self.level.tick(&[input.copied().unwrap_or_default()]);
            self.ticks += 1;
        }
        self.ghost.as_mut().is_none_or(|(ghost, inputs)| {
            ghost.follow(&self.level, seconds);
            self.ticks < inputs.len() + BOW
        })
    }
}

impl RouteOverlay {
    /// The level to draw in place of the document's things.
    pub fn level(&self) -> Option<&Level> {
        Some(&self.preview.as_ref()?.level)
    }

    pub fn is_playing(&self, action: Action) -> bool {
        let preview = self.preview.as_ref();
        preview.is_some_and(|each| each.ghost.is_some() == (action == EditorAction::GHOST))
    }

    pub fn update(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        self.hides_route ^= workspace.wants(ui, EditorAction::ROUTE);
        self.shades ^= workspace.wants(ui, EditorAction::REACHABLE);
        self.hides_roles ^= workspace.wants(ui, EditorAction::ROLES);
        let reviewer = &mut workspace.floor().reviewer;
        reviewer.wants_every_cell = self.shades;
        if let Some(study) = reviewer.study.as_mut().filter(|_| !self.hides_roles) {
            study.pursue_roles();
        }
        match [EditorAction::GHOST, EditorAction::PREVIEW]
            .into_iter()
            .find(|action| workspace.wants(ui, *action))
        {
            Some(action) if self.is_playing(action) => self.preview = None,
            Some(EditorAction::GHOST) => {
                self.preview = Preview::of_solution(workspace);
                if self.preview.is_none() {
                    ui.warn(ui.tr("editor.refused.no_solution"));
                }
            }
            Some(_) => self.preview = Some(Preview::of_animations(workspace)),
            None => {}
        }
        // An edit ends the ghost, whose solution is stale, but a preview shows it at once.
        let stale = self.preview.take_if(|each| each.of != present(workspace));
        if stale.is_some_and(|each| each.ghost.is_none()) {
            self.preview = Some(Preview::of_animations(workspace));
        }
        self.preview.take_if(|each| !each.advance(ui.seconds));
    }

    pub fn draw(&self, ui: &mut Ui, workspace: &Workspace, lens: &Lens) {
        let project = workspace.project.document();
        let time = ui.time;
        let reviewer = &project.floor().reviewer;
        lens.on_floor(ui.paint, |paint| {
            self.draw_findings(paint, reviewer, lens, time);
            for pair in project
                .floor()
                .trail()
                .windows(2)
                .filter(|pair| pair[0] != pair[1])
            {
                paint.path(pair, 2.0 * paint.pixel(), theme::CORAL.alpha(0.6));
            }
            if let Some((ghost, _)) = self.preview.as_ref().and_then(|each| each.ghost.as_ref()) {
                ghost.draw(paint);
            }
        });
        if let Some(study) = reviewer.study.as_ref().filter(|_| !self.hides_roles)
            && let Some(roles) = study.roles.get().filter(|_| self.preview.is_none())
        {
            let subject = &study.subject;
            marks::roles(ui.paint, lens, &subject.floor, &subject.setup, roles);
        }
    }

    fn draw_findings(&self, paint: &mut Painter, reviewer: &Reviewer, lens: &Lens, time: f32) {
        // Where the diver can get to is the best clue to why a floor cannot be won.
        if let Some(report) = reviewer.report()
            && (self.shades || (report.verdict == Verdict::Unsolvable && !self.hides_route))
        {
            let seen = lens.visible();
            for cell in report.reachable.iter().filter(|cell| seen.contains(**cell)) {
                paint.rect(
                    Rect::centred(centre_of(*cell), Vec2::ONE),
                    theme::TEAL.alpha(0.2),
                );
            }
        }
        if let Some(solution) = reviewer.way().filter(|_| !self.hides_route) {
            let mut route: Vec<Vec2> = solution.trail.iter().map(|point| point.to_vec2()).collect();
            route.dedup();
            guide::trail(paint, &route, time);
            for step in solution.steps.iter().filter(|step| step.tight) {
                paint.ring(centre_of(step.from), 0.42, 0.07, theme::GOLD);
            }
        }
    }
}
