//! A way to every screen, since random input alone seldom wins a floor or finds a door.

use engine::Random;
use party::{Party, Venue};
use shell::screens::party::Room;
use shell::screens::{Ending, Logbook, Play, Recovery};
use shell::{Context, Screen, Transition};
use store::{Game, Location, UnreadSave};

use crate::headless::{Player, write_game};
use crate::sandbox::{ONE_FLOOR, Sandbox};

/// A player on the title screen of the campaign, and a small game of the sandbox's beside it.
pub struct Stagehand<'a> {
    pub player: &'a mut Player,
    pub sandbox: &'a Sandbox,
    pub random: &'a mut Random,
}

/// The name of the screen that it leads to, and the way there.
pub type Scene = (
    &'static str,
    for<'a> fn(&'a mut Stagehand) -> &'a mut Player,
);

pub const SCENES: &[Scene] = &[
    ("title", |hand| hand.player),
    ("floors", |hand| hand.menu("Right")),
    ("hub", |hand| hand.menu("Right Right")),
    ("room", |hand| {
        hand.menu("Right Right").walks_to(2).taps("W")
    }),
    ("gateway", |hand| {
        hand.menu("Right Right").walks_to(10).taps("W")
    }),
    ("play", |hand| hand.menu("Right Right Right")),
    ("party_network", |hand| hand.menu("Down")),
    ("my_games", |hand| hand.menu("Down Down")),
    ("how_to_play", |hand| hand.menu("Up Up Right")),
    ("mods", |hand| hand.menu("Down Down Right")),
    ("options", |hand| hand.menu("Up Up")),
    ("options", |hand| hand.menu("Up Up").taps("E E")),
    ("play", |hand| hand.opens("shoalshift", Play::new)),
    ("play", |hand| hand.opens("bricks", Play::new)),
    ("play", |hand| hand.opens("bricks", Play::new).taps("F4")),
    ("play", |hand| hand.opens("reef", Play::new)),
    ("play", |hand| {
        hand.opens("shoalshift", |cx, game, n| {
            Play::watching(cx, game, n, None)
        })
    }),
    ("paused", |hand| {
        hand.opens("shoalshift", Play::new).taps("Esc")
    }),
    ("map", |hand| hand.opens("shoalshift", Play::new).taps("M")),
    ("results", |hand| hand.plays(ONE_FLOOR).wins()),
    ("error", |hand| hand.plays("grid = '..'")),
    ("lost", |hand| {
        let sealed = ONE_FLOOR.replace("......\n######", "......\n#X.XXX\nXX.XXX");
        hand.plays(&sealed).holds("D", 20).wait(60).taps("H")
    }),
    ("ending", |hand| {
        hand.push(|cx| Ending::new(cx, cx.game.clone(), true))
            .taps("Space")
    }),
    ("wardrobe", |hand| {
        hand.push(|cx| Logbook::at(cx, "wardrobe"))
    }),
    ("knowledge", |hand| {
        hand.push(|cx| Logbook::at(cx, "knowledge"))
    }),
    ("statistics", |hand| {
        hand.push(|cx| Logbook::at(cx, "statistics"))
    }),
    ("recovery", |hand| {
        hand.push(|cx| {
            Recovery(UnreadSave::Damaged {
                set_aside: "progress.sav.damaged".into(),
                backup: Some(cx.progress.clone().into()),
            })
        })
    }),
    ("party_room", |hand| hand.party()),
    ("party_room", |hand| {
        hand.party().taps("W Up pad:A W Enter").wait(185)
    }),
    ("editor", |hand| hand.edits(0)),
    ("editor", |hand| hand.edits(0)),
    ("editor", |hand| hand.edits(1)),
    ("editor", |hand| hand.edits(2)),
    ("editor", |hand| hand.edits(3)),
    ("editor", |hand| hand.edits(4)),
    ("editor", |hand| hand.edits(5)),
    ("editor", |hand| hand.edits(6)),
];

impl Stagehand<'_> {
    fn push<S: Screen + 'static>(&mut self, screen: impl FnOnce(&Context) -> S) -> &mut Player {
        let screen = screen(&self.player.shell.cx);
        self.player.shell.apply(Transition::push(screen));
        self.player.wait(1).wait(1)
    }

    /// Picks the title's entry that these keys lead to.
    fn menu(&mut self, keys: &str) -> &mut Player {
        self.player.taps(keys).taps("Enter").wait(2)
    }

    /// Any floor of a built-in game.
    fn opens(&mut self, name: &str, play: fn(&Context, Game, usize) -> Play) -> &mut Player {
        let game = Game::open(Location::asset(&format!("games/{name}/{name}.game"))).unwrap();
        let index = self.random.below(game.len());
        self.push(|cx| play(cx, game, index))
    }

    fn plays(&mut self, floor: &str) -> &mut Player {
        write_game(self.sandbox, 2);
        let file = self.sandbox.write("0.floor", floor).path("my.game");
        self.push(|cx| Play::new(cx, Game::open(Location::disk(file)).unwrap(), 0))
    }

    fn edits(&mut self, tab: usize) -> &mut Player {
        // Work that was left unsaved is offered back first, which would take the keys.
        let _ = std::fs::remove_dir_all(self.sandbox.path("home/drafts"));
        let player = self.opens("shoalshift", Play::editing);
        (0..tab).fold(player, |player, _| player.taps("PageDown"))
    }

    fn party(&mut self) -> &mut Player {
        self.push(|cx| {
            let venues = Venue::of_mods(&cx.mods).unwrap();
            Room::new(cx, Party::alone(cx.mods.clone(), venues))
        })
    }
}
