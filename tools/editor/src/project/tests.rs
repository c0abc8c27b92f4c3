use std::fs;
use std::path::PathBuf;

use engine::Cell;
use proptest::prelude::*;
use store::Home;
use tempfile::TempDir;

use super::*;
use crate::generate::flip;
use crate::history::History;
use crate::testing::{WRITTEN, seeded};

const GAME: &str = r#"# Mine.
format = 1
name = "Trial"
theme = "blue" # not ours
floors = [
  "a.floor", # the first
  "b.floor",
]

[[realities]]
name = "Deep"
floors = ["c.floor"]
"#;
const FILES: [&str; 4] = ["trial.game", "a.floor", "b.floor", "c.floor"];

struct TestProject {
    folder: TempDir,
    home: Home,
    history: History<Project>,
}

impl TestProject {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for file in FILES {
            let text = if file == FILES[0] { GAME } else { WRITTEN };
            fs::write(folder.path().join(file), text).unwrap();
        }
        Self::at(Location::disk(folder.path().join(FILES[0])), folder)
    }

    fn at(location: Location, folder: TempDir) -> Self {
        let project = Project::open(Game::open(location).unwrap(), 0, Setup::default());
        Self {
            home: Home::at(folder.path().join("home")),
            history: History::new(project.unwrap()),
            folder,
        }
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn edit(&mut self) {
        let floor = &mut self.history.document_mut().floor_mut().history;
        floor
            .perform(|draft| flip(draft, &[Cell::new(0, 0)]))
            .unwrap();
    }

    fn save(&mut self) -> Result<(), SaveFailure> {
        self.history.save(&self.home, Consent::Nothing)
    }

    /// Saves, and reads the game and every floor that it lists.
    fn saved(&mut self) -> Vec<String> {
        self.save().unwrap();
        let game = Game::open(Location::disk(self.path(FILES[0]))).unwrap();
        game.check_launch().unwrap();
        let floors = game.paths().map(|path| self.text(path));
        floors.chain([self.text(FILES[0])]).collect()
    }
}

fn edited() -> String {
    WRITTEN.replacen("........", "#.......", 1)
}

#[test]
fn saving_with_no_change_touches_no_file() {
    let mut trial = TestProject::new();
    let watch = store::Watch::default();
    for file in FILES {
        watch.add(&Location::disk(trial.path(file)));
    }
    trial.edit();
    trial.history.document_mut().floor_mut().history.undo();
    assert!(!trial.history.has_unsaved_work());
    trial.save().unwrap();
    watch.look();
    assert!(watch.take_changes().is_empty());
}

#[test]
fn a_save_keeps_comments_and_unknown_keys() {
    let mut trial = TestProject::new();
    trial.edit();
    trial.save().unwrap();
    assert_eq!(trial.text("a.floor"), edited());
    assert!(!trial.history.has_unsaved_work());
}

#[test]
fn a_file_changed_on_disk_is_written_over_only_when_asked() {
    let mut trial = TestProject::new();
    trial.edit();
    let theirs = WRITTEN.replace("Written", "Theirs");
    fs::write(trial.path("a.floor"), &theirs).unwrap();
    let location = Location::disk(trial.path("a.floor"));
    assert_eq!(
        trial.save(),
        Err(SaveFailure::ChangedOnDisk(location.clone()))
    );
    assert_eq!(trial.text("a.floor"), theirs);
    trial
        .history
        .save(&trial.home, Consent::Overwrite(&location))
        .unwrap();
    assert_eq!(trial.text("a.floor"), edited());
}

#[test]
fn taking_the_game_from_disk_keeps_the_edits_to_its_floors() {
    let mut trial = TestProject::new();
    trial.edit();
    fs::write(trial.path(FILES[0]), GAME.replace("Trial", "Theirs")).unwrap();
    trial
        .history
        .revert(&Location::disk(trial.path(FILES[0])))
        .unwrap();
    assert_eq!(trial.history.document().game().name, "Theirs");
    assert_eq!(trial.saved()[0], edited());
}

#[test]
fn a_failed_save_says_why_and_keeps_the_work_and_the_file() {
    let mut trial = TestProject::new();
    trial.edit();
    let writable = trial.path("a.floor").metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(trial.path("a.floor"), read_only).unwrap();
    let Err(SaveFailure::Failed(problem)) = trial.save() else {
        panic!("the save went through")
    };
    assert!(problem.to_string().contains("read-only"), "{problem}");
    assert_eq!(trial.text("a.floor"), WRITTEN);
    fs::set_permissions(trial.path("a.floor"), writable).unwrap();
    assert_eq!(trial.saved()[0], edited());
}

#[test]
fn editing_a_built_in_game_saves_one_copy_in_home() {
    let mut trial = TestProject::at(Game::built_in().remove(0), tempfile::tempdir().unwrap());
    for name in ["One", "Two"] {
        trial
            .history
            .perform(|project| generate::rename_floor(project, 0, name.into()))
            .unwrap();
        trial.save().unwrap();
    }
    let [copy] = &trial.home.my_games()[..] else {
        panic!("not one copy")
    };
    assert_eq!(
        Game::open(copy.clone()).unwrap().floor(0).unwrap().name,
        "Two"
    );
}

