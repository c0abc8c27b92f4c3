//! The icon of any content. Its `icon` is a thing's id, a PNG file of its mod, or a character.

use std::collections::HashMap;
use std::sync::Arc;

use engine::content::Content;
use engine::{Cell, Text};
use rules::ids;
use rules::{Colour, Thing};
use store::Mods;
use ui::Ui;
use ui::paint::{Rect, Rgba, Texture, Vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS};

use crate::looks;

/// Keeps the images that it has read, by item, for as long as a screen is open.
#[derive(Default)]
pub struct Icons(HashMap<Text, Option<Arc<Texture>>>);

impl Icons {
    /// An item with no icon shows its colour, or else its initial.
    pub fn draw(&mut self, ui: &mut Ui, mods: &Mods, rect: Rect, item: Content) {
        let rect = Rect::centred(rect.centre(), Vec2::splat(rect.w.min(rect.h)));
        let is_own = item.settings().iter().any(|each| each.path == "icon");
        // A mod's thing, and a palette entry, is shown as the thing itself.
        let thing = Some(item.id().as_str()).filter(|_| !is_own && item.is(ids::THING));
        let icon = thing
            .or(item.icon())
            .or(item.text("thing"))
            .unwrap_or_default();
        if icon.contains(':') {
            ui.paint.rounded(rect, RADIUS, theme::PAPER);
            let inside = rect.inset(rect.w * 0.08);
            let thing = Thing::new(icon, Cell::default());
            return looks::icon(ui.paint, inside, &mods.setup(), &thing, Colour::White);
        }
        let tint = item.text("colour").and_then(Rgba::parse);
        ui.paint
            .rounded(rect, RADIUS, tint.unwrap_or(theme::RAISED));
        if icon.ends_with(".png") {
            let read = || {
                mods.file(item, "icon")?
                    .image()
                    .inspect_err(|why| log::warn!("{why}"))
                    .ok()
            };
            if let Some(image) = self.0.entry(item.id().clone()).or_insert_with(read) {
                ui.paint.image(rect, image, Rgba::WHITE);
            }
        } else if tint.is_none() {
            let name = ui.strings.name(item).to_uppercase();
            let letter: String = icon.chars().chain(name.chars()).take(1).collect();
            let style = Style::new(rect.h * 0.6).bold().colour(theme::TEXT_SOFT);
            ui.paint
                .text(&letter, rect.centre(), style.centre().middle());
        }
    }
}
