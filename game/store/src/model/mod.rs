//! The glTF models that mods and games carry, as `.gltf` or `.glb`.
//!
//! glTF has y up and z toward the eye, so a model is turned half round about x as it is read.

mod data;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use engine::Problem;
use engine::draw::{Art, Model, ModelVertex, Rgba};
use glam::{Mat3, Mat4, Vec3, Vec4};
use gltf::mesh::Mode;
use gltf::{Node, Primitive};

use crate::Location;
use data::Data;

/// In the whole scene, where a mesh counts once for each node that has it.
const MOST_TRIANGLES: usize = 100_000;
const MOST_VERTICES: usize = 3 * MOST_TRIANGLES;
const MOST_NODES: usize = 10_000;
const MOST_TEXTURES: usize = 8;
/// From the thing's centre, in cells.
const FURTHEST: f32 = 64.0;

/// Why a model is refused.
type Refusal = String;

/// Whether a path is that of a model. A `model` that is not may be a mod's own field.
pub(crate) fn is_model(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    path.ends_with(".gltf") || path.ends_with(".glb")
}

impl Location {
    pub fn model(&self) -> Result<Art, Problem> {
        self.model_and_files().map(|(art, _)| art)
    }

    /// With the other files that it was made from.
    pub fn model_and_files(&self) -> Result<(Art, Vec<Self>), Problem> {
        let refused = |why| Problem::new(format!("not a usable glTF model: {why}")).in_file(self);
        let data = Data::read(self, &self.bytes()?).map_err(refused)?;
        Ok((read(&data).map_err(refused)?, data.files()))
    }
}

#[derive(Default)]
struct Part {
    vertices: Vec<ModelVertex>,
    indices: Vec<u32>,
}

struct Reader<'a> {
    data: &'a Data<'a>,
    /// By the image that they are painted with.
    parts: BTreeMap<Option<usize>, Part>,
    triangles: usize,
    vertices: usize,
}

fn read(data: &Data) -> Result<Art, Refusal> {
    let document = &data.document;
    let scene = document.default_scene().or(document.scenes().next());
    let upright = Mat4::from_scale(Vec3::new(1.0, -1.0, -1.0));
    let roots = scene.ok_or("it has no scene")?.nodes();
    let mut due: Vec<(Node, Mat4)> = roots.map(|node| (node, upright)).collect();
    let mut reader = Reader {
        data,
        parts: BTreeMap::new(),
        triangles: 0,
        vertices: 0,
    };
    let mut nodes = due.len();
    while let Some((node, outer)) = due.pop() {
        nodes += node.children().len() + node.mesh().map_or(0, |it| it.primitives().len());
        if nodes > MOST_NODES {
            return Err(format!(
                "it has over {MOST_NODES} nodes and primitives, or a node within itself"
            ));
        }
        let place = outer * Mat4::from_cols_array_2d(&node.transform().matrix());
        due.extend(node.children().map(|child| (child, place)));
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            reader.add(&primitive, place)?;
        }
    }
    if reader.triangles == 0 {
        return Err("it has no triangles".into());
    } else if reader.parts.keys().flatten().count() > MOST_TEXTURES {
        return Err(format!("it has over {MOST_TEXTURES} textures"));
    }
    let parts = reader.parts.into_iter().map(|(image, part)| {
        let texture = image.map(|image| data.image(image)).transpose()?;
        Ok(Model::new(part.vertices, part.indices, texture))
    });
    Ok(Art::of_model(parts.collect::<Result<_, Refusal>>()?))
}

