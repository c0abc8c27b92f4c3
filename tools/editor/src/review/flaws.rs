//! The list of problems: what stops a floor from loading, and what its author cannot have meant.

use engine::Cell;
use rules::{Floor, Level, Origin, Setup};
use rustc_hash::FxHashSet;
use ui::paint::Rgba;
use ui::theme;

use crate::{Draft, Palette, Phrase, generate};

#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub what: Phrase,
    /// Where the list jumps to.
    pub at: Option<Cell>,
    pub stops_play: bool,
}

impl Flaw {
    pub fn colour(&self) -> Rgba {
        if self.stops_play {
            theme::CORAL
        } else {
            theme::GOLD
        }
    }
}

pub fn find(floor: &Floor, setup: &Setup, palette: &Palette) -> Vec<Flaw> {
    let mut flaws = refusals(floor, setup);
    let mut warn = |what, at| {
        flaws.push(Flaw {
            what,
            at,
            stops_play: false,
        })
    };
    let draft = Draft::new(floor.clone(), setup.clone());
    let scripted = script::ScriptedChannels::of(floor, setup);
    for (number, generate::Channel { senders, receivers }) in generate::channels(&draft, palette) {
        let is_powered = !senders.is_empty() || scripted.powers(number);
        let is_heard = !receivers.is_empty() || scripted.hears(number);
        if !is_powered || !is_heard {
            for placed in senders.iter().chain(&receivers) {
                warn(
                    Phrase::new("editor.flaw.unlinked").naming(&placed.thing.kind),
                    Some(placed.thing.at),
                );
            }
        }
    }
    let mut names = FxHashSet::default();
    for placed in draft.things().all() {
        let thing = &placed.thing;
        let others = draft.things().touching(placed.cells);
        if placed.is_block
            && others
                .iter()
                .any(|other| other.is_block && other.id < placed.id)
        {
            warn(
                Phrase::new("editor.flaw.overlap").naming(&thing.kind),
                Some(thing.at),
            );
        }
        if let Some(name) = thing.name().filter(|name| !names.insert(*name)) {
            warn(
                Phrase::new("editor.flaw.same_name").with("text", name),
                Some(thing.at),
            );
        }
    }
    for warning in floor.source.warnings() {
        warn(warning.clone().into(), None);
    }
    flaws
}

/// Why the rules will not load the floor.
pub fn refusals(floor: &Floor, setup: &Setup) -> Vec<Flaw> {
    // A problem names a line. Giving each thing a line of its own leads back to its cell.
    let mut floor = floor.clone();
    for (entry, thing) in floor.things.iter_mut().enumerate() {
        thing.origin = Some(Origin {
            entry,
            line: entry + 1,
        });
    }
    floor
        .animations
        .iter_mut()
        .for_each(|animation| animation.origin = None);
    let problems = Level::load(&floor, setup).err().unwrap_or_default();
    let flaws = problems.into_iter().map(|problem| {
        let line = problem.line.filter(|_| problem.file.is_none());
        let thing = line.and_then(|line| floor.things.get(line.checked_sub(1)?));
        let problem = engine::Problem {
            line: problem.line.filter(|_| line.is_none()),
            // A whole path would leave no room for the cause.
            file: problem
                .file
                .as_ref()
                .map(|it| store::Location::disk(it).name().into()),
            ..problem
        };
        Flaw {
            what: problem.into(),
            at: thing.map(|thing| thing.at),
            stops_play: true,
        }
    });
    flaws.collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::testing::WRITTEN;

    fn flaws_of(text: &str) -> Vec<Flaw> {
        let text = text.replace("mood = \"calm\"", "");
        find(
            &Floor::parse(&text).unwrap(),
            &Setup::default(),
            &Palette::default(),
        )
    }

    #[test]
    fn a_sound_floor_and_the_starter_have_none() {
        assert_eq!(flaws_of(WRITTEN), []);
        assert_eq!(
            flaws_of(&crate::starter::floor("A".into()).to_text().unwrap()),
            []
        );
    }

    #[rstest]
    #[case("level:subscribe('channel_1_on', 'ring')", 0)]
    #[case("level:subscribe('channel_2_on', 'ring')", 1)]
    fn a_switch_that_a_script_hears_is_linked(#[case] body: &str, #[case] flaws: usize) {
        let folder = tempfile::tempdir().unwrap();
        let logic = format!("return {{ ring = print, on_init = function(level) {body} end }}");
        store::write_file(&folder.path().join("one.luau"), logic.as_bytes()).unwrap();
        let text = "script = 'one.luau'\ngrid = '.'
            things = [{ type = 'base:switch', at = [0, 0], channel = 1 }]";
        let floor = Floor::parse(text).unwrap();
        let file = store::Location::disk(folder.path().join("one.floor"));
        let game = store::Game::of_floor(file, &floor);
        let setup = script::prepare(&Setup::default(), &game, 0, &floor).setup;
        assert_eq!(find(&floor, &setup, &Palette::default()).len(), flaws);
    }

    #[rstest]
    #[case("count = 1", "count = -4", (7, 2), true)]
    #[case("base:fish", "base:fsh", (1, 2), true)]
    #[case("base:switch", "base:fish", (6, 2), false)]
    #[case("count = 1", "name = 'first'", (7, 2), false)]
    fn a_flaw_leads_to_its_cell(
        #[case] old: &str,
        #[case] new: &str,
        #[case] at: (i32, i32),
        #[case] stops: bool,
    ) {
        let flaws = flaws_of(&WRITTEN.replace(old, new));
        let found: Vec<_> = flaws
            .iter()
            .map(|flaw| (flaw.at, flaw.stops_play))
            .collect();
        assert_eq!(found, [(Some(Cell::new(at.0, at.1)), stops)], "{flaws:?}");
    }
}
