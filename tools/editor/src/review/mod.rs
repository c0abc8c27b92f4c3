//! What is wrong with a floor, worked out in the background after every edit.

mod flaws;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use rules::{Floor, Setup};
use view::paint::Rgba;
use view::strings::Strings;
use view::theme;

pub use flaws::{Flaw, refusals};

use crate::Palette;
use crate::history::Version;

/// Seconds without an edit before work starts, so that a stroke does not start it for each cell.
const QUIET: f32 = 0.12;

#[derive(Default)]
pub struct Reviewer {
    /// The version that everything here is about.
    version: Option<Version>,
    quiet: f32,
    stage: Stage,
    /// Those of an earlier version stay until the new ones come, so that the list does not blink.
    flaws: Vec<Flaw>,
}

#[derive(Default)]
enum Stage {
    #[default]
    Waiting,
    Working(Receiver<Vec<Flaw>>),
    Done,
}

impl Reviewer {
    /// Follows the floor to `version`. Returns whether to call [`Self::start`] now.
    pub fn is_due(&mut self, version: Version, seconds: f32) -> bool {
        if self.version.replace(version) != Some(version) {
            (self.stage, self.quiet) = (Stage::Waiting, 0.0);
        }
        self.quiet += seconds;
        if let Stage::Working(findings) = &self.stage
            && let Ok(flaws) = findings.try_recv()
        {
            (self.flaws, self.stage) = (flaws, Stage::Done);
        }
        matches!(self.stage, Stage::Waiting) && self.quiet >= QUIET
    }

    pub fn start(&mut self, floor: Arc<Floor>, setup: Setup, palette: Palette) {
        let (sender, findings) = channel();
        std::thread::spawn(move || sender.send(flaws::find(&floor, &setup, &palette)).ok());
        self.stage = Stage::Working(findings);
    }

    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    pub fn flaws(&self) -> &[Flaw] {
        &self.flaws
    }

    /// The words and the colour of the verdict chip.
    pub fn chip(&self, strings: &Strings) -> (String, Rgba) {
        match self.flaws.iter().find(|flaw| flaw.stops_play) {
            Some(flaw) => (flaw.what.say(strings), flaw.colour()),
            None => (strings.get("editor.verdict.playable").into(), theme::TEAL),
        }
    }
}
