//! Turns the things of the content tree into a registry's kinds.

use super::{Content, Fault};
use crate::{Kind, Registry, Shared};

impl<S: Shared> Registry<S> {
    /// Gives each concrete item below `things` a kind, parents first. One that the registry lacks
    /// extends its nearest concrete ancestor. `define` may then give it fields and logic, before
    /// its `defaults` are set and before anything extends it.
    pub fn adopt(
        &mut self,
        things: Content,
        mut define: impl FnMut(&mut Self, Kind, Content) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        for item in things.concrete() {
            let kind = match self.kind(item.id()) {
                Some(kind) => kind,
                None => {
                    let parent = item.lineage().find_map(|above| self.kind(above.id()));
                    self.extend(item.id(), parent.unwrap_or(Kind::ENTITY))
                        .map_err(|problem| item.place().fault(problem))?
                }
            };
            define(self, kind, item)?;
            self.set_defaults(kind, item)?;
        }
        for (former, item) in things.tree().renames() {
            self.kind(item.id())
                .inspect(|&kind| self.alias(former, kind));
        }
        Ok(())
    }

    fn set_defaults(&mut self, kind: Kind, item: Content) -> Result<(), Fault> {
        for setting in item.settings() {
            let Some(path) = setting.path.strip_prefix("defaults.") else {
                continue;
            };
            let refuse = |cause: &dyn std::fmt::Display| setting.place.fault(cause);
            let value = setting.data.as_value();
            let value = value.ok_or_else(|| refuse(&format!("`{path}` cannot be a list")))?;
            self.set_default(kind, path, value)
                .map_err(|error| refuse(&error))?;
        }
        Ok(())
    }
}
