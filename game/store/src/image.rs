//! The images that mods carry.

use std::sync::Arc;

use engine::Problem;
use engine::draw::{Filter, Texture};
use png::{ColorType, Decoder, Transformations};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::Location;
use crate::location::sort_of_file;

/// The longest side of an image, in pixels.
const MOST_SIDE: u32 = 2048;

impl Location {
    /// Reads a PNG file.
    pub fn image(&self) -> Result<Arc<Texture>, Problem> {
        decode_png(&self.bytes()?).map_err(|cause| Problem::new(cause).in_file(self))
    }
}

/// A model's texture, which is PNG or JPEG.
pub(crate) fn decode(bytes: &[u8]) -> Result<Arc<Texture>, String> {
    if !bytes.starts_with(b"\xff\xd8") {
        return decode_png(bytes);
    }
    let side = MOST_SIDE as usize;
    let options = DecoderOptions::default()
        .set_max_width(side)
        .set_max_height(side);
    let options = options.jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(bytes, options);
    let pixels =
        (decoder.decode()).map_err(|error| format!("not a readable JPEG image: {error}"))?;
    let (width, height) = decoder
        .dimensions()
        .filter(|(w, h)| w * h > 0)
        .ok_or("it is empty")?;
    // A grey image comes with one channel, whatever is asked for.
    let pixels = pixels.chunks_exact((pixels.len() / (width * height)).max(1));
    let pixels = pixels.flat_map(|it| [it[0], it[it.len() / 2], it[it.len() - 1], u8::MAX]);
    Ok(Arc::new(Texture::from_bytes(
        width,
        &pixels.collect::<Vec<_>>(),
        Filter::Smooth,
    )))
}

fn decode_png(bytes: &[u8]) -> Result<Arc<Texture>, String> {
    let unreadable = |error| format!("not a readable PNG image: {error}");
    if let Some(sort) = sort_of_file(bytes).filter(|_| !bytes.starts_with(b"\x89PNG")) {
        return Err(format!("not a readable PNG image: it is {sort}"));
    }
    let mut decoder = Decoder::new(bytes);
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = reader.info().size();
    if width.max(height) > MOST_SIDE {
        return Err(format!(
            "an image is at most {MOST_SIDE} pixels on a side, not {width} by {height}"
        ));
    }
    let mut pixels = vec![0; reader.output_buffer_size()];
    let frame = reader.next_frame(&mut pixels).map_err(unreadable)?;
    if frame.color_type == ColorType::GrayscaleAlpha {
        let greys = pixels.as_chunks().0.iter();
        pixels = greys
            .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
            .collect();
    }
    Ok(Arc::new(Texture::from_bytes(
        width as usize,
        &pixels,
        Filter::Smooth,
    )))
}
