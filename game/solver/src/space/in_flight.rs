//! Presses on the way: `enter` in passing, and whatever a script may be waiting for.

use engine::{Cell, Reflect, StateKey};
use rules::{Control, Input};
use smallvec::SmallVec;

use super::MoveSet;
use super::choose::Choice;
use super::expand::Expansion;
use super::watch::Plan;
use crate::flight::{Ending, Flight, Flights, SLACK, Stay};
use crate::moves::Move;

/// Of this many usable cells on one flight, every set is tried. Any more are tried alone.
const MOST_COMBINED: usize = 4;

type Cells = SmallVec<[Cell; MOST_COMBINED]>;

/// When in a cell `enter` is pressed.
#[derive(Clone, Copy)]
enum Moment {
    First,
    Middle,
    Last,
}

impl Moment {
    fn tick(self, cell: Cell, stays: &[Stay]) -> Option<u16> {
        let mut stays = stays.iter().filter(|stay| stay.cell == cell);
        match self {
            Self::First => stays.next().map(|stay| stay.first),
            Self::Middle => stays.next().map(|stay| stay.first + stay.ticks / 2),
            Self::Last => stays.next_back().map(|stay| stay.first + stay.ticks - 1),
        }
    }
}

impl Expansion<'_, '_> {
    /// Tries a choice with `enter` pressed in the cells where it does something.
    pub(super) fn try_uses(&mut self, choice: Choice) {
        let is_thorough = self.moves.has_tight_moves();
        let start = self.body.at.cell();
        let end = Some(choice.landing.at.cell()).filter(|_| choice.landing.ending == Ending::Rest);
        // Where it rests the diver can press at leisure, which is all that a forgiving way needs.
        let is_worth_it = |place: usize, cell: Cell| {
            let is_crossed = choice.imprint.usable.checked_shr(place as u32).unwrap_or(0) & 1 == 1;
            (is_crossed && (is_thorough || Some(cell) != end)) || (is_thorough && cell == start)
        };
        let near = self.space.near.cells.iter().enumerate();
        let usable = near.filter(|(place, (cell, it))| it.usable && is_worth_it(*place, *cell));
        let cells: Cells = usable.map(|(_, (cell, _))| *cell).collect();
        let combined = if is_thorough {
            cells.len().min(MOST_COMBINED)
        } else {
            0
        };
        for set in 1..1_u32 << combined {
            let members = (0..combined).filter(|place| set >> place & 1 == 1);
            self.try_using(choice, &members.map(|place| cells[place]).collect());
        }
        for cell in &cells[combined..] {
            self.try_using(choice, &Cells::from_slice(&[*cell]));
        }
    }

    fn try_using(&mut self, choice: Choice, cells: &Cells) {
        let mut digest = StateKey::default();
        digest.add(choice.imprint.with_uses);
        cells.iter().for_each(|cell| cell.add_to_key(&mut digest));
        let mut press_at = |this: &mut Self, moment| {
            let pick = |this: &Self| this.using(choice, cells, moment);
            digest.add(moment as u64);
            this.predict_or_play(choice, digest.finish(), pick)
        };
        if press_at(self, Moment::Middle) && self.moves.has_tight_moves() {
            press_at(self, Moment::First);
            press_at(self, Moment::Last);
        }
    }

    fn using(&self, choice: Choice, cells: &Cells, moment: Moment) -> Option<Move> {
        let found = choice.found;
        let has_time = |flight: &Flight| {
            let first_stay = |cell| found.stays(flight).iter().find(|stay| stay.cell == cell);
            let is_long = |cell: &Cell| first_stay(*cell).is_some_and(|it| it.ticks > 2 * SLACK);
            matches!(moment, Moment::Middle) && cells.iter().all(is_long)
        };
        let (flight, tight) = self.pick(choice, has_time)?;
        let mut script = found.flights.script(flight);
        for cell in cells {
            let tick = moment.tick(*cell, found.stays(flight))?;
            script = script.changed_at(tick.into(), |input| input.with(Control::Enter));
        }
        Some(Move::whole(script, tight))
    }

    /// A script may watch any cell, or any control. So each cell that can be reached is, and each
    /// control that a script has asked about is pressed there.
    pub(super) fn try_every_cell(&mut self, flights: &Flights) {
        let plan = Plan {
            bounds: flights.bounds,
            is_whole: true,
        };
        let tight = self.moves == MoveSet::Whole;
        for script in flights.ways_into_cells().filter(|it| it.ticks() > 0) {
            let held = script.last_input();
            self.try_move(Move::whole(script.clone(), tight), plan);
            for control in Control::ALL {
                if self.space.findings.controls_read.holds(control) {
                    let released = script
                        .clone()
                        .then(held.holds(control).into(), held.without(control));
                    let pressed = released.then(1, Input::with(held, control));
                    self.try_move(Move::whole(pressed, tight), plan);
                }
            }
        }
    }
}
