//! The painter: shapes, images and text in, a draw list out.
//!
//! Edges are smoothed by a fringe one pixel wide whatever the transform, which software GL draws
//! far faster than it multisamples.

mod fill;
mod stroke;
mod words;

use std::ops::Range;
use std::sync::Arc;

use engine::draw::{Batch, DrawList, Fill, Mesh, Scene, Surface, Vertex};
pub use engine::draw::{Rect, Rgba, Texture};
use glam::{Affine2, Mat3, Mat4, Vec3, Vec4};
pub use glam::{Vec2, vec2};

use crate::text::{Atlas, GLOW, WHITE_TEXEL};
pub use fill::{Outline, arc};

/// A plain shape of fewer pixels than this joins the batch before it; a larger one is worth a
/// batch that samples no texture.
const SMALL_AREA: f32 = 96.0 * 96.0;

#[derive(Clone, Copy, Debug)]
struct DrawSettings {
    /// From the caller's units to pixels.
    transform: Affine2,
    /// Pixels to one of the caller's units.
    scale: f32,
    clip: Rect,
    opacity: f32,
    /// What the GPU then does to those pixels, to lay a drawing on a plane in perspective.
    warp: Option<Mat4>,
}

/// How a cached mesh is coloured.
#[derive(Clone, Debug)]
pub struct Finish {
    pub tint: Rgba,
    pub fill: Fill,
    pub surface: Surface,
}

/// Keep one for as long as the window: it holds the glyph atlas.
#[derive(Debug)]
pub struct Painter {
    list: DrawList,
    atlas: Atlas,
    settings: DrawSettings,
    screen: Rect,
}

impl Default for Painter {
    fn default() -> Self {
        let (atlas, texture) = Atlas::new();
        Self {
            list: DrawList::new(texture),
            atlas,
            settings: DrawSettings {
                transform: Affine2::IDENTITY,
                scale: 1.0,
                clip: Rect::default(),
                opacity: 1.0,
                warp: None,
            },
            screen: Rect::default(),
        }
    }
}

impl Painter {
    /// Starts a frame of `pixels`, with `scale` of them to each unit that callers draw in.
    pub fn begin(&mut self, pixels: Vec2, scale: f32) {
        if self.atlas.is_crowded() {
            (self.atlas, self.list.atlas) = Atlas::new();
        }
        self.list.clear(pixels);
        self.screen = Rect::between(Vec2::ZERO, pixels / scale);
        self.settings = DrawSettings {
            transform: Affine2::from_scale(Vec2::splat(scale)),
            scale,
            clip: Rect::between(Vec2::ZERO, pixels),
            opacity: 1.0,
            warp: None,
        };
    }

    pub fn list(&self) -> &DrawList {
        &self.list
    }

    /// The whole frame, in untransformed units.
    pub fn screen(&self) -> Rect {
        self.screen
    }

    /// The length of one pixel in the present units.
    pub fn pixel(&self) -> f32 {
        1.0 / self.settings.scale
    }

    pub fn transformed<R>(&mut self, by: Affine2, draw: impl FnOnce(&mut Self) -> R) -> R {
        let transform = self.settings.transform * by;
        let settings = DrawSettings {
            transform,
            scale: transform.matrix2.determinant().abs().sqrt(),
            ..self.settings
        };
        self.within(settings, draw)
    }

    /// Draws with the origin at `at`, turned clockwise by `angle` radians and scaled.
    pub fn placed<R>(
        &mut self,
        at: Vec2,
        angle: f32,
        scale: Vec2,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.transformed(
            Affine2::from_scale_angle_translation(scale, angle, at),
            draw,
        )
    }

    pub fn moved<R>(&mut self, by: Vec2, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.transformed(Affine2::from_translation(by), draw)
    }

    /// Draws only within `rect`, or within its bounds on screen if it is turned.
    pub fn clipped<R>(&mut self, rect: Rect, draw: impl FnOnce(&mut Self) -> R) -> R {
        let bounds = Rect::around(rect.corners().map(|corner| self.to_screen(corner)));
        let whole = Rect::between(bounds.min().round(), bounds.max().round());
        let clip = whole.intersection(self.settings.clip);
        self.within(
            DrawSettings {
                clip,
                ..self.settings
            },
            draw,
        )
    }

