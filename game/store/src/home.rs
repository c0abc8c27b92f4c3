//! The player's folder: config, saves, games and mods. Nothing is made in it until it is needed.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use engine::Problem;
use rules::Floor;

use crate::disk::{unused_path, unwritable, write_file};
use crate::location::MANIFEST;
use crate::pack::NESTING;
use crate::{Game, Location, Manifest, Mod};

#[derive(Clone, Debug)]
pub struct Home {
    path: PathBuf,
    session: Arc<RunningCopy>,
}

/// This run of the program, as other running copies see it.
#[derive(Debug)]
pub(crate) struct RunningCopy {
    pub name: String,
    pub lock: OnceLock<File>,
}

impl Home {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let session = RunningCopy {
            name: format!("{}-{}", started.as_nanos(), std::process::id()),
            lock: OnceLock::new(),
        };
        Self {
            path: path.into(),
            session: session.into(),
        }
    }

    /// The `chosen` folder, else `./saves` if that holds a config, else the platform's. An
    /// executable that is a `standalone` game has a folder of that name.
    pub fn find(chosen: Option<&Path>, standalone: Option<&Game>) -> Result<Self, Problem> {
        let local = Path::new("saves");
        let local = local.join("config.toml").is_file().then_some(local);
        let local = local.filter(|_| standalone.is_none());
        let name = standalone.map_or("shoalshift".into(), |game| {
            format!("shoalshift-{}", Game::file_stem(&game.name))
        });
        let path = chosen.or(local).map(Path::to_owned).or_else(|| {
            let folders = directories::ProjectDirs::from("", "", &name);
            folders.map(|folders| folders.data_dir().to_owned())
        });
        match path {
            Some(path) if path.is_file() => {
                Err(Problem::new("home must be a folder, not a file").in_file(path.display()))
            }
            Some(path) => Ok(Self::at(path)),
            None => Err(Problem::new(
                "this user has no data folder; name one with --home",
            )),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn session(&self) -> &RunningCopy {
        &self.session
    }

    pub fn config_path(&self) -> PathBuf {
        self.path.join("config.toml")
    }

    pub fn mods_path(&self) -> PathBuf {
        self.path.join("mods")
    }

    fn games_path(&self) -> PathBuf {
        self.path.join("games")
    }

    /// The games and packs of My Games.
    pub fn my_games(&self) -> Vec<Location> {
        Game::all_in(&Location::disk(self.games_path()))
    }

    /// The built-in games, then My Games.
    pub fn games(&self) -> Vec<Location> {
        [Game::built_in(), self.my_games()].concat()
    }

    /// Makes a game of one floor under My Games.
    pub fn new_game(&self, name: &str, first: &Floor) -> Result<Game, Problem> {
        let path = format!("{}.floor", Game::file_stem(&first.name));
        let game = Game::new(name, vec![path.clone()]);
        self.add_game(&game, "", [Ok((path, first.to_text()?.into_bytes()))])
    }

    /// Copies a built-in or zipped game, with all that lies beside it, under My Games. The copy is
    /// `game` as it is now, edits included, and keeps progress of its own. A pack's mods are
    /// installed with it, save those of which home has a namesake.
    pub fn copy_game(&self, game: &Game) -> Result<Game, Problem> {
        let mut copy = game.clone();
        copy.id = None;
        let mut folder = game.location().folder();
        let mut within = String::new();
        while game.location().pack().is_some() && folder.name() == NESTING {
            folder = folder.folder();
            within += &format!("{NESTING}/");
        }
        let files = folder.walk().into_iter();
        let files = files
            .filter(|file| !file.has_extension("game"))
            .map(|file| {
                let path = file.relative_to(&folder).unwrap_or_default();
                Ok((path, file.bytes()?.into_owned()))
            });
        let mods = game.location().pack().map(|pack| pack.mods());
        (mods.iter().flatten()).try_for_each(|top| self.install(top))?;
        self.add_game(&copy, &within, files)
    }

    fn install(&self, top: &Location) -> Result<(), Problem> {
        let name = top.join(MANIFEST)?.parse(Manifest::parse)?.name;
        let installed = Mod::all_in(&self.mods_path());
        if installed.iter().all(|each| *each.name() != name) {
            let folder = unused_path(&self.mods_path(), &name, "");
            for file in top.walk() {
                let path = file.relative_to(top).unwrap_or_default();
                write_file(&folder.join(path), &file.bytes()?)?;
            }
        }
        Ok(())
    }

    /// The `.game` file is written last, so that a game is never listed half made. It goes
    /// `within` the new folder, from which the other files' paths start.
    fn add_game(
        &self,
        game: &Game,
        within: &str,
        files: impl IntoIterator<Item = Result<(String, Vec<u8>), Problem>>,
    ) -> Result<Game, Problem> {
        let stem = Game::file_stem(&game.name);
        let folder = unused_path(&self.games_path(), &stem, "");
        // Unlike `create_dir_all`, `create_dir` fails if another running copy took the name first.
        std::fs::create_dir_all(self.games_path())
            .and_then(|()| std::fs::create_dir(&folder))
            .map_err(|error| unwritable(&folder, error))?;
        for file in files {
            let (path, bytes) = file?;
            write_file(&folder.join(path), &bytes)?;
        }
        let path = folder.join(format!("{within}{stem}.game"));
        write_file(&path, game.to_text()?.as_bytes())?;
        Game::open(Location::disk(path))
    }
}
