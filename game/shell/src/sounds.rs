//! The sounds that the screens ask for.

use ui::{Feedback, Requests};

pub const CHEAT: &str = "base:cheat";
pub const HINT: &str = "base:hint";
pub const RESTART: &str = "base:restart";

/// Turns what the widgets reported into cues.
pub(crate) fn voice_feedback(requests: &mut Requests) {
    let cues = requests.feedback.drain(..).map(|feedback| match feedback {
        Feedback::Moved => "base:menu_move",
        Feedback::Confirmed => "base:menu_accept",
        Feedback::WentBack => "base:menu_back",
        Feedback::Refused => "base:menu_refuse",
    });
    requests.sounds.extend(cues.map(Into::into));
}
