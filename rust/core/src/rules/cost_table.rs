//! What a profile pays, worked out once for each kind of ground.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::exact_cost::{CostPerUnit, ExactCost, MAX_STEP, NO_STEP};
use super::outline::Outline;
use super::shortcuts::CacheKey;
use crate::base::{Cost, Decimal, EntryCost};
use crate::map::{Edge, Map, MemoryBudget, MemoryLease};
use crate::settings::{MoveRules, Profile};

/// What a profile pays to enter a kind of ground, outside any zone of control.
#[derive(Clone, Copy, Debug)]
pub(super) struct GroundCost {
    /// For a straight and for a diagonal step.
    pub charge: [ExactCost; 2],
    /// The same, rounded, for a step that pays nothing else.
    pub step: [Cost; 2],
}

impl GroundCost {
    pub const BLOCKED: Self = Self {
        charge: [ExactCost::ZERO; 2],
        step: [NO_STEP; 2],
    };

    pub fn new(cost: EntryCost, profile: &Profile, rules: &MoveRules) -> Self {
        match cost {
            EntryCost::Open(entry) => {
                let charge = [Decimal::ONE, rules.diagonal_cost]
                    .map(|slant| ExactCost::of([entry, slant, profile.cost_multiplier]));
                Self {
                    charge,
                    step: charge.map(ExactCost::rounded),
                }
            }
            EntryCost::Blocked => Self::BLOCKED,
        }
    }

    #[inline]
    pub fn is_blocked(&self) -> bool {
        self.step[0] == NO_STEP
    }
}

/// What a profile pays for a kind of edge. The default is for no edge.
#[derive(Clone, Copy, Default)]
pub(super) struct EdgeCost {
    /// For a straight and for a diagonal step.
    charge: [ExactCost; 2],
    replaces: bool,
    pub is_blocked: bool,
}

impl EdgeCost {
    fn new(map: &Map, edge: &Edge, profile: &Profile, rules: &MoveRules) -> Self {
        let Edge {
            ref ground,
            replaces,
        } = *edge;
        let EntryCost::Open(cost) = profile.entry_cost(map, ground) else {
            return Self {
                is_blocked: true,
                ..Self::default()
            };
        };
        let diagonal = if replaces {
            rules.diagonal_cost
        } else {
            Decimal::ONE
        };
        let charge = [Decimal::ONE, diagonal]
            .map(|slant| ExactCost::of([cost, slant, profile.cost_multiplier]));
        Self {
            charge,
            replaces,
            is_blocked: false,
        }
    }

    /// The charge for crossing this edge into a cell whose price is `ground`.
    #[inline]
    pub fn with_ground(&self, ground: &GroundCost, diagonal: bool) -> ExactCost {
        let slant = usize::from(diagonal);
        select_unpredictable(self.replaces, ExactCost::ZERO, ground.charge[slant])
            + self.charge[slant]
    }

    /// What the edge adds to a diagonal step that crosses the edge on the way round a corner. None
    /// if the edge is closed.
    #[inline]
    pub fn on_the_way_round(&self) -> Option<ExactCost> {
        let added = if self.replaces {
            ExactCost::ZERO
        } else {
            self.charge[0]
        };
        (!self.is_blocked).then_some(added)
    }

    /// The least that a straight and a diagonal step across this edge can cost, whatever the
    /// ground.
    pub fn least_steps(&self) -> [Cost; 2] {
        if self.replaces {
            self.charge.map(ExactCost::rounded)
        } else {
            [MAX_STEP; 2]
        }
    }
}

/// How far a profile may rise and fall in a step, and what rising and falling cost.
pub(super) struct Climbing {
    rises: RangeInclusive<i64>,
    /// For a millionth of height, upward and downward.
    rates: [CostPerUnit; 2],
    pub is_free: bool,
}

impl Climbing {
    fn new(profile: &Profile) -> Self {
        let rate = |cost| {
            CostPerUnit::new(ExactCost::of([
                cost,
                Decimal::MILLIONTH,
                profile.cost_multiplier,
            ]))
        };
        Self {
            rises: profile.rises(),
            rates: [profile.climb_cost, profile.drop_cost].map(rate),
            is_free: profile.climb_cost.max(profile.drop_cost) == Decimal::ZERO,
        }
    }

    #[inline]
    pub fn allows(&self, rise: i64) -> bool {
        (*self.rises.start() <= rise) & (rise <= *self.rises.end())
    }

    #[inline]
    pub fn charge(&self, rise: i64) -> ExactCost {
        self.rates[usize::from(rise < 0)].times(rise.unsigned_abs() as u32)
    }
}

/// The cheaper of two straight steps, and the cheaper of two diagonal steps.
pub(super) fn cheaper(a: [Cost; 2], b: [Cost; 2]) -> [Cost; 2] {
    [a[0].min(b[0]), a[1].min(b[1])]
}

/// Price tables beyond this are kept only while they are a map's latest.
static MEMORY: MemoryBudget = MemoryBudget::new(32 << 20);

