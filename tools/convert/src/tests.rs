use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use engine::{Cell, Value};
use rstest::rstest;
use rules::Colour;

use super::*;

/// Two rows of three; the first tile of the second row is flipped.
const TILES: [u32; 6] = [0, 0, 3, 0x8000_0001, 2, 0];
const CSV: &str = "<data encoding='csv'>0,0,3,\r\n2147483649,2,0</data>";

fn tmx(attributes: &str, body: &str) -> String {
    format!(
        "<map orientation='orthogonal' tilewidth='16' tileheight='16' {attributes}>\n{body}</map>"
    )
}

fn small(data: &str, more: &str) -> String {
    tmx(
        "width='3' height='2'",
        &format!("<layer name='Ground'>{data}</layer>{more}"),
    )
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    let level = flate2::Compression::fast();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, level)
            .write_all(bytes)
            .unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut packed, level)
            .write_all(bytes)
            .unwrap(),
        "zstd" => ruzstd::encoding::compress(
            bytes,
            &mut packed,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => packed.extend(bytes),
    }
    let text = STANDARD.encode(packed);
    format!("<data encoding='base64' compression='{compression}'>\n {text}\n</data>")
}

/// Imports the first of the files.
fn import_files(files: &[(&str, &str)], options: &Options) -> Result<Import, Problem> {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        store::write_file(&folder.path().join(path), text.as_bytes()).unwrap();
    }
    let map = Location::disk(folder.path().join(files[0].0));
    import(&map, options, &store::Mods::default().setup())
}

fn imported(text: &str) -> Import {
    import_files(&[("map", text)], &Options::default()).unwrap()
}

fn drawing(floor: &Floor) -> String {
    let cells = floor.grid.bounds().cells();
    let cell = |at: Cell| {
        format!(
            "{}{}",
            if at.x == 0 { " " } else { "" },
            floor.grid.get(at).symbol()
        )
    };
    cells.map(cell).collect::<String>().trim().into()
}

fn things(floor: &Floor) -> Vec<String> {
    let thing = |thing: &rules::Thing| {
        let fields = thing
            .fields
            .iter()
            .map(|(path, value)| format!(" {path}={value}"));
        format!("{} {}{}", thing.kind, thing.at, fields.collect::<String>())
    };
    floor.things.iter().map(thing).collect()
}

#[rstest]
#[case::csv(small(CSV, ""))]
#[case::xml(small(
    "<data><tile/><tile/><tile gid='3'/> <tile gid='1'/><tile gid='2'/><tile/></data>",
    ""
))]
#[case::base64(small(&packed("", TILES.map(u32::to_le_bytes).as_flattened()), ""))]
#[case::zlib(small(&packed("zlib", TILES.map(u32::to_le_bytes).as_flattened()), ""))]
#[case::gzip(small(&packed("gzip", TILES.map(u32::to_le_bytes).as_flattened()), ""))]
#[case::zstd(small(&packed("zstd", TILES.map(u32::to_le_bytes).as_flattened()), ""))]
#[case::infinite(tmx(
    "infinite='1'",
    "<group><layer><data encoding='csv'>
    <chunk x='-2' y='-4' width='2' height='3'>0,0,0,0,1,2</chunk>
    <chunk x='0' y='-4' width='2' height='3'>0,0,3,0,0,0</chunk></data></layer></group>"
))]
#[case::json(format!(r#"{{"orientation":"orthogonal","width":3,"height":2,
    "layers":[{{"type":"group","layers":[{{"type":"tilelayer","data":{TILES:?}}}]}}]}}"#))]
fn every_encoding_gives_the_same_cells(#[case] map: String) {
    assert_eq!(drawing(&imported(&map).floors[0]), "..# ##.");
}

#[test]
fn options_choose_the_layer_the_colours_and_the_things() {
    let more = format!(
        "<layer name='Walls'>{CSV}</layer><objectgroup><object type='Player'/></objectgroup>"
    );
    let options = Options {
        layer: Some("Walls".into()),
        colours: vec![
            ("0".parse().unwrap(), Colour::Black),
            ("2-3".parse().unwrap(), Colour::Stone),
        ],
        rest: Some(Colour::White),
        things: vec![("player".into(), "start".into())],
    };
    let import = import_files(&[("a.tmx", &small("", &more))], &options).unwrap();
    assert_eq!(drawing(&import.floors[0]), "##X .X#");
    assert_eq!(things(&import.floors[0]), ["base:start [0, 0]"]);
    assert_eq!(import.left_out, ["the layer \"Ground\""]);
}