#[test]
fn a_floor_opened_alone_gets_a_game_file_only_once_it_has_company() {
    let folder = TestProject::new().folder;
    let mut trial = TestProject::at(Location::disk(folder.path().join("a.floor")), folder);
    trial.edit();
    trial.save().unwrap();
    assert!(!trial.path("a.game").exists());
    trial
        .history
        .perform(|project| generate::add(project, crate::starter::floor("New".into())))
        .unwrap();
    trial.save().unwrap();
    let game = Game::open(Location::disk(trial.path("a.game"))).unwrap();
    assert_eq!(game.floor(1).unwrap().name, "New");
}

#[test]
fn unsaved_work_is_offered_back_after_a_crash() {
    let mut trial = TestProject::new();
    trial.edit();
    trial
        .history
        .perform(|project| generate::add(project, crate::starter::floor("New".into())))
        .unwrap();
    Autosave::default()
        .now(&mut trial.history, &trial.home)
        .unwrap();
    assert_eq!(trial.text("a.floor"), WRITTEN);
    trial.home = Home::at(trial.path("home"));
    trial.history = AbandonedDrafts::find(&trial.home)
        .unwrap()
        .restore(&Setup::default())
        .unwrap();
    let saved = trial.saved();
    assert_eq!(saved[0], edited());
    assert!(saved[1].contains("name = \"New\""));
}

#[test]
fn a_rescue_says_where_the_work_is_even_if_it_was_autosaved_already() {
    let mut trial = TestProject::new();
    let mut autosave = Autosave::default();
    trial.edit();
    for _ in 0..2 {
        assert_eq!(autosave.catch_up(&mut trial.history, &trial.home), None);
    }
    let draft = autosave.now(&mut trial.history, &trial.home).unwrap();
    assert!(
        fs::read_to_string(draft.unwrap())
            .unwrap()
            .contains(&edited())
    );
}

#[test]
fn a_failed_autosave_is_told_once_and_tried_again_with_no_further_edit() {
    let mut trial = TestProject::new();
    let mut autosave = Autosave::default();
    trial.edit();
    let obstacle = trial.path("home");
    fs::write(&obstacle, "a file, where the folder should be").unwrap();
    let mut fails = || autosave.catch_up(&mut trial.history, &trial.home).is_some();
    assert_eq!([fails(), fails(), fails()], [false, true, false]);
    fs::remove_file(obstacle).unwrap();
    assert_eq!([fails(), fails()], [false, false]);
    trial.home = Home::at(trial.path("home"));
    assert!(
        AbandonedDrafts::find(&trial.home)
            .unwrap()
            .names()
            .contains("a.floor")
    );
}

#[test]
fn saved_work_leaves_no_draft() {
    let mut trial = TestProject::new();
    let mut autosave = Autosave::default();
    trial.edit();
    assert!(
        autosave
            .now(&mut trial.history, &trial.home)
            .unwrap()
            .is_some()
    );
    trial.save().unwrap();
    autosave.now(&mut trial.history, &trial.home).unwrap();
    trial.home = Home::at(trial.path("home"));
    assert!(AbandonedDrafts::find(&trial.home).is_none());
}

#[test]
fn undoing_a_removal_brings_back_the_floor_with_its_edits() {
    let mut trial = TestProject::new();
    trial.edit();
    trial
        .history
        .perform(|project| generate::remove(project, 0))
        .unwrap();
    trial.history.undo();
    assert_eq!(trial.saved()[0], edited());
}

#[test]
fn the_start_level_stays_on_its_floor_when_the_order_changes() {
    let mut trial = TestProject::new();
    trial
        .history
        .perform(|project| generate::start_at(project, 1))
        .unwrap();
    trial
        .history
        .perform(|project| generate::regroup(project, 1, 1, 1))
        .unwrap();
    assert_eq!(trial.history.document().game().start_level, 2);
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn all_undone_saves_the_original_bytes_and_all_redone_the_final_ones(
        moves in proptest::collection::vec((0..12, 0..4usize, 0..3usize), 1..16),
    ) {
        let mut trial = TestProject::new();
        let original = trial.saved();
        for (which, index, n) in moves {
            let name = format!("N\"{n}");
            trial.history.look(|selected| *selected = index);
            match which {
                10 => trial.history.undo(),
                11 => trial.history.redo(),
                _ => drop(trial.history.perform(|project| match which {
                    0 => generate::add(project, project.floor().draft().floor()),
                    1 => generate::remove(project, index),
                    2 => generate::regroup(project, index, n, n),
                    3 => generate::shift(project, index, n > 0),
                    4 => generate::rename_floor(project, index, name),
                    5 => generate::rename_game(project, name),
                    6 => generate::start_at(project, index),
                    7 => generate::split_reality(project, index, name),
                    8 => generate::dissolve_reality(project, n),
                    _ => generate::describe_reality(project, n, name, Some("base:kelp".into())),
                })),
            }
        }
        trial.history.jump_to(usize::MAX);
        let last = trial.saved();
        trial.history.jump_to(0);
        assert_eq!(trial.saved(), original);
        trial.history.jump_to(usize::MAX);
        assert_eq!(trial.saved(), last);
    }
}
