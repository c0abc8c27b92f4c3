//! The first half of the diver's tick: what the player asks for, through the state machine.

use engine::{Direction, Fixed, Point};

use super::feel::{
    COYOTE_TICKS, GRAVITY, HALF_HEIGHT, JUMP, JUMP_BUFFER_TICKS, JUMP_CUT, SHIFT_TICKS,
};
use super::states::{Action, Open, Parameters};
use super::{Controls, Deeds, Diver, DiverMachine, DiverState};
use crate::{Colour, Control, Input, TerrainView};

impl Diver {
    /// Whether the player's input counts in this state.
    #[inline]
    pub(super) fn obeys(&self) -> bool {
        !matches!(
            self.state,
            DiverState::Dropping | DiverState::Shifting | DiverState::Dead
        )
    }

    #[inline]
    pub fn act(
        &mut self,
        at: &mut Point,
        controls: Controls,
        terrain: impl TerrainView,
        deeds: &mut Deeds,
    ) {
        let Controls { held, pressed } = controls;
        self.state_ticks = self.state_ticks.saturating_add(1).min(SHIFT_TICKS);
        self.jump_buffer = self.jump_buffer.saturating_sub(1);
        if pressed.holds(Control::Jump) && self.state != DiverState::Dropping {
            self.jump_buffer = JUMP_BUFFER_TICKS + 1;
        }
        self.coyote = if self.grounded {
            COYOTE_TICKS + 1
        } else {
            self.coyote.saturating_sub(1)
        };
        let asks_to_shift = self.obeys() && pressed.holds(Control::Shift);
        deeds.used = self.obeys() && pressed.holds(Control::Enter);

        match &terrain.whole().machine {
            None => {
                let given = self.parameters(*at, controls, terrain);
                if let Some(next) = self.state.next(&given) {
                    let actions = self.state.on_exit().iter().chain(next.on_enter());
                    self.state = next;
                    self.begin_state(actions.copied(), at, terrain, deeds);
                }
            }
            Some(machine) => self.interpret(machine, at, controls, terrain, deeds),
        }
        deeds.bumped = asks_to_shift && !deeds.shifted;
        if self.state == DiverState::Jumping && !held.holds(Control::Jump) && !deeds.jumped {
            self.velocity.y = self.velocity.y.max(-JUMP_CUT);
        }
    }

    /// Inlined, so that the generated code computes only what it reads.
    #[inline(always)]
    fn parameters(&self, at: Point, controls: Controls, terrain: impl TerrainView) -> Parameters {
        let Controls { held, pressed } = controls;
        Parameters {
            grounded: self.grounded,
            afloat: self.current(at, terrain) == Some(Direction::North),
            steering: held.steer() != 0,
            rising: self.velocity.y < Fixed::ZERO,
            jump: self.jump_buffer > 0 && self.coyote > 0,
            shift: self.obeys() && pressed.holds(Control::Shift) && self.can_shift(at, terrain),
            shift_done: self.state_ticks >= SHIFT_TICKS,
            any_input: held != Input::NONE,
            jump_pressed: pressed.holds(Control::Jump),
            jump_held: held.holds(Control::Jump),
            enter_pressed: pressed.holds(Control::Enter),
            ticks: self.state_ticks.into(),
            fall_speed: self.velocity.y * engine::TICKS_PER_SECOND as i32,
            open: match self.open {
                Colour::Black => Open::Black,
                Colour::White | Colour::Stone => Open::White,
            },
        }
    }

    #[cold]
    fn interpret(
        &mut self,
        machine: &DiverMachine,
        at: &mut Point,
        controls: Controls,
        terrain: impl TerrainView,
        deeds: &mut Deeds,
    ) {
        let given = self.parameters(*at, controls, terrain);
        if let Some(actions) = machine.step(self, given) {
            self.begin_state(actions, at, terrain, deeds);
        }
    }

    fn begin_state(
        &mut self,
        actions: impl Iterator<Item = Action>,
        at: &mut Point,
        terrain: impl TerrainView,
        deeds: &mut Deeds,
    ) {
        self.state_ticks = 0;
        actions.for_each(|action| self.perform(action, at, terrain, deeds));
    }

    fn perform(
        &mut self,
        action: Action,
        at: &mut Point,
        terrain: impl TerrainView,
        deeds: &mut Deeds,
    ) {
        match action {
            Action::Jump | Action::Hop => {
                let speed = if action == Action::Hop {
                    JUMP / 2
                } else {
                    JUMP
                };
                // Gravity acts before the first step, which is to be taken at full speed.
                self.velocity.y = -speed - GRAVITY;
                self.grounded = false;
                self.coyote = 0;
                self.jump_buffer = 0;
                deeds.jumped = true;
            }
            Action::Shift if self.can_shift(*at, terrain) => {
                let into = at.cell().step(self.down);
                self.open = self.open.flipped();
                self.down = self.down.opposite();
                *at = self.stand_in(into, terrain);
                self.shifts = self.shifts.saturating_add(1);
                deeds.shifted = true;
            }
            Action::Shift => {}
            Action::Stop => self.velocity = Point::ZERO,
        }
    }

    /// Its feet are on the cell under its centre, and that cell is of its own colour.
    pub fn can_shift(&self, at: Point, terrain: impl TerrainView) -> bool {
        let cell = at.cell();
        let below = cell.step(self.down);
        let feet_on_cell =
            (at - cell.centre()).into_frame(self.down).y + HALF_HEIGHT == Fixed::HALF;
        let is_ramp = |cell| {
            terrain
                .marks(cell)
                .is_some_and(|marks| marks.ramp.is_some())
        };
        self.grounded
            && feet_on_cell
            && self.open != Colour::Stone
            && terrain.colour(below) == self.open.flipped()
            && !is_ramp(below)
    }
}
