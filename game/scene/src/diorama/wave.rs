//! The wave in which blocks change depth, spreading from where a shift was made.

use glam::Vec2;
use rules::Colour;
use ui::ease;

/// From the front of a solid cell to the back wall, in cells.
pub(crate) const DEPTH: f32 = 1.25;
const SECONDS: f32 = 0.8;
/// How much longer the wave takes to cross its reach than one block takes to move.
const SPREAD: f32 = 1.7;
/// In cells. Whatever is further moves last, all together.
const REACH: f32 = 17.0;
/// The z of a thing's middle, in a solid cell and in an open one.
const THING_DEPTHS: [f32; 2] = [-0.2, 0.36];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wave {
    /// The colour that is opening, or that has opened.
    open: Colour,
    origin: Vec2,
    progress: f32,
}

impl Default for Wave {
    fn default() -> Self {
        Self::at_rest(Colour::White)
    }
}

impl Wave {
    pub fn at_rest(open: Colour) -> Self {
        Self {
            open,
            origin: Vec2::ZERO,
            progress: 1.0,
        }
    }

    /// Moves on toward `open`. A wave under way finishes before the next sets out from `origin`,
    /// so that the picture cannot flash however fast the colour flips.
    pub fn advance(&mut self, open: Colour, origin: Vec2, seconds: f32) {
        if open != self.open && self.progress == 1.0 {
            *self = Self {
                open,
                origin,
                progress: 0.0,
            };
        }
        self.progress = ease::approach(self.progress, 1.0, seconds / SECONDS);
        if self.progress == 1.0 {
            *self = Self::at_rest(self.open);
        }
    }

    /// From 0 to 1. It is 1 at rest.
    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// The colour that counts as open: the new one, from when the roll is half done.
    pub fn recessed(&self) -> Colour {
        match self.progress >= 0.28 {
            true => self.open,
            false => self.open.flipped(),
        }
    }

    /// From 0 by day, when white is open, to 1 by night.
    pub fn night(&self) -> f32 {
        let eased = ease::smooth(self.progress);
        match self.open {
            Colour::Black => eased,
            _ => 1.0 - eased,
        }
    }

    /// From 0 for a cell of this colour that stands at the front, to 1 at the back wall.
    pub fn openness(&self, colour: Colour, at: Vec2) -> f32 {
        let delay = SPREAD * (at.distance(self.origin) / REACH).min(1.0);
        let moved = ease::smooth((self.progress * (1.0 + SPREAD) - delay).clamp(0.0, 1.0));
        match colour {
            Colour::Stone => 0.0,
            _ if self.progress == 1.0 => f32::from(colour == self.open),
            _ if colour == self.open => moved,
            _ => 1.0 - moved,
        }
    }

    /// The z of the middle of a thing in a cell of this colour. It is always clear of the block.
    pub fn depth_of_thing(&self, colour: Colour, at: Vec2) -> f32 {
        let [solid, open] = THING_DEPTHS;
        solid + (open - solid) * self.openness(colour, at)
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn blocks_near_the_origin_move_first_and_all_arrive() {
        let mut wave = Wave::default();
        let [near, far] = [vec2(1.0, 0.0), vec2(15.0, 0.0)];
        wave.advance(Colour::Black, Vec2::ZERO, 0.3 * SECONDS);
        assert!(wave.openness(Colour::Black, near) > 0.5);
        assert_eq!(wave.openness(Colour::Black, far), 0.0);
        assert_eq!(wave.openness(Colour::White, far), 1.0);
        wave.advance(Colour::Black, Vec2::ZERO, SECONDS);
        assert_eq!(wave.openness(Colour::Black, far), 1.0);
        assert_eq!(wave.night(), 1.0);
    }

    #[test]
    fn flipping_on_every_frame_brings_night_fewer_than_three_times_a_second() {
        let mut wave = Wave::default();
        let mut open = Colour::White;
        let mut changes = 0;
        for _ in 0..600 {
            let before = wave.night();
            open = open.flipped();
            wave.advance(open, Vec2::ZERO, 1.0 / 60.0);
            changes += usize::from((before < 0.5) != (wave.night() < 0.5));
            assert!((wave.night() - before).abs() < 0.05, "the light jumped");
        }
        assert!((5..30).contains(&changes), "{changes} in ten seconds");
    }
}
