//! What a file says, apart from how it is spelled, and the spelling that new text gets.

use toml_edit::{Array, ArrayOfTables, InlineTable, Item, TableLike, Value as Toml};

use crate::{Cell, Fixed, Text, Value};

/// A list of plain values that is longer than this gets a line for each.
const WIDEST_LIST: usize = 72;

#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Value(Value),
    List(Vec<Data>),
    Table(Table),
}

/// Values by key or dotted path, in the order in which they are written.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub(super) entries: Vec<(Text, Data)>,
    pub(super) origin: Option<usize>,
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl Table {
    /// A list entry that was read from this position, so that its comments follow it. Entries
    /// with no origin are paired with the old ones by their contents.
    pub fn from_entry(origin: Option<usize>) -> Self {
        let entries = Vec::new();
        Self { entries, origin }
    }

    pub fn with(mut self, path: &str, data: impl Into<Data>) -> Self {
        self.entries.push((path.into(), data.into()));
        self
    }

    pub fn with_some(self, path: &str, data: Option<impl Into<Data>>) -> Self {
        data.into_iter().fold(self, |all, one| all.with(path, one))
    }

    /// Leaves out an empty list.
    pub fn with_list<T: Into<Data>>(self, path: &str, list: impl IntoIterator<Item = T>) -> Self {
        let list: Vec<Data> = list.into_iter().map(Into::into).collect();
        self.with_some(path, (!list.is_empty()).then_some(Data::List(list)))
    }

    /// Leaves out the values that a file cannot hold: nothing, entities, lists and records.
    pub fn with_fields(mut self, fields: &[(Text, Value)]) -> Self {
        for (path, value) in fields {
            if !matches!(value, Value::Nil | Value::Entity(_) | Value::Collection(_)) {
                self.entries.push((path.clone(), value.clone().into()));
            }
        }
        self
    }

    pub fn entries(&self) -> &[(Text, Data)] {
        &self.entries
    }

    pub fn get(&self, path: &str) -> Option<&Data> {
        let entry = self.entries.iter().find(|(key, _)| key == path);
        entry.map(|(_, data)| data)
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn inline(&self) -> InlineTable {
        let mut table = InlineTable::new();
        for (path, data) in &self.entries {
            insert(&mut table, path, Item::Value(data.inline()));
        }
        table
    }

    pub(super) fn headed(&self) -> toml_edit::Table {
        let mut table = toml_edit::Table::new();
        table.set_implicit(true);
        for (path, data) in &self.entries {
            insert(&mut table, path, data.headed());
        }
        table
    }
}

impl Data {
    /// Its spelling on one line.
    pub(super) fn inline(&self) -> Toml {
        match self {
            Self::Value(Value::Bool(flag)) => (*flag).into(),
            Self::Value(Value::Int(whole)) => (*whole).into(),
            Self::Value(Value::Number(number)) => ((number.to_f64() * 1e5).round() / 1e5).into(),
            Self::Value(other) => other.to_string().into(),
            Self::List(list) => list.iter().map(Self::inline).collect::<Array>().into(),
            Self::Table(table) => table.inline().into(),
        }
    }

    /// Its spelling where `[headers]` are allowed.
    pub(super) fn headed(&self) -> Item {
        match self {
            Self::Table(table) => Item::Table(table.headed()),
            Self::List(list) if list.iter().any(Self::holds_long_list) => {
                let tables = list.iter().filter_map(Self::as_table).map(Table::headed);
                Item::ArrayOfTables(tables.collect::<ArrayOfTables>())
            }
            Self::List(list) if self.is_long_list() => {
                let mut lines = Array::new();
                for entry in list {
                    lines.push_formatted(entry.inline().decorated("\n  ", ""));
                }
                lines.set_trailing_comma(true);
                lines.set_trailing("\n");
                Item::Value(lines.into())
            }
            other => Item::Value(other.inline()),
        }
    }

    pub fn as_value(&self) -> Option<&Value> {
        match self {
            Self::Value(value) => Some(value),
            _ => None,
        }
    }

    /// Anything that is no list is a list of one.
    pub fn as_list(&self) -> &[Self] {
        match self {
            Self::List(list) => list,
            other => std::slice::from_ref(other),
        }
    }

    pub fn as_table(&self) -> Option<&Table> {
        match self {
            Self::Table(table) => Some(table),
            _ => None,
        }
    }

    fn is_long_list(&self) -> bool {
        matches!(self, Self::List(list) if list.iter().any(|entry| entry.as_table().is_some())
            || self.inline().to_string().len() > WIDEST_LIST)
    }

    fn holds_long_list(&self) -> bool {
        let entries = self.as_table().into_iter().flat_map(|table| &table.entries);
        entries.map(|(_, data)| data).any(Self::is_long_list)
    }
}

/// As TOML.
impl std::fmt::Display for Data {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.inline().fmt(f)
    }
}

/// Adds a dotted path, inside such tables as already exist along it.
pub(super) fn insert(table: &mut dyn TableLike, path: &str, item: Item) {
    if let Some((head, rest)) = path.split_once('.') {
        let inner = table.entry(head).or_insert_with(|| {
            let mut dotted = InlineTable::new();
            dotted.set_dotted(true);
            Item::Value(dotted.into())
        });
        if let Some(inner) = inner.as_table_like_mut() {
            return insert(inner, rest, item);
        }
    }
    table.insert(path, item);
}

macro_rules! data_from {
    ($($from:ty => $make:expr;)*) => {$(
        impl From<$from> for Data {
            fn from(from: $from) -> Self {
                $make(from)
            }
        }
    )*};
}

data_from! {
    Value => Self::Value;
    Table => Self::Table;
    bool => |flag| Self::Value(Value::Bool(flag));
    i32 => |whole| Self::Value(Value::Int(i64::from(whole)));
    u32 => |whole| Self::Value(Value::Int(i64::from(whole)));
    &str => |text| Self::Value(Value::text(text));
    &String => |text: &String| Self::from(text.as_str());
    &Text => |text: &Text| Self::Value(Value::Text(text.clone()));
    Cell => |cell: Cell| Self::List(vec![cell.x.into(), cell.y.into()]);
    Fixed => |number: Fixed| match number.is_whole() {
        true => number.round().into(),
        false => Self::Value(Value::Number(number)),
    };
}
