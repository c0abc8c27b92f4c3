//! The mods that are installed, which of them are on, and the content tree that those make.
//!
//! A [`Mods`] never changes: turning a mod on or off makes another, so a failed load changes
//! nothing. The base game is the mod in `assets/`, always on and always first.

mod files;
mod installed;
mod manifest;
mod needs;
mod order;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use engine::content::{Content, ContentTree, Fault};
use engine::draw::Art;
use engine::{Kind, Problem, Text};
use rules::ids;
use rules::{Kinds, Setup};

pub use installed::Mod;
pub use manifest::Manifest;
pub(crate) use manifest::{Relation, RelationKind, read_relations};

use crate::{Game, Home, Location, Pack};

/// Gives a mod's kind of thing the fields and logic of its script.
pub type Define = fn(&mut Kinds, Kind, &Location) -> Result<(), Problem>;

#[derive(Clone)]
pub struct Mods {
    /// The base, then home's by file name, then those of `--mod`.
    installed: Vec<Arc<Mod>>,
    turned_off: BTreeSet<Text>,
    /// In load order.
    loaded: Vec<Arc<Mod>>,
    /// Why each mod that should be on is not.
    faults: Vec<Fault>,
    content: Arc<ContentTree>,
    kinds: Arc<Kinds>,
    define: Option<Define>,
    /// What `--mod` named.
    extra: Vec<PathBuf>,
    /// The pack whose mods these are, in place of the player's.
    pack: Option<Pack>,
}

/// How an installed mod stands.
#[derive(Clone, Debug, PartialEq)]
pub enum ModState<'a> {
    On,
    Off,
    Failed(&'a Problem),
}

impl Default for Mods {
    /// The base game alone.
    fn default() -> Self {
        static BASE: LazyLock<Mods> = LazyLock::new(|| {
            let base = Arc::new(Mod::read(Location::asset(""), "base"));
            Mods::build(vec![base], BTreeSet::new(), None)
        });
        BASE.clone()
    }
}

impl Mods {
    /// The mods in home's `mods` folder, save the `disabled`, and the `extra` ones, which are on
    /// regardless and replace their namesakes. A mod that cannot load stays off, and with it
    /// those that need it: see [`Self::problems`]. Without `define`, scripted things are inert.
    pub fn load(
        home: &Home,
        extra: &[PathBuf],
        disabled: &[String],
        define: Option<Define>,
    ) -> Self {
        let paths = extra.to_vec();
        let extra: Vec<_> = paths.iter().flat_map(|path| Mod::all_at(path)).collect();
        let is_extra = |name: &str| extra.iter().any(|each| each.name() == name);
        let mut own = Mod::all_in(&home.mods_path());
        own.retain(|each| !is_extra(each.name()));
        let turned_off = disabled
            .iter()
            .filter(|name| !is_extra(name) && *name != "base");
        let turned_off = turned_off.map(Text::from).collect();

        let mut installed = Self::default().installed;
        installed.extend(own.into_iter().chain(extra).map(Arc::new));
        Self {
            extra: paths,
            ..Self::build(installed, turned_off, define)
        }
    }

    /// These mods and those at `path`, which is taken as `--mod` takes it.
    pub fn adding(&self, home: &Home, path: &Path) -> Self {
        let mut extra = self.extra.clone();
        let real = path.canonicalize().ok();
        extra.retain(|named| named.canonicalize().ok() != real);
        extra.push(path.into());
        Self::load(home, &extra, &self.disabled(), self.define)
    }

    /// Reads every mod afresh, with those that have been added since.
    pub fn reread(&self, home: &Home) -> Self {
        match &self.pack {
            Some(pack) => self.of_tops(pack.mods()),
            None => Self::load(home, &self.extra, &self.disabled(), self.define),
        }
    }

    fn rebuilt(&self, turned_off: BTreeSet<Text>) -> Self {
        let built = Self::build(self.installed.clone(), turned_off, self.define);
        Self {
            extra: self.extra.clone(),
            pack: self.pack.clone(),
            ..built
        }
    }

    fn build(installed: Vec<Arc<Mod>>, turned_off: BTreeSet<Text>, define: Option<Define>) -> Self {
        let mut wanted = installed.clone();
        wanted.retain(|each| !turned_off.contains(each.name()));
        let mut mods = Self {
            installed,
            turned_off,
            loaded: Vec::new(),
            faults: Vec::new(),
            content: Arc::default(),
            kinds: rules::base_kinds(),
            define,
            extra: Vec::new(),
            pack: None,
        };
        while let Err(Fault {
            package,
            mut problem,
        }) = mods.take_up(&wanted)
        {
            // Of two with one name, the later is the one at fault.
            let culprit = wanted.iter().rposition(|each| *each.name() == package);
            wanted.remove(culprit.unwrap_or(wanted.len() - 1));
            problem.cause = format!("mod `{package}`: {}", problem.cause);
            mods.faults.push(Fault { package, problem });
        }
        mods
    }

