//! The Game tab's generators, and the commands that only they need.
//!
//! No edit here deletes a file: a floor that is removed is only no longer listed.

use engine::Text;
use rules::Floor;
use store::{Game, OpenFile, Reality};

use super::{OpenFloor, Project};
use crate::Phrase;
use crate::history::{Command, Edit, Generated, Swap, Timeline, Version};

/// Opens a floor that is not on disk yet. It stays open while it is undone, edits and all.
struct OpenNewFloor {
    path: String,
    floor: Option<Floor>,
}

impl Command<Project> for OpenNewFloor {
    fn apply(&mut self, project: &mut Project) -> Result<(), Phrase> {
        if let Some(floor) = self.floor.take() {
            let location = project.game.location().sibling(&self.path)?;
            let floor = OpenFloor::unsaved(OpenFile::unsaved(location), floor, &project.setup);
            project.others.insert(self.path.clone(), Ok(floor));
        }
        Ok(())
    }

    fn undo(&mut self, _: &mut Project) {}

    fn finalize(&mut self, project: &mut Project) {
        project.others.remove(&self.path);
    }
}

/// A name is in the floor's own file, so this is a step of the floor's history as well.
struct Rename {
    path: String,
    name: String,
    /// The floor's version after this command last changed it.
    left_at: Option<Version>,
}

impl Rename {
    fn swap(&mut self, floor: &mut OpenFloor) -> Result<(), Phrase> {
        let name = std::mem::replace(&mut self.name, floor.draft().rest.name.clone());
        floor
            .history
            .perform(|draft| crate::generate::rename(draft, name))
    }
}

impl Command<Project> for Rename {
    fn apply(&mut self, project: &mut Project) -> Result<(), Phrase> {
        let floor = project.fetch(&self.path)?;
        let before = floor.history.version();
        self.swap(floor)?;
        self.left_at = Some(floor.history.version()).filter(|after| *after != before);
        Ok(())
    }

    fn undo(&mut self, project: &mut Project) {
        let Ok(floor) = project.fetch(&self.path) else {
            return;
        };
        if self.left_at == Some(floor.history.version()) {
            self.name = floor.draft().rest.name.clone();
            floor.history.undo();
        } else {
            self.swap(floor).ok();
        }
    }
}

/// The floors of the Reality numbered `group` from 1, or for 0 those that are in none.
fn group_mut(game: &mut Game, group: usize) -> &mut Vec<String> {
    match group
        .checked_sub(1)
        .and_then(|at| game.realities.get_mut(at))
    {
        Some(reality) => &mut reality.floors,
        None => &mut game.floors,
    }
}

/// A floor's group, numbered as for [`regroup`], and its place in that group.
pub fn place_of(game: &Game, index: usize) -> (usize, usize) {
    let found = game
        .groups()
        .enumerate()
        .find(|(_, (_, floors))| floors.contains(&index));
    found.map_or((0, index), |(at, (_, floors))| {
        (at + 1, index - floors.start)
    })
}

fn take_out(game: &mut Game, index: usize) -> String {
    let (group, place) = place_of(game, index);
    group_mut(game, group).remove(place)
}

/// Makes any change to the order. The start level stays on its floor, and the cursor goes to
/// `follow`, or failing that stays where it is.
fn rearranged(
    edit: Edit<Project>,
    project: &Project,
    follow: &str,
    change: impl FnOnce(&mut Game),
) -> Edit<Project> {
    let old = &project.game;
    let mut new = project.game.clone();
    change(&mut new);
    let paths: std::collections::HashSet<_> = new.paths().cloned().collect();
    new.numbered.retain(|path| paths.contains(path));
    new.side.retain(|path| paths.contains(path));
    new.secrets.retain(|(path, _)| paths.contains(path));
    if new == *old {
        return edit;
    }
    let find = |path: &str| new.paths().position(|each| each == path);
    let start = old
        .paths()
        .nth(old.start_level)
        .filter(|_| old.start_level > 0);
    let start = start.and_then(|path| find(path)).unwrap_or(0);
    let value = find(follow).unwrap_or(project.selected.min(new.len() - 1));
    edit.changing(
        |project| &mut project.game.floors,
        &old.floors,
        |all| *all = new.floors,
    )
    .changing(
        |project| &mut project.game.realities,
        &old.realities,
        |all| *all = new.realities,
    )
    .setting(
        |project| &mut project.game.numbered,
        &old.numbered,
        new.numbered,
    )
    .setting(|project| &mut project.game.side, &old.side, new.side)
    .setting(
        |project| &mut project.game.secrets,
        &old.secrets,
        new.secrets,
    )
    .setting(
        |project| &mut project.game.start_level,
        &old.start_level,
        start,
    )
    .then(Swap {
        part: |project: &mut Project| &mut project.selected,
        value,
    })
}

