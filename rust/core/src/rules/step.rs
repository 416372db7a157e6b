//! The step rule: whether a unit may take a step, what that costs, and whether it must then halt.
//!
//! Quotes, searches and plans differ only in which steps they ask about.

use std::sync::Arc;

use smallvec::SmallVec;

use super::cell_rule::{CellRule, crosses_wall};
use super::charge::{Charge, MAX_STEP};
use super::footprint_rule::FootprintRule;
use super::other_units::OtherUnits;
use super::prices::{Price, Prices, cheaper};
use super::shortcuts;
use crate::base::{Cause, Cell, Cost, UnitId};
use crate::grid::{Direction, IndexedCell};
use crate::map::Map;
use crate::state::{Rules, State};
use crate::units::{Profile, Unit};

/// A value, or what forbids it.
type Allowed<T> = std::result::Result<T, Cause>;

/// A profile on a map, with or without the other units.
#[derive(Clone)]
pub(crate) struct Mover<'a> {
    pub map: &'a Map,
    pub rules: &'a Rules,
    pub profile: &'a Arc<Profile>,
    /// None if they are left out, or could make no difference.
    others: Option<OtherUnits<'a>>,
    prices: Arc<Prices>,
    cheapest: [Cost; 2],
    /// How many directions its steps may take.
    pub(super) directions: usize,
    is_large: bool,
    /// Whether terrain can end its move. False for a mover that is [alone](Self::alone).
    halts_on_terrain: bool,
    /// Whether a step can depend on more than its ground and its walls.
    pub(super) is_rough: bool,
}

impl<'a> Mover<'a> {
    /// A mover on a board with no other units, which nothing halts.
    pub fn alone(map: &'a Map, rules: &'a Rules, profile: &'a Arc<Profile>) -> Self {
        let prices = Prices::of(map, profile, rules);
        Self {
            map,
            rules,
            profile,
            others: None,
            cheapest: prices.cheapest,
            prices,
            directions: map.grid.directions(rules.allow_diagonals()),
            is_large: !profile.size.is_single(),
            halts_on_terrain: false,
            is_rough: shortcuts::is_rough(map, profile),
        }
    }

    /// A unit that moves while all others stand still.
    pub fn for_unit(state: &'a State, id: UnitId, unit: &'a Unit) -> Self {
        Self::among(OtherUnits::around(state, id, unit))
    }

    /// The unit that `others` surround.
    pub fn among(others: OtherUnits<'a>) -> Self {
        let state = others.state();
        let alone = Self::alone(&state.map, &state.rules, &others.unit().profile);
        Self {
            others: (!others.are_harmless()).then_some(others),
            halts_on_terrain: !alone.profile.halt_terrains.is_empty(),
            ..alone
        }
    }

    /// Makes [`Self::cheapest_steps`] depend on the map as it is, not on what was once painted on
    /// it.
    ///
    /// It takes time in proportion to the palette, and matters only where estimates break ties.
    pub fn with_repeatable_bounds(self) -> Self {
        let prices = self
            .map
            .kinds_in_use()
            .map(|tile| self.prices.by_tile[tile.kind_and_door()].step);
        let edges = self
            .map
            .edges()
            .kinds_in_use()
            .map(|kind| self.prices.by_edge[kind].least_steps());
        let cheapest = prices.chain(edges).fold([MAX_STEP; 2], cheaper);
        Self { cheapest, ..self }
    }

    /// The cost of one step, from a painted cell to any cell, or what forbids it.
    #[inline]
    pub fn step(&self, from: IndexedCell, to: Cell) -> Allowed<(IndexedCell, Cost)> {
        let target = self.map.locate(to).ok_or(Cause::OffMap)?;
        let cost = if self.is_link(from, target) {
            self.follow_link(from, target)?
        } else {
            let direction = self.map.grid.direction(from.cell, to, self.directions);
            self.step_to_neighbour(from, target, direction.ok_or(Cause::NotAdjacent)?)?
        };
        Ok((target, cost))
    }

    /// Why a move that has entered `anchor` cannot go on from there. A move that starts there can.
    #[inline(always)]
    pub fn after_entering(&self, anchor: Cell) -> Option<Cause> {
        let Profile {
            halt_terrains,
            size,
            ..
        } = &**self.profile;
        if self.halts_on_terrain && self.map.has_terrain(anchor, *size, halt_terrains) {
            return Some(Cause::HaltTerrain);
        }
        self.others.as_ref()?.halt(anchor)
    }

