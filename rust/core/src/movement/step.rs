//! The step rule: whether a unit may take a step, and what it costs.
//!
//! Quotes, searches and plans differ only in which steps they ask about.

use std::rc::Rc;
use std::sync::Arc;

use super::Crowd;
use super::cell_rule::{CellRule, crosses_wall};
use super::prices::{MAX_STEP, NO_STEP, Price, Prices, step_cost};
use crate::board::{Terrain, Tile};
use crate::grid::{Direction, Spot};
use crate::{Cause, Cell, Cost, Decimal, Diagonals, Grid, Profile, Rules};

/// A profile on a map, with or without the other units.
#[derive(Clone)]
pub(crate) struct Mover<'a> {
    pub terrain: &'a Terrain,
    pub rules: &'a Rules,
    pub profile: &'a Arc<Profile>,
    crowd: Option<Crowd<'a>>,
    tiles: &'a [Tile],
    prices: Rc<Prices>,
    cheapest: [Cost; 2],
    pub(super) directions: usize,
    large: bool,
    pays_for_zones: bool,
}

impl<'a> Mover<'a> {
    /// A mover on a board with no other units.
    pub fn alone(terrain: &'a Terrain, rules: &'a Rules, profile: &'a Arc<Profile>) -> Self {
        let (directions, large) =
            (terrain.grid.directions(rules.allow_diagonals()), !profile.size.is_single());
        let prices = Prices::of(terrain, profile, rules);
        Self {
            terrain,
            rules,
            profile,
            crowd: None,
            tiles: terrain.tiles(),
            cheapest: prices.cheapest,
            prices,
            directions,
            large,
            pays_for_zones: false,
        }
    }

    /// The unit that `crowd` surrounds.
    pub fn among(crowd: Crowd<'a>) -> Self {
        let state = crowd.state();
        let alone = Self::alone(&state.terrain, &state.rules, &crowd.unit().profile);
        let pays_for_zones = crowd.charges_for_zones();
        Self { crowd: (!crowd.is_absent()).then_some(crowd), pays_for_zones, ..alone }
    }

    /// Why a route that has entered `anchor` cannot go on from there.
    #[inline]
    pub fn halt_at(&self, anchor: Cell) -> Option<Cause> {
        self.crowd.as_ref()?.halt_at(anchor)
    }

    /// [`Self::halt_at`] for a search, which does not ask why.
    #[inline(always)]
    pub fn halts(&self, index: usize) -> bool {
        self.crowd.as_ref().is_some_and(|crowd| crowd.halt_at(self.terrain.frame.at(index).cell).is_some())
    }

    /// Whether entering `anchor` spends the unit's remaining action points.
    pub fn exhausts_at(&self, anchor: Cell) -> bool {
        self.crowd.is_some_and(|crowd| crowd.exhausts_at(anchor))
    }

    /// Lower bounds on the cost of a straight and of a diagonal step.
    pub fn cheapest_steps(&self) -> [Cost; 2] {
        self.cheapest
    }

    /// Makes those bounds depend on the map as it is, and not on what was once painted on it.
    ///
    /// It takes time in proportion to the palette, and matters only where estimates break ties.
    pub fn with_repeatable_bounds(self) -> Self {
        let prices = self.terrain.kinds_in_use().map(|tile| self.prices.by_tile[tile.kind_and_door()].step);
        let cheapest =
            prices.fold([MAX_STEP; 2], |least, step| [least[0].min(step[0]), least[1].min(step[1])]);
        Self { cheapest, ..self }
    }

    /// The cost of a straight step that enters every cell of the footprint at `anchor`.
    pub fn entry_cost(&self, anchor: Cell) -> Result<Cost, Cause> {
        Ok(self.dearest(anchor, |_| true)?.step[0])
    }

    /// Whether the terrain lets the footprint be at `spot`.
    #[inline(always)]
    pub fn fits(&self, spot: Spot) -> bool {
        if self.large { self.entry_cost(spot.cell).is_ok() } else { !self.price(spot).is_blocked() }
    }

    /// What a single cell pays to enter `index` with a straight step, outside any zone of control.
    #[inline(always)]
    pub fn cell_cost(&self, index: usize) -> Cost {
        self.cells().price(index).step[0]
    }

    /// Whether every route, walked backwards, differs in cost only by the cells at its ends.
    pub fn is_reversible(&self) -> bool {
        let one_price = self.prices.dearest == self.prices.cheapest;
        !self.large && self.terrain.links().next().is_none() && (self.directions < 8 || one_price)
    }

