//! The step rule: whether a unit may take a step, and what it costs.
//!
//! Quotes, searches and plans differ only in which steps they ask about.

use std::rc::Rc;
use std::sync::Arc;

use super::Crowd;
use super::prices::{Price, Prices, step_cost};
use crate::board::{Terrain, Tile};
use crate::grid::{Direction, Spot};
use crate::{Cause, Cell, Cost, Decimal, Diagonals, Grid, Profile, Rules};

/// How a step reaches its cell: by a direction, or by a link from some index.
///
/// The order ranks steps into one cell: straight ones, diagonals, then links by their origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Via(u32);

impl Via {
    const FIRST_LINK: u32 = 8;

    fn link_from(origin: Spot) -> Self {
        Self(Self::FIRST_LINK + origin.index as u32)
    }

    /// Where a step that reached `to` in this way began.
    pub fn origin(self, terrain: &Terrain, to: Spot) -> Spot {
        match self.0.checked_sub(Self::FIRST_LINK) {
            Some(index) => terrain.frame.at(index as usize),
            None => terrain.frame.step(&terrain.grid, to, self.0 as usize ^ 1),
        }
    }
}

/// A profile on a map, with or without the other units.
#[derive(Clone)]
pub(crate) struct Mover<'a> {
    pub terrain: &'a Terrain,
    pub rules: &'a Rules,
    pub profile: &'a Arc<Profile>,
    crowd: Option<Crowd<'a>>,
    tiles: &'a [Tile],
    prices: Rc<Prices>,
    directions: usize,
    large: bool,
    pays_for_zones: bool,
}

impl<'a> Mover<'a> {
    /// A mover on a board with no other units.
    pub fn alone(terrain: &'a Terrain, rules: &'a Rules, profile: &'a Arc<Profile>) -> Self {
        Self {
            terrain,
            rules,
            profile,
            crowd: None,
            tiles: terrain.tiles(),
            prices: Prices::of(terrain, profile, rules),
            directions: terrain.grid.directions(rules.allow_diagonals()),
            large: !profile.size.is_single(),
            pays_for_zones: false,
        }
    }

    /// The unit that `crowd` surrounds.
    pub fn among(crowd: Crowd<'a>) -> Self {
        let state = crowd.state();
        let alone = Self::alone(&state.terrain, &state.rules, &crowd.unit().profile);
        Self { crowd: Some(crowd), pays_for_zones: crowd.charges_for_zones(), ..alone }
    }

    /// Why a route that has entered `anchor` cannot go on from there.
    #[inline]
    pub fn halt_at(&self, anchor: Cell) -> Option<Cause> {
        self.crowd.as_ref()?.halt_at(anchor)
    }

    /// Whether entering `anchor` spends the unit's remaining action points.
    pub fn exhausts_at(&self, anchor: Cell) -> bool {
        self.crowd.is_some_and(|crowd| crowd.exhausts_at(anchor))
    }

    /// Lower bounds on the cost of a straight and of a diagonal step.
    pub fn cheapest_steps(&self) -> [Cost; 2] {
        self.prices.cheapest
    }

    /// The cost of a straight step that enters every cell of the footprint at `anchor`.
    pub fn entry_cost(&self, anchor: Cell) -> Result<Cost, Cause> {
        Ok(self.dearest(anchor, |_| true)?.step[0])
    }

    /// Whether the terrain lets the footprint be at `spot`.
    #[inline]
    pub fn fits(&self, spot: Spot) -> bool {
        if self.large {
            self.entry_cost(spot.cell).is_ok()
        } else {
            self.price(self.tiles[spot.index]).is_ok()
        }
    }

    /// The cost of one step, from a painted cell to any cell.
    pub fn step(&self, from: Spot, to: Cell) -> Result<(Spot, Cost), Cause> {
        let terrain = self.terrain;
        let target = terrain.spot(to).ok_or(Cause::OffMap)?;
        let cost = if self.is_link(from, target) {
            self.follow_link(from, target)?
        } else {
            let direction =
                terrain.grid.direction(from.cell, to, self.directions).ok_or(Cause::NotAdjacent)?;
            self.walk(from, target, direction)?
        };
        Ok((target, cost))
    }

    /// Visits every legal step out of a painted cell.
    #[inline(always)]
    pub fn steps_from(&self, from: Spot, mut visit: impl FnMut(Spot, Cost, Via)) {
        let terrain = self.terrain;
        let linked = self.tiles[from.index].is_linked();
        for direction in 0..self.directions {
            let to = terrain.frame.step(&terrain.grid, from, direction);
            if let Ok(cost) = self.walk(from, to, direction)
                && !(linked && self.is_link(from, to))
            {
                visit(to, cost, Via(direction as u32));
            }
        }
        if linked {
            for (to, cost) in self.links_from(from) {
                visit(to, cost, Via::link_from(from));
            }
        }
    }

