//! Timed paths for many units, and committing them all or not at all.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::board::{Change, Timeline, Track};
use crate::movement::{Crowd, Mover};
use crate::{Ap, Board, Cell, Conflict, Cost, Move, Refusal, Result, Terms, Unit, UnitId, limits};

/// What one order comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlannedMove {
    /// Whose order it was.
    pub unit: UnitId,
    /// Its anchor at each tick from 0 to its last step. Empty only for an unknown unit.
    pub path: Vec<Cell>,
    /// The cost of the steps. Waiting is free.
    pub cost: Cost,
    /// The action points that a confirm charges.
    pub required_ap: Ap,
    /// Whether it was stopped short of its order.
    pub partial: bool,
    /// The unit that stopped it, or kept it from starting.
    pub blocked_by: Option<UnitId>,
    /// Why it could not start. It then stays where it is.
    pub refusal: Option<Refusal>,
}

/// Moves on which nobody collides, one per order in input order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The moves.
    pub moves: Vec<PlannedMove>,
    /// The board's revision when the plan was made.
    pub revision: u64,
}

/// A plan as it is handed back. Nothing in it is believed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlanTerms {
    /// The board's revision when the plan was made.
    pub revision: i64,
    /// The moves. Of one that takes no step, only the unit and path are read.
    pub moves: Vec<Terms>,
    /// [`Plan::checksum`], which catches edits that would still be legal.
    pub checksum: Option<u64>,
}

/// A digest of who walks where, whatever order they are listed in.
fn checksum<'a>(moves: impl Iterator<Item = (UnitId, &'a [Cell])>) -> u64 {
    let mut bytes = Vec::new();
    moves.fold(0, |sum, (id, path)| {
        bytes.clear();
        bytes.extend(id.0.to_le_bytes());
        path.iter()
            .for_each(|cell| bytes.extend([cell.x.to_le_bytes(), cell.y.to_le_bytes()].as_flattened()));
        sum.wrapping_add(xxh3_64(&bytes))
    })
}

impl Plan {
    /// Whether every order was met in full.
    pub fn all_arrived(&self) -> bool {
        self.moves.iter().all(|planned| planned.refusal.is_none() && !planned.partial)
    }

    /// A digest of the paths.
    pub fn checksum(&self) -> u64 {
        checksum(self.moves.iter().map(|planned| (planned.unit, planned.path.as_slice())))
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
        PlanTerms { revision, moves: self.moves.iter().map(terms).collect(), checksum: Some(self.checksum()) }
    }
}

impl Board {
    /// Checks a plan again, then commits every position and all action points as one entry.
    ///
    /// Returns the moves by ascending id. If nobody takes a step, nothing is written.
    pub fn confirm_plan(&mut self, plan: &PlanTerms) -> Result<Vec<Move>> {
        self.check_revision(plan.revision)?;
        let mut moving = FxHashSet::default();
        let mut walkers = Vec::new();
        for terms in plan.moves.iter().filter(|terms| !terms.path.is_empty()) {
            let unit = self.quoted_unit(terms.unit, terms)?;
            if terms.path.len() > 1 {
                if !moving.insert(terms.unit) {
                    return Err(Refusal::InvalidQuote(format!("The plan moves unit {} twice", terms.unit)));
                }
                walkers.push((terms, unit));
            }
        }

        let mut timeline = Timeline::default();
        let mut batch = Vec::new();
        for (terms, unit) in walkers {
            let (id, path) = (terms.unit, terms.path.as_slice());
            limits::TICKS.check(path.len() as u64 - 1)?;
            let fare = self.verify(&self.walker(id, unit), unit, terms, true)?.check(id, unit, path)?;
            self.check_among_standing(id, unit, path, &moving)?;
            let track = Track { grid: self.grid(), id, size: unit.size(), path };
            timeline.check(track, |_| None)?;
            timeline.insert(track);
            batch.push(unit.walk(id, path.to_vec(), fare.cost, fare.required_ap));
        }
        let listed = plan.moves.iter().map(|terms| (terms.unit, terms.path.as_slice()));
        if plan.checksum.is_some_and(|expected| expected != checksum(listed)) {
            return Err(Refusal::InvalidQuote("The plan's moves were edited after it was made".into()));
        }
        Ok(self.commit_batch(batch))
    }

    /// Commits moves as one entry, by ascending id so that input order leaves no trace.
    pub(super) fn commit_batch(&mut self, mut batch: Vec<(Change, Move)>) -> Vec<Move> {
        batch.sort_unstable_by_key(|(_, made)| made.unit);
        let (changes, moves): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
        if !moves.is_empty() {
            self.commit(changes, moves.clone());
        }
        moves
    }

    /// The step rule for a timed path, where collisions and not teams decide who is in the way.
    pub(super) fn walker<'a>(&'a self, id: UnitId, unit: &'a Unit) -> Mover<'a> {
        Mover::among(Crowd::around(self.state(), id, unit).passable(true))
    }

    /// Refuses a timed path that meets a reserved route or a unit not `moving`, or ends on a claim or route.
    pub(super) fn check_among_standing(
        &self,
        id: UnitId,
        unit: &Unit,
        path: &[Cell],
        moving: &FxHashSet<UnitId>,
    ) -> Result<()> {
        let standing = |cell| self.unit_at(cell).filter(|other| !moving.contains(other));
        self.state().check_route(id, unit.size(), path, standing)?;
        let resting = path.last().map_or(Ok(()), |&end| self.check_rest(id, unit, end));
        resting.map_err(|refusal| match refusal {
            Refusal::CellConflict(conflict) => {
                Refusal::CellConflict(Conflict { tick: path.len() as u32 - 1, ..conflict })
            }
            other => other,
        })
    }

    /// Refuses a timed path's end on a claim or on any part of a reserved route.
    ///
    /// A confirm does not advance the routes, so one that has passed in the plan is still to come.
    pub(super) fn check_rest(&self, id: UnitId, unit: &Unit, end: Cell) -> Result<()> {
        if end == unit.cell {
            return Ok(());
        }
        self.state().check_unreserved(end, unit.size(), |other| other == id)
    }

    /// Prices a timed path for the plan.
    pub(super) fn planned(&self, id: UnitId, path: Vec<Cell>) -> Result<PlannedMove> {
        let unit = self.unit(id)?;
        let fare = self.walker(id, unit).fare(unit, &path, true)?.check(id, unit, &path)?;
        let (cost, required_ap) = (fare.cost, fare.required_ap);
        Ok(PlannedMove { unit: id, path, cost, required_ap, partial: false, blocked_by: None, refusal: None })
    }

    /// The plan in which each order has its outcome, and those refused stay put.
    pub(super) fn plan_of(&self, outcomes: impl Iterator<Item = (UnitId, Result<PlannedMove>)>) -> Plan {
        let stay = |id, refusal: Refusal| PlannedMove {
            unit: id,
            path: self.unit(id).iter().map(|unit| unit.cell).collect(),
            cost: 0,
            required_ap: 0,
            partial: false,
            blocked_by: refusal.blocker(),
            refusal: Some(refusal),
        };
        let moves = outcomes.map(|(id, outcome)| outcome.unwrap_or_else(|refusal| stay(id, refusal)));
        Plan { moves: moves.collect(), revision: self.revision() }
    }
}
