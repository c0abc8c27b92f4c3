//! Choosing what to play: the level, its length, the opponents and the mutators.
//!
//! A guest sees the same page, following the host's choices.

use engine::Text;
use party::{Mode, Rules, Skill, Venue};
use rules::Setup;
use scene::colours;
use scene::picture::thumbnail;
use ui::paint::{Rect, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS_L, SIZE_BODY, SIZE_SMALL, SPACE, SPACE_L, SPACE_XL};
use ui::{ROW, Scroll, Ui};

use super::figures::Figures;
use super::seats::role;
use super::sight::Sight;
use super::words::name_of;
use crate::screens::page;

const COLUMNS: usize = 4;
const SIDE_WIDTH: f32 = 290.0;
const WIDGET_WIDTH: f32 = 150.0;
const SEATS_HEIGHT: f32 = 60.0;
const START_HEIGHT: f32 = 44.0;
/// The seconds that each step of length adds, as `tag.luau` and `roundup.luau` have it.
const STINT: u32 = 20;

#[derive(Default)]
pub(super) struct Chooser {
    levels: Scroll,
    options: Scroll,
    /// For thumbnails.
    setup: Option<Setup>,
}

impl Chooser {
    /// Returns the rules as they now stand, and whether the match is to start.
    pub fn frame(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        sight: &Sight,
        figures: &Figures,
    ) -> (Rules, bool) {
        let mut rules = sight.plan.rules.clone();
        draw_seats(ui, area.cut_bottom(SEATS_HEIGHT), sight, figures);
        area.cut_bottom(SPACE_L);
        let mut side = area.cut_right(SIDE_WIDTH);
        area.cut_right(SPACE_XL);
        let start = side.cut_top(START_HEIGHT);
        side.cut_top(SPACE_L);

        let starts = sight.leads && ui.button(start, &ui.tr("party.start"));
        if !sight.leads {
            ui.chip(start, &ui.tr("party.host_chooses"), theme::TEAL);
        }
        let mode = sight.mode();
        let about = ui.tr(&format!("party.about.{}", mode.name()));
        let style = Style::new(SIZE_BODY).colour(theme::TEXT_SOFT);
        ui.paint
            .paragraph(&about, area.cut_bottom(2.0 * style.line_height()), style);
        area.cut_bottom(SPACE);
        ui.set_navigable(sight.leads);
        self.choose_options(ui, side, sight, mode, &mut rules);
        self.choose_level(ui, area, sight, &mut rules);
        ui.set_navigable(true);
        (rules, starts)
    }

    fn choose_level(&mut self, ui: &mut Ui, area: Rect, sight: &Sight, rules: &mut Rules) {
        let setup = self.setup.get_or_insert_with(|| sight.mods.setup());
        let height = ((area.h - SPACE_L) / 2.0).min(1.15 * area.w / COLUMNS as f32);
        let rows = sight.venues.len().div_ceil(COLUMNS) as f32;
        ui.scroll(
            area,
            &mut self.levels,
            rows * (height + SPACE_L) - SPACE_L,
            |ui, area| {
                for (index, venue) in sight.venues.iter().enumerate() {
                    let card = page::card(area, COLUMNS, height, index);
                    draw_level(ui, card, venue, setup, index == rules.venue);
                    let response = ui.pressable(card);
                    if response.focused {
                        ui.focus_ring(card, RADIUS_L);
                    }
                    if response.activated {
                        rules.venue = index;
                    }
                }
            },
        );
    }

