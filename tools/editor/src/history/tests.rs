use super::*;

/// A document that logs what is done to it.
#[derive(Default)]
struct Page {
    log: Vec<String>,
    words: Vec<char>,
    cursor: usize,
}

impl Document for Page {
    type Viewpoint = usize;

    fn viewpoint(&self) -> usize {
        self.cursor
    }

    fn set_viewpoint(&mut self, cursor: usize) {
        self.cursor = cursor;
    }
}

/// Adds a letter; `!` fails.
struct Write(char);

impl Command<Page> for Write {
    fn apply(&mut self, page: &mut Page) -> Result<(), Phrase> {
        if self.0 == '!' {
            return Err(Phrase::new("failed"));
        }
        page.words.push(self.0);
        page.log.push(format!("do {}", self.0));
        Ok(())
    }

    fn undo(&mut self, page: &mut Page) {
        page.words.pop();
        page.log.push(format!("undo {}", self.0));
    }

    fn finalize(&mut self, page: &mut Page) {
        page.log.push(format!("free {}", self.0));
    }
}

fn write(letters: &str) -> impl FnOnce(&Page) -> Generated<Page> {
    let edit = Edit::new(Phrase::new("write").counting(letters.len()));
    move |_| Ok(letters.chars().map(Write).fold(edit, Edit::then))
}

fn history_of(steps: &[&str]) -> History<Page> {
    let mut history = History::new(Page::default());
    for letters in steps {
        history.perform(write(letters)).unwrap();
    }
    history
}

fn text(history: &History<Page>) -> String {
    history.document().words.iter().collect()
}

#[test]
fn a_composite_does_in_order_and_undoes_in_reverse() {
    let mut history = history_of(&["ab"]);
    history.undo();
    assert_eq!(history.document().log, ["do a", "do b", "undo b", "undo a"]);
}

#[test]
fn a_composite_that_fails_leaves_nothing_and_keeps_the_redo_stack() {
    let mut history = history_of(&["a", "b"]);
    history.undo();
    assert_eq!(history.perform(write("cd!")), Err(Phrase::new("failed")));
    assert_eq!(text(&history), "a");
    assert!(history.document().log.contains(&"free c".into()));
    history.redo();
    assert_eq!(text(&history), "ab");
}

#[test]
fn a_new_edit_finalizes_only_the_steps_that_it_discards() {
    let mut history = history_of(&["a", "b", "c"]);
    history.jump_to(1);
    history.perform(write("d")).unwrap();
    let log = history.document().log.iter();
    let freed: Vec<_> = log.filter(|line| line.starts_with("free")).collect();
    assert_eq!(freed, ["free c", "free b"]);
    history.redo();
    assert_eq!(text(&history), "ad");
}

#[test]
fn an_empty_edit_is_no_step() {
    assert_eq!(history_of(&[""]).count(), 0);
}

#[test]
fn one_gesture_is_one_step_named_for_all_of_it() {
    let mut history = history_of(&[]);
    history.extend_gesture(write("ab")).unwrap();
    history.extend_gesture(write("c")).unwrap();
    history.end_gesture();
    assert_eq!(history.count(), 1);
    assert_eq!(history.name(0), Some(&Phrase::new("write").counting(3)));
}

#[test]
fn undo_in_the_middle_of_a_gesture_takes_back_that_gesture_alone() {
    let mut history = history_of(&["a"]);
    history.extend_gesture(write("b")).unwrap();
    history.extend_gesture(write("c")).unwrap();
    history.undo();
    assert_eq!(text(&history), "a");
    history.redo();
    assert_eq!(text(&history), "abc");
}

#[test]
fn a_drag_back_to_where_it_began_keeps_the_redo_stack() {
    let mut history = history_of(&["a"]);
    history.undo();
    history.restart_gesture(write("b")).unwrap();
    history.restart_gesture(write("")).unwrap();
    history.redo();
    assert_eq!(text(&history), "a");
}

#[test]
fn undo_and_redo_return_to_where_the_edit_was_made() {
    let mut history = history_of(&[]);
    history.look(|cursor| *cursor = 4);
    history.perform(write("a")).unwrap();
    for travel in [Timeline::undo, Timeline::redo] {
        history.look(|cursor| *cursor = 9);
        travel(&mut history);
        assert_eq!(history.document().cursor, 4);
    }
}

#[test]
fn unsaved_follows_the_position_and_not_the_number_of_steps() {
    let mut history = history_of(&["a"]);
    history.set_saved(Some(history.version()));
    history.undo();
    assert!(history.is_unsaved());
    history.redo();
    assert!(!history.is_unsaved());
    history.undo();
    history.perform(write("b")).unwrap();
    assert!(history.is_unsaved());
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(128))]

    #[test]
    fn changing_a_list_gives_the_new_one_and_undoes_to_the_old(old in "[ab]{0,6}", new in "[ab]{0,6}") {
        let mut history = history_of(&[&old]);
        let steps = history.position();
        let revise = |page: &Page| {
            let edit = Edit::<Page>::new(Phrase::new("revise"));
            Ok(edit.changing(|page| &mut page.words, &page.words, |words| *words = new.chars().collect()))
        };
        history.perform(revise).unwrap();
        assert_eq!(text(&history), new);
        assert_eq!(history.position(), steps + usize::from(old != new));
        history.jump_to(steps);
        assert_eq!(text(&history), old);
    }
}
