//! The figure of each seat's diver, for the match and for portraits.

use rules::{Colour, Outfit};
use scene::colours;
use scene::figure::{Figure, Pose};
use ui::paint::{Rect, Vec2};
use ui::{Ui, theme};

use super::sight::Sight;

/// Each seat's figure, made again only when its outfit changes.
#[derive(Default)]
pub(super) struct Figures(Vec<(Outfit, Figure)>);

impl Figures {
    pub fn follow(&mut self, sight: &Sight) {
        let outfits = sight.plan.seats.iter().map(|seat| &seat.player.outfit);
        if outfits.clone().ne(self.0.iter().map(|(outfit, _)| outfit)) {
            // A mod's broken art costs only the look. The wardrobe says what is wrong with it.
            let figure = |outfit: &Outfit| Figure::wearing(&sight.mods, outfit).unwrap_or_default();
            self.0 = outfits
                .map(|outfit| (outfit.clone(), figure(outfit)))
                .collect();
        }
    }

    pub fn of(&self, player: usize) -> Option<&Figure> {
        self.0.get(player).map(|(_, figure)| figure)
    }

    /// The player's figure on a disc that is ringed in their colour.
    pub fn draw(&self, ui: &mut Ui, player: usize, rect: Rect, walks: bool) {
        let centre = rect.centre();
        let radius = rect.size().min_element() / 2.0;
        let pose = if walks { Pose::walking } else { Pose::standing };
        ui.paint.circle(centre, radius, colours::PLAYERS[player]);
        ui.paint.circle(centre, 0.9 * radius, theme::PAPER);
        if let Some(figure) = self.of(player) {
            ui.paint
                .placed(centre, 0.0, Vec2::splat(1.25 * radius), |painter| {
                    figure.draw(painter, &pose(Colour::White, ui.time))
                });
        }
    }
}
