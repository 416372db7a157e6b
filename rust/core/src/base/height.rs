//! How high a cell is.

use super::decimal::Decimal;
use super::refusal::{Refusal, Result};

/// A height from -2000 to 2000, kept to the nearest millionth in four bytes.
///
/// ```
/// # use tactical_move_core::*;
/// let ramp = Height::new(2.0, "tier")?.plus(Height::new(-0.5, "ramp")?)?;
/// assert_eq!(ramp.to_f64(), 1.5);
/// assert!(Height::new(f64::NAN, "height").is_err());
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Height(i32);

impl Height {
    /// The height of a cell for which none is given.
    pub const ZERO: Self = Self(0);
    const MAX: f64 = 2000.0;

    /// Reads the height called `name`, refusing anything out of range.
    pub fn new(value: f64, name: &str) -> Result<Self> {
        if !(-Self::MAX..=Self::MAX).contains(&value) {
            return Err(Refusal::invalid(format!(
                "{name} must be from -{0} to {0}, not {value:?}",
                Self::MAX
            )));
        }
        Ok(Self((value * Decimal::SCALE as f64).round() as i32))
    }

    /// The sum of two heights, if the sum is in range.
    pub fn plus(self, other: Self) -> Result<Self> {
        Self::new(
            self.to_f64() + other.to_f64(),
            "the sum of a cell's heights",
        )
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / Decimal::SCALE as f64
    }

    /// The default height of a level's surface, clamped to the range of heights. The game may give
    /// another height.
    pub fn of_level(level: i32) -> Self {
        Self(level.clamp(-Self::MAX as i32, Self::MAX as i32) * Decimal::SCALE as i32)
    }

    pub(crate) fn from_millionths(millionths: i32) -> Result<Self> {
        Self::new(Self(millionths).to_f64(), "a height")
    }

    pub(crate) fn millionths(self) -> i32 {
        self.0
    }

    /// How many millionths higher `other` is.
    #[inline]
    pub(crate) fn rise_to(self, other: Self) -> i64 {
        i64::from(other.0) - i64::from(self.0)
    }
}
