//! The state machines of a project: the diver's, and every other `.machine` beside the game.
//!
//! The diver's starts as the built-in one, and gets a file only once it has been edited and saved.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::Problem;
use engine::machine::Machine;
use rules::DiverMachine;
use store::{Game, Location, OpenFile};

use super::{Project, open_floors};
use crate::history::{History, Timeline, Version};
use crate::machine_draft::MachineDraft;

pub struct OpenMachine {
    pub history: History<MachineDraft>,
    pub(super) file: OpenFile,
    /// The version that is in home's drafts, if one is.
    pub(super) autosaved: Option<Version>,
}

pub struct Machines {
    /// By the names of their files. The diver's is always here, and so is the one shown.
    open: BTreeMap<String, OpenMachine>,
    /// The files that have not been read yet, or could not be.
    closed: Vec<String>,
    shown: String,
    /// For each that is open, the version that the floors' setups have, and whether it was unsaved.
    running: Vec<(Version, bool)>,
}

impl OpenMachine {
    fn new(file: OpenFile, machine: Machine) -> Self {
        let chart = MachineDraft::new(machine, file.location().name() == DiverMachine::FILE);
        Self {
            history: History::new(chart),
            file,
            autosaved: None,
        }
    }

    fn open(location: Location) -> Result<Self, Problem> {
        let (file, machine) = OpenFile::open(location)?;
        let open = Self::new(file, machine);
        if open.history.document().is_diver {
            DiverMachine::new(open.machine().clone())
                .map_err(|problem| problem.in_file(open.file.location()))?;
        }
        Ok(open)
    }

    pub(super) fn machine(&self) -> &Machine {
        &self.history.document().machine
    }
}

impl Machines {
    /// A diver's file that cannot be read is left alone: saving over it asks first.
    pub(super) fn beside(game: &Game) -> Result<Self, Problem> {
        let location = game.location().sibling(DiverMachine::FILE)?;
        let built_in = |_| {
            OpenMachine::new(
                OpenFile::unsaved(location.clone()),
                DiverMachine::built_in().clone(),
            )
        };
        let diver = OpenMachine::open(location.clone()).unwrap_or_else(built_in);
        let mut machines = Self {
            open: BTreeMap::from([(DiverMachine::FILE.into(), diver)]),
            closed: Vec::new(),
            shown: DiverMachine::FILE.into(),
            running: Vec::new(),
        };
        machines.refresh(game);
        Ok(machines)
    }

    /// Takes up new files, and what other programs have written to those with no unsaved edits.
    pub(super) fn refresh(&mut self, game: &Game) {
        let files = game
            .location()
            .folder()
            .list()
            .into_iter()
            .filter(|file| file.has_extension("machine"));
        self.closed = files
            .map(|file| file.name().into())
            .filter(|name| !self.open.contains_key(name))
            .collect();
        let stale = self
            .all()
            .filter(|open| !open.history.is_unsaved() && open.file.changed_on_disk());
        for location in stale
            .map(|open| open.file.location().clone())
            .collect::<Vec<_>>()
        {
            // The next play-test says what is wrong with a file that cannot be read.
            self.reload(location).ok();
        }
    }

    /// Starts again from the file.
    pub(super) fn reload(&mut self, location: Location) -> Result<(), Problem> {
        self.put(OpenMachine::open(location)?);
        Ok(())
    }

    /// Takes up a machine that is not on disk as it is here.
    pub(super) fn put_unsaved(&mut self, file: OpenFile, machine: Machine) {
        let mut open = OpenMachine::new(file, machine);
        open.history.set_saved(None);
        self.shown = open.file.location().name().into();
        self.put(open);
    }

    fn put(&mut self, open: OpenMachine) {
        let name = open.file.location().name().into_owned();
        self.closed.retain(|closed| *closed != name);
        self.open.insert(name, open);
        self.running.clear();
    }

    pub(super) fn move_to(&mut self, folder: &Location) -> Result<(), Problem> {
        for (name, open) in &mut self.open {
            open.file.move_to(folder.join(name)?);
        }
        self.running.clear();
        Ok(())
    }

    pub(super) fn all(&mut self) -> impl Iterator<Item = &mut OpenMachine> {
        self.open.values_mut()
    }

    pub fn is_unsaved(&self) -> bool {
        self.open.values().any(|open| open.history.is_unsaved())
    }

    /// The names of the files: the diver's, then the others in order.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let mut files: Vec<_> = self
            .open
            .keys()
            .chain(&self.closed)
            .map(String::as_str)
            .collect();
        files.sort_by_key(|file| (*file != DiverMachine::FILE, *file));
        files.into_iter()
    }

    /// A file's name, with a dot while it has unsaved edits.
    pub fn title(&self, file: &str) -> String {
        let is_unsaved = self
            .open
            .get(file)
            .is_some_and(|open| open.history.is_unsaved());
        format!(
            "{}{}",
            file.trim_end_matches(".machine"),
            if is_unsaved { " •" } else { "" }
        )
    }

    /// The name of the file that the Machine tab shows.
    pub fn shown(&self) -> &str {
        &self.shown
    }

    pub fn history(&self) -> &History<MachineDraft> {
        &self.open[&self.shown].history
    }

    pub fn history_mut(&mut self) -> &mut History<MachineDraft> {
        let shown = self.open.get_mut(&self.shown);
        &mut shown.expect("the machine that is shown is open").history
    }
}

impl Project {
    pub fn machines(&self) -> &Machines {
        &self.machines
    }

    pub fn machines_mut(&mut self) -> &mut Machines {
        &mut self.machines
    }

    /// Gives every floor the machines as they are now, saved or not, for play and for verdicts.
    pub fn follow_machines(&mut self) {
        let machines = &mut self.machines;
        let stamp = |open: &OpenMachine| (open.history.version(), open.history.is_unsaved());
        if machines
            .open
            .values()
            .map(stamp)
            .eq(machines.running.iter().copied())
        {
            return;
        }
        machines.running = machines.open.values().map(stamp).collect();
        // What is saved is left to be read from its file, as in any other run.
        let unsaved = machines
            .open
            .values()
            .filter(|open| open.history.is_unsaved());
        let (divers, others): (Vec<_>, Vec<_>) =
            unsaved.partition(|open| open.history.document().is_diver);
        let diver = divers
            .first()
            .and_then(|open| DiverMachine::new(open.machine().clone()).ok());
        self.setup.machine = diver.map(Arc::new);
        let drafts = others
            .iter()
            .map(|open| (open.file.location().identity(), open.machine().clone()));
        self.setup.draft_machines = Arc::new(drafts.collect());
        for (_, floor) in open_floors(&mut self.others, &mut self.current) {
            floor.take_setup(&self.setup, &self.game);
        }
    }

    /// Shows one of [`Machines::files`], unless it cannot be read.
    pub fn turn_to_machine(&mut self, file: &str) -> Result<(), Problem> {
        if !self.machines.open.contains_key(file) {
            self.machines.reload(self.game.location().sibling(file)?)?;
        }
        self.machines.shown = file.into();
        Ok(())
    }

    /// Makes and shows a machine of one state, whose file the next save will write.
    pub fn add_machine(&mut self, name: &str, state: &str) -> Result<(), Problem> {
        let file = |stem: &str| format!("{stem}.machine");
        let is_taken = |stem: &str| self.machines.files().any(|used| used == file(stem));
        let stem = crate::naming::unused_name(&Game::file_stem(name), is_taken);
        let file = OpenFile::unsaved(self.game.location().sibling(&file(&stem))?);
        self.machines.put_unsaved(file, Machine::new(name, state));
        Ok(())
    }
}
