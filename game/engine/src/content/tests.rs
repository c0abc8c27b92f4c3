use rstest::rstest;

use super::*;

const BASE: &str = r#"content = [
  { id = "root", abstract = true },
  { id = "animation", parent = "root", abstract = true, speed = 1 },
  { id = "part", parent = "root", abstract = true, name = "Body parts", acyclic = true },
  { id = "robot", parent = "root", insertions = ["torso", "walk", "run"] },
  { id = "torso", parent = "part", insertions = ["head"] },
  { id = "walk", parent = "animation", name = "Walk" },
  { id = "head", parent = "part" },
  { id = "run", parent = "animation", speed = 2 },
]"#;

/// The base, then mods named `a`, `b`, … with one file each, which may all use the mod `maybe`.
fn build(mods: &[&str]) -> Result<ContentTree, Fault> {
    let read = |(name, text): (&str, &&str)| {
        let mut package = Package::new(name, vec!["maybe".into()]);
        package.read(&format!("{name}.toml"), text).unwrap();
        package
    };
    let texts = [BASE].iter().chain(mods);
    let packages: Vec<_> = ["base", "a", "b"]
        .into_iter()
        .zip(texts)
        .map(read)
        .collect();
    ContentTree::build(&packages.iter().collect::<Vec<_>>())
}

fn ids<'a>(items: impl Iterator<Item = Content<'a>>) -> String {
    items
        .map(|item| item.id().as_str())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn each_subtree_is_one_range_wherever_its_items_were_declared() {
    let tree = build(&["content = [{ id = 'skip', parent = 'base:walk' }]"]).unwrap();
    let animation = tree.find("base:animation").unwrap();
    assert_eq!(ids(animation.concrete()), "base:walk a:skip base:run");
    assert_eq!(ids(animation.children()), "base:walk base:run");
    assert_eq!((animation.index(), animation.indices()), (None, 0..3));
    assert_eq!(tree.find("base:part").unwrap().indices(), 3..5);
}

#[test]
fn one_of_six_animations_among_thirty_items_takes_three_bits() {
    let item = |n| {
        let parent = if n < 4 { "animation" } else { "part" };
        format!("[[content]]\nid = 'n{n}'\nparent = 'base:{parent}'\n")
    };
    let tree = build(&[&(0..25).map(item).collect::<String>()]).unwrap();
    let [root, animation] = ["base:root", "base:animation"].map(|id| tree.find(id).unwrap());
    assert_eq!(
        (root.concrete().len(), root.bits(), animation.bits()),
        (30, 5, 3)
    );

    let mut packer = Packer::default();
    animation
        .concrete()
        .for_each(|item| packer.reference(animation, item).unwrap());
    assert_eq!(
        packer.reference(animation, tree.find("base:head").unwrap()),
        None
    );
    assert_eq!(packer.bits(), 18);
    packer.number(7, 3);
    let bytes = packer.into_bytes();
    let mut unpacker = Unpacker::new(&bytes);
    let read = std::iter::from_fn(|| unpacker.reference(animation));
    assert_eq!(
        ids(read),
        ids(animation.concrete()),
        "offset 7 is no animation"
    );
}

#[test]
fn a_mod_swaps_the_first_of_a_kind_and_the_later_mod_wins() {
    let a = "content = [{ id = 'hop', parent = 'base:animation', insert_into = 'base:head' }]
             change = [{ id = 'base:robot', insert_first = ['hop'], remove = ['base:run'], size = 1 }]";
    let tree = build(&[a, "[[change]]\nid = 'base:robot'\nsize = 2"]).unwrap();
    let robot = tree.find("base:robot").unwrap();
    let hop = robot.first("base:animation").unwrap();
    assert_eq!(ids(robot.all("base:animation")), "a:hop base:walk");
    assert_eq!(ids(hop.inserted_into()), "base:head base:robot");
    assert_eq!((hop.int("speed"), hop.name()), (Some(1), "hop"));
    assert_eq!(robot.int("size"), Some(2));
    assert_eq!(
        robot.problem("size", "odd").to_string(),
        "b.toml:3: base:robot: odd"
    );
}

#[test]
fn a_former_id_finds_the_item_through_any_number_of_renames() {
    let a = "content = [{ id = 'new', parent = 'base:part' }]
             rename = [{ from = 'gone:oldest', to = 'old' }, { from = 'old', to = 'new' }]";
    let tree = build(&[a, "content = [{ id = 'x', parent = 'a:old' }]"]).unwrap();
    assert_eq!(ids(tree.all("gone:oldest")), "a:new b:x");
    assert!(tree.is_absent("gone:other") && !tree.is_absent("gone:oldest"));
    assert!(!tree.is_absent("a:misspelt"));
}

#[test]
fn what_concerns_an_absent_optional_mod_is_passed_over() {
    let a = "content = [{ id = 'x', parent = 'maybe:y' }, { id = 'z', parent = 'base:part', insertions = ['x', 'maybe:y'] }]
             change = [{ id = 'maybe:y', size = 1 }]";
    let tree = build(&[a]).unwrap();
    assert_eq!(tree.find("a:x"), None);
    assert_eq!(ids(tree.find("a:z").unwrap().insertions()), "");
}

#[rstest]
#[case(
    "{ id = 'x', parent = 'base:prat' }",
    "unknown parent `base:prat`; did you mean `base:part`?"
)]
#[case("{ id = 'x', parent = 'gone:part' }", "no mod `gone` is loaded")]
#[case("{ id = 'x' }", "has no `parent`")]
#[case(
    "{ id = 'x', parent = 'y' }, { id = 'y', parent = 'x' }",
    "cycle of parents: a:x → a:y → a:x"
)]
#[case(
    "{ id = 'x', parent = 'base:part' }, { id = 'x', parent = 'base:part' }",
    "duplicate id a:x"
)]
#[case(
    "{ id = 'x', parent = 'base:part', insert_into = ['base:lost'] }",
    "unknown content"
)]
#[case(
    "{ id = 'x', parent = 'base:part', insert_into = ['base:head'], insertions = ['base:torso'] }",
    "cycle of body parts: base:torso → base:head → a:x → base:torso"
)]
fn a_fault_names_the_mod_its_file_and_the_cause(#[case] items: &str, #[case] cause: &str) {
    let Fault { package, problem } = build(&[&format!("\ncontent = [{items}]"), ""]).unwrap_err();
    let message = problem.to_string();
    assert_eq!(package, "a");
    assert!(
        message.starts_with("a.toml:2: ") && message.contains(cause),
        "{message}"
    );
}

#[test]
fn a_chain_of_parents_too_deep_to_follow_is_refused() {
    let item = |n: u32| format!("[[content]]\nid = 'n{}'\nparent = 'n{n}'\n", n + 1);
    let first = "[[content]]\nid = 'n0'\nparent = 'base:part'\n";
    let text = (0..20_000).rev().map(item).collect::<String>() + first;
    assert!(
        build(&[&text])
            .unwrap_err()
            .problem
            .cause
            .contains("limit of 256")
    );
}