#[test]
fn objects_take_class_and_fields_from_templates_and_tiles() {
    let more = "<tileset firstgid='5' source='art/set.tsx'/><objectgroup offsetx='16'>
        <object template='art/gate.tx' x='16' y='16'><properties><property name='Count' value='2'/></properties></object>
        <object gid='6' x='0' y='16' width='16' height='16' rotation='90'/>
        <object class='Fish' x='-15' y='31'/><object class='fish' x='99'/><object class='Tree'/><object class='Tree'/>
        </objectgroup>";
    let gate = "<template><object name='exit' type='base:gate' gid='1' width='16' height='16'><properties>
        <property name='count' type='int' value='9'/><property name='hue' value='red'/></properties></object></template>";
    let set = "<tileset><tile id='1' type='spikes'/></tileset>";
    let files = [
        ("a.tmx", &*small(CSV, more)),
        ("art/gate.tx", gate),
        ("art/set.tsx", set),
    ];
    let import = import_files(&files, &Options::default()).unwrap();
    let expected = [
        "base:gate [2, 0] name=exit count=2",
        "base:spikes [1, 1] facing=east",
        "base:fish [0, 1]",
    ];
    assert_eq!(things(&import.floors[0]), expected);
    let left_out = [
        "a base:fish outside the map",
        "an object of class \"Tree\", which names no thing (2 times)",
        "the property \"hue\" of a base:gate: it has no such field",
    ];
    assert_eq!(import.left_out, left_out);
}

#[rstest]
#[case("topleft", 16, 16)]
#[case("top", 24, 16)]
#[case("topright", 32, 16)]
#[case("left", 16, 24)]
#[case("center", 24, 24)]
#[case("right", 32, 24)]
#[case("bottomleft", 16, 32)]
#[case("bottom", 24, 32)]
#[case("bottomright", 32, 32)]
#[case("unspecified", 16, 32)]
fn a_tile_object_lies_where_its_tileset_aligns_it(
    #[case] alignment: &str,
    #[case] x: i32,
    #[case] y: i32,
) {
    let set = format!("tilewidth='16' tileheight='16' objectalignment='{alignment}'");
    // Turned half round about its position, it lies in the same cell from the opposite point.
    let opposite = format!("x='{}' y='{}' rotation='180'", 48 - x, 48 - y);
    let more = format!(
        "<tileset firstgid='1' objectalignment='right'/><tileset firstgid='5' {set}/>
        <tileset firstgid='9' source='set.tsx'/><objectgroup>
        <object type='fish' gid='6' x='{x}' y='{y}' width='16' height='16'/>
        <object type='fish' gid='2147483657' x='{x}' y='{y}'/>
        <object template='fish.tx' x='{x}' y='{y}'/>
        <object type='fish' x='16' y='16' width='16' height='16'/>
        <object type='spikes' gid='6' {opposite}/></objectgroup>"
    );
    let template = "<template><tileset firstgid='1' source='set.tsx'/>
        <object type='fish' gid='1' width='16' height='16'/></template>";
    let files = [
        ("a.tmx", &*small(CSV, &more)),
        ("set.tsx", &format!("<tileset {set}/>")),
        ("fish.tx", template),
    ];
    let json = format!(
        r#"{{"orientation":"orthogonal","width":3,"height":2,"tilewidth":16,"tileheight":16,
        "tilesets":[{{"firstgid":1,"objectalignment":"{alignment}"}}],
        "layers":[{{"type":"tilelayer","data":{TILES:?}}},{{"type":"objectgroup",
        "objects":[{{"type":"fish","gid":1,"x":{x},"y":{y},"width":16,"height":16}}]}}]}}"#
    );
    let imports = [
        import_files(&files, &Options::default()).unwrap(),
        imported(&json),
    ];
    let things = imports.iter().flat_map(|import| &import.floors[0].things);
    let cells: Vec<_> = things.map(|thing| thing.at).collect();
    assert_eq!(cells, [Cell::new(1, 1); 6]);
}

#[test]
fn an_ldtk_project_gives_a_floor_for_each_level_of_each_world() {
    let layers = r#"[{"__type":"Entities","entityInstances":[{"__identifier":"Fish_Gate","px":[12,8],
        "__pivot":[0.5,1],"width":8,"height":8,"fieldInstances":[{"__identifier":"Facing","__value":"West"},
        {"__identifier":"count","__value":null}]}]},
        {"__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":8,"intGridCsv":[2,0]}]"#;
    let project = format!(
        r#"{{"jsonVersion":"1.5.3","worlds":[{{"levels":[{{"identifier":"Far_Out","externalRelPath":"p/b.ldtkl"}}]}},
        {{"levels":[{{"identifier":"A","layerInstances":{layers},"fieldInstances":[{{"__identifier":"music","__value":3}}]}}]}}]}}"#
    );
    let level = format!(
        r#"{{"layerInstances":{}}}"#,
        layers.replace("[2,0]", "[0,1]")
    );
    let import = import_files(
        &[("p.ldtk", &project), ("p/b.ldtkl", &level)],
        &Options::default(),
    );
    let import = import.unwrap();
    assert_eq!(import.left_out, ["a level's field \"music\""]);
    let [far, near] = &import.floors[..] else {
        panic!("two floors")
    };
    assert_eq!(
        (&*far.name, &*drawing(far), &*drawing(near)),
        ("Far Out", ".#", "#.")
    );
    assert_eq!(things(near), ["base:gate [1, 0] facing=west"]);
}