    fn take_up(&mut self, wanted: &[Arc<Mod>]) -> Result<(), Fault> {
        self.loaded = order::load_order(wanted)?;
        let packages: Vec<_> = self.loaded().filter_map(Mod::package).collect();
        let content = ContentTree::build(&packages)?;
        let mut kinds = Kinds::clone(&rules::base_kinds());
        if let Some(things) = content.find(ids::THING) {
            kinds.adopt(things, |kinds, kind, item| {
                self.with_own_file(item, "image", |file| {
                    file.image()
                        .map(|image| kinds.set_art(kind, Art::of_image(image)))
                })?;
                if item.text("model").is_some_and(crate::model::is_model) {
                    self.with_own_file(item, "model", |file| {
                        file.model().map(|model| kinds.set_art(kind, model))
                    })?;
                }
                self.with_own_file(item, "script", |file| {
                    self.define
                        .map_or(Ok(()), |define| define(kinds, kind, file))
                })
            })?;
        }
        rules::check_loaders(&content, &kinds)?;
        (self.content, self.kinds) = (content.into(), kinds.into());
        Ok(())
    }

    /// Reads the file that a field names, unless the item only inherits that field. A problem is
    /// the fault of the mod that set the field, which need not be the item's own.
    fn with_own_file(
        &self,
        item: Content,
        field: &str,
        read: impl FnOnce(&Location) -> Result<(), Problem>,
    ) -> Result<(), Fault> {
        let own = item.settings().iter().find(|each| each.path == field);
        let Some((setting, file)) = own.zip(self.file(item, field)) else {
            return Ok(());
        };
        read(&file).map_err(|problem| Fault {
            package: setting.place.package.clone(),
            problem: problem.in_file(file),
        })
    }

    /// What floors are loaded with while these mods are on.
    pub fn setup(&self) -> Setup {
        Setup {
            kinds: self.kinds.clone(),
            content: self.content.clone(),
            ..Setup::default()
        }
    }

    /// These mods with one turned on or off, unless that would make any mod fail.
    pub fn with(&self, name: &str, on: bool) -> Result<Self, Problem> {
        if self.pack.is_some() {
            return Err(Problem::new("a pack is always played with its own mods"));
        }
        let mut turned_off = self.turned_off.clone();
        match on {
            true => turned_off.remove(name),
            false => turned_off.insert(name.into()),
        };
        let changed = self.rebuilt(turned_off);
        let was_fine = |name: &Text| self.faults.iter().all(|old| old.package != *name);
        let mut faults = changed.faults.iter();
        match faults.find(|fault| fault.package == name || was_fine(&fault.package)) {
            Some(fault) => Err(fault.problem.clone()),
            None => Ok(changed),
        }
    }

    /// Exactly the named mods on, as a guest needs to match its host. The order follows from the
    /// manifests alone, so equal mods load in equal order.
    pub fn only(&self, names: &[Text]) -> Result<Self, Problem> {
        let all = self.installed.iter().map(|each| each.name().clone());
        let others = all.filter(|name| !names.contains(name)).collect();
        let changed = self.rebuilt(others);
        let problem = changed.problems().next().cloned();
        problem.map_or(Ok(changed), Err)
    }

    /// What `--mod` named.
    pub fn extra(&self) -> &[PathBuf] {
        &self.extra
    }

    pub fn content(&self) -> &Arc<ContentTree> {
        &self.content
    }

    /// Those that are on, in load order.
    pub fn loaded(&self) -> impl Iterator<Item = &Mod> {
        self.loaded.iter().map(|each| &**each)
    }

    /// Every mod: those that are on in load order, then the rest.
    pub fn installed(&self) -> Vec<(&Mod, ModState<'_>)> {
        let faults: HashMap<_, _> = self
            .faults
            .iter()
            .map(|f| (&f.package, &f.problem))
            .collect();
        let is_off = |each: &&Arc<Mod>| !self.loaded.iter().any(|on| Arc::ptr_eq(on, each));
        let rest = self.installed.iter().filter(is_off).map(|each| {
            let fault = faults.get(each.name());
            (
                &**each,
                fault.map_or(ModState::Off, |problem| ModState::Failed(problem)),
            )
        });
        self.loaded()
            .map(|each| (each, ModState::On))
            .chain(rest)
            .collect()
    }

    /// The value for the config's `mods.disabled`.
    pub fn disabled(&self) -> Vec<String> {
        self.turned_off.iter().map(Text::to_string).collect()
    }

    /// Why mods are off that should be on. Each names the mod, the file and the cause.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.faults.iter().map(|fault| &fault.problem)
    }

    /// The file that a field names, in the mod that set the field.
    pub fn file(&self, item: Content, field: &str) -> Option<Location> {
        let setting = item.setting(field)?;
        let owner = self
            .loaded()
            .find(|each| *each.name() == setting.place.package)?;
        owner.root().join(setting.data.as_value()?.as_text()?).ok()
    }

    /// What each loaded mod has directly in a folder, such as `lang/en`, in load order.
    pub fn files_in(&self, folder: &str) -> Vec<Location> {
        let folders = self
            .loaded()
            .filter_map(|each| each.root().join(folder).ok());
        folders.flat_map(|folder| folder.list()).collect()
    }

    /// The games that mods other than the base carry in their `games` folders.
    pub fn games(&self) -> Vec<Location> {
        let folders = self
            .loaded()
            .skip(1)
            .filter_map(|each| each.root().join("games").ok());
        folders.flat_map(|folder| Game::all_in(&folder)).collect()
    }
}
