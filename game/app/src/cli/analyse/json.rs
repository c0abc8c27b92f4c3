//! An analysis as JSON.

use engine::Cell;
use rules::Floor;
use serde_json::{Value as Json, json};
use solver::{
    Analysis, Change, DeadEnd, Deed, DeedKind, Intent, LinkKind, Outlook, Overview, ShortcutKind,
    Solution, Suggestion, Suggestions, ThingRole,
};

use super::text;
use crate::cli::report::value_json;
use crate::cli::solve;

fn cell(cell: Cell) -> Json {
    json!([cell.x, cell.y])
}

/// All that `solve` gives, and more.
pub fn analysis(floor: &Floor, analysis: &Analysis) -> Json {
    let overview = &analysis.overview;
    let mut json = solve::json(&analysis.report);
    json["things"] = (analysis.roles.things.iter().map(|it| thing(floor, it))).collect();
    json["solutions"] = overview.ways.len().into();
    json["ways"] = (overview.ways.iter())
        .map(|each| {
            let mut json = way(&each.solution);
            json["deeds"] = each.deeds.iter().map(deed).collect();
            json
        })
        .collect();
    json["situations"] = overview.situations().into();
    json["dead_ends"] = overview.lost_share().into();
    json["losing_moves"] = (overview.dead_ends.iter().map(|it| dead_end(overview, it))).collect();
    json["intended"] = analysis.intent.as_ref().map(intent).into();
    json
}

fn thing(floor: &Floor, found: &ThingRole) -> Json {
    let thing = &floor.things[found.index];
    let without = (found.without)
        .map(|cost| json!({ "shifts": cost.shifts, "moves": cost.moves, "tight": cost.tight }));
    json!({
        "type": thing.kind.as_str(),
        "at": cell(thing.at),
        "role": found.role.name(),
        "without": without,
    })
}

fn way(way: &Solution) -> Json {
    json!({ "shifts": way.shifts, "moves": way.moves(), "inputs": way.inputs.to_inline() })
}

fn deed(deed: &Deed) -> Json {
    let (name, thing, count) = match &deed.kind {
        DeedKind::Shift { leaves, by } => ("shift", by.as_ref(), *leaves),
        DeedKind::Use { thing, count } => ("use", Some(thing), *count),
        DeedKind::Touch { thing } => ("touch", Some(thing), 1),
        DeedKind::Win { thing } => ("win", thing.as_ref(), 1),
    };
    let thing = thing.map(|thing| thing.as_str());
    json!({ "deed": name, "type": thing, "count": count, "at": cell(deed.at) })
}

fn dead_end(overview: &Overview, dead_end: &DeadEnd) -> Json {
    let link = &overview.links[dead_end.link];
    let from = &overview.nodes[link.from];
    let by = match &link.kind {
        LinkKind::Shift => "shift",
        LinkKind::Thing(thing) => thing,
        LinkKind::Move => "drop",
    };
    json!({
        "by": by,
        "cells": dead_end.cells.iter().copied().map(cell).collect::<Json>(),
        "shifts": from.shifts,
        "shoal": from.shoal,
        "at_par": from.outlook == Outlook::AtPar,
        "inputs": dead_end.inputs.to_inline(),
    })
}

fn intent(intent: &Intent) -> Json {
    let shortcuts = intent.shortcuts.iter().map(|shortcut| {
        let mut json = way(&shortcut.way);
        json["leaves_out"] = match &shortcut.kind {
            ShortcutKind::LeavesOut(kind) => kind.as_str().into(),
            ShortcutKind::FewerShifts => Json::Null,
        };
        json
    });
    json!({
        "wins": intent.way.is_some(),
        "shifts": intent.way.as_ref().map(|way| way.shifts),
        "shortcuts": shortcuts.collect::<Json>(),
    })
}

pub fn suggestions(floor: &Floor, found: &Suggestions) -> Json {
    json!({
        "aim": found.aim.name(),
        "candidates": found.candidates,
        "tried": found.decided,
        "edits": found.best.iter().map(|it| edit(floor, it)).collect::<Json>(),
    })
}

fn edit(floor: &Floor, suggestion: &Suggestion) -> Json {
    let kind = |thing: &usize| floor.things[*thing].kind.as_str();
    let change = &suggestion.change;
    let mut json = match change {
        Change::Paint { colour, .. } => json!({ "edit": "paint", "colour": colour.name() }),
        Change::Add(thing) => {
            let fields = thing.fields.iter();
            let fields: Json = fields
                .map(|(path, it)| (path.as_str(), value_json(it)))
                .collect();
            json!({ "edit": "add", "type": thing.kind.as_str(), "fields": fields })
        }
        Change::Remove { thing } => json!({ "edit": "remove", "type": kind(thing) }),
        Change::Move { thing, to } => {
            json!({ "edit": "move", "type": kind(thing), "to": cell(*to) })
        }
        Change::Set { thing, path, value } => json!({
            "edit": "set",
            "type": kind(thing),
            "field": path.as_str(),
            "value": value_json(value),
        }),
    };
    json["at"] = cell(change.cell(floor));
    json["text"] = text::change(floor, change).into();
    json["way"] = way(&suggestion.way);
    json["shortcuts_left"] = suggestion.shortcuts_left.into();
    json
}
