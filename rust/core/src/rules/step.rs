//! The step rule: whether a unit may take a step, what the step costs, and whether the unit must
//! then halt.
//!
//! Quotes, searches and plans differ only in which steps they ask about. [`Mover::step`] is the
//! whole rule. A step is tested for ground, thin walls, opening, edges, height and corner, in that
//! order. A refusal names the first failed test as the cause.
//!
//! A step costs the price of the ground entered, times the diagonal factor, plus edges, climbing
//! and any toll for a zone of control, all times the unit's multiplier. `cost_table.rs` works each
//! term out once for every kind of ground. A large unit pays for the dearest of the newly covered
//! cells.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::actor::Actor;
use super::cell_rule::{CellRule, crosses_wall};
use super::cost_table::{CostTable, GroundCost, cheaper};
use super::exact_cost::{ExactCost, MAX_STEP};
use super::footprint_rule::FootprintRule;
use super::known_steps::KnownSteps;
use super::other_units::OtherUnits;
use super::scanned_step::Step;
use super::shortcuts::Needs;
use crate::base::{Cause, Cell, Cost, Refusal, Result};
use crate::grid::{Direction, Grid, IndexedCell};
use crate::map::{Map, Tile};
use crate::settings::{MoveRules, Profile};

/// A value, or the cause of a refusal.
type Allowed<T> = std::result::Result<T, Cause>;

/// The part of a step that one cell of a footprint makes.
#[derive(Clone, Copy)]
struct Crossing {
    left: IndexedCell,
    entered: IndexedCell,
}

/// A profile on a map, with or without the other units.
#[derive(Clone)]
pub(crate) struct Mover<'a> {
    pub map: &'a Map,
    pub rules: &'a MoveRules,
    pub profile: &'a Arc<Profile>,
    /// None if they are left out, or could make no difference.
    others: Option<OtherUnits<'a>>,
    pub(super) costs: Arc<CostTable>,
    pub(super) cheapest: [Cost; 2],
    /// How many directions the mover's steps may take.
    pub(super) directions: usize,
    pub(super) is_large: bool,
    /// Whether a ceiling of this map may be too low for the unit.
    is_tall: bool,
    /// Whether terrain can end the unit's move. False for a mover built with [`Self::alone`].
    halts_on_terrain: bool,
    /// Whether a step can depend on more than the ground and the thin walls.
    pub(super) has_heights_or_edges: bool,
    /// Fetched when a search first meets an irregular cell of a map with levels.
    known_steps: OnceLock<Arc<KnownSteps>>,
}

impl<'a> Mover<'a> {
    /// A mover on a board with no other units, which nothing halts.
    pub fn alone(map: &'a Map, rules: &'a MoveRules, profile: &'a Arc<Profile>) -> Self {
        let costs = CostTable::of(map, profile, rules);
        Self {
            map,
            rules,
            profile,
            others: None,
            cheapest: costs.cheapest,
            costs,
            directions: map.grid.directions(rules.allow_diagonals()),
            is_large: !profile.size.is_single(),
            is_tall: profile.least_opening() > map.least_opening(),
            known_steps: OnceLock::new(),
            halts_on_terrain: false,
            has_heights_or_edges: Needs::of(profile, rules).has_heights_or_edges(map),
        }
    }

    /// The mover for a unit, while all other units stand still.
    pub fn for_unit(actor: &Actor<'a>) -> Self {
        Self::among(OtherUnits::around(actor))
    }

    /// The mover for the unit whose surroundings `others` describes.
    pub fn among(others: OtherUnits<'a>) -> Self {
        let Actor { view, unit, .. } = others.actor;
        let alone = Self::alone(view.map(), &view.rules().movement, &unit.profile);
        Self {
            others: (!others.are_harmless()).then_some(others),
            halts_on_terrain: !alone.profile.halt_terrains.is_empty(),
            ..alone
        }
    }

    /// This mover without the zones and terrains that end a move. The new mover can go wherever the
    /// original could go in any number of turns.
    pub fn never_halting(&self) -> Self {
        Self {
            others: self.others.map(OtherUnits::without_zones),
            halts_on_terrain: false,
            ..self.clone()
        }
    }

