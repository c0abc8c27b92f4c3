//! The level's methods for its grid and its channels.

use engine::{Cell, Value};
use rules::{Colour, Grid};

use super::Functions;
use super::call::{Answer, Call, Reply};
use crate::fault::ApiError;

pub(super) const FUNCTIONS: Functions = &[
    ("size", |call| {
        let grid = call.play()?.state.terrain.grid();
        Reply::pair(grid.width(), grid.height())
    }),
    ("colour", |call| {
        let cell = call.cell()?;
        let colour = call.play()?.state.terrain.colour(cell);
        Ok(Reply::One(Value::text(colour.name())))
    }),
    ("set_colour", |call| {
        let cell = call.cell()?;
        let colour = colour(call)?;
        let state = &mut call.play_mut()?.state;
        state.terrain.paint(cell, colour);
        state.resurvey();
        Ok(Reply::Nothing)
    }),
    ("is_solid", |call| {
        let cell = call.cell()?;
        let open = call.optional(colour)?;
        let here = call.play()?.state.terrain.colour(cell);
        Reply::flag(here == Colour::Stone || here != open.unwrap_or(Colour::White))
    }),
    ("cast", cast),
    ("is_powered", |call| {
        let channel = channel(call)?;
        Reply::flag(call.play()?.state.is_powered(channel))
    }),
    ("power", |call| {
        let channel = channel(call)?;
        call.play_mut()?.state.power(channel);
        Ok(Reply::Nothing)
    }),
    ("stir", |call| {
        call.play_mut()?.state.stir();
        Ok(Reply::Nothing)
    }),
];

fn colour(call: &mut Call) -> Result<Colour, ApiError> {
    Ok(Colour::ALL[call.choice("colour", &Colour::NAMES)?])
}

fn channel(call: &mut Call) -> Result<u8, ApiError> {
    Ok(call.whole("channel", 0, 127)? as u8)
}

/// Steps from a cell through those of its colour, as far as the first with an entity in it.
/// Gives how many steps it took, and that entity.
fn cast(call: &mut Call) -> Answer {
    let from = call.cell()?;
    let way = call.direction()?;
    let reach = call.optional(|call| call.whole("reach", 0, Grid::MAX_SIDE))?;
    let play = call.play()?;
    let terrain = &play.state.terrain;
    let is_open = |cell: &Cell| {
        terrain.grid().index(*cell).is_some() && terrain.colour(*cell) == terrain.colour(from)
    };
    let ray = std::iter::successors(Some(from.step(way)), |cell| Some(cell.step(way)));
    let ray = ray.take(reach.unwrap_or(Grid::MAX_SIDE) as usize);
    let mut steps = 0;
    let mut hit = None;
    for cell in ray.take_while(is_open) {
        steps += 1;
        let mut found = play.in_cell(cell).into_iter();
        hit = found.find(|entity| !play.is_leaving(*entity));
        if hit.is_some() {
            break;
        }
    }
    call.steps += steps as u64 / 4;
    let hit = hit.map_or(Value::Nil, Value::Entity);
    Ok(Reply::Two(Value::Int(steps), hit))
}
