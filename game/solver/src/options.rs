//! What to solve for, and when to give up.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use engine::{Problem, Text};
use rules::{Floor, Setup, Thing};

use crate::Solution;

/// Something to do without, to prove that a floor needs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Without {
    Shift,
    /// Things of this type and its subtypes are deleted before loading.
    Things(Text),
}

/// Stops a search from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Hears of each win that is better than the last, on the thread that searches.
#[derive(Clone)]
pub struct OnWin(Arc<dyn Fn(&Solution) + Send + Sync>);

impl OnWin {
    pub fn new(listener: impl Fn(&Solution) + Send + Sync + 'static) -> Self {
        Self(Arc::new(listener))
    }
}

impl fmt::Debug for OnWin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("OnWin")
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    pub without: Vec<Without>,
    /// The diver must enter the cell of a thing of this type on the way.
    pub collect: Option<Text>,
    /// Whether moves that fail when mistimed by 3 ticks may be used, if nothing else will do.
    pub allow_tight: bool,
    /// Whether to go on after finding the solution, so that every reachable cell is known.
    pub exhaustive: bool,
    /// Whether to stop at the first win, which need not be the best.
    pub first: bool,
    /// A way that won before an edit. If it still does, it is the first win.
    pub try_first: Option<Solution>,
    /// With this, the search looks for any win before it looks for the best.
    pub on_win: Option<OnWin>,
    pub time: Option<Duration>,
    /// In bytes.
    pub memory: usize,
    /// A budget that, unlike time, is the same on every machine.
    pub states: usize,
    pub cancel: Cancel,
    /// Turn off only to measure what caching and folding are worth.
    pub shortcuts: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            without: Vec::new(),
            collect: None,
            allow_tight: true,
            exhaustive: false,
            first: false,
            try_first: None,
            on_win: None,
            time: None,
            memory: 1 << 30,
            states: usize::MAX,
            cancel: Cancel::default(),
            shortcuts: true,
        }
    }
}

impl Options {
    pub fn without(mut self, without: Without) -> Self {
        self.without.push(without);
        self
    }

    /// Takes off the time that has gone on something else, such as reading the floor.
    pub fn less_time(mut self, spent: Duration) -> Self {
        self.time = self.time.map(|time| time.saturating_sub(spent));
        self
    }

    pub(crate) fn announce(&self, way: &Solution) {
        if let Some(OnWin(listener)) = &self.on_win {
            listener(way);
        }
    }

    /// The floor less the things that it must do without, and their animations.
    pub(crate) fn apply_to<'a>(
        &self,
        floor: &'a Floor,
        setup: &Setup,
    ) -> Result<Cow<'a, Floor>, Problem> {
        let mut floor = Cow::Borrowed(floor);
        for without in &self.without {
            let Without::Things(id) = without else {
                continue;
            };
            let kinds = &setup.kinds;
            let floor = floor.to_mut();
            let unwanted = kinds.require(id)?;
            let is_unwanted = |id: &str| {
                kinds
                    .kind(id)
                    .is_some_and(|kind| kinds.is_a(kind, unwanted))
            };
            let things = &mut floor.things;
            let gone: Vec<_> = things.extract_if(.., |it| is_unwanted(&it.kind)).collect();
            gone.iter().for_each(|gone| forget(gone, floor));
        }
        Ok(floor)
    }
}

/// Takes out what named a thing that has been taken out: its animations, and any `to`.
pub(crate) fn forget(gone: &Thing, floor: &mut Floor) {
    let Some(name) = gone.name() else { return };
    floor.animations.retain(|animation| animation.thing != name);
    for thing in &mut floor.things {
        (thing.fields).retain(|(path, value)| path != "to" || value.as_text() != Some(name));
    }
}