    /// Makes [`Self::cheapest_steps`] depend only on the present map, and not on kinds that are no
    /// longer painted.
    ///
    /// The call takes time in proportion to the palette, and matters only where estimates break
    /// ties.
    pub fn with_repeatable_bounds(self) -> Self {
        let prices = self
            .map
            .palette
            .kinds_in_use()
            .map(|kind| self.costs.by_tile[Tile::of_kind(kind).kind_and_door()].step);
        let edges = self
            .map
            .edges()
            .palette
            .kinds_in_use()
            .map(|kind| self.costs.by_edge[kind as usize].least_steps());
        let cheapest = prices.chain(edges).fold([MAX_STEP; 2], cheaper);
        Self { cheapest, ..self }
    }

    /// The cost of a step from a painted cell to any cell, or why the step is forbidden.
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

    /// Why a move that has entered `anchor` cannot go on from there. The halt does not apply to a
    /// move starting on `anchor`.
    #[inline(always)]
    pub fn after_entering(&self, anchor: Cell) -> Option<Cause> {
        let Profile {
            halt_terrains,
            size,
            ..
        } = &**self.profile;
        if self.halts_on_terrain && self.map.is_on_any(anchor, *size, halt_terrains) {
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
        let dearest = self.dearest_with_headroom(anchor, |_| true);
        Ok(dearest.map_err(|(cause, _)| cause)?.step[0])
    }

    /// Refuses a footprint at `anchor` if the unit could not enter a cell that `is_new` accepts.
    pub fn check_entry(&self, anchor: Cell, is_new: impl Fn(Cell) -> bool) -> Result<()> {
        let dearest = self.dearest_with_headroom(anchor, is_new);
        dearest
            .map(drop)
            .map_err(|(cause, at)| Refusal::TerrainForbidden { cause, at, step: 0 })
    }

    /// Whether a route from `start` can pass places where the footprint does not fit. This happens
    /// when a large unit walks out of cells that have closed under the unit.
    pub fn is_shut_in(&self, start: IndexedCell) -> bool {
        self.is_large && !self.fits(start)
    }

    /// Whether the map lets the footprint be on `place`.
    #[inline(always)]
    pub fn fits(&self, place: IndexedCell) -> bool {
        if self.is_large || self.is_tall {
            self.footprint_fits(place)
        } else {
            self.ground_cost(place).is_ok()
        }
    }

    fn footprint_fits(&self, place: IndexedCell) -> bool {
        let rule = self.footprint_rule(place).filter(|_| !self.is_tall);
        let fits = rule.and_then(FootprintRule::fits);
        fits.unwrap_or_else(|| self.entry_cost(place.cell).is_ok())
    }

    /// Whether [`Self::cell_rule`] alone decides this mover's steps, away from links.
    pub(super) fn has_fast_path(&self) -> bool {
        !self.is_large && !self.is_tall && !self.pays_tolls()
    }

    /// Whether [`Self::footprint_rule`] can decide this mover's steps, away from links.
    pub(super) fn has_fast_footprint(&self) -> bool {
        self.map.edges().as_slice().is_empty() && !self.pays_tolls() && !self.map.has_levels()
    }

    /// The whole rule's steps at a slot, if they can be kept for other searches.
    #[inline]
    pub(super) fn known_steps<const INWARD: bool>(&self, slot: usize) -> Option<&[Step]> {
        let can_be_kept =
            self.map.has_levels() && self.map.tiles()[slot].is_irregular() && !self.pays_tolls();
        can_be_kept.then(|| {
            let find = || KnownSteps::of(self.map, self.profile, self.rules);
            let work_out = || {
                self.steps_by_the_whole_rule::<INWARD>(slot)
                    .into_boxed_slice()
            };
            self.known_steps
                .get_or_init(find)
                .at::<INWARD>(slot, work_out)
        })
    }

    fn pays_tolls(&self) -> bool {
        self.others.is_some_and(|others| others.zones_take_tolls)
    }

    /// The fast rule for a large unit on `anchor`. None for a single-cell unit.
    #[inline]
    pub(super) fn footprint_rule(&self, anchor: IndexedCell) -> Option<FootprintRule<'_>> {
        let outlines = self.costs.outlines.as_ref()?;
        Some(FootprintRule {
            cells: self.cell_rule(),
            outline: &outlines[self.map.grid.parity(anchor.cell)],
            anchor: anchor.index,
            minds_heights: self.has_heights_or_edges,
        })
    }