fn path_at(project: &Project, index: usize) -> Result<&String, Phrase> {
    let path = project.game.paths().nth(index);
    path.ok_or_else(|| Phrase::new("editor.refused.gone"))
}

/// Adds `floor` after the selected one.
pub fn add(project: &Project, mut floor: Floor) -> Generated<Project> {
    // Progress is kept under the id, which no two floors may share.
    floor.id = None;
    let mut taken = project.game.clone();
    taken
        .floors
        .extend(project.others.keys().chain([&project.current.0]).cloned());
    let path = taken.unused_floor_path(&floor.name);
    let edit = Edit::new(Phrase::new("editor.step.add_floor").with("text", &floor.name));
    let edit = edit.then(OpenNewFloor {
        path: path.clone(),
        floor: Some(floor),
    });
    let (group, place) = place_of(&project.game, project.selected);
    Ok(rearranged(edit, project, &path, |game| {
        group_mut(game, group).insert(place + 1, path.clone())
    }))
}

pub fn remove(project: &Project, index: usize) -> Generated<Project> {
    let path = path_at(project, index)?;
    if project.game.len() == 1 {
        return Err(Phrase::new("editor.refused.last_floor"));
    }
    let edit = Edit::new(Phrase::new("editor.step.remove_floor").with("text", path));
    Ok(rearranged(edit, project, path, |game| {
        drop(take_out(game, index))
    }))
}

/// Moves a floor to a `place` in the Reality numbered `group` from 1, or for 0 in none.
pub fn regroup(project: &Project, index: usize, group: usize, place: usize) -> Generated<Project> {
    let path = path_at(project, index)?;
    let edit = Edit::new(Phrase::new("editor.step.move_floor").with("text", path));
    Ok(rearranged(edit, project, path, |game| {
        let path = take_out(game, index);
        let floors = group_mut(game, group);
        floors.insert(place.min(floors.len()), path);
    }))
}

/// Moves a floor one place later, or earlier. From the end of a group it passes into the next.
pub fn shift(project: &Project, index: usize, later: bool) -> Generated<Project> {
    let game = &project.game;
    let (group, place) = place_of(game, index);
    let is_last = index + 1 == game.len() || place_of(game, index + 1).0 != group;
    match later {
        true if !is_last => regroup(project, index, group, place + 1),
        true if group < game.realities.len() => regroup(project, index, group + 1, 0),
        false if place > 0 => regroup(project, index, group, place - 1),
        false if group > 0 => regroup(project, index, group - 1, usize::MAX),
        _ => Ok(Edit::nothing()),
    }
}

pub fn rename_floor(project: &Project, index: usize, name: String) -> Generated<Project> {
    let path = path_at(project, index)?.clone();
    if project
        .peek(&path)
        .is_some_and(|floor| floor.draft().rest.name == name)
    {
        return Ok(Edit::nothing());
    }
    let edit = Edit::new(Phrase::new("editor.step.rename").with("text", &name));
    Ok(edit.then(Rename {
        path,
        name,
        left_at: None,
    }))
}

pub fn rename_game(project: &Project, name: String) -> Generated<Project> {
    let edit = Edit::<Project>::new(Phrase::new("editor.step.rename").with("text", &name));
    Ok(edit.setting(|project| &mut project.game.name, &project.game.name, name))
}

