//! Whole games, played with no screen.

use rules::{Control, Input};

use store::{Config, Game, Home, Location, Mods};
use tempfile::TempDir;

use crate::*;

const TICK: f32 = 1.0001 / 60.0;
const FLOOR: &str = r#"format = 1
name = "One Fish"
grid = """
......
######
"""
things = [
  { type = "base:start", at = [0, 0] },
  { type = "base:fish", at = [2, 0] },
  { type = "base:gate", at = [5, 0], count = 1 },
]
"#;

struct Player {
    folder: TempDir,
    profile: Profile,
    session: Session,
}

impl Player {
    /// On the first of two floors, each won by walking right.
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text);
        write("a.floor", FLOOR).unwrap();
        write("b.floor", FLOOR).unwrap();
        write("my.game", &game_of("'a.floor', 'b.floor'")).unwrap();
        let game = Game::open(Location::disk(folder.path().join("my.game"))).unwrap();
        let home = Home::at(folder.path().join("home"));
        let config = Config::new(&[PlayAction::SCOPE]);
        let (profile, _) = Profile::open(home, config, Mods::default(), game.clone());
        let mut player = Self {
            session: Session::new(&profile, game, 0),
            folder,
            profile,
        };
        player.wait(1);
        assert_eq!(player.session.take_notices(), [Notice::Began]);
        player
    }

    fn write(&mut self, name: &str, text: &str) -> &mut Self {
        std::fs::write(self.folder.path().join(name), text).unwrap();
        self.wait(40)
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.profile.follow_files(TICK);
            self.session.update(&mut self.profile, TICK);
        }
        self
    }

    fn act(&mut self, command: Command) -> &mut Self {
        self.session.act(&mut self.profile, command);
        self
    }

    fn hold(&mut self, control: Control, ticks: u32) -> &mut Self {
        let held = Steering::holding(Input::NONE.with(control));
        self.act(Command::Steer(held)).wait(ticks);
        self.act(Command::Steer(Steering::default()))
    }

    fn win(&mut self) -> &mut Self {
        self.hold(Control::Right, 90).hold(Control::Enter, 2)
    }

    fn ticks(&self) -> u32 {
        self.session.attempt().unwrap().level.ticks()
    }

    fn was_told(&mut self, notice: Notice) -> bool {
        self.session.take_notices().contains(&notice)
    }
}

fn game_of(floors: &str) -> String {
    format!("format = 1\nname = 'Mine'\nfloors = [{floors}]\n")
}

#[test]
fn a_game_is_played_to_its_end_and_each_win_is_recorded() {
    let mut player = Player::new();
    let Phase::Won(results) = player.win().wait(1).session.phase() else {
        panic!("the floor was not won");
    };
    assert_eq!(results.par, Some(0));
    assert_eq!(player.act(Command::GoOn).wait(1).session.index(), 1);
    assert!(player.win().act(Command::GoOn).was_told(Notice::GameEnded));
    let key = player.session.game().key(&player.profile.home);
    let progress = player.profile.progress.game(&key);
    assert!(progress.record("a.floor").is_some() && progress.record("b.floor").is_some());
}

#[test]
fn no_tick_passes_in_a_pause() {
    let mut player = Player::new();
    let before = player.wait(5).ticks();
    assert_eq!(player.act(Command::Pause).wait(30).ticks(), before);
    assert_eq!(player.act(Command::Resume).wait(3).ticks(), before + 3);
}

#[test]
fn the_cheat_carries_then_skips_unless_the_config_forbids_it() {
    let mut player = Player::new();
    player.profile.config.cheats = false;
    assert!(!player.act(Command::Cheat).was_told(Notice::Carried));
    player.profile.config.cheats = true;
    assert!(player.act(Command::Cheat).was_told(Notice::Carried));
    assert!(player.wait(1).act(Command::Cheat).was_told(Notice::Skipped));
    assert_eq!(player.wait(1).session.index(), 1);
}

#[test]
fn a_hint_deepens_and_goes_away_once_the_player_has_acted_on_it() {
    let mut player = Player::new();
    let depth = |player: &Player| match player.session.hint() {
        HintStatus::Shown { way, .. } => Some(way.depth),
        _ => None,
    };
    assert!(
        player
            .wait(10)
            .act(Command::Hint)
            .was_told(Notice::HintFound)
    );
    assert_eq!(depth(&player), Some(HintDepth::Sentence));
    assert_eq!(depth(player.act(Command::Hint)), Some(HintDepth::Marker));
    assert_eq!(depth(player.act(Command::Hint)), Some(HintDepth::NextMoves));
    assert_eq!(depth(player.hold(Control::Right, 40)), None);
}

#[test]
fn a_replay_of_the_run_stays_on_its_last_tick_and_seeks() {
    let mut player = Player::new();
    let won_at = player.win().ticks();
    player.session = player.session.replay(&player.profile).unwrap();
    assert_eq!(player.wait(200).ticks(), won_at);
    assert!(matches!(player.session.phase(), Phase::Playing));
    player.act(Command::Playback(PlaybackCommand::TogglePause));
    player.act(Command::Playback(PlaybackCommand::Seek(0.5)));
    assert_eq!(player.wait(10).ticks(), won_at / 2);
}

#[test]
fn a_broken_floor_waits_for_its_fix() {
    let mut player = Player::new();
    let phase = player.write("a.floor", "format = ").session.phase();
    assert!(matches!(phase, Phase::Broken(_)));
    player.write("a.floor", &FLOOR.replace("One Fish", "Mended"));
    assert_eq!(player.session.attempt().unwrap().floor.name, "Mended");
}

#[test]
fn a_floor_that_was_built_ahead_is_built_again_if_its_file_has_changed() {
    let mut player = Player::new();
    player.write("b.floor", &FLOOR.replace("One Fish", "Edited since"));
    player.win().act(Command::GoOn).wait(1);
    assert_eq!(player.session.attempt().unwrap().floor.name, "Edited since");
}

#[test]
fn the_games_own_file_reloads_and_play_stays_on_its_floor() {
    let mut player = Player::new();
    let phase = player.write("my.game", "floors = [").session.phase();
    assert!(matches!(phase, Phase::Broken(_)));
    player.write("my.game", &game_of("'b.floor', 'b.floor', 'a.floor'"));
    assert!(matches!(player.session.phase(), Phase::Playing));
    assert_eq!(player.session.game().len(), 3);
    assert_eq!(player.session.index(), 2);
}