    #[inline(always)]
    pub(super) fn cell_rule(&self) -> CellRule<'_> {
        CellRule {
            tiles: self.map.tiles(),
            costs: &self.costs.by_tile,
            heights: self.map.heights().as_slice(),
            climbing: &self.costs.climbing,
            edges: self.map.edges().as_slice(),
            edge_costs: &self.costs.by_edge,
            open_sides_needed: self.rules.open_sides_needed(),
        }
    }

    /// The cost of a step to a cell of the column that lies in `direction`.
    #[inline]
    pub(super) fn step_to_neighbour(
        &self,
        from: IndexedCell,
        to: IndexedCell,
        direction: Direction,
    ) -> Allowed<Cost> {
        let charge = self.charge_across(from, to, direction)?;
        // On a flat map the walls at a diagonal's corner have been tested already.
        let is_open = |side| {
            let leads_on = |beside: IndexedCell| {
                self.fits(beside)
                    && self.map.opening(beside, to) > 0
                    && ((!self.has_heights_or_edges && !self.map.has_levels())
                        || self.charge_across(from, beside, side).is_ok())
            };
            self.map.column_beside(from, side).any(leads_on)
        };
        let diagonal = direction >= self.map.grid.side_count();
        if diagonal && self.cell_rule().cuts_corner(direction, is_open) {
            return Err(Cause::Corner);
        }
        Ok((charge + self.toll(to.cell)).rounded())
    }

    /// The step rule without the corner test and the toll.
    #[inline]
    fn charge_across(
        &self,
        from: IndexedCell,
        to: IndexedCell,
        direction: Direction,
    ) -> Allowed<ExactCost> {
        let (map, grid) = (self.map, &self.map.grid);
        if self.is_large && from.cell.level != to.cell.level {
            return Err(Cause::NotAdjacent);
        }
        // Only newly covered cells are tested, so a unit can leave cells that have become blocked.
        let is_new = |cell| !self.is_large || !grid.covers(from.cell, self.profile.size, cell);
        let price = if self.is_large {
            self.dearest(to.cell, is_new).map_err(|(cause, _)| cause)?
        } else {
            self.ground_cost(to)?
        };
        let crossings = self.crossings(from, to, direction);
        let mut new_crossings = crossings
            .iter()
            .filter(|crossing| is_new(crossing.entered.cell));
        let meets_wall = |&Crossing { left, entered }: &Crossing| {
            let [left, entered] = map
                .on_shared_level(left, entered)
                .map(|end| map.tiles()[end.index]);
            crosses_wall(left, entered, direction, direction >= grid.side_count())
        };
        if new_crossings.clone().any(meets_wall) {
            return Err(Cause::Wall);
        }
        let is_too_low = |crossing: &Crossing| {
            map.opening(crossing.left, crossing.entered) < self.profile.least_opening()
        };
        if map.has_levels() && new_crossings.any(is_too_low) {
            return Err(Cause::NoHeadroom);
        }
        self.cost_over_edges_and_heights(&crossings, direction, price)
    }

    #[inline]
    fn is_link(&self, from: IndexedCell, to: IndexedCell) -> bool {
        self.map.tiles()[from.index].is_irregular()
            && self.map.links().get(from.cell, to.cell).is_some()
    }

    pub(super) fn follow_link(&self, from: IndexedCell, to: IndexedCell) -> Allowed<Cost> {
        self.entry_cost(to.cell)?;
        let link = self
            .map
            .links()
            .get(from.cell, to.cell)
            .ok_or(Cause::NotAdjacent)?;
        let price = GroundCost::new(
            self.profile.link_cost(self.map, link),
            self.profile,
            self.rules,
        );
        if price.is_blocked() {
            return Err(if link.is_wall() {
                Cause::Blocked
            } else {
                Cause::Terrain
            });
        }
        Ok((price.charge[0] + self.toll(to.cell)).rounded())
    }

    /// The slots that each cell of the footprint leaves and enters in a step. The footprint must
    /// fit at `to`.
    #[inline]
    fn crossings(
        &self,
        from: IndexedCell,
        to: IndexedCell,
        direction: Direction,
    ) -> SmallVec<[Crossing; 4]> {
        let Map { grid, frame, .. } = self.map;
        let into = |entered| Crossing {
            left: frame.step(grid, entered, direction ^ 1),
            entered,
        };
        if !self.is_large {
            return SmallVec::from_buf_and_len(
                [Crossing {
                    left: from,
                    entered: to,
                }; 4],
                1,
            );
        }
        grid.footprint(to.cell, self.profile.size)
            .iter()
            .map(|&cell| into(frame.place(cell)))
            .collect()
    }

    /// The charge for entering `ground` over the dearest edge and the dearest climb of a footprint.
    #[inline]
    fn cost_over_edges_and_heights(
        &self,
        crossings: &[Crossing],
        direction: Direction,
        ground: &GroundCost,
    ) -> Allowed<ExactCost> {
        let diagonal = direction >= self.map.grid.side_count();
        if !self.has_heights_or_edges {
            return Ok(ground.charge[usize::from(diagonal)]);
        }
        let cells = self.cell_rule();
        let mut entry = ExactCost::ZERO;
        let mut climb = ExactCost::ZERO;
        let Map { grid, frame, .. } = self.map;
        for &Crossing { left, entered } in crossings {
            // Each side cell of a diagonal is a step back from the diagonal's end, along the other
            // side.
            let [a, b] = Grid::sides(direction);
            let ends = self.map.on_shared_level(left, entered);
            let side = |side: Direction| frame.step(grid, ends[1], (a + b - side) ^ 1).index;
            let over_edges = cells
                .over_edges(ends.map(|end| end.index), direction, diagonal, side, ground)
                .ok_or(Cause::Terrain)?;
            let rise = cells.rise(left.index, entered.index);
            if !cells.climbing.allows(rise) {
                return Err(if rise > 0 {
                    Cause::TooHigh
                } else {
                    Cause::TooLow
                });
            }
            entry = entry.max(over_edges);
            climb = climb.max(cells.climbing.charge(rise));
        }
        Ok(entry + climb)
    }

    /// [`Self::dearest`] for a unit placed directly on an anchor. Such a unit passes no opening, so
    /// the headroom is tested here.
    fn dearest_with_headroom(
        &self,
        anchor: Cell,
        is_new: impl Fn(Cell) -> bool,
    ) -> std::result::Result<&GroundCost, (Cause, Cell)> {
        let (map, dearest) = (self.map, self.dearest(anchor, &is_new)?);
        let is_too_low = |&cell: &Cell| {
            let place = map.frame.place(cell);
            is_new(cell) && map.opening(place, place) < self.profile.least_opening()
        };
        let cells = self
            .is_tall
            .then(|| map.grid.footprint(anchor, self.profile.size));
        let too_low = cells.into_iter().flatten().find(is_too_low);
        too_low.map_or(Ok(dearest), |cell| Err((Cause::NoHeadroom, cell)))
    }

    /// The dearest of the cells that `is_new` accepts in the footprint at `anchor`. If a cell
    /// cannot be entered, the error gives the cause and the cell.
    fn dearest(
        &self,
        anchor: Cell,
        is_new: impl Fn(Cell) -> bool,
    ) -> std::result::Result<&GroundCost, (Cause, Cell)> {
        let grid = &self.map.grid;
        let size = self.profile.size;
        let mut dearest: Option<&GroundCost> = None;
        for cell in grid.footprint(anchor, size) {
            let place = self.map.locate(cell).ok_or((Cause::OffMap, cell))?;
            if !is_new(cell) {
                continue;
            }
            let cost = self.ground_cost(place).map_err(|cause| (cause, cell))?;
            let tile = self.map.tiles()[place.index];
            let is_inner_wall =
                |(side, beyond)| tile.has_wall(side) && grid.covers(anchor, size, beyond);
            if tile.has_walls() && grid.neighbours(cell).enumerate().any(is_inner_wall) {
                return Err((Cause::Wall, cell));
            }
            if dearest.is_none_or(|dearest| dearest.charge < cost.charge) {
                dearest = Some(cost);
            }
        }
        Ok(dearest.unwrap_or(&GroundCost::BLOCKED))
    }

    /// The price of a cell, or why the cell is closed.
    #[inline]
    fn ground_cost(&self, place: IndexedCell) -> Allowed<&GroundCost> {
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
    fn toll(&self, anchor: Cell) -> ExactCost {
        let is_due = self
            .others
            .as_ref()
            .is_some_and(|others| others.take_toll_at(anchor));
        if is_due {
            self.costs.toll
        } else {
            ExactCost::ZERO
        }
    }
}
