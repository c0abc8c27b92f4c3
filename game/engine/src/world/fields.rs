//! Reading and setting any entity's fields by path, wherever they are stored.

use super::table::Table;
use super::{Group, LAST_ORDER, Node, Shared, World};
use crate::{Field, FieldError, FieldId, FieldType, Handle, Reflect, Role, Text, Value};

/// Where a field lives.
#[derive(Clone, Copy, Debug)]
pub(super) enum FieldStorage {
    Name,
    Order,
    Group(Group),
    Node(usize),
    Component(usize),
    Value(usize),
}

/// The fields of an entity whose component is `T`.
pub(super) fn of<T: Reflect>() -> impl Iterator<Item = (Field, FieldStorage)> {
    let setting = |path, ty, doc| Field::new(path, ty, Role::Setting, doc);
    let orders = FieldType::Int(0..=LAST_ORDER.into());
    let name = setting(
        "name",
        FieldType::Text,
        "What scripts and animations call it.",
    );
    let order = setting(
        "update_order",
        orders,
        "Lower orders update, flush and render first.",
    );
    let docs = [
        "Whether its update hook runs.",
        "Whether its flush hook runs.",
        "Whether it is drawn.",
    ];
    let groups = Group::ALL.map(|group| {
        let path = Group::NAMES[group as usize];
        let doc = docs[group as usize];
        (
            setting(path, FieldType::Bool, doc),
            FieldStorage::Group(group),
        )
    });
    let mut node = Vec::new();
    let mut component = Vec::new();
    Node::describe(&Field::root(), &mut node);
    T::describe(&Field::root(), &mut component);
    [(name, FieldStorage::Name), (order, FieldStorage::Order)]
        .into_iter()
        .chain(groups)
        .chain(node.into_iter().zip((0..).map(FieldStorage::Node)))
        .chain(
            component
                .into_iter()
                .zip((0..).map(FieldStorage::Component)),
        )
}

impl FieldStorage {
    /// Names are not in tables, and read as empty.
    pub fn read<S: Shared>(self, table: &Table<S>, row: usize) -> Value {
        match self {
            Self::Name => Value::Text(Text::default()),
            Self::Order => table.rows[row].order.leaf(0),
            Self::Group(group) => Value::Bool(table.rows[row].groups.has(group)),
            Self::Node(leaf) => table.nodes[row].leaf(leaf),
            Self::Component(leaf) => table.components.leaf(row, leaf),
            Self::Value(field) => table.values_of(row)[field].clone(),
        }
    }

    /// Stores the value and tells nobody.
    pub fn write<S: Shared>(self, table: &mut Table<S>, row: usize, value: &Value) {
        match self {
            Self::Name => {}
            Self::Order => table.rows[row].order.set_leaf(0, value),
            Self::Group(group) => table.change_row(row, |row| {
                row.groups = row.groups.including(group, *value == Value::Bool(true));
            }),
            Self::Node(leaf) => table.nodes[row].set_leaf(leaf, value),
            Self::Component(leaf) => table.components.set_leaf(row, leaf, value),
            Self::Value(field) => table.values[row * table.stride + field] = value.clone(),
        }
    }
}

impl<S: Shared> World<S> {
    pub fn fields(&self, entity: Handle) -> Result<&[Field], FieldError> {
        let kind = self.kind(entity).ok_or(FieldError::Gone)?;
        Ok(self.registry.fields(kind))
    }

    /// Resolves a path once, for use on every tick.
    pub fn resolve(&self, entity: Handle, path: &str) -> Result<FieldId, FieldError> {
        self.registry
            .field(self.kind(entity).ok_or(FieldError::Gone)?, path)
    }

    pub fn get_path(&self, entity: Handle, path: &str) -> Result<Value, FieldError> {
        self.get_field(entity, self.resolve(entity, path)?)
    }

    pub fn set_path(
        &mut self,
        entity: Handle,
        path: &str,
        value: &Value,
    ) -> Result<(), FieldError> {
        self.set_field(entity, self.resolve(entity, path)?, value)
    }

    pub fn get_field(&self, entity: Handle, field: FieldId) -> Result<Value, FieldError> {
        let (table, row) = self.locate(entity).ok_or(FieldError::Gone)?;
        let place = self.registry.info(table.kind).places.get(field.0);
        Ok(match place.ok_or(FieldError::Gone)? {
            FieldStorage::Name => Value::text(self.name(entity).unwrap_or_default()),
            place => place.read(table, row),
        })
    }

    /// The same with no copy made, if it is a field that a script declared.
    #[inline]
    pub fn declared_value(&self, entity: Handle, field: FieldId) -> Option<&Value> {
        let (table, row) = self.locate(entity)?;
        match self.registry.info(table.kind).places.get(field.0)? {
            FieldStorage::Value(at) => table.values_of(row).get(*at),
            _ => None,
        }
    }

    pub fn set_field(
        &mut self,
        entity: Handle,
        field: FieldId,
        value: &Value,
    ) -> Result<(), FieldError> {
        let slot = self.slot(entity).ok_or(FieldError::Gone)?;
        let table = &mut self.tables[slot.table()];
        let row = slot.row();
        let info = self.registry.info(table.kind);
        let place = *info.places.get(field.0).ok_or(FieldError::Gone)?;
        let value = info.fields[field.0].accept(value)?;
        let changed = table.hooks.changed;
        let initialised = table.rows[row].initialised;
        place.write(table, row, &value);
        match place {
            FieldStorage::Name => self.set_name(entity, value.as_text().unwrap_or_default()),
            FieldStorage::Order => self.pending.reorders.push(entity),
            FieldStorage::Node(_) => self.reindex(entity),
            FieldStorage::Group(_) | FieldStorage::Component(_) | FieldStorage::Value(_) => {}
        }
        if initialised {
            changed(self, entity);
            S::field_set(self, entity);
        }
        Ok(())
    }
}
