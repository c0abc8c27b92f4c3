//! Undo and redo for any document. Every tab edits through a [`History`].
//!
//! The history owns its document and lends it out only to read, or to move the viewpoint, so
//! nothing can change behind its back. Whether there is unsaved work follows from its position.

mod command;
#[cfg(test)]
mod tests;

pub use command::{Command, Edit, Generated, Swap};

use crate::Phrase;

/// Something that is edited, together with where the author is looking at it.
pub trait Document: 'static {
    /// Cursor, rotation, zoom and the like. It is not saved, and changing it is no step.
    type Viewpoint: Clone + Send;

    fn viewpoint(&self) -> Self::Viewpoint;
    fn set_viewpoint(&mut self, viewpoint: Self::Viewpoint);
}

/// Names one state of a document. Undoing back to a state gives back its version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version(u64);

struct Step<D: Document> {
    edit: Edit<D>,
    before: D::Viewpoint,
    after: D::Viewpoint,
    leads_to: Version,
}

pub struct History<D: Document> {
    document: D,
    steps: Vec<Step<D>>,
    /// How many of `steps` are done; the rest can be redone.
    position: usize,
    /// Applied, but not yet a step: while it can still be cancelled, the redo stack is kept.
    gesture: Option<Step<D>>,
    newest: Version,
    saved: Option<Version>,
}

impl<D: Document> History<D> {
    /// Starts from a document that is as it is on disk.
    pub fn new(document: D) -> Self {
        Self {
            document,
            steps: Vec::new(),
            position: 0,
            gesture: None,
            newest: Version::default(),
            saved: Some(Version::default()),
        }
    }

    pub fn document(&self) -> &D {
        &self.document
    }

    /// Only for what the steps do not cover, such as a view's subscription.
    pub fn document_mut(&mut self) -> &mut D {
        &mut self.document
    }

    /// Moves the cursor, turns or zooms.
    pub fn look(&mut self, change: impl FnOnce(&mut D::Viewpoint)) {
        let mut viewpoint = self.document.viewpoint();
        change(&mut viewpoint);
        self.document.set_viewpoint(viewpoint);
    }

    /// Makes what `generator` decides one step of its own.
    pub fn perform(&mut self, generator: impl FnOnce(&D) -> Generated<D>) -> Result<(), Phrase> {
        self.end_gesture();
        let outcome = self.extend_gesture(generator);
        self.end_gesture();
        outcome
    }

    /// Adds to the gesture under way, or begins one. The whole gesture becomes one step.
    pub fn extend_gesture(
        &mut self,
        generator: impl FnOnce(&D) -> Generated<D>,
    ) -> Result<(), Phrase> {
        let mut edit = generator(&self.document)?;
        if edit.commands.is_empty() {
            return Ok(());
        }
        let before = self.document.viewpoint();
        if let Err(reason) = edit.commands.apply(&mut self.document) {
            edit.commands.finalize(&mut self.document);
            return Err(reason);
        }
        self.newest.0 += 1;
        let after = self.document.viewpoint();
        let leads_to = self.newest;
        match &mut self.gesture {
            Some(step) => {
                step.edit.name.absorb(edit.name);
                step.edit.commands.append(edit.commands);
                step.after = after;
                step.leads_to = leads_to;
            }
            None => {
                self.gesture = Some(Step {
                    edit,
                    before,
                    after,
                    leads_to,
                });
            }
        }
        Ok(())
    }

    /// Takes back the gesture under way and begins it again, as a drag does when it moves. A
    /// drag that ends where it began is then no step.
    pub fn restart_gesture(
        &mut self,
        generator: impl FnOnce(&D) -> Generated<D>,
    ) -> Result<(), Phrase> {
        self.cancel_gesture();
        self.extend_gesture(generator)
    }

    pub fn cancel_gesture(&mut self) {
        if let Some(mut step) = self.gesture.take() {
            step.edit.commands.undo(&mut self.document);
            step.edit.commands.finalize(&mut self.document);
        }
    }

    pub fn end_gesture(&mut self) {
        if let Some(step) = self.gesture.take() {
            for mut discarded in self.steps.drain(self.position..).rev() {
                discarded.edit.commands.finalize(&mut self.document);
            }
            self.steps.push(step);
            self.position += 1;
        }
    }
}

/// A history without its document's type: what the undo keys and the history panel work on.
pub trait Timeline {
    /// How many steps there are, done or undone.
    fn count(&self) -> usize;

    /// Steps are numbered from 0, oldest first.
    fn name(&self, step: usize) -> Option<&Phrase>;

    /// How many steps are done.
    fn position(&self) -> usize;

    /// Ends any gesture, then undoes or redoes until `position` steps are done, or all are.
    fn jump_to(&mut self, position: usize);

    /// Takes back the last step, which is the gesture under way if there is one.
    fn undo(&mut self);

    fn redo(&mut self);

    fn version(&self) -> Version;

    /// Records which version is on disk, if any is.
    fn set_saved(&mut self, version: Option<Version>);

    fn is_unsaved(&self) -> bool;
}

impl<D: Document> Timeline for History<D> {
    fn count(&self) -> usize {
        self.steps.len()
    }

    fn name(&self, step: usize) -> Option<&Phrase> {
        self.steps.get(step).map(|step| &step.edit.name)
    }

    fn position(&self) -> usize {
        self.position
    }

    fn jump_to(&mut self, position: usize) {
        self.end_gesture();
        while self.position > position {
            self.position -= 1;
            let step = &mut self.steps[self.position];
            step.edit.commands.undo(&mut self.document);
            self.document.set_viewpoint(step.before.clone());
        }
        while self.position < position.min(self.steps.len()) {
            let step = &mut self.steps[self.position];
            if step.edit.commands.apply(&mut self.document).is_err() {
                return;
            }
            self.document.set_viewpoint(step.after.clone());
            self.position += 1;
        }
    }

    fn undo(&mut self) {
        self.end_gesture();
        self.jump_to(self.position.saturating_sub(1));
    }

    fn redo(&mut self) {
        self.end_gesture();
        self.jump_to(self.position + 1);
    }

    fn version(&self) -> Version {
        let last = self.gesture.as_ref().or(self.steps[..self.position].last());
        last.map_or(Version::default(), |step| step.leads_to)
    }

    fn set_saved(&mut self, version: Option<Version>) {
        self.saved = version;
    }

    fn is_unsaved(&self) -> bool {
        self.saved != Some(self.version())
    }
}