    /// Visits every legal step into a painted cell, in the order of their [`Via`].
    #[inline(always)]
    pub fn steps_into(&self, to: Spot, mut visit: impl FnMut(Spot, Cost)) {
        let terrain = self.terrain;
        let linked = self.tiles[to.index].is_linked();
        for direction in 0..self.directions {
            let from = terrain.frame.step(&terrain.grid, to, direction ^ 1);
            if self.tiles[from.index].is_painted()
                && let Ok(cost) = self.walk(from, to, direction)
                && !(linked && self.is_link(from, to))
            {
                visit(from, cost);
            }
        }
        if linked {
            for (from, cost) in self.links_into(to) {
                visit(from, cost);
            }
        }
    }

    #[cold]
    fn links_from(&self, from: Spot) -> Vec<(Spot, Cost)> {
        let ends = self.terrain.links_from(from.cell).filter_map(|cell| self.terrain.spot(cell));
        ends.filter_map(|to| Some((to, self.follow_link(from, to).ok()?))).collect()
    }

    #[cold]
    fn links_into(&self, to: Spot) -> Vec<(Spot, Cost)> {
        let ends = self.terrain.links_into(to.cell).filter_map(|cell| self.terrain.spot(cell));
        ends.filter_map(|from| Some((from, self.follow_link(from, to).ok()?))).collect()
    }

    #[inline]
    fn is_link(&self, from: Spot, to: Spot) -> bool {
        self.tiles[from.index].is_linked() && self.terrain.link(from.cell, to.cell).is_some()
    }

    fn follow_link(&self, from: Spot, to: Spot) -> Result<Cost, Cause> {
        self.entry_cost(to.cell)?;
        let cost = self.terrain.link(from.cell, to.cell).ok_or(Cause::NotAdjacent)?;
        let price = Price::new(cost, self.profile, self.rules);
        if price.is_blocked() {
            return Err(Cause::Blocked);
        }
        Ok(self.charge(&price, false, to.cell))
    }

    /// A step to the neighbour in `direction`.
    #[inline(always)]
    fn walk(&self, from: Spot, to: Spot, direction: Direction) -> Result<Cost, Cause> {
        let grid = &self.terrain.grid;
        let diagonal = direction >= grid.edges();
        let price = if self.large {
            self.sweep(from.cell, to.cell, direction)?
        } else {
            let entered = self.tiles[to.index];
            let price = self.price(entered)?;
            check_walls(self.tiles[from.index], entered, direction, diagonal)?;
            price
        };
        if diagonal && self.rules.diagonals == Diagonals::NoCornerCutting {
            let [left, right] = Grid::sides(direction).map(|side| self.terrain.frame.step(grid, from, side));
            if !(self.fits(left) && self.fits(right)) {
                return Err(Cause::Corner);
            }
        }
        Ok(self.charge(price, diagonal, to.cell))
    }

    /// The terrain's part in a large unit's step: each of its cells takes that step.
    #[inline(never)]
    fn sweep(&self, from: Cell, to: Cell, direction: Direction) -> Result<&Price, Cause> {
        let (grid, size) = (&self.terrain.grid, self.profile.size);
        let price = self.dearest(to, |cell| !grid.covers(from, size, cell))?;
        for cell in grid.footprint(from, size) {
            let (left, entered) = (self.terrain.tile(cell), self.terrain.tile(grid.step(cell, direction)));
            check_walls(left, entered, direction, direction >= grid.edges())?;
        }
        Ok(price)
    }

    /// The dearest `entered` cell of a footprint that has no blocked cell and no wall inside it.
    fn dearest(&self, anchor: Cell, entered: impl Fn(Cell) -> bool) -> Result<&Price, Cause> {
        let (grid, size) = (&self.terrain.grid, self.profile.size);
        let mut dearest: Option<&Price> = None;
        for cell in grid.footprint(anchor, size) {
            let tile = self.terrain.tile(cell);
            let price = self.price(tile)?;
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
    fn price(&self, tile: Tile) -> Result<&Price, Cause> {
        let price = &self.prices.by_kind[tile.kind() as usize];
        if tile.is_blocked() {
            Err(Cause::Blocked)
        } else if price.is_blocked() {
            Err(if tile.is_painted() { Cause::Terrain } else { Cause::OffMap })
        } else {
            Ok(price)
        }
    }

    #[inline(always)]
    fn charge(&self, price: &Price, diagonal: bool, to: Cell) -> Cost {
        if self.pays_for_zones && self.crowd.as_ref().is_some_and(|crowd| crowd.zone_at(to).is_some()) {
            let slant = if diagonal { self.rules.diagonal_cost } else { Decimal::ONE };
            return step_cost(price.entry, slant, self.rules.zoc_cost, self.profile.cost_multiplier);
        }
        price.step[usize::from(diagonal)]
    }
}

/// A diagonal step is stopped by a wall on any of the four edges that meet at its corner.
#[inline(always)]
fn check_walls(left: Tile, entered: Tile, direction: Direction, diagonal: bool) -> Result<(), Cause> {
    let walled = if diagonal {
        Grid::sides(direction).iter().any(|&side| left.has_wall(side) || entered.has_wall(side ^ 1))
    } else {
        left.has_wall(direction)
    };
    if walled { Err(Cause::Wall) } else { Ok(()) }
}
