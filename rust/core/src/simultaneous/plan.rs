//! Timed paths for many units.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::{Ap, Cell, Conflict, Cost, Refusal, Result, UnitId};
use crate::queries::Terms;
use crate::rules::{Actor, EVERYBODY, Mover, OtherUnits, Price};
use crate::state::View;

/// The outcome of a single order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlannedMove {
    /// The unit that was given the order.
    pub unit: UnitId,
    /// The unit's anchor at each tick from 0 to the last step. Empty only for an unknown unit.
    pub path: Vec<Cell>,
    /// The cost of the steps. Waiting is free.
    pub cost: Cost,
    /// The action points that a confirm charges.
    pub required_ap: Ap,
    /// Whether the unit was stopped before completing the order.
    pub partial: bool,
    /// The other unit that stopped this unit, or kept this unit from starting.
    pub blocked_by: Option<UnitId>,
    /// Why the unit could not start. A refused unit stays in place.
    pub refusal: Option<Refusal>,
}

/// Moves on which nobody collides, one per order in input order.
///
/// ```
/// # use tactical_move_core::*;
/// # let mut board = Board::default();
/// # (0..6).try_for_each(|n| board.set_cell(Cell::new(n % 3, n / 3), Ground::new("grass", 1.0)?))?;
/// let ends = [Cell::new(0, 0), Cell::new(2, 0)];
/// board.add_unit(UnitId(1), ends[0], 9, Profile::default(), 0)?;
/// board.add_unit(UnitId(2), ends[1], 9, Profile::default(), 0)?;
/// let order = |id, target| Order { id: UnitId(id), target, priority: Priority::default() };
/// let plan = board.plan_moves(&[order(1, ends[1]), order(2, ends[0])], &Effort::default())?;
/// assert!(plan.all_arrived());
/// board.confirm_plan(&plan.terms())?;
/// assert_eq!(board.unit_at(ends[1]), Some(UnitId(1)));
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The moves.
    pub moves: Vec<PlannedMove>,
    /// The board's revision when the plan was made.
    pub revision: u64,
}

/// A plan as the caller hands it back. A confirm trusts none of these values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlanTerms {
    /// The board's revision when the plan was made.
    pub revision: i64,
    /// The moves. The price of a move with no steps is not read.
    pub moves: Vec<Terms>,
    /// [`Plan::checksum`], which catches edits that would still be legal.
    pub checksum: Option<u64>,
}

/// A digest of who walks where, whatever order they are listed in.
pub(super) fn checksum<'a>(moves: impl Iterator<Item = (UnitId, &'a [Cell])>) -> u64 {
    let mut bytes = Vec::new();
    moves.fold(0, |sum, (id, path)| {
        bytes.clear();
        bytes.extend(id.0.to_le_bytes());
        path.iter().for_each(|cell| {
            bytes.extend(
                [cell.x, cell.y, cell.level]
                    .map(i32::to_le_bytes)
                    .as_flattened(),
            )
        });
        sum.wrapping_add(xxh3_64(&bytes))
    })
}

impl Plan {
    /// Whether every order was met in full.
    pub fn all_arrived(&self) -> bool {
        self.moves
            .iter()
            .all(|planned| planned.refusal.is_none() && !planned.partial)
    }

    /// A digest of the paths.
    pub fn checksum(&self) -> u64 {
        checksum(
            self.moves
                .iter()
                .map(|planned| (planned.unit, planned.path.as_slice())),
        )
    }

    /// What to hand to [`Board::confirm_plan`].
    pub fn terms(&self) -> PlanTerms {
        let revision = self.revision as i64;
        let terms = |planned: &PlannedMove| Terms {
            unit: planned.unit,
            from: planned.path.first().copied().unwrap_or_default(),
            target: planned.path.last().copied().unwrap_or_default(),
            path: planned.path.clone(),
            cost: planned.cost as i64,
            required_ap: planned.required_ap as i64,
            revision,
        };
        PlanTerms {
            revision,
            moves: self.moves.iter().map(terms).collect(),
            checksum: Some(self.checksum()),
        }
    }
}

/// The step rule for a timed path, where collisions and not teams decide who is in the way.
pub(crate) fn timed_mover<'a>(actor: &Actor<'a>) -> Mover<'a> {
    Mover::among(OtherUnits::around(actor).passable(true))
}

/// Refuses a timed path that meets a reserved route or a unit outside `moving`, or ends on a claim
/// or a reserved route.
pub(crate) fn check_among_standing(
    actor: &Actor,
    path: &[Cell],
    moving: &FxHashSet<UnitId>,
) -> Result<()> {
    let standing = |cell| {
        actor
            .view
            .owner(cell)
            .filter(|other| !moving.contains(other))
    };
    actor
        .view
        .check_route(actor.id, actor.unit.size(), path, standing)?;
    // A confirm does not advance the reserved routes. So a route that passes the end cell earlier
    // in the plan is still to come after the confirm.
    let resting = path
        .last()
        .map_or(Ok(()), |&end| actor.may_stop_among(end, EVERYBODY));
    resting.map_err(|refusal| match refusal {
        Refusal::CellConflict(conflict) => Refusal::CellConflict(Conflict {
            tick: path.len() as u32 - 1,
            ..conflict
        }),
        other => other,
    })
}

/// Prices a timed path for the plan.
pub(crate) fn planned(actor: &Actor, path: Vec<Cell>) -> Result<PlannedMove> {
    let Price { cost, required_ap } = timed_mover(actor).affordable_price(actor, &path, true)?;
    Ok(PlannedMove {
        unit: actor.id,
        path,
        cost,
        required_ap,
        partial: false,
        blocked_by: None,
        refusal: None,
    })
}

/// Makes a plan from the outcome of each order. Refused units stay in place.
pub(crate) fn plan_of(
    view: View,
    outcomes: impl Iterator<Item = (UnitId, Result<PlannedMove>)>,
) -> Plan {
    let stay = |id, refusal: Refusal| PlannedMove {
        unit: id,
        path: view.unit(id).iter().map(|unit| unit.cell).collect(),
        cost: 0,
        required_ap: 0,
        partial: false,
        blocked_by: refusal.blocker(),
        refusal: Some(refusal),
    };
    let moves = outcomes.map(|(id, outcome)| outcome.unwrap_or_else(|refusal| stay(id, refusal)));
    Plan {
        moves: moves.collect(),
        revision: view.revision(),
    }
}
