//! The declarations that implement [`Reflect`](crate::Reflect).

/// Declares a struct with its defaults, and reflects every field.
///
/// `#[field(..)]` gives the [`Role`](crate::Role) and, for numbers, an optional range. The doc
/// comment becomes the description that the inspector and the manual show.
///
/// ```
/// engine::reflect! {
///     pub struct Lamp {
///         /// How many cells it lights.
///         #[field(Setting, 1..=9)]
///         pub reach: i32 = 3,
///         /// Ticks since the level began; it blinks once a second.
///         #[field(Cyclic(60))]
///         pub age: u32 = 0,
///     }
/// }
/// assert_eq!(Lamp::default().reach, 3);
/// ```
#[macro_export]
macro_rules! reflect {
    (@range) => { i32::MIN..=i32::MAX };
    (@range $range:expr) => { $range };
    (@key $key:ident, $value:expr, Bookkeeping) => {};
    (@key $key:ident, $value:expr, Cyclic($period:expr)) => {
        $key.add(i64::from($value).rem_euclid($period) as u64)
    };
    (@key $key:ident, $value:expr, $role:ident) => { $crate::Reflect::add_to_key(&$value, $key) };
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident {$(
            $(#[doc = $doc:literal])*
            #[field($role:ident $(($period:expr))? $(, $range:expr)?)]
            $field_vis:vis $field:ident: $ty:ty = $default:expr,
        )+}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        $vis struct $name {
            $($(#[doc = $doc])* $field_vis $field: $ty,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        impl $crate::Reflect for $name {
            const LEAVES: usize = 0 $(+ <$ty as $crate::Reflect>::LEAVES)+;

            fn describe(holder: &$crate::Field, fields: &mut Vec<$crate::Field>) {$(
                let field = holder.inner(
                    stringify!($field),
                    $crate::Role::$role $(($period))?,
                    concat!($($doc),*),
                    $crate::reflect!(@range $($range)?),
                );
                <$ty as $crate::Reflect>::describe(&field, fields);
            )+}

            fn leaf(&self, leaf: usize) -> $crate::Value {
                $(let Some(leaf) = leaf.checked_sub(<$ty as $crate::Reflect>::LEAVES) else {
                    return $crate::Reflect::leaf(&self.$field, leaf);
                };)+
                let _past_the_last = leaf;
                $crate::Value::Nil
            }

            fn set_leaf(&mut self, leaf: usize, value: &$crate::Value) {
                $(let Some(leaf) = leaf.checked_sub(<$ty as $crate::Reflect>::LEAVES) else {
                    return $crate::Reflect::set_leaf(&mut self.$field, leaf, value);
                };)+
                let _past_the_last = leaf;
            }

            #[inline]
            fn add_to_key(&self, _key: &mut $crate::StateKey) {
                $($crate::reflect!(@key _key, self.$field, $role $(($period))?);)+
            }

            fn save(&self, to: &mut $crate::Writer) {
                $($crate::Reflect::save(&self.$field, to);)+
            }

            fn restore(&mut self, from: &mut $crate::Reader) {
                $($crate::Reflect::restore(&mut self.$field, from);)+
            }
        }
    };
}

/// Lets a plain enum be a field, written in files as a word. The enum has serde's traits, and
/// constants `ALL` and `NAMES` in the order of its variants.
#[macro_export]
macro_rules! choice {
    ($ty:ty) => {
        $crate::leaf! {
            $ty,
            ty: |_holder| $crate::FieldType::choice(&<$ty>::NAMES),
            get: |chosen| {
                $crate::Value::Text($crate::Text::new_static(<$ty>::NAMES[*chosen as usize]))
            },
            set: |value| {
                let word = value.as_text();
                let place = <$ty>::NAMES.iter().position(|name| Some(*name) == word);
                place.map(|place| <$ty>::ALL[place])
            },
            key: |chosen, key| key.add(*chosen as u64),
        }
    };
}

/// Reflects a type that is a single value.
#[doc(hidden)]
#[macro_export]
macro_rules! leaf {
    (
        $ty:ty,
        ty: |$holder:ident| $field_type:expr,
        get: |$read:ident| $get:expr,
        set: |$value:ident| $set:expr,
        key: |$keyed:ident, $key:ident| $add:expr,
    ) => {
        impl $crate::Reflect for $ty {
            const LEAVES: usize = 1;

            fn describe($holder: &$crate::Field, fields: &mut Vec<$crate::Field>) {
                fields.push($holder.typed($field_type));
            }

            fn leaf(&self, _leaf: usize) -> $crate::Value {
                let $read = self;
                $get
            }

            fn set_leaf(&mut self, _leaf: usize, $value: &$crate::Value) {
                if let Some(new) = $set {
                    *self = new;
                }
            }

            #[inline]
            fn add_to_key(&self, $key: &mut $crate::StateKey) {
                let $keyed = self;
                $add;
            }

            fn save(&self, to: &mut $crate::Writer) {
                to.put(self);
            }

            fn restore(&mut self, from: &mut $crate::Reader) {
                from.take(self);
            }
        }
    };
}
