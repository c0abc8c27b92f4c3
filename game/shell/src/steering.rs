//! The player's actions as the diver's controls.

use engine::{Action, Direction};
use rules::{Control, Input};
use session::{Attempt, PlayAction, Steering};
use ui::{MenuAction, Ui};

use crate::Context;

/// This frame's input. In a fixed world, it depends on which way up the attempt's diver is.
pub fn read(ui: &Ui, cx: &Context, attempt: Option<&Attempt>) -> Steering {
    let input = ui.input();
    let attempt = attempt.filter(|_| cx.config.access.fixed_world);
    let diver = attempt.and_then(|attempt| attempt.level.diver(0));
    let down = diver.map_or(Direction::South, |diver| diver.down);
    let controls = |is_on: &dyn Fn(Action) -> bool| {
        let asked = Control::ALL.into_iter();
        let asked = asked.filter(|control| is_asked(*control, down, is_on));
        asked.fold(Input::NONE, Input::with)
    };
    Steering {
        held: controls(&|action| input.held(action)),
        pressed: controls(&|action| input.pressed(action)),
        holds_rewind: input.held(PlayAction::REWIND),
        presses_rewind: input.pressed(PlayAction::REWIND),
    }
}

/// Whether a control is asked for, when the diver's feet point `down` on the screen.
///
/// On a wall, up and down walk. The key toward the ground then shifts and its opposite enters, as
/// do the buttons for those two that are not also up and down.
pub(crate) fn is_asked(control: Control, down: Direction, is_on: &dyn Fn(Action) -> bool) -> bool {
    let toward = |way| match way {
        Direction::North => is_on(MenuAction::UP),
        Direction::South => is_on(MenuAction::DOWN),
        Direction::East => is_on(PlayAction::RIGHT),
        Direction::West => is_on(PlayAction::LEFT),
    };
    let is_on_wall = matches!(down, Direction::East | Direction::West);
    let walks = is_on(MenuAction::UP) || is_on(MenuAction::DOWN);
    match control {
        Control::Right => toward(down.right_of_down()),
        Control::Left => toward(down.right_of_down().opposite()),
        Control::Jump => is_on(PlayAction::JUMP),
        Control::Shift if is_on_wall => toward(down) || (is_on(PlayAction::SHIFT) && !walks),
        Control::Enter if is_on_wall => {
            toward(down.opposite()) || (is_on(PlayAction::ENTER) && !walks)
        }
        Control::Shift => is_on(PlayAction::SHIFT),
        Control::Enter => is_on(PlayAction::ENTER),
    }
}

#[cfg(test)]
mod tests {
    use engine::Direction::{East, North, South, West};
    use rstest::rstest;
    use ui::input::{Controls, Event};

    use super::*;

    #[rstest]
    #[case(South, "Right", Control::Right)]
    #[case(North, "Right", Control::Left)]
    #[case(North, "Down", Control::Shift)]
    #[case(East, "Up", Control::Right)]
    #[case(West, "Up", Control::Left)]
    #[case(East, "Right", Control::Shift)]
    #[case(East, "Left", Control::Enter)]
    #[case(West, "pad:X", Control::Shift)]
    fn in_a_fixed_world_input_follows_the_screen(
        #[case] down: Direction,
        #[case] key: &str,
        #[case] control: Control,
    ) {
        let mut input = Controls::new(
            engine::Bindings::new(&[PlayAction::SCOPE, MenuAction::SCOPE]),
            0.3,
        );
        Event::tap(key)
            .into_iter()
            .for_each(|event| input.handle(event));
        let asked = |each: &Control| is_asked(*each, down, &|action| input.pressed(action));
        let asked: Vec<_> = Control::ALL.into_iter().filter(asked).collect();
        assert_eq!(asked, [control]);
    }
}
