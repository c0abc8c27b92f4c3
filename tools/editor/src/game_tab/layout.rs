//! Where the Game tab's cards and headings lie.

use engine::Action;
use store::Game;
use ui::paint::{Rect, Vec2, vec2};
use ui::theme::SPACE_L;

use crate::EditorAction;

const LEAST_WIDTH: f32 = 190.0;
const CARD_HEIGHT: f32 = 160.0;
pub const HEADING_HEIGHT: f32 = 30.0;

/// Where everything lies, from the top left of the list.
#[derive(Default)]
pub struct CardLayout {
    pub cards: Vec<Rect>,
    /// One for each Reality.
    pub headings: Vec<Rect>,
    /// Where a card can be dropped, each with the group and the place in it that this means.
    targets: Vec<(Rect, (usize, usize))>,
    pub height: f32,
}

impl CardLayout {
    pub fn of(game: &Game, width: f32) -> Self {
        let columns = ((width + SPACE_L) / (LEAST_WIDTH + SPACE_L)).max(1.0) as usize;
        let pitch = vec2((width + SPACE_L) / columns as f32, CARD_HEIGHT + SPACE_L);
        let mut places = Self::default();
        let counts = game.realities.iter().map(|reality| reality.floors.len());
        for (group, count) in [game.floors.len()].into_iter().chain(counts).enumerate() {
            if group > 0 {
                let heading = Rect::new(0.0, places.height, width, HEADING_HEIGHT);
                places.headings.push(heading);
                places.targets.push((heading, (group, 0)));
                places.height += HEADING_HEIGHT;
            }
            // The gaps in a group's last row stand for its end.
            for n in 0..count.next_multiple_of(columns) {
                let at = pitch * vec2((n % columns) as f32, (n / columns) as f32);
                let card = Rect::new(at.x, places.height + at.y, pitch.x - SPACE_L, CARD_HEIGHT);
                places.cards.extend((n < count).then_some(card));
                places.targets.push((card, (group, n)));
            }
            places.height += count.div_ceil(columns) as f32 * pitch.y;
        }
        places
    }

    /// Where a card that is dropped at `point` goes. The gutters count for what is beside them.
    pub fn target(&self, point: Vec2) -> Option<(Rect, (usize, usize))> {
        let within = |margin: f32| {
            let mut targets = self.targets.iter().copied();
            targets.find(|(rect, _)| rect.inset(-margin).contains(point))
        };
        within(0.0).or_else(|| within(SPACE_L))
    }

    /// The card that a cursor key leads to.
    pub fn beside(&self, from: usize, action: Action) -> Option<usize> {
        let here = self.cards.get(from)?.centre();
        let toward = |way: f32| {
            let ahead =
                (0..self.cards.len()).filter(|n| (self.cards[*n].centre().y - here.y) * way > 1.0);
            ahead.min_by_key(|n| (self.cards[*n].centre() - here).abs().dot(vec2(1.0, 16.0)) as i32)
        };
        match action {
            EditorAction::LEFT => from.checked_sub(1),
            EditorAction::RIGHT => Some(from + 1),
            EditorAction::UP => toward(-1.0),
            _ => toward(1.0),
        }
    }
}
