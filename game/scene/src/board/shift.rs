//! A shift as it is seen: the roll of the world and the wave that swaps its depths.
//!
//! The model's announcements start both, and they run on the view's own clock. However fast the
//! model flips, in a rewind or under a held key, the picture changes no faster than one roll in
//! [`ROLL_SECONDS`].

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use engine::Direction;
use rules::{Announcement, Colour, GridModel, Subscriber};
use ui::ease;
use ui::paint::{Vec2, vec2};

use super::centre_of;
use crate::diorama::Wave;

const ROLL_SECONDS: f32 = 0.45;
/// How far the camera swings round, half way through the wave, in radians.
const SWING: Vec2 = vec2(0.5, 0.16);

/// The turn that brings `down` to the bottom of the screen, in radians clockwise.
pub(crate) fn angle_of(down: Direction) -> f32 {
    (Direction::South as i32 - down as i32) as f32 * FRAC_PI_2
}

#[derive(Debug)]
pub(crate) struct ShiftAnimation {
    subscriber: Subscriber,
    /// As last announced.
    open: Colour,
    down: Direction,
    /// Whether south stays at the bottom, whatever is announced.
    is_fixed: bool,
    roll: Roll,
    /// Where to roll next. One under way finishes first: turning back in the middle is a jolt.
    queued: Option<Direction>,
    wave: Wave,
    /// Whether all blocks move together, with no wave.
    pub is_calm: bool,
}

#[derive(Clone, Copy, Debug)]
struct Roll {
    /// The angles at its two ends.
    from: f32,
    to: f32,
    /// What is at the bottom when it is over.
    down: Direction,
    /// From 0 to 1.
    progress: f32,
}

impl Roll {
    fn over(down: Direction) -> Self {
        Self {
            from: angle_of(down),
            to: angle_of(down),
            down,
            progress: 1.0,
        }
    }

    fn between(old: Direction, down: Direction) -> Self {
        let from = angle_of(old);
        let shorter_way = (angle_of(down) - from + PI - 0.1).rem_euclid(TAU) - PI + 0.1;
        Self {
            from,
            to: from + shorter_way,
            down,
            progress: 0.0,
        }
    }
}

impl ShiftAnimation {
    /// At rest, as the model stands.
    pub fn new(model: &mut GridModel) -> Self {
        Self {
            subscriber: model.subscribe(),
            open: model.open(),
            down: model.down(),
            is_fixed: false,
            roll: Roll::over(model.down()),
            queued: None,
            wave: Wave::at_rest(model.open()),
            is_calm: false,
        }
    }

    /// Acts on the model's announcements, moves on, and ends the model's rotation once the last
    /// roll has been shown.
    pub fn update(&mut self, model: &mut GridModel, seconds: f32) {
        self.listen(model);
        if self.roll.progress == 1.0
            && let Some(down) = self.queued.take()
        {
            self.roll = Roll::between(self.roll.down, down);
        }
        let step = seconds / ROLL_SECONDS;
        self.roll.progress = ease::approach(self.roll.progress, 1.0, step);
        // A wave from far away reaches every block at once.
        let origin = if self.is_calm {
            Vec2::splat(-1e4)
        } else {
            centre_of(model.cursor)
        };
        self.wave.advance(self.open, origin, seconds);
        if self.roll.progress == 1.0 && self.queued.is_none() {
            model.end_rotation();
            self.listen(model);
        }
    }

    fn listen(&mut self, model: &mut GridModel) {
        let open = model.open();
        let down = model.down();
        for news in model.read(self.subscriber) {
            match news {
                // It may stand for a shift that went unread, which is then shown like any other.
                Announcement::Initialized => {
                    self.open = open;
                    self.roll_to(down);
                }
                Announcement::ColourChanged(open) => self.open = open,
                Announcement::RotationStarted { to, .. } => self.roll_to(to),
                Announcement::RotationEnded(down) => self.rest_at(down),
                Announcement::BlockRegistered(_)
                | Announcement::BlockUnregistered(_)
                | Announcement::DimensionsChanged => {}
            }
        }
    }

    /// What is shown at the bottom while the model has `down` there.
    fn bottom(&self, down: Direction) -> Direction {
        if self.is_fixed {
            Direction::South
        } else {
            down
        }
    }

    fn roll_to(&mut self, down: Direction) {
        self.down = down;
        self.queued = Some(self.bottom(down)).filter(|&bottom| bottom != self.roll.down);
    }

    fn rest_at(&mut self, down: Direction) {
        self.roll = Roll::over(self.bottom(down));
        self.queued = None;
    }

    /// Rolls south to the bottom and keeps it there, or follows the announcements again.
    pub fn set_fixed(&mut self, is_fixed: bool) {
        self.is_fixed = is_fixed;
        self.roll_to(self.down);
    }

    /// Jumps to the end of all that has been announced.
    pub fn skip(&mut self, model: &mut GridModel) {
        self.listen(model);
        self.rest_at(self.down);
        self.wave = Wave::at_rest(self.open);
    }

    /// The angles at the two ends of the roll, and how far it has eased between them.
    pub fn span(&self) -> (f32, f32, f32) {
        (
            self.roll.from,
            self.roll.to,
            ease::smooth(self.roll.progress),
        )
    }

