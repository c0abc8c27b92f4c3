//! What the player does: the diver's controls, the game's own actions, and the pointer.

use engine::{Fixed, Value};
use glam::Vec2;
use rules::{Control, MOST_DIVERS, Pointer};

use super::Functions;
use super::call::{Answer, Call, Reply};
use crate::fault::ApiError;

pub(super) const FUNCTIONS: Functions = &[
    ("held", |call| input(call, Edge::Held)),
    ("pressed", |call| input(call, Edge::Pressed)),
    ("pointer", |call| {
        let cells = |at: i32| Value::Number(Fixed::ratio(at, Pointer::PER_CELL));
        let at = pointer(call)?.map(|pointer| pointer.at.map(cells));
        Ok(at.map_or(Reply::One(Value::Nil), |[x, y]| Reply::Two(x, y)))
    }),
    ("pointer_on_screen", |call| {
        let anchor = call.anchor()?;
        // A replay that was typed may not say where on the screen it was.
        let Some(pointer) = pointer(call)?.filter(|it| it.screen != [0; 2]) else {
            return Ok(Reply::One(Value::Nil));
        };
        let [at, size] =
            [pointer.on_screen, pointer.screen].map(|it| Vec2::from(it.map(f32::from)));
        let from_anchor = (at - anchor * size).as_ivec2();
        Reply::pair(from_anchor.x, from_anchor.y)
    }),
];

#[derive(Clone, Copy)]
enum Edge {
    Held,
    Pressed,
}

pub(super) fn player(call: &mut Call) -> Result<usize, ApiError> {
    let player = call.optional(|call| call.whole("player", 0, MOST_DIVERS as i32 - 1))?;
    Ok(player.unwrap_or(0) as usize)
}

fn input(call: &mut Call, edge: Edge) -> Answer {
    let name = call.text("control")?;
    let player = player(call)?;
    let state = &call.play()?.state;
    let Some(control) = Control::from_name(&name) else {
        let known = Control::NAMES
            .into_iter()
            .chain(state.game_controls.names());
        let unknown = || ApiError::unknown("control", &name, known.map(|name| name as &str));
        let bit = state.game_controls.bit_of(&name).ok_or_else(unknown)?;
        let actions = match edge {
            Edge::Held => state.game_input.actions,
            Edge::Pressed => state.actions_pressed,
        };
        return Reply::flag(player == 0 && actions & bit != 0);
    };
    let input = match edge {
        Edge::Held => state.controls(player).held,
        Edge::Pressed => state.controls(player).pressed,
    };
    // A render hook cannot change the level, so what it reads is of no concern to the solver.
    if call.context.can_change() {
        call.play_mut()?.state.note_read(control);
    }
    Reply::flag(input.holds(control))
}

fn pointer(call: &Call) -> Result<Option<Pointer>, ApiError> {
    let state = &call.play()?.state;
    let refusal =
        || ApiError::script("write `pointer = true` in the game's file to have a pointer");
    let has_pointer = state.game_controls.has_pointer;
    has_pointer
        .then_some(state.game_input.pointer)
        .ok_or_else(refusal)
}
