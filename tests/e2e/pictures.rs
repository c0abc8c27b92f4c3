//! `map` and `sheet`.

use store::Location;
use ui::paint::Rgba;
use ui::theme;

use crate::sandbox::Sandbox;

const FLOOR: &str = r#"format = 1
name = "One Fish"
grid = """
......
###XX#
"""
things = [{ type = "base:start", at = [0, 0] }, { type = "base:fish", at = [2, 0] }]
"#;

fn pixels(sandbox: &Sandbox, file: &str) -> Vec<Rgba> {
    let image = Location::disk(sandbox.path(file)).image().unwrap();
    image.pixels().collect()
}

#[test]
fn map_draws_cells_and_things_with_no_display() {
    let sandbox = Sandbox::new();
    sandbox.write("one.floor", FLOOR);
    let said = sandbox
        .run("map one.floor --out one.png --json")
        .exits(0)
        .json();
    assert_eq!(
        (said["width"].as_u64(), said["height"].as_u64()),
        (Some(336), Some(144))
    );
    let pixels = pixels(&sandbox, "one.png");
    for colour in [theme::PAPER, theme::INK, theme::STONE, theme::CORAL] {
        assert!(pixels.contains(&colour), "{colour:?}");
    }
}

#[test]
fn map_will_not_write_over_the_floor() {
    let sandbox = Sandbox::new();
    sandbox.write("one.floor", FLOOR);
    sandbox.run("map one.floor --out one.floor").exits(2);
    assert_eq!(sandbox.read("one.floor"), FLOOR);
}

#[test]
fn a_sheet_has_a_card_for_each_floor() {
    let sandbox = Sandbox::new();
    let coral = |floors: &str| {
        sandbox.write(
            "my.game",
            format!("format = 1\nname = 'Mine'\nfloors = [{floors}]"),
        );
        sandbox
            .run("sheet my.game --out all.png --columns 2")
            .exits(0);
        pixels(&sandbox, "all.png")
            .iter()
            .filter(|&&pixel| pixel == theme::CORAL)
            .count()
    };
    for name in ["a.floor", "b.floor", "c.floor"] {
        sandbox.write(name, FLOOR);
    }
    let one = coral("'a.floor'");
    let three = coral("'a.floor', 'b.floor', 'c.floor'");
    assert!(
        one > 50 && three.abs_diff(3 * one) < one / 10,
        "{one} and {three}"
    );
}
