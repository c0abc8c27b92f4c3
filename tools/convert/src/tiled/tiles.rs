//! Decodes a layer's tiles. Nothing is decompressed beyond the size that the layer claims.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use engine::{Cell, Problem};

use super::model::{Layer, Map};
use crate::map_level::check_size;

/// The top four bits of a tile's id flip and turn it.
pub const TILE_ID: u32 = 0x0fff_ffff;
/// Chunks are padded, so they may cover a few times the largest floor.
const MAX_CHUNK_CELLS: i64 = 4 << 20;
const MAX_CHUNK_PLACE: u32 = 1 << 24;

/// The layer's cells that are not empty.
pub fn read(layer: &Layer, map: &Map) -> Result<Vec<(Cell, u32)>, Problem> {
    let block = |text: &str, corner, width, height| {
        let (width, height) = check_size(width, height)?;
        place_tiles(
            &decode(text, layer, (width * height) as usize)?,
            corner,
            width,
            height,
        )
    };
    if !map.infinite {
        return block(&layer.data, Cell::default(), map.width, map.height);
    }
    let mut tiles = Vec::new();
    let mut cells = 0i64;
    for chunk in &layer.chunks {
        cells = cells.saturating_add(chunk.width.saturating_mul(chunk.height));
        let distance = chunk.x.unsigned_abs().max(chunk.y.unsigned_abs());
        if cells > MAX_CHUNK_CELLS || distance > MAX_CHUNK_PLACE {
            return Err(Problem::new(
                "its chunks reach over the limit of 1024×1024 cells",
            ));
        }
        tiles.extend(block(
            &chunk.data,
            Cell::new(chunk.x, chunk.y),
            chunk.width,
            chunk.height,
        )?);
    }
    Ok(tiles)
}

/// Ids in row order, as the cells that are not empty.
pub fn place_tiles(
    ids: &[u32],
    corner: Cell,
    width: i32,
    height: i32,
) -> Result<Vec<(Cell, u32)>, Problem> {
    let needed = (width * height) as usize;
    if ids.len() != needed {
        let found = if ids.len() < needed {
            ids.len().to_string()
        } else {
            "more".into()
        };
        return Err(Problem::new(format!(
            "{width}×{height} cells need {needed} tiles, but there are {found}"
        )));
    }
    let cells = engine::CellRect::sized(corner, width, height).cells();
    let tiles = cells.zip(ids.iter().map(|id| id & TILE_ID));
    Ok(tiles.filter(|(_, tile)| *tile != 0).collect())
}

/// One more than `count` ids at most, which is enough to tell that there are too many.
fn decode(text: &str, layer: &Layer, count: usize) -> Result<Vec<u32>, Problem> {
    match layer.encoding.as_str() {
        "base64" => {
            let bytes = unpack(text, &layer.compression, (count + 1) * 4)?;
            Ok(bytes
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(u32::from_le_bytes)
                .collect())
        }
        "csv" | "" => {
            let ids = text
                .split(',')
                .flat_map(str::split_whitespace)
                .take(count + 1);
            let parse = |id: &str| {
                id.parse()
                    .map_err(|_| Problem::new(format!("`{id:.20}` is no tile")))
            };
            ids.map(parse).collect()
        }
        other => Err(Problem::unknown("encoding", other, ["csv", "base64"])),
    }
}

/// The first `most` bytes of what base64 text holds.
pub fn unpack(text: &str, compression: &str, most: usize) -> Result<Vec<u8>, Problem> {
    let damaged =
        |error: &dyn std::fmt::Display| Problem::new(format!("its data is damaged: {error}"));
    let letters: String = text.split_whitespace().collect();
    let packed = STANDARD.decode(letters).map_err(|error| damaged(&error))?;
    let packed = packed.as_slice();
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|e| damaged(&e))?)
        }
        other => {
            return Err(Problem::unknown(
                "compression",
                other,
                ["zlib", "gzip", "zstd"],
            ));
        }
    };
    let mut bytes = Vec::new();
    stream
        .take(most as u64)
        .read_to_end(&mut bytes)
        .map_err(|error| damaged(&error))?;
    Ok(bytes)
}
