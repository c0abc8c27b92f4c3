//! What a screen is, and how it moves the stack that screens stand on. Only the top one runs.

use std::path::PathBuf;

use rules::Level;
use ui::Ui;

use crate::{Activity, Context};

pub trait Screen {
    /// The word that `--verbose` logs as `screen: NAME`.
    fn name(&self) -> &'static str;

    /// Takes this frame's input and draws the whole window.
    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition;

    /// The level that it shows, if it shows one.
    fn level(&self) -> Option<&Level> {
        None
    }

    fn activity(&self) -> Activity {
        Activity::Waiting
    }

    /// Something other than the screen itself is about to close it, by `transition`. One that has
    /// unsaved work answers [`Transition::Stay`], asks the player, and then makes it by itself.
    fn leave(&mut self, transition: Transition) -> Transition {
        transition
    }

    /// Called once, as the screen leaves the stack.
    fn close(&mut self, _cx: &mut Context) {}

    /// After a panic: keeps whatever work is unsaved, and says where.
    fn rescue(&mut self, _cx: &Context) -> Option<PathBuf> {
        None
    }
}

pub(crate) type MakeScreen = Box<dyn FnOnce(&Context) -> Box<dyn Screen>>;

#[derive(Default)]
pub enum Transition {
    #[default]
    Stay,
    Push(Box<dyn Screen>),
    /// The new screen is made once the old one has closed.
    Replace(MakeScreen),
    Pop,
    /// Pops, and has the screen beneath leave by this.
    PopThen(Box<Transition>),
    ToTitle,
    Quit,
}

impl Transition {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::replace_with(|_| screen)
    }

    pub fn replace_with<S: Screen + 'static>(make: impl FnOnce(&Context) -> S + 'static) -> Self {
        Self::Replace(Box::new(|cx| Box::new(make(cx))))
    }

    pub fn pop_if(leaves: bool) -> Self {
        if leaves { Self::Pop } else { Self::Stay }
    }
}
