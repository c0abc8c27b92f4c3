//! Importing a Tiled or LDtk map: finding its file, and choosing how it becomes floors.

use std::path::PathBuf;

use convert::{Import, Options};
use engine::Problem;
use rules::{Colour, Setup};
use store::Location;
use ui::paint::{Rect, vec2};
use ui::theme::{self, RADIUS, SPACE, SPACE_L};
use ui::{Answer, List, ROW, Ui};

use super::dialogs::Dialog;
use super::view::MainView;
use crate::Phrase;
use crate::history::Edit;
use crate::panel::{self, Form};
use crate::project::generate;

/// As many sentences as a dialog has room for.
const MOST_LEFT_OUT: usize = 8;

/// The keys of the options' names. Each is typed as a list with commas, except the layer.
const OPTIONS: [&str; 5] = [
    "editor.import.layer",
    "editor.import.white",
    "editor.import.black",
    "editor.import.stone",
    "editor.import.things",
];

pub struct Importer {
    folder: PathBuf,
    /// The folder above, then the folders and the maps in this one, each with whether it is a map.
    entries: Vec<(PathBuf, bool)>,
    list: List,
    options: [String; OPTIONS.len()],
}

impl Importer {
    /// Starts beside the game, or for a built-in one where the player started us.
    pub fn new(game: &Location) -> Self {
        let mut importer = Self {
            folder: PathBuf::new(),
            entries: Vec::new(),
            list: List::default(),
            options: Default::default(),
        };
        importer.go_to(game.folder().disk_path().unwrap_or_default());
        importer
    }

    fn go_to(&mut self, folder: PathBuf) {
        let folder = PathBuf::from(".").join(folder);
        self.folder = folder.canonicalize().unwrap_or(folder);
        let files = Location::disk(&self.folder).list().into_iter();
        let entries = files
            .filter(|file| !file.name().starts_with('.'))
            .filter_map(|file| {
                let is_map = convert::EXTENSIONS.iter().any(|it| file.has_extension(it));
                let path = file.disk_path()?;
                (is_map || path.is_dir()).then(|| (path, file.is_file()))
            });
        self.entries = entries.collect();
        self.entries.sort_by_key(|(_, is_map)| *is_map);
        let above = self.folder.parent().unwrap_or(&self.folder);
        self.entries.insert(0, (above.into(), false));
        self.list = List::default();
    }

    /// A map that is refused leaves the dialog open, so that its options can be mended.
    pub fn frame(&mut self, ui: &mut Ui, setup: &Setup) -> Option<Answer<Import>> {
        ui.modal(
            &ui.tr("actions.editor.import"),
            vec2(800.0, 400.0),
            |ui, mut inside| {
                let path = inside.cut_top(ROW);
                inside.cut_top(SPACE);
                let side = inside.cut_right(320.0);
                inside.cut_right(SPACE_L);
                let chosen = self.files(ui, inside);
                let typed = ui.text_field(path, &self.folder.to_string_lossy());
                let cancels = self.rows(ui, side);
                match chosen.or(typed.map(|typed| self.folder.join(typed.trim()))) {
                    Some(folder) if folder.is_dir() => self.go_to(folder),
                    Some(map) => match self.import(&Location::disk(&map), setup) {
                        Ok(import) => return Some(Answer::Given(import)),
                        Err(problem) => {
                            ui.warn(problem);
                            // So that a path which was typed need not be typed again.
                            let folder =
                                map.parent().filter(|it| it.is_dir() && *it != self.folder);
                            if let Some(folder) = folder {
                                self.go_to(folder.into());
                            }
                        }
                    },
                    None => {}
                }
                (cancels || ui.back()).then_some(Answer::Cancelled)
            },
        )
    }

    fn files(&mut self, ui: &mut Ui, rect: Rect) -> Option<PathBuf> {
        ui.paint.rounded(rect, RADIUS, theme::WELL);
        let rect = rect.inset_by(SPACE + 2.0, 2.0);
        let chosen = panel::lines(ui, rect, &mut self.list, self.entries.len(), |_, row| {
            let (path, is_map) = &self.entries[row];
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            match (row, is_map) {
                (0, _) => ("../".into(), theme::TEXT_SOFT),
                (_, false) => (format!("{name}/"), theme::TEXT_SOFT),
                (_, true) => (name.into(), theme::TEAL),
            }
        });
        Some(self.entries[chosen?].0.clone())
    }

