//! The stage, playing real levels.

use engine::Group;
use rules::{Control, Floor, Input, Setup};
use ui::paint::{Painter, Rect};

use super::particle::Particle;
use super::swimmer::Swimmer;
use super::weed::Weed;
use super::*;

const RECT: Rect = Rect::new(0.0, 0.0, 640.0, 360.0);

struct Show {
    level: Level,
    stage: Stage,
    painter: Painter,
}

impl Show {
    /// A corridor `length` long, with a diver at its west end and a fish two cells on.
    fn corridor(length: usize) -> Self {
        let (air, ground) = (".".repeat(length), "#".repeat(length));
        let text = format!(
            r#"format = 1
name = "Corridor"
grid = "{air}\n{ground}"
things = [{{ type = "base:start", at = [0, 0] }}, {{ type = "base:fish", at = [2, 0] }}]"#
        );
        let level = Level::load(&Floor::parse(&text).unwrap(), &Setup::default()).unwrap();
        let (stage, painter) = (Stage::new(&level, 0), Painter::default());
        Self {
            level,
            stage,
            painter,
        }
    }

    fn play(&mut self, ticks: u32, held: &[Control]) {
        let input = held
            .iter()
            .fold(Input::default(), |input, &control| input.with(control));
        for _ in 0..ticks {
            let before = self.level.clone();
            self.level.tick(&[input]);
            self.stage.hear(self.level.cues());
            self.stage
                .update(&before, &self.level, 0.5, 1.0 / 60.0, Flow::Forward);
            self.painter.begin(RECT.size(), 1.0);
            self.stage
                .draw(&mut self.painter, RECT, &self.level, &str::to_owned);
        }
    }

    fn count<T: 'static>(&self) -> usize {
        self.stage.cast.world.all::<T>().count()
    }

    fn awake_weed(&self) -> Vec<i32> {
        let world = &self.stage.cast.world;
        let awake = world
            .all::<Weed>()
            .filter(|(me, ..)| world.is_in(*me, Group::Updateable));
        awake
            .map(|(_, node, _)| node.transform.position.cell().x)
            .collect()
    }
}

#[test]
fn the_camera_keeps_up_and_only_weed_near_it_is_awake() {
    let mut show = Show::corridor(200);
    show.play(5, &[]);
    assert!(!show.awake_weed().is_empty() && show.awake_weed().iter().all(|&x| x < 30));
    show.play(600, &[Control::Right]);
    let diver = show.level.diver(0).unwrap().position.to_vec2();
    assert!(
        RECT.inset(100.0)
            .contains(show.stage.lens().unwrap().to_screen(diver))
    );
    assert!(!show.awake_weed().is_empty() && show.awake_weed().iter().all(|&x| x > 30));
    assert_eq!(show.count::<Swimmer>(), 1, "the fish came along");
}

#[test]
fn particles_are_reused_from_the_pool() {
    let mut show = Show::corridor(8);
    let mut indices = std::collections::BTreeSet::new();
    let mut made = std::collections::BTreeSet::new();
    for _ in 0..8 {
        show.play(1, &[Control::Jump]);
        made.extend(show.stage.cast.world.all::<Particle>().map(|(me, ..)| me));
        show.play(60, &[]);
    }
    indices.extend(made.iter().map(|particle| particle.index()));
    assert!(
        made.len() > 30 && indices.len() < 20,
        "{} in {}",
        made.len(),
        indices.len()
    );
}

#[test]
fn a_shift_turns_the_world_over_unless_it_is_fixed() {
    for (fixed_world, turned) in [(false, -1.0), (true, 1.0)] {
        let mut show = Show::corridor(8);
        show.stage.options.fixed_world = fixed_world;
        show.play(2, &[]);
        show.play(40, &[Control::Shift]);
        assert_eq!(show.stage.lens().unwrap().angle().cos(), turned);
        assert_eq!(show.stage.board.turn().recessed(), rules::Colour::Black);
    }
}

#[test]
fn a_diver_is_drawn_between_its_last_two_positions() {
    let mut show = Show::corridor(8);
    show.play(10, &[Control::Right]);
    let before = show.level.diver(0).unwrap().position.to_vec2();
    show.play(1, &[Control::Right]);
    let after = show.level.diver(0).unwrap().position.to_vec2();
    let drawn = show.stage.cast.world.state.divers[0].at;
    assert!(before != after && drawn.abs_diff_eq(before.lerp(after, 0.5), 1e-4));
}
