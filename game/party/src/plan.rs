//! What a match is: the level, its options, and who sits where. Equal plans load equal levels.

use std::fmt;
use std::ops::RangeInclusive;

use engine::Text;
use engine::content::ContentTree;
use rules::Outfit;
use rules::ids;

/// The host's machine; guests' are numbered from 1.
pub(crate) const HOST: u8 = 0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub rules: Rules,
    /// By player.
    pub seats: Vec<Seat>,
    pub seed: u32,
}

/// What the host chooses.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    /// A place among the party's venues.
    pub venue: usize,
    /// Laps of a race, or thirds of a minute of tag or roundup.
    pub length: u8,
    /// Computers fill up to this many places.
    pub places: usize,
    pub skill: Skill,
    pub mutators: Vec<Text>,
}

impl Rules {
    pub const LENGTHS: RangeInclusive<u8> = 1..=9;
    pub const PLACES: RangeInclusive<usize> = 2..=rules::MOST_DIVERS;
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            venue: 0,
            length: 3,
            places: rules::MOST_DIVERS,
            skill: Skill::Fair,
            mutators: Vec::new(),
        }
    }
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Gentle,
    Fair,
    Fierce,
}

impl Skill {
    pub const ALL: [Self; 3] = [Self::Gentle, Self::Fair, Self::Fierce];
}

#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    /// The machine that its input comes from.
    pub machine: u8,
    pub player: Player,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Player {
    /// Empty for one who goes by the colour of their seat.
    pub name: Name,
    /// It has no bearing on the rules.
    pub outfit: Outfit,
    pub driver: Driver,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Driver {
    #[default]
    Person,
    Computer,
}

/// A player's name: short, on one line, and with nothing that a terminal or a font would obey.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    const MOST_LETTERS: usize = 16;

    pub fn new(typed: &str) -> Self {
        let letters = typed.trim().chars().filter(|letter| is_plain(*letter));
        Self(letters.take(Self::MOST_LETTERS).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Neither a control character, nor one of Unicode's line breaks and changes of direction.
pub(crate) fn is_plain(letter: char) -> bool {
    let steers = matches!(letter, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    !letter.is_control() && !steers
}

/// Seats each machine's players in turn, then computers, which the host drives.
///
/// Where there are too many players, every machine still gets one seat.
pub(crate) fn seat(machines: &[(u8, &[Player])], places: usize, tree: &ContentTree) -> Vec<Seat> {
    let mut spare = rules::MOST_DIVERS.saturating_sub(machines.len());
    let mut seats = Vec::new();
    for &(machine, players) in machines {
        let extra = players.len().saturating_sub(1).min(spare);
        spare -= extra;
        let seated = players.iter().take(1 + extra).cloned();
        seats.extend(seated.map(|player| Seat { machine, player }));
    }
    for number in seats.len()..places {
        let mut player = Player {
            driver: Driver::Computer,
            ..Player::default()
        };
        if let Some(species) = tree.all(ids::SPECIES).cycle().nth(number) {
            player.outfit.set_species(species);
        }
        seats.push(Seat {
            machine: HOST,
            player,
        });
    }
    seats
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::alone(&[1], 3, &[0, 0, 0])]
    #[case::no_room_for_computers(&[2, 1], 2, &[0, 0, 1])]
    #[case::crowded(&[4, 2, 1], 4, &[0, 0, 1, 2])]
    fn every_machine_gets_a_seat_and_computers_fill_the_rest(
        #[case] players: &[usize],
        #[case] places: usize,
        #[case] expected: &[u8],
    ) {
        let people = vec![Player::default(); 4];
        let machines: Vec<_> = (0..)
            .zip(players.iter().map(|count| &people[..*count]))
            .collect();
        let seats = seat(&machines, places, &ContentTree::default());
        assert_eq!(
            seats.iter().map(|seat| seat.machine).collect::<Vec<_>>(),
            expected
        );
    }

    #[rstest]
    #[case(" Zoë ", "Zoë")]
    #[case("a\u{1b}[2J\nb\u{202e}", "a[2Jb")]
    #[case("Βασιλική Παπαδοπούλου", "Βασιλική Παπαδοπ")]
    fn a_name_is_short_plain_text(#[case] typed: &str, #[case] kept: &str) {
        assert_eq!(Name::new(typed).as_str(), kept);
    }
}