    pub fn faded<R>(&mut self, opacity: f32, draw: impl FnOnce(&mut Self) -> R) -> R {
        let opacity = self.settings.opacity * opacity.clamp(0.0, 1.0);
        let settings = DrawSettings {
            opacity,
            ..self.settings
        };
        self.within(settings, draw)
    }

    /// Draws as though on a sheet that `by` then puts in perspective, at `x / z, y / z`.
    pub fn warped<R>(&mut self, by: Mat3, draw: impl FnOnce(&mut Self) -> R) -> R {
        let to_pixels = Mat3::from(self.settings.transform);
        let settings = DrawSettings {
            warp: Some(with_depth(to_pixels * by * to_pixels.inverse())),
            ..self.settings
        };
        self.within(settings, draw)
    }

    /// What can be drawn in, in the present units.
    pub fn clip(&self) -> Rect {
        let to_units = self.settings.transform.inverse();
        Rect::around(
            self.settings
                .clip
                .corners()
                .map(|it| to_units.transform_point2(it)),
        )
    }

    /// A scene to fill, and then to give to [`Self::scene`].
    pub fn blank_scene(&mut self) -> Scene {
        self.list.blank_scene()
    }

    /// Draws a lit scene within the present clip. Its projection is to the present units.
    pub fn scene(&mut self, mut scene: Scene) {
        if !self.settings.clip.is_empty() {
            scene.projection = with_depth(self.settings.transform.into()) * scene.projection;
            scene.clip = self.settings.clip;
            let [min, max] = [scene.hides.min(), scene.hides.max()].map(|at| self.to_screen(at));
            scene.hides =
                Rect::between(min.ceil(), max.floor().max(min.ceil())).intersection(scene.clip);
            self.list.scenes.push((self.list.batches.len(), scene));
        }
    }

    /// A soft light that fades from `colour` at the centre to nothing at `radius`.
    pub fn glow(&mut self, centre: Vec2, radius: f32, colour: Rgba) {
        let rect = Rect::centred(centre, Vec2::splat(2.0 * radius));
        self.textured(rect, GLOW, Fill::Atlas, colour);
    }

    /// Stretches a whole image over `rect`, multiplied by `tint`.
    pub fn image(&mut self, rect: Rect, image: &Arc<Texture>, tint: Rgba) {
        self.part_of_image(rect, image, [Vec2::ZERO, Vec2::ONE], tint);
    }

    /// `part` is two opposite corners, as shares of the whole image.
    pub fn part_of_image(&mut self, rect: Rect, image: &Arc<Texture>, part: [Vec2; 2], tint: Rgba) {
        let whole = vec2(image.width() as f32, image.height() as f32);
        let texels = Rect::between(part[0] * whole, part[1] * whole);
        self.textured(rect, texels, Fill::Image(image.clone()), tint);
    }

    /// A quadrilateral with a colour at each corner. Its edges are hard, so that neighbours meet.
    pub fn shaded(&mut self, corners: [(Vec2, Rgba); 4]) {
        let corners = corners.map(|(at, colour)| self.vertex(self.to_screen(at), colour));
        let surface = match corners.iter().all(|corner| corner.colour.0[3] == 255) {
            true => Surface::Opaque,
            false => Surface::Blended,
        };
        let bounds = Rect::around(corners.map(|c| vec2(c.position[0], c.position[1])));
        if self.open_plain(bounds, surface) {
            self.list.triangles.quad(corners);
            self.close();
        }
    }

    /// From `top` down to `bottom`.
    pub fn gradient(&mut self, rect: Rect, top: Rgba, bottom: Rgba) {
        let [a, b, c, d] = rect.corners();
        self.shaded([(a, top), (b, top), (c, bottom), (d, bottom)]);
    }

    /// Draws part of a cached mesh. `projection` takes it to the present units, at `x / w, y / w`.
    pub fn mesh(
        &mut self,
        (mesh, indices): (&Arc<Mesh>, Range<u32>),
        projection: Mat4,
        finish: &Finish,
    ) {
        if indices.is_empty() || self.settings.clip.is_empty() {
            return;
        }
        self.list.batches.push(Batch {
            mesh: Some(mesh.clone()),
            indices,
            projection: with_depth(self.settings.transform.into()) * projection,
            clip: self.settings.clip,
            tint: finish.tint.alpha(self.settings.opacity),
            fill: finish.fill.clone(),
            surface: match finish.surface {
                Surface::Opaque if self.settings.opacity < 1.0 => Surface::Blended,
                surface => surface,
            },
        });
    }

