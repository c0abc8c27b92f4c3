//! Doors, and the way in which they and sluices shut.

use engine::{Behaviour, CellRect, Group, Handle, Method, Value};

use super::fish;
use crate::level::{LevelState, Play};
use crate::{Colour, cues, events};

engine::reflect! {
    pub struct Door {
        /// It is open while a switch or a plate powers this channel.
        #[field(Setting, 1..=127)]
        pub channel: u8 = 1,
        /// Whether it is the other way round: open until it is powered.
        #[field(Setting)]
        pub inverted: bool = false,
        /// A shut door is like stone.
        #[field(Rule)]
        pub open: bool = true,
    }
}

impl Behaviour<LevelState> for Door {
    const METHODS: &[(&str, Method<LevelState>)] = &[
        (events::REACT, |play, me, _| Self::update(play, me)),
        (events::COVER, cover),
    ];

    super::reshapes_level!(resurvey);

    fn update(play: &mut Play, me: Handle) {
        if let (Some(cell), Some(door)) = (play.cell(me), play.get::<Self>(me)) {
            let wanted = play.state.is_powered(door.channel) != door.inverted;
            let open = swing(play, me, CellRect::sized(cell, 1, 1), door.open, wanted);
            if let Some(door) = play.get_mut::<Self>(me) {
                door.open = open;
            }
        }
    }
}

fn cover(play: &mut Play, me: Handle, _: &[Value]) {
    if play.get::<Door>(me).is_some_and(|door| !door.open) {
        super::mark_cell(play, me, |marks, _| marks.cover = Some(Colour::Stone));
    }
}

/// Returns whether the door is open now. One that wants to shut on a diver, a crate or a resting
/// fish stays open, and updates on every tick until it is clear.
pub(super) fn swing(
    play: &mut Play,
    me: Handle,
    cells: CellRect,
    was_open: bool,
    wanted: bool,
) -> bool {
    let blocked = was_open && !wanted && {
        let has_crate = |cell| {
            play.state
                .terrain
                .marks(cell)
                .is_some_and(|marks| marks.pushable)
        };
        crate::level::has_diver_in(play, cells)
            || cells.cells().any(has_crate)
            || play
                .in_cells(cells)
                .iter()
                .any(|thing| fish::is_resting(play, *thing))
    };
    play.set_group(me, Group::Updateable, blocked);
    let open = wanted || blocked;
    if open != was_open {
        play.state.resurvey();
        cues::give(play, cues::DOOR, me);
    }
    open
}
