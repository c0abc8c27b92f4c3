//! Lifts: stone platforms that go wherever an animation or a script puts them.

use engine::{Behaviour, Direction, Fixed, Groups, Handle, Point};

use crate::{BuiltIn, Declare, LevelState, Mover, Play};

engine::reflect! {
    pub struct Lift {
        /// How many cells it spans, from its own to the east, or to the south if it faces sideways.
        #[field(Setting, 1..=16)]
        pub width: u8 = 2,
        /// Where it was on the last tick.
        #[field(Bookkeeping)]
        was_at: Point = Point::ZERO,
    }
}

impl Lift {
    /// The centre and half the size of the box that it fills.
    pub fn shape(&self, at: Point, facing: Direction) -> (Point, Point) {
        let along = match facing {
            Direction::North | Direction::South => Direction::East,
            Direction::East | Direction::West => Direction::South,
        };
        let spread = Point::along(along, Fixed::HALF * (i32::from(self.width) - 1));
        (at + spread, Point::new(Fixed::HALF, Fixed::HALF) + spread)
    }
}

impl BuiltIn for Lift {
    const ID: &str = "base:lift";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.footprint(|lift| [lift.width.into(), 1])
    }
}

impl Behaviour<LevelState> for Lift {
    const GROUPS: Groups = Groups::RENDERABLE.with(engine::Group::Updateable);

    fn init(play: &mut Play, me: Handle) {
        if let (Some(at), Some(lift)) = (play.position(me), play.get_mut::<Self>(me)) {
            lift.was_at = at;
        }
        Self::update(play, me);
    }

    /// The level forgets its movers before each tick's updates.
    fn update(play: &mut Play, me: Handle) {
        if let (Some(node), Some((lift, state))) =
            (play.node(me).copied(), play.with_state::<Self>(me))
        {
            let at = node.transform.position;
            let (centre, half_size) = lift.shape(at, node.facing);
            let moved = at - std::mem::replace(&mut lift.was_at, at);
            state.terrain.movers.push(Mover {
                centre,
                half_size,
                moved,
            });
        }
    }
}
