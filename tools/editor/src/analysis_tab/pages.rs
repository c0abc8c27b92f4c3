//! The four pages of the tab, each as a summary over a list of what was found.

use std::sync::Arc;

use engine::Text;
use rules::Recording;
use solver::{Aim, Overview, Role, Solution, Suggestion, ThingRole};
use ui::paint::Rgba;
use ui::{Strings, theme};

use super::words;
use crate::phrase::content_name;
use crate::review::{Part, Study, marks, shortcut_phrase};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Roles,
    Ways,
    DeadEnds,
    Edits,
}

/// What one row is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Role(ThingRole),
    /// With its links in the graph, if it is one of the ways at par.
    Way(Solution, Vec<usize>),
    /// The intended way, which does not win any more.
    BrokenWay(Recording),
    /// Its place in the overview's list.
    DeadEnd(usize),
    Edit(Suggestion),
}

pub struct Row {
    pub title: String,
    pub detail: String,
    pub colour: Rgba,
    pub finding: Finding,
}

#[derive(Default)]
pub struct Listing {
    pub summary: String,
    /// That the work goes on, or that a budget cut it short.
    pub caveat: Option<String>,
    pub rows: Vec<Row>,
}

impl Page {
    pub const ALL: [Self; 4] = [Self::Roles, Self::Ways, Self::DeadEnds, Self::Edits];

    pub fn name(self) -> &'static str {
        [
            "analysis.page.roles",
            "analysis.page.ways",
            "analysis.page.dead_ends",
            "analysis.page.edits",
        ][self as usize]
    }

    pub fn shows_graph(self) -> bool {
        matches!(self, Self::Ways | Self::DeadEnds)
    }

    /// Keeps the work going that it shows. Returns what tells one state of that work from another.
    pub fn pursue(self, study: &mut Study) -> (usize, bool) {
        match self {
            Self::Roles => {
                study.pursue_roles();
                study.roles.revision()
            }
            Self::Ways | Self::DeadEnds => {
                study.pursue_overview();
                study.overview.revision()
            }
            Self::Edits => {
                study.pursue_suggestions();
                study.suggestions.revision()
            }
        }
    }

    pub fn listing(self, study: &Study, strings: &Strings) -> Listing {
        match self {
            Self::Roles => roles(study, strings),
            Self::Ways => ways(study, strings),
            Self::DeadEnds => dead_ends(study, strings),
            Self::Edits => edits(study, strings),
        }
    }
}

fn caveat<T: Send + 'static>(
    part: &Part<T>,
    strings: &Strings,
    cut_short: impl Fn(&Arc<T>) -> Option<solver::Reason>,
) -> Option<String> {
    if !part.is_done() {
        return Some(strings.get("analysis.working").into());
    }
    Some(words::cut_short(strings, &cut_short(part.get()?)?))
}

/// What is only decoration comes first.
fn roles(study: &Study, strings: &Strings) -> Listing {
    let floor = &study.subject.floor;
    let mut things = (study.roles.get()).map_or_else(Vec::new, |roles| roles.things.clone());
    things.sort_by_key(|thing| (thing.role != Role::Unused, thing.role as u8));
    let unused = things.iter().filter(|thing| thing.role == Role::Unused);
    let summary = match unused.count() {
        0 => strings.get("analysis.roles.about").into(),
        count => strings.count("analysis.roles.unused", count),
    };
    let row = |found: ThingRole| {
        let thing = &floor.things[found.index];
        let is_featured = floor.features.contains(&thing.kind);
        let featured = is_featured.then(|| strings.get("analysis.roles.featured"));
        let name = Text::from(content_name(strings, &thing.kind));
        let parts = [name, words::place(thing.at).into()]
            .into_iter()
            .chain(featured);
        let without = found.without.map(|cost| {
            let length = words::length(strings, cost.shifts.into(), cost.moves.into());
            let key =
                ["analysis.roles.without", "analysis.roles.tight"][usize::from(cost.tight > 0)];
            strings.fill(key, &[("length", &length)])
        });
        let meaning = without.unwrap_or_else(|| words::role_meaning(strings, found.role));
        Row {
            title: parts.collect::<Vec<_>>().join(" · "),
            detail: format!("{}. {meaning}", words::role(strings, found.role)),
            colour: marks::role_colour(found.role),
            finding: Finding::Role(found),
        }
    };
    let doubt = study.subject.report.doubt();
    Listing {
        summary,
        caveat: caveat(&study.roles, strings, |it| {
            it.cut_short.clone().or(doubt.clone())
        }),
        rows: things.into_iter().map(row).collect(),
    }
}

