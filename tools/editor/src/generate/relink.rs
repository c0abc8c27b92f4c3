//! The links of what is pasted: those within it are renewed, and those that lead out are kept.
//!
//! Things are linked in two ways, whatever their kind. They share a channel, through a numeric
//! field with `channel` in its name or an animation that waits for `channel_N_on` or `_off`. Or one
//! holds another's name in a text field.

use std::collections::{BTreeMap, BTreeSet};

use engine::{Cell, CellRect, FieldType, Text, Value, format_text};
use rules::{Animation, Thing, Trigger};
use rustc_hash::FxHashMap;

use super::Clip;
use super::links::{CHANNEL, NONE};
use crate::draft::{Draft, NAME};
use crate::palette::Link;
use crate::{Palette, Phrase};

/// The text fields that never refer to another thing: its own name, and what a sign says.
const NOT_REFERENCES: [&str; 2] = [NAME, "text"];

/// One use of a channel: the channel, and the cell and kind of the thing that uses it.
pub(super) type ChannelUse = (i64, Cell, Text);

/// The fields of `thing` that hold a channel, each with that channel.
fn channel_fields<'a>(draft: &'a Draft, thing: &'a Thing) -> impl Iterator<Item = (&'a Text, i64)> {
    let fields = draft.fields_of(thing).iter();
    fields
        .filter(|field| {
            matches!(field.ty, FieldType::Int(_) | FieldType::Number(_))
                && field.path.contains(CHANNEL)
        })
        .filter_map(|field| Some((&field.path, draft.value_of(thing, &field.path).as_int()?)))
        .filter(|(_, channel)| *channel != NONE)
}

/// The channel that starts `animation`, and whether by going `on` or `off`.
fn awaited(animation: &Animation) -> Option<(i64, &str)> {
    let Trigger::Event(event) = &animation.trigger else {
        return None;
    };
    let (number, edge) = event.strip_prefix("channel_")?.split_once('_')?;
    Some((number.parse().ok()?, edge))
}

/// Every use of a channel by the things that do not touch `area`.
pub(super) fn uses_outside(draft: &Draft, area: CellRect) -> BTreeSet<ChannelUse> {
    let animations = draft.rest.animations.iter();
    let mut awaiting = FxHashMap::<&str, Vec<i64>>::default();
    for (animation, (channel, _)) in animations.filter_map(|each| Some((each, awaited(each)?))) {
        awaiting.entry(&animation.thing).or_default().push(channel);
    }
    let mut uses = BTreeSet::new();
    for placed in draft.things().all() {
        if placed.cells.overlaps(area) {
            continue;
        }
        let thing = &placed.thing;
        let awaited = thing.name().and_then(|name| awaiting.get(name));
        let fields = channel_fields(draft, thing).map(|(_, channel)| channel);
        let channels = fields.chain(awaited.into_iter().flatten().copied());
        uses.extend(channels.map(|channel| (channel, thing.at, thing.kind.clone())));
    }
    uses
}

/// For each channel that `clip` uses, its ends. `None` is an end that may send or receive.
fn ends_in(draft: &Draft, palette: &Palette, clip: &Clip) -> BTreeMap<i64, Vec<Option<Link>>> {
    let mut ends = BTreeMap::<_, Vec<_>>::new();
    for piece in &clip.pieces {
        for (path, channel) in channel_fields(draft, &piece.thing) {
            let end = palette
                .link_of(&piece.thing.kind)
                .filter(|_| path == CHANNEL);
            ends.entry(channel).or_default().push(end);
        }
        for (channel, _) in piece
            .animations
            .iter()
            .filter_map(|(_, each)| awaited(each))
        {
            ends.entry(channel).or_default().push(Some(Link::Receives));
        }
    }
    ends
}

fn is_linked(ends: &[Option<Link>]) -> bool {
    let may = |end| ends.iter().any(|each| each.is_none_or(|each| each == end));
    ends.len() > 1 && may(Link::Sends) && may(Link::Receives)
}

/// What becomes of each channel and name in one paste.
#[derive(Default)]
pub(super) struct Relinking {
    channels: BTreeMap<i64, i64>,
    pub names: FxHashMap<Text, Text>,
}

