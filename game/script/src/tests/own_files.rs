//! Modules and images.

use engine::draw::Figure;
use glam::vec2;

use super::*;

#[test]
fn a_module_runs_once_however_many_files_require_it() {
    let logic = format!(
        "local a, b = require('./a'), require('./b.luau') {}",
        on_init("note(a.twice(21), a.shared == b)")
    );
    let project = Project::new(&noting(&logic), &[], "");
    let a = "return { shared = require('./b'), twice = function(n) return 2 * n end }";
    let files = [
        project.write("a.luau", a),
        project.write("b.luau", "return {}"),
    ];
    assert_eq!(notes(&project.load().unwrap()), "42 true");
    assert!(
        files
            .iter()
            .all(|it| project.prepare().0.files.contains(it))
    );
}

#[test]
fn a_mistake_in_a_module_is_placed_in_both_files() {
    let logic = format!("local a = require('./a') {}", on_init("a.fail()"));
    let project = Project::new(&logic, &[], "");
    project.write("a.luau", "return { fail = function()\n\nerror('no') end }");
    assert_eq!(
        project.failure(),
        "logic.luau:2: script error: a.luau:3: no"
    );
    project.write("a.luau", "\nreturn {");
    assert!(project.failure().starts_with("a.luau:2: syntax error"));
    project.write("a.luau", "return require('./logic')");
    assert!(
        project
            .failure()
            .ends_with("logic.luau → a.luau → logic.luau")
    );
    project.write("a.luau", "while true do end");
    assert!(project.failure().contains("budget error"));
    project.write("a.luau", "return require('./absent')");
    assert!(project.failure().contains("there is no module `./absent`"));
}

#[test]
fn a_frame_of_a_sheet_is_drawn_and_a_missing_image_is_named() {
    let draws = |path: &str| {
        let call = format!("draw:image('{path}', 0, 0, 1, 1, nil, {{ columns = 2, frame = 2 }})");
        let logic = format!("return {{ on_render = function(_, draw) {call} end }}");
        let project = Project::new(&logic, &[], "");
        let sheet = Location::asset("templates/top_down/swimmer.png");
        std::fs::write(project.0.path().join("a.png"), sheet.bytes().unwrap()).unwrap();
        project
    };
    let sketch = draws("a.png").load().unwrap().sketch();
    let Figure::Image { part, .. } = &sketch.shapes[0].figure else {
        panic!("{sketch:?}");
    };
    assert_eq!(*part, [vec2(0.5, 0.0), vec2(1.0, 1.0)]);
    assert!(
        draws("b.png")
            .failure()
            .contains("there is no image `b.png`")
    );
}
