//! What a unit could strike this turn, and from where.

use crate::aiming::{Aim, Attack, Striker, Target};
use crate::base::{Cell, Cost, Result, UnitId};
use crate::grid::Side;
use crate::rules::{Actor, Budget, Mover};
use crate::search::Range;
use crate::units::Unit;

/// One way for a unit to strike another unit this turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strike {
    /// The unit that is struck.
    pub target: UnitId,
    /// The anchor to strike from.
    pub cell: Cell,
    /// The cost of the move there.
    pub cost: Cost,
    /// The side of the target that the attacker's nearest cell is on.
    pub side: Side,
}

/// The anchors that the unit could attack from within a budget, in order, each with the cost of
/// moving there.
fn viewpoints(
    mover: &Mover,
    actor: &Actor,
    attack: &Attack,
    budget: Budget,
) -> Result<Vec<(Cell, Cost)>> {
    let mut viewpoints = vec![(actor.unit.cell, 0)];
    if attack.after_moving {
        viewpoints = Range::of(mover, actor, budget)?.entries().collect();
    }
    // A zone of control that takes all the points leaves none to pay for the attack.
    let exhausts = |cell| cell != actor.unit.cell && mover.exhausts_at(cell);
    viewpoints.retain(|&(cell, cost)| {
        attack.ap_cost == 0 || budget.left_after(cost, exhausts(cell)) >= attack.ap_cost
    });
    Ok(viewpoints)
}

/// The anchors of [`viewpoints`] without the costs, which usually need not be computed.
pub(super) fn origins(actor: &Actor, attack: &Attack, budget: Budget) -> Result<Vec<Cell>> {
    if attack.after_moving && attack.ap_cost == 0 {
        return Range::stops(actor, budget);
    }
    let viewpoints = viewpoints(&Mover::for_unit(actor), actor, attack, budget)?;
    Ok(viewpoints.into_iter().map(|(cell, _)| cell).collect())
}

/// False only if a target is too far off to be struck this turn. This quick test spares a search.
fn may_reach(mover: &Mover, actor: &Actor, striker: &Striker, target: &[Cell]) -> bool {
    let grid = actor.view.grid();
    let distance = |&cell: &Cell| {
        grid.lattice(actor.unit.cell)
            .chebyshev_to(grid.lattice(cell))
    };
    mover.farthest_move(actor.budget()).is_none_or(|steps| {
        target
            .iter()
            .any(|cell| distance(cell).saturating_sub(steps) <= striker.radius())
    })
}

/// Every painted cell that the unit could strike after any affordable move.
pub(crate) fn attack_cells(actor: &Actor, attack: &Attack) -> Result<Vec<Cell>> {
    let striker = Striker::new(actor, attack)?;
    if !attack.is_usable_by(actor.unit) {
        return Ok(Vec::new());
    }
    let anchors = origins(actor, attack, actor.budget())?;
    Ok(actor
        .view
        .map()
        .painted_among(&striker.struck_from(&anchors)))
}

/// The anchors from which the unit could strike `target`, cheapest first. A cell off the map has
/// none, but a unit that is hidden or gone is refused.
pub(crate) fn attack_origins(actor: &Actor, target: Target, attack: &Attack) -> Result<Vec<Cell>> {
    let striker = Striker::new(actor, attack)?;
    let mover = Mover::for_unit(actor);
    let aim = match (target, Aim::new(target, &actor.view)) {
        (Target::Cell(_), Err(_)) => return Ok(Vec::new()),
        (_, aim) => aim?,
    };
    if !attack.is_usable_by(actor.unit) || !may_reach(&mover, actor, &striker, &aim.cells) {
        return Ok(Vec::new());
    }
    let mut viewpoints = viewpoints(&mover, actor, attack, actor.budget())?;
    viewpoints.retain(|&(anchor, _)| striker.strikes_target(anchor, &aim));
    viewpoints.sort_by_key(|&(_, cost)| cost);
    Ok(viewpoints.into_iter().map(|(anchor, _)| anchor).collect())
}

pub(crate) fn can_strike(actor: &Actor, target: Target, attack: &Attack) -> Result<bool> {
    let striker = Striker::new(actor, attack)?;
    let aim = Aim::new(target, &actor.view);
    Ok(aim.is_ok_and(|aim| striker.strikes_target(actor.unit.cell, &aim)))
}

/// Every way to strike a known target, by cost, then by cell, and then by the target's id.
pub(crate) fn strikes(actor: &Actor, attack: &Attack) -> Result<Vec<Strike>> {
    let striker = Striker::new(actor, attack)?;
    let mover = Mover::for_unit(actor);
    let grid = actor.view.grid();
    if !attack.is_usable_by(actor.unit) {
        return Ok(Vec::new());
    }
    let viewpoints = viewpoints(&mover, actor, attack, actor.budget())?;
    let places: Vec<_> = viewpoints
        .iter()
        .map(|&(cell, _)| grid.lattice(cell))
        .collect();
    let mut strikes = Vec::new();
    let is_target = |other: &Unit| {
        attack
            .targets
            .include(actor.view.relation(actor.unit.team, other.team))
    };
    for (target, victim) in actor.view.units(is_target) {
        let aim = Aim::at_unit(grid, target, victim);
        if !may_reach(&mover, actor, &striker, &aim.cells) {
            continue;
        }
        // A cheap test of distance rules out most anchors before the whole rule is asked.
        let radius = striker.radius().saturating_add(victim.size().extent());
        let centre = grid.lattice(victim.cell);
        for (&(cell, cost), place) in viewpoints.iter().zip(&places) {
            if place.chebyshev_to(centre) <= radius && striker.strikes_target(cell, &aim) {
                let body = grid.footprint(cell, actor.unit.size());
                let from = grid
                    .nearest_to(victim.cell, victim.size(), &body)
                    .unwrap_or(cell);
                let side = grid.side_of(victim.cell, victim.size(), victim.facing, from);
                strikes.push(Strike {
                    target,
                    cell,
                    cost,
                    side,
                });
            }
        }
    }
    strikes.sort_unstable_by_key(|strike| (strike.cost, strike.cell, strike.target));
    Ok(strikes)
}
