//! A glTF file's document and bytes, and the checks that the `gltf` crate leaves to its caller.
//!
//! That crate trusts a file's lengths, counts and types, and panics where they are wrong.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::draw::Texture;
use gltf::accessor::{DataType, Dimensions};
use gltf::{Accessor, Document, Gltf, Primitive, Semantic};
use percent_encoding::percent_decode_str;

use super::Refusal;
use crate::Location;

/// Of the file, and of all its buffers together.
const MOST_BYTES: usize = 32 << 20;
const HEADER_BYTES: u32 = 12;

pub(super) struct Data<'a> {
    pub document: Document,
    file: &'a Location,
    buffers: Vec<Vec<u8>>,
}

fn too_large() -> Refusal {
    format!("it is over {} MiB", MOST_BYTES >> 20)
}

impl<'a> Data<'a> {
    pub fn read(file: &'a Location, bytes: &[u8]) -> Result<Self, Refusal> {
        if bytes.len() > MOST_BYTES {
            return Err(too_large());
        } else if let [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] = *bytes
            && u32::from_le_bytes([a, b, c, d]) < HEADER_BYTES
        {
            return Err("its header is damaged".into());
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let read = Gltf::from_slice_without_validation(bytes).map_err(|why| why.to_string())?;
        let mut blob = read.blob;
        let json = read.document.into_json();
        let primitives = json.meshes.iter().flat_map(|mesh| &mesh.primitives);
        let mut accessors = primitives.flat_map(|primitive| primitive.attributes.values());
        if accessors.any(|index| index.value() >= json.accessors.len()) {
            return Err("a mesh names an accessor that is not there".into());
        }
        let mut buffers = Vec::new();
        let mut size = 0;
        for buffer in &json.buffers {
            let bytes = match &buffer.uri {
                Some(uri) => fetch(file, uri)?,
                None => blob.take().ok_or("a buffer has no data")?,
            };
            size += bytes.len();
            if size > MOST_BYTES {
                return Err(too_large());
            }
            buffers.push(bytes);
        }
        Ok(Self {
            document: Document::from_json(json).map_err(|why| why.to_string())?,
            file,
            buffers,
        })
    }

    /// Those beside the model that hold its buffers and images.
    pub fn files(&self) -> Vec<Location> {
        let json = self.document.as_json();
        let buffers = json.buffers.iter().flat_map(|buffer| &buffer.uri);
        let uris = buffers.chain(json.images.iter().flat_map(|image| &image.uri));
        let outside = uris.filter(|uri| !uri.starts_with("data:"));
        outside.flat_map(|uri| file_at(self.file, uri)).collect()
    }

    pub fn buffer(&self, index: usize) -> Option<&[u8]> {
        self.buffers.get(index).map(Vec::as_slice)
    }

    fn bytes_of(&self, view: &gltf::buffer::View) -> Option<&[u8]> {
        let buffer = self.buffer(view.buffer().index())?;
        buffer.get(view.offset()..)?.get(..view.length())
    }

    /// How many vertices it has, and how many corners. All its accessors can then be read.
    pub fn counts(&self, primitive: &Primitive) -> Result<(usize, usize), Refusal> {
        use DataType::{F32, U8, U16, U32};
        use Dimensions::{Scalar, Vec2, Vec3, Vec4};
        let positions = primitive.get(&Semantic::Positions);
        let vertices = positions.ok_or("a mesh has no positions")?.count();
        for (semantic, accessor) in primitive.attributes() {
            let (dimensions, types): (&[_], &[_]) = match semantic {
                Semantic::Positions | Semantic::Normals => (&[Vec3], &[F32]),
                Semantic::Colors(_) => (&[Vec3, Vec4], &[U8, U16, F32]),
                Semantic::TexCoords(_) => (&[Vec2], &[U8, U16, F32]),
                _ => continue,
            };
            self.check(&accessor, dimensions, types)?;
        }
        let Some(indices) = primitive.indices() else {
            return Ok((vertices, vertices));
        };
        self.check(&indices, &[Scalar], &[U8, U16, U32])?;
        Ok((vertices, indices.count()))
    }

    fn check(
        &self,
        accessor: &Accessor,
        dimensions: &[Dimensions],
        types: &[DataType],
    ) -> Result<(), Refusal> {
        let fits = || {
            let view = accessor.view()?;
            let stride = view.stride().unwrap_or(accessor.size());
            let last = stride.checked_mul(accessor.count().checked_sub(1)?)?;
            let end = last
                .checked_add(accessor.offset())?
                .checked_add(accessor.size())?;
            Some(stride >= accessor.size() && end <= self.bytes_of(&view)?.len())
        };
        let fault = if !dimensions.contains(&accessor.dimensions())
            || !types.contains(&accessor.data_type())
        {
            "is of the wrong type"
        } else if accessor.sparse().is_some() {
            "is sparse"
        } else if fits() != Some(true) {
            "is empty, or reaches past its data"
        } else {
            return Ok(());
        };
        Err(format!("accessor {} {fault}", accessor.index()))
    }

    pub fn image(&self, index: usize) -> Result<Arc<Texture>, Refusal> {
        let image = &self.document.as_json().images[index];
        let view = image
            .buffer_view
            .and_then(|it| self.document.views().nth(it.value()));
        let bytes = match (&image.uri, view) {
            (Some(uri), _) => Some(fetch(self.file, uri)?),
            (None, view) => view.and_then(|view| Some(self.bytes_of(&view)?.to_vec())),
        };
        let bytes = bytes.ok_or(format!("image {index} has no data"))?;
        crate::image::decode(&bytes).map_err(|why| format!("image {index}: {why}"))
    }
}

/// The data in a URI, or in the file beside the model that it names.
fn fetch(model: &Location, uri: &str) -> Result<Vec<u8>, Refusal> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, encoded) = data
            .split_once(";base64,")
            .ok_or("its data is not base64")?;
        return BASE64_STANDARD
            .decode(encoded)
            .map_err(|why| format!("its data: {why}"));
    }
    let bytes = file_at(model, uri).and_then(|file| Ok(file.bytes()?.into_owned()));
    bytes.map_err(|why| why.to_string())
}

fn file_at(model: &Location, uri: &str) -> Result<Location, engine::Problem> {
    model.sibling(&percent_decode_str(uri).decode_utf8_lossy())
}
