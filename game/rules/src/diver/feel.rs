//! How the diver handles. Lengths are in cells; speeds are written per second and kept per tick.

use engine::Fixed;

const fn per_second(tenths_of_a_cell: i32) -> Fixed {
    Fixed::ratio(tenths_of_a_cell, 10 * 60)
}

const fn per_second_squared(cells: i32) -> Fixed {
    Fixed::ratio(cells, 60 * 60)
}

pub const HALF_WIDTH: Fixed = Fixed::ratio(30, 100);
pub const HALF_HEIGHT: Fixed = Fixed::ratio(45, 100);

pub const RUN: Fixed = per_second(60);
/// Also the braking.
pub const ACCELERATION: Fixed = per_second_squared(90);
pub const GRAVITY: Fixed = per_second_squared(48);
pub const JUMP: Fixed = per_second(108);
/// What a rising jump is cut to when the button is let go.
pub const JUMP_CUT: Fixed = per_second(32);
pub const FALL: Fixed = per_second(144);

/// A current outruns the diver, so it cannot be walked against.
pub const CURRENT: Fixed = per_second(72);
pub const CURRENT_GRIP: Fixed = per_second_squared(120);

/// What running down a ramp adds, up to [`RAMP_SPEED`].
pub const RAMP_GAIN: Fixed = per_second_squared(24);
pub const RAMP_SPEED: Fixed = per_second(132);
/// How speed beyond [`RUN`] fades on the level while the diver keeps going.
pub const COASTING: Fixed = per_second_squared(4);

/// How far the diver is moved aside to get around a ceiling's corner.
pub const CEILING_NUDGE: Fixed = Fixed::ratio(20, 100);
/// How far it is moved up or down to get into an opening one cell high.
pub const OPENING_NUDGE: Fixed = Fixed::ratio(15, 100);

pub const COYOTE_TICKS: u8 = 6;
pub const JUMP_BUFFER_TICKS: u8 = 5;
pub const SHIFT_TICKS: u16 = 24;
/// How long it leans on a crate before that gives, so that brushing one does not move it.
pub const PUSH_TICKS: u8 = 8;

/// Spikes fill less than their cell, so that a near miss is a miss.
pub const SPIKE_HALF_WIDTH: Fixed = Fixed::ratio(30, 100);
pub const SPIKE_HEIGHT: Fixed = Fixed::ratio(36, 100);

/// How far a gate's arch reaches to each side of its middle. In play, `enter` works wherever the
/// diver touches it.
pub const ARCH_HALF_WIDTH: Fixed = Fixed::ratio(40, 100);
