//! Field paths, resolved once for each kind that they are used on.

use std::sync::{Arc, Weak};

use engine::{FieldError, FieldId, Kind};
use mlua::LuaString;
use rules::Kinds;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct FieldCache {
    /// The registry that the kinds are numbered by.
    kinds: Weak<Kinds>,
    /// Luau interns its strings, so a path's address stands for it while it is kept alive here.
    resolved: FxHashMap<(Kind, usize), (FieldId, LuaString)>,
}

/// `entity.name` may as well have been meant for a method, so the nearest of those is considered.
fn or_method(mut error: FieldError) -> FieldError {
    if let FieldError::Unknown { path, nearest, .. } = &mut error {
        let mut names: Vec<&str> = super::entity_methods().collect();
        names.insert(0, nearest);
        *nearest = engine::nearest(path, names).unwrap_or_default().into();
    }
    error
}

impl FieldCache {
    /// One that has been resolved before, by its path's address.
    #[inline]
    pub fn known(&self, kinds: &Arc<Kinds>, kind: Kind, path: usize) -> Option<FieldId> {
        let (field, _) = self.resolved.get(&(kind, path))?;
        (self.kinds.as_ptr() == Arc::as_ptr(kinds)).then_some(*field)
    }

    pub fn resolve(
        &mut self,
        kinds: &Arc<Kinds>,
        kind: Kind,
        path: &LuaString,
    ) -> Result<FieldId, FieldError> {
        if self.kinds.as_ptr() != Arc::as_ptr(kinds) {
            self.kinds = Arc::downgrade(kinds);
            self.resolved.clear();
        }
        let key = (kind, path.to_pointer().addr());
        if let Some((field, _)) = self.resolved.get(&key) {
            return Ok(*field);
        }
        let name = format!("{:.200}", path.to_string_lossy());
        let field = kinds.field(kind, &name).map_err(or_method)?;
        self.resolved.insert(key, (field, path.clone()));
        Ok(field)
    }
}
