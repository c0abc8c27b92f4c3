//! Modules, images, models and sounds.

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
fn a_mistake_in_a_module_is_placed_there() {
    let logic = format!("local a = require('./a') {}", on_init("a.fail()"));
    let project = Project::new(&logic, &[], "");
    project.write("a.luau", "return { fail = function()\n\nerror('no') end }");
    assert_eq!(project.failure(), "a.luau:3: script error: no");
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

/// Copies a file of the sample game's.
fn borrow(project: &Project, path: &str, name: &str) {
    let file = Location::asset(&format!("games/reef/{path}"));
    std::fs::write(project.0.path().join(name), file.bytes().unwrap()).unwrap();
}

#[test]
fn a_sound_file_goes_by_its_bytes_and_a_damaged_one_is_found_by_the_audit() {
    let logic = on_init("level:sound('a.wav') level:music('b.ogg')");
    let project = Project::new(&logic, &[], "");
    borrow(&project, "sounds/theme.ogg", "b.ogg");
    project.write("a.wav", "junk");
    let level = project.load().unwrap();
    let file_of = |id| crate::clips(&level).find(|clip| clip.id == id).unwrap();
    assert!(
        file_of(level.cues()[0].name.clone())
            .file
            .ends_with("a.wav")
    );
    let music = file_of(level.staging().music.clone().unwrap());
    assert!(store::Sound::of_clip(music).unwrap().frames.len() > 100_000);
    let problems = crate::Audit::default().unreadable_sounds(&level);
    let said: Vec<_> = problems.iter().map(|it| project.says(it)).collect();
    assert_eq!(
        said,
        ["a.wav: not a readable WAV sound: it does not begin as one"]
    );
}

#[test]
fn a_model_is_drawn_and_the_files_beside_it_are_among_the_scripts() {
    let logic = "return { on_render = function(_, draw)
        draw:model('a.gltf', 1, 2, 3, nil, { spin = 180 }) end }";
    let project = Project::new(logic, &[], "");
    let corners = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes);
    std::fs::write(project.0.path().join("a.bin"), corners.as_flattened()).unwrap();
    let model = r#"{ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }], "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [0, 0, 0], "max": [1, 1, 0] }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "a.bin", "byteLength": 36 }] }"#;
    project.write("a.gltf", model);
    let sketch = project.load().unwrap().sketch();
    let Figure::Model {
        at, scale, spin, ..
    } = &sketch.shapes[0].figure
    else {
        panic!("{sketch:?}");
    };
    assert_eq!(
        (*at, *scale, *spin),
        (vec2(1.0, 2.0), 3.0, std::f32::consts::PI)
    );
    assert!(project.prepare().0.files.contains(&project.file("a.bin")));
}
