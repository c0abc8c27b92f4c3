//! Makes models out of surfaces given as functions, and out of extruded outlines.

use std::f32::consts::TAU;
use std::sync::Arc;

use engine::draw::{Model, ModelVertex, Rgba};
use glam::{Affine3A, Vec2, Vec3, vec3};

/// The step over which a surface's slope is measured.
const NEARBY: f32 = 0.004;

/// A place on a surface.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub at: Vec3,
    /// In place of the builder's.
    pub colour: Option<Rgba>,
    /// How much it takes of a sway, from 0 to 1.
    pub flex: f32,
}

impl From<Vec3> for Spot {
    fn from(at: Vec3) -> Self {
        Self {
            at,
            colour: None,
            flex: 0.0,
        }
    }
}

impl Spot {
    pub fn coloured(self, colour: Rgba) -> Self {
        Self {
            colour: Some(colour),
            ..self
        }
    }

    pub fn flexing(self, flex: f32) -> Self {
        Self { flex, ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sides {
    /// Each row is a ring, and what faces away from its middle is seen.
    Outer,
    Both,
}

#[derive(Default)]
pub(crate) struct Builder {
    vertices: Vec<ModelVertex>,
    indices: Vec<u32>,
    /// The colour and traits of what is added next.
    pub brush: ModelVertex,
    /// Where it is added.
    pub place: Affine3A,
}

impl Builder {
    pub fn build(shape: impl FnOnce(&mut Self)) -> Arc<Model> {
        let mut builder = Self::default();
        shape(&mut builder);
        Model::new(builder.vertices, builder.indices, None)
    }

    /// What follows has this colour whatever its instance's tint.
    pub fn paint(&mut self, colour: Rgba) {
        self.brush.colour = colour;
        self.brush.traits.tinted = 0;
    }

    /// Whether what follows is smooth all round, so that its outline may be faded.
    pub fn set_round(&mut self, is_round: bool) {
        self.brush.traits.round = byte(is_round.into());
    }

    pub fn set_glow(&mut self, glow: f32) {
        self.brush.traits.glow = byte(glow);
    }

    pub fn placed(&mut self, by: Affine3A, shape: impl FnOnce(&mut Self)) {
        let outer = self.place;
        self.place = outer * by;
        shape(self);
        self.place = outer;
    }

    /// A closed surface. `spot` is given how far along it is, from 0 to 1, and the way out from
    /// its axis, a unit vector.
    pub fn rings(&mut self, rows: u32, sides: u32, spot: impl Fn(f32, Vec2) -> Spot) {
        let spot = |along, round: f32| spot(along, Vec2::from_angle(round * TAU));
        self.surface([rows, sides], Sides::Outer, spot);
    }

    /// A surface that is seen from both sides. `spot` is given two shares, each from 0 to 1.
    pub fn sheet(&mut self, rows: u32, columns: u32, spot: impl Fn(f32, f32) -> Spot) {
        self.surface([rows, columns], Sides::Both, spot);
    }

    /// Its rings face the eye, so that one of them is its outline.
    pub fn ball(&mut self, centre: Vec3, radii: Vec3, sides: u32) {
        let rows = if sides > 8 { 6 } else { 4 };
        self.rings(rows, sides, |along, out| {
            let (width, depth) = (along * TAU / 2.0).sin_cos();
            (centre + (out * width).extend(-depth) * radii).into()
        });
    }

    /// Turns a profile of radii and heights about the y axis. Heights go up, toward negative y.
    pub fn lathe(&mut self, sides: u32, profile: &[[f32; 2]]) {
        let rows = profile.len() as u32 - 1;
        self.rings(rows, sides, |along, out| {
            let place = along * rows as f32;
            let index = (place as usize).min(profile.len() - 2);
            let from = Vec2::from(profile[index]);
            let at = from.lerp(profile[index + 1].into(), place - index as f32);
            vec3(out.x * at.x, -at.y, out.y * at.x).into()
        });
    }

    /// A tube along a path that keeps near the plane of x and y. `path` also gives its radius.
    pub fn tube(&mut self, rows: u32, sides: u32, path: impl Fn(f32) -> (Spot, f32)) {
        self.rings(rows, sides, |along, out| {
            let (spot, radius) = path(along);
            let onward = path(along + NEARBY).0.at - path(along - NEARBY).0.at;
            let across = onward.truncate().perp().normalize_or(Vec2::X);
            Spot {
                at: spot.at + (across * out.x).extend(out.y) * radius,
                ..spot
            }
        });
    }

    /// An outline, all of which can be seen from its middle, made `depth` thick about z = 0. Its
    /// front edge is rounded by `bevel`.
    pub fn prism(&mut self, outline: &[Vec2], depth: f32, bevel: f32) {
        let middle = outline.iter().sum::<Vec2>() / outline.len() as f32;
        let inset = |point: Vec2| point + (middle - point).clamp_length_max(1.4 * bevel);
        for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let out = (b - a).perp().normalize_or_zero();
            let out = (out * out.dot(a - middle).signum()).extend(0.0);
            for side in [-1.0, 1.0] {
                let facing = Vec3::Z * side;
                let face = |point: Vec2| (point.extend(side * depth / 2.0), facing);
                let rim = |point: Vec2| (point.extend(side * (depth / 2.0 - bevel)), out);
                self.polygon(&[face(middle), face(inset(a)), face(inset(b))]);
                self.polygon(&[face(inset(a)), rim(a), rim(b), face(inset(b))]);
            }
            let edge = |point: Vec2, side: f32| (point.extend(side * (depth / 2.0 - bevel)), out);
            self.polygon(&[edge(a, -1.0), edge(a, 1.0), edge(b, 1.0), edge(b, -1.0)]);
        }
    }

    /// An outline, all of which can be seen from its middle, swollen to a depth of 1 each way.
    pub fn cushion(&mut self, outline: &[Vec2]) {
        let middle = outline.iter().sum::<Vec2>() / outline.len() as f32;
        let spot = |point: Vec2, turn: f32| {
            let (out, depth) = turn.sin_cos();
            let away = point - middle;
            let normal = (away.normalize_or_zero() * out).extend(depth * away.length());
            ((middle + away * out).extend(depth), normal)
        };
        for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            for [near, far] in [0.0, 1.0, 2.0, 3.0].map(|n| [n, n + 1.0].map(|n| n * TAU / 8.0)) {
                self.polygon(&[spot(a, near), spot(b, near), spot(b, far), spot(a, far)]);
            }
        }
    }

    /// A convex face, from each corner's place and normal.
    pub fn polygon(&mut self, corners: &[(Vec3, Vec3)]) {
        let first = self.vertices.len() as u32;
        for &(at, normal) in corners {
            self.vertex(at.into(), normal);
        }
        for n in 2..corners.len() as u32 {
            self.triangle([first, first + n - 1, first + n]);
        }
    }

    /// Gives every triangle so far a normal of its own, as a crystal has.
    pub fn facet(&mut self) {
        let smooth = std::mem::take(&mut self.vertices);
        for corners in std::mem::take(&mut self.indices).as_chunks::<3>().0 {
            let corners = corners.map(|index| smooth[index as usize]);
            let normal = face_normal(&corners).normalize_or_zero().into();
            let flat = corners.map(|corner| ModelVertex { normal, ..corner });
            self.vertices.extend(flat);
        }
        self.indices = (0..self.vertices.len() as u32).collect();
    }

    fn surface(
        &mut self,
        [rows, columns]: [u32; 2],
        sides: Sides,
        spot: impl Fn(f32, f32) -> Spot,
    ) {
        let normal_at = |u: f32, v: f32| {
            let u = u.clamp(2.0 * NEARBY, 1.0 - 2.0 * NEARBY);
            let along = spot(u + NEARBY, v).at - spot(u - NEARBY, v).at;
            let across = spot(u, v + NEARBY).at - spot(u, v - NEARBY).at;
            along.normalize_or_zero().cross(across.normalize_or_zero())
        };
        let shares = |count: u32| (0..=count).map(move |n| n as f32 / count as f32);
        let outward = |u| normal_at(u, 0.0).dot(spot(u, 0.0).at - spot(u, 0.5).at);
        let signs = match sides {
            Sides::Both => &[1.0, -1.0][..],
            Sides::Outer if shares(rows).map(outward).sum::<f32>() < 0.0 => &[-1.0],
            Sides::Outer => &[1.0],
        };
        for sign in signs {
            let first = self.vertices.len() as u32;
            for u in shares(rows) {
                for v in shares(columns) {
                    self.vertex(spot(u, v), normal_at(u, v) * *sign);
                }
            }
            for row in 0..rows {
                for column in 0..columns {
                    let near = first + row * (columns + 1) + column;
                    let far = near + columns + 1;
                    self.triangle([near, far, far + 1]);
                    self.triangle([near, far + 1, near + 1]);
                }
            }
        }
    }

    fn vertex(&mut self, spot: Spot, normal: Vec3) {
        let normal = self.place.matrix3.inverse().transpose() * normal;
        let mut vertex = ModelVertex {
            position: self.place.transform_point3(spot.at).into(),
            normal: normal.normalize_or(Vec3::NEG_Z).into(),
            colour: spot.colour.unwrap_or(self.brush.colour),
            ..self.brush
        };
        vertex.traits.flex = vertex.traits.flex.max(byte(spot.flex));
        self.vertices.push(vertex);
    }

    /// Winds it to agree with its normals, and leaves it out if it has no area.
    fn triangle(&mut self, [a, b, c]: [u32; 3]) {
        let corners = [a, b, c].map(|index| self.vertices[index as usize]);
        let facing: Vec3 = corners.iter().map(|it| Vec3::from(it.normal)).sum();
        let wound = face_normal(&corners);
        if wound.length_squared() > 1e-14 {
            let agrees = wound.dot(facing) >= 0.0;
            self.indices
                .extend(if agrees { [a, b, c] } else { [a, c, b] });
        }
    }
}

fn face_normal(corners: &[ModelVertex; 3]) -> Vec3 {
    let [a, b, c] = corners.map(|corner| Vec3::from(corner.position));
    (b - a).cross(c - a)
}

pub(crate) fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
