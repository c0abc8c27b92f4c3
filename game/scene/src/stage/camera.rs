//! The camera. It is ordered after the figures, so it sees where they are on this frame.

use std::f32::consts::PI;

use engine::{Area, Behaviour, CellRect, Fixed, Groups, Handle, Point, Reflect, World};
use ui::ease;
use ui::paint::{Rect, Vec2};

use super::diver::DiverFigure;
use super::state::{SEEN, StageState};
use crate::board::{Camera, Mode, area_of, turned_size};

/// Sizes of a cell, as how many would fit on the side of a square as large as the view. A floor is
/// framed whole unless its cells would be smaller than the first.
const SMALLEST_CELL: f32 = 28.0;
const FOLLOWING_CELL: f32 = 18.0;
const LARGEST_CELL: f32 = 9.0;
/// How far the view goes past the rim of a floor that it follows, in cells.
const OVERSHOOT: f32 = 0.15;
/// It looks this many cells ahead of a running diver.
const LEAD: f32 = 2.0;
/// The share of the diver's distance from the centre by which the eye leans.
const LEAN: f32 = 0.35;
/// How far it draws back in the middle of a roll, so that the corners stay in sight.
const ROLL_RETREAT: f32 = 0.16;

#[derive(Clone, Debug, Default)]
pub(super) struct FollowCamera {
    focus: Option<Vec2>,
}

impl FollowCamera {
    /// The camera for a floor `eased` of the way through a roll, and whether it has to follow.
    pub fn frame(
        &self,
        mode: Mode,
        rect: Rect,
        bounds: CellRect,
        (from, to, eased): (f32, f32, f32),
    ) -> (Camera, bool) {
        let angle = from + (to - from) * eased;
        let side = (rect.w * rect.h).sqrt().max(1.0);
        let fit = |mode, angle| Camera::fit_turned(mode, bounds, angle, rect).zoom;
        // Both views show the same floors whole, whatever their rims take.
        let zoom_at = |angle: f32| match fit(Mode::Flat, angle) < side / SMALLEST_CELL {
            true => (side / FOLLOWING_CELL, true),
            false => (fit(mode, angle).min(side / LARGEST_CELL), false),
        };
        let (first, followed) = zoom_at(from);
        let (last, follows) = zoom_at(to);
        let mut zoom = first + (last - first) * eased;
        if !follows && !followed {
            zoom = zoom.min(fit(mode, angle)) * (1.0 - ROLL_RETREAT * (PI * eased).sin());
        }
        let floor = area_of(bounds).inset(-OVERSHOOT - mode.rim());
        let spare = ((floor.size() - turned_size(rect.size(), angle) / zoom) / 2.0).max(Vec2::ZERO);
        let following = f32::from(followed) * (1.0 - eased) + f32::from(follows) * eased;
        let wanted = self.focus.unwrap_or_default() - floor.centre();
        let centre = floor.centre() + wanted.clamp(-spare, spare) * following;
        (Camera { centre, zoom }, following > 0.0)
    }

    pub fn lean(&self, camera: Camera) -> Vec2 {
        self.focus
            .map_or(Vec2::ZERO, |focus| (focus - camera.centre) * LEAN)
    }
}

impl Reflect for FollowCamera {}

impl Behaviour<StageState> for FollowCamera {
    const GROUPS: Groups = Groups::UPDATEABLE;
    const ORDER: u8 = 8;

    fn update(world: &mut World<StageState>, me: Handle) {
        let own = world
            .all::<DiverFigure>()
            .find(|(_, _, figure)| figure.number == world.state.player);
        let goal = own.map(|(_, _, DiverFigure { body, .. })| {
            body.at + Vec2::from_angle(body.angle) * LEAD * body.pose.pace * body.pose.heading
        });
        let goal = world.state.camera_target.or(goal);
        if let (Some((this, state)), Some(goal)) = (world.with_state::<Self>(me), goal) {
            let focus = this.focus.unwrap_or(goal);
            // The further behind it falls, the harder it pulls, so the diver never leaves the view.
            let lag = 0.4 / (1.0 + focus.distance_squared(goal) / 6.0);
            this.focus = Some(focus.lerp(goal, ease::follow(0.0, 1.0, lag.max(0.05), state.step)));
        }
        if let Some(lens) = world.state.lens {
            let fixed = |length: f32| Fixed::from_f64(length.into()).unwrap_or_default();
            let corners = lens.seen_area().inset(-1.0).corners();
            let frustum = Area::Frustum(corners.map(|at| Point::new(fixed(at.x), fixed(at.y))));
            // A floor with no weed has no such event.
            let _ = world.call_area_event(SEEN, frustum, &[]);
        }
    }
}

#[cfg(test)]
mod tests {
    use engine::Cell;
    use rstest::rstest;
    use ui::paint::vec2;

    use super::*;
    use crate::board::Lens;

    const RECT: Rect = Rect::new(0.0, 80.0, 1200.0, 560.0);

    #[rstest]
    #[case::small(20, 10, false)]
    #[case::one_screen(32, 18, false)]
    #[case::long(90, 8, true)]
    #[case::largest(1024, 1024, true)]
    fn the_diver_is_in_sight_and_only_a_large_floor_is_followed(
        #[case] width: i32,
        #[case] height: i32,
        #[case] follows: bool,
        #[values(0.0, PI)] angle: f32,
    ) {
        let bounds = CellRect::sized(Cell::default(), width, height);
        for focus in [Vec2::ZERO, vec2(width as f32 - 1.0, height as f32 / 2.0)] {
            let follower = FollowCamera { focus: Some(focus) };
            let (camera, followed) = follower.frame(Mode::Flat, RECT, bounds, (angle, angle, 1.0));
            let lens = Lens::new(RECT, camera, bounds, angle);
            assert_eq!((followed, lens.visible() != bounds), (follows, follows));
            assert!(RECT.contains(lens.to_screen(focus)));
        }
    }
}
