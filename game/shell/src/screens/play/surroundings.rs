//! What a run has from outside its floor: its dimension's backdrop, weather, music, pace and
//! murk, and the player's outfit.

use engine::Text;
use engine::content::Content;
use rules::{Dimension, Outfit};
use scene::backdrop::{Backdrop, Weather};
use scene::figure::Figure;
use scene::stage::Stage;
use ui::paint::{Painter, Rect, Vec2};
use ui::theme;

use super::Attempt;
use crate::Context;

const MURK_SIDES: usize = 40;

/// Gives a stage the backdrop and weather of a dimension. Of several weathers, the last stays.
pub(super) fn set_scene(stage: &mut Stage, dimension: &Dimension) {
    let backdrop = dimension
        .item()
        .and_then(|item| Backdrop::from_name(item.text("backdrop")?));
    stage.backdrop = backdrop.unwrap_or_default();
    let weather = dimension
        .loaders()
        .filter_map(|each| each.first("base:weather"))
        .last();
    let read = |item: Content| {
        Weather::of(item)
            .inspect_err(|why| log::warn!("{why}"))
            .ok()
    };
    stage.weather = weather.and_then(read);
}

impl Attempt {
    /// Dresses the diver again if the outfit has changed.
    pub(super) fn follow_outfit(&mut self, cx: &Context) {
        if self
            .outfit
            .as_ref()
            .is_none_or(|worn| worn.0 != cx.progress.outfit)
        {
            let outfit = self.outfit.insert(Outfit(cx.progress.outfit.clone()));
            match Figure::wearing(&cx.mods, outfit) {
                Ok(figure) => self.stage.dress(0, figure),
                Err(why) => log::warn!("{why}"),
            }
        }
    }

    pub(super) fn music(&self) -> Text {
        let music = self
            .dimension
            .item()
            .and_then(|item| item.reference("music"));
        music.map(|item| item.id().clone()).unwrap_or_default()
    }

    /// How much faster than usual the loaders make time run.
    pub(super) fn pace(&self) -> f32 {
        let percents = self
            .dimension
            .loaders()
            .filter_map(|each| each.int("speed"));
        percents
            .map(|percent| percent as f32 / 100.0)
            .product::<f32>()
            .clamp(0.25, 4.0)
    }

    /// Hides all that is further from the diver than a loader's `sight`.
    pub(super) fn draw_murk(&self, painter: &mut Painter) {
        let sight = self
            .dimension
            .loaders()
            .filter_map(|each| each.number("sight"))
            .min();
        let (Some(sight), Some(lens), Some(diver)) =
            (sight, self.stage.lens(), self.level.diver(0))
        else {
            return;
        };
        let at = diver.position.to_vec2();
        let centre = lens.to_screen(at);
        let reach = centre.distance(lens.to_screen(at + Vec2::X)) * sight.to_f32();
        let Rect { w, h, .. } = painter.screen();
        let (clear, dark) = (theme::WELL.alpha(0.0), theme::WELL.alpha(0.97));
        let rings = [(0.55 * reach, clear), (reach, dark), (reach + w + h, dark)];
        let way =
            |side: usize| Vec2::from_angle(side as f32 / MURK_SIDES as f32 * std::f32::consts::TAU);
        for (side, pair) in
            (0..MURK_SIDES).flat_map(|side| rings.windows(2).map(move |pair| (side, pair)))
        {
            let corner = |side, (radius, colour): (f32, _)| (centre + way(side) * radius, colour);
            let (inner, outer, next) = (pair[0], pair[1], side + 1);
            painter.shaded([
                corner(side, inner),
                corner(next, inner),
                corner(next, outer),
                corner(side, outer),
            ]);
        }
    }
}
