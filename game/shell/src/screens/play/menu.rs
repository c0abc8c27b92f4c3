//! A script's menu. It is no dialog, so rewind, the console and the editor stay within reach.

use rules::{Menu, MenuItem};
use scene::board::Lens;
use ui::paint::{Rect, Vec2, vec2};
use ui::text::Style;
use ui::theme::{
    self, RADIUS, RADIUS_L, SIZE_BODY, SIZE_HEADING, SIZE_LARGE, SIZE_SMALL, SPACE, SPACE_L,
    SPACE_S,
};
use ui::{Feedback, MenuAction, Ui};

use crate::screens::page;

const WIDTH: f32 = 380.0;
const WIDTH_BESIDE: f32 = 290.0;
const ITEM_HEIGHT: f32 = 36.0;
const TEXT: Style = Style::new(SIZE_BODY).colour(theme::TEXT_SOFT);

#[derive(Default)]
pub(super) struct MenuView {
    /// The title of the menu that was shown on the last frame.
    shown: Option<engine::Text>,
    chosen: usize,
}

impl MenuView {
    /// Returns the button that answers it. One that is not `is_live`, as in a replay, only shows.
    pub fn frame(
        &mut self,
        ui: &mut Ui,
        menu: Option<&Menu>,
        lens: &Lens,
        is_live: bool,
    ) -> Option<u8> {
        let before = std::mem::replace(&mut self.shown, menu.map(|it| it.title.clone()));
        let menu = menu?;
        if before != self.shown {
            self.chosen = menu.items.iter().position(|it| it.is_enabled).unwrap_or(0);
        }
        let count = menu.items.len();
        let down = page::steps(ui, MenuAction::UP, MenuAction::DOWN) * isize::from(is_live);
        self.chosen = (self.chosen + count).saturating_add_signed(down) % count;
        if down != 0 {
            ui.report(Feedback::Moved);
        }
        let (panel, mut rows) = draw_panel(ui, menu, lens);
        let mut is_asked = ui.input().pressed(MenuAction::ACCEPT);
        for (place, item) in menu.items.iter().enumerate() {
            let row = rows.cut_top(ITEM_HEIGHT + SPACE_S).cut_bottom(ITEM_HEIGHT);
            if is_live && (page::is_pointed_at(ui, row) || ui.clicked(row)) {
                self.chosen = place;
            }
            is_asked |= ui.clicked(row);
            draw_item(ui, row, item, is_live && place == self.chosen);
        }
        if !is_live {
            return None;
        }
        if is_asked {
            let is_enabled = menu.items[self.chosen].is_enabled;
            ui.report([Feedback::Refused, Feedback::Confirmed][usize::from(is_enabled)]);
            ui.spend_input();
            return is_enabled.then(|| Menu::button_of(self.chosen));
        }
        let is_clicked_away = ui.clicked(ui.screen()) && !ui.hovers(panel);
        (menu.can_cancel && (ui.back() || is_clicked_away)).then_some(Menu::CANCEL)
    }
}

/// Returns the panel, and the room in it for the items.
fn draw_panel(ui: &mut Ui, menu: &Menu, lens: &Lens) -> (Rect, Rect) {
    let (width, heading) = match menu.at {
        Some(_) => (WIDTH_BESIDE, Style::new(SIZE_LARGE).bold()),
        None => (WIDTH, Style::new(SIZE_HEADING).bold()),
    };
    let screen = ui.screen().inset(SPACE);
    let items = menu.items.len() as f32 * (ITEM_HEIGHT + SPACE_S);
    let mut room = screen.h - items - 2.0 * SPACE_L;
    let lines = [(&menu.title, heading), (&menu.text, TEXT)].map(|(text, style)| {
        let text = ui.with_bindings(text);
        let height = (style.measure(&text, width).y + SPACE) * f32::from(!text.is_empty());
        let height = height.min(room);
        room -= height;
        (text, style, height)
    });
    let size = vec2(width, lines[0].2 + lines[1].2 + items) + 2.0 * SPACE_L;
    let centre = menu.at.map_or(lens.rect().centre(), |at| {
        let at = lens.to_screen(at.to_vec2());
        let aside = 0.7 * lens.zoom() + size.x / 2.0;
        let fits_right = at.x + aside + size.x / 2.0 <= screen.right();
        at + Vec2::X * if fits_right { aside } else { -aside }
    });
    let centre = centre
        .min(screen.max() - size / 2.0)
        .max(screen.min() + size / 2.0);
    let panel = Rect::centred(centre, size);
    let mut inside = ui.panel(panel);
    ui.paint.border(panel, RADIUS_L, 1.5, theme::TEAL);
    for (text, style, height) in lines {
        let rect = inside.cut_top(height);
        ui.paint
            .clipped(rect, |paint| paint.paragraph(&text, rect, style));
    }
    (panel, inside)
}

fn draw_item(ui: &mut Ui, row: Rect, item: &MenuItem, is_chosen: bool) {
    let (fill, ink) = match (item.is_enabled, is_chosen) {
        (true, true) => (theme::TEAL, theme::INK),
        (true, false) => (theme::RAISED, theme::TEXT),
        (false, _) => (theme::WELL, theme::TEXT_FAINT),
    };
    ui.paint.rounded(row, RADIUS, fill);
    if is_chosen && !item.is_enabled {
        ui.focus_ring(row, RADIUS);
    }
    let mut inside = row.inset_by(SPACE + SPACE_S, 0.0);
    let note = Style::new(SIZE_SMALL).bold().colour(ink).right().middle();
    let used = ui.label(&ui.with_bindings(&item.note), inside, note);
    inside.cut_right(used.w + SPACE);
    let label = Style::new(SIZE_BODY).bold().colour(ink).middle();
    ui.label(&ui.with_bindings(&item.label), inside, label);
}
