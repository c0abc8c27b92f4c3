//! Which of a game's floors are open to a player, and where Continue leads.

use engine::{Text, Value, format_text};

use crate::{Progress, Record};

/// So that one hard floor never stops a player.
const OPEN_AT_ONCE: usize = 3;

/// One floor of a game, as its progress knows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    pub key: String,
    pub branch: Branch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    Main,
    /// It opens with the floor of the main path before it, once the player has so many pearls.
    Side {
        pearls: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Locked,
    Open,
    Skipped,
    Won(Record),
}

fn kept_open(game: &str, floor: &str) -> Text {
    format_text!("open.{game} {floor}")
}

impl Progress {
    /// On how many of these floors the pearl has been found.
    pub fn pearls(&self, game: &str, stops: &[Stop]) -> usize {
        let records = stops
            .iter()
            .filter_map(|it| self.game(game).record(&it.key));
        records.filter(|record| record.pearl).count()
    }

    /// How each of a game's floors stands, given them in the tower's order.
    pub fn standings(&self, game: &str, stops: &[Stop]) -> Vec<Standing> {
        let own = self.game(game);
        let found = self.pearls(game, stops);
        let is_branched = stops.iter().any(|stop| stop.branch != Branch::Main);
        let mut unsolved = 0;
        // That of the last floor of the main path.
        let mut before = Standing::Open;
        let standing = |stop: &Stop| {
            let passed = own.standing(&stop.key);
            let is_open = match stop.branch {
                Branch::Main => {
                    unsolved += usize::from(passed.is_none());
                    // A tower that has grown since does not send its player back to the start.
                    let follows_on = !matches!(before, Standing::Locked | Standing::Open);
                    unsolved <= OPEN_AT_ONCE || (is_branched && follows_on)
                }
                Branch::Side { pearls } => before != Standing::Locked && found >= pearls as usize,
            };
            let is_open = is_open || self.choices.contains_key(&kept_open(game, &stop.key));
            let standing = passed.unwrap_or(if is_open {
                Standing::Open
            } else {
                Standing::Locked
            });
            if stop.branch == Branch::Main {
                before = standing;
            }
            standing
        };
        stops.iter().map(standing).collect()
    }

    /// Where Continue leads: the floor last entered, or if that is passed the next of the main
    /// path that is not, or failing that an open side floor.
    pub fn resume(&self, game: &str, stops: &[Stop]) -> usize {
        let own = self.game(game);
        let current = stops
            .iter()
            .position(|it| Some(&it.key) == own.current.as_ref());
        let current = current.unwrap_or(0);
        let standings = self.standings(game, stops);
        let onward = (current..stops.len()).chain(0..current);
        let mut unsolved = onward.filter(|&at| own.standing(&stops[at].key).is_none());
        let on_path = unsolved
            .clone()
            .find(|&at| at == current || stops[at].branch == Branch::Main);
        let aside = || unsolved.find(|&at| standings[at] == Standing::Open);
        on_path.or_else(aside).unwrap_or(current)
    }

    /// For progress that was made while a game had only these floors: what was open stays open,
    /// and Continue leads where it did.
    pub fn carry_over(&mut self, game: &str, former: &[Stop]) {
        let standings = self.standings(game, former);
        for (stop, _) in former
            .iter()
            .zip(standings)
            .filter(|(_, it)| *it == Standing::Open)
        {
            self.choices
                .insert(kept_open(game, &stop.key), Value::Bool(true));
        }
        let current = former.get(self.resume(game, former));
        self.game_mut(game).current = current.map(|stop| stop.key.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = "game";

    /// A capital is a side floor, and `Z` one that takes a pearl.
    fn stops(keys: &str) -> Vec<Stop> {
        let stop = |key: char| Stop {
            key: key.into(),
            branch: match key.is_uppercase() {
                true => Branch::Side {
                    pearls: u32::from(key == 'Z'),
                },
                false => Branch::Main,
            },
        };
        keys.chars().map(stop).collect()
    }

    fn having_won(keys: &str, pearl: bool) -> Progress {
        let mut progress = Progress::default();
        for key in keys.chars().map(String::from) {
            let record = Record {
                ticks: 1,
                shifts: 1,
                pearl,
            };
            progress.game_mut(GAME).win(&key, record);
            progress.game_mut(GAME).current = Some(key);
        }
        progress
    }

    fn open(progress: &Progress, keys: &str) -> String {
        let standings = keys.chars().zip(progress.standings(GAME, &stops(keys)));
        standings
            .filter(|(_, it)| *it == Standing::Open)
            .map(|(key, _)| key)
            .collect()
    }

    #[test]
    fn three_unsolved_floors_are_open_in_whatever_order_the_author_puts_them() {
        let mut progress = having_won("b", false);
        progress.game_mut(GAME).skip("c");
        assert_eq!(open(&progress, "abcdef"), "ade");
        assert_eq!(open(&progress, "fedacb"), "fed");
    }

    #[test]
    fn side_floors_open_with_the_path_and_never_use_up_its_three() {
        assert_eq!(open(&having_won("", false), "aABbcdCe"), "aABbc");
        assert_eq!(open(&having_won("a", false), "aABbcdCe"), "ABbcdC");
    }

    #[test]
    fn a_secret_waits_for_its_pearls() {
        assert_eq!(open(&having_won("a", false), "aZb"), "b");
        assert_eq!(open(&having_won("a", true), "aZb"), "Zb");
    }

    #[test]
    fn continue_keeps_to_the_path_and_then_offers_what_is_left() {
        let resume = |won| having_won(won, false).resume(GAME, &stops("aZAbc"));
        assert_eq!(["", "a", "bc", "abc", "abAc"].map(resume), [0, 3, 0, 2, 4]);
    }

    #[test]
    fn in_a_tower_that_has_grown_what_was_open_stays_open_and_continue_leads_where_it_did() {
        let mut progress = having_won("ab", false);
        progress.carry_over(GAME, &stops("abcdef"));
        let grown = "uvwaxAbycdef";
        assert_eq!(open(&progress, grown), "uvwxAycde");
        assert_eq!(progress.resume(GAME, &stops(grown)), 8);
    }
}
