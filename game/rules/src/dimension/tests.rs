use engine::Cell;
use rstest::rstest;

use super::*;
use crate::tests::base_setup;
use crate::{Level, Outcome, Recording, replay};

const FLOOR: &str = "grid = '''\n.......\n.......\n#######\n'''\nthings = [
    { type = 'base:start', at = [0, 1] }, { type = 'base:gate', at = [6, 1], count = 1 },
    { type = 'base:fish', at = [2, 1] }, MORE]";

/// Walks east, or west if mirrored, and tries the gate.
fn outcome(more: &str, mutator: &str) -> Outcome {
    let mut floor = Floor::parse(&FLOOR.replace("MORE", more)).unwrap();
    let mut setup = base_setup("");
    let picked = |item: Content| item.id() == mutator;
    Dimension::enter(&setup.content, Some("base:shallows"), picked).load(&mut floor, &mut setup);
    let way = if mutator == "base:mirror_world" {
        "left"
    } else {
        "right"
    };
    let inputs = Recording::parse(&format!("120 {way}\n1 enter")).unwrap();
    replay(Level::load(&floor, &setup).unwrap(), &inputs).outcome()
}

#[rstest]
#[case(
    "{ type = 'base:spikes', at = [4, 1] }",
    "base:calm_water",
    Outcome::Died,
    Outcome::Won
)]
#[case(
    "{ type = 'base:fish', at = [3, 1] }",
    "base:lenient_gates",
    Outcome::Playing,
    Outcome::Won
)]
#[case(
    "{ type = 'base:pearl', at = [3, 0] }",
    "base:pearl_diver",
    Outcome::Won,
    Outcome::Playing
)]
#[case(
    "{ type = 'base:pearl', at = [4, 1] }",
    "base:pearl_diver",
    Outcome::Won,
    Outcome::Won
)]
#[case("", "base:mirror_world", Outcome::Won, Outcome::Won)]
fn a_mutator_applies_only_when_picked(
    #[case] more: &str,
    #[case] mutator: &str,
    #[case] without: Outcome,
    #[case] with: Outcome,
) {
    assert_eq!((outcome(more, ""), outcome(more, mutator)), (without, with));
}

#[test]
fn mirroring_keeps_wide_things_ramps_and_animations_in_place_on_the_terrain() {
    let more =
        "{ type = 'base:crate', at = [3, 0], size = 2 }, { type = 'base:ramp', at = [1, 1] },
        { type = 'base:lift', at = [0, 0], width = 3, name = 'lift' }";
    let animation = "\nanimations = [{ thing = 'lift', path = 'transform.position.x', keys = [{ time = 0, value = 1 }] }]";
    let mut floor = Floor::parse(&(FLOOR.replace("MORE", more) + animation)).unwrap();
    mirror::mirror(&mut floor, &crate::base_kinds());
    let columns: Vec<_> = floor.things.iter().map(|thing| thing.at.x).collect();
    assert_eq!(columns, [6, 0, 4, 2, 5, 4]);
    assert_eq!(floor.things[4].get("facing").unwrap().to_string(), "east");
    assert_eq!(floor.animations[0].keys[0].value.round(), 3);
}

#[test]
fn a_loader_in_an_ancestors_list_takes_away_adjusts_and_places() {
    let mut setup = base_setup(
        "[[content]]\nid = 'swap'\nparent = 'base:loader'\ninsert_into = 'base:reality'
        take_away = 'base:fish'\nadjust = [{ type = 'base:gate', count = 0 }]
        place = [{ type = 'base:sign', beside = 'base:start', at = [1, 0], text = 'Hi' }, { type = 'base:pike', at = [9, 9] }]",
    );
    let mut floor = Floor::parse(&FLOOR.replace("MORE", "")).unwrap();
    Dimension::enter(&setup.content, Some("base:kelp"), |_| false).load(&mut floor, &mut setup);
    let [_, gate, sign] = &floor.things[..] else {
        panic!("{:?}", floor.things)
    };
    assert_eq!(gate.get("count"), Some(&engine::Value::Int(0)));
    assert_eq!((&*sign.kind, sign.at), ("base:sign", Cell::new(1, 1)));
}

#[rstest]
#[case("take_away = ['base:fsh']", "the nearest is `base:fish`")]
#[case("place = [{ type = 'base:fish' }]", "an entry is like")]
#[case(
    "adjust = [{ type = 'base:gate', cuont = 1 }]",
    "the nearest is `count`"
)]
fn a_loader_with_a_mistake_is_its_mods_fault(#[case] field: &str, #[case] cause: &str) {
    let setup = base_setup(&format!(
        "[[content]]\nid = 'x'\nparent = 'base:loader'\n{field}"
    ));
    let fault = check_loaders(&setup.content, &setup.kinds).unwrap_err();
    assert_eq!((&*fault.package, fault.problem.line), ("test", Some(4)));
    assert!(fault.problem.cause.contains(cause), "{}", fault.problem);
}
