//! What taking each thing away does to a floor.

use rules::{Floor, Setup, ThingRef};

use crate::budget::Budget;
use crate::{Change, Cost, Options, Reason, Report, Verdict, solve};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Without it no win is left.
    Needed,
    /// Without it par rises.
    Helps,
    /// Without it par falls, or a floor that could not be won can be.
    Hinders,
    /// Without it par stays.
    Unused,
    /// A search was cut short, or the floor has no par with the thing or without it.
    Unknown,
}

impl Role {
    pub const ALL: [Self; 5] = [
        Self::Needed,
        Self::Helps,
        Self::Hinders,
        Self::Unused,
        Self::Unknown,
    ];

    pub const fn name(self) -> &'static str {
        ["needed", "helps", "hinders", "unused", "unknown"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThingRole {
    /// Its place in the floor's things.
    pub index: usize,
    pub role: Role,
    /// Of the best way without it, if that is proved.
    pub without: Option<Cost>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roles {
    /// In the floor's order. Starts and gates are left out.
    pub things: Vec<ThingRole>,
    pub cut_short: Option<Reason>,
}

/// `report` is the floor's own. `found` hears of each role as soon as it is known.
///
/// Every thing first gets an equal share of the time, so that one hard search does not starve the
/// rest. Those that needed more then share what is left.
pub fn roles(
    floor: &Floor,
    setup: &Setup,
    report: &Report,
    options: &Options,
    found: &dyn Fn(ThingRole),
) -> Roles {
    let budget = Budget::new(options);
    let has_role = |index: &usize| {
        let thing = ThingRef::of_entry(&setup.kinds, &floor.things[*index]);
        !thing.is(rules::Role::Start) && !thing.is(rules::Role::Goal)
    };
    let unknown = |index| ThingRole {
        index,
        role: Role::Unknown,
        without: None,
    };
    let indices = (0..floor.things.len()).filter(has_role);
    let mut things: Vec<_> = indices.map(unknown).collect();
    let mut open: Vec<_> = (0..things.len()).collect();
    let mut cut_short = None;
    for _ in 0..2 {
        let due = std::mem::take(&mut open);
        cut_short = None;
        for (done, &place) in due.iter().enumerate() {
            if let Some(reason) = budget.spent() {
                let cut_short = Some(reason);
                return Roles { things, cut_short };
            }
            let options = Options {
                try_first: report.solution.clone(),
                ..budget.share(due.len() - done)
            };
            match role_of(things[place].index, floor, setup, report, &options) {
                Ok(role) => {
                    things[place] = role;
                    found(role);
                }
                Err(reason) => {
                    open.push(place);
                    cut_short = Some(reason);
                }
            }
        }
        if cut_short != Some(Reason::OutOfTime) {
            break;
        }
    }
    Roles { things, cut_short }
}

fn role_of(
    index: usize,
    floor: &Floor,
    setup: &Setup,
    with: &Report,
    options: &Options,
) -> Result<ThingRole, Reason> {
    let lighter = Change::Remove { thing: index }.applied_to(floor);
    // If the floor does not load or run without the thing, no win is left.
    let without = solve(&lighter, setup, options).ok();
    if let Some(reason) = without.as_ref().and_then(Report::doubt) {
        return Err(reason);
    }
    let without = without.and_then(|it| it.solution).map(|way| way.cost());
    let par = with.solution.as_ref().map(|way| way.cost().shifts);
    let role = match (par, without) {
        (Some(_), None) => Role::Needed,
        (Some(par), Some(cost)) if with.optimal => match cost.shifts.cmp(&par) {
            std::cmp::Ordering::Greater => Role::Helps,
            std::cmp::Ordering::Equal => Role::Unused,
            std::cmp::Ordering::Less => Role::Hinders,
        },
        (None, Some(_)) if with.verdict == Verdict::Unsolvable => Role::Hinders,
        _ => Role::Unknown,
    };
    Ok(ThingRole {
        index,
        role,
        without,
    })
}
