//! An analysis as lines for people.

use rules::Floor;
use solver::{
    Aim, Analysis, Change, DeadEnd, Deed, DeedKind, Intent, LinkKind, Outlook, Overview,
    ShortcutKind, Solution, Suggestions, ThingRole,
};

use crate::cli::report::count;
use crate::cli::solve;

/// So many ways and dead ends are spelt out. The JSON has more.
const MOST_WAYS: usize = 4;
const MOST_DEAD_ENDS: usize = 8;

pub fn analysis(floor: &Floor, analysis: &Analysis) -> Vec<String> {
    let overview = &analysis.overview;
    let mut lines = vec![solve::describe(&analysis.report)];
    if let Some(intent) = &analysis.intent {
        let way = intent.way.as_ref();
        lines.extend(way.map(|way| format!("the intended way takes {}", shifts(way.shifts))));
        lines.extend(warnings(intent).iter().map(|it| format!("warning: {it}")));
    }

    let things = &analysis.roles.things;
    lines.push(format!("\n{}", count(things.len(), "thing")));
    lines.extend(things.iter().map(|thing| role(floor, thing)));

    let least = if overview.cut_short.is_some() {
        "at least "
    } else {
        ""
    };
    let ways = &overview.ways;
    lines.push(format!(
        "\n{least}{}",
        count(ways.len(), "distinct solution")
    ));
    for (way, number) in ways.iter().zip(1..).take(MOST_WAYS) {
        lines.push(format!("  {number}. {}", length(&way.solution)));
        lines.extend(
            way.deeds
                .iter()
                .map(|each| format!("       {}", deed(each))),
        );
    }
    lines.extend(more(ways.len(), MOST_WAYS));

    lines.push(format!(
        "\nno win is left from {least}{} of {} ({:.0}%)",
        overview.count(Outlook::Lost),
        count(overview.situations(), "situation"),
        100.0 * overview.lost_share()
    ));
    let dead_ends = overview.dead_ends.iter().take(MOST_DEAD_ENDS);
    lines.extend(dead_ends.map(|each| dead_end(overview, each)));
    lines.extend(more(overview.dead_ends.len(), MOST_DEAD_ENDS));
    lines
}

/// What there is to say against a floor's intended way.
pub fn warnings(intent: &Intent) -> Vec<String> {
    let Some(intended) = &intent.way else {
        return vec!["the intended way does not win".into()];
    };
    let shortcuts = intent.shortcuts.iter().map(|shortcut| {
        let taken = shifts(shortcut.way.shifts);
        match &shortcut.kind {
            ShortcutKind::FewerShifts => {
                let meant = intended.shifts;
                format!("a shortcut takes {taken}, and the intended way {meant}")
            }
            ShortcutKind::LeavesOut(kind) => {
                format!("a shortcut of {taken} leaves out {kind}, which the floor features")
            }
        }
    });
    let doubt = intent.cut_short.as_ref();
    let doubt = doubt.map(|why| format!("a shortcut is not ruled out: {why}"));
    shortcuts.chain(doubt).collect()
}

pub fn suggestions(floor: &Floor, found: Option<&Suggestions>) -> Vec<String> {
    let Some(found) = found else {
        return vec!["\nno edit is suggested until the verdict and par are proved".into()];
    };
    let aim = match found.aim {
        Aim::Solvable => "make it solvable with no tight move",
        Aim::CloseShortcut => "close a shortcut",
        Aim::Deeper => "raise par",
    };
    let mut lines = vec![format!(
        "\n{} to {aim} ({} of {} tried)",
        count(found.best.len(), "edit"),
        found.decided,
        found.candidates
    )];
    lines.extend(found.best.iter().map(|suggestion| {
        let left = match found.aim {
            Aim::CloseShortcut => {
                format!(", {} left", count(suggestion.shortcuts_left, "shortcut"))
            }
            Aim::Solvable | Aim::Deeper => String::new(),
        };
        let way = &suggestion.way;
        let moves = count(way.moves(), "move");
        let change = change(floor, &suggestion.change);
        format!("  {change:<46} par {}, {moves}{left}", way.shifts)
    }));
    lines
}

fn shifts(shifts: u32) -> String {
    count(shifts as usize, "shift")
}

fn length(way: &Solution) -> String {
    format!("{}, {}", count(way.moves(), "move"), shifts(way.shifts))
}

fn more(all: usize, shown: usize) -> Option<String> {
    (all > shown).then(|| format!("  and {} more", all - shown))
}

fn role(floor: &Floor, found: &ThingRole) -> String {
    let thing = &floor.things[found.index];
    let without = found.without.map(|cost| {
        let tight = if cost.tight > 0 { ", tight" } else { "" };
        let moves = count(cost.moves.into(), "move");
        format!("without it {moves}, {}{tight}", shifts(cost.shifts.into()))
    });
    let line = format!(
        "  {:<8} {:<20} {:<10} {}",
        found.role.name(),
        thing.kind,
        thing.at.to_string(),
        without.unwrap_or_default()
    );
    line.trim_end().into()
}

fn deed(deed: &Deed) -> String {
    let what = match &deed.kind {
        DeedKind::Shift { leaves: 0, .. } => "shift".into(),
        DeedKind::Shift { leaves, by: None } => format!("shift, leaving {leaves}"),
        DeedKind::Shift {
            leaves,
            by: Some(thing),
        } => format!("shift, leaving {leaves} by {thing}"),
        DeedKind::Use { thing, count: 1 } | DeedKind::Touch { thing } => thing.to_string(),
        DeedKind::Use { thing, count } => format!("{thing} ×{count}"),
        DeedKind::Win { .. } => "win".into(),
    };
    format!("{:<10} {what}", deed.at.to_string())
}

fn dead_end(overview: &Overview, dead_end: &DeadEnd) -> String {
    let link = &overview.links[dead_end.link];
    let from = &overview.nodes[link.from];
    let what = match &link.kind {
        LinkKind::Shift => "a shift at".into(),
        LinkKind::Thing(thing) => format!("{thing} at"),
        LinkKind::Move => "a drop to".into(),
    };
    let others = match dead_end.cells.len() - 1 {
        0 => String::new(),
        others => format!(" or {}", count(others, "other cell")),
    };
    let way = if from.outlook == Outlook::AtPar {
        "at par"
    } else {
        "over par"
    };
    format!(
        "  {way}, after {} with {} fish: {what} {}{others}",
        shifts(from.shifts),
        from.shoal,
        dead_end.cells[0]
    )
}

pub fn change(floor: &Floor, change: &Change) -> String {
    let at = change.cell(floor);
    let kind = |thing: &usize| &floor.things[*thing].kind;
    match change {
        Change::Paint { colour, .. } => format!("make {at} {}", colour.name()),
        Change::Add(thing) => format!("add {} at {at}", thing.kind),
        Change::Remove { thing } => format!("remove {} at {at}", kind(thing)),
        Change::Move { thing, to } => format!("move {} from {at} to {to}", kind(thing)),
        Change::Set { thing, path, value } => {
            format!("set {path} = {value} on {} at {at}", kind(thing))
        }
    }
}
