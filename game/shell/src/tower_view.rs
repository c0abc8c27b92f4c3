//! A game as its tower, with what the player has done in it: for the title, and for choosing a floor.

use engine::Problem;
use rules::{Floor, Role, Standing, ThingRef};
use scene::sea::World;
use scene::tower::{StoreyPlan, Tower, TowerView};
use store::Game;
use ui::Ui;
use ui::paint::Rect;

use crate::Context;
use crate::run_view::stage_options;
use crate::screens::page;

/// The share of the window's width, from its right, that the tower stands in.
const SHARE: f32 = 0.56;

pub struct GameTower {
    pub game: Game,
    pub floors: Vec<Result<Floor, Problem>>,
    pub standings: Vec<Standing>,
    /// Where Continue leads.
    pub next: usize,
    /// All that have been led through a gate.
    pub fish: u32,
    pub pearls: usize,
    /// The number on each floor's gate.
    wanted: Vec<u32>,
    tower: Tower,
}

impl GameTower {
    pub fn new(cx: &Context, game: Game) -> Self {
        let floors: Vec<_> = (0..game.len()).map(|index| game.floor(index)).collect();
        let stops = game.stops();
        let key = game.key(&cx.home);
        let mut standings = cx.progress.standings(&key, &stops);
        let next = cx.progress.resume(&key, &stops);
        // `game_level` ignores locks, and Continue returns there, so that floor is no secret.
        if let Some(standing @ Standing::Locked) = standings.get_mut(next) {
            *standing = Standing::Open;
        }
        let wanted = |floor: &Result<Floor, _>| {
            let things = floor.iter().flat_map(|floor| &floor.things);
            let mut things = things.map(|thing| ThingRef::of_entry(&cx.setup.kinds, thing));
            let gate = things
                .find(|thing| thing.is(Role::Goal))
                .and_then(ThingRef::counter);
            gate.map_or(0, |gate| gate.count.unsigned_abs())
        };
        let wanted: Vec<_> = floors.iter().map(wanted).collect();
        let won = wanted
            .iter()
            .zip(&standings)
            .filter(|(_, it)| matches!(it, Standing::Won(_)));
        Self {
            fish: won.map(|(fish, _)| fish).sum(),
            pearls: cx.progress.pearls(&key, &stops),
            wanted,
            tower: Tower::default(),
            game,
            floors,
            standings,
            next,
        }
    }

    /// The great shoal of one who has won every floor before this.
    pub fn fish_before(&self, index: usize) -> u32 {
        self.wanted.iter().take(index).sum()
    }

    /// Fills the window, looking at one floor. Returns the part at the left that is free.
    pub fn draw(&mut self, ui: &mut Ui, cx: &Context, index: usize) -> Rect {
        let plan = |index: usize| {
            let dimension = self.game.dimension_of(index);
            StoreyPlan {
                floor: self.floors[index].clone().unwrap_or_default(),
                world: World::of_dimension(dimension.and_then(|id| cx.mods.content().find(id))),
                is_aside: self.game.branch_of(index) != rules::Branch::Main,
                is_locked: self.standings[index] == Standing::Locked,
            }
        };
        let seconds = (!cx.config.access.reduced_motion).then_some(ui.seconds * ui.liveliness);
        self.tower
            .approach((index, self.floors.len()), seconds, plan);
        let mut free = ui.screen();
        let view = TowerView {
            rect: free.cut_right(SHARE * free.w),
            mode: stage_options(cx).mode,
            fish: self.fish,
            seconds: page::scenery_time(ui, cx),
        };
        self.tower.draw(ui.paint, &cx.setup, view);
        page::shade_left(ui, free);
        free.cut_left(0.14 * free.w);
        free
    }
}
