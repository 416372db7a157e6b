//! The fast path of the step rule, for a single-cell unit that pays no tolls.
//!
//! The fast path reads only the two cells of a step and, for a diagonal, the two side cells. No
//! branch depends on the map's contents, and the rule is small enough for a search to keep in
//! registers.

use std::hint::select_unpredictable;

use super::cost_table::{Climbing, EdgeCost, GroundCost};
use super::exact_cost::{ExactCost, NO_STEP};
use crate::base::{Cost, Height};
use crate::grid::{Direction, Grid};
use crate::map::{EdgeKinds, Tile, edge_kind};

#[derive(Clone, Copy)]
pub(super) struct CellRule<'a> {
    pub tiles: &'a [Tile],
    pub costs: &'a [GroundCost],
    /// Empty if the map is flat.
    pub heights: &'a [Height],
    pub climbing: &'a Climbing,
    /// Empty if the map has none.
    pub edges: &'a [EdgeKinds],
    pub edge_costs: &'a [EdgeCost],
    /// How many of a diagonal step's two side cells must be open.
    pub open_sides_needed: u8,
}

impl<'a> CellRule<'a> {
    #[inline]
    pub fn price(self, index: usize) -> &'a GroundCost {
        &self.costs[self.tiles[index].kind_and_door()]
    }

    /// The cost of a step, or [`NO_STEP`]. `side` gives the neighbours of `from`.
    ///
    /// Unless `ROUGH` is set, only the ground and the thin walls decide a step.
    #[inline(always)]
    pub fn cost<const ROUGH: bool>(
        self,
        from: usize,
        to: usize,
        direction: Direction,
        diagonal: bool,
        side: impl Fn(Direction) -> usize,
    ) -> Cost {
        let has_heights = ROUGH && !self.heights.is_empty();
        let has_edges = ROUGH && !self.edges.is_empty();
        let cuts_corner = diagonal
            && self.cuts_corner(
                direction,
                #[inline(always)]
                |edge| {
                    !self.price(side(edge)).is_blocked()
                        & (!ROUGH || self.may_cross(from, side(edge), edge))
                },
            );
        let is_barred = crosses_wall(self.tiles[from], self.tiles[to], direction, diagonal)
            | cuts_corner
            | (ROUGH && !self.may_cross(from, to, direction));
        let price = self.price(to);
        let pays_for_height = has_heights && !self.climbing.is_free;
        if !has_edges && !pays_for_height {
            return select_unpredictable(is_barred, NO_STEP, price.step[usize::from(diagonal)]);
        }
        let mut charge = price.charge[usize::from(diagonal)];
        if has_edges {
            let Some(over_edges) = self.over_edges([from, to], direction, diagonal, side, price)
            else {
                return NO_STEP;
            };
            charge = over_edges;
        }
        if pays_for_height {
            charge = charge + self.climbing.charge(self.rise(from, to));
        }
        select_unpredictable(is_barred | price.is_blocked(), NO_STEP, charge.rounded())
    }

    /// The charge for entering `ground` over the edges of a step. None if the edges bar the step.
    ///
    /// A diagonal step with no edge of its own cannot slip past a river or a fence. The step goes
    /// round the corner on the side whose edges cost less, and pays for the edges on that side.
    #[inline(always)]
    pub fn over_edges(
        self,
        [from, to]: [usize; 2],
        direction: Direction,
        diagonal: bool,
        side: impl Fn(Direction) -> usize,
        ground: &GroundCost,
    ) -> Option<ExactCost> {
        if !diagonal || edge_kind(self.edges, from, to, direction) != 0 {
            let edge = self.edge(from, to, direction);
            return (!edge.is_blocked).then(|| edge.with_ground(ground, diagonal));
        }
        let round_by = |first, second| {
            let out = self.edge(from, side(first), first).on_the_way_round()?;
            Some(out + self.edge(side(first), to, second).on_the_way_round()?)
        };
        let [a, b] = Grid::sides(direction);
        let cheaper = round_by(a, b).into_iter().chain(round_by(b, a)).min()?;
        Some(ground.charge[1] + cheaper)
    }

    /// Whether the change of height and the edge both allow a step.
    #[inline(always)]
    fn may_cross(self, from: usize, to: usize, direction: Direction) -> bool {
        (self.heights.is_empty() || self.climbing.allows(self.rise(from, to)))
            & (self.edges.is_empty() || !self.edge(from, to, direction).is_blocked)
    }

    #[inline]
    fn edge(self, from: usize, to: usize, direction: Direction) -> &'a EdgeCost {
        &self.edge_costs[edge_kind(self.edges, from, to, direction)]
    }

    /// How many millionths a step between two slots rises.
    #[inline]
    pub fn rise(self, from: usize, to: usize) -> i64 {
        let height = |index| self.heights.get(index).copied().unwrap_or(Height::ZERO);
        height(from).rise_to(height(to))
    }

    /// Whether the rules forbid a diagonal step, given which of the two side cells are open.
    #[inline(always)]
    pub fn cuts_corner(self, diagonal: Direction, is_open: impl Fn(Direction) -> bool) -> bool {
        let [a, b] = Grid::sides(diagonal);
        self.open_sides_needed > 0
            && u8::from(is_open(a)) + u8::from(is_open(b)) < self.open_sides_needed
    }
}

/// A diagonal step is stopped by a wall on any of the four edges that meet at the step's corner.
#[inline(always)]
pub(super) fn crosses_wall(
    left: Tile,
    entered: Tile,
    direction: Direction,
    diagonal: bool,
) -> bool {
    if !diagonal {
        return left.has_wall(direction);
    }
    let [a, b] = Grid::sides(direction);
    left.has_wall(a) | left.has_wall(b) | entered.has_wall(a ^ 1) | entered.has_wall(b ^ 1)
}
