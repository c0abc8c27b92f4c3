//! The components of one type, side by side, behind an interface that does not name the type.

use std::any::Any;

use crate::snapshot::{Reader, Writer};
use crate::{Reflect, StateKey, Value};

pub(super) trait Column: Any + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Column>;
    /// Becomes a copy of `other`, which holds the same type, and keeps its own memory.
    fn copy_all(&mut self, other: &dyn Column);
    /// Overwrites `row` with one of `other`'s; the row after the last is appended.
    fn copy_row(&mut self, row: usize, other: &dyn Column, other_row: usize);
    fn swap(&mut self, a: usize, b: usize);
    /// Grows with default components, or drops the last.
    fn resize(&mut self, length: usize);
    fn reserve(&mut self, more: usize);
    fn bytes(&self) -> usize;
    fn leaf(&self, row: usize, leaf: usize) -> Value;
    fn set_leaf(&mut self, row: usize, leaf: usize, value: &Value);
    fn add_to_key(&self, row: usize, key: &mut StateKey);
    fn save(&self, row: usize, to: &mut Writer);
    fn restore(&mut self, row: usize, from: &mut Reader);
}

impl dyn Column {
    #[inline]
    pub(super) fn typed<T: 'static>(&self) -> Option<&Vec<T>> {
        (self as &dyn Any).downcast_ref()
    }

    #[inline]
    pub(super) fn typed_mut<T: 'static>(&mut self) -> Option<&mut Vec<T>> {
        (self as &mut dyn Any).downcast_mut()
    }
}

const SAME_TYPE: &str = "tables of one kind hold one type of component";

impl<T: Reflect + Clone + Default + Send + Sync + 'static> Column for Vec<T> {
    fn boxed_clone(&self) -> Box<dyn Column> {
        Box::new(self.clone())
    }

    fn copy_all(&mut self, other: &dyn Column) {
        self.clone_from(other.typed().expect(SAME_TYPE));
    }

    fn copy_row(&mut self, row: usize, other: &dyn Column, other_row: usize) {
        let source = &other.typed::<T>().expect(SAME_TYPE)[other_row];
        match self.get_mut(row) {
            Some(component) => component.clone_from(source),
            None => self.push(source.clone()),
        }
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.as_mut_slice().swap(a, b);
    }

    fn resize(&mut self, length: usize) {
        self.resize_with(length, T::default);
    }

    fn reserve(&mut self, more: usize) {
        self.reserve_exact(more);
    }

    fn bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }

    fn leaf(&self, row: usize, leaf: usize) -> Value {
        self[row].leaf(leaf)
    }

    fn set_leaf(&mut self, row: usize, leaf: usize, value: &Value) {
        self[row].set_leaf(leaf, value);
    }

    fn add_to_key(&self, row: usize, key: &mut StateKey) {
        self[row].add_to_key(key);
    }

    fn save(&self, row: usize, to: &mut Writer) {
        self[row].save(to);
    }

    fn restore(&mut self, row: usize, from: &mut Reader) {
        self[row].restore(from);
    }
}
