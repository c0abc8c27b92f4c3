//! The simulation's only fractional number.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A number counted in 18,000ths, so that thousandths and sixtieths of sixtieths are exact:
/// authors type the first, and "per second squared" at 60 Hz needs the second.
///
/// Arithmetic wraps at about ±119,304, the same way in every build.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fixed(i32);

impl Fixed {
    pub const SCALE: i32 = 18_000;
    pub const ZERO: Self = Self(0);
    pub const EPSILON: Self = Self(1);
    pub const HALF: Self = Self(Self::SCALE / 2);
    pub const ONE: Self = Self(Self::SCALE);
    /// The largest magnitude accepted from files and scripts.
    pub const LIMIT: i32 = 100_000;

    pub const fn from_raw(raw: i32) -> Self {
        Self(raw)
    }

    #[inline]
    pub const fn raw(self) -> i32 {
        self.0
    }

    #[inline]
    pub const fn from_int(whole: i32) -> Self {
        Self(whole.wrapping_mul(Self::SCALE))
    }

    /// `numerator / denominator`, rounded toward zero.
    #[inline]
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self((numerator as i64 * Self::SCALE as i64 / denominator as i64) as i32)
    }

    /// The nearest value, or `None` past [`Self::LIMIT`] and for NaN.
    pub fn from_f64(number: f64) -> Option<Self> {
        (number.abs() <= f64::from(Self::LIMIT))
            .then(|| Self((number * f64::from(Self::SCALE)).round() as i32))
    }

    #[inline]
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / f64::from(Self::SCALE)
    }

    #[inline]
    pub fn to_f32(self) -> f32 {
        self.to_f64() as f32
    }

    /// The nearest whole number; a half goes up.
    #[inline]
    pub const fn round(self) -> i32 {
        // Movement is mostly this, and a number that cannot be negative divides in half the time.
        const BIAS: i64 = 1 << 17;
        let biased = self.0.wrapping_add(Self::HALF.0) as i64 + BIAS * Self::SCALE as i64;
        ((biased as u64 / Self::SCALE as u64) as i64 - BIAS) as i32
    }

    #[inline]
    pub const fn is_whole(self) -> bool {
        self.0 % Self::SCALE == 0
    }

    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    #[inline]
    pub const fn signum(self) -> i32 {
        self.0.signum()
    }

    /// Moves toward `goal` by at most `step`.
    #[inline]
    pub fn approach(self, goal: Self, step: Self) -> Self {
        self + (goal - self).max(-step).min(step)
    }
}

impl Add for Fixed {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Fixed {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Mul<i32> for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, times: i32) -> Self {
        Self(self.0.wrapping_mul(times))
    }
}

impl Mul for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self((i64::from(self.0) * i64::from(other.0) / i64::from(Self::SCALE)) as i32)
    }
}

impl Div<i32> for Fixed {
    type Output = Self;
    #[inline]
    fn div(self, parts: i32) -> Self {
        Self(self.0.wrapping_div(parts))
    }
}

impl AddAssign for Fixed {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fixed {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// Five decimals at most, which is enough to read the same value back.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", (self.to_f64() * 1e5).round() / 1e5)
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fraction_reads_back_from_its_text() {
        for raw in -Fixed::SCALE..=Fixed::SCALE {
            let number = Fixed::from_raw(raw);
            let read = Fixed::from_f64(number.to_string().parse().unwrap());
            assert_eq!(read, Some(number));
        }
    }

    #[test]
    fn numbers_past_the_limit_are_refused() {
        assert_eq!(Fixed::from_f64(1e9), None);
        assert_eq!(Fixed::from_f64(f64::NAN), None);
    }
}
