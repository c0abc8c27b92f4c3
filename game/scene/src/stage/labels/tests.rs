//! Labels held against the floors that the game ships.

use engine::Cell;
use rules::{Colour, Flow, Recording, Setup};
use store::{Game, Location};

use super::room::overlaps;
use super::*;
use crate::board::area_of;
use crate::stage::Stage;
use crate::stage::swimmer::Swimmer;

/// The floor's place in a window of 1280 by 720.
const VIEW: Rect = Rect::new(64.0, 88.0, 1152.0, 568.0);
const TICKS_A_FRAME: usize = 15;

struct Show {
    name: String,
    level: Level,
    stage: Stage,
    painter: Painter,
}

/// Each floor of the campaign, with its winning replay, and a sign where the diver starts.
fn campaign() -> impl Iterator<Item = (Show, Recording)> {
    let game = Game::open(Location::asset("games/shoalshift/shoalshift.game")).unwrap();
    assert!(game.len() >= 40);
    (0..game.len()).map(move |index| {
        let mut floor = game.floor(index).unwrap();
        let start = floor.things.iter().find(|it| it.kind == "base:start");
        let mut sign = rules::Thing::new("base:sign", start.unwrap().at);
        let words = engine::Value::Text("The gate counts both colours.".into());
        sign.fields.push(("text".into(), words));
        floor.things.push(sign);
        let level = Level::load(&floor, &Setup::default()).unwrap();
        let path = game
            .paths()
            .nth(index)
            .unwrap()
            .replace(".floor", ".inputs");
        let inputs = game.location().sibling(&path).unwrap().text().unwrap();
        let show = Show {
            name: floor.name,
            stage: Stage::new(&level, 0),
            level,
            painter: Painter::default(),
        };
        (show, Recording::parse(&inputs).unwrap())
    })
}

impl Show {
    /// Draws a frame, with signs as long as a wordy language makes them, and checks it.
    fn frame(&mut self) {
        let seconds = TICKS_A_FRAME as f32 / 60.0;
        let level = &self.level;
        self.stage.update(level, level, 1.0, seconds, Flow::Forward);
        self.painter.begin(vec2(1280.0, 720.0), 1.0);
        let words = |text: &str| format!("{text} And half as much again.");
        self.stage.draw(&mut self.painter, VIEW, level, &words);

        let at = format!("{} on tick {}", self.name, level.ticks());
        let mut in_sight = self.what_matters();
        for label in self.stage.labels.placements.values().map(Placement::rect) {
            let covered = in_sight.iter().find(|(_, rect)| overlaps(*rect, label));
            assert_eq!(covered, None, "{at}");
            assert!(
                VIEW.contains(label.min()) && VIEW.contains(label.max()),
                "{at}"
            );
            in_sight.push(("a label".into(), label));
        }
        let (gate, ..) = level.gate().unwrap();
        let middle = ThingRef::of_entity(level.world(), gate).unwrap().middle();
        let on_screen = self.stage.lens().unwrap().to_screen(middle.to_vec2());
        if self.is_settled() && VIEW.contains(on_screen) {
            assert!(self.has_label(gate), "{at}: the gate's number is not shown");
        }
    }

    fn is_settled(&self) -> bool {
        let shift = self.stage.board.shift();
        shift.span().2 == 1.0 && shift.swing() == Vec2::ZERO
    }

    fn has_label(&self, thing: Handle) -> bool {
        self.stage.labels.placements.contains_key(&thing)
    }

    /// Every thing but the start, a taken pearl and the shoal, and then each fish as it is drawn.
    fn what_matters(&self) -> Vec<(String, Rect)> {
        let lens = self.stage.lens().unwrap();
        let seen = |rect: Rect| Rect::around(rect.corners().map(|at| lens.to_screen(at)));
        let world = self.level.world();
        let mut found = Vec::new();
        for entity in world.entities() {
            let thing = ThingRef::of_entity(world, entity).unwrap();
            let id = world.registry().id(thing.kind()).to_string();
            let is_gone = self.level.outcome() == rules::Outcome::Won;
            if let Some(diver) = self.stage.entities.world.state.divers.first()
                && world.state.divers().contains(&entity)
            {
                let body = seen(Rect::centred(diver.at, Vec2::splat(0.9)));
                found.extend((!is_gone).then_some((id, body)));
            } else if !thing.is(Role::Start) && !thing.is_taken() && thing.leader().is_none() {
                let off_centre = thing.transform().position - thing.cell().centre();
                let cells = area_of(thing.footprint()).moved(off_centre.to_vec2());
                found.push((id, seen(cells.inset(0.06))));
            }
        }
        for (.., fish) in self.stage.entities.world.all::<Swimmer>() {
            let body = Rect::centred(fish.at, Vec2::splat(0.6));
            found.push(("a fish".into(), seen(body)));
        }
        found
    }
}

#[test]
fn on_the_way_through_each_floor_no_label_covers_anything_and_the_gate_has_its_number() {
    for (mut show, recording) in campaign() {
        let inputs: Vec<_> = recording.inputs().collect();
        show.frame();
        for inputs in inputs.chunks(TICKS_A_FRAME) {
            inputs.iter().for_each(|input| show.level.tick(&[*input]));
            show.frame();
        }
    }
}

#[test]
fn no_sign_covers_anything_from_wherever_it_is_read() {
    let mut readings = 0;
    for (mut show, _) in campaign().step_by(10) {
        let start = show.level.clone();
        let signs = start.world().all::<rules::things::Sign>();
        for (sign, node, _) in signs {
            let around = engine::CellRect::sized(node.transform.position.cell(), 1, 1).grown(2);
            let colour = |cell: &Cell| start.terrain().colour(*cell);
            for cell in around.cells().filter(|cell| colour(cell) != Colour::Stone) {
                show.level = start.clone();
                show.level.move_diver(0, cell, colour(&cell).first_down());
                show.stage = Stage::new(&show.level, 0);
                show.frame();
                assert!(show.has_label(sign), "{} from {cell}", show.name);
                readings += 1;
            }
        }
    }
    assert!(readings > 100);
}

#[test]
fn a_label_stays_at_home_until_that_is_taken() {
    let home = Rect::new(100.0, 100.0, 80.0, 20.0);
    let mut room = Room {
        view: VIEW,
        step: 10.0,
        taken: Vec::new(),
    };
    assert_eq!(room.find(home), Vec2::ZERO);
    room.taken.push(Rect::new(120.0, 90.0, 40.0, 40.0));
    // There is no room above, at the view's edge.
    assert_eq!(room.find(home), vec2(0.0, 40.0));
}
