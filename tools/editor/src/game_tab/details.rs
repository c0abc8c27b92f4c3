//! The Game tab's side panel: the selected floor, its Reality, and the game.

use engine::Text;
use rules::ids;
use ui::Ui;

use crate::EditorAction;
use crate::panel::Form;
use crate::project::generate::{self, place_of};
use crate::tab::Workspace;

pub fn rows(ui: &mut Ui, form: &mut Form, workspace: &mut Workspace) {
    let game = workspace.project.document().game().clone();
    let index = workspace.project.document().selected();
    form.title(
        ui,
        &game.name,
        &ui.strings.count("editor.game.floors", game.len()),
    );
    let path = game.paths().nth(index).map_or("", String::as_str);
    let floor_name = workspace
        .project
        .document()
        .peek(path)
        .map(|floor| floor.draft().rest.name.clone());
    if let Some(name) = form.text(
        ui,
        "editor.game.floor_name",
        &floor_name.unwrap_or_default(),
    ) {
        workspace.edit_game(ui, |project| generate::rename_floor(project, index, name));
    }
    if let Some(on) = form.toggle(ui, "editor.game.start_level", index == game.start_level) {
        workspace.edit_game(ui, |project| {
            generate::start_at(project, if on { index } else { 0 })
        });
    }
    let is_aside = game.branch_of(index) != rules::Branch::Main;
    if let Some(on) = form.toggle(ui, "editor.game.side", is_aside) {
        workspace.edit_game(ui, |project| generate::set_aside(project, index, on));
    }
    let [duplicates, removes] =
        form.buttons(ui, ["actions.editor.duplicate", "editor.panel.remove"]);
    if duplicates {
        workspace.ask(EditorAction::DUPLICATE);
    } else if removes {
        workspace.edit_game(ui, |project| generate::remove(project, index));
    }
    let names = game
        .realities
        .iter()
        .map(|reality| Text::from(&reality.name));
    let groups: Vec<_> = [ui.tr("editor.panel.none")]
        .into_iter()
        .chain(names)
        .collect();
    let (group, _) = place_of(&game, index);
    if let Some(to) = form.choice(ui, "editor.game.reality", &groups, group) {
        let place = if to > group { 0 } else { usize::MAX };
        workspace.edit_game(ui, |project| generate::regroup(project, index, to, place));
    }
    if let Some(at) = group.checked_sub(1) {
        reality_rows(ui, form, workspace, at, &game.realities[at]);
    }
    if let Some(name) = form.text(ui, "editor.game.game_name", &game.name) {
        workspace.edit_game(ui, |project| generate::rename_game(project, name));
    }
}

fn reality_rows(
    ui: &mut Ui,
    form: &mut Form,
    workspace: &mut Workspace,
    at: usize,
    reality: &store::Reality,
) {
    let name = form.text(ui, "editor.game.reality_name", &reality.name);
    let known = workspace
        .draft()
        .setup()
        .content
        .all(ids::REALITY)
        .map(|item| Some(item.id().clone()));
    let mut dimensions: Vec<_> = [None].into_iter().chain(known).collect();
    if !dimensions.contains(&reality.dimension) {
        dimensions.push(reality.dimension.clone());
    }
    let mut dimension = reality.dimension.clone();
    if form.content(ui, "editor.game.dimension", &dimensions, &mut dimension) || name.is_some() {
        let name = name.unwrap_or(reality.name.clone());
        workspace.edit_game(ui, |project| {
            generate::describe_reality(project, at, name, dimension)
        });
    }
    if form.buttons(ui, ["editor.game.dissolve"])[0] {
        workspace.edit_game(ui, |project| generate::dissolve_reality(project, at));
    }
}