    /// Returns whether the import was cancelled.
    fn rows(&mut self, ui: &mut Ui, mut rect: Rect) -> bool {
        let cancel = rect.cut_bottom(ROW);
        let mut form = Form::new(rect, false);
        form.note(ui, &ui.tr("editor.import.about"));
        for (key, option) in OPTIONS.into_iter().zip(&mut self.options) {
            if let Some(typed) = form.text(ui, key, option) {
                *option = typed;
            }
        }
        form.note(ui, &ui.tr("editor.import.examples"));
        ui.button(cancel, &ui.tr("ui.cancel"))
    }

    fn import(&self, map: &Location, setup: &Setup) -> Result<Import, Problem> {
        let [layer, white, black, stone, things] = &self.options;
        let mut options = Options {
            layer: Some(layer.trim().to_owned()).filter(|name| !name.is_empty()),
            ..Options::default()
        };
        for (typed, colour) in [white, black, stone].into_iter().zip(Colour::ALL) {
            for tiles in items(typed) {
                options
                    .colours
                    .push((tiles.parse().map_err(Problem::new)?, colour));
            }
        }
        for thing in items(things) {
            options
                .things
                .push(Options::read_thing(thing).map_err(Problem::new)?);
        }
        convert::import(map, &options, setup)
    }
}

impl MainView {
    /// Adds the floors after the present one, as one step, and opens the first.
    pub(super) fn add_imported(&mut self, ui: &mut Ui, import: Import) {
        let project = &mut self.workspace.project;
        let count = import.floors.len();
        let first = project.document().selected() + 1;
        for floor in import.floors {
            let name = Phrase::new("editor.step.import").counting(1);
            let added = project.extend_gesture(|project| {
                Ok(Edit {
                    name,
                    ..generate::add(project, floor)?
                })
            });
            crate::tab::report(ui, added);
        }
        project.end_gesture();
        project.look(|at| *at = first);
        self.show(0);
        ui.toast(ui.strings.count("editor.import.done", count));
        let mut sentences = import.left_out;
        sentences.iter().for_each(|it| log::info!("left out: {it}"));
        if sentences.len() > MOST_LEFT_OUT {
            let more = sentences.split_off(MOST_LEFT_OUT - 1).len();
            sentences.push(ui.fill("editor.import.more", &[("count", &more)]));
        }
        self.dialog = (!sentences.is_empty()).then(|| Dialog::LeftOut(sentences.join("\n")));
    }
}

fn items(typed: &str) -> impl Iterator<Item = &str> {
    typed
        .split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use engine::Cell;
    use rules::{Colour, Floor};
    use ui::input::Event;

    use crate::main_view::driver::{ROOM, TestDriver};

    const MAP: &str = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
<layer name="ground" width="3" height="1"><data encoding="csv">0,1,2</data></layer>
<objectgroup><object type="Tree" x="0" y="0"/></objectgroup></map>"#;

    #[test]
    fn a_map_with_no_start_opens_as_a_draft_with_the_chosen_mapping() {
        let mut author = TestDriver::editing(ROOM);
        fs::write(author.beside("cave.tmx"), MAP).unwrap();
        fs::create_dir_all(author.beside("home")).unwrap();
        let at = |x, y| [Event::Pointer(ui::paint::vec2(x, y))];
        // The field of stone tiles, and then the map, which is listed below `../` and `home/`.
        author
            .does("Ctrl+I")
            .sends(&at(955.0, 381.0))
            .does("mouse:Left");
        author.sends(&[Event::Typed('2')]);
        author
            .does("Enter")
            .sends(&at(400.0, 282.0))
            .does("mouse:Left Enter Ctrl+S");
        let floor = Floor::parse(&fs::read_to_string(author.beside("cave.floor")).unwrap());
        let grid = floor.unwrap().grid;
        assert_eq!([0, 1, 2].map(|x| grid.get(Cell::new(x, 0))), Colour::ALL);
    }
}
