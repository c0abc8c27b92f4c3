//! Every reader, fed any bytes. None may panic, and what one accepts must work and be saveable.
//!
//! The fuzzer and the test of its findings both go through here.

mod exercise;

use std::io::Write;
use std::sync::{Arc, LazyLock};

use base64::Engine;
use engine::machine::Machine;
use rules::{DiverMachine, Floor, Recording, Setup};
use store::{Config, Game, Home, Location, Mods, Pack, SaveFile};

use exercise::{plays, room, saves, uses};

engine::actions! {
    /// So that a config's bindings are read.
    PlayAction in "play" {
        JUMP "jump" ["Space"],
    }
}

/// Returns `Some` if it accepted the bytes.
pub type Reader = fn(&[u8]) -> Option<()>;

pub const ALL: [(&str, Reader); 13] = [
    ("floor", floor),
    ("game", game),
    ("config", config),
    ("inputs", inputs),
    ("save", save),
    ("share", share),
    ("machine", machine),
    ("mod", a_mod),
    ("pack", pack),
    ("model", model),
    ("sound", sound),
    ("map", map),
    ("packet", packet),
];

static SETUP: LazyLock<Setup> = LazyLock::new(|| Mods::default().setup());

/// A place from which paths lead to no file of the machine's.
fn nowhere(name: &str) -> Location {
    Location::asset("nowhere").join(name).unwrap()
}

fn floor(bytes: &[u8]) -> Option<()> {
    let mut floor = Floor::parse(str::from_utf8(bytes).ok()?).ok()?;
    plays(&floor, &SETUP);
    if let Ok(tmx) = convert::to_tmx(&floor) {
        map(tmx.as_bytes()).expect("an export can be imported");
    }
    floor.name.push('!');
    floor.things.reverse();
    floor.things.pop();
    floor
        .things
        .push(rules::Thing::new("base:fish", Default::default()));
    saves(&floor);
    Some(())
}

fn game(bytes: &[u8]) -> Option<()> {
    let file = nowhere("a.game");
    let mut game = Game::parse(str::from_utf8(bytes).ok()?, &file).ok()?;
    game.check_launch().ok();
    game.controls()
        .actions()
        .for_each(|(action, _)| drop(action.defaults()));
    game.floors.push("new.floor".into());
    game.realities.reverse();
    let read = Game::parse(&game.to_text().unwrap(), &file).unwrap();
    assert!(read.paths().eq(game.paths()));
    Some(())
}

fn config(bytes: &[u8]) -> Option<()> {
    let text = str::from_utf8(bytes).ok()?;
    let [toml, items] =
        ["a.toml", "a.cfg"].map(|name| Config::new(&[PlayAction::SCOPE]).lay(text, &nowhere(name)));
    toml.or(items).ok()
}

fn inputs(bytes: &[u8]) -> Option<()> {
    let recording = Recording::parse(str::from_utf8(bytes).ok()?).ok()?;
    assert_eq!(Recording::parse(&recording.to_string()), Ok(recording));
    Some(())
}

/// No fuzzer guesses a checksum, so the bytes are also tried inside a sound envelope.
fn sealed(magic: &[u8], body: &[u8]) -> Vec<u8> {
    [magic, &[1], &crc32fast::hash(body).to_le_bytes(), body].concat()
}

fn save(bytes: &[u8]) -> Option<()> {
    let read = SaveFile::decode(bytes).or_else(|_| SaveFile::decode(&sealed(b"SHSV", bytes)));
    let mut progress = read.ok()?;
    progress.merge(&Default::default(), &progress.clone());
    Some(())
}

fn share(bytes: &[u8]) -> Option<()> {
    let mut deflater = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::none());
    deflater.write_all(&sealed(b"", bytes)).unwrap();
    let letters = base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(deflater.finish().unwrap());
    let read = store::from_share_code(&String::from_utf8_lossy(bytes));
    let floor = read
        .or_else(|_| store::from_share_code(&format!("shoal-{letters}")))
        .ok()?;
    plays(&floor, &SETUP);
    saves(&floor);
    Some(())
}

fn machine(bytes: &[u8]) -> Option<()> {
    let mut machine = Machine::parse(str::from_utf8(bytes).ok()?).ok()?;
    machine.problems();
    if let Ok(diver) = DiverMachine::new(machine.clone()) {
        let setup = Setup {
            machine: Some(Arc::new(diver)),
            ..Setup::default()
        };
        plays(&room(), &setup);
    }
    machine.remove_state(0);
    machine.arrange();
    let read = Machine::parse(&machine.to_text().unwrap()).unwrap();
    assert_eq!(read.to_rust(), machine.to_rust());
    Some(())
}

/// A zip file, or content with a manifest after a form feed if it is to have one of its own.
fn a_mod(bytes: &[u8]) -> Option<()> {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &str, bytes: &[u8]| {
        let path = folder.path().join("mods").join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    };
    if bytes.starts_with(b"PK") {
        write("fuzz.zip", bytes);
    } else {
        let mut parts = bytes.splitn(2, |byte| *byte == b'\x0c');
        write("fuzz/content/all.toml", parts.next()?);
        write(
            "fuzz/mod.toml",
            parts.next().unwrap_or(b"name = 'fuzz'\nversion = '1.0.0'"),
        );
    }
    let mods = Mods::load(&Home::at(folder.path()), &[], &[], None);
    uses(&mods);
    mods.problems().next().is_none().then_some(())
}

fn pack(bytes: &[u8]) -> Option<()> {
    let game = Pack::read(bytes, "a.shoal".as_ref()).ok()?.game().ok()?;
    let mods = Mods::default().for_game(&Home::at("nowhere"), &game);
    uses(&mods);
    plays(&game.floor(0).ok()?, &mods.setup());
    Some(())
}

fn model(bytes: &[u8]) -> Option<()> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.gltf"), bytes).unwrap();
    std::fs::write(
        folder.path().join("mod.toml"),
        "name = 'a'\nversion = '1.0.0'",
    )
    .unwrap();
    // As a mod's file, from which no path leads out.
    let mods = Mods::load(&Home::at("nowhere"), &[folder.path().into()], &[], None);
    let file = mods.loaded().nth(1)?.root().join("a.gltf").ok()?;
    file.model().ok().map(drop)
}

fn sound(bytes: &[u8]) -> Option<()> {
    let clip = engine::Clip::new("a.ogg", bytes.into());
    store::Sound::of_clip(&clip).ok().map(drop)
}

fn map(bytes: &[u8]) -> Option<()> {
    let text = str::from_utf8(bytes).ok()?;
    let options = convert::Options::default();
    let import = convert::import_text(text, &nowhere("a.map"), &options, &SETUP).ok()?;
    import.floors.iter().for_each(saves);
    Some(())
}

fn packet(bytes: &[u8]) -> Option<()> {
    party::read_packet(bytes, &SETUP.content).then_some(())
}
