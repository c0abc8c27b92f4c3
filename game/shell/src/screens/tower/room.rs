//! A dimension to walk about in, with nothing to win: the hub, or a room such as the wardrobe.

use engine::content::Content;
use engine::{Action, Problem};
use rules::Role;
use rules::ids;
use rules::{Dimension, Knowledge, Level, Standing};
use session::{Attempt, Loaded, PlayAction};
use store::{Game, Location, Watch};
use ui::Ui;
use ui::paint::{Rect, Rgba, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS, SIZE_HEADING, SIZE_SMALL, SPACE_L, SPACE_S};

use super::{Destination, hub};
use crate::run_view::{self, RunView, switch_view};
use crate::screens::play::layout;
use crate::{Context, Screen, Transition, sounds, steering};

const PROMPTS: &[(Action, &str)] = &[
    (PlayAction::ENTER, "play.prompt.enter"),
    (PlayAction::JUMP, "play.prompt.jump"),
    (PlayAction::SHIFT, "play.prompt.shift"),
    (PlayAction::VIEW, "play.prompt.view"),
    (PlayAction::MENU, "tower.leave"),
];
/// In cells: how far over its door a label hangs, and how wide it may be.
const LABEL_RISE: f32 = 1.3;
const ARCH_RISE: f32 = 1.9;
const LABEL_WIDTH: f32 = 3.8;
const LABEL_HEIGHT: f32 = 38.0;

pub struct Room {
    game: Game,
    game_key: String,
    stops: Vec<rules::Stop>,
    /// What the paths of its portals are relative to.
    file: Location,
    watch: Watch,
    mods_revision: u64,
    attempt: Attempt,
    view: RunView,
}

impl Room {
    /// The hub of the title screen's game.
    pub fn hub(cx: &Context) -> Result<Self, Problem> {
        Self::new(cx, cx.game.clone(), cx.setup.content.need(ids::HUB)?)
    }

    /// The hub is laid out for the game. Any other room's entry names its floor.
    pub(super) fn new(cx: &Context, game: Game, item: Content) -> Result<Self, Problem> {
        let own = cx
            .mods
            .file(item, "floor")
            .filter(|_| item.id() != ids::HUB);
        let watch = Watch::default();
        own.iter().for_each(|file| watch.add(file));
        cx.watcher.follow(&watch);
        let mut floor = match &own {
            Some(file) => file.floor()?,
            None => hub::floor(item, game.realities.len()),
        };
        let file = own.unwrap_or_else(|| game.location().clone());
        let dimension = Dimension::enter(&cx.setup.content, Some(item.id()), |_| false);
        let mut setup = cx.setup.clone();
        dimension.load(&mut floor, &mut setup);
        let level = Level::load(&floor, &setup).map_err(|mut all| all.remove(0).in_file(&file))?;
        let loaded = Loaded {
            marks: floor.minimap.clone(),
            floor,
            level,
            dimension,
        };
        let attempt = Attempt::new(loaded, None, cx.pacing);
        Ok(Self {
            game_key: game.key(&cx.home),
            stops: game.stops(),
            view: RunView::new(cx, &attempt),
            mods_revision: cx.mods_revision(),
            attempt,
            watch,
            game,
            file,
        })
    }

    /// Builds the room again when its floor or a mod changes. If that fails, it stays as it was.
    fn follow_files(&mut self, ui: &mut Ui, cx: &Context) {
        let revision = std::mem::replace(&mut self.mods_revision, cx.mods_revision());
        if self.watch.take_changes().is_empty() && revision == self.mods_revision {
            return;
        }
        let id = self.attempt.dimension.item().map(|item| item.id().clone());
        let item = cx.setup.content.need(&id.unwrap_or_default());
        match item.and_then(|item| Self::new(cx, self.game.clone(), item)) {
            Ok(room) => *self = room,
            Err(problem) => ui.warn(problem),
        }
    }

