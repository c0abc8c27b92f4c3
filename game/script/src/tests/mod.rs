//! Scripts as authors write them: files in a folder, loaded as a game.

mod api;
mod budget;
mod checks;
mod collections;
mod console;
mod declares;
mod detours;
mod entities;
mod game_input;
mod machines;
mod menus;
mod own_files;
mod patterns;
mod sandbox;
mod state;
mod tide;
mod timers;
mod tracebacks;
mod warnings;

use engine::Problem;
use rules::{Input, Level, Setup};
use store::{Game, Location};
use tempfile::TempDir;

use crate::PreparedFloor;

const THINGS: &str = r#"
  { type = "base:start", at = [0, 1] },
  { type = "base:fish", at = [2, 1] },
  { type = "base:gate", at = [5, 1], count = 1, name = "exit" },"#;

/// A game of two floors. The first has `logic.luau`, and each type is `test:` and its name.
struct Project(TempDir);

impl Project {
    fn new(logic: &str, types: &[(&str, &str)], things: &str) -> Self {
        let project = Self(TempDir::new().unwrap());
        let mut game = "format = 1\nfloors = ['one.floor', 'two.floor']\n[types]\n".to_owned();
        for (name, source) in types {
            game += &format!("'test:{name}' = '{name}.luau'\n");
            project.write(&format!("{name}.luau"), source);
        }
        let floor = |head: &str, things: &str| {
            let grid = "'''\n......\n......\n######\n'''";
            format!("format = 1\n{head}\ngrid = {grid}\nthings = [{THINGS}\n{things}]\n")
        };
        project.write("my.game", &game);
        project.write("one.floor", &floor("script = 'logic.luau'", things));
        project.write("two.floor", &floor("", ""));
        project.write("logic.luau", logic);
        project
    }

    fn write(&self, name: &str, text: &str) -> Location {
        std::fs::write(self.0.path().join(name), text).unwrap();
        self.file(name)
    }

    fn file(&self, name: &str) -> Location {
        Location::disk(self.0.path().join(name))
    }

    fn game(&self) -> Game {
        Game::open(self.file("my.game")).unwrap()
    }

    fn prepare(&self) -> (PreparedFloor, rules::Floor) {
        let floor = self.game().floor(0).unwrap();
        let prepared = crate::prepare(&Setup::default(), &self.game(), 0, &floor);
        (prepared, floor)
    }

    fn load(&self) -> Result<Level, Vec<Problem>> {
        let (prepared, floor) = self.prepare();
        prepared.load(&floor)
    }

    /// With the folder left out.
    fn says(&self, problem: &Problem) -> String {
        let folder = format!("{}/", self.0.path().display());
        problem.to_string().replace(&folder, "")
    }

    /// The first problem in loading it and playing a second.
    fn failure(&self) -> String {
        let problem = match self.load() {
            Err(problems) => problems[0].clone(),
            Ok(mut level) => {
                (0..60).for_each(|_| level.tick(&[]));
                let fault = level.fault().cloned().or(level.sketch().fault);
                fault.expect("the script fails")
            }
        };
        self.says(&problem)
    }
}

/// `body` begins on the file's second line.
fn on_init(body: &str) -> String {
    format!("return {{ on_init = function(level)\n{body}\nend }}")
}

/// What a script's `note(..)` calls have written, for tests to compare.
const NOTE: &str = r#"local function note(...) for _, word in { ... } do
    game.set("notes", (if game.get("notes") then game.get("notes") .. " " else "") .. tostring(word))
end end "#;

fn noting(source: &str) -> String {
    format!("{}{source}", NOTE.replace('\n', " "))
}

fn notes(level: &Level) -> &str {
    let notes = level.parameters().get("notes");
    notes.and_then(|notes| notes.as_text()).unwrap_or_default()
}

fn run(level: &mut Level, ticks: u32, input: Input) {
    (0..ticks).for_each(|_| level.tick(&[input]));
    assert_eq!(level.fault(), None);
}
