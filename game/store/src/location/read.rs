//! Bytes from the disk or a stream, within the file limit, and the text that they hold.

use std::io::{self, Read};
use std::path::Path;

use engine::Problem;
use engine::toml::MAX_FILE_BYTES;

use super::{leaves_mod, slashed};

/// UTF-8, or whatever a byte-order mark announces.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Problem> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let before = text.split('\u{fffd}').next().unwrap_or_default();
        let problem = Problem::new("this is not UTF-8 text; save the file as UTF-8");
        return Err(problem.on_line(before.matches('\n').count() + 1));
    }
    Ok(text.into_owned())
}

fn unreadable(error: io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::NotFound => Problem::new("no such file"),
        _ => Problem::new(format!("cannot be read: {error}")),
    }
}

pub(crate) fn read_disk(path: &Path) -> Result<Vec<u8>, Problem> {
    let file = std::fs::File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > MAX_FILE_BYTES as u64 {
        return Err(Problem::file_too_large());
    }
    read_limited(file, MAX_FILE_BYTES)
}

/// Reads a stream, such as a decompressor's, that may hold more than it claims.
pub(crate) fn read_limited(stream: impl Read, most: usize) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let mut stream = stream.take(most as u64 + 1);
    stream.read_to_end(&mut bytes).map_err(unreadable)?;
    let fits = bytes.len() <= most;
    fits.then_some(bytes).ok_or_else(Problem::file_too_large)
}

/// Refuses a link that points out of the folder.
pub(super) fn read_inside(folder: &Path, relative: &Path) -> Result<Vec<u8>, Problem> {
    let real = folder.join(relative).canonicalize().map_err(unreadable)?;
    if !real.starts_with(folder.canonicalize().map_err(unreadable)?) {
        return Err(leaves_mod(&slashed(relative)));
    }
    read_disk(&real)
}
