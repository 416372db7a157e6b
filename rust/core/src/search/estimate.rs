//! A lower bound, from geometry alone, on the cost between a cell and an end (a cell or an area).
//!
//! The bound prices the fewest steps across an empty grid at the profile's cheapest step. Only a
//! link that costs less than such a walk can beat this price. Such a link is called a portal here.
//! A few portals are routed through exactly. With many portals, the bound is capped at the least
//! cost of taking a portal and walking on to the far end. A step never lowers the bound by more
//! than the step's cost, as A* requires.

use smallvec::SmallVec;

use crate::base::{Cell, Cost};
use crate::grid::{Extent, Grid, Lattice};
use crate::rules::{CacheKey, Mover};

/// The most portals that are routed through.
const FEW: usize = 8;

/// Walking across an empty grid.
#[derive(Clone, Copy, PartialEq)]
struct OnFoot {
    diagonals: bool,
    straight: Cost,
    diagonal: Cost,
}

impl OnFoot {
    fn of(mover: &Mover) -> Self {
        let diagonals = mover.has_diagonals();
        let [straight, diagonal] = mover.cheapest_steps();
        // Cheap diagonals can zigzag in place of straight steps, and two straight steps can replace
        // an expensive diagonal.
        let straight = if diagonals {
            straight.min(diagonal)
        } else {
            straight
        };
        Self {
            diagonals,
            straight,
            diagonal: diagonal.min(2 * straight),
        }
    }

    #[inline]
    fn cost(self, grid: &Grid, from: Lattice, to: Lattice) -> Cost {
        self.price(grid.separation(from, to, self.diagonals))
    }

    #[inline]
    fn price(self, (straight, diagonal): (u64, u64)) -> Cost {
        straight * self.straight + diagonal * self.diagonal
    }
}

/// A portal as seen from one end of a route.
#[derive(Clone, Copy)]
struct Portal {
    near: Lattice,
    far: Lattice,
    cost: Cost,
}

/// A map's portals for a profile. Each list is sorted by the second axis of the near ends.
struct Portals {
    key: CacheKey,
    on_foot: OnFoot,
    from_start: Vec<Portal>,
    from_target: Vec<Portal>,
}

impl Portals {
    fn new(mover: &Mover, on_foot: OnFoot) -> Self {
        let grid = &mover.map.grid;
        let links = mover.link_costs().map(|(from, to, cost)| Portal {
            near: grid.lattice(from),
            far: grid.lattice(to),
            cost,
        });
        let mut from_start: Vec<_> = links
            .filter(|link| link.cost < on_foot.cost(grid, link.near, link.far))
            .collect();
        let mut from_target: Vec<_> = from_start
            .iter()
            .map(|&Portal { near, far, cost }| Portal {
                near: far,
                far: near,
                cost,
            })
            .collect();
        for portals in [&mut from_start, &mut from_target] {
            portals.sort_unstable_by_key(|portal| portal.near.b);
        }
        Self {
            key: CacheKey::new(mover.profile, mover.rules),
            on_foot,
            from_start,
            from_target,
        }
    }
}

/// Never overestimates the cost between a cell and a fixed end, and is consistent.
#[derive(Clone)]
pub(crate) struct Geometry<'a> {
    grid: &'a Grid,
    on_foot: OnFoot,
    end: Extent,
    /// The cells within this many steps of `end` count as the end too.
    margin: u64,
    /// The far ends of a few portals, each with the least cost between there and `end`.
    ways_in: Vec<(Lattice, Cost)>,
    /// With many portals, the least that a route through any portal can cost.
    cap: Cost,
}

impl<'a> Geometry<'a> {
    /// Estimates routes that end on `target`.
    pub fn toward(mover: &Mover<'a>, target: Cell) -> Self {
        Self::toward_area(mover, Extent::of(mover.map.grid.lattice(target)), 0)
    }

    /// Estimates routes that end within `margin` steps of a box.
    pub fn toward_area(mover: &Mover<'a>, area: Extent, margin: u64) -> Self {
        Self::new(mover, area, margin, |portals| &portals.from_target)
    }

    /// Estimates routes that begin on `start`.
    pub fn away_from(mover: &Mover<'a>, start: Cell) -> Self {
        Self::away_from_area(mover, Extent::of(mover.map.grid.lattice(start)))
    }

    /// Estimates routes that begin in a box.
    pub fn away_from_area(mover: &Mover<'a>, area: Extent) -> Self {
        Self::new(mover, area, 0, |portals| &portals.from_start)
    }

    fn new(mover: &Mover<'a>, end: Extent, margin: u64, side: fn(&Portals) -> &[Portal]) -> Self {
        let map = mover.map;
        let on_foot = OnFoot::of(mover);
        let mut geometry = Self {
            grid: &map.grid,
            on_foot,
            end,
            margin,
            ways_in: Vec::new(),
            cap: Cost::MAX,
        };
        if !map.links().is_empty() {
            let is_ours = |known: &Portals| {
                known.on_foot == on_foot && known.key.matches(mover.profile, mover.rules)
            };
            let portals = map
                .link_caches
                .find_or_insert(is_ours, || Portals::new(mover, on_foot));
            match side(&portals) {
                few if few.len() <= FEW => geometry.route_through(few),
                many => geometry.cap = geometry.cheapest_by_any(many),
            }
        }
        geometry
    }

    /// Dijkstra's search among the portals, outward from the end.
    fn route_through(&mut self, portals: &[Portal]) {
        let mut left = SmallVec::<[_; FEW]>::from_slice(portals);
        while let Some((cost, position)) = left
            .iter()
            .map(|portal| self.cost_at(portal.near) + portal.cost)
            .zip(0..)
            .min()
        {
            self.ways_in.push((left.swap_remove(position).far, cost));
        }
    }

    /// Looks outward from the end's row, until the rows alone cost more than the best so far.
    fn cheapest_by_any(&self, portals: &[Portal]) -> Cost {
        let (above, below) = portals
            .split_at(portals.partition_point(|portal| portal.near.b < self.end.corners()[0].b));
        let mut least = Cost::MAX;
        let mut is_worth_going_on = |portal: &Portal| {
            least = least.min(self.cost_at(portal.near) + portal.cost);
            let [_, rows, _] = self.end.gaps(portal.near);
            rows.saturating_sub(self.margin) * self.on_foot.straight < least
        };
        below.iter().all(&mut is_worth_going_on);
        above.iter().rev().all(is_worth_going_on);
        least
    }

    #[inline]
    pub fn cost(&self, cell: Cell) -> Cost {
        self.cost_at(self.grid.lattice(cell))
    }

    #[inline(always)]
    pub fn cost_at(&self, place: Lattice) -> Cost {
        let Self { grid, on_foot, .. } = self;
        let steps = grid.separation_from(&self.end, self.margin, place, on_foot.diagonals);
        let mut least = on_foot.price(steps).min(self.cap);
        for &(way_in, rest) in &self.ways_in {
            least = least.min(self.on_foot.cost(self.grid, place, way_in) + rest);
        }
        least
    }
}
