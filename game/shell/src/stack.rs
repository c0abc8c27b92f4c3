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

    /// The player wants to quit. A screen that says no must ask them, and then quit by itself.
    fn may_quit(&mut self) -> bool {
        true
    }

    /// Called once, as the screen leaves the stack.
    fn close(&mut self, _cx: &mut Context) {}

    /// After a panic: keeps whatever work is unsaved, and says where.
    fn rescue(&mut self, _cx: &Context) -> Option<PathBuf> {
        None
    }
}

#[derive(Default)]
pub enum Transition {
    #[default]
    Stay,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Pop,
    ToTitle,
    Quit,
}

impl Transition {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }

    pub fn pop_if(leaves: bool) -> Self {
        if leaves { Self::Pop } else { Self::Stay }
    }
}
