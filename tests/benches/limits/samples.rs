//! Files of each format: just past its limits, far past them, and at any size below them.

use std::io::{Cursor, Write};

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use flate2::Compression;
use flate2::write::{DeflateEncoder, ZlibEncoder};
use rules::{Floor, Progress};
use store::{Home, SaveFile};

/// A little under the limit on any file, so that it takes the reader to refuse it.
const FULL: usize = 63 << 20;

/// A file's name, and the arguments that read it.
#[derive(Clone, Copy)]
pub struct Reader {
    pub file: &'static str,
    pub line: &'static str,
}

const fn reader(file: &'static str, line: &'static str) -> Reader {
    Reader { file, line }
}

const FLOOR: Reader = reader("a.floor", "replay a.floor tick.inputs");
const GAME: Reader = reader("a.game", "check a.game --seconds 0");
const CONFIG: Reader = reader("a.toml", "config --config a.toml");
const ITEMS: Reader = reader("a.cfg", "config --config a.cfg");
const INPUTS: Reader = reader("a.inputs", "replay room.floor a.inputs");
const MACHINE: Reader = reader("a.machine", "machine a.machine");
const MOD: Reader = reader("a.zip", "config --mod a.zip");
const TMX: Reader = reader("a.tmx", "import a.tmx --out out");
const TMJ: Reader = reader("a.tmj", "import a.tmj --out out");
const LDTK: Reader = reader("a.ldtk", "import a.ldtk --out out");
const SAVE: Reader = reader("a.sav", "--read a.sav");
const SHARE: Reader = reader("a.txt", "--read a.txt");

