//! The arithmetic of a step, worked out once for each kind of ground.

use std::sync::Arc;

use super::shortcuts::CacheKey;
use crate::base::{COST_ONE, Cost, Decimal, EntryCost};
use crate::map::{Allowance, Map, Quota};
use crate::state::Rules;
use crate::units::Profile;

/// The cost of a step that cannot be taken. Adding it to any real total cannot overflow.
pub(crate) const NO_STEP: Cost = 1 << 63;
/// More than any unit can pay, and small enough that the longest path's total cannot overflow.
pub(super) const MAX_STEP: Cost = 1 << 41;

/// floor(1024 x (entry x diagonal + zone) x multiplier), and at least 1 unless exactly free.
pub(super) fn step_cost(
    entry: Decimal,
    diagonal: Decimal,
    zone: Decimal,
    multiplier: Decimal,
) -> Cost {
    let [entry, diagonal, zone, multiplier] =
        [entry, diagonal, zone, multiplier].map(|value| u128::from(value.millionths()));
    let scale = u128::from(Decimal::SCALE);
    let exact = ((entry * diagonal + zone * scale) * multiplier).saturating_mul(COST_ONE.into());
    (exact / scale.pow(3)).clamp(exact.min(1), MAX_STEP.into()) as Cost
}

/// What a profile pays to enter one kind of ground, outside any zone of control.
#[derive(Clone, Copy, Debug)]
pub(super) struct Price {
    pub entry: Decimal,
    /// For a straight and for a diagonal step.
    pub step: [Cost; 2],
}

impl Price {
    pub const BLOCKED: Self = Self {
        entry: Decimal::ZERO,
        step: [NO_STEP; 2],
    };

    pub fn new(cost: EntryCost, profile: &Profile, rules: &Rules) -> Self {
        match if rules.free_zero_cost {
            cost
        } else {
            cost.never_free()
        } {
            EntryCost::Open(entry) => {
                let step = [Decimal::ONE, rules.diagonal_cost].map(|diagonal| {
                    step_cost(entry, diagonal, Decimal::ZERO, profile.cost_multiplier)
                });
                Self { entry, step }
            }
            EntryCost::Blocked => Self::BLOCKED,
        }
    }

    #[inline]
    pub fn is_blocked(&self) -> bool {
        self.step[0] == NO_STEP
    }
}

/// Price tables beyond this are kept only while they are a map's latest.
static QUOTA: Quota = Quota::new(32 << 20);

/// A profile's prices for a palette.
pub(super) struct Prices {
    key: CacheKey,
    /// Indexed by [`Tile::kind_and_door`](crate::map::Tile::kind_and_door).
    pub by_tile: Vec<Price>,
    /// No straight or diagonal step costs less than this.
    pub cheapest: [Cost; 2],
    /// No step that can be taken costs more than this.
    pub dearest: [Cost; 2],
    _allowance: Option<Allowance>,
}

impl Prices {
    /// The map's table for this profile, extended first if kinds of ground have been added since.
    pub fn of(map: &Map, profile: &Arc<Profile>, rules: &Rules) -> Arc<Self> {
        let tables = &map.palette.tables;
        let grounds = map.palette.grounds();
        let is_ours = |prices: &Self| prices.key.matches(profile, rules);
        if let Some(prices) = tables
            .find(is_ours)
            .filter(|prices| prices.kinds() == grounds.len())
        {
            return prices;
        }
        let outdated = tables.remove(is_ours).and_then(Arc::into_inner);
        let mut prices = outdated.unwrap_or_else(|| Self::empty(CacheKey::new(profile, rules)));
        for ground in &grounds[prices.kinds()..] {
            prices.push(Price::new(profile.entry_cost(ground), profile, rules));
        }
        let allowance = QUOTA.take(size_of_val(prices.by_tile.as_slice()));
        if allowance.is_none() {
            tables.clear();
        }
        tables.insert(Self {
            _allowance: allowance,
            ..prices
        })
    }

    /// A table with only the unpainted kind.
    fn empty(key: CacheKey) -> Self {
        Self {
            key,
            by_tile: vec![Price::BLOCKED; 2],
            cheapest: [MAX_STEP; 2],
            dearest: [0; 2],
            _allowance: None,
        }
    }

    /// How many painted kinds it has.
    fn kinds(&self) -> usize {
        self.by_tile.len() / 2 - 1
    }

    fn push(&mut self, price: Price) {
        if !price.is_blocked() {
            self.cheapest = [0, 1].map(|slant| self.cheapest[slant].min(price.step[slant]));
            self.dearest = [0, 1].map(|slant| self.dearest[slant].max(price.step[slant]));
        }
        self.by_tile.extend([price, Price::BLOCKED]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Cell;
    use crate::map::Ground;

    fn cost(values: [f64; 4]) -> Cost {
        let [entry, diagonal, zone, multiplier] =
            values.map(|value| Decimal::new(value, "").unwrap());
        step_cost(entry, diagonal, zone, multiplier)
    }

    #[test]
    fn a_step_is_rounded_down_once_after_all_its_factors() {
        assert_eq!(cost([0.2, 1.0, 0.0, 1.0]), 204);
        assert_eq!(cost([0.2, 1.5, 0.7, 3.0]), 3 * COST_ONE);
    }

    #[test]
    fn only_an_exactly_free_step_is_free_and_none_overflows() {
        assert_eq!(cost([0.0, 1.5, 0.0, 2.0]), 0);
        assert_eq!(cost([0.000_001, 1.0, 0.0, 0.000_001]), 1);
        assert_eq!(cost([999_999.0; 4]), MAX_STEP);
    }

    #[test]
    fn a_table_is_reused_and_grows_with_the_palette() {
        let mut map = Map::default();
        let profile = Arc::default();
        let prices = |map: &Map| Prices::of(map, &profile, &Rules::default());
        map.set_ground(Cell::new(0, 0), Some(&Ground::new("", 2.0).unwrap()));
        assert!(Arc::ptr_eq(&prices(&map), &prices(&map)));
        map.set_ground(Cell::new(1, 0), Some(&Ground::new("", 0.5).unwrap()));
        assert_eq!(
            [prices(&map).cheapest[0], prices(&map).dearest[0]],
            [512, 2048]
        );
    }
}
