//! Fields by name and by path.

use rstest::rstest;

use super::*;
use crate::{FieldError, FieldType};

#[test]
fn fields_are_listed_with_type_range_and_description() {
    let (world, [a]) = yard(["a"]);
    let fields = world.fields(a).unwrap();
    let heat = fields.iter().find(|field| field.path == "heat").unwrap();
    assert_eq!(heat.ty, FieldType::Int(0..=9));
    assert_eq!(heat.doc, "How hot it is.");
    for field in fields {
        let value = world.get_path(a, &field.path).unwrap();
        assert_eq!(field.accept(&value), Ok(value));
    }
}

#[rstest]
#[case("name", Value::text("exit"))]
#[case("facing", Value::text("west"))]
#[case("update_order", Value::Int(16))]
#[case("flushable", Value::Bool(false))]
#[case("transform.position.x", Value::Number(Fixed::HALF))]
#[case("heat", Value::Int(9))]
#[case("level", Value::Number(-Fixed::ONE))]
fn what_is_set_is_read_back(#[case] path: &str, #[case] value: Value) {
    let (mut world, []) = yard([]);
    let gauge = world.create(kind(&world, "gauge"), at(0, 0)).unwrap();
    world.set_path(gauge, path, &value).unwrap();
    assert_eq!(world.get_path(gauge, path), Ok(value));
}

#[rstest]
#[case(
    "haet",
    Value::Int(1),
    "value error: test:probe has no field `haet`; the nearest is `heat`"
)]
#[case(
    "transform.position.z",
    Value::Int(1),
    "the nearest is `transform.position.x`"
)]
#[case(
    "heat",
    Value::text("9"),
    "type error: `heat` is a whole number, but was given text"
)]
#[case(
    "heat",
    Value::Number(Fixed::HALF),
    "is a whole number, but was given a number"
)]
#[case(
    "heat",
    Value::Int(10),
    "value error: `heat` is a whole number from 0 to 9, not `10`"
)]
#[case(
    "facing",
    Value::text("up"),
    "is one of north, east, south, west, not `up`"
)]
#[case("transform.position.x", Value::Int(i64::MAX), "value error")]
fn a_bad_value_is_refused_by_name(#[case] path: &str, #[case] value: Value, #[case] says: &str) {
    let (mut world, [a]) = yard(["a"]);
    let before = world.hash();
    let error = world.set_path(a, path, &value).unwrap_err().to_string();
    assert!(error.contains(says), "{error}");
    assert_eq!(world.hash(), before);
}

#[test]
fn a_resolved_path_holds_for_subtypes_and_on_other_threads() {
    let (mut world, [a]) = yard(["a"]);
    let x = world.resolve(a, "transform.position.x").unwrap();
    let gauge = world.create(kind(&world, "gauge"), at(0, 0)).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| world.set_field(gauge, x, &Value::Int(8)).unwrap());
    });
    assert_eq!(world.in_cell(Cell::new(8, 0))[..], [gauge]);
    world.remove(gauge, Removal::Drop);
    world.tick();
    assert_eq!(world.get_field(gauge, x), Err(FieldError::Gone));
}

#[test]
fn an_entity_hears_of_changes_only_after_its_init() {
    let (mut world, [loaded]) = yard(["a"]);
    for entity in [loaded, create(&mut world, "b")] {
        world.set_path(entity, "heat", &Value::Int(1)).unwrap();
        assert_eq!(world.get::<Probe>(entity).unwrap().changes, 1);
    }
}
