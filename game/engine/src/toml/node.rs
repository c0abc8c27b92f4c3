//! Typed reading of one place in a TOML file. Every refusal names the line and the key.

use std::fmt::Display;
use std::ops::RangeInclusive;

use toml_edit::{Item, TableLike, Value as Toml};

use super::{Data, Lines, Table};
use crate::{Cell, Fixed, Problem, Text, Value};

/// Past this many in one table, more warnings would only cost time.
const MOST_UNKNOWN: usize = 100;

#[derive(Clone, Copy)]
enum Shape<'a> {
    Table(&'a dyn TableLike),
    Tables(&'a toml_edit::ArrayOfTables),
    Value(&'a Toml),
}

impl<'a> Shape<'a> {
    fn of_value(value: &'a Toml) -> Self {
        match value {
            Toml::InlineTable(table) => Self::Table(table),
            other => Self::Value(other),
        }
    }

    fn of_item(item: &'a Item) -> Option<Self> {
        match item {
            Item::None => None,
            Item::Value(value) => Some(Self::of_value(value)),
            Item::Table(table) => Some(Self::Table(table)),
            Item::ArrayOfTables(tables) => Some(Self::Tables(tables)),
        }
    }
}

/// A table, a list or a single value. Inline tables and `[headed]` ones read alike.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    shape: Shape<'a>,
    key: &'a str,
    offset: usize,
    lines: &'a Lines<'a>,
}

impl<'a> Node<'a> {
    pub(super) fn root(table: &'a toml_edit::Table, lines: &'a Lines<'a>) -> Self {
        Self {
            shape: Shape::Table(table),
            key: "",
            offset: 0,
            lines,
        }
    }

    /// The key that it stands under. The entries of a list share the list's.
    pub fn key(self) -> &'a str {
        self.key
    }

    pub fn line(self) -> usize {
        self.lines.at(self.offset)
    }

    pub fn problem(self, cause: impl Display) -> Problem {
        Problem::new(cause).on_line(self.line())
    }

    /// "`key` must be `wanted`, not" what it is.
    pub fn mismatch(self, wanted: impl Display) -> Problem {
        let found = match self.shape {
            Shape::Value(Toml::String(text)) => format!("the text \"{:.40}\"", text.value()),
            Shape::Value(Toml::Integer(whole)) => whole.value().to_string(),
            Shape::Value(Toml::Float(number)) => format!("{:?}", number.value()),
            Shape::Value(Toml::Boolean(flag)) => flag.value().to_string(),
            Shape::Value(Toml::Datetime(_)) => "a date".into(),
            Shape::Value(Toml::Array(list)) => format!("a list of {}", list.len()),
            Shape::Tables(_) => "a list of tables".into(),
            Shape::Value(Toml::InlineTable(_)) | Shape::Table(_) => "a table".into(),
        };
        self.problem(format!("`{}` must be {wanted}, not {found}", self.key))
    }

    fn table(self) -> Result<&'a dyn TableLike, Problem> {
        match self.shape {
            Shape::Table(table) => Ok(table),
            _ => Err(self.mismatch("a table, such as { key = value }")),
        }
    }

    pub fn is_table(self) -> bool {
        matches!(self.shape, Shape::Table(_))
    }

    fn is_list(self) -> bool {
        matches!(self.shape, Shape::Tables(_) | Shape::Value(Toml::Array(_)))
    }

    /// `None` also where this is no table.
    pub fn get(self, key: &str) -> Option<Self> {
        let Shape::Table(table) = self.shape else {
            return None;
        };
        let (key, item) = table.get_key_value(key)?;
        Some(Self {
            shape: Shape::of_item(item)?,
            key: key.get(),
            offset: key.span().map_or(self.offset, |span| span.start),
            lines: self.lines,
        })
    }

    pub fn need(self, key: &str) -> Result<Self, Problem> {
        self.table()?;
        let missing = || self.problem(format!("`{key}` is missing"));
        self.get(key).ok_or_else(missing)
    }

    /// Reads a key that may be absent: `node.optional("name", Node::text)?`.
    pub fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(Self) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        self.table()?;
        self.get(key).map(read).transpose()
    }

    /// Reads each entry of the list under `key`. No key is no entries, and a lone value is one.
    pub fn each<T>(
        self,
        key: &str,
        read: impl FnMut(Self) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
        self.table()?;
        let entries = self.get(key).map(Self::list).unwrap_or_default();
        entries.into_iter().map(read).collect()
    }

    /// A table's values in the order written; each knows its [`Self::key`].
    pub fn entries(self) -> Result<impl Iterator<Item = Self>, Problem> {
        Ok(self
            .table()?
            .iter()
            .filter_map(move |(key, _)| self.get(key)))
    }

    /// A list's entries. Anything else is a list of one.
    pub fn list(self) -> Vec<Self> {
        let entry = |shape, span: Option<std::ops::Range<usize>>| Self {
            shape,
            offset: span.map_or(self.offset, |span| span.start),
            ..self
        };
        match self.shape {
            Shape::Tables(tables) => {
                let tables = tables.iter();
                tables.map(|t| entry(Shape::Table(t), t.span())).collect()
            }
            Shape::Value(Toml::Array(values)) => {
                let values = values.iter();
                values
                    .map(|v| entry(Shape::of_value(v), v.span()))
                    .collect()
            }
            _ => vec![self],
        }
    }

    pub fn text(self) -> Result<&'a str, Problem> {
        match self.shape {
            Shape::Value(Toml::String(text)) => Ok(text.value()),
            _ => Err(self.mismatch("text in quotes")),
        }
    }

    /// [`Self::text`] as a `String` or a [`Text`].
    pub fn owned<T: From<&'a str>>(self) -> Result<T, Problem> {
        self.text().map(T::from)
    }

    pub fn flag(self) -> Result<bool, Problem> {
        match self.shape {
            Shape::Value(Toml::Boolean(flag)) => Ok(*flag.value()),
            _ => Err(self.mismatch("true or false")),
        }
    }

    /// Also accepts a number with no fraction, such as `3.0`.
    pub fn int<T>(self, range: RangeInclusive<T>) -> Result<T, Problem>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let whole = self.value().ok().and_then(|value| value.as_int());
        let fits = whole.and_then(|whole| T::try_from(whole).ok());
        fits.filter(|whole| range.contains(whole)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.mismatch(format!("a whole number from {least} to {most}"))
        })
    }

    pub fn number(self) -> Result<Fixed, Problem> {
        let number = self.value().ok().and_then(|value| value.as_number());
        number.ok_or_else(|| self.mismatch(format!("a number within ±{}", Fixed::LIMIT)))
    }

    /// The place of this word among `names`, whatever its case.
    pub fn choice(self, names: &[&str]) -> Result<usize, Problem> {
        let word = self.text().unwrap_or_default().trim();
        let place = names.iter().position(|n| n.eq_ignore_ascii_case(word));
        place.ok_or_else(|| self.mismatch(format!("one of \"{}\"", names.join("\", \""))))
    }

    pub fn cell(self) -> Result<Cell, Problem> {
        let range = -Fixed::LIMIT..=Fixed::LIMIT;
        match self.list()[..] {
            [x, y] => Ok(Cell::new(x.int(range.clone())?, y.int(range)?)),
            _ => Err(self.mismatch("[column, row]")),
        }
    }

    /// Red, green and blue, from `"#rrggbb"`.
    pub fn rgb(self) -> Result<[u8; 3], Problem> {
        let digits = self.text()?.trim().trim_start_matches('#');
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
            Ok([_, red, green, blue]) if is_hex => Ok([red, green, blue]),
            _ => Err(self.mismatch("a colour such as \"#2fc4b2\"")),
        }
    }

    pub fn value(self) -> Result<Value, Problem> {
        match self.shape {
            Shape::Value(Toml::String(text)) => Ok(Value::text(text.value())),
            Shape::Value(Toml::Integer(whole)) => Ok(Value::Int(*whole.value())),
            Shape::Value(Toml::Boolean(flag)) => Ok(Value::Bool(*flag.value())),
            Shape::Value(Toml::Float(number)) => Fixed::from_f64(*number.value())
                .map(Value::Number)
                .ok_or_else(|| self.mismatch(format!("a number within ±{}", Fixed::LIMIT))),
            _ => Err(self.mismatch("a number, text, true or false")),
        }
    }

    /// Whatever it holds. A table's nested tables become dotted paths.
    pub fn data(self) -> Result<Data, Problem> {
        if self.is_table() {
            let add =
                |table: Table, (path, leaf): (Text, Self)| Ok(table.with(&path, leaf.data()?));
            self.leaves(&[])?
                .into_iter()
                .try_fold(Table::default(), add)
                .map(Data::Table)
        } else if self.is_list() {
            self.list()
                .into_iter()
                .map(Self::data)
                .collect::<Result<_, _>>()
                .map(Data::List)
        } else {
            self.value().map(Data::Value)
        }
    }

    /// All that lies under this table and is no table, by dotted path, save the keys in `except`.
    pub fn leaves(self, except: &[&str]) -> Result<Vec<(Text, Self)>, Problem> {
        let mut leaves = Vec::new();
        for node in self.entries()?.filter(|node| !except.contains(&node.key)) {
            if node.is_table() {
                let nested =
                    |(path, leaf)| (smol_str::format_smolstr!("{}.{path}", node.key), leaf);
                leaves.extend(node.leaves(&[])?.into_iter().map(nested));
            } else {
                leaves.push((node.key.into(), node));
            }
        }
        Ok(leaves)
    }

    /// [`Self::leaves`] as values: `a = { b = 1 }` and `a.b = 1` both give `("a.b", 1)`.
    pub fn fields(self, except: &[&str]) -> Result<Vec<(Text, Value)>, Problem> {
        let leaves = self.leaves(except)?.into_iter();
        leaves
            .map(|(path, leaf)| Ok((path, leaf.value()?)))
            .collect()
    }

    /// A warning for each of this table's keys that is not `known`, with the nearest that is.
    pub fn unknown_keys(self, known: &[&str]) -> impl Iterator<Item = Problem> {
        let entries = self.entries().into_iter().flatten();
        entries
            .filter(|node| !known.contains(&node.key))
            .take(MOST_UNKNOWN)
            .map(|node| {
                Problem::unknown("key", node.key, known.iter().copied()).on_line(node.line())
            })
    }
}
