//! The Scripts tab: the game's Luau files with what is wrong with them, and new ones from templates.
//!
//! They are written in the system's own editor. The project watches them, and reads each again when
//! it is saved.

mod templates;

use std::path::PathBuf;

use engine::Problem;
use shell::Context;
use store::Location;
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_SMALL, SPACE};
use ui::{List, Ui};

use crate::EditorAction;
use crate::history::Timeline;
use crate::panel::{self, Form, Layout, SidePanel};
use crate::project::{Consent, SaveFailure, generate};
use crate::tab::{Tab, Workspace};
use templates::Template;

const BAR_HEIGHT: f32 = 48.0;
const ROW_HEIGHT: f32 = 50.0;
const DEFINITIONS: &str = "shoalshift.d.luau";

#[derive(Default)]
pub struct ScriptsTab {
    side: SidePanel,
    list: List,
    template: Template,
    name: String,
    /// `None` until they have been listed for this visit.
    scripts: Option<Vec<Script>>,
}

struct Script {
    /// From the game's folder.
    path: String,
    /// What it is for, in the player's words.
    role: String,
    problem: Option<String>,
}

impl Tab for ScriptsTab {
    fn name(&self) -> &'static str {
        "editor.tab.scripts"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context, workspace: &mut Workspace, area: Rect) {
        let layout = Layout::new(ui, area, BAR_HEIGHT);
        self.side.leave_if_asked(ui, layout.main);
        if !self.side.has_keys && workspace.wants(ui, EditorAction::INSPECT) {
            self.side.enter(ui);
        }
        let scripts = self.scripts.get_or_insert_with(|| {
            workspace.project.document_mut().read_scripts();
            workspace.renew_palette(cx);
            list(ui, workspace)
        });
        let main = ui.panel(layout.main);
        if scripts.is_empty() {
            let style = Style::new(SIZE_BODY).colour(theme::TEXT_SOFT);
            ui.paint
                .paragraph(&ui.tr("editor.scripts.none"), main, style);
        }
        let draw = |ui: &mut Ui, row, index: usize| scripts[index].draw(ui, row);
        // The S of Ctrl+S would step down the list.
        ui.set_navigable(!self.side.has_keys && !workspace.wants(ui, EditorAction::SAVE));
        let chosen = ui.list(main, &mut self.list, (scripts.len(), ROW_HEIGHT), draw);
        let mut request = chosen.map(|index| Request::Open(scripts[index].path.clone()));
        let mut side = std::mem::take(&mut self.side);
        side.form(ui, layout.side, |ui, form| {
            request = self.rows(ui, form, workspace).or(request.take());
        });
        self.side = side;
        if let Some(request) = request {
            let done = request.carry_out(ui, cx, workspace);
            done.unwrap_or_else(|problem| ui.warn(problem));
            self.scripts = None;
        }
        let folder = workspace.project.document().game().location().folder();
        layout.status(ui, &folder.to_string(), "");
        let prompts = [
            (EditorAction::PLACE, "editor.scripts.open"),
            (EditorAction::INSPECT, "editor.scripts.new"),
            (EditorAction::SAVE, "actions.editor.save"),
        ];
        panel::prompts(ui, layout.bar, &prompts);
    }

    fn timeline<'a>(&'a mut self, workspace: &'a mut Workspace) -> Option<&'a mut dyn Timeline> {
        Some(&mut workspace.project)
    }

    fn interrupt(&mut self, _: &mut Workspace) {
        self.scripts = None;
    }
}

impl ScriptsTab {
    fn rows(&mut self, ui: &mut Ui, form: &mut Form, workspace: &mut Workspace) -> Option<Request> {
        let mut request = None;
        form.title(ui, &ui.tr("editor.scripts.new"), "");
        let said =
            |ui: &Ui, it: Template, part| ui.tr(&format!("editor.scripts.{}.{part}", it.word()));
        let names = Template::ALL.map(|it| said(ui, it, "name"));
        let chosen = form.choice(
            ui,
            "editor.scripts.template",
            &names,
            self.template as usize,
        );
        self.template = chosen.map_or(self.template, |at| Template::ALL[at]);
        let name = match self.name.trim() {
            "" => self.template.word(),
            typed => typed,
        };
        let name = name.to_owned();
        if let Some(typed) = form.text(ui, "editor.scripts.name", &name) {
            self.name = typed;
        }
        if form.buttons(ui, ["editor.scripts.make"])[0] {
            request = Some(Request::Make(self.template, name));
            self.name.clear();
        }
        form.note(ui, &said(ui, self.template, "about"));
        form.heading(ui, &ui.tr("editor.tab.game"));
        let has_pointer = workspace.project.document().game().has_pointer;
        if let Some(on) = form.toggle(ui, "editor.scripts.pointer", has_pointer) {
            workspace.edit_game(ui, |project| generate::give_pointer(project, on));
            self.scripts = None;
        }
        let [writes] = form.buttons(ui, ["editor.scripts.definitions"]);
        request.or(writes.then_some(Request::Definitions))
    }
}