impl Relinking {
    /// A channel with both its ends in the clip gets a free number. It keeps its own if nothing
    /// else uses that but what it was linked to before, as after a cut.
    pub fn new(draft: &Draft, palette: &Palette, clip: &Clip, area: CellRect) -> Self {
        let ends = ends_in(draft, palette, clip);
        if !ends.values().any(|ends| is_linked(ends)) {
            return Self::default();
        }
        let outside = uses_outside(draft, area);
        let strangers = outside.difference(&clip.left_behind);
        let clashing: BTreeSet<i64> = strangers.map(|(channel, ..)| *channel).collect();
        let taken: BTreeSet<i64> = outside.iter().map(|(channel, ..)| *channel).collect();
        let free = (1..).filter(|number| !taken.contains(number) && !ends.contains_key(number));
        let renewed = ends
            .iter()
            .filter(|(channel, ends)| is_linked(ends) && clashing.contains(channel))
            .map(|(channel, _)| *channel);
        Self {
            channels: renewed.zip(free).collect(),
            ..Self::default()
        }
    }

    pub fn relink(&self, draft: &Draft, thing: &mut Thing) -> Result<(), Phrase> {
        let mut changes = Vec::new();
        for (path, old) in channel_fields(draft, thing) {
            let Some(new) = self.channels.get(&old).copied().map(Value::Int) else {
                continue;
            };
            let checked = draft.check_field(thing, path, &new);
            checked.map_err(|_| Phrase::new("editor.refused.no_channel"))?;
            changes.push((path.clone(), new));
        }
        for field in draft.fields_of(thing) {
            if field.ty == FieldType::Text
                && !NOT_REFERENCES.contains(&field.path.as_str())
                && let Value::Text(old) = draft.value_of(thing, &field.path)
                && let Some(new) = self.names.get(&old).filter(|new| **new != old)
            {
                changes.push((field.path.clone(), Value::Text(new.clone())));
            }
        }
        for (path, value) in changes {
            thing.set(&path, value);
        }
        Ok(())
    }

