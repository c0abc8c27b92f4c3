//! The way through a game: its main path and side floors, its story, and its floors' numbers.
//!
//! A floor's *index* is its place in the tower, and changes when floors are added before it. Its
//! *number* is what `game_level`, `check` and the log call it, which `numbered` can keep as it was.

use rules::{Branch, Stop};

use super::Game;

/// The scene with which a Reality begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Down,
    /// The sea turns over, and the way down becomes the way up.
    Turn,
    Up,
}

impl Arrival {
    pub const ALL: [Self; 3] = [Self::Down, Self::Turn, Self::Up];

    /// The word that files use.
    pub const fn name(self) -> &'static str {
        ["down", "turn", "up"][self as usize]
    }
}

impl Game {
    /// Every floor's index, by number: those that are `numbered`, and then the rest in order.
    pub fn by_number(&self) -> Vec<usize> {
        let listed = self.numbered.iter().map(String::as_str).zip(0..);
        let numbers = std::collections::HashMap::<_, usize>::from_iter(listed);
        let number = |path: &String| numbers.get(path.as_str()).copied().unwrap_or(usize::MAX);
        let mut floors: Vec<_> = self.paths().map(number).zip(0..).collect();
        floors.sort_unstable();
        floors.into_iter().map(|(_, index)| index).collect()
    }

    pub fn number_of(&self, index: usize) -> usize {
        let place = self.by_number().iter().position(|each| *each == index);
        place.unwrap_or(index)
    }

    fn branch(&self, path: &String) -> Branch {
        match self.secrets.iter().find(|(secret, _)| secret == path) {
            Some(&(_, pearls)) => Branch::Side { pearls },
            None if self.side.contains(path) => Branch::Side { pearls: 0 },
            None => Branch::Main,
        }
    }

    pub fn branch_of(&self, index: usize) -> Branch {
        let path = self.paths().nth(index);
        path.map_or(Branch::Main, |path| self.branch(path))
    }

    /// The floor of the main path that follows this one, or the index past the last.
    pub fn next_on_path(&self, index: usize) -> usize {
        let onward = self.paths().skip(index + 1);
        index
            + 1
            + onward
                .take_while(|path| self.branch(path) != Branch::Main)
                .count()
    }

    /// Reads every floor, for its id. One that cannot be read goes by its path.
    pub fn stops(&self) -> Vec<Stop> {
        let stop = |(index, path)| Stop {
            key: self.floor_key(index, &self.floor(index).unwrap_or_default()),
            branch: self.branch(path),
        };
        self.paths().enumerate().map(stop).collect()
    }

    /// The scene that comes before a floor, which only the first of a Reality can have.
    pub fn arrival_at(&self, index: usize) -> Option<Arrival> {
        let (reality, _) = self.groups().find(|(_, floors)| floors.start == index)?;
        reality.arrival
    }

    /// Of the Realities that lead up, the share that has been reached at a floor. It is 0 on the
    /// way down.
    pub fn ascent_at(&self, index: usize) -> f32 {
        let rises = |arrival| matches!(arrival, Some(Arrival::Turn | Arrival::Up));
        let rising = || self.groups().filter(|(reality, _)| rises(reality.arrival));
        let reached = rising().filter(|(_, floors)| floors.start <= index);
        reached.count() as f32 / rising().count().max(1) as f32
    }
}
