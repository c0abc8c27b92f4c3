//! One floor that is open: its file, its history, and what has been worked out from it.

use std::sync::Arc;

use engine::{Cell, CellRect, Problem};
use glam::Vec2;
use rules::{Floor, Setup};
use scene::board::{Board, Minimap};
use store::{Game, Location, OpenFile};

use crate::Draft;
use crate::history::{Document, History, Timeline, Version};
use crate::review::Reviewer;

/// A floor of more cells a side than this opens on its start, and a smaller one on its middle.
const MOST_SEEN_WHOLE: i32 = 32;

pub struct OpenFloor {
    pub history: History<Draft>,
    pub reviewer: Reviewer,
    /// Made when the floor is first shown.
    pub(crate) board: Option<Board>,
    pub(crate) map: Option<Minimap>,
    pub(super) file: OpenFile,
    /// The version that is in home's drafts, if one is.
    pub(super) autosaved: Option<Version>,
    snapshot: Option<(Version, Arc<Floor>)>,
    /// Where the diver went in the last run, and the floor's bounds at the time.
    trail: (Vec<Vec2>, CellRect),
}

impl OpenFloor {
    pub(super) fn open(location: Location, setup: &Setup) -> Result<Self, Problem> {
        let (file, floor) = OpenFile::open(location)?;
        Ok(Self::new(file, floor, setup))
    }

    /// A floor that is not on disk as it is here.
    pub(super) fn unsaved(file: OpenFile, floor: Floor, setup: &Setup) -> Self {
        let mut open = Self::new(file, floor, setup);
        open.history.set_saved(None);
        open
    }

    fn new(file: OpenFile, floor: Floor, setup: &Setup) -> Self {
        let mut history = History::new(Draft::new(floor, setup.clone()));
        let bounds = history.document().grid().bounds();
        let draft = history.document();
        let middle = Cell::new(bounds.width() / 2, bounds.height() / 2);
        let is_vast = bounds.width().max(bounds.height()) > MOST_SEEN_WHOLE;
        let mut things = draft.things().all().into_iter();
        let start =
            things.rfind(|placed| is_vast && draft.declared(&placed.thing).is(rules::Role::Start));
        let cursor = start.map_or(middle, |start| start.thing.at);
        history.look(|view| view.cursor = cursor);
        Self {
            history,
            reviewer: Reviewer::default(),
            board: None,
            map: None,
            file,
            autosaved: None,
            snapshot: None,
            trail: Default::default(),
        }
    }

    /// Whether another program has changed the file, while there is nothing here to lose.
    pub(super) fn is_stale(&self) -> bool {
        !self.history.is_unsaved() && self.file.changed_on_disk()
    }

    /// Starts again from the file, looking at the same place.
    pub(super) fn reload(&mut self) -> Result<(), Problem> {
        let viewpoint = self.draft().viewpoint();
        let mut fresh = Self::open(self.location().clone(), self.draft().setup())?;
        fresh.history.look(|view| *view = viewpoint);
        fresh.autosaved = self.autosaved;
        *self = fresh;
        Ok(())
    }

    /// Gives the floor the types and logic that its game's scripts have now.
    pub(super) fn read_scripts(&mut self, game: &Game) {
        let draft = self.history.document_mut();
        let problems = draft.read_scripts(game, self.file.location());
        // A script may have changed under the same version of the floor.
        if !draft.setup().logic.is_empty() || problems != self.reviewer.script_problems {
            self.reviewer = Reviewer::default();
            self.reviewer.script_problems = problems;
        }
    }

    pub fn draft(&self) -> &Draft {
        self.history.document()
    }

    /// Its name, or with none its file's.
    pub fn name(&self) -> String {
        match self.draft().rest.name.as_str() {
            "" => self.location().stem().into(),
            name => name.into(),
        }
    }

    pub fn set_trail(&mut self, trail: Vec<Vec2>) {
        self.trail = (trail, self.draft().grid().bounds());
    }

    /// The last run's, unless a resize has since moved the cells from under it.
    pub fn trail(&self) -> &[Vec2] {
        let (trail, bounds) = &self.trail;
        if *bounds == self.draft().grid().bounds() {
            trail
        } else {
            &[]
        }
    }

    pub fn location(&self) -> &Location {
        self.file.location()
    }

    /// The document as it is now, built once for each version.
    pub fn snapshot(&mut self) -> Arc<Floor> {
        let version = self.history.version();
        self.snapshot.take_if(|(of, _)| *of != version);
        let build = || (version, Arc::new(self.history.document().floor()));
        self.snapshot.get_or_insert_with(build).1.clone()
    }

    /// Runs on the mods and machines of `setup` from now on, which calls for a new verdict.
    pub(super) fn take_setup(&mut self, setup: &Setup, game: &Game) {
        self.history.document_mut().take_setup(setup);
        self.read_scripts(game);
        self.reviewer.forget();
    }

    /// What is being worked out about the floor as it is at this moment, once it has a verdict.
    pub fn study(&mut self) -> Option<&mut crate::review::Study> {
        self.reviewer.follow(self.history.version());
        self.reviewer.study.as_mut()
    }

    /// Keeps the verdict following the edits. Call it on each frame that shows the verdict.
    pub fn review(&mut self, palette: &crate::Palette, seconds: f32) {
        if self.reviewer.is_due(self.history.version(), seconds) {
            let floor = self.snapshot();
            let setup = self.draft().setup().clone();
            self.reviewer.start(floor, setup, palette.clone());
        }
    }
}
