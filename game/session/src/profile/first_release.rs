//! Progress from the first release, whose campaign was forty floors in a row.

use engine::Value;
use rules::{Branch, Stop};
use store::{Game, Location};

use super::Profile;

/// Every later release writes this choice.
const IS_LATER: &str = "journey";
/// They are the first by number.
const FLOORS: usize = 40;

impl Profile {
    pub(super) fn carry_over_first_release(&mut self) {
        let marked = self
            .progress
            .choices
            .insert(IS_LATER.into(), Value::Bool(true));
        let file = Location::asset(&format!("games/{0}/{0}.game", Game::DEFAULT));
        let Some(game) = marked.is_none().then(|| Game::open(file).ok()).flatten() else {
            return;
        };
        let key = game.key(&self.home);
        if self.progress.game(&key).is_begun() {
            let stops = game.stops();
            let former = |index: &usize| Stop {
                branch: Branch::Main,
                ..stops[*index].clone()
            };
            let former: Vec<_> = game.by_number().iter().take(FLOORS).map(former).collect();
            self.progress.carry_over(&key, &former);
        }
    }
}
