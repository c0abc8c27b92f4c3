//! A small floor, turned and recoloured, with a diver to steer and the drawing's own coordinates
//! to read it in.

use engine::{Cell, CellRect, Direction, Fixed, Point, Value};

use crate::{
    Animation, Colour, DiverAt, DiverState, Floor, Grid, Input, Key, Level, Outcome, Recording,
    Repeat, Setup, Thing,
};

/// In a drawing, a small letter is the thing in a white cell and a capital is it in a black one.
const LEGEND: [(char, &str); 28] = [
    ('s', "start"),
    ('f', "fish"),
    ('g', "gate"),
    ('k', "spikes"),
    ('i', "sign"),
    ('o', "pearl"),
    ('c', "crate"),
    ('w', "switch"),
    ('p', "plate"),
    ('d', "door"),
    ('u', "sluice"),
    ('a', "arrow"),
    ('v', "gravity_floor"),
    ('n', "net"),
    ('e', "pike"),
    ('b', "bell"),
    ('y', "fan"),
    ('t', "portal"),
    ('r', "ramp"),
    ('l', "flounder"),
    ('j', "goby"),
    ('z', "sieve"),
    ('h', "hunter"),
    ('q', "whirlpool"),
    ('m', "moon"),
    ('=', "eel"),
    ('+', "tally"),
    ('%', "ink"),
];

/// What is held on a line of a recording, such as `right jump`.
pub fn input(held: &str) -> Input {
    let recording = Recording::parse(&format!("1 {held}")).unwrap();
    recording.inputs().next().unwrap()
}

#[derive(Clone)]
pub struct Sketch {
    grid: Grid,
    things: Vec<Thing>,
    /// Where a lift two cells wide goes from and to, in a second each way.
    lift: Option<[Cell; 2]>,
}

impl Sketch {
    pub fn new(drawing: &str) -> Self {
        let rows: Vec<&[u8]> = drawing.split_whitespace().map(str::as_bytes).collect();
        let mut things = Vec::new();
        let grid = Grid::from_fn(rows[0].len() as i32, rows.len() as i32, |cell| {
            let symbol = char::from(rows[cell.y as usize][cell.x as usize]);
            Colour::from_symbol(symbol).unwrap_or_else(|| {
                things.push(Thing::new(&kind_of(symbol), cell));
                [Colour::White, Colour::Black][usize::from(symbol.is_uppercase())]
            })
        });
        Self {
            grid,
            things,
            lift: None,
        }
    }

    /// Sets a field of every thing drawn with this letter.
    pub fn set(mut self, letter: char, field: &str, value: Value) -> Self {
        let kind = kind_of(letter);
        for thing in self.things.iter_mut().filter(|thing| thing.kind == kind) {
            thing.set(field, value.clone());
        }
        self
    }

    pub fn facing(self, letter: char, way: Direction) -> Self {
        self.set(letter, "facing", Value::Text(way.name().into()))
    }

    /// Has the fish from one cell eastward count as these.
    pub fn worths(mut self, [x, y]: [i32; 2], worths: &[i64]) -> Self {
        for (x, worth) in (x..).zip(worths) {
            let is_it = |it: &&mut Thing| it.at == Cell::new(x, y) && it.kind == kind_of('f');
            let fish = self.things.iter_mut().find(is_it).unwrap();
            fish.set("counts_as", Value::Int(*worth));
        }
        self
    }

    /// Has the whirlpool in one cell lead to the thing in another.
    pub fn link(self, from: [i32; 2], to: [i32; 2]) -> Self {
        let name = Value::text(&format!("{to:?}"));
        self.set_at(to, "name", name.clone())
            .set_at(from, "to", name)
    }

    fn set_at(mut self, [x, y]: [i32; 2], field: &str, value: Value) -> Self {
        let things = self.things.iter_mut();
        for thing in things.filter(|thing| thing.at == Cell::new(x, y)) {
            thing.set(field, value.clone());
        }
        self
    }

    /// For a thing that shares its cell.
    pub fn and(mut self, letter: char, [x, y]: [i32; 2]) -> Self {
        self.things
            .push(Thing::new(&kind_of(letter), Cell::new(x, y)));
        self
    }

