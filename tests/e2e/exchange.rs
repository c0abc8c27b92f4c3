//! `import` and `export`, also against public maps and the real Tiled.

use std::process::Command;

use crate::sandbox::{ONE_FLOOR, Ran, Sandbox, repository};

#[test]
fn import_makes_a_draft_and_never_replaces_a_floor_that_was_edited() {
    let sandbox = Sandbox::new();
    let map = "<map orientation='orthogonal' width='2' height='1'><imagelayer name='Sky'/>
        <layer><data encoding='csv'>7,1</data></layer></map>";
    let import = || {
        sandbox
            .write("Cave.tmx", map)
            .run("import Cave.tmx --out out --stone 5-7")
            .exits(0)
    };
    import()
        .says("out/cave.floor  2×1  a draft with no start or gate")
        .says("left out: the layer \"Sky\"");
    assert!(sandbox.read("out/cave.floor").contains("\nX#\n"));
    import().says("out/cave.floor");
    sandbox.write("out/cave.floor", "edited");
    import().says("out/cave-2.floor");
    assert_eq!(sandbox.read("out/cave.floor"), "edited");
}

#[test]
fn export_does_not_write_over_the_floor() {
    let sandbox = Sandbox::new();
    sandbox
        .write("one.floor", ONE_FLOOR)
        .run("export one.floor --out one.floor")
        .exits(2);
    assert_eq!(sandbox.read("one.floor"), ONE_FLOOR);
}

#[test]
#[ignore = "needs Tiled, which .ci/run installs along with using ../shared"]
fn a_floor_shared_with_tiled_and_saved_again_comes_back_the_same() {
    let sandbox = Sandbox::new();
    let floor = ONE_FLOOR
        .replace("......", "...X..")
        .replace("\"exit\"", "\"<é & \\\"x\\\">\", reach = 2.5");
    sandbox
        .write("one.floor", &floor)
        .run("export one.floor --out one.tmx")
        .exits(0);
    for format in ["tmx", "json"] {
        let mut tiled = Command::new("tiled");
        tiled.args([
            "--export-map",
            format,
            "one.tmx",
            &format!("again.{format}"),
        ]);
        tiled
            .env("QT_QPA_PLATFORM", "offscreen")
            .env("HOME", sandbox.path("user"));
        Ran::of(tiled.current_dir(sandbox.path(""))).exits(0);
        sandbox
            .run(&format!("import again.{format} --out {format}"))
            .exits(0);
        assert_eq!(sandbox.read(&format!("{format}/one-fish.floor")), floor);
    }
}

#[test]
#[ignore = "needs the public maps in ../shared"]
fn every_shared_map_imports_as_expected_or_is_refused_by_name() {
    let maps = repository("../shared/maps");
    let table = std::fs::read_to_string(maps.join("expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let columns: Vec<_> = row.split('\t').collect();
        let [path, orientation, width, height, black, levels, _, notes] = columns[..] else {
            panic!("{row}");
        };
        let sandbox = Sandbox::new();
        let ran = Ran::of(
            sandbox
                .command(&["import", "--out", "out", "--json"])
                .arg(maps.join(path)),
        );
        if matches!(orientation, "isometric" | "hexagonal") {
            ran.exits(2).says(&format!("the map is {orientation}"));
        } else if black == "-" {
            ran.exits(2).says("no tile layer");
        } else {
            let floors = ran.exits(0).json()["floors"].as_array().unwrap().clone();
            assert_eq!(floors.len(), levels.parse().unwrap_or(1), "{path}");
            let text = sandbox.read(floors[0].as_str().unwrap());
            let grid = rules::Floor::parse(&text).unwrap().grid;
            let cells = grid
                .bounds()
                .cells()
                .filter(|&at| grid.get(at) == rules::Colour::Black);
            assert_eq!(cells.count().to_string(), black, "{path}");
            let size = [grid.width(), grid.height()].map(|side| side.to_string());
            assert!(
                notes.contains("chunked") || size == [width, height],
                "{path}"
            );
        }
    }
}
