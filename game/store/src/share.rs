//! A floor as a short code to paste into a message.
//!
//! The code is `shoal-`, then URL-safe base64 of a deflated envelope. The grid and the things
//! travel packed; the rarer keys travel as the floor's own TOML, so that a new one needs no new
//! version here. Comments, the id and the script's path stay behind.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use engine::toml::MAX_FILE_BYTES;
use engine::{Cell, Problem, Text, Value};
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use rules::{Colour, Floor, Grid, Thing};
use serde::{Deserialize, Serialize};

use crate::envelope::{Envelope, Refusal};
use crate::location::read_limited;

const PREFIX: &str = "shoal-";
/// The prefix serves as its magic.
const SHARE: Envelope = Envelope {
    magic: b"",
    version: 1,
};
/// Decoding multiplies a code's size some thirty times, so it is kept well below the file limit.
const MAX_UNPACKED: usize = MAX_FILE_BYTES / 8;
/// Five cells fit a byte, since 3⁵ is 243.
const CELLS_PER_BYTE: usize = 5;

/// Version 1. Never change these: add a version.
#[derive(Serialize, Deserialize)]
struct SharedFloor {
    name: String,
    width: u16,
    height: u16,
    cells: Vec<u8>,
    things: Vec<SharedThing>,
    /// The TOML of a one-cell floor that has all other keys, or nothing if there are none.
    rest: String,
}

/// The kind without `base:`, the column, the row and the fields.
#[derive(Serialize, Deserialize)]
struct SharedThing(Text, u16, u16, Vec<(Text, Value)>);

pub fn to_share_code(floor: &Floor) -> Result<String, Problem> {
    let bare = Floor {
        grid: Grid::from_fn(1, 1, |_| Colour::White),
        ..Floor::default()
    };
    let rest = Floor {
        par: floor.par,
        features: floor.features.clone(),
        intended: floor.intended.clone(),
        animations: floor.animations.clone(),
        minimap: floor.minimap.clone(),
        ..bare.clone()
    };
    let digits: Vec<_> = floor
        .grid
        .bounds()
        .cells()
        .map(|at| floor.grid.get(at) as u8)
        .collect();
    let byte = |digits: &[u8]| digits.iter().rev().fold(0, |byte, digit| byte * 3 + digit);
    let thing = |thing: &Thing| {
        let kind = thing.kind.strip_prefix("base:").unwrap_or(&thing.kind);
        SharedThing(
            kind.into(),
            thing.at.x as u16,
            thing.at.y as u16,
            thing.fields.clone(),
        )
    };
    let sealed = SHARE.seal(&SharedFloor {
        name: floor.name.clone(),
        width: floor.grid.width() as u16,
        height: floor.grid.height() as u16,
        cells: digits.chunks(CELLS_PER_BYTE).map(byte).collect(),
        things: floor.things.iter().map(thing).collect(),
        rest: if rest == bare {
            String::new()
        } else {
            rest.to_text()?
        },
    })?;
    if sealed.len() > MAX_UNPACKED {
        return Err(Problem::new(
            "this floor is too large for a share code; send its file",
        ));
    }
    let mut deflater = DeflateEncoder::new(Vec::new(), Compression::best());
    let deflated = deflater.write_all(&sealed).and_then(|()| deflater.finish());
    Ok(PREFIX.to_owned() + &URL_SAFE_NO_PAD.encode(deflated.map_err(Problem::new)?))
}

/// Spaces and line breaks in the code, and quotes around it, mean nothing.
pub fn from_share_code(code: &str) -> Result<Floor, Problem> {
    let code: String = code.split_whitespace().collect();
    let Some((_, letters)) = code.split_once(PREFIX) else {
        return Err(Problem::new(format!(
            "that is not a share code: one starts with `{PREFIX}`"
        )));
    };
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let letters = letters
        .split(|letter| !is_letter(letter))
        .next()
        .unwrap_or_default();
    let deflated = URL_SAFE_NO_PAD.decode(letters).unwrap_or_default();
    let sealed = read_limited(DeflateDecoder::new(&deflated[..]), MAX_UNPACKED).unwrap_or_default();
    let floor = SHARE
        .open(&sealed)
        .and_then(|shared| unpack(shared).ok_or(Refusal::Damaged));
    floor.map_err(|refusal| {
        Problem::new(format!(
            "that share code cannot be read: {}",
            Problem::from(refusal)
        ))
    })
}

fn unpack(shared: SharedFloor) -> Option<Floor> {
    let width = i32::from(shared.width);
    let height = i32::from(shared.height);
    let sides = 1..=Grid::MAX_SIDE;
    let fits = sides.contains(&width) && sides.contains(&height);
    let bytes = (usize::from(shared.width) * usize::from(shared.height)).div_ceil(CELLS_PER_BYTE);
    if !fits || shared.cells.len() != bytes || shared.things.len() > Floor::MAX_THINGS {
        return None;
    }
    let grid = Grid::from_fn(width, height, |cell| {
        let at = (cell.y * width + cell.x) as usize;
        let digit = shared.cells[at / CELLS_PER_BYTE] / 3u8.pow((at % CELLS_PER_BYTE) as u32);
        Colour::ALL[usize::from(digit % 3)]
    });
    let thing = |SharedThing(kind, x, y, fields)| {
        let kind = if kind.contains(':') {
            kind
        } else {
            format!("base:{kind}").into()
        };
        Thing {
            fields,
            ..Thing::new(&kind, Cell::new(x.into(), y.into()))
        }
    };
    let rest = match shared.rest.as_str() {
        "" => Floor::default(),
        text => Floor::parse(text).ok()?,
    };
    let floor = Floor {
        name: shared.name,
        grid,
        things: shared.things.into_iter().map(thing).collect(),
        par: rest.par,
        features: rest.features,
        intended: rest.intended,
        animations: rest.animations,
        minimap: rest.minimap,
        ..Floor::default()
    };
    // By way of its text, a shared floor meets every check that a file does.
    Floor::parse(&floor.to_text().ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Location;

    fn pool() -> Floor {
        Location::asset("games/pools/rock-pool.floor")
            .floor()
            .unwrap()
    }

    /// Without comments or origins.
    fn plain(floor: &Floor) -> String {
        let source = Default::default();
        Floor {
            source,
            ..floor.clone()
        }
        .to_text()
        .unwrap()
    }

    #[test]
    fn a_code_is_short_and_survives_being_quoted_and_wrapped() {
        let code = to_share_code(&pool()).unwrap();
        assert!(code.len() < 140, "{code}");
        let pasted = format!("Try \"{}\r\n  {}\".", &code[..50], &code[50..]);
        assert_eq!(plain(&from_share_code(&pasted).unwrap()), plain(&pool()));
    }

    #[test]
    fn a_code_carries_animations_and_the_things_of_absent_mods_but_no_script() {
        let text = "par = 2\ngrid = '.X#'\nthings = [{ type = 'gone:eel', at = [2, 0], a.b = 1.5 }]
                    animations = [{ thing = 'a', path = 'b', keys = [{ time = 1, value = 2 }] }]";
        let scripted = Floor::parse(&format!("script = '/x.luau'\n{text}")).unwrap();
        let read = from_share_code(&to_share_code(&scripted).unwrap()).unwrap();
        assert_eq!(plain(&read), plain(&Floor::parse(text).unwrap()));
    }

    #[test]
    fn a_code_cut_short_anywhere_is_refused() {
        let code = to_share_code(&pool()).unwrap();
        assert!((0..code.len() - 2).all(|end| from_share_code(&code[..end]).is_err()));
    }
}
