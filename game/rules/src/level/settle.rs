//! Bringing gates, channels and the terrain up to date after something has changed.
//!
//! Things do not poll. They note what changed, and the level tells those who care, once, after the
//! updates and again after physics. A tick on which nothing changes cell costs nothing here.

use serde::{Deserialize, Serialize};

use super::{LevelState, Play};
use crate::events;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Changes {
    fish: bool,
    things: bool,
    terrain: bool,
}

impl LevelState {
    /// Something that a plate, a door or a crate may care about has changed.
    pub fn stir(&mut self) {
        self.changes.things = true;
    }

    /// A fish has moved, come or gone.
    pub fn move_fish(&mut self) {
        self.changes.fish = true;
        self.changes.things = true;
    }

    /// A thing's marks on the terrain are out of date.
    pub fn resurvey(&mut self) {
        self.changes.terrain = true;
        self.changes.things = true;
    }
}

#[inline]
pub(super) fn settle(play: &mut Play) {
    if play.state.changes != Changes::default() {
        respond_to_changes(play);
    }
}

fn respond_to_changes(play: &mut Play) {
    survey(play);
    if std::mem::take(&mut play.state.changes.fish) {
        events::everywhere(play, events::FISH_MOVED, &[]);
    }
    if std::mem::take(&mut play.state.changes.things) {
        let before = std::mem::take(&mut play.state.powered);
        events::everywhere(play, events::SENSE, &[]);
        if play.state.powered != before {
            announce_channels(play, before);
        }
        events::everywhere(play, events::REACT, &[]);
    }
    survey(play);
}

/// Calls `channel_N_on` or `channel_N_off`, where an animation or a script has made that event.
fn announce_channels(play: &mut Play, before: u128) {
    let changed = play.state.powered ^ before;
    for channel in (0..128).filter(|channel| changed >> channel & 1 == 1) {
        let name = events::of_channel(channel, play.state.is_powered(channel));
        events::everywhere(play, &name, &[]);
    }
}

/// Makes the terrain's marks afresh, if they are out of date.
pub(crate) fn survey(play: &mut Play) {
    if std::mem::take(&mut play.state.changes.terrain) {
        mark_terrain(play);
    }
}

pub(super) fn mark_terrain(play: &mut Play) {
    play.state.terrain.clear_marks();
    events::everywhere(play, events::COVER, &[]);
    events::everywhere(play, events::MARK, &[]);
}