/// What the author has asked of the game's files.
enum Request {
    Open(String),
    Make(Template, String),
    Definitions,
}

impl Request {
    fn carry_out(
        self,
        ui: &mut Ui,
        cx: &Context,
        workspace: &mut Workspace,
    ) -> Result<(), Problem> {
        make_writable(ui, cx, workspace)?;
        match self {
            Self::Open(path) => open(ui, beside_game(workspace, &path)?),
            Self::Make(template, name) => {
                let was_saved = !workspace.project.has_unsaved_work();
                let file = template.make(ui, workspace, &name)?;
                // The author is off to a text editor, perhaps to the game's own file as well.
                if was_saved {
                    let _or_it_stays_unsaved = workspace.project.save(&cx.home, Consent::Nothing);
                }
                open(ui, file);
            }
            Self::Definitions => {
                let file = beside_game(workspace, DEFINITIONS)?;
                store::write_file(&file, script::DEFINITIONS.as_bytes())?;
                ui.toast(ui.fill("editor.share.written", &[("text", &DEFINITIONS)]));
            }
        }
        Ok(())
    }
}

/// Those that the game and this floor run, and any others in the game's folder.
fn list(ui: &Ui, workspace: &mut Workspace) -> Vec<Script> {
    let floor = workspace.floor();
    let mut problems = floor.reviewer.script_problems.clone();
    let loaded = rules::Level::load(&floor.snapshot(), floor.draft().setup());
    problems.extend(loaded.err().unwrap_or_default());
    let project = workspace.project.document();
    let game = project.game();
    let folder = game.location().folder();
    let name = |template: Template| ui.tr(&format!("editor.scripts.{}.name", template.word()));
    let of_game = game
        .script
        .iter()
        .map(|path| (folder.join(path), name(Template::GameLogic)));
    let of_floor = workspace.draft().rest.script.iter();
    let floor = project.floor().location();
    let of_floor = of_floor.map(|path| (floor.sibling(path), name(Template::FloorLogic)));
    let types = game
        .types
        .iter()
        .map(|(id, path)| (folder.join(path), id.clone()));
    let named = of_game.chain(of_floor).chain(types);
    let named = named.filter_map(|(file, role)| Some((file.ok()?, role)));
    let is_own = |file: &&Location| file.relative_to(&folder).is_some();
    let used = workspace.draft().script_files().iter().filter(is_own);
    let used = used.map(|file| (file.clone(), name(Template::Module)));
    let spare = folder
        .list()
        .into_iter()
        .filter(|it| it.name() != DEFINITIONS);
    let spare = spare.map(|file| (file, ui.tr("editor.scripts.unused")));
    let mut seen = rustc_hash::FxHashSet::default();
    let all = named.chain(used).chain(spare);
    // Only Luau is handed to the system, which might run a file of any other sort.
    let all = all.filter(|(file, _)| file.has_extension("luau") && seen.insert(file.identity()));
    let script = |(file, role): (Location, engine::Text)| Script {
        path: file
            .relative_to(&folder)
            .unwrap_or_else(|| file.to_string()),
        role: role.into(),
        problem: (problems.iter())
            .find(|it| it.file == Some(file.to_string()))
            .map(|it| Problem::new(&it.cause).on_line(it.line).to_string()),
    };
    all.map(script).collect()
}

/// A built-in or packed game is first copied into home, as saving an edit of it would do.
fn make_writable(ui: &mut Ui, cx: &Context, workspace: &mut Workspace) -> Result<(), Problem> {
    let project = &mut workspace.project;
    if project.document().game().location().disk_path().is_none() {
        project.set_saved(None);
        if let Err(SaveFailure::Failed(problem)) = project.save(&cx.home, Consent::Nothing) {
            return Err(problem);
        }
        let name = project.document().game().location().name();
        ui.toast(ui.fill("editor.told.saved_copy", &[("text", &name)]));
    }
    Ok(())
}

/// `path` is from the game's folder.
fn beside_game(workspace: &Workspace, path: &str) -> Result<PathBuf, Problem> {
    let file = workspace
        .project
        .document()
        .game()
        .location()
        .sibling(path)?;
    let refusal = || Problem::new("it cannot be written to").in_file(&file);
    file.disk_path().ok_or_else(refusal)
}

fn open(ui: &mut Ui, path: PathBuf) {
    log::info!("script: opening {}", path.display());
    let name = path.file_name().unwrap_or_default().display();
    ui.toast(ui.fill("editor.scripts.opening", &[("text", &name)]));
    ui.requests.open = Some(path);
}

impl Script {
    fn draw(&self, ui: &mut Ui, row: Rect) {
        let mut row = row.inset_by(0.0, SPACE / 2.0);
        let top = row.cut_top(row.h / 2.0);
        let small = Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT).middle();
        ui.label(&self.path, top, Style::new(SIZE_BODY).bold().middle());
        match &self.problem {
            Some(problem) => ui.label(problem, row, small.colour(theme::CORAL)),
            None => ui.label(&self.role, row, small),
        };
    }
}
