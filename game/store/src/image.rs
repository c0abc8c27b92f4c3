//! The PNG art that mods carry.

use std::sync::Arc;

use engine::Problem;
use engine::draw::{Filter, Texture};
use png::{ColorType, Decoder, Transformations};

use crate::Location;
use crate::location::sort_of_file;

/// The longest side of an image, in pixels.
const MOST_SIDE: u32 = 2048;

impl Location {
    /// Reads a PNG file.
    pub fn image(&self) -> Result<Arc<Texture>, Problem> {
        let problem = |cause: String| Problem::new(cause).in_file(self);
        let unreadable = |error| problem(format!("not a readable PNG image: {error}"));
        let bytes = self.bytes()?;
        if let Some(sort) = sort_of_file(&bytes).filter(|_| !bytes.starts_with(b"\x89PNG")) {
            return Err(problem(format!("not a readable PNG image: it is {sort}")));
        }
        let mut decoder = Decoder::new(&bytes[..]);
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let (width, height) = reader.info().size();
        if width.max(height) > MOST_SIDE {
            return Err(problem(format!(
                "an image is at most {MOST_SIDE} pixels on a side, not {width} by {height}"
            )));
        }
        let mut pixels = vec![0; reader.output_buffer_size()];
        if reader
            .next_frame(&mut pixels)
            .map_err(unreadable)?
            .color_type
            == ColorType::GrayscaleAlpha
        {
            pixels = pixels
                .as_chunks()
                .0
                .iter()
                .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
                .collect();
        }
        Ok(Arc::new(Texture::from_bytes(
            width as usize,
            &pixels,
            Filter::Smooth,
        )))
    }
}