/// A profile's prices for a palette.
pub(super) struct CostTable {
    key: CacheKey,
    /// Indexed by [`Tile::kind_and_door`](crate::map::Tile::kind_and_door).
    pub by_tile: Vec<GroundCost>,
    /// Indexed by the kind of edge.
    pub by_edge: Vec<EdgeCost>,
    pub climbing: Climbing,
    /// The outlines of a large unit. None for a single-cell unit.
    pub outlines: Option<[Outline; 2]>,
    /// For entering a zone of control.
    pub toll: ExactCost,
    /// No straight or diagonal step costs less than this.
    pub cheapest: [Cost; 2],
    /// No open ground costs more than this.
    pub dearest: [Cost; 2],
    _lease: Option<MemoryLease>,
}

impl CostTable {
    /// The map's table for this profile, extended first if kinds of ground or edge have been added
    /// since.
    pub fn of(map: &Map, profile: &Arc<Profile>, rules: &MoveRules) -> Arc<Self> {
        let tables = &map.by_kind;
        let grounds = map.palette.values();
        let edges = map.edges().palette.values();
        let is_ours = |prices: &Self| prices.key.matches(profile, rules);
        if let Some(prices) = tables
            .find(is_ours)
            .filter(|prices| prices.kinds() == grounds.len() && prices.by_edge.len() > edges.len())
        {
            return prices;
        }
        let outdated = tables.remove(is_ours).and_then(Arc::into_inner);
        let mut prices = outdated.unwrap_or_else(|| Self::empty(map, profile, rules));
        for ground in &grounds[prices.kinds()..] {
            let mut cost = profile.entry_cost(map, ground);
            if !rules.free_zero_cost {
                cost = cost.never_free();
            }
            prices.push(GroundCost::new(cost, profile, rules));
        }
        for edge in &edges[prices.by_edge.len() - 1..] {
            let price = EdgeCost::new(map, edge, profile, rules);
            prices.cheapest = cheaper(prices.cheapest, price.least_steps());
            prices.by_edge.push(price);
        }
        let lease = MEMORY.take(size_of_val(&*prices.by_tile) + size_of_val(&*prices.by_edge));
        if lease.is_none() {
            tables.clear();
        }
        tables.insert(Self {
            _lease: lease,
            ..prices
        })
    }

    /// An upper bound on the cost of a step to a neighbour, where no two heights are further apart
    /// than `greatest_rise`.
    pub fn highest_step_cost(&self, has_diagonals: bool, greatest_rise: i64) -> Cost {
        let ground = self.dearest[0].max(self.dearest[usize::from(has_diagonals)]);
        let edges = self.by_edge.iter().flat_map(|edge| edge.charge);
        let edge = edges.max().unwrap_or_default();
        // A diagonal step may pay for two edges, on the way round a corner.
        let second_edge = if has_diagonals { edge } else { ExactCost::ZERO };
        let rises = &self.climbing.rises;
        let [up, down] = [
            greatest_rise.min(*rises.end()),
            (-greatest_rise).max(*rises.start()),
        ];
        let climb = self.climbing.charge(up).max(self.climbing.charge(down));
        let extra = (edge + second_edge + climb + self.toll).rounded();
        // The two parts were rounded down apart, so their sum can be 1 too low.
        (ground + extra + 1).min(MAX_STEP)
    }

    /// A table with only the unpainted kind.
    fn empty(map: &Map, profile: &Arc<Profile>, rules: &MoveRules) -> Self {
        Self {
            key: CacheKey::new(profile, rules),
            climbing: Climbing::new(profile),
            outlines: (!profile.size.is_single()).then(|| Outline::both(map, profile.size)),
            toll: ExactCost::of([rules.zoc_cost, Decimal::ONE, profile.cost_multiplier]),
            by_tile: vec![GroundCost::BLOCKED; 2],
            by_edge: vec![EdgeCost::default()],
            cheapest: [MAX_STEP; 2],
            dearest: [0; 2],
            _lease: None,
        }
    }

    /// How many painted kinds the table has.
    fn kinds(&self) -> usize {
        self.by_tile.len() / 2 - 1
    }

    fn push(&mut self, price: GroundCost) {
        if !price.is_blocked() {
            self.cheapest = cheaper(self.cheapest, price.step);
            self.dearest = [0, 1].map(|slant| self.dearest[slant].max(price.step[slant]));
        }
        self.by_tile.extend([price, GroundCost::BLOCKED]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{COST_ONE, Cell};
    use crate::map::Ground;

    #[test]
    fn a_table_is_shared_by_equal_profiles_and_grows_with_the_palette() {
        let mut map = Map::default();
        let prices = |map: &Map| CostTable::of(map, &Arc::default(), &MoveRules::default());
        map.set_ground(Cell::new(0, 0), Some(&Ground::new("mud", 3.0).unwrap()));
        assert!(Arc::ptr_eq(&prices(&map), &prices(&map)));
        map.set_ground(Cell::new(1, 0), Some(&Ground::new("road", 0.5).unwrap()));
        assert_eq!(
            [prices(&map).cheapest[0], prices(&map).dearest[0]],
            [COST_ONE / 2, 3 * COST_ONE]
        );
    }
}
