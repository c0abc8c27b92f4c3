//! Which mods a game needs, and which it is played with.

use std::collections::BTreeSet;
use std::sync::Arc;

use engine::{Problem, Text};
use rules::Floor;
use semver::VersionReq;

use super::manifest::RelationKind;
use super::{Mod, Mods, order};
use crate::{Game, Home, Location};

impl Mods {
    /// A pack has its own mods and no others. Any other game has the player's.
    pub fn for_game(&self, home: &Home, game: &Game) -> Self {
        match game.location().pack() {
            pack if pack.is_none() && self.pack.is_none() => self.clone(),
            pack => Self {
                pack,
                ..self.clone()
            }
            .reread(home),
        }
    }

    /// The base and these, with the player's choices kept for the way back.
    pub(super) fn of_tops(&self, tops: Vec<Location>) -> Self {
        let mut installed = Self::default().installed;
        let read = |top: Location| Arc::new(Mod::read(top, "unnamed"));
        installed.extend(tops.into_iter().map(read));
        Self {
            turned_off: self.turned_off.clone(),
            extra: self.extra.clone(),
            pack: self.pack.clone(),
            ..Self::build(installed, BTreeSet::new(), self.define)
        }
    }

    /// Each of the game's `depends` that is missing, off, or of another version.
    pub fn unmet_by(&self, game: &Game) -> Vec<Problem> {
        let unmet = game.depends.iter().filter_map(|relation| {
            let found = self.loaded().find(|each| *each.name() == relation.name);
            let cause = order::objection(relation, found.and_then(Mod::manifest))?;
            let problem = Problem::new(cause).in_file(game.location());
            Some(problem.on_line(Some(relation.line).filter(|line| *line > 0)))
        });
        unmet.collect()
    }

    /// The mods whose things these floors place, or whose worlds or files the game has.
    pub fn used_by<'a>(
        &self,
        game: &Game,
        floors: impl IntoIterator<Item = &'a Floor>,
    ) -> Vec<(Text, VersionReq)> {
        let things = floors.into_iter().flat_map(|floor| &floor.things);
        let mut ids: BTreeSet<_> = things.map(|thing| thing.kind.clone()).collect();
        ids.extend(game.realities.iter().flat_map(|it| it.dimension.clone()));
        let is_used = |each: &&Mod| {
            let is_its = |id: &Text| id.split_once(':').is_some_and(|it| it.0 == each.name());
            ids.iter().any(is_its) || game.location().relative_to(each.root()).is_some()
        };
        let used = self.loaded().skip(1).filter(is_used);
        let wanted =
            |it: &super::Manifest| Some((it.name.clone(), it.version.to_string().parse().ok()?));
        used.filter_map(Mod::manifest).filter_map(wanted).collect()
    }

    /// The named mods on, with all that they depend on, and no others.
    pub fn closed_over(&self, mut names: Vec<Text>) -> Result<Self, Problem> {
        names.push("base".into());
        // A mod loads after those that it depends on.
        for manifest in self.loaded.iter().rev().filter_map(|each| each.manifest()) {
            if names.contains(&manifest.name) {
                names.extend(manifest.tied(RelationKind::Depends).cloned());
            }
        }
        self.only(&names)
    }
}
