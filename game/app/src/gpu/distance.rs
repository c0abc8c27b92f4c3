//! The sea behind the floor, drawn small, and only where and when it has to be.

use engine::draw::{DrawList, Lighting, Rect, Scene};
use macroquad::math::{Vec2, Vec4};
use macroquad::miniquad::{MipmapFilterMode, PassAction, TextureId};

use super::target::{Target, TargetShape};
use super::{CLEAR_DEPTH, Gpu, Level};

/// The small sea reaches this many of its pixels in under the floor, for the blur to read.
const OVERLAP: f32 = 3.0;

#[derive(Default)]
pub struct Distance {
    /// As drawn, and put out of focus.
    targets: [Option<Target>; 2],
    /// What the kept picture is of, and the frames that it has been shown for.
    kept: Option<(Likeness, u32)>,
}

/// What cannot lag behind the floor. The sea's drift and its parallax are slow enough to.
#[derive(Clone, Copy, PartialEq)]
struct Likeness {
    turn: Vec4,
    lighting: Lighting,
    hidden: Rect,
    size: Vec2,
}

/// The largest part of the screen that a floor hides from the distant scene at `index`.
pub fn hidden_after(list: &DrawList, index: usize) -> Rect {
    let later = list.scenes[index + 1..].iter().map(|(_, it)| it.hides);
    let largest = later.max_by(|a, b| (a.w * a.h).total_cmp(&(b.w * b.h)));
    largest.unwrap_or_default()
}

/// The four parts of `rect` round `hole`, some of which may be empty.
pub fn around(rect: Rect, hole: Rect) -> [Rect; 4] {
    let hole = hole.intersection(rect);
    if hole.is_empty() {
        return [rect, Rect::default(), Rect::default(), Rect::default()];
    }
    [
        Rect::new(rect.x, rect.y, rect.w, hole.y - rect.y),
        Rect::new(rect.x, hole.bottom(), rect.w, rect.bottom() - hole.bottom()),
        Rect::new(rect.x, hole.y, hole.x - rect.x, hole.h),
        Rect::new(hole.right(), hole.y, rect.right() - hole.right(), hole.h),
    ]
}

impl Gpu {
    /// Draws the first distant scene small, if the level calls for that. Returns which it was.
    pub(super) fn render_distance(
        &mut self,
        list: &DrawList,
        level: Level,
    ) -> Option<(usize, TextureId)> {
        let mut scenes = list.scenes.iter().map(|(_, scene)| scene).enumerate();
        let (index, scene) = scenes.find(|(_, scene)| scene.is_distant)?;
        let shrink = level.sea_shrink()?;
        let size = (scene.clip.size() / shrink).ceil();
        let shape = TargetShape {
            size: size.as_uvec2(),
            samples: 1,
        };
        let targets = self.distance.targets.each_mut();
        let [sharp, soft] = targets.map(|it| Target::fit(it, &mut *self.backend, shape).0);
        let hidden = hidden_after(list, index).moved(-scene.clip.min());
        let likeness = Likeness {
            turn: scene.projection.x_axis,
            lighting: scene.lighting,
            hidden,
            size,
        };
        match &mut self.distance.kept {
            Some((kept, shown)) if *kept == likeness && *shown < level.sea_frames() => *shown += 1,
            kept => {
                *kept = Some((likeness, 1));
                let hidden = Rect::between(hidden.min() / shrink, hidden.max() / shrink);
                self.draw_small(scene, [sharp, soft], size, hidden);
            }
        }
        self.backend
            .texture_set_filter(soft.texture, level.filter(), MipmapFilterMode::None);
        Some((index, soft.texture))
    }

    fn draw_small(&mut self, scene: &Scene, [sharp, soft]: [Target; 2], size: Vec2, hidden: Rect) {
        self.begin_pass(Some(sharp.pass), CLEAR_DEPTH);
        self.mask(hidden.inset(OVERLAP), size);
        self.draw_scene(scene, scene.clip, size);
        self.backend.end_render_pass();
        // Sampled between its pixels, it loses the steps that stretching would show.
        self.begin_pass(Some(soft.pass), PassAction::Nothing);
        let whole = Rect::between(Vec2::ZERO, size);
        self.copy(sharp.texture, 0.5, (whole, hidden.inset(OVERLAP)), size);
        self.backend.end_render_pass();
    }
}
