//! What the game goes on to do with whatever a reader has accepted.

use std::cell::RefCell;

use rules::{Control, Floor, Flow, Input, Level, Outfit, Setup};
use scene::figure::{Figure, Pose};
use scene::sea::Weather;
use scene::stage::Stage;
use store::Mods;
use ui::paint::{Painter, vec2};

const ROOM: &str = r#"grid = "....\n####"
things = [{ type = "base:start", at = [0, 0] }, { type = "base:gate", at = [3, 0] }]"#;
const CONTROLS: [Control; 4] = [
    Control::Right,
    Control::Jump,
    Control::Shift,
    Control::Enter,
];

pub fn room() -> Floor {
    Floor::parse(ROOM).unwrap()
}

fn paints(draw: impl FnOnce(&mut Painter)) {
    thread_local!(static PAINTER: RefCell<Painter> = RefCell::default());
    PAINTER.with_borrow_mut(|painter| {
        painter.begin(vec2(640.0, 400.0), 1.0);
        draw(painter);
    });
}

pub fn plays(floor: &Floor, setup: &Setup) {
    let mut level = Level::preview(floor, setup);
    let mut stage = Stage::new(&level, 0);
    stage.marks = floor.minimap.clone();
    for control in CONTROLS {
        (0..8).for_each(|_| level.tick(&[Input::NONE.with(control)]));
    }
    stage.update(&level, &level, 0.5, 0.1, Flow::Forward);
    paints(|painter| {
        let screen = painter.screen();
        stage.draw(painter, screen, &level, &str::to_owned);
        stage.draw_minimap(painter, screen, &level);
        scene::picture::thumbnail(painter, screen, floor, setup);
    });
}

pub fn saves(floor: &Floor) {
    let read = Floor::parse(&floor.to_text().unwrap()).unwrap();
    assert_eq!((&read.name, &read.grid), (&floor.name, &floor.grid));
    assert_eq!(read.things.len(), floor.things.len());
}

/// Wears, applies or draws each item that is not the base game's.
pub fn uses(mods: &Mods) {
    let mut floor = room();
    let mut setup = mods.setup();
    let mut outfit = Outfit::default();
    let items = mods.content().iter();
    for item in items.filter(|item| item.place().package != "base") {
        if item.is("base:species") {
            outfit.set_species(item);
        } else if item.is("base:body_part") {
            outfit.wear(item, true);
        } else if item.is("base:loader") {
            rules::apply_loader(item, &mut floor, &mut setup);
        } else if item.is("base:thing") {
            let at = engine::Cell::new(1, 0);
            floor.things.push(rules::Thing::new(item.id(), at));
        } else if let Ok(weather) = Weather::of(item) {
            paints(|painter| weather.draw(painter, painter.screen(), 1.0));
        }
    }
    if let Ok(figure) = Figure::wearing(mods, &outfit) {
        paints(|painter| figure.draw(painter, &Pose::standing(Default::default(), 1.0)));
    }
    plays(&floor, &setup);
}
