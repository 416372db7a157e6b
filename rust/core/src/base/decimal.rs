//! Fixed-point amounts. Floats are converted here and go no further.

use super::refusal::{Refusal, Result};

/// A number from zero to just under a million, kept to the nearest millionth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(u64);

impl Decimal {
    pub(crate) const SCALE: u64 = 1_000_000;
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// One.
    pub const ONE: Self = Self(Self::SCALE);
    pub(crate) const MILLIONTH: Self = Self(1);
    pub(crate) const SQRT_2: Self = Self(1_414_214);

    /// Reads the setting called `name`, refusing anything out of range.
    pub fn new(value: f64, name: &str) -> Result<Self> {
        Self::rounded(value).ok_or_else(|| {
            Refusal::invalid(format!(
                "{name} must be at least 0 and under a million, not {value:?}"
            ))
        })
    }

    fn rounded(value: f64) -> Option<Self> {
        let millionths = (value * Self::SCALE as f64).round() as u64;
        Self::from_millionths(millionths).filter(|_| value >= 0.0)
    }

    pub(crate) fn from_millionths(millionths: u64) -> Option<Self> {
        (millionths < Self::SCALE * Self::SCALE).then_some(Self(millionths))
    }

    pub(crate) fn millionths(self) -> u64 {
        self.0
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::SCALE as f64
    }
}

/// What entering a cell costs in action points, as authored. Blocked sorts as the dearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EntryCost {
    /// Passable at this cost.
    Open(Decimal),
    /// Impassable, unless a profile overrides the terrain.
    Blocked,
}

impl EntryCost {
    /// The cost of a cell for which none is given.
    pub const ONE: Self = Self::Open(Decimal::ONE);
    /// What Godot reads for a cost that was never set.
    pub const ZERO: Self = Self::Open(Decimal::ZERO);

    /// Reads the cost called `name`. Negative, infinite and absurd costs block; NaN is refused.
    pub fn new(value: f64, name: &str) -> Result<Self> {
        if value.is_nan() {
            return Err(Refusal::invalid(format!("{name} must not be NaN")));
        }
        Ok(Decimal::rounded(value).map_or(Self::Blocked, Self::Open))
    }

    /// The cost as a float, with -1 for blocked.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Open(cost) => cost.to_f64(),
            Self::Blocked => -1.0,
        }
    }

    /// The cost with an authored zero counted as one.
    pub(crate) fn never_free(self) -> Self {
        if self == Self::ZERO { Self::ONE } else { self }
    }
}
