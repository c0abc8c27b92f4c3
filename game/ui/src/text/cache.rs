//! Lines that have been shaped. A screen draws the same ones on every frame.
//!
//! There are two generations. When the newer is full the older is dropped, so a line that is still
//! in use is never shaped again.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Weight;
use super::fallback::{Fallback, system_font};
use super::shape::ShapedLine;

/// How many bytes of text fill a generation. Each costs some 40 bytes more once it is shaped.
const GENERATION: usize = 64 * 1024;
/// What one line counts as, so that a huge one does not push out all the others.
const LINE_COST: std::ops::RangeInclusive<usize> = 8..=1024;

/// One map for each weight and direction.
type Generation = [[FxHashMap<Box<str>, Rc<ShapedLine>>; 2]; 2];

#[derive(Default)]
struct Cache {
    newer: Generation,
    older: Generation,
    filled: usize,
}

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

pub(super) fn shaped(line: &str, weight: Weight, is_right_to_left: bool) -> Rc<ShapedLine> {
    let is_current = |shaped: &Rc<ShapedLine>| {
        let still_waits = |character| matches!(system_font(character, weight), Fallback::Pending);
        shaped.pending.is_none_or(still_waits)
    };
    let row = weight as usize;
    let column = usize::from(is_right_to_left);
    CACHE.with_borrow_mut(|cache| {
        if let Some(known) = cache.newer[row][column]
            .get(line)
            .filter(|each| is_current(each))
        {
            return known.clone();
        }
        let older = cache.older[row][column].remove(line).filter(is_current);
        let shaped = older.unwrap_or_else(|| {
            let fallback = |character| system_font(character, weight);
            Rc::new(ShapedLine::new(line, weight, is_right_to_left, fallback))
        });
        cache.filled += line.len().clamp(*LINE_COST.start(), *LINE_COST.end());
        if cache.filled > GENERATION {
            cache.older = std::mem::take(&mut cache.newer);
            cache.filled = 0;
        }
        cache.newer[row][column].insert(line.into(), shaped.clone());
        shaped
    })
}
