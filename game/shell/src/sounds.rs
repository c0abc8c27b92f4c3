//! The sounds that the screens ask for.

use ui::{Feedback, Requests};

rules::content_ids! {
    CHEAT = "base:cheat";
    HINT = "base:hint";
    RESTART = "base:restart";
    MENU_MOVE = "base:menu_move";
    MENU_ACCEPT = "base:menu_accept";
    MENU_BACK = "base:menu_back";
    MENU_REFUSE = "base:menu_refuse";
    /// The editor put something on a floor, or took it off.
    PLACE = "base:place";
    ERASE = "base:erase";
    /// A party's countdown, and its end.
    COUNT = "base:count";
    GO = "base:go";
    TAG = "base:tag";
}

/// Turns what the widgets reported into cues.
pub(crate) fn voice_feedback(requests: &mut Requests) {
    let cues = requests.feedback.drain(..).map(|feedback| match feedback {
        Feedback::Moved => MENU_MOVE,
        Feedback::Confirmed => MENU_ACCEPT,
        Feedback::WentBack => MENU_BACK,
        Feedback::Refused => MENU_REFUSE,
    });
    requests.sounds.extend(cues.map(Into::into));
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_cue_has_a_sound() {
        let mods = store::Mods::default();
        for cue in super::ALL {
            let mut sounds = mods.content().all(rules::ids::SOUND);
            assert!(sounds.any(|it| it.text("cue") == Some(cue)), "{cue}");
        }
    }
}
