//! Simple menus: a script describes one, and is called with the answer.

use engine::{Collection, MOST_ARGUMENTS, Point, Text, Value};
use rules::{Menu, MenuItem};

use super::Functions;
use super::call::{Answer, Call, Reply};
use super::timers::delayed;
use crate::fault::ApiError;

const MENU_KEYS: [&str; 7] = ["title", "text", "items", "x", "y", "cancel", "pause"];
const ITEM_KEYS: [&str; 3] = ["label", "note", "enabled"];

pub(super) const FUNCTIONS: Functions = &[
    ("show_menu", show_menu),
    ("close_menu", |call| {
        rules::show_menu(call.play_mut()?, None);
        Ok(Reply::Nothing)
    }),
    ("has_menu", |call| {
        Reply::flag(call.play()?.state.menu().is_some())
    }),
];

/// A record whose keys have been checked.
struct Keys<'a>(&'a [(Text, Value)]);

impl<'a> Keys<'a> {
    fn of(value: &'a Value, what: &str, known: &[&str]) -> Result<Self, ApiError> {
        if let Value::Collection(held) = value
            && let Collection::Record(record) = &**held
        {
            return match record.iter().find(|(key, _)| !known.contains(&&**key)) {
                Some((key, _)) => Err(ApiError::unknown("key", key, known.iter().copied())),
                None => Ok(Self(record)),
            };
        }
        Err(ApiError::wrong_type(what, "a record", value.type_name()))
    }

    fn get<T>(
        &self,
        key: &str,
        wanted: &str,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, ApiError> {
        let value = self.0.iter().find(|entry| entry.0 == key).map(|it| &it.1);
        let wrong = |it: &Value| ApiError::wrong_type(format!("`{key}`"), wanted, it.type_name());
        value
            .map(|it| read(it).ok_or_else(|| wrong(it)))
            .transpose()
    }

    fn words(&self, key: &str) -> Result<Text, ApiError> {
        Ok(self.get(key, "text", words)?.unwrap_or_default())
    }

    fn flag(&self, key: &str, unset: bool) -> Result<bool, ApiError> {
        Ok(self
            .get(key, "true or false", Value::as_bool)?
            .unwrap_or(unset))
    }
}

fn words(value: &Value) -> Option<Text> {
    let is_words = matches!(value, Value::Text(_) | Value::Int(_) | Value::Number(_));
    is_words.then(|| value.to_string().into())
}

fn item(value: &Value) -> Result<MenuItem, ApiError> {
    let label_alone = words(value).map(|label| [("label".into(), Value::Text(label))]);
    let keys = match &label_alone {
        Some(record) => Keys(record),
        None => Keys::of(value, "an item that is not text", &ITEM_KEYS)?,
    };
    Ok(MenuItem {
        label: keys.words("label")?,
        note: keys.words("note")?,
        is_enabled: keys.flag("enabled", true)?,
    })
}

fn show_menu(call: &mut Call) -> Answer {
    let described = call.value("menu")?;
    let keys = Keys::of(&described, "a menu", &MENU_KEYS)?;
    let items = keys.get("items", "a list", |value| match value {
        Value::Collection(held) if let Collection::List(list) = &**held => Some(&list[..]),
        _ => None,
    })?;
    let items = items.filter(|items| (1..=Menu::MOST_ITEMS).contains(&items.len()));
    let too_many = || ApiError::value(format!("a menu has 1 to {} `items`", Menu::MOST_ITEMS));
    let [x, y] = ["x", "y"].map(|key| keys.get(key, "a number", Value::as_number));
    if call.count_left() > MOST_ARGUMENTS {
        let most = MOST_ARGUMENTS - 1;
        return Err(ApiError::value(format!(
            "a menu binds at most {most} values"
        )));
    }
    let menu = Menu {
        title: keys.words("title")?,
        text: keys.words("text")?,
        items: Result::from_iter(items.ok_or_else(too_many)?.iter().map(item))?,
        at: x?.zip(y?).map(|(x, y)| Point::new(x, y)),
        can_cancel: keys.flag("cancel", false)?,
        pauses: keys.flag("pause", true)?,
        answer: delayed(call, None)?,
    };
    rules::show_menu(call.play_mut()?, Some(menu));
    Ok(Reply::Nothing)
}
