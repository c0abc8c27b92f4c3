//! Sluices: doors that count fish.

use engine::{Area, Behaviour, Fixed, Handle, Method, Point};

use crate::kind::answers;
use crate::{BuiltIn, Counter, Cover, Declare, LevelState, Material, Play, Role, ThingRef, events};

engine::reflect! {
    pub struct Sluice {
        /// The sum of fish that opens it. Too many shut it too.
        #[field(Setting, 0..=100_000)]
        pub count: i32 = 1,
        /// How far it counts fish of either colour, in cells from the middle of its two cells.
        #[field(Setting, 0..=64)]
        pub reach: Fixed = Fixed::from_int(2),
        /// The sum of the fish in its reach now.
        #[field(Bookkeeping)]
        pub counted: i32 = 0,
        /// A shut sluice is like stone.
        #[field(Rule)]
        pub open: bool = true,
    }
}

impl BuiltIn for Sluice {
    const ID: &str = "base:sluice";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.footprint(|_| [1, 2])
            .is(Role::FillsCells)
            .blocks(|sluice| Cover {
                material: Material::STONE,
                is_in_place: !sluice.open,
            })
            .counts(|sluice| Counter {
                reach: sluice.reach,
                count: sluice.count,
                counted: sluice.counted,
                open: sluice.open,
            })
    }
}

impl Behaviour<LevelState> for Sluice {
    const METHODS: &[(&str, Method<LevelState>)] = &[
        (events::REACT, |play, me, _| Self::update(play, me)),
        (events::COVER, answers::cover),
    ];

    super::reshapes_level!(resurvey);

    fn update(play: &mut Play, me: Handle) {
        let Some(thing) = ThingRef::of_entity(play, me) else {
            return;
        };
        let cells = thing.footprint();
        let mut sluice = thing.component::<Self>().into_owned();
        let ends = cells.min.centre() + cells.max.centre();
        let area = Area::Sphere {
            centre: Point::new(ends.x / 2, ends.y / 2),
            radius: sluice.reach,
        };
        sluice.counted = answers::count_fish(play, me, area);
        let wanted = sluice.counted == sluice.count;
        sluice.open = answers::swing(play, me, cells, sluice.open, wanted);
        if let Some(stored) = play.get_mut::<Self>(me) {
            *stored = sluice;
        }
    }
}
