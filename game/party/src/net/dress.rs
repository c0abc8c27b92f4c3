//! A player on the wire: a name, and an outfit made of nothing but offsets.

use engine::content::{Content, ContentTree};
use rules::Outfit;
use rules::ids;

use super::bits::{Reader, Writer};
use crate::{Driver, Name, Player};

/// Parts beyond this many bits go undressed, so that four players always fit one packet.
const MOST_BITS: usize = 180 * 8;
const MOST_PARTS: usize = 96;
const MOST_CHOICES: usize = 32;

/// A part that differs from its species' own.
struct Dressed<'a> {
    part: Content<'a>,
    is_put_on: bool,
    /// Each option that is set, with its choice.
    choices: Vec<(Content<'a>, Content<'a>)>,
}

impl Player {
    pub(super) fn write(&self, to: &mut Writer) {
        to.text(self.name.as_str());
        to.number(self.driver == Driver::Computer, 1);
        write_outfit(to, &self.outfit);
    }

    pub(super) fn read(from: &mut Reader) -> Option<Self> {
        Some(Self {
            name: Name::new(&from.text()?),
            driver: if from.flag()? {
                Driver::Computer
            } else {
                Driver::Person
            },
            outfit: read_outfit(from)?,
        })
    }
}

/// What shows of an outfit: nothing of another species, or of a mod that is not loaded.
fn dressed<'a>(outfit: &Outfit, tree: &'a ContentTree) -> Vec<Dressed<'a>> {
    let worn = outfit
        .parts(tree)
        .into_iter()
        .filter(|fitted| fitted.is_worn);
    let dressed = worn.map(
        |rules::Fitted {
             part, is_optional, ..
         }| {
            let choices = Outfit::options(part)
                .filter_map(|option| Some((option, outfit.own(part, option)?)));
            Dressed {
                part,
                is_put_on: is_optional,
                choices: choices.take(MOST_CHOICES).collect(),
            }
        },
    );
    dressed
        .filter(|each| each.is_put_on || !each.choices.is_empty())
        .collect()
}

pub(super) fn write_outfit(to: &mut Writer, outfit: &Outfit) {
    to.optional(outfit.species(to.tree), |to, species| {
        to.reference(ids::SPECIES, species)
    });
    let parts = dressed(outfit, to.tree);
    let mut trial = Writer::new(to.tree);
    let fits = |part: &&Dressed| {
        write_part(&mut trial, part);
        trial.bits() <= MOST_BITS
    };
    to.list(parts.iter().take_while(fits).take(MOST_PARTS), write_part);
}

fn write_part(to: &mut Writer, dressed: &Dressed) {
    to.reference(ids::BODY_PART, dressed.part);
    to.number(dressed.is_put_on, 1);
    to.list(&dressed.choices, |to, (option, choice)| {
        to.reference(ids::CUSTOMISATION, *option);
        to.reference(ids::CHOICE, *choice);
    });
}

pub(super) fn read_outfit(from: &mut Reader) -> Option<Outfit> {
    let mut outfit = Outfit::default();
    if let Some(species) = from.optional(|from| from.reference(ids::SPECIES))? {
        outfit.set_species(species);
    }
    from.list(MOST_PARTS, |from| {
        let part = from.reference(ids::BODY_PART)?;
        outfit.wear(part, from.flag()?);
        from.list(MOST_CHOICES, |from| {
            outfit.choose(
                part,
                from.reference(ids::CUSTOMISATION)?,
                Some(from.reference(ids::CHOICE)?),
            );
            Some(())
        })
    })?;
    Some(outfit)
}