    pub fn lift(mut self, from: [i32; 2], to: [i32; 2]) -> Self {
        self.lift = Some([from, to].map(|[x, y]| Cell::new(x, y)));
        self
    }

    /// As it is drawn.
    pub fn upright(&self) -> Dive {
        self.dive(false, Direction::South, &Setup::default())
    }

    pub fn dive(&self, swapped: bool, down: Direction, setup: &Setup) -> Dive {
        let turn = Turn::new(self.grid.bounds(), down);
        let size = turn.rect(self.grid.bounds());
        let grid = Grid::from_fn(size.width(), size.height(), |cell| {
            let colour = self.grid.get(turn.back(cell.centre()).cell());
            if swapped { colour.flipped() } else { colour }
        });
        let mut floor = Floor {
            grid,
            ..Floor::default()
        };
        for drawn in &self.things {
            let given = drawn.get("facing").and_then(Value::as_text);
            let upright = self.grid.get(drawn.at).first_down().opposite();
            let facing = given.and_then(Direction::from_name).unwrap_or(upright);
            let cells = crate::ThingRef::of_entry(&setup.kinds, drawn).footprint();
            let mut thing = drawn.clone().with("facing", turn.facing(facing));
            thing.at = turn.rect(cells).min;
            floor.things.push(thing);
        }
        if let Some(ends) = self.lift {
            add_lift(&mut floor, ends, turn);
        }
        let mut level = Level::load(&floor, setup).unwrap();
        let start = level.diver(0).unwrap();
        let drawn = self.grid.get(turn.back(start.position).cell());
        level.move_diver(0, start.cell, drawn.first_down().turned(turn.quarters()));
        Dive {
            level,
            turn,
            swapped,
            heard: Vec::new(),
        }
    }
}

fn kind_of(letter: char) -> String {
    let small = letter.to_ascii_lowercase();
    let (_, kind) = LEGEND.iter().find(|(each, _)| *each == small).unwrap();
    format!("base:{kind}")
}

fn add_lift(floor: &mut Floor, ends: [Cell; 2], turn: Turn) {
    let [from, to] = ends.map(|end| turn.rect(CellRect::sized(end, 2, 1)).min);
    let lift = Thing::new("base:lift", from).with("facing", turn.facing(Direction::North));
    floor
        .things
        .push(lift.with("name", Value::Text("lift".into())));
    for (axis, ends) in [("x", [from.x, to.x]), ("y", [from.y, to.y])] {
        let key = |second: usize| Key {
            time: Fixed::from_int(second as i32),
            value: Fixed::from_int(ends[second]),
            ..Key::default()
        };
        floor.animations.push(Animation {
            thing: "lift".into(),
            path: format!("transform.position.{axis}").into(),
            keys: vec![key(0), key(1)],
            repeat: Repeat::PingPong,
            ..Animation::default()
        });
    }
}

/// Takes a drawing's coordinates to those of the floor in which its south is `down`.
#[derive(Clone, Copy)]
struct Turn {
    down: Direction,
    offset: Point,
}

impl Turn {
    fn new(drawing: CellRect, down: Direction) -> Self {
        let offset = Point::ZERO;
        let offset = offset - Self { down, offset }.rect(drawing).min.centre();
        Self { down, offset }
    }

    fn quarters(self) -> i32 {
        self.down as i32 - Direction::South as i32
    }

    fn facing(self, way: Direction) -> Value {
        Value::Text(way.turned(self.quarters()).name().into())
    }

    fn rect(self, cells: CellRect) -> CellRect {
        let turned = |cell: Cell| (cell.centre().out_of_frame(self.down) + self.offset).cell();
        CellRect::between(turned(cells.min), turned(cells.max))
    }

    fn back(self, point: Point) -> Point {
        (point - self.offset).into_frame(self.down)
    }
}

#[derive(Clone)]
pub struct Dive {
    pub level: Level,
    turn: Turn,
    swapped: bool,
    heard: Vec<engine::Text>,
}

pub fn in_every_aspect(sketch: &Sketch, test: impl Fn(&mut Dive)) {
    for down in Direction::ALL {
        for swapped in [false, true] {
            println!("down {down:?}, colours swapped: {swapped}");
            test(&mut sketch.dive(swapped, down, &Setup::default()));
        }
    }
}

