//! What a screen asks of a session, and what it is told in return.

use engine::Text;
use rules::{GameInput, Input};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Steer(Steering),
    /// The pointer and the game's own actions, with those that went down on this frame.
    Point {
        held: GameInput,
        pressed: u32,
    },
    /// Presses the level's own button, or its menu's, of this number.
    Button(u8),
    Restart,
    /// Stops the clock, so that play resumes exactly.
    Pause,
    Resume,
    /// Asks for a hint, or for more of the one that is shown.
    Hint,
    /// Answers that the floor is lost by going back to where it was not.
    RewindToWinnable,
    /// Answers that the floor is lost by playing on.
    PlayOn,
    /// Carries the diver to the gate, or from there skips the floor. The config must allow it.
    Cheat,
    /// Begins the floor again from its files.
    Reload,
    /// Leaves a floor that has been won for the next.
    GoOn,
    Playback(PlaybackCommand),
}

/// The player's hands on one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering {
    pub held: Input,
    /// What went down on this frame, even if it is up again.
    pub pressed: Input,
    pub holds_rewind: bool,
    pub presses_rewind: bool,
}

impl Steering {
    pub fn holding(held: Input) -> Self {
        Self {
            held,
            ..Self::default()
        }
    }
}

/// For a replay.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaybackCommand {
    Faster,
    Slower,
    TogglePause,
    StepOn,
    StepBack,
    /// To a share of its length, from 0 to 1.
    Seek(f32),
}

/// Something that happened, which the session's state alone would not show.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// There is a new attempt.
    Began,
    /// A file changed, so the floor is being loaded again.
    Reloading,
    Carried,
    Skipped,
    HintFound,
    /// The search for a hint ran out of time or memory.
    NoHint,
    /// The id of a node of knowledge that the run has earned.
    Learned(Text),
    /// Play is over, with no ending: the last floor of a Reality that was entered from outside has
    /// been passed, or a script has left the game.
    SteppedOut,
    GameEnded,
}
