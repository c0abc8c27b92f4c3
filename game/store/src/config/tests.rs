use std::fs;

use engine::Scope;
use rstest::rstest;

use super::*;

engine::actions! {
    PlayAction in "play" {
        JUMP "jump" ["Space", "pad:A"],
        SHIFT "shift" ["S", "Down"],
    }
}

const SCOPES: &[Scope] = &[PlayAction::SCOPE];

fn laid(name: &str, text: &str) -> Result<Config, Problem> {
    let mut config = Config::new(SCOPES);
    config.lay(text, &Location::disk(Path::new("/somewhere").join(name)))?;
    Ok(config)
}

fn home_with(config: Option<&str>) -> (tempfile::TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    config.inspect(|text| fs::write(home.config_path(), text).unwrap());
    (folder, home)
}

#[rstest]
#[case(
    "a.toml",
    "game = 'my.game'\ngame_level = 2\ncheats = false\n[audio]\nmusic = 5"
)]
#[case(
    "a.cfg",
    r#"<item name="game" type="string">my.game</item><item name="shadows" type="int">x</item>
    <item name="game_level" type="int"> 2 </item><item name="cheats" type="bool">0</item>
    <item name="audio.music" type="int">5</item>"#
)]
#[case(
    "a.XML",
    "\u{feff}<?xml version='1.0'?>\r\n<config><!-- mine --><item name='game_level'>9</item>
    <item name='game'>my.game</item><item name='game_level'>2</item><item name='cheats'>False</item>
    <item name='audio.music'>5</item></config>"
)]
fn both_forms_give_the_same_settings(#[case] name: &str, #[case] text: &str) {
    let mut expected = Config {
        game: Some(Location::disk("/somewhere/my.game")),
        game_level: Some(2),
        cheats: false,
        ..Config::new(SCOPES)
    };
    expected.audio.music = 5;
    let config = laid(name, text).unwrap();
    assert_eq!(config.settings(), expected.settings());
    assert_eq!(config.warnings, []);
}

#[rstest]
#[case("a.toml", "\ngame_level = -1", "`game_level` must be a whole number")]
#[case("a.toml", "[access]\nspeed = 20", "from 50 to 100, not 20")]
#[case("a.toml", "\nbindings.play.jump = ['Spcae']", "not a binding")]
#[case("a.toml", "\nformat = 2", "newer version")]
#[case(
    "a.cfg",
    "\n<item name='game_level'>two</item>",
    "not the text \"two\""
)]
#[case("a.cfg", "\n<item name='game'>a</itme>", "malformed XML")]
fn a_mistake_names_file_line_and_cause(
    #[case] name: &str,
    #[case] text: &str,
    #[case] cause: &str,
) {
    let message = laid(name, text).unwrap_err().to_string();
    assert!(
        message.contains(&format!("{name}:2: ")) && message.contains(cause),
        "{message}"
    );
}

#[rstest]
#[case("game_levle = 1", "game_level")]
#[case("fullscreen = true", "window.fullscreen")]
#[case("[audio]\ncheats = true", "cheats")]
#[case("[bindings.play]\njupm = []", "bindings.play.jump")]
fn an_unknown_key_warns_with_the_nearest(#[case] text: &str, #[case] nearest: &str) {
    let warning = laid("a.toml", text).unwrap().warnings.remove(0);
    assert!(
        warning
            .cause
            .ends_with(&format!("did you mean `{nearest}`?")),
        "{warning}"
    );
}

#[test]
fn the_template_uncommented_sets_every_key_to_its_default() {
    let template = Config::template(SCOPES);
    let keys = template.lines().filter(|line| line.contains(" = "));
    let keys: Vec<_> = keys.map(|line| &line[2..]).collect();
    assert_eq!(keys.len(), 1 + Config::new(SCOPES).settings().len());
    let mut config = laid("a.toml", &keys.join("\n")).unwrap();
    (config.game_level, config.system_script) = (None, None);
    assert_eq!(config.settings(), Config::new(SCOPES).settings());
}

#[test]
fn saving_writes_only_what_changed_and_keeps_the_comments() {
    let text = "# mine\nmystery = 1\n\n[audio]\nmusic = 10 # quiet\n";
    let (_folder, home) = home_with(Some(text));
    let mut before = Config::load(&home, None, SCOPES).unwrap();
    before.choose_level(Some(3));
    let mut after = before.clone();
    (after.audio.music, after.audio.master) = (20, 50);
    home.save_config(&before, &after).unwrap();
    let saved = fs::read_to_string(home.config_path()).unwrap();
    assert_eq!(saved, text.replace("10", "20") + "master = 50\n");
}

#[test]
fn a_first_save_sets_each_key_below_its_explanation() {
    let (_folder, home) = home_with(None);
    let mut before = Config::new(SCOPES);
    for volume in [1, 2] {
        let mut after = before.clone();
        after.audio.music = volume;
        after
            .bindings
            .set(PlayAction::JUMP, vec!["J".parse().unwrap()]);
        home.save_config(&before, &after).unwrap();
        before = after;
    }
    assert_eq!(Config::load(&home, None, SCOPES).unwrap(), before);
    let saved = fs::read_to_string(home.config_path()).unwrap();
    assert!(
        saved.contains("# audio.music = 60\naudio.music = 2\n"),
        "{saved}"
    );
    assert_eq!(
        saved.lines().count(),
        Config::template(SCOPES).lines().count() + 2
    );
}

#[rstest]
fn a_config_that_fails_to_load_is_never_overwritten(
    #[values("cheats = ", "format = 9")] text: &str,
) {
    let (_folder, home) = home_with(Some(text));
    let after = Config {
        cheats: false,
        ..Config::new(SCOPES)
    };
    assert!(home.save_config(&Config::new(SCOPES), &after).is_err());
    assert_eq!(fs::read_to_string(home.config_path()).unwrap(), text);
}
