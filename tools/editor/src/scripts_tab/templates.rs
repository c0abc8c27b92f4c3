//! Making a new script: its file from a template, and its place in the game or the floor.

use std::path::PathBuf;

use engine::Problem;
use store::{Game, Location};
use ui::Ui;

use crate::project::generate;
use crate::tab::Workspace;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Template {
    #[default]
    Thing,
    Tidal,
    GameLogic,
    FloorLogic,
    Module,
}

impl Template {
    pub const ALL: [Self; 5] = [
        Self::Thing,
        Self::Tidal,
        Self::GameLogic,
        Self::FloorLogic,
        Self::Module,
    ];

    /// Its word in the editor's strings, which is also its file's name unless the author gives one.
    pub fn word(self) -> &'static str {
        ["thing", "tidal", "rules", "floor", "module"][self as usize]
    }

    fn source(self) -> Location {
        let stem = ["thing", "tidal", "logic", "logic", "module"][self as usize];
        Location::asset(&format!("templates/scripts/{stem}.luau"))
    }

    /// The key of the reason why one cannot be made here.
    fn refusal(self, workspace: &Workspace) -> Option<&'static str> {
        let game = workspace.project.document().game();
        let has_logic = workspace.draft().rest.script.is_some();
        match self {
            Self::FloorLogic if has_logic => Some("editor.scripts.has_logic"),
            Self::FloorLogic | Self::Module => None,
            _ if game.is_lone_floor() => Some("editor.scripts.no_game"),
            Self::GameLogic if game.script.is_some() => Some("editor.scripts.has_logic"),
            _ => None,
        }
    }

    /// The file is written at once, over no other. Naming it in the game or the floor is an edit.
    pub fn make(
        self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        name: &str,
    ) -> Result<PathBuf, Problem> {
        if let Some(key) = self.refusal(workspace) {
            return Err(Problem::new(ui.tr(key)));
        }
        let project = workspace.project.document();
        let game = project.game();
        let folder = match self {
            Self::FloorLogic => project.floor().location().folder(),
            _ => game.location().folder(),
        };
        let owner = game.types.first().and_then(|(id, _)| id.split_once(':'));
        let owner = owner.map_or("my", |(owner, _)| owner);
        let is_taken = |stem: &str| {
            folder.namesake(&format!("{stem}.luau")).is_some()
                || game
                    .types
                    .iter()
                    .any(|it| it.0 == format!("{owner}:{stem}"))
        };
        let stem = crate::naming::unused_name(&Game::file_stem(name).replace('-', "_"), is_taken);
        let id = engine::format_text!("{owner}:{stem}");
        let path = format!("{stem}.luau");
        let file = folder.join(&path)?.disk_path().unwrap_or_default();
        store::write_file(&file, &self.source().bytes()?)?;
        match self {
            Self::Thing | Self::Tidal => {
                workspace.edit_game(ui, |it| generate::add_type(it, id, path))
            }
            Self::GameLogic => workspace.edit_game(ui, |it| generate::set_logic(it, path)),
            Self::FloorLogic => workspace.edit(ui, |it, _| crate::generate::set_logic(it, path)),
            Self::Module => true,
        };
        Ok(file)
    }
}
