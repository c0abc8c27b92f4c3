//! A font that is ready for shaping, and the two that are built in.

use std::fmt;
use std::sync::{LazyLock, Mutex, PoisonError};

use rustybuzz::ttf_parser::Tag;
use rustybuzz::{Direction, Face, GlyphBuffer, Script, ShapePlan, UnicodeBuffer, Variation};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Weight {
    #[default]
    Regular,
    Bold,
}

impl Weight {
    /// On OpenType's scale.
    pub(super) const fn number(self) -> u16 {
        match self {
            Self::Regular => 400,
            Self::Bold => 700,
        }
    }

    /// DejaVu Sans.
    pub(super) fn built_in(self) -> &'static Font {
        static FONTS: LazyLock<[Font; 2]> = LazyLock::new(|| {
            let fonts = [
                Font::new(dejavu::sans::regular(), 0, Weight::Regular),
                Font::new(dejavu::sans::bold(), 0, Weight::Bold),
            ];
            fonts.map(|font| font.expect("the built-in fonts are well formed"))
        });
        &FONTS[self as usize]
    }
}

/// Fonts last as long as the process, so each is known by its address.
pub(crate) struct Font {
    pub(super) face: Face<'static>,
    /// Making a plan costs more than shaping a line with it.
    plans: Mutex<Vec<(Direction, Script, ShapePlan)>>,
}

impl Font {
    /// Face number `index` of a font file. Only a variable font has a use for `weight`.
    pub(super) fn new(file: &'static [u8], index: u32, weight: Weight) -> Option<Self> {
        let mut face = Face::from_slice(file, index)?;
        face.set_variations(&[Variation {
            tag: Tag::from_bytes(b"wght"),
            value: weight.number().into(),
        }]);
        Some(Self {
            face,
            plans: Mutex::default(),
        })
    }

    pub(super) fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.face.glyph_index(character).is_some()
    }

    /// The length of one of the font's own units, in sizes.
    pub(super) fn unit(&self) -> f32 {
        1.0 / self.face.units_per_em() as f32
    }

    pub(super) fn shape(&self, mut text: UnicodeBuffer) -> GlyphBuffer {
        text.guess_segment_properties();
        let direction = text.direction();
        let script = text.script();
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        let known = plans
            .iter()
            .position(|plan| (plan.0, plan.1) == (direction, script));
        let index = known.unwrap_or_else(|| {
            let plan = ShapePlan::new(&self.face, direction, Some(script), None, &[]);
            plans.push((direction, script, plan));
            plans.len() - 1
        });
        rustybuzz::shape_with_plan(&self.face, &plans[index].2, text)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Font at {:#x}", self.address())
    }
}