    /// Whether a search that began on the slot `start` may go on from the slot `index`.
    #[inline(always)]
    pub fn may_go_on(&self, index: usize, start: usize) -> bool {
        (self.others.is_none() && !self.halts_on_terrain)
            || index == start
            || self.after_entering(self.map.frame.at(index).cell).is_none()
    }

    /// Whether entering `anchor` spends the unit's remaining action points.
    pub fn exhausts_at(&self, anchor: Cell) -> bool {
        self.others.is_some_and(|others| others.exhaust_at(anchor))
    }

    /// The cost of a straight step that enters every cell of the footprint at `anchor`.
    pub fn entry_cost(&self, anchor: Cell) -> Allowed<Cost> {
        Ok(self.dearest(anchor, |_| true)?.step[0])
    }

    /// Whether the map lets the footprint be on `place`.
    #[inline(always)]
    pub fn fits(&self, place: IndexedCell) -> bool {
        if self.is_large {
            self.footprint_fits(place)
        } else {
            self.price(place).is_ok()
        }
    }

    fn footprint_fits(&self, place: IndexedCell) -> bool {
        let fits = self.footprint_rule(place).and_then(FootprintRule::fits);
        fits.unwrap_or_else(|| self.entry_cost(place.cell).is_ok())
    }

    /// Whether it can step diagonally, which takes both the rule and a grid that has diagonals.
    pub fn has_diagonals(&self) -> bool {
        self.directions > self.map.grid.side_count()
    }

    /// Lower bounds on the cost of a straight and of a diagonal step.
    pub fn cheapest_steps(&self) -> [Cost; 2] {
        self.cheapest
    }

    /// Each link that it could ever take, with its cost before any toll.
    pub fn link_costs(&self) -> impl Iterator<Item = (Cell, Cell, Cost)> {
        self.map.links().filter_map(|(from, to, cost)| {
            let price = Price::new(cost, self.profile, self.rules);
            (!price.is_blocked()).then_some((from, to, price.step[0]))
        })
    }

    /// What a single cell pays to enter the slot `index` with a straight step and no toll.
    #[inline(always)]
    pub fn cell_cost(&self, index: usize) -> Cost {
        self.cell_rule().price(index).step[0]
    }

    /// Whether every route can be walked backwards, at a cost that differs only by its ends' cells.
    pub fn is_reversible(&self) -> bool {
        let has_one_price = self.prices.dearest == self.prices.cheapest;
        // Backwards, a cell is entered by the step that left it, which may be diagonal where the
        // other was not.
        (has_one_price || !self.has_diagonals())
            && shortcuts::is_reversible(self.map, self.profile, self.rules)
    }

    /// Whether [`Self::cell_rule`] alone decides this mover's steps, away from links.
    pub(super) fn has_fast_path(&self) -> bool {
        !self.is_large && shortcuts::pays_no_toll(self.profile, self.rules, self.others.is_some())
    }

    /// Whether [`Self::footprint_rule`] can decide this mover's steps, away from links.
    pub(super) fn has_fast_footprint(&self) -> bool {
        !self.is_rough && shortcuts::pays_no_toll(self.profile, self.rules, self.others.is_some())
    }