    fn choose_options(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        sight: &Sight,
        mode: Mode,
        rules: &mut Rules,
    ) {
        let mutators: Vec<_> = Venue::mutators(&sight.mods).collect();
        let height = (3 + mutators.len()) as f32 * (ROW + SPACE);
        ui.scroll(area, &mut self.options, height, |ui, mut area| {
            let mut row = |ui: &mut Ui, name: &str| {
                let widget = ui.row(area.cut_top(ROW), name, WIDGET_WIDTH);
                area.cut_top(SPACE);
                widget
            };
            let length = match mode {
                Mode::Race => ui.strings.count("party.laps", rules.length.into()),
                Mode::Tag | Mode::Roundup => ui.fill(
                    "party.seconds",
                    &[("count", &(u32::from(rules.length) * STINT))],
                ),
            };
            let widget = row(ui, &ui.tr("party.length"));
            let longer = rules
                .length
                .saturating_add_signed(ui.stepper(widget, &length) as i8);
            rules.length = longer.clamp(*Rules::LENGTHS.start(), *Rules::LENGTHS.end());

            let widget = row(ui, &ui.tr("party.places"));
            let more = rules
                .places
                .saturating_add_signed(ui.stepper(widget, &rules.places.to_string()) as isize);
            rules.places = more.clamp(*Rules::PLACES.start(), *Rules::PLACES.end());

            let skills =
                ["gentle", "fair", "fierce"].map(|skill| ui.tr(&format!("party.skill.{skill}")));
            let widget = row(ui, &ui.tr("party.opponents"));
            let mut skill = rules.skill as usize;
            ui.choice(widget, &skills, &mut skill);
            rules.skill = Skill::ALL[skill];

            let is_picked = |mutator: &engine::content::Content| {
                let widget = row(ui, &ui.strings.name(*mutator));
                let mut is_on = rules.mutators.contains(mutator.id());
                ui.toggle(widget, &mut is_on);
                is_on
            };
            let picked: Vec<Text> = mutators
                .into_iter()
                .filter(is_picked)
                .map(|each| each.id().clone())
                .collect();
            rules.mutators = picked;
        });
    }
}

fn draw_level(ui: &mut Ui, card: Rect, venue: &Venue, setup: &Setup, is_chosen: bool) {
    ui.paint.rounded(
        card,
        RADIUS_L,
        if is_chosen {
            theme::RAISED
        } else {
            theme::PANEL
        },
    );
    let mut inside = card.inset(SPACE + 2.0);
    let mode = inside.cut_top(20.0);
    let name = inside.cut_bottom(24.0);
    let style = Style::new(SIZE_SMALL).bold().colour(if is_chosen {
        theme::GOLD
    } else {
        theme::TEXT_SOFT
    });
    ui.label(
        &ui.tr(&format!("party.mode.{}", venue.mode.name())),
        mode,
        style,
    );
    ui.faded(if is_chosen { 1.0 } else { 0.6 }, |ui| {
        thumbnail(ui.paint, inside, &venue.floor, setup)
    });
    let title = ui.strings.authored(&venue.floor.name).to_owned();
    ui.label(&title, name, Style::new(SIZE_BODY).bold().bottom());
    if is_chosen {
        ui.label("✓", mode, style.right());
        ui.paint.border(card, RADIUS_L, 2.0, theme::GOLD);
    }
}

fn draw_seats(ui: &mut Ui, area: Rect, sight: &Sight, figures: &Figures) {
    for player in 0..sight.plan.seats.len() {
        let card = page::card(area, rules::MOST_DIVERS, area.h, player);
        ui.panel(card);
        let mut inside = card.inset(SPACE);
        figures.draw(ui, player, inside.cut_left(inside.h), false);
        let mut words = inside.moved(vec2(SPACE, 0.0)).inset_by(SPACE / 2.0, 2.0);
        let style = Style::new(SIZE_BODY)
            .bold()
            .colour(colours::PLAYERS[player]);
        ui.label(
            &name_of(ui.strings, &sight.plan, player),
            words.cut_top(words.h * 0.55),
            style,
        );
        let mut note = ui.tr(role(sight, player)).to_string();
        if sight.wins[player] > 0 {
            note = format!(
                "{note} · {}",
                ui.strings.count("party.wins", sight.wins[player] as usize)
            );
        }
        ui.label(
            &note,
            words,
            Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT),
        );
    }
}
