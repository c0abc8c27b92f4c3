//! What moves were seen to do, so that others like them need not be played.

use std::sync::Arc;

use engine::CellRect;

use super::ArrangementId;
use crate::Happening;

const SLOTS: usize = 1 << 11;

/// What a move did, wherever it began and landed.
#[derive(Clone, Default)]
pub(super) struct Effect {
    /// `None` if play did not go on.
    pub to: Option<ArrangementId>,
    /// Holds the cells whose terrain changed. The effect is known only for flights that keep clear.
    pub changed: Option<CellRect>,
    pub happenings: Option<Arc<[Happening]>>,
}

/// The latest effects, by key. Forgetting one costs only the time to play it again.
pub(super) struct Effects(Vec<Option<(u64, Effect)>>);

impl Default for Effects {
    fn default() -> Self {
        Self(vec![None; SLOTS])
    }
}

impl Effects {
    #[inline]
    pub fn get(&self, key: u64, bounds: CellRect) -> Option<&Effect> {
        let (known, effect) = self.0[key as usize % SLOTS].as_ref()?;
        let is_clear = || effect.changed.is_none_or(|cells| !cells.overlaps(bounds));
        (*known == key && is_clear()).then_some(effect)
    }

    pub fn put(&mut self, key: u64, effect: Effect) {
        self.0[key as usize % SLOTS] = Some((key, effect));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}