    /// A door's name, and a line below it with that line's colour.
    fn label(&self, ui: &Ui, cx: &Context, to: Destination) -> Option<(String, String, Rgba)> {
        let locked = ui.tr("menu.locked").to_string();
        let none = String::new();
        Some(match to {
            Destination::Out => (ui.tr("tower.way_out").into(), none, theme::TEXT_SOFT),
            Destination::Reality(index) => {
                let (reality, floors) = self.game.groups().nth(index)?;
                let standings = cx.progress.standings(&self.game_key, &self.stops);
                let name = ui.strings.authored(&reality.name).into();
                let own = &standings[floors];
                let won = own
                    .iter()
                    .filter(|each| matches!(each, Standing::Won(_)))
                    .count();
                match own.iter().all(|each| *each == Standing::Locked) {
                    true => (name, locked, theme::TEXT_FAINT),
                    false if won == own.len() => (name, format!("★ {won} / {won}"), theme::GOLD),
                    false => (name, format!("{won} / {}", own.len()), theme::TEAL),
                }
            }
            Destination::Content(item) => {
                let name = ui.strings.name(item).into();
                match Knowledge::lock_on(item, &cx.progress) {
                    Some(_) => (name, locked, theme::TEXT_FAINT),
                    None => (name, none, theme::TEAL),
                }
            }
            Destination::Floor(_) | Destination::Missing(_) => return None,
        })
    }

    fn draw_labels(&self, ui: &mut Ui, cx: &Context) {
        let Some(lens) = self.view.stage.lens() else {
            return;
        };
        let world = self.attempt.level.world();
        for door in self.attempt.level.things(Role::Passage) {
            let to = Destination::of(&door.destination().unwrap_or_default(), &cx.setup.content);
            let Some((name, note, colour)) = self.label(ui, cx, to) else {
                continue;
            };
            let at = door.middle().to_vec2();
            let facing = door.entity().and_then(|door| world.facing(door));
            let (x, y) = facing.unwrap_or_default().offset();
            let is_arch = door.kinds().id(door.kind()) == ids::GATEWAY;
            let rise = if is_arch { ARCH_RISE } else { LABEL_RISE };
            let centre = lens.to_screen(at + vec2(x as f32, y as f32) * rise);
            let cell = centre.distance(lens.to_screen(at)) / rise;
            let height = if note.is_empty() { 0.65 } else { 1.0 } * LABEL_HEIGHT;
            let plate = Rect::centred(centre, vec2((cell * LABEL_WIDTH).min(150.0), height));
            ui.paint.rounded(plate, RADIUS, theme::PANEL);
            ui.paint.border(plate, RADIUS, 1.5, colour);
            let mut inside = plate.inset_by(0.0, SPACE_S);
            let style = Style::new(SIZE_SMALL).bold();
            if !note.is_empty() {
                ui.fit(
                    &note,
                    inside.cut_bottom(inside.h / 2.0),
                    style.colour(colour),
                );
            }
            ui.fit(&name, inside, style);
        }
    }
}

impl Screen for Room {
    fn name(&self) -> &'static str {
        match self
            .attempt
            .dimension
            .item()
            .is_some_and(|item| item.is(ids::HUB))
        {
            true => "hub",
            false => "room",
        }
    }

    fn level(&self) -> Option<&Level> {
        Some(&self.attempt.level)
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        self.follow_files(ui, cx);
        self.attempt
            .steer(steering::read(ui, cx, Some(&self.attempt)));
        if ui.input().pressed(PlayAction::RESTART) {
            ui.sound(sounds::RESTART);
            self.attempt.restart();
        }
        self.attempt.advance(cx.speed(), ui.seconds);
        self.view.follow(ui, cx, &self.attempt, false);
        run_view::sound(ui, &self.attempt, false);
        let [head, middle, foot] = layout(ui.screen());
        self.view.stage.draw_backdrop(ui.paint, ui.screen());
        self.view.draw(ui, &self.attempt, middle);
        self.draw_labels(ui, cx);
        let name = self
            .attempt
            .dimension
            .item()
            .map(|item| ui.strings.name(item));
        ui.label(
            &name.unwrap_or_default(),
            head,
            Style::new(SIZE_HEADING).bold().middle(),
        );
        ui.prompts(foot.inset_by(0.0, SPACE_L), PROMPTS);

        if ui.input().pressed(PlayAction::VIEW) {
            switch_view(cx);
        }
        let transition = match Destination::entered(&self.attempt, &cx.setup.content) {
            Some(destination) => destination.go(ui, cx, &self.game, &self.file),
            None => Transition::pop_if(ui.input().pressed(PlayAction::MENU)),
        };
        if !matches!(transition, Transition::Stay) {
            self.attempt.stop();
        }
        transition
    }
}
