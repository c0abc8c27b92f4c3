//! Bytes from the disk or a stream, within the file limit, and the text that they hold.

use std::io::{self, Read};
use std::path::Path;

use engine::Problem;
use engine::toml::MAX_FILE_BYTES;

/// How files that are not text begin.
const SIGNATURES: [(&[u8], &str); 12] = [
    (b"PK\x03\x04", "a zip file"),
    (b"PK\x05\x06", "an empty zip file"),
    (b"7z\xbc\xaf", "a 7-Zip archive"),
    (b"Rar!\x1a", "a RAR archive"),
    (b"\x1f\x8b", "a gzip file"),
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"OggS", "an Ogg sound"),
    (b"fLaC", "a FLAC sound"),
    (b"ID3", "an MP3 sound"),
    (b"RIFF", "a WAV sound or another RIFF file"),
    (b"SHSV", "a file of saved progress"),
];

/// What the file is, such as "a zip file", if its first bytes tell.
pub(crate) fn sort_of_file(bytes: &[u8]) -> Option<&'static str> {
    let found = SIGNATURES
        .iter()
        .find(|(start, _)| bytes.starts_with(start));
    found.map(|(_, sort)| *sort)
}

/// UTF-8, or whatever a byte-order mark announces.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Problem> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if let Some(sort) = sort_of_file(bytes).filter(|_| malformed || text.contains('\0')) {
        return Err(Problem::new(format!("this is {sort}, not text")));
    }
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
