//! What a guest must have in common with its host: the release, and each mod, byte for byte.

use engine::{Problem, Text};
use store::{Mod, Mods};

use crate::Trouble;

pub(super) const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// One mod, as the host names it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Listing {
    pub name: Text,
    pub version: Text,
    pub hash: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    /// The host's packets are of another wire format, by number.
    Wire {
        hosts: u8,
        ours: u8,
    },
    Release {
        hosts: Text,
        ours: Text,
    },
    Missing {
        name: Text,
        version: Text,
    },
    Version {
        name: Text,
        hosts: Text,
        ours: Text,
    },
    /// The mod has the host's version, but not the same files.
    Files {
        name: Text,
        version: Text,
    },
}

impl Listing {
    fn of(installed: &Mod) -> Result<Self, Problem> {
        let version = installed
            .manifest()
            .map(|manifest| manifest.version.to_string());
        Ok(Self {
            name: installed.name().clone(),
            version: version.unwrap_or_default().into(),
            hash: installed.hash()?,
        })
    }

    /// The mods that are on, in load order.
    pub fn all(mods: &Mods) -> Result<Vec<Self>, Problem> {
        mods.loaded().map(Self::of).collect()
    }
}

/// The host's mods and no others, from those installed here, whether on or off.
pub(super) fn meet(ours: &Mods, release: &Text, listings: &[Listing]) -> Result<Mods, Trouble> {
    let mut differences = Vec::new();
    if release != RELEASE {
        differences.push(Difference::Release {
            hosts: release.clone(),
            ours: RELEASE.into(),
        });
    }
    let installed = ours.installed();
    for wanted in listings {
        let namesake = installed
            .iter()
            .find(|(each, _)| *each.name() == wanted.name);
        let Listing { name, version, .. } = wanted.clone();
        differences.push(
            match namesake.map(|(each, _)| Listing::of(each)).transpose()? {
                Some(own) if own == *wanted => continue,
                Some(own) if own.version == version => Difference::Files { name, version },
                Some(own) => Difference::Version {
                    name,
                    hosts: version,
                    ours: own.version,
                },
                None => Difference::Missing { name, version },
            },
        );
    }
    if !differences.is_empty() {
        return Err(Trouble::Differences(differences));
    }
    let names: Vec<_> = listings.iter().map(|each| each.name.clone()).collect();
    let mods = ours.only(&names)?;
    if mods.loaded().map(Mod::name).ne(&names) {
        return Err(
            Problem::new("the host's mods are not in the order that their manifests give").into(),
        );
    }
    Ok(mods)
}
