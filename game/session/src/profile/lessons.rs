//! Which of How to Play's pages the player has come to need.

use engine::content::Content;
use engine::{Text, Value, format_text};
use rules::{Floor, Thing, ids};

use super::Profile;

fn key(lesson: Content) -> Text {
    format_text!("met.{}", lesson.id())
}

impl Profile {
    pub fn has_met(&self, lesson: Content) -> bool {
        self.progress.choices.contains_key(&key(lesson))
    }

    /// Notes each lesson whose `thing` is on the floor, with its `field` set if it names one.
    pub(crate) fn meet(&mut self, floor: &Floor) {
        let kinds = &self.setup.kinds;
        for lesson in self.setup.content.all(ids::LESSON) {
            let wanted = lesson.reference("thing").and_then(|it| kinds.kind(it.id()));
            let is_it = |thing: &Thing| {
                let kind = kinds.kind(&thing.kind).zip(wanted);
                let has_field = |path| thing.get(path).is_some();
                kind.is_some_and(|(kind, wanted)| kinds.is_a(kind, wanted))
                    && lesson.text("field").is_none_or(has_field)
            };
            if floor.things.iter().any(is_it) {
                self.progress.choices.insert(key(lesson), Value::Bool(true));
            }
        }
    }
}