    /// The cost of one step, from a painted cell to any cell.
    #[inline]
    pub fn step(&self, from: Spot, to: Cell) -> Result<(Spot, Cost), Cause> {
        let (terrain, grid) = (self.terrain, &self.terrain.grid);
        let target = terrain.spot(to).ok_or(Cause::OffMap)?;
        if self.is_link(from, target) {
            return Ok((target, self.follow_link(from, target)?));
        }
        let direction = grid.direction(from.cell, to, self.directions).ok_or(Cause::NotAdjacent)?;
        match self.walk(from, target, direction) {
            NO_STEP => {
                self.entry_cost(to)?;
                Err(if self.sweeps_wall(from.cell, direction) { Cause::Wall } else { Cause::Corner })
            }
            cost => Ok((target, cost)),
        }
    }

    /// A step to the neighbour in `direction`, or [`NO_STEP`].
    #[inline]
    pub(super) fn walk(&self, from: Spot, to: Spot, direction: Direction) -> Cost {
        let (grid, cells) = (&self.terrain.grid, self.cells());
        let diagonal = direction >= grid.edges();
        let side = |edge| self.terrain.frame.step(grid, from, edge);
        let (price, barred) = if self.large {
            let entered = |cell| !grid.covers(from.cell, self.profile.size, cell);
            let Ok(price) = self.dearest(to.cell, entered) else { return NO_STEP };
            let cuts_corner = diagonal
                && cells.guards_corners
                && !Grid::sides(direction).iter().all(|&edge| self.fits(side(edge)));
            (price, cuts_corner || self.sweeps_wall(from.cell, direction))
        } else {
            (
                self.price(to),
                cells.is_barred(from.index, to.index, direction, diagonal, |edge| side(edge).index),
            )
        };
        if barred { NO_STEP } else { self.charge(price, diagonal, to.cell) }
    }

    #[inline]
    pub(super) fn is_link(&self, from: Spot, to: Spot) -> bool {
        self.tiles[from.index].is_linked() && self.terrain.link(from.cell, to.cell).is_some()
    }

    pub(super) fn follow_link(&self, from: Spot, to: Spot) -> Result<Cost, Cause> {
        self.entry_cost(to.cell)?;
        let cost = self.terrain.link(from.cell, to.cell).ok_or(Cause::NotAdjacent)?;
        match self.charge(&Price::new(cost, self.profile, self.rules), false, to.cell) {
            NO_STEP => Err(Cause::Blocked),
            cost => Ok(cost),
        }
    }

    /// The rule's part that reads single cells.
    #[inline(always)]
    pub(super) fn cells(&self) -> CellRule<'_> {
        CellRule {
            tiles: self.tiles,
            prices: &self.prices.by_tile,
            guards_corners: self.rules.diagonals == Diagonals::NoCornerCutting,
        }
    }

    /// Whether [`CellRule`] alone decides this mover's steps, away from links.
    pub(super) fn is_plain(&self) -> bool {
        !self.large && !self.pays_for_zones
    }

    /// Whether any cell of the footprint meets a thin wall as it takes the step.
    fn sweeps_wall(&self, from: Cell, direction: Direction) -> bool {
        let (terrain, grid) = (self.terrain, &self.terrain.grid);
        grid.footprint(from, self.profile.size).into_iter().any(|cell| {
            let entered = terrain.tile(grid.step(cell, direction));
            crosses_wall(terrain.tile(cell), entered, direction, direction >= grid.edges())
        })
    }

    /// The dearest `entered` cell of a footprint that has no blocked cell and no wall inside it.
    fn dearest(&self, anchor: Cell, entered: impl Fn(Cell) -> bool) -> Result<&Price, Cause> {
        let (grid, size) = (&self.terrain.grid, self.profile.size);
        let mut dearest: Option<&Price> = None;
        for cell in grid.footprint(anchor, size) {
            let spot = self.terrain.spot(cell).ok_or(Cause::OffMap)?;
            let (tile, price) = (self.tiles[spot.index], self.price(spot));
            if price.is_blocked() {
                return Err(if tile.is_blocked() { Cause::Blocked } else { Cause::Terrain });
            }
            let inner_wall = |(edge, beyond)| tile.has_wall(edge) && grid.covers(anchor, size, beyond);
            if tile.has_walls() && grid.neighbours(cell).enumerate().any(inner_wall) {
                return Err(Cause::Wall);
            }
            if dearest.is_none_or(|dearest| dearest.entry < price.entry) && entered(cell) {
                dearest = Some(price);
            }
        }
        dearest.ok_or(Cause::NotAdjacent)
    }

    #[inline(always)]
    fn price(&self, spot: Spot) -> &Price {
        self.cells().price(spot.index)
    }

    #[inline]
    fn charge(&self, price: &Price, diagonal: bool, to: Cell) -> Cost {
        let in_zone = |crowd: &Crowd| crowd.zone_at(to).is_some();
        if self.pays_for_zones && !price.is_blocked() && self.crowd.as_ref().is_some_and(in_zone) {
            let slant = if diagonal { self.rules.diagonal_cost } else { Decimal::ONE };
            return step_cost(price.entry, slant, self.rules.zoc_cost, self.profile.cost_multiplier);
        }
        price.step[usize::from(diagonal)]
    }
}
