use base64::prelude::{BASE64_STANDARD, Engine};
use engine::Random;
use rstest::rstest;

use super::*;

/// A red triangle that points up and faces the eye, in a node that halves it and moves it up.
const TRIANGLE: &str = r#"{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],
"nodes":[{"translation":[0,0.25,0],"children":[1]},{"scale":[0.5,0.5,0.5],"mesh":0}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1]}}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[-1,0,0],"max":[1,1,0]}],
"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36,"uri":"my%20data.bin"}]}"#;

fn corners() -> Vec<u8> {
    let corners = [-1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    corners.into_iter().flat_map(f32::to_le_bytes).collect()
}

fn binary(json: &str) -> Vec<u8> {
    let mut json = json.replace(r#","uri":"my%20data.bin""#, "").into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let chunks = [
        &word(json.len())[..],
        b"JSON",
        &json,
        &word(36),
        b"BIN\0",
        &corners(),
    ]
    .concat();
    [&b"glTF"[..], &word(2), &word(12 + chunks.len()), &chunks].concat()
}

fn model(bytes: &[u8]) -> Result<Art, Problem> {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    write("my data.bin", &corners());
    write("a.glb", bytes);
    let mut green = Vec::new();
    let mut encoder = png::Encoder::new(&mut green, 1, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&[0, 255, 0])
        .unwrap();
    write("green.png", &green);
    Location::disk(folder.path().join("a.glb")).model()
}

fn embedded() -> String {
    let data = BASE64_STANDARD.encode(corners());
    TRIANGLE.replace(
        "my%20data.bin",
        &format!("data:application/octet-stream;base64,{data}"),
    )
}

#[rstest]
#[case::beside_it(TRIANGLE.into())]
#[case::in_the_text(embedded().into())]
#[case::in_a_binary(binary(TRIANGLE))]
#[case::mirrored(TRIANGLE.replace("[0.5,", "[-0.5,").into())]
fn a_model_is_placed_by_its_nodes_with_y_up_wherever_its_data_is(#[case] bytes: Vec<u8>) {
    let art = model(&bytes).unwrap();
    let vertices = art.parts[0].vertices();
    assert!(vertices.iter().any(|it| it.position == [0.0, -0.75, 0.0]));
    assert_eq!(vertices[0].normal, [0.0, 0.0, -1.0]);
    let [red, green, _, alpha] = art.image.get(64, 24).0;
    assert!(red > 200 && green == 0 && alpha == 255);
    assert_eq!(art.image.get(64, 100).0[3], 0);
}

#[test]
fn a_texture_paints_it() {
    let textured = TRIANGLE.replace(
        r#""baseColorFactor":[1,0,0,1]}}]"#,
        r#""baseColorTexture":{"index":0}}}],"textures":[{"source":0}],"images":[{"uri":"green.png"}]"#,
    );
    let [red, green, ..] = model(textured.as_bytes()).unwrap().image.get(64, 24).0;
    assert!(green > 200 && red == 0);
}

#[rstest]
#[case(r#""count":3"#, r#""count":4000000000"#, "reaches past its data")]
#[case(r#""count":3"#, r#""count":0"#, "is empty")]
#[case("VEC3", "VEC2", "wrong type")]
#[case(r#""POSITION":0"#, r#""POSITION":7"#, "not there")]
#[case(r#""mesh":0"#, r#""children":[0]"#, "within itself")]
#[case("0.25", "1e30", "cells from its centre")]
#[case("my%20data", "missing", "missing.bin")]
#[case(r#""material":0"#, r#""mode":1"#, "no triangles")]
fn a_damaged_model_is_refused_by_name(#[case] from: &str, #[case] to: &str, #[case] why: &str) {
    let refusal = model(TRIANGLE.replace(from, to).as_bytes())
        .unwrap_err()
        .to_string();
    assert!(
        refusal.contains("a.glb") && refusal.contains(why),
        "{refusal}"
    );
}

#[test]
fn no_change_of_a_few_bytes_is_a_panic() {
    let file = Location::asset("a.glb");
    let random = &mut Random::new(1);
    let mut refused = 0;
    for _ in 0..1500 {
        let mut bytes = binary(TRIANGLE);
        let digits: Vec<_> = (0..bytes.len())
            .filter(|at| bytes[*at].is_ascii_digit() || *at < 20)
            .collect();
        for _ in 0..2 {
            bytes[*random.pick(&digits).unwrap()] = *random.pick(b"\x000123456789").unwrap();
        }
        refused += usize::from(Data::read(&file, &bytes).and_then(|it| read(&it)).is_err());
    }
    assert!((500..1500).contains(&refused), "{refused}");
}
