//! The roll of the world and the swap of its depths.
//!
//! Both run on the view's own clock. However fast the model flips, in a rewind or under a held key,
//! the picture changes no faster than one roll in [`ROLL_SECONDS`].

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use engine::Direction;
use rules::Colour;
use ui::ease;

const ROLL_SECONDS: f32 = 0.45;

/// The turn that brings `down` to the bottom of the screen, in radians clockwise.
pub(crate) fn angle_of(down: Direction) -> f32 {
    (Direction::South as i32 - down as i32) as f32 * FRAC_PI_2
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    from: f32,
    to: f32,
    down: Direction,
    /// From 0 to 1 through the roll.
    progress: f32,
    /// 1 with white recessed, 0 with black. Both colours are level at a half.
    white: f32,
}

impl Turn {
    pub fn at_rest(open: Colour, down: Direction) -> Self {
        Self {
            from: angle_of(down),
            to: angle_of(down),
            down,
            progress: 1.0,
            white: f32::from(open != Colour::Black),
        }
    }

    pub fn advance(&mut self, open: Colour, down: Direction, seconds: f32) {
        let step = seconds / ROLL_SECONDS;
        // A roll under way finishes first: turning back in the middle would be a jolt.
        if down != self.down && !self.is_rolling() {
            self.from = angle_of(self.down);
            let shorter_way = (angle_of(down) - self.from + PI - 0.1).rem_euclid(TAU) - PI + 0.1;
            (self.to, self.down, self.progress) = (self.from + shorter_way, down, 0.0);
        }
        self.progress = ease::approach(self.progress, 1.0, step);
        self.white = ease::approach(self.white, f32::from(open != Colour::Black), step);
    }

    pub fn is_rolling(&self) -> bool {
        self.progress < 1.0
    }

    /// The angles at the two ends of the roll, and how far it has eased between them.
    pub fn span(&self) -> (f32, f32, f32) {
        (self.from, self.to, ease::smooth(self.progress))
    }

    pub fn angle(&self) -> f32 {
        let (from, to, eased) = self.span();
        from + (to - from) * eased
    }

    /// The colour that is now drawn recessed.
    pub fn recessed(&self) -> Colour {
        if self.white >= 0.5 {
            Colour::White
        } else {
            Colour::Black
        }
    }

    /// How deep it lies, from 0 to 1.
    pub fn depth(&self) -> f32 {
        (2.0 * ease::smooth(self.white) - 1.0).abs()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shift_passes_through_level_and_ends_upside_down() {
        let mut turn = Turn::at_rest(Colour::White, Direction::South);
        turn.advance(Colour::Black, Direction::North, ROLL_SECONDS / 2.0);
        assert!(turn.depth() < 0.01 && (turn.angle() - FRAC_PI_2).abs() < 0.01);
        turn.advance(Colour::Black, Direction::North, ROLL_SECONDS);
        assert_eq!((turn.recessed(), turn.depth()), (Colour::Black, 1.0));
        assert!((turn.angle() - PI).abs() < 0.01);
    }

    #[test]
    fn flipping_on_every_frame_turns_the_picture_over_fewer_than_three_times_a_second() {
        let mut turn = Turn::at_rest(Colour::White, Direction::South);
        let (mut open, mut down, mut turnovers) = (Colour::White, Direction::South, 0);
        for _ in 0..600 {
            (open, down) = (open.flipped(), down.opposite());
            let before = turn.angle();
            turn.advance(open, down, 1.0 / 60.0);
            turnovers += usize::from((before.cos() < 0.0) != (turn.angle().cos() < 0.0));
            assert!((turn.angle() - before).cos() > 0.98, "the picture jumped");
        }
        assert!((10..30).contains(&turnovers), "{turnovers} in ten seconds");
    }
}