type TooLarge = (&'static str, Reader, fn() -> Vec<u8>);
/// With the largest size that is tried. No machine is here: the largest takes less than start-up.
type Growing = (&'static str, Reader, usize, fn(usize) -> Vec<u8>);

pub const TOO_LARGE: &[TooLarge] = &[
    ("floor: 65 MiB", FLOOR, || vec![b' '; 65 << 20]),
    ("floor: 1025 columns", FLOOR, || grid(1025, 1024).into()),
    ("floor: 8000 by 8000", FLOOR, || grid(8000, 8000).into()),
    ("floor: 30 million rows", FLOOR, || {
        grid(1, 30_000_000).into()
    }),
    ("floor: 100,001 things", FLOOR, || floor(100_001)),
    ("floor: 63 MiB of things", FLOOR, || {
        full("things = [", "{type='base:fish',at=[0,0]},", "]")
    }),
    ("floor: 63 MiB of brackets", FLOOR, || full("a = ", "[", "")),
    ("floor: 63 MiB of one dotted key", FLOOR, || {
        full("", "a.", "a = 1")
    }),
    ("game: 10,001 floors", GAME, || game(10_001)),
    ("game: 1.9 million floors", GAME, || game(1_900_000)),
    ("config: 63 MiB of numbers", CONFIG, || {
        full("a = [", "1,", "]")
    }),
    ("config: 63 MiB of items", ITEMS, || full("", "<item/>", "")),
    ("config: 63 MiB of open items", ITEMS, || {
        full("", "<item>", "")
    }),
    ("inputs: 63 MiB of ticks", INPUTS, || {
        full("", "1\n1 jump\n", "")
    }),
    ("machine: 257 states", MACHINE, || machine(257)),
    ("machine: 300,000 states", MACHINE, || machine(300_000)),
    ("mod: a zip of 1 GiB of zeros", MOD, || {
        zipped([("mod.toml".into(), vec![0; 1 << 30])])
    }),
    ("mod: a zip of 300,000 files", MOD, || {
        zipped((0..300_000).map(|n| (n.to_string(), Vec::new())))
    }),
    ("map: TMX of 100,000 by 100,000", TMX, || {
        tmx(100_000, 100_000, "<data encoding='csv'>1</data>")
    }),
    ("map: TMX of 1 GiB of zeros", TMX, || {
        tmx(1024, 1024, &packed(&vec![0; 1 << 30]))
    }),
    ("map: TMX of 63 MiB of cells", TMX, || {
        tmx(1024, 1024, &csv(FULL / 2))
    }),
    ("map: TMX of 63 MiB of tags", TMX, || {
        let tiles = "<tile/>".repeat(FULL / 7);
        tmx(1024, 1024, &format!("<data>{tiles}</data>"))
    }),
    ("map: JSON of 63 MiB of cells", TMJ, || tmj(5600, 5600)),
    ("map: JSON of 63 MiB of layers", TMJ, || {
        full("{\"layers\":[", "{},", "{}]}")
    }),
    ("map: LDtk of 63 MiB of cells", LDTK, || ldtk(5600, 5600)),
    ("save: 65 MiB", SAVE, || vec![0; 65 << 20]),
    ("save: a count of 2^60", SAVE, || {
        let body = [&[0xfd][..], &(1_u64 << 60).to_le_bytes()].concat();
        [
            b"SHSV\x01",
            &crc32fast::hash(&body).to_le_bytes()[..],
            &body,
        ]
        .concat()
    }),
    ("share code: 1 GiB of zeros", SHARE, || {
        let mut deflater = DeflateEncoder::new(Vec::new(), Compression::default());
        deflater.write_all(&vec![0; 1 << 30]).unwrap();
        let letters = BASE64_URL_SAFE_NO_PAD.encode(deflater.finish().unwrap());
        format!("shoal-{letters}").into()
    }),
];

pub const GROWING: &[Growing] = &[
    ("floor: 100,000 things", FLOOR, 100_000, floor),
    ("game: 10,000 floors", GAME, 10_000, game),
    ("config: 200,000 unknown keys", CONFIG, 200_000, |keys| {
        each(keys, |n| format!("key{n} = {n}\n")).into()
    }),
    ("config: 500,000 items", ITEMS, 500_000, |items| {
        each(items, |n| {
            format!("<item name='key{n}' type='int'>{n}</item>\n")
        })
        .into()
    }),
    ("inputs: 5 million lines", INPUTS, 2_500_000, |pairs| {
        "1 left\n1 jump\n".repeat(pairs).into()
    }),
    ("mod: 50,000 items", MOD, 50_000, |items| {
        let item = |n| format!("[[content]]\nid = 'i{n}'\nparent = 'base:sound'\n");
        zipped([
            ("mod.toml".into(), "name = 'm'\nversion = '1.0.0'".into()),
            ("content/all.toml".into(), each(items, item).into()),
        ])
    }),
    ("map: TMX of 1024 by 1020", TMX, 1020, |rows| {
        tmx(1024, rows, &csv(1024 * rows))
    }),
    ("map: TMX of the same, packed", TMX, 1020, |rows| {
        tmx(1024, rows, &packed(&[1, 0, 0, 0].repeat(1024 * rows)))
    }),
    ("map: JSON of the same", TMJ, 1020, |rows| tmj(1024, rows)),
    ("map: LDtk of the same", LDTK, 1020, |rows| ldtk(1024, rows)),
    ("save: 200,000 unlocks", SAVE, 200_000, save),
    ("share code: 100,000 things", SHARE, 100_000, |things| {
        let floor = Floor::parse(str::from_utf8(&floor(things)).unwrap()).unwrap();
        store::to_share_code(&floor).unwrap().into()
    }),
];

fn each(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

fn full(opening: &str, piece: &str, closing: &str) -> Vec<u8> {
    format!("{opening}{}{closing}", piece.repeat(FULL / piece.len())).into()
}

fn grid(width: usize, height: usize) -> String {
    let rows = format!("{}\n", ".".repeat(width)).repeat(height);
    format!("grid = '''\n{rows}'''\n")
}

/// A start and then fish, with ten cells to each.
pub fn floor(things: usize) -> Vec<u8> {
    let thing = |n| {
        let kind = if n == 0 { "start" } else { "fish" };
        let x = n % 100 * 10;
        let y = n / 100;
        format!("{{ type = 'base:{kind}', at = [{x}, {y}] }},\n")
    };
    let grid = grid(1000, things.div_ceil(100));
    format!("{grid}things = [\n{}]", each(things, thing)).into()
}

fn game(floors: usize) -> Vec<u8> {
    format!("floors = [{}]", "'room.floor',".repeat(floors)).into()
}

fn machine(states: usize) -> Vec<u8> {
    let state = |n| format!("{{name='s{n}'}},");
    let transition = |n| {
        let from = n / 4;
        let to = (n + 1) % states;
        format!("{{from='s{from}',to='s{to}',when='age == {n}'}},")
    };
    format!(
        "parameters = [{{name='age',type='int'}}]\nstates = [{}]\ntransitions = [{}]",
        each(states, state),
        each((4 * states).min(1024), transition)
    )
    .into()
}

fn zipped(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(name, options).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn ones(count: usize) -> String {
    "1,".repeat(count - 1) + "1"
}

fn csv(cells: usize) -> String {
    format!("<data encoding='csv'>{}</data>", ones(cells))
}

fn packed(bytes: &[u8]) -> String {
    let mut deflater = ZlibEncoder::new(Vec::new(), Compression::default());
    deflater.write_all(bytes).unwrap();
    let letters = BASE64_STANDARD.encode(deflater.finish().unwrap());
    format!("<data encoding='base64' compression='zlib'>{letters}</data>")
}

fn tmx(width: usize, height: usize, data: &str) -> Vec<u8> {
    let size = format!("width='{width}' height='{height}'");
    let map = format!("<map orientation='orthogonal' tilewidth='8' tileheight='8' {size}>");
    format!("{map}<layer name='a' {size}>{data}</layer></map>").into()
}

fn tmj(width: usize, height: usize) -> Vec<u8> {
    let size = format!(r#""width":{width},"height":{height}"#);
    let map = format!(r#""orientation":"orthogonal","tilewidth":8,"tileheight":8,{size}"#);
    let layer = format!(r#""type":"tilelayer","name":"a",{size}"#);
    let cells = ones(width * height);
    format!(r#"{{{map},"layers":[{{{layer},"data":[{cells}]}}]}}"#).into()
}

fn ldtk(width: usize, height: usize) -> Vec<u8> {
    let layer = format!(
        r#""__identifier":"a","__type":"IntGrid","__gridSize":8,"__cWid":{width},"__cHei":{height}"#
    );
    let layers = format!(r#"[{{{layer},"intGridCsv":[{}]}}]"#, ones(width * height));
    let level = format!(r#"{{"identifier":"a","layerInstances":{layers}}}"#);
    format!(r#"{{"jsonVersion":"1.5.3","levels":[{level}]}}"#).into()
}

fn save(unlocks: usize) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let mut progress = Progress::default();
    let ids = (0..unlocks).map(|n| format!("m:item{n}").into());
    progress.unlocked.extend(ids);
    let (mut file, ..) = SaveFile::open(&Home::at(folder.path()));
    file.save(&mut progress).unwrap();
    std::fs::read(folder.path().join("progress.sav")).unwrap()
}
