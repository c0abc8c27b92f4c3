//! A pack at the end of an executable, which is then that game.
//!
//! After the program come the pack, its length in eight bytes with the least first, and a mark.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use engine::Problem;

use super::Pack;
use crate::location::read_limited;

const MARK: &[u8; 8] = b"SHOALPAK";
const TRAILER: u64 = 16;

/// The lengths of the program, and of the pack after it if there is one.
fn lengths(file: &mut File) -> io::Result<(u64, Option<u64>)> {
    let whole = file.metadata()?.len();
    let (mut length, mut mark) = ([0; 8], [0; 8]);
    file.seek(SeekFrom::Start(whole.saturating_sub(TRAILER)))?;
    file.read_exact(&mut length)?;
    file.read_exact(&mut mark)?;
    let length = u64::from_le_bytes(length);
    Ok(match (whole - TRAILER).checked_sub(length) {
        Some(program) if mark == *MARK => (program, Some(length)),
        _ => (whole, None),
    })
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| Problem::new(format!("cannot be read: {error}")).in_file(path.display())
}

impl Pack {
    /// The pack that an executable carries. One that may be run but not read carries none.
    pub fn in_executable(path: &Path) -> Result<Option<Self>, Problem> {
        let Ok(mut file) = File::open(path) else {
            return Ok(None);
        };
        let (program, Some(length)) = lengths(&mut file).map_err(unreadable(path))? else {
            return Ok(None);
        };
        (file.seek(SeekFrom::Start(program))).map_err(unreadable(path))?;
        let bytes = read_limited(file.take(length), engine::toml::MAX_FILE_BYTES);
        Self::read(&bytes.map_err(|it| it.in_file(path.display()))?, path).map(Some)
    }

    /// The executable at `path`, less any pack that it has.
    pub fn program_at(path: &Path) -> Result<Vec<u8>, Problem> {
        let mut program = Vec::new();
        let read = File::open(path).and_then(|mut file| {
            let (length, _) = lengths(&mut file)?;
            file.rewind()?;
            file.take(length).read_to_end(&mut program)
        });
        read.map(|_| program).map_err(unreadable(path))
    }

    pub fn joined(program: &[u8], pack: &[u8]) -> Vec<u8> {
        [program, pack, &(pack.len() as u64).to_le_bytes(), MARK].concat()
    }
}
