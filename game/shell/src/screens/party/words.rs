//! A party's names and troubles in the player's language, for the window and the command line.

use party::{Difference, Plan, Trouble};
use ui::Strings;

/// The most lines of a list of differences or problems.
const MOST_LINES: usize = 12;
const COLOURS: [&str; rules::MOST_DIVERS] = ["teal", "coral", "gold", "lilac"];

/// A player's own name, or else that of their seat's colour.
pub fn name_of(strings: &Strings, plan: &Plan, player: usize) -> String {
    match plan.seats.get(player).map(|seat| seat.player.name.as_str()) {
        Some("") | None => strings
            .get(&format!("party.colour.{}", COLOURS[player]))
            .into(),
        Some(name) => name.into(),
    }
}

pub(super) fn place_name(strings: &Strings, place: i64) -> engine::Text {
    strings.get(&format!(
        "party.place.{}",
        place.clamp(1, COLOURS.len() as i64)
    ))
}

pub fn explain(strings: &Strings, trouble: &Trouble) -> String {
    let say = |key: &str, what: &dyn std::fmt::Display| {
        strings.fill(&format!("party.trouble.{key}"), &[("what", what)])
    };
    let list = |lines: Vec<String>| {
        let rest = lines.len().saturating_sub(MOST_LINES);
        let more = (rest > 0).then(|| say("more", &rest));
        Vec::from_iter(lines.into_iter().take(MOST_LINES).chain(more)).join("\n")
    };
    match trouble {
        Trouble::PortInUse(port) => say("port_in_use", port),
        Trouble::NoSocket(cause) => say("no_socket", cause),
        Trouble::UnknownAddress(typed) => say("unknown_address", typed),
        Trouble::Unreachable(address) => say("unreachable", address),
        Trouble::Differences(all) => say(
            "differences",
            &list(all.iter().map(|each| difference(strings, each)).collect()),
        ),
        Trouble::TurnedAway => say("turned_away", &""),
        Trouble::Full => say("full", &""),
        Trouble::Closed => say("closed", &""),
        Trouble::HostSilent => say("host_silent", &""),
        Trouble::Left(name) if name.as_str().is_empty() => {
            say("left", &strings.get("party.a_player"))
        }
        Trouble::Left(name) => say("left", name),
        Trouble::Desync(tick) => say("desync", tick),
        Trouble::Problems(all) => list(all.iter().map(ToString::to_string).collect()),
    }
}

fn difference(strings: &Strings, difference: &Difference) -> String {
    let say =
        |key: &str, name: &str, hosts: &dyn std::fmt::Display, ours: &dyn std::fmt::Display| {
            strings.fill(
                &format!("party.difference.{key}"),
                &[("name", &name), ("hosts", hosts), ("ours", ours)],
            )
        };
    match difference {
        Difference::Wire { hosts, ours } => say("wire", "", hosts, ours),
        Difference::Release { hosts, ours } => say("release", "", hosts, ours),
        Difference::Missing { name, version } => say("missing", name, version, &""),
        Difference::Version { name, hosts, ours } => say("version", name, hosts, ours),
        Difference::Files { name, version } => say("files", name, version, version),
    }
}

#[cfg(test)]
mod tests {
    use party::Name;

    use super::*;

    #[test]
    fn a_name_that_looks_like_a_placeholder_stays_as_it_is() {
        let strings = crate::language::english();
        let said = explain(&strings, &Trouble::Left(Name::new("{what}{jump}")));
        assert_eq!(said, "{what}{jump} has left the party.");
    }
}
