//! Lists and records on loan to a script.
//!
//! A level holds them as plain values. A script that reads one is given a table, and the same table
//! each time, until the outermost call ends. What it has made of the table is then stored. So
//! `table.insert(self.path, cell)` does what it seems to, and the state is still all in the level.

use std::cell::RefCell;
use std::collections::BTreeMap;

use engine::{FieldId, Handle, Text, Value};
use mlua::Lua;

use crate::api::{STEPS_PER_VALUE, plain_value, table_of};
use crate::context::Context;
use crate::fault::ApiError;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Holder {
    Field(Handle, FieldId),
    Parameter(Text),
}

/// Each table, with the value that it was made from.
#[derive(Default)]
pub(crate) struct Loans(RefCell<BTreeMap<Holder, (mlua::Table, Value)>>);

impl Loans {
    /// The table for a collection that `holder` has, and the steps that making it took. Where
    /// nothing may change, it is frozen.
    pub fn lend(
        &self,
        lua: &Lua,
        context: &Context,
        holder: Holder,
        held: &std::sync::Arc<engine::Collection>,
    ) -> mlua::Result<(mlua::Table, u64)> {
        if let Some((table, _)) = self.0.borrow().get(&holder) {
            return Ok((table.clone(), 0));
        }
        let table = table_of(lua, held, !context.can_change())?;
        let value = Value::Collection(held.clone());
        let steps = STEPS_PER_VALUE * value.count(|_| true) as u64;
        self.0.borrow_mut().insert(holder, (table.clone(), value));
        Ok((table, steps))
    }

    /// The holder has been set. A table that it lent is the script's own from now on.
    pub fn cancel(&self, holder: &Holder) {
        self.0.borrow_mut().remove(holder);
    }

    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    /// Stores the tables that have changed, and returns the steps that this took.
    pub fn settle(&self, context: &mut Context) -> Result<u64, ApiError> {
        let loans = self.0.take();
        let mut steps = 0;
        for (holder, (table, lent)) in loans.into_iter().filter(|it| !it.1.0.is_readonly()) {
            let name = match &holder {
                Holder::Parameter(name) => name.clone(),
                Holder::Field(entity, field) => {
                    context.play()?.fields(*entity)?[field.index()].path.clone()
                }
            };
            let now = plain_value(&mlua::Value::Table(table), &name)?;
            steps += STEPS_PER_VALUE * now.count(|_| true) as u64;
            match holder {
                _ if now == lent => {}
                Holder::Parameter(_) => context.set_parameter(&name, now)?,
                Holder::Field(entity, field) => {
                    context.play_mut()?.set_field(entity, field, &now)?
                }
            }
        }
        Ok(steps)
    }
}
