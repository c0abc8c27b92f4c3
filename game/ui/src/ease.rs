//! Curves that keep motion from starting or stopping with a jolt.

/// From 0 to 1 as `t` is, slow at both ends.
pub fn smooth(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// From 0 to 1 as `t` is, fast at first.
pub fn out(t: f32) -> f32 {
    1.0 - (1.0 - t.clamp(0.0, 1.0)).powi(3)
}

/// Moves `value` toward `goal`, closing about two thirds of the gap in `lag` seconds at any frame rate.
pub fn follow(value: f32, goal: f32, lag: f32, seconds: f32) -> f32 {
    goal + (value - goal) * (-seconds / lag).exp()
}

/// Moves `value` toward `goal` by at most `step`.
pub fn approach(value: f32, goal: f32, step: f32) -> f32 {
    value + (goal - value).clamp(-step, step)
}