#[rstest]
#[case(small(CSV, "").replace("orthogonal", "isometric"), "the map is isometric")]
#[case(small(CSV, "").replace("orthogonal", "hexagonal"), "the map is hexagonal")]
#[case(tmx("width='3' height='2'", "<imagelayer/>"), "no tile layer")]
#[case(tmx("width='1025' height='2'", ""), "the limit is 1024×1024")]
#[case(
    small("<data encoding='csv'>1,2</data>", ""),
    "map:2: layer \"Ground\": 3×2 cells need 6 tiles, but there are 2"
)]
#[case(small(&packed("zlib", &vec![0; 1 << 20]), ""), "but there are more")]
#[case(
    small("<data encoding='base64' compression='zlib'>AAAA</data>", ""),
    "damaged"
)]
#[case("<a/>".repeat(1_200_001), "limit of 1,200,000 tags")]
#[case(format!("{{\"layers\":[{}", "[],".repeat(2_000_000)), "limit of 2,000,000 JSON")]
#[case("<a>".repeat(100_000), "limit of 64 deep")]
#[case("{\n\"width\": }".into(), "map:2: not a Tiled or LDtk map")]
#[case(r#"{"jsonVersion":"0.8.1"}"#.into(), "LDtk 0.8.1 is too old")]
fn a_map_that_cannot_be_a_floor_is_refused_by_name(#[case] map: String, #[case] cause: &str) {
    let message = import_files(&[("map", &map)], &Options::default())
        .unwrap_err()
        .to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn an_exported_floor_comes_back_byte_for_byte_and_takes_edits() {
    let text = "# mine\nname = '<&\"é>'\npar = 1\ngrid = '.#X'\nthings = [
        { type = 'base:sign', at = [0, 0], text = \"a\\n\\t</b>\", name = 'n' }, # hello
        { type = 'gone:eel', at = [1, 0], z = 2.0, a.b = true },\n]\n";
    let tmx = to_tmx(&Floor::parse(text).unwrap()).unwrap();
    assert_eq!(imported(&tmx).floors[0].to_text().unwrap(), text);

    let edited = imported(
        &tmx.replace("0,1,2", "2,0,0")
            .replace("\"true\"", "\"false\""),
    )
    .floors
    .remove(0);
    assert_eq!((&*drawing(&edited), edited.par), ("X..", Some(1)));
    assert_eq!(edited.things[1].get("a.b"), Some(&Value::Bool(false)));
}

#[test]
fn values_that_tiled_cannot_hold_come_back_as_they_were() {
    let text = "grid = '.'\nthings = [
        { type = 'gone:eel', at = [0, 0], big = 5000000000, whole = 2.0, text = \"a\\u0001\\r\\n\" },\n]\n";
    let tmx = to_tmx(&Floor::parse(text).unwrap()).unwrap();
    assert!(tmx.contains(r#"type="string" value="5000000000""#));
    // As Tiled saves them.
    let tmx = tmx.replace("&#13;", "").replace("\"float\"", "\"int\"");
    assert_eq!(imported(&tmx).floors[0].to_text().unwrap(), text);
}

#[rstest]
#[case::moved("x=\"32\"", "x=\"96\"", Some(("lift", 4)))]
#[case::renamed("name=\"lift\"", "name=\"ferry\"", Some(("ferry", 2)))]
#[case::made_again("object id=\"1\"", "object id=\"2\"", Some(("lift", 2)))]
#[case::removed("<object ", "<gone ", None)]
fn an_animation_follows_what_is_done_to_its_thing_in_tiled(
    #[case] old: &str,
    #[case] new: &str,
    #[case] expected: Option<(&str, i32)>,
) {
    let text = "grid = '.....'\nthings = [{ type = 'base:lift', at = [1, 0], name = 'lift' }]
        [[animations]]\nthing = 'lift'\npath = 'transform.position.x'\nkeys = [{ time = 1, value = 2 }]";
    let tmx = to_tmx(&Floor::parse(text).unwrap()).unwrap();
    let import = imported(&tmx.replace(old, new));
    let floor = Floor::parse(&import.floors[0].to_text().unwrap()).unwrap();
    let animation = floor.animations.first();
    let found = animation.map(|it| (it.thing.as_str(), it.keys[0].value.round()));
    assert_eq!(found, expected);
    assert_eq!(import.left_out.len(), usize::from(expected.is_none()));
}
