//! The menu, which reaches every action that has no button on a pad, and the list of shortcuts.

use engine::Action;
use ui::paint::{Rect, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS, SIZE_BODY, SIZE_SMALL, SPACE, SPACE_L, SPACE_S};
use ui::{Answer, MenuAction, Scroll, Ui};

use super::action_name;
use crate::EditorAction;
use crate::panel::is_clicked_away;

const IN_EVERY_TAB: [Action; 10] = [
    EditorAction::SAVE,
    EditorAction::PLAY,
    EditorAction::PLAY_FROM_CURSOR,
    EditorAction::NEW_FLOOR,
    EditorAction::SURPRISE,
    EditorAction::COPY_CODE,
    EditorAction::PASTE_CODE,
    EditorAction::NEW_GAME,
    EditorAction::SHORTCUTS,
    EditorAction::LEAVE,
];
const COLUMN_WIDTH: f32 = 290.0;
const CAPS_WIDTH: f32 = 92.0;
const MENU_ROW: f32 = 33.0;
const SHORTCUT_ROW: f32 = 28.0;

/// The actions of every tab, with those of the present one beside them.
pub fn menu(ui: &mut Ui, of_tab: &[Action]) -> Option<Answer<Action>> {
    let columns: Vec<&[Action]> = [&IN_EVERY_TAB, of_tab]
        .into_iter()
        .filter(|each| !each.is_empty())
        .collect();
    let rows = IN_EVERY_TAB.len().max(of_tab.len());
    let size = vec2(
        columns.len() as f32 * (COLUMN_WIDTH + SPACE_L) - SPACE_L,
        rows as f32 * MENU_ROW,
    );
    ui.modal(&ui.tr("actions.editor.menu"), size, |ui, mut inside| {
        let is_away = is_clicked_away(ui, inside);
        let mut answer = (ui.back() || is_away || ui.input().pressed(EditorAction::MENU))
            .then_some(Answer::Cancelled);
        let height = inside.h / rows as f32;
        for actions in columns {
            let mut column = inside.cut_left(COLUMN_WIDTH);
            inside.cut_left(SPACE_L);
            for &action in actions {
                if item(ui, column.cut_top(height).inset_by(0.0, 1.0), action) {
                    answer = Some(Answer::Given(action));
                }
            }
        }
        answer
    })
}

fn item(ui: &mut Ui, rect: Rect, action: Action) -> bool {
    let response = ui.pressable(rect);
    let (fill, ink, faint) = match response.focused {
        true => (theme::TEAL, theme::INK, theme::INK),
        false => (theme::PANEL, theme::TEXT, theme::TEXT_FAINT),
    };
    ui.paint.rounded(rect, RADIUS, fill);
    let mut inside = rect.inset_by(SPACE + SPACE_S, 0.0);
    let keys = ui.caption(action).unwrap_or_default();
    let keys = ui.label(
        &keys,
        inside,
        Style::new(SIZE_SMALL).colour(faint).right().middle(),
    );
    inside.cut_right(keys.w + SPACE);
    ui.label(
        &action_name(ui, action),
        inside,
        Style::new(SIZE_BODY).colour(ink).middle(),
    );
    response.activated
}

/// Every action that the device in use has a binding for. `Some` once it is closed.
pub fn shortcuts(ui: &mut Ui, scroll: &mut Scroll) -> Option<()> {
    let bound = EditorAction::SCOPE
        .actions()
        .filter_map(|action| Some((action, ui.caption(action)?)));
    // Of the nine keys for the palette's entries, the first and the last stand for all.
    let between = |action: &Action| EditorAction::SLOTS[1..8].contains(action);
    let bound: Vec<_> = bound.filter(|(action, _)| !between(action)).collect();
    let columns = ((ui.screen().w - 80.0) / COLUMN_WIDTH).clamp(1.0, 4.0) as usize;
    let rows = bound.len().div_ceil(columns).max(1);
    let size = vec2(columns as f32 * COLUMN_WIDTH, rows as f32 * SHORTCUT_ROW);
    ui.modal(&ui.tr("actions.editor.shortcuts"), size, |ui, inside| {
        let step = |action| f32::from(ui.input().repeated(action));
        scroll.nudge(2.0 * SHORTCUT_ROW * (step(MenuAction::DOWN) - step(MenuAction::UP)));
        ui.scroll(inside, scroll, size.y, |ui, whole| {
            let width = whole.w / columns as f32;
            for (index, (action, keys)) in bound.iter().enumerate() {
                let at = whole.min()
                    + vec2(
                        (index / rows) as f32 * width,
                        (index % rows) as f32 * SHORTCUT_ROW,
                    );
                let mut row = Rect::new(at.x, at.y, width - SPACE_L, SHORTCUT_ROW);
                let cap = row.cut_left(CAPS_WIDTH.max(Ui::key_cap_width(keys)));
                ui.key_cap(cap.at(1.0, 0.5) - vec2(Ui::key_cap_width(keys), 0.0), keys);
                row.cut_left(SPACE);
                let style = Style::new(SIZE_BODY - 1.0)
                    .colour(theme::TEXT_SOFT)
                    .middle();
                ui.label(&action_name(ui, *action), row, style);
            }
        });
        let closes = ui.back()
            || is_clicked_away(ui, inside)
            || ui.input().pressed(EditorAction::SHORTCUTS)
            || ui.input().pressed(MenuAction::ACCEPT);
        closes.then_some(())
    })
}
