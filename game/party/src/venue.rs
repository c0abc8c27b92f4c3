//! The levels that a party can choose from, and loading one for a plan.

use engine::content::Content;
use engine::{Problem, Value};
use rules::ids;
use rules::{Floor, Level};
use store::{Game, Mods};

use crate::{Mode, Plan, Rules};

#[derive(Clone)]
pub struct Venue {
    game: Game,
    index: usize,
    pub floor: Floor,
    pub mode: Mode,
}

impl Venue {
    /// The kind of content that party levels are. Its insertion list holds the mutators on offer.
    pub const KIND: &str = ids::PARTY_LEVEL;

    pub fn mutators(mods: &Mods) -> impl Iterator<Item = Content<'_>> {
        mods.content()
            .find(Self::KIND)
            .into_iter()
            .flat_map(|kind| kind.all(ids::MUTATOR))
    }

    /// Every mod's party levels, in the order of their offsets.
    pub fn of_mods(mods: &Mods) -> Result<Vec<Self>, Vec<Problem>> {
        let venue = |item| {
            let file = mods.file(item, "floor");
            let game = file.ok_or_else(|| item.problem("floor", "a party level needs a `floor`"));
            Self::open(
                mods,
                game.and_then(Game::open).map_err(|problem| vec![problem])?,
                0,
            )
        };
        mods.content().all(Self::KIND).map(venue).collect()
    }

    /// The floors of a party game that belongs to no mod, and so cannot be named to a guest.
    pub fn of_game(mods: &Mods, game: &Game) -> Result<Vec<Self>, Vec<Problem>> {
        (0..game.len())
            .map(|index| Self::open(mods, game.clone(), index))
            .collect()
    }

    fn open(mods: &Mods, game: Game, index: usize) -> Result<Self, Vec<Problem>> {
        let floor = game.floor(index).map_err(|problem| vec![problem])?;
        let mut venue = Self {
            game,
            index,
            floor,
            mode: Mode::Race,
        };
        let level = venue.load(mods, &Plan::default())?;
        let unnamed =
            "its logic must set the game parameter `mode` to \"race\", \"tag\" or \"roundup\"";
        venue.mode = Mode::of(&level).ok_or_else(|| venue.locate(vec![Problem::new(unnamed)]))?;
        Ok(venue)
    }

    /// No setting of this machine's goes into the level, so every machine loads the same.
    pub fn load(&self, mods: &Mods, plan: &Plan) -> Result<Level, Vec<Problem>> {
        let Rules {
            length, mutators, ..
        } = &plan.rules;
        let mut floor = self.floor.clone();
        let mut setup = mods.setup();
        // Loaders leave a scripted floor's layout alone, but a party's rules rely on no place.
        let script = floor.script.take();
        for mutator in Self::mutators(mods).filter(|each| mutators.contains(each.id())) {
            rules::apply_loader(mutator, &mut floor, &mut setup);
        }
        floor.script = script;
        setup.divers = plan.seats.len();
        setup.seed = plan.seed.into();
        setup
            .parameters
            .insert("length".into(), Value::Int((*length).into()));
        script::prepare(&setup, &self.game, self.index, &floor).load(&floor)
    }

    fn locate(&self, problems: Vec<Problem>) -> Vec<Problem> {
        match self.game.location_of(self.index) {
            Ok(file) => problems
                .into_iter()
                .map(|each| each.in_file(&file))
                .collect(),
            Err(_) => problems,
        }
    }
}
