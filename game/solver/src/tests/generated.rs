use engine::Direction;
use rules::{Floor, Setup};

use super::solved;
use crate::{Cancel, Options, Recipe, Verdict, Without, generate, generate_many};

fn small(things: &[&str]) -> Recipe {
    let things = things.iter().map(|id| (*id).into()).collect();
    Recipe {
        width: 10,
        height: 6,
        difficulty: 2,
        things,
        has_sums: false,
    }
}

fn length(floor: &Floor) -> Option<(u32, usize)> {
    let way = solved(
        floor,
        &Options {
            allow_tight: false,
            ..Options::default()
        },
    )
    .solution;
    way.map(|way| (way.shifts, way.moves()))
}

#[rstest::rstest]
#[case(&[])]
#[case(&["base:spikes"])]
#[case(&["base:door"])]
fn a_generated_floor_is_solvable_needs_shifting_and_is_tidy(#[case] things: &[&str]) {
    let floor = generate(&small(things), 7, &Cancel::default()).unwrap();
    let floor = Floor::parse(&floor.to_text().unwrap()).unwrap();
    let grid = &floor.grid;
    let whole = length(&floor);
    assert_eq!((grid.width(), grid.height()), (10, 6));
    assert_eq!(whole.map(|(shifts, _)| shifts), floor.par);
    assert_eq!(
        solved(&floor, &Options::default().without(Without::Shift)).verdict,
        Verdict::Unsolvable
    );
    assert!(
        things
            .iter()
            .all(|id| floor.things.iter().any(|thing| thing.kind == *id))
    );
    for cell in grid.bounds().cells() {
        let neighbours = Direction::ALL.map(|way| cell.step(way));
        assert!(
            neighbours
                .iter()
                .any(|other| grid.bounds().contains(*other) && grid.get(*other) == grid.get(cell))
        );
    }
    for index in 2..floor.things.len() {
        let mut lighter = floor.clone();
        let gone = lighter.things.remove(index);
        assert_ne!(length(&lighter), whole, "{gone:?} does not matter");
    }
}

#[test]
fn a_seed_gives_the_same_floor_on_any_number_of_cores() {
    let recipe = Recipe {
        difficulty: 1,
        ..small(&[])
    };
    let alone = generate_many(&recipe, &Setup::default(), &[1, 2], || {}).unwrap();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(3)
        .build()
        .unwrap();
    assert_eq!(
        pool.install(|| generate(&recipe, 1, &Cancel::default()))
            .as_ref(),
        Some(&alone[0])
    );
    assert_ne!(alone[0].grid, alone[1].grid);
}

#[rstest::rstest]
#[case(Recipe { width: 2000, ..small(&[]) }, "8 to 40 cells wide")]
#[case(Recipe { difficulty: 0, ..small(&[]) }, "difficulty is 1 to 5")]
#[case(small(&["base:spike"]), "base:spikes")]
#[case(small(&["base:sign"]), "cannot matter")]
fn an_impossible_recipe_is_refused_with_its_cause(#[case] recipe: Recipe, #[case] cause: &str) {
    let problem = generate_many(&recipe, &Setup::default(), &[0], || {}).unwrap_err();
    assert!(problem.cause.contains(cause), "{problem}");
}
