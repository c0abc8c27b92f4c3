//! The smallest changes to a document. A command holds no logic: a generator has decided already.

use crate::Phrase;

/// A reversible change to a document of type `D`.
pub trait Command<D>: Send {
    /// Does the change, the first time and on every redo. On failure it has changed nothing.
    fn apply(&mut self, document: &mut D) -> Result<(), Phrase>;

    /// Reverses the last `apply`, on the document as that left it.
    fn undo(&mut self, document: &mut D);

    /// Frees what an undone command kept for its redo, once that can no longer come.
    fn finalize(&mut self, _document: &mut D) {}
}

/// Commands that succeed or fail as one.
pub struct Composite<D>(Vec<Box<dyn Command<D>>>);

impl<D> Default for Composite<D> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<D> Composite<D> {
    pub fn push(&mut self, part: impl Command<D> + 'static) {
        self.0.push(Box::new(part));
    }

    pub fn append(&mut self, mut later: Self) {
        self.0.append(&mut later.0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<D> Command<D> for Composite<D> {
    fn apply(&mut self, document: &mut D) -> Result<(), Phrase> {
        for failed in 0..self.0.len() {
            if let Err(reason) = self.0[failed].apply(document) {
                for done in self.0[..failed].iter_mut().rev() {
                    done.undo(document);
                }
                return Err(reason);
            }
        }
        Ok(())
    }

    fn undo(&mut self, document: &mut D) {
        for part in self.0.iter_mut().rev() {
            part.undo(document);
        }
    }

    fn finalize(&mut self, document: &mut D) {
        for part in self.0.iter_mut().rev() {
            part.finalize(document);
        }
    }
}

/// Exchanges one part of a document for the value held here, which is its own undo.
pub struct Swap<D, T> {
    pub part: fn(&mut D) -> &mut T,
    pub value: T,
}

impl<D, T: Send> Command<D> for Swap<D, T> {
    fn apply(&mut self, document: &mut D) -> Result<(), Phrase> {
        self.undo(document);
        Ok(())
    }

    fn undo(&mut self, document: &mut D) {
        std::mem::swap((self.part)(document), &mut self.value);
    }
}

/// Exchanges a run of a list's items for those held here: an insertion, a removal or a change.
struct Splice<D, T> {
    list: fn(&mut D) -> &mut Vec<T>,
    range: std::ops::Range<usize>,
    items: Vec<T>,
}

impl<D, T: Send> Command<D> for Splice<D, T> {
    fn apply(&mut self, document: &mut D) -> Result<(), Phrase> {
        self.undo(document);
        Ok(())
    }

    fn undo(&mut self, document: &mut D) {
        let filled = self.range.start..self.range.start + self.items.len();
        let range = std::mem::replace(&mut self.range, filled);
        let items = std::mem::take(&mut self.items);
        self.items = (self.list)(document).splice(range, items).collect();
    }
}

/// What a generator makes: named commands. One with no commands is no step.
pub struct Edit<D> {
    pub name: Phrase,
    pub commands: Composite<D>,
}

impl<D: 'static> Edit<D> {
    pub fn new(name: Phrase) -> Self {
        let commands = Composite::default();
        Self { name, commands }
    }

    pub fn nothing() -> Self {
        Self::new(Phrase::new(""))
    }

    pub fn then(mut self, command: impl Command<D> + 'static) -> Self {
        self.commands.push(command);
        self
    }

    /// Replaces `old`, which `part` finds in the document, unless `value` is the same.
    pub fn setting<T>(self, part: fn(&mut D) -> &mut T, old: &T, value: T) -> Self
    where
        T: PartialEq + Send + 'static,
    {
        if *old == value {
            return self;
        }
        self.then(Swap { part, value })
    }

    /// Makes any `change` to the list `old`, keeping only the run of items that then differ.
    pub fn changing<T>(
        self,
        list: fn(&mut D) -> &mut Vec<T>,
        old: &[T],
        change: impl FnOnce(&mut Vec<T>),
    ) -> Self
    where
        T: Clone + PartialEq + Send + 'static,
    {
        let mut new = old.to_vec();
        change(&mut new);
        let same = |(a, b): &(&T, &T)| a == b;
        let head = old.iter().zip(&new).take_while(same).count();
        let tails = old[head..].iter().rev().zip(new[head..].iter().rev());
        let tail = tails.take_while(same).count();
        let range = head..old.len() - tail;
        let items: Vec<T> = new.drain(head..new.len() - tail).collect();
        if range.is_empty() && items.is_empty() {
            return self;
        }
        self.then(Splice { list, range, items })
    }
}

/// A generator's answer: the edit, or why it cannot be made here.
pub type Generated<D> = Result<Edit<D>, Phrase>;