    pub fn angle(&self) -> f32 {
        let (from, to, eased) = self.span();
        from + (to - from) * eased
    }

    /// The colour that is now drawn as the open one.
    pub fn recessed(&self) -> Colour {
        self.wave.recessed()
    }

    pub fn wave(&self) -> Wave {
        self.wave
    }

    /// The camera's tilt. It sets out and comes back gently.
    pub fn swing(&self) -> Vec2 {
        match self.wave.progress() {
            1.0 => Vec2::ZERO,
            progress => SWING * (PI * progress).sin().powi(2),
        }
    }
}

#[cfg(test)]
mod tests {
    use rules::Grid;

    use super::*;

    fn at_rest() -> (GridModel, ShiftAnimation) {
        let mut model = GridModel::default();
        model.initialize(Grid::default(), Vec::new(), Colour::White, Direction::South);
        let mut view = ShiftAnimation::new(&mut model);
        view.update(&mut model, 0.0);
        (model, view)
    }

    fn shift(model: &mut GridModel) {
        model.set_open(model.open().flipped());
        model.start_rotation(model.down().opposite());
    }

    #[test]
    fn a_shift_swings_the_camera_and_ends_upside_down() {
        let (mut model, mut view) = at_rest();
        shift(&mut model);
        view.update(&mut model, ROLL_SECONDS / 2.0);
        assert!(view.swing().x > 0.1 && (view.angle() - FRAC_PI_2).abs() < 0.01);
        view.update(&mut model, 1.0);
        assert_eq!((view.recessed(), view.swing()), (Colour::Black, Vec2::ZERO));
        assert!((view.angle() - PI).abs() < 0.01);
    }

    #[test]
    fn flipping_on_every_frame_turns_the_picture_over_fewer_than_three_times_a_second() {
        let (mut model, mut view) = at_rest();
        let mut turnovers = 0;
        for _ in 0..600 {
            shift(&mut model);
            let before = view.angle();
            view.update(&mut model, 1.0 / 60.0);
            turnovers += usize::from((before.cos() < 0.0) != (view.angle().cos() < 0.0));
            assert!((view.angle() - before).cos() > 0.98, "the picture jumped");
        }
        assert!((10..30).contains(&turnovers), "{turnovers} in ten seconds");
    }

    #[test]
    fn a_view_that_misses_the_announcements_does_not_move() {
        let (mut model, mut view) = at_rest();
        shift(&mut model);
        model.end_rotation();
        assert_eq!(model.read(view.subscriber).count(), 3);
        view.update(&mut model, 1.0);
        assert_eq!((view.recessed(), view.angle()), (Colour::White, 0.0));
    }

    #[test]
    fn colour_and_rotation_are_announced_and_shown_apart() {
        let (mut model, mut view) = at_rest();
        model.set_open(Colour::Black);
        view.update(&mut model, 1.0);
        assert_eq!((view.recessed(), view.angle()), (Colour::Black, 0.0));
        model.start_rotation(Direction::East);
        view.update(&mut model, 1.0);
        assert_eq!((view.recessed(), view.angle()), (Colour::Black, FRAC_PI_2));
    }

    #[test]
    fn a_rotation_is_ended_only_when_the_last_roll_has_been_shown() {
        let (mut model, mut view) = at_rest();
        let listener = model.subscribe();
        let mut ends = |model: &mut GridModel, seconds| {
            view.update(model, seconds);
            let is_end = |news: &Announcement| matches!(news, Announcement::RotationEnded(_));
            Vec::from_iter(model.read(listener).filter(is_end))
        };
        shift(&mut model);
        assert_eq!(ends(&mut model, ROLL_SECONDS / 2.0), []);
        shift(&mut model);
        assert_eq!(ends(&mut model, ROLL_SECONDS), []);
        let ended = Announcement::RotationEnded(Direction::South);
        assert_eq!(ends(&mut model, ROLL_SECONDS), [ended]);
    }

    #[test]
    fn the_end_of_a_rotation_brings_every_view_of_the_model_to_rest() {
        let (mut model, mut first) = at_rest();
        let mut second = ShiftAnimation::new(&mut model);
        shift(&mut model);
        second.update(&mut model, ROLL_SECONDS / 4.0);
        first.update(&mut model, ROLL_SECONDS);
        second.update(&mut model, 0.0);
        assert_eq!(second.span(), (PI, PI, 1.0));
    }

    #[test]
    fn a_new_start_that_faces_another_way_is_rolled_to() {
        let (mut model, mut view) = at_rest();
        model.initialize(Grid::default(), Vec::new(), Colour::Black, Direction::North);
        view.update(&mut model, ROLL_SECONDS / 2.0);
        assert!(view.swing().x > 0.1 && (view.angle() - FRAC_PI_2).abs() < 0.01);
    }

    #[test]
    fn a_fixed_world_rolls_back_to_south_and_returns_when_it_is_let_go() {
        let (mut model, mut view) = at_rest();
        shift(&mut model);
        view.update(&mut model, 1.0);
        for (is_fixed, upright) in [(true, 1.0), (false, -1.0)] {
            view.set_fixed(is_fixed);
            view.update(&mut model, 1.0);
            assert_eq!(
                (view.recessed(), view.angle().cos()),
                (Colour::Black, upright)
            );
        }
    }
}