    pub fn relink_animation(&self, animation: &mut Animation) {
        if let Some((old, edge)) = awaited(animation)
            && let Some(new) = self.channels.get(&old)
        {
            animation.trigger = Trigger::Event(format_text!("channel_{new}_{edge}"));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use rstest::rstest;
    use rules::{Floor, Setup};
    use store::{Game, Location};

    use super::*;
    use crate::generate::{clear, paste};
    use crate::history::History;
    use crate::testing::history_of;

    /// What is copied: the left half of the top row.
    const COPIED: CellRect = CellRect {
        min: Cell::new(0, 0),
        max: Cell::new(2, 0),
    };
    const TO: Cell = Cell::new(0, 1);

    /// Each word is a kind and a channel, in the next cell of the top row.
    fn floor(things: &str) -> String {
        let thing = |(x, word): (usize, &str)| {
            let (kind, channel) = word.split_once('=')?;
            Some(format!(
                "{{ type = 'base:{kind}', at = [{x}, 0], channel = {channel} }}"
            ))
        };
        let things: Vec<_> = things.split(' ').enumerate().filter_map(thing).collect();
        format!(
            "grid = \"......\\n......\"\nthings = [{}]\n",
            things.join(", ")
        )
    }

    fn put_down(history: &mut History<Draft>, clip: &Clip) -> Result<(), Phrase> {
        history.perform(|draft| paste(draft, &Palette::default(), clip, TO))
    }

    fn copy_and_paste(history: &mut History<Draft>) {
        let clip = Clip::copy(history.document(), COPIED);
        put_down(history, &clip).unwrap();
    }

    /// What the copies hold in a field, from the left.
    fn pasted(history: &History<Draft>, path: &str) -> Vec<String> {
        let draft = history.document();
        let copies = (0..3).filter_map(|x| draft.things().top(Cell::new(x, TO.y)));
        copies
            .map(|copy| draft.value_of(&copy.thing, path).to_string())
            .collect()
    }

    #[rstest]
    #[case::a_switch_with_its_door("switch=1 door=1", &["2", "2"])]
    #[case::past_channels_in_use("plate=1 fan=1 door=2 switch=3", &["4", "4", "2"])]
    #[case::doors_keep_their_switch("door=5 door=5 . switch=5", &["5", "5"])]
    #[case::a_switch_keeps_its_door("switch=5 . . door=5", &["5"])]
    #[case::a_free_fan_stays_free("switch=1 door=1 fan=0", &["2", "2", "0"])]
    fn links_within_a_copy_are_renewed_and_others_kept(
        #[case] things: &str,
        #[case] channels: &[&str],
    ) {
        let mut history = history_of(&floor(things));
        copy_and_paste(&mut history);
        assert_eq!(pasted(&history, CHANNEL), channels);
    }

    #[test]
    fn what_is_cut_and_pasted_keeps_its_links_to_what_stayed() {
        let mut history = history_of(&floor("switch=5 door=5 . door=5"));
        let clip = Clip::copy(history.document(), COPIED);
        history.perform(|draft| clear(draft, COPIED)).unwrap();
        put_down(&mut history, &clip).unwrap();
        assert_eq!(pasted(&history, CHANNEL), ["5", "5"]);
    }

    #[rstest]
    #[case::free_there("door=1", "5")]
    #[case::taken_there("door=5", "1")]
    fn a_copy_joins_nothing_on_another_floor(#[case] there: &str, #[case] channel: &str) {
        let clip = Clip::copy(history_of(&floor("switch=5 door=5")).document(), COPIED);
        let mut history = history_of(&floor(there));
        put_down(&mut history, &clip).unwrap();
        assert_eq!(pasted(&history, CHANNEL), [channel, channel]);
    }

    #[test]
    fn an_animation_waits_for_the_copy_of_its_switch() {
        let lift = "}, { type = 'base:lift', at = [1, 0], name = 'lift' }]
            [[animations]]
            thing = 'lift'
            path = 'transform.position.x'
            event = 'channel_1_on'
            keys = [{ time = 0, value = 1 }]";
        let mut history = history_of(&floor("switch=1").replace("}]", lift));
        copy_and_paste(&mut history);
        let animations = &history.document().rest.animations;
        let channels: Vec<_> = animations.iter().filter_map(awaited).collect();
        assert_eq!(channels, [(1, "on"), (2, "on")]);
    }

    /// A floor of `things`, in a game that declares the type `relay`.
    fn with_relays(things: &str) -> History<Draft> {
        let folder = tempfile::tempdir().unwrap();
        let relay = "return { fields = { target = '', \
            in_channel = { type = 'integer', default = 0, min = 0, max = 2 }, out_channel = 0 } }";
        let game = "floors = ['a.floor']\ntypes = { 'my:relay' = 'relay.luau' }";
        fs::write(folder.path().join("relay.luau"), relay).unwrap();
        fs::write(folder.path().join("my.game"), game).unwrap();
        let game = Game::open(Location::disk(folder.path().join("my.game"))).unwrap();
        let text = format!("grid = \"...\\n...\"\nthings = [{things}]");
        let mut draft = Draft::new(Floor::parse(&text).unwrap(), Setup::default());
        assert_eq!(draft.read_scripts(&game, &game.location_of(0).unwrap()), []);
        History::new(draft)
    }

    #[test]
    fn a_scripted_types_channels_and_names_are_renewed() {
        let mut history = with_relays(
            "{ type = 'my:relay', at = [0, 0], out_channel = 1, target = 'far' },
             { type = 'my:relay', at = [1, 0], in_channel = 1, target = 'absent', name = 'far' }",
        );
        copy_and_paste(&mut history);
        assert_eq!(pasted(&history, "out_channel"), ["2", "0"]);
        assert_eq!(pasted(&history, "in_channel"), ["0", "2"]);
        assert_eq!(pasted(&history, "target"), ["far_2", "absent"]);
    }

    #[test]
    fn a_copy_for_whose_link_no_channel_is_left_is_refused() {
        let mut history = with_relays(
            "{ type = 'my:relay', at = [0, 0], out_channel = 1 },
             { type = 'my:relay', at = [1, 0], in_channel = 1, out_channel = 2 }",
        );
        let clip = Clip::copy(history.document(), COPIED);
        let refusal = put_down(&mut history, &clip).unwrap_err();
        assert_eq!(refusal.key, "editor.refused.no_channel");
    }
}
