//! The stage, playing real levels.

use engine::{Direction, Group};
use rules::{Announcement, Colour, Control, Floor, Input, Setup};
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
        Self::of(Self::load(length, &Setup::default()), 0)
    }

    fn load(length: usize, setup: &Setup) -> Level {
        let air = ".".repeat(length);
        let ground = "#".repeat(length);
        let text = format!(
            r#"format = 1
name = "Corridor"
grid = "{air}\n{ground}"
things = [{{ type = "base:start", at = [0, 0] }}, {{ type = "base:fish", at = [2, 0] }}]"#
        );
        Level::load(&Floor::parse(&text).unwrap(), setup).unwrap()
    }

    fn of(level: Level, player: usize) -> Self {
        Self {
            stage: Stage::new(&level, player),
            painter: Painter::default(),
            level,
        }
    }

    /// One frame, which shows `level` in place of the last.
    fn show(&mut self, level: Level, flow: Flow) {
        let before = std::mem::replace(&mut self.level, level);
        self.stage
            .update(&before, &self.level, 0.5, 1.0 / 60.0, flow);
        self.painter.begin(RECT.size(), 1.0);
        self.stage
            .draw(&mut self.painter, RECT, &self.level, &str::to_owned);
    }

    /// The colour that is recessed, and 1 while south is at the bottom or -1 while north is.
    fn seen(&self) -> (Colour, f32) {
        let angle = self.stage.lens().unwrap().angle();
        (self.stage.board.shift().recessed(), angle.cos())
    }

    fn play(&mut self, ticks: u32, held: &[Control]) {
        let input = held
            .iter()
            .fold(Input::default(), |input, &control| input.with(control));
        for _ in 0..ticks {
            let mut level = self.level.clone();
            level.tick(&[input]);
            self.stage.hear(level.cues());
            self.show(level, Flow::Forward);
        }
    }

    fn count<T: 'static>(&self) -> usize {
        self.stage.entities.world.all::<T>().count()
    }

    fn awake_weed(&self) -> Vec<i32> {
        let world = &self.stage.entities.world;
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
        made.extend(
            show.stage
                .entities
                .world
                .all::<Particle>()
                .map(|(me, ..)| me),
        );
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
        assert_eq!(show.stage.board.shift().recessed(), Colour::Black);
    }
}

#[test]
fn a_diver_is_drawn_between_its_last_two_positions() {
    let mut show = Show::corridor(8);
    show.play(10, &[Control::Right]);
    let before = show.level.diver(0).unwrap().position.to_vec2();
    show.play(1, &[Control::Right]);
    let after = show.level.diver(0).unwrap().position.to_vec2();
    let drawn = show.stage.entities.world.state.divers[0].at;
    assert!(before != after && drawn.abs_diff_eq(before.lerp(after, 0.5), 1e-4));
}

#[test]
fn play_and_rewind_tell_the_views_of_a_shift_by_announcements_and_rebuild_nothing() {
    let mut show = Show::corridor(8);
    let listener = show.stage.model.subscribe();
    show.play(2, &[]);
    let start = show.level.clone();
    show.stage.model.read(listener);
    let shift = |open, from: Direction| {
        let to = from.opposite();
        [
            Announcement::ColourChanged(open),
            Announcement::RotationStarted { from, to },
            Announcement::RotationEnded(to),
        ]
    };
    show.play(40, &[Control::Shift]);
    let heard = Vec::from_iter(show.stage.model.read(listener));
    assert_eq!(heard, shift(Colour::Black, Direction::South));
    assert_eq!(show.seen(), (Colour::Black, -1.0));
    (0..40).for_each(|_| show.show(start.clone(), Flow::Rewinding));
    let heard = Vec::from_iter(show.stage.model.read(listener));
    assert_eq!(heard, shift(Colour::White, Direction::North));
    assert_eq!(show.seen(), (Colour::White, 1.0));
}

#[test]
fn in_a_party_only_the_view_of_the_player_who_shifts_turns_over() {
    let setup = Setup {
        divers: 2,
        ..Setup::default()
    };
    let mut level = Show::load(8, &setup);
    let mut shows = [0, 1].map(|player| Show::of(level.clone(), player));
    for tick in 0..45 {
        let shift = Input::NONE.with(Control::Shift);
        level.tick(&[Input::NONE, if tick < 2 { Input::NONE } else { shift }]);
        for show in &mut shows {
            show.show(level.clone(), Flow::Forward);
        }
    }
    let seen = shows.map(|show| show.seen());
    assert_eq!(seen, [(Colour::White, 1.0), (Colour::Black, -1.0)]);
}

#[test]
fn the_first_frame_shows_a_level_as_it_stands_with_no_roll() {
    let mut played = Show::corridor(8);
    played.play(2, &[]);
    played.play(40, &[Control::Shift]);
    let mut show = Show::of(Show::load(8, &Setup::default()), 0);
    show.show(played.level, Flow::Forward);
    assert_eq!(show.seen(), (Colour::Black, -1.0));
}

#[test]
fn a_resting_fish_mills_about_in_its_cell_and_needs_no_task() {
    let mut show = Show::corridor(8);
    let mut places = Vec::new();
    for _ in 0..20 {
        show.play(30, &[]);
        places.extend(
            show.stage
                .entities
                .world
                .all::<Swimmer>()
                .map(|(.., fish)| fish.at),
        );
    }
    let spread = Rect::around(places);
    assert!(spread.w > 0.02 && Rect::new(1.8, -0.2, 0.4, 0.4).intersection(spread).w > 0.02);
    assert!(spread.w < 0.25 && spread.h < 0.2, "{spread:?}");
    assert_eq!(show.stage.statistics().tasks, 1, "the diver's breath");
}
