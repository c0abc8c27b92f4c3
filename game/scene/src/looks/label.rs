//! The words and numbers that stand beside a thing. In play the stage finds room for them.

use std::cmp::Ordering;

use engine::Text;
use rules::Counter;
use ui::paint::{Painter, Rect, Rgba, Vec2, vec2};
use ui::text::Style;
use ui::theme;

use super::{draw_fish, marks, signed};

/// Between a thing and its badge, in cells.
const GAP: f32 = 0.1;
const PILL_HEIGHT: f32 = 0.44;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Label {
    /// What it says while it is lit.
    Speech(Text),
    Badge(Badge),
}

/// A small mark that is measured in cells, and so grows with the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Badge {
    /// What it counts against what it wants, such as `2 < 3`. The sign says too few or too many in
    /// any language, and without the help of colour. With it is how much the fish below zero take
    /// off that sum, which is then spelt out: `5 − 3 < 3`.
    Count(Counter, i32),
    Channel(u8),
}

fn verdict(counter: Counter, against: i32) -> (Text, Style, Rgba) {
    let (sign, colour) = match counter.counted.cmp(&counter.count) {
        Ordering::Less => ('<', theme::GOLD),
        Ordering::Equal => ('=', theme::TEAL),
        Ordering::Greater => ('>', theme::DANGER.mix(theme::PAPER, 0.3)),
    };
    let count = signed(counter.count);
    let text = match (counter.counted + against, against) {
        (0, _) | (_, 0) => engine::format_text!("{} {sign} {count}", signed(counter.counted)),
        (rest, _) => engine::format_text!("{rest} − {against} {sign} {count}"),
    };
    (
        text,
        Style::new(0.32).bold().middle().colour(colour),
        colour,
    )
}

impl Badge {
    pub fn size(self) -> Vec2 {
        match self {
            Self::Count(counter, against) => {
                let (text, style, _) = verdict(counter, against);
                vec2(style.width(&text) + 0.64, PILL_HEIGHT)
            }
            Self::Channel(_) => Vec2::splat(2.0 * marks::TAG_RADIUS),
        }
    }

    /// Where it belongs, from the middle of a thing that is `height` tall and whose top points
    /// `up` on screen.
    pub fn home(self, height: f32, up: Vec2) -> Vec2 {
        let distance = (height + self.size().dot(up.abs())) / 2.0 + GAP;
        match self {
            Self::Count(..) => up * distance,
            Self::Channel(_) => -up * distance,
        }
    }

    pub fn colour(self) -> Rgba {
        match self {
            Self::Count(counter, against) => verdict(counter, against).2,
            Self::Channel(channel) => marks::channel_colour(channel),
        }
    }

    /// About its middle.
    pub fn draw(self, painter: &mut Painter) {
        match self {
            Self::Count(counter, against) => {
                let (text, style, colour) = verdict(counter, against);
                let pill = Rect::centred(Vec2::ZERO, self.size());
                painter.rounded(pill, PILL_HEIGHT / 2.0, theme::PANEL);
                painter.border(pill, PILL_HEIGHT / 2.0, 0.025, colour);
                let icon = vec2(pill.x + 0.27, 0.0);
                painter.placed(icon, 0.0, Vec2::splat(0.5), draw_fish);
                painter.text(&text, vec2(pill.x + 0.48, 0.0), style);
            }
            Self::Channel(channel) => marks::draw_channel(painter, channel),
        }
    }
}
