//! What analysis finds, in the author's language.

use engine::Cell;
use rules::Floor;
use solver::{Change, DeadEnd, LinkKind, Outlook, Overview, Reason, Role, Solution};
use ui::Strings;

use crate::Phrase;
use crate::phrase::content_name;

pub fn place(cell: Cell) -> String {
    format!("{}, {}", cell.x, cell.y)
}

pub fn role(strings: &Strings, role: Role) -> String {
    strings
        .get(&format!("analysis.role.{}", role.name()))
        .into()
}

pub fn role_meaning(strings: &Strings, role: Role) -> String {
    strings
        .get(&format!("analysis.means.{}", role.name()))
        .into()
}

/// "3 shifts · 21 moves".
pub fn length(strings: &Strings, shifts: u32, moves: usize) -> String {
    let shifts = strings.count("editor.verdict.shifts", shifts as usize);
    format!(
        "{shifts} · {}",
        strings.count("editor.verdict.moves", moves)
    )
}

pub fn length_of(strings: &Strings, way: &Solution) -> String {
    length(strings, way.shifts, way.moves())
}

pub fn ways(strings: &Strings, overview: &Overview) -> String {
    let key = match overview.cut_short {
        Some(_) => "analysis.ways.found",
        None => "analysis.ways.count",
    };
    strings.count(key, overview.ways.len())
}

pub fn lost_share(strings: &Strings, overview: &Overview) -> String {
    let lost = overview.count(Outlook::Lost);
    let percent = (100.0 * overview.lost_share()).round();
    let all = overview.situations();
    let gaps: ui::Fillings = &[("lost", &lost), ("all", &all), ("percent", &percent)];
    strings.fill("analysis.dead_ends.share", gaps)
}

pub fn cut_short(strings: &Strings, reason: &Reason) -> String {
    let key = match reason {
        Reason::OutOfTime => "analysis.cut_short.time",
        Reason::OutOfMemory | Reason::OutOfStates => "analysis.cut_short.size",
        _ => "analysis.cut_short.other",
    };
    strings.get(key).into()
}

/// The losing move, and when it is made.
pub fn dead_end(strings: &Strings, overview: &Overview, dead_end: &DeadEnd) -> [String; 2] {
    let link = &overview.links[dead_end.link];
    let from = &overview.nodes[link.from];
    let what = match &link.kind {
        LinkKind::Shift if from.shoal == 0 => Phrase::new("analysis.dead_ends.shift"),
        LinkKind::Shift => Phrase::new("analysis.dead_ends.leave").counting(from.shoal as usize),
        LinkKind::Thing(id) => Phrase::new("analysis.dead_ends.thing").naming(id),
        LinkKind::Move => Phrase::new("analysis.dead_ends.drop"),
    };
    let when = match from.outlook {
        Outlook::AtPar => "analysis.dead_ends.from_par",
        _ => "analysis.dead_ends.from_elsewhere",
    };
    let what = what.with("place", place(dead_end.cells[0]));
    [what.say(strings), strings.count(when, from.shifts as usize)]
}

/// `floor` is as it is before the change.
pub fn change(strings: &Strings, floor: &Floor, change: &Change) -> String {
    let name = |thing: &usize| content_name(strings, &floor.things[*thing].kind);
    let phrase = match change {
        Change::Paint { colour, .. } => {
            let colour = strings.get(&format!("analysis.colour.{}", colour.name()));
            Phrase::new("analysis.change.paint").with("colour", colour)
        }
        Change::Add(thing) => Phrase::new("analysis.change.add").naming(&thing.kind),
        Change::Remove { thing } => Phrase::new("analysis.change.remove").with("name", name(thing)),
        Change::Move { thing, to } => Phrase::new("analysis.change.move")
            .with("name", name(thing))
            .with("to", place(*to)),
        Change::Set { thing, path, value } => Phrase::new("analysis.change.set")
            .with("name", name(thing))
            .of_field(path)
            .with("value", value),
    };
    phrase.with("place", place(change.cell(floor))).say(strings)
}