    /// None for a unit of one cell.
    #[inline(always)]
    pub(super) fn footprint_rule(&self, anchor: IndexedCell) -> Option<FootprintRule<'_>> {
        let outlines = self.prices.outlines.as_ref()?;
        Some(FootprintRule {
            cells: self.cell_rule(),
            outline: &outlines[self.map.grid.parity(anchor.cell)],
            anchor: anchor.index,
        })
    }

    #[inline(always)]
    pub(super) fn cell_rule(&self) -> CellRule<'_> {
        CellRule {
            tiles: self.map.tiles(),
            prices: &self.prices.by_tile,
            heights: self.map.heights().as_slice(),
            climbing: &self.prices.climbing,
            edges: self.map.edges().as_slice(),
            edge_prices: &self.prices.by_edge,
            open_sides_needed: self.rules.open_sides_needed(),
        }
    }

    #[inline]
    pub(super) fn step_to_neighbour(
        &self,
        from: IndexedCell,
        to: IndexedCell,
        direction: Direction,
    ) -> Allowed<Cost> {
        let grid = &self.map.grid;
        let diagonal = direction >= grid.side_count();
        let price = if self.is_large {
            self.dearest(to.cell, |cell| {
                !grid.covers(from.cell, self.profile.size, cell)
            })?
        } else {
            self.price(to)?
        };
        let crossings = self.crossings(to, direction);
        let tiles = self.map.tiles();
        if crossings
            .iter()
            .any(|&(left, entered)| crosses_wall(tiles[left], tiles[entered], direction, diagonal))
        {
            return Err(Cause::Wall);
        }
        let charge = self.cross(&crossings, direction, price)?;
        let is_open = |side| {
            let beside = self.map.frame.step(grid, from, side);
            self.fits(beside)
                && (!self.is_rough
                    || self
                        .cross(&self.crossings(beside, side), side, price)
                        .is_ok())
        };
        if diagonal && self.cell_rule().cuts_corner(direction, is_open) {
            return Err(Cause::Corner);
        }
        Ok((charge + self.toll(to.cell)).rounded())
    }

    #[inline]
    fn is_link(&self, from: IndexedCell, to: IndexedCell) -> bool {
        self.map.tiles()[from.index].is_linked() && self.map.link(from.cell, to.cell).is_some()
    }

    pub(super) fn follow_link(&self, from: IndexedCell, to: IndexedCell) -> Allowed<Cost> {
        self.entry_cost(to.cell)?;
        let cost = self
            .map
            .link(from.cell, to.cell)
            .ok_or(Cause::NotAdjacent)?;
        let price = Price::new(cost, self.profile, self.rules);
        if price.is_blocked() {
            return Err(Cause::Blocked);
        }
        Ok((price.charge[0] + self.toll(to.cell)).rounded())
    }

    /// The slots that each cell of the footprint leaves and enters, in a step to where it fits.
    #[inline]
    fn crossings(&self, to: IndexedCell, direction: Direction) -> SmallVec<[(usize, usize); 4]> {
        let Map { grid, frame, .. } = self.map;
        let into = |entered: IndexedCell| {
            (
                frame.step(grid, entered, direction ^ 1).index,
                entered.index,
            )
        };
        if !self.is_large {
            return SmallVec::from_buf_and_len([into(to); 4], 1);
        }
        grid.footprint(to.cell, self.profile.size)
            .iter()
            .map(|&cell| into(frame.place(cell)))
            .collect()
    }

    /// The charge for entering `ground` over the dearest edge and the dearest climb of a footprint.
    #[inline]
    fn cross(
        &self,
        crossings: &[(usize, usize)],
        direction: Direction,
        ground: &Price,
    ) -> Allowed<Charge> {
        let diagonal = direction >= self.map.grid.side_count();
        if !self.is_rough {
            return Ok(ground.charge[usize::from(diagonal)]);
        }
        let cells = self.cell_rule();
        let mut entry = Charge::ZERO;
        let mut climb = Charge::ZERO;
        for &(left, entered) in crossings {
            let edge = cells.edge(left, entered, direction);
            let rise = cells.rise(left, entered);
            if edge.is_blocked {
                return Err(Cause::Terrain);
            }
            if !cells.climbing.allows(rise) {
                return Err(if rise > 0 {
                    Cause::TooHigh
                } else {
                    Cause::TooLow
                });
            }
            entry = entry.max(edge.with_ground(ground, diagonal));
            climb = climb.max(cells.climbing.charge(rise));
        }
        Ok(entry + climb)
    }

    /// The dearest `entered` cell of a footprint that has no blocked cell and no wall inside it.
    fn dearest(&self, anchor: Cell, entered: impl Fn(Cell) -> bool) -> Allowed<&Price> {
        let grid = &self.map.grid;
        let size = self.profile.size;
        let mut dearest: Option<&Price> = None;
        for cell in grid.footprint(anchor, size) {
            let place = self.map.locate(cell).ok_or(Cause::OffMap)?;
            let price = self.price(place)?;
            let tile = self.map.tiles()[place.index];
            let is_inner_wall =
                |(edge, beyond)| tile.has_wall(edge) && grid.covers(anchor, size, beyond);
            if tile.has_walls() && grid.neighbours(cell).enumerate().any(is_inner_wall) {
                return Err(Cause::Wall);
            }
            if dearest.is_none_or(|dearest| dearest.charge < price.charge) && entered(cell) {
                dearest = Some(price);
            }
        }
        dearest.ok_or(Cause::NotAdjacent)
    }

    /// The price of one cell, or what closes it.
    #[inline(always)]
    fn price(&self, place: IndexedCell) -> Allowed<&Price> {
        let price = self.cell_rule().price(place.index);
        if !price.is_blocked() {
            return Ok(price);
        }
        Err(if self.map.tiles()[place.index].is_blocked() {
            Cause::Blocked
        } else {
            Cause::Terrain
        })
    }

    #[inline]
    fn toll(&self, anchor: Cell) -> Charge {
        let is_due = self
            .others
            .as_ref()
            .is_some_and(|others| others.take_toll_at(anchor));
        if is_due {
            self.prices.toll
        } else {
            Charge::ZERO
        }
    }
}
