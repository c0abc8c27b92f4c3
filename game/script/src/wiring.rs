//! Which events and channels a floor's scripts and animations use, as far as their code tells.

use std::collections::BTreeSet;

use engine::{Problem, Text};
use rules::{Animation, Floor, Setup, Trigger};

use crate::script::{Script, scripts_among};
use crate::watch::{Observations, Place};

const CHANNEL: &str = "channel_";
/// Where a script works out the names that it calls, any name may be right. One is still taken for
/// a slip if a single edit in this many letters makes it a known one.
const LETTERS_PER_SLIP: usize = 3;

/// The floor's logic, and the scripts of these kinds.
fn scripts(setup: &Setup, kinds: impl Iterator<Item = engine::Kind>) -> Vec<&Script> {
    let own = kinds.flat_map(|kind| setup.kinds.logic(kind));
    scripts_among(setup.logic.iter().chain(own)).collect()
}

/// Those that surely run on this floor.
fn placed_scripts<'a>(floor: &Floor, setup: &'a Setup) -> Vec<&'a Script> {
    let ids: BTreeSet<_> = floor.things.iter().map(|thing| &thing.kind).collect();
    scripts(setup, ids.into_iter().filter_map(|id| setup.kinds.kind(id)))
}

/// The event that starts it.
fn event_of(animation: &Animation) -> Option<&str> {
    match &animation.trigger {
        Trigger::Event(event) => Some(event),
        Trigger::Time(_) => None,
    }
}

/// The `N` of `channel_N_on` or `channel_N_off`.
fn channel_of(event: &str) -> Option<i64> {
    let (number, edge) = event.strip_prefix(CHANNEL)?.split_once('_')?;
    let channel: u8 = number.parse().ok()?;
    let is_exact = channel.to_string() == number && matches!(edge, "on" | "off");
    is_exact.then_some(channel.into())
}

/// The channels that a floor uses other than through its built-in things.
#[derive(Default)]
pub struct ScriptedChannels {
    /// `None` stands for a channel that is worked out in play, and so for any.
    heard: BTreeSet<Option<i64>>,
    powered: BTreeSet<Option<i64>>,
}

impl ScriptedChannels {
    pub fn of(floor: &Floor, setup: &Setup) -> Self {
        let mut channels = Self::default();
        let events = floor.animations.iter().filter_map(event_of);
        let heard = events.filter_map(channel_of);
        channels.heard.extend(heard.map(Some));
        for script in placed_scripts(floor, setup) {
            let words = script.outline.words.iter();
            let is_unfinished = |word: &str| word == CHANNEL || word.starts_with("channel_%");
            let events = words.filter(|word| channel_of(word).is_some() || is_unfinished(word));
            channels.heard.extend(events.map(|event| channel_of(event)));
            for call in &script.outline.calls {
                let channel = call.argument.as_ref().and_then(|it| it.as_int());
                match call.method.as_str() {
                    "is_powered" => channels.heard.insert(channel),
                    "power" => channels.powered.insert(channel),
                    _ => continue,
                };
            }
        }
        channels
    }

    /// Whether a script or an animation may respond to the channel.
    pub fn hears(&self, channel: i64) -> bool {
        self.heard.contains(&Some(channel)) || self.heard.contains(&None)
    }

    /// Whether a script may power it.
    pub fn powers(&self, channel: i64) -> bool {
        self.powered.contains(&Some(channel)) || self.powered.contains(&None)
    }
}

/// The events of a whole game. One floor's script may call what another floor's things hear.
#[derive(Default)]
pub(crate) struct Events {
    pub seen: Observations,
    /// The names that scripts spell out where they call them.
    spelled: BTreeSet<Text>,
    /// Some script calls an event whose name it works out in play.
    is_open_ended: bool,
}

impl Events {
    /// `file` is the floor's.
    pub fn read(&mut self, floor: &Floor, file: &str, setup: &Setup) {
        let mut hear = |event: &str, place: Place| {
            self.seen.heard.entry(event.into()).or_insert(place);
        };
        for script in placed_scripts(floor, setup) {
            let calls = script.outline.calls.iter();
            for call in calls.filter(|call| call.method == "subscribe") {
                if let Some(event) = call.argument.as_ref().and_then(|it| it.as_text()) {
                    hear(event, (script.location.to_string(), Some(call.line)));
                }
            }
        }
        for animation in &floor.animations {
            if let Some(event) = event_of(animation) {
                hear(event, (file.into(), animation.origin.map(|it| it.line)));
            }
        }
        let all = scripts(setup, setup.kinds.kinds());
        let calls = all.into_iter().flat_map(|script| &script.outline.calls);
        for call in calls.filter(|it| matches!(&*it.method, "call_event" | "call_area_event")) {
            match call.argument.as_ref().and_then(|it| it.as_text()) {
                Some(event) => drop(self.spelled.insert(event.into())),
                None => self.is_open_ended = true,
            }
        }
    }

    /// A warning for each event that is heard and that nothing calls.
    pub fn never_called(&self) -> impl Iterator<Item = Problem> {
        self.seen.heard.iter().filter_map(|(event, (file, line))| {
            let digits = event.matches(|letter: char| letter.is_ascii_digit());
            let channel = digits.collect::<String>().parse().unwrap_or(1_u8);
            let edges = ["on", "off"].map(|edge| format!("{CHANNEL}{channel}_{edge}"));
            let known = self.spelled.iter().map(Text::as_str);
            let known = known.chain(rules::events::ALL.iter().copied());
            let nearest = engine::nearest(event, known.chain(edges.iter().map(|it| &**it)))?;
            let nearest = rules::events::named(event).unwrap_or(nearest);
            let is_slip = strsim::osa_distance(event, nearest) <= event.len() / LETTERS_PER_SLIP;
            // `wave_2` is no slip for `wave_1`.
            let letters = |name: &str| name.replace(|it: char| it.is_ascii_digit(), "");
            let is_sibling = letters(event) == letters(nearest);
            let is_called = nearest == event
                || self.spelled.contains(event)
                || self.seen.called.contains(event);
            if is_called || self.is_open_ended && (is_sibling || !is_slip) {
                return None;
            }
            let cause = format!("nothing calls the event `{event}`; did you mean `{nearest}`?");
            Some(Problem::new(cause).in_file(file).on_line(*line))
        })
    }
}