    fn within<R>(&mut self, settings: DrawSettings, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.settings, settings);
        let result = draw(self);
        self.settings = outer;
        result
    }

    fn to_screen(&self, point: Vec2) -> Vec2 {
        self.settings.transform.transform_point2(point)
    }

    fn vertex(&self, pixel: Vec2, colour: Rgba) -> Vertex {
        Vertex {
            position: [pixel.x, pixel.y, 0.0],
            texel: [WHITE_TEXEL.x, WHITE_TEXEL.y],
            colour: colour.alpha(self.settings.opacity),
        }
    }

    fn textured(&mut self, rect: Rect, texels: Rect, fill: Fill, tint: Rgba) {
        let corners = rect.corners().map(|corner| self.to_screen(corner));
        self.sprite(corners, texels, fill, tint);
    }

    fn sprite(&mut self, pixels: [Vec2; 4], texels: Rect, fill: Fill, tint: Rgba) {
        if self.is_hidden(Rect::around(pixels)) {
            return;
        }
        self.open(fill, Surface::Blended);
        let texels = texels.corners();
        let corners = std::array::from_fn(|n| Vertex {
            texel: texels[n].into(),
            ..self.vertex(pixels[n], tint)
        });
        self.list.triangles.quad(corners);
        self.close();
    }

    fn is_hidden(&self, pixels: Rect) -> bool {
        let clip = self.settings.clip;
        let shows = self.settings.warp.is_some()
            || pixels.x < clip.right() + 1.0
                && pixels.y < clip.bottom() + 1.0
                && pixels.right() > clip.x - 1.0
                && pixels.bottom() > clip.y - 1.0;
        !shows || clip.is_empty() || self.settings.opacity == 0.0
    }

    /// Readies a batch for an untextured shape, unless none of it would show.
    fn open_plain(&mut self, pixels: Rect, surface: Surface) -> bool {
        if self.is_hidden(pixels) {
            return false;
        }
        match self.list.batches.last().map(|last| &last.fill) {
            _ if pixels.w * pixels.h >= SMALL_AREA => self.open(Fill::Plain, surface),
            Some(Fill::Atlas) => self.open(Fill::Atlas, Surface::Blended),
            _ => self.open(Fill::Plain, Surface::Blended),
        }
        true
    }

    fn open(&mut self, fill: Fill, surface: Surface) {
        let clip = self.settings.clip;
        let projection = self.settings.warp.unwrap_or(Mat4::IDENTITY);
        let newest_scene = self.list.scenes.last().map(|(after, _)| *after);
        let continues = newest_scene != Some(self.list.batches.len())
            && self.list.batches.last().is_some_and(|last| {
                let same_fill = match (&last.fill, &fill) {
                    (Fill::Plain, Fill::Plain) | (Fill::Atlas, Fill::Atlas) => true,
                    (Fill::Image(a), Fill::Image(b)) => Arc::ptr_eq(a, b),
                    _ => false,
                };
                same_fill
                    && last.mesh.is_none()
                    && last.clip == clip
                    && last.projection == projection
                    && last.surface == surface
            });
        if !continues {
            let next = self.list.triangles.indices.len() as u32;
            self.list.batches.push(Batch {
                mesh: None,
                indices: next..next,
                projection,
                clip,
                tint: Rgba::WHITE,
                fill,
                surface,
            });
        }
    }

    /// Gives the open batch the triangles added since it was opened.
    fn close(&mut self) {
        if let Some(last) = self.list.batches.last_mut() {
            last.indices.end = self.list.triangles.indices.len() as u32;
        }
    }
}

/// The same map of x, y and w, for points that also have a z, which it leaves alone.
fn with_depth(flat: Mat3) -> Mat4 {
    let column = |axis: Vec3| Vec4::new(axis.x, axis.y, 0.0, axis.z);
    Mat4::from_cols(
        column(flat.x_axis),
        column(flat.y_axis),
        Vec4::Z,
        column(flat.z_axis),
    )
}
