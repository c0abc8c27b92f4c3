//! The way into a Reality, where its mutators are picked. The picks are kept with the progress, so
//! Continue and floor select honour them too.

use std::sync::Arc;

use engine::content::Content;
use engine::{Text, Value};
use rules::{Dimension, Knowledge, Standing};
use scene::icons::Icons;
use scene::sea::World;
use session::{Profile, Session};
use store::Game;
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_SMALL, SPACE, SPACE_L};
use ui::{ROW, Scroll, Ui};

use crate::screens::{Play, page};
use crate::{Context, Screen, Transition};

const ROW_HEIGHT: f32 = 56.0;

pub(super) struct Gateway {
    game: Game,
    /// The floor that it opens on.
    index: usize,
    /// The Reality's dimension with every mutator that it offers.
    offers: Dimension,
    world: Arc<World>,
    icons: Icons,
    scroll: Scroll,
}

impl Gateway {
    /// `None` while all the Reality's floors are locked.
    pub fn new(cx: &Context, game: Game, reality: usize) -> Option<Self> {
        let (_, floors) = game.groups().nth(reality)?;
        let standings = cx.progress.standings(&game.key(&cx.home), &game.stops());
        let unlocked = floors.filter(|&index| standings[index] != Standing::Locked);
        let index = unlocked.min_by_key(|&index| {
            (
                standings[index] != Standing::Open,
                game.branch_of(index) != rules::Branch::Main,
            )
        })?;
        let offers = Dimension::enter(&cx.setup.content, game.dimension_of(index), |_| true);
        Some(Self {
            world: World::of_dimension(offers.item()),
            offers,
            game,
            index,
            icons: Icons::default(),
            scroll: Scroll::default(),
        })
    }
}

impl Screen for Gateway {
    fn name(&self) -> &'static str {
        "gateway"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let name = self
            .game
            .reality_of(self.index)
            .map_or("", |each| &each.name);
        let usual = std::mem::replace(&mut cx.world, self.world.clone());
        let mut area = page::open(ui, cx, ui.strings.authored(name), page::CHOOSE_OR_BACK);
        cx.world = usual;

        let mut top = area.cut_top(40.0);
        let label = ui.fill("tower.dive", &[("number", &(self.index + 1))]);
        let dives = ui.button(top.cut_right(260.0), &label);
        let style = Style::new(SIZE_BODY).colour(theme::TEXT_SOFT).middle();
        ui.label(&ui.tr("tower.mutators"), top, style);
        area.cut_top(SPACE_L);

        let id = self.game.dimension_of(self.index).unwrap_or_default();
        let height = self.offers.mutators().count() as f32 * ROW_HEIGHT;
        let area = ui.panel(Rect {
            h: area.h.min(height + 2.0 * SPACE_L),
            ..area
        });
        ui.scroll(area, &mut self.scroll, height, |ui, mut rows| {
            for mutator in self.offers.mutators() {
                let mut row = rows.cut_top(ROW_HEIGHT);
                self.icons
                    .draw(ui, &cx.mods, row.cut_left(ROW_HEIGHT).inset(SPACE), mutator);
                mutator_row(ui, cx, row, mutator, Profile::pick_key(id, mutator));
            }
        });
        match dives {
            true => {
                Transition::replace(Play::of(Session::inside(cx, self.game.clone(), self.index)))
            }
            false => Transition::pop_if(ui.back()),
        }
    }

    fn close(&mut self, cx: &mut Context) {
        cx.save_progress();
    }
}

fn mutator_row(ui: &mut Ui, cx: &mut Context, mut row: Rect, mutator: Content, key: Text) {
    let widget = row.cut_right(220.0).inset_by(0.0, (ROW_HEIGHT - ROW) / 2.0);
    let (word, colour) = match mutator.flag("harder") {
        true => ("tower.harder", theme::CORAL),
        false => ("tower.easier", theme::TEAL),
    };
    ui.chip(
        row.cut_right(120.0).inset_by(SPACE_L, SPACE_L),
        &ui.tr(word),
        colour,
    );
    row.cut_left(SPACE);
    let small = Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT);
    ui.label(
        &ui.strings.name(mutator),
        row.cut_top(30.0),
        Style::new(SIZE_BODY).bold().bottom(),
    );
    ui.label(&ui.strings.about(mutator), row, small);
    if let Some(node) = Knowledge::lock_on(mutator, &cx.progress) {
        let needs = ui.fill("tower.needs", &[("name", &ui.strings.name(node.0))]);
        return ui.fit(&needs, widget, small);
    }
    let mut is_on = cx.progress.choices.contains_key(&key);
    if ui.toggle(widget, &mut is_on) {
        match is_on {
            true => cx.progress.choices.insert(key, Value::Bool(true)),
            false => cx.progress.choices.remove(&key),
        };
    }
}
