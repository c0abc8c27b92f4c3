//! Every config key, declared once: this table gives reading, saving, the `config` command and the
//! commented file that a new home starts with.

use std::ops::RangeInclusive;

use engine::toml::{Data, Node};
use engine::{Action, Binding, Bindings, Problem};

use super::{Config, Quality, ViewMode};
use crate::{Game, Location};

pub(super) struct Key {
    pub path: &'static str,
    pub doc: &'static str,
    pub slot: fn(&mut Config) -> SettingSlot<'_>,
}

/// Where a key's value is kept, and what it may be.
pub(super) enum SettingSlot<'a> {
    Flag(&'a mut bool),
    Whole(&'a mut u32, RangeInclusive<u32>),
    Level(&'a mut Option<usize>),
    Mode(&'a mut ViewMode),
    Quality(&'a mut Quality),
    Word(&'a mut String),
    Words(&'a mut Vec<String>),
    Game(&'a mut Option<Location>),
    Script(&'a mut Option<Location>),
    Bindings(&'a mut Bindings, Action),
    GameBindings(&'a mut Vec<Binding>),
}

macro_rules! keys {
    ($config:ident; $($path:literal $slot:expr, $doc:literal;)*) => {
        pub(super) const KEYS: &[Key] = &[$(Key { path: $path, doc: $doc, slot: |$config| $slot }),*];
    };
}

keys! { config;
    "game" SettingSlot::Game(&mut config.game),
        "The game to play: a built-in game's name, or a .game or .floor, absolute or relative to this file.";
    "game_level" SettingSlot::Level(&mut config.game_level),
        "Skip the title and start on this floor, counted from 0 in file order, locked or not.";
    "system_script" SettingSlot::Script(&mut config.system_script),
        "A Luau script that runs from start-up to shutdown. There is none by default.";
    "cheats" SettingSlot::Flag(&mut config.cheats),
        "Whether the cheat key carries the diver to the gate and skips floors.";
    "window.width" SettingSlot::Whole(&mut config.window.width, 320..=16_384),
        "The window's width at start-up, in pixels.";
    "window.height" SettingSlot::Whole(&mut config.window.height, 240..=16_384),
        "The window's height at start-up, in pixels.";
    "window.fullscreen" SettingSlot::Flag(&mut config.window.fullscreen),
        "Whether the game fills the screen.";
    "view.mode" SettingSlot::Mode(&mut config.view.mode),
        "\"3d\" for the diorama, \"2d\" for the flat view.";
    "view.quality" SettingSlot::Quality(&mut config.view.quality),
        "\"low\", \"medium\" or \"high\"; or \"auto\", which steps down while frames are slow.";
    "view.scale" SettingSlot::Whole(&mut config.view.scale, 50..=200),
        "The size of text and menus, in percent.";
    "view.language" SettingSlot::Word(&mut config.view.language),
        "The language's code. Whatever it lacks is shown in English.";
    "view.minimap" SettingSlot::Flag(&mut config.view.minimap),
        "Whether the corner map is shown.";
    "audio.master" SettingSlot::Whole(&mut config.audio.master, 0..=100),
        "The volume of all sound, in percent.";
    "audio.music" SettingSlot::Whole(&mut config.audio.music, 0..=100),
        "The volume of the music, in percent.";
    "audio.effects" SettingSlot::Whole(&mut config.audio.effects, 0..=100),
        "The volume of the effects, in percent.";
    "pad.dead_zone" SettingSlot::Whole(&mut config.pad.dead_zone, 0..=90),
        "How far a stick must move before it counts, in percent.";
    "pad.rumble" SettingSlot::Flag(&mut config.pad.rumble),
        "Whether the pad rumbles.";
    "access.fixed_world" SettingSlot::Flag(&mut config.access.fixed_world),
        "The world does not rotate, and left and right follow the screen.";
    "access.reduced_motion" SettingSlot::Flag(&mut config.access.reduced_motion),
        "Stills the sea, the camera's lean and other motion that is only for show.";
    "access.speed" SettingSlot::Whole(&mut config.access.speed, 50..=100),
        "The game's speed, in percent. The physics stay the same.";
    "access.harmless_spikes" SettingSlot::Flag(&mut config.access.harmless_spikes),
        "Spikes do not kill.";
    "party.name" SettingSlot::Word(&mut config.party.name),
        "What other players see you as: up to 16 letters. With none, you go by your seat's colour.";
    "party.port" SettingSlot::Whole(&mut config.party.port, 0..=65_535),
        "The UDP port to host a party on; 0 takes any that is free.";
    "party.listen" SettingSlot::Word(&mut config.party.listen),
        "The IP address to host on: \"0.0.0.0\" for all of this machine's. Nothing listens until you host.";
    "mods.disabled" SettingSlot::Words(&mut config.disabled_mods),
        "The names of the mods in home's mods folder that are turned off.";
}

pub(super) fn binding_path(action: Action) -> String {
    format!("bindings.{}", action.name())
}

/// Every key's path, the bindings' last.
pub(super) fn paths(bindings: &Bindings) -> Vec<String> {
    let bindings = bindings.actions().map(binding_path);
    KEYS.iter()
        .map(|key| key.path.into())
        .chain(bindings)
        .collect()
}

impl Config {
    pub(super) fn slot(&mut self, path: &str) -> Option<SettingSlot<'_>> {
        if let Some(action) = path.strip_prefix("bindings.") {
            if let [Game::BINDINGS, _, _] = action.split('.').collect::<Vec<_>>()[..] {
                let chosen = self.game_bindings.entry(action.into()).or_default();
                return Some(SettingSlot::GameBindings(chosen));
            }
            let action = self.bindings.find(action)?;
            return Some(SettingSlot::Bindings(&mut self.bindings, action));
        }
        let key = KEYS.iter().find(|key| key.path == path)?;
        Some((key.slot)(self))
    }

    /// Every key with its value, or `None` where it is not set.
    pub fn settings(&self) -> Vec<(String, Option<Data>)> {
        let mut config = self.clone();
        let setting = |path: String| {
            let data = config.slot(&path).and_then(|slot| slot.data());
            (path, data)
        };
        let of_games = self.game_bindings.keys();
        let of_games = of_games.map(|action| format!("bindings.{action}"));
        let paths = paths(&self.bindings).into_iter().chain(of_games);
        paths.map(setting).collect()
    }
}

impl SettingSlot<'_> {
    /// `file` is what paths are relative to.
    pub fn read(self, node: Node, file: &Location) -> Result<(), Problem> {
        let path = || match node.text()?.trim() {
            "" => Ok(None),
            path if path.starts_with("builtin:") => Ok(Some(Location::typed(path.as_ref()))),
            path => file.sibling(path).map(Some),
        };
        match self {
            Self::Flag(flag) => *flag = node.flag()?,
            Self::Whole(whole, range) => *whole = node.int(range)?,
            Self::Level(level) => *level = Some(node.int(0..=i32::MAX as usize)?),
            Self::Mode(mode) => *mode = ViewMode::ALL[node.choice(&ViewMode::NAMES)?],
            Self::Quality(quality) => *quality = Quality::ALL[node.choice(&Quality::NAMES)?],
            Self::Word(word) => *word = node.owned()?,
            Self::Words(words) => {
                *words = node
                    .list()
                    .into_iter()
                    .map(Node::owned)
                    .collect::<Result<_, _>>()?;
            }
            Self::Script(script) => *script = path()?,
            Self::Game(game) => {
                let typed = node.text()?.trim();
                *game = path()?.map(|path| Game::locate(path, typed));
            }
            Self::Bindings(bindings, action) => bindings.set(action, read_bindings(node)?),
            Self::GameBindings(chosen) => *chosen = read_bindings(node)?,
        }
        Ok(())
    }

    pub fn data(&self) -> Option<Data> {
        let absolute = |location: &Location| {
            let path = location
                .disk_path()
                .and_then(|p| std::path::absolute(p).ok());
            Data::from(&path.map_or(location.clone(), Location::disk).to_string())
        };
        Some(match self {
            Self::Flag(flag) => (**flag).into(),
            Self::Whole(whole, _) => (**whole).into(),
            Self::Level(level) => engine::Value::Int((**level)?.try_into().ok()?).into(),
            Self::Mode(mode) => mode.name().into(),
            Self::Quality(quality) => Quality::NAMES[**quality as usize].into(),
            Self::Word(word) => word.as_str().into(),
            Self::Words(words) => Data::List(words.iter().map(Data::from).collect()),
            Self::Script(script) => absolute(script.as_ref()?),
            Self::Game(None) => Game::DEFAULT.into(),
            Self::Game(Some(game)) if Game::built_in().contains(game) => (*game.stem()).into(),
            Self::Game(Some(game)) => absolute(game),
            Self::Bindings(bindings, action) => bindings_data(bindings.of(*action)),
            Self::GameBindings(chosen) => bindings_data(chosen),
        })
    }
}

pub(crate) fn read_bindings(node: Node) -> Result<Vec<Binding>, Problem> {
    let parse = |entry: Node| entry.text()?.parse();
    let list: Result<_, Problem> = node.list().into_iter().map(parse).collect();
    list.map_err(|problem| problem.on_line(node.line()))
}

fn bindings_data(bindings: &[Binding]) -> Data {
    Data::List(bindings.iter().map(|it| (&it.to_string()).into()).collect())
}