fn overview_caveat(study: &Study, strings: &Strings) -> Option<String> {
    let intent = study.subject.intent.as_ref();
    let of_intent = intent.and_then(|intent| intent.cut_short.clone());
    let cut_short = |it: &Arc<Overview>| it.cut_short.clone().or(of_intent.clone());
    caveat(&study.overview, strings, cut_short)
}

/// Shortcuts, then the intended way, then the ways at par.
fn ways(study: &Study, strings: &Strings) -> Listing {
    let row = |title: String, colour, way: &Solution, links: &[usize]| Row {
        title,
        detail: words::length_of(strings, way),
        colour,
        finding: Finding::Way(way.clone(), links.to_vec()),
    };
    let mut rows = Vec::new();
    let floor = &study.subject.floor;
    if let Some((intent, inputs)) = study.subject.intent.as_ref().zip(floor.intended.as_ref()) {
        rows.extend(intent.shortcuts.iter().map(|shortcut| {
            let title = shortcut_phrase(intent, shortcut).say(strings);
            row(title, theme::GOLD, &shortcut.way, &[])
        }));
        let title = strings.get("analysis.ways.intended").to_string();
        rows.push(match &intent.way {
            Some(way) => row(title, theme::PAPER, way, &[]),
            None => Row {
                title,
                detail: strings.get("analysis.ways.broken").into(),
                colour: theme::CORAL,
                finding: Finding::BrokenWay(inputs.clone()),
            },
        });
    }
    let overview = study.overview.get();
    for (way, number) in overview.iter().flat_map(|it| &it.ways).zip(1..) {
        let title = strings.fill("analysis.ways.way", &[("number", &number)]);
        rows.push(row(title, theme::TEAL, &way.solution, &way.links));
    }
    let count = overview.map(|overview| words::ways(strings, overview) + ".");
    let advice = (floor.intended.is_none()).then(|| strings.get("analysis.ways.advice").into());
    Listing {
        summary: count
            .into_iter()
            .chain(advice)
            .collect::<Vec<_>>()
            .join(" "),
        caveat: overview_caveat(study, strings),
        rows,
    }
}

fn dead_ends(study: &Study, strings: &Strings) -> Listing {
    let caveat = overview_caveat(study, strings);
    let Some(overview) = study.overview.get() else {
        return Listing {
            caveat,
            ..Listing::default()
        };
    };
    let row = |(index, dead_end)| {
        let [title, detail] = words::dead_end(strings, overview, dead_end);
        Row {
            title,
            detail,
            colour: theme::DANGER,
            finding: Finding::DeadEnd(index),
        }
    };
    Listing {
        summary: words::lost_share(strings, overview) + ".",
        caveat,
        rows: overview.dead_ends.iter().enumerate().map(row).collect(),
    }
}

fn edits(study: &Study, strings: &Strings) -> Listing {
    let subject = &study.subject;
    let Some(aim) = Aim::of(&subject.report, subject.intent.as_ref()) else {
        return Listing {
            summary: strings.get("analysis.edits.no_aim").into(),
            ..Listing::default()
        };
    };
    let found = study.suggestions.get();
    let row = |suggestion: &Suggestion| {
        let effect = match aim {
            Aim::CloseShortcut if suggestion.shortcuts_left == 0 => "analysis.edits.closed",
            Aim::CloseShortcut => "analysis.edits.narrowed",
            Aim::Solvable | Aim::Deeper => "analysis.edits.par",
        };
        let length = words::length_of(strings, &suggestion.way);
        Row {
            title: words::change(strings, &subject.floor, &suggestion.change),
            detail: strings.fill(effect, &[("length", &length)]),
            colour: theme::GOLD,
            finding: Finding::Edit(suggestion.clone()),
        }
    };
    let mut summary = strings
        .get(&format!("analysis.aim.{}", aim.name()))
        .to_string();
    if let Some(found) = found {
        let gaps: ui::Fillings = &[("decided", &found.decided), ("all", &found.candidates)];
        let is_fruitless = found.best.is_empty() && study.suggestions.is_done();
        let key = if is_fruitless {
            "analysis.edits.none"
        } else {
            "analysis.edits.tried"
        };
        summary = format!("{summary} {}", strings.fill(key, gaps));
    }
    Listing {
        summary,
        caveat: caveat(&study.suggestions, strings, |it| it.cut_short.clone()),
        rows: found.iter().flat_map(|it| &it.best).map(row).collect(),
    }
}
