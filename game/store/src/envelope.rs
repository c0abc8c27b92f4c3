//! The frame around every binary format, and the store's only use of bincode.
//!
//! The magic, the version in one byte, a CRC-32 of the rest in four, then the bincode.

use bincode::config::{Config, standard};
use engine::Problem;
use engine::toml::MAX_FILE_BYTES;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) struct Envelope {
    pub magic: &'static [u8],
    /// The version that is written, and the newest that is read.
    pub version: u8,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Refusal {
    Damaged,
    Newer(Problem),
}

/// Bincode allocates whatever length a file claims, unless it is given a limit.
fn limited() -> impl Config {
    standard().with_limit::<MAX_FILE_BYTES>()
}

impl Envelope {
    pub fn seal(&self, contents: &impl Serialize) -> Result<Vec<u8>, Problem> {
        let body = bincode::serde::encode_to_vec(contents, limited()).map_err(Problem::new)?;
        let checksum = crc32fast::hash(&body).to_le_bytes();
        Ok([self.magic, &[self.version], &checksum, &body].concat())
    }

    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Refusal> {
        let Some(&[version, a, b, c, d, ref body @ ..]) = bytes.strip_prefix(self.magic) else {
            return Err(Refusal::Damaged);
        };
        Problem::if_newer(version.into(), self.version.into()).map_err(Refusal::Newer)?;
        if version != self.version || crc32fast::hash(body) != u32::from_le_bytes([a, b, c, d]) {
            return Err(Refusal::Damaged);
        }
        match bincode::serde::decode_from_slice(body, limited()) {
            Ok((contents, length)) if length == body.len() => Ok(contents),
            _ => Err(Refusal::Damaged),
        }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Damaged => Self::new("it is damaged or cut short"),
            Refusal::Newer(problem) => problem,
        }
    }
}
