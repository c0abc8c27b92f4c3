//! Where a portal leads, and going there.

use engine::Problem;
use engine::Text;
use engine::content::{Content, ContentTree};
use rules::ThingRef;
use rules::{Knowledge, cues};
use session::{Attempt, Session};
use store::{Game, Location, Reality};
use ui::Ui;

use super::Room;
use super::gateway::Gateway;
use crate::screens::{Logbook, Play};
use crate::{Context, Transition};

/// With a number, what a Gateway's `to` is in the hub.
pub(super) const REALITY: &str = "reality:";

#[derive(Clone)]
pub enum Destination<'a> {
    /// Back to the dimension outside.
    Out,
    Reality(usize),
    /// A mini dimension or a station.
    Content(Content<'a>),
    /// Relative to the portal's own floor.
    Floor(Text),
    /// Its mod is absent.
    Missing(Text),
}

impl<'a> Destination<'a> {
    pub fn of(to: &str, tree: &'a ContentTree) -> Self {
        let reality = to
            .strip_prefix(REALITY)
            .and_then(|index| index.parse().ok());
        match (reality, tree.find(to)) {
            (Some(index), _) => Self::Reality(index),
            (_, Some(item)) => Self::Content(item),
            _ if to.is_empty() => Self::Out,
            _ if to.ends_with(".floor") => Self::Floor(to.into()),
            _ => Self::Missing(to.into()),
        }
    }

    /// That of the portal which the diver has entered since the last frame.
    pub fn entered(attempt: &Attempt, tree: &'a ContentTree) -> Option<Self> {
        let cue = attempt.cues.iter().find(|cue| cue.name == cues::PORTAL)?;
        let portal = ThingRef::of_entity(attempt.level.world(), cue.source?)?;
        Some(Self::of(&portal.destination()?, tree))
    }

    /// `from` is the portal's floor. A way that is shut or broken is told in a toast.
    pub fn go(self, ui: &mut Ui, cx: &Context, game: &Game, from: &Location) -> Transition {
        let opened = match self {
            Self::Out => return Transition::Pop,
            Self::Reality(index) => match Gateway::new(cx, game.clone(), index) {
                Some(gateway) => Ok(Transition::push(gateway)),
                None => Err(Problem::new(ui.tr("tower.reality_shut"))),
            },
            Self::Content(item) => match Knowledge::lock_on(item, &cx.progress) {
                Some(node) => Err(Problem::new(
                    ui.fill("tower.needs", &[("name", &ui.strings.name(node.0))]),
                )),
                None => open(ui, cx, game, item),
            },
            Self::Floor(path) => from.sibling(&path).and_then(|file| puzzle(cx, file, None)),
            Self::Missing(id) => Err(missing(ui, &id)),
        };
        opened.unwrap_or_else(|problem| {
            ui.warn(problem);
            Transition::Stay
        })
    }
}

fn missing(ui: &Ui, id: &str) -> Problem {
    Problem::new(ui.fill("tower.missing", &[("id", &id)]))
}

fn open(ui: &Ui, cx: &Context, game: &Game, item: Content) -> Result<Transition, Problem> {
    if let Some(page) = item.text("page") {
        return Ok(Transition::push(Logbook::at(cx, page)));
    }
    let file = cx
        .mods
        .file(item, "floor")
        .ok_or_else(|| missing(ui, item.id()))?;
    log::info!("dimension: {}", item.id());
    match item.flag("walk") {
        true => Room::new(cx, game.clone(), item).map(Transition::push),
        false => puzzle(cx, file, Some(item)),
    }
}

/// A floor with a gate is played as a game of that one floor.
fn puzzle(cx: &Context, file: Location, dimension: Option<Content>) -> Result<Transition, Problem> {
    let mut game = Game::open(file)?;
    game.id = dimension.map(|item| item.id().to_string());
    game.realities.push(Reality {
        name: String::new(),
        arrival: None,
        dimension: dimension.map(|item| item.id().clone()),
        floors: std::mem::take(&mut game.floors),
    });
    Ok(Transition::push(Play::of(Session::inside(cx, game, 0))))
}