impl Reader<'_> {
    /// Points and lines are passed over.
    fn add(&mut self, primitive: &Primitive, place: Mat4) -> Result<(), Refusal> {
        let (vertex_count, corner_count) = self.data.counts(primitive)?;
        let triangle_count = match primitive.mode() {
            Mode::Triangles => corner_count / 3,
            Mode::TriangleStrip | Mode::TriangleFan => corner_count.saturating_sub(2),
            _ => return Ok(()),
        };
        self.triangles += triangle_count;
        self.vertices += vertex_count;
        if self.triangles > MOST_TRIANGLES || self.vertices > MOST_VERTICES {
            return Err(format!(
                "it has over {MOST_TRIANGLES} triangles, or {MOST_VERTICES} vertices"
            ));
        }
        let (vertices, has_normals) = self.vertices_of(primitive, place)?;
        let reader = primitive.reader(|buffer| self.data.buffer(buffer.index()));
        let corners: Vec<u32> = match reader.read_indices() {
            Some(indices) => indices.into_u32().collect(),
            None => (0..vertex_count as u32).collect(),
        };
        if corners
            .iter()
            .any(|index| *index as usize >= vertices.len())
        {
            return Err("an index is past the last vertex".into());
        }
        let material = primitive.material();
        let texture = material.pbr_metallic_roughness().base_color_texture();
        let image = texture.map(|it| it.texture().source().index());
        let part = self.parts.entry(image).or_default();
        let is_mirrored = place.determinant() < 0.0;
        for is_back in [false, true]
            .into_iter()
            .take(1 + usize::from(material.double_sided()))
        {
            let triangles = (0..triangle_count).map(|n| {
                let [a, b, c] = match primitive.mode() {
                    Mode::TriangleStrip => [n, n + 1 + n % 2, n + 2 - n % 2],
                    Mode::TriangleFan => [0, n + 1, n + 2],
                    _ => [3 * n, 3 * n + 1, 3 * n + 2],
                };
                if is_back == is_mirrored {
                    [a, b, c]
                } else {
                    [a, c, b]
                }
                .map(|it| corners[it])
            });
            match has_normals {
                true => part.add_smooth(&vertices, triangles, is_back),
                false => part.add_flat(&vertices, triangles),
            }
        }
        Ok(())
    }

    /// Also says whether they came with normals.
    fn vertices_of(
        &self,
        primitive: &Primitive,
        place: Mat4,
    ) -> Result<(Vec<ModelVertex>, bool), Refusal> {
        let reader = primitive.reader(|buffer| self.data.buffer(buffer.index()));
        let material = primitive.material();
        let surface = material.pbr_metallic_roughness();
        let set = surface.base_color_texture().map_or(0, |it| it.tex_coord());
        let mut normals = reader.read_normals();
        let mut colours = reader.read_colors(0).map(|it| it.into_rgba_f32());
        let mut uvs = reader.read_tex_coords(set).map(|it| it.into_f32());
        let has_normals = normals.is_some();
        let turn = Mat3::from_mat4(place).inverse().transpose();
        let is_opaque = material.alpha_mode() == gltf::material::AlphaMode::Opaque;
        let vertex = |position: [f32; 3]| {
            let at = place.transform_point3(position.into());
            if !at.is_finite() || at.abs().max_element() > FURTHEST {
                return Err(format!("it reaches over {FURTHEST} cells from its centre"));
            }
            let normal = normals
                .as_mut()
                .and_then(Iterator::next)
                .unwrap_or_default();
            let own = colours
                .as_mut()
                .and_then(Iterator::next)
                .map_or(Vec4::ONE, Vec4::from);
            let linear = own * Vec4::from(surface.base_color_factor());
            let colour =
                linear
                    .truncate()
                    .powf(1.0 / 2.2)
                    .extend(if is_opaque { 1.0 } else { linear.w });
            Ok(ModelVertex {
                position: at.into(),
                normal: (turn * Vec3::from(normal)).normalize_or(Vec3::NEG_Z).into(),
                uv: uvs.as_mut().and_then(Iterator::next).unwrap_or_default(),
                colour: Rgba::from_array(colour.into()),
                ..ModelVertex::default()
            })
        };
        let positions = reader.read_positions().into_iter().flatten();
        Ok((
            positions.map(vertex).collect::<Result<_, _>>()?,
            has_normals,
        ))
    }
}

impl Part {
    fn add_smooth(
        &mut self,
        vertices: &[ModelVertex],
        triangles: impl Iterator<Item = [u32; 3]>,
        is_back: bool,
    ) {
        let first = self.vertices.len() as u32;
        self.vertices
            .extend(vertices.iter().map(|vertex| ModelVertex {
                normal: vertex.normal.map(|it| if is_back { -it } else { it }),
                ..*vertex
            }));
        self.indices
            .extend(triangles.flatten().map(|index| first + index));
    }

    /// The format asks for flat shading where there are no normals.
    fn add_flat(&mut self, vertices: &[ModelVertex], triangles: impl Iterator<Item = [u32; 3]>) {
        for corners in triangles.map(|it| it.map(|index| vertices[index as usize])) {
            let [a, b, c] = corners.map(|corner| Vec3::from(corner.position));
            let normal = (b - a).cross(c - a).normalize_or(Vec3::NEG_Z).into();
            self.indices.extend((self.vertices.len() as u32..).take(3));
            self.vertices
                .extend(corners.map(|corner| ModelVertex { normal, ..corner }));
        }
    }
}
