//! The built-in types that a field can have.

use super::{Field, FieldType, Reflect, StateKey};
use crate::snapshot::{Reader, Writer};
use crate::{Cell, Direction, Fixed, Handle, Point, Text, Value};

/// The range declared for `holder`, cut to what its type can store.
fn range_within(holder: &Field, least: i64, most: i64) -> (i64, i64) {
    match &holder.ty {
        FieldType::Int(range) => (least.max(*range.start()), most.min(*range.end())),
        _ => (least, most),
    }
}

macro_rules! whole_number_leaves {
    ($($ty:ty),*) => {$(
        crate::leaf! {
            $ty,
            ty: |holder| {
                let (least, most) = range_within(holder, <$ty>::MIN.into(), <$ty>::MAX.into());
                FieldType::Int(least..=most)
            },
            get: |whole| Value::Int((*whole).into()),
            set: |value| value.as_int().and_then(|whole| whole.try_into().ok()),
            key: |whole, key| key.add(*whole as u64),
        }
    )*};
}

whole_number_leaves!(i8, u8, u16, i32, u32);

crate::leaf! {
    bool,
    ty: |_holder| FieldType::Bool,
    get: |flag| Value::Bool(*flag),
    set: |value| value.as_bool(),
    key: |flag, key| key.add(u64::from(*flag)),
}

crate::leaf! {
    Fixed,
    ty: |holder| {
        let limit = i64::from(Fixed::LIMIT);
        let (least, most) = range_within(holder, -limit, limit);
        FieldType::Number(Fixed::from_int(least as i32)..=Fixed::from_int(most as i32))
    },
    get: |number| Value::Number(*number),
    set: |value| value.as_number(),
    key: |number, key| key.add(number.raw() as u64),
}

crate::leaf! {
    Text,
    ty: |_holder| FieldType::Text,
    get: |text| Value::Text(text.clone()),
    set: |value| value.as_text().map(Text::new),
    key: |text, key| key.add_text(text),
}

crate::leaf! {
    Option<Handle>,
    ty: |_holder| FieldType::Entity,
    get: |entity| entity.map_or(Value::Nil, Value::Entity),
    set: |value| Some(value.as_entity()),
    key: |entity, key| key.add(entity.map_or(u64::MAX, |handle| handle.index() as u64)),
}

crate::choice!(Direction);

/// `x` and `y` share the role, range and description of the field that holds them.
macro_rules! pairs {
    ($($pair:ty: $part:ty),*) => {$(
        impl Reflect for $pair {
            const LEAVES: usize = 2;

            fn describe(holder: &Field, fields: &mut Vec<Field>) {
                for axis in ["x", "y"] {
                    let path = format!("{}.{axis}", holder.path).into();
                    <$part>::describe(&Field { path, ..holder.clone() }, fields);
                }
            }

            fn leaf(&self, leaf: usize) -> Value {
                [self.x, self.y][leaf].leaf(0)
            }

            fn set_leaf(&mut self, leaf: usize, value: &Value) {
                [&mut self.x, &mut self.y][leaf].set_leaf(0, value);
            }

            #[inline]
            fn add_to_key(&self, key: &mut StateKey) {
                self.x.add_to_key(key);
                self.y.add_to_key(key);
            }

            fn save(&self, to: &mut Writer) {
                to.put(self);
            }

            fn restore(&mut self, from: &mut Reader) {
                from.take(self);
            }
        }
    )*};
}

pairs!(Point: Fixed, Cell: i32);