/// Its author, its description and the path of its cover.
pub fn describe_game(project: &Project, details: [String; 3]) -> Generated<Project> {
    let [author, description, cover] = details;
    let cover = Some(cover.trim().to_owned()).filter(|path| !path.is_empty());
    let game = &project.game;
    Ok(Edit::<Project>::new(Phrase::new("editor.step.describe"))
        .setting(|it| &mut it.game.author, &game.author, author)
        .setting(
            |it| &mut it.game.description,
            &game.description,
            description,
        )
        .setting(|it| &mut it.game.cover, &game.cover, cover))
}

pub fn add_type(project: &Project, id: Text, path: String) -> Generated<Project> {
    let edit = Edit::<Project>::new(Phrase::new("editor.step.script").with("text", &path));
    let types = [&project.game.types[..], &[(id, path)]].concat();
    Ok(edit.setting(|it| &mut it.game.types, &project.game.types, types))
}

pub fn set_logic(project: &Project, path: String) -> Generated<Project> {
    let edit = Edit::<Project>::new(Phrase::new("editor.step.script").with("text", &path));
    Ok(edit.setting(|it| &mut it.game.script, &project.game.script, Some(path)))
}

pub fn give_pointer(project: &Project, is_given: bool) -> Generated<Project> {
    let edit = Edit::<Project>::new(Phrase::new("editor.scripts.pointer"));
    Ok(edit.setting(
        |it| &mut it.game.has_pointer,
        &project.game.has_pointer,
        is_given,
    ))
}

pub fn start_at(project: &Project, index: usize) -> Generated<Project> {
    path_at(project, index)?;
    let edit =
        Edit::<Project>::new(Phrase::new("editor.step.start_level").with("number", index + 1));
    Ok(edit.setting(
        |project| &mut project.game.start_level,
        &project.game.start_level,
        index,
    ))
}

/// Takes a floor off the main path, or puts it back.
pub fn set_aside(project: &Project, index: usize, is_aside: bool) -> Generated<Project> {
    let path = path_at(project, index)?;
    let edit = Edit::new(Phrase::new("editor.step.side"));
    Ok(rearranged(edit, project, path, |game| {
        game.side.retain(|each| *each != *path);
        game.secrets.retain(|(each, _)| *each != *path);
        game.side.extend(is_aside.then(|| path.to_string()));
    }))
}

/// Begins a Reality at a floor, which takes with it the rest of its group.
pub fn split_reality(project: &Project, index: usize, name: String) -> Generated<Project> {
    let path = path_at(project, index)?;
    let edit = Edit::new(Phrase::new("editor.step.add_reality").with("text", &name));
    let (group, place) = place_of(&project.game, index);
    Ok(rearranged(edit, project, path, |game| {
        let floors = group_mut(game, group).split_off(place);
        game.realities.insert(
            group,
            Reality {
                arrival: None,
                name,
                floors,
                dimension: None,
            },
        );
    }))
}

/// Ends a Reality. Its floors keep their order, and join the group before.
pub fn dissolve_reality(project: &Project, at: usize) -> Generated<Project> {
    let reality = project.game.realities.get(at);
    let name = &reality
        .ok_or_else(|| Phrase::new("editor.refused.gone"))?
        .name;
    let edit = Edit::new(Phrase::new("editor.step.remove_reality").with("text", name));
    Ok(rearranged(edit, project, "", |game| {
        let floors = game.realities.remove(at).floors;
        group_mut(game, at).extend(floors);
    }))
}

pub fn describe_reality(
    project: &Project,
    at: usize,
    name: String,
    dimension: Option<Text>,
) -> Generated<Project> {
    let edit = Edit::new(Phrase::new("editor.step.change_reality").with("text", &name));
    Ok(rearranged(edit, project, "", |game| {
        if let Some(reality) = game.realities.get_mut(at) {
            reality.name = name;
            reality.dimension = dimension;
        }
    }))
}
