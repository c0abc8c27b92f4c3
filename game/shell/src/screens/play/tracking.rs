//! Adds a run to the trackers, once, when it is won or left; and tells of the knowledge that earns.

use engine::Text;
use rules::{Knowledge, Outfit, Query, TrackerCounts};
use ui::Ui;

use super::Play;
use crate::Context;

impl Play {
    /// Marks the present run as one that counts, and notes where it is played.
    pub(super) fn track(&mut self, cx: &Context) {
        let Some(attempt) = &mut self.attempt else {
            return;
        };
        let (game, index) = (self.session.game(), self.session.index());
        let floor = Query::floor_id(&game.key(&cx.home), &game.floor_key(index, &attempt.floor));
        let content = attempt
            .dimension
            .item()
            .into_iter()
            .chain(attempt.dimension.mutators());
        attempt.context = Some(
            content
                .map(|item| item.id().clone())
                .chain([floor])
                .collect(),
        );
    }

    /// Returns whether there was anything to count. The caller saves.
    pub(super) fn count_run(&mut self, cx: &mut Context) -> bool {
        let Some(attempt) = &mut self.attempt else {
            return false;
        };
        let Some(mut context): Option<Vec<Text>> = attempt.context.take() else {
            return false;
        };
        let tree = &cx.setup.content;
        let species = Outfit(cx.progress.outfit.clone()).species(tree);
        context.extend(species.map(|item| item.id().clone()));
        let tally = attempt
            .ticker
            .with(|running| TrackerCounts::of_run(tree, &running.run, attempt.rewinds));
        tally
            .inspect(|tally| tally.add_to(&mut cx.progress, &context))
            .is_some()
    }
}

/// Earns what the trackers now allow, with a toast for each node. The caller saves.
pub fn learn(ui: &mut Ui, cx: &mut Context) {
    for node in Knowledge::advance(&cx.profile.setup.content, &mut cx.profile.progress) {
        log::info!("knowledge: {}", node.0.id());
        let unlocks: Vec<_> = node.unlocks().map(|item| ui.strings.name(item)).collect();
        let key = if unlocks.is_empty() {
            "logbook.learned"
        } else {
            "logbook.learned_unlocks"
        };
        ui.toast(ui.fill(
            key,
            &[
                ("name", &ui.strings.name(node.0)),
                ("unlocks", &unlocks.join(", ")),
            ],
        ));
    }
}
