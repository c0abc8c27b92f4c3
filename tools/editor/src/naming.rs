//! Names that must not be used twice: of things, states, parameters and files.

use engine::Text;

/// `wanted`, or failing that `wanted_2`, `wanted_3` and so on.
pub fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> Text {
    let mut name = Text::from(wanted);
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{wanted}_{number}").into();
    }
    name
}
