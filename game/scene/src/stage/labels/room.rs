//! Finding room on screen for a label, where it covers nothing that matters.

use std::sync::LazyLock;

use smallvec::SmallVec;
use ui::paint::{Rect, Vec2, vec2};

/// How many steps a label may be moved from its home, along each axis.
const MOST_STEPS: i32 = 32;
/// What a label that has been moved keeps clear around it, in steps. It spares the next move.
const MARGIN: f32 = 0.5;

/// Every move, the shortest first.
static MOVES: LazyLock<Vec<Vec2>> = LazyLock::new(|| {
    let steps = || (-MOST_STEPS..=MOST_STEPS).map(|step| step as f32);
    let moves = steps().flat_map(|y| steps().map(move |x| vec2(x, y)));
    let mut moves: Vec<_> = moves.collect();
    moves.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    moves
});

pub(super) fn overlaps(a: Rect, b: Rect) -> bool {
    !a.intersection(b).is_empty()
}

/// A view, and what in it must stay in sight. All is in the painter's units.
#[derive(Debug, Default)]
pub struct Room {
    pub view: Rect,
    /// How far apart the places are that a label is tried in.
    pub step: f32,
    pub taken: Vec<Rect>,
}

impl Room {
    fn holds(&self, label: Rect) -> bool {
        self.view.contains(label.min()) && self.view.contains(label.max())
    }

    pub fn is_free(&self, label: Rect) -> bool {
        self.holds(label) && !self.taken.iter().any(|taken| overlaps(*taken, label))
    }

    /// The shortest move that takes a label from its home to a free place. Where there is none, it
    /// is the shortest that keeps the label in view.
    pub fn find(&self, home: Rect) -> Vec2 {
        if self.is_free(home) {
            return Vec2::ZERO;
        }
        let within_reach = home.inset(-self.step * (MOST_STEPS + 1) as f32);
        let near = self.taken.iter().filter(|it| overlaps(**it, within_reach));
        let near: SmallVec<[Rect; 64]> = near.copied().collect();
        let moves = MOVES.iter().map(|steps| *steps * self.step);
        let mut in_view = moves.filter(|by| self.holds(home.moved(*by)));
        let is_clear = |by: &Vec2| {
            let label = home.moved(*by).inset(-MARGIN * self.step);
            !near.iter().any(|taken| overlaps(*taken, label))
        };
        let free = in_view.clone().find(is_clear);
        free.or_else(|| in_view.next()).unwrap_or_default()
    }
}
