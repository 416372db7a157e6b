//! The arithmetic of a step: floor(1024 x (entry x diagonal + edge + climb + zone) x multiplier).
//!
//! Dividing for every step would be slow, so each term is turned into a binary fraction once, and a
//! step only adds, multiplies and shifts. The result is exact. True sums are multiples of 1024 /
//! 10^18, which is more than 2^-50, so a fractional sum is more than 2^-50 below the next whole
//! number. Each term is rounded up by less than 2^-83, and a climb repeats its term fewer than 2^32
//! times, so the error never closes the gap.

use std::ops::Add;

use crate::base::{Cost, Decimal};

/// The cost of a forbidden step. Adding this cost to any real total cannot overflow.
pub(crate) const NO_STEP: Cost = 1 << 63;
/// More than any unit can pay, and small enough that the longest path's total cannot overflow.
pub(super) const MAX_STEP: Cost = 1 << 41;

/// A part of a step's cost, before rounding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ExactCost(u128);

impl ExactCost {
    pub const ZERO: Self = Self(0);
    const FRACTION_BITS: u32 = 83;
    const MAX: u128 = (MAX_STEP as u128) << Self::FRACTION_BITS;

    /// The product of three amounts, in action points.
    pub fn of(factors: [Decimal; 3]) -> Self {
        // One unit of cost is 10^18 / 1024 of the product, which equals 5^18 x 2^8.
        const FIVES: u128 = 5_u128.pow(18);
        const TWOS: u32 = 8;
        let product: u128 = factors
            .iter()
            .map(|factor| u128::from(factor.millionths()))
            .product();
        let whole = (product / (FIVES << TWOS)).min(MAX_STEP.into());
        let rest = product % (FIVES << TWOS);
        let fraction = (rest << (Self::FRACTION_BITS - TWOS)).div_ceil(FIVES);
        Self((whole << Self::FRACTION_BITS) + fraction)
    }

    /// The cost, rounded down. A cost above zero rounds to at least 1.
    #[inline]
    pub fn rounded(self) -> Cost {
        let whole = (self.0 >> Self::FRACTION_BITS) as Cost;
        whole.max(Cost::from(self.0 != 0)).min(MAX_STEP)
    }
}

impl Add for ExactCost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// A cost to be multiplied by a count, such as the cost of climbing a millionth of a unit of
/// height.
#[derive(Clone, Copy)]
pub(super) struct CostPerUnit {
    each: ExactCost,
    /// This many already pass [`MAX_STEP`], so counting no further avoids overflow.
    enough: u32,
}

impl CostPerUnit {
    pub fn new(each: ExactCost) -> Self {
        let enough = ExactCost::MAX.div_ceil(each.0.max(1));
        Self {
            each,
            enough: enough.try_into().unwrap_or(u32::MAX),
        }
    }

    #[inline]
    pub fn times(&self, count: u32) -> ExactCost {
        ExactCost(self.each.0 * u128::from(count.min(self.enough)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::COST_ONE;

    fn charge(factors: [u64; 3]) -> ExactCost {
        ExactCost::of(factors.map(|millionths| Decimal::from_millionths(millionths).unwrap()))
    }

    #[test]
    fn a_sum_of_charges_rounds_as_the_exact_formula_does() {
        let rng = &mut fastrand::Rng::with_seed(1);
        // Round numbers land exactly on whole costs, where an error would show.
        let mut amount = || rng.u64(..1000) * 10_u64.pow(rng.u32(..7));
        for _ in 0..200_000 {
            let [entry, slant, zone, rate, rise, multiplier] = [0; 6].map(|_| amount());
            let sum = charge([entry, slant, multiplier])
                + charge([zone, Decimal::SCALE, multiplier])
                + CostPerUnit::new(charge([rate, 1, multiplier])).times(4 * rise as u32);
            let terms = entry * slant + zone * Decimal::SCALE + rate * 4 * rise;
            let exact = u128::from(terms) * u128::from(multiplier) * u128::from(COST_ONE);
            let expected = (exact / 10_u128.pow(18)).clamp(exact.min(1), MAX_STEP.into());
            assert_eq!(u128::from(sum.rounded()), expected);
        }
    }

    #[test]
    fn only_a_free_step_costs_nothing_and_the_dearest_is_capped() {
        let dearest = charge([999_999_999_999; 3]);
        let sums = [
            charge([0, 1, 1]),
            charge([1; 3]),
            dearest + CostPerUnit::new(dearest).times(u32::MAX),
        ];
        assert_eq!(sums.map(ExactCost::rounded), [0, 1, MAX_STEP]);
    }
}
