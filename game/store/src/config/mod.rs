//! The effective settings: flags, over a `--config` file, over home's `config.toml`, over defaults.

mod item_list;
mod keys;
mod read;
#[cfg(test)]
mod tests;
mod write;

use std::collections::BTreeMap;
use std::path::Path;

use engine::{Binding, Bindings, Problem, Scope};

use crate::{Game, Home, Location, Pack};
pub(crate) use keys::read_bindings;

/// What each key means, and its range, is declared in `keys`.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    /// `None` for the default game.
    pub game: Option<Location>,
    pub game_level: Option<usize>,
    pub system_script: Option<Location>,
    pub cheats: bool,
    pub window: Window,
    pub view: View,
    pub audio: Audio,
    pub pad: Pad,
    pub access: Access,
    pub party: Party,
    /// The names of the mods in home that are turned off.
    pub disabled_mods: Vec<String>,
    pub bindings: Bindings,
    /// The games' own actions that the player has bound afresh, by their whole names.
    game_bindings: BTreeMap<String, Vec<Binding>>,
    /// Unknown keys, which are left in the file.
    pub warnings: Vec<Problem>,
    /// The game that this executable is, if it is one. No file sets this.
    pub standalone: Option<Pack>,
    /// Where `game` and `game_level` were set, if in a file.
    game_place: Place,
    level_place: Place,
}

/// A file and a line.
type Place = Option<(String, usize)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub width: u32,
    pub height: u32,
    pub fullscreen: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub mode: ViewMode,
    pub quality: Quality,
    /// Percent.
    pub scale: u32,
    pub language: String,
    pub minimap: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewMode {
    Flat,
    Diorama,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Auto,
    Low,
    Medium,
    High,
}

impl Quality {
    pub const ALL: [Self; 4] = [Self::Auto, Self::Low, Self::Medium, Self::High];
    /// The config's words, in the order of [`Self::ALL`].
    pub const NAMES: [&str; 4] = ["auto", "low", "medium", "high"];
}

impl ViewMode {
    pub const ALL: [Self; 2] = [Self::Flat, Self::Diorama];
    /// The words of the config and of `--view`, in the order of [`Self::ALL`].
    pub const NAMES: [&str; 2] = ["2d", "3d"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// Volumes in percent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Audio {
    pub master: u32,
    pub music: u32,
    pub effects: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pad {
    /// Percent.
    pub dead_zone: u32,
    pub rumble: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Access {
    pub fixed_world: bool,
    pub reduced_motion: bool,
    /// Percent.
    pub speed: u32,
    pub harmless_spikes: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Party {
    pub name: String,
    pub port: u32,
    pub listen: String,
}

impl Config {
    /// The port that a host listens on, and a guest calls, unless told another.
    pub const PARTY_PORT: u16 = 7457;
}

impl Default for Config {
    fn default() -> Self {
        Self {
            game: None,
            game_level: None,
            system_script: None,
            cheats: true,
            window: Window {
                width: 1280,
                height: 720,
                fullscreen: false,
            },
            view: View {
                mode: ViewMode::Diorama,
                quality: Quality::Auto,
                scale: 100,
                language: "en".into(),
                minimap: true,
            },
            audio: Audio {
                master: 80,
                music: 60,
                effects: 100,
            },
            pad: Pad {
                dead_zone: 30,
                rumble: true,
            },
            access: Access {
                fixed_world: false,
                reduced_motion: false,
                speed: 100,
                harmless_spikes: false,
            },
            party: Party {
                name: String::new(),
                port: Self::PARTY_PORT.into(),
                listen: "0.0.0.0".into(),
            },
            disabled_mods: Vec::new(),
            bindings: Bindings::default(),
            game_bindings: BTreeMap::new(),
            warnings: Vec::new(),
            standalone: None,
            game_place: None,
            level_place: None,
        }
    }
}

impl Config {
    pub const FORMAT: u32 = 1;

    /// The defaults, for a program whose actions are those of `scopes`.
    pub fn new(scopes: &[Scope]) -> Self {
        Self {
            bindings: Bindings::new(scopes),
            ..Self::default()
        }
    }

    /// Home's config, if it has one, with the `extra` file laid over it.
    pub fn load(home: &Home, extra: Option<&Path>, scopes: &[Scope]) -> Result<Self, Problem> {
        let mut config = Self::new(scopes);
        let own = home.config_path();
        for path in own.exists().then_some(&*own).into_iter().chain(extra) {
            let file = Location::disk(path);
            config.lay(&file.text()?, &file)?;
        }
        config.warnings.dedup();
        Ok(config)
    }

    /// For a flag: the path is relative to the working folder.
    pub fn choose_game(&mut self, typed: &Path) {
        self.game = Some(Game::locate(
            Location::typed(typed),
            &typed.to_string_lossy(),
        ));
        self.game_place = None;
    }

    pub fn choose_level(&mut self, level: Option<usize>) {
        (self.game_level, self.level_place) = (level, None);
    }

    /// The bindings of one game's own actions.
    pub fn bindings_of_game(&self, scope: Scope) -> Bindings {
        let mut bindings = Bindings::new(&[scope]);
        for action in scope.actions() {
            if let Some(chosen) = self.game_bindings.get(action.name()) {
                bindings.set(action, chosen.clone());
            }
        }
        bindings
    }

    /// Keeps those that differ from the game's defaults.
    pub fn set_bindings_of_game(&mut self, bindings: &Bindings) {
        for action in bindings.actions() {
            let chosen = bindings.of(action).to_vec();
            match chosen == action.defaults() {
                true => self.game_bindings.remove(action.name()),
                false => self.game_bindings.insert(action.name().into(), chosen),
            };
        }
    }

    pub fn has_console(&self) -> bool {
        self.has_editor() && self.has_cheat_key()
    }

    pub fn has_editor(&self) -> bool {
        self.standalone.as_ref().is_none_or(|it| it.extras.editor)
    }

    pub fn has_cheat_key(&self) -> bool {
        self.cheats && self.standalone.as_ref().is_none_or(|it| it.extras.cheats)
    }

    /// The game that `game` names.
    pub fn open_game(&self) -> Result<Game, Problem> {
        let default = || match &self.standalone {
            Some(pack) => pack.game_file().clone(),
            None => Game::locate(Location::asset(Game::DEFAULT), Game::DEFAULT),
        };
        let location = self.game.clone().unwrap_or_else(default);
        if !location.is_file() {
            let games = Game::built_in();
            let names: Vec<_> = games.iter().map(Location::stem).collect();
            let names = names.join(", ");
            let cause =
                format!("the game {location} does not exist; the built-in games are {names}");
            return Err(blame(&self.game_place, Problem::new(cause)));
        }
        Game::open(location)
    }

    /// Refuses a game with no floors, and a start level or `game_level` that it does not have.
    pub fn check_launch(&self, game: &Game) -> Result<(), Problem> {
        game.check_launch()?;
        let level = game.check_index("game_level", self.game_level.unwrap_or(0));
        level.map_err(|problem| blame(&self.level_place, problem).in_file(game.location()))
    }
}

fn blame(place: &Place, problem: Problem) -> Problem {
    match place {
        Some((file, line)) => problem.in_file(file).on_line(*line),
        None => problem,
    }
}