impl Dive {
    pub fn tick(&mut self, input: Input) {
        self.level.tick(&[input]);
        let cues = self.level.cues().iter();
        self.heard.extend(cues.map(|cue| cue.name.clone()));
    }

    /// Plays the lines of a recording, given with commas between them.
    pub fn play(&mut self, lines: &str) -> &mut Self {
        let recording = Recording::parse(&lines.replace(',', "\n")).unwrap();
        recording.inputs().for_each(|input| self.tick(input));
        self
    }

    /// Walks to the middle of a column, and stops there.
    pub fn walk_to(&mut self, column: i32) -> &mut Self {
        for _ in 0..300 {
            let to_go = Fixed::from_int(column) - self.position().x;
            if to_go.abs() < Fixed::ratio(1, 4) {
                break;
            }
            let goes_right = (to_go > Fixed::ZERO) == (self.down() == Direction::South);
            self.tick(input(if goes_right { "right" } else { "left" }));
        }
        self.play("30")
    }

    pub fn shift(&mut self) -> &mut Self {
        self.play("1 shift, 30")
    }

    pub fn enter(&mut self) -> &mut Self {
        self.play("1 enter, 1")
    }

    pub fn diver(&self) -> DiverAt {
        self.level.diver(0).unwrap()
    }

    pub fn position(&self) -> Point {
        self.turn.back(self.diver().position)
    }

    pub fn cell(&self) -> [i32; 2] {
        let cell = self.position().cell();
        [cell.x, cell.y]
    }

    pub fn down(&self) -> Direction {
        self.diver().down.turned(-self.turn.quarters())
    }

    pub fn open(&self) -> Colour {
        let open = self.diver().open;
        if self.swapped { open.flipped() } else { open }
    }

    pub fn is_dead(&self) -> bool {
        self.level.outcome() == Outcome::Died && self.diver().state == DiverState::Dead
    }

    pub fn has_won(&self) -> bool {
        self.level.outcome() == Outcome::Won
    }

    /// How often a cue has been given.
    pub fn heard(&self, cue: &str) -> usize {
        self.heard.iter().filter(|name| *name == cue).count()
    }

    pub fn first<T: 'static>(&self) -> &T {
        self.level.world().all::<T>().next().unwrap().2
    }

    /// The cells of all things of a type, in order.
    pub fn cells_of<T: 'static>(&self) -> Vec<[i32; 2]> {
        let all = self.level.world().all::<T>();
        self.drawn(all.map(|(_, node, _)| node.transform.position.cell()))
    }

    /// What each fish of the shoal counts as, first in line first.
    pub fn line(&self) -> Vec<i32> {
        let world = self.level.world();
        let line = crate::shoal::line(world, self.diver().handle).into_iter();
        line.map(|fish| crate::ThingRef::of_entity(world, fish).unwrap().counts_as())
            .collect()
    }

    /// A row as it now is, in the drawing's symbols.
    pub fn row(&self, y: i32) -> String {
        let terrain = self.level.terrain();
        let drawn = |cell: Cell| (self.turn.back(cell.centre()).cell(), terrain.colour(cell));
        let cells =
            std::collections::BTreeMap::from_iter(terrain.grid().bounds().cells().map(drawn));
        let row = cells.into_iter().filter(|(cell, _)| cell.y == y);
        row.map(|(_, colour)| {
            if self.swapped {
                colour.flipped()
            } else {
                colour
            }
            .symbol()
        })
        .collect()
    }

    /// The cells that crates cover, in order.
    pub fn crates(&self) -> Vec<[i32; 2]> {
        let terrain = self.level.terrain();
        let covered = |cell: &Cell| terrain.marks(*cell).is_some_and(|marks| marks.pushable);
        self.drawn(terrain.grid().bounds().cells().filter(covered))
    }

    fn drawn(&self, cells: impl Iterator<Item = Cell>) -> Vec<[i32; 2]> {
        let cells = cells.map(|cell| self.turn.back(cell.centre()).cell());
        let mut cells: Vec<_> = cells.map(|cell| [cell.x, cell.y]).collect();
        cells.sort_unstable();
        cells
    }
}
